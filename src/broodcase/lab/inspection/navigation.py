"""A navigation case base: how well tried the cases of each facet are, and what they have learned."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from broodcase.lab.exports import Table
from broodcase.lab.inspection.contents import Contents
from broodcase.navigation.attributes import ATTRIBUTES
from broodcase.navigation.cases import KIND, NavigationCases
from broodcase.navigation.settings import ATTACKS
from broodcase.navigation.shelf import Shelf

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def inspect(path: Path) -> Contents:
    base = NavigationCases.load(path)
    settings = asdict(base.settings)
    del settings["facets"]
    summary = {
        "kind": KIND,
        **base.summary(),
        "facets": {_title(shelf): len(shelf) for shelf in base.shelves},
        "settings": settings,
    }

    def draw(coverage: "Axes", policy: "Axes") -> None:
        _draw_coverage(base, coverage)
        _draw_policy(base, policy)

    return Contents(summary, lambda: _table(base), draw)


def _title(shelf: Shelf) -> str:
    return f"{shelf.facet.solves}: {', '.join(dict(shelf.columns))}"


def _actions(base: NavigationCases, shelf: Shelf) -> tuple[str, ...]:
    moves = base.settings.actions[: base.settings.directions]
    return {"moves": moves, "attacks": ATTACKS}.get(shelf.facet.solves, (shelf.facet.solves,))


def _table(base: NavigationCases) -> Table:
    """A row for each value of each case. An attribute that a facet does not compare is left blank."""
    names = dict.fromkeys(name for shelf in base.shelves for name, _ in shelf.columns)
    table: dict[str, list[Any]] = {name: [] for name in ("facet", "case", "action", "q", "visits", *names)}
    for facet, shelf in enumerate(base.shelves):
        descriptions, values, visits = base.cases_of(shelf)
        case = np.repeat(np.arange(len(shelf)), shelf.solutions)
        table["facet"] += [facet] * len(case)
        table["case"] += case.tolist()
        table["action"] += _actions(base, shelf) * len(shelf)
        table["q"] += list(values.ravel())
        table["visits"] += list(visits.ravel())
        for name in names:
            cells = descriptions[[column == name for column, _ in shelf.columns]]
            table[name] += [" ".join(map(str, levels)) for levels in cells.T[case].tolist()]
    return table


def _draw_coverage(base: NavigationCases, axes: "Axes") -> None:
    counts = np.array(
        [np.histogram(base.cases_of(shelf)[2], (0, 1, 10, 100, np.inf))[0] for shelf in base.shelves]
    )
    shares = counts / counts.sum(axis=1, keepdims=True)
    for band, label in enumerate(("never tried", "1 to 9", "10 to 99", "100 or more")):
        axes.barh(range(len(shares)), shares[:, band], left=shares[:, :band].sum(axis=1), label=label)
    axes.set_yticks(range(len(shares)), [_title(shelf) for shelf in base.shelves], fontsize=6)
    axes.set(title="Coverage", xlabel="share of the values, by how often they were tried")
    axes.legend(fontsize="small")


def _draw_policy(base: NavigationCases, axes: "Axes") -> None:
    """With cases turned to face a move: what each level adds to it. Otherwise: each case's best move."""
    curves: dict[str, Any] = {}
    for shelf in base.shelves:
        descriptions, values, visits = base.cases_of(shelf)
        for (name, _), levels in zip(shelf.columns, descriptions, strict=True):
            if ATTRIBUTES[name].faced:
                size, weights = len(ATTRIBUTES[name].unlikeness), visits[:, 0] + 1e-6
                totals = np.bincount(levels, weights, size)
                means = np.bincount(levels, weights * values[:, 0], size) / np.where(totals, totals, np.nan)
                curves[name] = curves.get(name, 0) + means - np.nanmean(means)
    for index, (name, curve) in enumerate(curves.items()):
        axes.plot(curve, label=name, linestyle="-" if index < 10 else "--")
    if curves:
        axes.set(title="Policy", xlabel="level of the attribute", ylabel="what it adds to a move's Q")
        axes.legend(fontsize="x-small", ncols=2)
        return
    shelf = next(shelf for shelf in base.shelves if shelf.facet.solves == "moves")
    best = np.bincount(base.cases_of(shelf)[1].argmax(axis=1), minlength=shelf.solutions)
    axes.bar(_actions(base, shelf), best)
    axes.set(title="Policy", xlabel="best move (degrees clockwise from east)", ylabel="cases")
