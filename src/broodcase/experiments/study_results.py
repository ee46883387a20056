"""The results of a study: a row for each entrant, a table, the learning curves, and their files."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from broodcase.cbr.archive import Archive
from broodcase.files import replacing
from broodcase.lab.intervals import half_width
from broodcase.navigation.cases import KIND, VERSION
from broodcase.viewer.exports import picture, write_csv

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Row = dict[str, Any]

FILES = "table.md", "summary.csv", "runs.csv", "training.csv", "curves.csv", "curves.png"
_CURVES = "score", "cases", "coverage"
_WIDE_RANGE = 20  # of the bases' sizes, from which their axis is logarithmic
_MEANS = "score_mean", "win_rate", "cases", "coverage", "games_trained", "cpu_seconds"
_INTERVALS = "score_ci95", "win_rate_ci95", "difference_mean", "difference_ci95"


class Study:
    """What `studies.study` returns. `runs` has the figures of each run, and `rows` those of each entrant.

    print(result.table())
    result.save(Path("my-study"))
    """

    def __init__(self, runs: Sequence[Row]) -> None:
        self.runs = runs

    @cached_property
    def rows(self) -> list[Row]:
        """An interval is across runs where there are several, and else across the games of the one."""
        rows = []
        for _, of_scenario in groupby(self.runs, itemgetter("scenario")):
            entrants = [list(runs) for _, runs in groupby(of_scenario, itemgetter("policy"))]
            rows += [_row(runs) | _difference(runs, entrants[0]) for runs in entrants]
        return rows

    def table(self) -> str:
        """In Markdown. A column that would be empty is left out."""
        titles = "Scenario", "Policy", "Score", "Against the first", "Wins", "Worst run", "Cases", "Coverage"
        columns = list(zip(titles, *map(_cells, self.rows), strict=True))
        columns = [column for column in columns if any(column[1:])][
            len({row["scenario"] for row in self.rows}) == 1 :
        ]
        padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
        head, *body = zip(*padded, strict=True)
        return "\n".join(
            f"| {' | '.join(line)} |" for line in (head, ["-" * len(cell) for cell in head], *body)
        )

    def draw(self, path: Path) -> None:
        """For each scenario: the final scores, and the score, the cases and the coverage during training."""
        by_scenario = {name: list(rows) for name, rows in groupby(self.rows, itemgetter("scenario"))}
        with picture(path, 16, 3.8 * len(by_scenario)) as figure:
            grid = figure.subplots(len(by_scenario), len(_CURVES) + 1, squeeze=False)
            for (name, rows), (final, *panels) in zip(by_scenario.items(), grid, strict=True):
                _draw_final_scores(name, rows, final)
                _draw_curves(name, rows, panels)

    def save(self, folder: Path) -> None:
        """Write each of `FILES`, and the case base of each run that learned, into the folder."""
        with replacing(folder / "table.md") as stream:
            stream.write(f"{self.table()}\n".encode())
        _write_rows(
            self.rows, ("policy", "runs", *_MEANS[:2], *_INTERVALS, *_MEANS[2:]), folder / "summary.csv"
        )
        _write_rows(self.runs, ("policy", "seed", "games", *_MEANS, "frames_mean"), folder / "runs.csv")
        learned = [run for run in self.runs if "base" in run]
        points = [point for run in learned for point in _curve_points(run)]
        _write_rows(points, ("policy", "seed", "games", *_CURVES), folder / "training.csv")
        points = [
            run | {"games": games, "score": score} for run in learned for games, score in _checkpoints(run)
        ]
        _write_rows(points, ("policy", "seed", "games", "score"), folder / "curves.csv")
        self.draw(folder / "curves.png")
        places = {row["policy"]: place for place, row in enumerate(self.rows, 1)}
        for run in learned:
            arrays = {name.removeprefix("base "): run[name] for name in run if name.startswith("base ")}
            name = f"{places[run['policy']]} {run['policy'][:40]} seed {run['seed']}.npz"
            Archive(KIND, VERSION, run["base"], arrays).save(folder / "bases" / re.sub(r"[^\w.]+", "-", name))


def _curve_points(run: Row) -> Iterator[Row]:
    for games, point in zip(_games_at(run["curves"][0], run), run["curves"].T.tolist(), strict=True):
        yield run | {"games": games} | dict(zip(_CURVES, point, strict=True))


def _checkpoints(run: Row) -> list[tuple[float, float]]:
    """The games learned from and the score, with the final score last."""
    return [*run["checkpoints"], (run["games_trained"], run["score_mean"])]


def _row(runs: Sequence[Row]) -> Row:
    first, means = runs[0], [run["score_mean"] for run in runs]
    row = {"scenario": first["scenario"], "policy": first["policy"], "runs": len(runs), "run_means": means}
    row |= {key: float(np.mean([run[key] for run in runs])) for key in _MEANS if key in first}
    row["score_ci95"] = half_width(means) if len(runs) > 1 else first["score_ci95"]
    if "win_rate" in first:
        row["run_win_rates"] = [run["win_rate"] for run in runs]
        row["win_rate_ci95"] = half_width(row["run_win_rates"])
    if "curves" in first:
        curves = np.array([run["curves"] for run in runs])
        row["curves"] = dict(zip(_CURVES, curves.mean(axis=0).tolist(), strict=True))
        row["score_curve_ci95"] = [half_width(points) for points in curves[:, 0].T]
    if first.get("checkpoints"):
        games, scores = np.array(list(map(_checkpoints, runs))).T  # each [checkpoint, run]
        row["checkpoints"] = {"games": games.mean(axis=1).tolist(), "score": scores.mean(axis=1).tolist()}
        row["checkpoints"]["ci95"] = list(map(half_width, scores))
    return row


def _difference(runs: Sequence[Row], firsts: Sequence[Row]) -> Row:
    """Its score less the first entrant's, run by run, if the two were scored on the same games."""
    games = itemgetter("seed", "games")
    if runs is firsts or list(map(games, runs)) != list(map(games, firsts)):
        return {}
    gains = [run["score_mean"] - first["score_mean"] for run, first in zip(runs, firsts, strict=True)]
    return {"difference_mean": float(np.mean(gains)), "difference_ci95": half_width(gains)}


