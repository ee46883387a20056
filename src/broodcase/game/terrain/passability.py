"""Where a dragoon can stand, and between which tiles it can step."""

from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Ints, Records
from broodcase.game.map import TILE_PX, WALK_PX
from broodcase.game.tables import UNITS
from broodcase.game.terrain.tile_graph import links_from, shifted

CELLS = TILE_PX // WALK_PX  # walk cells along a tile, and along a dragoon


class Passability(NamedTuple):
    fits: Bools  # per walk cell: a dragoon fits with its centre on the cell's top-left corner
    tiles: Bools  # it fits somewhere in the tile
    links: list[Bools]


def obstacles(neutrals: Records) -> Records:
    """The neutrals that stay where they are and stand in the way."""
    stays: Bools = UNITS.is_building[neutrals["type"]] | (UNITS.top_speed[neutrals["type"]] == 0)
    return neutrals[stays]


def boxes_px(neutrals: Records) -> Ints:
    """Rows of left, top, right and bottom; the last two lie just outside."""
    kind, x, y = neutrals["type"], neutrals["x"], neutrals["y"]
    edges = x - UNITS.left[kind], y - UNITS.up[kind], x + UNITS.right[kind] + 1, y + UNITS.down[kind] + 1
    return np.stack(edges, axis=1).clip(min=0)


def any_in_tile(cells: Bools) -> Bools:
    """Per tile, whether any of its walk cells is true."""
    return _any_along_y(_any_along_x(cells))


def passability(walkable: Bools, neutrals: Records) -> Passability:
    free = walkable.copy()
    for left, top, right, bottom in boxes_px(neutrals).tolist():
        free[left // WALK_PX : -(-right // WALK_PX), top // WALK_PX : -(-bottom // WALK_PX)] = False
    fits = free
    for dx, dy in ((1, 0), (-2, 0), (0, 1), (0, -2)):
        fits = fits & shifted(fits, dx, dy)
    east = _any_along_y((fits & shifted(fits, 1, 0))[CELLS - 1 :: CELLS])
    south = _any_along_x((fits & shifted(fits, 0, 1))[:, CELLS - 1 :: CELLS])
    return Passability(fits, any_in_tile(fits), links_from(east, south))


def _any_along_x(cells: Bools) -> Bools:
    return cells[0::CELLS] | cells[1::CELLS] | cells[2::CELLS] | cells[3::CELLS]


def _any_along_y(cells: Bools) -> Bools:
    return _any_along_x(cells.T).T
