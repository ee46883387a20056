"""The bot's settings."""

from pathlib import Path
from typing import Annotated, get_args

from pydantic import Field

from broodcase.builds.selectors import SelectorName
from broodcase.config.builds import load_build
from broodcase.config.fields import CaseBasePath, RaceName
from broodcase.config.loading import Schema, load
from broodcase.config.managers import ManagersConfig
from broodcase.config.micro import MicroConfig
from broodcase.config.strategy import StrategyConfig
from broodcase.config.tuning import Tuning
from broodcase.errors import InputError
from broodcase.game.ids import Race
from broodcase.game.names import one_of, preset_named, race_named

_selector_named = one_of("selector", get_args(SelectorName))


class ScoutingConfig(Schema):
    at_workers: Annotated[int, Field(ge=1)] = 11  # the first scout leaves at this many, later ones at twice
    again_after_frames: Annotated[int, Field(ge=0)] = 4000


class TacticsConfig(Schema):
    """When to attack, where the build sets no timing. Odds are own strength over the enemy's, as known."""

    keeps_timing: bool = True  # a scripted build's; false leaves it to these settings there too
    min_attack_supply: Annotated[int, Field(ge=0)] = 36
    attack_odds: Annotated[float, Field(gt=0)] = 1.3
    withdraw_odds: Annotated[float, Field(ge=0)] = 0.9
    cases: CaseBasePath | None = None  # a tactical case base; by default the shipped one


class BotConfig(Schema):
    race: RaceName = Race.Protoss
    strategy: StrategyConfig = StrategyConfig()
    scouting: ScoutingConfig = ScoutingConfig()
    tactics: TacticsConfig = TacticsConfig()
    micro: MicroConfig = MicroConfig()
    managers: ManagersConfig = ManagersConfig()
    tuning: Tuning = Tuning()


def load_config(
    path: Path | None = None,
    race: str | None = None,
    selector: str | None = None,
    cases: Path | None = None,
    preset: str | None = None,
) -> BotConfig:
    """The settings in a file, or the defaults, with those that a command's options override."""
    config = load(path, BotConfig) if path else BotConfig()
    strategy = config.strategy
    if selector:
        strategy = strategy.model_copy(update={"selector": _selector_named(selector)})
    if preset:
        strategy = strategy.model_copy(update={"preset": preset_named(preset)})
    if cases:
        strategy = strategy.model_copy(update={"cases": cases})
    own_race = race_named(race) if race else config.race
    if strategy.build:
        build_race = load_build(strategy.build).race
        if own_race != build_race and (race or "race" in config.model_fields_set):
            raise InputError(
                f"{path}: the build {strategy.build!r} is for {build_race.name}, not {own_race.name}"
            )
        own_race = build_race
    return config.model_copy(update={"race": own_race, "strategy": strategy})


def steered(build: str) -> BotConfig:
    """A scripted build in the default bot's hands: with learned micro, and attacking when tactics judges."""
    return scripted(build).model_copy(
        update={"micro": MicroConfig(), "tactics": TacticsConfig(keeps_timing=False)}
    )


def scripted(build: str) -> BotConfig:
    """An opponent: the same managers, following a scripted build, with the game's own attack-move."""
    return BotConfig(
        race=load_build(build).race,
        strategy=StrategyConfig(build=build),
        micro=MicroConfig(policy="attack-move"),
    )
