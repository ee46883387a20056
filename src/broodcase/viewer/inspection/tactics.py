"""A tactical case base: where its cases lie, and the stance that each prefers."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import KIND, TacticalCases
from broodcase.navigation.tactical_situation import FEATURES
from broodcase.viewer.exports import Table
from broodcase.viewer.inspection.contents import Contents

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def inspect(path: Path) -> Contents:
    base = TacticalCases.load(path)
    features = dict(zip(FEATURES, base.features.T, strict=True))
    best = base.q_values.argmax(axis=1)
    names = [stance.name.lower() for stance in Stance]
    summary = {
        "kind": KIND,
        "cases": len(base),
        "coverage": float((base.visits >= 1).mean()),
        "policy": dict(zip(names, np.bincount(best, minlength=len(names)).tolist(), strict=True)),
        "settings": dict(base.settings),
    }

    def table() -> Table:
        return features | {
            f"{title} {name}": column
            for title, values in (("q", base.q_values), ("visits", base.visits))
            for name, column in zip(names, values.T, strict=True)
        }

    def draw(coverage: "Axes", policy: "Axes") -> None:
        x, y = features["odds"], features["speed_edge"]
        visits = coverage.scatter(x, y, 8, np.log10(base.visits.sum(axis=1).clip(1)))
        coverage.figure.colorbar(visits, label="visits (log 10)")
        for stance, name in enumerate(names):
            policy.scatter(x[best == stance], y[best == stance], 8, label=name)
        policy.legend()
        for axes, title in ((coverage, "Coverage"), (policy, "Policy")):
            axes.set(title=title, xlabel="odds (log)", ylabel="speed edge (pixels a frame)")

    return Contents(summary, table, draw)
