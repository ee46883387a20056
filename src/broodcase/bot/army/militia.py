"""Calls workers off their patches to fight for their base, and pulls the hurt ones out."""

import math

import numpy as np

from broodcase.bot.army.strength import strengths
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.manager import Manager
from broodcase.game import commands
from broodcase.game.geometry import distances
from broodcase.game.ids import Order
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import IS_DEFENCE, UNITS
from broodcase.game.threats import GROUND, IS_FIGHTER, THREATS
from broodcase.game.units import Units

_ALERT_FRAMES, _CALM_FRAMES = 6, 24  # the cadence with and without an enemy near
_HOME_PX = 8 * TILE_PX  # workers fight no further than this from their depot
_ALARM_PX = 100  # an enemy this near to a worker or to the depot's edge is in the mineral line
_PROXY_PX = 14 * TILE_PX
_WORKERS_PER_PROXY = 4
_ODDS = 1.7
_FLIGHT_PX = 5 * TILE_PX
_HURT = 16  # hit points and shields: one zealot's blow
_TOO_FAST_PX_PER_FRAME = 6


class Militia(Manager):
    phase_frames = 6

    def run(self, board: Blackboard) -> None:
        called: dict[int, commands.Command] = {}
        enemy = board.frame.enemy
        self.period_frames = _CALM_FRAMES
        if len(enemy):
            if len(unseen := enemy[~enemy.is_detected & (THREATS.damage[enemy.type, GROUND] > 0)]):
                self.period_frames = _ALERT_FRAMES
                called = _run_from(board, unseen)
            enemy = enemy[enemy.is_detected & ~UNITS.is_flyer[enemy.type] & ~enemy.is_lifted]
            for base in board.intel.bases:
                if len(near := enemy.within(_PROXY_PX, *base.centre)):
                    self.period_frames = _ALERT_FRAMES
                    called |= self._defend(board, base.centre, near)
        for command in called.values():
            board.commander.give(command)
        board.militia = frozenset(called)

    def _defend(self, board: Blackboard, depot: Point, enemy: Units) -> dict[int, commands.Command]:
        mine = board.frame.mine
        if len(enemy) == 1 and UNITS.is_worker[enemy.type[0]] and not enemy.ground_cooldown[0]:
            return {}  # a lone worker is a scout until it strikes
        workers = mine.workers.within(_PROXY_PX + _ALARM_PX, *depot)
        workers = workers[
            ~workers.has_id(board.construction.workers | board.scouts)
            & (workers.order != int(Order.HarvestGas))
        ]
        if not len(workers):
            return {}
        raiders = self._raiders(board, depot, enemy, workers)
        if len(raiders):
            guards = mine.where_type(IS_FIGHTER)
            reach_px = THREATS.range_px[guards.type, GROUND] + _ALARM_PX * UNITS.can_move[guards.type]
            guarded = strengths(guards[distances(guards, raiders).min(axis=1) < reach_px + TILE_PX]).sum()
            followers = enemy[distances(enemy, raiders).min(axis=1) < 2 * _ALARM_PX]
            wanted = (_ODDS * strengths(followers).sum() - guarded) / strengths(workers).mean()
            return self._fight(board, workers, raiders, int(np.ceil(wanted)))
        proxies = enemy[IS_DEFENCE[enemy.type] & ~enemy.is_completed]
        if len(proxies) and not len(enemy.completed.where_type(IS_DEFENCE)):
            return self._fight(board, workers, proxies, _WORKERS_PER_PROXY * len(proxies))
        return {}

    def _raiders(self, board: Blackboard, depot: Point, enemy: Units, workers: Units) -> Units:
        """The enemies that are among the workers, or at the depot, and that a worker can catch."""
        enemy = enemy[
            (strengths(enemy) > 0)
            & UNITS.can_move[enemy.type]
            & (UNITS.top_speed[enemy.type] < _TOO_FAST_PX_PER_FRAME)
        ]
        enemy = enemy.within(_HOME_PX + _ALARM_PX / 2, *depot)
        at_home = workers.within(_HOME_PX, *depot)
        if not len(enemy) or not len(at_home):
            return enemy[:0]
        reach_px = _ALARM_PX + 0.5 * THREATS.range_px[enemy.type, GROUND]
        return enemy[
            (distances(enemy, at_home).min(axis=1) < reach_px)
            | (enemy.distance_to(*depot) < reach_px + 2 * TILE_PX)
        ]

    def _fight(
        self, board: Blackboard, workers: Units, targets: Units, count: int
    ) -> dict[int, commands.Command]:
        apart = distances(workers, targets)
        gap_px, health = apart.min(axis=1), workers.hp + workers.shields
        # Of the targets at hand, the weakest; otherwise the nearest.
        choice = (np.maximum(apart, 40) + 0.1 * (targets.hp + targets.shields)).argmin(axis=1)
        fit = np.flatnonzero(health > _HURT)
        serving = workers.has_id(board.militia)
        fighters = fit[np.argsort((gap_px - 40 * serving - health)[fit])][: max(count, 0)]
        orders = {
            int(workers.id[i]): commands.attack(int(workers.id[i]), int(targets.id[choice[i]]))
            for i in fighters
        }
        fleeing = workers[(health <= _HURT) & (gap_px < _ALARM_PX)]
        patches = board.frame.neutral.where_type(UNITS.is_mineral).within(_PROXY_PX, *workers.centre())
        if len(fleeing) and len(patches):  # a worker bound for a patch passes through other units
            safest = int(patches.id[distances(patches, targets).min(axis=1).argmax()])
            orders |= {worker: commands.gather(worker, safest) for worker in fleeing.id.tolist()}
        return orders


def _run_from(board: Blackboard, unseen: Units) -> dict[int, commands.Command]:
    """Workers cannot fight what is not detected, so they keep out of its reach."""
    workers = board.frame.mine.workers
    workers = workers[~workers.has_id(board.scouts)]
    reach_px = THREATS.range_px[unseen.type, GROUND] + _ALARM_PX + 40 * workers.has_id(board.militia)[:, None]
    orders = {}
    for worker, x, y in workers[(distances(workers, unseen) < reach_px).any(axis=1)].values("id", "x", "y"):
        threat = unseen.nearest_to(x, y).centre()
        away = math.atan2(y - threat.y, x - threat.x)
        ways = (
            Point(x + int(_FLIGHT_PX * math.cos(away + turn)), y + int(_FLIGHT_PX * math.sin(away + turn)))
            for turn in (0, -0.9, 0.9, -1.6, 1.6)
        )
        goal = max(map(board.terrain.nearest_passable, ways), key=lambda way: math.dist(way, threat))
        orders[worker] = commands.move(worker, *goal)
    return orders
