"""Plays the default bot against itself with attack-move for micro, on both sides of each map and seed."""

import argparse
from typing import Any

from broodcase.config.bot import load_config
from broodcase.config.micro import MicroConfig
from broodcase.lab.arena import FRAME_LIMIT
from broodcase.lab.intervals import wilson
from broodcase.lab.jobs import Pool
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match

MAPS = ("close", "medium", "far", "four-corners")


def play(match: int) -> dict[str, Any]:
    learned, (seed, seat) = load_config(), divmod(match, 2)
    plain = learned.model_copy(update={"micro": MicroConfig(policy="attack-move")})
    configs = (plain, learned) if seat else (learned, plain)
    result = play_match(
        load_map(MAPS[seed % len(MAPS)]), configs, seed, frame_limit=FRAME_LIMIT, adjudicate=True
    )
    return {key: result.summary(seat)[key] for key in ("won", "frames", "errors")}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument(
        "--first", type=int, default=0, help="the number of the first match, which sets its seed"
    )
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    with Pool(options.jobs) as pool:
        numbers = range(options.first, options.first + options.matches)
        results = pool.map(play, numbers, lambda done, result: print(done, result, flush=True))
    wins, losses = (sum(result["won"] is verdict for result in results) for verdict in (True, False))
    low, high = wilson(wins, len(results))
    print(
        f"Learned micro won {wins} and lost {losses} of {len(results)}; 95% interval {low:.0%} to {high:.0%}."
    )
