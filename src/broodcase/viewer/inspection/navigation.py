"""A navigation case base: how well tried the cases of each facet are, and what they have learned."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from broodcase.navigation.cases import KIND, NavigationCases
from broodcase.navigation.partition import Partition
from broodcase.navigation.settings import ATTACKS
from broodcase.viewer.exports import Table
from broodcase.viewer.inspection.contents import Contents

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def inspect(path: Path) -> Contents:
    base = NavigationCases.load(path)
    settings = asdict(base.settings)
    del settings["facets"]
    summary = {
        "kind": KIND,
        **base.summary(),
        "facets": {_title(partition): len(partition) for partition in base.partitions},
        "settings": settings,
    }

    def draw(coverage: "Axes", policy: "Axes") -> None:
        _draw_coverage(base, coverage)
        _draw_policy(base, policy)

    return Contents(summary, lambda: _table(base), draw)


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
            table[name] += [" ".join(map(str, levels)) for levels in cells.T[case].tolist()]
    return table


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
    """With cases turned to face a move: what each level adds to it. Otherwise: each case's best move."""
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
        axes.set(
            title="Policy",
            xlabel="level of the attribute",
            ylabel="what it adds to a move's or target's value",
        )
        axes.legend(fontsize="x-small", ncols=2)
        return
    partition = next(partition for partition in base.partitions if partition.facet.solves == "moves")
    best = np.bincount(base.cases_of(partition)[1].argmax(axis=1), minlength=partition.solutions)
    axes.bar(_actions(base, partition), best)
    axes.set(title="Policy", xlabel="best move (degrees clockwise from east)", ylabel="cases")
