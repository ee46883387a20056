import numpy as np
import pytest

from broodcase.errors import InputError
from broodcase.lab.maps import load_map
from tests.mapfiles.making import (
    ASHWORLD,
    BUSH,
    CLIFF,
    DIRT,
    PLATEAU,
    ROCKS,
    SLOPE,
    SUMMIT,
    tileset,
    write_game_data,
    write_map,
)

ROW = DIRT, PLATEAU, SUMMIT, BUSH, SLOPE, ROCKS, CLIFF


@pytest.fixture
def varied(tmp_path):
    """An ashworld map, of which the built-in table knows nothing, with one of each tile in its row 20."""
    tiles = np.full((64, 48), DIRT)
    tiles[: len(ROW), 20] = ROW
    return write_map(tmp_path / "varied.scx", tiles=tiles, era=ASHWORLD)


def test_the_users_tilesets_give_the_terrain(varied, tmp_path):
    game_map = load_map(varied, write_game_data(tmp_path / "game", "STARDAT.MPQ"))
    assert game_map.height[: len(ROW), 20].tolist() == [0, 2, 4, 1, 0, 0, 0]
    assert game_map.buildable[: len(ROW), 20].tolist() == [True] * 5 + [False] * 2
    assert np.argwhere(~game_map.walkable[:, :184]).tolist() == [
        [x, y] for x in (25, 26, 27) for y in range(80, 84)
    ]


def test_the_ground_behind_the_console_is_closed(tmp_path):
    game_map = load_map(write_map(tmp_path / "flat.scx"))
    assert game_map.buildable.sum(axis=0).tolist() == [64] * 46 + [54, 0]
    assert not game_map.buildable[[4, 59], 46].any()
    assert np.array_equal(game_map.walkable, np.kron(game_map.buildable, np.ones((4, 4))))


def test_a_patchs_tileset_is_taken_before_the_original(varied, tmp_path):
    write_game_data(tmp_path, "StarDat.mpq")
    write_game_data(tmp_path, "patch_rt.mpq", files={"vf4": b"\1\0" * 16 * 7})
    assert not load_map(varied, tmp_path).height.any()


@pytest.mark.parametrize("subfolder", [".", "TileSet"])
def test_tilesets_may_be_loose_files(varied, tmp_path, subfolder):
    (tmp_path / subfolder).mkdir(exist_ok=True)
    for suffix, data in tileset().items():
        (tmp_path / subfolder / f"AshWorld.{suffix}").write_bytes(data)
    assert load_map(varied, tmp_path).height[1, 20] == 2


def test_a_tile_that_the_table_lacks_is_refused_with_what_to_supply(tmp_path):
    tiles = np.full((64, 48), DIRT)
    tiles[9, 30] = 0x7FF0
    with pytest.raises(InputError, match=r"odd\.scx: 1 of its jungle tiles.*\[9, 30\].*--game-data"):
        load_map(write_map(tmp_path / "odd.scx", tiles=tiles))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "Jungle"}, r"has no ashworld\.cv5"),
        ({"files": tileset() | {"cv5": b"short"}}, r"ashworld\.cv5 is damaged"),
        ({"files": tileset() | {"cv5": tileset()["cv5"][: 4 * 52]}}, r"\[5, 20\].*not in the tileset"),
        ({"files": tileset() | {"vf4": tileset()["vf4"][: 6 * 32]}}, r"\[4, 20\].*not in the tileset"),
    ],
)
def test_game_data_that_cannot_tell_is_refused(varied, tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        load_map(varied, write_game_data(tmp_path / "game", **changes))


def test_a_missing_folder_or_damaged_archive_is_named(varied, tmp_path):
    with pytest.raises(InputError, match="nowhere: No such file"):
        load_map(varied, tmp_path / "nowhere")
    (tmp_path / "BrooDat.mpq").write_bytes(b"junk")
    with pytest.raises(InputError, match=r"BrooDat\.mpq: damaged"):
        load_map(varied, tmp_path)
