"""Stopping a match once its winner is beyond doubt, which saves about half of its time.

A side has won when it has half as much material again as the other, and the means to finish: a stronger
army at the other's buildings, a way by ground, and an answer to every flying or cloaked enemy. With a far
wider lead its army may be anywhere. docs/arena.md says how often that names
the side that goes on to destroy the last building.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from broodcase.game.frame import Frame
from broodcase.game.geometry import centre_of, distances
from broodcase.game.map import GameMap
from broodcase.game.tables import IS_ARMY, IS_DEFENCE, IS_EGG, UNITS
from broodcase.game.terrain.bases import DEPOT
from broodcase.game.terrain.paths import Paths
from broodcase.game.threats import IS_FIGHTER, THREATS
from broodcase.game.units import Units
from broodcase.game.worth import WORTH

CHECK_FRAMES = 240  # between one look at the match and the next
_DECISIVE_LEAD = 1.5
_CRUSHING_LEAD = (
    2.5  # a side that only researches or waits for larvae falls nearly this far behind, and recovers
)
_AT_THE_DOOR_PX = 480
_BUILDING_SHARE = 0.3  # of its cost that a building counts for, since it does not fight
_STARTING_CREDIT = 300  # added to both sides, so that a few units more or less decide nothing early on
_LEAST_ARMY = 400  # in minerals and gas

_FIGHTING_WORTH = WORTH * (IS_ARMY | IS_DEFENCE)
_MATERIAL = _FIGHTING_WORTH + WORTH * (UNITS.is_worker + _BUILDING_SHARE * UNITS.is_building)


def adjudicate(frames: Sequence[Frame]) -> int | None:
    """The side that has won, given both sides' latest frames; None while the match is open."""
    sides = [frame.mine[frame.mine.is_completed | UNITS.is_building[frame.mine.type]] for frame in frames]
    material = [_material(frame.mine) + _STARTING_CREDIT for frame in frames]
    leader = int(material[1] > material[0])
    if material[leader] < _DECISIVE_LEAD * material[1 - leader]:
        return None
    own, other = sides[leader], sides[1 - leader]
    army = own.army
    if material[leader] < _CRUSHING_LEAD * material[1 - leader]:
        army = army[np.flatnonzero((distances(army, other.buildings) < _AT_THE_DOOR_PX).any(axis=1))]
    can_finish = _can_finish(army, own, other) and _has_ground_way(frames[leader].match.map)
    return leader if can_finish else None


def _material(units: Units) -> float:
    """With what is in training or in eggs."""
    return float(_MATERIAL[np.where(IS_EGG[units.type], units.build_type, units.type)].sum())


def _can_finish(army: Units, own: Units, other: Units) -> bool:
    if WORTH[army.type].sum() < max(_FIGHTING_WORTH[other.type].sum(), _LEAST_ARMY):
        return False
    fighters = other.where_type(IS_FIGHTER)
    if (UNITS.is_cloaked[fighters.type] | fighters.is_burrowed).any() and not UNITS.is_detector[
        own.type
    ].any():
        return False
    can_be_hit = THREATS.damage_per_frame_to[np.ix_(army.type, fighters.type)].any(axis=0)
    return bool(can_be_hit.all())


@lru_cache(maxsize=16)
def _has_ground_way(game_map: GameMap) -> bool:
    """Whether all the starts are joined, once any neutral walls are cleared."""
    paths = Paths(game_map.walkable, game_map.neutrals[:0])
    starts = [centre_of(DEPOT, tile) for tile in game_map.starts]
    return all(paths.connected(starts[0], start) for start in starts)
