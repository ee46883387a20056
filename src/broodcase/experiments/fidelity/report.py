"""All the experiments at once: a summary, a table of every case, and a scatter plot."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean, median
from typing import TypedDict

from broodcase.errors import InputError
from broodcase.experiments.fidelity import attacks, battles, kiting, mining, motion, timings
from broodcase.experiments.fidelity.abilities import sections
from broodcase.experiments.fidelity.comparison import Comparison
from broodcase.viewer.exports import picture, write_csv

EXPERIMENTS = {
    "battles.json": battles.compare,
    "late-battles.json": battles.compare_late,
    "kiting.json": kiting.compare,
    "movement.json": motion.compare,
    "attack.json": attacks.compare,
    "timings.json": timings.compare,
    "mining.json": mining.compare,
    "abilities.json": sections.compare,
}
RESULT_FILES = "fidelity.csv", "fidelity.png"
_PANELS = {
    "Battle score": ("battle score", "late battle score"),
    "Battle duration, frames": ("battle duration", "late battle duration"),
    "Travel, frames": ("travel", "reversal"),
    "Attacks, frames": ("first damage", "attack interval", "retreat after an attack"),
    "Production, frames": ("production",),
    "Income per 1,000 frames": ("minerals, free", "minerals, locked", "gas"),
    "Abilities: timings, frames": ("ability timing",),
    "Abilities: ranges and areas, px": ("ability range and area", "flyers' spread, px"),
    "Abilities: damage, energy and rates": ("ability damage and energy", "ability rate"),
}


class Measure(TypedDict):
    measure: str
    cases: int
    within_tolerance: int
    mean_error: float
    largest_error: float
    median_relative_error: float


def rerun(folder: Path, update: Callable[[int, str], None]) -> list[Comparison]:
    references = {name: (folder / name).read_bytes() for name in EXPERIMENTS}
    comparisons: list[Comparison] = []
    for done, (name, compare) in enumerate(EXPERIMENTS.items()):
        update(done, name)
        try:
            comparisons += compare(json.loads(references[name]))
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{folder / name}: not the measurements expected: {error!r:.200}") from error
    return comparisons


def summarise(comparisons: Sequence[Comparison]) -> list[Measure]:
    measures = []
    for name in dict.fromkeys(comparison.measure for comparison in comparisons):
        cases = [comparison for comparison in comparisons if comparison.measure == name]
        errors = [float(abs(case.ours - case.openbw)) for case in cases]
        shares = [float(abs(case.ours / case.openbw - 1)) for case in cases if case.openbw]
        measures.append(
            Measure(
                measure=name,
                cases=len(cases),
                within_tolerance=sum(bool(case.agrees) for case in cases),
                mean_error=round(mean(errors), 3),
                largest_error=round(max(errors), 3),
                median_relative_error=round(median(shares or [0]), 4),
            )
        )
    return measures


def as_markdown(measures: Sequence[Measure]) -> str:
    rows = [
        f"| {m['measure']} | {m['within_tolerance']} of {m['cases']} | {m['mean_error']:.3g} "
        f"| {m['largest_error']:.3g} | {m['median_relative_error']:.1%} |"
        for m in measures
    ]
    head = "| Measure | Within tolerance | Mean error | Largest error | Median relative error |"
    return "\n".join([head, "| --- " * 5 + "|", *rows])


def write_results(comparisons: Sequence[Comparison], folder: Path) -> None:
    columns = dict(zip(Comparison._fields, zip(*comparisons, strict=True), strict=True))
    figures = {name: map(float, columns[name]) for name in ("ours", "openbw", "tolerance")}
    write_csv({**columns, **figures}, folder / RESULT_FILES[0])
    with picture(folder / RESULT_FILES[1], 12, 11.4) as figure:
        for axes, (title, measures) in zip(figure.subplots(3, 3).flat, _PANELS.items(), strict=True):
            axes.axline((0, 0), slope=1, color="0.7", linewidth=1, zorder=0)
            for measure in measures:
                cases = [comparison for comparison in comparisons if comparison.measure == measure]
                axes.scatter(
                    [c.openbw for c in cases], [c.ours for c in cases], s=14, alpha=0.7, label=measure
                )
            axes.set(title=title, xlabel="OpenBW", ylabel="embedded engine")
            if len(measures) > 1:
                axes.legend()
