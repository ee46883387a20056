from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.engine.batch import Batch
from broodcase.engine.match import Match
from broodcase.game.commands import move
from broodcase.game.geometry import centre_of
from broodcase.game.ids import Race, UnitType
from broodcase.game.tables import UNITS
from broodcase.lab.maps import flat_map, load_map
from tests.engine.scenes import Scene

KINDS = [UnitType.Protoss_Dragoon, UnitType.Protoss_Zealot, UnitType.Terran_Vulture, UnitType.Zerg_Zergling]


def plain_reach(walkable, cells, start):
    """Where the top left of a square of walk cells can get to, one cell at a time."""
    fits = np.lib.stride_tricks.sliding_window_view(walkable, (cells, cells)).all(axis=(2, 3))
    places = set(map(tuple, np.argwhere(fits).tolist()))
    reached, waiting = {start}, [start]
    while waiting:
        x, y = waiting.pop()
        new = places & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - reached
        reached |= new
        waiting += new
    return reached


@given(st.integers(0, 10_000), st.sampled_from(KINDS))
def test_a_unit_gets_wherever_a_plain_search_finds_a_way(seed, kind):
    rng = np.random.default_rng(seed)
    walkable = np.ones((96, 96), np.bool_)
    for _ in range(16):
        (x, y), (width, height) = (
            rng.integers(0, 96, 2),
            rng.permutation([rng.integers(4, 8), rng.integers(4, 50)]),
        )
        walkable[x : x + width, y : y + height] = False
    walkable[:4, :4] = True
    places = sorted(plain_reach(walkable, 4, (0, 0)))
    corner = np.array([UNITS.left[kind], UNITS.up[kind]])
    goals = 8 * np.array(places)[rng.integers(len(places), size=8)] + corner
    batch = Batch(replace(flat_map((24, 24)), walkable=walkable), len(goals), 1)
    batch.reset(np.arange(len(goals)), [(kind, 0, *corner)], seed)
    batch.command([(game, *move(0, *goal)) for game, goal in enumerate(goals)])
    batch.step(1500)
    assert np.hstack([batch.x, batch.y]).tolist() == goals.tolist()


def march(game_map, seed=0):
    match = Match(game_map, (Race.Protoss, Race.Protoss), seed=seed, starts=(game_map.starts[0], None))
    start, goal = (centre_of(UnitType.Protoss_Nexus, game_map.starts[i]) for i in (0, -1))
    army = [match.spawn(KINDS[i % 4], 0, *start) for i in range(60)]
    match.command(0, [move(unit, *goal) for unit in army])
    for _ in range(6):
        match.step(500)
        units = match.frame(0).mine.army
        left, top = units.x - UNITS.left[units.type], units.y - UNITS.up[units.type]
        right, bottom = units.x + UNITS.right[units.type], units.y + UNITS.down[units.type]
        for a, b in combinations(
            zip(left.tolist(), top.tolist(), right.tolist(), bottom.tolist(), strict=True), 2
        ):
            assert max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) > 0
    assert units.is_idle.all()
    assert units.distance_to(*goal).max() < 420


def test_sixty_units_cross_a_map_and_never_overlap():
    march(load_map("medium"))


def test_so_they_do_on_ladder_maps(shared):
    for path in sorted((shared / "bwapi" / "frames").glob("*.bin"))[::3]:
        march(load_map(path))


@pytest.mark.parametrize("seed", [2, 5])
def test_no_unit_gives_up_in_the_queue_at_a_ramp(shared, seed):
    march(load_map(shared / "bwapi" / "frames" / "(4)Icarus.scm_frame0_buffer.bin"), seed)


@pytest.mark.parametrize(
    ("start", "goal", "passes"),  # where OpenBW's drone is after 40 and 80 frames
    [
        ((1593, 1212), (1200, 1129), [(1455, 1212), (1283, 1147)]),
        ((1317, 855), (1592, 1201), [(1416, 954), (1572, 1046)]),
        ((1260, 1020), (2100, 1000), [(1373, 1084), (1571, 1084)]),
        ((1672, 1019), (1092, 423), [(1572, 919), (1477, 759)]),
    ],
)
def test_of_equally_long_ways_a_unit_takes_the_one_that_the_game_does(start, goal, passes):
    batch = Batch(flat_map(), 1, 1, (0, 0))
    batch.reset([0], [(UnitType.Zerg_Drone, 0, *start, 64)], [0])
    batch.command([(0, *move(0, *goal))])
    for place in passes:
        batch.step(40)
        assert (batch.x[0, 0], batch.y[0, 0]) == pytest.approx(place, abs=3)


@pytest.mark.parametrize("blocker", ["resource_mineral_field", "supply_depot"])
def test_a_wall_stops_a_unit_until_a_piece_of_it_goes(blocker):
    scene = Scene(flat_map((32, 16)))
    owner, step = (None, 32) if "mineral" in blocker else (0, 64)
    wall = [scene.put(blocker, owner, 512, y + step // 2) for y in range(0, 512, step)]
    dragoon = scene.put("dragoon", 0, 100, 100)
    scene.order("Move", dragoon, x=900, y=100)
    scene.step(600)
    assert scene.row(dragoon)["is_idle"]
    assert 400 < scene.row(dragoon)["x"] < 512
    scene.match.kill(wall[-2])
    scene.order("Move", dragoon, x=900, y=100)
    scene.until(lambda: scene.row(dragoon)["x"] == 900, limit=400)


def test_zerglings_surround_their_target():
    scene = Scene()
    target = scene.dummy("medic", 1200, 1000, hp=100_000)
    for i in range(6):
        scene.order("Attack_Unit", scene.put("zergling", 0, 1100 - 20 * i, 1000), target)
    scene.step(150)
    assert scene.mine("zergling").is_attacking.all()


@pytest.mark.parametrize(
    ("start", "goal", "first_step"),
    [((800, 300), (981, 481), (64, 64)), ((900, 500), (1081, 681), (64, 0))],
    ids=["within a region", "past a region's corner"],
)
def test_a_path_on_open_ground_bends_to_keep_to_its_regions(start, goal, first_step):
    scene = Scene()
    marine = scene.put("marine", 0, *start)
    scene.order("Move", marine, x=goal[0], y=goal[1])
    scene.until(lambda: scene.row(marine)["x"] >= start[0] + 64)
    assert scene.row(marine)["y"] - start[1] == pytest.approx(first_step[1], abs=3)
    scene.until(lambda: (scene.row(marine)["x"], scene.row(marine)["y"]) == goal, 80)


@pytest.mark.parametrize("shift_px", range(0, 32, 8))
def test_a_dragoon_goes_round_two_walls_whose_corners_leave_a_diagonal_gap_too_small(shift_px):
    walkable, corner = flat_map().walkable.copy(), (1000 + shift_px) // 8
    walkable[corner - 60 : corner, corner - 60 : corner] = False
    walkable[corner + 3 : corner + 63, corner + 3 : corner + 63] = False
    scene = Scene(replace(flat_map(), walkable=walkable))
    dragoon = scene.put("dragoon", 0, 1200, 800)
    scene.order("Move", dragoon, x=800, y=1200)
    scene.until(lambda: (scene.row(dragoon)["x"], scene.row(dragoon)["y"]) == (800, 1200), 600)
