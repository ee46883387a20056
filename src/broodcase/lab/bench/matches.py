"""Whole matches: two bots and the embedded engine in one process."""

import time
from collections.abc import Iterator

from broodcase.config.bot import BotConfig, scripted
from broodcase.lab.bench.rows import Row
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match

_MATCHES = (
    ("four_pool", "close"),
    ("terran_macro", "medium"),
    ("zerg_macro", "far"),
    ("zealot_rush", "medium"),
)


def run() -> Iterator[Row]:
    frames, seconds, bot_ms, worst_ms = 0, 0.0, 0.0, 0.0
    for seed, (opponent, map_name) in enumerate(_MATCHES):
        game_map, configs = load_map(map_name), (BotConfig(), scripted(opponent))
        started = time.process_time()
        result = play_match(game_map, configs, seed)
        seconds += time.process_time() - started
        frame_ms = result.summary()["frame_ms"]
        frames += result.frames
        bot_ms += frame_ms["mean"] * result.frames
        worst_ms = max(worst_ms, frame_ms["max"])
    yield Row(f"{len(_MATCHES)} whole matches, the default bot against scripts", frames / seconds, "frames/s")
    yield Row("the default bot's mean frame", bot_ms / frames, "ms", note="by the clock")
    yield Row("its slowest frame after the first", worst_ms, "ms", note="by the clock")
