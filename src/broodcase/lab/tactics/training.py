"""Rounds of exploring and learning, and the scores of stance policies on fresh fights."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Floats
from broodcase.lab.jobs import Pool
from broodcase.lab.tactics.encounters import draw_encounter
from broodcase.lab.tactics.fights import Field, Policy, fight
from broodcase.lab.tactics.learning import Explorer, Samples, join, learn
from broodcase.lab.tactics.pitched import UNLEARNED
from broodcase.navigation.forecast import FightEstimator
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import TacticalCases
from broodcase.navigation.tactical_situation import Situation

ROUNDS = 3
FIGHTS_PER_TASK = 100
_TRAINING, _SCORING = 0, 1  # two streams of encounters that never meet


def _always(stance: Stance, _: Situation) -> Stance:
    return stance


def _by_odds(situation: Situation) -> Stance:
    return Stance.ENGAGE if situation.features[0] > 0 else Stance.RETREAT


class Contender(NamedTuple):
    """A policy of stances, and the estimator that describes its situations; None is the shipped one."""

    policy: Policy
    estimator: FightEstimator | None = None


BASELINES = {
    **{f"always {stance.name.lower()}": Contender(partial(_always, stance)) for stance in Stance},
    "engage if stronger, by the plain rule": Contender(_by_odds, FightEstimator(UNLEARNED)),
    "engage if stronger, by the learned forecast": Contender(_by_odds),
}


def train(
    fights: int, seed: int, pool: Pool, on_done: Callable[[int], None] = lambda done: None
) -> TacticalCases:
    """Each round explores around the last round's cases, and learns anew from all the fights so far."""
    rng = np.random.default_rng(seed)
    cases, parts = None, []
    for number in range(ROUNDS):
        tasks = _tasks(range(fights * number // ROUNDS, fights * (number + 1) // ROUNDS))
        parts += pool.map(partial(_explore, cases, seed), tasks)
        cases = learn(join(parts), rng)
        on_done(tasks[-1].stop)
    assert cases is not None
    return replace(cases, settings={"fights": fights, "seed": seed, "engine": "embedded"})


def scores(contender: Contender, fights: int, seed: int, pool: Pool) -> Floats:
    """One for each fight. Every policy meets the same encounters, and none that training has met."""
    return np.concatenate(
        [part["scores"] for part in pool.map(partial(_score, contender, seed), _tasks(range(fights)))]
    )


def _tasks(numbers: range) -> list[range]:
    return [numbers[start : start + FIGHTS_PER_TASK] for start in range(0, len(numbers), FIGHTS_PER_TASK)]


def _explore(cases: TacticalCases | None, seed: int, numbers: range) -> Samples:
    field, parts = Field(), []
    for number in numbers:
        rng = np.random.default_rng([_TRAINING, seed, number])
        explorer = Explorer(cases, rng)
        parts.append(explorer.samples(fight(field, draw_encounter(rng), explorer, number)))
    return join(parts)


def _score(contender: Contender, seed: int, numbers: range) -> dict[str, Floats]:
    field, results = Field(), []
    for number in numbers:
        encounter = draw_encounter(np.random.default_rng([_SCORING, seed, number]))
        results.append(fight(field, encounter, contender.policy, number, contender.estimator).score)
    return {"scores": np.array(results)}
