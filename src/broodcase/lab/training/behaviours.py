"""Scripted orders for either side. `places` index the flattened columns of a side."""

from typing import get_args

import numpy as np

from broodcase.config.scenarios import Behaviour, Scenario
from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.ids import CommandType
from broodcase.game.threats import RADIUS_PX, THREATS
from broodcase.navigation.fighting.fighter import Fighter
from broodcase.navigation.fighting.scripts import SCRIPTS, Script
from broodcase.navigation.orders import NO_ORDERS, Orders
from broodcase.navigation.sight import Side, Sight, Walkability
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import LAYER

BEHAVIOURS: tuple[Behaviour, ...] = get_args(Behaviour)
HOLD, PROWL, CHASE, ATTACK_MOVE, ATTACK_WEAKEST = range(5)  # the others are played by a `Fighter`
_PERIOD_FRAMES = np.array([2**30, 96, 24, 24, 12])
_PROWL_STAGGER_FRAMES, _PROWL_PX = 8, 384
_BEYOND_THE_MAP_PX = np.float32(2**14)


def distances_px(side: Side, places: Ints, other: Side) -> Floats:
    """[place, the other side's place], between centres; infinite where there is no unit."""
    game = places // side.key.shape[1]
    dx, dy = other.x[game] - side.x.take(places)[:, None], other.y[game] - side.y.take(places)[:, None]
    return np.where(other.life[game] > 0, np.sqrt(dx * dx + dy * dy), np.inf)


def nearest(side: Side, places: Ints, other: Side) -> Ints:
    return _places_in(other, side, places, distances_px(side, places, other))


def nearest_target(side: Side, places: Ints, other: Side) -> Ints:
    """For each unit, the nearest enemy that it can hit; if it can hit none, the nearest of all."""
    return _places_in(other, side, places, _target_distances_px(side, places, other))


def _target_distances_px(side: Side, places: Ints, other: Side) -> Floats:
    """As `distances_px`, but an enemy that the unit cannot hit is further off than any that it can."""
    layers = LAYER[other.type[places // side.key.shape[1]]]
    can_hit = THREATS.damage[side.type.take(places)[:, None], layers] > 0
    return distances_px(side, places, other) + np.where(can_hit, np.float32(0), _BEYOND_THE_MAP_PX)


def weakest_in_range(side: Side, places: Ints, other: Side) -> Ints:
    """For each unit, the enemy in range that has the least health, or else its nearest target."""
    game, distance_px = places // side.key.shape[1], _target_distances_px(side, places, other)
    range_px = side.range_px.reshape(-1, 2)[places[:, None], LAYER[other.type[game]]]
    reach_px = range_px + RADIUS_PX[side.type.take(places)][:, None]
    in_range = distance_px <= reach_px + RADIUS_PX[other.type[game]]
    return _places_in(other, side, places, np.where(in_range, other.life[game] - 1e5, distance_px))


def _places_in(other: Side, side: Side, places: Ints, costs: Floats) -> Ints:
    cheapest: Ints = costs.argmin(axis=1) + places // side.key.shape[1] * other.key.shape[1]
    return cheapest


def scripted_orders(
    side: Side, other: Side, behaviour: Ints, frame: Ints, frames: int, rng: np.random.Generator
) -> Orders:
    """The orders that the scripted units of `side` are due in the next `frames` frames.

    `behaviour` is [game, place], and `frame` is each game's own clock.
    """
    stagger = (behaviour == PROWL) * (np.arange(behaviour.shape[1]) * _PROWL_STAGGER_FRAMES)
    due: Bools = (-(frame[:, None] + stagger) % _PERIOD_FRAMES.take(behaviour, mode="clip") < frames) | (
        frame[:, None] == 0
    )
    due &= behaviour <= ATTACK_WEAKEST
    places = np.flatnonzero(due & (side.life > 0) & other.life.any(axis=1, keepdims=True))
    if not len(places):
        return NO_ORDERS
    behaviour, present = behaviour.take(places), side.target.take(places)
    victim = nearest_target(side, places, other)
    if (focusing := behaviour == ATTACK_WEAKEST).any():
        victim[focusing] = weakest_in_range(side, places[focusing], other)
    aimed = focusing | (behaviour == CHASE)
    kind = np.where(aimed, CommandType.Attack_Unit, CommandType.Attack_Move)
    kind[behaviour == HOLD] = CommandType.Hold_Position
    target = np.where(aimed, other.key.take(victim), -1)
    wander_x, wander_y = rng.integers(-_PROWL_PX, _PROWL_PX + 1, (2, len(places))) * (behaviour == PROWL)
    x, y = other.x.take(victim).astype(np.int32) + wander_x, other.y.take(victim).astype(np.int32) + wander_y
    send = np.where(aimed, target != present, (behaviour != ATTACK_MOVE) | (present < 0))
    return Orders(kind[send], side.key.take(places)[send], target[send], x[send], y[send])


class ScriptedEnemies:
    """Steers the enemies of many games, each unit by its own behaviour. Its orders act without delay."""

    def __init__(self, scenario: Scenario, keys: int, ground: Walkability) -> None:
        named = {group.behaviour for forces in scenario.forces for group in forces.enemies}
        self.fighters: dict[int, Fighter] = {
            BEHAVIOURS.index(name): Script(SCRIPTS[name], keys)
            for name in BEHAVIOURS
            if name in named & set(SCRIPTS)
        }
        self._ground, self._clock = ground, 0

    def forget(self, keys: Ints) -> None:
        """These keys are those of a game that starts again."""
        for fighter in self.fighters.values():
            fighter.release(keys, final=True)

    def orders(
        self, side: Side, other: Side, behaviour: Ints, frame: Ints, frames: int, rng: np.random.Generator
    ) -> Orders:
        """Those for the next `frames` frames, as `scripted_orders` gives them. Call it before every step."""
        orders = [scripted_orders(side, other, behaviour, frame, frames, rng)]
        for index, fighter in self.fighters.items():
            if -self._clock % fighter.period_frames < frames:
                sight = self._sight(side, other, behaviour == index)
                fighter.observe(sight)
                orders.append(fighter.act(sight))
        self._clock += frames
        return Orders.joined(orders)

    def _sight(self, side: Side, other: Side, follows: Bools) -> Sight:
        """The games as the enemies see them. They engage, and their goal is the other side's first unit."""
        alive, first = side.life > 0, (other.life > 0).argmax(axis=1, keepdims=True)
        goal_x, goal_y = (
            np.take_along_axis(at, first, 1).repeat(alive.shape[1], 1) for at in (other.x, other.y)
        )
        stance, dead = np.full(alive.shape, int(Stance.ENGAGE)), np.zeros(0, np.intp)
        own = side._replace(visible=alive)
        return Sight(self._clock, own, other, follows & alive, stance, goal_x, goal_y, dead, self._ground, 0)
