"""Moves the units that are in no fight to their squad's goal, or to their places in its formation."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from broodcase.bot.army.formations import Formations
from broodcase.bot.army.routes import next_stop
from broodcase.bot.army.squad import Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.game import commands
from broodcase.game.commands import Command
from broodcase.game.ids import Order, UnitType
from broodcase.game.map import Point
from broodcase.game.tables import UNITS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

_ATTACKING = int(Order.AttackUnit)
_NOT_TO_INTERRUPT = frozenset(
    map(int, (Order.EnterTransport, Order.ArchonWarp, Order.DarkArchonMeld, Order.Burrowing))
)
_SIEGED = int(UnitType.Terran_Siege_Tank_Siege_Mode)


class _Leg(NamedTuple):
    """The order that a unit was last given."""

    stance: Stance
    goal: Point
    stop: Point  # the end of the present stretch of the way
    frame: int


class Marching:
    """Remembers where each unit was sent, so as to order only those that need it."""

    def __init__(self, formations: Formations) -> None:
        self._legs: dict[int, _Leg] = {}
        self._formations = formations

    def orders(self, board: Blackboard, steered: frozenset[int]) -> list[Command]:
        """For the squads' units, but for those that are `steered` or that a directive commands by name."""
        mine, orders = board.frame.mine, list[Command]()
        legs, self._legs = self._legs, {}
        for squad in board.squads:
            if ids := squad.ids - steered - {command.unit for command in squad.directive.commands}:
                self._legs |= {unit: legs[unit] for unit in ids if unit in legs}
                orders += self._march(board, squad, mine[mine.has_id(ids)])
        return orders

    def _march(self, board: Blackboard, squad: Squad, units: Units) -> Iterator[Command]:
        tuning, directive, now = board.tuning.micro, squad.directive, board.frame.number
        stance, places = directive.stance, self._formations.places_of(board, squad)
        presses_on = stance == Stance.ENGAGE
        crowd_px = tuning.place_px + tuning.room_px * math.sqrt(len(squad.ids))
        flies = bool(UNITS.is_flyer[units.type].all())
        for unit, kind, x, y, is_idle, order, transport, is_burrowed in units.values(
            "id", "type", "x", "y", "is_idle", "order", "transport", "is_burrowed"
        ):
            is_attacking, here, goal = order == _ATTACKING, Point(x, y), places.get(unit, directive.goal)
            if kind == _SIEGED or is_burrowed or order in _NOT_TO_INTERRUPT or transport >= 0:
                continue
            if presses_on and is_attacking and directive.fights:
                continue
            room_px = tuning.place_px if unit in places else crowd_px
            room_px += tuning.chase_px * (is_attacking and directive.fights)
            if not presses_on and math.dist(here, goal) < room_px:
                continue
            if not (is_attacking or is_idle) and (leg := self._legs.get(unit)):
                is_same = leg.stance == stance and math.dist(leg.goal, goal) <= tuning.same_goal_px
                stretch_done = leg.stop != leg.goal and math.dist(here, leg.stop) < tuning.next_stretch_px
                if is_same and not stretch_done and now - leg.frame <= tuning.renew_frames:
                    continue
            stop = goal if flies else next_stop(board.terrain, here, directive.goal, place=goal)
            self._legs[unit] = _Leg(stance, goal, stop, now)
            breaks_off = stance == Stance.RETREAT or is_attacking or not directive.fights
            yield (commands.move if breaks_off else commands.attack_move)(unit, *stop)
