"""Many small fights on one map, stepped in one call."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from broodcase.engine.rules import state
from broodcase.engine.rules.entries import COMMAND_COLUMNS, UNIT_COLUMNS
from broodcase.engine.structs import addresses, zeros
from broodcase.engine.world import World, placement_fault
from broodcase.errors import InputError
from broodcase.game.arrays import Bools, Floats, Ints, Records
from broodcase.game.items import Item
from broodcase.game.map import GameMap

_DEFAULT_COLUMNS = (-1, 0, 0, 0, -1, 0)


class Placed(NamedTuple):
    """A unit to start a game with."""

    type: int
    player: int
    x: int
    y: int
    heading: int = -1  # 0 is north and 64 east; -1 leaves it to the engine
    hp: int = 0  # 0 is the type's own


class Batch:
    """A unit's id is its column in the [games, capacity] arrays, which are the engine's own memory.

    They show every unit whatever the fog, under the names of game.units.UNIT_ROW; `is_seen` tells what its
    opponent has in sight. A dead unit keeps its type, owner and place. The map's neutral units are terrain.
    """

    def __init__(
        self,
        game_map: GameMap,
        games: int,
        capacity: int,
        latency_frames: tuple[int, int] = (3, 0),
        research: tuple[Iterable[Item], Iterable[Item]] = ((), ()),
    ) -> None:
        if games < 1 or capacity < 1:
            raise InputError("a batch needs at least one game and room for one unit")
        self._world = world = World(game_map, games, capacity, latency_frames, melee=False)
        for player, items in enumerate(map(tuple, research)):
            for game in range(games if items else 0):
                world.grant(game, player, items)
        self.games, self.capacity = games, capacity
        self.units: Records = zeros(state.Glance, games, capacity)
        world.games["glances"] = addresses(self.units)
        world.games["over"] = True

        self.number: Ints = world.games["frame"]
        self.over: Bools = world.games["over"]  # a side has no units left; set it to stop a game yourself
        self.winner: Ints = world.games["winner"]  # -1 for none
        self.unmodelled: Counter[str] = world.unmodelled
        self._frames = np.zeros(games, np.int32)
        self._address, self._frames_address = world.addresses[0], self._frames.ctypes.data

        columns: Any = self.units
        self.type: Ints = columns["type"]
        self.player: Ints = columns["player"]
        self.x: Ints = columns["x"]
        self.y: Ints = columns["y"]
        self.hp: Ints = columns["hp"]
        self.shields: Ints = columns["shields"]
        self.energy: Ints = columns["energy"]
        self.ground_cooldown: Ints = columns["ground_cooldown"]  # the air weapon shares it
        self.order: Ints = columns["order"]
        self.order_target: Ints = columns["order_target"]
        self.angle: Floats = columns["angle"]
        self.velocity_x: Floats = columns["velocity_x"]
        self.velocity_y: Floats = columns["velocity_y"]
        self.exists: Bools = columns["exists"]
        self.is_idle: Bools = columns["is_idle"]
        self.is_moving: Bools = columns["is_moving"]
        self.is_attack_frame: Bools = columns["is_attack_frame"]
        self.is_starting_attack: Bools = columns["is_starting_attack"]
        self.is_detected: Bools = columns["is_detected"]
        self.is_seen: Bools = columns["is_seen"]

    def set_research(self, game: int, player: int, items: Iterable[Item]) -> None:
        """Replace what the player has researched in one game. Do it before that game's reset."""
        own = self._world.players[game, player]
        own["upgrade_level"], own["has_researched"] = 0, 0
        self._world.grant(game, player, items)

    def reset(
        self, game: int | Sequence[int] | Ints, units: ArrayLike, seed: int | Sequence[int] | Ints
    ) -> None:
        """Start one game, or several with a table of units and a seed for each.

        A row of `units` is (type, player, x, y[, heading[, hit points]]). Type -1 leaves the column empty.
        A unit that does not fit at its place is put beside it, and one at a bunker's centre goes inside.
        """
        games = np.array(game, np.int32, ndmin=1)
        given = np.asarray(units)
        if given.ndim < 2 or not 4 <= given.shape[-1] <= UNIT_COLUMNS or given.shape[-2] > self.capacity:
            raise InputError(f"units must be at most {self.capacity} rows of type, player, x, y, heading, hp")
        rows = np.empty((len(games), given.shape[-2], UNIT_COLUMNS), np.int32)
        rows[..., : given.shape[-1]] = given
        rows[..., given.shape[-1] :] = _DEFAULT_COLUMNS[given.shape[-1] :]
        starts = np.empty((len(games), 2), np.int32)
        starts[:, 0], starts[:, 1] = games % self.games, np.bitwise_and(seed, 0x7FFFFFFF)
        self._world.wipe(games)
        fault = self._world.kernel.reset_games(
            self._address, starts.ctypes.data, len(games), rows.ctypes.data, rows.shape[1]
        )
        if fault >= 0:
            self.over[games] = True
            raise placement_fault(self._world.map, rows.reshape(-1, UNIT_COLUMNS)[fault])

    def command(self, rows: ArrayLike) -> None:
        """Rows of the game and then the fields of a `Command`. Each comes from its unit's owner."""
        rows = np.ascontiguousarray(rows, np.int32).reshape(-1, 1 + COMMAND_COLUMNS)
        if self._world.kernel.send_to_games(self._address, self.games, rows.ctypes.data, len(rows)):
            raise InputError("too many commands are waiting in one game: send two a unit and frame at most")

    def step(self, frames: int | Ints = 1) -> None:
        """Play on in every game that is not over, for one number of frames or one for each game."""
        self._frames[:] = frames
        self._world.report_unmodelled(
            self._world.kernel.step_games(self._address, self.games, self._frames_address)
        )
