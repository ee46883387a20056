"""The case base: retrieve, reuse and retain.

A Q-value is the sum of the values of the nearest case under each facet. The paper has one facet.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from pydantic import TypeAdapter, ValidationError

from broodcase.cbr.archive import Archive, reading
from broodcase.errors import InputError
from broodcase.game.arrays import Floats, Ints
from broodcase.navigation.attribute import Gauge
from broodcase.navigation.influence import InfluenceMaps
from broodcase.navigation.partition import Partition, attributes_of
from broodcase.navigation.recall import Description, Recall, Recaller
from broodcase.navigation.retrieval import FARTHEST
from broodcase.navigation.settings import ADVANCE, Settings
from broodcase.navigation.user_parts import UserAttribute, supplied
from broodcase.shipped import base_path

KIND, VERSION = "navigation cases", 2  # 2 added the fighting base; the arrays are laid out as in 1
_PARTS = ("descriptions", "values", "visits")
_KEPT_SHARE = 0.9  # of `max_cases`, after pruning
_LARGEST = 1e24  # of a value or a count of visits, so that sums and products of them stay finite


class Origin(NamedTuple):
    """One run that trained a base. `lab.training.origins` writes it, and plays its scenario again."""

    scenario: dict[str, Any]  # with the keys of a scenario's file
    seed: int
    release: str


class NavigationCases:
    """The cases that steer single units, with a value and a count of visits for each case and action.

    It starts empty, from a learner's `Settings`, or is loaded from a file or by a shipped base's name.

    >>> NavigationCases.load("fighting").settings.fights
    True
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.games = 0  # that it has learned from
        self.lessons: tuple[str, ...] = ()  # the lesson files that it holds: see `cbr.retention`
        self.origins: tuple[Origin, ...] = ()  # the earliest first
        self.values: Floats = np.zeros(0, np.float32)
        self.visits: Floats = np.zeros(0, np.float32)  # how often each value's action was taken
        self._known = attributes_of(settings)
        self.partitions = [Partition(facet, settings, self._known) for facet in settings.facets]
        self._recaller: Recaller | None = None
        if not settings.by_candidates:  # a fighting base is read through a `fighting.retrieval.CaseTable`
            self._prepare_to_describe()

    def _prepare_to_describe(self) -> None:
        settings, known = self.settings, self._known
        if not any(facet.solves in ("moves", "faced move") for facet in settings.facets):
            raise ValueError("no facet values the moves")
        columns = dict.fromkeys(column for partition in self.partitions for column in partition.columns)
        ordered = sorted(columns, key=lambda column: known[column[0]].faced)
        self._rows = [
            np.array([ordered.index(column) for column in partition.columns]) for partition in self.partitions
        ]
        self.levels = [len(known[name].unlikeness) for name, _ in ordered]  # of each described column
        attributes = [known[name] for name, cell in ordered if cell == 0]
        acting = {known[name] for f in settings.facets if f.solves != "situation" for name in f.weights}
        plain = [attribute for attribute in attributes if not attribute.faced]
        self._plain_gauge, self._acting_gauge = Gauge(plain), Gauge(plain, unread=set(plain) - acting)
        self._faced_gauge = Gauge([attribute for attribute in attributes if attribute.faced])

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
            self.retain_in(partition, levels[rows])

    def retain_in(self, partition: Partition, descriptions: Ints) -> None:
        """Make cases of whichever of these descriptions under one facet, [column, case], are new enough."""
        novel = partition.novel(descriptions, self.settings.threshold)
        if novel.size:
            values = np.zeros((novel.shape[1], partition.solutions), np.float32)
            if self.settings.warm_start and len(partition):
                values = self.values[partition.value_slots(partition.index.nearest(novel)[0])]
            elif partition.facet.solves == "attacks":
                facets = sum(facet.solves == "attacks" for facet in self.settings.facets)
                values[:, ADVANCE] = self.settings.advance_value / facets
            self.add(partition, novel, values, np.zeros_like(values))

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
        self.to_archive().save(path)

    def to_archive(self) -> Archive:
        self.check_values()
        arrays = {
            f"{name}_{facet}": array
            for facet, partition in enumerate(self.partitions)
            for name, array in zip(_PARTS, self.cases_of(partition), strict=True)
        }
        header = {"games": self.games, "learner": asdict(self.settings), "lessons": self.lessons}
        origins = [origin._asdict() for origin in self.origins]
        return Archive(KIND, VERSION, header | {"origins": origins}, arrays)

    @classmethod
    def load(cls, name_or_path: str | Path, attributes: Mapping[str, UserAttribute] | None = None) -> Self:
        """A base that has a user's attributes needs their code: pass `scenario.user_attributes()`."""
        with reading(base_path(name_or_path), KIND, VERSION) as archive:
            return cls.from_archive(archive, attributes or {})

    @classmethod
    def read(cls, name_or_path: str | Path) -> Self:
        """A base that is only to be looked at or merged, and so needs no code of a user's."""
        with reading(base_path(name_or_path), KIND, VERSION) as archive:
            return cls.from_archive(archive)

    @classmethod
    def from_archive(cls, archive: Archive, attributes: Mapping[str, UserAttribute] | None = None) -> Self:
        try:
            settings = TypeAdapter(Settings).validate_python(archive.settings["learner"])
        except ValidationError as errors:
            error = errors.errors()[0]
            raise InputError(f"bad setting {'.'.join(map(str, error['loc']))}: {error['msg']}") from None
        if attributes is not None:
            settings = replace(settings, user_attributes=supplied(settings.user_attributes, attributes))
        base = cls(settings)
        base.origins = tuple(
            Origin(dict(run["scenario"]), int(run["seed"]), str(run["release"]))
            for run in archive.settings.get("origins", ())
        )
        base.games = int(archive.settings["games"])
        base.lessons = tuple(map(str, archive.settings.get("lessons", ())))
        for facet, partition in enumerate(base.partitions):
            descriptions, values, visits = (archive.arrays[f"{name}_{facet}"] for name in _PARTS)
            check_cases(partition, descriptions, values, visits)
            if not len(values):
                raise ValueError("a facet has no cases")
            base.add(partition, descriptions, values, visits)
        return base

    def copy(self) -> Self:
        twin = type(self)(self.settings)
        twin.games, twin.lessons, twin.origins = self.games, self.lessons, self.origins
        twin._fill([self.cases_of(partition) for partition in self.partitions])
        return twin

    def _fill(self, contents: Sequence[tuple[Ints, Floats, Floats]]) -> None:
        self.values = self.visits = np.zeros(0, np.float32)
        for partition, cases in zip(self.partitions, contents, strict=True):
            partition.clear()
            self.add(partition, *cases)

    def add(self, partition: Partition, descriptions: Ints, values: Floats, visits: Floats) -> None:
        """Append cases, in the form that `cases_of` gives, to one of this base's partitions."""
        partition.add(descriptions, len(self.values))
        self.values = np.concatenate([self.values, values.ravel()], dtype=np.float32)
        self.visits = np.concatenate([self.visits, visits.ravel()], dtype=np.float32)
        self._recaller = None


def check_cases(partition: Partition, descriptions: Ints, values: Floats, visits: Floats) -> None:
    """Refuse cases from a file that the partition could not hold."""
    shape = descriptions.size // len(partition.penalties), partition.solutions
    levels = np.array([len(table) for table in partition.penalties])[:, None]
    fits = (descriptions.shape, values.shape, visits.shape) == ((len(levels), shape[0]), shape, shape)
    if not (fits and descriptions.dtype == np.uint8 and (descriptions < levels).all()):
        raise InputError("damaged: its cases do not fit its settings")
    if not (_in_range(values) and _in_range(visits) and (visits >= 0).all()):
        raise InputError("damaged: a value is out of range")


def _in_range(values: Floats) -> bool:
    return values.dtype.kind in "fiu" and float(np.abs(values).max(initial=0)) <= _LARGEST
