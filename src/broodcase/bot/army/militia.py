"""Calls workers off their patches to fight for their base, and pulls the hurt ones out."""

import math

import numpy as np

from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.bot.manager import Manager
from broodcase.game import commands
from broodcase.game.arrays import Bools, Floats
from broodcase.game.geometry import distances
from broodcase.game.ids import Order
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import IS_DEFENCE, UNITS
from broodcase.game.threats import GROUND, IS_FIGHTER, THREATS, can_strike
from broodcase.game.units import Units

_FLIGHT_TURNS = (0, -0.9, 0.9, -1.6, 1.6)  # radians off the straight way, which a cliff may close
_IS_MELEE = THREATS.range_px[:, GROUND] <= TILE_PX
_LEAST_TO_GATHER = 4  # fewer fighters gain nothing by waiting for each other
_PX_PER_HIT_POINT = 0.1  # so that health decides only between targets that are equally near

Orders = dict[int, commands.Command]  # by worker


class Militia(Manager):
    """Owns the workers that are fighting or fleeing."""

    phase_frames = 6
    priority = Priority.MILITIA

    def start(self, board: Blackboard) -> None:
        self._tuning = board.tuning.militia

    def run(self, board: Blackboard) -> None:
        orders: Orders = {}
        enemy, tuning = board.frame.enemy, self._tuning
        self.period_frames = tuning.calm_frames
        if len(enemy):
            if len(unseen := enemy[~enemy.is_detected & (THREATS.damage[enemy.type, GROUND] > 0)]):
                self.period_frames = tuning.alert_frames
                orders = self._run_from(board, unseen)
            enemy = enemy[enemy.is_detected & ~UNITS.is_flyer[enemy.type] & ~enemy.is_lifted]
            for base in board.intel.bases:
                if len(near := enemy.within(tuning.proxy_px, *base.centre)):
                    self.period_frames = tuning.alert_frames
                    orders |= self._defend(board, base.centre, near)
        board.claims.claim(self, orders)
        for command in orders.values():
            board.commander.give(command)

    def _defend(self, board: Blackboard, depot: Point, enemy: Units) -> Orders:
        if len(enemy) == 1 and UNITS.is_worker[enemy.type[0]] and not enemy.ground_cooldown[0]:
            return {}  # a lone worker is a scout until it strikes
        tuning = self._tuning
        workers = board.claims.available(board.frame.mine.workers, self)
        is_near = workers.distance_to(*depot) <= tuning.proxy_px + tuning.alarm_px
        if not len(workers := workers[is_near & (workers.order != int(Order.HarvestGas))]):
            return {}
        if len(raiders := self._raiders(depot, enemy, workers)):
            return self._meet(board, workers, raiders, enemy)
        defences = enemy.where_type(IS_DEFENCE)
        if len(defences) and not defences.is_completed.any():
            return self._fight(board, workers, defences, tuning.workers_per_proxy * len(defences))
        return {}

    def _raiders(self, depot: Point, enemy: Units, workers: Units) -> Units:
        """The enemies that are among the workers, or at the depot, and that a worker can catch."""
        tuning = self._tuning
        enemy = enemy.within(tuning.home_px + tuning.alarm_px / 2, *depot)
        if not len(enemy) or not len(at_home := workers.within(tuning.home_px, *depot)):
            return enemy[:0]
        catchable = UNITS.can_move[enemy.type] & (UNITS.top_speed[enemy.type] < tuning.too_fast)
        reach_px = tuning.alarm_px + THREATS.range_px[enemy.type, GROUND] / 2
        at_depot = enemy.distance_to(*depot) < reach_px + 2 * TILE_PX
        return enemy[
            catchable & can_strike(enemy) & (at_depot | (distances(enemy, at_home).min(axis=1) < reach_px))
        ]

    def _meet(self, board: Blackboard, workers: Units, raiders: Units, enemy: Units) -> Orders:
        """As many workers as are needed join the fighters at hand, against the raiders and those behind them.

        Where they would lose even so, to melee units that they outrun, they run and leave it to the guns.
        """
        mine, tuning = board.frame.mine, self._tuning
        guards = mine[IS_FIGHTER[mine.type] & can_strike(mine)]
        reach_px = THREATS.range_px[guards.type, GROUND] + tuning.alarm_px * UNITS.can_move[guards.type]
        guards = guards[distances(guards, raiders).min(axis=1) < reach_px + TILE_PX]
        attackers = enemy[distances(enemy, raiders).min(axis=1) < 2 * tuning.alarm_px]
        forecast = board.forecast(Units(mine.table, np.concatenate([guards.index, workers.index])), attackers)
        lacking_odds = tuning.odds - forecast.odds_of_each(guards).sum()
        outruns = _IS_MELEE[attackers.type] & (
            UNITS.top_speed[attackers.type] < UNITS.top_speed[workers.type[0]]
        )
        guns = mine.army[~_IS_MELEE[mine.army.type]].within(tuning.proxy_px, *raiders.centre())
        if forecast.odds < tuning.hopeless_odds and outruns.all() and len(guns):
            return self._run_from(board, attackers)
        needed = math.ceil(float(lacking_odds / forecast.odds_of_each(workers).mean()))
        return self._fight(board, workers, raiders, needed)

    def _fight(self, board: Blackboard, workers: Units, targets: Units, count: int) -> Orders:
        """Send the `count` nearest and healthiest workers at the targets, and the badly hurt ones away.

        A worker that is bound for a mineral patch passes through other units, so that is how they fall back.
        """
        tuning, apart_px = self._tuning, distances(workers, targets)
        gap_px, health = apart_px.min(axis=1), workers.hp + workers.shields
        target_costs = np.maximum(apart_px, tuning.melee_px) + _PX_PER_HIT_POINT * (
            targets.hp + targets.shields
        )
        chosen = targets.id[target_costs.argmin(axis=1)].tolist()
        worker_costs = gap_px - tuning.serving_px * workers.has_id(board.claims.ids_of(self)) - health
        fit, ids = np.flatnonzero(health > tuning.hurt_health), workers.id.tolist()
        fighters = fit[np.argsort(worker_costs[fit])][: max(count, 0)].tolist()
        orders = {ids[row]: commands.attack(ids[row], chosen[row]) for row in fighters}
        fleeing = workers[(health <= tuning.hurt_health) & (gap_px < tuning.alarm_px)]
        early = workers[np.array(fighters, np.intp)[self._is_too_early(gap_px[fighters], targets)]]
        if not (len(fleeing) or len(early)):
            return orders
        patches = board.frame.neutral.where_type(UNITS.is_mineral).within(tuning.proxy_px, *workers.centre())
        if len(patches):
            safest = int(patches.id[distances(patches, targets).min(axis=1).argmax()])
            orders |= {worker: commands.gather(worker, safest) for worker in fleeing.id.tolist()}
            nearest = int(patches.nearest_to(*workers.centre()).id[0])
            orders |= {worker: commands.gather(worker, nearest) for worker in early.id.tolist()}
        return orders

    def _is_too_early(self, gap_px: Floats, targets: Units) -> Bools:
        """Which fighters should fall back on the rest: workers that arrive one by one die one by one."""
        tuning = self._tuning
        if len(gap_px) < _LEAST_TO_GATHER or not UNITS.can_move[targets.type].all():
            return np.zeros(len(gap_px), np.bool_)
        in_order = np.sort(gap_px)
        is_strung_out = in_order[len(gap_px) * 2 // 3] > tuning.strung_out_px + in_order[0] / 2
        is_outnumbered = int((gap_px < tuning.melee_px).sum()) < len(targets)
        is_ahead: Bools = gap_px < in_order[len(gap_px) // 2] - TILE_PX
        return is_ahead if is_strung_out and is_outnumbered else np.zeros_like(is_ahead)

    def _run_from(self, board: Blackboard, threats: Units) -> Orders:
        """Keep the workers out of the reach of what they cannot fight, such as an undetected enemy."""
        tuning, workers = self._tuning, board.claims.available(board.frame.mine.workers, self)
        is_fleeing = workers.has_id(board.claims.ids_of(self))[:, None]
        reach_px = THREATS.range_px[threats.type, GROUND] + tuning.alarm_px + tuning.serving_px * is_fleeing
        orders = {}
        for worker, x, y in workers[(distances(workers, threats) < reach_px).any(axis=1)].values(
            "id", "x", "y"
        ):
            threat = threats.nearest_to(x, y).centre()
            away = math.atan2(y - threat.y, x - threat.x)
            ways = (
                Point(
                    x + int(tuning.flight_px * math.cos(angle)), y + int(tuning.flight_px * math.sin(angle))
                )
                for angle in (away + turn for turn in _FLIGHT_TURNS)
            )
            goal = max(map(board.terrain.nearest_passable, ways), key=lambda way: math.dist(way, threat))
            orders[worker] = commands.move(worker, *goal)
        return orders
