import json
import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from broodcase.config.maps import MapConfig, generate
from broodcase.game.geometry import footprint
from broodcase.game.ids import UnitType
from broodcase.game.map import NEUTRAL_ROW, Point, Tile
from broodcase.game.terrain import Terrain, analyse
from broodcase.game.terrain.bases import DEPOT
from broodcase.lab.maps import load_map

WEST, EAST = Point(200, 100), Point(1300, 100)


def divided(gap_tiles, **more):
    """Two fields, and a wall between them with a gap at y = 12."""
    ground = [{"paint": "wall", "rect": [22, 0, 4, 24]}, {"paint": "low", "rect": [22, 12, 4, gap_tiles]}]
    return generate(MapConfig(size=(48, 24), ground=ground, **more))


def with_neutral(game_map, kind, x, y, resources=0):
    neutrals = np.append(game_map.neutrals, np.array([(900, kind, x, y, resources)], NEUTRAL_ROW))
    return Terrain(replace(game_map, neutrals=neutrals))


def test_ladder_maps_have_bwems_bases_and_a_natural_behind_a_choke(shared):
    folder = shared / "bwapi/frames"
    for name, expected in json.loads((folder / "expected.json").read_text())["dumps"].items():
        if "bwem" not in expected:
            continue
        terrain = analyse(load_map(folder / name))
        assert len(terrain.bases) == expected["bwem"]["bases"], name
        assert all(terrain.map.buildable[footprint(DEPOT, base.tile)].all() for base in terrain.bases)
        for start in map(terrain.base_at, terrain.map.starts):
            natural = terrain.natural_of(start)
            assert (len(start.minerals), len(start.geysers), len(natural.geysers)) == (9, 1, 1), name
            assert terrain.ground_distance(natural.centre, start.centre) < 1900, name
            assert 1 <= len(terrain.chokes_between(start.centre, natural.centre)) <= 2, name


@pytest.mark.parametrize(("gap_tiles", "fits"), [(0.75, False), (1, True)])
def test_a_gap_is_open_when_a_dragoon_fits(gap_tiles, fits):
    terrain = analyse(divided(gap_tiles))
    assert terrain.connected(WEST, EAST) == fits
    assert math.isfinite(terrain.ground_distance(WEST, EAST)) == bool(terrain.path(WEST, EAST)) == fits
    assert terrain.blockers_between(WEST, EAST) == ()


def test_the_way_goes_through_the_choke():
    terrain = analyse(divided(3))
    (choke,) = terrain.chokes_between(WEST, EAST)
    assert choke.width_px == 96
    assert math.dist(choke.centre, (24 * 32, 13.5 * 32)) <= 64
    assert set(choke.areas) == {terrain.area[2, 2], terrain.area[45, 2]}
    length = sum(math.dist(a, b) for a, b in pairwise(terrain.path(WEST, EAST)))
    assert length == pytest.approx(terrain.ground_distance(WEST, EAST), rel=0.03)


def test_waypoints_bring_units_from_anywhere_to_the_goal():
    terrain = analyse(divided(3))
    places = [Point(200, 100), Point(-50, 9000), Point(740, 50)]
    first = terrain.waypoint(places[0], EAST, 200)
    assert 200 <= terrain.ground_distance(WEST, EAST) - terrain.ground_distance(first, EAST) < 245
    for _ in range(8):
        places = [terrain.waypoint(place, EAST, 200) for place in places]
        assert all(terrain.passable[place.tile] for place in places)
    assert set(places) == {EAST}


def test_nearest_passable_moves_only_what_is_in_a_wall():
    terrain = analyse(divided(3))
    assert terrain.nearest_passable(WEST) == WEST
    assert terrain.nearest_passable(Point(720, 112)) == Point(688, 112)


@pytest.mark.parametrize("amount", [8, 1500])
def test_mining_out_the_blockers_opens_the_way_in_a_new_terrain(amount):
    terrain = analyse(divided(6, mineral_walls=[{"rect": [22, 12, 4, 6], "amount": amount}]))
    terrain.keep([EAST])
    blockers = terrain.blockers_between(WEST, EAST)
    assert 2 <= len(blockers) <= 6
    assert terrain.map.neutrals["x"][blockers[0]] < terrain.map.neutrals["x"][blockers[-1]]
    opened = terrain.without(blockers)
    assert opened.connected(WEST, EAST)
    assert (opened.distance_field(EAST) == Terrain(opened.map).distance_field(EAST)).all()
    assert terrain.ground_distance(WEST, EAST) == math.inf


def test_buildings_block_and_critters_do_not():
    at = 24 * 32, 13 * 32 + 16
    assert with_neutral(divided(3), UnitType.Critter_Ursadon, *at).connected(WEST, EAST)
    assert with_neutral(divided(3), UnitType.Special_Psi_Disrupter, *at).blockers_between(WEST, EAST) == (
        900,
    )


def test_a_small_patch_on_a_site_is_its_blocker():
    game_map = divided(3, bases=[{"at": [8, 10], "patches": 9}])
    (base,) = with_neutral(game_map, UnitType.Resource_Mineral_Field, 320, 368, resources=8).bases
    assert (base.tile, base.blockers, len(base.minerals)) == (Tile(8, 10), (900,), 9)


def test_a_map_that_is_all_wall_has_no_ways():
    terrain = analyse(generate(MapConfig(size=(8, 8), ground=[{"paint": "wall", "rect": [0, 0, 8, 8]}])))
    assert (terrain.bases, terrain.chokes, terrain.passable.any()) == ((), (), False)
    assert terrain.path(Point(0, 0), Point(200, 200)) == []


def test_a_later_match_on_one_map_has_its_own_ids_for_the_neutrals():
    game_map = divided(3, bases=[{"at": [8, 10], "start": True}])
    renumbered = game_map.neutrals.copy()
    renumbered["id"] += 100
    first, later = analyse(game_map), analyse(replace(game_map, neutrals=renumbered))
    assert later.bases[0].minerals == tuple(patch + 100 for patch in first.bases[0].minerals) != ()
    assert analyse(replace(game_map)) is first
