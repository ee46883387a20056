"""Distances between units, and the ground that buildings cover."""

import numpy as np

from broodcase.game.arrays import Floats
from broodcase.game.map import TILE_PX, Point, Tile
from broodcase.game.tables import UNITS
from broodcase.game.units import Units

# By tile row outward from a pylon's centre, how many tiles to each side have power.
POWER_HALF_WIDTHS = (8, 8, 7, 6, 3)


def distances(a: Units, b: Units) -> Floats:
    """Pixels between centres, as [a, b]."""
    dx, dy = a.x[:, None] - b.x, a.y[:, None] - b.y
    result: Floats = np.sqrt((dx * dx + dy * dy).astype(np.float32))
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


def grown(building: int, tile: Tile, margin: int) -> tuple[slice, slice]:
    """The same, with a margin of tiles all round."""
    xs, ys = footprint(building, tile)
    return slice(max(xs.start - margin, 0), xs.stop + margin), slice(
        max(ys.start - margin, 0), ys.stop + margin
    )
