"""What the tactical layer tells a squad to do."""

from enum import IntEnum


class Stance(IntEnum):
    """Go at the enemy, stay and fight what comes near, or fall back."""

    ENGAGE = 0
    HOLD = 1
    RETREAT = 2
