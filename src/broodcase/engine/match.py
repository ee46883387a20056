"""A whole game between players 0 and 1, each of whom sees what BWAPI would show."""

import random
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from broodcase.bwapi.layout import MAX_OUTGOING
from broodcase.engine.batch import Placed, refuse_placing
from broodcase.engine.catalog import require_modelled
from broodcase.engine.rules.entries import MOST_HP, NEEDS_IDS, PLACED, Cover
from broodcase.engine.rules.output import View
from broodcase.engine.rules.state import NEUTRAL, NEUTRAL_ID, ONE
from broodcase.engine.storage import GameStorage, StoredGames
from broodcase.engine.structs import point, span_of
from broodcase.errors import InputError
from broodcase.game.commands import Command
from broodcase.game.frame import BULLET_ROW, EVENT_ROW, MAX_BULLETS, MAX_NUKE_DOTS, Frame, MatchInfo, Player
from broodcase.game.geometry import centre_of
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import Item
from broodcase.game.map import GameMap, Tile
from broodcase.game.tables import RACES, UNITS
from broodcase.game.units import MAX_UNITS, UNIT_ROW, Units

_START_MINERALS, _START_WORKERS, _START_LARVAE = 50, 4, 3
_RESOURCES = {"minerals": 1500, "gas": 5000}
_MOST_EVENTS = 6 * MAX_UNITS + 3
_INDICES = np.arange(MAX_UNITS)


def _allocate_view(storage: GameStorage, player: int, race: Race) -> None:
    view = storage.allocate(f"view {player}", View, 1)
    view["frame"], view["race"] = -1, race
    for name, dtype, shape in (
        ("rows", UNIT_ROW, (MAX_UNITS,)),
        ("events", EVENT_ROW, (_MOST_EVENTS,)),
        ("bullets", BULLET_ROW, (MAX_BULLETS,)),
        ("nuke_dots", np.int32, (MAX_NUKE_DOTS, 2)),
        ("grids", np.bool_, (3, *storage.map.size_tiles)),
        ("grid_bits", np.int64, (3 * storage.tile_words,)),
    ):
        point(view[name], storage.allocate(f"view {player} {name}", dtype, *shape))


class _FrameBuffer:
    """The arrays that one player's frames are written to, looked up once."""

    def __init__(self, storage: GameStorage, player: int) -> None:
        view = storage.arrays[f"view {player}"]
        self.rows, self.events, self.bullets, self.nuke_dots, grids = (
            storage.arrays[f"view {player} {name}"]
            for name in ("rows", "events", "bullets", "nuke_dots", "grids")
        )
        self.address = view.ctypes.data
        self.surroundings = (grids[0], grids[1], grids[2], view["enemy_upgrades"][0])
        self.numbers = view.view(np.int32)[:8]
        own = storage.players[0, player]
        flags = (own[name].view(np.bool_) for name in ("is_upgrading", "has_researched", "is_researching"))
        supply = view["supply_used_by_race"][0], view["supply_total_by_race"][0]
        self.player_arrays = (own["upgrade_level"], *flags, *supply)


def _check_player(player: int) -> int:
    if player not in (0, 1):
        raise InputError(f"the players are 0 and 1, not {player}")
    return int(player)


