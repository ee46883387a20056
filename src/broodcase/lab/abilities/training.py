"""Learns the values of an ability's cases from the results of whole fights, and scores a policy.

Each fight is played twice. The values are shifted at random one way for the whole of the first game, and
the opposite way for the second. They then move towards the shift that scored better. Every value starts at
0, and no rule is imitated.
"""

import numpy as np

from broodcase.bot.abilities.candidates import ATTRIBUTES, Uses
from broodcase.bot.abilities.cases import Cases
from broodcase.bot.abilities.chooser import Policy
from broodcase.bot.abilities.table import ABILITIES, Ability
from broodcase.game.arrays import Floats
from broodcase.lab.abilities.armies import AbilityFight, random_fight
from broodcase.lab.abilities.fights import CAPACITY, FightBatch

CASES = 64
PAIRS = 96  # of games, for each update of the values
_TRAINING, _SCORING = 0, 1  # keep the two streams of fights apart, whatever the seeds
_SHIFT = 1.0, 0.5  # its size in the first round and in the last
_RATE = 3.5, 0.7
_LEAST_VALUE = -1.5  # no shift would reach a use far below this, and it could never be tried again
# An attribute's step, as a share of its spread. Those that decide most are resolved best.
_STEP_SHARES = np.array(
    [{"gap": 0.45, "enemy_worth": 0.7, "enemy_range": 0.7}.get(name, 1.1) for name in ATTRIBUTES]
)
_LEAST_SPREAD = 0.1
_SAMPLE, _CLUSTERING_ROUNDS = 4000, 8


def train(ability: Ability, rounds: int, seed: int, pairs: int = PAIRS) -> Cases:
    """It plays `2 * pairs` games to find the cases, and as many in each round."""
    rng, ground = _stream(ability, _TRAINING, seed), FightBatch(ability, 2 * pairs)
    cases = _typical_uses(ability, ground, _fights(ability, 2 * pairs, rng), rng)
    spreads = cases.attributes.std(axis=0).clip(_LEAST_SPREAD)
    trends = (cases.attributes - cases.attributes.mean(axis=0)) / spreads
    for size, rate in zip(np.linspace(*_SHIFT, rounds), np.linspace(*_RATE, rounds), strict=True):
        # A shift has a part for all cases, a trend along each attribute, and a part for each case.
        shifts = 0.6 * rng.normal(size=(pairs, 1)) + 0.7 * rng.normal(size=(pairs, len(cases.values)))
        shifts = size * (shifts + 0.4 * rng.normal(size=(pairs, len(ATTRIBUTES))) @ trends.T)
        policy = _by_game(cases, cases.values + np.concatenate([shifts, -shifts]))
        leads = np.subtract(*ground.scores(2 * _fights(ability, pairs, rng), policy).reshape(2, pairs))
        leads /= max(np.sqrt(np.mean(leads**2)), 1e-6)
        values = (cases.values + rate * leads @ shifts / pairs).clip(_LEAST_VALUE)
        cases = cases._replace(values=values.astype(np.float32))
    return cases


def scoring_fights(ability: Ability, count: int, seed: int) -> list[AbilityFight]:
    """Fights that no training has met."""
    return _fights(ability, count, _stream(ability, _SCORING, seed))


def _stream(ability: Ability, purpose: int, seed: int) -> np.random.Generator:
    return np.random.default_rng([seed, purpose, list(ABILITIES).index(ability.name)])


def _fights(ability: Ability, count: int, rng: np.random.Generator) -> list[AbilityFight]:
    return [random_fight(ability, rng) for _ in range(count)]


def _by_game(cases: Cases, values: Floats) -> Policy:
    """`values` is [game, case]."""
    values = values.astype(np.float32)

    def policy(ability: Ability, uses: Uses) -> Floats:
        weights = cases.weights(uses.attributes(ability))
        return np.asarray(np.einsum("ij,ij->i", weights, values[uses.key // CAPACITY]))

    return policy


def _typical_uses(
    ability: Ability, ground: FightBatch, fights: list[AbilityFight], rng: np.random.Generator
) -> Cases:
    """The centres of the clusters (k-means) of the candidates that come up in random play."""
    met: list[Floats] = []

    def at_random(ability: Ability, uses: Uses) -> Floats:
        met.append(uses.attributes(ability)[uses.has_prospect])
        return rng.normal(-1.5 + 2 * uses.is_on, 1).astype(np.float32)

    ground.scores(fights, at_random)
    sample = rng.choice(np.concatenate(met), _SAMPLE)
    steps = (sample.std(axis=0).clip(_LEAST_SPREAD) * _STEP_SHARES).astype(np.float32)
    cases = Cases(sample[:CASES].copy(), np.zeros(CASES, np.float32), steps)
    for _ in range(_CLUSTERING_ROUNDS):
        nearest = cases.weights(sample).argmax(axis=1)
        for case in np.unique(nearest):
            cases.attributes[case] = sample[nearest == case].mean(axis=0)
    return cases
