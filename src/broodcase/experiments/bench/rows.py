"""What a suite reports, and the tools that it measures with."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from statistics import median


@dataclass(frozen=True)
class Row:
    work: str
    ours: float
    unit: str  # a rate ends in "/s"; any other unit is a cost, of which less is better
    peer_name: str | None = None
    peer: float | None = None  # None beside a name: the peer is not installed
    note: str = ""

    @property
    def ratio(self) -> float | None:
        """How many times faster than the peer we are."""
        if not (self.peer and self.ours):
            return None
        return self.ours / self.peer if self.unit.endswith("/s") else self.peer / self.ours

    def __str__(self) -> str:
        text = f"{self.work:<52} {_figure(self.ours):>10} {self.unit:<9}"
        if self.peer and self.ratio:
            text += f" {self.ratio:.1f} x {self.peer_name} ({_figure(self.peer)})"
        elif self.peer_name:
            text += f" {self.peer_name} is not installed"
        return f"{text} {self.note}".rstrip()


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def installed(module: str) -> bool:
    return find_spec(module) is not None


def cpu_seconds(work: Callable[[], object], budget_seconds: float = 0.5, rounds: int = 5) -> float:
    """The CPU time of one call, on all threads: the median of some rounds, after a call to warm up."""
    work()
    times = []
    for _ in range(rounds):
        start, calls = time.process_time(), 0
        while (spent := time.process_time() - start) < budget_seconds / rounds or not calls:
            work()
            calls += 1
        times.append(spent / calls)
    return median(times)
