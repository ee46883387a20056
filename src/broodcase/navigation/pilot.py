"""Steers units by their cases: the one loop that the bot, training and replaying all run."""

from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.commands import Command
from broodcase.game.decisions import MoveDecisions
from broodcase.game.ids import CommandType
from broodcase.game.threats import GROUND, SHOT_FRAMES, THREATS
from broodcase.navigation.cases import CaseBase
from broodcase.navigation.exploration import greedy
from broodcase.navigation.influence import CELL_PX, ROOM_PX, SIDE_CELLS, InfluenceMaps, compass
from broodcase.navigation.learning import Learner
from broodcase.navigation.memory import NEVER, NO_ACTION, Memory
from broodcase.navigation.recall import Description
from broodcase.navigation.rewards import Ledger
from broodcase.navigation.settings import ADVANCE, FOCUS
from broodcase.navigation.sight import Sight
from broodcase.navigation.surroundings import Actors

ORDER_PX = 128  # a move is ordered this far ahead, so that the unit does not brake
STEP_LIMIT_FRAMES = 24  # for a move that lasts until the unit has gone a step
_RENEW_MOVE_FRAMES, _RENEW_ATTACK_FRAMES = 6, 24
_AIM_FRAMES = 12  # the longest wait for a shot that seemed about to start
_AIM_SLACK_PX = 16


class Orders(NamedTuple):
    """Columns, with the meanings of `Command`'s fields. Units and targets are keys."""

    type: Ints
    unit: Ints
    target: Ints
    x: Ints
    y: Ints

    def commands(self) -> list[Command]:
        return [Command(*fields) for fields in zip(*(column.tolist() for column in self), strict=True)]


NO_ORDERS = Orders(*np.zeros((5, 0), np.int32))


class Choice(NamedTuple):
    maps: InfluenceMaps
    description: Description
    allowed: Bools
    values: Floats
    action: Ints


