"""Selection rules: how likely each recalled case is to be the one retrieved."""

from dataclasses import dataclass

import numpy as np

from broodcase.cbr.library import Distances
from broodcase.errors import InputError


class SelectionRule:
    """Draws one recalled case by weight. A subclass says, in `weights`, how distance becomes weight."""

    def weights(self, distances: Distances) -> Distances:
        """The weight of each recalled case, from its distance. There is at least one."""
        raise NotImplementedError

    def select(self, distances: Distances, rng: np.random.Generator) -> int | None:
        """The index of the drawn case, or None if all are infinitely far away: none was recalled."""
        if not len(recalled := np.flatnonzero(distances < np.inf)):
            return None
        ends = self.weights(distances.take(recalled)).cumsum(dtype=np.float64)
        return int(recalled[ends.searchsorted(rng.random() * ends[-1], side="right")])


@dataclass(frozen=True)
class InverseDistance(SelectionRule):
    """The paper's rule: 1 / (delta + distance)."""

    delta: float

    def __post_init__(self) -> None:
        if not self.delta > 0:
            raise InputError(f"delta must be above 0, not {self.delta}")

    def weights(self, distances: Distances) -> Distances:
        weights: Distances = 1 / (distances + np.float32(self.delta))
        return weights


@dataclass(frozen=True)
class Exponential(SelectionRule):
    """A case `scale` further away than the nearest is e times less likely."""

    scale: float

    def __post_init__(self) -> None:
        if not self.scale > 0:
            raise InputError(f"scale must be above 0, not {self.scale}")

    def weights(self, distances: Distances) -> Distances:
        weights: Distances = np.exp((distances.min() - distances) / np.float32(self.scale))
        return weights


@dataclass(frozen=True)
class Best(SelectionRule):
    """The nearest case; one at random among equals."""

    def weights(self, distances: Distances) -> Distances:
        weights: Distances = (distances == distances.min()).astype(np.float32)
        return weights

    def select(self, distances: Distances, rng: np.random.Generator) -> int | None:
        if not len(distances) or (least := distances[distances.argmin()]) == np.inf:
            return None
        nearest = (distances == least).nonzero()[0]
        return int(nearest[int(rng.random() * len(nearest))])
