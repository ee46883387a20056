"""Open areas and the chokes between them, by a watershed on the distance to the nearest wall.

Tiles are flooded from the most open to the most cramped. Where two floods meet at a spot that is clearly
narrower than both, that spot is a choke; otherwise they are one area.
"""

import math
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.map import TILE_PX, WALK_PX, GameMap, Point
from broodcase.game.terrain.passability import Passability, any_in_tile, passability
from broodcase.game.terrain.tile_graph import components, links_within, nearest

_DOODAD_TILES = 30  # a smaller obstacle in the open makes no choke
_NARROWING = 0.8  # a choke has at most this share of the room that both its areas have
_LEAST_ROOM_PX = 96  # an area has a spot this far from every wall
_START_RADIUS_TILES = 4


class Choke(NamedTuple):
    centre: Point
    width_px: int
    areas: tuple[int, int]


def find_areas(game_map: GameMap) -> tuple[Ints, tuple[Choke, ...]]:
    """Each tile's area, or -1 where no dragoon fits, and the chokes. Neutrals play no part."""
    ground = passability(game_map.walkable, game_map.neutrals[:0])
    rough = np.pad(any_in_tile(~game_map.walkable), 1, constant_values=True)
    walls = rough & (components(links_within(rough))[1] >= _DOODAD_TILES)
    room_px = nearest(walls)[0][1:-1, 1:-1]
    whole = np.zeros_like(ground.tiles)
    for x, y in game_map.starts:
        whole[
            max(x + 2 - _START_RADIUS_TILES, 0) : x + 2 + _START_RADIUS_TILES,
            max(y + 1 - _START_RADIUS_TILES, 0) : y + 2 + _START_RADIUS_TILES,
        ] = True
    basin, borders = _flood(ground, room_px, whole)
    area = np.full(basin.shape, -1, np.int16)
    area[ground.tiles] = np.unique(basin[ground.tiles], return_inverse=True)[1]
    open_cells = game_map.walkable | ~walls[1:-1, 1:-1].repeat(4, axis=0).repeat(4, axis=1)
    return area, _chokes(area, borders, room_px, open_cells)


def _flood(ground: Passability, room_px: Ints, whole: Bools) -> tuple[Ints, list[tuple[int, int]]]:
    """Each tile's basin, named by its most open tile, and the tiles where basins met, widest first."""
    height = room_px.shape[1]
    east, south = ground.links[0].ravel().tolist(), ground.links[2].ravel().tolist()
    room, is_whole = room_px.ravel().tolist(), whole.ravel().tolist()
    parent = [-1] * len(room)
    borders = []

    def root(tile: int) -> int:
        while parent[tile] != tile:
            parent[tile] = tile = parent[parent[tile]]
        return tile

    tiles = np.flatnonzero(ground.tiles)
    for tile in tiles[np.argsort(-room_px.take(tiles), kind="stable")].tolist():
        sides = (
            (tile + height, east[tile]),
            (tile - height, east[tile - height]),
            (tile + 1, south[tile]),
            (tile - 1, south[tile - 1]),
        )
        flooded = [side for side, linked in sides if linked and parent[side] >= 0]
        parent[tile] = root(max(flooded, key=room.__getitem__)) if flooded else tile
        for side in flooded:
            lesser, greater = root(tile), root(side)
            if lesser == greater:
                continue
            if room[lesser] > room[greater]:
                lesser, greater = greater, lesser
            if room[lesser] < _LEAST_ROOM_PX or room[tile] > _NARROWING * room[lesser] or is_whole[tile]:
                parent[lesser] = greater
            else:
                borders.append((tile, side))
    basin = np.full(room_px.shape, -1, np.int32)
    basin.flat[tiles] = [root(tile) for tile in tiles.tolist()]
    return basin, borders


def _chokes(
    area: Ints, borders: list[tuple[int, int]], room_px: Ints, open_cells: Bools
) -> tuple[Choke, ...]:
    """One choke for each unbroken stretch of border between two areas."""
    by_pair: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for tile, side in borders:
        a, b = sorted((area.item(tile), area.item(side)))
        if a != b:
            by_pair.setdefault((a, b), []).append(divmod(tile, area.shape[1]))
    chokes = []
    for pair, tiles in by_pair.items():
        seen: list[tuple[int, int]] = []
        for x, y in tiles:
            if all(math.dist((x, y), other) > 4 for other in seen):
                near = np.s_[max(x - 2, 0) : x + 3, max(y - 2, 0) : y + 3]
                midstream = np.isin(area[near], pair) & (room_px[near] >= room_px[x, y])
                points = (np.argwhere(midstream) + (near[0].start, near[1].start) + 0.5) * TILE_PX
                chokes.append(Choke(*_narrowest(open_cells, points, 2 * int(room_px[x, y])), pair))
            seen.append((x, y))
    return tuple(chokes)


def _narrowest(open_cells: Bools, points: Floats, reach_px: int) -> tuple[Point, int]:
    """The middle and the length of the shortest line from wall to wall through one of these points."""
    angles = np.arange(32) * (math.pi / 16)
    rays = np.stack([np.cos(angles), np.sin(angles)])
    steps = np.arange(WALK_PX // 2, reach_px + 2 * TILE_PX, WALK_PX)
    xs, ys = np.floor((points.T[:, :, None, None] + rays[:, None, :, None] * steps) / WALK_PX).astype(np.intp)
    inside = (xs >= 0) & (ys >= 0) & (xs < open_cells.shape[0]) & (ys < open_cells.shape[1])
    clear_px = (
        np.logical_and.accumulate(inside & open_cells[xs * inside, ys * inside], axis=2).sum(2) * WALK_PX
    )
    forth, back = np.hsplit(clear_px, 2)
    best = point, ray = np.unravel_index((forth + back).argmin(), forth.shape)
    x, y = points[point] + rays[:, ray] * (forth[best] - back[best]) / 2
    return Point(int(x), int(y)), max(int(forth[best] + back[best]), TILE_PX)
