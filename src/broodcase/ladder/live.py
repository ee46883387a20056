"""The bot, playing through BWAPI."""

import gc
import secrets
from collections.abc import Callable, Iterator
from itertools import count
from math import inf
from typing import Any

from loguru import logger

from broodcase.bot.bot import Bot
from broodcase.bot.strategy.base import Strategy
from broodcase.builds.cases import BuildCases
from broodcase.bwapi.client import play_games
from broodcase.bwapi.link import Link
from broodcase.config.bot import BotConfig
from broodcase.config.builds import load_build
from broodcase.game.drawing import Shape
from broodcase.game.frame import Agent, MatchInfo
from broodcase.game.ids import Race
from broodcase.game.terrain import forget_maps
from broodcase.ladder.records import Records
from broodcase.shipped import SHIPPED_BASES

BUDGET_MS = 10  # well inside the 55 ms past which the strictest ladders count a frame against a bot
_NEVER = 2**30  # collections of the younger generations, before the garbage collector makes a full one


def play_live(
    link: Link,
    config: BotConfig,
    seed: int | None = None,
    draw: bool = False,
    records: Records | None = None,
    frame_limit: float = inf,
    on_start: Callable[[MatchInfo], None] | None = None,
    strategy: Strategy | None = None,
) -> Iterator[dict[str, Any]]:
    """Each match's summary, as it ends. With a seed there is no frame budget, so that the run repeats.

    A `strategy` takes the place of the settings' own, and lasts for only one match.
    """
    seeds = count(secrets.randbelow(2**30) if seed is None else seed)
    playing: list[Bot] = []
    thresholds = gc.get_threshold()

    def start(match: MatchInfo) -> Agent:
        match_seed = next(seeds)
        if on_start:
            on_start(match)
        if records:
            records.open_log(match, match_seed)
        as_seated = _seated_as(match.race, config)
        budget_ms = BUDGET_MS if seed is None else None
        playing.append(bot := Bot(as_seated, match_seed, budget_ms=budget_ms, strategy=strategy))
        gc.collect()
        gc.set_threshold(*thresholds[:2], _NEVER)  # a full collection would stall some frame by 15 ms
        return records.tracing(bot) if records else bot

    def overlay() -> list[Shape]:
        return playing[0].draw()

    for _, match, _ in play_games(link, start, overlay if draw else None, frame_limit):
        gc.set_threshold(*thresholds)
        forget_maps()
        summary = {"map": match.map.name, "opponent": match.enemy_name, "race": match.race.name}
        summary |= playing.pop().summary()
        if records:
            records.close(summary)
        yield summary


def _seated_as(race: Race, config: BotConfig) -> BotConfig:
    """The lobby decides the race. A build or case base with nothing for it gives way, with a warning."""
    strategy = config.strategy
    if race == config.race:
        return config
    if strategy.build and (build_race := load_build(strategy.build).race) != race:
        logger.warning(
            "The build {} is for {}, but the bot is seated as {}. It plays from cases.",
            strategy.build,
            build_race.name,
            race.name,
        )
        strategy = strategy.model_copy(update={"build": None})
    if not strategy.build and race.name not in BuildCases.load(strategy.cases).describe()["cases_by_race"]:
        logger.warning(
            "{} has no cases for {}, as which the bot is seated. It plays from the shipped cases.",
            strategy.cases,
            race.name,
        )
        strategy = strategy.model_copy(update={"cases": SHIPPED_BASES["build-orders"]})
    return config.model_copy(update={"race": race, "strategy": strategy})
