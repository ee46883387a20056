"""Steers an army by a fighting base: the one loop that the bot, training and replaying all run."""

from collections.abc import Sequence

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.decisions import Decision
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.candidates import Candidates, FightState
from broodcase.navigation.fighting.explaining import Retrieved, explain
from broodcase.navigation.fighting.fighter import Fighter
from broodcase.navigation.fighting.formations import Armies, Deployment
from broodcase.navigation.fighting.learning import FightLearner
from broodcase.navigation.fighting.retrieval import CaseTable
from broodcase.navigation.orders import Orders
from broodcase.navigation.sight import Sight


class CaseFighter(Fighter):
    """A `Fighter` for whom a candidate is worth the sum of its nearest cases, one under each facet.

        fighter = CaseFighter(NavigationCases.load("fighting"), keys, rng)

    Without `learning` it takes the best candidate, and changes nothing.
    """

    def __init__(
        self, base: NavigationCases, keys: int, rng: np.random.Generator, learning: bool = False
    ) -> None:
        super().__init__(keys)
        self.base, self.settings, self.table = base, base.settings, CaseTable(base)
        self.period_frames, self.kinds = base.settings.period_frames, self.table.kinds
        self.learner = FightLearner(self.table, keys, rng) if learning else None
        self._deployment = Deployment(keys) if self.table.has_formations else None
        self._unit_cells: Ints = np.zeros((0, 0), np.int32)
        self._retrieved = Retrieved({}, {}, self.table.values, self.table.slots)

    def observe(self, sight: Sight) -> None:
        super().observe(sight)
        if self.learner:
            self.learner.observe(sight, self.memory)

    def release(self, keys: Ints, final: bool) -> None:
        super().release(keys, final)
        if self._deployment:
            self._deployment.forget(keys, final)
        if self.learner:
            self.learner.release(keys)

    def act(self, sight: Sight) -> Orders:
        """Until its fight begins an army may keep a formation. After that each unit decides for itself."""
        if not self._deployment:
            return super().act(sight)
        orders, in_formation = self._deployment.steer(sight, self.memory, self._choose_formations)
        if not in_formation.any():
            return super().act(sight)
        return Orders.joined([orders, super().act(sight._replace(steerable=sight.steerable & ~in_formation))])

    def _choose_formations(self, armies: Armies, due: Ints) -> Ints:
        self.retrievals += len(due)
        cells = self.table.formation_cells(armies).take(due, axis=2)
        values = self.table.values.take(cells).sum(axis=0)
        if self.learner:
            return self.learner.choose_formations(armies.game.take(due), cells, values)
        best: Ints = values.argmax(axis=0)
        return best

    def decisions(self, since_frame: int) -> Sequence[Decision]:
        if self.latest is None or self.latest.situation.sight.frame < since_frame:
            return []
        return explain(self.table, self.latest, self._retrieved, self.learner is not None)

    def value(self, situation: FightState, candidates: Candidates) -> Floats:
        self.retrievals += len(situation.key)
        self._unit_cells = self.table.unit_cells(situation)
        self._retrieved = Retrieved({}, {}, self.table.values, self.table.slots)
        rows = candidates.rows.items()
        return np.concatenate([self._value_of(situation, kind, its.stop - its.start) for kind, its in rows])

    def value_attacks(self, situation: FightState) -> Floats:
        return self._value_of(situation, "attack", len(situation.enemies.key))

    def choose(self, situation: FightState, candidates: Candidates, values: Floats) -> Ints:
        if not self.learner:
            return super().choose(situation, candidates, values)
        found, added = list(self._retrieved.found.values()), np.concatenate([*self._retrieved.added.values()])
        return self.learner.choose(situation, candidates, found, values, added)

    def _value_of(self, situation: FightState, kind: str, count: int) -> Floats:
        self._retrieved.found[kind] = found = self.table.find(situation, self._unit_cells, kind, count)
        values = self.table.value(found)
        if self.learner:
            self._retrieved.added[kind] = added = self.learner.perturbation(situation, found)
            values += added
        return values
