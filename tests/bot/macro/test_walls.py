import numpy as np
import pytest

from broodcase.bot.macro import grids, walls
from broodcase.game.map import Tile
from tests.bot.macro.test_placement import flood

OUTSIDE = Tile(0, 8)


def squares(open_tiles):
    """By top-left tile, where something two tiles wide fits."""
    return grids.covers(open_tiles, 2, 2)


@pytest.mark.parametrize("seed", range(10))
def test_a_corridor_built_full_keeps_a_wide_gate_and_no_pocket(seed):
    rng = np.random.default_rng(seed)
    solid, built = np.ones((24, 18), np.bool_), np.zeros((24, 18), np.bool_)
    solid[:, 4 : rng.integers(11, 18)] = False
    level, placed = ~solid, 0
    for _ in range(30):
        size = Tile(*rng.choice([(2, 2), (3, 2), (4, 3)]).tolist())
        free = ~solid
        free[:5] = free[-5:] = False
        cost = walls.wall_cost(rng.random(solid.shape) * 100, size, solid)
        if tile := walls.Ways(solid, built, level, OUTSIDE).cheapest_site(
            grids.covers(free, *size), cost, size
        ):
            site = np.s_[tile.x : tile.x + size.x, tile.y : tile.y + size.y]
            solid[site] = built[site] = True
            placed += 1
    assert placed >= 4
    assert (flood(~solid, OUTSIDE) == ~solid).all()
    assert flood(squares(~solid), OUTSIDE)[-2].any()
