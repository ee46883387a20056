"""Time trips among cliffs and ramps on the embedded engine, beside the times that were measured on OpenBW.

    python scripts/time_trips.py MAP_FOLDER

The folder holds the SSCAIT map files. Each row of data/openbw-trips.csv is one unit that is given one move
order. Its `frames` are those until it stood on its goal in OpenBW, and are blank if it never did.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from broodcase.engine.batch import Batch, Placed
from broodcase.game.commands import move
from broodcase.game.ids import UnitType
from broodcase.lab.maps import load_map

TRIPS_FILE = Path(__file__).parent / "data" / "openbw-trips.csv"
LIMIT_FRAMES = 6000


def relative_errors(map_folder: Path) -> dict[str, list[float]]:
    """By map, each trip's time as a share of OpenBW's, less 1."""
    trips = defaultdict(list)
    for row in csv.DictReader(TRIPS_FILE.read_text().splitlines()):
        if row["frames"]:
            trips[row["map"]].append(row)
    return {name: _time(map_folder / name, rows) for name, rows in trips.items()}


def _time(map_file: Path, trips: list[dict[str, str]]) -> list[float]:
    batch = Batch(load_map(map_file), len(trips), 1, (0, 0))
    goal_x, goal_y, openbw_frames = (
        np.array([int(trip[key]) for trip in trips]) for key in ("goal_x", "goal_y", "frames")
    )
    for game, trip in enumerate(trips):
        x, y, heading = (int(trip[key]) for key in ("x", "y", "heading"))
        batch.reset(game, [Placed(UnitType[trip["type"]], 0, x, y, heading)], seed=game)
        batch.command((game, *move(0, goal_x[game], goal_y[game])))
    while not batch.over.all():
        batch.step()
        batch.over |= (batch.x[:, 0] == goal_x) & (batch.y[:, 0] == goal_y) | (batch.number >= LIMIT_FRAMES)
    return list(batch.number / openbw_frames - 1)


if __name__ == "__main__":
    by_map = relative_errors(Path(sys.argv[1]))
    print("| Map | Trips | Median difference | Median size of the difference | 5th to 95th percentile |")
    for name, errors in (by_map | {"All": np.concatenate(list(by_map.values())).tolist()}).items():
        low, median, high = np.percentile(errors, [5, 50, 95])
        size = np.median(np.abs(errors))
        print(f"| {name} | {len(errors)} | {median:+.1%} | {size:.1%} | {low:+.1%} to {high:+.1%} |")
