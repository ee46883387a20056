"""Arena matches on a user's own OpenBW: one launcher serves our bot, and another runs the opponent's module.

The two meet over a Unix socket in a private folder, so nothing listens on the network.
"""

import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from loguru import logger

from broodcase.bot.strategy.base import Strategy
from broodcase.bwapi.link import Disconnected, Link, open_link
from broodcase.bwapi.listener import remove_leavings
from broodcase.cbr.retention import NotSaved
from broodcase.config.bot import BotConfig
from broodcase.config.loading import load
from broodcase.config.openbw import OpenBWConfig
from broodcase.errors import InputError
from broodcase.files import replacing
from broodcase.lab.arena import Fixture, Outcome, Rules, draw, with_records
from broodcase.lab.snapshot import Snapshot
from broodcase.ladder.live import play_live
from broodcase.ladder.records import Records

_START_SECONDS = 60
_GRACE_SECONDS = 10  # for our launcher to end the match once the opponent's has gone
_SHORTEST_MATCH_FRAMES = 24  # a match ends before this if the opponent's module fails to load
_TRIES = 3
_LOG_FILE = "launcher.log"
_REPLAY_FILE = "match.rep"  # in the launcher's folder, since it strips most punctuation from a path

Process = subprocess.Popen[bytes]


def arrange(
    path: Path, bot: BotConfig, games: int, seed: int, rules: Rules, replays: Path | None = None
) -> tuple[Callable[[Fixture], Outcome], list[Fixture]]:
    """Read the file that describes an installation. Returns the match player and the matches.

    The player keeps each match's replay in the folder `replays`.
    """
    setup = load(path, OpenBWConfig)
    if not rules.adjudicate:
        raise InputError(f"{path}: matches on OpenBW are always played out")
    files = Snapshot([bot])
    matches = draw(list(setup.opponents), list(map(str, setup.maps)), games, seed)
    return partial(play, setup, replays=replays), [Fixture(bot, *match, rules, files) for match in matches]


def play(
    setup: OpenBWConfig, fixture: Fixture, replays: Path | None = None, strategy: Strategy | None = None
) -> Outcome:
    """One match. The seed is the bot's: OpenBW and the opponent roll their own dice.

    A launcher may try the other's socket before that listens, and give up. The match then begins again.
    """
    for _ in range(_TRIES - 1):
        with suppress(_Refused):
            return _play_once(setup, fixture, replays, strategy)
    return _play_once(setup, fixture, replays, strategy)


class _Refused(InputError):
    """The launchers did not meet."""


def _play_once(
    setup: OpenBWConfig, fixture: Fixture, replays: Path | None, strategy: Strategy | None
) -> Outcome:
    opponent = setup.opponents[fixture.opponent]
    with tempfile.TemporaryDirectory(prefix="broodcase-") as scratch, ExitStack() as running:
        home, away = Path(scratch, "home"), Path(scratch, "away")
        if opponent.files:
            shutil.copytree(opponent.files, away)
        ours = running.enter_context(_launch(setup, home, fixture.map, "broodcase", fixture.bot.race.name))
        with closing(_join(ours, home)) as link:
            theirs = running.enter_context(
                _launch(setup, away, fixture.map, fixture.opponent, opponent.race, opponent.module)
            )
            threading.Thread(target=_watch, args=(ours, theirs, setup.timeout_seconds), daemon=True).start()
            # Their launcher waits for a client before it starts a game, and loads its module only once that
            # client has left. So connect to it for one turn, and hang up.
            with closing(_join(theirs, away)) as visit, suppress(Disconnected):
                visit.receive()
            bot, frame_limit = fixture.files.settings(fixture.bot), fixture.rules.frame_limit
            records = Records(Path(scratch, "records"))
            matches = play_live(
                link, bot, fixture.seed, records=records, frame_limit=frame_limit, strategy=strategy
            )
            summary = next(matches, None)
        if summary is None or summary["frames"] < _SHORTEST_MATCH_FRAMES:
            is_refused = any("Connection refused" in _last_line(folder) for folder in (home, away))
            raise (_Refused if is_refused else InputError)(
                f"the match against {fixture.opponent} did not get under way: "
                f"our launcher {_said(home)}, and theirs {_said(away)}"
            )
        if summary["unsaved"]:
            raise NotSaved(summary["unsaved"][0])
        if summary["won"] and _failed(theirs, away):
            logger.warning("Not counted as a win: {} failed, and {}", fixture.opponent, _said(away))
            summary["won"] = None
        if replays:
            _keep_replay(theirs, away, replays / f"{fixture.file_stem}.rep")
    outcome = Outcome(
        opponent=fixture.opponent,
        map=Path(fixture.map).stem,
        seed=fixture.seed,
        won=summary["won"],
        frames=summary["frames"],
        errors=summary["errors"],
        line=summary.get("build_line", ""),
    )
    return with_records(outcome, fixture, [records.recorder])


