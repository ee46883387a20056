"""Map analysis, and the path queries that the bot makes during a match."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from broodcase.experiments.bench.rows import Row, cpu_seconds
from broodcase.game.map import TILE_PX, Point
from broodcase.game.terrain import Terrain
from broodcase.lab.maps import load_map


def run() -> Iterator[Row]:
    game_map = load_map("far")
    terrain = Terrain(game_map)
    xs, ys = np.argwhere(terrain.passable)[::61].T * TILE_PX
    places = list(map(Point, xs.tolist(), ys.tolist()))
    goals = cycle(places)  # more of them than the terrain remembers
    home = terrain.bases[0]
    for work, call in {
        "analyse a map of 128 x 128 tiles": lambda: Terrain(game_map),
        "distance field to a new goal": lambda: terrain.distance_field(next(goals)),
        "waypoints for 100 units": lambda: [terrain.waypoint(at, home.centre, 256) for at in places[:100]],
        "terrain without a mined-out patch": lambda: terrain.without(home.minerals[:1]),
    }.items():
        yield Row(work, 1e3 * cpu_seconds(call), "ms")
