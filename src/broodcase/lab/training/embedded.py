"""The embedded engine, as the scenarios' `World`."""

from collections.abc import Sequence

import numpy as np

from broodcase.engine.batch import Batch, Placed
from broodcase.game.arrays import Ints
from broodcase.game.items import Item
from broodcase.game.map import GameMap
from broodcase.lab.training.world import UnitColumns


class Embedded:
    """A `World` on the embedded engine's `Batch`. It is the default `engine` of `lessons.train`."""

    def __init__(self, game_map: GameMap, games: int, capacity: int, latency_frames: int) -> None:
        self.batch = Batch(game_map, games, capacity, (latency_frames, 0))

    def reset(
        self, game: int, units: Sequence[Placed], upgrades: Sequence[Sequence[Item]], seed: int
    ) -> None:
        for player, items in enumerate(upgrades):
            self.batch.set_research(game, player, items)
        self.batch.reset(game, np.array(units, np.int32).reshape(-1, len(Placed._fields)), seed)

    def command(self, rows: Ints) -> None:
        self.batch.command(rows)

    def step(self, frames: int) -> None:
        self.batch.step(frames)

    def units(self) -> UnitColumns:
        return columns_of(self.batch)


def columns_of(batch: Batch) -> UnitColumns:
    life = (batch.hp + batch.shields) * batch.exists
    return UnitColumns(
        batch.x,
        batch.y,
        life,
        batch.ground_cooldown,
        batch.order_target,
        batch.is_seen,
        batch.is_detected,
        batch.units,
    )
