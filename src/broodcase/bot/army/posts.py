"""The places that matter to an army: where to stand, where to fall back to, and what to go for."""

import numpy as np

from broodcase.bot.blackboard import Blackboard
from broodcase.game.geometry import distances
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import IS_DEFENCE, NO_WEAPON, UNITS
from broodcase.game.units import Units

_TERRITORY_PX = 11 * TILE_PX
_BASE_VALUE_FRAMES = 3000  # a base unseen for this long is looked at before other ground
_SEARCH_STEP_TILES = 3


def refuge(board: Blackboard) -> Point:
    """Among the static defence, or else among the workers at home."""
    mine, intel = board.frame.mine, board.intel
    if not intel.bases:
        return mine.centre()
    defences = mine.completed.buildings.where_type(IS_DEFENCE)
    if len(defences):
        return board.terrain.nearest_passable(defences.nearest_to(*defences.centre()).centre())
    depot = intel.bases[0].centre
    patches = intel.resources.within(_TERRITORY_PX, *depot)
    line = patches.centre() if len(patches) else depot
    return Point((depot.x + line.x) // 2, (depot.y + line.y) // 2)


def rally_point(board: Blackboard, bold: bool) -> Point:
    """In front of the natural if it is taken or `bold`, and otherwise just inside the main's choke."""
    intel, terrain = board.intel, board.terrain
    if not intel.bases or not intel.enemy_starts or intel.home is None:
        return refuge(board)
    natural = terrain.natural_of(intel.home)
    planned = any(UNITS.is_depot[site.item.type] for site in board.construction.sites)
    front = natural if natural and (bold or planned or natural in intel.bases) else intel.bases[0]
    if natural and front == intel.home and (chokes := terrain.chokes_between(front.centre, natural.centre)):
        return terrain.waypoint(chokes[0].centre, front.centre, 5 * TILE_PX)
    return terrain.waypoint(front.centre, intel.enemy_starts[0].centre, 5 * TILE_PX)


def intruders(board: Blackboard) -> Units:
    """The enemies in sight by the player's buildings, and enemy buildings there, but not a mere scout."""
    enemy, buildings = board.frame.enemy, board.frame.mine.buildings
    if not len(enemy) or not len(buildings):
        return enemy[:0]
    at_work = ~enemy.is_moving | (enemy.ground_cooldown > 0)
    harmful = np.where(
        UNITS.is_worker[enemy.type], at_work, UNITS.can_attack[enemy.type] | UNITS.is_building[enemy.type]
    )
    enemy = enemy[harmful & enemy.is_detected & ~enemy.is_lifted]
    return enemy[distances(enemy, buildings).min(axis=1) < _TERRITORY_PX] if len(enemy) else enemy


def attack_target(board: Blackboard, army: Units) -> Point | None:
    """The nearest known enemy building that the army can get at, or a start that is still unexplored."""
    intel, here = board.intel, army.centre()
    buildings = intel.enemy[intel.located].buildings
    if not (UNITS.air_weapon[army.type] != NO_WEAPON).any():
        buildings = buildings[~buildings.is_lifted]
    flying = bool(UNITS.is_flyer[army.type].all())
    origin = intel.home.centre if intel.home else here
    order = np.argsort(buildings.distance_to(*here) + 2000 * buildings.is_lifted)
    for x, y, lifted in buildings[order].values("x", "y", "is_lifted"):
        if flying or lifted or board.terrain.connected(origin, Point(x, y)):
            return Point(x, y)
    unexplored = (s.centre for s in intel.enemy_starts if not board.frame.explored[s.centre.tile])
    return next(unexplored, None)


def search_point(board: Blackboard, start: Point, flying: bool, claimed: list[Point]) -> Point:
    """Where a last building may hide: long unseen, near, and not where another party is looking."""
    sample = np.s_[1::_SEARCH_STEP_TILES, 1::_SEARCH_STEP_TILES]
    terrain, home = board.terrain, board.intel.home
    staleness = (board.frame.number - board.intel.tile_seen_frame[sample]).astype(np.float32)
    xs, ys = np.indices(terrain.passable.shape, np.int32)[:, *sample] * TILE_PX + TILE_PX // 2
    value = np.sqrt(staleness) * 30 - np.hypot(xs - start.x, ys - start.y)
    for base in terrain.bases:
        cell = base.centre.x // TILE_PX // _SEARCH_STEP_TILES, base.centre.y // TILE_PX // _SEARCH_STEP_TILES
        if staleness[cell] > _BASE_VALUE_FRAMES:
            value[cell] += 2000
    for point in claimed:
        value -= 3000 * (np.hypot(xs - point.x, ys - point.y) < 2 * _TERRITORY_PX)
    if not flying:
        reachable = np.isfinite(terrain.distance_field(home.centre)) if home else True
        value[~(terrain.passable & reachable)[sample]] = -np.inf
    best = np.unravel_index(value.argmax(), value.shape)
    return Point(int(xs[best]), int(ys[best]))
