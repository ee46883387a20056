"""What the game's tables say of each unit, weapon and technology, as columns indexed by type id.

>>> int(UNITS.max_hp[UnitType.Protoss_Dragoon])
100

Supply is doubled, as in BWAPI. Speeds are in pixels a frame; `acceleration` and `halt_distance` are in
1/256 pixel. scripts/make_type_tables.py writes the files in data/.
"""

import csv
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.ids import Race, UnitType

NO_WEAPON = 130
MAX_SUPPLY = 400
TANKS = UnitType.Terran_Siege_Tank_Tank_Mode, UnitType.Terran_Siege_Tank_Siege_Mode


@dataclass(frozen=True)
class UnitTable:
    """Columns indexed by `UnitType`: `UNITS.armor[units.type]`."""

    race: Ints
    max_hp: Ints
    max_shields: Ints
    max_energy: Ints
    armor: Ints
    armor_upgrade: Ints
    minerals: Ints
    gas: Ints
    build_frames: Ints
    supply: Ints
    supply_provided: Ints
    size: Ints
    tile_width: Ints
    tile_height: Ints
    left: Ints
    up: Ints
    right: Ints
    down: Ints
    seek_px: Ints
    sight_px: Ints
    ground_weapon: Ints
    ground_hits: Ints
    air_weapon: Ints
    air_hits: Ints
    top_speed: Floats
    acceleration: Ints
    halt_distance: Ints
    turn_rate: Ints
    required_tech: Ints
    can_attack: Bools
    can_move: Bools
    can_produce: Bools
    is_flyer: Bools
    is_organic: Bools
    is_mechanical: Bools
    is_detector: Bools
    is_depot: Bools
    is_refinery: Bools
    is_worker: Bools
    is_building: Bools
    is_addon: Bools
    is_mineral: Bools
    is_critter: Bools
    is_spell: Bools
    is_spellcaster: Bools
    is_invincible: Bools
    is_cloaked: Bools
    can_lift: Bools
    regenerates: Bools
    needs_power: Bools
    needs_creep: Bools
    hatches_twins: Bools
    makes_creep: Bools
    makes_larvae: Bools
    is_robotic: Bools
    is_hero: Bools
    space_required: Ints  # in a transport; 255 for what cannot be carried
    space_provided: Ints


@dataclass(frozen=True)
class WeaponTable:
    """Columns indexed by weapon id: `WEAPONS.range_px[UNITS.ground_weapon[units.type]]`."""

    damage: Ints
    damage_bonus: Ints
    damage_factor: Ints
    cooldown_frames: Ints
    upgrade: Ints
    damage_type: Ints
    explosion_type: Ints
    min_range_px: Ints
    range_px: Ints
    inner_splash_px: Ints
    middle_splash_px: Ints
    outer_splash_px: Ints


@dataclass(frozen=True)
class TechTable:
    """Columns indexed by `TechType`: `TECHS.energy[TechType.Psionic_Storm]`."""

    energy: Ints
    order: Ints  # what the caster shows while it casts
    weapon: Ints
    targets_unit: Bools
    targets_position: Bools


class RaceTypes(NamedTuple):
    """The types that every race has one of: `RACES[race].worker`."""

    worker: UnitType
    depot: UnitType
    refinery: UnitType
    supply: UnitType


def read_rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((Path(__file__).parent / "data" / f"{name}.csv").read_text().splitlines()))


def _columns(name: str, table: type[UnitTable | WeaponTable | TechTable]) -> dict[str, Any]:
    rows = read_rows(name)
    dtypes: dict[Any, type] = {Ints: np.int32, Floats: np.float32, Bools: np.bool_}
    return {
        f.name: np.array([float(row[f.name]) for row in rows]).astype(dtypes[f.type]) for f in fields(table)
    }


def type_mask(*types: int) -> Bools:
    """A column that is true for these unit types alone."""
    mask = np.zeros(len(UnitType), np.bool_)
    mask[list(types)] = True
    return mask


def weight_by_type(weights: Mapping[UnitType, float]) -> Floats:
    """A column that is 1 for the other types. A tank has one weight in both of its modes."""
    column = np.ones(len(UnitType), np.float32)
    for unit, weight in weights.items():
        column[list(TANKS) if unit in TANKS else unit] = weight
    return column


UNITS = UnitTable(**_columns("units", UnitTable))
WEAPONS = WeaponTable(**_columns("weapons", WeaponTable))
TECHS = TechTable(**_columns("techs", TechTable))
# [unit type, tech]: whether the type has that ability, once it is researched.
CAN_USE: Bools = np.stack([type_mask(*map(int, row["users"].split())) for row in read_rows("techs")], axis=1)
RACES = {
    Race.Zerg: RaceTypes(
        UnitType.Zerg_Drone, UnitType.Zerg_Hatchery, UnitType.Zerg_Extractor, UnitType.Zerg_Overlord
    ),
    Race.Terran: RaceTypes(
        UnitType.Terran_SCV,
        UnitType.Terran_Command_Center,
        UnitType.Terran_Refinery,
        UnitType.Terran_Supply_Depot,
    ),
    Race.Protoss: RaceTypes(
        UnitType.Protoss_Probe, UnitType.Protoss_Nexus, UnitType.Protoss_Assimilator, UnitType.Protoss_Pylon
    ),
}

# Mobile units that cost supply and are there to fight, medics included.
IS_ARMY: Bools = (UNITS.supply > 0) & ~UNITS.is_worker & (UNITS.can_attack | UNITS.is_spellcaster)
IS_GEYSER_SITE: Bools = UNITS.is_refinery | type_mask(UnitType.Resource_Vespene_Geyser)
IS_RESOURCE: Bools = UNITS.is_mineral | IS_GEYSER_SITE
IS_EGG: Bools = type_mask(UnitType.Zerg_Egg, UnitType.Zerg_Lurker_Egg, UnitType.Zerg_Cocoon)
IS_DEFENCE: Bools = (UNITS.is_building & UNITS.can_attack) | type_mask(
    UnitType.Terran_Bunker, UnitType.Zerg_Creep_Colony
)
FULL_HEALTH: Ints = UNITS.max_hp + UNITS.max_shields


def crew_size(unit_type: int) -> int:
    """How many marines a unit of this type starts a battle or a scenario with: four for a bunker."""
    return int(UNITS.space_provided[unit_type]) if unit_type == UnitType.Terran_Bunker else 0
