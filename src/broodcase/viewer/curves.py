"""The curves that the page draws for one side: its own forces and money, and the enemy's as it knew them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from broodcase.game.arrays import Records
from broodcase.game.tables import FULL_HEALTH, IS_ARMY, UNITS
from broodcase.game.worth import WORTH
from broodcase.replays.trace import Trace
from broodcase.replays.trace_tables import Flag

Curves = dict[str, NDArray[Any]]  # by name: a value for each sample


def own_curves(trace: Trace) -> Curves:
    rows, samples = _finished(trace, trace.header.player), trace.samples
    totals = {name: np.bincount(rows["sample"], each, len(samples)) for name, each in _amounts(rows).items()}
    return totals | {"Unspent minerals": samples["minerals"], "Unspent gas": samples["gas"]}


def known_enemy_curves(trace: Trace) -> Curves:
    """Totals over the enemies that it had seen and not seen die, each as it was last seen."""
    rows, count = _finished(trace, trace.header.enemy), len(trace.samples)
    rows = rows[np.argsort(rows["id"], kind="stable")]
    is_first = np.diff(rows["id"].astype(np.int32), prepend=-1) > 0
    _, last, death = np.intersect1d(rows["id"][::-1], trace.deaths["id"], return_indices=True)
    death_samples = np.searchsorted(trace.samples["frame"], trace.deaths["frame"][death])
    curves = {}
    for name, amounts in _amounts(rows).items():
        changes = np.bincount(rows["sample"], amounts - np.roll(amounts, 1) * ~is_first, count)
        curves[name] = (changes - np.bincount(death_samples, amounts[::-1][last], count + 1)[:count]).cumsum()
    return curves


def _finished(trace: Trace, player: int) -> Records:
    rows = trace.sightings
    own: Records = rows[
        (rows["player"].astype(np.int64) == player) & (rows["flags"] & Flag.UNFINISHED.value == 0)
    ]
    return own


def _amounts(rows: Records) -> Curves:
    """What each sighting adds to each curve. An enemy that is not detected counts as whole."""
    kind = rows["type"]
    health = np.where(rows["hp"] > 0, rows["hp"].astype(np.int32) + rows["shields"], FULL_HEALTH[kind])
    return {
        "Army worth": IS_ARMY[kind] * WORTH[kind],
        "Army supply": IS_ARMY[kind] * UNITS.supply[kind] / 2,
        "Army health": IS_ARMY[kind] * health,
        "Workers": UNITS.is_worker[kind].astype(np.int32),
    }
