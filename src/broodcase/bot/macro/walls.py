"""Fits the buildings of a wall together, and keeps a gate in it for the player's own units.

A wall grows from the sides of a choke. It is never closed: the gate stays two tiles wide, which lets a
dragoon or a tank through, and no pocket is left in which a builder or a new unit could be caught.
"""

import numpy as np

from broodcase.bot.macro import grids
from broodcase.game.arrays import Bools, Floats
from broodcase.game.map import Tile

_PX_PER_TOUCH = 14  # a site counts as this much nearer to the choke for each solid tile that it adjoins
_TRIES = 40  # of the best sites; those further down the list are too far from where it is wanted


def wall_cost(away_px: Floats, size: Tile, solid: Bools) -> Floats:
    """For each top-left tile: its distance from the choke, less a bonus for adjoining what is `solid`."""
    cost: Floats = away_px - _PX_PER_TOUCH * grids.ring(solid, *size).sum(axis=0)
    return cost


class Ways:
    """Where units can get to from `outside`, on a small grid: `Ways(...).cheapest_site(allowed, cost, size)`.

    No unit can cross the `solid` tiles, buildings stand on the `built` ones, and the `level` ones are
    walkable all over. A set of tiles is kept as one integer, with a bit for each tile.
    """

    def __init__(self, solid: Bools, built: Bools, level: Bools, outside: Tile) -> None:
        self._column = len(solid[0]) + 1  # a spare bit keeps each column from running into the next
        self._open, self._built, self._level = _bits(~solid), _bits(built), _bits(level)
        self._outside = 1 << (outside.x * self._column + outside.y)
        self._by_any_way, self._by_wide_ways = self._reached(0)

    def cheapest_site(self, allowed: Bools, cost: Floats, size: Tile) -> Tile | None:
        """The cheapest of the allowed top-left tiles on which a building would leave the ways open."""
        in_order = np.argsort(np.where(allowed, cost, np.inf), axis=None, kind="stable")
        tiles = (Tile(*divmod(i, cost.shape[1])) for i in in_order[: min(_TRIES, allowed.sum())].tolist())
        return next((tile for tile in tiles if self._stay_open_with(tile, size)), None)

    def _stay_open_with(self, tile: Tile, size: Tile) -> bool:
        """Whether all that could be reached still can be, by as wide a way, with a building there."""
        building = sum(
            ((1 << size.y) - 1) << (x * self._column + tile.y) for x in range(tile.x, tile.x + size.x)
        )
        by_any_way, by_wide_ways = self._reached(building)
        cut_off = self._by_any_way & ~by_any_way & ~building
        narrowed = self._by_wide_ways & ~by_wide_ways & ~self._grown(self._grown(building))
        return not cut_off and not narrowed

    def _reached(self, building: int) -> tuple[int, int]:
        """By any way, and by ways that buildings do not narrow to less than two tiles.

        A wide way runs along the top-left tiles of open squares of two by two, or well clear of buildings.
        """
        step, open_tiles = self._column, self._open & ~building
        level = open_tiles & self._level
        squares = level & (level >> 1) & (level >> step) & (level >> (step + 1))
        wide = squares | (open_tiles & ~self._grown(self._built | building))
        return self._flood(open_tiles), self._flood(wide)

    def _flood(self, tiles: int) -> int:
        step, before, reached = self._column, 0, self._outside & tiles
        while reached != before:
            before = reached
            reached |= tiles & ((reached << 1) | (reached >> 1) | (reached << step) | (reached >> step))
        return reached

    def _grown(self, tiles: int) -> int:
        tiles |= (tiles << 1) | (tiles >> 1)
        return tiles | (tiles << self._column) | (tiles >> self._column)


def _bits(grid: Bools) -> int:
    return int.from_bytes(np.packbits(grids.padded(grid, 0, 0, 0, 1), bitorder="little").tobytes(), "little")
