"""Turns the plan into orders: finds a maker or a site for each request, and saves up in the plan's order."""

from dataclasses import dataclass

import numpy as np

from broodcase.bot.army import posts
from broodcase.bot.blackboard import Blackboard, Plan, Purchase, Request, Site
from broodcase.bot.claims import Priority
from broodcase.bot.feed import Feed
from broodcase.bot.information.dangers import is_overrun
from broodcase.bot.information.inventory import makers_for
from broodcase.bot.macro.placement import Placement, Search
from broodcase.bot.manager import ONLY_ON_NEWS, Manager
from broodcase.game import commands
from broodcase.game.geometry import centre_of, distances
from broodcase.game.ids import Order, UnitType
from broodcase.game.items import MERGES, UNIT_ITEMS, Item
from broodcase.game.map import Tile
from broodcase.game.places import Where
from broodcase.game.tables import IS_DEFENCE, MAX_SUPPLY, UNITS
from broodcase.game.units import Units

_MINERALS_PER_WORKER_FRAME = 0.042
_WORKER_PX_PER_FRAME = 4.2
_LARVA_FRAMES = 342  # between one larva of a hatchery and the next
_BROOD_PX = 96  # larvae this near to each other are one hatchery's
_HATCHERY = UNIT_ITEMS[UnitType.Zerg_Hatchery]
_ON_MINERALS = np.zeros(len(Order), np.bool_)
_ON_MINERALS[[Order.MoveToMinerals, Order.WaitForMinerals, Order.MiningMinerals, Order.ReturnMinerals]] = True


@dataclass
class _Purse:
    """What is left for the rest of the plan. It goes below zero to save up for a request."""

    minerals: int
    gas: int
    supply: int
    larvae_saved: int = 0
    waiting: int = 0  # requests for larvae whose building is nearly done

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
        self._found: dict[Request, tuple[Search, int]] = {}  # with the frame of each search

    def follows(self, board: Blackboard) -> Feed[Plan]:
        return board.plans

    def run(self, board: Blackboard) -> None:
        for plan in board.plans.read(self):
            self._carry_out(board, plan)

    def _carry_out(self, board: Blackboard, plan: Plan) -> None:
        stock, now, tuning = board.stock, board.frame.number, board.tuning.production
        purse = _Purse(stock.minerals, stock.gas, stock.supply_total - stock.supply_used)
        self._found = {
            request: found for request, found in self._found.items() if now - found[1] < tuning.site_frames
        }
        sites: list[Site] = []
        used: set[int] = set()
        for request in plan.queue:
            item = request.item
            if item.maker == UnitType.Zerg_Larva and not stock.unlocked[item.index]:
                _save_for(board, item, purse)
            elif item.gas and item.gas > purse.gas + tuning.gas_wait:
                purse.gas -= item.gas * int(stock.unlocked[item.index])
            elif item.is_placed:
                if site := self._send_builder(board, plan, request, purse, sites):
                    sites.append(site)
                    board.purchases.post(Purchase(request, site))
            elif self._start(board, request, purse, used):
                board.purchases.post(Purchase(request))
        unplaced = {request: search for request, (search, _) in self._found.items() if not search.tile}
        board.siteless = frozenset(
            item for item, source, where in unplaced if not (where and source == "rule")
        )
        board.lacks_power = any(search.pylon for request, search in unplaced.items() if request in plan.queue)

    def _start(self, board: Blackboard, request: Request, purse: _Purse, used: set[int]) -> bool:
        item = request.item
        free_makers = board.stock.free_makers[item.index]
        if not free_makers:
            return False
        if item.supply > max(purse.supply, 0):
            if request.source == "rule" and board.stock.supply_total >= MAX_SUPPLY:
                purse.supply = 0  # what losses free is saved up for it
            return False
        saved = purse.larvae_saved if item.maker == UnitType.Zerg_Larva else 0
        if free_makers <= saved:
            return False
        if not _can_pay(purse, item):
            purse.take(item)
            return False
        able = board.claims.available(makers_for(item, board), self)
        if item.maker == UnitType.Zerg_Creep_Colony:
            able = _colonies_for(board, request, able)
        elif item.maker == UnitType.Zerg_Larva:
            able = _fullest_first(able)
        makers = [maker for maker in able.id.tolist() if maker not in used]
        makers = makers[: min(item.makers_needed, max(len(makers) - saved, 0))]
        if len(makers) < item.makers_needed:
            if item.is_building and UNITS.is_addon[item.type]:
                used.add(_next_host(board, item))
            return False
        purse.take(item)
        used.update(makers)
        if item.makers_needed == 1:
            board.commander.give(commands.make(makers[0], item))
        else:
            board.commander.give(commands.cast_on(makers[0], MERGES[item.type], makers[1]))
        return True

    def _search(self, board: Blackboard, request: Request, sites: list[Site]) -> Search:
        if request not in self._found:
            taken = [*board.construction.sites, *sites]
            self._found[request] = self._placement.find(board, request, taken), board.frame.number
        return self._found[request][0]

    def _tile_for(self, board: Blackboard, plan: Plan, request: Request, sites: list[Site]) -> Tile | None:
        """A pylon goes where a building of the plan lacks power, if one does."""
        if request.item.type == UnitType.Protoss_Pylon:
            for wanted in (*plan.queue, *plan.upcoming):
                needs_power = wanted.item.is_placed and UNITS.needs_power[wanted.item.type]
                is_known = wanted.where or wanted in self._found
                if not (needs_power and is_known and request.where in (Where.NOT_SAID, wanted.where)):
                    continue
                if pylon := self._search(board, wanted, sites).pylon:
                    return pylon
        return self._search(board, request, sites).tile

    def _send_builder(
        self, board: Blackboard, plan: Plan, request: Request, purse: _Purse, sites: list[Site]
    ) -> Site | None:
        """A worker sets out as soon as the money and the prerequisites will be there when it arrives."""
        item, tuning = request.item, board.tuning.production
        if not board.stock.legal[item.index]:
            return None
        if sites and UNITS.is_depot[sites[-1].item.type]:
            return None  # a new base changes where things belong, so the others wait for the next plan
        if _frames_to_unlock(board, item) > tuning.unlock_ahead_frames:
            if request.where and UNITS.needs_power[item.type]:
                self._search(board, request, sites)  # so that its pylon is ordered meanwhile
            return None
        tile = self._tile_for(board, plan, request, sites)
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


