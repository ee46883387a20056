"""Moves the units that micro is not steering to their squad's goal."""

import math

import numpy as np

from broodcase.bot.army.routes import next_stops
from broodcase.bot.blackboard import Blackboard, Squad
from broodcase.bot.manager import Manager
from broodcase.game import commands
from broodcase.game.arrays import Bools
from broodcase.game.ids import Order, UnitType
from broodcase.game.map import Point
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

_SAME_GOAL_PX = 96
_NEXT_STRETCH_PX = 200  # a unit this near to the end of its stretch is given the next
_RENEW_FRAMES = 150
_CHASE_PX = 110


class Marching(Manager):
    period_frames = 18
    phase_frames = 6

    def __init__(self) -> None:
        self._squads: tuple[Squad, ...] = ()
        self._steered: frozenset[int] = frozenset()
        self._orders: dict[int, tuple[Stance, Point, Point, int]] = {}  # stance, goal, stop, and when

    def run(self, board: Blackboard) -> None:
        if board.squads is self._squads and board.steered == self._steered:
            return
        self._squads, self._steered = board.squads, board.steered
        orders, self._orders = self._orders, {}
        mine = board.frame.mine
        for squad in board.squads:
            units = mine[
                mine.has_id(squad.ids - board.steered)
                & (mine.type != int(UnitType.Terran_Siege_Tank_Siege_Mode))
            ]
            units = units[units.order != int(Order.EnterTransport)]
            if squad.target >= 0:
                for unit in units.id.tolist():
                    board.commander.give(commands.attack(unit, squad.target))
                continue
            self._orders |= {unit: orders[unit] for unit in units.id.tolist() if unit in orders}
            if len(units := units[self._need_orders(board, squad, units)]):
                self._order(board, squad, units)

    def _need_orders(self, board: Blackboard, squad: Squad, units: Units) -> Bools:
        room_px = 24 + 20 * math.sqrt(len(squad.ids))
        need = []
        for unit, x, y, idle, order in units.values("id", "x", "y", "is_idle", "order"):
            away_px, fighting = math.dist((x, y), squad.goal), order == Order.AttackUnit
            if squad.stance != Stance.ENGAGE and away_px < room_px + _CHASE_PX * fighting:
                need.append(False)
            elif fighting or idle or unit not in self._orders:
                need.append(squad.stance != Stance.ENGAGE or not fighting)
            else:
                stance, goal, stop, frame = self._orders[unit]
                changed = stance != squad.stance or math.dist(goal, squad.goal) > _SAME_GOAL_PX
                stretch_done = stop != goal and math.dist((x, y), stop) < _NEXT_STRETCH_PX
                need.append(changed or stretch_done or board.frame.number - frame > _RENEW_FRAMES)
        return np.array(need, np.bool_)

    def _order(self, board: Blackboard, squad: Squad, units: Units) -> None:
        stops = next_stops(board.terrain, units, squad.goal)
        for (unit, order), stop in zip(units.values("id", "order"), stops, strict=True):
            breaks_off = squad.stance == Stance.RETREAT or order == Order.AttackUnit
            board.commander.give((commands.move if breaks_off else commands.attack_move)(unit, *stop))
            self._orders[unit] = squad.stance, squad.goal, stop, board.frame.number
