"""What the learner is shown: any number of games at once, each with its two sides."""

from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.map import WALK_PX


class Side(NamedTuple):
    """The units of one side in every game. Each column is [game, place].

    A place is a position in these arrays, and is empty when its `life` is 0. A key is a unit's id, unique
    across the games.
    """

    key: Ints  # names a unit for as long as it lives, across all the games
    type: Ints
    x: Floats
    y: Floats
    life: Floats  # hit points and shields
    cooldown: Ints
    target: Ints  # the key of the unit that it is attacking, or -1
    range_px: Ints  # [game, place, GROUND or AIR]
    visible: Bools
    armed: Bools
    targetable: Bools


class Walkability:
    """Where a unit can stand, and how far each spot is from a wall. All the games of a `Sight` share one."""

    CELL_PX = 16
    _BORDER = 32  # cells of wall around the map, so that looking past its edge needs no care

    def __init__(self, fits: Bools) -> None:
        """`fits` is per walk cell."""
        step = self.CELL_PX // WALK_PX
        self.size_px = fits.shape[0] * WALK_PX, fits.shape[1] * WALK_PX
        self._natural = np.pad(fits[step // 2 :: step, step // 2 :: step], self._BORDER)
        self._free = self._natural
        self._clearance = np.zeros(self._natural.shape, np.uint8)
        inner = self._natural.copy()
        for _ in range(self._BORDER):  # peel the open ground, a cell at a time
            self._clearance += inner
            inner[1:-1] &= inner[2:] & inner[:-2]
            inner[:, 1:-1] &= inner[:, 2:] & inner[:, :-2]

    def build(self, boxes_px: Ints) -> None:
        """Block the ground under these buildings and no others. Rows are left, top, right, bottom."""
        self._free = self._natural.copy()
        for left, top, right, bottom in (boxes_px // self.CELL_PX + self._BORDER).tolist():
            self._free[left : right + 1, top : bottom + 1] = False

    def cells(self, x: Floats, y: Floats) -> Ints:
        """The cell at each position, as one number that `is_free` and `clearance_px` take."""
        column = (x * (1 / self.CELL_PX) + self._BORDER).astype(np.intp)
        row = (y * (1 / self.CELL_PX) + self._BORDER).astype(np.intp)
        return column * int(self._free.shape[1]) + row

    def strides(self, dx: Floats, dy: Floats) -> Ints:
        """What to add to a cell to go this far."""
        across: Ints = np.rint(dx / self.CELL_PX).astype(np.intp) * self._free.shape[1]
        return across + np.rint(dy / self.CELL_PX).astype(np.intp)

    def clearance_px(self, cells: Ints) -> Floats:
        """How far these are from the nearest wall. Buildings do not count."""
        return self._clearance.take(cells, mode="clip") * np.float32(self.CELL_PX)

    def is_free(self, cells: Ints) -> Bools:
        return self._free.take(cells, mode="clip")


class Sight(NamedTuple):
    """One moment of any number of games: all that a `Navigator` is told. The bot makes one for its match."""

    frame: int
    own: Side
    enemy: Side
    steerable: Bools  # like the next three, per own place
    stance: Ints
    goal_x: Floats
    goal_y: Floats
    dead: Ints  # the keys of the units that have died since the last sight
    ground: Walkability
    latency_frames: int
