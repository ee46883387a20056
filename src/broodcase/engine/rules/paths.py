"""Planning the next stretch of a ground unit's way: a route for the distance, a detour for what is near."""

from broodcase.engine.rules.collision import collides, structure_in_way, unit_in_way
from broodcase.engine.rules.detours import (
    centre_of,
    find_detour,
    gather_boxes,
    is_open_way,
    is_path_clear,
    nearest_in,
    set_box,
    set_box_round,
    stands_in_way,
)
from broodcase.engine.rules.geometry import length
from broodcase.engine.rules.ground import in_bounds, trace
from broodcase.engine.rules.lattice import walk_lattice
from broodcase.engine.rules.regions import follow_chain
from broodcase.engine.rules.routes import DEAD_END, waypoint
from broodcase.engine.rules.state import Gait, Game, Unit

CLOSE_PX = 96  # to a goal in a crowd, for that to count as getting there
_NEAR_PX, _CROWDED_SLACK_PX = 288, 48
_STRETCH_PX, _STRETCH_STEPS = 224, 4
_CROWD_LEGS, _MAZE_LEGS = 64, 160
MAX_DEAD_ENDS = 4


def plan_path(g: Game, u: Unit) -> None:
    """If the path is whole, its end becomes the unit's goal; `stuck` says that this falls short."""
    u.plan_frame = g.frame
    _aim_at_goal(g, u)
    x, y = nearest_in(g.ground.search.goal[0], u.x, u.y)
    if length(x - u.x, y - u.y) > _NEAR_PX:
        _plan_far(g, u, x, y)
        return
    gather_boxes(g, u)
    aim_x, aim_y = follow_chain(u, u.goal_x, u.goal_y)
    is_open = (x != u.x or y != u.y) and is_open_way(g.ground, u.kind, u.x, u.y, x, y)
    is_open = is_open and _walk_open_ground(g, u, aim_x, aim_y) and is_path_clear(g, u)
    if is_open or find_detour(g, u, _CROWD_LEGS):
        _follow_to_goal(u)
    elif _is_open_line(g, u, u.x, u.y, x, y):  # only units are in the way
        _fall_short(u, x, y)
    else:
        _plan_round_ground(g, u, x, y)


def _plan_far(g: Game, u: Unit, goal_x: int, goal_y: int) -> None:
    x, y, slack_px = goal_x, goal_y, DEAD_END
    if not _is_open_line(g, u, u.x, u.y, goal_x, goal_y):
        x, y, slack_px = waypoint(g.ground, u, goal_x, goal_y)
        u.dead_ends += slack_px == DEAD_END
    if slack_px != DEAD_END:
        _head_for(g, u, x, y, slack_px)
    elif not _take_stretch(g, u, goal_x, goal_y):
        distance = length(goal_x - u.x, goal_y - u.y)
        x, y = u.x + (goal_x - u.x) * _STRETCH_PX // distance, u.y + (goal_y - u.y) * _STRETCH_PX // distance
        _head_for(g, u, x, y, _slack_at(g, u, x, y))
    is_in_traffic = u.avoids_movers or u.blocker.gait > Gait.SETTLE
    u.dead_ends += not (u.path_points or is_in_traffic)  # it is shut in by units that stand
    if u.dead_ends >= MAX_DEAD_ENDS:
        _fall_short(u, goal_x, goal_y)


def _plan_round_ground(g: Game, u: Unit, goal_x: int, goal_y: int) -> None:
    """The goal is near, but behind a cliff or buildings."""
    x, y, slack_px = waypoint(g.ground, u, goal_x, goal_y)
    if slack_px != DEAD_END:
        if not _head_for(g, u, x, y, slack_px):
            _fall_short(u, goal_x, goal_y)
        return
    gather_boxes(g, u)
    if find_detour(g, u, _MAZE_LEGS):
        _settle_for_path(u)
    else:
        u.dead_ends = MAX_DEAD_ENDS
        _fall_short(u, goal_x, goal_y)


def _head_for(g: Game, u: Unit, x: int, y: int, slack_px: int) -> bool:
    set_box(g.ground.search.goal[0], x - slack_px, y - slack_px, x + slack_px, y + slack_px)
    gather_boxes(g, u)
    reached = find_detour(g, u, _CROWD_LEGS if u.bumps else _MAZE_LEGS)
    u.path_is_whole = False
    return reached


