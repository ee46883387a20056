"""Cases as a matrix of whole-number features, each row with its behavior."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from broodcase.errors import InputError, unknown

Behavior = TypeVar("Behavior", bound=Hashable)
Counts = NDArray[np.integer[Any]]
Distances = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class CaseLibrary(Generic[Behavior]):
    """The cases that a `Retriever` searches. A case is a state, as whole numbers, and a behavior.

    >>> library = CaseLibrary.of(["peons", "grunts"], [({"peons": 5}, "train grunt")])
    >>> library.states.tolist(), library.behaviors
    ([[5, 0]], ['train grunt'])
    """

    features: Sequence[str]
    states: Counts  # [case, feature]
    behaviors: Sequence[Behavior]  # one for each case

    def __post_init__(self) -> None:
        if self.states.shape != (len(self.behaviors), len(self.features)):
            raise InputError("states must have a row for each behavior and a column for each feature")

    def __len__(self) -> int:
        return len(self.behaviors)

    @classmethod
    def of(
        cls, features: Sequence[str], cases: Iterable[tuple[Mapping[str, int], Behavior]]
    ) -> "CaseLibrary[Behavior]":
        """From pairs of a state and a behavior. A feature that a state leaves out is 0."""
        pairs = list(cases)
        library = cls(features, np.zeros((len(pairs), len(features)), np.int32), [pair[1] for pair in pairs])
        for row, (state, _) in zip(library.states, pairs, strict=True):
            row[:] = library.vector(state)
        return library

    def columns(self, features: Iterable[str]) -> list[int]:
        """Where these features are in a row of `states`."""
        places = {name: place for place, name in enumerate(self.features)}
        try:
            return [places[name] for name in features]
        except KeyError as error:
            raise unknown("feature", str(error.args[0]), self.features) from None

    def vector(self, state: Mapping[str, int]) -> Counts:
        """A state given by name, as a row like those of `states`."""
        values = np.array(list(state.values()))
        if ((values < 0) | (values >= 2**31) | (values % 1 != 0)).any():
            raise InputError(f"features are whole numbers from 0 up, unlike those of {dict(state)}")
        vector = np.zeros(len(self.features), np.int32)
        vector[self.columns(state)] = values
        return vector
