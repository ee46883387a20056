import csv
import json
from pathlib import Path

import pytest

from broodcase.builds.cases import BuildCases, BuildChoice, Game, GameState
from broodcase.builds.item_counts import starting
from broodcase.game.ids import Race
from broodcase.game.names import item_named
from tests.replays.writing import duel

TESTS = Path(__file__).parents[1]


@pytest.fixture
def replay(tmp_path):
    (path := tmp_path / "duel.REP").write_bytes(duel())
    return path


def test_a_replay_is_described_and_a_bad_file_is_named(cli, replay, tmp_path):
    (bad := tmp_path / "bad.rep").write_bytes(duel()[:200])
    outcome = cli("inspect", bad, replay, "--json")
    unreadable, entry = json.loads(outcome.out)
    assert outcome.code == 0
    assert unreadable == {"file": str(bad), "error": "the file is cut short"}
    assert (entry["last_command_frame"], entry["commands"], entry["map_size"]) == (4000, 31, [128, 96])
    assert [(player["slot"], player["race"]) for player in entry["players"]] == [(3, "Protoss"), (4, "Zerg")]
    assert entry["players"][0]["build_order"][-1] == {"frame": 3300, "name": "Protoss_Zealot"}
    assert "2:18  Protoss_Zealot" in cli("inspect", replay).out


def test_it_fails_when_nothing_can_be_read(cli, tmp_path):
    outcome = cli("inspect", tmp_path / "none.npz")
    assert outcome.code == 1
    assert "none.npz: No such file" in outcome.err


@pytest.mark.parametrize(
    ("file", "count"),
    [
        (TESTS / "builds/cases-v1.npz", "cases"),
        ("tactical", "cases"),
        (TESTS / "fixtures/trace-v1.npz", "samples"),
    ],
)
def test_each_kind_has_a_summary_a_table_and_a_picture(cli, tmp_path, file, count):
    table, picture = tmp_path / "table.csv", tmp_path / "picture.svg"
    (summary,) = json.loads(cli("inspect", file, "--csv", table, "--plot", picture, "--json").out)
    assert len(table.read_text().splitlines()) - 1 == summary[count] > 0
    assert "<svg" in picture.read_text()
    assert "already exists" in cli("inspect", file, "--csv", table).err


def test_a_replay_has_a_table_and_a_picture(cli, replay, tmp_path):
    cli("inspect", replay, "--csv", tmp_path / "table.csv", "--plot", tmp_path / "picture.PNG")
    assert "3,3300,Protoss_Zealot" in (tmp_path / "table.csv").read_text()
    assert (tmp_path / "picture.PNG").read_bytes().startswith(b"\x89PNG")


def test_text_from_a_file_stays_text(cli, tmp_path):
    situation = GameState(starting(Race.Zerg), starting(Race.Zerg), Race.Zerg, 1)
    game = Game(Race.Zerg, Race.Zerg, True, "=1+1\x1b[2J")
    BuildCases.of_game(game, [BuildChoice(0, situation, item_named("drone"))]).save(tmp_path / "cases.npz")
    outcome = cli("inspect", tmp_path / "cases.npz", "--csv", tmp_path / "cases.csv")
    (row,) = csv.DictReader((tmp_path / "cases.csv").read_text().splitlines())
    assert (row["line"][:5], row["made"], row["own Zerg_Drone"]) == ("'=1+1", "Zerg_Drone", "4")
    assert "\x1b" not in outcome.out
