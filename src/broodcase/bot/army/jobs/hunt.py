"""The jobs of finding the enemy's last building."""

from dataclasses import dataclass

import numpy as np

from broodcase.bot.army.jobs.main_army import ArmyJob
from broodcase.bot.army.squad import Activity, Directive, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.game import commands
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import NO_WEAPON, UNITS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

_SAMPLE_TILES = 3  # one tile in so many is considered, along each side
_SACRIFICE_SQUAD = 4  # units, with the victim


@dataclass(frozen=True, kw_only=True)
class Hunt(ArmyJob):
    """One of several search parties, each of which looks where nobody has looked for long."""

    party: int = 0
    parties: int = 1

    def recruit(self, board: Blackboard, squad: Squad, candidates: Units) -> Units:
        army = super().recruit(board, squad, candidates)
        return army[army.id % self.parties == self.party]

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        return search(board, squad, units)


@dataclass(frozen=True, kw_only=True)
class MakeRoom(ArmyJob):
    """Free supply for a flyer, when a full army cannot reach the last building: a few fighters kill one."""

    name: str = "sacrifice"
    priority: int = Priority.DEFENCE - 1

    def recruit(self, board: Blackboard, squad: Squad, candidates: Units) -> Units:
        army = super().recruit(board, squad, candidates)
        army = army[(UNITS.ground_weapon[army.type] != NO_WEAPON) & ~UNITS.is_flyer[army.type]]
        return squad.members_first(army)[:_SACRIFICE_SQUAD]

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        victim, *others = units.id[(units.hp + units.shields).argsort()].tolist()
        attacks = tuple(commands.attack(unit, victim) for unit in others)
        waiting = Directive(Activity.WAITING, Stance.HOLD, units.centre(), fights=False)
        return waiting._replace(commands=attacks, reason="It frees supply for a flyer.")


def search(board: Blackboard, squad: Squad, units: Units) -> Directive:
    """Go on to the place that the squad has chosen, until it is seen or given up. Then choose another."""
    is_overdue = board.frame.number - squad.goal_frame >= board.tuning.search.give_up_frames
    if squad.activity == Activity.SEARCHING and not is_overdue and not board.frame.visible[squad.goal.tile]:
        return squad.directive
    others = [other.goal for other in board.squads if other.activity == Activity.SEARCHING]
    goal = _hiding_place(board, units[:1].centre(), bool(UNITS.is_flyer[units.type].all()), others)
    return Directive(Activity.SEARCHING, Stance.ENGAGE, goal)


def _hiding_place(board: Blackboard, start: Point, flying: bool, taken: list[Point]) -> Point:
    """Where a last building may hide: long unseen, near, and not where another party is looking."""
    sample = np.s_[1::_SAMPLE_TILES, 1::_SAMPLE_TILES]
    terrain, tuning = board.terrain, board.tuning.search
    unseen_frames = (board.frame.number - board.intel.tile_seen_frame[sample]).astype(np.float32)
    xs, ys = np.indices(terrain.passable.shape, np.int32)[:, *sample] * TILE_PX + TILE_PX // 2
    worth_px = np.sqrt(unseen_frames) * tuning.staleness_px - np.hypot(xs - start.x, ys - start.y)
    for base in terrain.bases:
        cell = base.centre.tile.x // _SAMPLE_TILES, base.centre.tile.y // _SAMPLE_TILES
        if unseen_frames[cell] > tuning.base_frames:
            worth_px[cell] += tuning.base_px
    for point in taken:
        worth_px -= tuning.crowding_px * (np.hypot(xs - point.x, ys - point.y) < tuning.apart_px)
    if not flying:
        same_island = (base.centre for base in terrain.bases if terrain.connected(base.centre, start))
        reachable = np.isfinite(terrain.distance_field(next(same_island, start)))
        worth_px[~(terrain.passable & reachable)[sample]] = -np.inf
    best = np.unravel_index(worth_px.argmax(), worth_px.shape)
    return Point(int(xs[best]), int(ys[best]))
