"""Keeps the workers mining: each is held to its own patch or refinery."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from broodcase.bot.army.routes import next_stop
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.bot.macro.hazards import Hazards, are_raided
from broodcase.bot.manager import Manager
from broodcase.game import commands
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.ids import CommandType, Order, UnitType
from broodcase.game.map import Point
from broodcase.game.tables import UNITS
from broodcase.game.units import Units

_PER_PATCH, _PER_REFINERY = 3, 3  # more workers than these add nothing
_BUSY_PER_PATCH = 2  # further workers add so little that even gas that is not needed is worth more
_CROWD = 6  # the most that are sent to one patch, when there is nowhere else
_SPARE_PATCHES = 6  # those of another base, which workers walk to once their own are mined out
_HATCHERY_HP = int(UNITS.max_hp[UnitType.Zerg_Hatchery])
# Costs are in pixels of walking. These are below any patch's, so their places are filled first.
_GAS_COST, _CLEARING_COST = -3000, -2000
_HAZARD_COST = 20_000  # above that of the most crowded patch
_TECH_GAS = 150  # a building that costs this much gas leads to units that cost much of it

_MOVE, _TO_MINERALS, _MINING = int(Order.Move), int(Order.MoveToMinerals), int(Order.MiningMinerals)
_ON_THE_WAY = {
    int(Order.MoveToMinerals),
    int(Order.WaitForMinerals),
    int(Order.MoveToGas),
    int(Order.WaitForGas),
}
_WORKING = (
    *(Order.MiningMinerals, Order.ReturnMinerals, Order.HarvestGas, Order.ReturnGas),
    *(Order.Harvest1, Order.Harvest2, Order.Harvest3, Order.Harvest4),
    *(Order.ResetCollision, Order.ResetHarvestCollision),
)
_MAY_NEED_AN_ORDER = UNITS.is_worker[:, None] & ~np.isin(np.arange(max(Order) + 1), _WORKING)  # [type, order]


class _Post(NamedTuple):
    """A patch or refinery, and what each further worker on it costs: its trip and its crowding."""

    place: Point
    costs: tuple[float, ...]


class Economy(Manager):
    """Owns every worker that nobody else wants."""

    period_frames = 6
    priority = Priority.MINING

    def start(self, board: Blackboard) -> None:
        self._tuning = tuning = board.tuning.economy
        self._posts: dict[int, _Post] = {}  # by the id of the patch or refinery
        self._post_of: dict[int, int] = {}  # by the worker's id
        self._hazards = Hazards()
        self._trips: dict[int, tuple[Point, Point]] = {}  # by worker: where it was lately, and its post
        self._next_assign_frame = 0
        self._assigned_for: object = None  # the workers and posts that `_post_of` was worked out from
        self._gas_wanted, self._is_saturated = True, False
        self._crowding = [
            0,
            *(tuning.second_worker_px + n * tuning.further_worker_px for n in range(_CROWD - 1)),
        ]

    def run(self, board: Blackboard) -> None:
        is_due = board.frame.number >= self._next_assign_frame
        if is_due:
            self._next_assign_frame = board.frame.number + self._tuning.assign_frames
            self._note_deaths(board)
            self._posts = self._without_newcomers(board, self._survey(board, len(board.free_workers())))
            self._assign(board)
        mine = board.frame.mine
        rows = _MAY_NEED_AN_ORDER[mine.type, mine.order].nonzero()[0]
        columns = rows, mine.id[rows], mine.order[rows], mine.order_target[rows]
        for row, unit, order, target in zip(*(column.tolist() for column in columns), strict=True):
            post = self._post_of.get(unit)
            if post is not None and (
                (target == post and order in _ON_THE_WAY) or (order == _MOVE and not is_due)
            ):
                continue
            if not mine.is_completed[row] or not board.claims.allows(self, unit):
                continue
            if board.claims.owner_of(unit) is not self:  # new, or back from some other task
                self._assign(board)
            if (post := self._post_of.get(unit)) is not None:
                self._send(board, mine[row : row + 1], post)
        if not self._is_saturated:
            self._hold_to_patches(board)

    def _hold_to_patches(self, board: Blackboard) -> None:
        """A worker that finds its patch taken wanders off to a free one, unless it has just had an order.

        So one that is about to arrive is ordered again and again, until the patch will be free in time.
        """
        mine, latency = board.frame.mine, board.frame.match.latency_frames
        lasts = mine.order_timer + self._tuning.handover_frames > latency
        if not (taken := set(mine.order_target[lasts & (mine.order == _MINING)].tolist())):
            return
        for worker, patch, x, y in mine[mine.order == _TO_MINERALS].values("id", "order_target", "x", "y"):
            post = self._posts.get(patch) if patch in taken and patch == self._post_of.get(worker) else None
            if post and math.dist(post.place, (x, y)) < self._tuning.arriving_px:
                board.commander.give(commands.gather(worker, patch))

    def _send(self, board: Blackboard, worker: Units, post: int) -> None:
        frame, worker_id, place = board.frame, int(worker.id[0]), self._posts[post].place
        if worker.is_idle[0] and worker.carrying[0] and board.stock.supply_total and board.intel.bases:
            command = Command(CommandType.Return_Cargo, worker_id)
        elif post in frame.units.id and worker.distance_to(*place)[0] < 3 * self._tuning.base_px:
            command = commands.gather(worker_id, post)
        else:  # a patch in the fog cannot be named in an order
            command = commands.move(worker_id, *next_stop(board.terrain, worker.centre(), place))
        board.commander.give(command)

    def _note_deaths(self, board: Blackboard) -> None:
        for unit in board.deaths.read(self):
            if unit in self._trips:
                self._hazards.note_death(board, *self._trips[unit])
        self._trips = {
            worker: (Point(x, y), post.place)
            for worker, x, y in board.free_workers().values("id", "x", "y")
            if (post := self._posts.get(self._post_of.get(worker, -1)))
        }

    def _without_newcomers(self, board: Blackboard, posts: dict[int, _Post]) -> dict[int, _Post]:
        """A post that is cut off keeps the workers that are there, and takes others only as a last resort."""
        if not (
            cut_off := [key for key, post in posts.items() if self._hazards.is_cut_off(board, post.place)]
        ):
            return posts
        is_there = {w: math.dist(*trip) < self._tuning.base_px for w, trip in self._trips.items()}
        self._post_of = {w: key for w, key in self._post_of.items() if key not in cut_off or is_there.get(w)}
        present = Counter(self._post_of.values())
        for key in cut_off:
            place, costs = posts[key]
            posts[key] = _Post(
                place, tuple(c + _HAZARD_COST * (n >= present[key]) for n, c in enumerate(costs))
            )
        self._assigned_for = None
        return posts

    def _survey(self, board: Blackboard, workers: int) -> dict[int, _Post]:
        """The places worth working at now."""
        mine, intel, tuning = board.frame.mine, board.intel, self._tuning
        depots = mine.where_type(UNITS.is_depot)
        is_lair_morphing = depots.hp > _HATCHERY_HP - 50  # it still takes deliveries
        depots = depots[(depots.remaining_build_frames < tuning.depot_ahead_frames) | is_lair_morphing]
        patches = intel.resources.where_type(UNITS.is_mineral)
        if not len(depots) or not len(patches):
            return {}
        trips_px = distances(patches, depots).min(axis=1)
        worked = trips_px < tuning.base_px
        if worked.sum() * _PER_PATCH < workers - 2 * _PER_REFINERY:
            nearest_first = np.argsort(np.where(patches.resources > 0, trips_px, trips_px + tuning.base_px))
            worked[nearest_first[: worked.sum() + _SPARE_PATCHES]] = True
        costs = (trips_px + _HAZARD_COST * are_raided(board, patches))[worked].tolist()
        posts = {
            patch: _Post(Point(x, y), tuple(cost + crowding for crowding in self._crowding))
            for (patch, x, y), cost in zip(patches[worked].values("id", "x", "y"), costs, strict=True)
        }
        if intel.blockers and workers >= tuning.clearing_from_workers:
            for patch, x, y in patches[patches.has_id(intel.blockers[:1])].values("id", "x", "y"):
                posts[patch] = _Post(Point(x, y), (_CLEARING_COST,) * 2)
        refineries = mine[UNITS.is_refinery[mine.type] & mine.is_completed]
        is_worked = distances(refineries, depots).min(axis=1) < tuning.base_px
        refineries = refineries[is_worked & ~are_raided(board, refineries)]
        surplus = workers - _BUSY_PER_PATCH * int(worked.sum())
        self._is_saturated = surplus > _PER_REFINERY * len(refineries)
        on_gas = max(self._gas_workers(board, workers), surplus)
        for refinery, x, y in refineries.values("id", "x", "y"):
            if share := min(on_gas, _PER_REFINERY):
                posts[refinery] = _Post(Point(x, y), (_GAS_COST,) * share)
                on_gas -= share
        return posts

    def _gas_workers(self, board: Blackboard, workers: int) -> int:
        """How many should mine gas. Once there is plenty they stop, until half of it is spent."""
        player, tuning = board.frame.player, self._tuning
        needed = sum(request.item.gas for request in board.plan.queue[: tuning.planned_items])
        mine = board.frame.mine
        if (UNITS.is_building[mine.type] & ~mine.is_completed & (UNITS.gas[mine.type] >= _TECH_GAS)).any():
            needed = max(needed, tuning.teching_gas * int(UNITS.is_refinery[mine.type].sum()))
        enough = max(tuning.spare_gas_per_worker * workers, player.minerals)
        self._gas_wanted = player.gas < max(needed, enough if self._gas_wanted else enough // 2)
        return int(workers / (1 + tuning.miners_per_gas_worker)) if self._gas_wanted else 0

    def _assign(self, board: Blackboard) -> None:
        """Fill the cheapest places. A worker keeps its post unless a clearly better one stands empty."""
        workers = board.free_workers()
        grounds = board.claims.claim(self, workers.id.tolist()), self._posts
        if grounds == self._assigned_for:
            return
        self._assigned_for = grounds
        places = {worker: Point(x, y) for worker, x, y in workers.values("id", "x", "y")}
        slots = sorted((cost, post) for post, (_, costs) in self._posts.items() for cost in costs)
        wanted = slots[: len(places)]
        if not wanted:
            self._post_of = {}
            return
        room = Counter(post for cost, post in slots if cost <= wanted[-1][0] + self._tuning.switch_px)
        kept: dict[int, int] = {}
        for worker, post in self._post_of.items():
            if worker in places and room[post] > 0:
                room[post] -= 1
                kept[worker] = post
        filled = Counter(kept.values())
        spare = [worker for worker in places if worker not in kept]
        for cost, post in wanted:
            filled[post] -= 1
            if filled[post] >= 0:
                continue
            # Gas and the way out take a miner if no worker is spare.
            miners = [w for w, p in kept.items() if self._posts[p].costs[0] >= 0] if cost < 0 else []
            if candidates := spare + miners:
                x, y = self._posts[post].place
                worker = min(
                    candidates,
                    key=lambda w: (
                        abs(places[w].x - x) + abs(places[w].y - y) + self._tuning.miner_px * (w in kept)
                    ),
                )
                kept[worker] = post
                spare = [other for other in spare if other != worker]
        self._post_of = kept
