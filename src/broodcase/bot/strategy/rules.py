"""The few things that are made by rule. A script gets the essentials; the case-based bot gets them all."""

from collections.abc import Iterable, Sequence

import numpy as np

from broodcase.bot.blackboard import Blackboard, Request, Stock
from broodcase.bot.strategy import parity
from broodcase.bot.strategy.precautions import precautions
from broodcase.bot.strategy.reach import means_of_reach
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import UNIT_ITEMS, Item
from broodcase.game.names import item_named
from broodcase.game.places import Where
from broodcase.game.tables import MAX_SUPPLY, RACES, UNITS

LARVAE_PER_HATCHERY = 3  # the most that one holds

# Doubled supply that one busy maker uses up while a supply provider is built.
APPETITE = {
    race: [(item_named(maker).index, supply) for maker, supply in makers.items()]
    for race, makers in {
        Race.Protoss: {"nexus": 4, "gateway": 4, "robotics facility": 2, "stargate": 4},
        Race.Terran: {"command center": 4, "barracks": 4, "factory": 6, "starport": 4},
        Race.Zerg: {"hatchery": 4, "hydralisk den": 2, "spire": 6},
    }.items()
}
_USELESS_WITHOUT_GAS = [item_named(name).index for name in ("cybernetics core", "academy", "hydralisk den")]
_HATCHERY, _OVERLORD, _POOL, _SPIRE, _MUTALISK = map(
    item_named, ("hatchery", "overlord", "spawning pool", "spire", "mutalisk")
)


class Rules:
    """All the rules, for one match: `rules.around(board, requests)` adds theirs to those of the cases."""

    def __init__(self, keeps_parity: bool = True) -> None:
        self._keeps_parity = keeps_parity
        self._precautions: list[Request] = []
        self._counts = b""  # what the player had when those were worked out
        self._review_frame = 0
        self.puts_off_expansions = False  # the army is too small, so `parity.EXPANSIONS` must wait

    def around(self, board: Blackboard, chosen: Iterable[Request]) -> tuple[Request, ...]:
        """The chosen requests, after what is urgent and before what only spends a surplus."""
        now, counts = board.frame.number, board.stock.total.tobytes()
        if now >= self._review_frame or (self._precautions and counts != self._counts):
            self._review_frame, self._counts = now + board.tuning.precautions.review_frames, counts
            self._precautions = precautions(board) + _fresh_base(board)
        deficit = parity.army_deficit(board) if self._keeps_parity else 0
        self.puts_off_expansions = deficit > 0 and parity.puts_off_expansions(board)
        chosen = [r for r in chosen if not (self.puts_off_expansions and parity.EXPANSIONS[r.item.index])]
        urgent = [*self._precautions, *parity.idle_colonies(board, [*self._precautions, *chosen])]
        if deficit > 0:
            worker = UNIT_ITEMS[RACES[board.frame.match.race].worker]
            first = [] if parity.cuts_workers(board) else [r for r in chosen if r.item is worker]
            urgent += first + parity.reinforcements(board, deficit, chosen)
            chosen = [request for request in chosen if request not in first]
        needs = [Request(item, "rule") for item in emergencies(board)]
        needs += with_supply(board, [*urgent, *chosen])
        if _lacks_larvae(board) and all(request.item is not _HATCHERY for request in chosen):
            needs.append(Request(_HATCHERY, "rule", Where.MAIN))
        return tuple(needs)


def with_essentials(board: Blackboard, requests: Sequence[Request]) -> list[Request]:
    """The requests, led by what even a scripted build gets by rule: supply, and a way to reach the enemy."""
    return with_supply(board, [*(Request(item, "rule") for item in means_of_reach(board)), *requests])


def with_supply(board: Blackboard, requests: Sequence[Request]) -> list[Request]:
    """The requests, led by a supply provider if one is due and they have none.

    A pool frees its drone's supply, so one at the head goes before the first overlord. A pool at 9 supply is
    then a 9 pool; an overpool names its overlord.
    """
    due = [Request(item, "rule") for item in supply(board)]
    if not due or any(request.item.is_supply for request in requests):
        return list(requests)
    is_pool_first = bool(requests) and requests[0].item is _POOL and board.stock.total[_OVERLORD.index] == 1
    return [requests[0], *due, *requests[1:]] if is_pool_first else [*due, *requests]


