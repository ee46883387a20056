import heapq

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from broodcase.game.terrain.tile_graph import (
    FAR,
    STEP_PX,
    STEPS,
    TileGraph,
    components,
    links_within,
    nearest,
)


@st.composite
def grids(draw):
    shape = draw(st.tuples(st.integers(2, 14), st.integers(2, 14)))
    tiles = np.random.default_rng(draw(st.integers(0, 2**32))).random(shape) < draw(st.floats(0.4, 0.95))
    tiles[0, 0] = True
    return tiles


def dijkstra(tiles):
    distance = np.full(tiles.shape, FAR)
    waiting = [(0, 0, 0)]
    while waiting:
        px, x, y = heapq.heappop(waiting)
        if 0 <= x < tiles.shape[0] and 0 <= y < tiles.shape[1] and tiles[x, y] and px < distance[x, y]:
            distance[x, y] = px
            for (dx, dy), cost in zip(STEPS, STEP_PX, strict=True):
                heapq.heappush(waiting, (px + cost, x + dx, y + dy))
                heapq.heappush(waiting, (px + cost, x - dx, y - dy))
    return distance


@given(grids())
def test_distances_are_dijkstras_and_lead_downhill_to_the_goal(tiles):
    start = np.full(tiles.shape, FAR)
    start[0, 0] = 0
    graph = TileGraph(links_within(tiles))
    distance = graph.spread(start)
    assert (distance == dijkstra(tiles)).all()
    on_the_way = np.flatnonzero((distance > 0) & (distance < FAR))
    gained = distance.take(on_the_way) - distance.take(graph.downhill(distance, on_the_way))
    assert set(gained) <= set(STEP_PX)


@given(grids())
def test_a_component_is_what_can_be_reached(tiles):
    labels, sizes = components(links_within(tiles))
    reached = dijkstra(tiles) < FAR
    assert ((labels == labels[0, 0]) == reached).all()
    assert sizes[0, 0] == reached.sum()


@given(grids())
def test_nearest_matches_a_scan(tiles):
    distance, index = nearest(tiles)
    for tile in np.ndindex(tiles.shape):
        short, long = np.sort(abs(np.argwhere(tiles) - tile)).T
        scan = 45 * short + 32 * (long - short)
        assert distance[tile] == scan.min() == scan[np.flatnonzero(tiles) == index[tile]].item()
