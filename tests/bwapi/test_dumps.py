import json
import zlib
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from broodcase.bwapi.dumps import MAX_DUMP_BYTES, read_dump, read_map, save_dump, unpack_dump
from broodcase.bwapi.layout import GAME_DATA, PLAYER_DATA, REGION_DATA, map_fields
from broodcase.bwapi.reader import FrameReader
from broodcase.errors import InputError
from broodcase.game.ids import EventType, UnitType
from broodcase.game.tables import UNITS
from broodcase.lab.maps import load_map
from tests.bwapi.staging import MAP, staged_memory


def names(kind, values):
    return Counter(kind(value).name for value in values)


def test_every_dump_decodes_to_its_expected_json(shared):
    folder = shared / "bwapi" / "frames"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["dumps"]
    assert sorted(expected) == sorted(path.name for path in folder.glob("*.bin"))
    for name, facts in expected.items():
        data = map_fields(unpack_dump(folder / name))
        frame = FrameReader(data).read()
        match, game_map, neutrals = frame.match, frame.match.map, frame.match.map.neutrals
        is_mineral = UNITS.is_mineral[neutrals["type"]]
        is_geyser = neutrals["type"] == UnitType.Resource_Vespene_Geyser
        decoded = {
            "client_version": data["client_version"],
            "frame": frame.number,
            "map_file": data["mapFileName"].item().partition(b"\0")[0].decode(),
            "map_name": game_map.name,
            "map_hash": game_map.hash,
            "size_tiles": list(game_map.size_tiles),
            "start_locations": [list(start) for start in game_map.starts],
            "self_id": match.self_id,
            "enemy_id": match.enemy_id,
            "neutral_id": match.neutral_id,
            "own_race": match.race.name,
            "enemy_race": match.enemy_race.name,
            "own_start": list(match.start),
            "minerals": frame.player.minerals,
            "own_units": names(UnitType, frame.mine.type),
            "mineral_fields": is_mineral.sum(),
            "geysers": is_geyser.sum(),
            "other_units": names(UnitType, neutrals["type"][~is_mineral & ~is_geyser]),
            "initial_unit_count": data["initialUnitCount"],
            "existing_units": len(frame.units),
            "walkable_minitiles": game_map.walkable.sum(),
            "buildable_tiles": game_map.buildable.sum(),
            "latency_frames": match.latency_frames,
            "events": names(EventType, frame.events["type"]),
        }
        assert decoded == {key: facts[key] for key in decoded}, name
        assert np.array_equal(frame.neutral.resources, neutrals["resources"])
        assert np.median(neutrals["resources"][is_mineral]) == 1500, name


def test_layout_is_that_of_bwapis_headers(shared):
    structs = json.loads((shared / "bwapi" / "bwapi-4.4.0-layout.json").read_text())["structs"]
    for name, dtype in ("GameData", GAME_DATA), ("PlayerData", PLAYER_DATA), ("RegionData", REGION_DATA):
        theirs = {field["name"]: (field["offset"], field["size"]) for field in structs[name]["fields"]}
        ours = {field: (offset, kind.itemsize) for field, (kind, offset) in dtype.fields.items()}
        assert ours == {field: theirs[field] for field in ours}
        assert dtype.itemsize == structs[name]["size"]


@pytest.fixture(scope="module")
def packed():
    return zlib.compress(staged_memory()[0], 1)


@pytest.mark.parametrize("trim", [slice(None), slice(2, -4)], ids=["zlib", "deflate"])
def test_reads_both_compressions(tmp_path, packed, trim):
    (tmp_path / "map.bin").write_bytes(packed[trim])
    game_map = read_dump(tmp_path / "map.bin")
    assert (game_map.name, game_map.hash, game_map.starts) == (MAP.name, MAP.hash, MAP.starts)
    for field in "walkable", "buildable", "height", "neutrals":
        assert np.array_equal(getattr(game_map, field), getattr(MAP, field))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda packed: b"", "does not unpack"),
        (lambda packed: b"name: a map\n", "not a frame-0 dump"),
        (lambda packed: packed[:-1], "does not unpack"),
        (lambda packed: zlib.compress(bytes(GAME_DATA.itemsize + 1), 1), "does not unpack"),
        (lambda packed: bytes(MAX_DUMP_BYTES + 1), "larger than 8 MB"),
    ],
)
def test_refuses_what_is_not_a_dump(tmp_path, packed, spoil, cause):
    (tmp_path / "map.bin").write_bytes(spoil(packed))
    with pytest.raises(InputError, match=rf"map\.bin: {cause}"):
        read_dump(tmp_path / "map.bin")


def test_names_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"nowhere\.bin: No such file"):
        read_dump(tmp_path / "nowhere.bin")


@settings(max_examples=40)
@given(
    st.sampled_from(
        ["mapWidth", "mapHeight", "startLocationCount", "startLocations", "eventCount", "type", "x"]
    ),
    st.integers(-(2**31), 2**31 - 1) | st.integers(-2, 300),
)
def test_a_spoilt_field_gives_a_sound_map_or_a_refusal(field, value):
    _, data = staged_memory()
    (data[field] if field in data else data["units"][field])[()] = value
    try:
        game_map = read_map(data)
    except InputError:
        return
    assert game_map.walkable.shape == tuple(4 * side for side in game_map.size_tiles)
    assert all(game_map.height[start] >= 0 for start in game_map.starts)
    assert (UNITS.max_hp[game_map.neutrals["type"]] >= 0).all()
    assert ((game_map.neutrals["x"] >= 0) & (game_map.neutrals["x"] < game_map.size_px.x)).all()


def test_a_saved_map_reads_back_the_same(tmp_path):
    game_map = replace(load_map("blocked"), name="../투혼 1.3")
    path = save_dump(game_map, tmp_path)
    assert path == tmp_path / f"투혼-1-3-{game_map.hash[:8]}.bin"
    for field, value in vars(load_map(path)).items():
        assert np.array_equal(value, getattr(game_map, field)), field
