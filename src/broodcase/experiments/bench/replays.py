"""Parsing and importing the folder that BROODCASE_REPLAYS names."""

import time
from collections.abc import Iterator
from contextlib import suppress

from broodcase.errors import InputError
from broodcase.experiments.bench.inputs import supplied
from broodcase.experiments.bench.rows import Row
from broodcase.lab.importing import import_replays
from broodcase.lab.jobs import Pool
from broodcase.replays.cases import Wanted
from broodcase.replays.rep import find_replays, read_replay

SCREP_PER_SECOND = 260
_PEER_NOTE = "screp's is a recorded figure, for parsing alone"


def run() -> Iterator[Row]:
    if not (folder := supplied("BROODCASE_REPLAYS")):
        return
    files = find_replays([folder])

    def parse() -> None:
        for file in files:
            with suppress(InputError):
                read_replay(file)

    def import_both_sides() -> None:
        import_replays(files, Wanted(winners_only=False), Pool(jobs=1))

    for work, call in (("parse", parse), ("import", import_both_sides)):
        start = time.process_time()
        call()
        rate = len(files) / max(time.process_time() - start, 1e-3)
        yield Row(f"{work} {len(files)} replays", rate, "files/s", "screp", SCREP_PER_SECOND, _PEER_NOTE)
