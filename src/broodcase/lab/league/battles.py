"""Finding the battles in a league match, from what both armies lose."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from broodcase.bot.blackboard import Blackboard
from broodcase.game.arrays import Floats, Ints
from broodcase.game.tables import IS_ARMY, IS_DEFENCE
from broodcase.game.worth import WORTH
from broodcase.lab.planning.skills import Battle, battle_of

_FIGHTS = IS_ARMY | IS_DEFENCE
_LEAST_LOSS = 150  # in minerals and gas, between two looks: less is no battle
_MOST_LOOKS = 3  # after which reinforcements have changed both armies
_LEAST_ARMY, _LEAST_LOST_SHARE = 500, 0.25  # smaller fights are mostly luck


class _Look(NamedTuple):
    """Both sides at one time."""

    counts: list[Ints]
    fighters: list[dict[int, int]]  # the worth of each, by id
    attacks: bool  # the first side's army is the further from its home


class BattleLog:
    """Is shown both bots' boards every few seconds, and keeps the `battles` between their armies."""

    def __init__(self) -> None:
        self.battles: list[Battle] = []
        self._before: _Look | None = None  # the last look before the losses began
        self._lost: Floats = np.zeros(2)
        self._looks, self._attacks = 0, False

    def look(self, boards: Sequence[Blackboard], is_last: bool) -> None:
        now = _look(boards)
        if (before := self._before) is not None:
            alive = (set(board.frame.mine.id.tolist()) for board in boards)
            lost = np.array(
                [
                    sum(worth for unit, worth in fighters.items() if unit not in ids)
                    for fighters, ids in zip(before.fighters, alive, strict=True)
                ],
                np.float64,
            )
            goes_on = (lost - self._lost).sum() >= _LEAST_LOSS
            self._attacks = self._attacks if self._looks else now.attacks
            self._lost, self._looks = lost, self._looks + 1
            if goes_on and self._looks < _MOST_LOOKS and not is_last:
                return
            self._note(before, boards[0].tuning.forecast.steering_gain)
        self._before, self._lost, self._looks = now, np.zeros(2), 0

    def _note(self, before: _Look, steering_gain: float) -> None:
        worths = np.array([sum(fighters.values()) for fighters in before.fighters])
        if worths.min() >= _LEAST_ARMY and (shares := self._lost / worths).max() >= _LEAST_LOST_SHARE:
            self.battles.append(battle_of(before.counts, self._attacks, shares, steering_gain))


def _look(boards: Sequence[Blackboard]) -> _Look:
    fighters, from_home_px = [], []
    for board in boards:
        units, home = board.frame.mine.completed.where_type(_FIGHTS), board.intel.home
        fighters.append(dict(zip(units.id.tolist(), WORTH[units.type].tolist(), strict=True)))
        from_home_px.append(math.dist(units.centre(), home.centre) if home and len(units) else 0)
    return _Look(
        [board.stock.complete.copy() for board in boards], fighters, from_home_px[0] > from_home_px[1]
    )
