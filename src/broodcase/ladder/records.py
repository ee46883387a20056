"""The short log and the trace that each match leaves."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from loguru import logger

from broodcase.files import replacing
from broodcase.game.frame import Agent, MatchInfo
from broodcase.replays.recorder import Recorder

KEPT_MATCHES = 50  # ladders limit a bot's disk space, and let it overwrite files but not delete them
_LOG_FORMAT = "{time:YYYY-MM-DD HH:mm:ss} {message}"
_COUNT_FILE = "matches.txt"


class Records:
    """Files named match-00 to match-49, used in turn. A disk that fails costs them, never the match."""

    def __init__(self, write: Path, read: Path | None = None) -> None:
        self._folder = write
        self._count = max(_matches_in(folder) for folder in (write, read or write))
        self._log = ExitStack()
        self._recorder: Recorder

    def open_log(self, match: MatchInfo, seed: int) -> None:
        self._count += 1
        with _or_warn("log"):
            with replacing(self._folder / _COUNT_FILE) as stream:
                stream.write(b"%d\n" % self._count)
            log = self._log.enter_context(self._path("log").open("w", encoding="utf-8"))
            sink = logger.add(log, level="INFO", format=_LOG_FORMAT, backtrace=False, diagnose=False)
            self._log.callback(logger.remove, sink)
        sides = f"{match.race.name} v {match.enemy_name!r} ({match.enemy_race.name})"
        logger.info(
            "Match {}: {} on {!r} ({}), seed {}", self._count, sides, match.map.name, match.map.hash, seed
        )

    def tracing(self, agent: Agent) -> Agent:
        self._recorder = Recorder(agent, "broodcase")
        return self._recorder

    def close(self, summary: dict[str, Any]) -> None:
        with _or_warn("log"), self._log:
            logger.info("Result: {}", json.dumps(summary))
        with _or_warn("trace"):
            self._recorder.trace().save(self._path("npz"))

    def _path(self, suffix: str) -> Path:
        return self._folder / f"match-{(self._count - 1) % KEPT_MATCHES:02}.{suffix}"


@contextmanager
def _or_warn(record: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        logger.warning("This match leaves no {}: {}", record, error)


def _matches_in(folder: Path) -> int:
    with suppress(OSError, ValueError):
        return int((folder / _COUNT_FILE).read_bytes())
    return 0
