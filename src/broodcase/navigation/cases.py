"""The case base: retrieve, reuse and retain.

A Q-value is the sum of the values of the nearest case under each facet. The paper has one facet.
"""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import numpy as np
from pydantic import TypeAdapter, ValidationError

from broodcase.cbr.archive import Archive, reading
from broodcase.errors import InputError
from broodcase.game.arrays import Floats, Ints
from broodcase.navigation.attribute import Gauge
from broodcase.navigation.attributes import ATTRIBUTES
from broodcase.navigation.influence import InfluenceMaps
from broodcase.navigation.partition import Partition, distinct
from broodcase.navigation.recall import Description, Recall, Recaller
from broodcase.navigation.retrieval import FARTHEST
from broodcase.navigation.settings import ADVANCE, Settings
from broodcase.shipped import base_path

KIND, VERSION = "navigation cases", 1
_PARTS = ("descriptions", "values", "visits")
_KEPT_SHARE = 0.9  # of `max_cases`, after pruning
_LARGEST = 1e24  # of a value or a count of visits, so that sums and products of them stay finite


class NavigationCases:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.games = 0  # that it has learned from
        self.values: Floats = np.zeros(0, np.float32)
        self.visits: Floats = np.zeros(0, np.float32)  # how often each value's action was taken
        self.partitions = [Partition(facet, settings) for facet in settings.facets]
        if not any(facet.solves in ("moves", "faced move") for facet in settings.facets):
            raise ValueError("no facet values the moves")
        columns = dict.fromkeys(column for partition in self.partitions for column in partition.columns)
        ordered = sorted(columns, key=lambda column: ATTRIBUTES[column[0]].faced)
        self._rows = [
            np.array([ordered.index(column) for column in partition.columns]) for partition in self.partitions
        ]
        self.levels = [len(ATTRIBUTES[name].unlikeness) for name, _ in ordered]  # of each described column
        attributes = [ATTRIBUTES[name] for name, cell in ordered if cell == 0]
        acting = {ATTRIBUTES[name] for f in settings.facets if f.solves != "situation" for name in f.weights}
        plain = [attribute for attribute in attributes if not attribute.faced]
        self._plain_gauge, self._acting_gauge = Gauge(plain), Gauge(plain, unread=set(plain) - acting)
        self._faced_gauge = Gauge([attribute for attribute in attributes if attribute.faced])
        self._recaller: Recaller | None = None

    def __len__(self) -> int:
        return sum(map(len, self.partitions))

    @property
    def coverage(self) -> float:
        """The share of the pairs of a case and an action that have been tried."""
        return float(np.count_nonzero(self.visits) / max(len(self.visits), 1))

    def summary(self) -> dict[str, Any]:
        return {"cases": len(self), "coverage": self.coverage, "games_trained": self.games}

    def describe(self, maps: InfluenceMaps, only_to_act: bool = False) -> Description:
        """`only_to_act` leaves out what no facet but those of the situation compares."""
        plain, units = self._acting_gauge if only_to_act else self._plain_gauge, len(maps.actors.key)
        return Description(plain.levels(maps, units), self._faced_gauge.levels(maps, len(maps.east), units))

    def recall(self, description: Description) -> Recall:
        """Retrieve the nearest case under each facet, for each unit and each move that it might face."""
        if self._recaller is None:
            self._recaller = Recaller(self.partitions, self._rows, len(description.plain))
        return self._recaller.recall(description)

    def action_values(self, recall: Recall) -> Floats:
        """[action, unit]: Q, less whatever the facets of the situation add to all actions alike."""
        moves: Floats = self.values.take(recall.moves).sum(axis=0)
        if not len(recall.attacks):
            return moves
        return np.concatenate([moves, self.values.take(recall.attacks).sum(axis=0)])

    def similarities(self, levels: Ints) -> tuple[Ints, Floats]:
        """[facet, unit]: the nearest case to each of `Description.facing`, and how similar it is."""
        found = [s.index.nearest(levels[rows]) for s, rows in zip(self.partitions, self._rows, strict=True)]
        cases, distances = np.array(found).swapaxes(0, 1)
        return cases, 1 - distances / FARTHEST

    def retain(self, levels: Ints) -> None:
        """Make cases of whichever of `Description.facing` are new enough."""
        for partition, rows in zip(self.partitions, self._rows, strict=True):
            novel = partition.novel(levels[rows], self.settings.threshold)
            if novel.size:
                values = np.zeros((novel.shape[1], partition.solutions), np.float32)
                if self.settings.warm_start and len(partition):
                    values = self.values[partition.value_slots(partition.index.nearest(novel)[0])]
                elif partition.facet.solves == "attacks":
                    facets = sum(facet.solves == "attacks" for facet in self.settings.facets)
                    values[:, ADVANCE] = self.settings.advance_value / facets
                self._add(partition, novel, values, np.zeros_like(values))

    def prune(self) -> bool:
        """If the base is over full, drop the least used cases, and say so: all slots have then moved."""
        if len(self) <= self.settings.max_cases:
            return False
        uses = [self.visits[partition.value_slots()].sum(axis=1) for partition in self.partitions]
        for partition_uses in uses:
            partition_uses[partition_uses.argmax()] = np.inf  # no facet is left empty
        kept = np.zeros(len(self), np.bool_)
        room = max(int(self.settings.max_cases * _KEPT_SHARE), len(uses))
        kept[np.argsort(-np.concatenate(uses), kind="stable")[:room]] = True
        by_partition = np.split(kept, np.cumsum([len(partition) for partition in self.partitions])[:-1])
        self._fill(
            [self.cases_of(s, np.flatnonzero(k)) for s, k in zip(self.partitions, by_partition, strict=True)]
        )
        return True

    def cases_of(
        self, partition: Partition, cases: Ints | slice = slice(None)
    ) -> tuple[Ints, Floats, Floats]:
        """Their descriptions, [column, case], and their values and visits, [case, solution]."""
        slots = partition.value_slots(cases)
        return partition.descriptions[:, cases], self.values[slots], self.visits[slots]

    def check_values(self) -> None:
        if not _in_range(self.values):
            raise InputError("the values grew without bound; lower the learner's rate, replays or rewards")

    def save(self, path: Path) -> None:
        self.check_values()
        arrays = {
            f"{name}_{facet}": array
            for facet, partition in enumerate(self.partitions)
            for name, array in zip(_PARTS, self.cases_of(partition), strict=True)
        }
        Archive(KIND, VERSION, {"games": self.games, "learner": asdict(self.settings)}, arrays).save(path)

    @classmethod
    def load(cls, name_or_path: str | Path) -> Self:
        with reading(base_path(name_or_path), KIND, VERSION) as archive:
            try:
                base = cls(TypeAdapter(Settings).validate_python(archive.settings["learner"]))
            except ValidationError as errors:
                error = errors.errors()[0]
                raise InputError(f"bad setting {'.'.join(map(str, error['loc']))}: {error['msg']}") from None
            base.games = int(archive.settings["games"])
            base._fill(
                [
                    _checked(partition, *(archive.arrays[f"{name}_{facet}"] for name in _PARTS))
                    for facet, partition in enumerate(base.partitions)
                ]
            )
            return base

    @classmethod
    def merged(cls, bases: Sequence[Self]) -> Self:
        """All their cases. Where they differ on a value, each counts by how often it has tried it."""
        first = bases[0].settings
        if any(
            (base.settings.facets, base.settings.actions) != (first.facets, first.actions) for base in bases
        ):
            raise InputError("navigation case bases with different facets or actions cannot be merged")
        whole = cls(first)
        whole.games = sum(base.games for base in bases)
        contents = []
        for partitions in zip(*(base.partitions for base in bases), strict=True):
            descriptions = distinct(
                np.concatenate([partition.descriptions for partition in partitions], axis=1)
            )
            values, visits = [], []
            for base, partition in zip(bases, partitions, strict=True):
                cases, distances = partition.index.nearest(descriptions)
                _, its_values, its_visits = base.cases_of(partition, cases)
                values.append(its_values)
                visits.append(its_visits * (distances == 0)[:, None])
            mean = np.average(values, axis=0, weights=np.array(visits) + 1e-3)
            contents.append((descriptions, mean, np.sum(visits, axis=0)))
        whole._fill(contents)
        whole.prune()
        return whole

    def _fill(self, contents: Sequence[tuple[Ints, Floats, Floats]]) -> None:
        self.values = self.visits = np.zeros(0, np.float32)
        for partition, cases in zip(self.partitions, contents, strict=True):
            partition.clear()
            self._add(partition, *cases)

    def _add(self, partition: Partition, descriptions: Ints, values: Floats, visits: Floats) -> None:
        partition.add(descriptions, len(self.values))
        self.values = np.concatenate([self.values, values.ravel()], dtype=np.float32)
        self.visits = np.concatenate([self.visits, visits.ravel()], dtype=np.float32)
        self._recaller = None


def _checked(
    partition: Partition, descriptions: Ints, values: Floats, visits: Floats
) -> tuple[Ints, Floats, Floats]:
    shape = len(values), partition.solutions
    levels = np.array([len(table) for table in partition.penalties])[:, None]
    fits = (descriptions.shape, values.shape, visits.shape) == ((len(levels), len(values)), shape, shape)
    if not (fits and len(values) and descriptions.dtype == np.uint8 and (descriptions < levels).all()):
        raise ValueError("its cases do not fit its settings")
    if not (_in_range(values) and _in_range(visits) and (visits >= 0).all()):
        raise ValueError("a value is out of range")
    return descriptions, values, visits


def _in_range(values: Floats) -> bool:
    return float(np.abs(values).max(initial=0)) <= _LARGEST
