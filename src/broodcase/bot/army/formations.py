"""Where each unit of a squad stands in its formation."""

import math
from typing import NamedTuple

import numpy as np

from broodcase.bot.army.routes import area_at
from broodcase.bot.army.squad import Activity, Directive, Formation, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.game.map import TILE_PX, Point
from broodcase.game.terrain.passability import boxes_px
from broodcase.game.threats import GROUND, RADIUS_PX, THREATS
from broodcase.game.units import Units
from broodcase.navigation.surroundings import MELEE_PX

_LINE_RADIUS_PX = 100_000  # a line is an arc that is too wide to bend
_BUILDINGS_PX = 480  # buildings further than this from the goal are in no formation's way
_CLEARANCE_PX = np.array([-12, -12, 12, 12])  # round a building's left, top, right and bottom
_MOST_BLOCKED_RANKS = 4  # that are passed over, to find room behind buildings


class _Formed(NamedTuple):
    """A squad's places, and what they were worked out from."""

    grounds: tuple[object, ...]
    places: dict[int, Point]


class Formations:
    """Keeps each squad's places until its members or its directive change."""

    def __init__(self) -> None:
        self._formed: dict[str, _Formed] = {}  # by the job's name

    def places_of(self, board: Blackboard, squad: Squad) -> dict[int, Point]:
        directive, mine = squad.directive, board.frame.mine
        if directive.formation == Formation.CLUSTER:
            return {}
        grounds = squad.ids, directive.goal, directive.facing, directive.formation
        if (formed := self._formed.get(squad.job.name)) is None or formed.grounds != grounds:
            formed = _Formed(grounds, places(board, directive, mine[mine.has_id(squad.ids)]))
            self._formed[squad.job.name] = formed
        is_watching = directive.activity == Activity.FIGHTING and not directive.fights
        return _out_of_range(board, formed.places) if is_watching else formed.places


def places(board: Blackboard, directive: Directive, units: Units) -> dict[int, Point]:
    """By unit id, for a line or an arc; in a cluster no unit has a place of its own.

    The middle of the first rank is at the goal. Short ranges stand in front, but melee units wait behind
    if the enemy has guns, which would shoot them for nothing. The two kinds never share a rank. Within a
    rank units keep their order from left to right, so that their ways do not cross.
    """
    goal, facing, tuning = directive.goal, directive.facing, board.tuning.squads
    if directive.formation == Formation.CLUSTER or facing is None or facing == goal:
        return {}
    radius_px = tuning.arc_radius_px if directive.formation == Formation.ARC else _LINE_RADIUS_PX
    backwards = math.atan2(goal.y - facing.y, goal.x - facing.x)
    focus_x, focus_y = goal.x - radius_px * math.cos(backwards), goal.y - radius_px * math.sin(backwards)
    range_px, enemy = THREATS.range_px[units.type, GROUND], board.intel.enemy.army
    faces_guns = 2 * (THREATS.range_px[enemy.type, GROUND] > MELEE_PX).sum() > len(enemy)
    waiting = units[np.lexsort((range_px, faces_guns & (range_px <= MELEE_PX)))]
    wing = tuning.arc_wing_units if directive.formation == Formation.ARC else tuning.wing_units
    files = sorted(range(-wing, wing + 1), key=abs)  # from the middle outwards
    found: dict[int, Point] = {}
    buildings = board.frame.mine.buildings.within(_BUILDINGS_PX, *goal)
    boxes = (boxes_px(buildings.rows()) + _CLEARANCE_PX).tolist()
    blocked_ranks = 0
    while len(waiting):
        is_melee = THREATS.range_px[waiting.type, GROUND] <= MELEE_PX
        most = np.count_nonzero(is_melee == is_melee[0])
        spots: dict[int, Point] = {}
        for file in files:
            angle = backwards + file * tuning.spacing_px / radius_px
            spot = Point(
                round(focus_x + radius_px * math.cos(angle)), round(focus_y + radius_px * math.sin(angle))
            )
            if len(spots) < most and _is_open(board, spot, goal, boxes):
                spots[file] = spot
        blocked_ranks += not spots
        if blocked_ranks > _MOST_BLOCKED_RANKS:  # the ground ends here, so the rest crowd in at the goal
            break
        rank, waiting = waiting[: len(spots)], waiting[len(spots) :]
        leftwards = rank.y * math.cos(backwards) - rank.x * math.sin(backwards)
        found.update(
            zip(rank.id[leftwards.argsort()].tolist(), (spots[file] for file in sorted(spots)), strict=True)
        )
        radius_px += tuning.spacing_px
    return found


def _out_of_range(board: Blackboard, places: dict[int, Point]) -> dict[int, Point]:
    """The places, with each that two enemies could shoot at moved back until at most one can."""
    enemy, tuning = board.intel.threats, board.tuning.squads
    enemy = enemy[THREATS.range_px[enemy.type, GROUND] > MELEE_PX]
    if len(enemy) < 2 or not places:
        return places
    xs, ys = np.array(list(places.values()), np.float32).T
    away_x, away_y = xs[:, None] - enemy.x, ys[:, None] - enemy.y
    apart_px = np.hypot(away_x, away_y) + 1
    reach_px = board.intel.enemy_range_px[enemy.type, GROUND] + RADIUS_PX[enemy.type] + tuning.berth_px
    second = np.arange(len(xs)), (apart_px - reach_px).argsort(axis=1)[:, 1]
    back = (reach_px - apart_px)[second].clip(0, tuning.give_way_px) / apart_px[second]
    moved = zip((xs + back * away_x[second]).tolist(), (ys + back * away_y[second]).tolist(), strict=True)
    return {
        unit: board.terrain.nearest_passable(Point(int(x), int(y))) if share else place
        for (unit, place), (x, y), share in zip(places.items(), moved, back.tolist(), strict=True)
    }


def _is_open(board: Blackboard, spot: Point, goal: Point, boxes: list[list[int]]) -> bool:
    """Whether a unit fits there, outside the `boxes` and on the same stretch of ground as the goal."""
    if any(left < spot.x < right and top < spot.y < bottom for left, top, right, bottom in boxes):
        return False
    terrain = board.terrain
    fits = math.dist(terrain.nearest_passable(spot), spot) < TILE_PX / 2
    return fits and area_at(terrain, spot) == area_at(terrain, goal)
