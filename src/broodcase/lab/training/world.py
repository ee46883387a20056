"""All that the scenarios need of an engine."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from broodcase.engine.batch import Placed
from broodcase.game.arrays import Bools, Floats, Ints, Records
from broodcase.game.items import Item
from broodcase.game.map import GameMap
from broodcase.game.threats import IS_THREAT
from broodcase.navigation.sight import Side


class UnitColumns(NamedTuple):
    """The units of every game, as [game, unit]. A unit's id is its index in the list given to `reset`."""

    x: Ints
    y: Ints
    life: Floats | Ints  # hit points and shields; 0 for the dead, and where there is no unit
    cooldown: Ints
    target: Ints  # its order's target, or -1
    seen: Bools  # by its opponent
    detected: Bools | None = None  # None if no unit is ever concealed
    rows: Records | None = None  # as `Batch.units`; only a scenario with abilities needs them

    def side(self, key: Ints, types: Ints, range_px: Ints, fogged: bool = False) -> Side:
        """The units at these places of the flattened columns, which are their keys."""
        x, y, life = (column.take(key).astype(np.float32) for column in (self.x, self.y, self.life))
        target = self.target.take(key)
        target = np.where(target < 0, -1, target + key - key % self.x.shape[1])
        visible = (life > 0) & self.seen.take(key) if fogged else life > 0
        targetable = visible & self.detected.take(key) if fogged and self.detected is not None else visible
        armed = IS_THREAT.take(types)
        return Side(
            key, types, x, y, life, self.cooldown.take(key), target, range_px, visible, armed, targetable
        )


class World(Protocol):
    """Many small games on one map. Player 0 is the learner, and only its orders are delayed."""

    def reset(
        self, game: int, units: Sequence[Placed], upgrades: Sequence[Sequence[Item]], seed: int
    ) -> None:
        """Start a game again. `upgrades` are by player."""

    def command(self, rows: Ints) -> None:
        """Rows of a game and then the fields of a `Command`."""

    def step(self, frames: int) -> None: ...

    def units(self) -> UnitColumns: ...


Engine = Callable[[GameMap, int, int, int], World]  # from a map, the games, units in each, and the latency
