"""A squad's meeting with the enemy, as the features that tactical cases are compared by."""

import math
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.geometry import distances
from broodcase.game.map import Point
from broodcase.game.units import Units
from broodcase.navigation.forecast import FightEstimator
from broodcase.navigation.matchups import Approach
from broodcase.navigation.stance import Stance

# Each feature's lowest and highest value.
FEATURES = {
    "odds": (-1.5, 1.5),  # the log of the forecast's, if we attack now
    "front_odds": (-1.5, 1.5),  # the same, for those who are near enough to fight first
    "range_edge_px": (-256, 256),
    "speed_edge": (-3, 3),  # in pixels a frame
    "enemy_fixed": (0, 1),  # the share of their strength that cannot move
    "own_fixed": (0, 1),
    "margin_px": (-128, 256),  # how far we are outside their range
    "closing": (0, 3),  # how fast they come at us
    "uphill": (-1, 1),
    "fallback_px": (0, 900),
    "waiting_gain": (-1, 1),  # in log odds, once both sides' reinforcements are up and the enemy comes to us
}
_LOW, _HIGH = np.array(list(FEATURES.values()), np.float32).T.copy()


class Situation(NamedTuple):
    """A squad's meeting with the enemy, as `describe` gives it and `TacticalCases.decide` takes it."""

    features: Floats  # in the order of FEATURES
    previous: Stance
    centre: Point
    nearest_enemy: Point
    odds: float = 1  # the forecast's

    def goal(self, stance: Stance, fallback: Point) -> Point:
        """The target position that the squad's units are given."""
        return (self.nearest_enemy, self.centre, fallback)[stance]


def describe(
    own: Units,
    enemy: Units,
    height: Ints,
    previous: Stance,
    fallback_px: float,
    skill: float = 1,
    *,
    estimator: FightEstimator | None = None,
    choke_px: float = math.inf,
    reinforced: tuple[Units, Units] | None = None,
) -> Situation:
    """The forecast of this fight and the ground that it is on. Neither side may be empty.

    `skill` is how many times as strong the squad is as the estimator takes it to be. `choke_px` is the width
    of any choke between the two, and `reinforced` is both sides as they will be with the units on their way.
    """
    apart_px = distances(own, enemy)
    first, nearest = divmod(int(apart_px.argmin()), len(enemy))
    front = Point(own.x.item(first), own.y.item(first))
    foe = Point(enemy.x.item(nearest), enemy.y.item(nearest))
    estimator, climb = estimator or FightEstimator(), _level(height, foe) - _level(height, front)
    forecast = estimator.forecast(own, enemy, Approach(climb, choke_px), apart_px)
    ours, theirs = later = forecast
    if reinforced or math.isfinite(choke_px):
        later = estimator.forecast(*(reinforced or (own, enemy)), Approach(climb, choke_px, crosses=False))
    speed_x, speed_y = enemy.velocity_x.item(nearest), enemy.velocity_y.item(nearest)
    towards = speed_x * (front.x - foe.x) + speed_y * (front.y - foe.y)
    features = (
        math.log(skill * ours.strength / theirs.strength),
        math.log(skill * ours.front_strength / theirs.front_strength),
        ours.reach_px - theirs.reach_px,
        ours.speed - theirs.speed,
        theirs.fixed,
        ours.fixed,
        theirs.margin_px,
        towards / (math.dist(front, foe) + 1),
        climb,
        fallback_px,
        math.log(later.own.strength / later.enemy.strength * theirs.strength / ours.strength),
    )
    clipped = np.minimum(np.maximum(np.array(features, np.float32), _LOW), _HIGH)
    return Situation(clipped, previous, own.centre(), foe, skill * forecast.odds)


def _level(height: Ints, point: Point) -> int:
    return int(height[point.tile]) // 2