def _cells(row: Row) -> tuple[str, ...]:
    def shown(key: str, spec: str, interval: str = "") -> str:
        spread = "" if row.get(interval) is None else f" +/- {row[interval]:{spec.lstrip('+')}}"
        return f"{row[key]:{spec}}{spread}" if key in row else ""

    return (
        *(re.sub(r"([|<\[\\])", r"\\\1", row[key]) for key in ("scenario", "policy")),
        shown("score_mean", ",.2f", "score_ci95"),
        shown("difference_mean", "+,.2f", "difference_ci95"),
        shown("win_rate", ".1%", "win_rate_ci95"),
        f"{min(row['run_win_rates']):.1%}" if "win_rate" in row and row["runs"] > 1 else "",
        shown("cases", ",.0f"),
        shown("coverage", ".0%"),
    )


def _write_rows(rows: Sequence[Row], keys: Sequence[str], path: Path) -> None:
    write_csv({key: [row.get(key) for row in rows] for key in keys}, path)


def _games_at(curve: Sequence[float], row: Row) -> list[float]:
    """The middle of the stretch of training games that each point of a curve is the mean of."""
    return [(point + 0.5) * row["games_trained"] / len(curve) for point in range(len(curve))]


def _draw_final_scores(scenario: str, rows: Sequence[Row], axes: "Axes") -> None:
    for place, row in enumerate(rows):
        axes.errorbar(row["score_mean"], place, xerr=row["score_ci95"], fmt="o", capsize=3, color=f"C{place}")
        axes.plot(row["run_means"], [place] * row["runs"], "|", color=f"C{place}", alpha=0.5)
    axes.set_yticks(range(len(rows)), [row["policy"] for row in rows])
    axes.set(title=scenario, xlabel="score on fresh games, with learning off", ylim=(len(rows) - 0.5, -0.5))


def _draw_curves(scenario: str, rows: Sequence[Row], panels: Sequence["Axes"]) -> None:
    """In the colours of the final scores, which serve as the legend. A baseline is a dashed line."""
    is_checked = any("checkpoints" in row for row in rows)
    for place, row in enumerate(rows):
        colour = f"C{place}"
        if "curves" not in row:
            panels[0].axhline(row["score_mean"], linestyle="--", linewidth=1, color=colour)
            continue
        games = _games_at(row["curves"]["score"], row)
        for panel, name in zip(panels[1:], _CURVES[1:], strict=True):
            panel.plot(games, row["curves"][name], color=colour)
        line = row.get("checkpoints") or {
            "games": games,
            "score": row["curves"]["score"],
            "ci95": row["score_curve_ci95"],
        }
        panels[0].plot(line["games"], line["score"], color=colour, marker="." * is_checked)
        if row["runs"] > 1:
            low, high = np.subtract(line["score"], line["ci95"]), np.add(line["score"], line["ci95"])
            panels[0].fill_between(line["games"], low, high, color=colour, alpha=0.15, linewidth=0)
    titles = "score at checkpoints" if is_checked else "score while learning", *_CURVES[1:]
    for panel, title in zip(panels, titles, strict=True):
        panel.set(title=f"{scenario}: {title}", xlabel="games")
    sizes = [row["cases"] for row in rows if "cases" in row]
    if max(sizes) > _WIDE_RANGE * min(sizes):
        panels[1].set_yscale("log")
        panels[1].yaxis.set_major_formatter(
            "{x:,.0f}"
        )  # the usual labels are formulas, which pictures ignore
        panels[1].yaxis.set_minor_formatter("")
