"""Wender and Watson's three studies, and the same for the default learner."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from broodcase.config.scenarios import load_scenario
from broodcase.game.names import Lookup, Preset, preset_named
from broodcase.lab.intervals import half_width
from broodcase.lab.training import lessons
from broodcase.navigation.cases import NavigationCases
from broodcase.viewer.exports import picture

_CURVE_POINTS = 20
_CURVES = ("score", "cases", "coverage")


class Entrant(NamedTuple):
    scenario: str
    policy: str  # a preset or a baseline
    threshold: float | None = None

    @property
    def label(self) -> str:
        return self.policy if self.threshold is None else f"{self.policy} {self.threshold:.0%}"


class Task(NamedTuple):
    entrant: Entrant
    games: int | None
    score_games: int
    seed: int


def _study(scenario: str, percents: Sequence[int], *others: str) -> list[Entrant]:
    sweep = [Entrant(scenario, "paper", percent / 100) for percent in percents]
    return sweep + [Entrant(scenario, policy) for policy in others]


_STUDIES = {
    "target-approximation": _study("target-approximation", (55, 65, 75, 85, 95), "random", "straight"),
    "damage-avoidance": _study("damage-avoidance", (35, 55, 75), "random"),
    "combined": _study("combined", (80,), "target-only", "random", "straight"),
    "default": [
        *_study("damage-avoidance", (), "default", "potential-field"),
        *_study("combined", (), "default", "potential-field"),
    ],
    "fights": [
        *_study("vulture-v-3-zealots", (), "default", "kite-script", "attack-move"),
        *_study("4-dragoons-v-6-zealots", (), "default", "kite-script", "attack-move"),
    ],
}


def entrants_of(studies: Iterable[str]) -> list[Entrant]:
    entrants = dict.fromkeys(
        entrant for study in map(Lookup("study", _STUDIES), studies) for entrant in study
    )
    order = list(dict.fromkeys(entrant.scenario for entrant in entrants))
    return sorted(entrants, key=lambda entrant: order.index(entrant.scenario))


def tasks_for(
    entrants: Sequence[Entrant], runs: int, games: int | None, score_games: int, seed: int
) -> list[Task]:
    """What learns is run once for each seed. A script is run once, on twice the games."""
    tasks = []
    for entrant in entrants:
        if entrant.policy in ("paper", "default", "target-only"):
            tasks += [Task(entrant, games, score_games, seed + run) for run in range(runs)]
        else:
            tasks.append(Task(entrant, None, 2 * score_games, seed))
    return tasks


def run(task: Task) -> dict[str, Any]:
    entrant, scenario = task.entrant, load_scenario(task.entrant.scenario)
    player: NavigationCases | str = entrant.policy
    result: dict[str, Any] = {}
    if entrant.policy not in lessons.BASELINES:
        player, result = _learn(task, preset_named(entrant.policy))
    return result | lessons.summary(lessons.score(player, scenario, task.score_games, task.seed), scenario)


def _learn(task: Task, preset: Preset) -> tuple[NavigationCases, dict[str, Any]]:
    scenario, started = load_scenario(task.entrant.scenario), time.process_time()
    settings = scenario.settings(preset)
    base = NavigationCases(replace(settings, threshold=task.entrant.threshold or settings.threshold))
    points: list[tuple[float, ...]] = []
    for outcomes in lessons.train(base, scenario, task.games or scenario.games_for(preset), task.seed):
        points += [(outcome.score, len(base), base.coverage) for outcome in outcomes]
    stretches = np.array_split(np.array(points), min(_CURVE_POINTS, len(points)))
    curves = np.array([stretch.mean(axis=0) for stretch in stretches]).T
    return base, base.summary() | {"cpu_seconds": time.process_time() - started, "curves": curves}


def rows_of(tasks: Sequence[Task], results: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """A row for each entrant. Its interval is across runs where there are several, and else across games."""
    rows = []
    for entrant, pairs in groupby(zip(tasks, results, strict=True), lambda pair: pair[0].entrant):
        runs = [result for _, result in pairs]
        means = [run["score_mean"] for run in runs]
        row: dict[str, Any] = {"scenario": entrant.scenario, "policy": entrant.label, "run_means": means}
        row["score_ci95"] = half_width(means) if len(runs) > 1 else runs[0]["score_ci95"]
        for key in ("score_mean", "win_rate", "cases", "coverage", "games_trained", "cpu_seconds"):
            if key in runs[0]:
                row[key] = float(np.mean([run[key] for run in runs]))
        if "win_rate" in row:
            row["run_win_rates"] = [run["win_rate"] for run in runs]
        if "curves" in runs[0]:
            row["curves"] = dict(
                zip(_CURVES, np.mean([run["curves"] for run in runs], axis=0).tolist(), strict=True)
            )
        rows.append(row)
    return rows


def table(rows: Sequence[dict[str, Any]]) -> str:
    lines = ["| Scenario | Policy | Score | Wins (worst run) | Cases | Coverage |", "| --- " * 6 + "|"]
    for row in rows:
        wins = f"{row['win_rate']:.1%} ({min(row['run_win_rates']):.1%})" if "win_rate" in row else ""
        cases = f"{row['cases']:,.0f} | {row['coverage']:.0%}" if "cases" in row else "|"
        score = f"{row['score_mean']:,.2f} +/- {row['score_ci95']:,.2f}"
        lines.append(f"| {row['scenario']} | {row['policy']} | {score} | {wins} | {cases} |")
    return "\n".join(lines)


def draw(rows: Sequence[dict[str, Any]], path: Path) -> None:
    """For each scenario: the score while learning, the cases and the coverage. A dot is the final score."""
    by_scenario = {name: list(group) for name, group in groupby(rows, lambda row: row["scenario"])}
    with picture(path, 13, 3.4 * len(by_scenario)) as figure:
        grid = figure.subplots(len(by_scenario), len(_CURVES), squeeze=False)
        for (name, group), panels in zip(by_scenario.items(), grid, strict=True):
            _draw_study(name, group, panels)


def _draw_study(name: str, rows: Sequence[dict[str, Any]], panels: Sequence[Any]) -> None:
    for index, row in enumerate(rows):
        style = {"color": f"C{index}", "label": row["policy"]}
        if "curves" not in row:
            panels[0].axhline(row["score_mean"], linestyle="--", linewidth=1, **style)
            continue
        for panel, curve in zip(panels, row["curves"].values(), strict=True):
            panel.plot((np.arange(len(curve)) + 0.5) * row["games_trained"] / len(curve), curve, **style)
        panels[0].errorbar(
            row["games_trained"], row["score_mean"], row["score_ci95"], fmt="o", color=f"C{index}"
        )
    for panel, curve_name in zip(panels, _CURVES, strict=True):
        panel.set(title=f"{name}: {curve_name}", xlabel="games")
    panels[0].legend(fontsize="small")
    panels[1].set_yscale("log")
