"""What one match taught a navigation case base, and adding that to a base that may have moved on since."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from broodcase.cbr.archive import Archive, reading
from broodcase.errors import InputError
from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.navigation.cases import NavigationCases, check_cases
from broodcase.navigation.merging import differences, meaning_of
from broodcase.navigation.partition import Partition

KIND, VERSION = "navigation lesson", 1
_UNVISITED_WEIGHT = 0.1  # a value also moves a little when another action is taken; this is beside one visit


class _Changed(NamedTuple):
    """The cases of one facet that the match made or changed."""

    descriptions: Ints  # [column, case]
    values: Floats  # [case, solution], as the match left them
    visits_before: Floats
    visits_added: Floats


@dataclass(frozen=True)
class Lesson:
    """The difference between a base before a match and after it: `Lesson.between(before, after)`."""

    meaning: dict[str, Any]  # see `merging.meaning_of`
    facets: tuple[_Changed, ...]

    @classmethod
    def between(cls, before: NavigationCases, after: NavigationCases) -> Self:
        facets = []
        for old, new in zip(before.partitions, after.partitions, strict=True):
            descriptions, values, visits = after.cases_of(new)
            cases, known = _find(old, descriptions)
            _, old_values, old_visits = before.cases_of(old, cases)
            old_visits = old_visits * known[:, None]
            added = np.maximum(visits - old_visits, 0)  # a case may have been pruned and made again
            changed = ~known | (values != old_values).any(axis=1) | added.any(axis=1)
            facets.append(
                _Changed(descriptions[:, changed], values[changed], old_visits[changed], added[changed])
            )
        return cls(meaning_of(after.settings), tuple(facets))

    def teach(self, base: NavigationCases) -> None:
        """Add this lesson to `base`.

        A value that no other match has visited since this one began becomes what this match made it.
        Otherwise it becomes the mean of the two, weighted by the visits that each has added. Adding up the
        changes instead would overshoot, as matches that start alike all correct the same error.
        """
        if unlike := differences(meaning_of(base.settings), self.meaning):
            raise InputError(f"the file and the match have different {unlike}")
        for partition, changed in zip(base.partitions, self.facets, strict=True):
            for visits in changed.visits_before, changed.visits_added:
                check_cases(partition, changed.descriptions, changed.values, visits)
        for partition, changed in zip(base.partitions, self.facets, strict=True):
            if len(changed.values):
                _teach_facet(base, partition, changed)
        base.games += 1
        base.prune()

    def save(self, path: Path) -> None:
        arrays = {
            f"{name}_{facet}": array
            for facet, changed in enumerate(self.facets)
            for name, array in changed._asdict().items()
        }
        Archive(KIND, VERSION, self.meaning, arrays).save(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        with reading(path, KIND, VERSION) as archive:
            facets = tuple(
                _Changed._make(archive.arrays[f"{name}_{facet}"] for name in _Changed._fields)
                for facet in range(len(archive.settings["facets"]))
            )
            return cls(archive.settings, facets)


def _teach_facet(base: NavigationCases, partition: Partition, changed: _Changed) -> None:
    cases, known = _find(partition, changed.descriptions)
    slots, own_visits = partition.value_slots(cases[known]), changed.visits_added[known]
    others_visits = np.maximum(base.visits[slots] - changed.visits_before[known], 0)
    others_share = others_visits / (others_visits + own_visits + _UNVISITED_WEIGHT)
    base.values[slots] = others_share * base.values[slots] + (1 - others_share) * changed.values[known]
    base.visits[slots] += own_visits
    if (new := ~known).any():
        base.add(partition, changed.descriptions[:, new], changed.values[new], changed.visits_added[new])


def _find(partition: Partition, descriptions: Ints) -> tuple[Ints, Bools]:
    """The nearest case to each description, and whether it is that very case."""
    cases, distances = partition.index.nearest(descriptions)
    return cases, distances == 0
