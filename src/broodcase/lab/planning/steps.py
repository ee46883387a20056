"""A build's steps as the rows of an array, which the planner's kernels read and its search changes."""

from collections.abc import Iterable

import numpy as np

from broodcase.config.builds import BuildStep
from broodcase.game.arrays import Ints
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS
from broodcase.game.places import Where

# The columns. A step waits until the player has HAVING_COUNT of the item HAVING.
ITEM, UP_TO, PERCENT, AT, BANK, HAVING, HAVING_COUNT, WHERE = range(8)
COLUMNS = WHERE + 1


def as_rows(steps: Iterable[BuildStep], enemy_race: Race) -> Ints:
    """The steps that apply to this enemy when nothing has been scouted.

    A row has room for one thing that the step must be `having`, and keeps the most numerous.
    """
    rows = []
    for step in steps:
        if not step.seen and (not step.against or enemy_race in step.against):
            having, count = max(step.having.items(), key=lambda pair: pair[1], default=(step.make, 0))
            percent = round(100 * step.share)
            rows.append(
                (step.make.index, step.up_to, percent, step.at, step.bank, having.index, count, step.where)
            )
    return np.array(rows, np.int32).reshape(-1, COLUMNS)


def as_steps(rows: Ints) -> list[BuildStep]:
    return [
        BuildStep.model_construct(
            make=ITEMS[item],
            up_to=up_to,
            share=percent / 100,
            at=at,
            bank=bank,
            having={ITEMS[having]: count} if count else {},
            where=Where(where),
        )
        for item, up_to, percent, at, bank, having, count, where in rows.tolist()
    ]
