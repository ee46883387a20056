"""What the tactical layer tells a squad to do."""

from enum import IntEnum


class Stance(IntEnum):
    ENGAGE = 0
    HOLD = 1
    RETREAT = 2
