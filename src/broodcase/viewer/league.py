"""A league's standing, as text and as a plot of its rating."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from broodcase.lab.league.running import CASES_FILE
from broodcase.viewer.exports import picture

PLOT_FILE = "rating.png"


def plot_rating(standing: Mapping[str, Any], path: Path) -> None:
    """`standing` is what `League.report` gives."""
    elo, doubt = (np.array([point[key] for point in standing["rating"]]) for key in ("elo", "sd"))
    rounds = np.arange(1, len(elo) + 1)
    with picture(path, 7, 4) as figure:
        axes = figure.subplots()
        axes.fill_between(rounds, elo - 1.96 * doubt, elo + 1.96 * doubt, alpha=0.2, label="95% interval")
        axes.plot(rounds, elo, marker="o", label="the bot, playing from its cases")
        axes.set(title=f"{standing['matches']:,} matches", xlabel="round", ylabel="Elo above the start")
        axes.set_xticks(rounds[:: max(1, len(rounds) // 12)])
        axes.legend()


def as_text(standing: Mapping[str, Any], folder: Path) -> str:
    lines = [
        f"{standing['rounds']} rounds, {standing['matches']:,} matches, {standing['cpu_minutes']} CPU-minutes"
    ]
    if standing["errors"]:
        lines.append(f"Managers failed {standing['errors']} times; the log has the first of them.")
    if standing["rating"]:
        latest = standing["rating"][-1]
        lines.append(f"Rating: {latest['elo']:+} +/- {1.96 * latest['sd']:.0f} Elo on the start")
    lines += ["", f"{'Against':<9}{'Line':<36}{'Chance':>7}{'Games':>7}"]
    lines += [
        f"{row['against']:<9}{row['line']:<36}{row['chance']:>7.0%}{row['games']:>7}"
        for row in standing["lines"]
    ]
    lines += [""] + [f"{name}: {number:g}" for name, number in standing["tuned"].items()]
    return "\n".join([*lines, f"{standing['cases']:,} cases: play them with --cases {folder / CASES_FILE}"])
