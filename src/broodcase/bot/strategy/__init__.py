"""The strategy manager: what to make next, from a script or from cases."""

from pathlib import Path

from broodcase.bot.strategy.base import Strategy
from broodcase.bot.strategy.case_based import CaseBasedStrategy
from broodcase.bot.strategy.scripted import ScriptedStrategy
from broodcase.config.builds import load_build
from broodcase.config.strategy import StrategyConfig
from broodcase.game.ids import Race

__all__ = ["Strategy", "strategy_for"]


def strategy_for(config: StrategyConfig, race: Race) -> Strategy:
    """The manager for one match. It reads its files now, so that a bad one is refused before the match."""
    if config.build is None:
        return CaseBasedStrategy(config, race)
    return ScriptedStrategy(load_build(config.build), Path(config.build).stem)
