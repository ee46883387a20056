"""Whole matches: two bots and the embedded engine in one process."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from broodcase.bot.bot import Bot
from broodcase.config.bot import BotConfig, scripted
from broodcase.config.micro import MicroConfig
from broodcase.engine.match import Match
from broodcase.experiments.bench.rows import Row
from broodcase.game.ids import Race, UnitType
from broodcase.game.terrain import analyse
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match, run_bots
from broodcase.navigation import presets
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.settings import Facet

_MATCHES = (
    ("four_pool", "close"),
    ("terran_macro", "medium"),
    ("zerg_macro", "far"),
    ("zealot_rush", "medium"),
)
_ARMIES = (
    {UnitType.Protoss_Dragoon: 70, UnitType.Protoss_Zealot: 28},
    {UnitType.Zerg_Hydralisk: 140, UnitType.Zerg_Zergling: 112},
)
_FIGHT_FRAMES = 900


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
    yield from _full_armies()


def _full_armies() -> Iterator[Row]:
    """The bot at 200 supply meets as large an army, with a navigation case base that is full."""
    game_map = load_map("medium")
    terrain, match = analyse(game_map), Match(game_map, (Race.Protoss, Race.Zerg), starts=game_map.starts[:2])
    homes = [terrain.base_at(start).centre for start in game_map.starts[:2]]
    field_px = int(terrain.ground_distance(*homes)) // 2 - 400
    for player, army in enumerate(_ARMIES):
        place = terrain.waypoint(homes[player], homes[1 - player], field_px)
        for unit_type, count in army.items():
            for _ in range(count):
                match.spawn(unit_type, player, *place)
    with TemporaryDirectory() as folder:
        (base := _full_base()).save(path := Path(folder, "full.npz"))
        bots = Bot(BotConfig(micro=MicroConfig(cases=path))), Bot(scripted("zerg_macro"))
    run_bots(match, bots, _FIGHT_FRAMES)
    frame_ms = bots[0].summary()["frame_ms"]
    yield Row(f"200 supply fighting with {len(base):,} cases, mean frame", frame_ms["mean"], "ms")
    yield Row("its slowest frame after the first", frame_ms["max"], "ms", note="by the clock")


def _full_base() -> NavigationCases:
    """The shipped learner has too few descriptions to fill a base, so it gets a fine facet more."""
    settings = presets.stepwise()
    fine = ("danger 2", "danger 4", "safety", "to threat", "cooldown", "kind")
    base = NavigationCases(
        replace(settings, facets=(*settings.facets, Facet("faced move", dict.fromkeys(fine, 1))))
    )
    rng, levels = np.random.default_rng(0), np.array(base.levels)[:, None]
    while len(base) < settings.max_cases:
        base.retain(rng.integers(levels, size=(len(levels), 20_000), dtype=np.uint8))
    return base
