"""A whole game between players 0 and 1, each of whom sees what BWAPI would show."""

import random
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from broodcase.engine.rules import state
from broodcase.engine.rules.entries import UNIT_COLUMNS
from broodcase.engine.rules.state import NEUTRAL, NEUTRAL_ID, ONE
from broodcase.engine.structs import zeros
from broodcase.engine.world import World, placement_fault
from broodcase.errors import InputError
from broodcase.game.commands import Command
from broodcase.game.frame import EVENT_ROW, Frame, MatchInfo, Player
from broodcase.game.geometry import centre_of
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import Item
from broodcase.game.map import GameMap, Tile
from broodcase.game.tables import RACES, UNITS
from broodcase.game.units import MAX_UNITS, UNIT_ROW, Units

_START_MINERALS, _START_WORKERS, _START_LARVAE = 50, 4, 3
_RESOURCES = {"minerals": 1500, "gas": 5000}
_INDICES = np.arange(MAX_UNITS)


class _Seat:
    """The memory that one player's frames are written to."""

    def __init__(self, world: World, player: int, info: MatchInfo) -> None:
        self.info = info
        self.rows = np.zeros(MAX_UNITS, UNIT_ROW)
        self.events = np.zeros(6 * MAX_UNITS, EVENT_ROW)
        grids = np.zeros((3, *world.map.size_tiles), np.bool_)
        self._bits = np.zeros(3 * world.tile_words, np.int64)
        self._view = view = zeros(state.View, 1)
        view["rows"], view["events"] = self.rows.ctypes.data, self.events.ctypes.data
        view["grids"], view["grid_bits"], view["frame"] = grids.ctypes.data, self._bits.ctypes.data, -1
        self.address = view.ctypes.data
        self.surroundings = (*grids, view["enemy_upgrades"][0])
        self.numbers = view.view(np.int32)[:6]
        own: Any = world.players[0, player]
        flags = (own[name].view(np.bool_) for name in ("is_upgrading", "has_researched", "is_researching"))
        self.research = (own["upgrade_level"], *flags)


class Match:
    """`starts` are the top-left tiles of the two depots; by default the seed picks two of the map's.

    A start of None gives that player nothing, for a scenario made with `spawn`. A player has lost with no
    buildings left, or, if it never had one, with no units left.

    The seed draws the race of a player who picks `Race.Random`, and the other is not told which it is.
    `races` holds the two that are played.
    """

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
        self._world = world = World(game_map, 1, MAX_UNITS, (latency_frames,) * 2, melee=True)
        self._kernel, self._address = world.kernel, world.addresses[0]
        self._frame, self._over = world.games["frame"], world.games["over"]
        self.unmodelled: Counter[str] = world.unmodelled
        world.players["fog"][0, :2] = fog
        self._seats = [
            _Seat(
                world,
                player,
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
                ),
            )
            for player in range(2)
        ]
        self._kernel.reset_game(self._address, seed & 0x7FFFFFFF)
        self._place_neutrals(game_map)
        for player, start in enumerate(starts):
            if start is not None:
                self._place_start(player, self.races[player], start)

    def _place_neutrals(self, game_map: GameMap) -> None:
        neutrals = game_map.neutrals[~UNITS.is_critter[game_map.neutrals["type"]]]
        rows = np.full((neutrals["id"].max(initial=-1) + 1, UNIT_COLUMNS), -1, np.int32)
        rows[neutrals["id"], 1] = NEUTRAL
        for column, name in ((0, "type"), (2, "x"), (3, "y"), (5, "resources")):
            rows[neutrals["id"], column] = neutrals[name]
        self._place(rows)

    def _place_start(self, player: int, race: Race, start: Tile) -> None:
        types = RACES[race]
        x, y = centre_of(types.depot, start)
        depot = self.spawn(types.depot, player, x, y)
        for place in range(_START_WORKERS):
            self.spawn(types.worker, player, x - 48 + 24 * place, y + int(UNITS.down[types.depot]) + 16)
        if race == Race.Zerg:
            inward_x, inward_y = np.sign(np.array(self._world.map.size_px) - (2 * x, 2 * y)).tolist()
            self.spawn(types.supply, player, x + 64 * inward_x, y + 64 * inward_y)
            for _ in range(_START_LARVAE):
                self._kernel.add_larva(self._address, depot)
        self.set_money(player, _START_MINERALS)

    def _place(self, rows: Any) -> None:
        fault = self._kernel.place_units(self._address, rows.ctypes.data, len(rows))
        if fault >= 0:
            raise placement_fault(self._world.map, rows[fault])

    @property
    def number(self) -> int:
        return self._frame.item(0)  # type: ignore[no-any-return]

    @property
    def over(self) -> bool:
        return self._over.item(0)  # type: ignore[no-any-return]

    @property
    def winner(self) -> int | None:
        winner = int(self._world.games["winner"][0])
        return None if winner < 0 else winner

    def info(self, player: int) -> MatchInfo:
        """What a player knows on frame 0."""
        return self._seats[player].info

    def frame(self, player: int) -> Frame:
        """Its arrays hold until the player's next call, whose events are those since this one."""
        seat = self._seats[player]
        self._kernel.observe_game(self._address, player & 1, seat.address)
        rows, events, *money_and_supply = seat.numbers.tolist()
        own = Player(*money_and_supply, *seat.research)
        units = Units(seat.rows[:rows], _INDICES[:rows])
        return Frame(seat.info, self.number, own, units, seat.events[:events], *seat.surroundings)

    def command(self, player: int, commands: Sequence[Command]) -> None:
        """They show `latency_frames` later, and act on the frame after that."""
        if commands:
            fields = array("i", chain.from_iterable(commands))
            if self._kernel.send_commands(
                self._address, player & 1, fields.buffer_info()[0], len(fields) // 6
            ):
                raise InputError("too many commands are waiting to arrive")

    def step(self, frames: int = 1) -> None:
        self._world.report_unmodelled(self._kernel.step_game(self._address, frames))

    def spawn(
        self,
        unit_type: UnitType,
        player: int | None,
        x: int,
        y: int,
        heading: int = -1,
        hp: int = 0,
        resources: int | None = None,
    ) -> int:
        """Put down a finished unit, with no regard to the rules of building, and return its id.

        Player None is neutral. A ground unit that does not fit at x, y is put beside it, and one at its own
        bunker's centre goes inside. `hp` 0 is the type's own.
        """
        if resources is None:
            resources = _RESOURCES["minerals" if UNITS.is_mineral[unit_type] else "gas"]
        amount = resources if player is None or UNITS.is_refinery[unit_type] else hp
        self._place(
            np.array([[unit_type, NEUTRAL if player is None else player, x, y, heading, amount]], np.int32)
        )
        return int(self._world.games["unit_count"][0]) - 1

    def kill(self, unit: int) -> None:
        self._kernel.kill_unit(self._address, range(MAX_UNITS)[unit])

    def set_vitals(
        self, unit: int, hp: int | None = None, shields: int | None = None, energy: int | None = None
    ) -> None:
        record = self._world.units[0, unit]
        for name, points in (("hp", hp), ("shields", shields), ("energy", energy)):
            if points is not None:
                record[name] = points * ONE
        record["recovers"] = True

    def set_money(self, player: int, minerals: int, gas: int = 0) -> None:
        own = self._world.players[0, player]
        own["minerals"], own["gas"] = minerals, gas

    def grant(self, player: int, items: Iterable[Item]) -> None:
        """Research for free. Grant a speed upgrade before spawning the units that are to have it."""
        self._world.grant(0, player, items)
