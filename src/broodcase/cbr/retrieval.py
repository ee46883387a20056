"""Retrieval with conceptual neighborhoods (Weber and Mateas, section 3).

The paper tries each set of generalize methods in turn. The result is the same as asking, of each case, which
of its recall method's concepts fail to match: those are the ones to generalize. That is done here for all
cases at once, and only once for each distinct value of a concept.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

import numpy as np
from numpy.typing import NDArray

from broodcase.cbr.distances import Constant, EditDistance
from broodcase.cbr.library import Behavior, CaseLibrary, Counts, Distances
from broodcase.cbr.methods import Concept, GeneralizeMethod, Match, RecallMethod
from broodcase.cbr.selection import SelectionRule
from broodcase.errors import InputError

Query = Mapping[str, int] | Counts  # by name, or in the order of the library's features


@dataclass(frozen=True)
class Recalled(Generic[Behavior]):
    """One case that `Retriever.explain` recalled, with how its distance and its chance came about."""

    case: int  # its row in the library
    behavior: Behavior
    method: str
    generalized: dict[str, float]  # the edit distance of each concept that did not match
    bias: float
    distance: float  # all of the above, added up
    weight: float
    probability: float


class Retriever(Generic[Behavior]):
    """Finds the case in a library to reuse for a query, by conceptual neighborhoods.

    `recall` says which concepts must match for each behavior. `generalize` says which of them may fail to
    match, and at what distance, with at most `max_generalizations` failing in one case. `selection` picks
    among the recalled cases. docs/cbr.md is a tutorial.

    >>> from broodcase.cbr import Best, Costs
    >>> library = CaseLibrary.of(["peons"], [({"peons": 4}, "train"), ({"peons": 9}, "build")])
    >>> workers = Concept("workers", ("peons",))
    >>> recall = [RecallMethod("any", ["train", "build"], {workers: Match.EXACT})]
    >>> retriever = Retriever(library, recall, [GeneralizeMethod(workers, Costs(400))], Best())
    >>> library.behaviors[retriever.retrieve({"peons": 8}, np.random.default_rng(0))]
    'build'

    It keeps its work on the last query, to skip the concepts that have not changed, so use one for each
    thread.
    """

    def __init__(
        self,
        library: CaseLibrary[Behavior],
        recall: Sequence[RecallMethod[Behavior]],
        generalize: Iterable[GeneralizeMethod],
        selection: SelectionRule,
        max_generalizations: int | None = None,
    ) -> None:
        self.library, self.selection = library, selection
        self._method_of: dict[Behavior, RecallMethod[Behavior]] = {}
        for method in recall:
            for behavior in method.behaviors:
                if self._method_of.setdefault(behavior, method) is not method:
                    raise InputError(f"{behavior!r} belongs to two recall methods")
        places = {behavior: place for place, behavior in enumerate(self._method_of)}
        self._behaviors = np.array([places.get(b, len(places)) for b in library.behaviors], np.intp)
        self._has_preconditions = any(method.precondition for method in recall)

        distances = dict(generalize)
        self._terms = []
        for concept, match in dict.fromkeys(pair for method in recall for pair in method.concepts.items()):
            uses = [method.concepts.get(concept) is match for method in self._method_of.values()]
            applies = np.array([*uses, False])[self._behaviors]
            self._terms.append(_Term(library, concept, match, distances.get(concept), applies))
        self._cap = max_generalizations
        if self._cap is not None and self._cap >= len(distances):
            self._cap = None
        # Running totals over the terms, of distance and of generalizations. When a query changes one term,
        # only the totals from that term on are added up again.
        self._sums = [self._barring([False] * len(places))] * (len(self._terms) + 1)
        self._counts = [np.zeros(len(library), np.min_scalar_type(len(self._terms)))] * len(self._sums)

    def retrieve(self, query: Query, rng: np.random.Generator, bias: Distances | None = None) -> int | None:
        """The row of one case, or None when none is recalled. `bias` is added to each case's distance."""
        return self.selection.select(self.distances(query, bias), rng)

    def distances(self, query: Query, bias: Distances | None = None) -> Distances:
        """The distance from the query to every case: infinite for a case that is not recalled."""
        vector = self.library.vector(query) if isinstance(query, Mapping) else query.astype(np.int32)
        if vector.shape != (len(self.library.features),):
            raise InputError(f"a query has {len(self.library.features)} features, not {vector.size}")
        is_stale = False
        for place, term in enumerate(self._terms):
            if is_stale := term.compare(vector) or is_stale:
                self._sums[place + 1] = self._sums[place] + term.distances
                if self._cap is not None:
                    self._counts[place + 1] = self._counts[place] + term.mismatches().view(np.uint8)
        total = self._sums[-1].copy() if bias is None else self._sums[-1] + bias
        if self._has_preconditions:
            total += self._failing_preconditions(vector)
        if self._cap is not None:
            np.putmask(total, self._counts[-1] > self._cap, np.inf)
        return total

    def explain(
        self, query: Query, bias: Distances | None = None, limit: int | None = None
    ) -> list[Recalled[Behavior]]:
        """The recalled cases, nearest first."""
        distances = self.distances(query, bias)
        if not len(cases := np.flatnonzero(np.isfinite(distances))):
            return []
        recalled = distances[cases]
        weights = self.selection.weights(recalled)
        total = float(weights.sum(dtype=np.float64))
        last = min(limit or len(cases), len(cases)) - 1  # only those up to here are worth sorting
        near = np.flatnonzero(recalled <= np.partition(recalled, last)[last])
        near = near[np.argsort(recalled[near], kind="stable")[:limit]]
        return [
            Recalled(
                case=case,
                behavior=self.library.behaviors[case],
                method=self._method_of[self.library.behaviors[case]].name,
                generalized={t.name: t.distances.item(case) for t in self._terms if t.mismatches()[case]},
                bias=0.0 if bias is None else bias.item(case),
                distance=distances.item(case),
                weight=weight,
                probability=weight / total,
            )
            for case, weight in zip(cases[near].tolist(), weights[near].tolist(), strict=True)
        ]

    def _failing_preconditions(self, vector: Counts) -> Distances:
        query = dict(zip(self.library.features, vector.tolist(), strict=True))
        return self._barring(
            [bool(m.precondition and not m.precondition(query, b)) for b, m in self._method_of.items()]
        )

    def _barring(self, behaviors: list[bool]) -> Distances:
        """For each case: infinity if its behavior is marked here or has no recall method, and else 0."""
        return np.where([*behaviors, True], np.inf, 0).astype(np.float32).take(self._behaviors)


