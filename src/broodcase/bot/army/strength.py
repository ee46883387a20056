"""A rough measure of force that adds up over units: under Lanchester's square law, equal sums draw."""

import numpy as np

from broodcase.game.arrays import Floats
from broodcase.game.tables import FULL_HEALTH
from broodcase.game.threats import THREATS, can_strike
from broodcase.game.units import Units
from broodcase.navigation.surroundings import MELEE_PX

_RANGE_WORTH_PX = 400  # this much range is worth as much again as the damage, since more units get to shoot
_FIREPOWER = (
    (THREATS.damage_per_frame * (1 + THREATS.range_px / _RANGE_WORTH_PX)).max(axis=1).astype(np.float32)
)
_HAS_GUN = THREATS.range_px.max(axis=1) > MELEE_PX
_STEERED_GUN_GAIN = 0.2


def strengths(units: Units) -> Floats:
    """Each unit's. One that is not detected shows no health, and counts as whole."""
    health = np.where(units.is_detected, units.hp + units.shields, FULL_HEALTH[units.type])
    strength: Floats = np.sqrt(_FIREPOWER[units.type] * health) * can_strike(units)
    return strength


def steering_gain(units: Units) -> float:
    """How many times as strong as under attack-move micro makes these units. Only guns gain by it."""
    return 1 + _STEERED_GUN_GAIN * np.count_nonzero(_HAS_GUN[units.type]) / len(units)
