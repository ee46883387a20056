"""A `CaseFighter`'s latest choices as `UnitDecisions`: the cases and the maps that it really used."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.decisions import MapReading, UnitDecisions
from broodcase.game.threats import RADIUS_PX
from broodcase.navigation.explaining import describer
from broodcase.navigation.fighting.fighter import Choice
from broodcase.navigation.fighting.retrieval import CaseTable, Found
from broodcase.navigation.fighting.steps import CLEARANCE_AHEAD_PX, Steps

_PERTURBATION = "exploring: the random perturbation of the values that is held for this fight"


class Retrieved(NamedTuple):
    """The cells behind a choice, by kind of action, and the values that the table had then."""

    found: dict[str, Found]
    added: dict[str, Floats]  # by a learner's perturbation, as [candidate, unit]
    values: Floats
    slots: Ints


def explain(table: CaseTable, choice: Choice, retrieved: Retrieved, is_learning: bool) -> list[UnitDecisions]:
    """Nothing is returned if the base has gained or lost cases since, as others might now be retrieved."""
    if retrieved.slots is not table.slots:
        return []
    situation, candidates, values, chosen = choice
    terms = max(len(found.shared) + len(found.own) for found in retrieved.found.values())
    cells = np.full((terms, *values.shape), -1, np.intp)
    labels = []
    for kind, rows in candidates.rows.items():
        shared, own = retrieved.found[kind]
        cells[: len(shared), rows], cells[len(shared) : len(shared) + len(own), rows] = shared[:, None], own
        labels += ["move" if kind == "step" else kind] * (rows.stop - rows.start)
    cells = np.where(candidates.is_open, cells, -1).T
    is_term = cells >= 0
    targets, headings = np.full(values.shape, -1, np.int32), np.full(values.shape, np.nan, np.float32)
    targets[candidates.rows["attack"]] = np.where(situation.enemies.is_target, situation.enemies.key, -1)
    if "step" in candidates.rows:
        headings[candidates.rows["step"]] = np.arctan2(situation.steps.south, situation.steps.east) % (
            2 * np.pi
        )
    compared = {name for partition in table.partitions for name in partition.attributes}
    decisions = UnitDecisions(
        frame=situation.sight.frame,
        units=situation.key,
        chosen=chosen,
        exploring=is_learning & (situation.pick(values, chosen) < values.max(axis=0)),
        labels=labels,
        headings=headings.T,
        targets=targets.T,
        values=values.T,
        base=table.name,
        cases=np.where(is_term, table.slots.take(cells), -1),
        shares=retrieved.values.take(cells) * is_term,
        similarities=table.similarities.take(cells) * is_term,
        describe=describer(table.base),
        bonuses={_PERTURBATION: np.concatenate([*retrieved.added.values()]).T} if is_learning else {},
        maps=list(_readings(situation.steps, compared)),
    )
    return [decisions]


def _readings(steps: Steps, compared: set[str]) -> Iterator[MapReading]:
    def along_steps(name: str, away_px: Floats | float, values: Floats) -> MapReading:
        return MapReading(name, (steps.east * away_px).T, (steps.south * away_px).T, values.T)

    if "relief" in compared:
        yield along_steps(
            "danger: the damage a frame that could reach each step's end", steps.length_px, steps.danger
        )
    if "elbow room" in compared:
        crowding = np.maximum(32 - steps.elbow_room_px, 0)
        yield along_steps(
            "crowding: px by which an ally is nearer than 32", 2 * RADIUS_PX[steps.contact.type], crowding
        )
    if "room" in compared:
        yield along_steps("room: px of open ground", steps.order_px, steps.order_px * (steps.room > 0))
    if "clearance" in compared:
        yield along_steps("clearance: px from the nearest wall", CLEARANCE_AHEAD_PX, steps.clearance_px)