@contextmanager
def _launch(
    setup: OpenBWConfig, folder: Path, map_file: str, name: str, race: str, module: Path | None = None
) -> Iterator[Process]:
    for subfolder in "AI", "read", "write":
        (folder / "bwapi-data" / subfolder).mkdir(parents=True, exist_ok=True)
    menu = {
        "AUTO_MENU": "LAN",
        "AUTO_RESTART": "OFF",
        "GAME_TYPE": "MELEE",
        "MAP": map_file,
        "RACE": race,
        "CHARACTER_NAME": name,
        "SAVE_REPLAY": _REPLAY_FILE if module else "",
    }
    settings = {f"BWAPI_CONFIG_AUTO_MENU__{key}": value for key, value in menu.items()} | {
        "BWAPI_CONFIG_AI__AI": str(module or ""),
        "OPENBW_MPQ_PATH": str(setup.game_data),
        "OPENBW_LAN_MODE": "LOCAL",
        "OPENBW_LOCAL_PATH": str(folder.parent / "lan"),
        "OPENBW_ENABLE_UI": "0",
        "OPENBW_GAME_SPEED": "0",
    }
    with (folder / _LOG_FILE).open("wb") as log:
        process = subprocess.Popen(
            [setup.launcher],
            cwd=folder,
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()
        remove_leavings(process.pid)


def _join(launcher: Process, folder: Path) -> Link:
    deadline = time.monotonic() + _START_SECONDS
    while launcher.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            return open_link(launcher.pid)
        time.sleep(0.02)
    raise InputError(f"the launcher took no BWAPI client; it {_said(folder)}")


def _watch(ours: Process, theirs: Process, timeout_seconds: float) -> None:
    """End a match that hangs. Our client then sees its server go."""
    with suppress(subprocess.TimeoutExpired):
        theirs.wait(timeout_seconds)
        ours.wait(_GRACE_SECONDS)
    ours.kill()
    theirs.kill()


def _failed(launcher: Process, folder: Path) -> bool:
    """Whether it crashed. One that catches an exception exits with 0, so its last line counts too."""
    with suppress(subprocess.TimeoutExpired):
        return launcher.wait(_GRACE_SECONDS) != 0 or _last_line(folder).startswith("Error:")
    return False


def _keep_replay(launcher: Process, folder: Path, path: Path) -> None:
    """Copy the replay that the opponent's launcher writes as it ends. Ours ends only when it is killed."""
    with suppress(subprocess.TimeoutExpired):
        launcher.wait(_GRACE_SECONDS)
    if launcher.poll() is None or not (folder / _REPLAY_FILE).exists():
        logger.warning("{} is not kept: the opponent's launcher saved no replay, and {}", path, _said(folder))
        return
    with replacing(path) as stream:
        stream.write((folder / _REPLAY_FILE).read_bytes())


def _said(folder: Path) -> str:
    return f"last said {line!r}" if (line := _last_line(folder)) else "said nothing"


def _last_line(folder: Path) -> str:
    return (folder / _LOG_FILE).read_text(errors="replace").strip().rpartition("\n")[2][:300]
