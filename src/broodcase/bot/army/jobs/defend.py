"""The job of driving intruders out of a base."""

from dataclasses import dataclass

import numpy as np

from broodcase.bot.army.engagement import contact_of
from broodcase.bot.army.jobs.main_army import ArmyJob
from broodcase.bot.army.shelter import sheltered
from broodcase.bot.army.squad import Activity, Directive, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.game.map import Point
from broodcase.game.tables import NO_WEAPON, UNITS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance


@dataclass(frozen=True, kw_only=True)
class Defend(ArmyJob):
    """Call the nearest units that can hit the `intruders`, until the forecast is good enough."""

    name: str = "defence"
    priority: int = Priority.DEFENCE
    intruders: Units  # a copy of their rows, since the job outlives the frame
    fallback: Point
    takes_all: bool = False  # for when the army has nothing better to do
    spares_distant: bool = False  # leave distant units to their attack, unless the raid is a large one

    @property
    def raid(self) -> Point:
        """Where the intruder is that has come furthest."""
        return self.intruders.nearest_to(*self.fallback).centre()

    def recruit(self, board: Blackboard, squad: Squad, candidates: Units) -> Units:
        army, tuning = super().recruit(board, squad, candidates), board.tuning.defence
        if UNITS.is_flyer[self.intruders.type].all():
            army = army[UNITS.air_weapon[army.type] != NO_WEAPON]
        if self.takes_all or not len(army):
            return army
        forecast = board.forecast(army, self.intruders)
        if self.spares_distant and forecast.odds > tuning.recall_all_odds:
            army = army.within(tuning.recall_px, *self.raid)
        army = army[army.distance_to(*self.raid).argsort(kind="stable")]
        return army[: 1 + np.searchsorted(forecast.odds_of_each(army).cumsum(), tuning.odds)]

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        if contact := contact_of(board, units):
            return sheltered(board, contact, contact.directive(squad, self.fallback))
        return Directive(Activity.ADVANCING, Stance.ENGAGE, self.raid)
