"""What a squad does when it meets the enemy: it retrieves a stance from the tactical case base."""

import math

import numpy as np

from broodcase.bot.army.routes import area_at, landmark
from broodcase.bot.army.squad import Activity, Directive, Formation, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.game.arrays import Bools, Ints
from broodcase.game.geometry import distances
from broodcase.game.ids import Order, UnitType
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import UNITS, type_mask
from broodcase.game.threats import GROUND, IS_FIGHTER, RADIUS_PX, THREATS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import MELEE_PX
from broodcase.navigation.tactical_situation import describe

_TAKES_PART = IS_FIGHTER | type_mask(UnitType.Terran_Medic)
_REACH_PX = THREATS.range_px.max(axis=1) + RADIUS_PX
_ATTACKING = int(Order.AttackUnit)


class Engagement:
    """A squad's front, which is those of its units that have met the enemy, and the enemies that it faces."""

    def __init__(self, board: Blackboard, front: Units, enemy: Units) -> None:
        self._board, self.enemy = board, enemy
        self.front, self.centre = front, front.centre()
        self._nearest_enemy = enemy.nearest_to(*self.centre).centre()

    def directive(self, squad: Squad, fallback: Point) -> Directive:
        """Engage, hold or retreat to `fallback`, as the cases say. With nowhere left to go, engage."""
        board, enemy, tuning = self._board, self.enemy, self._board.tuning.squads
        at_fallback = enemy[enemy.is_detected & (enemy.distance_to(*fallback) < tuning.last_stand_px)]
        if len(at_fallback):
            return Directive(Activity.CORNERED, Stance.ENGAGE, at_fallback.nearest_to(*self.centre).centre())
        allies = max(self._allies(tuning.support_px), self.front, key=len)
        situation = describe(
            allies,
            enemy,
            board.frame.match.map.height,
            squad.stance,
            math.dist(self.centre, fallback),
            skill=board.tuning.defence.resolve if self._is_base_at_stake() else 1,
            estimator=board.intel.estimator,
            choke_px=self._choke_px(),
            reinforced=self._reinforced(allies),
        )
        stance = board.tactical_cases.decide(situation)
        directive = Directive(
            Activity.FIGHTING,
            stance,
            situation.goal(stance, fallback),
            odds=situation.odds,
            situation=situation,
        )
        cannot_pursue = _is_fixed(enemy).all()
        if stance == Stance.HOLD or (stance == Stance.RETREAT and cannot_pursue):
            post = self._standoff(squad, fallback)
            return directive._replace(goal=post, formation=Formation.ARC, facing=self._nearest_enemy)
        return directive

    def charge(self) -> Directive:
        """Engage, whatever the cases would say."""
        reason = "The army can get no bigger, so it attacks whatever the odds."
        return Directive(Activity.FIGHTING, Stance.ENGAGE, self._nearest_enemy, reason=reason)

    @property
    def in_sight(self) -> Units:
        """Those of the enemies that are seen now. The rest are only remembered."""
        return self.enemy[self.enemy.has_id(self._board.frame.enemy.id.tolist())]

    @property
    def has_guns(self) -> bool:
        """Against guns, units that wait are not steered: each would step out to trade shots with them all."""
        return bool((THREATS.range_px[self.enemy.type, GROUND] > MELEE_PX).any())

    def is_harming(self, post: Point) -> bool:
        """Whether an enemy is firing, and can reach those who stand at `post`, or a building or a worker."""
        board, firing, mine = self._board, self.in_sight, self._board.frame.mine
        firing, range_px = firing[firing.ground_cooldown > 0], board.intel.enemy_range_px
        reach_px = range_px[firing.type, GROUND] + RADIUS_PX[firing.type] + board.tuning.squads.post_radius_px
        base = mine[UNITS.is_building[mine.type] | UNITS.is_worker[mine.type]]
        return bool((firing.distance_to(*post) < reach_px).any() or in_reach(firing, base, range_px).any())

    def _is_base_at_stake(self) -> bool:
        depots = self._board.frame.mine.where_type(UNITS.is_depot)
        return bool((distances(self.enemy, depots) < self._board.tuning.squads.contact_px).any())

    def _allies(self, within_px: float) -> Units:
        """Every own fighter near the front, whoever owns it, and the workers that are fighting."""
        mine = self._board.frame.mine
        is_militia = UNITS.is_worker[mine.type] & (mine.order == _ATTACKING)
        takes_part = (_TAKES_PART[mine.type] & mine.is_completed & (mine.transport < 0)) | is_militia
        away_px = mine.distance_to(*self.centre)
        can_come = UNITS.can_move[mine.type] | (away_px < self._board.tuning.squads.support_px)
        return mine[takes_part & can_come & (away_px < within_px)]

    def _reinforced(self, allies: Units) -> tuple[Units, Units] | None:
        """Both sides with the fighters that could soon join them, if there are any."""
        threats, reserve_px = self._board.intel.threats, self._board.tuning.squads.reserve_px
        own = max(self._allies(reserve_px), allies, key=len)
        can_come = UNITS.can_move[threats.type] & (threats.distance_to(*self.centre) < reserve_px)
        enemy = threats[can_come | threats.has_id(self.enemy.id.tolist())]
        return (own, enemy) if len(own) + len(enemy) > len(allies) + len(self.enemy) else None

    def _choke_px(self) -> float:
        """The width of the choke between the front and the enemy's middle; infinite if there is none."""
        terrain, there = self._board.terrain, self.enemy.centre()
        areas = {area_at(terrain, self.centre), area_at(terrain, there)}
        chokes = (choke for choke in terrain.chokes if {*choke.areas} == areas)
        nearest = min(chokes, key=lambda choke: math.dist(choke.centre, there), default=None)
        return nearest.width_px if nearest else math.inf

    def _standoff(self, squad: Squad, fallback: Point) -> Point:
        """Where to hold: where the squad is, or far enough back to be out of range of what cannot move."""
        was_holding = squad.activity == Activity.FIGHTING and squad.directive.formation == Formation.ARC
        is_there = math.dist(squad.goal, self.centre) < self._board.tuning.squads.join_px
        post = squad.goal if was_holding and is_there else self.centre
        fixed = self.enemy[_is_fixed(self.enemy)]
        unsafe_px = _REACH_PX[fixed.type] + self._board.tuning.squads.standoff_px - fixed.distance_to(*post)
        step_back_px = int(unsafe_px.max(initial=0))
        if not step_back_px:
            return post
        return self._board.terrain.waypoint(
            post, landmark(self._board.terrain, fallback), step_back_px + TILE_PX
        )


