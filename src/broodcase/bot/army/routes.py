"""Long walks, a stretch at a time: the game's own pathfinder does not know of neutral walls."""

import math
from functools import lru_cache

import numpy as np

from broodcase.game.arrays import Floats
from broodcase.game.map import TILE_PX, Point
from broodcase.game.terrain import Terrain
from broodcase.game.units import Units

_STRETCH_PX = 512
_GRID_PX = 6 * TILE_PX  # nearby goals share one field of distances, since each new field costs a search


def next_stop(terrain: Terrain, here: Point, goal: Point, place: Point | None = None) -> Point:
    """Where to send a unit now, on its way from `here` to `goal`, or to its own `place` near there.

    A squad shares the way to its goal, since a search for each unit's place would stall the frame.
    """
    end = place or goal
    is_near = min(math.dist(here, end), math.dist(here, goal)) < _STRETCH_PX
    if is_near or area_at(terrain, here) == area_at(terrain, end):
        return end
    return terrain.waypoint(here, landmark(terrain, goal), _STRETCH_PX)


def walks_px(terrain: Terrain, units: Units, goal: Point) -> Floats:
    """About how far each unit has to walk to `goal`: good for telling which of them is ahead."""
    by_ground = terrain.distance_field(landmark(terrain, goal))[units.x // TILE_PX, units.y // TILE_PX]
    straight = units.distance_to(*goal)
    return np.where(np.isfinite(by_ground) & (straight > _STRETCH_PX), by_ground + _STRETCH_PX, straight)


@lru_cache(maxsize=256)
def landmark(terrain: Terrain, goal: Point) -> Point:
    """A point near `goal` whose ground distances are already known, or at least shared with nearby goals."""
    area = area_at(terrain, goal)
    bases = (base.centre for base in terrain.bases if base.area == area)
    cell = Point(*(px // _GRID_PX * _GRID_PX + _GRID_PX // 2 for px in goal))
    fallback = cell if area_at(terrain, cell) == area else goal
    return min(bases, key=lambda centre: abs(centre.x - goal.x) + abs(centre.y - goal.y), default=fallback)


def area_at(terrain: Terrain, point: Point) -> int:
    width, height = terrain.area.shape
    return int(terrain.area.item(min(point.x // TILE_PX, width - 1), min(point.y // TILE_PX, height - 1)))
