"""Long walks, a stretch at a time: the game's own pathfinder does not know of neutral walls."""

import math
from functools import lru_cache

from broodcase.game.map import TILE_PX, Point
from broodcase.game.terrain import Terrain
from broodcase.game.units import Units

_STRETCH_PX = 512
_GRID_PX = 4 * TILE_PX  # goals share the distances of their grid cell, as each new goal costs a search


def next_stops(terrain: Terrain, units: Units, goal: Point) -> list[Point]:
    """Where to send each unit now, on its way to `goal`."""
    area, mark = area_at(terrain, goal), landmark(terrain, goal)
    return [
        goal
        if math.dist(place, goal) < _STRETCH_PX or area_at(terrain, place) == area
        else terrain.waypoint(place, mark, _STRETCH_PX)
        for place in map(Point._make, units.values("x", "y"))
    ]


def next_stop(terrain: Terrain, unit: Units, goal: Point) -> Point:
    return next_stops(terrain, unit, goal)[0]


@lru_cache(maxsize=64)
def landmark(terrain: Terrain, goal: Point) -> Point:
    """A point by `goal` to which ground distances are cheap: a base of its area, if there is one."""
    area = area_at(terrain, goal)
    bases = (base.centre for base in terrain.bases if base.area == area)
    cell = Point(*(px // _GRID_PX * _GRID_PX + _GRID_PX // 2 for px in goal))
    fallback = cell if area_at(terrain, cell) == area else goal
    return min(bases, key=lambda centre: abs(centre.x - goal.x) + abs(centre.y - goal.y), default=fallback)


def area_at(terrain: Terrain, point: Point) -> int:
    width, height = terrain.area.shape
    return int(terrain.area.item(min(point.x // TILE_PX, width - 1), min(point.y // TILE_PX, height - 1)))
