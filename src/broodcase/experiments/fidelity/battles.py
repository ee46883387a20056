"""Set-piece battles: who wins, by how much and how soon."""

from collections.abc import Iterator

import numpy as np

from broodcase.experiments.fidelity.comparison import Comparison, Reference
from broodcase.lab.battle_files import Battle
from broodcase.lab.battles import Summary, fight

_LATE_RUNS, _LATE_FIRST_SEED = 200, 101


def compare(reference: Reference) -> Iterator[Comparison]:
    for record in reference["data"]:
        yield from _beside("battle", fight(Battle.model_validate(record)), record["summary"])


def compare_late(reference: Reference, runs: int = _LATE_RUNS) -> Iterator[Comparison]:
    """Against OpenBW's 200 runs of each battle, on seeds that played no part in choosing its casts."""
    for record in reference["data"]:
        battle = Battle.model_validate(record)
        ours = fight(battle, _LATE_FIRST_SEED - 1, runs // len(battle.layouts))
        theirs = {name: record["summary"][f"{name}_200"] for name in ("score_mean", "end_median", "wins")}
        yield from _beside("late battle", ours, theirs | {"draws": _LATE_RUNS - sum(theirs["wins"])})


def _beside(measure: str, ours: Summary, theirs: Reference) -> Iterator[Comparison]:
    name, frames = ours["name"], theirs["end_median"]
    yield Comparison(f"{measure} score", name, ours["score_mean"], theirs["score_mean"], 0.06)
    yield Comparison(f"{measure} duration", name, ours["end_median"], frames, frames / 10)
    if max(theirs["wins"]) >= 0.9 * (sum(theirs["wins"]) + theirs["draws"]):
        winners = (float(np.sign(wins[1] - wins[0])) for wins in (ours["wins"], theirs["wins"]))
        yield Comparison(f"{measure} winner, where clear", name, next(winners), next(winners), 0)
