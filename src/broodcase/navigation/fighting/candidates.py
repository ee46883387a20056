"""What a unit can choose among: the kinds of candidate action, and the order that each one means.

A further kind, such as casting a spell, is one more entry in `KINDS`. Every base may attack and advance;
it is offered another kind only if one of its facets solves that kind.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.ids import CommandType
from broodcase.navigation.fighting.contact import IN_RANGE_PX, Booking, Contact
from broodcase.navigation.fighting.memory import FightMemory
from broodcase.navigation.fighting.steps import Steps
from broodcase.navigation.sight import Sight
from broodcase.navigation.surroundings import FAR_PX

_RENEW_FRAMES = 24  # an order that shows no effect is given again after this long
_PATIENCE_FRAMES = 144  # when none of its side has fired for this long, a unit that is to engage goes in


class FightState(Contact):
    """A `Contact` with the steps and the booked damage. Every attribute of a case is measured from it."""

    def __init__(self, sight: Sight, memory: FightMemory, places: Ints) -> None:
        super().__init__(sight, memory, places)
        self.has_target = self.enemies.least_shortfall_px < FAR_PX
        memory.is_in_range[self.key] = self.enemies.least_shortfall_px < IN_RANGE_PX
        self.booking = Booking(self)
        self.measured: dict[object, NDArray[Any]] = {}  # what attributes have kept, by their measure

    @cached_property
    def steps(self) -> Steps:
        return Steps(self)

    @property
    def front_px(self) -> Floats:
        """How far the unit stands ahead of the middle of its nearest allies."""
        x, y = self.allies.middle
        ahead: Floats = x * self.steps.away_x + y * self.steps.away_y
        return ahead

    @cached_property
    def may_wait(self) -> Bools:
        """Whether the unit may step about or stand. One that is to engage may not put off the fight."""
        own = self.sight.own
        last_shot = (self.memory.shot_frame.take(own.key) * (own.life > 0)).max(axis=1).take(self.game)
        is_overdue = self.engages & (self.sight.frame - last_shot > _PATIENCE_FRAMES)
        result: Bools = ~is_overdue
        return result


@dataclass
class OrderColumns:
    """The orders of the deciding units, as columns with an entry for each. Each kind fills in its own."""

    type: Ints
    target: Ints
    dx: Floats  # from the unit
    dy: Floats
    send: Bools  # False leaves the unit to its present order, as a new one would cost it time
    is_same: Bools  # its last order was of this kind too
    age_frames: Ints  # of its last order


@dataclass(frozen=True)
class Kind:
    """A kind of candidate action.

    `offer` says which of its candidates are open, as [candidate, unit]. `order` is given the units that chose
    this kind and each one's candidate, and writes their entries of the plan.
    """

    offer: Callable[[FightState], Bools]
    order: Callable[[FightState, Ints, Ints, OrderColumns], None]


def _attack(situation: FightState, units: Ints, enemy: Ints, plan: OrderColumns) -> None:
    target = situation.enemies.key[enemy, units]
    plan.type[units], plan.target[units] = int(CommandType.Attack_Unit), target
    # A unit that the game has already put on that target is left to it.
    is_attacking = situation.enemies.is_aim[enemy, units] & (situation.order.take(units) != STAND)
    plan.send[units] = ~is_attacking


def _step(situation: FightState, units: Ints, step: Ints, plan: OrderColumns) -> None:
    steps, memory, key = situation.steps, situation.memory, situation.key.take(units)
    east, south, ahead_px = steps.east[step, units], steps.south[step, units], steps.order_px[step, units]
    plan.dx[units], plan.dy[units] = east * ahead_px, south * ahead_px
    memory.heading_x[key], memory.heading_y[key] = east, south


def _advance(situation: FightState, units: Ints, _: Ints, plan: OrderColumns) -> None:
    """Attack-move at the nearest target, or else at the goal. One that is not to engage goes to its goal."""
    enemies, engages = situation.enemies, situation.engages.take(units)
    nearest = enemies.shortfall_px.take(units, axis=1).argmin(axis=0)
    charges = engages & situation.has_target.take(units)
    plan.type[units] = np.where(engages, int(CommandType.Attack_Move), int(CommandType.Move))
    plan.dx[units] = np.where(charges, enemies.dx[nearest, units], situation.goal_dx.take(units))
    plan.dy[units] = np.where(charges, enemies.dy[nearest, units], situation.goal_dy.take(units))
    is_idle = situation.memory.aim.take(situation.key.take(units)) < 0
    is_due = (is_idle | ~engages) & (plan.age_frames.take(units) >= _RENEW_FRAMES)
    plan.send[units] = is_due | ~plan.is_same.take(units)


def _stand(situation: FightState, units: Ints, _: Ints, plan: OrderColumns) -> None:
    plan.type[units], plan.send[units] = int(CommandType.Hold_Position), ~plan.is_same.take(units)


KINDS = {
    "attack": Kind(lambda situation: situation.enemies.is_target, _attack),
    "step": Kind(lambda situation: (situation.steps.room > 0) & situation.may_wait, _step),
    "advance": Kind(lambda situation: np.ones((1, len(situation.key)), np.bool_), _advance),
    "stand": Kind(lambda situation: situation.may_wait[None], _stand),
}
ATTACK, STEP, ADVANCE, STAND = range(4)  # their places in KINDS


class Candidates:
    """All that the deciding units can choose among: the rows of each of these kinds, one after another."""

    def __init__(self, situation: FightState, kinds: Sequence[str]) -> None:
        offers = [KINDS[name].offer(situation) for name in kinds]
        firsts = list(accumulate(map(len, offers), initial=0))
        self.rows = {name: slice(*firsts[place : place + 2]) for place, name in enumerate(kinds)}
        self.is_open: Bools = np.concatenate(offers)  # [candidate, unit]
