"""Build-order retrieval, beside FAISS's exact nearest neighbor over the same cases and queries."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from broodcase.builds.cases import BuildCases, GameState
from broodcase.builds.concepts import case_features, query_features
from broodcase.builds.selectors import Selector, SelectorName
from broodcase.config.strategy import SHIPPED_CASES
from broodcase.experiments.bench.rows import Row, cpu_seconds, installed
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS
from broodcase.game.names import Preset

_SELECTORS: dict[str, tuple[SelectorName, Preset]] = {
    "default": ("cns", "default"),
    "paper's cns": ("cns", "paper"),
    "nns": ("nns", "paper"),
}
_LEGAL = np.ones(len(ITEMS), np.bool_)


def run() -> Iterator[Row]:
    shipped, rng = BuildCases.load(SHIPPED_CASES), np.random.default_rng(0)
    winners = [number for number, game in enumerate(shipped.games) if game.race == Race.Protoss and game.won]
    held_out, base = shipped.only(winners[::12]), shipped.only(sorted({*winners} - {*winners[::12]}))
    in_order = [
        GameState(
            c["own"].astype(np.int32),
            c["enemy"].astype(np.int32),
            Race(c["enemy_race"]),
            int(c["distance_px"]),
        )
        for c in held_out.cases[:300]
    ]
    shuffled = [in_order[place] for place in rng.permutation(len(in_order))]
    for size in (10_000, 100_000):
        grown = _grown(base, size, rng)
        peer = _faiss_us(grown, in_order) if installed("faiss") else None
        for title, (name, preset) in _SELECTORS.items():
            retrieve = partial(Selector(grown, Race.Protoss, name, preset).retrieve, legal=_LEGAL, rng=rng)
            note = f"{_each_us(retrieve, shuffled):,.0f} µs with the queries shuffled"
            yield Row(
                f"{title} among {size:,} cases", _each_us(retrieve, in_order), "µs", "FAISS", peer, note
            )


def _grown(base: BuildCases, size: int, rng: np.random.Generator) -> BuildCases:
    """Copies of the cases with a tenth of their counts raised, so that they are not mere repeats."""
    cases = np.resize(base.cases, size)
    for side in ("own", "enemy"):
        cases[side] += (cases[side] > 0) & (rng.integers(10, size=cases[side].shape, dtype=np.uint8) == 0)
    return replace(base, cases=cases)


def _each_us(work: Callable[[Any], object], queries: Sequence[Any]) -> float:
    return 1e6 * cpu_seconds(lambda: [*map(work, queries)], budget_seconds=0.3, rounds=3) / len(queries)


def _faiss_us(base: BuildCases, queries: Sequence[GameState]) -> float:
    """FAISS gets only the features that vary, and its queries ready made."""
    import faiss

    faiss.omp_set_num_threads(1)
    features = case_features(base.cases)
    varies = features.min(axis=0) < features.max(axis=0)
    index = faiss.IndexFlat(int(varies.sum()), faiss.METRIC_L1)
    index.add(features[:, varies].astype(np.float32))
    vectors = [query_features(query)[None, varies].astype(np.float32) for query in queries[:100]]
    return _each_us(lambda vector: index.search(vector, 1), vectors)
