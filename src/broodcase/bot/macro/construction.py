"""Sees each ordered building through: walks the worker there, retries, and gives up on a blocked site."""

from dataclasses import dataclass

from broodcase.bot.army.routes import next_stop
from broodcase.bot.blackboard import Blackboard, Construction, Site, Works
from broodcase.bot.manager import Manager
from broodcase.game import commands
from broodcase.game.commands import Command
from broodcase.game.geometry import centre_of, footprint
from broodcase.game.ids import CommandType, Order, Race
from broodcase.game.tables import UNITS

_NEAR_PX = 200
_STEER_FRAMES = 48
_PATIENCE_FRAMES = 240  # at the site, with the money in hand
_SLOWEST_PX_PER_FRAME = 2
_AVOID_FRAMES = 1500


@dataclass
class _Job:
    site: Site
    deadline: int
    refused_frames: int = 0


class Builders(Manager):
    period_frames = 6

    def __init__(self) -> None:
        self._jobs: list[_Job] = []
        self._failed: dict[Site, int] = {}
        self._works: Works | None = None
        self._constructing: frozenset[int] = frozenset()

    def run(self, board: Blackboard) -> None:
        now = board.frame.number
        if board.works is not self._works:
            self._works = board.works
            self._jobs += [_Job(site, now + _time_allowed(board, site)) for site in board.works.sites]
        if board.frame.match.race == Race.Terran:
            self._constructing = _keep_constructing(board)
        elif not (self._jobs or board.construction.sites):
            return
        self._jobs = [job for job in self._jobs if self._advance(board, job)]
        self._failed = {site: frame for site, frame in self._failed.items() if now - frame < _AVOID_FRAMES}
        sites = tuple(job.site for job in self._jobs)
        workers = self._constructing.union(site.worker for site in sites)
        board.construction = Construction(sites, tuple(self._failed), workers)

    def _advance(self, board: Blackboard, job: _Job) -> bool:
        """Give the worker its next order. False once the building has started or the job has failed."""
        frame, (item, tile, worker_id) = board.frame, job.site
        centre = centre_of(item.type, tile)
        if len(frame.mine.of_type(item.type).within(16, *centre)):
            return False
        worker = frame.mine[frame.mine.id == worker_id]
        if not len(worker):
            return False
        if job.refused_frames > _PATIENCE_FRAMES or frame.number > job.deadline:
            self._failed[job.site] = frame.number
            return False
        ready = (
            board.stock.unlocked[item.index]
            and item.minerals <= frame.player.minerals
            and item.gas <= frame.player.gas
        )
        near = worker.distance_to(*centre)[0] < _NEAR_PX
        if ready and near and frame.explored[footprint(item.type, tile)].all():
            job.refused_frames += self.period_frames
            board.commander.give(commands.build(worker_id, item.type, tile))
        elif worker.order[0] != Order.Move or frame.number % _STEER_FRAMES < self.period_frames:
            board.commander.give(commands.move(worker_id, *next_stop(board.terrain, worker, centre)))
        return True


def _time_allowed(board: Blackboard, site: Site) -> int:
    worker = board.frame.mine[board.frame.mine.id == site.worker]
    straight_px = worker.distance_to(*centre_of(site.item.type, site.tile)).sum()
    return int(2 * straight_px / _SLOWEST_PX_PER_FRAME) + 3 * _PATIENCE_FRAMES


def _keep_constructing(board: Blackboard) -> frozenset[int]:
    """The SCVs that are building something. A building that has lost its SCV is sent another."""
    mine = board.frame.mine
    unfinished = mine[~mine.is_completed & UNITS.is_building[mine.type] & ~UNITS.is_addon[mine.type]]
    if not len(unfinished):
        return frozenset()
    workers = mine.workers
    at_work = dict(workers.values("order_target", "id"))
    builders = set()
    for building, builder, x, y in unfinished.values("id", "build_unit", "x", "y"):
        if builder < 0 and building not in at_work and len(spare := board.free_workers()):
            at_work[building] = int(spare.nearest_to(x, y).id[0])
            board.commander.give(Command(CommandType.Right_Click_Unit, at_work[building], building))
        builders.add(builder if builder >= 0 else at_work.get(building, -1))
    return frozenset(builders)
