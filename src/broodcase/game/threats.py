"""How hard and how far each type of unit hits, without upgrades. Columns are [type, GROUND or AIR].

>>> float(THREATS.damage[UnitType.Protoss_Zealot, GROUND]), int(THREATS.range_px[UnitType.Terran_Bunker, AIR])
(16.0, 192)

Types that hurt through something else (passengers, scarabs, interceptors, a spell) have an estimate.
"""

from dataclasses import dataclass

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.ids import DamageType, UnitSize, UnitType, UpgradeType
from broodcase.game.tables import FULL_HEALTH, NO_WEAPON, UNITS, WEAPONS, type_mask
from broodcase.game.units import Units

GROUND, AIR = 0, 1

# Damage, frames between blows, range in pixels, and what it hits. A unit that dies with its blow is spread
# over a few seconds, and a mine's range is that at which it wakes.
_ESTIMATES: dict[UnitType, tuple[int, int, int, tuple[int, ...]]] = {
    UnitType.Terran_Bunker: (24, 15, 192, (GROUND, AIR)),
    UnitType.Terran_Vulture_Spider_Mine: (125, 96, 96, (GROUND,)),
    UnitType.Protoss_Reaver: (100, 60, 256, (GROUND,)),
    UnitType.Protoss_Carrier: (48, 37, 256, (GROUND, AIR)),
    UnitType.Protoss_Interceptor: (0, 1, 0, (GROUND, AIR)),  # counted in its carrier
    UnitType.Protoss_Scarab: (0, 1, 0, (GROUND,)),
    UnitType.Protoss_High_Templar: (112, 96, 288, (GROUND, AIR)),
    UnitType.Zerg_Scourge: (110, 96, 3, (AIR,)),
    UnitType.Zerg_Infested_Terran: (500, 96, 3, (GROUND,)),
}
RANGE_UPGRADES = {  # and the pixels that each adds against the ground and the air
    UnitType.Terran_Marine: (UpgradeType.U_238_Shells, (32, 32)),
    UnitType.Zerg_Hydralisk: (UpgradeType.Grooved_Spines, (32, 32)),
    UnitType.Protoss_Dragoon: (UpgradeType.Singularity_Charge, (64, 64)),
    UnitType.Terran_Goliath: (UpgradeType.Charon_Boosters, (0, 96)),
}
_SHARE_BY_SIZE = {DamageType.Explosive: (0.5, 0.75, 1.0), DamageType.Concussive: (1.0, 0.5, 0.25)}
_FIGHTS_BURROWED = type_mask(UnitType.Zerg_Lurker, UnitType.Terran_Vulture_Spider_Mine)


@dataclass(frozen=True)
class ThreatTable:
    damage: Floats  # of one attack, all its hits together; 0 where the type cannot hit that layer
    cooldown_frames: Ints
    damage_per_frame: Floats
    range_px: Ints  # between the two units' boxes
    min_range_px: Ints
    damage_per_frame_to: Floats  # [attacker, victim]: after armour and size, over the victim's whole life
    damage_to_hull: Floats  # [attacker, victim]: of one attack, once the victim has no shields


def _threat_table() -> ThreatTable:
    weapon = np.stack([UNITS.ground_weapon, UNITS.air_weapon], axis=1)
    hits = (
        np.maximum(np.stack([UNITS.ground_hits, UNITS.air_hits], axis=1), 1) * WEAPONS.damage_factor[weapon]
    )
    damage = (WEAPONS.damage[weapon] * hits * (weapon != NO_WEAPON)).astype(np.float32)
    cooldown = np.maximum(WEAPONS.cooldown_frames[weapon], 1)
    range_px = WEAPONS.range_px[weapon]
    for unit, (blow, frames, reach_px, layers) in _ESTIMATES.items():
        damage[unit, layers], cooldown[unit, layers], range_px[unit, layers] = blow, frames, reach_px

    layer = UNITS.is_flyer.astype(np.intp)
    share = np.ones((max(DamageType) + 1, max(UnitSize) + 1), np.float32)
    for kind, shares in _SHARE_BY_SIZE.items():
        share[kind, UnitSize.Small : UnitSize.Large + 1] = shares
    raw = damage[:, layer]
    to_hull = (raw - hits[:, layer] * UNITS.armor) * share[WEAPONS.damage_type[weapon][:, layer], UNITS.size]
    hull = np.maximum(UNITS.max_hp, 1)
    blows = UNITS.max_shields / np.maximum(raw, 0.5) + hull / np.maximum(to_hull, 0.5)
    to_victim = (raw > 0) * (UNITS.max_shields + hull) / blows / cooldown[:, layer]
    per_frame = (damage / cooldown).astype(np.float32)
    by_victim = to_victim.astype(np.float32), ((raw > 0) * np.maximum(to_hull, 0.5)).astype(np.float32)
    return ThreatTable(damage, cooldown, per_frame, range_px, WEAPONS.min_range_px[weapon], *by_victim)


THREATS = _threat_table()
IS_THREAT: Bools = np.asarray(THREATS.damage.any(axis=1))
IS_FIGHTER: Bools = IS_THREAT & ~UNITS.is_worker
# [type, type]: whether either can hurt the other.
CAN_FIGHT: Bools = (THREATS.damage_per_frame_to > 0) | (THREATS.damage_per_frame_to.T > 0)
RADIUS_PX: Floats = ((UNITS.left + UNITS.right + UNITS.up + UNITS.down + 2) / 4).astype(np.float32)
MAX_LIFE: Floats = np.maximum(FULL_HEALTH, 1).astype(np.float32)
# A move that lands sooner than this after a shot starts cancels the shot and still spends the cooldown.
SHOT_FRAMES: Ints = np.zeros(len(UnitType), np.int32)
SHOT_FRAMES[[UnitType.Protoss_Dragoon, UnitType.Terran_Marine, UnitType.Protoss_Zealot]] = 8, 3, 2
SHOT_FRAMES[[UnitType.Terran_Ghost, UnitType.Zerg_Devourer]] = 3, 10
_LEAST_COOLDOWN_FRAMES = THREATS.cooldown_frames[:, GROUND] - 1
# A dragoon that fires in mid-stride freezes if it is sent on this soon after the order to attack.
_FREEZING_FRAMES = 10 * type_mask(UnitType.Protoss_Dragoon)


def must_stand(types: Ints | int, cooldown: Ints | int, order_age: Ints | int, latency_frames: int) -> Bools:
    """Whether a move given now would cancel the unit's shot, or freeze it."""
    since_shot = np.maximum(_LEAST_COOLDOWN_FRAMES[types] - cooldown, 0)
    cancels = since_shot + latency_frames < SHOT_FRAMES[types]
    result: Bools = cancels | ((since_shot < order_age) & (order_age < _FREEZING_FRAMES[types]))
    return result


def upgraded_range_px(upgrade_level: Ints) -> Ints:
    """`THREATS.range_px` for a player with these upgrades."""
    range_px = THREATS.range_px.copy()
    for unit, (upgrade, bonus_px) in RANGE_UPGRADES.items():
        if upgrade_level[upgrade]:
            range_px[unit] += bonus_px
    return range_px


def can_strike(units: Units) -> Bools:
    """Which units could hurt something now: armed, finished, powered, and neither disabled nor hiding."""
    ready = units.is_completed & ~units.is_disabled & (units.is_powered | ~UNITS.needs_power[units.type])
    return IS_THREAT[units.type] & ready & (~units.is_burrowed | _FIGHTS_BURROWED[units.type])
