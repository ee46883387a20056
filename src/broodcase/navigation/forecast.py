"""The one estimate of a fight: how strong each side is against the other.

It starts from Lanchester's square law. A unit's plain strength is the root of its health times the damage
that it does to that enemy, by air or ground, armour, size and upgrades. The learned matchups then correct
that for each type. Strengths add up over units, and equal sums draw.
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
from broodcase.navigation.matchups import Approach, Army, Matchups
from broodcase.navigation.surroundings import MELEE_PX

_FRONT_PX = 128  # a unit that is this far out of range counts half at the front
_TINY = 1e-3  # the strength of a side with nothing, so that odds are always defined
_NO_UPGRADES = bytes(256)
_OPEN_GROUND = Approach()
# Armies have few types, and plain Python over lists is quicker for them than a hundred array operations.
_REACH_PX = (THREATS.range_px.max(axis=1) + 2 * RADIUS_PX).tolist()
_MEDIC = int(UnitType.Terran_Medic)
HAS_GUN = (THREATS.range_px.max(axis=1) > MELEE_PX).tolist()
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
    by_type: dict[int, float]  # the strength, split up
    context: Floats  # what the matchups were asked


class Forecast(NamedTuple):
    """Both sides of a fight. Most callers need only `odds`."""

    own: Force
    enemy: Force

    @property
    def odds(self) -> float:
        """Own strength over the enemy's. Above 1 the own side should win; unopposed, they are infinite."""
        if not (self.own.firepower and self.enemy.firepower):
            return math.inf if self.own.firepower else 0
        return self.own.strength / self.enemy.strength

    def odds_of_each(self, units: Units) -> Floats:
        """What each of these own units adds to the odds."""
        firepower = np.array([self.own.firepower.get(kind, 0) for kind in units.type.tolist()], np.float32)
        odds: Floats = firepower * np.sqrt(units.hp + units.shields, dtype=np.float32) / self.enemy.strength
        return odds


@dataclass(frozen=True)
class FightEstimator:
    """Forecasts fights between units as a player sees them: `FightEstimator().forecast(own, enemy).odds`.

    An enemy that is not detected counts as whole, and as impossible to hit.
    """

    matchups: Matchups = field(default_factory=Matchups.shipped)
    steering_gain: float = 0  # how much stronger micro makes the own side's ranged units
    own_upgrades: bytes = field(default=_NO_UPGRADES, repr=False)  # levels, by upgrade type
    enemy_upgrades: bytes = field(default=_NO_UPGRADES, repr=False)
    own_matchups: Matchups | None = None  # for the own side, if its units fare differently

    def forecast(
        self, own: Units, enemy: Units, approach: Approach = _OPEN_GROUND, apart_px: Floats | None = None
    ) -> Forecast:
        """`apart_px` is `distances(own, enemy)`, if the caller has it."""
        apart_px = distances(own, enemy) if apart_px is None else apart_px
        enemy_health = np.where(enemy.is_detected, enemy.hp + enemy.shields, FULL_HEALTH.take(enemy.type))
        enemy_health *= can_strike(enemy) | (enemy.type == _MEDIC)
        ours = _groups(own, own.hp + own.shields, apart_px.min(axis=1, initial=np.inf))
        theirs = _groups(enemy, enemy_health, apart_px.min(axis=0, initial=np.inf))
        # What cannot hurt us, such as a spore colony under zealots, need not be killed to win.
        dangers = {kind for kind in theirs if any(_hurts(kind, victim) for victim in ours)}
        theirs = {kind: theirs[kind] for kind in theirs if kind in dangers or (dangers and kind == _MEDIC)}
        own_army, enemy_army = _army(ours, self.own_upgrades), _army(theirs, self.enemy_upgrades)
        own_context = self.matchups.context(own_army, enemy_army, approach)
        enemy_context = self.matchups.context(enemy_army, own_army, approach.reversed())
        hidden = set(enemy.type[~enemy.is_detected].tolist())
        targets = enemy_army._replace(shares={k: s for k, s in enemy_army.shares.items() if k not in hidden})
        return Forecast(
            self._force(ours, own_army, targets, own_context, is_own=True),
            self._force(theirs, enemy_army, own_army, enemy_context, is_own=False),
        )

    def _force(
        self, groups: dict[int, "_Group"], army: Army, targets: Army, context: Floats, is_own: bool
    ) -> Force:
        matchups = (self.own_matchups if is_own else None) or self.matchups
        factors, steering_gain = matchups.factors(army, context), self.steering_gain * is_own
        total = at_front = mobile = _TINY
        reach_px = speed = 0.0
        margin_px = math.inf
        firepower, by_type = {}, {}
        for kind, group in groups.items():
            damage = sum(
                [
                    share * damage_per_frame(kind, victim, army.upgrades, targets.upgrades)
                    for victim, share in targets.shares.items()
                ]
            )
            gain = factors.get(kind, 1) * (1 + steering_gain * HAS_GUN[kind])
            firepower[kind] = math.sqrt(damage) * gain + _TINY
            by_type[kind] = strength = firepower[kind] * group.bulk
            total += strength
            at_front += firepower[kind] * group.front_bulk
            reach_px += strength * _REACH_PX[kind]
            speed += strength * _SPEED[kind]
            mobile += strength * (_SPEED[kind] > 0)
            margin_px = min(margin_px, group.margin_px)
        means = reach_px / total, speed / mobile, 1 - mobile / total
        return Force(total, at_front, *means, margin_px, firepower, by_type, context)


class _Group:
    """The units of one type on one side. A unit's bulk is the root of its health."""

    __slots__ = ("bulk", "front_bulk", "health", "margin_px")

    def __init__(self) -> None:
        self.health = self.bulk = self.front_bulk = 0.0
        self.margin_px = math.inf


def _groups(units: Units, healths: Ints, gaps_px: Floats) -> dict[int, _Group]:
    groups: dict[int, _Group] = defaultdict(_Group)
    for kind, health, gap_px in zip(units.type.tolist(), healths.tolist(), gaps_px.tolist(), strict=True):
        if health > 0:
            group, bulk, margin_px = groups[kind], math.sqrt(health), gap_px - _REACH_PX[kind]
            group.health += health
            group.bulk += bulk
            group.front_bulk += bulk / (1 + margin_px / _FRONT_PX) if margin_px > 0 else bulk
            if margin_px < group.margin_px:
                group.margin_px = margin_px
    return groups


def _army(groups: dict[int, _Group], upgrades: bytes) -> Army:
    health = sum([group.health for group in groups.values()])
    shares = {kind: group.health / health for kind, group in groups.items()}
    return Army(shares, health, upgrades)


def _hurts(attacker: int, victim: int) -> bool:
    return _matchup(attacker, victim).damage_per_frame > 0


def damage_per_frame(attacker: int, victim: int, upgrades: bytes, victims_upgrades: bytes) -> float:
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


def upgrades_in_a_fight(kind: int) -> tuple[int, int]:
    """The upgrade of a type's weapon, and that of its armour."""
    victim = UnitType.Terran_Marine if _hurts(kind, UnitType.Terran_Marine) else UnitType.Terran_Wraith
    return _matchup(kind, victim).weapon_upgrade, int(UNITS.armor_upgrade[kind])


def upgrade_levels(levels: Ints) -> bytes:
    """A player's array of upgrade levels, in the form that `FightEstimator` takes."""
    return levels.astype(np.uint8).tobytes().ljust(len(_NO_UPGRADES), b"\0")
