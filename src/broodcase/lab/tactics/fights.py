"""One encounter, fought out under a policy of stances."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from broodcase.config.maps import generate
from broodcase.engine.batch import Batch, Placed
from broodcase.game.arrays import Floats, Ints
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.ids import CommandType, Order
from broodcase.game.map import Point
from broodcase.game.tables import FULL_HEALTH, IS_DEFENCE
from broodcase.game.units import UNIT_ROW, Units
from broodcase.lab.tactics.encounters import GROUND, MAX_SIDE, VALUE, Encounter
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical_situation import Situation, describe

STEP_FRAMES = 12
MAX_STEPS = 120
RENEW_STEPS = 3  # how often an unchanged stance's orders are given again
ARRIVED_PX = 128
ALARM_PX = 200  # an enemy that waits turns on a squad that comes this near, or hurts it
LEAD_PX = 160  # a pursuer aims this far beyond its prey, so as not to slow down
PARTED_PX = 640

Policy = Callable[[Situation], Stance]


class Fight(NamedTuple):
    features: Floats  # [step, feature]
    stances: Ints  # [step]
    worth: Floats  # [step + 1, player]: the value that each side has left

    @property
    def gains(self) -> Floats:
        """The value traded in each step: what the enemy lost, less what the squad lost."""
        return np.diff(self.worth[:, 0] - self.worth[:, 1])

    @property
    def stakes(self) -> Floats:
        """The scale of the fight at each step. It is near the weaker side's value: no more can be traded."""
        stakes: Floats = 2 * self.worth.prod(axis=1) / (self.worth.sum(axis=1) + 1)
        return stakes

    @property
    def score(self) -> float:
        return float(self.gains.sum() / self.stakes[0])


class Field:
    """One game on the embedded engine. Each side is shown all of the other, as if it remembered it."""

    def __init__(self) -> None:
        ground = generate(GROUND)
        self.height = ground.height
        self._batch = Batch(ground, 1, 2 * MAX_SIDE, latency_frames=(3, 3))
        self._table = np.zeros(2 * MAX_SIDE, UNIT_ROW)
        self._table["id"] = np.arange(len(self._table))
        for flag in ("is_completed", "is_powered", "is_detected"):
            self._table[flag] = True

    def place(self, units: list[Placed], seed: int) -> None:
        self._batch.reset(0, units, seed)

    def sides(self) -> tuple[Units, Units]:
        batch = self._batch
        for column in ("type", "x", "y", "hp", "shields", "order", "velocity_x", "velocity_y"):
            self._table[column] = getattr(batch, column)[0]
        own, enemy = (np.flatnonzero(batch.exists[0] & (batch.player[0] == player)) for player in (0, 1))
        return Units(self._table, own), Units(self._table, enemy)

    def play(self, commands: list[Command]) -> None:
        self._batch.command([(0, *command) for command in commands])
        self._batch.step(STEP_FRAMES)


def fight(field: Field, encounter: Encounter, policy: Policy, seed: int) -> Fight:
    field.place(encounter.units, seed)
    features, stances, worth = [], [], []
    stance, roused, chasing = Stance.HOLD, encounter.attacks, False
    for step in range(MAX_STEPS + 1):
        own, enemy = field.sides()
        worth.append((_worth(own), _worth(enemy)))
        if step == MAX_STEPS or not len(own) or not len(enemy):
            break
        fallback_px = math.dist(own.centre(), encounter.fallback)
        situation = describe(own, enemy, field.height, stance, fallback_px)
        stance = policy(situation)
        commands = []
        is_due = step % RENEW_STEPS == 0
        if is_due or stance != situation.previous:
            commands += _take_stance(own, stance, situation, encounter.fallback)
        if is_due:
            apart_px = distances(own, enemy).min(axis=1)
            prey = own[apart_px.argmin() :][:1].centre()
            roused |= apart_px.min() < ALARM_PX or worth[-1][1] < worth[0][1]
            was_chasing = chasing
            chasing = roused and math.dist(prey, encounter.post) < encounter.leash_px
            if chasing or was_chasing:
                order = CommandType.Attack_Move if chasing else CommandType.Move
                lead_px = LEAD_PX if encounter.fallback.x > encounter.post.x else -LEAD_PX
                commands += _orders(
                    enemy, order, Point(prey.x + lead_px, prey.y) if chasing else encounter.post
                )
            elif step and apart_px.min() > PARTED_PX:
                break
        features.append(situation.features)
        stances.append(stance)
        field.play(commands)
    return Fight(np.array(features), np.array(stances, np.int8), np.array(worth, np.float32))


def _take_stance(own: Units, stance: Stance, situation: Situation, fallback: Point) -> list[Command]:
    goal = situation.goal(stance, fallback)
    if stance == Stance.ENGAGE:
        return _orders(own, CommandType.Attack_Move, goal)
    if stance == Stance.HOLD:
        return _orders(own, CommandType.Stop, goal) if situation.previous != stance else []
    arrived = own.distance_to(*goal) < ARRIVED_PX
    return _orders(own[~arrived], CommandType.Move, goal) + _orders(
        own[arrived], CommandType.Attack_Move, goal
    )


def _orders(units: Units, command: CommandType, goal: Point) -> list[Command]:
    """Only a move takes a unit off its target."""
    free = ~IS_DEFENCE[units.type] & ((units.order != int(Order.AttackUnit)) | (command == CommandType.Move))
    return [Command(command, unit, -1, *goal) for unit in units.id[free].tolist()]


def _worth(units: Units) -> float:
    """Half of a unit's value goes with its health, and half with its death."""
    health = (units.hp + units.shields) / FULL_HEALTH[units.type]
    return float((VALUE[units.type] * (1 + health)).sum() / 2)
