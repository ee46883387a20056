"""Put 200 long matches through each ladder's way of copying folders; check what is kept, and its size.

    python scripts/try_season.py winpy

One long match is really played, with `learn_to` and a history. Each of the 200 then reads the ladder's files
and saves that match's lesson, build-order cases, log and trace, by the code that the bot itself runs.
Opponents and results take turns. AI/ is a real one: the 32-bit wheels, and `winpy` (see try_bundle.py).
"""

import argparse
import json
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ladders import Aiide, Basil, Ladder, megabytes_in
from loguru import logger
from try_bundle import check, embeddable_from

from broodcase.bot.units.micro_cases import MicroCases
from broodcase.builds.cases import BuildCases
from broodcase.builds.history import History
from broodcase.config.bot import BotConfig, TacticsConfig
from broodcase.config.micro import MicroConfig
from broodcase.game.frame import MatchInfo
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match
from broodcase.ladder import runtime
from broodcase.ladder.records import Records
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.lessons import Lesson
from broodcase.replays.trace import Trace

MAX_MEGABYTES = 60


class LongMatch(NamedTuple):
    info: MatchInfo
    summary: dict[str, Any]
    trace: Trace
    played: BuildCases
    lesson: Lesson


def long_match(work: Path, game_map: str, seed: int) -> LongMatch:
    """The bot against itself. Neither attacks before its army is large, so the fights are too."""
    patient = TacticsConfig(min_attack_supply=120)
    config = BotConfig(tactics=patient, micro=MicroConfig(learn_to=(learned := work / "learned.npz")))
    result = play_match(
        load_map(game_map), (config, BotConfig(tactics=patient)), seed, record_as=("bot", "rival")
    )
    bot = result.bots[0]
    assert bot.board
    lesson = Lesson.between(NavigationCases.load("fighting"), NavigationCases.load(learned))
    return LongMatch(
        bot.board.frame.match, bot.summary(), result.recorders[0].trace(), bot.strategy.played, lesson
    )


def repeat(match: LongMatch, game: Path, opponent: str, won: bool) -> None:
    """All that the bot reads and writes in one match."""
    read, write = game / "bwapi-data" / "read", game / "bwapi-data" / "write"
    records = Records(write, read)
    records.open_log(match.info, seed=0)
    history = History(opponent, read, write)
    cases = MicroCases(MicroConfig(learn_to=write / "mine.npz", learn_from=read))
    match.lesson.teach(cases.base)
    history.retain(replace(match.played, games=(match.played.games[0]._replace(won=won),)))
    cases.keep()
    records.close(match.summary, match.trace)


def season(ladder: Ladder, match: LongMatch, matches: int, round_size: int, opponents: int) -> dict[str, Any]:
    game, read, largest = ladder.home.with_name("game"), ladder.home / "read", 0.0
    for number in range(matches):
        ladder.set_up(game)
        repeat(match, game, f"bot {number % opponents}", won=number % 3 > 0)
        ladder.collect(game)
        shutil.rmtree(game)
        if (number + 1) % round_size == 0 or number + 1 == matches:
            ladder.end_round()
        largest = max(largest, megabytes_in(ladder.home))

    start = NavigationCases.load("fighting")
    end = MicroCases(MicroConfig(learn_to=ladder.home / "mine.npz", learn_from=read)).base
    visits_added = end.visits.sum(dtype=float) - start.visits.sum(dtype=float)
    kept = {
        "in_histories": sum(len(History(f"bot {n}", read, None).matches.games) for n in range(opponents)),
        "in_learn_to": end.games - start.games,
        "by_visits": round(
            visits_added / sum(facet.visits_added.sum(dtype=float) for facet in match.lesson.facets)
        ),
    }
    check(set(kept.values()) == {matches}, f"of {matches} matches, {type(ladder).__name__} kept {kept}")
    traces = [path for path in read.glob("match-*.npz") if path.stat().st_size]
    return {"matches_kept": kept, "traces_kept": len(traces), "read_and_write_megabytes": largest}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", type=Path, help="a conda-forge win-64 environment of this Python's version")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--round", type=int, default=25, help="matches in one of AIIDE's rounds")
    parser.add_argument("--opponents", type=int, default=20, help="with fewer than --round, some meet twice")
    parser.add_argument("--map", default="four-corners", help="of the long match")
    parser.add_argument("--seed", type=int, default=0, help="of the long match")
    options = parser.parse_args()
    logger.remove()
    logger.add(sys.stderr, level="WARNING")

    with tempfile.TemporaryDirectory(prefix="try-season-") as scratch:
        work = Path(scratch)
        version = runtime.add_python(embeddable_from(options.python, work), work / "AI" / "python", bits=64)
        runtime.add_packages(work / "AI" / "packages", version, bits=32)
        match = long_match(work, options.map, options.seed)
        report: dict[str, Any] = {
            "frames": match.summary["frames"],
            "unit_decisions": match.summary["navigation_retrievals"],
            "whole_trace_megabytes": round(len(match.trace.packed() or b"") / 1e6, 1),
            "ai_megabytes": megabytes_in(work / "AI"),
        }
        for ladder in Basil(work / "basil"), Aiide(work / "aiide"):
            figures = season(ladder, match, options.matches, options.round, options.opponents)
            figures["megabytes"] = round(report["ai_megabytes"] + figures["read_and_write_megabytes"], 1)
            report[type(ladder).__name__] = figures
    print(json.dumps(report, indent=2))
    check(
        all(report[name]["megabytes"] < MAX_MEGABYTES for name in ("Basil", "Aiide")),
        "it takes too much room",
    )


if __name__ == "__main__":
    main()
