"""95% confidence intervals."""

import math
from collections.abc import Sequence

import numpy as np

from broodcase.game.arrays import Floats

_Z = 1.959964
_SMALL_T = (12.706, 4.303, 3.182, 2.776, 2.571)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval for a win rate.

    >>> [round(end, 3) for end in wilson(48, 60)]
    [0.682, 0.882]
    """
    centre = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0.0, (centre - spread) / (games + _Z**2)), min(1.0, (centre + spread) / (games + _Z**2))


def half_width(samples: Sequence[float] | Floats) -> float | None:
    """Half of Student's interval for a mean; None for a single sample.

    >>> round(half_width([1, 2, 3, 4, 5]), 3), round(half_width(range(11)), 2)
    (1.963, 2.23)
    """
    freedom = len(samples) - 1
    if freedom < 1:
        return None
    if freedom <= len(_SMALL_T):
        t = _SMALL_T[freedom - 1]
    else:  # the Cornish-Fisher expansion, within 0.003 from here on
        t = _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
    return t * float(np.std(samples, ddof=1)) / math.sqrt(len(samples))
