"""A build-order case base: when its cases are from, and what they make."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from broodcase.builds.cases import KIND, BuildCases
from broodcase.game.clock import FRAMES_PER_MINUTE
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS
from broodcase.viewer.exports import Table
from broodcase.viewer.inspection.contents import Contents

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MINUTES = 20
ITEMS_SHOWN = 20


def inspect(path: Path) -> Contents:
    base = BuildCases.load(path)
    cases = base.cases

    def table() -> Table:
        games = [base.games[number] for number in cases["game"]]
        return {
            "game": cases["game"],
            "race": [game.race.name for game in games],
            "enemy_race": [Race(race).name for race in cases["enemy_race"]],
            "line": [game.line for game in games],
            "won": [game.won for game in games],
            **{name: cases[name] for name in ("frame", "distance_px", "path_open")},
            "made": [ITEMS[index].name for index in cases["item"]],
            **{
                f"{side} {ITEMS[index].name}": cases[side][:, index]
                for side in ("own", "enemy")
                for index in np.flatnonzero(cases[side].any(axis=0))
            },
        }

    def draw(coverage: "Axes", policy: "Axes") -> None:
        minute = (cases["frame"] / FRAMES_PER_MINUTE).clip(0, MINUTES - 1).astype(np.intp)
        races = np.array([game.race for game in base.games], np.intp)[cases["game"]]
        for race in np.unique(races):
            coverage.stairs(np.bincount(minute[races == race], minlength=MINUTES), label=Race(race).name)
        coverage.set(title="Coverage", xlabel="minute", ylabel="cases")
        coverage.legend(handles=coverage.patches)

        counts = np.zeros((len(ITEMS), MINUTES))
        np.add.at(counts, (cases["item"], minute), 1)
        shown = np.argsort(-counts.sum(axis=1), kind="stable")[:ITEMS_SHOWN]
        shares = policy.pcolormesh(counts[shown] / counts.sum(axis=0).clip(1), cmap="Blues")
        policy.set_yticks(np.arange(ITEMS_SHOWN) + 0.5, [ITEMS[index].name for index in shown], fontsize=8)
        policy.invert_yaxis()
        policy.set(title="Policy: what is made", xlabel="minute")
        policy.figure.colorbar(shares, label="share of that minute's cases")

    return Contents({"kind": KIND, **base.describe()}, table, draw)
