"""The bot's settings."""

from pathlib import Path
from typing import Annotated, get_args

from pydantic import Field, field_validator

from broodcase.builds.selectors import SelectorName
from broodcase.config.builds import load_build
from broodcase.config.fields import CaseBasePath, LobbyRaceName, UnitName
from broodcase.config.loading import Schema, load
from broodcase.config.managers import ManagersConfig
from broodcase.config.micro import MicroConfig
from broodcase.config.strategy import StrategyConfig
from broodcase.config.tuning import Tuning
from broodcase.errors import InputError, blaming
from broodcase.game.ids import Race
from broodcase.game.names import lobby_race_named, one_of, preset_named
from broodcase.shipped import base_path

_selector_named = one_of("selector", get_args(SelectorName))


class ScoutingConfig(Schema):
    """When a worker is sent to look at the enemy's bases."""

    at_workers: Annotated[int, Field(ge=1)] = 11  # the first scout leaves at this many, later ones at twice
    again_after_frames: Annotated[int, Field(ge=0)] = 4000


class TacticsConfig(Schema):
    """When to attack, where the build sets no timing. Odds are own strength over the enemy's, as known."""

    keeps_timing: bool = True  # a scripted build's; false leaves it to these settings there too
    min_attack_supply: Annotated[int, Field(ge=0)] = 36
    attack_odds: Annotated[float, Field(gt=0)] = 1.3
    withdraw_odds: Annotated[float, Field(ge=0)] = 0.9
    # By own type and then enemy type: how many times as strong the own one is as the forecast takes it to be.
    skills: dict[UnitName, dict[UnitName, Annotated[float, Field(ge=0.1, le=10)]]] = Field(default={})
    cases: CaseBasePath | None = None  # a tactical case base; by default the shipped one


class BotConfig(Schema):
    """All of a bot's settings. docs/configuration.md lists them; `load_config` reads them from a file.

    >>> BotConfig.model_validate({"race": "zerg", "strategy": {"selector": "nns"}}).strategy.selector
    'nns'
    """

    race: LobbyRaceName = Race.Protoss
    strategy: StrategyConfig = StrategyConfig()
    scouting: ScoutingConfig = ScoutingConfig()
    tactics: TacticsConfig = TacticsConfig()
    micro: MicroConfig = MicroConfig()
    managers: ManagersConfig = ManagersConfig()
    tuning: Tuning = Tuning()

    @field_validator("strategy")
    @classmethod
    def _a_script_retrieves_nothing(cls, strategy: StrategyConfig) -> StrategyConfig:
        if strategy.build and (
            key := _changed(strategy, "selector", "preset", "cases", "selection", "neighborhoods")
        ):
            raise ValueError(f"`{key}` does nothing beside `build`, which follows a script; keep one of them")
        if _changed(strategy, "neighborhoods") and (key := _changed(strategy, "selector", "preset")):
            raise ValueError(f"`neighborhoods` are the default selector's, and do nothing with this `{key}`")
        return strategy

    @field_validator("micro")
    @classmethod
    def _micro_settings_take_effect(cls, micro: MicroConfig) -> MicroConfig:
        if micro.policy != "learned" and (key := _changed(micro, "cases", "learn_to")):
            raise ValueError(f"`{key}` does nothing with `policy: {micro.policy}`, which uses no cases")
        if micro.learn_from and not micro.learn_to:
            raise ValueError("`learn_from` does nothing without `learn_to`")
        return micro


def load_config(
    path: Path | None = None,
    race: str | None = None,
    selector: str | None = None,
    cases: Path | None = None,
    preset: str | None = None,
    build: str | None = None,
) -> BotConfig:
    """The settings in a file, or the defaults. The other arguments are a command's options, which win.

    So `selector`, `cases` or `preset` sets aside the file's scripted build, and `build` sets aside what the
    file says about retrieval. A bot that follows a build plays that build's race.

    >>> load_config(build="four_pool").race.name
    'Zerg'
    """
    config = load(path, BotConfig) if path else BotConfig()
    strategy, own_race = config.strategy, config.race
    if strategy.build and build is None:
        with blaming(path):
            is_named = race is None and "race" in config.model_fields_set
            own_race = _race_of(strategy.build, own_race if is_named else None)
    if race is not None:
        own_race = lobby_race_named(race)
    retrieval = {
        "selector": None if selector is None else _selector_named(selector),
        "preset": None if preset is None else preset_named(preset),
        "cases": None if cases is None else base_path(cases),
    }
    if options := {name: value for name, value in retrieval.items() if value}:
        if build is not None:
            raise InputError(
                f"--build follows a script and retrieves nothing, so it takes no --{min(options)}"
            )
        strategy = strategy.model_copy(update=options | {"build": None})
        if _changed(strategy, "neighborhoods") and (key := _changed(strategy, "selector", "preset")):
            raise InputError(
                f"{path}: `neighborhoods` are the default selector's, and do nothing with --{key}"
            )
    elif build is not None:
        own_race = _race_of(build, own_race if race else None)
        strategy = StrategyConfig(build=build)
    elif strategy.build:
        own_race = _race_of(strategy.build, own_race)
    return config.model_copy(update={"race": own_race, "strategy": strategy})


def _race_of(build: str, asked_for: Race | None) -> Race:
    race = load_build(build).race
    if asked_for not in (None, race):
        raise InputError(f"the build {build!r} is for {race.name}, not {asked_for.name}")
    return race


def _changed(section: Schema, *keys: str) -> str | None:
    """The first of these keys whose value is not the default."""
    defaults = type(section).model_fields
    return next((key for key in keys if getattr(section, key) != defaults[key].default), None)


def steered(build: str) -> BotConfig:
    """A scripted build in the default bot's hands: with learned micro, and attacking when tactics judges."""
    return scripted(build).model_copy(
        update={"micro": MicroConfig(), "tactics": TacticsConfig(keeps_timing=False)}
    )


def scripted(build: str) -> BotConfig:
    """An opponent: the same managers, following a scripted build, with the build's `opponent_micro`."""
    script = load_build(build)
    return BotConfig(
        race=script.race,
        strategy=StrategyConfig(build=build),
        micro=MicroConfig(policy=script.opponent_micro),
    )
