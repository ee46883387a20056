"""The domain knowledge that a user declares: concepts, recall methods and generalize methods."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Generic, NamedTuple

from broodcase.cbr.distances import EditDistance
from broodcase.cbr.library import Behavior


class Concept(NamedTuple):
    """Features that are matched, and generalized, together: `Concept("army", ("grunts", "ogres"))`."""

    name: str
    features: tuple[str, ...]


class Match(Enum):
    """When a query's value of a concept counts as matching a case's."""

    EXACT = "every feature is equal"
    AT_LEAST = "the query's features add up to at least the case's"


@dataclass(frozen=True)
class RecallMethod(Generic[Behavior]):
    """Recalls the cases of some behaviors, by matching a subset of the concepts.

    RecallMethod("train worker", ["train peon"], {tech: Match.EXACT, workers: Match.AT_LEAST})
    """

    name: str
    behaviors: Collection[Behavior]
    concepts: Mapping[Concept, Match]
    precondition: Callable[[Mapping[str, int], Behavior], bool] | None = None  # of the query and a behavior


class GeneralizeMethod(NamedTuple):
    """Lets a concept fail to match, at an edit distance: `GeneralizeMethod(workers, Costs(400))`."""

    concept: Concept
    distance: EditDistance
