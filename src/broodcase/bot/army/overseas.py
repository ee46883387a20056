"""Enemy buildings that the army cannot walk to: those on another island, and those that have lifted off."""

import math

import numpy as np

from broodcase.bot.blackboard import Blackboard
from broodcase.game.arrays import Bools
from broodcase.game.ids import Race
from broodcase.game.map import TILE_PX, Point
from broodcase.game.names import item_named
from broodcase.game.tables import MAX_SUPPLY, UNITS
from broodcase.game.terrain import Terrain
from broodcase.game.units import Units

# What each race makes to find and kill the last buildings. These flyers can hit both air and ground.
SEARCH_FLYERS = {
    Race.Protoss: item_named("scout"),
    Race.Terran: item_named("wraith"),
    Race.Zerg: item_named("mutalisk"),
}
_CANNOT_LIFT = UNITS.is_building & ~UNITS.can_lift
_INLAND_PX = 3 * TILE_PX  # from the shore to where troops land, so that they have room


def is_surely_in_reach(board: Blackboard) -> bool:
    """A quick test for the usual case: the player can walk to the first known building that cannot lift."""
    intel = board.intel
    fixed = np.flatnonzero(_CANNOT_LIFT[intel.enemy.type])[:1]
    return bool(
        intel.home and len(fixed) and board.terrain.connected(intel.home.centre, intel.enemy[fixed].centre())
    )


def overseas_target(board: Blackboard) -> Point | None:
    """The nearest place to attack, if the player cannot walk to that or to any other.

    The places to attack are the enemy's standing buildings or, while none is known, the unexplored starts.
    """
    intel = board.intel
    if intel.home is None or intel.blockers:
        return None
    home, places = intel.home.centre, _places_to_attack(board)
    if any(board.terrain.connected(home, place) for place in places):
        return None
    return min(places, key=lambda place: math.dist(home, place), default=None)


def is_enemy_hiding(board: Blackboard) -> bool:
    """Whether the buildings that the enemy has left are all in the air, or not yet found."""
    return not _places_to_attack(board)


def lacks_supply_for_flyer(board: Blackboard) -> bool:
    """Whether only the limit of 200 supply keeps the player from making its first flyer for the search."""
    stock, flyer = board.stock, SEARCH_FLYERS[board.frame.match.race]
    is_due = stock.unlocked[flyer.index] and not stock.total[flyer.index]
    can_pay = stock.minerals >= flyer.minerals and stock.gas >= flyer.gas
    return bool(is_due and can_pay) and stock.supply_used + flyer.supply > MAX_SUPPLY


def landing_point(terrain: Terrain, start: Point, target: Point) -> Point:
    """Where a straight flight from `start` has come a little way over the target's island."""
    line = np.linspace(start, target, int(math.dist(start, target)) // TILE_PX + 2).astype(np.int32)
    points = (Point(x, y) for x, y in line.tolist())
    shore = next((p for p in points if terrain.passable[p.tile] and terrain.connected(p, target)), target)
    return terrain.waypoint(shore, target, _INLAND_PX)


def can_walk(terrain: Terrain, units: Units, place: Point) -> Bools:
    """Which of the units are on the same island as `place`."""
    return np.array([terrain.connected(Point(x, y), place) for x, y in units.values("x", "y")], np.bool_)


def _places_to_attack(board: Blackboard) -> list[Point]:
    intel = board.intel
    buildings = intel.enemy[intel.located & ~intel.enemy.is_lifted].buildings
    unexplored = [base.centre for base in intel.enemy_starts if not board.frame.explored[base.centre.tile]]
    return [Point(x, y) for x, y in buildings.values("x", "y")] or unexplored
