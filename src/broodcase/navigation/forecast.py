"""The one estimate of a fight: how strong each side is against the other.

It follows Lanchester's square law. A unit's strength is the root of its health times the damage that it does
to that enemy, so strengths add up over units, and equal sums draw. Damage goes by matchup: air or ground,
armour, size and upgrades.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.geometry import distances
from broodcase.game.ids import UnitType
from broodcase.game.tables import FULL_HEALTH, NO_WEAPON, UNITS, WEAPONS, type_mask
from broodcase.game.threats import RADIUS_PX, THREATS, can_strike
from broodcase.game.units import Units
from broodcase.navigation.surroundings import MELEE_PX

_FRONT_PX = 128  # a unit that is this far out of range counts half at the front
_TINY = 1e-3  # the strength of a side with nothing, so that odds are always defined
_NO_UPGRADES = bytes(256)
# Armies have few types, and plain Python over lists is quicker for them than a hundred array operations.
_REACH_PX = (THREATS.range_px.max(axis=1) + 2 * RADIUS_PX).tolist()
_HAS_GUN = (THREATS.range_px.max(axis=1) > MELEE_PX).tolist()
_IS_HEALED = (UNITS.is_organic & ~UNITS.is_flyer & ~UNITS.is_building).tolist()
_SPEED = (
    UNITS.top_speed * ~type_mask(UnitType.Terran_Siege_Tank_Siege_Mode, UnitType.Zerg_Lurker) * UNITS.can_move
).tolist()


class Force(NamedTuple):
    """One side of a fight, measured against the other."""

    strength: float
    front_strength: float  # the same, with units counting less the further they are out of range
    reach_px: float  # this and the next two are means, weighted by strength
    speed: float  # of those that can move, in pixels a frame
    fixed: float  # the share of the strength that cannot move
    margin_px: float  # how far its nearest target is out of range
    firepower: dict[int, float]  # by type: a unit's strength for each root of a hit point


class Forecast(NamedTuple):
    own: Force
    enemy: Force
    range_advantage: float  # how many times as strong its longer range makes the own side

    @property
    def odds(self) -> float:
        """Own strength over the enemy's. Above 1 the own side should win; unopposed, they are infinite."""
        if not (self.own.firepower and self.enemy.firepower):
            return math.inf if self.own.firepower else 0
        return self.range_advantage * self.own.strength / self.enemy.strength

    def odds_of_each(self, units: Units) -> Floats:
        """What each of these own units adds to the odds."""
        firepower = np.array([self.own.firepower.get(kind, 0) for kind in units.type.tolist()], np.float32)
        scale = self.range_advantage / self.enemy.strength
        odds: Floats = firepower * np.sqrt(units.hp + units.shields, dtype=np.float32) * scale
        return odds


@dataclass(frozen=True)
class FightEstimator:
    """Forecasts fights between units as a player sees them: `FightEstimator().forecast(own, enemy).odds`.

    An enemy that is not detected counts as whole, and as impossible to hit.
    """

    range_worth_px: float = 400  # this much range is worth as much as doubled damage
    medic_health: float = 120  # the hit points that one medic restores in a fight
    steering_gain: float = 0  # how much stronger micro makes the own side's ranged units
    own_upgrades: bytes = field(default=_NO_UPGRADES, repr=False)  # levels, by upgrade type
    enemy_upgrades: bytes = field(default=_NO_UPGRADES, repr=False)

    def forecast(self, own: Units, enemy: Units, apart_px: Floats | None = None) -> Forecast:
        """`apart_px` is `distances(own, enemy)`, for a caller that has it already."""
        apart_px = distances(own, enemy) if apart_px is None else apart_px
        enemy_health = np.where(enemy.is_detected, enemy.hp + enemy.shields, FULL_HEALTH.take(enemy.type))
        ours = self._groups(own, own.hp + own.shields, apart_px.min(axis=1, initial=np.inf))
        theirs = self._groups(enemy, enemy_health * can_strike(enemy), apart_px.min(axis=0, initial=np.inf))
        # What cannot hurt us, such as a spore colony under zealots, need not be killed to win.
        theirs = {
            kind: group for kind, group in theirs.items() if any(_hurts(kind, victim) for victim in ours)
        }
        hidden = set(enemy.type[~enemy.is_detected].tolist())
        own_force = _force(ours, theirs, hidden, self.own_upgrades, self.enemy_upgrades, self.steering_gain)
        enemy_force = _force(theirs, ours, set(), self.enemy_upgrades, self.own_upgrades, 0)
        ranges = (self.range_worth_px + own_force.reach_px) / (self.range_worth_px + enemy_force.reach_px)
        return Forecast(own_force, enemy_force, math.sqrt(ranges))

    def _groups(self, units: Units, healths: Ints, gaps_px: Floats) -> dict[int, "_Group"]:
        groups: dict[int, _Group] = defaultdict(_Group)
        kinds = units.type.tolist()
        for kind, health, gap_px in zip(kinds, healths.tolist(), gaps_px.tolist(), strict=True):
            if health > 0:
                group, bulk, margin_px = groups[kind], math.sqrt(health), gap_px - _REACH_PX[kind]
                group.health += health
                group.bulk += bulk
                group.front_bulk += bulk / (1 + margin_px / _FRONT_PX) if margin_px > 0 else bulk
                if margin_px < group.margin_px:
                    group.margin_px = margin_px
        if medics := kinds.count(UnitType.Terran_Medic):
            patients = [g for kind, g in groups.items() if _IS_HEALED[kind] and kind != UnitType.Terran_Medic]
            health = sum(group.health for group in patients) + _TINY
            for group in patients:  # healing at most doubles what they can take
                group.healing = math.sqrt(1 + min(medics * self.medic_health / health, 1))
        return groups


