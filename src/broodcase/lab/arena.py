"""Many matches against scripted builds on the embedded engine, and their win rates."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, get_args

import numpy as np

from broodcase.config.bot import BotConfig, scripted
from broodcase.config.builds import Pool as BuildPool
from broodcase.config.builds import builds_in
from broodcase.lab.intervals import wilson
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match

FRAME_LIMIT = 30_000  # a match that is still open here counts as not won


class Fixture(NamedTuple):
    bot: BotConfig
    opponent: str
    map: str
    seed: int
    fog: bool = True  # for the bot; its opponent is always under fog


class Outcome(TypedDict):
    opponent: str
    map: str
    seed: int
    won: bool | None
    frames: int
    errors: int
    line: str


def build_names(names: Iterable[str]) -> list[str]:
    """Builds by name or file, where the name of a pool stands for all its builds."""
    pools = {pool: builds_in(pool) for pool in get_args(BuildPool)}
    return list(dict.fromkeys(build for name in names for build in pools.get(name.lower(), [name])))


def match_seeds(seed: int, purpose: str, count: int) -> list[int]:
    """Each purpose has its own stream, so that no score comes from the seeds that made the cases."""
    seeds: list[int] = np.random.default_rng([seed, *purpose.encode()]).integers(2**30, size=count).tolist()
    return seeds


def check_fixtures(opponents: Iterable[str], maps: Iterable[str]) -> None:
    """Refuse a bad build or map before the first match."""
    for opponent in opponents:
        scripted(opponent)
    for name in maps:
        load_map(name)


def schedule(
    bot: BotConfig, opponents: Sequence[str], maps: Sequence[str], games: int, seed: int, fog: bool = True
) -> list[Fixture]:
    """Matches against scripted builds, checked before any is played."""
    check_fixtures(opponents, maps)
    return pair_up(bot, opponents, maps, games, seed, fog)


def pair_up(
    bot: BotConfig, opponents: Sequence[str], maps: Sequence[str], games: int, seed: int, fog: bool = True
) -> list[Fixture]:
    """Every opponent on every map in turn, ordered so that a short run is spread over both."""
    pairs = [
        (opponent, maps[(turn + place) % len(maps)])
        for turn in range(len(maps))
        for place, opponent in enumerate(opponents)
    ]
    seeds = match_seeds(seed, "arena", games)
    return [
        Fixture(bot, *pair, seed, fog) for pair, seed in zip(islice(cycle(pairs), games), seeds, strict=True)
    ]


def play(fixture: Fixture) -> Outcome:
    result = play_match(
        load_map(fixture.map),
        (fixture.bot, scripted(fixture.opponent)),
        fixture.seed,
        fog=(fixture.fog, True),
        frame_limit=FRAME_LIMIT,
        adjudicate=True,
    )
    summary = result.summary()
    return Outcome(
        opponent=fixture.opponent,
        map=fixture.map,
        seed=fixture.seed,
        won=summary["won"],
        frames=result.frames,
        errors=summary["errors"] + result.summary(1)["errors"],
        line=summary["build_line"],
    )


def win_rate(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    wins, games = sum(bool(outcome["won"]) for outcome in outcomes), len(outcomes)
    return {"games": games, "wins": wins, "win_rate": wins / games, "ci95": list(wilson(wins, games))}


def tally(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    def by(names: list[str]) -> dict[str, Any]:
        return {
            name: win_rate([o for o, its in zip(outcomes, names, strict=True) if its == name])
            for name in dict.fromkeys(names)
        }

    return win_rate(outcomes) | {
        "undecided": sum(outcome["won"] is None for outcome in outcomes),
        "errors": sum(outcome["errors"] for outcome in outcomes),
        "by_opponent": by([outcome["opponent"] for outcome in outcomes]),
        "by_map": by([outcome["map"] for outcome in outcomes]),
    }


def percent(rate: Mapping[str, Any]) -> str:
    """
    >>> percent({"win_rate": 0.8, "ci95": [0.682, 0.882]})
    '80% (68-88)'
    """
    low, high = rate["ci95"]
    return f"{rate['win_rate']:.0%} ({100 * low:.0f}-{100 * high:.0f})"


def as_text(report: Mapping[str, Any]) -> str:
    groups = {"all": report, **report["by_opponent"]}, report["by_map"]
    lines = [
        f"{Path(name).name:<24}{rate['wins']:>5} of {rate['games']:<5}{percent(rate)}"
        for group in groups
        for name, rate in group.items()
    ]
    return "\n".join([*lines, f"{report['undecided']} undecided, {report['errors']} manager errors"])
