"""Random armies on random ground, which the shipped fighting base is trained on."""

import itertools
import math
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from broodcase.config.scenarios import Scenario
from broodcase.game.ids import UnitType as U
from broodcase.game.ids import UpgradeType
from broodcase.game.tables import UNITS
from broodcase.game.threats import MAX_LIFE, RANGE_UPGRADES, THREATS
from broodcase.navigation.fighting.scripts import SCRIPTS
from broodcase.navigation.surroundings import LAYER, MELEE_PX

Army = dict[U, int]  # how many of each type

# How often each type is drawn. Matches are mostly fought with the first few.
TRAINING_TYPES = {
    U.Protoss_Dragoon: 9,
    U.Protoss_Zealot: 6,
    U.Terran_Marine: 5,
    U.Zerg_Hydralisk: 4,
    U.Zerg_Zergling: 4,
    U.Terran_Vulture: 3,
    U.Zerg_Mutalisk: 2.5,
    U.Terran_Goliath: 2,
    U.Terran_Siege_Tank_Tank_Mode: 2,
    U.Terran_Wraith: 1.5,
    U.Protoss_Archon: 0.7,
    U.Protoss_Corsair: 0.5,
    U.Terran_Battlecruiser: 0.3,
    U.Zerg_Guardian: 0.3,
}
# No training fight has one of these types on either side, nor an own army of one of these sizes.
HELD_OUT_TYPES = U.Terran_Firebat, U.Terran_Ghost, U.Protoss_Scout, U.Zerg_Ultralisk
HELD_OUT_SIZES = 7, 13, 14, 21
_ESCORTS = {  # what only the enemy fields, beside an army of its race
    U.Terran_Siege_Tank_Siege_Mode: 3,
    U.Zerg_Sunken_Colony: 2,
    U.Protoss_Photon_Cannon: 2,
    U.Terran_Medic: 1,
    U.Terran_SCV: 0.5,
    U.Protoss_Probe: 0.5,
    U.Zerg_Drone: 0.5,
    U.Zerg_Overlord: 0.5,
}
_UPGRADES = {unit: [upgrade] for unit, (upgrade, _) in RANGE_UPGRADES.items()} | {
    U.Protoss_Zealot: [UpgradeType.Leg_Enhancements],
    U.Zerg_Zergling: [UpgradeType.Metabolic_Boost],
    U.Zerg_Hydralisk: [UpgradeType.Grooved_Spines, UpgradeType.Muscular_Augments],
    U.Terran_Vulture: [UpgradeType.Ion_Thrusters],
}
_BEHAVIOURS = {"attack-move": 11, "chase": 2, "attack-weakest": 1, "full-micro": 5}
_EVENED_BEHAVIOURS = {"attack-move": 12, "chase": 1, "full-micro": 3, "arc": 2}
_STANCES = ("engage",) * 16 + ("hold", "retreat")
_FIGHTS = 200  # in a stage
_MOST_UNITS = 28  # on a side, as they are first drawn
MOST_ENEMIES = 40
_MAP_TILES = 128


class Draft(NamedTuple):
    """A fight whose enemy can still be made larger or smaller: `draft._replace(scale=1.1).forces()`."""

    own: Army
    mix: Army  # the enemy's types, in their proportions
    own_upgrades: list[str]
    enemy_upgrades: list[str]
    scale: float  # the enemy is this many times the mix
    behaviour: str = "attack-move"

    def forces(self) -> dict[str, Any]:
        scale = min(max(self.scale, 0.51 / min(self.mix.values())), MOST_ENEMIES / sum(self.mix.values()))
        return forces_of(
            self.own, scaled(self.mix, scale), self.own_upgrades, self.enemy_upgrades, self.behaviour
        )


def training_scenario(
    seed: int,
    stage: int,
    evened: Callable[[list[Draft]], Sequence[Draft]] | None = None,
    suits: Callable[[Draft], bool] = bool,
) -> Scenario:
    """Fights of 1 to 24 units against about as much strength, on a map with open ground, blocks and walls.

    With `evened`, only drafts that `suits` accepts are kept, their strengths are corrected, and all engage.
    """
    random = Random(f"training {seed} {stage}")
    layout = {
        "distance_px": (220, 420),
        "spacing_px": random.randint(36, 52),
        "line_length": random.choice((3, 5, 6, 8, 8, 8, 10)),
    }
    if evened:
        drafts = (_training_fight(random, _EVENED_BEHAVIOURS) for _ in itertools.count())
        forces = [draft.forces() for draft in evened(list(itertools.islice(filter(suits, drafts), _FIGHTS)))]
    else:
        forces = [
            _training_fight(random, _BEHAVIOURS).forces() | {"stances": _STANCES} for _ in range(_FIGHTS)
        ]
    return Scenario.model_validate(
        {
            "name": f"random armies, stage {stage}",
            "map": _ground(random),
            "forces": forces,
            "layout": layout,
            "frame_limit": 1200,
        }
    )


