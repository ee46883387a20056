"""Sees each ordered building through: walks the worker there, retries, and gives up on a blocked site."""

import math
from dataclasses import dataclass, field

from broodcase.bot.army.routes import next_stop
from broodcase.bot.blackboard import Blackboard, Construction, Purchase, Site
from broodcase.bot.claims import Priority
from broodcase.bot.feed import Feed
from broodcase.bot.manager import Manager
from broodcase.game import commands
from broodcase.game.commands import Command
from broodcase.game.geometry import footprint
from broodcase.game.ids import CommandType, Order, Race
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import UNITS

_SLOWEST_PX_PER_FRAME = 1  # a builder that gets on more slowly than this, as the crow flies, is stuck
_LOOK_FRAMES = 18  # between looks at the SCVs that are constructing, while no builder is on its way
_BESET_PX = 128  # an enemy this near to a building's middle can strike its builder
_BODY_PX = 20  # from the middle of a large unit to its side


@dataclass
class _Errand:
    site: Site
    deadline_frame: int
    refused_frames: int = 0  # spent at the site, with the money in hand
    moved_aside: set[int] = field(default_factory=set)  # own units that stood on the site


class Builders(Manager):
    """Owns each worker from the purchase of its building until that has begun, or for an SCV is done."""

    period_frames = 6
    priority = Priority.PRODUCTION

    def start(self, board: Blackboard) -> None:
        self._errands: list[_Errand] = []
        self._failed: dict[Site, int] = {}  # and the frame on which each was given up
        self._last_frame = self._next_look_frame = 0

    def follows(self, board: Blackboard) -> Feed[Purchase]:
        return board.purchases

    def run(self, board: Blackboard) -> None:
        now, tuning = board.frame.number, board.tuning.construction
        elapsed_frames, self._last_frame = now - self._last_frame, now
        for _, site in board.purchases.read(self):
            if site:
                self._errands.append(_Errand(site, now + _time_allowed(board, site)))
        is_terran = board.frame.match.race == Race.Terran
        if not (self._errands or board.construction.sites or (is_terran and now >= self._next_look_frame)):
            return
        self._next_look_frame = now + _LOOK_FRAMES
        self._errands = [errand for errand in self._errands if self._advance(board, errand, elapsed_frames)]
        self._failed = {
            site: frame for site, frame in self._failed.items() if now - frame < tuning.avoid_frames
        }
        sites = tuple(errand.site for errand in self._errands)
        walking = {site.worker for site in sites}
        held = walking.union(*(errand.moved_aside for errand in self._errands))
        board.claims.claim(self, held | _keep_constructing(board, walking) if is_terran else held)
        board.construction = Construction(sites, tuple(self._failed))

    def _advance(self, board: Blackboard, errand: _Errand, elapsed_frames: int) -> bool:
        """Give the worker its next order. False once the building has begun or the errand has failed."""
        frame, site, tuning = board.frame, errand.site, board.tuning.construction
        item, worker = site.item, frame.mine[frame.mine.id == site.worker]
        if not len(worker) or site.is_begun(frame) or not board.claims.allows(self, site.worker):
            return False
        if errand.refused_frames > tuning.patience_frames or frame.number > errand.deadline_frame:
            self._failed[site] = frame.number
            return False
        player, here = frame.player, worker.centre()
        is_ready = (
            board.stock.unlocked[item.index] and item.minerals <= player.minerals and item.gas <= player.gas
        )
        is_near = math.dist(here, site.centre) < tuning.near_px
        if is_ready and is_near:
            errand.moved_aside |= _make_way(board, site)
        if is_ready and is_near and frame.explored[footprint(item.type, site.tile)].all():
            errand.refused_frames += elapsed_frames
            board.commander.give(commands.build(site.worker, item.type, site.tile))
        elif worker.order[0] != Order.Move or frame.number % tuning.steer_frames < elapsed_frames:
            board.commander.give(commands.move(site.worker, *next_stop(board.terrain, here, site.centre)))
        return True


def _make_way(board: Blackboard, site: Site) -> set[int]:
    """Move the fighters that wait on a site off it, since the game would refuse the building. Their ids."""
    army, (x, y), building = board.frame.mine.army, site.centre, site.item.type
    reach_x, reach_y = (
        int(tiles[building]) * TILE_PX // 2 + _BODY_PX for tiles in (UNITS.tile_width, UNITS.tile_height)
    )
    on_site = army[(abs(army.x - x) < reach_x) & (abs(army.y - y) < reach_y)]
    on_site = on_site[
        ~UNITS.is_flyer[on_site.type] & (on_site.ground_cooldown == 0) & (on_site.transport < 0)
    ]
    for unit, unit_x, unit_y in on_site.values("id", "x", "y"):
        away, clear_px = math.atan2(unit_y - y, unit_x - x), math.hypot(reach_x, reach_y) + TILE_PX
        aside = Point(x + int(clear_px * math.cos(away)), y + int(clear_px * math.sin(away)))
        board.commander.give(commands.move(unit, *board.terrain.nearest_passable(aside)))
    return set(on_site.id.tolist())


def _time_allowed(board: Blackboard, site: Site) -> int:
    worker = board.frame.mine[board.frame.mine.id == site.worker]
    walk_frames = int(worker.distance_to(*site.centre).sum() / _SLOWEST_PX_PER_FRAME)
    return walk_frames + 3 * board.tuning.construction.patience_frames


def _keep_constructing(board: Blackboard, walking: set[int]) -> set[int]:
    """The SCVs that are building something. A building that has lost its SCV is sent another.

    An SCV that is being killed is let go, and none is sent in its place while its attackers are there.
    """
    mine = board.frame.mine
    unfinished = mine[~mine.is_completed & UNITS.is_building[mine.type] & ~UNITS.is_addon[mine.type]]
    if not len(unfinished):
        return set()
    workers = mine.workers
    at_work = dict(workers.values("order_target", "id"))
    attackers = board.frame.enemy.army
    hurt = workers.id[2 * workers.hp <= UNITS.max_hp[workers.type]].tolist()
    builders: set[int] = set()
    for building, builder, x, y in unfinished.values("id", "build_unit", "x", "y"):
        is_beset = len(attackers) > 0 and len(attackers.within(_BESET_PX, x, y)) > 0
        if builder < 0 and building not in at_work and not is_beset:
            spare = board.free_workers()
            spare = spare[~spare.has_id(hurt)] if len(hurt) < len(spare) else spare
            if len(spare := spare[~spare.has_id(walking | builders)]):
                at_work[building] = int(spare.nearest_to(x, y).id[0])
                board.commander.give(Command(CommandType.Right_Click_Unit, at_work[building], building))
        builder = builder if builder >= 0 else at_work.get(building, -1)
        if not (is_beset and builder in hurt):
            builders.add(builder)
    return builders - {-1}
