"""Many small fights on one map, stepped in one call."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from broodcase.engine.catalog import catalog, require_modelled
from broodcase.engine.rules.entries import COMMAND_COLUMNS, NEEDS_IDS, PLACED, UNIT_COLUMNS, Cover
from broodcase.engine.rules.output import BatchRow
from broodcase.engine.rules.state import NEUTRAL
from broodcase.engine.storage import GameStorage, StoredGames
from broodcase.engine.structs import point_each, span_of
from broodcase.errors import InputError
from broodcase.game.arrays import Bools, Floats, Ints, Records
from broodcase.game.ids import UnitType
from broodcase.game.items import Item
from broodcase.game.map import GameMap
from broodcase.game.tables import crew_size

_COMMANDS_PER_UNIT, _LEAST_COMMANDS = 2, 64  # a frame


class Placed(NamedTuple):
    """A unit to start a game with: `Placed(UnitType.Zerg_Lurker, 1, 500, 300, cover=Cover.BURROWED)`."""

    type: int
    player: int
    x: int
    y: int
    heading: int = -1  # 0 is north and 64 east; -1 leaves it to the engine
    hp: int = 0  # 0 is the type's own; for a neutral unit or a refinery, its resources
    energy: int = -1  # -1 is what a new unit has
    ammo: int = -1  # interceptors, scarabs, mines or a nuke; -1 is a full load
    cover: int = Cover.NONE
    minerals: int = 0  # a worker with a depot starts to mine a patch of its own, which holds this much


def crews(units: Iterable[Placed]) -> list[Placed]:
    """The marines for the bunkers among these units. Placed after them, they go inside."""
    return [
        Placed(UnitType.Terran_Marine, unit.player, unit.x, unit.y, unit.heading)
        for unit in units
        for _ in range(crew_size(unit.type))
    ]


def refuse_placing(game_map: GameMap, row: Sequence[int]) -> NoReturn:
    """Say why the rules could not place the unit of this row."""
    unit = Placed(*map(int, row))
    if not 0 <= unit.type < UnitType.NONE:
        raise InputError(f"{unit.type} is not a unit type")
    name, (width_px, height_px) = UnitType(unit.type).name, game_map.size_px
    if not 0 <= unit.player <= NEUTRAL:
        raise InputError(f"{name} has owner {unit.player}; players are 0 and 1")
    if unit.player != NEUTRAL:
        require_modelled(unit.type, cover=unit.cover)
    raise InputError(f"no room for {name} at ({unit.x}, {unit.y}) on a map of {width_px} x {height_px} px")


_DEFAULTS = Placed(-1, 0, 0, 0)


class Batch(StoredGames):
    """`games` fights on one map, each of up to `capacity` placed units. docs/engine.md has an example.

        batch = Batch(game_map, games=64, capacity=2)
        batch.reset(range(64), units, seed=range(64))
        batch.step(300)

    A unit's id is its column in the [games, capacity] arrays, which are the engine's own memory. They show
    every placed unit whatever the fog, under the names of game.units.UNIT_ROW; `is_seen` tells what its
    opponent has in sight. A dead unit keeps its type, owner and place. What is made during a fight, such as
    interceptors and broodlings, fights too, but shows only in the `spare_columns` that follow, if any. The
    map's neutral units are terrain.
    """

    def __init__(
        self,
        game_map: GameMap,
        games: int,
        capacity: int,
        latency_frames: tuple[int, int] = (3, 0),
        research: tuple[Iterable[Item], Iterable[Item]] = ((), ()),
        spare_columns: int = 0,
    ) -> None:
        if games < 1 or capacity < 1 or spare_columns < 0:
            raise InputError("a batch needs at least one game and room for one unit")
        commands = max(_LEAST_COMMANDS, _COMMANDS_PER_UNIT * (capacity + spare_columns))
        self._storage = storage = GameStorage(
            game_map, games, capacity, latency_frames, commands, melee=False
        )
        for player, items in enumerate(map(tuple, research)):
            for game in range(games if items else 0):
                storage.grant(game, player, items)
        point_each(
            storage.games["columns"], storage.allocate("columns", BatchRow, games, capacity + spare_columns)
        )
        storage.games["over"], storage.games["placed_ids"] = True, capacity
        self._bind()

    def _bind(self) -> None:
        super()._bind()
        games = self._storage.games
        self.units: Records = self._storage.arrays["columns"]
        self.games, self.capacity = len(games), int(games["placed_ids"][0])
        self.number: Ints = games["frame"]
        self.over: Bools = games["over"]  # a side has no units left; set it to stop a game yourself
        self.winner: Ints = games["winner"]  # -1 for none
        self._frames = np.zeros(self.games, np.int32)
        self._games_span, self._frames_span = span_of(games), span_of(self._frames)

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
        self.is_burrowed: Bools = columns["is_burrowed"]
        self.is_disabled: Bools = columns["is_disabled"]
        self.is_loaded: Bools = columns["is_loaded"]
        self.is_cloaked: Bools = columns["is_cloaked"]
        self.is_stimmed: Bools = columns["is_stimmed"]
        self.ammo: Ints = columns["ammo"]

    def set_research(self, game: int, player: int, items: Iterable[Item]) -> None:
        """Replace what the player has researched in one game. Do it before that game's reset."""
        self._storage.forget_research(game, player)
        self._storage.grant(game, player, items)

    def reset(
        self, game: int | Sequence[int] | Ints | Bools, units: ArrayLike, seed: int | Sequence[int] | Ints
    ) -> None:
        """Start one game, or several: by their numbers, or by a mask with a boolean for every game.

        `units` and `seed` are one for all, or one for each game started, or with a mask one for every game.
        A row of `units` is a `Placed`, or its first four or more fields. Type -1 leaves the column empty.
        A unit that does not fit at its place is put beside it, and one at a bunker's centre goes inside.
        """
        games, given, seeds = np.array(game, ndmin=1), np.asarray(units), np.asarray(seed)
        if given.ndim < 2 or not 4 <= given.shape[-1] <= UNIT_COLUMNS or given.shape[-2] > self.capacity:
            raise InputError(f"units must be at most {self.capacity} rows of {', '.join(Placed._fields)}")
        if games.dtype == np.bool_ and games.shape == (self.games,):
            given = given[games] if given.ndim == 3 and len(given) == self.games else given
            seeds = seeds[games] if seeds.shape == games.shape else seeds
            games = np.flatnonzero(games)
        if not games.size:
            return
        if (
            games.dtype.kind not in "iu"
            or games.ndim > 1
            or not -self.games <= games.min() <= games.max() < self.games
        ):
            raise InputError(
                f"name the games by numbers below {self.games}, or by a mask of {self.games} booleans"
            )
        rows = np.empty((len(games), given.shape[-2], UNIT_COLUMNS), np.int32)
        rows[..., : given.shape[-1]] = given
        rows[..., given.shape[-1] :] = _DEFAULTS[given.shape[-1] :]
        starts = np.empty((len(games), 2), np.int32)
        starts[:, 0], starts[:, 1] = games % self.games, seeds & 0x7FFFFFFF
        spans = *self._games_span, *span_of(starts), *span_of(rows)
        if (fault := self._kernel.reset_games(*spans)) == NEEDS_IDS:
            offspring = catalog().kinds["offspring"].take(rows[..., 0], mode="clip").sum(axis=1)
            patches = (rows[..., Placed._fields.index("minerals")] > 0).sum(axis=1)
            self._storage.make_room(games, self.capacity + int((offspring + patches).max()))
            fault = self._kernel.reset_games(*spans)
        assert fault != NEEDS_IDS
        if fault != PLACED:
            self.over[games] = True
            refuse_placing(self._storage.map, rows.reshape(-1, UNIT_COLUMNS)[fault])

    def command(self, rows: ArrayLike) -> None:
        """Rows of the game and then the fields of a `Command`. Each comes from its unit's owner."""
        rows = np.ascontiguousarray(rows, np.int32).reshape(-1, 1 + COMMAND_COLUMNS)
        if self._kernel.send_to_games(*self._games_span, *span_of(rows)):
            raise InputError("too many commands are waiting in one game: send two a unit and frame at most")

    def step(self, frames: int | Ints = 1) -> None:
        """Play on in every game that is not over, for one number of frames or one for each game."""
        self._frames[:] = frames
        self._storage.report_unmodelled(self._kernel.step_games(*self._games_span, *self._frames_span))
