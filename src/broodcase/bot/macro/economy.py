"""Keeps the workers mining: each is held to its own patch or refinery."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from broodcase.bot.army.routes import next_stop
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.manager import Manager
from broodcase.game import commands
from broodcase.game.arrays import Floats
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.ids import CommandType, Order
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import UNITS
from broodcase.game.units import Units

_ASSIGN_FRAMES = 48
_BASE_PX = 11 * TILE_PX
_PER_REFINERY = 3
_MINERS_PER_GAS_WORKER = 2.5
_SPARE_GAS_PER_WORKER = 9  # with more in hand than this, than the plan needs and than minerals, gas can wait
_CLEARING_FROM_WORKERS = 14
_DEPOT_NEARLY_DONE_FRAMES = 120

_MOVE = int(Order.Move)
_TO_MINERALS = {int(Order.MoveToMinerals), int(Order.WaitForMinerals)}
_TO_GAS = {int(Order.MoveToGas), int(Order.WaitForGas)}
_WORKING = {
    int(order)
    for order in (
        *(Order.MiningMinerals, Order.ReturnMinerals, Order.HarvestGas, Order.ReturnGas),
        *(Order.Harvest1, Order.Harvest2, Order.Harvest3, Order.Harvest4),
        *(Order.ResetCollision, Order.ResetHarvestCollision),
    )
}


class _Post(NamedTuple):
    """A patch or refinery, and what each further worker on it costs: its trip and its crowding."""

    place: Point
    costs: tuple[float, ...]


class Economy(Manager):
    period_frames = 6

    def __init__(self) -> None:
        self._posts: dict[int, _Post] = {}
        self._post_of: dict[int, int] = {}
        self._assigned_frame = -_ASSIGN_FRAMES
        self._gas_wanted = True

    def run(self, board: Blackboard) -> None:
        workers = board.free_workers()
        if is_fresh := board.frame.number - self._assigned_frame >= _ASSIGN_FRAMES:
            self._assigned_frame = board.frame.number
            self._posts = self._survey(board, len(workers))
            self._assign(workers)
        for row, (worker, order, target, carrying) in enumerate(
            workers.values("id", "order", "order_target", "carrying")
        ):
            if order in _WORKING or (order == _MOVE and worker in self._post_of and not is_fresh):
                continue
            if worker not in self._post_of:
                self._assign(workers)
            post = self._post_of.get(worker)
            if post is not None and not (target == post and (order in _TO_MINERALS or order in _TO_GAS)):
                self._send(board, workers[row : row + 1], post, carrying > 0 and order not in _TO_MINERALS)

    def _send(self, board: Blackboard, worker: Units, post: int, loaded: bool) -> None:
        frame, worker_id, place = board.frame, int(worker.id[0]), self._posts[post].place
        if loaded and board.stock.supply_total and worker.is_idle[0] and board.intel.bases:
            command = Command(CommandType.Return_Cargo, worker_id)
        elif post in frame.units.id and worker.distance_to(*place)[0] < 3 * _BASE_PX:
            command = commands.gather(worker_id, post)
        else:  # a patch in the fog cannot be named in an order
            command = commands.move(worker_id, *next_stop(board.terrain, worker, place))
        board.commander.give(command)

    def _survey(self, board: Blackboard, workers: int) -> dict[int, _Post]:
        """The places worth working at now."""
        mine, intel = board.frame.mine, board.intel
        depots = mine.where_type(UNITS.is_depot)
        # A lair under way has a hatchery's hit points, and still takes deliveries.
        depots = depots[(depots.remaining_build_frames < _DEPOT_NEARLY_DONE_FRAMES) | (depots.hp > 1200)]
        patches = intel.resources.where_type(UNITS.is_mineral)
        if not len(depots) or not len(patches):
            return {}
        trips = distances(patches, depots).min(axis=1)
        worked = trips < _BASE_PX
        if worked.sum() * 3 < workers - 2 * _PER_REFINERY:  # mined out: the nearest patches elsewhere will do
            worked[
                np.argsort(np.where(patches.resources > 0, trips, trips + _BASE_PX))[: worked.sum() + 6]
            ] = True
        danger = _danger(board, patches)
        posts = {
            patch: _Post(
                Point(x, y), tuple(trip + risk + crowding for crowding in (0, 400, 1400, 2800, 4000, 5000))
            )
            for (patch, x, y), trip, risk in zip(
                patches[worked].values("id", "x", "y"),
                trips[worked].tolist(),
                danger[worked].tolist(),
                strict=True,
            )
        }
        if workers >= _CLEARING_FROM_WORKERS:
            for patch, x, y in patches[patches.has_id(intel.blockers[:1])].values("id", "x", "y"):
                posts[patch] = _Post(Point(x, y), (-2000, -2000))
        refineries = mine.completed.where_type(UNITS.is_refinery)
        on_gas = self._gas_workers(board, workers)
        for refinery, x, y in refineries[distances(refineries, depots).min(axis=1) < _BASE_PX].values(
            "id", "x", "y"
        ):
            if share := min(on_gas, _PER_REFINERY):
                posts[refinery] = _Post(Point(x, y), (-3000,) * share)
                on_gas -= share
        return posts

    def _gas_workers(self, board: Blackboard, workers: int) -> int:
        player = board.frame.player
        needed = sum(request.item.gas for request in board.plan.queue[:3])
        enough = max(_SPARE_GAS_PER_WORKER * workers, player.minerals)
        self._gas_wanted = player.gas < max(needed, enough if self._gas_wanted else enough // 2)
        return int(workers / (1 + _MINERS_PER_GAS_WORKER)) if self._gas_wanted else 0

    def _assign(self, workers: Units) -> None:
        """Fill the cheapest places. A worker keeps its post unless a clearly better one stands empty."""
        places = {worker: Point(x, y) for worker, x, y in workers.values("id", "x", "y")}
        slots = sorted((cost, post) for post, (_, costs) in self._posts.items() for cost in costs)
        wanted = slots[: len(places)]
        if not wanted:
            self._post_of = {}
            return
        room = Counter(post for cost, post in slots if cost <= wanted[-1][0] + 250)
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
                    candidates, key=lambda w: abs(places[w].x - x) + abs(places[w].y - y) + 200 * (w in kept)
                )
                kept[worker] = post
                spare = [other for other in spare if other != worker]
        self._post_of = kept


def _danger(board: Blackboard, patches: Units) -> Floats:
    """A cost for patches among enemy fighters, which sends workers to another base if there is one."""
    raiders = board.frame.enemy.army
    if len(raiders) < 3 or len(board.intel.bases) < 2:
        return np.zeros(len(patches), np.float32)
    return np.where(
        (distances(patches, raiders) < 8 * TILE_PX).sum(axis=1) >= 3, np.float32(3000), np.float32(0)
    )
