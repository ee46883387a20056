"""Ground distances and paths for a dragoon, around terrain and the neutrals that stand on it."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import pairwise

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints, Records
from broodcase.game.map import TILE_PX, WALK_PX, Point
from broodcase.game.terrain.passability import CELLS, boxes_px, passability
from broodcase.game.terrain.tile_graph import FAR, STEP_PX, TileGraph, components, nearest

_RECENT_FIELDS = 48
_POCKET_TILES = 24  # ground that is cut off and smaller than this is no place to send a unit
_CLEARING_COST = 64  # a step that neutrals close is as bad as this many open ones
_SPOTS = sorted(np.ndindex(CELLS, CELLS), key=lambda c: (c[0] - 2) ** 2 + (c[1] - 2) ** 2)


class _Field:
    """The ways from everywhere to one tile."""

    def __init__(self, graph: TileGraph, goal: int, bound: Ints | None = None) -> None:
        start = np.full(graph.shape, FAR, np.int64) if bound is None else bound.copy()
        start.flat[goal] = 0
        self._graph = graph
        self.distance = graph.spread(start)
        self._ahead: dict[tuple[int, int], int] = {}

    @cached_property
    def px(self) -> Floats:
        px = np.where(self.distance < FAR, self.distance, np.inf).astype(np.float32)
        px.flags.writeable = False
        return px

    @cached_property
    def next_tile(self) -> Ints:
        return self._graph.downhill(self.distance, np.arange(self.distance.size))

    def ahead(self, tile: int, px: int) -> int:
        """The tile that is so much nearer to the goal; -1 if the way ends first."""
        if (found := self._ahead.get((tile, px))) is None:
            found, distance, next_tile = tile, self.distance.item, self.next_tile.item
            left_px = distance(tile) - px
            while (goes_on := next_tile(found) != found) and distance(found) > left_px:
                found = next_tile(found)
            found = self._ahead[tile, px] = found if goes_on else -1
        return found

    def tiles_from(self, tile: int) -> list[int]:
        tiles = [tile]
        while (tile := self.next_tile.item(tile)) != tiles[-1]:
            tiles.append(tile)
        return tiles


class Paths:
    """A position where no dragoon fits, or off the map, stands for the nearest one where it does."""

    def __init__(self, walkable: Bools, neutrals: Records, before: "Paths | None" = None) -> None:
        """`before` is the same ground with more neutrals on it: its kept distances are a head start."""
        self.neutrals = neutrals
        self._walkable = walkable
        self._fits, tiles, self._links = passability(walkable, neutrals)
        self._graph = TileGraph(self._links)
        self._island, size = components(self._links)
        self.passable: Bools = tiles & (size >= min(_POCKET_TILES, size.max()))
        self._nearest = nearest(self.passable)[1]
        self._bounds: dict[int, Ints] = dict(before._bounds) if before else {}
        self._kept: dict[int, _Field] = {}
        self._recent = lru_cache(_RECENT_FIELDS)(lambda tile: _Field(self._graph, tile))
        self._spot = cache(self._find_spot)

    def keep(self, goals: Iterable[Point]) -> None:
        """Work out the ways to these goals now, and never forget them."""
        for goal in goals:
            self._bounds[self._tile(goal)] = self._field(goal).distance
            self._kept[self._tile(goal)] = self._field(goal)

    def forget_recent(self) -> None:
        """Free the ways that are not kept."""
        self._recent.cache_clear()

    def distance_field(self, goal: Point) -> Floats:
        """The ground distance in pixels from each tile, [x, y]; infinite where there is no way."""
        return self._field(goal).px

    def ground_distance(self, a: Point, b: Point) -> float:
        """In pixels, to about a tile; infinite where there is no way. Quickest with a base as `b`."""
        return float(self.distance_field(b).flat[self._tile(a)])

    def connected(self, a: Point, b: Point) -> bool:
        start, end = self._tile(a), self._tile(b)
        return bool(self.passable.flat[start] and self._island.flat[start] == self._island.flat[end])

    def path(self, a: Point, b: Point) -> list[Point]:
        """A point in each tile of a shortest way, both ends included; empty where there is none."""
        if not self.connected(a, b):
            return []
        return list(map(self._spot, self._field(b).tiles_from(self._tile(a))))

    def waypoint(self, start: Point, goal: Point, ahead_px: int) -> Point:
        """The point that lies `ahead_px` further on the way; the goal if that is nearer, or cut off."""
        tile = self._field(goal).ahead(self._tile(start), ahead_px)
        return goal if tile < 0 else self._spot(tile)

    def nearest_passable(self, point: Point) -> Point:
        """The point itself if a dragoon fits there."""
        tile = self._tile(point)
        if (
            divmod(tile, self.passable.shape[1]) == point.tile
            and self._fits[point.x // WALK_PX, point.y // WALK_PX]
        ):
            return point
        return self._spot(tile)

    def to_clear(self, a: Point, b: Point, removable: Bools) -> tuple[int, ...]:
        """The ids of those `removable` neutrals whose going opens a way, from `a` on; none if none does."""
        links = passability(self._walkable, self.neutrals[~removable]).links
        costs = [np.where(now, px, px * _CLEARING_COST) for now, px in zip(self._links, STEP_PX, strict=True)]
        field = _Field(TileGraph(links, costs), self._tile(b))
        left, top, right, bottom = boxes_px(self.neutrals).T
        ids: list[int] = []
        for step in pairwise(field.tiles_from(self._tile(a))):
            if field.distance.flat[step[0]] - field.distance.flat[step[1]] > max(STEP_PX):
                xs, ys = np.array(np.unravel_index(step, self.passable.shape)) * TILE_PX
                # A dragoon's centre may be anywhere in these tiles, and its body reaches out of them.
                near, far = TILE_PX // 2, TILE_PX + WALK_PX
                touched = (right > xs.min() - near) & (left < xs.max() + far)
                touched &= (bottom > ys.min() - near) & (top < ys.max() + far)
                ids += self.neutrals["id"][touched & removable].tolist()
        return tuple(dict.fromkeys(ids))

    def _tile(self, point: Point) -> int:
        width, height = self.passable.shape
        x, y = min(max(point.x // TILE_PX, 0), width - 1), min(max(point.y // TILE_PX, 0), height - 1)
        return int(self._nearest.item(x, y))

    def _field(self, goal: Point) -> _Field:
        tile = self._tile(goal)
        if tile in self._bounds and tile not in self._kept:
            self._kept[tile] = _Field(self._graph, tile, self._bounds[tile])
        return self._kept.get(tile) or self._recent(tile)

    def _find_spot(self, tile: int) -> Point:
        """The position nearest to the tile's middle where a dragoon fits."""
        x, y = divmod(tile, self.passable.shape[1])
        cells = [(x * CELLS + i, y * CELLS + j) for i, j in _SPOTS]
        column, row = next(filter(self._fits.item, cells), cells[0])
        return Point(column * WALK_PX, row * WALK_PX)
