import json
import zipfile

import pytest

from broodcase.builds.cases import BuildCases
from broodcase.game.items import ITEMS
from broodcase.game.names import item_named
from tests.replays.writing import duel, rep


@pytest.fixture
def run_import(cli, tmp_path):
    folder = tmp_path / "replays"
    (folder / "old").mkdir(parents=True)
    (folder / "old" / "duel.REP").write_bytes(duel("1.16"))
    (folder / "idle.rep").write_bytes(rep(b""))
    (folder / "bad.rep").write_text("something else")
    (folder / "notes.txt").write_text("no replay")
    arguments = ("cases", "import", folder, folder / "idle.rep", "--out", tmp_path / "out.npz", "--jobs", 1)
    return lambda *options: cli(*arguments, *options)


def test_a_folder_gives_the_winners_cases_and_names_the_bad_file(run_import, tmp_path):
    outcome = run_import("--json")
    summary, base = json.loads(outcome.out), BuildCases.load(tmp_path / "out.npz")
    assert (summary["replays"], summary["left_out"], len(summary["skipped"])) == (1, 1, 1)
    assert "bad.rep: not a Brood War replay" in outcome.err
    assert [game.won for game in base.games] == [True]
    assert [ITEMS[index] for index in base.cases["item"]] == [
        *map(item_named, ["probe"] * 5 + ["gateway", "zealot"])
    ]
    last = base.cases[-1]
    assert [last["own"][item_named(name).index] for name in ("probe", "pylon", "zealot")] == [9, 1, 0]
    assert base.cases["enemy"][-2:, item_named("spawning pool").index].tolist() == [0, 1]


def test_the_base_holds_no_names_or_chat(run_import, tmp_path):
    run_import("--player", "[Secret]Bisu")
    with zipfile.ZipFile(tmp_path / "out.npz") as archive:
        held = b"".join(map(archive.read, archive.namelist()))
    assert b"Protoss_Gateway" in held
    assert b"Secret" not in held
    assert b"duel" not in held


@pytest.mark.parametrize(
    ("options", "races"),
    [
        (["--all-players"], {"Protoss", "Zerg"}),
        (["--all-players", "--race", "ZERG"], {"Zerg"}),
        (["--matchup", "zvp"], {"Protoss"}),
        (["--all-players", "--player", "[secret]bisu"], {"Protoss"}),
        (["--all-players", "--player", "*이제동"], {"Zerg"}),
        (["--all-players", "--player", "*이제동", "--player", "*bisu"], {"Protoss", "Zerg"}),
    ],
)
def test_filters_choose_players(run_import, options, races):
    assert set(json.loads(run_import("--json", *options).out)["cases_by_race"]) == races


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--matchup", "PvT"], "no cases"),
        (["--race", "zerg"], "no cases"),
        (["--matchup", "PvX"], "unknown matchup"),
        (["--player", "Secret Bisu"], "unknown player 'Secret Bisu'; did you mean '[Secret]Bisu'?"),
        (["--player", "*이제동"], "no cases"),  # he lost
    ],
)
def test_nothing_is_written_without_cases(run_import, tmp_path, options, message):
    assert message in run_import(*options).err
    assert not (tmp_path / "out.npz").exists()


def test_a_base_is_overwritten_only_when_asked(run_import, tmp_path):
    (tmp_path / "out.npz").write_text("mine")
    assert "already exists" in run_import().err
    assert (tmp_path / "out.npz").read_text() == "mine"
    assert run_import("--force").code == 0
