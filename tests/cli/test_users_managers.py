"""Users' managers run in every command that plays, from their code as it was when the command began."""

from pathlib import Path

import pytest

from broodcase.config.bot import load_config
from broodcase.lab.snapshot import Snapshot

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


def test_a_snapshot_holds_a_managers_code_and_the_modules_beside_it():
    config = load_config(Path("bot/bot.yaml"))
    before = Snapshot([config])
    Path("bot/notes/words.py").write_text("WORD = 'second'")
    assert Snapshot([config]).journal_key != before.journal_key
    Path("bot/mine.py").unlink()
    (added,) = before.settings(config).managers.add
    assert added.load().cls.finish.__globals__["WORD"] == "first"
