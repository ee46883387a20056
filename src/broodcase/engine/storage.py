"""The memory of some games on one map, which `Match` and `Batch` hand to the compiled rules.

The rules' structs hold raw addresses of one another. So a copy, or a game read back from a pickle, has each
address moved to where the same byte now lies.
"""

import copy
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from loguru import logger

from broodcase.engine.catalog import INNATE_TECHS, catalog
from broodcase.engine.kernel import kernel
from broodcase.engine.rules import map_data, state, type_data
from broodcase.engine.rules.state import MAX_QUEUED_ORDERS, UNMODELLED_SUM, Unmodelled
from broodcase.engine.structs import ADDRESS, addresses, layout, point, point_each, pointers_in
from broodcase.engine.survey import column_words, describe_ground, survey
from broodcase.errors import InputError
from broodcase.game.frame import MAX_BULLETS
from broodcase.game.items import Item
from broodcase.game.map import GameMap
from broodcase.game.units import MAX_UNITS

MAX_LATENCY_FRAMES = 48
_FLOW_FIELDS = 32  # routes that are kept, each to one goal
_BULLETS_PER_UNIT, _MOST_BULLETS = 8, 1024
_PAGE_BYTES = 4096
_UNIT_LISTS = ("everyone", "actors", "structures", "flyers", "fields")
_UNMODELLED = {
    Unmodelled.PLACE_COP: "Place_COP",
    Unmodelled.QUEUED_ORDER: f"more than {MAX_QUEUED_ORDERS} queued orders for one unit",
    Unmodelled.UNIT_ID: f"more units than a game has ids for ({MAX_UNITS:,} in a match): no more are made",
}


class _SavedArray(NamedTuple):
    """An array without its pages of zeros, which are most of a game's memory."""

    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    pages: np.ndarray[Any, Any]  # their numbers
    contents: np.ndarray[Any, Any]