class Match(StoredGames):
    """One whole game on the embedded engine. `copy.copy` and `pickle` save it at any frame.

        match = Match(load_map("close"), (Race.Protoss, Race.Zerg), seed=1)
        match.command(0, bot.step(match.frame(0)))
        match.step()

    `starts` are the top-left tiles of the two depots; by default the seed picks two of the map's.
    A start of None gives that player nothing, for a scenario made with `spawn`. A player has lost with no
    buildings left, or, if it never had one, with no units left.

    The seed draws the race of a player who picks `Race.Random`, and the other is not told which it is.
    `races` holds the two that are played.
    """

    _KEPT = ("_storage", "_infos", "races")

    def __init__(
        self,
        game_map: GameMap,
        races: tuple[Race, Race],
        seed: int = 0,
        latency_frames: int = 3,
        fog: tuple[bool, bool] = (True, True),
        starts: Sequence[Tile | None] | None = None,
        names: Sequence[str] = ("Player 1", "Player 2"),
    ) -> None:
        if starts is None:
            if len(game_map.starts) < 2:
                raise InputError(f"{game_map.name}: a match needs two start locations")
            starts = random.Random(seed).sample(game_map.starts, 2)
        draws = (sorted(RACES)[digit % 3] for digit in (seed, seed // 3))  # nine seeds give every matchup
        self.races = tuple(next(draws) if race == Race.Random else race for race in races)
        self._storage = GameStorage(game_map, 1, MAX_UNITS, (latency_frames,) * 2, MAX_OUTGOING, melee=True)
        self._storage.players["fog"][0, :2] = fog
        self._infos = [
            MatchInfo(
                map=game_map,
                self_id=player,
                enemy_id=1 - player,
                neutral_id=NEUTRAL_ID,
                race=self.races[player],
                enemy_race=Race.Unknown if races[1 - player] == Race.Random else races[1 - player],
                enemy_name=names[1 - player],
                start=starts[player],
                latency_frames=latency_frames,
            )
            for player in range(2)
        ]
        for player in range(2):
            _allocate_view(self._storage, player, self.races[player])
        self._bind()
        self._kernel.reset_game(self._address, seed & 0x7FFFFFFF)
        self._place_neutrals(game_map)
        for player, start in enumerate(starts):
            if start is not None:
                self._place_start(player, self.races[player], start)

    def _bind(self) -> None:
        super()._bind()
        games = self._storage.games
        self._address, self._frame, self._over = games.ctypes.data, games["frame"], games["over"]
        self._buffers = {player: _FrameBuffer(self._storage, player) for player in range(2)}

    def _place_neutrals(self, game_map: GameMap) -> None:
        """Each keeps the id that the map gives it."""
        neutrals = game_map.neutrals
        rows = np.tile(np.array(Placed(-1, NEUTRAL, 0, 0), np.int32), (neutrals["id"].max(initial=-1) + 1, 1))
        for column, name in (("type", "type"), ("x", "x"), ("y", "y"), ("hp", "resources")):
            rows[neutrals["id"], Placed._fields.index(column)] = neutrals[name]
        self._place(rows)

    def _place_start(self, player: int, race: Race, start: Tile) -> None:
        types = RACES[race]
        x, y = centre_of(types.depot, start)
        depot = self.spawn(types.depot, player, x, y)
        for place in range(_START_WORKERS):
            self.spawn(types.worker, player, x - 48 + 24 * place, y + int(UNITS.down[types.depot]) + 16)
        if race == Race.Zerg:
            inward_x, inward_y = np.sign(np.array(self._storage.map.size_px) - (2 * x, 2 * y)).tolist()
            self.spawn(types.supply, player, x + 64 * inward_x, y + 64 * inward_y)
            for _ in range(_START_LARVAE):
                self._kernel.add_larva(self._address, depot)
        self.set_money(player, _START_MINERALS)

    def _place(self, rows: Any) -> None:
        fault = self._kernel.place_units(self._address, *span_of(rows))
        if fault == NEEDS_IDS:
            raise InputError(f"a match has {MAX_UNITS:,} unit ids, as in BWAPI, and all are used")
        if fault != PLACED:
            refuse_placing(self._storage.map, rows[fault])

    @property
    def number(self) -> int:
        return self._frame.item(0)  # type: ignore[no-any-return]

    @property
    def over(self) -> bool:
        return self._over.item(0)  # type: ignore[no-any-return]

    @property
    def winner(self) -> int | None:
        winner = int(self._storage.games["winner"][0])
        return None if winner < 0 else winner

    def info(self, player: int) -> MatchInfo:
        """What a player knows on frame 0."""
        return self._infos[_check_player(player)]

    def frame(self, player: int) -> Frame:
        """Its arrays hold until the player's next call, whose events are those since this one."""
        buffer = self._buffers[_check_player(player)]
        self._kernel.observe_game(self._address, player, buffer.address)
        rows, events, bullets, nuke_dots, *money_and_supply = buffer.numbers.tolist()
        return Frame(
            self._infos[player],
            self.number,
            Player(*money_and_supply, *buffer.player_arrays),
            Units(buffer.rows[:rows], _INDICES[:rows]),
            buffer.events[:events],
            *buffer.surroundings,
            buffer.bullets[:bullets],
            buffer.nuke_dots[:nuke_dots],
        )

    def command(self, player: int, commands: Sequence[Command]) -> None:
        """They show `latency_frames` later, and act on the frame after that."""
        if commands:
            fields = array("i", chain.from_iterable(commands))
            if self._kernel.send_commands(self._address, _check_player(player), *fields.buffer_info()):
                raise InputError(
                    f"too many commands: a player may give {MAX_OUTGOING:,} a frame, as in BWAPI"
                )

    def step(self, frames: int = 1) -> None:
        self._storage.report_unmodelled(self._kernel.step_game(self._address, frames))

    def spawn(
        self,
        unit_type: UnitType,
        player: int | None,
        x: int,
        y: int,
        heading: int = -1,
        hp: int = 0,
        resources: int | None = None,
        *,
        energy: int = -1,
        ammo: int = -1,
        cover: Cover = Cover.NONE,
    ) -> int:
        """Put down a finished unit, with no regard to the rules of building, and return its id.

        Player None is neutral. A ground unit that does not fit at x, y is put beside it, and one at its own
        bunker's centre goes inside. `engine.batch.Placed` says what the other arguments mean.
        """
        if player is not None:
            require_modelled(unit_type, energy, ammo, cover)
        if resources is None:
            resources = _RESOURCES["minerals" if UNITS.is_mineral[unit_type] else "gas"]
        amount = resources if player is None or UNITS.is_refinery[unit_type] else hp
        owner, unit = NEUTRAL if player is None else _check_player(player), self._unit_count()
        self._place(
            np.array([Placed(unit_type, owner, x, y, heading, amount, energy, ammo, cover)], np.int32)
        )
        return unit

    def _unit_count(self) -> int:
        return int(self._storage.games["unit_count"][0])

    def unit_state(self, unit: int) -> Any:
        """A unit's `rules.state.Unit`, whatever the fog. Its fields may change between releases."""
        if not 0 <= unit < self._unit_count():
            raise InputError(f"no unit has had the id {unit}")
        return self._storage.units[0, unit]

    def kill(self, unit: int) -> None:
        if self.unit_state(unit)["alive"]:
            self._kernel.kill_unit(self._address, unit)

    def set_vitals(
        self, unit: int, hp: float | None = None, shields: float | None = None, energy: float | None = None
    ) -> None:
        record = self.unit_state(unit)
        for name, points, least in (("hp", hp, 1), ("shields", shields, 0), ("energy", energy, 0)):
            if points is not None and not least <= points <= MOST_HP:
                raise InputError(f"{name} must be from {least} to {MOST_HP:,}, not {points}")
            if points is not None:
                record[name] = points * ONE
        record["recovers"] = True

    def set_money(self, player: int, minerals: int, gas: int = 0) -> None:
        own = self._storage.players[0, _check_player(player)]
        own["minerals"], own["gas"] = minerals, gas

    def grant(self, player: int, items: Iterable[Item]) -> None:
        """Research for free. Grant a speed upgrade before spawning the units that are to have it."""
        self._storage.grant(0, _check_player(player), items)
