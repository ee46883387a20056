"""Lets a user's own class steer the units of a scenario."""

from typing import Any

import numpy as np

from broodcase.config.managers import UserClass
from broodcase.config.user_parts import LoadedPart
from broodcase.errors import InputError
from broodcase.game.arrays import Ints
from broodcase.lab.training.games import Games
from broodcase.navigation.fighting.fighter import Fighter
from broodcase.navigation.orders import Orders
from broodcase.navigation.sight import Sight


class UserPolicy:
    """A `runner.Policy` made of a user's class, whose faults it reports in one line.

    The class is a `Fighter`, which takes the number of keys, or else takes the games and a random
    generator, as a `baselines.SimpleScript` does. It may order only its own units.
    """

    def __init__(self, given: UserClass | type, games: Games, rng: np.random.Generator) -> None:
        self._part = part = LoadedPart(given, "act", "observe", "release", "interrupt")
        self._policy = part.new(games.keys) if issubclass(part.cls, Fighter) else part.new(games, rng)
        self.period_frames: int = getattr(self._policy, "period_frames", 0)
        if not (isinstance(self.period_frames, int) and self.period_frames >= 1):
            raise InputError(f"{part.source} needs a `period_frames` of at least 1")

    def observe(self, sight: Sight) -> None:
        self._call("observe", sight)

    def release(self, keys: Ints, final: bool) -> None:
        self._call("release", keys, final)

    def interrupt(self, keys: Ints) -> None:
        self._call("interrupt", keys)

    def act(self, sight: Sight) -> Orders:
        orders = self._call("act", sight)
        if not isinstance(orders, Orders):
            raise InputError(f"{self._part.source}.act must return Orders, not {type(orders).__name__}")
        with self._part.blamed():
            orders = Orders(*(np.array(column, np.int32, ndmin=1) for column in np.broadcast_arrays(*orders)))
        if not np.isin(orders.unit, sight.own.key).all():
            raise InputError(f"{self._part.source}.act ordered a unit that is not its own")
        return orders

    def _call(self, method: str, *arguments: Any) -> Any:
        with self._part.blamed():
            return getattr(self._policy, method)(*arguments)
