"""Estimates the unseen part of the enemy's army, from what its economy could have paid for."""

import numpy as np

from broodcase.config.tuning.information import IntelligenceTuning
from broodcase.game.ids import Race
from broodcase.game.tables import IS_ARMY, IS_DEFENCE, UNITS
from broodcase.game.units import MAX_UNITS, Units
from broodcase.game.worth import WORTH

_STARTING_WORKERS = 4
_WORKERS_PER_BASE = 22  # more add little to a base's income
_MOST_WORKERS = 66
_WORKER_FRAMES = 330  # from one worker of a base to the next
_WORKER_COST = 62  # with its supply
_INCOME = {Race.Terran: 0.042, Race.Zerg: 0.04}  # minerals and gas, for each worker and frame
_PROTOSS_INCOME = 0.048
_OPENING_COST = 1500  # of the buildings and research that come before any army, seen or not
_GAS_OPENING_COST = 700  # the part of that which an enemy saves by taking no gas
_EXPANSION_FRAMES = 12_000, 18_000  # by then any player has another base, found or not
_SHARE_ON_MORE_BASES = 0.8  # of the share that one base gives its army: the rest buys more makers
_INVESTMENTS = UNITS.is_depot | IS_DEFENCE | (UNITS.is_building & (UNITS.gas >= 100))
_INVESTMENT_SHARE = 0.8  # of their cost, that would otherwise have gone to the army


class UnseenArmy:
    """Keeps the enemy's accounts, as a player does who has not scouted for a while.

    The enemy is taken to make workers without a pause, and to spend a share of the rest of its income on
    fighters. Each fighter that is seen is taken off that sum, whether or not it lives, and so are bases,
    static defence and technology.

        unseen = UnseenArmy(tuning)
        unseen.update(frame, enemy, race, bases=1, is_watched=False)
        unseen.worth
    """

    def __init__(self, tuning: IntelligenceTuning) -> None:
        self._tuning, self._frame = tuning, 0
        self._workers: float = _STARTING_WORKERS
        self._counted = np.zeros(MAX_UNITS, np.float32)  # by unit id: what has been taken off for it
        self._is_scouted = self._has_gas = False
        first_depot = _INVESTMENT_SHARE * WORTH[UNITS.is_depot].min()
        self._balance = float(first_depot) - tuning.army_share * _OPENING_COST

    @property
    def worth(self) -> float:
        """In minerals and gas."""
        is_gasless = self._is_scouted and not self._has_gas
        return max(self._balance + self._tuning.army_share * _GAS_OPENING_COST * is_gasless, 0)

    def note_deaths(self, dead: Units) -> None:
        self._workers = max(self._workers - int(UNITS.is_worker[dead.type].sum()), 0)

    def update(self, frame: int, enemy: Units, race: Race, bases: int, is_watched: bool) -> None:
        """`enemy` is all that is known to be alive. While its base `is_watched`, the unseen is doubted."""
        frames, self._frame = frame - self._frame, frame
        bases = max(bases, 1 + sum(frame > due for due in _EXPANSION_FRAMES))
        room = min(_WORKERS_PER_BASE * bases, _MOST_WORKERS)
        new_workers = max(min(frames * bases / _WORKER_FRAMES, room - self._workers), 0)
        self._workers = max(self._workers + new_workers, len(enemy.workers))
        income = _INCOME.get(race, _PROTOSS_INCOME) * min(self._workers, room) * frames
        share = self._tuning.army_share * (_SHARE_ON_MORE_BASES if bases > 1 else 1)
        self._balance += share * (income - _WORKER_COST * new_workers)

        costs = WORTH[enemy.type] * (IS_ARMY[enemy.type] + _INVESTMENT_SHARE * _INVESTMENTS[enemy.type])
        news = np.maximum(costs - self._counted[enemy.id], 0)
        self._counted[enemy.id] += news
        self._balance -= float(news.sum())
        self._is_scouted |= is_watched
        self._has_gas |= bool((UNITS.is_refinery[enemy.type] | (UNITS.gas[enemy.type] > 0)).any())
        if is_watched and self._balance > 0:
            self._balance *= 0.5 ** (frames / self._tuning.doubt_frames)
