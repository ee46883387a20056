"""Which class plays a navigation case base."""

import numpy as np

from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.case_fighter import CaseFighter
from broodcase.navigation.navigator import Navigator


def steerer_for(
    base: NavigationCases, keys: int, rng: np.random.Generator, learning: bool = False
) -> Navigator | CaseFighter:
    """Every unit's key must be below `keys`. Without `learning` it is greedy, and changes nothing."""
    if learning and base.settings.reward.extra:
        base.settings.reward.extra.check()
    return (CaseFighter if base.settings.by_candidates else Navigator)(base, keys, rng, learning)
