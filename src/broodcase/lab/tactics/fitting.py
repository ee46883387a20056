"""Learning the matchups from pitched battles, and scoring the forecast on fresh ones."""

from functools import partial
from typing import TypedDict, cast

import numpy as np

from broodcase.game.arrays import Floats
from broodcase.lab.jobs import Pool, Progress
from broodcase.lab.tactics.pitched import TYPES, UNLEARNED, draw_battle, fight_out
from broodcase.navigation.matchups import Matchups

BATTLES_PER_TASK = 250
_TRAINING, _SCORING = 0, 1  # two streams of battles that never meet
_TRAINING_ODDS = 2.5
_EPOCHS, _BATCH, _RATE = 40, 512, 0.01
_DECAY = 2.0  # how strongly a value with few battles behind it is drawn to 0
_DOUBT = 0.1  # in log odds: the scale over which a forecast passes from a sure loss to a sure win
_STRETCH = 1.5  # winners keep less than the square law says, since not all of them get to fight at once
_MARGIN_WEIGHT = 1.0  # of the error in the implied odds, beside that in the winner


class Battles(TypedDict):
    """A row for each battle that has been fought."""

    strengths: Floats  # [battle, player, type]: plain, before any matchup
    contexts: Floats  # [battle, player, term]
    left: Floats  # [battle, player]: the share of its value that each side kept
    plain_odds: Floats


def training_battles(count: int, seed: int, pool: Pool, on_result: Progress | None = None) -> Battles:
    return _fought(partial(_fight_task, _TRAINING, seed, _TRAINING_ODDS), count, pool, on_result)


def scoring_battles(count: int, seed: int, pool: Pool) -> Battles:
    """Battles that no training has met, with plain odds between 1:2 and 2:1."""
    return _fought(partial(_fight_task, _SCORING, seed, 2), count, pool)


def winners_named(matchups: Matchups, battles: Battles) -> tuple[Floats, Floats]:
    """1 for each battle whose winner is named, and otherwise 0: by these matchups, and by the plain rule."""
    has_won = battles["left"][:, 0] > battles["left"][:, 1]
    learned = _log_odds(matchups.values, battles["strengths"], battles["contexts"])[0]
    return ((learned > 0) == has_won).astype(np.float32), ((battles["plain_odds"] > 1) == has_won).astype(
        np.float32
    )


def fit(battles: Battles, rng: np.random.Generator) -> Matchups:
    """Gradient descent (Adam) on two errors: in who wins, and in the odds that the survivors imply."""
    margin = (battles["left"][:, 0] - battles["left"][:, 1]).clip(-0.95, 0.95)
    # Under the square law, the winner at odds r keeps the root of 1 - 1/r^2 of its strength.
    implied = -0.5 * _STRETCH * np.sign(margin) * np.log(1 - margin**2)
    values = np.zeros_like(UNLEARNED.values)
    mean, square = np.zeros_like(values), np.zeros_like(values)
    count, steps = len(margin), 0
    for epoch in range(_EPOCHS):
        for rows in np.array_split(rng.permutation(count), max(count // _BATCH, 1)):
            contexts = battles["contexts"][rows].astype(np.float32)
            log_odds, shares = _log_odds(values, battles["strengths"][rows], contexts)
            chance = 0.5 + 0.5 * np.tanh(log_odds / (2 * _DOUBT))
            error = chance - (margin[rows] > 0) + _MARGIN_WEIGHT * (log_odds - implied[rows]).clip(-0.2, 0.2)
            blame = shares * (error[:, None] * np.array([1, -1], np.float32))[..., None]
            gradient = blame.reshape(-1, len(TYPES)).T @ contexts.reshape(-1, values.shape[1]) / len(rows)
            gradient += _DECAY / count * values
            steps += 1
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            rate = _RATE * (1 - epoch / _EPOCHS)
            values -= rate * mean / (np.sqrt(square / (1 - 0.99**steps)) + 1e-5)
    return Matchups(TYPES, values, {"battles": count, "engine": "embedded"})


def _log_odds(values: Floats, strengths: Floats, contexts: Floats) -> tuple[Floats, Floats]:
    """The forecast's log odds for many battles at once, and each type's share of its side's strength."""
    corrected = strengths * np.exp(contexts @ values.T)
    totals = corrected.sum(axis=2)
    return np.log(totals[:, 0] / totals[:, 1]), corrected / totals[..., None]


def _fought(task: "partial[Battles]", count: int, pool: Pool, on_result: Progress | None = None) -> Battles:
    numbers = range(count)
    parts = pool.map(
        task, [numbers[n : n + BATTLES_PER_TASK] for n in numbers[::BATTLES_PER_TASK]], on_result
    )
    return cast(Battles, {key: np.concatenate([dict(part)[key] for part in parts]) for key in parts[0]})


def _fight_task(stream: int, seed: int, most_odds: float, numbers: range) -> Battles:
    rng = np.random.default_rng([stream, seed, numbers.start])
    battles = [draw_battle(rng, most_odds) for _ in numbers]
    forecasts = [battle.forecast(UNLEARNED) for battle in battles]
    return Battles(
        strengths=np.array(
            [[[f.by_type.get(kind, 0) for kind in TYPES] for f in both] for both in forecasts], np.float32
        ),
        contexts=np.array([[force.context for force in both] for both in forecasts], np.float16),
        left=fight_out(battles, rng),
        plain_odds=np.array([battle.plain_odds() for battle in battles], np.float32),
    )
