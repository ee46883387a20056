"""The simple hand-written policies. The stronger ones for fights are in `navigation.fighting.scripts`."""

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.ids import CommandType, UnitType
from broodcase.game.threats import GROUND, SHOT_FRAMES, THREATS
from broodcase.lab.training.behaviours import (
    ATTACK_MOVE,
    ATTACK_WEAKEST,
    distances_px,
    nearest,
    scripted_orders,
    weakest_in_range,
)
from broodcase.lab.training.games import Games
from broodcase.navigation.influence import paper_reach_px
from broodcase.navigation.memory import NEVER, UnitMemory
from broodcase.navigation.orders import ORDER_PX, Orders
from broodcase.navigation.sight import Sight
from broodcase.navigation.surroundings import compass, length


class SimpleScript:
    """The base of the hand-written policies: a `runner.Policy` that learns nothing."""

    period_frames = 1

    def __init__(self, games: Games, rng: np.random.Generator) -> None:
        self.games, self.rng, self.memory = games, rng, UnitMemory(games.keys)

    def observe(self, sight: Sight) -> None:
        self.memory.see(sight)

    def release(self, keys: Ints, final: bool) -> None:
        self.memory.forget(keys)

    def interrupt(self, keys: Ints) -> None:
        self.memory.order_frame[keys] = NEVER

    def act(self, sight: Sight) -> Orders:
        raise NotImplementedError


def _moves(keys: Ints, x: Floats, y: Floats) -> Orders:
    kind, target = np.full(len(keys), CommandType.Move), np.full(len(keys), -1)
    return Orders(kind, keys, target, x.astype(np.int32), y.astype(np.int32))


class Straight(SimpleScript):
    """Drives through the goal, whatever is in the way."""

    def act(self, sight: Sight) -> Orders:
        own = sight.own
        due = sight.steerable & (sight.frame - self.memory.order_frame[own.key] >= 24)
        self.memory.order_frame[own.key[due]] = sight.frame
        x, y = sight.goal_x[due], sight.goal_y[due]
        dx, dy = x - own.x[due], y - own.y[due]
        beyond = 32 / np.maximum(length(dx, dy), 1)
        return _moves(own.key[due], x + dx * beyond, y + dy * beyond)


class AttackMove(SimpleScript):
    """Attack-moves at the nearest enemy, and leaves the choice of targets to the game."""

    period_frames = 3
    _behaviour = ATTACK_MOVE

    def act(self, sight: Sight) -> Orders:
        behaviour = np.full(sight.own.key.shape, self._behaviour)
        return scripted_orders(
            sight.own, sight.enemy, behaviour, self.games.frame, self.period_frames, self.rng
        )


class AttackWeakest(AttackMove):
    """Attacks the weakest enemy in range, or else the nearest."""

    _behaviour = ATTACK_WEAKEST


class KiteScript(SimpleScript):
    """Shoots the weakest in range when the weapon is nearly ready, and otherwise runs from the nearest."""

    _ATTACKING, _RUNNING = range(2)

    def __init__(self, games: Games, rng: np.random.Generator) -> None:
        super().__init__(games, rng)
        self._cooldown, self._shot_frame = np.zeros((2, games.keys), np.int32)

    def act(self, sight: Sight) -> Orders:
        own, enemy, memory = sight.own, sight.enemy, self.memory
        places = np.flatnonzero(sight.steerable & enemy.life.any(axis=1, keepdims=True))
        key, cooldown = own.key.take(places), own.cooldown.take(places)
        self._shot_frame[key[cooldown > self._cooldown[key]]] = sight.frame
        self._cooldown[key] = cooldown
        target = enemy.key.take(weakest_in_range(own, places, enemy))
        ready = cooldown <= sight.latency_frames + 4
        attack = ready & ((memory.action[key] != self._ATTACKING) | (memory.order_target[key] != target))
        fired = (
            sight.frame - self._shot_frame[key] >= SHOT_FRAMES[own.type.take(places)] - sight.latency_frames
        )
        run = ~ready & fired & (memory.action[key] != self._RUNNING)
        memory.action[key[attack]], memory.order_target[key[attack]] = self._ATTACKING, target[attack]
        memory.action[key[run]] = self._RUNNING
        chaser, x, y = nearest(own, places, enemy), own.x.take(places), own.y.take(places)
        dx, dy = x - enemy.x.take(chaser), y - enemy.y.take(chaser)
        away = 192 / np.maximum(length(dx, dy), 1)
        orders = _moves(key, x + dx * away, y + dy * away)
        orders.type[attack], orders.target[attack] = CommandType.Attack_Unit, target[attack]
        return Orders(*(column[attack | run] for column in orders))


