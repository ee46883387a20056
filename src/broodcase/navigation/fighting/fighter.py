"""The loop that steers an army in a fight, whatever values its candidates."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.decisions import Decision
from broodcase.game.ids import CommandType
from broodcase.game.threats import SHOT_FRAMES, must_stand
from broodcase.navigation.fighting.candidates import ATTACK, KINDS, Candidates, FightState, OrderColumns
from broodcase.navigation.fighting.contact import IN_RANGE_PX, Booking
from broodcase.navigation.fighting.memory import NEVER, NO_ORDER, FightMemory
from broodcase.navigation.orders import NO_ORDERS, Orders
from broodcase.navigation.sight import Sight

_AIM_FRAMES = 12  # the longest wait for a shot that seemed about to start


@cache
def _numbers(kinds: tuple[str, ...]) -> Ints:
    """Their places in `KINDS`."""
    return np.array([list(KINDS).index(name) for name in kinds])


class Choice(NamedTuple):
    """The latest decisions. `values` is [candidate, unit], and minus infinity where one was not open."""

    situation: FightState
    candidates: Candidates
    values: Floats
    chosen: Ints


class Fighter:
    """Steers units that fight. A subclass says what each candidate is worth: by a script, or by cases.

    Every `period_frames`, show it the game and carry out its orders:

        fighter.observe(sight)
        commands = fighter.act(sight).commands()

    All units choose twice. The first choice books each one's next blow on its target, so that in the second
    a unit can leave alone an enemy that those who fire before it will kill.
    """

    period_frames = 6
    kinds: tuple[str, ...] = tuple(KINDS)

    def __init__(self, keys: int) -> None:
        """Every unit's key must be below `keys`."""
        self.memory = FightMemory(keys)
        self.latest: Choice | None = None
        self.retrievals = 0  # one for each decision that a unit makes by its cases

    def decisions(self, since_frame: int) -> Sequence[Decision]:
        """The latest choices, for the viewer, if they were made by cases."""
        return ()

    def value(self, situation: FightState, candidates: Candidates) -> Floats:
        """[candidate, unit]"""
        raise NotImplementedError

    def value_attacks(self, situation: FightState) -> Floats:
        """[enemy, unit]: the values of the attacks again, now that other damage is booked."""
        raise NotImplementedError

    def choose(self, situation: FightState, candidates: Candidates, values: Floats) -> Ints:
        best: Ints = values.argmax(axis=0)
        return best

    def observe(self, sight: Sight) -> None:
        """Take in what has happened. Each sight is observed once, and then may be acted on."""
        self.memory.see(sight)

    def release(self, keys: Ints, final: bool) -> None:
        """Forget these units, whose game is decided (`final`) or cut off. Their keys may be used again."""
        self.memory.forget(keys)

    def interrupt(self, keys: Ints) -> None:
        """These units' orders no longer hold: they have a new goal, or someone else has moved them."""
        self.memory.order[keys] = NO_ORDER

    def act(self, sight: Sight) -> Orders:
        """Orders for the steerable units that are free to decide and whose present order will not do."""
        places = self._free_places(sight)
        if not len(places):
            return NO_ORDERS
        situation = FightState(sight, self.memory, places)
        candidates = Candidates(situation, self.kinds)
        values = np.where(candidates.is_open, self.value(situation, candidates), -np.inf)
        if self._book(situation, values.argmax(axis=0)):
            attacks = candidates.rows["attack"]
            values[attacks] = np.where(candidates.is_open[attacks], self.value_attacks(situation), -np.inf)
        chosen = self.choose(situation, candidates, values)
        self.latest = Choice(situation, candidates, values, chosen)
        return self._orders(situation, candidates, chosen)

    def _free_places(self, sight: Sight) -> Ints:
        """The steerable units, but for those in the middle of a shot that another order would cancel."""
        own, memory, latency = sight.own, self.memory, sight.latency_frames
        places = np.flatnonzero(sight.steerable)
        key, types, cooldown = own.key.take(places), own.type.take(places), own.cooldown.take(places)
        is_aiming = (cooldown <= latency + self.period_frames) & (sight.frame < memory.aiming_until.take(key))
        stands = must_stand(types, cooldown, sight.frame - memory.order_frame.take(key), latency)
        return places[~(is_aiming | (stands & (cooldown > 0)))]

    def _book(self, situation: FightState, chosen: Ints) -> bool:
        """Book the blows of these choices in place of the present aims. False if that changes nothing."""
        memory, key, enemies = self.memory, situation.key, situation.enemies
        before = memory.aim.take(key)
        aims = np.where(chosen < len(enemies.key), situation.pick(enemies.key, chosen % len(enemies.key)), -1)
        # A unit whose weapon is about to be ready fires at its present aim, before a new order can act.
        is_committed = (situation.cooldown > 0) & (situation.cooldown < situation.lag_frames) & (before >= 0)
        aims = np.where(is_committed, before, aims)
        if (aims == before).all():
            return False
        memory.aim[key] = aims
        situation.booking = Booking(situation)
        memory.aim[key] = before
        return True

    def _orders(self, situation: FightState, candidates: Candidates, chosen: Ints) -> Orders:
        memory, key, sight, count = self.memory, situation.key, situation.sight, len(chosen)
        firsts = [rows.start for rows in candidates.rows.values()]
        place = np.searchsorted(firsts, chosen, "right") - 1
        kind = _numbers(self.kinds).take(place)
        plan = OrderColumns(
            np.full(count, int(CommandType.Move)),
            np.full(count, -1),
            dx=np.zeros(count, np.float32),
            dy=np.zeros(count, np.float32),
            send=np.ones(count, np.bool_),
            is_same=kind == situation.order,
            age_frames=sight.frame - memory.order_frame.take(key),
        )
        memory.heading_x[key] = memory.heading_y[key] = 0
        for index in set(place.tolist()):
            (units,) = (place == index).nonzero()
            KINDS[self.kinds[index]].order(situation, units, chosen.take(units) - firsts[index], plan)
        self._leave_time_to_aim(situation, kind == ATTACK, chosen)
        send = np.flatnonzero(plan.send)
        sent, target = key.take(send), plan.target.take(send)
        memory.order[sent], memory.order_frame[sent], memory.aim[sent] = kind.take(send), sight.frame, target
        width, height = sight.ground.size_px
        x = np.minimum(np.maximum((situation.x + plan.dx).take(send), 0), width - 1).astype(np.int32)
        y = np.minimum(np.maximum((situation.y + plan.dy).take(send), 0), height - 1).astype(np.int32)
        return Orders(plan.type.take(send), sent, target, x, y)

    def _leave_time_to_aim(self, situation: FightState, attacks: Ints, chosen: Ints) -> None:
        """A unit whose shot takes longer than the latency to leave gets no order while it may be starting."""
        sight, shortfall_px = situation.sight, situation.enemies.shortfall_px
        aims = attacks & (SHOT_FRAMES.take(situation.type) > sight.latency_frames)
        aims &= situation.cooldown <= sight.latency_frames + self.period_frames
        aims &= situation.pick(shortfall_px, chosen % len(shortfall_px)) < IN_RANGE_PX
        self.memory.aiming_until[situation.key] = np.where(aims, sight.frame + _AIM_FRAMES, NEVER)
