"""Frames as GameData: what a server writes for its client, and the orders that it reads back."""

import numpy as np

from broodcase.bwapi.dumps import encode_text, write_map
from broodcase.bwapi.layout import MAX_OUTGOING, PLAYER_ARRAYS, GameCommand, GameData
from broodcase.game.arrays import Ints, Records
from broodcase.game.commands import NOWHERE_X, NOWHERE_Y, Command
from broodcase.game.frame import MAX_BULLETS, Frame, MatchInfo
from broodcase.game.ids import EventType, Order, Race, UnitType
from broodcase.game.items import UPGRADE_ITEMS
from broodcase.game.map import TILE_PX, GameMap
from broodcase.game.tables import UNITS
from broodcase.game.terrain.areas import find_areas
from broodcase.game.terrain.passability import any_in_tile
from broodcase.game.terrain.tile_graph import nearest
from broodcase.game.units import MAX_UNITS, put_rows

_MELEE = 2
_HUMAN = 2  # a player type
_UNKNOWN_START = 1000, 1002
_OUT_OF_SIGHT = {
    "type": UnitType.Unknown,
    "x": NOWHERE_X,
    "y": NOWHERE_Y + 32,
    "order": Order.Unknown,
    "hp": 0,
}


class FrameWriter:
    """Writes one match, from its frame 0 on, for the client who plays under `name`."""

    def __init__(self, data: GameData, match: MatchInfo, name: str = "client") -> None:
        self._data = data
        self._match = match
        # Finding a field costs more than writing it, so those of every frame are found once.
        players, (width, height) = data["players"], match.map.size_tiles
        me = players[match.self_id : match.self_id + 1]
        self._grids = [data[grid][:width, :height] for grid in ("isVisible", "isExplored", "hasCreep")]
        self._stocks = me["minerals"], me["gas"], *(me[field][:, match.race] for field in PLAYER_ARRAYS[-2:])
        self._player_arrays = [me[field][0] for field in PLAYER_ARRAYS]
        self._enemy_upgrades = players["upgradeLevel"][match.enemy_id]
        self._bullet_exists = data["bullets"]["exists"]
        self._counted = b""
        data["units"].view(np.uint8)[:] = 0
        data["players"].view(np.uint8)[:] = 0
        write_map(data, match.map)
        _write_regions(data, match.map)
        self._write_players(name)
        data["gameType"][()] = _MELEE
        data["latencyFrames"][()] = data["remainingLatencyFrames"][()] = match.latency_frames
        data["isInGame"][()] = True

    def write(self, frame: Frame) -> None:
        data, events = self._data, frame.events
        data["frameCount"][()] = frame.number
        for shared, grid in zip(self._grids, (frame.visible, frame.explored, frame.creep), strict=True):
            shared[...] = grid
        self._write_units(frame)
        self._write_player(frame)
        self._write_bullets(frame)
        write_events(data, events[events["v1"] < MAX_UNITS] if len(events) > 1 else events)

    def end(self, number: int, won: bool | None) -> None:
        """The last step of a match. Units are not refreshed in it."""
        self._data["frameCount"][()] = number
        write_events(self._data, [(EventType.MatchFrame, 0, 0), (EventType.MatchEnd, bool(won), 0)])
        if won is not None:
            for player, victor in (self._match.self_id, won), (self._match.enemy_id, not won):
                self._data["players"]["isVictorious" if victor else "isDefeated"][player] = True

    def _write_players(self, own_name: str) -> None:
        data, match = self._data, self._match
        data["self"][()], data["enemy"][()], data["neutral"][()] = (
            match.self_id,
            match.enemy_id,
            match.neutral_id,
        )
        data["playerCount"][()] = max(match.self_id, match.enemy_id, match.neutral_id) + 1
        data["forceCount"][()] = 1
        players = data["players"]
        players["startLocationX"], players["startLocationY"] = _UNKNOWN_START
        me, neutral = players[match.self_id], players[match.neutral_id]
        me["startLocationX"], me["startLocationY"] = match.start or _UNKNOWN_START
        me["isUnitAvailable"] = me["isResearchAvailable"] = True
        for upgrade, level in sorted(UPGRADE_ITEMS):
            me["maxUpgradeLevel"][upgrade] = level
        neutral["name"], neutral["race"], neutral["isNeutral"] = b"Neutral", Race.NONE, True
        for side, other, name, race in (
            (match.self_id, match.enemy_id, own_name, match.race),
            (match.enemy_id, match.self_id, match.enemy_name, match.enemy_race),
        ):
            player = players[side]
            player["name"], player["race"], player["type"] = encode_text(name, 25), race, _HUMAN
            player["isParticipating"] = player["isAlly"][side] = player["isEnemy"][other] = True

    def _write_units(self, frame: Frame) -> None:
        units, events = self._data["units"], frame.events
        if len(events) > 1:
            gone = _subjects(events, EventType.UnitEvade)
            units["exists"][gone] = units["is_visible_to"][gone] = False
            hidden = np.setdiff1d(
                gone, _subjects(events, EventType.UnitDestroy)
            )  # the dead stay as last seen
            units["player"][hidden] = self._match.neutral_id
            for field, value in _OUT_OF_SIGHT.items():
                units[field][hidden] = value
        rows = frame.units.rows()
        if len(rows) and rows["id"][-1] >= MAX_UNITS:
            rows = rows[rows["id"] < MAX_UNITS]
        put_rows(units, rows["id"], rows)
        counted = rows["type"].tobytes() + rows["player"].tobytes() + rows["is_completed"].tobytes()
        if counted != self._counted:
            self._counted = counted
            self._write_counts(frame)
        if frame.number == 0:
            self._data["initialUnitCount"][()] = rows["id"].max(initial=-1) + 1

    def _write_player(self, frame: Frame) -> None:
        player = frame.player
        stocks, arrays = player[: len(self._stocks)], player[len(self._stocks) :]
        for shared, values in zip(self._player_arrays, arrays, strict=True):
            shared[: len(values)] = values  # type: ignore[arg-type]
        for shared, amount in zip(self._stocks, stocks, strict=True):
            shared[0] = amount
        self._enemy_upgrades[...] = frame.enemy_upgrades

    def _write_bullets(self, frame: Frame) -> None:
        """A bullet keeps its slot for as long as it lasts, since a client holds on to the slot."""
        data = self._data
        self._bullet_exists[:] = False
        if len(frame.bullet_slots):
            data["bullets"][frame.bullets["id"] % MAX_BULLETS] = frame.bullets
        data["nukeDotCount"][()] = len(frame.nuke_dots)
        data["nukeDots"][: len(frame.nuke_dots)] = frame.nuke_dots

    def _write_counts(self, frame: Frame) -> None:
        players = self._data["players"]
        if self._match.enemy_race == Race.Unknown and len(frame.enemy):  # a random race shows with its units
            players["race"][self._match.enemy_id] = UNITS.race[frame.enemy.type[0]]
        for side, units in (self._match.self_id, frame.mine), (self._match.enemy_id, frame.enemy):
            players["allUnitCount"][side] = players["visibleUnitCount"][side] = units.counts()
            players["completedUnitCount"][side] = units.completed.counts()


