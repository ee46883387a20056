"""What a squad does when it meets the enemy: it retrieves a stance from the tactical case base."""

import math

import numpy as np

from broodcase.bot.army.squad import Activity, Directive, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.game.geometry import distances
from broodcase.game.ids import Order, UnitType
from broodcase.game.map import Point
from broodcase.game.tables import UNITS, type_mask
from broodcase.game.threats import IS_FIGHTER
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical_situation import describe

_TAKES_PART = IS_FIGHTER | type_mask(UnitType.Terran_Medic)
_ATTACKING = int(Order.AttackUnit)


class Contact:
    """A squad's front, which is those of its units that have met the enemy, and the enemies that it faces."""

    def __init__(self, board: Blackboard, front: Units, enemy: Units) -> None:
        self._board, self.enemy = board, enemy
        self.front, self.centre = front, front.centre()

    def directive(self, squad: Squad, fallback: Point) -> Directive:
        """Engage, hold or retreat to `fallback`, as the cases say. With nowhere left to go, engage."""
        board, enemy, tuning = self._board, self.enemy, self._board.tuning.squads
        at_fallback = enemy[enemy.is_detected & (enemy.distance_to(*fallback) < tuning.last_stand_px)]
        if len(at_fallback):
            return Directive(Activity.CORNERED, Stance.ENGAGE, at_fallback.nearest_to(*self.centre).centre())
        situation = describe(
            max(self._allies(), self.front, key=len),
            enemy,
            board.frame.match.map.height,
            squad.stance,
            math.dist(self.centre, fallback),
            estimator=board.intel.estimator,
        )
        stance = board.tactical_cases.decide(situation)
        goal = situation.goal(stance, fallback)
        return Directive(Activity.FIGHTING, stance, goal, odds=situation.odds, situation=situation)

    def is_under_fire(self) -> bool:
        in_sight = self.enemy[self.enemy.has_id(self._board.frame.enemy.id.tolist())]
        return bool(in_sight.ground_cooldown.any())

    def _allies(self) -> Units:
        """Every own fighter near the front, whoever owns it, and the workers that are fighting."""
        mine = self._board.frame.mine.within(self._board.tuning.squads.support_px, *self.centre)
        is_militia = UNITS.is_worker[mine.type] & (mine.order == _ATTACKING)
        return mine[(_TAKES_PART[mine.type] & mine.is_completed & (mine.transport < 0)) | is_militia]


def contact_of(board: Blackboard, units: Units) -> Contact | None:
    """Where these units meet the enemy. If they do in several places, it is the one where most of them do."""
    threats, tuning = board.intel.threats, board.tuning.squads
    if not len(threats):
        return None
    is_near = distances(units, threats) < tuning.contact_px
    touching = units[np.flatnonzero(is_near.any(axis=1))]
    if not len(touching):
        return None
    in_front = units.distance_to(*middle_of(touching)) < tuning.join_px
    return Contact(board, units[in_front], threats[np.flatnonzero(is_near[in_front].any(axis=0))])


def middle_of(units: Units) -> Point:
    """The place of the unit nearest to their centre. The centre itself may lie between two groups."""
    return units.nearest_to(*units.centre()).centre()
