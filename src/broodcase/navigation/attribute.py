"""An attribute: a measure of a unit's situation as a small whole number, and how unlike two of those are."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broodcase.game.arrays import Floats, Ints
from broodcase.navigation.influence import InfluenceMaps
from broodcase.navigation.surroundings import length

Measure = Callable[[InfluenceMaps], NDArray[Any]]
Vector = Callable[[InfluenceMaps], tuple[Floats, Floats]]


@dataclass(frozen=True, eq=False)
class Attribute:
    """One thing that cases are compared by: how to measure it, and how unlike any two of its levels are.

    `graded`, `named` and `bearing` make the usual kinds, and `attributes.ATTRIBUTES` names them all:

        graded(lambda maps: maps.actors.cooldown, edges=(3, 7, 11))  # four levels
    """

    # It gives [unit], [direction, unit] if it is faced, [candidate, unit], or [cell, unit] for a map.
    measure: Callable[[Any], NDArray[Any]]
    unlikeness: Floats  # [level, level], from 0 to 1: one minus the similarity
    faced: bool = False  # it is measured along each move, not once for the unit
    cells: int = 1
    edges: Sequence[float] = ()  # the level is how many of these the measure exceeds; with none, the measure
    candidate: str = ""  # in a fighting base: the kind of action for each of whose candidates it is measured
    unit: str = ""  # of the edges, for a reader
    names: Sequence[str] = ()  # of the levels, if they are categories
    absent: str = ""  # the name of the first level, if that is kept for when there is nothing to measure


class Gauge:
    """Measures some attributes, giving a row of levels for each attribute's cell."""

    def __init__(self, attributes: Sequence[Attribute], unread: Container[Attribute] = ()) -> None:
        """The attributes are all faced or all not. Those in `unread` are skipped, and their rows stay 0."""
        firsts = list(accumulate((attribute.cells for attribute in attributes), initial=0))
        self._rows = firsts.pop()
        read = [(row, one) for row, one in zip(firsts, attributes, strict=True) if one not in unread]
        self._exact = [(slice(row, row + one.cells), one.measure) for row, one in read if not one.edges]
        self._graded_rows = np.array([row for row, one in read if one.edges], np.intp)
        self._measures = [one.measure for _, one in read if one.edges]
        edges = zip_longest(*(one.edges for _, one in read if one.edges), fillvalue=np.inf)
        self._edges = np.array(list(edges), np.float32)[..., None]

    def levels(self, maps: Any, *shape: int) -> Ints:
        """`maps` is whatever the attributes are measured from, and `shape` that of one row."""
        levels = np.zeros((self._rows, *shape), np.uint8)
        for rows, measure in self._exact:
            levels[rows] = measure(maps)
        if self._measures:
            values = np.array([measure(maps) for measure in self._measures], np.float32)
            passed = values.reshape(len(values), -1) > self._edges
            levels[self._graded_rows] = passed.sum(axis=0, dtype=np.uint8).reshape(values.shape)
        return levels


def ordered(levels: int) -> Floats:
    """The unlikeness of levels that lie in a row: from 0 for the same level to 1 for the two ends."""
    steps = np.arange(levels, dtype=np.float32)
    result: Floats = np.abs(steps[:, None] - steps) / (levels - 1)
    return result


def graded(measure: Measure, edges: Sequence[float], faced: bool = False) -> Attribute:
    """An attribute whose level is the number of `edges` that its measure exceeds."""
    return Attribute(measure, ordered(len(edges) + 1), faced, edges=edges)


def named(measure: Measure, levels: int) -> Attribute:
    """An attribute whose levels are categories: any two are wholly unlike."""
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
