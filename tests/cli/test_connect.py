import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from broodcase.bwapi.client import play_games
from broodcase.bwapi.layout import map_fields
from broodcase.bwapi.link import connect, free_servers, open_memory
from broodcase.bwapi.protocol import memory_name
from broodcase.game.ids import Race
from tests.bwapi.staging import Walker, private_table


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


def play_as(name, table):
    """What a client that gives no orders learns of each match."""
    with closing(connect(print, table, timeout_seconds=60)) as link:
        games = list(play_games(link, Walker))
        players = map_fields(link.memory)["players"]
        assert players["name"][games[-1].match.self_id] == name.encode()
    return [game.match for game in games]


def test_two_clients_find_their_seats_and_change_sides():
    tables = private_table(), private_table()
    second_seat = "--opponent", "client", "--opponent-race", "zerg", "--opponent-table", tables[1]
    options = "--name", "Ann", "--opponent-name", "Bo", "--race", "random", "--games", 2, "--frames", 5
    with ThreadPoolExecutor(2) as pool, serve(tables[0], "--map", "close", *second_seat, *options) as server:
        bo, ann = pool.map(play_as, ["Bo", "Ann"], tables[::-1])
        assert json.loads(server.communicate()[0]) == [{"won": None, "frames": 5}] * 2
    assert {(match.enemy_name, match.enemy_race) for match in ann} == {("Bo", Race.Zerg)}
    assert {(match.enemy_name, match.enemy_race, match.race) for match in bo} == {
        ("Ann", Race.Unknown, Race.Zerg)
    }
    assert [match.start for match in ann] == [match.start for match in bo[::-1]]
    assert ann[0].start != ann[1].start


def test_a_client_is_told_the_name_of_a_scripted_opponent():
    table = private_table()
    with serve(table, "--map", "close", "--opponent", "four_pool", "--frames", 2):
        assert [match.enemy_name for match in play_as("client", table)] == ["four_pool"]


def test_serve_gives_up_on_a_client_that_does_not_come(cli):
    table = private_table()
    outcome = cli("serve", "--map", "close", "--table", table, "--wait", 0.05)
    assert outcome.code == 1
    assert "did not turn up in 0.05 s" in outcome.err
    assert free_servers(table) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--opponent four_pool --opponent-race terran", "need --opponent client"),
        ("--opponent client --opponent-table a/b", "cannot name a game table"),
        (f"--name {'n' * 25}", "cannot be a player's name"),
    ],
)
def test_serve_refuses_what_it_could_not_carry_out(cli, options, message):
    assert message in cli("serve", "--table", private_table(), "--wait", 0, *options.split()).err


def test_a_server_that_is_stopped_leaves_nothing_behind():
    table = private_table()
    with serve(table) as server:
        assert free_servers(table) == [server.pid]
    for name in table, memory_name(server.pid):
        with pytest.raises(FileNotFoundError):
            open_memory(name, 4)
