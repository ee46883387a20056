"""Exact nearest-case retrieval beside FAISS's flat L1 index, on one thread, and the cost of steering."""

from collections.abc import Callable, Iterator

import numpy as np

from broodcase.config.scenarios import Scenario, load_scenario
from broodcase.experiments.bench.rows import Row, cpu_seconds, installed
from broodcase.game.arrays import Ints
from broodcase.lab.training.embedded import Embedded
from broodcase.lab.training.games import Games
from broodcase.lab.training.runner import rounds
from broodcase.navigation import presets
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.navigator import Navigator
from broodcase.navigation.paper_attributes import PAPER_ATTRIBUTES
from broodcase.navigation.partition import distinct
from broodcase.navigation.retrieval import Scan
from broodcase.navigation.steerers import steerer_for

_SIZES = (7_000, 100_000)
_QUERIES = 64
_PEER = "FAISS flat L1"


def run() -> Iterator[Row]:
    cases, queries = _paper_descriptions(max(_SIZES))
    steps = np.arange(int(max(cases.max(), queries.max())) + 1)
    for size in _SIZES:
        index = Scan([np.abs(steps[:, None] - steps)] * len(cases))  # L1, so that the two can be compared
        index.add(cases[:, :size])
        peer = _faiss(cases[:, :size])
        if peer and not np.array_equal(peer(queries), index.nearest(queries)[1]):
            raise AssertionError("FAISS found other distances")
        for batch, manner in ((1, "one by one"), (64, "64 at once")):
            parts = np.split(queries, _QUERIES // batch, axis=1)
            ours, theirs = _microseconds(index.nearest, parts), _microseconds(peer, parts) if peer else None
            yield Row(f"Nearest of {size:,} cases, {len(cases)} columns, {manner}", ours, "us", _PEER, theirs)
    for own, enemies in ((6, 12), (100, 100)):
        yield Row(f"Steering {own} dragoons against {enemies} zerglings", _steering_ms(own, enemies), "ms")


def _paper_descriptions(count: int) -> tuple[Ints, Ints]:
    """All six attributes of what the paper's learner meets in training: distinct cases, then queries."""
    scenario = load_scenario("combined")
    whole = NavigationCases(presets.paper(True, True, dict.fromkeys(PAPER_ATTRIBUTES, 1.0)))
    field = Games(scenario, 512, 0, Embedded)
    navigator = Navigator(
        NavigationCases(scenario.settings("paper")), field.keys, np.random.default_rng(0), learning=True
    )
    assert navigator.learner is not None
    navigator.learner.progress = 0.5
    met: list[Ints] = []
    for look, _ in enumerate(rounds(field, navigator, iter(range(10**9)))):
        navigator.learner.learn()
        if navigator.latest and navigator.latest.maps.actors.sight is field.sight:
            met.append(whole.describe(navigator.latest.maps).plain)
        if look % 200 == 199 and (cases := distinct(np.concatenate(met[:-20], axis=1))).shape[1] >= count:
            break
    return cases, np.concatenate(met[-20:], axis=1)[:, :_QUERIES]


def _faiss(cases: Ints) -> Callable[[Ints], Ints] | None:
    if not installed("faiss"):
        return None
    import faiss

    faiss.omp_set_num_threads(1)
    index = faiss.IndexFlat(len(cases), faiss.METRIC_L1)
    index.add(np.ascontiguousarray(cases.T, np.float32))
    return lambda queries: index.search(np.ascontiguousarray(queries.T, np.float32), 1)[0][:, 0]


def _microseconds(search: Callable[[Ints], object], parts: list[Ints]) -> float:
    return 1e6 * cpu_seconds(lambda: [search(part) for part in parts], rounds=3) / _QUERIES


def _steering_ms(own: int, enemies: int) -> float:
    """One decision for every unit at once, with the shipped case base, as the armies meet."""
    scenario = Scenario.model_validate(
        {
            "forces": [
                {
                    "own": [{"type": "dragoon", "count": own}],
                    "enemies": [{"type": "zergling", "count": enemies}],
                }
            ],
            "layout": {
                "own_at_px": (800, 1024),
                "enemies_at_px": (900, 1024),
                "line_length": 20,
                "spacing_px": 36,
            },
        }
    )
    field = Games(scenario, 1, 0, Embedded)
    field.start(0, 0)
    field.advance(1)
    navigator = steerer_for(NavigationCases.load("fighting"), field.keys, np.random.default_rng(0))

    def steer() -> None:
        navigator.release(field.sight.own.key[0], final=False)
        navigator.observe(field.sight)
        navigator.act(field.sight).commands()

    return 1e3 * cpu_seconds(steer)
