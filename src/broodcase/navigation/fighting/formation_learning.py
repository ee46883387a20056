"""Learns the values of formations from the results of whole fights.

An army chooses only once or twice in a fight, so its choice can be credited with the result directly. Two
fights from one opening try different formations, and the values are fitted to the difference in results.
"""

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.navigation.fighting.formations import CHARGE, OPTIONS
from broodcase.navigation.fighting.retrieval import CaseTable

_NOISE = 0.035  # the standard deviation of what is added to a formation's value, which is a margin
_GREATEST_LEAD = 0.6
# How firmly a case keeps its value, in pairs of fights: when it is new, and for each visit that it has had.
_FIRMNESS, _FIRMNESS_PER_VISIT = 2500, 2
_MOST_PAIRS = 8000  # that are fitted together; what they taught is then kept only in the values and visits
_LEAST_FRESH_PAIRS, _GROWTH = 64, 0.25  # a new fit waits for this many more, and for this share more
_SOLVING_STEPS = 12


class FormationLearner:
    """The part of a `FightLearner` that explores formations and revises their cases.

    chosen = learner.choose(games, cells, values)
    learner.compare(learner.end(game), learner.end(its_mirror), lead)
    learner.learn()
    """

    def __init__(self, table: CaseTable, rng: np.random.Generator) -> None:
        self._table, self._rng = table, rng
        self._chosen: dict[int, list[Ints]] = {}  # by game: the cells behind each choice of its fight
        self._pairs: list[tuple[Ints, Ints, float]] = []
        self._fitted = 0  # how many of those the values already reflect
        self._prior, self._firmness = np.zeros((2, table.cells))

    def choose(self, games: Ints, cells: Ints, values: Floats) -> Ints:
        """The best formation for each army, once noise is added to each option of each part."""
        noise = self._rng.normal(0, _NOISE / 2, (len(OPTIONS), OPTIONS.max() + 1, len(games)))
        added = noise[np.arange(len(OPTIONS))[:, None], OPTIONS].sum(axis=0)
        added[CHARGE] += _NOISE  # or the luckiest of the many others would nearly always beat it
        chosen: Ints = (values + added).argmax(axis=0)
        for army, game in enumerate(games.tolist()):
            self._chosen.setdefault(game, []).append(cells[:, chosen[army], army].copy())
        return chosen

    def end(self, game: int) -> Ints:
        """The cells behind the choices of this game's fight, which is over."""
        return np.concatenate([np.zeros(0, np.int32), *self._chosen.pop(game, ())])

    def compare(self, first: Ints, second: Ints, lead: float) -> None:
        """The fight that chose the `first` cells went better than its mirror by `lead`."""
        if not np.array_equal(first, second):
            self._pairs.append((first, second, min(max(lead, -_GREATEST_LEAD), _GREATEST_LEAD)))

    @property
    def has_batch(self) -> bool:
        return len(self._pairs) - self._fitted >= max(_LEAST_FRESH_PAIRS, _GROWTH * self._fitted)

    def learn(self) -> None:
        """Fit the values to all the pairs in hand, by least squares that hold each near its earlier value."""
        table, pairs = self._table, self._pairs
        if len(pairs) == self._fitted:
            return
        if not self._fitted:
            self._prior = table.values.astype(np.float64)
            self._firmness = _FIRMNESS + _FIRMNESS_PER_VISIT * table.visits.astype(np.float64)
        choices = [cells for first, second, _ in pairs for cells in (first, second)]
        fight = np.repeat(np.arange(len(choices)), [len(cells) for cells in choices])
        cells, leads = np.concatenate(choices), np.array([lead for *_, lead in pairs])
        values = _ridge(cells, fight // 2, 1 - 2.0 * (fight % 2), leads, self._prior, self._firmness)
        is_tried = np.bincount(cells, minlength=table.cells) > 0
        uses = np.bincount(cells[fight >= 2 * self._fitted], minlength=table.cells)
        table.revise((values - table.values) * is_tried, uses.astype(np.float64))
        self._fitted = len(pairs)
        if self._fitted >= _MOST_PAIRS:
            self._pairs, self._fitted = [], 0


def _ridge(cells: Ints, pair: Ints, sign: Floats, leads: Floats, prior: Floats, firmness: Floats) -> Floats:
    """By cell: ridge regression of the leads on the signed cells of each pair, by conjugate gradients."""

    def by_pair(values: Floats) -> Floats:
        return np.bincount(pair, values.take(cells) * sign, len(leads)).astype(np.float64)

    def by_cell(errors: Floats) -> Floats:
        return np.bincount(cells, errors.take(pair) * sign, len(prior)).astype(np.float64)

    values, scale = prior.copy(), 1 / (np.bincount(cells, minlength=len(prior)) + firmness)
    gradient = by_cell(leads - by_pair(prior))
    direction, size = gradient * scale, (gradient * gradient * scale).sum()
    for _ in range(_SOLVING_STEPS):
        if size < 1e-18:
            break
        curvature = by_cell(by_pair(direction)) + firmness * direction
        step = size / (direction * curvature).sum()
        values += step * direction
        gradient = gradient - step * curvature
        size, before = (gradient * gradient * scale).sum(), size
        direction = gradient * scale + size / before * direction
    return values
