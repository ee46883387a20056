"""A squad's meeting with the enemy, as the ten features that tactical cases are compared by."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.geometry import distances
from broodcase.game.ids import UnitType
from broodcase.game.map import Point
from broodcase.game.tables import FULL_HEALTH, UNITS, type_mask
from broodcase.game.threats import RADIUS_PX, THREATS, can_strike
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

# Each feature's lowest and highest value, and the difference in it that counts as a distance of 1.
FEATURES = {
    "odds": (-1.5, 1.5, 0.15),  # the log of our strength over theirs
    "front_odds": (-1.5, 1.5, 0.5),  # the same, for those who are near enough to fight first
    "range_edge_px": (-256, 256, 110),
    "speed_edge": (-3, 3, 1.5),  # in pixels a frame
    "enemy_fixed": (0, 1, 0.4),  # the share of their strength that cannot move
    "own_fixed": (0, 1, 0.5),
    "margin_px": (-128, 256, 110),  # how far we are outside their range
    "closing": (0, 3, 2.5),  # how fast they come at us
    "uphill": (-1, 1, 0.7),
    "fallback_px": (0, 900, 450),
}
_LOW, _HIGH, STEPS = np.array(list(FEATURES.values()), np.float32).T.copy()

_FRONT_PX = 128  # a unit that is this far out of range counts half at the front
_TINY = 1e-3
# Squads are small, and plain Python over lists is quicker for them than a hundred array operations.
_DAMAGE_TO = THREATS.damage_per_frame_to.tolist()
_REACH_PX = (THREATS.range_px.max(axis=1) + 2 * RADIUS_PX).tolist()
_SPEED = (
    UNITS.top_speed * ~type_mask(UnitType.Terran_Siege_Tank_Siege_Mode, UnitType.Zerg_Lurker) * UNITS.can_move
).tolist()


class Situation(NamedTuple):
    features: Floats  # in the order of FEATURES
    previous: Stance
    centre: Point
    nearest_enemy: Point

    def goal(self, stance: Stance, fallback: Point) -> Point:
        """The target position that the squad's units are given."""
        return (self.nearest_enemy, self.centre, fallback)[stance]


def describe(
    own: Units, enemy: Units, height: Ints, previous: Stance, fallback_px: float, skill: float = 1
) -> Situation:
    """Neither side may be empty. An enemy that is not detected counts as whole, and as impossible to hit.

    `skill` is how many times as strong the squad is as one that attack-moves.
    """
    apart_px = distances(own, enemy)
    first, nearest = divmod(int(apart_px.argmin()), len(enemy))
    front = Point(own.x.item(first), own.y.item(first))
    foe = Point(enemy.x.item(nearest), enemy.y.item(nearest))
    enemy_health = np.where(enemy.is_detected, enemy.hp + enemy.shields, FULL_HEALTH.take(enemy.type))
    enemy_health *= can_strike(enemy)
    own_groups = _by_type(own, own.hp + own.shields, apart_px.min(axis=1))
    enemy_groups = _by_type(enemy, enemy_health, apart_px.min(axis=0))
    hidden = set(enemy.type[~enemy.is_detected].tolist())
    ours, theirs = _side(own_groups, enemy_groups, hidden), _side(enemy_groups, own_groups, set())
    towards = enemy.velocity_x.item(nearest) * (front.x - foe.x) + enemy.velocity_y.item(nearest) * (
        front.y - foe.y
    )
    features = (
        math.log(skill * ours.strength / theirs.strength),
        math.log(skill * ours.front_strength / theirs.front_strength),
        ours.reach_px - theirs.reach_px,
        ours.speed - theirs.speed,
        theirs.fixed,
        ours.fixed,
        theirs.margin_px,
        towards / (math.dist(front, foe) + 1),
        _level(height, foe) - _level(height, front),
        fallback_px,
    )
    clipped = np.minimum(np.maximum(np.array(features, np.float32), _LOW), _HIGH)
    return Situation(clipped, previous, own.centre(), foe)


class _Group:
    """The units of one type on one side. A unit's bulk is the root of its health."""

    __slots__ = ("bulk", "front_bulk", "health", "margin_px")

    def __init__(self) -> None:
        self.health = self.bulk = self.front_bulk = 0.0
        self.margin_px = math.inf


class _Side(NamedTuple):
    strength: float
    front_strength: float
    reach_px: float  # this and the next two are means, weighted by strength
    speed: float
    fixed: float
    margin_px: float  # how far its nearest target is out of range


def _by_type(units: Units, healths: Ints, gaps_px: Floats) -> dict[int, _Group]:
    groups: dict[int, _Group] = defaultdict(_Group)
    for unit_type, health, gap_px in zip(
        units.type.tolist(), healths.tolist(), gaps_px.tolist(), strict=True
    ):
        if health > 0:
            group, bulk, margin_px = groups[unit_type], math.sqrt(health), gap_px - _REACH_PX[unit_type]
            group.health += health
            group.bulk += bulk
            group.front_bulk += bulk / (1 + margin_px / _FRONT_PX) if margin_px > 0 else bulk
            if margin_px < group.margin_px:
                group.margin_px = margin_px
    return groups


def _side(groups: dict[int, _Group], victims: dict[int, _Group], hidden: set[int]) -> _Side:
    """Under Lanchester's square law, a unit's strength is the root of its health times its damage."""
    all_health = sum([victim.health for victim in victims.values()]) + _TINY
    shares = [
        (victim, group.health / all_health) for victim, group in victims.items() if victim not in hidden
    ]
    total = at_front = mobile = _TINY
    reach_px = speed = 0.0
    margin_px = math.inf
    for unit_type, group in groups.items():
        damage_to = _DAMAGE_TO[unit_type]
        bite = math.sqrt(sum([damage_to[victim] * share for victim, share in shares])) + _TINY
        strength = bite * group.bulk
        total += strength
        at_front += bite * group.front_bulk
        reach_px += strength * _REACH_PX[unit_type]
        speed += strength * _SPEED[unit_type]
        mobile += strength * (_SPEED[unit_type] > 0)
        margin_px = min(margin_px, group.margin_px)
    return _Side(total, at_front, reach_px / total, speed / mobile, 1 - mobile / total, margin_px)


def _level(height: Ints, point: Point) -> int:
    return int(height[point.tile]) // 2
