"""Shortest paths over the tile grid, in whole-array operations.

Dijkstra's algorithm visits one tile at a time, which is slow in Python. Here the tiles are laid end to end
along rows, columns and both diagonals, and one running minimum carries distances down every line at once.
A few rounds of that, one for each bend in the longest path, give the same answer.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from broodcase.game.arrays import Bools, Ints

STEPS = ((1, 0), (1, 1), (0, 1), (-1, 1))  # each also stands for its opposite
STEP_PX = (32, 45, 32, 45)
FAR = 1 << 40  # the distance to what cannot be reached


def shifted(grid: Bools, dx: int, dy: int) -> Bools:
    """The grid's value at [x + dx, y + dy], and false beyond its edge."""
    width, height = grid.shape
    result = np.zeros_like(grid)
    result[max(-dx, 0) : width - max(dx, 0), max(-dy, 0) : height - max(dy, 0)] = grid[
        max(dx, 0) : width - max(-dx, 0), max(dy, 0) : height - max(-dy, 0)
    ]
    return result


def links_from(east: Bools, south: Bools) -> list[Bools]:
    """For each of STEPS, the tiles from which it can be taken. A diagonal step cuts no corner."""
    square = east & south & shifted(east, 0, 1) & shifted(south, 1, 0)
    return [east, square, south, shifted(square, -1, 0)]


def links_within(tiles: Bools) -> list[Bools]:
    """Links between all of these tiles that touch, be it by a corner."""
    return [tiles & shifted(tiles, *step) for step in STEPS]


@lru_cache(maxsize=8)
def _line_orders(width: int, height: int) -> list[Ints]:
    x, y = np.indices((width, height)).reshape(2, -1)
    return [np.lexsort((x * dx + y * dy, x * dy - y * dx)) for dx, dy in STEPS]


class TileGraph:
    """Tiles joined by `links`, whose `costs` are a number or a grid for each of STEPS."""

    def __init__(self, links: Sequence[Bools], costs: Sequence[int | Ints] = STEP_PX) -> None:
        self.shape = width, height = links[0].shape
        self._offsets = np.array([sign * (dx * height + dy) for dx, dy in STEPS for sign in (1, -1)], np.intp)
        self._costs = np.full((len(self._offsets), width * height), FAR, np.int64)
        self._lines: list[tuple[Ints, Ints]] = []
        for index, order in enumerate(_line_orders(width, height)):
            forth, back = self._costs[2 * index : 2 * index + 2]
            np.copyto(forth.reshape(self.shape), costs[index], where=links[index])
            back[:] = np.roll(forth, self._offsets[2 * index])
            line = order[(np.minimum(forth, back) < FAR)[order]]
            self._lines.append((line, back[line].cumsum()))

    def spread(self, start: Ints) -> Ints:
        """For each tile, the least of any tile's `start` plus the cost of the way from there."""
        values = start.astype(np.int64).ravel()
        settled = 0
        while True:
            for line, along in self._lines:
                before = values.take(line)
                after = np.minimum.accumulate(before - along)
                after += along
                after += along
                np.minimum.accumulate(after[::-1], out=after[::-1])
                after -= along
                if (after == before).all():
                    settled += 1
                else:
                    values[line], settled = after, 1
                if settled == len(self._lines):
                    return values.reshape(self.shape)

    def downhill(self, distance: Ints, tiles: Ints) -> Ints:
        """The next tile on a shortest way from each of these flat indices; itself where the way ends."""
        around = tiles + self._offsets[:, None]
        through = distance.take(around, mode="clip") + self._costs.take(tiles, axis=1)
        here = distance.take(tiles)
        return np.where((here > 0) & (here < FAR), tiles + self._offsets[through.argmin(axis=0)], tiles)


def components(links: Sequence[Bools]) -> tuple[Ints, Ints]:
    """For each tile, a label shared by all that are linked to it, and how many those are."""
    shape = links[0].shape
    labels = TileGraph(links, (0, 0, 0, 0)).spread(np.arange(links[0].size).reshape(shape)).astype(np.intp)
    return labels, np.bincount(labels.ravel())[labels]


@lru_cache(maxsize=8)
def _open_ground(width: int, height: int) -> TileGraph:
    return TileGraph(
        links_within(np.ones((width, height), np.bool_)), [px * width * height for px in STEP_PX]
    )


def nearest(tiles: Bools) -> tuple[Ints, Ints]:
    """For every tile, the distance in pixels to the nearest of these, walls or not, and its flat index."""
    index = np.arange(tiles.size, dtype=np.int64).reshape(tiles.shape)
    found = _open_ground(*tiles.shape).spread(np.where(tiles, index, FAR))
    distance = found // tiles.size
    return distance, (found - distance * tiles.size).astype(np.intp)
