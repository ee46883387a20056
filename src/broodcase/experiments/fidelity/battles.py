"""Set-piece battles: who wins, by how much and how soon."""

from collections.abc import Iterator

import numpy as np

from broodcase.experiments.fidelity.comparison import Comparison, Reference
from broodcase.lab.battles import Battle, fight


def compare(reference: Reference) -> Iterator[Comparison]:
    for record in reference["data"]:
        name, ours, theirs = record["name"], fight(Battle.model_validate(record)), record["summary"]
        yield Comparison("battle score", name, ours["score_mean"], theirs["score_mean"], 0.06)
        yield Comparison(
            "battle duration", name, ours["end_median"], theirs["end_median"], theirs["end_median"] / 10
        )
        if max(theirs["wins"]) >= 0.9 * (sum(theirs["wins"]) + theirs["draws"]):
            winners = (float(np.sign(wins[1] - wins[0])) for wins in (ours["wins"], theirs["wins"]))
            yield Comparison("battle winner, where clear", name, next(winners), next(winners), 0)
