"""Exact nearest-case retrieval over descriptions whose columns are small whole numbers.

The distance between two descriptions is the sum, over the columns, of `penalties[column][level, level]`, at
most FARTHEST in all. Of equally near cases the first added wins. Descriptions are [column, case].
"""

import math
from collections.abc import Sequence

import numpy as np

from broodcase.game.arrays import Ints

# Distances are whole numbers. This one divides by 49 cells, 2 attributes and 3 steps of similarity, so the
# paper's similarities need no rounding.
FARTHEST = 7_350
_CASE_BITS = 17
MAX_GRID_CELLS = 1 << _CASE_BITS
_NO_CASE = (FARTHEST + 100) << _CASE_BITS


class Grid:
    """An index for short descriptions: a table of the nearest case to every possible description.

    Retrieval is one look-up. The table is a distance transform, which takes one pass for each column however
    many cases there are.
    """

    def __init__(self, penalties: Sequence[Ints]) -> None:
        self._penalties = [table.astype(np.int32) << _CASE_BITS for table in penalties]
        sizes = [len(table) for table in penalties]
        self.strides = np.array([math.prod(sizes[column + 1 :]) for column in range(len(sizes))], np.int32)
        # A cell holds its distance in the high bits and its case in the low, so a minimum picks both.
        self._table = np.full(math.prod(sizes), _NO_CASE, np.int32)
        self._count = 0

    def add(self, descriptions: Ints) -> None:
        table, count = self._table, descriptions.shape[1]
        np.minimum.at(table, self._cells(descriptions), np.arange(count, dtype=np.int32) + self._count)
        self._count += count
        table[table >= MAX_GRID_CELLS] = _NO_CASE
        for penalties in self._penalties:
            rows = table.reshape(len(penalties), -1)
            nearest = rows.copy()
            for level, row in enumerate(rows):
                np.minimum(nearest, row + penalties[:, level, None], out=nearest)
            table = nearest.T.ravel()
        self._table = table

    @property
    def cases(self) -> Ints:
        """The nearest case to each cell."""
        return self._table & (MAX_GRID_CELLS - 1)

    @property
    def distances(self) -> Ints:
        """From each cell to its nearest case."""
        return self._table >> _CASE_BITS

    def nearest(self, queries: Ints) -> tuple[Ints, Ints]:
        """The case and its distance, for each query."""
        found = self._table.take(self._cells(queries))
        return found & (MAX_GRID_CELLS - 1), found >> _CASE_BITS

    def _cells(self, descriptions: Ints) -> Ints:
        cells: Ints = (descriptions * self.strides[:, None]).sum(axis=0, dtype=np.intp)
        return cells


class Scan:
    """An index for long descriptions, such as whole influence maps, in which most cells are empty.

    It keeps each case's distance to the "usual" description, which has the commonest level in each column.
    For each other level that a query has had in some column, it keeps a row of how that changes the distance
    to each case. A query's distances are the first row plus the few rows for its unusual columns.
    """

    def __init__(self, penalties: Sequence[Ints]) -> None:
        levels = max(map(len, penalties))
        kinds = {id(table): table for table in penalties}  # the cells of a map share one table
        self._tables = np.array(
            [np.pad(table, (0, levels - len(table))) for table in kinds.values()], np.int16
        )
        self._table_of = np.array([list(kinds).index(id(table)) for table in penalties])
        self._cases = np.zeros((len(penalties), 0), np.uint8)
        self._count = 0
        self._reset()

    def add(self, descriptions: Ints) -> None:
        new = slice(self._count, self._count + descriptions.shape[1])
        self._count = new.stop
        if new.stop > self._cases.shape[1]:
            room = np.zeros((len(descriptions), new.stop // 8 + 64), np.uint8)
            self._cases = np.concatenate([self._cases[:, : new.start], descriptions, room], 1, dtype=np.uint8)
            self._reset()
        else:
            self._cases[:, new] = descriptions
            self._rows[0, new] = self._to_usual(new)
            columns, levels = np.nonzero(self._row_of > 0)
            self._rows[self._row_of[columns, levels], new] = self._changes(columns, levels, new)

    def nearest(self, queries: Ints) -> tuple[Ints, Ints]:
        """The case and its distance, for each query."""
        wanted = self._row_of.take(queries.T + self._firsts)
        if wanted.min(initial=0) < 0:
            self._make_rows(np.unique((queries.T + self._firsts)[wanted < 0]))
            wanted = self._row_of.take(queries.T + self._firsts)
        cases, distances = np.empty((2, len(wanted)), np.int32)
        rows = self._views
        for query, needed in enumerate(wanted.tolist()):
            total = rows[0].copy()
            for row in filter(None, needed):
                total += rows[row]
            cases[query] = case = total[: self._count].argmin()
            distances[query] = total[case]
        return cases, distances

    def _reset(self) -> None:
        """Take the commonest level of each column for the usual one, and start again with no rows."""
        columns, levels = np.arange(len(self._cases)), self._tables.shape[1]
        sample = self._cases[:, : self._count : self._count // 500 + 1]
        self._usual = np.array([np.bincount(column, minlength=1).argmax() for column in sample])
        self._firsts = columns * levels
        self._row_of = np.full((len(columns), levels), -1, np.intp)
        self._row_of[columns, self._usual] = 0
        self._rows = self._to_usual(slice(None))[None]
        self._views = list(self._rows)

    def _make_rows(self, places: Ints) -> None:
        used = len(self._views)
        if used + len(places) > len(self._rows):
            self._rows = np.pad(self._rows[:used], ((0, used // 2 + len(places)), (0, 0)))
        for row, (column, level) in enumerate(
            zip(*np.divmod(places, self._tables.shape[1]), strict=True), used
        ):
            table = self._tables[self._table_of[column]]
            self._rows[row] = (table[level] - table[self._usual[column]]).take(self._cases[column])
            self._row_of[column, level] = row
        self._views = list(self._rows[: used + len(places)])

    def _to_usual(self, cases: slice) -> Ints:
        usual = self._tables[self._table_of, self._usual]
        distances: Ints = np.take_along_axis(usual, self._cases[:, cases], 1).sum(axis=0, dtype=np.int16)
        return distances

    def _changes(self, columns: Ints, levels: Ints, cases: slice) -> Ints:
        table, held = self._table_of[columns, None], self._cases[columns, cases]
        changes: Ints = self._tables[table, levels[:, None], held]
        result: Ints = changes - self._tables[table, self._usual[columns, None], held]
        return result


def index_for(penalties: Sequence[Ints]) -> Grid | Scan:
    small = math.prod(map(len, penalties)) <= MAX_GRID_CELLS
    return Grid(penalties) if small else Scan(penalties)
