"""Planning a line by simulated annealing: thousands of changes to its steps, each tried on the model."""

import math
import random
from collections.abc import Sequence

import numpy as np

from broodcase.builds.item_counts import IS_FIGHTER_ITEM, maker_of
from broodcase.config.builds import MAX_COUNT, Build, BuildStep
from broodcase.game.arrays import Ints
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import ITEMS, UNIT_ITEMS, Item
from broodcase.game.places import Where
from broodcase.game.tables import RACES
from broodcase.lab.planning.economy import Economy
from broodcase.lab.planning.prospects import Prospects, army_supply
from broodcase.lab.planning.steps import (
    AT,
    COLUMNS,
    HAVING,
    HAVING_COUNT,
    ITEM,
    PERCENT,
    UP_TO,
    WHERE,
    as_rows,
    as_steps,
)

_HOTTEST, _COLDEST = 0.025, 0.0006  # a change that costs this much in log odds is taken 1 time in e
_STEP_COST = 0.004  # in log odds, so that a step that does nothing is dropped
_MOST_STEPS = 60
_READY_WINS = 0.1  # the army is ready from the stage by which this share of the line's wins has come


class Search:
    """Improves a line against the rivals of `prospects`, with steps for any of `items`.

    line, chance = Search(prospects, items, seed=1).run(start, Race.Zerg, tries=20_000)
    """

    def __init__(self, prospects: Prospects, items: Sequence[Item], seed: int) -> None:
        self._prospects, self._items, self._random = prospects, items, random.Random(seed)
        race = items[0].race
        self._economy, self._worker = Economy(race), UNIT_ITEMS[RACES[race].worker]
        self._changes = [self._retime] * 6 + [self._recount] * 4 + [self._reorder] * 3
        self._changes += [
            self._add,
            self._add,
            self._split,
            self._split,
            self._drop,
            self._drop,
            self._regate,
        ]

    def run(self, start: Build, enemy_race: Race, tries: int) -> tuple[Build, float]:
        """The best line that was found, and the chance that the model gives it."""
        rows = as_rows(
            [step for step in start.steps if step.make in self._items and not step.bank], enemy_race
        )[:_MOST_STEPS]
        best = current = self._merit(rows), rows
        for number in range(tries):
            rows = current[1].copy()
            for _ in range(1 + int(self._random.expovariate(1.5))):
                rows = (self._random.choice(self._changes) if len(rows) else self._add)(rows)
            heat = _HOTTEST * (_COLDEST / _HOTTEST) ** (number / tries)
            if (merit := self._merit(rows)) >= current[0] - heat * self._random.expovariate(1):
                current = merit, rows
                best = current if merit > best[0] else best
        timeline = self._economy.timeline(best[1])
        wins = self._prospects.wins_by_stage(timeline).cumsum()
        ready = army_supply(timeline)[np.searchsorted(wins, _READY_WINS * wins[-1])]
        line = Build.model_construct(
            race=start.race,
            against=(enemy_race,),
            ready_supply=int(np.clip(ready, 1, MAX_COUNT)),
            steps=(*as_steps(best[1]), *_for_spare_minerals(start.race, timeline[-1])),
        )
        return line, float(wins[-1])

    def _merit(self, rows: Ints) -> float:
        chance = float(self._prospects.wins_by_stage(self._economy.timeline(rows)).sum())
        return math.log((chance + 1e-9) / (1 - chance + 1e-9)) - _STEP_COST * len(rows)

    def _near(self, number: int, most: int) -> int:
        step = 1 + int(abs(self._random.gauss(0, 0.15 * number)))
        return min(max(number + self._random.choice((-step, step)), 1), most)

    def _any(self, rows: Ints) -> int:
        return self._random.randrange(len(rows))

    def _retime(self, rows: Ints) -> Ints:
        row = rows[self._any(rows)]
        column = HAVING_COUNT if row[HAVING_COUNT] and (not row[AT] or self._random.random() < 0.5) else AT
        most = 1 if column == HAVING_COUNT and ITEMS[row[HAVING]].kind != "unit" else MAX_COUNT
        row[column] = self._near(row[column] or self._supply(), most)
        return rows

    def _regate(self, rows: Ints) -> Ints:
        """Give a step a condition of another kind, or none."""
        row = rows[self._any(rows)]
        row[AT] = row[HAVING_COUNT] = 0
        self._gate(row, rows)
        return rows

    def _recount(self, rows: Ints) -> Ints:
        row = rows[self._any(rows)]
        if row[PERCENT] and self._random.random() < 0.7:
            row[PERCENT] = self._near(row[PERCENT], 80)
        elif ITEMS[row[ITEM]].kind == "unit":
            row[UP_TO] = self._near(row[UP_TO], MAX_COUNT)
        return rows

    def _reorder(self, rows: Ints) -> Ints:
        order = list(range(len(rows)))
        order.insert(self._any(rows), order.pop(self._any(rows)))
        return rows[order]

    def _drop(self, rows: Ints) -> Ints:
        return np.delete(rows, self._any(rows), axis=0)

    def _add(self, rows: Ints) -> Ints:
        item, row = self._random.choice(self._items), np.zeros(COLUMNS, np.int32)
        row[ITEM], row[UP_TO], row[HAVING] = item.index, 1, item.index
        if IS_FIGHTER_ITEM[item.index] and self._random.random() < 0.5:
            row[UP_TO], row[PERCENT] = MAX_COUNT, self._random.randint(10, 60)
        elif item.kind == "unit":
            row[UP_TO] = self._random.choice(
                (1, 2, 3, 4, 6) if item.is_building else (2, 4, 8, 16, 30, 60, MAX_COUNT)
            )
        if item.type == UnitType.Zerg_Hatchery and item.is_building and self._random.random() < 0.3:
            row[WHERE] = Where.MAIN
        self._gate(row, rows)
        return self._inserted(rows, row)

    def _split(self, rows: Ints) -> Ints:
        """A step is copied with another count and condition, so that its item comes in two batches."""
        row = rows[self._any(rows)].copy()
        if ITEMS[row[ITEM]].kind != "unit":
            return rows
        row[UP_TO], row[AT] = self._near(row[UP_TO], MAX_COUNT), row[AT] and self._near(row[AT], MAX_COUNT)
        if self._random.random() < 0.5:
            row[AT] = row[HAVING_COUNT] = 0
            self._gate(row, rows)
        return self._inserted(rows, row)

    def _inserted(self, rows: Ints, row: Ints) -> Ints:
        place = self._random.randint(0, len(rows))
        return np.insert(rows, place, row, axis=0) if len(rows) < _MOST_STEPS else rows

    def _gate(self, row: Ints, rows: Ints) -> None:
        """A supply count, a number of workers, another step's item, or no condition."""
        kind = self._random.random()
        if kind < 0.45:
            row[AT] = self._supply()
        elif kind < 0.6:
            row[HAVING], row[HAVING_COUNT] = self._worker.index, self._random.randint(8, 56)
        elif kind < 0.8 and len(rows):
            other = rows[self._any(rows)]
            row[HAVING], row[HAVING_COUNT] = other[ITEM], self._random.randint(1, min(other[UP_TO], 12))

    def _supply(self) -> int:
        return int(8 * 22 ** self._random.random())


def _for_spare_minerals(race: Race, last_counts: Ints) -> list[BuildStep]:
    """Steps for a game that goes otherwise than the model's: more of the main fighter, makers, and bases."""
    worker, depot = (UNIT_ITEMS[kind] for kind in RACES[race][:2])
    trained = [item for item in ITEMS if IS_FIGHTER_ITEM[item.index] and maker_of(item).is_building]
    fighter = max(
        (item for item in trained if item.race == race),
        key=lambda item: last_counts[item.index] * item.supply,
    )
    wanted = (worker, 50, 200), (fighter, MAX_COUNT, 250), (maker_of(fighter), 14, 450), (depot, 9, 600)
    return [BuildStep.model_construct(make=item, up_to=up_to, bank=bank) for item, up_to, bank in wanted]