class Pilot:
    def __init__(self, base: CaseBase, keys: int, rng: np.random.Generator, learning: bool = False) -> None:
        """Units' keys are below `keys`. Unless it is `learning`, it is greedy and changes nothing."""
        self.base, self.settings, self._rng = base, base.settings, rng
        self.period_frames = self.settings.period_frames
        if learning and not self.settings.fights:  # all its actions are moves, so it need not look any sooner
            self.period_frames = max(self.period_frames, self.settings.commit_frames)
        self.memory = Memory(keys)
        self.learner = Learner(base, keys, rng) if learning else None
        self._ledger = Ledger(self.settings.reward, keys)
        self.retrievals = 0  # one for each decision of each unit
        self.latest: Choice | None = None

    def observe(self, sight: Sight) -> None:
        """Take in what has happened. Each sight is observed once, and then may be acted on."""
        self.memory.see(sight)
        if self.learner:
            self.learner.credit(*self._ledger.settle(sight))
        if len(sight.dead):
            self.release(sight.dead, final=True)

    def release(self, keys: Ints, final: bool) -> None:
        """Forget these units, whose game is decided (`final`) or cut off. Their keys may be used again."""
        self.memory.forget(keys)
        if self.learner:
            self.learner.end(keys, final)
            self._ledger.forget(keys)

    def interrupt(self, keys: Ints) -> None:
        """These units' orders no longer hold: they have a new goal, or someone else has moved them."""
        self.memory.order_frame[keys] = NEVER

    def act(self, sight: Sight) -> Orders:
        """Orders for the steerable units that are due a decision and whose present order will not do."""
        places = np.flatnonzero(sight.steerable & ~self._busy(sight))
        if not len(places):
            return NO_ORDERS
        maps = InfluenceMaps(Actors(sight, self.memory, places), self.settings)
        description = self.base.describe(maps)
        allowed = maps.open_moves
        if self.settings.fights:
            armed = maps.enemies.has_target
            allowed = allowed & maps.enemies.seen.any(axis=0)  # with no enemy in sight it just advances
            allowed = np.concatenate([allowed, [np.ones_like(armed), armed, armed]])
        if self.learner:
            action, values = self.learner.choose(maps.actors.key, sight.frame, description, allowed)
            if self.settings.reward.exposure:
                self._ledger.exposure[maps.actors.key] = maps.influence_here.sum(axis=0)
        else:
            values = self.base.action_values(self.base.recall(description))
            action = greedy(values, allowed, self.settings, self._rng)
        self.retrievals += len(places)
        self.latest = Choice(maps, description, allowed, values, action)
        return self._orders(maps, action)

    def _busy(self, sight: Sight) -> Bools:
        """Which own units are in the middle of a step, or of a shot that another order would cancel."""
        own, memory, settings = sight.own, self.memory, self.settings
        busy = np.zeros(own.key.shape, np.bool_)
        action = memory.action[own.key]
        moving = (action != NO_ACTION) & (action < settings.directions)
        if self.learner:
            busy |= moving & (sight.frame - memory.order_frame[own.key] < settings.commit_frames)
        if settings.step_px:
            east, south = (axis.take(action, mode="clip") for axis in compass(settings.directions))
            gone_px = (own.x - memory.start_x[own.key]) * east + (own.y - memory.start_y[own.key]) * south
            in_time = sight.frame - memory.order_frame[own.key] < STEP_LIMIT_FRAMES
            busy |= moving & (gone_px < settings.step_px) & in_time
        if settings.fights:
            since_shot = THREATS.cooldown_frames[:, GROUND].take(own.type) - own.cooldown
            exposed_frames = SHOT_FRAMES.take(own.type) - sight.latency_frames
            about_to = (sight.frame < memory.aiming_until[own.key]) & (
                own.cooldown <= sight.latency_frames + 3
            )
            busy |= (exposed_frames > 0) & ((since_shot < exposed_frames) | about_to)
        return busy

    def _orders(self, maps: InfluenceMaps, action: Ints) -> Orders:
        actors, memory, frame = maps.actors, self.memory, maps.actors.sight.frame
        key, move = actors.key, np.minimum(action, self.settings.directions - 1)
        age = frame - memory.order_frame[key]
        changed = action != memory.action[key]
        ahead_px: Floats | int = ORDER_PX
        if not self.settings.step_px:  # an order into a wall would send the unit the long way round
            ahead_px = ROOM_PX.take(maps.room[move, actors.each]).clip(CELL_PX, ORDER_PX)
        dx, dy = maps.east.take(move) * ahead_px, maps.south.take(move) * ahead_px
        kind = np.full(len(key), CommandType.Move, np.int32)
        target = np.full(len(key), -1, np.int32)
        send = changed | (age >= _RENEW_MOVE_FRAMES) | bool(self.settings.step_px)
        if self.settings.fights:
            enemies, attack = maps.enemies, action - self.settings.directions
            victim = np.where(attack == FOCUS, enemies.focus, enemies.nearest)
            advancing, aimed = attack == ADVANCE, attack > ADVANCE
            kind[advancing], kind[aimed] = CommandType.Attack_Move, CommandType.Attack_Unit
            target[aimed] = enemies.of(enemies.key, victim)[aimed]
            dx = np.where(
                advancing,
                np.where(enemies.has_target, enemies.of(enemies.now_dx, victim), actors.goal_dx),
                dx,
            )
            dy = np.where(
                advancing,
                np.where(enemies.has_target, enemies.of(enemies.now_dy, victim), actors.goal_dy),
                dy,
            )
            present = actors.sight.own.target.take(actors.places)
            was_attacking = memory.action[key] >= self.settings.directions
            changed = np.where(aimed, target != memory.order_target[key], changed)
            # A unit that is already on the right target is left to it: a new order would cost it time.
            content = (
                was_attacking & (present >= 0) & (advancing | (present == target)) & (age > actors.lag_frames)
            )
            send = np.where(attack >= 0, ~content & (changed | (age >= _RENEW_ATTACK_FRAMES)), send)
            ready = actors.cooldown <= actors.sight.latency_frames + 3
            aiming = (attack >= 0) & ready & (enemies.of(enemies.shortfall_px, victim) <= _AIM_SLACK_PX)
            memory.aiming_until[key] = np.where(aiming, frame + _AIM_FRAMES, NEVER)
        memory.action[key], memory.start_x[key], memory.start_y[key] = action, actors.x, actors.y
        memory.action_frame[key[changed]] = frame
        memory.order_frame[key[send]], memory.order_target[key[send]] = frame, target[send]
        width, height = actors.sight.ground.size_px
        x, y = (actors.x + dx).clip(0, width - 1), (actors.y + dy).clip(0, height - 1)
        return Orders(kind[send], key[send], target[send], x[send].astype(np.int32), y[send].astype(np.int32))

    def decisions(self, since_frame: int) -> list[MoveDecisions]:
        """The latest choices, for the viewer. The cases are those retrieved for the chosen move."""
        if self.latest is None or self.latest.maps.actors.sight.frame < since_frame:
            return []
        maps, description, allowed, values, action = self.latest
        actors, names, directions = maps.actors, self.settings.actions, self.settings.directions
        squares = np.array(
            [maps.square(maps.allies), maps.square(maps.enemies), maps.square_access], np.float32
        )
        cases, similarities = self.base.similarities(description.facing(action % directions, actors.each))
        each_action = np.arange(len(names))
        decisions = MoveDecisions(
            actors.sight.frame,
            actors.key,
            np.moveaxis(squares, -1, 0).reshape(-1, 3, SIDE_CELLS, SIDE_CELLS),
            CELL_PX,
            cases.T,
            similarities.T,
            names,
            np.where(each_action < directions, each_action * (2 * np.pi / directions), np.nan),
            np.where(allowed, values, -np.inf).T,
            action,
        )
        return [decisions]
