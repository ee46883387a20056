"""Whom the own units have shot at, and what those shots will leave of them."""

from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.threats import THREATS
from broodcase.navigation.sight import Sight

_FLIGHT_FRAMES = 13  # a shot has landed by this long after it was seen to start
_BLOWS = THREATS.damage_per_frame_to * THREATS.cooldown_frames.max(axis=1, keepdims=True).astype(np.float32)


class Volley(NamedTuple):
    """The shots that have started since the last sight. A victim's life counts what was in flight before."""

    shooter: Ints
    victim_type: Ints
    life_before: Floats
    life_after: Floats
    share: Floats  # this shot's, of what the whole volley takes from its victim


NO_VOLLEY = Volley(*np.zeros((5, 0), np.intp))


class Shots:
    """Follows the own units' shots, to know which enemies will die of those already in flight.

    A shot is noticed by a rise in its unit's cooldown. Arrays are indexed by key, with one more entry so that
    the key -1, for no target, needs no special case.
    """

    def __init__(self, keys: int) -> None:
        self.due_life = np.zeros(keys + 1, np.float32)  # an enemy's, once what is in flight has landed
        self._target = np.full(keys + 1, -1, np.intp)
        self._type, self._cooldown, self._landed_frame = np.zeros((3, keys + 1), np.intp)
        self._life = np.zeros(keys + 1, np.float32)
        self._frame = 0

    def blows(self, types: Ints, targets: Ints) -> Floats:
        """What one attack by each of these types takes from its target."""
        blows: Floats = _BLOWS[types, self._type[targets]] * (targets >= 0)
        return blows

    def see(self, sight: Sight) -> Volley:
        frames, self._frame = sight.frame - self._frame, sight.frame
        own, foes, life = sight.own, sight.enemy.key.ravel(), sight.enemy.life.ravel()
        key, cooldown, target = own.key.ravel(), own.cooldown.ravel(), own.target.ravel()
        in_flight = self._landed_frame[foes] > sight.frame
        self.due_life[foes] = np.where(in_flight, self.due_life[foes], np.maximum(self._life[foes], life))
        self._type[foes], self._life[sight.dead] = sight.enemy.type.ravel(), 0
        before = self._target[key]
        # A unit that has just killed, or has left at once, no longer shows whom it shot.
        shot_at = np.where((target < 0) | ((before >= 0) & (self._life[before] == 0)), before, target)
        fired = (cooldown > np.maximum(self._cooldown[key] - frames + 1, 0)) & (shot_at >= 0)
        self._cooldown[key] = cooldown
        self._target[key] = np.where((target >= 0) | (self._life[before] == 0), target, before)

        victim = shot_at[fired]
        life_before, blows = self.due_life[victim], self.blows(own.type.ravel()[fired], victim)
        np.subtract.at(self.due_life, victim, blows)
        life_after, self._landed_frame[victim] = self.due_life[victim], sight.frame + _FLIGHT_FRAMES
        self.due_life[foes], self._life[foes] = np.minimum(self.due_life[foes], life), life
        share = blows / np.maximum(life_before - life_after, 1)
        return Volley(key[fired], self._type[victim], life_before, life_after, share)

    def forget(self, keys: Ints) -> None:
        self._landed_frame[keys] = self._cooldown[keys] = 0
        self._target[keys] = -1
