"""A scripted kiter against units that chase it."""

from collections.abc import Iterator
from math import hypot
from statistics import mean

from broodcase.engine.batch import Batch
from broodcase.experiments.fidelity.comparison import Comparison, Reference
from broodcase.game.commands import Command, attack, move
from broodcase.game.ids import CommandType, UnitType
from broodcase.lab.maps import flat_map

_LIMIT_FRAMES = 3000
_KITER = 0


def compare(reference: Reference) -> Iterator[Comparison]:
    for record in reference["data"]:
        name = f"{record['kiter']} v {record['chasers']} {record['chaser']}, latency {record['latency']}"
        batch = Batch(flat_map((192, 192)), 1, 1 + record["chasers"], (record["latency"], 0))
        ours = mean(_kiter_wins(batch, record, run["seed"]) for run in record["runs"])
        theirs = mean(run["kiter_left"] > 0 and run["enemy_left"] == 0 for run in record["runs"])
        yield Comparison("kiting, usual winner", name, ours > 0.5, theirs > 0.5, 0)


def _kiter_wins(batch: Batch, record: Reference, seed: int) -> bool:
    chasers = [(UnitType[record["chaser"]], 1, 3220, 3000 + 40 * i, 192) for i in range(record["chasers"])]
    batch.reset(0, [(UnitType[record["kiter"]], 0, 3000, 3000, 64), *chasers], seed)
    latency, shot_frame = record["latency"], 0
    last = Command(CommandType.Stop, _KITER)
    for frame in range(_LIMIT_FRAMES):
        if batch.over[0]:
            break
        x, y, exists = batch.x[0].tolist(), batch.y[0].tolist(), batch.exists[0].tolist()
        living = [unit for unit in range(1, len(x)) if exists[unit]]
        if frame % 24 == 0:
            batch.command(
                [(0, *attack(unit, _KITER)) for unit in living if batch.order_target[0, unit] != _KITER]
            )
        distance, nearest = min((hypot(x[unit] - x[_KITER], y[unit] - y[_KITER]), unit) for unit in living)
        shot_frame = frame if batch.is_starting_attack[0, _KITER] else shot_frame
        order = last
        if batch.ground_cooldown[0, _KITER] <= 4 + latency:
            order = attack(_KITER, nearest)
        elif frame - shot_frame >= record["hold"] - 1 - latency and last.type != CommandType.Move:
            away = (axis[_KITER] + int(192 * (axis[_KITER] - axis[nearest]) / distance) for axis in (x, y))
            order = move(_KITER, *(min(max(value, 100), 6000) for value in away))
        if order != last:
            batch.command((0, *order))
            last = order
        batch.step()
    return bool(batch.winner[0] == 0)
