import json
import subprocess
import sys
from contextlib import contextmanager

import pytest

from broodcase.bwapi.link import free_servers, open_memory
from broodcase.bwapi.protocol import memory_name
from tests.bwapi.staging import private_table


def test_says_that_it_is_waiting_and_can_give_up(cli):
    outcome = cli("connect", "--table", private_table(), "--wait", 0.1)
    assert outcome.code == 1
    assert "Waiting for a BWAPI server" in outcome.err
    assert "did not turn up in 0.1 s" in outcome.err


def test_finds_a_mistake_in_the_settings_without_waiting_for_a_game(cli, tmp_path):
    (tmp_path / "bot.yaml").write_text("rase: zerg\n")
    outcome = cli("connect", "--table", private_table(), "--config", tmp_path / "bot.yaml")
    assert "bot.yaml:1: unknown key 'rase'" in outcome.err


@pytest.mark.parametrize("entry", ["broodcase.cli", "broodcase.ladder.entry"])
def test_nothing_slow_is_imported_before_connecting(entry):
    program = f"import sys, {entry}, broodcase.bwapi.link; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "pydantic", "loguru", "yaml"} & set(modules)


@contextmanager
def serve(table, *options):
    command = [sys.executable, "-m", "broodcase", "serve", "--json", "--table", table, *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert "waiting for a BWAPI client" in server.stderr.readline()
            yield server
        finally:
            server.terminate()


def test_plays_what_serve_offers_through_shared_memory_and_a_socket(cli, tmp_path):
    table = private_table()
    (tmp_path / "bot.yaml").write_text("strategy: {build: zealot_rush}\n")
    with serve(table, "--map", "close", "--games", 3, "--frames", 9000) as server:
        options = "--config", tmp_path / "bot.yaml", "--records", tmp_path, "--seed", 1
        outcome = cli("connect", "--table", table, "--games", 1, "--json", *options)
        served = json.loads(server.communicate()[0])
    (game,) = json.loads(outcome.out)
    assert {"frame_ms", "build_retrievals", "navigation_retrievals"} < game.keys()
    assert (game["won"], game["errors"]) == (True, 0)
    assert served == [{"won": True, "frames": game["frames"] + 1}]
    assert (tmp_path / "match-00.npz").is_file()


def test_a_server_that_is_stopped_leaves_nothing_behind():
    table = private_table()
    with serve(table) as server:
        assert free_servers(table) == [server.pid]
    for name in table, memory_name(server.pid):
        with pytest.raises(FileNotFoundError):
            open_memory(name, 4)
