"""The six attributes of Wender and Watson's Table 1."""

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.tables import UNITS
from broodcase.game.threats import GROUND, MAX_LIFE, THREATS
from broodcase.navigation.attribute import Attribute, ordered
from broodcase.navigation.influence import CELL_PX, SIDE_CELLS, InfluenceMaps

_MOST_DAMAGE = 127


def _target_cell(maps: InfluenceMaps) -> Ints:
    x, y = maps.actors.goal_dx / CELL_PX, maps.actors.goal_dy / CELL_PX
    half = SIDE_CELLS // 2
    shrink = half / np.maximum(np.maximum(np.abs(x), np.abs(y)), half)
    return np.asarray((np.rint(x * shrink) + half) * SIDE_CELLS + np.rint(y * shrink) + half, np.intp)


def _cell_unlikeness() -> Floats:
    """The paper's four levels: equal, near, far apart, and influence against none."""
    damage = np.arange(_MOST_DAMAGE + 1)
    apart = np.abs(damage[:, None] - damage)
    return np.where((damage[:, None] > 0) != (damage > 0), 3, np.sign(apart) + (apart > 10)) / 3


def _target_unlikeness() -> Floats:
    x, y = np.divmod(np.arange(SIDE_CELLS**2), SIDE_CELLS)
    apart: Floats = np.hypot(x[:, None] - x, y[:, None] - y)
    return apart / float(apart.max())


def _type_unlikeness() -> Floats:
    """The mean of the relative differences in speed, health and range, and of whether only one flies."""
    traits = np.array([UNITS.top_speed, MAX_LIFE, THREATS.range_px[:, GROUND], UNITS.is_flyer], np.float32)
    a, b = traits[:, :, None], traits[:, None]
    unlikeness: Floats = (np.abs(a - b) / np.maximum(np.maximum(a, b), 1)).mean(axis=0)
    return unlikeness


def _last_quarter(maps: InfluenceMaps) -> Ints:
    result: Ints = np.maximum(maps.actors.memory.action.take(maps.actors.key), 0) * 4 // len(maps.east) % 4
    return result


PAPER_ATTRIBUTES = {
    "ally map": Attribute(
        lambda maps: np.minimum(maps.square(maps.allies), _MOST_DAMAGE),
        _cell_unlikeness(),
        cells=SIDE_CELLS**2,
    ),
    "enemy map": Attribute(
        lambda maps: np.minimum(maps.square(maps.enemies), _MOST_DAMAGE),
        _cell_unlikeness(),
        cells=SIDE_CELLS**2,
    ),
    "accessibility map": Attribute(lambda maps: maps.square_access, ordered(2), cells=SIDE_CELLS**2),
    "unit type": Attribute(lambda maps: maps.actors.type, _type_unlikeness()),
    "last action": Attribute(_last_quarter, np.array([np.roll([0, 0.5, 1, 0.5], turn) for turn in range(4)])),
    "target cell": Attribute(_target_cell, _target_unlikeness()),
}