class _Group:
    """The units of one type on one side. A unit's bulk is the root of its health."""

    __slots__ = ("bulk", "front_bulk", "healing", "health", "margin_px")

    def __init__(self) -> None:
        self.health = self.bulk = self.front_bulk = 0.0
        self.healing = 1.0  # how many times as strong medics make them
        self.margin_px = math.inf


def _force(
    groups: dict[int, _Group],
    victims: dict[int, _Group],
    hidden: set[int],
    upgrades: bytes,
    victims_upgrades: bytes,
    steering_gain: float,
) -> Force:
    all_health = sum([victim.health for victim in victims.values()]) + _TINY
    shares = [(kind, group.health / all_health) for kind, group in victims.items() if kind not in hidden]
    total = at_front = mobile = _TINY
    reach_px = speed = 0.0
    margin_px = math.inf
    firepower = {}
    for kind, group in groups.items():
        damage = sum([_damage(kind, victim, upgrades, victims_upgrades) * share for victim, share in shares])
        firepower[kind] = math.sqrt(damage) * group.healing * (1 + steering_gain * _HAS_GUN[kind]) + _TINY
        strength = firepower[kind] * group.bulk
        total += strength
        at_front += firepower[kind] * group.front_bulk
        reach_px += strength * _REACH_PX[kind]
        speed += strength * _SPEED[kind]
        mobile += strength * (_SPEED[kind] > 0)
        margin_px = min(margin_px, group.margin_px)
    return Force(total, at_front, reach_px / total, speed / mobile, 1 - mobile / total, margin_px, firepower)


def _hurts(attacker: int, victim: int) -> bool:
    return _matchup(attacker, victim).damage_per_frame > 0


def _damage(attacker: int, victim: int, upgrades: bytes, victims_upgrades: bytes) -> float:
    """Per frame, with the attacker's weapon level and the victim's armour level."""
    damage_per_frame, hit, bonus, weapon_upgrade, armour_upgrade = _matchup(attacker, victim)
    upgraded_hit = hit + bonus * upgrades[weapon_upgrade] - victims_upgrades[armour_upgrade]
    return damage_per_frame * max(upgraded_hit, 0.5) / max(hit, 0.5)


class _Matchup(NamedTuple):
    damage_per_frame: float  # without upgrades
    hit: float  # one hit's damage, less the victim's own armour
    bonus: int  # what each level of the weapon's upgrade adds to a hit
    weapon_upgrade: int
    armour_upgrade: int


@cache
def _matchup(attacker: int, victim: int) -> _Matchup:
    layer = int(UNITS.is_flyer[victim])
    weapon = (UNITS.ground_weapon, UNITS.air_weapon)[layer][attacker]
    # A bunker, reaver or carrier has no weapon of its own, and the threat table has its whole volley.
    damage = THREATS.damage[attacker, layer] if weapon == NO_WEAPON else WEAPONS.damage[weapon]
    return _Matchup(
        float(THREATS.damage_per_frame_to[attacker, victim]),
        float(damage - UNITS.armor[victim]),
        int(WEAPONS.damage_bonus[weapon]),
        int(WEAPONS.upgrade[weapon]),
        int(UNITS.armor_upgrade[victim]),
    )


def upgrade_levels(levels: Ints) -> bytes:
    """A player's array of upgrade levels, in the form that `FightEstimator` takes."""
    return levels.astype(np.uint8).tobytes().ljust(len(_NO_UPGRADES), b"\0")
