"""An ability case base: where its cases lie, and which of them are worth more than waiting."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from broodcase.bot.abilities.candidates import ATTRIBUTES
from broodcase.bot.abilities.cases import KIND, AbilityCases
from broodcase.viewer.exports import Table
from broodcase.viewer.inspection.contents import Contents

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def inspect(path: Path) -> Contents:
    base = AbilityCases.load(path)
    parts = base.by_ability
    values = np.concatenate([cases.values for cases in parts.values()])
    names = np.repeat(list(parts), [len(cases.values) for cases in parts.values()])
    columns = dict(
        zip(ATTRIBUTES, np.concatenate([cases.attributes for cases in parts.values()]).T, strict=True)
    )
    summary = {
        "kind": KIND,
        "cases": len(values),
        "cases_in_favour": {
            name: f"{np.count_nonzero(cases.values > 0)} of {len(cases.values)}"
            for name, cases in parts.items()
        },
        "settings": dict(base.settings),
    }

    def table() -> Table:
        return {"ability": names, **columns, "value": values}

    def draw(coverage: "Axes", policy: "Axes") -> None:
        x, y = columns["gap"], columns["enemy_worth"]
        for name in parts:
            coverage.scatter(x[names == name], y[names == name], 8, label=name)
        coverage.legend()
        points = policy.scatter(x, y, 8, values, cmap="coolwarm", vmin=-3, vmax=3)
        policy.figure.colorbar(points, label='value, where "not now" is 0')
        for axes, title in ((coverage, "Coverage"), (policy, "Policy")):
            axes.set(title=title, xlabel="gap to the enemy, over reach", ylabel="enemy worth (log)")

    return Contents(summary, table, draw)
