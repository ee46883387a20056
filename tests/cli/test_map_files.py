import json

import numpy as np
import pytest

from broodcase.game.ids import UnitType
from broodcase.lab.maps import load_map
from tests.bwapi.staging import private_table
from tests.cli.test_connect import serve
from tests.mapfiles.making import ASHWORLD, TWO_BASES, unit, write_game_data, write_map

SHORT = "--frames", 200, "--json"


@pytest.fixture
def ash(tmp_path):
    """A map that cannot be played without game data, in a folder of its own."""
    (tmp_path / "maps").mkdir()
    fighters = unit(UnitType.Protoss_Dragoon, 0, 800, 700), unit(UnitType.Terran_Marine, 1, 1000, 700)
    return write_map(tmp_path / "maps" / "(2)Ash.scx", units=[*TWO_BASES, *fighters], era=ASHWORLD)


@pytest.fixture
def game_data(tmp_path):
    return write_game_data(tmp_path / "game")


@pytest.mark.parametrize(
    "command",
    [
        ("play", *SHORT, "--map"),
        ("arena", *SHORT, "--games", 1, "--maps"),
        ("replay", "--games", 1, "--json", "--scenario"),
    ],
    ids=lambda command: command[0],
)
def test_a_map_that_the_table_lacks_is_refused_until_game_data_is_given(cli, ash, game_data, command):
    refusal = cli(*command, ash)
    assert refusal.code == 1
    assert "(2)Ash.scx" in refusal.err
    assert "pass --game-data" in refusal.err
    assert json.loads(cli(*command, ash, "--game-data", game_data).out)


def test_game_data_may_be_set_once_in_the_environment(cli, ash, game_data, monkeypatch):
    monkeypatch.setenv("BROODCASE_GAME_DATA", str(game_data))
    assert json.loads(cli("play", "--map", ash, *SHORT).out)["frames"] == 200


def test_game_data_that_is_no_folder_is_refused_on_any_map(cli, tmp_path):
    assert "nowhere: not a folder" in cli("play", "--game-data", tmp_path / "nowhere").err


def test_a_folder_stands_for_the_maps_in_it(cli, ash, game_data):
    write_map(ash.with_name("Dirt.SCM"), era=ASHWORLD)
    ash.with_name("notes.txt").write_text("not a map")
    ash.with_name("._Dirt.SCM").write_text("left by macOS")
    options = "--opponents", "idle", "--games", 6, "--jobs", 1, "--game-data", game_data
    result = json.loads(cli("arena", "--maps", f"{ash.parent},close", *options, *SHORT).out)
    assert set(result["by_map"]) == {str(ash), str(ash.with_name("Dirt.SCM")), "close"}


def test_a_folder_without_maps_is_refused(cli, game_data):
    assert "game: holds no maps" in cli("arena", "--maps", game_data).err


def test_connect_saves_the_map_that_it_plays(cli, ash, game_data, tmp_path):
    table = private_table()
    with serve(table, "--map", ash, "--game-data", game_data, "--games", 2, "--frames", 30):
        assert cli("connect", "--table", table, "--games", 2, "--save-maps", tmp_path / "seen").code == 0
    (saved,) = (tmp_path / "seen").iterdir()
    for field, value in vars(load_map(saved)).items():
        assert np.array_equal(value, getattr(load_map(ash, game_data), field)), field
