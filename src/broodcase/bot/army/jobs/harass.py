"""The job of killing the enemy's workers, and running from what defends them."""

from dataclasses import dataclass

import numpy as np

from broodcase.bot.army import posts
from broodcase.bot.army.engagement import contact_of
from broodcase.bot.army.jobs.escort import TypedJob
from broodcase.bot.army.squad import Activity, Directive, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.game import commands
from broodcase.game.geometry import distances
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance


@dataclass(frozen=True, kw_only=True)
class Harass(TypedJob):
    """Raid a mineral line: `Harass(types=(UnitType.Zerg_Mutalisk,), count=9)`."""

    name: str = "harassment"
    priority: int = Priority.RAID

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        if retreat := flight(board, squad, units):
            return retreat
        return raid(board, units)


def raid(board: Blackboard, units: Units) -> Directive:
    """Attack the workers that are near, the weakest first, or else make for a mineral line."""
    here = units.centre()
    prey = board.frame.enemy.workers
    prey = prey[prey.is_detected].within(board.tuning.raids.hunt_px, *here)
    if not len(prey):
        return Directive(Activity.ADVANCING, Stance.ENGAGE, posts.raid_point(board, here), fights=False)
    chosen = prey.id[np.argmin(distances(units, prey) + prey.hp + prey.shields, axis=1)]
    attacks = tuple(map(commands.attack, units.id.tolist(), chosen.tolist()))
    return Directive(Activity.RAIDING, Stance.ENGAGE, prey.centre(), fights=False, commands=attacks)


def flight(board: Blackboard, squad: Squad, units: Units) -> Directive | None:
    """The way home, while defenders are too strong and for a while after."""
    tuning = board.tuning.raids
    if squad.activity == Activity.FLEEING and board.frame.number - squad.since_frame < tuning.flee_frames:
        return squad.directive
    contact = contact_of(board, units)
    if contact is None or (odds := board.forecast(contact.front, contact.enemy).odds) >= tuning.odds:
        return None
    return Directive(Activity.FLEEING, Stance.RETREAT, posts.refuge(board), fights=False, odds=odds)
