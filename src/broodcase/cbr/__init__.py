"""Case stores, conceptual neighborhoods and selection rules. Knows nothing of StarCraft.

docs/cbr.md is a tutorial.
"""

from broodcase.cbr.distances import Constant, Costs, EditDistance
from broodcase.cbr.library import CaseLibrary
from broodcase.cbr.methods import Concept, GeneralizeMethod, Match, RecallMethod
from broodcase.cbr.retrieval import Recalled, Retriever
from broodcase.cbr.selection import Best, Exponential, InverseDistance, SelectionRule

__all__ = [
    "Best",
    "CaseLibrary",
    "Concept",
    "Constant",
    "Costs",
    "EditDistance",
    "Exponential",
    "GeneralizeMethod",
    "InverseDistance",
    "Match",
    "RecallMethod",
    "Recalled",
    "Retriever",
    "SelectionRule",
]
