"""Turning BWAPI's memory into a Frame, and orders into its memory."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from broodcase.bwapi.client import write_commands
from broodcase.bwapi.layout import GAME_DATA, map_fields
from broodcase.bwapi.protocol import VERSIONS
from broodcase.bwapi.reader import FrameReader
from broodcase.bwapi.writer import FrameWriter
from broodcase.engine.match import Match
from broodcase.experiments.bench.rows import Row, cpu_seconds
from broodcase.game.commands import move
from broodcase.game.ids import Race, UnitType
from broodcase.lab.maps import load_map


def run() -> Iterator[Row]:
    game_map = load_map("far")
    data = map_fields(np.zeros(GAME_DATA.itemsize, np.uint8))
    data["client_version"][()] = max(VERSIONS)
    for army in 100, 400:
        match = Match(game_map, (Race.Protoss, Race.Terran))
        for place in range(army):
            match.spawn(UnitType.Protoss_Observer, 0, 2000 + place % 20, 2000 + place // 20)
        writer = FrameWriter(data, (frame := match.frame(0)).match)
        writer.write(frame)
        reader = FrameReader(data)
        for _ in range(3):  # until the neutrals in fog have gone
            units = len(reader.read().units)
            match.step()
            writer.write(match.frame(0))
        yield Row(f"read a frame of {units} units", 1e6 * cpu_seconds(reader.read), "µs")
    orders = [move(unit, 100, 100) for unit in range(12)]
    yield Row("write 12 orders", 1e6 * cpu_seconds(partial(write_commands, data, orders)), "µs")
