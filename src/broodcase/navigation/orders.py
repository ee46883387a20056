"""What an action is in the game: which order it takes, and how long it lasts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.commands import Command
from broodcase.game.ids import CommandType
from broodcase.game.threats import SHOT_FRAMES, must_stand
from broodcase.navigation.influence import CELL_PX, ROOM_PX, InfluenceMaps
from broodcase.navigation.memory import NEVER, NO_ACTION, UnitMemory
from broodcase.navigation.settings import ADVANCE, FOCUS, Settings
from broodcase.navigation.sight import Sight
from broodcase.navigation.surroundings import compass

ORDER_PX = 128  # a move is ordered this far ahead, so that the unit does not brake
_STEP_LIMIT_FRAMES = 24  # for a move that lasts until the unit has gone a step
_RENEW_ATTACK_FRAMES = 24
_AIM_FRAMES = 12  # the longest wait for a shot that seemed about to start
_AIM_SLACK_PX = 16
_MOVE, _ATTACK_MOVE, _ATTACK = map(int, (CommandType.Move, CommandType.Attack_Move, CommandType.Attack_Unit))


class Orders(NamedTuple):
    """Columns, with the meanings of `Command`'s fields. Units and targets are keys."""

    type: Ints
    unit: Ints
    target: Ints
    x: Ints
    y: Ints

    @classmethod
    def joined(cls, parts: Sequence["Orders"]) -> "Orders":
        return parts[0] if len(parts) == 1 else cls(*map(np.concatenate, zip(*parts, strict=True)))

    def commands(self) -> list[Command]:
        return [Command(*fields) for fields in zip(*(column.tolist() for column in self), strict=True)]


NO_ORDERS = Orders(*np.zeros((5, 0), np.int32))


def busy(sight: Sight, memory: UnitMemory, settings: Settings) -> Bools:
    """Which own units are in the middle of a step, or of a shot that another order would cancel."""
    own = sight.own
    action, age = memory.action[own.key], sight.frame - memory.order_frame[own.key]
    held = np.zeros_like(own.visible)
    if settings.step_px:
        moving = (action != NO_ACTION) & (action < settings.directions)
        east, south = (axis.take(action, mode="clip") for axis in compass(settings.directions))
        gone_px = (own.x - memory.start_x[own.key]) * east + (own.y - memory.start_y[own.key]) * south
        held |= moving & (gone_px < settings.step_px) & (age < _STEP_LIMIT_FRAMES)
    if settings.fights:
        about_to = _is_ready(own.cooldown, sight, settings) & (sight.frame < memory.aiming_until[own.key])
        held |= about_to & (SHOT_FRAMES.take(own.type) > sight.latency_frames)
        held |= must_stand(own.type, own.cooldown, age, sight.latency_frames)
    return held


def orders_for(maps: InfluenceMaps, action: Ints) -> Orders:
    """Turn each actor's action into an order, where it needs a new one, and note it in the units' memory."""
    actors, memory, frame = maps.actors, maps.actors.memory, maps.actors.sight.frame
    key, move = actors.key, np.minimum(action, len(maps.east) - 1)
    ahead_px: Floats | int = ORDER_PX
    if not maps.settings.step_px:  # an order into a wall would send the unit the long way round
        ahead_px = np.clip(ROOM_PX, CELL_PX, ORDER_PX).take(maps.room[move, actors.each])
    dx, dy = maps.east.take(move) * ahead_px, maps.south.take(move) * ahead_px
    kind, target = np.full(len(key), _MOVE, np.int32), np.full(len(key), -1, np.int32)
    send = np.ones(len(key), np.bool_)
    if maps.settings.fights:
        enemies, attack = maps.enemies, action - len(maps.east)
        victim = np.where(attack == FOCUS, enemies.focus, enemies.nearest)
        advancing, aimed = attack == ADVANCE, attack > ADVANCE
        leaving = advancing & ~(actors.engages | enemies.has_target)
        kind[advancing & ~leaving], kind[aimed] = _ATTACK_MOVE, _ATTACK
        target[aimed] = enemies.of(enemies.key, victim)[aimed]
        for offset, to_enemy, to_goal in (
            (dx, enemies.now_dx, actors.goal_dx),
            (dy, enemies.now_dy, actors.goal_dy),
        ):
            offset[advancing] = np.where(enemies.has_target, enemies.of(to_enemy, victim), to_goal)[advancing]
        send = (attack < 0) | _attack_is_new(maps, action, target, leaving)
        ready = _is_ready(actors.cooldown, actors.sight, maps.settings)
        aiming = (attack >= 0) & ready & (enemies.of(enemies.shortfall_px, victim) <= _AIM_SLACK_PX)
        memory.aiming_until[key] = np.where(aiming, frame + _AIM_FRAMES, NEVER)
    memory.action[key], memory.start_x[key], memory.start_y[key] = action, actors.x, actors.y
    memory.order_frame[key[send]], memory.order_target[key[send]] = frame, target[send]
    width, height = actors.sight.ground.size_px
    x, y = (actors.x + dx).clip(0, width - 1), (actors.y + dy).clip(0, height - 1)
    return Orders(kind[send], key[send], target[send], x[send].astype(np.int32), y[send].astype(np.int32))


def _is_ready(cooldown: Ints | Floats, sight: Sight, settings: Settings) -> Bools:
    """Whether the weapon can fire before the next decision's order would act."""
    return cooldown <= sight.latency_frames + settings.period_frames


def _attack_is_new(maps: InfluenceMaps, action: Ints, target: Ints, leaving: Bools) -> Bools:
    """A unit that is already on the right target is left to it: another order would cost it time."""
    actors, memory, frame = maps.actors, maps.actors.memory, maps.actors.sight.frame
    before, age = memory.action[actors.key], frame - memory.order_frame[actors.key]
    changed = np.where(target >= 0, target != memory.order_target[actors.key], action != before)
    memory.action_frame[actors.key[changed]] = frame
    present = actors.sight.own.target.take(actors.places)
    on_it = (present >= 0) & ((target < 0) | (present == target))
    content = on_it & (before >= len(maps.east)) & (age > actors.lag_frames)
    new: Bools = (leaving & on_it) | (~content & (changed | (age >= _RENEW_ATTACK_FRAMES)))
    return new
