"""Parsing and importing the folder that BROODCASE_REPLAYS names, on one core."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from broodcase.errors import InputError
from broodcase.experiments.bench.inputs import supplied
from broodcase.experiments.bench.rows import Row
from broodcase.lab.importing import import_replays
from broodcase.lab.jobs import Pool
from broodcase.replays.cases import Wanted
from broodcase.replays.rep import find_replays, read_replay

SCREP_PER_SECOND = 260
_NOTE = "screp's is a recorded figure, for parsing alone"


def run() -> Iterator[Row]:
    if not (folder := supplied("BROODCASE_REPLAYS")):
        return
    files = find_replays([folder])
    old = [file for file in files if _is_packed_by_dcl(file)]
    for kind, some in ("old", old), ("new", sorted(set(files) - set(old))):
        for work, call in ("parse", _parse), ("import", _import):
            start = time.process_time()
            call(some)
            rate = len(some) / max(time.process_time() - start, 1e-3)
            yield Row(f"{work} {len(some)} {kind} replays", rate, "files/s", "screp", SCREP_PER_SECOND, _NOTE)


def _is_packed_by_dcl(file: Path) -> bool:
    """Before patch 1.18, the header's chunk is a DCL stream, which starts with 0 or 1."""
    start = file.read_bytes()[:29]
    return start[12:16] == b"reRS" and start[28:] in (b"\0", b"\1")


def _parse(files: list[Path]) -> None:
    for file in files:
        with suppress(InputError):
            read_replay(file)


def _import(files: list[Path]) -> None:
    import_replays(files, Wanted(), Pool(jobs=1))
