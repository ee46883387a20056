"""A small match written into GameData by hand, and a server to offer it."""

import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import numpy as np

from broodcase.bwapi.layout import GAME_DATA, map_fields
from broodcase.bwapi.link import Disconnected, connect
from broodcase.bwapi.listener import listen
from broodcase.bwapi.writer import FrameWriter, take_commands
from broodcase.game.commands import move
from broodcase.game.frame import EVENT_ROW, Frame, MatchInfo, Player
from broodcase.game.ids import EventType, Race, UnitType
from broodcase.game.map import NEUTRAL_ROW, GameMap, Tile
from broodcase.game.units import UNIT_ROW, Units

ME, ENEMY, NEUTRAL = 1, 0, 2
MAP = GameMap(
    name="단장의 능선",
    hash="ab" * 20,
    walkable=np.random.default_rng(0).random((96, 64)) < 0.8,
    buildable=np.random.default_rng(1).random((24, 16)) < 0.5,
    height=np.random.default_rng(2).integers(0, 6, (24, 16), np.int32),
    starts=(Tile(1, 2), Tile(18, 11)),
    neutrals=np.array([(0, UnitType.Resource_Mineral_Field, 64, 400, 1500)], NEUTRAL_ROW),
)
MATCH = MatchInfo(MAP, ME, ENEMY, NEUTRAL, Race.Zerg, Race.Terran, "rival", MAP.starts[0], 3)


def staged_frame(number=0, owners=(NEUTRAL, ME, ME)):
    """A frame with the map's mineral field and some drones. Frame 0 discovers them."""
    rows = np.zeros(len(owners), UNIT_ROW)
    rows["id"], rows["player"], rows["type"] = range(len(owners)), owners, UnitType.Zerg_Drone
    rows["exists"] = rows["is_detected"] = True
    rows["build_type"] = rows["queue"] = UnitType.NONE
    for field in NEUTRAL_ROW.names:
        rows[field][0] = MAP.neutrals[field][0]
    opening = [(EventType.MatchStart, 0, 0), *((EventType.UnitDiscover, unit, 0) for unit in rows["id"])]
    events = np.array([*(opening if number == 0 else []), (EventType.MatchFrame, 0, 0)], EVENT_ROW)
    research = np.zeros(63, np.int32), np.zeros(63, bool), np.zeros(47, bool), np.zeros(47, bool)
    grids = MAP.buildable, ~MAP.buildable, MAP.height > 2
    return Frame(
        MATCH, number, Player(50, 8, 8, 18, *research), Units(rows), events, *grids, np.arange(63) % 4
    )


def staged_memory():
    """GameData on frame 0: its bytes and its fields."""
    memory = np.zeros(GAME_DATA.itemsize, np.uint8)
    data = map_fields(memory)
    data["client_version"][()] = 10003
    FrameWriter(data, MATCH).write(staged_frame())
    return memory, data


class Walker:
    def __init__(self, match=None):
        self.seen, self.endings = [], []

    def step(self, frame):
        self.seen.append((frame.number, len(frame.mine)))
        return [move(1, frame.number, 7)]

    def finish(self, won):
        self.endings.append(won)


def turn(link, data):
    link.send()
    link.receive()
    return take_commands(data)[0]


def host_match(link, data, numbers, owners=(NEUTRAL, ME, ME)):
    writer, orders = FrameWriter(data, MATCH), []
    for number in numbers:
        writer.write(staged_frame(number, owners))
        orders += turn(link, data)
    return writer, orders


def private_table():
    """A game table's name that no other test, and no real server, uses."""
    return f"bc_{os.getpid()}_{secrets.token_hex(4)}"


def unused_pid():
    """Above any real process id, so that the names made from it are the test's own."""
    return 2**23 + secrets.randbelow(2**30)


@contextmanager
def serving(script, version=10003):
    """Run `script(link, data)` as a server in a thread, and yield a client's link to it."""

    def host(listener):
        with listener as door, suppress(Disconnected):
            link = door.accept()
            script(link, map_fields(link.memory))

    table = private_table()
    with ThreadPoolExecutor(1) as pool:
        server = pool.submit(host, listen(table, unused_pid(), version))
        try:
            link = connect(lambda message: None, table, timeout_seconds=20)
            try:
                yield link
            finally:
                link.close()
        finally:
            server.result()
