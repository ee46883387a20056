"""Which changes help, from pairs of matches that try many of them at once, each in opposite directions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

Changes = Mapping[str, int]  # by the name of a number: 1 for a step up, and -1 for a step down

_USUAL_EFFECT, _LUCK = 0.025, 0.28  # in score: of one step of a number, and in half the difference of a pair


class OpposedPair(NamedTuple):
    """The scores of two matches on one seed: `up` with the `changes`, and `down` with their opposites."""

    changes: dict[str, int]
    up: float
    down: float


def draw_changes(chances: Mapping[str, float], rng: np.random.Generator) -> dict[str, int]:
    """Each number is changed at its chance, and goes up or down at random."""
    return {name: int(rng.choice([-1, 1])) for name, chance in chances.items() if rng.random() < chance}


def opposite(changes: Changes) -> dict[str, int]:
    return {name: -direction for name, direction in changes.items()}


def effects(pairs: Sequence[OpposedPair]) -> dict[str, float]:
    """For each number, the score that a step up is expected to gain, by ridge regression."""
    names = sorted({name for pair in pairs for name in pair.changes})
    design = np.array([[pair.changes.get(name, 0) for name in names] for pair in pairs], np.float64)
    differences = np.array([pair.up - pair.down for pair in pairs]) / 2
    squares = design.T @ design + np.eye(len(names)) * (_LUCK / _USUAL_EFFECT) ** 2
    return dict(zip(names, np.linalg.solve(squares, design.T @ differences).tolist(), strict=True))


def without(pairs: Sequence[OpposedPair], made: Changes) -> list[OpposedPair]:
    """The pairs, no longer as evidence on these numbers: once a step is taken, the next is a new question."""
    return [pair._replace(changes={n: d for n, d in pair.changes.items() if n not in made}) for pair in pairs]
