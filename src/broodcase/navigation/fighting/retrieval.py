"""Finds the nearest case under every facet, for every candidate of every deciding unit, in a few look-ups."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.navigation.attribute import Attribute, Gauge
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.candidates import KINDS, Candidates, FightState
from broodcase.navigation.fighting.formations import FORMATION, OPTIONS, Armies
from broodcase.navigation.partition import Partition
from broodcase.navigation.retrieval import FARTHEST, Grid


class Found(NamedTuple):
    """The cells of one kind of action. A cell is one possible description under one facet."""

    shared: Ints  # [facet, unit]: under the facets that compare only the unit, so hold for all its candidates
    own: Ints  # [facet, candidate, unit]: under the others


def cells_of(
    found: Sequence[Found], candidates: Candidates, units: Ints, choice: Ints, first: Ints | None = None
) -> Ints:
    """All the cells behind the choices of these units, in one array. `first` is added to each unit's."""
    cells, choice = [], choice.take(units)
    for rows, (shared, own) in zip(candidates.rows.values(), found, strict=True):
        of_kind = np.flatnonzero((choice >= rows.start) & (choice < rows.stop))
        its = units.take(of_kind)
        both = np.concatenate([shared.take(its, axis=1), own[:, choice.take(of_kind) - rows.start, its]])
        cells.append((both if first is None else both + first.take(its)).ravel())
    return np.concatenate(cells)


class _Reader:
    """Measures some attributes, and adds up what their levels contribute to each facet's cell."""

    def __init__(self, partitions: Sequence[Partition], candidate: str) -> None:
        reads = [
            [(one, stride) for one, stride in _columns(partition) if one.candidate == candidate]
            for partition in partitions
        ]
        attributes = list(dict.fromkeys(attribute for read in reads for attribute, _ in read))
        self._gauge = Gauge(attributes)
        self._rows = np.zeros((max(map(len, reads), default=0), len(reads)), np.intp)
        self._strides = np.zeros((*self._rows.shape, 1), np.int32)  # a stride of 0 pads the shorter facets
        for facet, read in enumerate(reads):
            for column, (attribute, stride) in enumerate(read):
                self._rows[column, facet], self._strides[column, facet] = attributes.index(attribute), stride

    def cells(self, situation: FightState | Armies, *shape: int) -> Ints:
        """[facet, *shape]"""
        levels = self._gauge.levels(situation, *shape).reshape(-1, math.prod(shape)).astype(np.int32)
        parts = levels.take(self._rows, axis=0)
        parts *= self._strides
        cells: Ints = parts.sum(axis=0, dtype=np.int32).reshape(-1, *shape)
        return cells


def _columns(partition: Partition) -> Iterator[tuple[Attribute, int]]:
    return zip(partition.attributes.values(), _grid(partition).strides.tolist(), strict=True)


def _grid(partition: Partition) -> Grid:
    assert isinstance(partition.index, Grid)
    return partition.index


