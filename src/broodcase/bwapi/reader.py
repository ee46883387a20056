"""GameData as Frames, with the faults of BWAPI's view put right."""

import numpy as np

from broodcase.bwapi.dumps import read_map
from broodcase.bwapi.layout import PLAYER_ARRAYS, GameData, decode_text
from broodcase.game.arrays import Records
from broodcase.game.frame import Frame, MatchInfo, Player
from broodcase.game.ids import EventType, Race, UnitType
from broodcase.game.map import Tile
from broodcase.game.tables import IS_EGG, RACES
from broodcase.game.units import MAX_UNITS, QUEUE_SLOTS, Units, take_rows

_PAST_THE_END = np.arange(QUEUE_SLOTS) >= np.arange(QUEUE_SLOTS + 1)[:, None]  # by queue length and slot
_COMES_OR_GOES = frozenset({EventType.UnitDiscover, EventType.UnitEvade})
# NumPy is slow to convert an enum, and slower to convert an int than one of its own scalars.
_NO_TYPE, _FULL_QUEUE = np.array(UnitType.NONE, np.int32), np.array(QUEUE_SLOTS, np.int32)


def read_match(data: GameData) -> MatchInfo:
    """What a player knows on frame 0."""
    game_map, players = read_map(data), data["players"]
    self_id, enemy_id = int(data["self"]), int(data["enemy"])
    me = players[self_id]
    start = Tile(int(me["startLocationX"]), int(me["startLocationY"]))
    enemy = players[enemy_id] if enemy_id >= 0 else None
    hostile = np.flatnonzero(me["isEnemy"] & ~players["isNeutral"]).tolist()
    return MatchInfo(
        map=game_map,
        self_id=self_id,
        enemy_id=enemy_id,
        neutral_id=int(data["neutral"]),
        race=Race(me["race"]),
        enemy_race=Race(enemy["race"]) if enemy is not None and enemy["race"] in RACES else Race.Unknown,
        enemy_name="" if enemy is None else decode_text(enemy["name"]),
        start=start if start in game_map.starts else None,
        latency_frames=int(data["latencyFrames"]),
        other_enemy_ids=tuple(player for player in hostile if player not in (enemy_id, self_id)),
    )


class FrameReader:
    """Reads one match. Make it on frame 0, and let it see every frame's events."""

    def __init__(self, data: GameData) -> None:
        self.match = read_match(data)
        self._data = data
        me = data["players"][self.match.self_id : self.match.self_id + 1]
        self._minerals, self._gas = me["minerals"], me["gas"]
        self._supply_used = me["supplyUsed"][:, self.match.race]
        self._supply_total = me["supplyTotal"][:, self.match.race]
        self._player_arrays = [me[name][0] for name in PLAYER_ARRAYS]
        width, height = self.match.map.size_tiles
        visible, explored, creep = (
            data[name][:width, :height] for name in ("isVisible", "isExplored", "hasCreep")
        )
        self._views = (
            visible,
            explored,
            creep,
            data["players"]["upgradeLevel"][self.match.enemy_id],
            data["bullets"],
        )
        self._has_eggs = self.match.race == Race.Zerg
        # The server never clears its rows, so `exists` alone would bring back the units of its last match.
        self._exists = np.zeros(MAX_UNITS, np.bool_)
        self._ids = np.flatnonzero(self._exists)

    def read(self) -> Frame:
        """The frame that is in memory now. Its units are a copy; its other arrays view the memory."""
        data = self._data
        events = data["events"][: data["eventCount"].item()]
        if len(events) > 1:  # more than the MatchFrame that every frame has
            self._follow(events)
        player = Player(
            max(0, self._minerals.item()),  # latency compensation can count a price twice
            max(0, self._gas.item()),
            self._supply_used.item(),
            self._supply_total.item(),
            *self._player_arrays,
        )
        units = Units(self._rows())
        nuke_dots = data["nukeDots"][: data["nukeDotCount"].item()]
        frame = Frame(self.match, data["frameCount"].item(), player, units, events, *self._views, nuke_dots)
        for enemy in self.match.other_enemy_ids:
            frame.enemy_upgrades = np.maximum(frame.enemy_upgrades, data["players"]["upgradeLevel"][enemy])
        return frame

    def _follow(self, events: Records) -> None:
        changed = [unit for kind, unit, _ in events.tolist() if kind in _COMES_OR_GOES and unit < MAX_UNITS]
        if changed:
            self._exists[changed] = self._data["units"]["exists"][changed]
            self._ids = np.flatnonzero(self._exists)

    def _rows(self) -> Records:
        rows = take_rows(self._data["units"], self._ids)
        rows["id"] = self._ids
        queue, length = rows["queue"], rows["queue_length"]
        np.minimum(length, _FULL_QUEUE, out=length)
        np.copyto(queue, _NO_TYPE, where=_PAST_THE_END.take(length, axis=0, mode="clip"))
        if np.count_nonzero(rows["is_detected"]) < len(rows):
            self._blank_undetected(rows)
        if self._has_eggs:
            _mend_eggs(rows)
        return rows

    def _blank_undetected(self, rows: Records) -> None:
        """The server never writes these fields of a unit that is not detected, so they hold leftovers."""
        hidden = ~rows["is_detected"] & (rows["player"] != self.match.neutral_id)
        for field in "resources", "is_invincible", "is_gathering":
            rows[field][hidden] = 0


def _mend_eggs(rows: Records) -> None:
    """An egg names what it hatches twice, and for a frame or two either place may be empty."""
    build_type, head = rows["build_type"], rows["queue"][:, 0]
    eggs = (IS_EGG.take(rows["type"], mode="clip") & (build_type != head)).nonzero()[0]
    if len(eggs):
        build_type[eggs] = head[eggs] = np.minimum(build_type[eggs], head[eggs])  # NONE is above every type
        rows["queue_length"][eggs] = head[eggs] < _NO_TYPE