def _training_fight(random: Random, behaviours: dict[str, int]) -> Draft:
    while True:
        size = round(
            math.exp(random.uniform(-0.3, 1.4) if random.random() < 0.35 else random.uniform(1.4, 3.2))
        )
        own = draw_army(random, TRAINING_TYPES, size)
        is_mirror = random.random() < 0.25
        mix = dict(own) if is_mirror else draw_army(random, TRAINING_TYPES, 12)
        escorts = {
            kind: weight for kind, weight in _ESCORTS.items() if UNITS.race[kind] == UNITS.race[min(mix)]
        }
        if not is_mirror and random.random() < 0.15:
            mix |= {random.choices(list(escorts), list(escorts.values()))[0]: random.randint(2, 5)}
        if size in HELD_OUT_SIZES or not can_fight(own, mix) or (size < 3 and not _can_kite(own, mix)):
            continue
        behaviour = random.choices(list(behaviours), list(behaviours.values()))[0]
        odds = random.uniform(0.85, 1.1) if behaviour in SCRIPTS else random.uniform(0.95, 1.25)
        if _can_kite(own, mix):
            behaviour = random.choice((behaviour, "chase"))
            odds *= random.uniform(1, 3 if min(UNITS.top_speed[list(own)]) > 6 else 1.6)
        enemies = scaled(mix, odds * even_scale(own, mix))
        if 0 < sum(enemies.values()) <= _MOST_UNITS and can_fight(own, enemies):
            upgrades = draw_upgrades(random, own)
            theirs = upgrades if is_mirror else draw_upgrades(random, enemies)
            return Draft(own, enemies, upgrades, theirs, 1, behaviour)


def draw_army(random: Random, types: dict[U, float], size: int) -> Army:
    """One to three types of one race."""
    first = random.choices(list(types), list(types.values()))[0]
    kin = {kind: weight for kind, weight in types.items() if UNITS.race[kind] == UNITS.race[first]}
    drawn = [first, *random.choices(list(kin), list(kin.values()), k=random.choice((0, 0, 1, 1, 2)))]
    units = random.choices(drawn, k=size)
    return {kind: units.count(kind) for kind in dict.fromkeys(units)}


def draw_upgrades(random: Random, army: Army) -> list[str]:
    return [upgrade.name for kind in army for upgrade in _UPGRADES.get(kind, ()) if random.random() < 0.5]


def can_fight(first: Army, second: Army) -> bool:
    """Whether every unit can be hit by some type of the other side, and every armed one can hit something."""
    hits = THREATS.damage_per_frame_to > 0
    there, back = hits[np.ix_(list(first), list(second))], hits[np.ix_(list(second), list(first))]
    return bool(there.any(axis=0).all() and there.any(axis=1).all() and back.any(axis=0).all())


def even_scale(own: Army, mix: Army) -> float:
    """By how much to multiply the enemy's numbers for an even fight, by Lanchester's square law."""
    return math.sqrt(_strength(own, mix) / _strength(mix, own))


def scaled(army: Army, factor: float) -> Army:
    return {kind: round(count * factor) for kind, count in army.items() if round(count * factor)}


def forces_of(
    own: Army,
    enemies: Army,
    own_upgrades: list[str],
    enemy_upgrades: list[str],
    behaviour: str = "attack-move",
) -> dict[str, Any]:
    """An entry of a scenario's `forces`. Those with the shortest range stand in front."""

    def groups(army: Army) -> list[dict[str, Any]]:
        return [
            {"type": kind.name, "count": army[kind]}
            for kind in sorted(army, key=lambda k: THREATS.range_px[k].max())
        ]

    steered = [
        group | {"behaviour": behaviour if UNITS.top_speed[U[group["type"]]] else "hold"}
        for group in groups(enemies)
    ]
    return {
        "own": groups(own),
        "enemies": steered,
        "own_upgrades": own_upgrades,
        "enemy_upgrades": enemy_upgrades,
    }


def _strength(army: Army, against: Army) -> float:
    """Its life times its damage per frame. Not all of a large melee army can reach at once."""
    kinds, counts = list(army), np.array(list(army.values()))
    victims = MAX_LIFE[list(against)] * list(against.values())
    damage = THREATS.damage_per_frame_to[np.ix_(kinds, list(against))] @ victims / victims.sum()
    reaching = np.where(THREATS.range_px[kinds].max(axis=1) > MELEE_PX, 1, 0.8)
    return float((counts * damage * reaching).sum() * (counts * MAX_LIFE[kinds]).sum())


def _can_kite(own: Army, enemies: Army) -> bool:
    """Whether every own type outranges, and keeps up with, every enemy type."""
    return all(
        THREATS.range_px[ours, LAYER[theirs]] > THREATS.range_px[theirs, LAYER[ours]] + 24
        and UNITS.top_speed[ours] >= UNITS.top_speed[theirs]
        for ours in own
        for theirs in enemies
    )


def _ground(random: Random) -> dict[str, Any]:
    """Open ground in the north. In the south, blocks the size of buildings, and long walls."""

    def spot() -> tuple[int, int]:
        return random.randrange(4, _MAP_TILES - 8), random.randrange(_MAP_TILES // 2, _MAP_TILES - 8)

    shapes: list[dict[str, Any]] = [
        {"paint": "wall", "rect": (*spot(), random.randint(2, 4), random.randint(2, 3))} for _ in range(40)
    ]
    for _ in range(10):
        (x, y), bearing, reach = spot(), random.uniform(0, math.pi), random.uniform(8, 22)
        end = x + reach * math.cos(bearing), y + reach * math.sin(bearing)
        shapes.append({"paint": "wall", "line": ((x, y), end), "width": random.randint(2, 5)})
    return {"size": (_MAP_TILES, _MAP_TILES), "ground": shapes}
