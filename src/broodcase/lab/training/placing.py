"""Drawing a game's forces, where they stand, and its targets."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from broodcase.config.maps import MapConfig
from broodcase.config.scenarios import Behaviour, EnemyGroup, Forces, Group, Scenario, Targets
from broodcase.engine.batch import Placed, crews
from broodcase.engine.catalog import require_modelled
from broodcase.engine.rules.entries import Cover
from broodcase.errors import InputError
from broodcase.game.map import WALK_PX, Point
from broodcase.game.tables import UNITS
from broodcase.game.terrain import analyse
from broodcase.game.terrain.passability import obstacles, passability
from broodcase.lab.training.map_scenarios import scenario_map
from broodcase.navigation.stance import Stance

_DRAWS = 500  # random spots to try before a constraint is relaxed
_PATCH_MINERALS = 1500
_REFUGE_PX = 640  # a retreat is to somewhere this far behind the own lines


class Opening(NamedTuple):
    """How one game starts: its units and where they stand."""

    forces: Forces
    own: list[Placed]
    enemies: list[Placed]
    behaviours: list[Behaviour]
    stance: Stance
    home: Point  # where the own side stands
    refuge: Point  # where it retreats to


class Placer:
    """Draws a scenario's starting positions and targets at random: `Placer(scenario).opening(Random(0))`."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.map = scenario, scenario_map(scenario)
        scenario.check_room(self.map.size_tiles)
        for forces in scenario.forces:
            for groups, research in zip((forces.own, forces.enemies), forces.upgrades, strict=True):
                for group in groups:
                    require_modelled(group.type, research=research, **_state(group))
        self._is_open_ground = isinstance(scenario.map, MapConfig) and not scenario.map.ground
        self.fits = passability(self.map.walkable, obstacles(self.map.neutrals)).fits
        if border := scenario.border_px // WALK_PX:
            self.fits[:border] = self.fits[-border:] = self.fits[:, :border] = self.fits[:, -border:] = False

    def opening(self, random: Random) -> Opening:
        scenario, layout = self.scenario, self.scenario.layout
        forces = random.choices(scenario.forces, [forces.weight for forces in scenario.forces])[0]
        own_groups = [group for group in forces.own for _ in range(random.randint(*group.count))]
        groups = [group for group in forces.enemies for _ in range(random.randint(*group.count))]
        stance = random.choice(forces.stances or [Stance.ENGAGE if scenario.fights else Stance.RETREAT])
        if forces.are_placed:
            return self._as_placed(forces, stance)
        for _ in range(20 * _DRAWS if layout.shape == "lines" else 20):
            home = Point(*layout.own_at_px) if layout.own_at_px else self._anywhere(random)
            bearing = random.uniform(0, math.tau) if layout.shape == "lines" else 0.0
            front = _ahead(home, bearing, random.randint(*layout.distance_px))
            if layout.shape == "lines" and layout.enemies_at_px:
                front = Point(*layout.enemies_at_px)
                bearing = math.atan2(front.y - home.y, front.x - home.x)
            own_spots = self._lines(home, bearing, len(own_groups))
            if layout.shape == "lines":
                spots, heading = (
                    self._lines(front, bearing + math.pi, len(groups)),
                    _heading(bearing + math.pi),
                )
            else:
                spots, heading = self._scattered(random, home, [group.gap_px for group in groups]), 0
            refuge = self._clamped(_ahead(home, bearing, -_REFUGE_PX))
            needed = own_spots + spots + [refuge] * (scenario.fights and stance == Stance.RETREAT)
            if len(spots) == len(groups) and all(map(self._fits, needed)) and self._joined(home, needed):
                own = _units(own_groups, 0, own_spots, _heading(bearing))
                return Opening(forces, own, *_enemies(groups, spots, heading), stance, home, refuge)
        raise InputError("the units do not fit on open, connected ground; change the layout or the map")

    def target(self, random: Random, rules: Targets, unit: Point, guards: Sequence[Point]) -> Point:
        least_px, most_px = rules.distance_px
        for draw in range(20 * _DRAWS):
            spot = self._anywhere(random, rules.edge_gap_px)
            distance_px = math.dist(spot, unit)
            if (
                distance_px >= least_px
                and (distance_px <= most_px or draw >= _DRAWS)
                and (draw >= 2 * _DRAWS or all(math.dist(spot, at) >= rules.guard_gap_px for at in guards))
                and self._fits(spot)
                and self._joined(unit, [spot])
            ):
                return spot
        raise InputError("there is no place for a target; lower targets.distance_px or enlarge the map")

    def _as_placed(self, forces: Forces, stance: Stance) -> Opening:
        """The units stand at their own places, and each side faces the other's first unit."""
        own_spots = [Point(*group.at_px) for group in forces.own if group.at_px]
        spots = [Point(*group.at_px) for group in forces.enemies if group.at_px]
        home, front = own_spots[0], (spots or own_spots)[0]
        bearing = math.atan2(front.y - home.y, front.x - home.x)
        own = _units(forces.own, 0, own_spots, _heading(bearing))
        enemies, behaviours = _enemies(forces.enemies, spots, _heading(bearing + math.pi))
        refuge = self._clamped(_ahead(home, bearing, -_REFUGE_PX))
        return Opening(forces, own, enemies, behaviours, stance, home, refuge)

    def _lines(self, centre: Point, bearing: float, count: int) -> list[Point]:
        layout, spots = self.scenario.layout, []
        for first in range(0, count, layout.line_length):
            middle = _ahead(centre, bearing, -layout.spacing_px * (first // layout.line_length))
            length = min(layout.line_length, count - first)
            offsets = (layout.spacing_px * (place - (length - 1) / 2) for place in range(length))
            spots += [_ahead(middle, bearing + math.pi / 2, offset) for offset in offsets]
        return spots

    def _scattered(self, random: Random, home: Point, gaps_px: Sequence[int]) -> list[Point]:
        """Fewer than were asked for, if there is no room."""
        spots: list[Point] = []
        for gap_px in gaps_px:
            for _ in range(_DRAWS):
                spot = self._anywhere(random)
                apart = math.dist(spot, home) >= self.scenario.layout.distance_px[0]
                if apart and self._fits(spot) and all(math.dist(spot, other) >= gap_px for other in spots):
                    spots.append(spot)
                    break
            else:
                break
        return spots

    def _anywhere(self, random: Random, gap_px: int = 0) -> Point:
        inset_px = self.scenario.border_px + gap_px
        return Point(*(random.randrange(inset_px, size - inset_px) for size in self.map.size_px))

    def _clamped(self, point: Point) -> Point:
        inset_px = self.scenario.border_px + 32
        return Point(
            *(
                min(max(at, inset_px), size - inset_px)
                for at, size in zip(point, self.map.size_px, strict=True)
            )
        )

    def _fits(self, point: Point) -> bool:
        x, y = point.x // WALK_PX, point.y // WALK_PX
        return 0 <= x < self.fits.shape[0] and 0 <= y < self.fits.shape[1] and self.fits.item(x, y)

    def _joined(self, home: Point, spots: Sequence[Point]) -> bool:
        return self._is_open_ground or all(analyse(self.map).connected(home, spot) for spot in spots)


def _units(groups: Sequence[Group], player: int, spots: Sequence[Point], heading: int) -> list[Placed]:
    """One unit of each group."""
    return [
        Placed(
            group.type,
            player,
            *at,
            heading,
            math.ceil(UNITS.max_hp[group.type] * group.hp_percent / 100),
            **_state(group),
        )
        for group, at in zip(groups, spots, strict=True)
    ]


def _enemies(
    groups: Sequence[EnemyGroup], spots: Sequence[Point], heading: int
) -> tuple[list[Placed], list[Behaviour]]:
    """One unit of each group and then the marines of any bunkers, with their behaviours."""
    units = [
        unit._replace(minerals=_PATCH_MINERALS) if group.behaviour == "mine" else unit
        for group, unit in zip(groups, _units(groups, 1, spots, heading), strict=True)
    ]
    marines = crews(units)
    behaviours: list[Behaviour] = ["hold" for _ in marines]
    return units + marines, [group.behaviour for group in groups] + behaviours


def _state(group: Group) -> dict[str, Any]:
    return {
        "energy": -1 if group.energy is None else group.energy,
        "ammo": -1 if group.ammo is None else group.ammo,
        "cover": Cover[group.cover.upper()],
    }


def _ahead(start: Point, bearing: float, distance_px: float) -> Point:
    x, y = start.x + distance_px * math.cos(bearing), start.y + distance_px * math.sin(bearing)
    return Point(round(x), round(y))


def _heading(bearing: float) -> int:
    return (round(bearing * 256 / math.tau) + 64) % 256
