"""The league's unit of work: one match, or a pair that differ in one choice. It runs in a worker process."""

import time
from typing import Any, NamedTuple

import numpy as np

from broodcase.builds.cases import CASE_ROW
from broodcase.lab.league.contest import Contest, Contestant
from broodcase.lab.league.switching import switched
from broodcase.lab.snapshot import Snapshot

LAST_FRAME = 21_600  # later frames are the dearest to play


class Trial(NamedTuple):
    """Each of `players` meets the opponent on the same map and seed.

    With a `fork_frame`, the first player's match is played that far and is then copied. The copy keeps that
    opening, and goes on with the second player's line.
    """

    players: tuple[Contestant, ...]
    opponent: Contestant
    map: str
    seed: int
    last_frame: int = LAST_FRAME
    at_peace: bool = False  # neither side attacks
    fork_frame: int = 0


class Ending(NamedTuple):
    """How one match of a trial went."""

    won: bool | None
    score: float  # from 0 to 1


def play(files: Snapshot, trial: Trial) -> dict[str, Any]:
    """The `endings`, their `battles`, the `cases` of a single match, and the item counts at the fork."""
    started = time.process_time()

    def begin(player: Contestant) -> Contest:
        own, other = (one.at_peace() if trial.at_peace else one for one in (player, trial.opponent))
        game_map = files.map(trial.map)
        return Contest(game_map, own.reading(files), other.reading(files), trial.seed, not trial.at_peace)

    at_fork = []
    if trial.fork_frame:
        opening, sequel = (player.line for player in trial.players)
        assert opening is not None
        assert sequel is not None
        trunk = begin(trial.players[0])
        trunk.play_to(trial.fork_frame)
        contests, at_fork = [trunk, trunk.copy()], trunk.own_counts().tolist()
        contests[1].follow(switched(opening, sequel, at_fork))
    else:
        contests = [begin(player) for player in trial.players]
    for contest in contests:
        contest.play_to(trial.last_frame)
        contest.bot.finish(contest.won)
    return {
        "endings": [Ending(contest.won, contest.score()) for contest in contests],
        "battles": [battle for contest in contests for battle in contest.log.battles],
        "at_fork": at_fork,
        "cases": contests[0].bot.strategy.played.cases if len(contests) == 1 else np.zeros(0, CASE_ROW),
        "errors": sum(contest.errors for contest in contests),
        "cpu_seconds": time.process_time() - started,
    }
