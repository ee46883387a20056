"""Steers units by their cases: the one loop that the bot, training and replaying all run."""

import numpy as np

from broodcase.game.arrays import Ints
from broodcase.game.decisions import UnitDecisions
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.explaining import Choice, explain
from broodcase.navigation.exploration import greedy
from broodcase.navigation.influence import InfluenceMaps
from broodcase.navigation.learning import Learner
from broodcase.navigation.memory import NEVER, UnitMemory
from broodcase.navigation.orders import NO_ORDERS, Orders, busy, orders_for
from broodcase.navigation.rewards import Ledger
from broodcase.navigation.shots import NO_VOLLEY
from broodcase.navigation.sight import Sight
from broodcase.navigation.surroundings import Actors


class Navigator:
    """Steers units by a navigation case base, and can learn from what follows.

    Every `period_frames`, show it the game and carry out its orders:

        navigator = Navigator(NavigationCases.load("fighting"), keys, rng)
        navigator.observe(sight)
        commands = navigator.act(sight).commands()
    """

    def __init__(
        self, base: NavigationCases, keys: int, rng: np.random.Generator, learning: bool = False
    ) -> None:
        """Every unit's key must be below `keys`. Without `learning` it is greedy, and changes nothing."""
        self.base, self.settings, self._rng = base, base.settings, rng
        self.period_frames = self.settings.period_frames
        self.memory = UnitMemory(keys)
        self.learner = Learner(base, keys, rng) if learning else None
        self._ledger = Ledger(self.settings.reward, keys)
        self.retrievals = 0  # one for each decision of each unit
        self.latest: Choice | None = None

    def observe(self, sight: Sight) -> None:
        """Take in what has happened. Each sight is observed once, and then may be acted on."""
        self.memory.see(sight)
        volley = self.memory.shots.see(sight) if self.settings.fights else NO_VOLLEY
        if self.learner:
            self.learner.credit(*self._ledger.settle(sight, volley))
        if len(sight.dead):
            self.release(sight.dead, final=True)

    def release(self, keys: Ints, final: bool) -> None:
        """Forget these units, whose game is decided (`final`) or cut off. Their keys may be used again."""
        self.memory.forget(keys)
        if self.learner:
            self.learner.end(keys, final)
            self._ledger.forget(keys)

    def interrupt(self, keys: Ints) -> None:
        """These units' orders no longer hold: they have a new goal, or someone else has moved them."""
        self.memory.order_frame[keys] = NEVER

    def act(self, sight: Sight) -> Orders:
        """Orders for the steerable units that are due a decision and whose present order will not do."""
        places = np.flatnonzero(sight.steerable & ~busy(sight, self.memory, self.settings))
        if not len(places):
            return NO_ORDERS
        maps = InfluenceMaps(Actors(sight, self.memory, places, self.settings.directions), self.settings)
        description = self.base.describe(maps, only_to_act=not self.learner)
        allowed = maps.open_moves
        if self.settings.fights:
            armed = maps.enemies.has_target
            allowed = allowed & maps.enemies.seen.any(axis=0)  # with no enemy in sight it just advances
            allowed = np.concatenate([allowed, [~maps.enemies.is_shooting_distance, armed, armed]])
        if self.learner:
            action, values = self.learner.choose(maps.actors.key, sight.frame, description, allowed)
            self._ledger.charge(maps, action)
        else:
            values = self.base.action_values(self.base.recall(description))
            action = greedy(values, allowed, self.settings, self._rng)
        self.retrievals += len(places)
        case_values = self.learner.compared if self.learner else self.base.values
        self.latest = Choice(maps, description, case_values, allowed, values, action)
        return orders_for(maps, action)

    def decisions(self, since_frame: int) -> list[UnitDecisions]:
        """The latest choices, if they were made on this frame or after."""
        if self.latest is None or self.latest.maps.actors.sight.frame < since_frame:
            return []
        return explain(self.base, self.latest, self.learner)
