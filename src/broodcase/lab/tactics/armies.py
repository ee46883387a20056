"""What the fights that teach the tactical layer have in common: their armies and their ground."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from broodcase.config.maps import MapConfig
from broodcase.config.shapes import Shape
from broodcase.engine.batch import Placed
from broodcase.game.arrays import Ints
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import UPGRADE_ITEMS, Item
from broodcase.game.map import TILE_PX, Point
from broodcase.game.names import unit_named
from broodcase.game.tables import NO_WEAPON, UNITS, WEAPONS, crew_size
from broodcase.game.units import UNIT_ROW, Units
from broodcase.game.worth import WORTH
from broodcase.navigation.matchups import UPGRADES

# By race: the troops, with the common ones listed more often, and what fights only where it stands.
ROSTERS = {
    race: ([unit_named(name) for name in troops.split()], [unit_named(name) for name in fixed.split()])
    for race, (troops, fixed) in {
        Race.Protoss: (
            "zealot zealot zealot dragoon dragoon dragoon dark_templar archon reaver"
            " corsair scout carrier probe",
            "cannon",
        ),
        Race.Terran: (
            "marine marine marine medic medic firebat ghost vulture vulture tank goliath goliath"
            " wraith valkyrie battlecruiser scv",
            "sieged_tank sieged_tank bunker turret",
        ),
        Race.Zerg: (
            "zergling zergling zergling hydralisk hydralisk hydralisk mutalisk mutalisk ultralisk scourge"
            " guardian devourer drone",
            "sunken sunken lurker lurker spore",
        ),
    }.items()
}
_CREW = np.array([crew_size(kind) for kind in range(len(WORTH))])


def worth_of(kinds: Ints | Sequence[int] | int) -> Ints:
    """What units of these types cost. A bunker comes with its crew."""
    return np.asarray(WORTH[kinds] + WORTH[UnitType.Terran_Marine] * _CREW[kinds])


def draw_research(kinds: Sequence[int], rng: np.random.Generator) -> list[Item]:
    """Random levels of weapons and armour for an army of one race, and half of its other upgrades."""
    weapons = {*UNITS.ground_weapon[kinds].tolist(), *UNITS.air_weapon[kinds].tolist()} - {NO_WEAPON}
    levelled = sorted({*WEAPONS.upgrade[list(weapons)].tolist(), *UNITS.armor_upgrade[kinds].tolist()})
    levels = [(upgrade, int(rng.choice(4, p=(0.6, 0.2, 0.1, 0.1)))) for upgrade in levelled]
    levels += [(upgrade, int(rng.random() < 0.5)) for upgrade in UPGRADES]
    research = [UPGRADE_ITEMS[level] for level in levels if level in UPGRADE_ITEMS]
    return [item for item in research if item.race == UNITS.race[kinds[0]]]


def levels_of(research: Sequence[Item]) -> bytes:
    """By upgrade type, as a `FightEstimator` takes them."""
    levels = bytearray(256)
    for item in research:
        levels[item.type] = item.level
    return bytes(levels)


class Lane(NamedTuple):
    """A strip of the map from west to east, and what stands in the middle of it."""

    y_px: int
    choke_px: float = math.inf
    climbs: bool = False  # its east half is high ground


MIDDLE_X_PX = 64 * TILE_PX
FLAT = Lane(16 * TILE_PX)
RAMP = Lane(48 * TILE_PX, 6 * TILE_PX, climbs=True)
NARROW_RAMP = Lane(80 * TILE_PX, 3 * TILE_PX, climbs=True)
BRIDGE = Lane(112 * TILE_PX, 4 * TILE_PX)
GAP = Lane(144 * TILE_PX, 8 * TILE_PX)
GROUND = MapConfig(
    name="lanes",
    size=(128, 160),
    bases=(),
    mineral_walls=(),
    ground=(
        Shape(paint="high", rect=(64, 32, 64, 64)),
        Shape(paint="ramp", rect=(62, 45, 4, 6)),
        Shape(paint="ramp", rect=(62, 78.5, 4, 3)),
        Shape(paint="wall", rect=(62, 96, 4, 14)),
        Shape(paint="wall", rect=(62, 114, 4, 26)),
        Shape(paint="wall", rect=(62, 148, 4, 12)),
    ),
)


def in_ranks(
    kinds: Sequence[int], player: int, front: Point, back: int, files: int, spacing_px: int
) -> list[Placed]:
    """The units in a block that is `files` wide, from `front` backwards: to the east if `back` is 1."""
    return [
        Placed(
            kind,
            player,
            front.x + back * spacing_px * (number // files),
            front.y + spacing_px * (number % files - files // 2),
        )
        for number, kind in enumerate(kinds)
    ]


def pylons_for(units: Sequence[Placed], back: int) -> list[Placed]:
    """A pylon for any cannons among one side's units. It stands behind them, which is east if `back` is 1."""
    cannons = [unit for unit in units if UNITS.needs_power[unit.type]]
    if not cannons:
        return []
    x, y = (sum(column) // len(cannons) for column in zip(*((c.x, c.y) for c in cannons), strict=True))
    return [Placed(UnitType.Protoss_Pylon, cannons[0].player, x + back * 144, y)]


def whole_units(kinds: Sequence[int]) -> Units:
    """Units of these types as a player would see them: finished, unhurt and detected."""
    rows = np.zeros(len(kinds), UNIT_ROW)
    rows["type"], rows["hp"], rows["shields"] = kinds, UNITS.max_hp.take(kinds), UNITS.max_shields.take(kinds)
    rows["is_completed"] = rows["is_powered"] = rows["is_detected"] = True
    return Units(rows)
