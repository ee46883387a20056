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


def paired_interval(scores: Sequence[float]) -> tuple[float, float]:
    """An interval for the mean score, from 0 to 1, of pairs of matches.

    It is the normal interval after adding one pair that was won and one that was lost. That is Bonett and
    Price's adjustment for paired proportions, and it keeps a few equal scores from looking certain.

    >>> [round(end, 2) for end in paired_interval([1] * 6 + [0.5] * 12 + [0] * 2)]
    [0.46, 0.73]
    """
    padded = np.array([*scores, 0, 1])
    mean, spread = float(padded.mean()), _Z * float(padded.std()) / math.sqrt(len(padded))
    return max(0.0, mean - spread), min(1.0, mean + spread)


def sign_test(wins: int, losses: int) -> float:
    """The exact chance that two equal players differ by this much or more, in either direction.

    >>> sign_test(8, 1), sign_test(0, 0)
    (0.0390625, 1.0)
    """
    count, ways, tail = wins + losses, 1, 0
    for fewer in range(min(wins, losses) + 1):
        tail += ways
        ways = ways * (count - fewer) // (fewer + 1)
    return min(1.0, 2 * tail / (1 << count))
