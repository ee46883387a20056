"""Users' managers run in every command that plays, from their code as it was when the command began."""

import json
import os
import pickle
import shutil
from pathlib import Path

import pytest

from broodcase.config.bot import load_config
from broodcase.lab.snapshot import Snapshot, _unpacked
from tests.bwapi.staging import private_table
from tests.cli.test_connect import serve
from tests.lab.clusters import local_cluster

pytestmark = pytest.mark.usefixtures("folder")
MANAGERS = """
import os
from pathlib import Path

from broodcase.api import Manager
from notes.words import WORD


class Added(Manager):
    def run(self, board):
        pass

    def finish(self, board, won):
        with Path(__file__).with_name("finished.txt").open("a") as log:
            print(type(self).__name__, WORD, os.getpid(), file=log)


class Replacing(Added):
    pass
"""


@pytest.fixture(autouse=True)
def users_bot(folder):
    Path("bot/notes").mkdir(parents=True)
    Path("bot/notes/__init__.py").touch()
    Path("bot/notes/words.py").write_text("WORD = 'first'")
    Path("bot/mine.py").write_text(MANAGERS)
    Path("bot/bot.yaml").write_text(
        "managers: {add: ['mine.py:Added'], replace: {strategy: 'mine.py:Replacing'}}"
    )


ARENA = "arena", "--maps", "tiny.yaml", "--games", 2, "--frames", 24, "--json"


def finished(outcome):
    """The managers that saw the end of a match, and the processes in which they ran."""
    assert outcome.code == 0, outcome.err
    lines = [line.split() for line in Path("bot/finished.txt").read_text().splitlines()]
    return sorted(name for name, _, _ in lines), {int(pid) for _, _, pid in lines}


@pytest.mark.parametrize("option", ["--config", "--opponent"])
def test_they_run_in_play_on_either_side(cli, option):
    outcome = cli("play", "--map", "tiny.yaml", "--frames", 24, option, "bot/bot.yaml")
    assert finished(outcome)[0] == ["Added", "Replacing"]


def test_they_run_in_an_arenas_worker_processes(cli):
    names, pids = finished(outcome := cli(*ARENA, "--config", "bot/bot.yaml", "--jobs", 2))
    assert (names, json.loads(outcome.out)["errors"]) == (["Added"] * 2 + ["Replacing"] * 2, 0)
    assert os.getpid() not in pids


def test_they_run_on_a_cluster_whose_worker_has_another_working_directory(cli):
    with local_cluster(1) as (address, (worker,)):
        outcome = cli(*ARENA, "--config", "bot/bot.yaml", "--scheduler", address)
    assert finished(outcome) == (["Added"] * 2 + ["Replacing"] * 2, {worker.pid})


def test_they_run_in_connect(cli):
    with serve(table := private_table(), "--map", "tiny.yaml", "--frames", 24):
        outcome = cli("connect", "--table", table, "--config", "bot/bot.yaml")
    assert finished(outcome)[0] == ["Added", "Replacing"]


def test_a_snapshot_brings_its_files_to_a_machine_that_lacks_them():
    Path("rush.yaml").write_text(text := "{race: Zerg}\n")
    snapshot = pickle.loads(pickle.dumps(Snapshot([load_config(build="rush.yaml")])))
    first = Path(snapshot.build("rush.yaml"))
    Path("rush.yaml").unlink()
    shutil.rmtree(first.parents[1])
    _unpacked.cache_clear()
    assert Path(snapshot.build("rush.yaml")).read_text() == text


def test_a_snapshot_holds_a_managers_code_and_the_modules_beside_it():
    config = load_config(Path("bot/bot.yaml"))
    before = Snapshot([config])
    Path("bot/notes/words.py").write_text("WORD = 'second'")
    assert Snapshot([config]).journal_key != before.journal_key
    Path("bot/mine.py").unlink()
    (added,) = before.settings(config).managers.add
    assert added.load().cls.finish.__globals__["WORD"] == "first"
