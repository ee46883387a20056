"""The jobs of units that go along with a squad, detectors among them."""

from dataclasses import dataclass

import numpy as np

from broodcase.bot.army import posts
from broodcase.bot.army.jobs.hunt import search
from broodcase.bot.army.squad import Activity, Directive, Job, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.game.geometry import distances
from broodcase.game.ids import UnitType
from broodcase.game.tables import UNITS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance


@dataclass(frozen=True, kw_only=True)
class TypedJob(Job):
    """A job that takes `count` units of these `types`, or all of them."""

    types: tuple[UnitType, ...]
    count: int | None = None

    def recruit(self, board: Blackboard, squad: Squad, candidates: Units) -> Units:
        fit = np.logical_or.reduce([candidates.type == int(kind) for kind in self.types])
        return squad.members_first(candidates[fit & (candidates.transport < 0)])[: self.count]


@dataclass(frozen=True, kw_only=True)
class Escort(TypedJob):
    """Stay in the middle of the squad named `leader`, or of the largest squad that fights."""

    name: str = "escort"
    priority: int = Priority.ESCORT
    leader: str | None = None

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        leaders = [
            other
            for other in board.squads
            if (other.job.name == self.leader if self.leader else _is_in_the_army(other))
        ]
        ids = max((leader.ids for leader in leaders), key=len, default=frozenset[int]())
        escorted = board.frame.mine[board.frame.mine.has_id(ids)]
        goal = escorted.centre() if len(escorted) else posts.rally_point(board, at_natural=False)
        return Directive(Activity.FOLLOWING, Stance.ENGAGE, goal, fights=False)


@dataclass(frozen=True, kw_only=True)
class Detect(Escort):
    """An escort of flying detectors. It goes to any hidden enemy that is near an own unit."""

    stays_home: bool = False  # wait at the rally point, and go only for hidden enemies near there

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        mine, intel, tuning, here = board.frame.mine, board.intel, board.tuning.detection, units.centre()
        if len(hidden := hidden_enemies(board)):
            on_ground = mine[~UNITS.is_flyer[mine.type]]
            hidden = hidden[distances(hidden, on_ground).min(axis=1, initial=np.inf) < tuning.reveal_px]
            hidden = hidden.within(tuning.reach_px, *here) if self.stays_home else hidden
        if len(hidden):
            return Directive(
                Activity.ADVANCING, Stance.ENGAGE, hidden.nearest_to(*here).centre(), fights=False
            )
        is_start_explored = intel.enemy_start and board.frame.explored[intel.enemy_start.centre.tile]
        if is_start_explored and not intel.located[UNITS.is_building[intel.enemy.type]].any():
            return search(board, squad, units)._replace(fights=False)
        if self.stays_home:
            home = posts.rally_point(board, at_natural=False)
            return Directive(Activity.WAITING, Stance.HOLD, home, fights=False)
        return super().direct(board, squad, units)


def _is_in_the_army(squad: Squad) -> bool:
    return squad.directive.fights or squad.activity == Activity.FIGHTING


def hidden_enemies(board: Blackboard) -> Units:
    """The armed enemies that are cloaked or burrowed, whether or not they are detected just now."""
    enemy = board.intel.enemy
    is_hidden = ~enemy.is_detected | enemy.is_burrowed | UNITS.is_cloaked[enemy.type]
    return enemy[board.intel.located & is_hidden & UNITS.can_attack[enemy.type]]