def in_reach(attackers: Units, targets: Units, range_px: Ints = THREATS.range_px) -> Bools:
    """Which of these targets on the ground are in range of any of the attackers."""
    gaps_px = distances(attackers, targets) - RADIUS_PX[targets.type] - RADIUS_PX[attackers.type, None]
    is_reached: Bools = np.asarray((gaps_px <= range_px[attackers.type, GROUND, None]).any(axis=0))
    return is_reached


def _is_fixed(units: Units) -> Bools:
    """Which of them fight only where they are: static defence, sieged tanks and burrowed lurkers."""
    return ~UNITS.can_move[units.type] | units.is_burrowed


def contact_of(board: Blackboard, units: Units) -> Engagement | None:
    """Where these units meet the enemy. If they do in several places, it is the one where most of them do."""
    threats, tuning = board.intel.threats, board.tuning.squads
    if not len(threats):
        return None
    is_near = distances(units, threats) < np.maximum(
        tuning.contact_px, _REACH_PX[threats.type] + tuning.contact_margin_px
    )
    touching = units[np.flatnonzero(is_near.any(axis=1))]
    if not len(touching):
        return None
    in_front = units.distance_to(*middle_of(touching)) < tuning.join_px
    is_faced = is_near[in_front].any(axis=0)
    # Like the squad's own units, those behind the enemy's front will join the fight.
    foremost = threats[is_faced].nearest_to(*units[in_front].centre()).centre()
    is_behind = UNITS.can_move[threats.type] & (threats.distance_to(*foremost) < tuning.support_px)
    return Engagement(board, units[in_front], threats[is_faced | is_behind])


def middle_of(units: Units) -> Point:
    """The place of the unit nearest to their centre. The centre itself may lie between two groups."""
    return units.nearest_to(*units.centre()).centre()
