"""Starts the values of an empty fighting base from the play of scripts."""

from collections.abc import Sequence

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.navigation.fighting.candidates import Candidates, FightState
from broodcase.navigation.fighting.retrieval import CaseTable, Found, cells_of
from broodcase.navigation.fighting.scripts import SCRIPTS, Script

_DOUBT = 0.03  # of a script's choice, that is spread over the others so that none is ruled out
_RATE = 0.06
_DAMPING = 4  # a value whose gradient is smaller than this, as a rare case's is, moves by less than the rate
_MEMORY = 0.95  # of the gradients' mean square, from one lesson to the next
_BATCH_DECISIONS = 128


class Imitator:
    """Lets scripts play, and fits a softmax of the values to their choices, by RMSProp.

    Fights follow the `teachers` in turn. Where those agree the values end up far apart, and where they
    differ, close: so the perturbations that follow try just the choices that are in doubt.
    """

    def __init__(self, table: CaseTable, teachers: Sequence[str]) -> None:
        self._table, self._scripts = table, [Script(SCRIPTS[name], 0) for name in teachers]
        self._gradient, self._uses = np.zeros((2, table.cells))
        self._mean_square: Floats = np.zeros(table.cells)
        self._teacher_of = np.zeros(0, np.intp)  # by game
        self.decisions = self._lessons = self._fresh = self._fights = 0

    def start(self, game: int, games: int) -> None:
        """A fight starts in this one of the `games`."""
        self._teacher_of = np.resize(self._teacher_of, games)
        self._teacher_of[game], self._fights = self._fights % len(self._scripts), self._fights + 1

    @property
    def has_batch(self) -> bool:
        return self._fresh >= _BATCH_DECISIONS

    def choose(
        self, situation: FightState, candidates: Candidates, found: Sequence[Found], values: Floats
    ) -> Ints:
        taught = np.array([script.value(situation, candidates) for script in self._scripts])
        taught = taught[self._teacher_of.take(situation.game), :, situation.each].T
        chosen: Ints = np.where(candidates.is_open, taught, -np.inf).argmax(axis=0)
        error = _errors(situation, candidates, values, chosen)
        for rows, (shared, own) in zip(candidates.rows.values(), found, strict=True):
            for cells, shares in (shared, error[rows].sum(axis=0)), (own, error[rows]):
                weights = np.broadcast_to(shares, cells.shape).ravel()
                self._gradient += np.bincount(cells.ravel(), weights, self._table.cells)
        self._uses += np.bincount(
            cells_of(found, candidates, situation.each, chosen), minlength=self._table.cells
        )
        self.decisions, self._fresh = self.decisions + len(chosen), self._fresh + len(chosen)
        return chosen

    def learn(self, progress: float) -> None:
        """The rate falls as `progress` goes from 0 to 1."""
        if not self._fresh:
            return
        self._lessons += 1
        self._mean_square += (np.square(self._gradient) - self._mean_square) * max(
            1 - _MEMORY, 1 / self._lessons
        )
        self._table.revise(
            _RATE * (1 - 0.9 * progress) * self._gradient / (np.sqrt(self._mean_square) + _DAMPING),
            self._uses,
        )
        self._gradient[:] = self._uses[:] = self._fresh = 0


def _errors(situation: FightState, candidates: Candidates, values: Floats, taught: Ints) -> Floats:
    """[candidate, unit]: the gradient of two softmax losses, among the kinds and within the taught one.

    A kind counts by its best candidate, as it does in play. Under one softmax over all candidates, a choice
    among several good steps would lose to a single attack that is less likely than they are together.
    """
    error, each, kinds = np.zeros_like(values), situation.each, candidates.rows.values()
    best = np.array([values[rows].argmax(axis=0) + rows.start for rows in kinds])
    is_taught = np.array([(taught >= rows.start) & (taught < rows.stop) for rows in kinds])
    error[best, each] = _shortfall(values[best, each], is_taught)
    for rows, units in zip(kinds, map(np.flatnonzero, is_taught), strict=True):
        wanted = np.arange(rows.start, rows.stop)[:, None] == taught.take(units)
        error[rows, units] += _shortfall(values[rows, units], wanted)
    return error


def _shortfall(values: Floats, wanted: Bools) -> Floats:
    """By how much each row's chance under a softmax falls short of what is wanted for it."""
    is_open, chances = np.isfinite(values), np.exp(values - values.max(axis=0))
    aim = (1 - _DOUBT) * wanted + _DOUBT * is_open / is_open.sum(axis=0)
    shortfall: Floats = aim - chances / chances.sum(axis=0)
    return shortfall
