"""Where each unit of a squad stands in its formation."""

import math

import numpy as np

from broodcase.bot.army.routes import area_at
from broodcase.bot.army.squad import Directive, Formation
from broodcase.bot.blackboard import Blackboard
from broodcase.game.map import TILE_PX, Point
from broodcase.game.threats import GROUND, THREATS
from broodcase.game.units import Units
from broodcase.navigation.surroundings import MELEE_PX

_LINE_RADIUS_PX = 100_000  # a line is an arc that is too wide to bend


def places(board: Blackboard, directive: Directive, units: Units) -> dict[int, Point]:
    """By unit id, for a line or an arc; in a cluster no unit has a place of its own.

    The middle of the first rank is at the goal. Short ranges stand in front, but melee units wait behind
    if the enemy has guns, which would shoot them for nothing. The two kinds never share a rank. Within a
    rank units keep their order from left to right, so that their ways do not cross.
    """
    goal, facing, tuning = directive.goal, directive.facing, board.tuning.squads
    if directive.formation == Formation.CLUSTER or facing is None or facing == goal:
        return {}
    radius_px = tuning.arc_radius_px if directive.formation == Formation.ARC else _LINE_RADIUS_PX
    backwards = math.atan2(goal.y - facing.y, goal.x - facing.x)
    focus_x, focus_y = goal.x - radius_px * math.cos(backwards), goal.y - radius_px * math.sin(backwards)
    range_px, enemy = THREATS.range_px[units.type, GROUND], board.intel.enemy.army
    faces_guns = 2 * (THREATS.range_px[enemy.type, GROUND] > MELEE_PX).sum() > len(enemy)
    waiting = units[np.lexsort((range_px, faces_guns & (range_px <= MELEE_PX)))]
    files = sorted(range(-tuning.wing_units, tuning.wing_units + 1), key=abs)  # from the middle outwards
    found: dict[int, Point] = {}
    while len(waiting):
        is_melee = THREATS.range_px[waiting.type, GROUND] <= MELEE_PX
        most = np.count_nonzero(is_melee == is_melee[0])
        spots: dict[int, Point] = {}
        for file in files:
            angle = backwards + file * tuning.spacing_px / radius_px
            spot = Point(
                round(focus_x + radius_px * math.cos(angle)), round(focus_y + radius_px * math.sin(angle))
            )
            if len(spots) < most and _is_open(board, spot, goal):
                spots[file] = spot
        if not spots:  # the ground ends here, so the rest crowd in at the goal
            break
        rank, waiting = waiting[: len(spots)], waiting[len(spots) :]
        leftwards = rank.y * math.cos(backwards) - rank.x * math.sin(backwards)
        found.update(
            zip(rank.id[leftwards.argsort()].tolist(), (spots[file] for file in sorted(spots)), strict=True)
        )
        radius_px += tuning.spacing_px
    return found


def _is_open(board: Blackboard, spot: Point, goal: Point) -> bool:
    """Whether a unit fits there, on the same stretch of ground as the goal."""
    terrain = board.terrain
    fits = math.dist(terrain.nearest_passable(spot), spot) < TILE_PX / 2
    return fits and area_at(terrain, spot) == area_at(terrain, goal)
