"""The numbers that a league tunes: some of the bot's settings, and the default selector's neighborhoods."""

import math
from collections.abc import Mapping

from broodcase.builds import neighborhoods
from broodcase.builds.learned import MAX_NUMBER, NEIGHBORHOODS
from broodcase.config.bot import BotConfig
from broodcase.config.learned import is_set, number_named, with_learned
from broodcase.config.strategy import NeighborhoodsConfig
from broodcase.game.names import one_of
from broodcase.lab.league.evidence import Changes
from broodcase.lab.planning.skills import Skills

Numbers = dict[str, float]

# Settings outside `tuning` state no range of their own.
_RANGES: dict[str, tuple[float, float]] = {
    "tactics.min_attack_supply": (4, 120),
    "tactics.attack_odds": (0.8, 3),
    "tactics.withdraw_odds": (0.3, 1.3),
    "scouting.at_workers": (6, 20),
    "scouting.again_after_frames": (1000, 9000),
} | {f"tuning.{s.section}.{s.name}": (s.low, s.high) for s in BotConfig().tuning.settings()}
# Each number that is varied adds to the noise for the rest, so only those that often decide matches are.
USUAL_SETTINGS = (
    "tactics.attack_odds",
    "tactics.withdraw_odds",
    "scouting.again_after_frames",
    "tuning.tactics.unseen_share",
    "tuning.tactics.natural_supply",
    "tuning.tactics.choke_supply",
    "tuning.forecast.steering_gain",
    "tuning.parity.share",
    "tuning.parity.near_share",
    "tuning.strategy.spare_supply_share",
    "tuning.economy.miners_per_gas_worker",
    "tuning.economy.spare_gas_per_worker",
    "tuning.militia.odds",
)
_SETTING_STEP = 0.1  # of the range
_COST_FACTOR = 1.6
# Cases of a behavior that ignored one of these would be recalled at any time, or from any line or matchup.
_ALWAYS_MATCHED = ("line", "enemy race", "workers")

setting_named = one_of("setting", _RANGES)


def starting_numbers(config: BotConfig, settings: tuple[str, ...]) -> Numbers:
    """The numbers to tune, as they stand. What the user has set in `config` stays as it is."""
    own = config.strategy.neighborhoods.numbers()
    numbers = {name: number_named(config, name) for name in settings if not is_set(config, name)}
    return numbers | {
        NEIGHBORHOODS + name: number
        for name, number in neighborhoods.DEFAULTS.items()
        if name not in own and not (name.startswith("subsets.") and name.endswith(_ALWAYS_MATCHED))
    }


def of_skills(skills: Skills) -> Numbers:
    """The same corrections, as numbers that a case base can carry."""
    return {
        f"tactics.skills.{own.name}.{enemy.name}": n
        for own, row in skills.items()
        for enemy, n in row.items()
    }


def is_flag(name: str) -> bool:
    """Whether it says if a concept is in a recall subset."""
    return name.startswith(f"{NEIGHBORHOODS}subsets.")


def moved(numbers: Mapping[str, float], changes: Changes) -> Numbers:
    """The numbers, each a step up or down as `changes` says.

    >>> moved({"tactics.min_attack_supply": 36}, {"tactics.min_attack_supply": -1})
    {'tactics.min_attack_supply': 24}
    """
    return {name: _moved(name, n, changes[name]) if name in changes else n for name, n in numbers.items()}


def configured(config: BotConfig, numbers: Mapping[str, float]) -> BotConfig:
    """The settings of a bot that plays by these numbers."""
    own = neighborhoods.numbers_among(numbers) | config.strategy.neighborhoods.numbers()
    section = NeighborhoodsConfig.of_numbers({**neighborhoods.DEFAULTS, **own})
    strategy = config.strategy.model_copy(update={"neighborhoods": section})
    return with_learned(config, numbers).model_copy(update={"strategy": strategy})


def _moved(name: str, number: float, direction: int) -> float:
    if is_flag(name):
        return int(direction > 0)
    if name.startswith(NEIGHBORHOODS):
        return min(float(f"{number * _COST_FACTOR**direction:.3g}"), MAX_NUMBER)
    low, high = _RANGES[name]
    step = _SETTING_STEP * (high - low)
    is_whole = isinstance(number_named(BotConfig(), name), int)
    return min(max(round(number + direction * (math.ceil(step) if is_whole else step), 4), low), high)
