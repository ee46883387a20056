"""The league's unit of work: one match, or a pair that differ in one choice. It runs in a worker process."""

import time
from typing import Any, NamedTuple

import numpy as np

from broodcase.builds.cases import CASE_ROW
from broodcase.lab.league.contest import Contest, Contestant
from broodcase.lab.league.lines import switched
from broodcase.lab.snapshot import Snapshot

EARLY_FRAME = 9600  # most matches have not had their first big fight by then, so luck has done little
_TIMING_FRAMES = 4800, 7200  # when a rush or a timing attack would find an army that is too small
LAST_FRAME = 21_600  # later frames are the dearest to play


class Trial(NamedTuple):
    """Each of `players` meets the opponent on the same map and seed.

    With a `fork_frame`, one match is played that far by `trunk`, and is then copied for each player's line.
    If it `switches`, the second copy keeps the trunk's opening and goes on with the second player's line.
    """

    players: tuple[Contestant, ...]
    opponent: Contestant
    map: str
    seed: int
    last_frame: int = LAST_FRAME
    at_peace: bool = False  # neither side attacks, which takes the luck out of it and most of the time
    trunk: Contestant | None = None
    fork_frame: int = 0
    switches: bool = False


class Ending(NamedTuple):
    """How one match of a trial went."""

    won: bool | None
    score: float | None  # from 0 to 1; None if it was played at peace, and stopped at EARLY_FRAME
    early_leads: list[float] | None  # `Contest.leads` at EARLY_FRAME; None if it was over by then


def play(files: Snapshot, trial: Trial) -> dict[str, Any]:
    """The `endings`, the `cases` of the first match, and the player's item counts at the fork and the end."""
    started = time.process_time()

    def begin(player: Contestant) -> Contest:
        both = (one.at_peace() if trial.at_peace else one for one in (player, trial.opponent))
        own, other = (one._replace(config=files.settings(one.config)) for one in both)
        return Contest(files.map(trial.map), own, other, trial.seed, adjudicates=not trial.at_peace)

    at_fork = []
    if trial.trunk:
        trunk = begin(trial.trunk)
        trunk.play_to(trial.fork_frame)
        at_fork = trunk.own_counts().tolist()
        contests = [trunk.copy(), trunk]
        first, second = ((one.at_peace() if trial.at_peace else one).line for one in trial.players)
        assert first is not None
        assert second is not None
        contests[0].follow(first)
        contests[1].follow(switched(first, second, at_fork) if trial.switches else second)
    else:
        contests = [begin(player) for player in trial.players]
    endings = [_finish(contest, trial.last_frame) for contest in contests]
    return {
        "endings": endings,
        "at_fork": at_fork,
        "at_end": np.max([contest.own_counts() for contest in contests], axis=0).tolist(),
        "cases": contests[0].bot.strategy.played.cases if len(contests) == 1 else np.zeros(0, CASE_ROW),
        "errors": sum(contest.errors for contest in contests),
        "cpu_seconds": time.process_time() - started,
    }


def _finish(contest: Contest, last_frame: int) -> Ending:
    """The early leads are those of `EARLY_FRAME`, with the worst shortfall of any time that was looked at."""
    shortfall = 0.0
    for frame in *_TIMING_FRAMES, EARLY_FRAME:
        contest.play_to(frame)
        leads = contest.leads()
        leads[-1] = shortfall = min(shortfall, leads[-1])
    early_leads = None if contest.is_over else leads.round(4).tolist()
    contest.play_to(last_frame)
    contest.bot.finish(contest.won)
    is_scored = contest.is_over or last_frame > EARLY_FRAME
    return Ending(contest.won, contest.score() if is_scored else None, early_leads)
