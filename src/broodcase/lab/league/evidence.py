"""Which changes help, from pairs of matches that try many of them at once, each in opposite directions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Floats
from broodcase.lab.league.lines import Changes
from broodcase.lab.league.ratings import Critic
from broodcase.lab.league.trials import Ending

# How much one step of a typical change moves the score: through the early lead, and in any other way.
_EARLY_EFFECT, _LATER_EFFECT = 0.02, 0.025
# The ways whose names begin so are taken to matter this many times as much. With few pairs for many ways,
# luck would otherwise make as much of a late upgrade as of the army's mix.
_IMPORTANCE = {
    "share": 2.2,
    "tactics": 1.2,
    "timing early": 1.2,
    "count late": 0.6,
    "order late": 0.5,
    "neighborhoods": 0.7,
}


class OpposedPair(NamedTuple):
    """Two matches from one position: `up` with the `changes`, and `down` with their opposites."""

    changes: dict[str, int]
    up: Ending
    down: Ending


def draw_changes(chances: Mapping[str, float], rng: np.random.Generator) -> dict[str, int]:
    """Each way to vary is taken at its chance, and goes up or down at random."""
    return {way: int(rng.choice([-1, 1])) for way, chance in chances.items() if rng.random() < chance}


def opposite(changes: Changes) -> dict[str, int]:
    return {way: -direction for way, direction in changes.items()}


def effects(pairs: Sequence[OpposedPair], critic: Critic) -> dict[str, float]:
    """For each way to vary, the score that a step up is expected to gain.

    It is the sum of two ridge regressions. One is on the critic's prediction in the pairs that were played at
    peace, which is steady but blind to whatever happens in fights. The other is on what that leaves
    unexplained in the pairs that were played out. This is mostly luck, and counts for little at first.
    """
    ways = sorted({way for pair in pairs for way in pair.changes})
    design = np.array([[pair.changes.get(way, 0) for way in ways] for pair in pairs], np.float64)
    early = np.array([critic(pair.up) - critic(pair.down) for pair in pairs]) / 2
    whole = np.array([[pair.up.score, pair.down.score] for pair in pairs], np.float64) @ [0.5, -0.5]
    is_whole = ~np.isnan(whole)
    importance = np.array(
        [next((n for kind, n in _IMPORTANCE.items() if way.startswith(kind)), 1) for way in ways]
    )
    gains = _ridge(design[~is_whole], early[~is_whole], _EARLY_EFFECT * importance)
    gains += _ridge(design[is_whole], (whole - design @ gains)[is_whole], _LATER_EFFECT * importance)
    return dict(zip(ways, gains.tolist(), strict=True))


def _ridge(design: Floats, differences: Floats, usual_effects: Floats) -> Floats:
    """The noise is first taken to be all of the differences, and then what the fit leaves of them."""
    gains, squares, freedom = np.zeros(len(usual_effects)), design.T @ design, float(len(differences))
    for _ in range(3):
        noise = (np.sum((differences - design @ gains) ** 2) + _EARLY_EFFECT**2) / max(freedom, 1)
        inverse = np.linalg.inv(squares + np.diag(noise / usual_effects**2))
        gains, freedom = inverse @ design.T @ differences, len(differences) - np.trace(inverse @ squares)
    return gains


def without(pairs: Sequence[OpposedPair], ways: Changes) -> list[OpposedPair]:
    """The pairs, no longer as evidence on these ways: once a step is taken, the next is a new question."""
    return [pair._replace(changes={w: d for w, d in pair.changes.items() if w not in ways}) for pair in pairs]
