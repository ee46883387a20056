"""Turns the plan into orders: finds a maker or a site for each request, and saves up in the plan's order."""

from dataclasses import dataclass

import numpy as np

from broodcase.bot.blackboard import Blackboard, Plan, Purchase, Site
from broodcase.bot.claims import Priority
from broodcase.bot.feed import Feed
from broodcase.bot.information.inventory import makers_for
from broodcase.bot.macro.placement import Placement
from broodcase.bot.manager import ONLY_ON_NEWS, Manager
from broodcase.game import commands
from broodcase.game.geometry import centre_of
from broodcase.game.ids import Order
from broodcase.game.items import MERGES, Item
from broodcase.game.map import Tile
from broodcase.game.tables import UNITS

_MINERALS_PER_WORKER_FRAME = 0.042
_WORKER_PX_PER_FRAME = 4.2
_ON_MINERALS = np.zeros(len(Order), np.bool_)
_ON_MINERALS[[Order.MoveToMinerals, Order.WaitForMinerals, Order.MiningMinerals, Order.ReturnMinerals]] = True


@dataclass
class _Purse:
    """What is left for the rest of the plan. It goes below zero to save up for a request."""

    minerals: int
    gas: int
    supply: int

    def take(self, item: Item) -> None:
        self.minerals -= item.minerals
        self.gas -= item.gas
        self.supply -= item.supply


class Production(Manager):
    """Carries out each plan once."""

    period_frames = ONLY_ON_NEWS
    priority = Priority.PRODUCTION

    def start(self, board: Blackboard) -> None:
        self._placement = Placement(board)
        self._found: dict[Item, tuple[Tile | None, int]] = {}  # a site, and the frame of the search

    def follows(self, board: Blackboard) -> Feed[Plan]:
        return board.plans

    def run(self, board: Blackboard) -> None:
        for plan in board.plans.read(self):
            self._carry_out(board, plan)

    def _carry_out(self, board: Blackboard, plan: Plan) -> None:
        stock, now, tuning = board.stock, board.frame.number, board.tuning.production
        purse = _Purse(stock.minerals, stock.gas, stock.supply_total - stock.supply_used)
        self._found = {
            item: found for item, found in self._found.items() if now - found[1] < tuning.site_frames
        }
        sites: list[Site] = []
        used: set[int] = set()
        for request in plan.queue:
            item = request.item
            if item.gas and item.gas > purse.gas + tuning.gas_wait:
                purse.gas -= item.gas * int(stock.unlocked[item.index])
            elif item.is_placed:
                if site := self._send_builder(board, item, purse, sites):
                    sites.append(site)
                    board.purchases.post(Purchase(request, site))
            elif self._start(board, item, purse, used):
                board.purchases.post(Purchase(request))
        board.siteless = frozenset(item for item, (tile, _) in self._found.items() if tile is None)

    def _start(self, board: Blackboard, item: Item, purse: _Purse, used: set[int]) -> bool:
        if not board.stock.free_makers[item.index] or item.supply > max(purse.supply, 0):
            return False
        if not _can_pay(purse, item):
            purse.take(item)
            return False
        able = board.claims.available(makers_for(item, board), self)
        makers = [maker for maker in able.id.tolist() if maker not in used][: item.makers_needed]
        if len(makers) < item.makers_needed:
            return False
        purse.take(item)
        used.update(makers)
        if item.makers_needed == 1:
            board.commander.give(commands.make(makers[0], item))
        else:
            board.commander.give(commands.cast_on(makers[0], MERGES[item.type], makers[1]))
        return True

    def _send_builder(self, board: Blackboard, item: Item, purse: _Purse, sites: list[Site]) -> Site | None:
        """A worker sets out as soon as the money and the prerequisites will be there when it arrives."""
        tuning = board.tuning.production
        if not board.stock.legal[item.index] or _frames_to_unlock(board, item) > tuning.unlock_ahead_frames:
            return None
        if item not in self._found:
            taken = [*board.construction.sites, *sites]
            self._found[item] = self._placement.find(board, item, taken), board.frame.number
        tile = self._found[item][0]
        if tile is None or _is_in_danger(board, item, tile):
            return None
        workers = board.free_workers()
        workers = workers[
            ~workers.has_id(site.worker for site in sites) & (workers.order != int(Order.HarvestGas))
        ]
        if not len(workers):
            return None
        mining = _ON_MINERALS[workers.order]
        distances = workers.distance_to(*centre_of(item.type, tile))
        # A worker with nothing in hand, and not halfway through a load, costs least to take away.
        loaded = (workers.carrying > 0) | (workers.order == int(Order.MiningMinerals))
        busy = ~mining & ~workers.is_idle
        nearest = int(np.argmin(distances + tuning.loaded_worker_px * loaded + tuning.busy_worker_px * busy))
        walk_frames = distances[nearest] / _WORKER_PX_PER_FRAME
        income = int(mining.sum() * _MINERALS_PER_WORKER_FRAME * walk_frames)
        affordable = _can_pay(purse, item, income)
        purse.take(item)
        if not affordable:
            return None
        self._found.clear()
        return Site(item, tile, int(workers.id[nearest]))


def _is_in_danger(board: Blackboard, item: Item, tile: Tile) -> bool:
    """Whether a builder would walk into the enemy at an expansion."""
    if not UNITS.is_depot[item.type]:
        return False
    intel, site, tuning = board.intel, centre_of(item.type, tile), board.tuning.production
    lately = intel.enemy[intel.located & (intel.seen_frame > board.frame.number - tuning.danger_frames)]
    enemy, guards = (side.army.within(tuning.danger_px, *site) for side in (lately, board.frame.mine))
    return len(enemy) > 0 and board.forecast(guards, enemy).odds < tuning.safe_odds


def _can_pay(purse: _Purse, item: Item, income: int = 0) -> bool:
    return item.minerals <= purse.minerals + income and item.gas <= max(purse.gas, 0)


def _frames_to_unlock(board: Blackboard, item: Item) -> int:
    if board.stock.unlocked[item.index]:
        return 0
    waits = (board.frame.mine.of_type(required).remaining_build_frames for required in item.requires)
    return max((int(wait.min()) if len(wait) else int(UNITS.build_frames.max()) for wait in waits), default=0)
