"""Retrieval under all the facets of a case base at once."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np

from broodcase.game.arrays import Ints
from broodcase.navigation.partition import Partition
from broodcase.navigation.retrieval import Grid
from broodcase.navigation.settings import ATTACKS, Solves


class Description(NamedTuple):
    """The state of each deciding unit, as the level of every attribute that some facet compares."""

    plain: Ints  # [column, unit]: attributes that do not depend on the move
    faced: Ints  # [column, direction, unit]: attributes that are measured along each move

    def facing(self, moves: Ints, units: Ints) -> Ints:
        """[plain columns and then faced ones, unit]: each of these units turned to its move."""
        return np.concatenate([self.plain[:, units], self.faced[:, moves, units]])


class Recall(NamedTuple):
    """What was retrieved for each unit, as indices (slots) into `NavigationCases.values`."""

    situation: Ints  # [facet, unit]
    moves: Ints  # [facet, direction, unit]
    attacks: Ints  # [facet, attack, unit]


class Recaller:
    """Retrieves the nearest case under every facet at once.

    It joins the facets' look-up tables into one, so that the work takes a few array operations in all. It
    must be made again when a partition gets a new case.
    """

    def __init__(self, partitions: Sequence[Partition], rows: Sequence[Ints], plain_columns: int) -> None:
        """`rows` says, for each partition, where its columns are in `Description.facing`."""
        solves = [partition.facet.solves for partition in partitions]
        self._of = {kind: np.flatnonzero(np.array(solves) == kind) for kind in get_args(Solves)}
        self._scanned = []
        # For each facet, the rows to read and what to multiply them by. A stride of 0 pads the shorter.
        parts: tuple[list[Ints], list[Ints]] = [], []
        tables: list[Ints] = [np.zeros(1, np.intp)]
        self._starts = np.zeros((len(partitions), 1), np.int32)
        for facet, (partition, its_rows) in enumerate(zip(partitions, rows, strict=True)):
            reads = np.zeros((2, 0), np.int32)
            if isinstance(partition.index, Grid):
                reads = np.array([its_rows, partition.index.strides], np.int32)
                self._starts[facet] = sum(map(len, tables))
                tables.append(partition.slots.take(partition.index.cases))
            else:
                self._scanned.append((facet, partition, its_rows))
            faced = reads[0] >= plain_columns
            parts[0].append(reads[:, ~faced])
            if solves[facet] == "faced move":
                parts[1].append(reads[:, faced] - np.array([[plain_columns], [0]], np.int32))
        self._table = np.concatenate(tables)
        self._plain, self._faced = map(_padded, parts)

    def recall(self, description: Description) -> Recall:
        _, directions, units = description.faced.shape
        rows, strides = self._plain
        cells = np.einsum("fcu,fc->fu", description.plain[rows].astype(np.int32), strides) + self._starts
        slots = self._table.take(cells)
        rows, strides = self._faced
        turned = np.einsum("fcdu,fc->fdu", description.faced[rows].astype(np.int32), strides)
        turned += cells[self._of["faced move"], None]
        moves = self._table.take(turned)
        for facet, partition, its_rows in self._scanned:
            if partition.facet.solves == "faced move":
                levels = description.facing(*np.indices((directions, units)).reshape(2, -1))[its_rows]
                found = partition.slots[partition.index.nearest(levels)[0]].reshape(directions, units)
                moves[self._of["faced move"] == facet] = found
            else:
                slots[facet] = partition.slots[partition.index.nearest(description.plain[its_rows])[0]]
        if len(self._of["moves"]):
            moves = np.concatenate([moves, slots[self._of["moves"], None] + np.arange(directions)[:, None]])
        attacks = slots[self._of["attacks"], None] + np.arange(len(ATTACKS))[:, None]
        return Recall(slots[self._of["situation"]], moves, attacks)


def _padded(reads: Sequence[Ints]) -> Ints:
    """[rows or strides, facet, column]"""
    padded = np.zeros((2, len(reads), max((read.shape[1] for read in reads), default=0)), np.int32)
    for facet, read in enumerate(reads):
        padded[:, facet, : read.shape[1]] = read
    return padded
