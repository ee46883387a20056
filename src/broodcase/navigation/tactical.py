"""The layer above navigation: a case base that tells a squad to engage, hold or retreat.

A case is a situation with a Q-value for each stance. lab/tactics learns them from fights.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from broodcase.cbr.archive import Archive, reading
from broodcase.game.arrays import Floats, Ints
from broodcase.game.ids import UnitType
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import UNITS, type_mask
from broodcase.game.threats import RADIUS_PX, THREATS, can_strike
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

KIND = "tactical cases"
VERSION = 1
SHIPPED = Path(__file__).parent / "data" / "tactical.npz"
MAX_CASES = 100_000
NEIGHBOURS = 8
SWITCH_MARGIN = 0.01  # the Q-value by which another stance must be better, so that a squad does not dither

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
_FULL_HEALTH = np.maximum(UNITS.max_hp + UNITS.max_shields, 1).astype(np.float32)
_REACH_PX = THREATS.range_px.max(axis=1) + 2 * RADIUS_PX
_IS_FIXED = ~UNITS.can_move | type_mask(UnitType.Terran_Siege_Tank_Siege_Mode, UnitType.Zerg_Lurker)
_TRAITS = np.stack([np.ones(len(_REACH_PX)), _REACH_PX, UNITS.top_speed * ~_IS_FIXED, _IS_FIXED], 1).astype(
    np.float32
)
_TINY = 1e-3


class Situation(NamedTuple):
    features: Floats  # in the order of FEATURES
    previous: Stance
    centre: Point
    nearest_enemy: Point

    def goal(self, stance: Stance, fallback: Point) -> Point:
        """The target position that the squad's units are given."""
        return (self.nearest_enemy, self.centre, fallback)[stance]


def describe(own: Units, enemy: Units, height: Ints, previous: Stance, fallback_px: float) -> Situation:
    """Neither side may be empty. An enemy that is not detected counts as whole, and as impossible to hit."""
    own_health = (own.hp + own.shields + 1).astype(np.float32)
    enemy_health = np.where(enemy.is_detected, enemy.hp + enemy.shields + 1, _FULL_HEALTH.take(enemy.type))
    enemy_health *= can_strike(enemy) + _TINY
    own_at, enemy_at = own.x + 1j * own.y, enemy.x + 1j * enemy.y
    apart_px = np.abs(own_at[:, None] - enemy_at)
    own_gap_px, enemy_gap_px = apart_px.min(axis=1), apart_px.min(axis=0)
    ours = _side(
        own, own_health, own_gap_px, enemy.type, enemy_health * enemy.is_detected / enemy_health.sum()
    )
    theirs = _side(enemy, enemy_health, enemy_gap_px, own.type, own_health / own_health.sum())

    first, nearest = own_gap_px.argmin(), enemy_gap_px.argmin()
    front, foe = (
        Point(int(own.x[first]), int(own.y[first])),
        Point(int(enemy.x[nearest]), int(enemy.y[nearest])),
    )
    velocity = enemy.table[enemy.index[nearest]]
    towards = velocity["velocity_x"] * (front.x - foe.x) + velocity["velocity_y"] * (front.y - foe.y)
    features = (
        math.log(ours.strength / theirs.strength),
        math.log(ours.front_strength / theirs.front_strength),
        ours.reach_px - theirs.reach_px,
        ours.speed - theirs.speed,
        theirs.fixed,
        ours.fixed,
        theirs.margin_px,
        towards / (math.dist(front, foe) + 1),
        _level(height, foe) - _level(height, front),
        fallback_px,
    )
    centre = complex(own_at.sum()) / len(own)
    clipped = np.minimum(np.maximum(np.array(features, np.float32), _LOW), _HIGH)
    return Situation(clipped, previous, Point(int(centre.real), int(centre.imag)), foe)


class _Side(NamedTuple):
    strength: float
    front_strength: float
    reach_px: float  # this and the next two are means, weighted by strength
    speed: float
    fixed: float
    margin_px: float  # how far its nearest target is out of range


def _side(units: Units, health: Floats, gap_px: Floats, victims: Ints, victim_shares: Floats) -> _Side:
    """Under Lanchester's square law, a unit's strength is the root of its health times its damage."""
    damage = np.einsum(
        "ij,j", THREATS.damage_per_frame_to.take(units.type, 0).take(victims, 1), victim_shares
    )
    strengths = np.sqrt(damage * health) + _TINY
    traits = _TRAITS.take(units.type, 0)
    total, reach_px, speed, fixed = np.einsum("i,ij", strengths, traits).tolist()
    margins_px = gap_px - traits[:, 1]
    at_front = float((strengths / (np.maximum(margins_px, 0) + _FRONT_PX)).sum())
    return _Side(
        total, at_front, reach_px / total, speed / (total - fixed + _TINY), fixed / total, margins_px.min()
    )


def _level(height: Ints, point: Point) -> int:
    return int(height[point.x // TILE_PX, point.y // TILE_PX]) // 2


@dataclass(frozen=True, eq=False)
class TacticalCases:
    features: Floats  # [case, feature]
    q_values: Floats  # [case, stance]
    visits: Floats  # [case, stance]: how much experience stands behind each value
    settings: Mapping[str, Any] = field(default_factory=dict)  # how it was made

    def __len__(self) -> int:
        return len(self.features)

    @cached_property
    def _scaled(self) -> Floats:
        return np.ascontiguousarray((self.features / STEPS).T)

    def retrieve(self, features: Floats) -> tuple[Ints, Floats]:
        """The nearest cases, and weights for them that add up to 1."""
        differences = self._scaled - (features / STEPS)[:, None]
        squares = np.einsum("ij,ij->j", differences, differences)
        nearest = squares.argpartition(NEIGHBOURS - 1)[:NEIGHBOURS]
        weights = (1 + squares.take(nearest)) ** -3
        return nearest, weights / weights.sum()

    def decide(self, situation: Situation) -> Stance:
        nearest, weights = self.retrieve(situation.features)
        values = np.einsum("i,ij", weights, self.q_values.take(nearest, 0))
        values[situation.previous] += SWITCH_MARGIN
        return Stance(values.argmax())

    def save(self, path: Path) -> None:
        arrays = {"features": self.features, "q_values": self.q_values, "visits": self.visits}
        Archive(KIND, VERSION, {"features": list(FEATURES), "made_by": dict(self.settings)}, arrays).save(
            path
        )

    @classmethod
    def load(cls, path: Path = SHIPPED) -> "TacticalCases":
        with reading(path, KIND, VERSION) as archive:
            if archive.settings["features"] != list(FEATURES):
                raise ValueError("it describes situations by other features")
            count = len(archive.arrays["features"])
            if not NEIGHBOURS <= count <= MAX_CASES:
                raise ValueError(f"it must hold {NEIGHBOURS} to {MAX_CASES:,} cases")
            widths = {"features": len(FEATURES), "q_values": len(Stance), "visits": len(Stance)}
            arrays = {name: archive.arrays[name] for name in widths}
            for name, array in arrays.items():
                if (
                    array.shape != (count, widths[name])
                    or array.dtype != np.float32
                    or not (abs(array) < 1e9).all()
                ):
                    raise ValueError(f"{name} has the wrong shape, type or range")
            return cls(**arrays, settings=dict(archive.settings["made_by"]))