class CaseTable:
    """A fighting base as one table, with a cell for every possible description under each facet.

    `slots` says which case is nearest to each cell, and `values` what that case adds to a candidate's value.
    A learner changes the base through `revise`.
    """

    def __init__(self, base: NavigationCases) -> None:
        self.base = base
        solved = {partition.facet.solves for partition in base.partitions}
        self.kinds = tuple(kind for kind in KINDS if kind in solved | {"attack", "advance"})
        self.partitions: list[Partition] = []
        self._parts: dict[str, tuple[slice, slice, _Reader]] = {}
        for kind in self.kinds:
            solving = [partition for partition in base.partitions if partition.facet.solves == kind]
            own = [each for each in solving if any(one.candidate for one in each.attributes.values())]
            first, middle = len(self.partitions), len(self.partitions) + len(solving) - len(own)
            self.partitions += [partition for partition in solving if partition not in own] + own
            self._parts[kind] = slice(first, middle), slice(middle, len(self.partitions)), _Reader(own, kind)
        self._unit_reader, self._unit_facets = _Reader(self.partitions, ""), len(self.partitions)
        formations = [partition for partition in base.partitions if partition.facet.solves == FORMATION]
        self.has_formations, self._formation_reader = bool(formations), _Reader(formations, FORMATION)
        self.partitions += formations
        sizes = [len(_grid(partition).cases) for partition in self.partitions]
        self.starts = np.array(list(accumulate(sizes, initial=0)), np.int32)  # of each facet's cells
        self.cells = int(self.starts[-1])
        self.name = "fighting cases"  # it changes when cases are dropped, as the others' slots then move
        self.slots: Ints = np.zeros(self.cells, np.intp)
        self.values: Floats = np.zeros(self.cells, np.float32)
        self.similarities: Floats = np.full(self.cells, -1, np.float32)
        if len(base):
            self._refresh(has_new_cases=True)

    def _refresh(self, has_new_cases: bool) -> None:
        if has_new_cases:
            self.slots = np.concatenate([each.slots.take(_grid(each).cases) for each in self.partitions])
            distances = np.concatenate([_grid(each).distances for each in self.partitions])
            self.similarities = (1 - distances / FARTHEST).astype(np.float32)
        self.values = self.base.values.take(self.slots)

    @property
    def visits(self) -> Floats:
        """By cell; 0 for one that is no case itself."""
        visits: Floats = np.zeros(self.cells, np.float32)
        is_case = self.similarities == 1
        visits[is_case] = self.base.visits.take(self.slots[is_case])
        return visits

    def cells_with(self, name: str) -> Bools:
        """Which cells have this attribute, at a level above its first."""
        masks = []
        for partition in self.partitions:
            levels = np.indices([len(table) for table in partition.penalties]).reshape(
                len(partition.columns), -1
            )
            masks.append(levels[[its == name for its in partition.attributes]].any(axis=0))
        return np.concatenate(masks)

    def unit_cells(self, situation: FightState) -> Ints:
        """[facet, unit]: each facet's cell, as far as the attributes of the unit itself decide it."""
        cells = self._unit_reader.cells(situation, len(situation.key))
        cells += self.starts[: self._unit_facets, None]
        return cells

    def formation_cells(self, armies: Armies) -> Ints:
        """[facet, formation, army]"""
        cells = self._formation_reader.cells(armies, OPTIONS.shape[1], len(armies.game))
        cells += self.starts[self._unit_facets : -1, None, None]
        return cells

    def find(self, situation: FightState, unit_cells: Ints, kind: str, candidates: int) -> Found:
        shared, own, reader = self._parts[kind]
        if own.start == own.stop:
            return Found(unit_cells[shared], np.zeros((0, candidates, len(situation.key)), np.int32))
        cells = reader.cells(situation, candidates, len(situation.key))
        cells += unit_cells[own, None]
        return Found(unit_cells[shared], cells)

    def value(self, found: Found) -> Floats:
        """[candidate, unit]"""
        value: Floats = self.values.take(found.own).sum(axis=0) + self.values.take(found.shared).sum(axis=0)
        return value

    def revise(self, change: Floats, uses: Floats) -> None:
        """Retain the used cells that are new enough, and add to the values and visits, given by cell."""
        base = self.base
        if len(novel := np.flatnonzero((uses > 0) & (self.similarities < base.settings.threshold))):
            self._retain(novel)
        # A cell that is no case itself passes its change on to the nearest, if that is similar enough.
        is_near = self.similarities >= base.settings.threshold
        base.values = base.values + np.bincount(self.slots, change * is_near, len(base.values)).astype(
            np.float32
        )
        base.visits += np.bincount(self.slots, uses, len(base.values))
        self._refresh(has_new_cases=False)

    def _retain(self, cells: Ints) -> None:
        """Make cases of whichever of these cells, in rising order, are new enough."""
        bounds = cells.searchsorted(self.starts)
        for facet, partition in enumerate(self.partitions):
            its = cells[bounds[facet] : bounds[facet + 1]] - self.starts[facet]
            if len(its) or not len(partition):  # no facet is left without a case to retrieve
                levels = np.unravel_index(its if len(its) else [0], [len(t) for t in partition.penalties])
                self.base.retain_in(partition, np.array(levels, np.uint8))
        if self.base.prune():
            self.name = f"fighting cases, pruned after {self.base.games} games"
        self._refresh(has_new_cases=True)
