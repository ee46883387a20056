"""Lets a policy play games of a scenario."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from broodcase.game.arrays import Ints
from broodcase.lab.training.games import GameResult, Games
from broodcase.navigation.orders import Orders
from broodcase.navigation.sight import Sight


class Policy(Protocol):
    """Whatever steers the own units: a `navigation.navigator.Navigator`, or a script in `baselines`."""

    @property
    def period_frames(self) -> int: ...

    def observe(self, sight: Sight) -> None: ...

    def release(self, keys: Ints, final: bool) -> None: ...

    def interrupt(self, keys: Ints) -> None: ...

    def act(self, sight: Sight) -> Orders: ...


def rounds(games: Games, policy: Policy, seeds: Iterator[int]) -> Iterator[list[GameResult]]:
    """Play a game for each seed. After each round of orders, it yields the games that have just ended."""
    for game, first_seed in zip(range(len(games.running)), seeds, strict=False):
        games.start(game, first_seed)
    while games.under_way:
        games.advance(policy.period_frames)
        policy.observe(games.sight)
        if len(games.new_goals):
            policy.interrupt(games.keys_of(games.new_goals))
        outcomes = []
        for game in games.over.tolist():
            outcomes.append(games.finish(game))
            policy.release(games.keys_of(np.array([game])), outcomes[-1].decided)
            if (seed := next(seeds, None)) is not None:
                games.start(game, seed)
        games.order(policy.act(games.sight))
        yield outcomes
