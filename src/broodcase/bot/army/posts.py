"""The places that matter to an army: where to stand, where to fall back to, and what to go for."""

import math

import numpy as np

from broodcase.bot.blackboard import Blackboard
from broodcase.game.geometry import distances
from broodcase.game.map import Point
from broodcase.game.tables import IS_DEFENCE, NO_WEAPON, UNITS
from broodcase.game.terrain import Base
from broodcase.game.threats import GROUND, THREATS
from broodcase.game.units import Units


def mineral_line(board: Blackboard, base: Base) -> Point:
    """Halfway between a base's depot and its resources, where the workers are."""
    depot = base.centre
    resources = board.intel.resources.within(board.tuning.economy.base_px, *depot)
    far_side = resources.centre() if len(resources) else depot
    return Point((depot.x + far_side.x) // 2, (depot.y + far_side.y) // 2)


def refuge(board: Blackboard) -> Point:
    """The last place to fall back to: among the static defence, or else among the workers at home."""
    mine = board.frame.mine
    if not board.intel.bases:
        return mine.centre()
    defences = mine[IS_DEFENCE[mine.type] & mine.is_completed]
    if len(defences):
        return board.terrain.nearest_passable(defences.nearest_to(*defences.centre()).centre())
    return mineral_line(board, board.intel.bases[0])


def rally_point(board: Blackboard, at_natural: bool) -> Point:
    """Just inside the main's choke; or before the natural, if asked or if that is or will be taken."""
    intel, terrain, ahead_px = board.intel, board.terrain, board.tuning.tactics.post_px
    if not intel.bases or not intel.enemy_starts or intel.home is None:
        return refuge(board)
    natural = terrain.natural_of(intel.home)
    planned = any(UNITS.is_depot[site.item.type] for site in board.construction.sites)
    front = natural if natural and (at_natural or planned or natural in intel.bases) else intel.bases[0]
    if natural and front == intel.home and (chokes := terrain.chokes_between(front.centre, natural.centre)):
        return terrain.waypoint(chokes[0].centre, front.centre, ahead_px)
    return terrain.waypoint(front.centre, intel.enemy_starts[0].centre, ahead_px)


def approach_to(board: Blackboard, post: Point) -> Point | None:
    """The point by which an enemy from its start would come to `post`."""
    if not board.intel.enemy_starts:
        return None
    return board.terrain.waypoint(post, board.intel.enemy_starts[0].centre, board.tuning.squads.arc_radius_px)


def containment_point(board: Blackboard) -> Point | None:
    """The last point on the way to the enemy's start that is clear of its buildings and their range."""
    intel = board.intel
    if intel.home is None or intel.enemy_start is None:
        return None
    enemy = intel.enemy[intel.located & ~UNITS.can_move[intel.enemy.type]]
    way = board.terrain.path(intel.home.centre, intel.enemy_start.centre)
    if not way or not len(enemy):
        return None
    reach_px = np.maximum(THREATS.range_px[enemy.type, GROUND], UNITS.sight_px[enemy.type])
    xs, ys = np.array(way, np.int32).T[:, :, None]
    is_exposed = np.hypot(xs - enemy.x, ys - enemy.y) < reach_px + board.tuning.tactics.contain_margin_px
    clear_steps = int(is_exposed.any(axis=1).argmax())
    return way[clear_steps - 1] if clear_steps else None


def raid_point(board: Blackboard, here: Point) -> Point:
    """The enemy's mineral line that is nearest, passing over those just seen, which have no workers."""
    intel = board.intel
    lines = [mineral_line(board, base) for base in intel.enemy_bases or intel.enemy_starts]
    return min(
        lines,
        key=lambda line: (intel.tile_seen_frame[line.tile] > intel.fresh_since_frame, math.dist(line, here)),
        default=here,
    )


def intruders(board: Blackboard) -> Units:
    """The enemies in sight by the player's buildings, and enemy buildings there, but not a mere scout."""
    enemy = board.frame.enemy
    if not len(enemy) or not len(buildings := board.frame.mine.buildings):
        return enemy[:0]
    at_work = ~enemy.is_moving | (enemy.ground_cooldown > 0)
    harmful = np.where(
        UNITS.is_worker[enemy.type], at_work, UNITS.can_attack[enemy.type] | UNITS.is_building[enemy.type]
    )
    enemy = enemy[harmful & enemy.is_detected & ~enemy.is_lifted]
    return enemy[distances(enemy, buildings).min(axis=1) < board.tuning.defence.territory_px]


def attack_target(board: Blackboard, army: Units) -> Point | None:
    """The nearest known enemy building that the army can get at, or a start that is still unexplored."""
    intel, here = board.intel, army.centre()
    buildings = intel.enemy[intel.located].buildings
    if not (UNITS.air_weapon[army.type] != NO_WEAPON).any():
        buildings = buildings[~buildings.is_lifted]
    flying = bool(UNITS.is_flyer[army.type].all())
    origin = intel.home.centre if intel.home else here
    order = np.argsort(buildings.distance_to(*here) + board.tuning.search.lifted_px * buildings.is_lifted)
    for x, y, lifted in buildings[order].values("x", "y", "is_lifted"):
        if flying or lifted or board.terrain.connected(origin, Point(x, y)):
            return Point(x, y)
    unexplored = (s.centre for s in intel.enemy_starts if not board.frame.explored[s.centre.tile])
    return next(unexplored, None)
