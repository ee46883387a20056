"""One unit's trips from rest, and its reversals at speed."""

from collections.abc import Iterator
from itertools import groupby
from math import dist
from statistics import fmean

import numpy as np

from broodcase.engine.batch import Batch
from broodcase.engine.catalog import catalog
from broodcase.experiments.fidelity.comparison import Comparison, Reference
from broodcase.game.commands import move
from broodcase.game.ids import UnitType
from broodcase.game.names import item_named
from broodcase.lab.maps import flat_map

_LIMIT_FRAMES = 2000


def compare(reference: Reference) -> Iterator[Comparison]:
    batch = Batch(flat_map(), 1, 1, (0, 0))
    for record in reference["data"]:
        batch.set_research(0, 0, map(item_named, record.get("upgrades", ())))
        arrivals = [trip for trip in record["from_rest"] if trip["arrive"] is not None]
        for measure, trips, run, key in (
            ("travel", arrivals, _travel, "arrive"),
            ("reversal", record["reverse"], _reverse, "back_128px"),
        ):
            for alike in _grouped(record["type"], trips):
                ours = fmean(run(batch, record["type"], trip) for trip in alike)
                theirs = fmean(trip[key] for trip in alike)
                case = _describe(record["type"], alike)
                yield Comparison(measure, case, round(ours, 1), round(theirs, 1), max(2, 0.03 * theirs))


def _grouped(name: str, trips: list[Reference]) -> list[list[Reference]]:
    """Each trip alone. But dice decide a broodling's pauses, so its trips of one kind are averaged."""
    if not catalog().kinds["pause_spread"][UnitType[name]]:
        return [[trip] for trip in trips]
    kinds = groupby(trips, lambda trip: (trip.get("distance"), trip.get("facing_away")))
    return [list(alike) for _, alike in kinds]


def _describe(name: str, trips: list[Reference]) -> str:
    trip = trips[0]
    case = f"{name} {trip['start']} to {trip.get('goal') or trip['first_goal']} facing {trip['heading']}"
    return case if len(trips) == 1 else f"{case}, and {len(trips) - 1} like it"


def _travel(batch: Batch, name: str, trip: Reference) -> int:
    _set_off(batch, name, trip, trip["goal"])
    while (batch.x[0, 0], batch.y[0, 0]) != tuple(trip["goal"]) and batch.number[0] < _LIMIT_FRAMES:
        batch.step()
    return int(batch.number[0])


def _set_off(batch: Batch, name: str, trip: Reference, goal: list[int]) -> None:
    batch.reset(0, [(UnitType[name], 0, *trip["start"], trip["heading"])], trip["seed"])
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
