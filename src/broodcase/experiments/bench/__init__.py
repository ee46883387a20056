"""Speed figures, each beside its peer's from the same run. A suite is a module here with a `run`."""

from collections.abc import Iterable, Iterator
from importlib import import_module

from broodcase.experiments.bench.rows import Row
from broodcase.game.names import one_of

SUITES = [
    "matches",
    "builds",
    "bwapi",
    "engine",
    "retrieval",
    "terrain",
    "commands",
    "environments",
    "replays",
    "tactics",
]


def run_suites(names: Iterable[str]) -> Iterator[tuple[str, Row]]:
    """The rows of these suites, or of all if none is named, each as soon as it is measured."""
    lookup = one_of("suite", SUITES)
    for suite in dict.fromkeys(map(lookup, names)) or SUITES:
        for row in import_module(f"{__name__}.{suite}").run():
            yield suite, row
