"""The job of a scout on the ground."""

import math
from dataclasses import dataclass

from broodcase.bot.army.squad import Activity, Directive, Job, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import FULL_HEALTH, UNITS
from broodcase.game.terrain import Base
from broodcase.game.threats import GROUND, THREATS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

_LAP_FRAMES = 360
_CIRCLE_STEP = 0.9  # radians from a circling scout to the point that it makes for


@dataclass(frozen=True, kw_only=True)
class Scout(Job):
    """Find the enemy's start with `unit`, and then circle it, or else visit the bases that nobody has taken.

    The squad's activity is DONE once the scout has seen enough, or is in danger.
    """

    name: str = "scout"
    priority: int = Priority.SCOUTING
    unit: int
    left_frame: int
    circles: bool = True
    is_first: bool = True  # a later trip goes round only once, since the opening is over

    def recruit(self, board: Blackboard, squad: Squad, candidates: Units) -> Units:
        return candidates[candidates.id == self.unit]

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        here = units.centre()
        is_over = squad.activity == Activity.DONE or _is_in_danger(board, units)
        step = None if is_over else self._next_step(board, squad, here)
        activity, goal = step or (Activity.DONE, here)
        return Directive(activity, Stance.ENGAGE, goal, fights=False)

    def _next_step(self, board: Blackboard, squad: Squad, here: Point) -> tuple[Activity, Point] | None:
        intel, tuning, start = board.intel, board.tuning.scouting, board.intel.enemy_start
        if start is None:
            return _visit_nearest(board, here, list(intel.enemy_starts))
        if not self.circles:
            empty = [base for base in board.terrain.bases if base not in (*intel.bases, *intel.enemy_bases)]
            unseen = [base for base in empty if intel.tile_seen_frame[base.centre.tile] < self.left_frame]
            return _visit_nearest(board, here, unseen)
        if squad.activity != Activity.CIRCLING and math.dist(here, start.centre) > 1.5 * tuning.circle_px:
            return Activity.ADVANCING, start.centre
        look_frames = tuning.look_frames if self.is_first else _LAP_FRAMES
        if squad.activity == Activity.CIRCLING and board.frame.number - squad.since_frame > look_frames:
            return None
        angle = math.atan2(here.y - start.centre.y, here.x - start.centre.x) + _CIRCLE_STEP
        ahead = Point(
            start.centre.x + int(tuning.circle_px * math.cos(angle)),
            start.centre.y + int(tuning.circle_px * math.sin(angle)),
        )
        return Activity.CIRCLING, board.terrain.nearest_passable(ahead)


def _is_in_danger(board: Blackboard, scout: Units) -> bool:
    enemy, tuning = board.frame.enemy, board.tuning.scouting
    armed = enemy[UNITS.can_attack[enemy.type] & ~UNITS.is_worker[enemy.type] & enemy.is_completed]
    is_slow = UNITS.top_speed[armed.type] < UNITS.top_speed[scout.type[0]]
    armed = armed[~is_slow | (THREATS.range_px[armed.type, GROUND] > TILE_PX)]  # it outruns a zealot
    is_hurt = scout.hp[0] + scout.shields[0] < tuning.hurt_share * FULL_HEALTH[scout.type[0]]
    return bool(is_hurt or len(armed.within(tuning.caution_px, *scout.centre())))


def _visit_nearest(board: Blackboard, here: Point, bases: list[Base]) -> tuple[Activity, Point] | None:
    ways = [(board.terrain.ground_distance(here, base.centre), base.centre) for base in bases]
    reachable = [way for way in ways if math.isfinite(way[0])]
    return (Activity.ADVANCING, min(reachable)[1]) if reachable else None