class PotentialField(SimpleScript):
    """Takes the cheapest of 16 directions, by a cost that was tuned on the combined scenario."""

    period_frames = 3
    _SIGHT_PX, _SPEED, _TOP_SPEED = 288, 6, 6.67
    _AHEAD_FRAMES = np.array([8, 16, 24], np.float32)[:, None, None]
    _WEIGHTS = np.array([1, 0.52, 0.27], np.float32)[:, None, None]
    _MARGIN_PX = np.where(THREATS.range_px[:, GROUND] > 64, 71, 96).astype(np.float32)
    _MARGIN_PX[UnitType.Terran_Marine] = 50

    def act(self, sight: Sight) -> Orders:
        own, enemy, memory = sight.own, sight.enemy, self.memory
        east, south = compass(16)
        places = np.flatnonzero(sight.steerable)
        key = own.key.take(places)
        velocity_x, velocity_y = memory.velocity_x[key], memory.velocity_y[key]
        start_x, start_y = memory.x[key] + 4 * velocity_x, memory.y[key] + 4 * velocity_y
        x, y = (
            start_x + east * (self._SPEED * self._AHEAD_FRAMES),
            start_y + south * (self._SPEED * self._AHEAD_FRAMES),
        )
        low, (width, height) = self.games.scenario.border_px, self.games.map.size_px
        gap_px = np.minimum(np.minimum(x, y) - low, np.minimum(width - x, height - y) - low)
        costs = 0.43 * np.square(np.maximum(96 - gap_px, 0) / 96)
        x, y = x.clip(low, width - low), y.clip(low, height - low)

        unit, place = np.nonzero(distances_px(own, places, enemy) <= self._SIGHT_PX)
        place += places[unit] // own.key.shape[1] * enemy.key.shape[1]
        its_key, its_type = enemy.key.take(place), enemy.type.take(place)
        lead_frames = 0.44 * (self._AHEAD_FRAMES + 4)
        dx = x.take(unit, axis=2) - (memory.x[its_key] + memory.velocity_x[its_key] * lead_frames)
        dy = y.take(unit, axis=2) - (memory.y[its_key] + memory.velocity_y[its_key] * lead_frames)
        margin_px = self._MARGIN_PX[its_type]
        depth = np.maximum(paper_reach_px(its_type) + margin_px - length(dx, dy), 0) / margin_px
        danger = (
            (np.where(depth < 1, depth * depth, 2 * depth - 1) * self._WEIGHTS).sum(axis=0) * margin_px / 64
        )
        cost = (costs * self._WEIGHTS).sum(axis=0)
        cost += np.array([np.bincount(unit, row, len(key)) for row in danger])

        cost -= 0.23 * (east * velocity_x + south * velocity_y) / self._TOP_SPEED
        if self.games.scenario.targets:
            dx, dy = sight.goal_x.take(places) - start_x, sight.goal_y.take(places) - start_y
            cost -= 0.55 * (east * dx + south * dy) / np.maximum(length(dx, dy), 1)
        best = cost.argmin(axis=0)
        return _moves(
            key, memory.x[key] + ORDER_PX * east.take(best), memory.y[key] + ORDER_PX * south.take(best)
        )


SIMPLE_SCRIPTS: dict[str, type[SimpleScript]] = {
    "straight": Straight,
    "potential-field": PotentialField,
    "attack-move": AttackMove,
    "kite-script": KiteScript,
    "attack-weakest": AttackWeakest,
}
