import errno
import os
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from broodcase.builds.cases import BuildCases, Game
from broodcase.builds.history import History, file_name
from broodcase.files import replacing
from broodcase.game.ids import Race

STORED = Path(__file__).parent / "builds" / "cases-v1.npz"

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


def test_saving_through_a_symbolic_link_writes_its_target_and_keeps_its_permissions(cli, tmp_path):
    (target := tmp_path / "target.npz").write_bytes(b"old")
    target.chmod(0o600)
    (link := tmp_path / "link.npz").symlink_to(target.name)
    assert cli("cases", "merge", STORED, "--out", link, "--force").code == 0
    assert link.is_symlink()
    assert len(BuildCases.load(target)) == len(BuildCases.load(STORED))
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("call", "number"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS)])
def test_a_failed_save_is_one_message_that_names_the_file(cli, tmp_path, monkeypatch, call, number):
    def fail(*arguments):
        raise OSError(number, os.strerror(number), *(arguments[:1] if call == "replace" else ()))

    (out := tmp_path / "mine.npz").write_bytes(b"old")
    monkeypatch.setattr(os, call, fail)
    result = cli("cases", "merge", STORED, "--out", out, "--force")
    assert (result.code, result.err) == (1, f"broodcase: {out}: cannot be written: {os.strerror(number)}")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_an_output_that_cannot_be_written_is_refused_before_the_work(cli, tmp_path):
    (tmp_path / "file").touch()
    result = cli("train", "combined", "--out", tmp_path / "file" / "x.npz")
    assert result.err == f"broodcase: {tmp_path}/file/x.npz: cannot be written: Not a directory"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_standard_output_is_one_message():
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "broodcase", "inspect", "tactical"]
        error = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True).stderr
    assert error == "broodcase: standard output: cannot be written: No space left on device\n"


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with replacing(pipe) as stream:
            stream.write(b"cases")
        assert reader.read() == b"cases"
