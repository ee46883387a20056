"""Which of production's orders were really carried out."""

from collections import defaultdict
from typing import NamedTuple

from broodcase.bot.blackboard import Blackboard
from broodcase.builds.cases import BuildChoice
from broodcase.game.ids import UnitType
from broodcase.game.items import UNIT_ITEMS, Item
from broodcase.game.tables import IS_EGG
from broodcase.game.units import Units

_HATCHED = frozenset(item.type for item in UNIT_ITEMS.values() if item.maker == UnitType.Zerg_Larva)


class PlacedOrder(NamedTuple):
    choice: BuildChoice
    source: str  # as in `Request`
    decision: int  # its number in the strategy's diary


class OrderBook:
    """Holds each order back until the thing that it asks for is seen to begin.

    The game drops an order without a word, and a builder may die on its way. Production then orders the
    same thing again, so only the last order before the thing begins is the one that made it.
    """

    def __init__(self) -> None:
        self._orders: list[PlacedOrder] = []
        self._begun: list[int] = []  # these are places in `_orders`
        self._waiting: defaultdict[Item, list[int]] = defaultdict(list)
        self._in_progress: set[tuple[int, int]] = set()

    @property
    def carried_out(self) -> list[PlacedOrder]:
        """In the order in which they were given."""
        return [self._orders[number] for number in sorted(self._begun)]

    def add(self, order: PlacedOrder) -> None:
        self._waiting[order.choice.item].append(len(self._orders))
        self._orders.append(order)

    def confirm(self, board: Blackboard) -> list[PlacedOrder]:
        """Match whatever has begun since the last call with the latest order for it, and return those."""
        known = len(self._begun)
        before, self._in_progress = self._in_progress, _in_progress(board.frame.mine)
        for _, unit_type in self._in_progress - before:
            if unit_type in UNIT_ITEMS and (orders := self._waiting.get(UNIT_ITEMS[unit_type])):
                self._begun.append(orders.pop())
        for item, orders in self._waiting.items():
            if orders and item.kind != "unit" and board.stock.total[item.index]:
                self._begun.append(orders[-1])
                orders.clear()
        return [self._orders[number] for number in self._begun[known:]]


def _in_progress(mine: Units) -> set[tuple[int, int]]:
    """The id of each unit that is being made, and what it will be. An egg stands for all that it holds."""
    unfinished = mine[~mine.is_completed | IS_EGG[mine.type]]
    return {
        (unit, build_type if IS_EGG[unit_type] else unit_type)
        for unit, unit_type, build_type in unfinished.values("id", "type", "build_type")
        if unit_type not in _HATCHED
    }