def supply(board: Blackboard) -> list[Item]:
    """A provider, in time for the makers never to wait; or a pylon, for a building that lacks power."""
    stock, race, tuning = board.stock, board.frame.match.race, board.tuning.strategy
    provider = UNIT_ITEMS[RACES[race].supply]
    # In the opening every mineral counts. Later a block costs more than a provider made too soon.
    is_opening = stock.supply_used < 2 * tuning.opening_supply
    makers = stock.complete if is_opening else stock.total
    margin = tuning.supply_per_maker * sum(
        makers.item(maker) * appetite for maker, appetite in APPETITE[race]
    )
    margin += 0 if is_opening else int(tuning.spare_supply_share * stock.supply_used)
    margin -= 2 * (race == Race.Zerg)  # the larva that becomes the overlord takes no supply
    if race == Race.Zerg:
        margin = max(margin, _first_mutalisks_supply(board))
    depot = UNIT_ITEMS[RACES[race].depot]  # too slow to build for its supply to be counted on
    planned = stock.supply_planned - _on_its_way(depot, stock) * UNITS.supply_provided.item(depot.type)
    is_short = stock.supply_planned < MAX_SUPPLY and planned - stock.supply_used < margin
    return [provider] if is_short or board.lacks_power else []


def emergencies(board: Blackboard) -> list[Item]:
    """A worker, depot or refinery when the last is gone or stolen, and the means to reach the enemy."""
    total, race = board.stock.total, board.frame.match.race
    needs = [UNIT_ITEMS[unit] for unit in RACES[race][:2] if not total[UNIT_ITEMS[unit].index]]
    refinery = UNIT_ITEMS[RACES[race].refinery]
    if not total[refinery.index] and total.take(_USELESS_WITHOUT_GAS).any():
        needs.append(refinery)
    return needs + [item for item in means_of_reach(board) if item not in needs]


def reason_for(item: Item, where: Where = Where.NOT_SAID) -> str:
    """Why a rule would ask for this item, in this place."""
    if item.is_supply:
        return "The supply rule: supply was about to run out, or a building had no powered place."
    if item is _HATCHERY and where:
        return "The larva rule: minerals were piling up for want of larvae."
    if item.kind == "unit" and item.type in RACES[item.race]:
        return "The emergency rule: the player had none, or its minerals were about to run out."
    if parity.is_reinforcement(item) and not where:
        return "The parity rule: the army was far behind what the enemy had, or could have had."
    if where:
        return "The defence rule: flyers, vultures or a drop could reach a mineral line."
    return "A rule needed this for detection, for static defence, or to reach an enemy by air."


def _first_mutalisks_supply(board: Blackboard) -> int:
    """What the saved larvae will take all at once, if the first spire is done by the time an overlord is."""
    stock = board.stock
    if stock.complete[_SPIRE.index] or not stock.total[_SPIRE.index]:
        return 0
    if not (board.frame.mine.of_type(_SPIRE.type).remaining_build_frames < _OVERLORD.frames * 1.2).any():
        return 0
    return LARVAE_PER_HATCHERY * int(stock.complete[_HATCHERY.index]) * _MUTALISK.supply


def _fresh_base(board: Blackboard) -> list[Request]:
    """A further base, when those that there are will soon be mined out. Cases know nothing of that."""
    depot, intel = UNIT_ITEMS[RACES[board.frame.match.race].depot], board.intel
    if not intel.bases or _on_its_way(depot, board.stock):
        return []
    patches = intel.resources[
        intel.resources.has_id(patch for base in intel.bases for patch in base.minerals)
    ]
    wanted = board.tuning.strategy.minerals_per_worker * len(board.frame.mine.workers)
    # A patch that has not been seen yet is taken to be full.
    left = np.where(patches.resources > 0, patches.resources, wanted).sum()
    return [Request(depot, "rule")] if left < wanted else []


def _lacks_larvae(board: Blackboard) -> bool:
    stock = board.stock
    return (
        board.frame.match.race == Race.Zerg
        and stock.minerals >= board.tuning.strategy.hatchery_bank * (1 + _on_its_way(_HATCHERY, stock))
        and not len(board.frame.mine.of_type(UnitType.Zerg_Larva))
    )


def _on_its_way(item: Item, stock: Stock) -> int:
    return int(stock.total.item(item.index) - stock.complete.item(item.index))
