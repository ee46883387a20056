"""Long walks, a stretch at a time: the game's own pathfinder does not know of neutral walls."""

import numpy as np

from broodcase.game.arrays import Ints
from broodcase.game.map import TILE_PX, Point
from broodcase.game.terrain import Terrain
from broodcase.game.units import Units

_STRETCH_PX = 512
_GRID_PX = 4 * TILE_PX  # goals share the distances of their grid cell, as each new goal costs a search


def next_stops(terrain: Terrain, units: Units, goal: Point) -> tuple[Ints, Ints]:
    """Where to send each unit now, on its way to `goal`."""
    area = area_at(terrain, goal)
    direct = (units.distance_to(*goal) < _STRETCH_PX) | (
        terrain.area[units.x // TILE_PX, units.y // TILE_PX] == area
    )
    if direct.all():
        return np.full(len(units), goal.x, np.int32), np.full(len(units), goal.y, np.int32)
    xs, ys = terrain.waypoints(units.x, units.y, landmark(terrain, goal), _STRETCH_PX)
    return np.where(direct, goal.x, xs), np.where(direct, goal.y, ys)


def next_stop(terrain: Terrain, unit: Units, goal: Point) -> Point:
    xs, ys = next_stops(terrain, unit, goal)
    return Point(int(xs[0]), int(ys[0]))


def landmark(terrain: Terrain, goal: Point) -> Point:
    """A point by `goal` to which ground distances are cheap: a base of its area, if there is one."""
    area = area_at(terrain, goal)
    bases = (base.centre for base in terrain.bases if base.area == area)
    cell = Point(*(px // _GRID_PX * _GRID_PX + _GRID_PX // 2 for px in goal))
    fallback = cell if area_at(terrain, cell) == area else goal
    return min(bases, key=lambda centre: abs(centre.x - goal.x) + abs(centre.y - goal.y), default=fallback)


def step_towards(terrain: Terrain, start: Point, goal: Point, distance_px: int) -> Point:
    xs, ys = terrain.waypoints(
        np.array([start.x], np.int32), np.array([start.y], np.int32), goal, distance_px
    )
    return Point(int(xs[0]), int(ys[0]))


def area_at(terrain: Terrain, point: Point) -> int:
    width, height = terrain.area.shape
    return int(terrain.area[min(point.x // TILE_PX, width - 1), min(point.y // TILE_PX, height - 1)])