def _write_regions(data: GameData, game_map: GameMap) -> None:
    """Clients ask regions whether there is a path. Ours are the map's areas; region 0 is all the rest."""
    area, chokes = find_areas(game_map)
    width, height = area.shape
    region = np.where(any_in_tile(game_map.walkable), area.ravel()[nearest(area >= 0)[1]] + 1, 0)
    data["mapTileRegionId"][:width, :height] = region
    regions = data["regions"][: region.max() + 1]
    regions.view(np.uint8)[:] = 0
    data["regionCount"][()] = len(regions)
    regions["id"] = regions["islandID"] = range(len(regions))
    regions["isAccessible"][1:] = True
    tiles = np.bincount(region.ravel()).clip(1)
    for field, place in zip(("center_x", "center_y"), np.indices(area.shape), strict=True):
        regions[field] = (np.bincount(region.ravel(), place.ravel()) / tiles + 0.5) * TILE_PX
    island = regions["islandID"]
    for a, b in sorted({(choke.areas[i] + 1, choke.areas[1 - i] + 1) for choke in chokes for i in (0, 1)}):
        island[island == island[a]] = island[b]
        regions["neighbors"][a, regions["neighborCount"][a]] = b
        regions["neighborCount"][a] += 1


def write_menu(data: GameData) -> None:
    """A step between matches."""
    data["isInGame"][()] = False
    write_events(data, [(EventType.MenuFrame, 0, 0)])


def write_events(data: GameData, events: Records | list[tuple[int, int, int]]) -> None:
    data["events"][: len(events)] = events
    data["eventCount"][()] = len(events)


def take_commands(data: GameData) -> tuple[list[Command], bool]:
    """The client's orders to units, and whether it leaves the game. Its outgoing arrays are emptied."""
    order_count, command_count = _count(data, "unitCommandCount"), _count(data, "commandCount")
    orders = data["unitCommands"][:order_count].tolist() if order_count else []
    leaves = command_count > 0 and GameCommand.LeaveGame in data["commands"][:command_count, 0].tolist()
    for name in "unitCommandCount", "commandCount", "shapeCount", "stringCount":
        data[name][()] = 0
    return [Command(*order) for order in orders], leaves


def _count(data: GameData, name: str) -> int:
    count: int = data[name].item()
    return min(max(0, count), MAX_OUTGOING)


def _subjects(events: Records, kind: EventType) -> Ints:
    ids: Ints = events["v1"][(events["type"] == kind) & (events["v1"] < MAX_UNITS)]
    return ids