class GameStorage:
    """Owns every array that the rules read or write for `games` games of up to `capacity` units.

    A melee game's structures reshape its ground, so it is stored alone. Other games share theirs.
    """

    def __init__(
        self,
        game_map: GameMap,
        games: int,
        capacity: int,
        latency_frames: Sequence[int],
        commands_per_frame: int,
        melee: bool,
    ) -> None:
        if not all(0 <= frames <= MAX_LATENCY_FRAMES for frames in latency_frames):
            raise InputError(f"latency must be from 0 to {MAX_LATENCY_FRAMES} frames, not {latency_frames}")
        self.map, self._melee = game_map, melee
        self._survey = survey(
            game_map, not melee
        )  # held, since the games point into it and its cache is small
        self.unmodelled: Counter[str] = Counter()
        self._reported = self._capacity = 0
        self._pages: dict[str, np.ndarray[Any, Any]] = {}
        self.arrays: dict[str, Any] = {}
        self._lay_games(games, commands_per_frame * (max(latency_frames) + 1))
        self._lay_ground()
        self.make_room(np.arange(games), capacity)
        self.players["latency_frames"][:, :2] = latency_frames
        self.forget_research(slice(None), slice(0, 2))

    @property
    def games(self) -> Any:
        return self.arrays["games"]

    @property
    def players(self) -> Any:
        """[game, owner]."""
        return self.arrays["players"]

    @property
    def units(self) -> Any:
        """[game, id], for the games that have the most room."""
        return self.arrays[f"units {self._capacity}"]

    @property
    def tile_words(self) -> int:
        """How many 64-bit words hold a bit for each tile."""
        return self.map.size_tiles.x * column_words(self.map)

    def allocate(self, name: str, element: Any, *shape: int) -> Any:
        """A new array of zeros, of a struct or a dtype, which is copied and pickled with the rest."""
        dtype = layout(element).dtype if hasattr(element, "fixed_dtype") else np.dtype(element)
        size = dtype.itemsize * int(np.prod(shape))
        self._pages[name] = pages = np.zeros((size // _PAGE_BYTES + 1, _PAGE_BYTES // 8), np.uint64)
        self.arrays[name] = array = np.ndarray(shape, dtype, pages)
        return array

    def _lay_games(self, count: int, inbox_length: int) -> None:
        games, players = (
            self.allocate("games", state.Game, count),
            self.allocate("players", state.Player, count, 3),
        )
        games["melee"], players["fog"] = self._melee, True
        games["nobody"] = addresses(self.allocate("nobody", state.Unit, count))
        point_each(games["players"], players)
        point_each(games["crowd"], self.allocate("crowd", "i4", count, state.CROWD_SIDE**2))
        for name in "creep", "receding":
            point_each(games[name], self.allocate(name, "i8", count, self.tile_words))
        for name, element, length in (
            ("visible", "i8", self.tile_words),
            ("explored", "i8", self.tile_words),
            ("inbox", state.Command, inbox_length),
        ):
            both = self.allocate(name, element, count, 2, length)
            for player in range(2):
                point_each(players[name][:, player], both[:, player])
        if self._melee:
            point_each(games["impacts"], self.allocate("impacts", state.Bullet, count, MAX_BULLETS))
        point(games["unmodelled"], self.allocate("unmodelled", "i4", UNMODELLED_SUM + 1))
        for name in "kinds", "items", "spells":
            point(games[name], getattr(catalog(), name))

    def _lay_ground(self) -> None:
        tiles, arrays = self.map.buildable.size, dict(self._survey)
        for name in ("room", "links") if self._melee else ():
            self.allocate(name, "u1", *arrays[name].shape)[:] = arrays[name]
            arrays[name] = self.arrays[name]
        air_columns, air_rows = (side_px // map_data.AIR_CELL_PX + 1 for side_px in self.map.size_px)
        for name, length in (
            ("areas", map_data.BULKS * tiles),
            ("flood", tiles),
            ("air_cells", air_columns * air_rows),
        ):
            arrays[name] = self.allocate(name, "i4", length)
        arrays["fields"] = fields = self.allocate("flow fields", map_data.FlowField, _FLOW_FIELDS)
        for name in "queue", "distance", "toward":
            point_each(fields[name], self.allocate(name, "i4", _FLOW_FIELDS, tiles))
        ground = self.allocate("ground", map_data.Ground, 1)
        describe_ground(ground, self.map, arrays)
        ground["search"] = self.allocate("search", map_data.Search, 1).ctypes.data
        ground["has_structures"], ground["version"] = self._melee, 1
        self.games["ground"] = ground.ctypes.data

    def make_room(self, which: Any, capacity: int) -> None:
        """Give these games room for at least so many ids. They must be reset before they are played again."""
        count = len(self.games)
        if capacity > self._capacity:  # the other games go on in their old arrays
            self._capacity = capacity = max(capacity, 2 * self._capacity)
            self.allocate(f"units {capacity}", state.Unit, count, capacity)
            self.allocate(f"places {capacity}", "i4", count, 2 * capacity)
            self.allocate(f"lists {capacity}", ADDRESS, len(_UNIT_LISTS) + 2, count, capacity)
            self.allocate(
                f"bullets {capacity}", state.Bullet, count, min(_BULLETS_PER_UNIT * capacity, _MOST_BULLETS)
            )
        units, lists, bullets, places = (
            self.arrays[f"{name} {self._capacity}"] for name in ("units", "lists", "bullets", "places")
        )
        spans = [self.games[name] for name in ("units", "bullets", "structure_places", *_UNIT_LISTS)] + [
            *self.players["units"].T[:2]
        ]
        for span, array in zip(spans, (units, bullets, places, *lists), strict=True):
            span["address"][which], span["length"][which] = addresses(array)[which], array.shape[1]

    def forget_research(self, game: int | slice, player: int | slice) -> None:
        """Leave the player only the abilities that need no research."""
        self.players["upgrade_level"][game, player] = 0
        researched = self.players["has_researched"][game, player]
        researched[...] = 0
        researched[..., INNATE_TECHS] = 1

    def grant(self, game: int, player: int, items: Iterable[Item]) -> None:
        """Research for free. A speed upgrade reaches the units that are made afterwards."""
        own = self.players[game, player]
        for item in items:
            if item.kind == "unit":
                raise InputError(f"{item.name} is a unit, and not a technology or an upgrade")
            levels = own["has_researched" if item.kind == "tech" else "upgrade_level"]
            levels[item.type] = max(1, item.level, levels[item.type])

    def report_unmodelled(self, total: int) -> None:
        """Called with the count that a step returns. Each way of falling short is logged once."""
        if total == self._reported:
            return
        self._reported = total
        for what, name in _UNMODELLED.items():
            if count := int(self.arrays["unmodelled"][what]):
                if name not in self.unmodelled:
                    logger.warning("The embedded engine does not model {}", name)
                self.unmodelled[name] = count

    def _everything(self) -> dict[str, Any]:
        """Its own arrays, and those that all games share."""
        shared = catalog()._asdict() | self._survey
        return {f"shared {name}": array for name, array in shared.items()} | self.arrays

    def __getstate__(self) -> dict[str, Any]:
        saved = {}
        for name, array in self.arrays.items():
            used = np.flatnonzero(np.bitwise_or.reduce(self._pages[name], axis=1))
            saved[name] = _SavedArray(array.dtype, array.shape, used, self._pages[name][used])
        places = {name: array.ctypes.data for name, array in self._everything().items()}
        return vars(self) | {
            "arrays": saved,
            "_pages": {},
            "_survey": None,
            "places": places,
            "layouts": _layouts(),
        }

    def __setstate__(self, saved: dict[str, Any]) -> None:
        if saved.pop("layouts") != _layouts():
            raise InputError("this game was pickled by another version of the engine")
        old_places, arrays = saved.pop("places"), saved.pop("arrays")
        vars(self).update(saved, arrays={}, _survey=survey(saved["map"], not saved["_melee"]))
        for name, (dtype, shape, used, contents) in arrays.items():
            self.allocate(name, dtype, *shape)
            self._pages[name][used] = contents
        everything = self._everything()
        names = sorted(old_places, key=old_places.get)
        old = np.array([old_places[name] for name in names], ADDRESS)
        new = np.array([everything[name].ctypes.data for name in names], ADDRESS)
        for array in self.arrays.values():
            for pointers in pointers_in(array):
                where = pointers.nonzero()
                owners = np.searchsorted(old, pointers[where], side="right") - 1
                pointers[where] = pointers[where] - old[owners] + new[owners]


def _layouts() -> list[np.dtype[Any]]:
    structs = state.Game, state.Unit, state.Bullet, map_data.Ground, type_data.Kind, type_data.Weapon
    return [layout(struct).dtype for struct in structs]


class StoredGames:
    """What `Match` and `Batch` share: they can be copied and pickled at any frame, and go on identically.

    A subclass lists in `_KEPT` the attributes that are not views of its storage. `_bind` makes the rest.
    """

    _KEPT: tuple[str, ...] = ("_storage",)
    _storage: GameStorage

    def _bind(self) -> None:
        self._kernel = kernel()
        self.unmodelled = self._storage.unmodelled

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._KEPT}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self._bind()

    def __copy__(self) -> Self:
        """A copy shares nothing with the original but the map."""
        return copy.deepcopy(self, {id(self._storage.map): self._storage.map})
