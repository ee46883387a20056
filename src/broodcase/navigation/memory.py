"""What is remembered of each unit from one sight to the next."""

import numpy as np

from broodcase.game.arrays import Ints
from broodcase.navigation.shots import Shots
from broodcase.navigation.sight import Sight

NEVER = -(2**30)
NO_ACTION = -1
_FRESH_FRAMES = 12  # an older position says nothing of a unit's velocity
_DRIFT_FRAMES = 30


class UnitMemory:
    """What a `Navigator` remembers of each unit: its motion, its last action and its last order, by key."""

    def __init__(self, keys: int) -> None:
        self.x, self.y, self.velocity_x, self.velocity_y = np.zeros((4, keys), np.float32)
        self.seen_frame = np.full(keys, NEVER, np.int32)
        self.action = np.full(keys, NO_ACTION, np.int32)
        self.action_frame = np.zeros(keys, np.int32)  # since when it has been doing that
        self.order_frame = np.full(keys, NEVER, np.int32)  # when it was last sent an order
        self.order_target = np.full(keys, -1, np.int32)
        self.start_x, self.start_y = np.zeros((2, keys), np.float32)  # where it last decided
        self.drift_x, self.drift_y = np.zeros((2, keys), np.float32)  # its velocity, over a second or so
        self.pack_x, self.pack_y = np.zeros((2, keys), np.float32)  # the middle of the enemies that chase it
        self.pack_frame = np.full(keys, NEVER, np.int32)
        self.aiming_until = np.full(keys, NEVER, np.int32)  # until then, it is left to start its shot
        self.shots = Shots(keys)  # updated only by a navigator that fights

    def see(self, sight: Sight) -> None:
        """Note each unit's position. Velocity comes from positions, so it is alike on every engine."""
        for side in (sight.own, sight.enemy):
            key = side.key
            frames = (sight.frame - self.seen_frame[key]).astype(np.float32)
            per_frame = (frames <= _FRESH_FRAMES) / np.maximum(frames, 1)
            self.velocity_x[key] = (side.x - self.x[key]) * per_frame
            self.velocity_y[key] = (side.y - self.y[key]) * per_frame
            if side is sight.own:
                share = np.minimum(frames / _DRIFT_FRAMES, 1)
                self.drift_x[key] += (self.velocity_x[key] - self.drift_x[key]) * share
                self.drift_y[key] += (self.velocity_y[key] - self.drift_y[key]) * share
            self.x[key], self.y[key], self.seen_frame[key] = side.x, side.y, sight.frame

    def forget(self, keys: Ints) -> None:
        self.seen_frame[keys] = self.order_frame[keys] = self.aiming_until[keys] = NEVER
        self.pack_frame[keys] = NEVER
        self.action[keys] = NO_ACTION
        self.shots.forget(keys)
