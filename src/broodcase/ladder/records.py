"""The short log and the trace that each match leaves."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, TextIO

from loguru import logger

from broodcase.cbr.folders import Folders, next_number, random_tag
from broodcase.files import replacing, writing_to
from broodcase.game.frame import Agent, MatchInfo
from broodcase.replays.recorder import Recorder
from broodcase.replays.trace import Trace

# A ladder limits the bot's disk space. These bound what stays of earlier matches, newest first.
KEPT_BYTES = {".log": 500_000, ".npz": 2_500_000}
ROUND_TRACE_BYTES = 2_000_000  # shared by the matches of a round, as none of them can see the others' files
SMALLEST_ROUND = 4  # matches, so that a ladder that plays one at a time still keeps several traces
FIRST_ROUND = 25  # matches, assumed until a round has been seen
_PREFIX = "match-"
_LOG_FORMAT = "{time:YYYY-MM-DD HH:mm:ss} {message}"


class Records:
    """Writes `match-NN.log` and `match-NN.npz` in a folder, numbered on from the files that are there.

    With a ladder's `read` folder, names get a random tag, traces are thinned, and old records are
    discarded. A disk that fails costs the records, never the match.

        records = Records(Path("matches"))
        records.open_log(match, seed)
        agent = records.tracing(bot)  # play the match with this
        records.close(bot.summary())
    """

    def __init__(self, write: Path, read: Path | None = None) -> None:
        self._write, self._folders = write, Folders(read, write)
        self._log = ExitStack()
        self._name: str
        self._trace_bytes: int | None = None
        self.recorder: Recorder

    def open_log(self, match: MatchInfo, seed: int) -> None:
        logs = self._folders.series(_PREFIX, ".log")
        if self._folders.are_copied:
            round_sizes = list(Counter(log.number for log in logs).values())[-3:] or [FIRST_ROUND]
            self._trace_bytes = ROUND_TRACE_BYTES // max(SMALLEST_ROUND, *round_sizes)
        with _or_warn("log"):
            log = self._log.enter_context(self._create_log(next_number(logs)))
            sink = logger.add(log, level="INFO", format=_LOG_FORMAT, backtrace=False, diagnose=False)
            self._log.callback(logger.remove, sink)
        sides = f"{match.race.name} v {match.enemy_name!r} ({match.enemy_race.name})"
        logger.info("{}: {} on {!r} ({}), seed {}", self._name, sides, match.map.name, match.map.hash, seed)

    def tracing(self, agent: Agent) -> Recorder:
        self.recorder = Recorder(agent, "broodcase")
        return self.recorder

    def close(self, summary: dict[str, Any], trace: Trace | None = None) -> None:
        """End the log, and save `trace`: by default that of the agent from `tracing`."""
        with _or_warn("log"), self._log:
            logger.info("Result: {}", json.dumps(summary))
        with _or_warn("trace"):
            if self._folders.are_copied:
                self._discard_old()
            if packed := (trace or self.recorder.trace()).packed(self._trace_bytes):
                with replacing(self._write / f"{self._name}.npz") as stream:
                    stream.write(packed)

    def _create_log(self, first_number: int) -> TextIO:
        """Under the first name that no other process has taken."""
        tag = f"-{random_tag()}" if self._folders.are_copied else ""
        self._name = f"{_PREFIX}{first_number:02}{tag}"
        with writing_to(self._write):
            self._write.mkdir(parents=True, exist_ok=True)
            numbers = count(first_number + 1)
            while True:
                try:
                    return (self._write / f"{self._name}.log").open("x", encoding="utf-8")
                except FileExistsError:
                    self._name = f"{_PREFIX}{next(numbers):02}{tag}"

    def _discard_old(self) -> None:
        for suffix, room_bytes in KEPT_BYTES.items():
            for file in reversed(self._folders.series(_PREFIX, suffix)):
                room_bytes -= file.size_bytes
                if room_bytes < 0 and file.size_bytes and file.path.stem != self._name:
                    self._folders.discard(file.path.name)


@contextmanager
def _or_warn(record: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        logger.warning("This match leaves no {}: {}", record, error)
