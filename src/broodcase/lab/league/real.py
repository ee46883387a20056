"""A line's match against a real bot on OpenBW. It gives cases and a result, as a match on the engine does."""

import time
from typing import Any, NamedTuple

from broodcase.config.openbw import OpenBWConfig
from broodcase.lab import openbw
from broodcase.lab.arena import Fixture, Rules
from broodcase.lab.league.contest import Contestant
from broodcase.lab.league.trials import Ending
from broodcase.lab.snapshot import Snapshot

LAST_FRAME = 40_000  # nobody sees both sides, so a match cannot be stopped early or scored by its lead


class RealTrial(NamedTuple):
    """The `player` meets one of the opponents that `setup` lists."""

    player: Contestant
    setup: OpenBWConfig
    opponent: str
    map: str
    seed: int


def play(files: Snapshot, trial: RealTrial) -> dict[str, Any]:
    """The same keys as `trials.play` gives. A match that is still open at the end scores a half."""
    started, player = time.monotonic(), trial.player
    fixture = Fixture(
        player.config, trial.opponent, trial.map, trial.seed, Rules(frame_limit=LAST_FRAME), files
    )
    strategy = player.strategy()
    assert strategy is not None
    outcome = openbw.play(trial.setup, fixture, strategy=strategy)
    won = outcome["won"]
    return {
        "endings": [Ending(won, 0.5 if won is None else float(won))],
        "battles": [],
        "cases": strategy.played.cases,
        "errors": outcome["errors"],
        "cpu_seconds": time.monotonic() - started,  # the three processes take turns
    }