def _aim_at_goal(g: Game, u: Unit) -> None:
    """A unit that is the goal, or stands on it, is reached by touching it."""
    other = u.goal_unit if u.goal_unit.alive else _standing_on(g, u, u.goal_x, u.goal_y)
    if other.alive:
        set_box_round(g.ground.search.goal[0], u.kind, other)
    else:
        set_box(g.ground.search.goal[0], u.goal_x, u.goal_y, u.goal_x, u.goal_y)


def _standing_on(g: Game, u: Unit, x: int, y: int) -> Unit:
    other = structure_in_way(g, u, x, y, False)
    if other.alive or not collides(u):
        return other
    other = unit_in_way(g, u, x, y)
    return other if stands_in_way(u, other) else g.nobody


def _is_open_line(g: Game, u: Unit, x0: int, y0: int, x1: int, y1: int) -> bool:
    """The ends are left out, as the grid makes structures look up to a cell larger than they are."""
    distance = length(x1 - x0, y1 - y0)
    if distance <= 24:
        return True
    trim_x, trim_y = (x1 - x0) * 10 // distance, (y1 - y0) * 10 // distance
    return trace(g.ground, g.ground.room, u.kind, x0 + trim_x, y0 + trim_y, x1 - trim_x, y1 - trim_y) < 0


def _slack_at(g: Game, u: Unit, x: int, y: int) -> int:
    return _CROWDED_SLACK_PX if _standing_on(g, u, x, y).alive else 0


def _walk_open_ground(g: Game, u: Unit, aim_x: int, aim_y: int) -> bool:
    """Give the unit the path that it would take if nothing were in the way."""
    s, goal = g.ground.search, g.ground.search.goal[0]
    is_final = aim_x == u.goal_x and aim_y == u.goal_y
    if is_final and not (goal.left <= aim_x <= goal.right and goal.top <= aim_y <= goal.bottom):
        aim_x, aim_y = centre_of(goal)  # its target has moved
    is_found = walk_lattice(s.lattice[0], u, goal, aim_x, aim_y, is_final)
    u.path_is_whole, u.path_left = is_final, u.path_points
    return is_found


def _take_stretch(g: Game, u: Unit, goal_x: int, goal_y: int) -> bool:
    """The way over open ground, or a detour to a point a few steps along it. False if it leads nowhere."""
    aim_x, aim_y = follow_chain(u, u.goal_x, u.goal_y)
    if not _walk_open_ground(g, u, aim_x, aim_y):
        return False
    x, y = _end_of_path(u)
    set_box(g.ground.search.goal[0], x, y, x, y)
    gather_boxes(g, u)
    if is_path_clear(g, u) and _is_open_line(g, u, x, y, goal_x, goal_y):
        _follow_to_goal(u)
        return True
    point = min(u.path_points, _STRETCH_STEPS) - 1
    x, y = u.path[2 * point], u.path[2 * point + 1]
    is_open = in_bounds(g.ground, u.kind, x, y) and _is_open_line(g, u, u.x, u.y, x, y)
    is_open = is_open and _is_open_line(g, u, x, y, goal_x, goal_y)
    return is_open and _head_for(g, u, x, y, _slack_at(g, u, x, y))


def _follow_to_goal(u: Unit) -> None:
    """A path to a moving unit is never whole: at its end the unit plans again."""
    u.path_is_whole &= not (u.goal_unit.alive and u.goal_unit.moving)
    _settle_for_path(u)


def _end_of_path(u: Unit) -> tuple[int, int]:
    last = 2 * u.path_points - 2
    return (u.path[last], u.path[last + 1]) if u.path_points else (u.x, u.y)


def _settle_for_path(u: Unit) -> None:
    if u.path_is_whole:
        u.goal_x, u.goal_y = _end_of_path(u)


def _fall_short(u: Unit, goal_x: int, goal_y: int) -> None:
    """Make do with the path, unless it ends so far off that it is worth trying again from there."""
    x, y = _end_of_path(u)
    u.dead_ends += not u.avoids_movers
    is_close = length(goal_x - x, goal_y - y) <= CLOSE_PX and not u.avoids_movers
    u.path_is_whole = u.stuck = is_close or u.dead_ends >= MAX_DEAD_ENDS
    _settle_for_path(u)
