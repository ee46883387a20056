"""What the fights that teach the tactical layer have in common: their ground, and what units are worth."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from broodcase.config.maps import MapConfig
from broodcase.config.shapes import Shape
from broodcase.engine.batch import Placed
from broodcase.game.ids import UnitType
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import UNITS
from broodcase.game.units import UNIT_ROW, Units

# What a unit is worth. Gas is scarcer than minerals, and an egg's price buys two zerglings.
VALUE = ((UNITS.minerals + 1.5 * UNITS.gas) / (1 + UNITS.hatches_twins)).astype(np.float32)
VALUE[[UnitType.Zerg_Sunken_Colony, UnitType.Zerg_Spore_Colony]] = 175  # with its drone and creep colony
VALUE[UnitType.Protoss_Archon] = 2 * VALUE[UnitType.Protoss_High_Templar]
VALUE[UnitType.Terran_Bunker] += 4 * VALUE[UnitType.Terran_Marine]
VALUE[UnitType.Zerg_Lurker] += VALUE[UnitType.Zerg_Hydralisk]
VALUE[[UnitType.Zerg_Guardian, UnitType.Zerg_Devourer]] += VALUE[UnitType.Zerg_Mutalisk]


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
