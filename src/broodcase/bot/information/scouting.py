"""Sends a worker to find the enemy, look round its base, and later to check the empty bases."""

import math

import numpy as np

from broodcase.bot.army.routes import next_stop
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.manager import Manager
from broodcase.config.bot import ScoutingConfig
from broodcase.game import commands
from broodcase.game.ids import Order
from broodcase.game.map import Point
from broodcase.game.tables import FULL_HEALTH, UNITS
from broodcase.game.terrain import Base
from broodcase.game.units import Units

_CIRCLE_PX = 290
_LOOK_FRAMES = 900  # spent circling the enemy's base
_TRIP_FRAMES = 2400
_CAUTION_PX = 260


class Scouting(Manager):
    period_frames = 24
    phase_frames = 18
    can_wait = True

    def __init__(self, config: ScoutingConfig) -> None:
        self._config = config
        self._next_trip_frame = 0
        self._left_frame = self._recall_frame = 0
        self._trips = 0

    def run(self, board: Blackboard) -> None:
        now = board.frame.number
        if not board.scouts:
            if now >= self._next_trip_frame and board.intel.enemy_starts:
                self._set_out(board)
            return
        scout = board.frame.mine[board.frame.mine.has_id(board.scouts)]
        goal = self._goal(board, scout) if len(scout) and now < self._recall_frame else None
        if goal is None:
            board.scouts = frozenset()
            self._next_trip_frame = now + self._config.again_after_frames
        else:
            board.commander.give(commands.move(int(scout.id[0]), *next_stop(board.terrain, scout, goal)))

    def _set_out(self, board: Blackboard) -> None:
        workers = board.free_workers()
        if len(workers) < (2 if self._trips else 1) * self._config.at_workers:
            return
        workers = workers[(workers.order == int(Order.MoveToMinerals)) & (workers.carrying == 0)]
        if len(workers):
            board.scouts = frozenset(workers.id[:1].tolist())
            self._left_frame = board.frame.number
            self._recall_frame = self._left_frame + _TRIP_FRAMES * len(board.intel.enemy_starts)
            self._trips += 1

    def _goal(self, board: Blackboard, scout: Units) -> Point | None:
        intel, here = board.intel, scout.centre()
        enemy = board.frame.enemy
        armed = enemy[UNITS.can_attack[enemy.type] & ~UNITS.is_worker[enemy.type] & enemy.is_completed]
        hurt = 2 * (scout.hp[0] + scout.shields[0]) < FULL_HEALTH[scout.type[0]]
        if hurt or len(armed.within(_CAUTION_PX, *here)):
            return None
        start = intel.enemy_start
        if start is None:
            return _nearest(board, here, list(intel.enemy_starts))
        if self._trips > 1:
            taken = {*intel.bases, *intel.enemy_bases}
            unchecked = [
                b for b in board.terrain.bases if b not in taken and _seen_frame(board, b) < self._left_frame
            ]
            return _nearest(board, here, unchecked)
        if math.dist(here, start.centre) > 1.5 * _CIRCLE_PX:
            return start.centre
        self._recall_frame = min(self._recall_frame, board.frame.number + _LOOK_FRAMES)
        angle = math.atan2(here.y - start.centre.y, here.x - start.centre.x) + 0.9
        ahead = Point(
            start.centre.x + int(_CIRCLE_PX * math.cos(angle)),
            start.centre.y + int(_CIRCLE_PX * math.sin(angle)),
        )
        return board.terrain.nearest_passable(ahead)


def _seen_frame(board: Blackboard, base: Base) -> int:
    return int(board.intel.tile_seen_frame[base.centre.tile])


def _nearest(board: Blackboard, here: Point, bases: list[Base]) -> Point | None:
    ways = [(board.terrain.ground_distance(here, base.centre), base.centre) for base in bases]
    return min((way for way in ways if np.isfinite(way[0])), default=(0, None))[1]
