"""Turning the decisions that an agent reports into the tables of a trace."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from broodcase.game.decisions import (
    BuildDecision,
    BuildProgress,
    CaseText,
    Fate,
    Note,
    SquadDecision,
    UnitDecisions,
)
from broodcase.replays.trace_tables import ROWS, Labels, Tables, joined, table_of

MAX_TERMS = 2_000_000  # with the spots. Past it, every other round is dropped, and half as many are taken
CASES_KEPT = 8  # of each build decision
_UNIT_TABLES = "unit_decisions", "candidates", "terms", "readings", "spots"


class _Round(NamedTuple):
    """One frame's unit decisions. A term's case is still its number in the base, or ~label for a bonus."""

    frame: int
    base: int  # a label
    tables: Tables

    @property
    def size(self) -> int:
        return len(self.tables["terms"]) + len(self.tables["spots"])


class UnitLog:
    """Keeps the unit decisions of one frame in every `period_frames`, or fewer once they mount up."""

    def __init__(self, labels: Labels, period_frames: int) -> None:
        self._labels, self._period_frames = labels, period_frames
        self._rounds: list[_Round] = []
        self._size = 0
        self._last_frame = -period_frames
        self._describers: dict[int, Callable[[int], CaseText]] = {}  # by base
        self._case_rows: dict[tuple[int, int], tuple[int, ...]] = {}  # by base and number

    def add(self, decisions: UnitDecisions, now: int) -> None:
        if self._last_frame < now < self._last_frame + self._period_frames:
            return
        if self._size > MAX_TERMS:
            kept = set(sorted({each.frame for each in self._rounds})[::2])
            self._rounds = [each for each in self._rounds if each.frame in kept]
            self._period_frames *= 2
            self._size = sum(each.size for each in self._rounds)
        base = self._labels[decisions.base]
        self._describers[base] = decisions.describe
        self._rounds.append(_Round(now, base, self._choices(decisions) | self._maps(decisions)))
        self._size += self._rounds[-1].size
        self._last_frame = now

    def tables(self) -> Tables:
        tables = {
            name: joined(ROWS[name], [each.tables[name] for each in self._rounds]) for name in _UNIT_TABLES
        }
        bases = np.array([each.base for each in self._rounds], np.int32)
        bases = bases.repeat([len(each.tables["terms"]) for each in self._rounds])
        terms, cases = tables["terms"], list[tuple[int, ...]]()
        for base in self._describers:
            numbers, places = np.unique(terms["case"][bases == base], return_inverse=True)
            terms["case"][bases == base] = places + len(cases)
            cases += [self._case_row(base, number) for number in numbers.tolist()]
        return tables | {"cases": np.array(cases, ROWS["cases"])}

    def _case_row(self, base: int, number: int) -> tuple[int, ...]:
        if number < 0:
            return base, -1, self._labels["bonus"], ~number
        if (base, number) not in self._case_rows:
            texts = self._describers[base](number)
            self._case_rows[base, number] = base, number, *(self._labels[text] for text in texts)
        return self._case_rows[base, number]

    def _choices(self, made: UnitDecisions) -> Tables:
        layers: list[tuple[Any, ...]] = [(made.cases >= 0, made.cases, made.shares, made.similarities)]
        for reason, bonus in made.bonuses.items():
            share = np.broadcast_to(bonus, made.values.shape)[..., None]
            layers.append(
                (share != 0, np.full(share.shape, ~self._labels[reason]), share, np.ones_like(share))
            )
        is_term, cases, shares, similarities = (
            np.concatenate(each, axis=2) for each in zip(*layers, strict=True)
        )
        is_term &= np.isfinite(made.values)[..., None]
        return {
            "unit_decisions": table_of(
                "unit_decisions",
                frame=made.frame,
                id=made.units,
                chosen=made.chosen,
                exploring=made.exploring,
                candidates=len(made.labels),
                readings=len(made.maps),
            ),
            "candidates": table_of(
                "candidates",
                label=[self._labels[label] for label in made.labels],
                heading=made.headings,
                target=made.targets,
                value=made.values,
                terms=is_term.sum(axis=2),
            ),
            "terms": table_of(
                "terms", case=cases[is_term], share=shares[is_term], similarity=similarities[is_term]
            ),
        }

    def _maps(self, made: UnitDecisions) -> Tables:
        if not made.maps:
            return {name: np.zeros(0, ROWS[name]) for name in ("readings", "spots")}
        names, east, south, values = zip(*made.maps, strict=True)
        sizes = [each.shape[1] for each in values]
        peaks = np.stack([each.max(axis=1, initial=0) for each in values], axis=1).astype(np.float32)
        dx, dy, levels = (np.concatenate(each, axis=1) for each in (east, south, values))
        levels = levels.clip(min=0) * (255 / np.maximum(peaks, 1e-9)).repeat(sizes, axis=1)
        return {
            "readings": table_of(
                "readings", name=[self._labels[name] for name in names], peak=peaks, spots=sizes
            ),
            "spots": table_of("spots", dx=np.rint(dx), dy=np.rint(dy), level=np.rint(levels)),
        }


@dataclass
class _Build:
    decision: BuildDecision
    fate: Fate
    why: str = ""
    ordered_frame: int = -1
    settled_frame: int = -1


class BuildLog:
    """Keeps every build decision, with the latest news of it."""

    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        self._builds: list[_Build] = []
        self._numbered: dict[int, _Build] = {}

    def add(self, news: BuildDecision | BuildProgress) -> None:
        if isinstance(news, BuildDecision):
            self._builds.append(_Build(news, Fate.UNKNOWN if news.number < 0 else Fate.QUEUED))
            self._numbered[news.number] = self._builds[-1]
        elif build := self._numbered.get(news.number):
            build.fate, build.why = news.fate, news.why
            if news.fate == Fate.ORDERED:
                build.ordered_frame = news.frame
            else:
                build.settled_frame = news.frame

    def tables(self) -> Tables:
        labels, builds, recalls = self._labels, [], []
        for build in self._builds:
            made, cases = build.decision, build.decision.recalled[:CASES_KEPT]
            choice = made.frame, labels[made.chosen], labels[made.source], labels[made.reason]
            fate = build.fate, labels[build.why], build.ordered_frame, build.settled_frame
            builds.append((*choice, *fate, len(cases)))
            for case in cases:
                texts = labels[case.action], labels[case.generalized], labels[case.line]
                recalls.append((case.case, case.distance, case.weight, *texts))
        return _from_rows(builds=builds, recalls=recalls)


def squad_tables(samples: Sequence[Sequence[SquadDecision | Note]], labels: Labels) -> Tables:
    """The squads and notes that held at each sample."""
    squads, notes = [], []
    members: list[int] = []
    stance_values: list[tuple[int, float]] = []
    for sample, standing in enumerate(samples):
        for each in standing:
            if isinstance(each, Note):
                notes.append((sample, labels[each.topic], labels[each.text]))
                continue
            texts = (labels[text] for text in (each.name, each.job, each.activity, each.stance, each.reason))
            odds = np.nan if each.odds is None else each.odds
            squads.append((sample, *texts, *each.goal, odds, len(each.units), len(each.stance_values)))
            members += sorted(each.units)
            stance_values += [(labels[stance], value) for stance, value in each.stance_values.items()]
    tables = _from_rows(squads=squads, stance_values=stance_values, notes=notes)
    return tables | {"members": table_of("members", id=members)}


def _from_rows(**rows: Sequence[tuple[Any, ...]]) -> Tables:
    return {name: np.array(each, ROWS[name]) for name, each in rows.items()}
