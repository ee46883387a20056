"""Chooses the sites that the map itself sets out: the next base, and the next geyser."""

from collections.abc import Iterable

import numpy as np

from broodcase.bot.blackboard import Blackboard, Site
from broodcase.bot.macro.grids import footprints
from broodcase.game.ids import Race, UnitType
from broodcase.game.map import TILE_PX, Tile
from broodcase.game.terrain import Base

_GEYSER_PX = 10 * TILE_PX  # from a depot


def next_base(board: Blackboard, avoided: list[Site]) -> Base | None:
    """Where to expand: near home, with gas, away from the enemy, and not lately found blocked."""
    intel, terrain, tuning = board.intel, board.terrain, board.tuning.placement
    if intel.home is None:
        return None
    home, natural = intel.home, terrain.natural_of(intel.home)
    closed = {site.tile for site in avoided} | {base.tile for base in (*intel.bases, *intel.enemy_bases)}
    left = set(intel.resources.id.tolist())

    def cost(base: Base) -> float:
        from_enemy = min(
            (terrain.ground_distance(base.centre, s.centre) for s in intel.enemy_starts), default=0
        )
        cost_px = terrain.ground_distance(base.centre, home.centre) + tuning.gasless_base_px * (
            not base.geysers
        )
        return cost_px - tuning.enemy_distance_weight * min(from_enemy, tuning.far_from_enemy_px)

    open_bases = [
        base
        for base in terrain.bases
        if base.tile not in closed
        and base != intel.enemy_start
        and len(left.intersection(base.minerals)) >= tuning.min_patches
        and not left.intersection(base.blockers)
        and np.isfinite(terrain.ground_distance(base.centre, home.centre))
    ]
    return min(open_bases, key=lambda base: (base not in (home, natural), cost(base)), default=None)


def needs_only_larvae(board: Blackboard) -> bool:
    """Whether a Zerg player with two bases or more has too few drones to work a further one."""
    intel = board.intel
    ordered = {site.tile for site in board.construction.sites}
    bases = {*intel.bases, *(base for base in board.terrain.bases if base.tile in ordered)}
    if board.frame.match.race != Race.Zerg or len(bases) < 2:
        return False
    left = set(intel.resources.id.tolist())
    patches = sum(len(left.intersection(base.minerals)) for base in bases)
    return len(board.frame.mine.workers) < board.tuning.placement.drones_per_patch * patches


def free_geyser(board: Blackboard, bases: Iterable[Base], avoided: list[Site]) -> Tile | None:
    """The first geyser at these bases that has no refinery, and is to get none."""
    geysers = board.intel.resources.of_type(UnitType.Resource_Vespene_Geyser)
    for base in bases:
        for _, tile in footprints(geysers.within(_GEYSER_PX, *base.centre)):
            if all(site.tile != tile for site in avoided):
                return tile
    return None
