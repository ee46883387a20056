import os
import signal
import sys
from itertools import count

import pytest

from broodcase.builds.cases import BuildCases, Game
from broodcase.builds.history import History, file_name
from broodcase.game.ids import Race

# The calls that can change what is on the disk. Between two of them, being killed comes to the same.
DISK_CALLS = {"open", "write", "seek", "flush", "fsync", "truncate", "close", "replace", "unlink", "mkdir"}


def killed_at(moment, save):
    """Run `save` in a copy of this process that is killed after one of its disk calls."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == signal.SIGKILL
    moments = count()

    def watch(frame, event, called):
        if event == "c_return" and called.__name__ in DISK_CALLS and next(moments) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.setprofile(watch)
        save()
    finally:
        os._exit(0)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_killed_at_any_moment_of_a_save_the_history_is_the_old_or_the_new(tmp_path):
    match = BuildCases.of_game(Game(Race.Protoss, Race.Zerg, True, "dragoons"))
    path = tmp_path / file_name("rival")
    History("rival", None, tmp_path).retain(match)
    old, history = path.read_bytes(), History("rival", None, tmp_path)
    games_left = []
    for moment in count():
        if not killed_at(moment, lambda: history.retain(match)):
            break
        games_left.append(len(BuildCases.load(path).games))
        path.write_bytes(old)
    assert games_left == sorted(games_left)
    assert set(games_left) == {1, 2}
    assert len(BuildCases.load(path).games) == 2
