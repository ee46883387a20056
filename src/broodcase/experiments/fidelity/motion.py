"""One unit's trips from rest, and its reversals at speed."""

from collections.abc import Iterator
from math import dist

import numpy as np

from broodcase.engine.batch import Batch
from broodcase.experiments.fidelity.comparison import Comparison, Reference
from broodcase.game.commands import move
from broodcase.game.ids import UnitType
from broodcase.game.names import item_named
from broodcase.lab.maps import flat_map

_LIMIT_FRAMES = 2000
_ARCHON_STOOD_FRAMES = 40  # on OpenBW a new one ignores orders for a moment


def compare(reference: Reference) -> Iterator[Comparison]:
    batch = Batch(flat_map(), 1, 1, (0, 0))
    for record in reference["data"]:
        batch.set_research(0, 0, map(item_named, record.get("upgrades", ())))
        for trip in filter(lambda trip: trip["arrive"] is not None, record["from_rest"]):
            _set_off(batch, record["type"], trip, trip["goal"])
            began = int(batch.number[0])
            while (batch.x[0, 0], batch.y[0, 0]) != tuple(trip["goal"]) and batch.number[0] < _LIMIT_FRAMES:
                batch.step()
            yield _timed(
                "travel",
                f"{record['type']} {trip['start']} to {trip['goal']} facing {trip['heading']}",
                int(batch.number[0]) - began,
                trip["arrive"],
            )
        for trip in record["reverse"]:
            frames = _reverse(batch, record["type"], trip)
            yield _timed("reversal", f"{record['type']} {trip['start']}", frames, trip["back_128px"])


def _timed(measure: str, case: str, ours: int, openbw: int) -> Comparison:
    return Comparison(measure, case, ours, openbw, max(2, 0.03 * openbw))


def _set_off(batch: Batch, name: str, trip: Reference, goal: list[int]) -> None:
    batch.reset(0, [(UnitType[name], 0, *trip["start"], trip["heading"])], trip["seed"])
    batch.step(_ARCHON_STOOD_FRAMES * name.endswith("Archon"))
    batch.command((0, *move(0, *goal)))


def _reverse(batch: Batch, name: str, trip: Reference) -> int:
    """Frames from the second order until it is 128 px back."""
    _set_off(batch, name, trip, trip["first_goal"])
    batch.step(trip["reverse_order_frame"])
    batch.command((0, *move(0, *trip["second_goal"])))
    x, y = batch.x[0, 0], batch.y[0, 0]
    east, south = np.subtract(trip["first_goal"], trip["start"]) / dist(trip["first_goal"], trip["start"])
    frames = 0
    while (x - batch.x[0, 0]) * east + (y - batch.y[0, 0]) * south < 128 and frames < _LIMIT_FRAMES:
        batch.step()
        frames += 1
    return frames
