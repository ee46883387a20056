"""What the fog of war shows among cliffs and tall doodads."""

import dataclasses

import numpy as np
import pytest

from broodcase.game.ids import UnitType
from broodcase.game.tables import UNITS
from broodcase.lab.maps import flat_map
from tests.engine.scenes import Scene


def with_heights(height):
    return dataclasses.replace(flat_map(), height=height.astype(flat_map().height.dtype))


def plain_sight(height, x, y, radius):
    """Tile by tile, outward from the unit."""
    seen = np.zeros(height.shape, bool)

    def lets_through(dx, dy):
        level = height[x + dx, y + dy]
        return seen[x + dx, y + dy] and level % 2 == 0 and level // 2 <= height[x, y] // 2

    steps = range(-radius, radius + 1)
    for dx, dy in sorted(((dx, dy) for dx in steps for dy in steps), key=lambda at: max(map(abs, at))):
        near, far = sorted((abs(dx), abs(dy)))
        if (
            0 <= x + dx < height.shape[0]
            and 0 <= y + dy < height.shape[1]
            and far * (far - 1) + near**2 < radius**2
        ):
            back_x, back_y = dx - np.sign(dx), dy - np.sign(dy)
            straight = (
                (back_x, dy) if abs(dx) > abs(dy) else (dx, back_y) if abs(dy) > abs(dx) else (back_x, back_y)
            )
            seen[x + dx, y + dy] = far <= 1 or lets_through(back_x, back_y) or lets_through(*straight)
    return seen


@pytest.mark.parametrize("seed", range(12))
def test_a_walker_sees_what_a_plain_spread_of_sight_reaches(seed):
    rng = np.random.default_rng(seed)
    height = rng.choice([0, 1, 2, 4], flat_map().height.shape, p=[0.7, 0.05, 0.15, 0.1])
    x, y = rng.choice([0, 5, 40, 95]), rng.choice([0, 7, 30, 63])
    kind = rng.choice([UnitType.Zerg_Zergling, UnitType.Terran_Marine, UnitType.Terran_Ghost])
    scene = Scene(with_heights(height))
    scene.put(UnitType(kind).name, 0, 32 * x + 16, 32 * y + 16)
    expected = plain_sight(height, x, y, UNITS.sight_px[kind] // 32 + 1)
    assert (scene.match.frame(0).visible == expected).all()


@pytest.mark.parametrize(("watcher", "is_seen"), [("marine", False), ("wraith", True)])
def test_a_ridge_hides_the_low_ground_behind_it_except_from_the_air(watcher, is_seen):
    height = np.zeros(flat_map().height.shape)
    height[33] = 2
    scene = Scene(with_heights(height))
    scene.put(watcher, 0, 1000, 1000)
    assert (scene.row(scene.dummy("zealot", 1150, 1000), 0) is not None) == is_seen
