"""How strong each player and opponent is: a Bradley-Terry model."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from broodcase.game.arrays import Floats

ELO_PER_LOGIT = 400 / np.log(10)
_SPREAD, _KIN_SPREAD = 1.2, 0.7  # in logits: of unrelated players, and of a player about its parent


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
    ) -> None:
        """Each result is a player, an opponent, and the player's score from 0 to 1."""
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
        scores = np.array([score for *_, score in results])
        self._logits, self._covariance = _fit(design, scores, prior.T @ prior)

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


def _fit(design: Floats, scores: Floats, precision: Floats) -> tuple[Floats, Floats]:
    """Logistic regression with a normal prior about 0, by Newton's method: mode and covariance."""
    weights = np.zeros(len(precision))
    for _ in range(12):
        chances = chance_of(design @ weights)
        curvature = design.T @ (design * (chances * (1 - chances))[:, None]) + precision
        weights += np.linalg.solve(curvature, design.T @ (scores - chances) - precision @ weights)
    return weights, np.linalg.inv(curvature)