def _save_for(board: Blackboard, item: Item, purse: _Purse) -> None:
    """Hold a larva and money back for a unit whose building is nearly done, unless they will come in time."""
    if not board.stock.legal[item.index]:
        return
    if (wait_frames := _frames_to_unlock(board, item)) > board.tuning.production.larva_saving_frames:
        return
    purse.waiting += 1
    if purse.waiting > board.stock.complete[_HATCHERY.index] * (wait_frames // _LARVA_FRAMES):
        purse.larvae_saved += 1
    income = _ON_MINERALS[board.frame.mine.order].sum() * _MINERALS_PER_WORKER_FRAME * wait_frames
    if purse.waiting * item.minerals > income:
        purse.minerals -= item.minerals


def _next_host(board: Blackboard, addon: Item) -> int:
    """The busy building that could take the add-on soonest, or -1. It must be given nothing more to train."""
    hosts = board.frame.mine.of_type(addon.maker).completed
    hosts = hosts[hosts.addon < 0]
    return int(hosts.id[hosts.remaining_train_frames.argmin()]) if len(hosts) else -1


def _fullest_first(larvae: Units) -> Units:
    """A hatchery with three larvae makes no more, so those with the most others beside them go first."""
    if len(larvae) < 3:
        return larvae
    return larvae[np.argsort(-(distances(larvae, larvae) < _BROOD_PX).sum(axis=1), kind="stable")]


def _colonies_for(board: Blackboard, request: Request, colonies: Units) -> Units:
    """The creep colonies to morph, best first: a spore belongs in a mineral line, a sunken at the front."""
    in_line = colonies.has_id(posts.in_mineral_lines(board, colonies).id.tolist())
    if request.where == Where.MINERAL_LINE:
        return colonies[in_line]
    return colonies[np.argsort(in_line != (request.item.type == UnitType.Zerg_Spore_Colony), kind="stable")]


def _is_in_danger(board: Blackboard, item: Item, tile: Tile) -> bool:
    """Whether a builder would walk into the enemy. Static defence and supply are worth that risk."""
    if IS_DEFENCE[item.type] or item.is_supply:
        return False
    tuning = board.tuning.production
    radius_px = tuning.danger_px if UNITS.is_depot[item.type] else tuning.site_danger_px
    return is_overrun(board, centre_of(item.type, tile), radius_px)


def _can_pay(purse: _Purse, item: Item, income: int = 0) -> bool:
    return item.minerals <= purse.minerals + income and item.gas <= max(purse.gas, 0)


def _frames_to_unlock(board: Blackboard, item: Item) -> int:
    if board.stock.unlocked[item.index]:
        return 0
    waits = (board.frame.mine.of_type(required).remaining_build_frames for required in item.requires)
    return max((int(wait.min()) if len(wait) else int(UNITS.build_frames.max()) for wait in waits), default=0)
