"""Questions about a grid of tiles, answered for every tile at once: what fits there, and what has power."""

import numpy as np

from broodcase.game.arrays import Bools, Ints
from broodcase.game.geometry import POWER_HALF_WIDTHS, tile_of
from broodcase.game.map import TILE_PX, Tile
from broodcase.game.units import Units

Footprint = tuple[int, Tile]  # a building's type and its top-left tile

_POWER_HALF_WIDTHS = np.array([*POWER_HALF_WIDTHS, 0], np.int32)


def footprints(units: Units) -> list[Footprint]:
    return [(building, tile_of(building, x, y)) for building, x, y in units.values("type", "x", "y")]


def window_sums(grid: Bools, width: int, height: int) -> Ints:
    """The count of true tiles in each window of this size, by its top-left tile."""
    sums = padded(grid, 1, 0, 1, 0).cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
    counts: Ints = (
        sums[width:, height:] - sums[:-width, height:] - sums[width:, :-height] + sums[:-width, :-height]
    )
    return counts


def padded(grid: Bools, left: int, right: int, top: int, bottom: int, value: bool = False) -> Bools:
    """The grid with a border of so many tiles. On small grids `np.pad` takes ten times as long."""
    width, height = grid.shape
    larger = np.full((left + width + right, top + height + bottom), value, np.bool_)
    larger[left : left + width, top : top + height] = grid
    return larger


def covers(free: Bools, width: int, height: int) -> Bools:
    """By top-left tile, where a building of this size would cover only free tiles."""
    is_covered: Bools = (
        window_sums(padded(free, 0, width - 1, 0, height - 1), width, height) == width * height
    )
    return is_covered


def ring(solid: Bools, width: int, height: int) -> Bools:
    """[place in the ring, x, y]: which of the tiles around a building on each tile are solid, in turn."""
    walls = padded(solid, 1, width, 1, height, value=True)
    offsets = [
        *((x, 0) for x in range(width + 1)),
        *((width + 1, y) for y in range(height + 1)),
        *((x, height + 1) for x in range(width + 1, 0, -1)),
        *((0, y) for y in range(height + 1, 0, -1)),
    ]
    return np.array([walls[x : x + solid.shape[0], y : y + solid.shape[1]] for x, y in offsets], np.bool_)


def fits(free: Bools, solid: Bools, width: int, height: int, touching: bool) -> Bools:
    """By top-left tile, where a building fits without closing any way.

    Whatever could walk through the site can still walk round it if the ring of tiles around it meets
    obstacles in one stretch at most. That is what `touching` allows; without it, the whole ring is open.
    """
    around = ring(solid, width, height)
    if not touching:
        return np.asarray(covers(free, width, height) & ~around.any(axis=0))
    stretches = (around & ~np.roll(around, 1, axis=0)).sum(axis=0)
    result: Bools = covers(free, width, height) & (stretches <= 1) & (2 * around.sum(axis=0) <= len(around))
    return result


def in_field(dx: Ints, dy: Ints) -> Bools:
    """Whether a building's centre this many pixels from a pylon's has power."""
    row = np.minimum(abs(dy) // TILE_PX, len(_POWER_HALF_WIDTHS) - 1)
    powered: Bools = abs(dx) // TILE_PX < _POWER_HALF_WIDTHS[row]
    return powered


def has_power(x: Ints, y: Ints, pylons: list[Tile]) -> Bools:
    """Which building centres these pylons power. `x` is a column and `y` a row."""
    powered = np.zeros((x.size, y.size), np.bool_)
    for pylon in pylons:
        powered |= in_field(x - (pylon.x + 1) * TILE_PX, y - (pylon.y + 1) * TILE_PX)
    return powered
