"""A navigation case base: how well tried the cases of each facet are, and what they have learned."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from broodcase.navigation.cases import KIND, NavigationCases
from broodcase.navigation.partition import Partition
from broodcase.navigation.settings import ATTACKS
from broodcase.navigation.wording import case_text, in_words
from broodcase.viewer.exports import Table
from broodcase.viewer.inspection.contents import Contents, lines_of, printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CASES_SHOWN, _WELL_TRIED = 3, 0.01  # a case is shown only if it has this share of its facet's visits


def inspect(path: Path) -> Contents:
    base = NavigationCases.read(path)
    settings = asdict(base.settings)
    del settings["facets"]
    summary = {
        "kind": KIND,
        **base.summary(),
        "trained_on": [
            {"scenario": run.scenario.get("name") or "unnamed", "seed": run.seed, "release": run.release}
            for run in base.origins
        ],
        "facets": {_title(partition): len(partition) for partition in base.partitions},
        "settings": settings,
    }

    def draw(coverage: "Axes", policy: "Axes") -> None:
        _draw_coverage(base, coverage)
        _draw_policy(base, policy)

    return Contents(summary, lambda: _table(base), draw, "\n".join(_lines(base, summary)))


def _lines(base: NavigationCases, summary: dict[str, Any]) -> Iterator[str]:
    runs = [
        f"{run['scenario']}, seed {run['seed']}, release {run['release']}" for run in summary["trained_on"]
    ]
    yield from lines_of({"kind": KIND, **base.summary(), "trained_on": runs or "not recorded"})
    for kind in dict.fromkeys(partition.facet.solves for partition in base.partitions):
        partitions = [partition for partition in base.partitions if partition.facet.solves == kind]
        yield f"  facets for {kind}"
        yield from (
            f"    {len(each):>6,} cases of {printable(', '.join(each.attributes))}" for each in partitions
        )
        if kind != "situation":  # which adds the same to every action
            for value, words in _telling_cases(base, partitions):
                yield textwrap.fill(
                    printable(words), 100, initial_indent=f"    {value:>+9.2f}  ", subsequent_indent=" " * 15
                )
    reward = {key: value for key, value in summary["settings"]["reward"].items() if value}
    yield from lines_of({"settings": summary["settings"] | {"reward": reward}})


def _telling_cases(base: NavigationCases, partitions: list[Partition]) -> list[tuple[float, str]]:
    """The well-tried cases that add most to an action's value, and those that add least, in words."""
    found = []
    for partition in partitions:
        descriptions, values, visits = base.cases_of(partition)
        for case, solution in np.argwhere(visits >= max(_WELL_TRIED * visits.sum(), 1)).tolist():
            action = _actions(base, partition)[solution].removeprefix("faced ")
            words = case_text(partition, descriptions[:, case]).contents
            found.append((float(values[case, solution]), f"to {action}, with {words}"))
    found.sort(reverse=True)
    return found[:_CASES_SHOWN] + found[_CASES_SHOWN:][-_CASES_SHOWN:]


def _title(partition: Partition) -> str:
    return f"{partition.facet.solves}: {', '.join(dict(partition.columns))}"


def _actions(base: NavigationCases, partition: Partition) -> tuple[str, ...]:
    moves = base.settings.actions[: base.settings.directions]
    return {"moves": moves, "attacks": ATTACKS}.get(partition.facet.solves, (partition.facet.solves,))


def _table(base: NavigationCases) -> Table:
    """A row for each value of each case. An attribute that a facet does not compare is left blank."""
    names = dict.fromkeys(name for partition in base.partitions for name, _ in partition.columns)
    table: dict[str, list[Any]] = {name: [] for name in ("facet", "case", "action", "q", "visits", *names)}
    for facet, partition in enumerate(base.partitions):
        descriptions, values, visits = base.cases_of(partition)
        case = np.repeat(np.arange(len(partition)), partition.solutions)
        table["facet"] += [facet] * len(case)
        table["case"] += case.tolist()
        table["action"] += _actions(base, partition) * len(partition)
        table["q"] += list(values.ravel())
        table["visits"] += list(visits.ravel())
        for name in names:
            cells = descriptions[[column == name for column, _ in partition.columns]]
            table[name] += [_cell(partition, name, levels) for levels in cells.T[case].tolist()]
    return table


def _cell(partition: Partition, name: str, levels: list[int]) -> str:
    """The paper's maps have no words, so they keep a level for each of their cells."""
    if len(levels) == 1:
        return in_words(name, partition.attributes[name], levels)
    return " ".join(map(str, levels))


def _draw_coverage(base: NavigationCases, axes: "Axes") -> None:
    counts = np.array(
        [
            np.histogram(base.cases_of(partition)[2], (0, 1, 10, 100, np.inf))[0]
            for partition in base.partitions
        ]
    )
    shares = counts / counts.sum(axis=1, keepdims=True)
    for band, label in enumerate(("never tried", "1 to 9", "10 to 99", "100 or more")):
        axes.barh(range(len(shares)), shares[:, band], left=shares[:, :band].sum(axis=1), label=label)
    axes.set_yticks(range(len(shares)), [_title(partition) for partition in base.partitions], fontsize=6)
    axes.set(title="Coverage", xlabel="share of the values, by how often they were tried")
    axes.legend(fontsize="small")


def _draw_policy(base: NavigationCases, axes: "Axes") -> None:
    """With cases of a move or a candidate: what each level adds to it. Otherwise: each case's best move."""
    curves: dict[str, Any] = {}
    for partition in base.partitions:
        descriptions, values, visits = base.cases_of(partition)
        for (name, _), levels in zip(partition.columns, descriptions, strict=True):
            if (attribute := partition.attributes[name]).faced or attribute.candidate:
                size, weights = len(attribute.unlikeness), visits[:, 0] + 1e-6
                totals = np.bincount(levels, weights, size)
                means = np.bincount(levels, weights * values[:, 0], size) / np.where(totals, totals, np.nan)
                curves[name] = curves.get(name, 0) + means - np.nanmean(means)
    for index, (name, curve) in enumerate(curves.items()):
        axes.plot(curve, label=name, linestyle="-" if index < 10 else "--")
    if curves:
        axes.set(title="Policy", xlabel="level of the attribute", ylabel="what it adds to an action's value")
        axes.legend(fontsize="x-small", ncols=2)
        return
    partition = max(base.partitions, key=lambda partition: partition.solutions)
    best = np.bincount(base.cases_of(partition)[1].argmax(axis=1), minlength=partition.solutions)
    axes.bar(_actions(base, partition), best)
    axes.set(title="Policy", xlabel="best move (degrees clockwise from east)", ylabel="cases")
