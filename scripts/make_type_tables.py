"""Write game/ids.py and game/data/*.csv from a JSON export of BWAPI 4.4.0's type tables.

Usage: python scripts/make_type_tables.py bwapi-4.4.0-types.json
"""

import csv
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

GAME = Path(__file__).parents[1] / "src" / "broodcase" / "game"
Row = dict[str, Any]

UNIT_COLUMNS = """race:race max_hp:maxHitPoints max_shields:maxShields max_energy:maxEnergy armor:armor
armor_upgrade:armorUpgrade minerals:mineralPrice gas:gasPrice build_frames:buildTime supply:supplyRequired
supply_provided:supplyProvided size:size
tile_width:tileWidth tile_height:tileHeight left:dimensionLeft up:dimensionUp right:dimensionRight
down:dimensionDown seek_px:seekRange sight_px:sightRange ground_weapon:groundWeapon ground_hits:maxGroundHits
air_weapon:airWeapon air_hits:maxAirHits top_speed:topSpeed acceleration:acceleration
halt_distance:haltDistance turn_rate:turnRadius required_tech:requiredTech can_attack:canAttack
can_move:canMove can_produce:canProduce is_flyer:isFlyer is_organic:isOrganic is_mechanical:isMechanical
is_detector:isDetector is_depot:isResourceDepot is_refinery:isRefinery is_worker:isWorker
is_building:isBuilding is_addon:isAddon is_mineral:isMineralField is_critter:isCritter
is_spell:isSpell is_spellcaster:isSpellcaster is_invincible:isInvincible is_cloaked:hasPermanentCloak
can_lift:isFlyingBuilding regenerates:regeneratesHP needs_power:requiresPsi needs_creep:requiresCreep
hatches_twins:isTwoUnitsInOneEgg makes_creep:producesCreep makes_larvae:producesLarva
is_robotic:isRobotic is_hero:isHero space_required:spaceRequired space_provided:spaceProvided"""
WEAPON_COLUMNS = """damage:damageAmount damage_bonus:damageBonus damage_factor:damageFactor
cooldown_frames:damageCooldown upgrade:upgradeType damage_type:damageType explosion_type:explosionType
min_range_px:minRange range_px:maxRange inner_splash_px:innerSplashRadius
middle_splash_px:medianSplashRadius outer_splash_px:outerSplashRadius"""
TECH_COLUMNS = """energy:energyCost order:order weapon:weapon targets_unit:targetsUnit
targets_position:targetsPosition"""
NO_UNIT = 228


def columns(row: Row, mapping: str) -> Row:
    pairs = (pair.split(":") for pair in mapping.split())
    return {
        ours: int(row[theirs]) if isinstance(row[theirs], bool) else row[theirs] for ours, theirs in pairs
    }


def item_rows(tables: Row) -> Iterable[Row]:
    """One row for each thing that can be made: a unit, a technology or one level of an upgrade."""

    def row(kind: str, of: Row, level: int, price: Iterable[int], maker: int, needs: Iterable[int]) -> Row:
        return {
            "kind": kind,
            "type": of["id"],
            "level": level,
            "race": of["race"],
            **dict(zip(("minerals", "gas", "frames"), price, strict=True)),
            "maker": maker,
            "requires": " ".join(str(unit) for unit in needs if unit not in (maker, NO_UNIT)),
        }

    for unit in tables["UnitType"]:
        maker = unit["whatBuilds"][0]
        if maker < NO_UNIT and unit["id"] in tables["UnitType"][maker]["buildsWhat"]:
            price = unit["mineralPrice"], unit["gasPrice"], unit["buildTime"]
            yield row("unit", unit, 1, price, maker, (required for required, _ in unit["requiredUnits"]))
    for tech in tables["TechType"]:
        if tech["whatResearches"] < NO_UNIT:
            price = tech["mineralPrice"], tech["gasPrice"], tech["researchTime"]
            yield row("tech", tech, 1, price, tech["whatResearches"], [tech["requiredUnit"]])
    for upgrade in tables["UpgradeType"]:
        for level in range(upgrade["maxRepeats"] if upgrade["whatUpgrades"] < NO_UNIT else 0):
            price = upgrade["mineralPrice"][level], upgrade["gasPrice"][level], upgrade["upgradeTime"][level]
            needs = [upgrade["whatsRequired"][level]]
            yield row("upgrade", upgrade, level + 1, price, upgrade["whatUpgrades"], needs)


def tech_rows(tables: Row) -> Iterable[Row]:
    for tech in tables["TechType"]:
        users = (unit["id"] for unit in tables["UnitType"] if tech["id"] in unit["abilities"])
        yield {"name": tech["name"], **columns(tech, TECH_COLUMNS), "users": " ".join(map(str, users))}


def write_csv(name: str, rows: list[Row]) -> None:
    with (GAME / "data" / f"{name}.csv").open("w", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def write_ids(tables: Row) -> None:
    enums = {
        name: {row["name"]: row["id"] for row in tables[name]}
        for name in ("Race", "UnitType", "UpgradeType", "TechType")
    }
    for name in ("Order", "EventType", "DamageType", "ExplosionType", "BulletType"):
        enums[name] = tables["enums"][name]
    enums |= {"UnitSize": tables["enums"]["UnitSizeType"], "CommandType": tables["enums"]["UnitCommandType"]}
    lines = ['"""BWAPI\'s ids, under BWAPI\'s names. Generated by scripts/make_type_tables.py."""', ""]
    lines += ["from enum import IntEnum"]
    for name, members in enums.items():
        lines += ["", "", f"class {name}(IntEnum):"]
        named = {
            key.replace("None", "NONE"): value for key, value in members.items() if key not in ("", "MAX")
        }
        lines += [f"    {key} = {value}" for key, value in named.items()]
    (GAME / "ids.py").write_text("\n".join(lines) + "\n")


def main(source: Path) -> None:
    tables = json.loads(source.read_bytes())
    write_ids(tables)
    write_csv("units", [{"name": row["name"], **columns(row, UNIT_COLUMNS)} for row in tables["UnitType"]])
    write_csv(
        "weapons", [{"name": row["name"], **columns(row, WEAPON_COLUMNS)} for row in tables["WeaponType"]]
    )
    write_csv("items", list(item_rows(tables)))
    write_csv("techs", list(tech_rows(tables)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
