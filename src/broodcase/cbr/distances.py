"""Edit distances: what it costs to turn the query's value of a concept into a case's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from broodcase.cbr.library import Counts, Distances
from broodcase.errors import InputError

Measure = Callable[[Counts], Distances]


class EditDistance(Protocol):
    """What a `GeneralizeMethod` needs of a distance. `Constant` and `Costs` are the two that ship."""

    def over(self, features: Sequence[str], values: Counts) -> Measure:
        """A function from the query's features to its distance to each of `values`, [feature, value]."""


@dataclass(frozen=True)
class Constant:
    """An edit distance that is the same for any difference: `Constant(1000)`."""

    cost: float

    def over(self, features: Sequence[str], values: Counts) -> Measure:
        distances = np.full(values.shape[1], self.cost, np.float32)
        return lambda query: distances


@dataclass(frozen=True)
class Costs:
    """An edit distance that prices each unit of difference: `Costs(400)`, or `Costs({"grunts": 600})`.

    What the query lacks costs its full price. What it has beyond the case costs `surplus` times that.
    """

    each: float | Mapping[str, float]
    surplus: float = 1

    def over(self, features: Sequence[str], values: Counts) -> Measure:
        each = self.each if isinstance(self.each, Mapping) else dict.fromkeys(features, self.each)
        if unpriced := [name for name in features if name not in each]:
            raise InputError(f"no cost is given for the feature {unpriced[0]!r}")
        costs = [float(each[name]) for name in features]
        # distance = (case - shared) + surplus * (query - shared), where `shared` is the worth of what both
        # have. Only the few features that the query has can add to `shared`.
        rows = [row * np.float32(cost) for row, cost in zip(values.astype(np.float32), costs, strict=True)]
        worth = sum(rows, np.zeros(values.shape[1], np.float32))
        in_use = [bool(row.any()) for row in rows]

        def measure(query: Counts) -> Distances:
            shared, query_worth = np.zeros(len(worth), np.float32), 0.0
            for feature, count in enumerate(query.tolist()):
                if count:
                    query_worth += (amount := count * costs[feature])
                    if in_use[feature]:
                        shared += np.minimum(rows[feature], amount)
            shared *= -1 - self.surplus
            shared += worth
            shared += self.surplus * query_worth
            return shared

        return measure
