"""Random meetings of two armies, varied enough that what is learned from them holds in a real match."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from broodcase.engine.batch import Placed
from broodcase.game.ids import UnitType
from broodcase.game.items import Item
from broodcase.game.map import Point
from broodcase.game.tables import UNITS
from broodcase.game.threats import CAN_FIGHT
from broodcase.lab.tactics.armies import (
    FLAT,
    MIDDLE_X_PX,
    RAMP,
    ROSTERS,
    draw_research,
    in_ranks,
    pylons_for,
    worth_of,
)

MAX_SIDE = 40
MAX_DEFENCES = 5
CAPACITY = 4 * MAX_SIDE + 2  # both sides, with their reinforcements and pylons

# These need a healer's orders, a detector or a crew, and an encounter has none of those.
_LEFT_OUT = UnitType.Terran_Medic, UnitType.Protoss_Dark_Templar, UnitType.Zerg_Lurker, UnitType.Terran_Bunker
_ROSTERS = [
    [[kind for kind in kinds if kind not in _LEFT_OUT] for kinds in both] for both in ROSTERS.values()
]


class Encounter(NamedTuple):
    """Player 0 is the squad that decides."""

    units: list[Placed]
    fallback: Point
    post: Point  # where the enemy stands at first
    leash_px: int  # how far from its post the enemy gives chase
    attacks: bool  # whether it comes on, or waits to be approached
    choke_px: float = math.inf  # the width of the ramp in the middle of the map, if the fight is there
    reinforcements: tuple[Placed, ...] = ()  # of either side; they start far behind it, and walk up
    research: tuple[Sequence[Item], Sequence[Item]] = ((), ())  # by player


def draw_encounter(rng: np.random.Generator) -> Encounter:
    east = int(rng.choice((-1, 1)))  # which way the squad faces
    lane = RAMP if rng.random() < 0.3 else FLAT
    y = lane.y_px
    gap_px = rng.uniform(300, 600)
    start = Point(MIDDLE_X_PX - east * int(gap_px / 2), y)
    post = Point(MIDDLE_X_PX + east * int(gap_px / 2), y)
    fallback = Point(start.x - east * int(max(0, rng.uniform(-300, 1400))), y)

    budget = math.exp(rng.uniform(math.log(100), math.log(4000)))
    edge = math.exp(rng.normal(0, 0.3))
    defences = 0.0 if rng.random() < 0.6 else min(1.0, rng.uniform(0.2, 1.4))
    own_defences = 0.0 if rng.random() < 0.8 else rng.uniform(0.2, 0.7)
    stronghold = fallback if math.dist(start, fallback) < 400 else start
    units = _army(rng, 0, budget * edge, own_defences, start, stronghold, -east)
    units += _army(rng, 1, budget / edge, defences, post, post, east)
    attacks = bool(rng.random() < 0.5 - 0.3 * defences)
    leash_px = int(rng.uniform(600, 2000) if attacks else rng.uniform(200, 1000))
    reinforcements = []
    for player, (front, back, chance) in enumerate(((start, -east, 0.3), (post, east, 0.2))):
        troops = [unit.type for unit in units if unit.player == player and UNITS.can_move[unit.type]]
        if troops and rng.random() < chance:
            kinds = rng.choice(troops, math.ceil(len(troops) * rng.uniform(0.3, 1))).tolist()
            rear = Point(front.x + back * int(rng.uniform(700, 1200)), y)
            reinforcements += in_ranks(kinds, player, rear, back, files=8, spacing_px=44)
    own, enemy = (sorted({unit.type for unit in units if unit.player == player}) for player in (0, 1))
    if not CAN_FIGHT[np.ix_(own, enemy)].any():
        return draw_encounter(rng)
    research = draw_research(own, rng), draw_research(enemy, rng)
    return Encounter(units, fallback, post, leash_px, attacks, lane.choke_px, tuple(reinforcements), research)


def _army(
    rng: np.random.Generator, player: int, budget: float, fixed: float, front: Point, fort: Point, back: int
) -> list[Placed]:
    """`fixed` is the share of the budget that goes into static defence, at `fort`."""
    troops, defences = _ROSTERS[rng.integers(len(_ROSTERS))]
    defence = defences[rng.integers(len(defences))]
    if defence == UnitType.Terran_Siege_Tank_Siege_Mode:  # never met alone, as it cannot hit what is close
        fixed = min(fixed, 0.5)
    kinds = [troops[index] for index in rng.integers(len(troops), size=rng.integers(1, 4))]
    forts = min(MAX_DEFENCES, round(budget * fixed / int(worth_of(defence))))
    count = min(MAX_SIDE - forts, round((budget - forts * int(worth_of(defence))) / worth_of(kinds).mean()))
    count = 0 if fixed == 1 and forts else max(1, count)
    files = int(rng.integers(max(1, math.isqrt(count) // 2), min(count, 9) + 2))
    spacing_px = int(rng.integers(42, 56))
    rear_x = (fort.x if forts and fort == front else front.x - back * 64) + back * 64
    posts = in_ranks([defence] * forts, player, fort, back, files=forts, spacing_px=96)
    mobile = [kinds[number % len(kinds)] for number in range(count)]
    ranks = in_ranks(mobile, player, Point(rear_x, front.y), back, files, spacing_px)
    return posts + pylons_for(posts, back) + ranks
