"""A squad's meeting with the enemy, as the ten features that tactical cases are compared by."""

import math
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.geometry import distances
from broodcase.game.map import Point
from broodcase.game.units import Units
from broodcase.navigation.forecast import FightEstimator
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

_PLAIN_ESTIMATOR = FightEstimator()


class Situation(NamedTuple):
    """A squad's meeting with the enemy, as `describe` gives it and `TacticalCases.decide` takes it."""

    features: Floats  # in the order of FEATURES
    previous: Stance
    centre: Point
    nearest_enemy: Point
    odds: float = 1  # the forecast's, which counts range too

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
    estimator: FightEstimator = _PLAIN_ESTIMATOR,
) -> Situation:
    """The forecast of this fight and the ground that it is on. Neither side may be empty.

    `skill` is how many times as strong the squad is as the estimator takes it to be.
    """
    apart_px = distances(own, enemy)
    first, nearest = divmod(int(apart_px.argmin()), len(enemy))
    front = Point(own.x.item(first), own.y.item(first))
    foe = Point(enemy.x.item(nearest), enemy.y.item(nearest))
    forecast = estimator.forecast(own, enemy, apart_px)
    ours, theirs = forecast.own, forecast.enemy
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
        _level(height, foe) - _level(height, front),
        fallback_px,
    )
    clipped = np.minimum(np.maximum(np.array(features, np.float32), _LOW), _HIGH)
    return Situation(clipped, previous, own.centre(), foe, skill * forecast.odds)


def _level(height: Ints, point: Point) -> int:
    return int(height[point.tile]) // 2
