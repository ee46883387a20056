"""The unit types that the engine models, and how each moves and attacks.

Prices, sizes and damage come from game.tables. The timings here are what the game's animations add to them.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from broodcase.engine.rules import state
from broodcase.engine.rules.state import FIRST_TECH_ITEM, FIRST_UPGRADE_ITEM, NEVER, Flight
from broodcase.engine.structs import addresses, zeros
from broodcase.game.arrays import Records
from broodcase.game.ids import Order, TechType, UpgradeType
from broodcase.game.ids import UnitType as U
from broodcase.game.items import ITEMS, Item, serving_as
from broodcase.game.tables import NO_WEAPON, UNITS, WEAPONS, type_mask
from broodcase.game.threats import RANGE_UPGRADES


class Attack(NamedTuple):
    """Frames count from the start of a repeated swing. The cooldown starts with any wind-up."""

    flight: Flight = Flight.INSTANT
    windup_frames: int = 0  # before the first swing after moving or after a new order
    hit_frame: int = 0
    end_frame: int = 0
    lock_frame: int = NEVER  # from here to the end no order interrupts it
    first_lock_frame: int | None = None  # where that differs for the first swing
    hits: int = 1
    hit_gap_frames: int = 0
    angle: int = 16  # how far off the target it may face
    delay_frames: int = 0  # from leaving the weapon to landing, or to setting off
    acceleration_fine: int = 0
    top_speed_fine: int = 8533
    forward_px: int = 0  # where the shot starts
    upward_px: int = 0
    missiles: int = 1


_GLAIVE = Attack(Flight.BOUNCING, acceleration_fine=667, forward_px=5)
_PHASE_DISRUPTOR = Attack(
    Flight.HOMING, windup_frames=6, angle=128, acceleration_fine=850, top_speed_fine=17067
)
_GOLIATH_LEAD = 9  # its turret points this far ahead of where its turning has got to
_MISSILE = Attack(Flight.HOMING, acceleration_fine=267)
ATTACKS = {
    U.Terran_SCV: Attack(end_frame=2),
    U.Terran_Marine: Attack(windup_frames=2, end_frame=6, lock_frame=0),
    U.Terran_Firebat: Attack(
        Flight.FLAME, end_frame=10, lock_frame=0, hits=3, hit_gap_frames=1, delay_frames=5, forward_px=24
    ),
    U.Terran_Vulture: Attack(Flight.STRAIGHT, angle=64, acceleration_fine=667, forward_px=20),
    U.Terran_Goliath: Attack(end_frame=4, angle=16 + _GOLIATH_LEAD),
    U.Terran_Siege_Tank_Tank_Mode: Attack(hit_frame=2, end_frame=2),
    U.Terran_Siege_Tank_Siege_Mode: Attack(hit_frame=2, end_frame=3, delay_frames=1),
    U.Terran_Wraith: Attack(Flight.STRAIGHT, acceleration_fine=8533, top_speed_fine=17067, forward_px=45),
    U.Terran_Missile_Turret: _MISSILE._replace(forward_px=10, upward_px=20),
    U.Zerg_Drone: Attack(),
    U.Zerg_Zergling: Attack(Flight.MELEE, hit_frame=1, end_frame=4, lock_frame=0),
    U.Zerg_Hydralisk: Attack(windup_frames=4, end_frame=2, first_lock_frame=-4),
    U.Zerg_Mutalisk: _GLAIVE,
    U.Zerg_Sunken_Colony: Attack(hit_frame=10, end_frame=25, angle=128, delay_frames=5),
    U.Zerg_Spore_Colony: Attack(Flight.HOMING, angle=128, acceleration_fine=667, forward_px=5),
    U.Protoss_Probe: Attack(),
    U.Protoss_Zealot: Attack(
        Flight.MELEE, windup_frames=1, hit_frame=2, end_frame=6, lock_frame=0, hits=2, hit_gap_frames=2
    ),
    U.Protoss_Dragoon: _PHASE_DISRUPTOR._replace(hit_frame=1, end_frame=2),
    U.Protoss_Dark_Templar: Attack(Flight.MELEE, hit_frame=4, end_frame=9, lock_frame=0),
    U.Protoss_Archon: Attack(hit_frame=4, end_frame=16, lock_frame=0, delay_frames=3),
    U.Protoss_Corsair: Attack(end_frame=8, lock_frame=0),
    U.Protoss_Photon_Cannon: _PHASE_DISRUPTOR._replace(upward_px=20),
}
AIR_ATTACKS = ATTACKS | {
    U.Terran_Goliath: _MISSILE._replace(angle=32 + _GOLIATH_LEAD, delay_frames=1, forward_px=5, missiles=2),
    U.Terran_Wraith: Attack(Flight.STRAIGHT, acceleration_fine=667, forward_px=20),
}

# A walker's step on each frame of its animation, in pixels.
STRIDES = {
    U.Terran_Marine: (4,),
    U.Terran_Firebat: (4,),
    U.Terran_Medic: (4,),
    U.Terran_Goliath: (6, 3, 3, 3, 5, 5, 4, 8, 6, 4),
    U.Terran_Siege_Tank_Tank_Mode: (4,),
    U.Zerg_Zergling: (2, 8, 9, 5, 6, 7, 2),
    U.Zerg_Hydralisk: (2, 2, 2, 6, 6, 6, 2),
    U.Zerg_Lurker: (6,),
    U.Protoss_Zealot: (4,),
    U.Protoss_Dragoon: (4, 6, 8, 8, 2, 2, 6, 6),
    U.Protoss_Dark_Templar: (5,),
}
# The others accelerate, up to these speeds in 1/256 pixel.
TOP_SPEEDS = {
    U.Terran_SCV: 1280,
    U.Terran_Vulture: 1707,
    U.Terran_Wraith: 1707,
    U.Zerg_Drone: 1280,
    U.Zerg_Overlord: 213,
    U.Zerg_Mutalisk: 1707,
    U.Protoss_Probe: 1280,
    U.Protoss_Archon: 1280,
    U.Protoss_Corsair: 1707,
    U.Protoss_Observer: 853,
}
# A goliath's body turns as well as its turret.
_TURRET_TURN_RATES = {
    U.Terran_Goliath: 25,
    U.Terran_Siege_Tank_Tank_Mode: 13,
    U.Terran_Siege_Tank_Siege_Mode: 13,
}
_SPEED_UPGRADES = {
    U.Terran_Vulture: UpgradeType.Ion_Thrusters,
    U.Zerg_Zergling: UpgradeType.Metabolic_Boost,
    U.Zerg_Hydralisk: UpgradeType.Muscular_Augments,
    U.Zerg_Overlord: UpgradeType.Pneumatized_Carapace,
    U.Protoss_Zealot: UpgradeType.Leg_Enhancements,
    U.Protoss_Observer: UpgradeType.Gravitic_Boosters,
}
_SIGHT_UPGRADES = {U.Zerg_Overlord: UpgradeType.Antennae, U.Protoss_Observer: UpgradeType.Sensor_Array}
_UPGRADES = {
    *range(UpgradeType.Protoss_Plasma_Shields + 1),  # weapons and armour
    *_SPEED_UPGRADES.values(),
    *_SIGHT_UPGRADES.values(),
    *(upgrade for upgrade, _ in RANGE_UPGRADES.values()),
    UpgradeType.Adrenal_Glands,
}
_TECHS = {TechType.Stim_Packs, TechType.Tank_Siege_Mode}

_IS_MOBILE = type_mask(*STRIDES, *TOP_SPEEDS)
# What can stand in a game. A lurker walks, but cannot burrow to attack, so no player may make one.
IS_MODELLED = (
    _IS_MOBILE
    | type_mask(*ATTACKS, U.Zerg_Larva, U.Zerg_Egg)
    | (UNITS.is_building & ~type_mask(U.Zerg_Nydus_Canal, U.Terran_Nuclear_Silo))
)


def is_modelled(item: Item) -> bool:
    """Whether a player can make it on this engine."""
    if item.kind == "unit":
        return bool(IS_MODELLED[item.type]) and item.type not in (U.Zerg_Lurker, U.Protoss_Archon)
    return item.type in (_TECHS if item.kind == "tech" else _UPGRADES)


class Catalog(NamedTuple):
    kinds: Records
    weapons: Records  # [unit type, ground or air], which the kinds point to
    items: Records


@cache
def catalog() -> Catalog:
    weapons = _weapons()
    return Catalog(_kinds(weapons), weapons, _items())


def _weapons() -> Records:
    weapons = zeros(state.Weapon, len(U), 2)
    weapons["range_upgrade"] = UpgradeType.NONE
    for side, (attacks, types) in enumerate(
        [(ATTACKS, UNITS.ground_weapon), (AIR_ATTACKS, UNITS.air_weapon)]
    ):
        for unit, attack in attacks.items():
            if types[unit] == NO_WEAPON:
                continue
            weapon = weapons[unit, side]
            first_lock = attack.lock_frame if attack.first_lock_frame is None else attack.first_lock_frame
            facts = {name: column[types[unit]] for name, column in vars(WEAPONS).items()}
            for name, value in (facts | attack._replace(first_lock_frame=first_lock)._asdict()).items():
                if name != "damage_factor":
                    weapon[name] = value
            if unit in RANGE_UPGRADES:
                upgrade, bonus_px = RANGE_UPGRADES[unit]
                weapon["range_upgrade"], weapon["range_bonus_px"] = upgrade, bonus_px[side]
    return weapons


def _kinds(weapons: Records) -> Records:
    kinds = zeros(state.Kind, len(U))
    for name in vars(UNITS).keys() & set(kinds.dtype.names or ()):
        kinds[name] = getattr(UNITS, name)
    kinds["id"] = np.arange(len(U))
    kinds["ground"], kinds["air"] = addresses(weapons[:, 0]), addresses(weapons[:, 1])
    kinds["is_armed"] = weapons["damage"].any(axis=1)
    kinds["is_invincible"] |= UNITS.is_spell
    kinds["is_modelled"], kinds["is_mobile"] = IS_MODELLED, _IS_MOBILE
    kinds["is_solid"] = (_IS_MOBILE & ~UNITS.is_flyer) | type_mask(U.Terran_Siege_Tank_Siege_Mode)
    kinds["seek_px"] = np.maximum(UNITS.seek_px, weapons["range_px"].max(axis=1) // 32 * 32)
    kinds["bulk"] = np.maximum(UNITS.left + UNITS.right, UNITS.up + UNITS.down) >= 24
    kinds["acceleration_fine"], kinds["halt_fine"] = UNITS.acceleration, UNITS.halt_distance
    kinds["top_speed_fine"] = state.ONE * UNITS.can_lift
    kinds["sight_upgrade"] = kinds["speed_upgrade"] = UpgradeType.NONE
    kinds["serves_as"] = -1
    kinds["idle_order"] = np.where(
        UNITS.is_building, np.where(kinds["is_armed"], Order.TowerGuard, Order.Nothing), Order.Guard
    )
    columns: dict[str, dict[U, int]] = {
        "top_speed_fine": TOP_SPEEDS | {unit: state.ONE * sum(s) // len(s) for unit, s in STRIDES.items()},
        "stride_count": {unit: len(strides) for unit, strides in STRIDES.items()},
        "turret_turn_rate": _TURRET_TURN_RATES,
        "turret_arc": dict.fromkeys(_TURRET_TURN_RATES, 128) | {U.Terran_Goliath: 32 - _GOLIATH_LEAD},
        "speed_upgrade": dict(_SPEED_UPGRADES),
        "sight_upgrade": dict(_SIGHT_UPGRADES),
        "serves_as": {serving_as(unit)[1]: unit for unit in U if len(serving_as(unit)) > 1},
        "idle_order": {
            U.Terran_Medic: Order.Medic,
            U.Zerg_Larva: Order.Larva,
            U.Spell_Scanner_Sweep: Order.Scanner,
        },
    }
    for name, values in columns.items():
        kinds[name][list(values)] = list(values.values())
    for unit, strides in STRIDES.items():
        kinds["strides_px"][unit] = np.resize(strides, kinds["strides_px"].shape[1])
    kinds["has_chores"] = UNITS.is_building | UNITS.is_cloaked | (kinds["turret_turn_rate"] > 0)
    return kinds


def _items() -> Records:
    items = zeros(state.Item, FIRST_UPGRADE_ITEM + 4 * state.UPGRADE_TYPES)
    items["maker"], items["requires"], items["is_modelled"] = -1, -1, True
    items["supply"][: len(U)] = UNITS.supply
    for item in ITEMS:
        places = {"unit": item.type, "tech": FIRST_TECH_ITEM + item.type}
        row = items[places.get(item.kind, FIRST_UPGRADE_ITEM + 4 * item.type + item.level - 1)]
        for name in ("maker", "minerals", "gas", "frames", "supply"):
            row[name] = getattr(item, name)
        row["requires"][: len(item.requires)] = item.requires
        row["is_modelled"] = is_modelled(item)
    return items
