"""Distances between units, and the ground that buildings cover."""

import numpy as np

from broodcase.game.arrays import Floats
from broodcase.game.map import TILE_PX, Point, Tile
from broodcase.game.tables import UNITS
from broodcase.game.units import Units


def distances(a: Units, b: Units) -> Floats:
    """Pixels between centres, as [a, b]."""
    dx = (a.x[:, None] - b.x).astype(np.float32)
    dy = (a.y[:, None] - b.y).astype(np.float32)
    result: Floats = np.sqrt(dx * dx + dy * dy)
    return result


def centre_of(building: int, tile: Tile) -> Point:
    """Where a building's centre is when its top-left corner is on `tile`."""
    return Point(
        tile.x * TILE_PX + int(UNITS.tile_width[building]) * TILE_PX // 2,
        tile.y * TILE_PX + int(UNITS.tile_height[building]) * TILE_PX // 2,
    )


def tile_of(building: int, x: int, y: int) -> Tile:
    """The top-left tile of a building with this centre."""
    return Tile(
        max(0, x - int(UNITS.tile_width[building]) * TILE_PX // 2) // TILE_PX,
        max(0, y - int(UNITS.tile_height[building]) * TILE_PX // 2) // TILE_PX,
    )


def footprint(building: int, tile: Tile) -> tuple[slice, slice]:
    """The index of a building's tiles in a grid."""
    return (
        slice(tile.x, tile.x + int(UNITS.tile_width[building])),
        slice(tile.y, tile.y + int(UNITS.tile_height[building])),
    )
