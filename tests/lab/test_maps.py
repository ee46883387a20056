import pytest

from broodcase.config.loading import shipped_names
from broodcase.errors import InputError
from broodcase.game.terrain import analyse
from broodcase.lab.maps import load_map


def rush_px(name):
    terrain = analyse(load_map(name))
    return terrain.ground_distance(terrain.bases[0].centre, terrain.bases[1].centre)


@pytest.mark.parametrize("name", shipped_names("maps"))
def test_every_start_is_alike_and_on_high_ground_above_its_natural(name):
    terrain = analyse(load_map(name))
    walks = []
    for start in map(terrain.base_at, terrain.map.starts):
        natural = terrain.natural_of(start)
        assert [len(ids) for ids in (start.minerals, start.geysers, natural.minerals)] == [9, 1, 7]
        assert terrain.map.height[start.tile] > terrain.map.height[natural.tile]
        assert (terrain.map.buildable & (terrain.area == start.area)).sum() > 800
        (ramp,) = terrain.chokes_between(start.centre, natural.centre)
        assert 80 <= ramp.width_px <= 128
        walks.append(terrain.ground_distance(start.centre, natural.centre))
    assert max(walks) - min(walks) < 100


def test_the_maps_are_as_their_names_say():
    assert rush_px("close") + 1000 < rush_px("medium") < rush_px("far") - 1000
    terrain = analyse(load_map("BLOCKED"))
    ends = terrain.bases[0].centre, terrain.bases[1].centre
    assert not terrain.connected(*ends)
    assert terrain.without(terrain.blockers_between(*ends)).connected(*ends)


def test_a_users_file_is_painted_in_order_and_mirrored(tmp_path):
    path = tmp_path / "Mesa.YML"
    text = """
    Size: [40, 20]
    symmetry: Left-Right
    ground:
      - {paint: HIGH, polygon: [[0, 0], [10, 0], [10, 20], [0, 20]]}
      - {paint: ramp, line: [[8, 10], [12, 10]]}
      - {paint: wall, circle: [20, 3, 2]}
    """
    path.write_text(text, encoding="utf-16", newline="\r\n")
    game_map = load_map(path)
    assert game_map.name == "Mesa"
    assert game_map.height[[2, 20, 37], 5].tolist() == [2, 0, 2]
    walkable = game_map.walkable[2::4, 2::4]
    assert [walkable[tile] for tile in [(10, 3), (10, 10), (29, 3), (29, 10), (20, 3)]] == [0, 1, 0, 1, 0]
    assert not game_map.buildable[10, 10]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ground: [{paint: wal, rect: [0, 0, 1, 1]}]", "did you mean 'wall'"),
        ("ground: [{paint: wall}]", "exactly one of"),
        ("size: [300, 64]", "size.0: .* 256"),
        ("bases: [{at: [2, 20]}]", r"bases.0: the mineral patch at \[-3, 20\] lies off the map"),
        ("bases: [{at: [9, 9], gas: west}]", "bases.0: the geyser .* overlaps"),
        (
            "bases: [{at: [9, 9]}]\nground: [{paint: rough, rect: [9, 9, 1, 1]}]",
            "depot .* not on open ground",
        ),
        ("bases: [{at: [9, 9]}]\nmineral_walls: [{rect: [15, 9, 2, 1]}]", "depot .* within 3 tiles"),
        ("mineral_walls: [{rect: [0, 0, 64, 64]}]", "at most 1,000 resources"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(InputError, match=rf"bad.yaml:\d+: .*{message}"):
        load_map(tmp_path / "bad.yaml")
