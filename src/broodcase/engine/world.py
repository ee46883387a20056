"""The memory of some games on one map, which `Match` and `Batch` hand to the compiled rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from loguru import logger

from broodcase.engine.catalog import IS_MODELLED, catalog, is_modelled
from broodcase.engine.kernel import kernel
from broodcase.engine.rules import state
from broodcase.engine.rules.commands import EXTRAS, UNMODELLED_SUM
from broodcase.engine.structs import addresses, layout, zeros
from broodcase.errors import InputError
from broodcase.game.arrays import Ints, Records
from broodcase.game.ids import CommandType, TechType, UnitType, UpgradeType
from broodcase.game.items import Item
from broodcase.game.map import WALK_PX, GameMap
from broodcase.game.tables import UNITS

_FIELDS = 32  # routes that are kept, each to one goal


def is_obstacle(unit_types: Ints) -> Any:
    """Which neutral units are in the way. Critters are left out of the game."""
    return ~(UNITS.is_critter | UNITS.is_flyer | UNITS.is_spell)[unit_types]


def _tile_bits(tiles: Any) -> Any:
    """A bit for each tile, in columns of whole 64-bit words."""
    padded = np.zeros((*tiles.shape[:-1], -(-tiles.shape[-1] // 64) * 64), np.bool_)
    padded[..., : tiles.shape[-1]] = tiles
    return np.packbits(padded, axis=-1, bitorder="little").view(np.int64)


def _ground(game_map: GameMap, arrays: dict[str, Any]) -> Records:
    ground = zeros(state.Ground, 1)
    ground["width_px"], ground["height_px"] = game_map.size_px
    ground["tiles_x"], ground["tiles_y"] = game_map.size_tiles
    ground["stride"], ground["words"] = game_map.walkable.shape[1] + 1, -(-game_map.size_tiles.y // 64)
    for name, array in arrays.items():
        ground[name] = array.ctypes.data
    return ground


@lru_cache(maxsize=8)
def _survey(game_map: GameMap, with_neutrals: bool) -> dict[str, Any]:
    """What never changes on a map. `with_neutrals` makes its neutral units part of the terrain."""
    walkable = np.pad(game_map.walkable, (0, 1)).astype(np.uint8, order="C")
    for unit in game_map.neutrals[is_obstacle(game_map.neutrals["type"])] if with_neutrals else ():
        kind, x, y = unit["type"], unit["x"], unit["y"]
        walkable[
            max(0, x - UNITS.left[kind]) // WALK_PX : (x + UNITS.right[kind]) // WALK_PX + 1,
            max(0, y - UNITS.up[kind]) // WALK_PX : (y + UNITS.down[kind]) // WALK_PX + 1,
        ] = 0
    levels = np.pad(game_map.height // 2, 1, mode="edge")
    lowest_near = np.lib.stride_tricks.sliding_window_view(levels, (3, 3)).min(axis=(2, 3))
    arrays = {
        "terrain": walkable,
        "room": walkable,
        "links": np.zeros((2, *game_map.size_tiles), np.uint8),
        "buildable": game_map.buildable.astype(np.uint8, order="C"),
        "height": game_map.height.astype(np.uint8, order="C"),
        "in_view_from": _tile_bits(
            lowest_near <= np.arange(4)[:, None, None]
        ),  # a cliff's edge shows from below
    }
    ground = _ground(game_map, arrays)
    kernel().survey_ground(ground.ctypes.data)
    return arrays


class World:
    """A melee world is one game, in which structures reshape the ground. Other worlds' games share theirs."""

    def __init__(
        self, game_map: GameMap, games: int, capacity: int, latency_frames: Sequence[int], melee: bool
    ) -> None:
        if not all(0 <= frames <= 48 for frames in latency_frames):
            raise InputError(f"latency must be from 0 to 48 frames, not {latency_frames}")
        self.kernel = kernel()
        self.map = game_map
        self.unmodelled: Counter[str] = Counter()
        self._reported = 0
        self._unmodelled = np.zeros(UNMODELLED_SUM + 1, np.int32)
        self._lay_ground(melee)
        self._lay_games(games, capacity, max(64, min(2 * capacity * (max(latency_frames) + 1), 1 << 15)))
        self.games["melee"] = melee
        self.players["latency_frames"][:, :2] = latency_frames
        self.players["fog"] = True
        self.addresses: list[int] = addresses(self.games).tolist()

    def _lay_ground(self, melee: bool) -> None:
        tiles = self.map.buildable.size
        arrays = _survey(self.map, not melee)
        self._routes = np.zeros((3, _FIELDS, tiles), np.int32)
        fields = zeros(state.Field, _FIELDS)
        fields["queue"], fields["distance"], fields["toward"] = map(addresses, self._routes)
        self._ground_arrays = arrays | {
            "areas": np.zeros(2 * tiles, np.int32),
            "flood": np.zeros(tiles, np.int32),
            "fields": fields,
            "search": zeros(state.Search, 1),
        }
        if melee:
            self._ground_arrays |= {name: arrays[name].copy() for name in ("room", "links")}
        self._ground = _ground(self.map, self._ground_arrays)
        self._ground["has_structures"], self._ground["field_count"], self._ground["version"] = (
            melee,
            _FIELDS,
            1,
        )
        self.tile_words = arrays["in_view_from"][0].size

    def _lay_games(self, count: int, capacity: int, inbox_capacity: int) -> None:
        def of(struct: type, length: int) -> tuple[Any, int]:
            return layout(struct).dtype, length

        shots = min(4 * capacity, 1024)
        wiped = {  # must be zero when a game starts
            "units": of(state.Unit, capacity),
            "nobody": of(state.Unit, 1),
            "crowd": ("i4", state.CROWD_SIDE**2),
            "creep": ("i8", self.tile_words),
            "sight": ("i8", 4 * self.tile_words),
        }
        kept = {
            "players": of(state.Player, 3),
            "shot_table": of(state.Shot, shots),
            "shots": (np.uintp, shots),
            "inboxes": of(state.Command, 2 * inbox_capacity),
            "rosters": (np.uintp, 2 * capacity),
        } | dict.fromkeys(("everyone", "actors", "structures"), (np.uintp, capacity))
        parts = [(name, dtype, (length,)) for name, (dtype, length) in (wiped | kept).items()]
        memory = np.zeros(count, np.dtype(parts, align=True))
        self._wiped = memory.view(np.uint8).reshape(count, -1)[
            :, : memory["players"].ctypes.data - memory.ctypes.data
        ]
        self.units, self.players = memory["units"], memory["players"]
        self.games = games = zeros(state.Game, count)
        for name in (wiped | kept).keys() & layout(state.Game).fields.keys():
            games[name] = addresses(memory[name])
        for player in range(2):
            row = self.players[:, player]
            row["units"] = addresses(memory["rosters"][:, player * capacity :])
            row["inbox"] = addresses(memory["inboxes"][:, player * inbox_capacity :])
            row["visible"] = addresses(memory["sight"][:, 2 * player * self.tile_words :])
            row["explored"] = addresses(memory["sight"][:, (2 * player + 1) * self.tile_words :])
        games["capacity"], games["shot_capacity"], games["inbox_capacity"] = capacity, shots, inbox_capacity
        games["kinds"], games["items"] = catalog().kinds.ctypes.data, catalog().items.ctypes.data
        games["ground"], games["unmodelled"] = self._ground.ctypes.data, self._unmodelled.ctypes.data

    def wipe(self, games: Ints) -> None:
        self._wiped[games] = 0

    def grant(self, game: int, player: int, items: Iterable[Item]) -> None:
        """Research for free. A speed upgrade reaches the units that are made afterwards."""
        own = self.players[game, player]
        for item in items:
            if item.kind == "unit" or not is_modelled(item):
                raise InputError(f"{item.name} is not research that the engine models")
            levels = own["has_researched" if item.kind == "tech" else "upgrade_level"]
            levels[item.type] = max(1, item.level, levels[item.type])

    def report_unmodelled(self, total: int) -> None:
        """Called with the count that a step returns. Each kind of command is logged once."""
        if total == self._reported:
            return
        self._reported = total
        for index in np.flatnonzero(self._unmodelled[:UNMODELLED_SUM]).tolist():
            name = _command_name(CommandType(index // EXTRAS), index % EXTRAS)
            if name not in self.unmodelled:
                logger.warning("The embedded engine does not model {}", name)
            self.unmodelled[name] += int(self._unmodelled[index])
            self._unmodelled[index] = 0


def _command_name(command: CommandType, extra: int) -> str:
    if CommandType.Build <= command <= CommandType.Morph:
        return f"{command.name} {UnitType(extra).name}"
    if (
        command == CommandType.Upgrade
        or command == CommandType.Research
        or command.name.startswith("Use_Tech")
    ):
        names = {
            kind.value: kind.name for kind in (UpgradeType if command == CommandType.Upgrade else TechType)
        }
        return f"{command.name} {names.get(extra, extra)}"
    return f"{command.name} (queued)" if extra else command.name


def placement_fault(game_map: GameMap, row: Sequence[int]) -> InputError:
    """Why the rules could not place a unit with this type, owner, x and y."""
    unit_type, owner, x, y = map(int, row[:4])
    if not 0 <= unit_type < UnitType.NONE:
        return InputError(f"{unit_type} is not a unit type")
    name = UnitType(unit_type).name
    if not 0 <= owner <= state.NEUTRAL:
        return InputError(f"{name} has owner {owner}; players are 0 and 1")
    if not IS_MODELLED[unit_type] and owner != state.NEUTRAL:
        return InputError(f"the embedded engine does not model {name}")
    return InputError(
        f"no room for {name} at ({x}, {y}) on a map of {game_map.size_px.x} x {game_map.size_px.y} px"
    )