class _Term:
    """One term of the distance: a concept, for the cases whose recall method matches it in this way."""

    distances: Distances  # of each case, for the last query

    def __init__(
        self,
        library: CaseLibrary[Behavior],
        concept: Concept,
        match: Match,
        distance: EditDistance | None,
        applies: NDArray[np.bool_],
    ) -> None:
        if not concept.features:
            raise InputError(f"the concept {concept.name!r} has no features")
        self.name, self._match = concept.name, match
        self._columns = np.array(library.columns(concept.features), np.intp)
        rows = np.ascontiguousarray(library.states[:, self._columns][applies], np.int32)
        keys = rows.view(f"V{rows.itemsize * len(self._columns)}").ravel().tolist()
        self._places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
        values = np.frombuffer(b"".join(self._places), np.int32).reshape(-1, len(self._columns))
        # One more value, which always matches, stands for the cases that ignore the concept.
        values = np.vstack([values, np.zeros(len(self._columns), np.int32)]).T
        self._codes = np.full(len(library), len(self._places), np.intp)
        self._codes[applies] = [self._places[key] for key in keys]
        self._totals = values.sum(axis=0, dtype=np.int64)
        self._measure = (distance or Constant(np.inf)).over(concept.features, values)
        self._key: bytes | None = None
        self._mismatches: NDArray[np.bool_] | None = None

    def compare(self, vector: Counts) -> bool:
        """Bring `distances` up to date for this query, and say whether they changed."""
        value = vector[self._columns]
        if (key := value.tobytes()) == self._key:
            return False
        table = self._measure(value).astype(np.float32)
        self._matches: int | NDArray[np.bool_] = (
            self._places.get(key, -1) if self._match is Match.EXACT else self._totals <= sum(value.tolist())
        )
        table[self._matches] = table[-1] = 0
        self.distances = table.take(self._codes, mode="wrap")  # the mode that checks bounds fastest
        self._key, self._mismatches = key, None
        return True

    def mismatches(self) -> NDArray[np.bool_]:
        if self._mismatches is None:
            table = np.ones(len(self._totals), np.bool_)
            table[self._matches] = table[-1] = False
            self._mismatches = table.take(self._codes, mode="wrap")
        return self._mismatches
