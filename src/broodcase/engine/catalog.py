"""What the engine models, and the tables that the rules read, built from roster.py and spells.py."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from broodcase.engine.roster import (
    AIR_ATTACKS,
    AMMUNITION,
    ATTACKS,
    LAUNCH_RANGES_PX,
    STOPS_AT_ONCE,
    STRIDES,
    TOP_SPEEDS,
    TRAITS,
    Attack,
)
from broodcase.engine.rules import type_data
from broodcase.engine.rules.entries import Cover
from broodcase.engine.rules.lifecycle import UPGRADED_ENERGY
from broodcase.engine.rules.state import ONE
from broodcase.engine.rules.steering import boosted_speed
from broodcase.engine.rules.type_data import FIRST_TECH_ITEM, FIRST_UPGRADE_ITEM, Flight
from broodcase.engine.spells import SPELLS
from broodcase.engine.structs import addresses, point_each, zeros
from broodcase.errors import InputError
from broodcase.game.arrays import Records
from broodcase.game.ids import Order, TechType, UpgradeType
from broodcase.game.ids import UnitType as U
from broodcase.game.items import ITEMS, TECH_ITEMS, Item, serving_as
from broodcase.game.tables import CAN_USE, IS_EGG, NO_WEAPON, TECHS, UNITS, WEAPONS, type_mask
from broodcase.game.threats import RANGE_UPGRADES

_GROUND, _AIR = 0, 1
_BIRTH_FRAMES = 14
_NUKE_WEAPON = TECHS.weapon[TechType.Nuclear_Strike]
_IS_MOBILE = type_mask(*STRIDES, *TOP_SPEEDS)
_IS_AMMO = type_mask(*AMMUNITION.values())
_IS_MINE = type_mask(U.Terran_Vulture_Spider_Mine)
_BUILDINGS = [item.type for item in ITEMS if item.is_building]

# The types that a player can be given. Ammunition comes only inside its maker, and a spell from its caster.
IS_MODELLED = (
    (_IS_MOBILE | type_mask(*ATTACKS, *_BUILDINGS, U.Zerg_Infested_Command_Center, U.Zerg_Larva) | IS_EGG)
    & ~_IS_AMMO
    & ~UNITS.is_critter
)
# The abilities that need no research.
INNATE_TECHS = [tech for tech in TechType if CAN_USE[:, tech].any() and tech not in TECH_ITEMS]


def is_modelled(item: Item) -> bool:
    """Whether a player can make it on this engine. That holds for every item of a melee game."""
    return item.kind != "unit" or bool((IS_MODELLED | _IS_AMMO)[item.type])


def require_modelled(
    unit_type: int,
    energy: int = -1,
    ammo: int = -1,
    cover: int = Cover.NONE,
    research: Iterable[Item] = ITEMS,
) -> None:
    """Refuse a unit of a scenario or a battle, unless the engine can give it to a player in this state."""
    kind, name = catalog().kinds[unit_type], U(unit_type).name
    for maker, ammo_type in AMMUNITION.items():
        if ammo_type == unit_type:
            raise InputError(f"{name} cannot be placed by itself: give a {maker.name} its ammo")
    if not IS_MODELLED[unit_type]:
        raise InputError(f"the embedded engine does not model {name}")
    upgrades = {item.type for item in research if item.kind == "upgrade"}
    most_energy = kind["max_energy"] + UPGRADED_ENERGY * (kind["energy_upgrade"] in upgrades)
    most_ammo = kind["ammo_capacity"] << (kind["ammo_upgrade"] in upgrades)
    for what, amount, most in ("energy", energy, most_energy), ("ammo", ammo, most_ammo):
        if amount > most:
            limit = f"at most {most} {what} with these upgrades" if most else f"no {what}"
            raise InputError(f"{name} has {limit}")
    if cover != Cover.NONE and not kind["burrow_frames" if cover == Cover.BURROWED else "cloak_drain"]:
        raise InputError(f"{name} cannot {'burrow' if cover == Cover.BURROWED else 'switch on a cloak'}")


class Catalog(NamedTuple):
    """Arrays of the structs of rules/type_data.py, which point into one another. Get it from `catalog()`."""

    kinds: Records
    items: Records
    spells: Records
    weapons: Records  # [unit type, ground or air]
    spell_weapons: Records
    affected: Any  # [weapon, unit type], for the weapons and then the spells' weapons


@cache
def catalog() -> Catalog:
    weapons, spell_weapons = zeros(type_data.Weapon, len(U), 2), zeros(type_data.Weapon, type_data.TECH_TYPES)
    affected = np.ones((weapons.size + spell_weapons.size, len(U)), np.uint8)
    point_each(weapons.reshape(-1)["affects"], affected[: weapons.size])
    point_each(spell_weapons["affects"], affected[weapons.size :])
    _fill_weapons(weapons)
    affected[2 * U.Terran_Vulture_Spider_Mine + _GROUND] = ~UNITS.is_building
    spells = _spells(spell_weapons, affected[weapons.size :])
    return Catalog(_kinds(weapons), _items(), spells, weapons, spell_weapons, affected)


def _fill_weapon(weapon: Any, weapon_type: int, attack: Attack) -> None:
    first_lock = attack.lock_frame if attack.first_lock_frame is None else attack.first_lock_frame
    facts = {name: column[weapon_type] for name, column in vars(WEAPONS).items() if name != "damage_factor"}
    for name, value in (facts | attack._replace(first_lock_frame=first_lock)._asdict()).items():
        weapon[name] = value
    weapon["range_upgrade"] = UpgradeType.NONE


def _fill_weapons(weapons: Records) -> None:
    weapons["upgrade"] = weapons["range_upgrade"] = UpgradeType.NONE
    types = np.stack([UNITS.ground_weapon, UNITS.air_weapon], axis=1)
    types[U.Terran_Nuclear_Missile] = _NUKE_WEAPON
    for maker, ammo in AMMUNITION.items():
        types[maker] = types[ammo] if maker in ATTACKS else NO_WEAPON
    for side, attacks in (_GROUND, ATTACKS), (_AIR, AIR_ATTACKS):
        for unit, attack in attacks.items():
            if types[unit, side] == NO_WEAPON:
                continue
            weapon = weapons[unit, side]
            _fill_weapon(weapon, types[unit, side], attack)
            weapon["hits_ground"], weapon["hits_air"] = types[unit] == types[unit, side]
            if attack.flight == Flight.LAUNCH:
                weapon["range_px"] = LAUNCH_RANGES_PX[unit]
            if unit in RANGE_UPGRADES:
                upgrade, bonus_px = RANGE_UPGRADES[unit]
                weapon["range_upgrade"], weapon["range_bonus_px"] = upgrade, bonus_px[side]


def _spells(weapons: Records, affected: Any) -> Records:
    spells = zeros(type_data.Spell, len(weapons))
    spells["weapon"] = addresses(weapons)
    for tech, rule in SPELLS.items():
        spell, weapon = spells[tech], weapons[tech]
        for name in ("order", "energy", "targets_unit", "targets_position"):
            spell[name] = getattr(TECHS, name)[tech]
        spell["ends_late"] = rule.ends_late
        spell["whose"], spell["is_instant"] = rule.whose, rule.cast is None
        _fill_weapon(weapon, TECHS.weapon[tech], rule.cast or Attack())
        for name in ("effect", "hits_air", "area_px", "status", "ticks", "summons", "lifetime_frames"):
            weapon[name] = getattr(rule, name)
        weapon["hits_ground"], weapon["range_px"] = True, rule.range_px or weapon["range_px"]
        affected[tech] = rule.affects
    return spells


def _kinds(weapons: Records) -> Records:
    kinds = zeros(type_data.Kind, len(U))
    names = kinds.dtype.names or ()
    for name in names:
        if name.endswith("_upgrade"):
            kinds[name] = UpgradeType.NONE
        if hasattr(UNITS, name):
            kinds[name] = getattr(UNITS, name)
    kinds["id"], kinds["can_use"] = np.arange(len(U)), CAN_USE
    kinds["ground"], kinds["air"] = addresses(weapons[:, _GROUND]), addresses(weapons[:, _AIR])
    kinds["serves_as"] = kinds["ammo_type"] = kinds["egg_type"] = -1
    kinds["cloak_tech"], kinds["birth_frames"] = TechType.NONE, _BIRTH_FRAMES
    kinds["is_modelled"], kinds["is_egg"], kinds["is_ammo"] = IS_MODELLED, IS_EGG, _IS_AMMO
    kinds["is_invincible"] |= UNITS.is_spell
    kinds["takes_orders"] = ~(_IS_AMMO | _IS_MINE | UNITS.is_spell)
    kinds["is_armed"] = is_armed = weapons["damage"].any(axis=1)
    kinds["seek_px"] = np.maximum(UNITS.seek_px, weapons["range_px"].max(axis=1) // 32 * 32)
    standing = np.where(is_armed, Order.TowerGuard, Order.Nothing)
    kinds["idle_order"] = np.where(UNITS.is_building, standing, Order.Guard)
    kinds["attack_order"] = np.where(UNITS.is_building, Order.TowerAttack, Order.AttackUnit)
    kinds["attack_move_order"] = np.where(is_armed, Order.AttackMove, Order.Move)
    kinds["hold_order"] = Order.HoldPosition
    _fill_movement(kinds)
    serves_as: dict[U, int] = {serving_as(unit)[1]: unit for unit in U if len(serving_as(unit)) > 1}
    for name, values in (TRAITS | {"serves_as": serves_as}).items():
        kinds[name][list(values)] = list(values.values())
    has_job = (kinds["turret_turn_rate"] > 0) | (kinds["ammo_type"] >= 0) | type_mask(U.Protoss_Arbiter)
    kinds["has_chores"] = UNITS.is_building | has_job
    _fill_shown_upgrades(kinds, weapons)
    return kinds


def _fill_movement(kinds: Records) -> None:
    kinds["is_mobile"] = _IS_MOBILE
    kinds["is_solid"] = (_IS_MOBILE | IS_EGG | type_mask(U.Terran_Siege_Tank_Siege_Mode)) & ~UNITS.is_flyer
    kinds["is_repelled"] = _IS_MOBILE & UNITS.is_flyer & ~_IS_AMMO
    width_px = np.maximum(UNITS.left + UNITS.right, UNITS.up + UNITS.down) + 1
    kinds["bulk"] = np.digitize(width_px, (24, 32), right=True)
    kinds["acceleration_fine"] = UNITS.acceleration
    kinds["halt_fine"] = UNITS.halt_distance * ~type_mask(*STOPS_AT_ONCE)
    kinds["top_speed_fine"] = ONE * UNITS.can_lift
    kinds["top_speed_fine"][list(TOP_SPEEDS)] = list(TOP_SPEEDS.values())
    for unit, strides in STRIDES.items():
        kinds["stride_count"][unit] = len(strides)
        kinds["strides_px"][unit] = np.resize(strides, type_data.MAX_STRIDES)
        kinds["top_speed_fine"][unit] = ONE * sum(strides) // len(strides)
    kinds["boosted_speed_fine"] = list(map(boosted_speed, kinds["top_speed_fine"].tolist()))


def _fill_shown_upgrades(kinds: Records, weapons: Records) -> None:
    shields = np.where(UNITS.max_shields > 0, UpgradeType.Protoss_Plasma_Shields, UpgradeType.NONE)
    own = [kinds[name] for name in kinds.dtype.names or () if name.endswith("_upgrade")]
    every = np.column_stack([*own, shields, weapons["upgrade"], weapons["range_upgrade"]])
    for unit, upgrades in enumerate(every.tolist()):
        shown = sorted(upgrade for upgrade in set(upgrades) if upgrade < UpgradeType.Upgrade_60)
        kinds["shown_upgrade_count"][unit], kinds["shown_upgrades"][unit, : len(shown)] = len(shown), shown


def _items() -> Records:
    items = zeros(type_data.Item, FIRST_UPGRADE_ITEM + 4 * type_data.UPGRADE_TYPES)
    items["maker"], items["requires"] = -1, -1
    items["supply"][: len(U)] = UNITS.supply
    for item in ITEMS:
        places = {"unit": item.type, "tech": FIRST_TECH_ITEM + item.type}
        row = items[places.get(item.kind, FIRST_UPGRADE_ITEM + 4 * item.type + item.level - 1)]
        for name in ("maker", "minerals", "gas", "frames", "supply"):
            row[name] = getattr(item, name)
        row["requires"][: len(item.requires)] = item.requires
    return items
