"""An attribute: a measure of a unit's situation as a small whole number, and how unlike two of those are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broodcase.game.arrays import Floats
from broodcase.navigation.influence import InfluenceMaps
from broodcase.navigation.surroundings import length

Measure = Callable[[InfluenceMaps], NDArray[Any]]
Vector = Callable[[InfluenceMaps], tuple[Floats, Floats]]


@dataclass(frozen=True, eq=False)
class Attribute:
    measure: Measure  # gives levels: [unit], [direction, unit] if it is faced, or [cell, unit] for a map
    unlikeness: Floats  # [level, level], from 0 to 1: one minus the similarity
    faced: bool = False  # it is told from the point of view of one move
    cells: int = 1


def ordered(levels: int) -> Floats:
    steps = np.arange(levels, dtype=np.float32)
    result: Floats = np.abs(steps[:, None] - steps) / (levels - 1)
    return result


def graded(measure: Measure, edges: Sequence[float], faced: bool = False) -> Attribute:
    """The level is the number of edges that the measure exceeds."""
    bounds = np.array(edges, np.float32).reshape(-1, *[1] * (1 + faced))
    return Attribute(
        lambda maps: (measure(maps) > bounds).sum(axis=0, dtype=np.uint8), ordered(len(edges) + 1), faced
    )


def named(measure: Measure, levels: int) -> Attribute:
    return Attribute(measure, 1 - np.eye(levels, dtype=np.float32))


def bearing(vector: Vector, degrees: Sequence[float]) -> Attribute:
    """The angle between the move and a vector, left or right alike. No vector at all is a right angle."""

    def away(maps: InfluenceMaps) -> Floats:
        x, y = vector(maps)
        scale = -1 / (length(x, y) + np.float32(1e-6))
        result: Floats = maps.east * (x * scale) + maps.south * (y * scale)
        return result

    return graded(away, (-np.cos(np.radians(degrees))).tolist(), faced=True)


def between(first: Vector, second: Vector) -> Attribute:
    """The angle between two vectors."""

    def apart(maps: InfluenceMaps) -> Floats:
        (x, y), (u, v) = first(maps), second(maps)
        return -(x * u + y * v) / (length(x, y) * length(u, v) + np.float32(1e-6))

    return graded(apart, (-0.9, -0.6, -0.1, 0.5))
