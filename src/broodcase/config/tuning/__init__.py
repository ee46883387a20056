"""The numbers that decide how the written managers play, as the `tuning` section of the bot's settings.

Unlike the other settings, these may be renamed, removed or given new defaults in any release.
"""

from collections.abc import Iterator
from typing import NamedTuple

from broodcase.config.loading import Schema
from broodcase.config.tuning import army, information, macro, units
from broodcase.config.tuning.drops import DropTuning


class Setting(NamedTuple):
    """One number of the `tuning` section, with the range that it may take."""

    section: str
    name: str
    value: float
    low: float
    high: float
    meaning: str


class Tuning(Schema):
    """Every tunable number, in a section for each part of the bot. Managers read it as `board.tuning`.

    >>> Tuning.model_validate({"militia": {"odds": 2}}).militia.odds
    2.0
    """

    intelligence: information.IntelligenceTuning = information.IntelligenceTuning()
    scouting: information.ScoutingTuning = information.ScoutingTuning()
    strategy: macro.StrategyTuning = macro.StrategyTuning()
    precautions: macro.PrecautionTuning = macro.PrecautionTuning()
    parity: macro.ParityTuning = macro.ParityTuning()
    production: macro.ProductionTuning = macro.ProductionTuning()
    construction: macro.ConstructionTuning = macro.ConstructionTuning()
    placement: macro.PlacementTuning = macro.PlacementTuning()
    economy: macro.EconomyTuning = macro.EconomyTuning()
    repair: macro.RepairTuning = macro.RepairTuning()
    entrenchment: macro.EntrenchmentTuning = macro.EntrenchmentTuning()
    forecast: army.ForecastTuning = army.ForecastTuning()
    tactics: army.TacticsTuning = army.TacticsTuning()
    squads: army.SquadTuning = army.SquadTuning()
    defence: army.DefenceTuning = army.DefenceTuning()
    raids: army.RaidTuning = army.RaidTuning()
    drops: DropTuning = DropTuning()
    search: army.SearchTuning = army.SearchTuning()
    militia: army.MilitiaTuning = army.MilitiaTuning()
    detection: army.DetectionTuning = army.DetectionTuning()
    micro: units.MicroTuning = units.MicroTuning()
    abilities: units.AbilityTuning = units.AbilityTuning()

    def settings(self) -> Iterator[Setting]:
        """Each number with its present value, for listing them or for a search to vary.

        >>> next(Tuning().settings())[:5]
        ('intelligence', 'period_frames', 12, 6, 48)
        """
        for section, numbers in self:
            for name, field in type(numbers).model_fields.items():
                low, high = field.metadata
                yield Setting(section, name, getattr(numbers, name), low.ge, high.le, field.description)
