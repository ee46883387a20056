"""Weber and Mateas's experiment under their own protocol, and what in their selector decides its results."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from broodcase.builds.cases import MAX_CASES, BuildCases
from broodcase.builds.selectors import Selection, SelectorName
from broodcase.config.arena import MAPS
from broodcase.config.bot import BotConfig
from broodcase.config.micro import MicroConfig
from broodcase.config.strategy import StrategyConfig
from broodcase.experiments.build_orders import PAPER, ROLES, compare_selectors, tables
from broodcase.game.names import Preset
from broodcase.lab import arena
from broodcase.lab.case_generation import Pairing, generate
from broodcase.lab.jobs import Pool, Progress
from broodcase.lab.standings import percent, win_rate

# The paper has eight builds of one race, and six maps: close, medium and far, each open or closed.
SCRIPTS = (
    *("balanced_attack", "dark_templar_rush", "forge_first", "four_gate_dragoons"),
    *("gateway_expand", "one_gate_dragoons", "two_gate_zealots", "zealot_rush"),
)
_MAPS = "close", "medium", "far", "blocked", "close", "blocked"
_SCRIPTS_ON_A_MAP = 4
TRACES = 36
ORDERS = 42  # of each trace. The paper's games gave about 1,500 cases, and ours are four times as long
_LARGER = 3  # times as many traces


class Variant(NamedTuple):
    """The paper's selector and base, but for what is named here."""

    traces: int = TRACES
    orders: int = ORDERS
    selector: SelectorName = "cns"
    selection: Selection | None = None
    preset: Preset = "paper"


VARIANTS = {
    "the paper's `cns`": Variant(),
    "size: a third of the traces": Variant(traces=TRACES // _LARGER),
    "size: three times the traces": Variant(traces=TRACES * _LARGER),
    "size: the whole of each trace": Variant(orders=MAX_CASES),
    "weighting: exponential": Variant(selection="exponential"),
    "weighting: the nearest case": Variant(selection="nearest"),
    "subsets: none (`gms`)": Variant(selector="gms"),
    "our default, untuned": Variant(preset="default"),
}


def paper_pairings(traces: int, seed: int) -> list[Pairing]:
    """On each map four of the scripts meet each other once, which is six games. Each script plays as often.

    >>> pairings = paper_pairings(TRACES, seed=0)
    >>> len(pairings), sum("zealot_rush" in pairing.builds for pairing in pairings)
    (36, 9)
    """
    rng, games = np.random.default_rng([seed, *b"protocol"]), list[tuple[tuple[str, str], str]]()
    while len(games) < traces:
        for four in rng.permutation(SCRIPTS).reshape(-1, _SCRIPTS_ON_A_MAP).tolist():
            map_name = _MAPS[len(games) // 6 % len(_MAPS)]
            games += [(builds, map_name) for builds in combinations(four, 2)]
    seeds = arena.match_seeds(seed, "protocol", traces)
    return [Pairing(*game, its, adjudicated=True) for game, its in zip(games, seeds, strict=False)]


def task_count(games: int) -> int:
    return TRACES * _LARGER + games * (2 * len(PAPER) + len(VARIANTS))


def study(games: int, seed: int, pool: Pool, on_result: Progress | None = None) -> dict[str, Any]:
    """Tables 3 to 5 with `games` in a cell, as the paper has 32, and each variant with as many.

    All sides use the game's own attack-move, so that only the build orders differ.
    """
    everything = generate(paper_pairings(TRACES * _LARGER, seed), seed, pool, on_result)
    bases = {one[:2]: _cut_down(everything, one.traces, one.orders) for one in VARIANTS.values()}
    with TemporaryDirectory() as folder:
        for (traces, orders), base in bases.items():
            base.save(Path(folder, f"{traces}-{orders}.npz"))

        def bot(traces: int, orders: int, **strategy: Any) -> BotConfig:
            section = StrategyConfig(cases=Path(folder, f"{traces}-{orders}.npz"), **strategy)
            return BotConfig(strategy=section, micro=MicroConfig(policy="attack-move"))

        selectors = compare_selectors(bot(TRACES, ORDERS), list(PAPER), games, seed, pool, on_result)
        variants = {}
        for name, variant in VARIANTS.items():
            rules = arena.Rules(frame_limit=arena.FRAME_LIMIT)
            fixtures = arena.schedule(bot(**variant._asdict()), list(ROLES), MAPS, games, seed + 1, rules)
            variants[name] = win_rate(arena.play_all(fixtures, pool, on_result)) | {
                "cases": len(bases[variant[:2]])
            }
    return {"cases": len(bases[TRACES, ORDERS]), "selectors": selectors, "variants": variants}


def _cut_down(base: BuildCases, traces: int, orders: int) -> BuildCases:
    """The first orders of the first traces."""
    base = base.only(range(2 * traces))  # a match has a game for each side
    games = base.cases["game"]
    return replace(base, cases=base.cases[np.arange(len(games)) - games.searchsorted(games) < orders])


def as_text(report: Mapping[str, Any]) -> str:
    """Markdown."""
    rows = [f"| {name} | {rate['cases']:,} | {percent(rate)} |" for name, rate in report["variants"].items()]
    return "\n".join(
        [
            f"The base has {report['cases']:,} cases: the first {ORDERS} of each of {TRACES} winners.\n",
            tables(report["selectors"]),
            "\n**One change at a time, under fog**\n",
            "| Change | Cases | Won |\n| --- | --- | --- |",
            *rows,
        ]
    )
