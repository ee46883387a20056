"""Q-learning of stances.

One step of another stance changes too little to be told from chance. So an explorer keeps its stance for a
bout of random length, and a Q-value is the return from keeping a stance for one bout and choosing well from
then on: Q-learning over options. Every step of a bout is a sample, and all samples are replayed until the
values settle.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, cast

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.lab.tactics.fights import PlayedEncounter
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import NEIGHBOURS, TacticalCases
from broodcase.navigation.tactical_situation import FEATURES, Situation

# The difference in each feature that counts as a distance of 1. The odds allow for the others already.
_STEPS = {
    "odds": 0.1,
    "front_odds": 0.5,
    "speed_edge": 1.5,
    "enemy_fixed": 0.5,
    "margin_px": 130,
    "closing": 2.5,
    "fallback_px": 500,
    "waiting_gain": 0.25,
}
WEIGHTS = np.array([1 / _STEPS.get(name, np.inf) for name in FEATURES], np.float32)
BOUT_STEPS = 20  # on average
DISCOUNT = 0.98  # per step
EPSILON = 0.4
RETAIN_DISTANCE = 2  # a situation further than this from every case becomes one
MAX_RETAINED = 2000
SWEEPS = 25
PRIOR_VISITS = 5  # an advantage with little behind it is drawn towards 0


class Samples(TypedDict):
    """A row for each step. Gains are in units of the step's own stake."""

    features: Floats
    stance: Ints
    gain: Floats  # discounted, up to the end of the bout
    carry: Floats  # the weight of the value of the situation there; 0 where the fight is over
    steps_left: Ints  # how many rows further on that situation is


class Explorer:
    """An epsilon-greedy policy for one fight. With no cases yet, it only explores."""

    def __init__(self, cases: TacticalCases | None, rng: np.random.Generator) -> None:
        self._cases, self._rng = cases, rng
        self._steps_left: list[int] = []

    def __call__(self, situation: Situation) -> Stance:
        if self._steps_left and self._steps_left[-1] > 1:
            self._steps_left.append(self._steps_left[-1] - 1)
            return situation.previous
        self._steps_left.append(int(self._rng.geometric(1 / BOUT_STEPS)))
        if self._cases is None or self._rng.random() < EPSILON:
            return Stance(int(self._rng.integers(len(Stance))))
        return self._cases.decide(situation)

    def samples(self, fight: PlayedEncounter) -> Samples:
        count = len(fight.stances)
        step = np.arange(count)
        end = np.minimum(step + self._steps_left[:count], count)
        discounts = DISCOUNT ** np.arange(count + 1)
        earned = np.concatenate([[0], np.cumsum(fight.gains * discounts[:-1])])
        stakes = fight.stakes * discounts
        return Samples(
            features=fight.features,
            stance=fight.stances,
            gain=((earned[end] - earned[step]) / stakes[step]).astype(np.float32),
            carry=(stakes[end] / stakes[step] * (end < count)).astype(np.float32),
            steps_left=(np.minimum(end, count - 1) - step).astype(np.int16),
        )


def join(parts: Sequence[Mapping[str, Any]]) -> Samples:
    return cast(Samples, {key: np.concatenate([part[key] for part in parts]) for key in parts[0]})


def learn(samples: Samples, rng: np.random.Generator) -> TacticalCases:
    features = retain(samples["features"][rng.permutation(len(samples["stance"]))])
    q_values = np.zeros((len(features), len(Stance)), np.float32)
    retrieve = TacticalCases(features, q_values, q_values, WEIGHTS).retrieve
    nearest = np.empty((len(samples["stance"]), NEIGHBOURS), np.intp)
    weights = np.empty(nearest.shape, np.float32)
    for row, situation in enumerate(samples["features"]):
        nearest[row], weights[row] = retrieve(situation)

    # A Q-value is its case's value, shared by the stances, plus the stance's advantage. Learning the two
    # apart keeps the large differences between situations from drowning the small ones between stances.
    cells = (nearest * len(Stance) + samples["stance"][:, None]).ravel()
    rows = np.arange(len(nearest))

    def spread(amounts: Floats) -> Floats:
        """Share each sample's amount among its cases, under its stance."""
        totals = np.bincount(cells, (weights * amounts[:, None]).ravel(), q_values.size)
        return totals.astype(np.float32).reshape(q_values.shape)

    visits = spread(np.ones(len(rows)))
    values = np.zeros(len(features), np.float32)
    for _ in range(SWEEPS):
        estimates = np.einsum("sk,ska->sa", weights, q_values[nearest])
        targets = samples["gain"] + samples["carry"] * estimates.max(axis=1)[rows + samples["steps_left"]]
        values += spread(targets - estimates[rows, samples["stance"]]).sum(axis=1) / (visits.sum(axis=1) + 1)
        advantages = spread(targets - np.einsum("sk,sk->s", weights, values[nearest])) / (
            visits + PRIOR_VISITS
        )
        q_values = (values[:, None] + advantages).astype(np.float32)
    return TacticalCases(features, q_values, visits, WEIGHTS)


def retain(situations: Floats) -> Floats:
    """The paper's rule: a situation becomes a case if no case is similar enough to it."""
    scaled = np.empty((MAX_RETAINED, len(WEIGHTS)), np.float32)
    kept: list[int] = []
    for row, situation in enumerate(situations * WEIGHTS):
        differences = scaled[: len(kept)] - situation
        if (
            len(kept) < NEIGHBOURS
            or np.einsum("ij,ij->i", differences, differences).min() > RETAIN_DISTANCE**2
        ):
            scaled[len(kept)] = situation
            kept.append(row)
            if len(kept) == MAX_RETAINED:
                break
    return situations[kept]
