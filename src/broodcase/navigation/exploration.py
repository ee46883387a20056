"""How a learner that is still learning picks among its actions. Arrays are [action, unit]."""

import math

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.navigation.settings import Settings

_COLDEST = 1e-9  # a lower temperature would overflow


def chances(values: Floats, allowed: Bools, settings: Settings, progress: float) -> Floats:
    """The chance of each action, `progress` of the way through training.

    R-max is greedy: its optimism is already in the values.
    """
    temperature = _falling(settings.temperature, progress)
    behind = _behind(values, allowed, settings, progress)
    if settings.exploration == "softmax" and temperature:
        return _shares(np.exp(np.maximum(behind * (1 / max(temperature, _COLDEST)), -30)) * allowed)
    epsilon = _falling(settings.epsilon, progress) if settings.exploration == "epsilon-greedy" else 0.0
    return (1 - epsilon) * _shares(behind == 0) + epsilon * _shares(allowed)


def greedy(values: Floats, allowed: Bools, settings: Settings, rng: np.random.Generator) -> Ints:
    """The action that was likeliest at the end of training. Ties are drawn."""
    return draw(_behind(values, allowed, settings, progress=1) == 0, rng)


def draw(weights: Floats | Bools, rng: np.random.Generator) -> Ints:
    """One action for each unit, with chances in proportion to these weights."""
    mounting = np.cumsum(weights, axis=0, dtype=np.float32)
    mark = (1 - rng.random(weights.shape[1], np.float32)) * mounting[-1]
    actions: Ints = (mounting < mark).sum(axis=0)
    return actions


def attack_bonus(settings: Settings, progress: float) -> float:
    """Under softmax an attack weighs as much as half of the moves, or those would win by their number."""
    if settings.exploration != "softmax":
        return 0
    return _falling(settings.temperature, progress) * math.log(settings.directions / 2)


def _behind(values: Floats, allowed: Bools, settings: Settings, progress: float) -> Floats:
    """How far each action is behind the best."""
    values = np.where(allowed, values, -np.inf)
    values[settings.directions :] += attack_bonus(settings, progress)
    behind: Floats = values - values.max(axis=0)
    return behind


def _falling(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


def _shares(weights: Floats | Bools) -> Floats:
    shares: Floats = weights / weights.sum(axis=0, dtype=np.float32)
    return shares
