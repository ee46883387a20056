"""Improves the values of a fighting base by the results of whole fights.

A random action at each step breaks an army's focus, and its effect is lost among those of all the others. So
exploration is in the values, and is held for a whole fight: one fight is played with a random perturbation
added to them, and the next with the same one taken away. Wherever the perturbation changes a unit's choice,
the cases of the new choice are credited and those of the usual one debited. The values then move towards the
credits of whichever fight went better, by how much better it went.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.navigation.attribute import Attribute
from broodcase.navigation.fighting.candidates import Candidates, FightState
from broodcase.navigation.fighting.formation_learning import FormationLearner
from broodcase.navigation.fighting.formations import CHARGE, FORMATION
from broodcase.navigation.fighting.imitation import Imitator
from broodcase.navigation.fighting.memory import FightMemory
from broodcase.navigation.fighting.results import TeamLedger
from broodcase.navigation.fighting.retrieval import CaseTable, Found, cells_of
from broodcase.navigation.sight import Sight

_IMITATION_SHARE = 0.25  # of a run, at most
_BATCH_PAIRS = 16
_GAIN = 5  # the length of the step in the values, for a lead of 1 at a rate of 1
_ALIKE_LEVELS = 1.5  # cases that are this many levels apart are still perturbed much alike
_NOISE_UNIT = 1 / 64  # perturbations are kept as int8, in these units, so that many games' fit in the cache
_GREATEST_LEAD = 0.4  # a fight that went still better than its mirror counts as no more
# A case that is credited in more than this share of the pairs moves more slowly. Otherwise the cases that all
# fights share would learn first, and would unteach in all of them what pays only in a few, such as kiting.
_RARE_SHARE, _SLOWING = 0.04, 0.75
_SETTLED_CREDIT = 5  # a pair with fewer changed choices than this moves the values less


class _Ended(NamedTuple):
    """A fight that is over."""

    result: float
    credits: Ints  # by cell
    formations: Ints  # the cells behind its choices of formation


@dataclass
class _Pair:
    """Two fights that share a perturbation, the second with its sign reversed."""

    noise: Ints  # by cell
    ended: list[_Ended] = field(default_factory=list)


class FightLearner:
    """The part of a `CaseFighter` that explores and learns. Call `learn` whenever `has_batch`.

    Fights are paired in the order in which they start, so a trainer should start each opening twice running.
    An empty base first imitates `settings.teachers`. The same pairs of fights teach the formations.
    """

    def __init__(self, table: CaseTable, keys: int, rng: np.random.Generator) -> None:
        self.table, self.settings, self._keys, self._rng = table, table.base.settings, keys, rng
        self.progress = 1.0  # through training, from 0 to 1; it sets the perturbations' size and the rate
        teachers = () if len(table.base) else self.settings.teachers
        self._imitator = Imitator(table, teachers) if teachers else None
        self._formations = FormationLearner(table, rng)
        self._blurs = [list(map(_blur, each.attributes.values())) for each in table.partitions]
        self.learn_only(np.ones(table.cells, np.bool_))
        self._drawn: list[Floats] = []
        self._unmirrored: _Pair | None = None
        self._pairs: dict[int, _Pair | None] = {}  # by game, while it has a fight; None while imitating
        self._change, self._uses = np.zeros((2, table.cells))
        self._credited = np.zeros(table.cells)  # how many pairs have credited each cell
        self._pairs_seen = 0
        self._fresh = 0  # pairs that have ended since the last lesson
        self._ledger = TeamLedger(self.settings.reward, keys, 0)
        self._noise, self._credits = np.zeros((0, table.cells), np.int8), np.zeros((0, table.cells), np.int32)

    def learn_only(self, cells: Bools) -> None:
        """Of the units' cases, perturb and revise only these. Formations are learned whatever they are."""
        solves = np.array([partition.facet.solves for partition in self.table.partitions])
        is_open = np.logical_or.reduceat(cells, self.table.starts[:-1]) & (solves != FORMATION)
        rivals = ((solves[:, None] == solves) & is_open).sum(axis=1)
        scales = is_open / np.sqrt(np.maximum(rivals, 1))
        # By cell: the size of its noise, which is 0 if it is not to be learned.
        self._scales = (np.repeat(scales, np.diff(self.table.starts)) * cells).astype(np.float32)
        self._perturbs = bool(is_open.any())
        # Fewer facets must each move further, to change a candidate's value by as much.
        self._gain = _GAIN * float((solves != FORMATION).sum() / max(is_open.sum(), 1))

    @property
    def has_batch(self) -> bool:
        if not len(self.table.base):  # so that there is something to save at once
            return True
        if self._imitator:
            return self._imitator.has_batch
        return self._fresh >= _BATCH_PAIRS or self._formations.has_batch

    def observe(self, sight: Sight, memory: FightMemory) -> None:
        if (games := len(sight.own.key)) != len(self._noise):
            self._ledger = TeamLedger(self.settings.reward, self._keys, games)
            self._noise, self._credits = (
                np.zeros((games, self.table.cells), kind) for kind in (np.int8, np.int32)
            )
        starting = [
            game for game in np.flatnonzero(sight.own.life.any(axis=1)).tolist() if game not in self._pairs
        ]
        for game in starting:
            self._start(game)
        self._ledger.open(np.array(starting, np.intp))
        self._ledger.settle(sight, memory)

    def release(self, keys: Ints) -> None:
        for game in np.flatnonzero(self._ledger.forget(keys)).tolist():
            if pair := self._pairs.pop(game, None):
                formations = self._formations.end(game)
                pair.ended.append(_Ended(self._ledger.result(game), self._credits[game].copy(), formations))
                if len(pair.ended) == 2:
                    self._compare(*pair.ended)

    def perturbation(self, situation: FightState, found: Found) -> Floats:
        """[candidate, unit]: what this fight's perturbation adds to each value."""
        if not self._perturbs:
            return np.zeros(found.own.shape[1:], np.float32)
        first = situation.game * self.table.cells
        noise = self._noise.take(found.own + first).sum(axis=0, dtype=np.int16)
        noise += self._noise.take(found.shared + first).sum(axis=0, dtype=np.int16)
        added: Floats = noise * np.float32(_NOISE_UNIT)
        return added

    def choose(
        self,
        situation: FightState,
        candidates: Candidates,
        found: Sequence[Found],
        values: Floats,
        added: Floats,
    ) -> Ints:
        """`values` include the perturbation, which is `added`."""
        if self._imitator:
            return self._imitator.choose(situation, candidates, found, values)
        chosen: Ints = values.argmax(axis=0)
        if not self._perturbs:
            return chosen
        usual = (values - added).argmax(axis=0)
        changed, first = np.flatnonzero(chosen != usual), situation.game * self.table.cells
        for choice, credit in (chosen, np.int32(1)), (usual, np.int32(-1)):
            np.add.at(self._credits.ravel(), cells_of(found, candidates, changed, choice, first), credit)
        self._uses += np.bincount(
            cells_of(found, candidates, situation.each, chosen), minlength=self.table.cells
        )
        return chosen

    def choose_formations(self, games: Ints, cells: Ints, values: Floats) -> Ints:
        """For an army in each of these games. While scripts are imitated, it has none."""
        chosen, learns = (
            np.full(len(games), CHARGE),
            np.array([bool(self._pairs.get(g)) for g in games.tolist()]),
        )
        chosen[learns] = self._formations.choose(games[learns], cells[..., learns], values[:, learns])
        return chosen

    def learn(self) -> None:
        """Apply what has been gathered, and retain the descriptions that were new in it."""
        if imitator := self._imitator:
            done = max(
                imitator.decisions / max(self.settings.imitation_decisions, 1),
                self.progress / _IMITATION_SHARE,
            )
            imitator.learn(min(done, 1))
            if done >= 1:
                self._imitator = None
        elif self._uses.any():
            self.table.revise(self._change, self._uses)
            self._change[:] = self._uses[:] = self._fresh = 0
        if self._formations.has_batch:
            self._formations.learn()

    def finish(self) -> None:
        """Learn from whatever is left, as no more sights will come."""
        self.learn()
        self._formations.learn()

    def _start(self, game: int) -> None:
        if self._imitator:
            self._imitator.start(game, len(self._noise))
        pair, self._unmirrored = self._unmirrored, None
        if pair is None:
            first, last = self.settings.perturbation
            size = (first + (last - first) * self.progress) / _NOISE_UNIT
            noise = (
                self._draw() * size if self._perturbs and not self._imitator else np.zeros(self.table.cells)
            )
            self._unmirrored = pair = _Pair(np.rint(noise).clip(-127, 127).astype(np.int8))
        self._noise[game] = pair.noise if self._unmirrored else -pair.noise
        self._credits[game], self._pairs[game] = 0, None if self._imitator else pair

    def _draw(self) -> Floats:
        """By cell: noise that is alike for similar cases, and that adds a variance of 1 to each candidate."""
        if not self._drawn:
            count = min(len(self._noise), 32)
            parts = [_blurred_noise(blurs, count, self._rng) for blurs in self._blurs]
            self._drawn = list(np.concatenate(parts, axis=1) * self._scales)
        return self._drawn.pop()

    def _compare(self, first: _Ended, second: _Ended) -> None:
        """A case counts by the root of its credits, so that the commonest do not drown the rest."""
        self._formations.compare(first.formations, second.formations, first.result - second.result)
        credits = first.credits - second.credits
        if not len(cells := np.flatnonzero(credits * self._scales)):
            return
        direction = np.sign(credits.take(cells)) * np.sqrt(np.abs(credits.take(cells)))
        direction /= np.linalg.norm(direction) + _SETTLED_CREDIT
        self._pairs_seen += 1
        self._credited[cells] += 1
        direction /= (self._credited.take(cells) / self._pairs_seen / _RARE_SHARE + 1) ** _SLOWING
        lead = min(max(first.result - second.result, -_GREATEST_LEAD), _GREATEST_LEAD)
        self._change[cells] += (
            self.settings.rate * self.settings.final_rate_share**self.progress * self._gain * lead * direction
        )
        self._fresh += 1


def _blurred_noise(blurs: Sequence[Floats], count: int, rng: np.random.Generator) -> Floats:
    """[draw, cell] for one facet, blurred along each attribute in turn.

    One matrix product would need the square of the cells, and BLAS, whose threads spin on a busy machine.
    """
    noise = rng.standard_normal((count, math.prod(map(len, blurs))), np.float32).T
    for blur in blurs:  # the attribute that is blurred moves behind the others
        noise = np.einsum("lrd,lm->rmd", noise.reshape(len(blur), -1, count), blur)
    return noise.reshape(-1, count).T


def _blur(attribute: Attribute) -> Floats:
    """[level, level]: it turns independent noise into noise that is alike for neighbouring levels."""
    levels = np.arange(len(attribute.unlikeness), dtype=np.float32)
    if attribute.names:
        return np.eye(len(levels), dtype=np.float32)
    likeness = np.exp(-np.square((levels[:, None] - levels) / _ALIKE_LEVELS))
    blur: Floats = likeness / np.linalg.norm(likeness, axis=0)
    return blur
