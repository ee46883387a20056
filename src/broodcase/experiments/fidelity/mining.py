"""Income from eight patches or one geyser, at each number of workers."""

from collections.abc import Iterator
from statistics import mean

import numpy as np

from broodcase.engine.match import Match
from broodcase.experiments.fidelity.comparison import Comparison, Reference, empty_match
from broodcase.game.commands import gather
from broodcase.game.geometry import centre_of
from broodcase.game.ids import Order, Race, UnitType
from broodcase.game.map import Tile
from broodcase.game.tables import RACES
from broodcase.lab.maps import flat_map

_DEPOT_TILE = Tile(40, 30)
_WARM_UP_FRAMES, _MEASURED_FRAMES = 1000, 6000


def compare(reference: Reference) -> Iterator[Comparison]:
    for record in reference["data"]["minerals"]:
        layouts = reference["mineral_layouts"]
        ours = mean(income(record, run["seed"], layouts[run["layout"]]) for run in record["runs"])
        yield _within_3_percent(f"minerals, {record['mode']}", record, ours)
    for record in reference["data"]["gas"]:
        layouts = reference["gas_layouts"]
        ours = mean(income(record, run["seed"], [layouts[run["layout"]]]) for run in record["runs"])
        yield _within_3_percent("gas", record, ours)


def _within_3_percent(measure: str, record: Reference, ours: float) -> Comparison:
    case = f"{record['workers']} {record['race']} workers" + (", depleted" if record.get("depleted") else "")
    return Comparison(measure, case, round(ours, 1), record["per_1000_mean"], 0.03 * record["per_1000_mean"])


def income(record: Reference, seed: int, tiles: list[list[int]]) -> float:
    """Per 1,000 frames. One tile is a refinery's, and several are patches'."""
    types, match = RACES[Race[record["race"]]], empty_match(flat_map(), seed)
    match.spawn(types.depot, 0, *centre_of(types.depot, _DEPOT_TILE))
    kind, owner = (types.refinery, 0) if len(tiles) == 1 else (UnitType.Resource_Mineral_Field, None)
    amount = 0 if record.get("depleted") else None
    resources = [match.spawn(kind, owner, *centre_of(kind, Tile(*tile)), resources=amount) for tile in tiles]
    posts = {
        match.spawn(types.worker, 0, 1284 + 24 * (i % 6), 1080 + 24 * (i // 6), 0): resources[
            (i + 3) % len(tiles)
        ]
        for i in range(record["workers"])
    }
    match.command(0, [gather(*post) for post in posts.items()])
    is_locked = record.get("mode") == "locked" and len(posts) > len(tiles)  # or nobody would stray
    before = _mine(match, posts, _WARM_UP_FRAMES, is_locked)
    return 1000 * (_mine(match, posts, _MEASURED_FRAMES, is_locked) - before) / _MEASURED_FRAMES


def _mine(match: Match, posts: dict[int, int], frames: int, is_locked: bool) -> int:
    """Play on, and return the money in hand."""
    workers, patches = np.array(list(posts.items())).T
    for _ in range(frames if is_locked else 1):
        match.step(1 if is_locked else frames)
        rows = match.frame(0).units.table[workers[0] : workers[-1] + 1]  # no unit dies or is out of sight
        for i in np.flatnonzero(rows["order_target"] != patches) if is_locked else ():
            if not rows["carrying"][i] and rows["order"][i] in (Order.MoveToMinerals, Order.WaitForMinerals):
                match.command(0, [gather(workers[i], patches[i])])
    player = match.frame(0).player
    return player.minerals + player.gas
