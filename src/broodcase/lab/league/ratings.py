"""How strong each player and opponent is, and how an early lead turns into wins: two logistic models."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from types import MappingProxyType

import numpy as np

from broodcase.game.arrays import Floats
from broodcase.lab.league.contest import LEADS
from broodcase.lab.league.trials import Ending

ELO_PER_LOGIT = 400 / np.log(10)
_LOGITS_PER_SCORE = 4  # near an even chance
_SPREAD, _KIN_SPREAD = 1.2, 0.45  # in logits: of unrelated players, and of a player about its parent
# In logits, what each lead is taken to be worth before there are results, and how far off that may be.
_LEAD_SLOPES = {
    "army": 12,
    "workers": 14,
    "static defence": 7,
    "depots": 10,
    "other buildings": 5,
    "research": 8,
    "matchup": 8,
    "shortfall": 10,
}
_LEAD_SPREAD = 3


def chance_of(logit: Floats | float) -> Floats:
    chance: Floats = 0.5 + 0.5 * np.tanh(np.divide(logit, 2))
    return chance


class Ratings:
    """Bradley-Terry ratings in logits, with their uncertainty. A player with a parent starts near it.

    >>> ratings = Ratings([("a", "b", 1.0)] * 5, parents={"child": "a"})
    >>> ratings.chance("child", "b") > 0.75, ratings.doubt("child") > ratings.doubt("a")
    (True, True)
    """

    def __init__(
        self,
        results: Sequence[tuple[Hashable, Hashable, float]],
        parents: Mapping[Hashable, Hashable],
        promises: Mapping[Hashable, float] = MappingProxyType({}),
    ) -> None:
        """Each result is a player, an opponent, and the player's score from 0 to 1.

        `promises` say how much more score some children are expected to make than their parents.
        """
        names = [name for result in results for name in result[:2]] + [*parents, *parents.values()]
        self._places = {name: place for place, name in enumerate(dict.fromkeys(names))}
        design = np.zeros((len(results), len(self._places)))
        for row, (player, opponent, _) in zip(design, results, strict=True):
            row[self._places[player]] += 1
            row[self._places[opponent]] -= 1
        prior = np.eye(len(self._places)) / _SPREAD
        for child, parent in parents.items():
            prior[self._places[child], [self._places[child], self._places[parent]]] = (
                np.array([1, -1]) / _KIN_SPREAD
            )
        gains = np.array([_LOGITS_PER_SCORE * promises.get(name, 0) for name in self._places])
        start = np.linalg.solve(prior, gains / _KIN_SPREAD)
        scores = np.array([score for *_, score in results])
        self._logits, self._covariance = _fit(design, scores, prior.T @ prior, start)

    def __getitem__(self, name: Hashable) -> float:
        return float(self._logits[self._places[name]]) if name in self._places else 0.0

    def doubt(self, name: Hashable) -> float:
        """The standard deviation of a rating."""
        return (
            float(self._covariance.diagonal()[self._places[name]] ** 0.5) if name in self._places else _SPREAD
        )

    def doubt_between(self, first: Hashable, second: Hashable) -> float:
        """The standard deviation of the difference between two ratings."""
        if first not in self._places or second not in self._places:
            return _SPREAD
        both = [self._places[first], self._places[second]]
        return float(max((self._covariance[np.ix_(both, both)] * [[1, -1], [-1, 1]]).sum(), 0) ** 0.5)

    def chance(self, player: Hashable, opponent: Hashable) -> float:
        return float(chance_of(self[player] - self[opponent]))


class Critic:
    """Predicts a match's score from its early leads, as the league's finished matches have gone.

    The prediction varies far less by luck than the score does, so it shows small gains in few matches.
    """

    def __init__(self, endings: Iterable[Ending]) -> None:
        known = [(e.early_leads, e.score) for e in endings if e.early_leads and e.score is not None]
        design = np.array([[*leads, 1] for leads, _ in known]).reshape(-1, len(LEADS) + 1)
        start = np.array([*map(_LEAD_SLOPES.__getitem__, LEADS), 0.0])
        scores = np.array([score for _, score in known])
        self.slopes = _fit(design, scores, np.eye(len(start)) / _LEAD_SPREAD**2, start)[0]

    def __call__(self, ending: Ending) -> float:
        if ending.early_leads is None:
            return 0.5 if ending.score is None else ending.score
        return float(chance_of(self.slopes @ [*ending.early_leads, 1]))


def _fit(design: Floats, scores: Floats, precision: Floats, start: Floats) -> tuple[Floats, Floats]:
    """Logistic regression with a normal prior about `start`, by Newton's method: mode and covariance."""
    weights = np.zeros(len(start))
    for _ in range(12):
        chances = chance_of(design @ weights)
        curvature = design.T @ (design * (chances * (1 - chances))[:, None]) + precision
        weights += np.linalg.solve(curvature, design.T @ (scores - chances) - precision @ (weights - start))
    return weights, np.linalg.inv(curvature)
