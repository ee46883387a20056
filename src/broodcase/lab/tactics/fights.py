"""One encounter, fought out under a policy of stances."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from broodcase.config.maps import generate
from broodcase.engine.batch import Batch, Placed
from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.ids import CommandType, Order
from broodcase.game.items import Item
from broodcase.game.map import Point
from broodcase.game.tables import FULL_HEALTH, IS_DEFENCE
from broodcase.game.threats import IS_THREAT
from broodcase.game.units import UNIT_ROW, Units
from broodcase.lab.tactics.armies import GROUND, MIDDLE_X_PX, levels_of, worth_of
from broodcase.lab.tactics.encounters import CAPACITY, Encounter
from broodcase.navigation.forecast import FightEstimator
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical_situation import Situation, describe

STEP_FRAMES = 12
MAX_STEPS = 120
RENEW_STEPS = 3  # how often an unchanged stance's orders are given again
ARRIVED_PX = 128
ALARM_PX = 200  # an enemy that waits turns on a squad that comes this near, or hurts it
LEAD_PX = 160  # a pursuer aims this far beyond its prey, so as not to slow down
PARTED_PX = 640
JOINED_PX = 400  # a reinforcement this near to the middle of its side has joined it

Policy = Callable[[Situation], Stance]


class PlayedEncounter(NamedTuple):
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
        self._batch = Batch(ground, 1, CAPACITY, latency_frames=(3, 3))
        self._table = np.zeros(CAPACITY, UNIT_ROW)
        self._table["id"] = np.arange(len(self._table))
        for flag in ("is_completed", "is_powered", "is_detected"):
            self._table[flag] = True

    def place(self, units: list[Placed], seed: int, research: Sequence[Sequence[Item]] = ((), ())) -> None:
        for player, items in enumerate(research):
            self._batch.set_research(0, player, items)
        self._batch.reset(0, units, seed)

    def sides(self) -> tuple[Units, Units]:
        batch = self._batch
        for column in ("type", "x", "y", "hp", "shields", "order", "velocity_x", "velocity_y"):
            self._table[column] = getattr(batch, column)[0]
        fights = batch.exists[0] & IS_THREAT[batch.type[0]]
        own, enemy = (np.flatnonzero(fights & (batch.player[0] == player)) for player in (0, 1))
        return Units(self._table, own), Units(self._table, enemy)

    def play(self, commands: list[Command]) -> None:
        self._batch.command([(0, *command) for command in commands])
        self._batch.step(STEP_FRAMES)


def fight(
    field: Field, encounter: Encounter, policy: Policy, seed: int, estimator: FightEstimator | None = None
) -> PlayedEncounter:
    """The policy is shown each situation as `estimator` sees it, told of both sides' upgrades.

    By default that is the shipped one.
    """
    field.place([*encounter.units, *encounter.reinforcements], seed, encounter.research)
    own_upgrades, enemy_upgrades = map(levels_of, encounter.research)
    estimator = replace(
        estimator or FightEstimator(), own_upgrades=own_upgrades, enemy_upgrades=enemy_upgrades
    )
    has_joined = np.arange(CAPACITY) < len(encounter.units)
    features, stances, worth = [], [], []
    stance, enemy_side = Stance.HOLD, _EnemyScript(encounter)
    for step in range(MAX_STEPS + 1):
        everyone = field.sides()
        worth.append([_worth(side) for side in everyone])
        if step == MAX_STEPS or not all(map(len, everyone)):
            break
        is_due = step % RENEW_STEPS == 0
        (own, own_orders), (enemy, enemy_orders) = (_bring_up(side, has_joined) for side in everyone)
        is_split = (own.centre().x < MIDDLE_X_PX) != (enemy.centre().x < MIDDLE_X_PX)
        situation = describe(
            own,
            enemy,
            field.height,
            stance,
            math.dist(own.centre(), encounter.fallback),
            estimator=estimator,
            choke_px=encounter.choke_px if is_split else math.inf,
            reinforced=everyone if len(own) + len(enemy) < sum(map(len, everyone)) else None,
        )
        stance = policy(situation)
        commands = []
        if is_due or stance != situation.previous:
            commands += _take_stance(own, stance, situation, encounter.fallback)
        if is_due:
            commands += [
                *own_orders,
                *enemy_orders,
                *enemy_side.orders(enemy, own, worth[-1][1] < worth[0][1]),
            ]
            if step and enemy_side.has_let_go and not own_orders:
                break
        features.append(situation.features)
        stances.append(stance)
        field.play(commands)
    return PlayedEncounter(np.array(features), np.array(stances, np.int8), np.array(worth, np.float32))


class _EnemyScript:
    """The enemy waits until it is roused, and then gives chase as far as its leash goes."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._is_roused, self._is_chasing = encounter.attacks, False
        self.has_let_go = False  # it is at rest, and the squad is far away

    def orders(self, enemy: Units, squad: Units, is_hurt: bool) -> list[Command]:
        post, apart_px = self._encounter.post, distances(squad, enemy).min(axis=1)
        prey = squad[apart_px.argmin() :][:1].centre()
        self._is_roused |= apart_px.min() < ALARM_PX or is_hurt
        was_chasing = self._is_chasing
        self._is_chasing = self._is_roused and math.dist(prey, post) < self._encounter.leash_px
        self.has_let_go = not (self._is_chasing or was_chasing) and apart_px.min() > PARTED_PX
        if self._is_chasing:
            lead_px = LEAD_PX if self._encounter.fallback.x > post.x else -LEAD_PX
            return _orders(enemy, CommandType.Attack_Move, Point(prey.x + lead_px, prey.y))
        return _orders(enemy, CommandType.Move, post) if was_chasing else []


def _bring_up(side: Units, has_joined: Bools) -> tuple[Units, list[Command]]:
    """The units that have joined the side's front, and orders for the reinforcements that have not yet."""
    is_front = has_joined[side.id]
    if is_front.all() or not is_front.any():
        has_joined[side.id] = True
        return side, []
    centre = side[is_front].centre()
    has_joined[side.id] = is_front = is_front | (side.distance_to(*centre) < JOINED_PX)
    return side[is_front], _orders(side[~is_front], CommandType.Attack_Move, centre)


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
    return float((worth_of(units.type) * (1 + health)).sum() / 2)
