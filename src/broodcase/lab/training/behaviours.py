"""Scripted orders for either side. `places` index the flattened columns of a side."""

from typing import get_args

import numpy as np

from broodcase.config.scenarios import Behaviour
from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.ids import CommandType
from broodcase.game.threats import GROUND, RADIUS_PX
from broodcase.navigation.orders import NO_ORDERS, Orders
from broodcase.navigation.sight import Side

BEHAVIOURS: tuple[Behaviour, ...] = get_args(Behaviour)
HOLD, PROWL, CHASE, ATTACK_MOVE, FOCUS_FIRE = range(len(BEHAVIOURS))
_PERIOD_FRAMES = np.array([2**30, 96, 24, 24, 12])
_PROWL_STAGGER_FRAMES, _PROWL_PX = 8, 384


def distances_px(side: Side, places: Ints, other: Side) -> Floats:
    """[place, the other side's place], between centres; infinite where there is no unit."""
    game = places // side.key.shape[1]
    dx, dy = other.x[game] - side.x.take(places)[:, None], other.y[game] - side.y.take(places)[:, None]
    return np.where(other.life[game] > 0, np.sqrt(dx * dx + dy * dy), np.inf)


def nearest(side: Side, places: Ints, other: Side) -> Ints:
    return _places_in(other, side, places, distances_px(side, places, other))


def weakest_in_range(side: Side, places: Ints, other: Side) -> Ints:
    """Or the nearest, where none is in range."""
    game, distance_px = places // side.key.shape[1], distances_px(side, places, other)
    reach_px = side.range_px[..., GROUND].take(places) + RADIUS_PX[side.type.take(places)]
    in_range = distance_px <= reach_px[:, None] + RADIUS_PX[other.type[game]]
    return _places_in(other, side, places, np.where(in_range, other.life[game] - 1e5, distance_px))


def _places_in(other: Side, side: Side, places: Ints, costs: Floats) -> Ints:
    cheapest: Ints = costs.argmin(axis=1) + places // side.key.shape[1] * other.key.shape[1]
    return cheapest


def scripted_orders(
    side: Side, other: Side, behaviour: Ints, frame: Ints, frames: int, rng: np.random.Generator
) -> Orders:
    """What falls due in each game, from its `frame` and for the next `frames`. `behaviour` is per place."""
    stagger = (behaviour == PROWL) * (np.arange(behaviour.shape[1]) * _PROWL_STAGGER_FRAMES)
    due: Bools = (-(frame[:, None] + stagger) % _PERIOD_FRAMES.take(behaviour) < frames) | (
        frame[:, None] == 0
    )
    places = np.flatnonzero(due & (side.life > 0) & other.life.any(axis=1, keepdims=True))
    if not len(places):
        return NO_ORDERS
    behaviour, present = behaviour.take(places), side.target.take(places)
    victim = nearest(side, places, other)
    if (focusing := behaviour == FOCUS_FIRE).any():
        victim[focusing] = weakest_in_range(side, places[focusing], other)
    aimed = focusing | (behaviour == CHASE)
    kind = np.where(aimed, CommandType.Attack_Unit, CommandType.Attack_Move)
    kind[behaviour == HOLD] = CommandType.Hold_Position
    target = np.where(aimed, other.key.take(victim), -1)
    wander_x, wander_y = rng.integers(-_PROWL_PX, _PROWL_PX + 1, (2, len(places))) * (behaviour == PROWL)
    x, y = other.x.take(victim).astype(np.int32) + wander_x, other.y.take(victim).astype(np.int32) + wander_y
    send = np.where(aimed, target != present, (behaviour != ATTACK_MOVE) | (present < 0))
    return Orders(kind[send], side.key.take(places)[send], target[send], x[send], y[send])
