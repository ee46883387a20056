"""Whole games that a BWAPI client saw on OpenBW, to be played back through our own."""

import json
from functools import lru_cache

import numpy as np

from broodcase.bwapi.link import Disconnected

CAPTURES = ("protoss", "terran", "zerg", "zerg_nolatcom")


class CaptureLink:
    """Stands in for a link to a server: each turn brings the memory to the next recorded step."""

    def __init__(self, shared, name):
        self.facts = json.loads((shared / "bwapi" / "captures" / f"{name}.json").read_text())
        base, self._places, self._bytes, ends, self.unit_commands = _load(shared, name)
        self.memory = base.copy()
        self._steps = zip([0, *ends[:-1]], ends, strict=True)

    def receive(self):
        if (step := next(self._steps, None)) is None:
            raise Disconnected
        self.memory[self._places[step[0] : step[1]]] = self._bytes[step[0] : step[1]]

    def send(self):
        pass


@lru_cache(maxsize=1)
def _load(shared, name):
    with np.load(shared / "bwapi" / "captures" / f"{name}.npz") as capture:
        lengths = capture["range_length"].astype(np.int32)
        bounds = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
        places = np.repeat(capture["range_offset"].astype(np.int32) - bounds[:-1], lengths)
        places += np.arange(len(places), dtype=np.int32)
        ends = bounds[np.cumsum(capture["range_count"])].tolist()
        return capture["base"], places, capture["data"], ends, capture["unit_commands"]
