import json
import os
import sys
from pathlib import Path

import pytest

from broodcase.bwapi.protocol import socket_path
from broodcase.lab import openbw
from broodcase.lab.league import trials
from broodcase.lab.league.state import LeagueState
from tests.builds.lines import GATEWAYS, game
from tests.bwapi.staging import Walker, private_table, staged_frame
from tests.lab.league.test_league import refereed_play

# Does what the real launcher does, as far as the arena can tell. A "module" names how it is to end.
LAUNCHER = """\
import json, os, sys, time
from contextlib import suppress
from pathlib import Path

from broodcase.bwapi.link import Disconnected
from broodcase.bwapi.listener import listen

with Path(sys.argv[0]).with_name("launches").open("a") as launches:
    print(json.dumps({"pid": os.getpid(), "files": os.listdir(), **os.environ}), file=launches)
print(os.environ.get("LAUNCHER_SAYS", ""), end="", flush=True)
with listen(os.environ["GAME_TABLE"]) as listener, suppress(Disconnected):
    link = listener.accept()
    link.send()
    link.receive()
if module := os.environ["BWAPI_CONFIG_AI__AI"]:
    exec(Path(module).read_text())
"""


@pytest.fixture
def arena(cli, tmp_path, monkeypatch):
    """Runs one match, whose own part is left out: our bot wins at once, at `frames`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    monkeypatch.setenv("GAME_TABLE", table := private_table())
    Path("launcher").write_text(f"#!{sys.executable}\n{LAUNCHER}")
    Path("launcher").chmod(0o755)
    Path("files").mkdir()
    Path("files/rival.ini").touch()
    Path("(2)Some Map.scx").touch()
    Path("openbw.yaml").write_text(
        "launcher: launcher\ngame_data: .\nmaps: [(2)Some Map.scx]\n"
        "opponents: {rival: {module: rival.so, race: zerg, files: files}}\n"
    )

    def run(module, *options, frames=5000, won=True):
        def play_live(*_, records, strategy=None, **__):
            if strategy:
                strategy.played = game(GATEWAYS)
            recorder = records.tracing(Walker())
            recorder.step(staged_frame())
            recorder.finish(won)
            yield {"won": won, "frames": frames, "errors": 0, "unsaved": [], "build_line": "dragoons"}

        monkeypatch.setattr(openbw, "play_live", play_live)
        Path("rival.so").write_text(module)
        if options[:1] == ("league",):
            return cli(*options, "--openbw", "openbw.yaml", "--jobs", 1, "--json")
        options = "--games", 1, "--jobs", 1, "--no-resume", "--json", *options
        return cli("arena", "--openbw", "openbw.yaml", *options)

    yield run
    Path("/dev/shm", table).unlink(missing_ok=True)  # a launcher that is killed leaves its row


def test_two_launchers_meet_on_a_unix_socket_and_the_report_is_the_arenas(arena, tmp_path):
    report = json.loads(arena("pass").out)
    assert report["by_opponent"]["rival"]["wins"] == report["by_map"]["(2)Some Map"]["wins"] == 1
    ours, theirs = map(json.loads, Path("launches").read_text().splitlines())
    assert ours["OPENBW_LAN_MODE"] == theirs["OPENBW_LAN_MODE"] == "LOCAL"
    assert ours["OPENBW_LOCAL_PATH"] == theirs["OPENBW_LOCAL_PATH"]
    assert [side["BWAPI_CONFIG_AUTO_MENU__RACE"] for side in (ours, theirs)] == ["Protoss", "Zerg"]
    assert theirs["BWAPI_CONFIG_AI__AI"] == str(tmp_path / "rival.so")
    assert "rival.ini" in theirs["files"]
    for side in ours, theirs:
        assert not Path(socket_path(side["pid"])).exists()
        with pytest.raises(ProcessLookupError):
            os.kill(side["pid"], 0)


@pytest.mark.parametrize("module", ["sys.exit(3)", "print('Error: out of memory')"])
def test_an_opponent_that_crashes_is_not_beaten(arena, module):
    report = json.loads(arena(module).out)
    assert (report["wins"], report["undecided"]) == (0, 1)


def test_a_loss_is_reviewed_and_its_trace_can_be_kept(arena):
    report = json.loads(arena("pass", "--traces", "kept", won=False).out)
    assert report["losses"]["matches"] == 1
    assert [Path(path).is_file() for path in report["matches"][0]["traces"]] == [True]


def test_the_replay_that_the_opponents_launcher_saves_can_be_kept(arena):
    arena(
        "Path(os.environ['BWAPI_CONFIG_AUTO_MENU__SAVE_REPLAY']).write_text('a replay')", "--replays", "kept"
    )
    (replay,) = Path("kept").glob("rival-(2)Some Map-*.rep")
    assert replay.read_text() == "a replay"


def test_a_match_counts_though_no_replay_was_saved(arena):
    assert json.loads(arena("pass", "--replays", "kept").out)["wins"] == 1
    assert not list(Path("kept").glob("*"))


def test_the_embedded_engine_has_no_replays_to_keep(cli, tmp_path):
    assert "--replays needs --openbw" in cli("arena", "--replays", tmp_path).err


def test_a_league_rates_its_lines_by_their_matches_against_real_bots_too(arena, monkeypatch):
    monkeypatch.setattr(trials, "play", refereed_play)
    options = "--builds", "zealot_rush", "--opponents", "four_pool", "--rounds", 1, "--scale", 0.05
    assert arena("pass", "league", *options, "--real-games", 2, won=False).code == 0
    ledger = LeagueState.load(Path("league/league.npz")).ledger
    real = [record for record in ledger.records if record.opponent == "rival"]
    assert [record.ending.score for record in real] == [0, 0]
    assert real[-1] in ledger.kept


def test_a_match_begins_again_if_the_launchers_did_not_meet(arena, monkeypatch):
    monkeypatch.setenv("LAUNCHER_SAYS", "Error: connect: Connection refused")
    assert "Connection refused" in arena("pass", frames=3).err
    assert len(Path("launches").read_text().splitlines()) == 2 * 3


def test_a_match_that_never_gets_going_is_an_error(arena):
    assert "against rival did not get under way" in arena("pass", frames=2).err


def test_a_launcher_that_fails_is_quoted(arena):
    Path("launcher").write_text("#!/bin/sh\necho 'Error: no StarDat.mpq'\n")
    assert "last said 'Error: no StarDat.mpq'" in arena("pass").err


def test_a_missing_file_is_named_before_any_match(arena):
    Path("(2)Some Map.scx").unlink()
    assert "openbw.yaml:3: maps.0: " in arena("pass").err
    assert not Path("launches").exists()
