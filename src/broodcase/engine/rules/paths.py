"""Planning the next stretch of a ground unit's way: a route for the distance, a detour for what is near."""

from broodcase.engine.rules.detours import find_detour, nearest_in, set_box, set_box_round, stands_in_way
from broodcase.engine.rules.geometry import length, overlaps
from broodcase.engine.rules.ground import trace
from broodcase.engine.rules.routes import DEAD_END, waypoint
from broodcase.engine.rules.state import Game, Unit

_NEAR_PX = 288
_STRETCH_PX = 224
_CROWD_LEGS, _MAZE_LEGS = 64, 160
_MAX_DEAD_ENDS = 3


def plan_path(g: Game, u: Unit) -> None:
    """If the path is whole, its end becomes the unit's goal; `stuck` says that this falls short."""
    ground, goal = g.ground, g.ground.search.goal[0]
    u.plan_frame = g.frame
    _aim_at_goal(g, u)
    x, y = nearest_in(goal, u.x, u.y)
    distance = length(x - u.x, y - u.y)
    is_near = distance <= _NEAR_PX
    if is_near and find_detour(g, u, _CROWD_LEGS):
        if u.goal_unit.alive and u.goal_unit.moving:
            u.path_is_whole = False
        _settle_for_path(u)
        return
    slack_px = 0
    if not _is_open_line(g, u, x, y, distance):
        x, y, slack_px = waypoint(ground, u, x, y)
    elif is_near:
        _fall_short(u)
        return
    if slack_px == DEAD_END:
        u.dead_ends += 1
    if not is_near and length(x - u.x, y - u.y) == distance:
        x, y = u.x + (x - u.x) * _STRETCH_PX // distance, u.y + (y - u.y) * _STRETCH_PX // distance
        if not is_free(g, u, x, y):
            slack_px = 48
    if slack_px != DEAD_END or not is_near:
        reach = max(0, slack_px)
        set_box(goal, x - reach, y - reach, x + reach, y + reach)
    reached = find_detour(g, u, _MAZE_LEGS)
    if is_near and reached and slack_px == DEAD_END:
        _settle_for_path(u)
    elif (is_near and not reached) or u.dead_ends >= _MAX_DEAD_ENDS:
        _fall_short(u)
    else:
        u.path_is_whole = False


def _aim_at_goal(g: Game, u: Unit) -> None:
    """A unit that is the goal, or stands on it, is reached by touching it."""
    other = u.goal_unit if u.goal_unit.alive else _standing_on(g, u, u.goal_x, u.goal_y)
    if other.alive:
        set_box_round(g.ground.search.goal[0], u.kind, other)
    else:
        set_box(g.ground.search.goal[0], u.goal_x, u.goal_y, u.goal_x, u.goal_y)


def _standing_on(g: Game, u: Unit, x: int, y: int) -> Unit:
    for i in range(g.structure_count):
        if overlaps(u, x, y, g.structures[i]):
            return g.structures[i]
    for i in range(g.actor_count):
        if stands_in_way(u, g.actors[i]) and overlaps(u, x, y, g.actors[i]):
            return g.actors[i]
    return g.nobody


def is_free(g: Game, u: Unit, x: int, y: int) -> bool:
    return not _standing_on(g, u, x, y).alive


def _is_open_line(g: Game, u: Unit, x: int, y: int, distance: int) -> bool:
    """The ends are left out, as the grid makes structures look up to a cell larger than they are."""
    if distance <= 24:
        return True
    trim_x, trim_y = (x - u.x) * 10 // distance, (y - u.y) * 10 // distance
    return trace(g.ground, g.ground.room, u.kind, u.x + trim_x, u.y + trim_y, x - trim_x, y - trim_y) < 0


def _settle_for_path(u: Unit) -> None:
    if u.path_is_whole:
        u.goal_x, u.goal_y = (u.path[0], u.path[1]) if u.path_left else (u.x, u.y)


def _fall_short(u: Unit) -> None:
    u.path_is_whole, u.stuck = True, True
    _settle_for_path(u)
