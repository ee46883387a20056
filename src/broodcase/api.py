"""broodcase from Python: play a match, train, retrieve, and add a manager. examples/ shows each."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from broodcase.bot.blackboard import Blackboard
from broodcase.bot.checking import check_settings
from broodcase.bot.manager import Manager
from broodcase.builds import explanation
from broodcase.builds.cases import BuildCases
from broodcase.builds.selectors import Selector
from broodcase.config.bot import BotConfig, load_config
from broodcase.config.opponents import load_opponent, opponent_name
from broodcase.errors import InputError
from broodcase.game import commands
from broodcase.game.clock import LAST_FRAME
from broodcase.game.ids import Race, UnitType
from broodcase.game.names import preset_named
from broodcase.navigation.cases import NavigationCases

# Users' managers import this module on a ladder, where there is no engine, so `lab` is imported on use.
if TYPE_CHECKING:
    from broodcase.lab.match import MatchResult

__all__ = [
    "Blackboard",
    "BotConfig",
    "InputError",
    "Manager",
    "MatchResult",
    "NavigationCases",
    "Race",
    "UnitType",
    "commands",
    "load_config",
    "play",
    "retrieve",
    "score",
    "train",
]


def __getattr__(name: str) -> Any:
    if name != "MatchResult":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from broodcase.lab.match import MatchResult

    return MatchResult


def play(
    opponent: str | Path | BotConfig,
    game_map: str | Path = "medium",
    config: BotConfig | None = None,
    seed: int = 0,
    managers: Sequence[Manager] = (),
    *,
    play_out: bool = False,
    frame_limit: int = LAST_FRAME,
    game_data: Path | None = None,
) -> "MatchResult":
    """The match that `broodcase play` would play. `managers` run after the bot's own.

    The opponent is a scripted build, a file of bot settings, or the settings themselves. The match stops once
    its result is beyond doubt, unless `play_out` is set.
    """
    from broodcase.lab.maps import load_map
    from broodcase.lab.match import play_match, player_name
    from broodcase.lab.sides import Sides

    config = config or BotConfig()
    if isinstance(opponent, BotConfig):
        other, other_name = opponent, player_name(opponent)
    else:
        other, other_name = load_opponent(opponent), opponent_name(opponent)
    for settings in config, other:
        check_settings(settings)
    result = play_match(
        load_map(game_map, game_data),
        (config, other),
        Sides.of_seed(seed),
        names=(player_name(config), other_name),
        frame_limit=frame_limit,
        adjudicate=not play_out,
        managers=managers,
    )
    result.check_saved()
    return result


def train(scenario: str, games: int | None = None, preset: str = "default", seed: int = 0) -> NavigationCases:
    """A new navigation case base, learned on a shipped scenario, a YAML file or a map's placed units."""
    from broodcase.lab.training import lessons
    from broodcase.lab.training.map_scenarios import read_scenario

    rules, learner = read_scenario(scenario), preset_named(preset)
    base = NavigationCases(rules.settings(learner))
    return lessons.trained(base, rules, games or rules.games_for(learner), seed)


def score(player: NavigationCases | str, scenario: str, games: int = 200, seed: int = 0) -> dict[str, Any]:
    """`replay`'s figures for a case base or a named baseline, on games that no training has seen."""
    from broodcase.lab.training import lessons
    from broodcase.lab.training.map_scenarios import read_scenario

    rules = read_scenario(scenario)
    return lessons.summary(lessons.score(player, rules, games, seed), rules)


def retrieve(
    have: Iterable[str] = (),
    seen: Iterable[str] = (),
    config: BotConfig | None = None,
    *,
    enemy_race: str | None = None,
    distance_px: int = 4400,
    path_open: bool = True,
    limit: int = 8,
) -> list[dict[str, Any]]:
    """The build-order cases recalled in a situation, nearest first. Things are named as "probe=12"."""
    config = config or BotConfig()
    strategy = config.strategy
    situation = explanation.described(config.race, list(have), list(seen), enemy_race, distance_px, path_open)
    selector = Selector(BuildCases.load(strategy.cases), config.race, **strategy.selector_options())
    return explanation.explain(selector, situation, limit)
