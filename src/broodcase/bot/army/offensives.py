"""Judges each attack by what it has cost, since the forecast can be wrong about an enemy that has dug in."""

from typing import NamedTuple

from broodcase.bot.army.squad import Activity
from broodcase.bot.blackboard import Blackboard
from broodcase.game.worth import WORTH
from broodcase.navigation.stance import Stance


class _Start(NamedTuple):
    """How things stood when the attacking army was at its largest."""

    supply: int
    army_worth: int
    lost_worth: int
    destroyed_worth: int


class Offensives:
    """After an attack that traded badly, `least_supply` keeps the army from feeding the same defence."""

    def __init__(self) -> None:
        self.least_supply = 0  # of the army that may make the next attack
        self._start: _Start | None = None

    def has_failed(self, board: Blackboard, supply: int, is_attacking: bool) -> bool:
        """Call it at each review, with the army's supply. A fight that is in full swing is not broken off."""
        intel, tuning, start = board.intel, board.tuning.tactics, self._start
        if not is_attacking or start is None or supply > start.supply:
            worth = int(WORTH[board.frame.mine.army.type].sum())
            self._start = _Start(supply, worth, intel.lost_worth, intel.destroyed_worth)
            return False
        lost, destroyed = intel.lost_worth - start.lost_worth, intel.destroyed_worth - start.destroyed_worth
        is_costly = lost > tuning.failure_share * start.army_worth and destroyed < tuning.failure_trade * lost
        if not is_costly or _is_engaged(board):
            return False
        self.least_supply = int(tuning.retry_growth * start.supply)
        return True


def _is_engaged(board: Blackboard) -> bool:
    main = board.squad("main army")
    return main is not None and main.activity == Activity.FIGHTING and main.stance == Stance.ENGAGE
