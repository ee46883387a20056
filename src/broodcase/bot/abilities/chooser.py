"""Takes the best use of each ability, by the values that a policy gives, and remembers what is under way."""

from collections.abc import Callable, Iterable

import numpy as np

from broodcase.bot.abilities.candidates import AbilitySight, Uses, candidates
from broodcase.bot.abilities.table import ABILITIES, Ability, Aim
from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.commands import Command
from broodcase.game.ids import CommandType, Order
from broodcase.game.tables import TECHS

# The value of each candidate, where "not now" is worth 0. For a switch it is the value of being on.
Policy = Callable[[Ability, Uses], Floats]

SWITCH_MARGIN = 0.25  # by which the other state must be better, so that a tank does not dither
_LONGEST_USE_FRAMES = 96  # a unit that has not finished by then takes other orders again
_WITHDRAW_PX, _WITHDRAW_FRAMES = 320, 48
_LIFT_PX = 320
_IS_USING = np.zeros(max(Order) + 1, np.bool_)
_IS_USING[[Order.Sieging, Order.Unsieging, Order.Burrowing, Order.Unburrowing]] = True
_IS_USING[[Order.EnterTransport, Order.PickupTransport, Order.MoveUnload, Order.Unload]] = True
_IS_USING[[TECHS.order[a.tech] for a in ABILITIES.values() if a.is_spell or a.aim == Aim.OWN_PLACE]] = True


class Chooser:
    """Decides the abilities of one side, in any number of games. Units' keys are below `keys`.

        chooser = Chooser(AbilityCases.load().values, keys=10_000, latency_frames=3)
        commands = [Command(*row) for row in chooser.commands(ABILITIES.values(), sight, frame).tolist()]

    A unit that `is_busy` must get no other order, since that would cancel what it has begun.
    """

    def __init__(self, policy: Policy, keys: int, latency_frames: int) -> None:
        self._policy, self._latency_frames = policy, latency_frames
        self._ordered_frame = np.full(keys, -_LONGEST_USE_FRAMES, np.int32)
        self._must_withdraw = np.zeros(keys, np.bool_)
        self._passenger = np.full(keys, -1, np.intp)  # by a shuttle's key: the unit that is to board it
        self._covered_until = {name: np.zeros(keys, np.int32) for name in ABILITIES}

    def is_busy(self, key: Ints, order: Ints, frame: int) -> Bools:
        age = frame - self._ordered_frame[key]
        busy: Bools = (age <= self._latency_frames + 1) | (_IS_USING[order] & (age < _LONGEST_USE_FRAMES))
        return busy

    def commands(self, abilities: Iterable[Ability], sight: AbilitySight, frame: int) -> Ints:
        """Rows with the fields of a `Command`, in which keys stand for ids."""
        rows: list[Ints] = [np.zeros((0, len(Command._fields)), np.int32)]
        for ability in abilities:
            covered_until = self._covered_until[ability.name]
            if ability.aim == Aim.OWN_PLACE:
                rows.append(self._withdrawals(sight, frame))
            elif ability.aim == Aim.FERRY:
                rows.append(self._set_down(sight, frame))
            is_free = ~self.is_busy(sight.key, sight.order, frame)
            if (uses := candidates(ability, sight, is_free, covered_until[sight.key] > frame)) is None:
                continue
            chosen = _best(ability, sight, uses, self._policy(ability, uses))
            if ability.aim != Aim.SELF:
                self._ordered_frame[uses.key[chosen]] = frame
            self._must_withdraw[uses.key[chosen]] = ability.aim == Aim.OWN_PLACE
            if ability.aim == Aim.FERRY:
                ferries = sight.key[uses.game[chosen], uses.target[chosen]]
                self._passenger[ferries], self._ordered_frame[ferries] = uses.key[chosen], frame
            covered_until[sight.key[uses.game[chosen]][uses.is_under[chosen]]] = frame + ability.lasts_frames
            rows.append(_commands(ability, sight, uses, chosen))
        return np.concatenate(rows)

    def _withdrawals(self, sight: AbilitySight, frame: int) -> Ints:
        """A unit that has laid a mine runs from the enemy for a moment, to be clear of the blast."""
        is_done = self._must_withdraw[sight.key] & sight.is_own & ~self.is_busy(sight.key, sight.order, frame)
        self._must_withdraw[sight.key[is_done]] = False
        rows = _away_from_the_enemy(
            sight, is_done & sight.is_enemy.any(axis=1, keepdims=True), CommandType.Move, _WITHDRAW_PX
        )
        self._ordered_frame[rows[:, 1]] = frame + _WITHDRAW_FRAMES
        return rows

    def _set_down(self, sight: AbilitySight, frame: int) -> Ints:
        """A shuttle whose passenger has boarded flies a little way off, and unloads."""
        passenger, is_out = self._passenger[sight.key], np.zeros(len(self._passenger), np.bool_)
        is_out[sight.key[sight.is_own]] = True
        has_boarded = sight.is_own & (passenger >= 0) & ~is_out[passenger]
        self._passenger[sight.key[has_boarded | ~self.is_busy(sight.key, sight.order, frame)]] = -1
        self._ordered_frame[sight.key[has_boarded]] = frame
        return _away_from_the_enemy(sight, has_boarded, CommandType.Unload_All_Position, _LIFT_PX)


def _away_from_the_enemy(sight: AbilitySight, units: Bools, command: CommandType, px: int) -> Ints:
    """Commands to the spot this far from each unit, or to its own if no enemy is in sight."""
    game, unit = np.nonzero(units)
    places, is_enemy = sight.x[game] + 1j * sight.y[game], sight.is_enemy[game]
    here = places[np.arange(len(game)), unit]
    away = np.angle(here - (places * is_enemy).sum(axis=1) / is_enemy.sum(axis=1).clip(1))
    goal = here + px * np.exp(1j * away) * is_enemy.any(axis=1)
    fields = np.broadcast_arrays(command, sight.key[game, unit], -1, goal.real.clip(0), goal.imag.clip(0), 0)
    return np.stack(fields, axis=1).astype(np.int32)


def _best(ability: Ability, sight: AbilitySight, uses: Uses, values: Floats) -> Ints:
    """The candidates to carry out."""
    if ability.aim == Aim.SWITCH:
        # Without a prospect it packs up whatever the value, or it could wait for ever just out of reach.
        packs_up = (values < -SWITCH_MARGIN) | ~uses.has_prospect
        digs_in = (values > SWITCH_MARGIN) & uses.has_prospect & ~sight.is_retreating[uses.game, uses.user]
        return np.flatnonzero(np.where(uses.is_on, packs_up, digs_in))
    good = np.flatnonzero(values > 0)
    if not (ability.is_spell or ability.aim == Aim.FERRY):
        return good
    # One in each game at a time, so that the next knows what this one covers, or which shuttle it takes.
    good = good[np.argsort(-values[good], kind="stable")]
    return good[np.unique(uses.game[good], return_index=True)[1]]


def _commands(ability: Ability, sight: AbilitySight, uses: Uses, chosen: Ints) -> Ints:
    aim = uses.game[chosen], uses.target[chosen]
    rows = np.tile(np.array(Command(CommandType.Use_Tech, 0, extra=ability.tech), np.int32), (len(chosen), 1))
    kind, unit, target, x, y, extra = rows.T
    unit[:] = uses.key[chosen]
    if ability.switches:
        kind[:], extra[:] = np.array(ability.switches)[uses.is_on[chosen].astype(np.intp)], 0
    elif ability.is_spell:
        kind[:], target[:] = CommandType.Use_Tech_Unit, sight.key[aim]
    elif ability.aim == Aim.FERRY:
        kind[:], target[:], extra[:] = CommandType.Right_Click_Unit, sight.key[aim], 0
    elif ability.aim == Aim.OWN_PLACE:
        kind[:], x[:], y[:] = CommandType.Use_Tech_Position, sight.x[aim], sight.y[aim]
    return rows
