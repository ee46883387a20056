"""Following a path, and getting past the units that turn up on it."""

from broodcase.engine.rules.collision import collides, hits_terrain, structure_in_way, unit_in_way
from broodcase.engine.rules.detours import set_box_round
from broodcase.engine.rules.geometry import (
    clamp,
    direction,
    east,
    is_near,
    length,
    overlaps,
    south,
    turn_between,
)
from broodcase.engine.rules.paths import CLOSE_PX, MAX_DEAD_ENDS, plan_path
from broodcase.engine.rules.state import NO_REGION, ONE, Gait, Game, Unit
from broodcase.engine.rules.steering import (
    fly,
    has_arrived,
    is_under_way,
    move_to,
    next_course,
    next_step,
    stand,
    take_step,
    turn,
)

_REPLAN_FRAMES, _SLOWEST_REPLAN_FRAMES = 7, 32  # a path is kept at least this long
_STALE_FRAMES = 150  # and then given up at the next bump
_RETRY_FRAMES = 11
_PASSING_PX = 16
_SLIDE_ANGLE = 80  # a unit that is further off its course stops and turns instead
_PATIENCE_BUMPS, _JAMMED_BUMPS = 25, 30
_HOPELESS_BUMPS = 120


def travel(g: Game, u: Unit) -> None:
    if u.gait == Gait.SETTLE:
        _settle(g, u)
        return
    if u.gait >= Gait.FOLLOW and _is_done_with_point(u):
        u.gait = Gait.FOLLOW
        u.path_left -= 1
        _take_next_point(u)
    if u.gait == Gait.START and g.frame >= u.pause_frame:
        _start(g, u)
    if u.gait == Gait.FACE:
        wanted = direction(u.way_x - u.x, u.way_y - u.y)
        if u.course == wanted:
            u.gait = Gait.FOLLOW
        else:
            turn(u, wanted)
    if u.gait == Gait.FOLLOW or u.gait == Gait.WAIT:
        _follow(g, u)
    elif u.gait == Gait.FLY:
        fly(g, u)
    elif u.gait == Gait.BUMPED:
        _choose_way_past(g, u)
    elif u.gait == Gait.SLIDE:
        _slide(g, u)


def _is_done_with_point(u: Unit) -> bool:
    """A unit that accelerates passes over a near waypoint if it is still turning sharply toward it."""
    dx, dy = u.way_x - u.x, u.way_y - u.y
    if dx == 0 and dy == 0:
        return True
    if not u.turning or u.kind.stride_count or u.path_left <= 1 or u.gait != Gait.FOLLOW:
        return False
    distance = length(dx, dy)
    return distance <= _PASSING_PX and abs(turn_between(u.course, direction(dx, dy))) > 2 * distance


def _settle(g: Game, u: Unit) -> None:
    if u.braking and u.flying:
        fly(g, u)
    elif u.braking:
        wanted, speed, x_fine, y_fine = next_step(u)
        is_blocked = _is_blocked(g, u, x_fine >> 8, y_fine >> 8)
        if not is_blocked:
            take_step(g, u, wanted, speed, x_fine, y_fine)
        if is_blocked or has_arrived(u):
            stand(u)
    else:
        u.moving, u.speed_fine, u.bumps = False, 0, 0
        u.facing = u.facing and (u.face_x != u.x or u.face_y != u.y)
        if u.facing:
            turn(u, direction(u.face_x - u.x, u.face_y - u.y))
        if not (u.facing and u.turning):
            u.gait, u.facing = Gait.STILL, False


def _obstacle(g: Game, u: Unit, x: int, y: int) -> Unit:
    if u.gait == Gait.WAIT and collides(u) and u.blocker.solid and overlaps(u, x, y, u.blocker):
        return u.blocker
    other = unit_in_way(g, u, x, y) if collides(u) else g.nobody
    return other if other.alive else structure_in_way(g, u, x, y, True)


def _is_blocked(g: Game, u: Unit, x: int, y: int) -> bool:
    return hits_terrain(g, u, x, y) or _obstacle(g, u, x, y).alive


def _start(g: Game, u: Unit) -> None:
    if u.bumps > _HOPELESS_BUMPS and not u.goal_unit.alive and is_near(u, u.goal_x, u.goal_y, CLOSE_PX):
        stand(u)
    if not has_arrived(u):
        plan_path(g, u)
    avoided_movers, u.blocker, u.avoids_movers = u.avoids_movers, g.nobody, False
    if has_arrived(u):
        stand(u)
    elif u.path_left:
        u.gait = Gait.FACE if u.faces_first else Gait.FOLLOW
        _take_next_point(u)
    elif not (avoided_movers or (u.goal_unit.alive and u.goal_unit.moving)):  # or it tries again at once
        u.pause_frame, u.moving, u.speed_fine = g.frame + _RETRY_FRAMES, False, 0
    u.faces_first = False


def _take_next_point(u: Unit) -> None:
    if u.path_left:
        point = u.path_points - u.path_left
        u.way_x, u.way_y, u.turning = u.path[2 * point], u.path[2 * point + 1], True
    else:
        u.gait, u.pause_frame = Gait.START, 0


def _follow(g: Game, u: Unit) -> None:
    wanted, speed, x_fine, y_fine = next_step(u)
    if hits_terrain(g, u, x_fine >> 8, y_fine >> 8):
        if g.frame - u.plan_frame > _STALE_FRAMES or not _graze(g, u, wanted, speed):
            _bump(g, u, g.nobody)
        return
    blocker = _obstacle(g, u, x_fine >> 8, y_fine >> 8)
    is_hovering_on = not u.kind.stride_count and max(x_fine - u.x_fine, y_fine - u.y_fine) >= ONE // 8
    if blocker.alive and u.gait == Gait.FOLLOW and is_hovering_on:
        # Half or a quarter of the step may fit. The game tries that only on the way east or south.
        for _ in range(2):
            x_fine, y_fine = (x_fine + u.x_fine) >> 1, (y_fine + u.y_fine) >> 1
            if not _is_blocked(g, u, x_fine >> 8, y_fine >> 8):
                blocker = g.nobody
                break
    if not blocker.alive:
        has_moved = x_fine >> 8 != u.x or y_fine >> 8 != u.y
        take_step(g, u, wanted, speed, x_fine, y_fine)
        if has_moved:
            u.gait, u.bumps = Gait.FOLLOW, clamp(u.bumps - 1, 0, 2)
        if has_arrived(u):
            stand(u)
            u.moving = True  # until it settles, on the next frame
    elif u.gait == Gait.WAIT:
        _wait(g, u, wanted, blocker)
    else:
        _bump(g, u, blocker)


def _bump(g: Game, u: Unit, blocker: Unit) -> None:
    u.blocker, u.gait = blocker, Gait.BUMPED
    _choose_way_past(g, u)


def _graze(g: Game, u: Unit, wanted: int, speed_fine: int) -> bool:
    """Brush past a cliff: by moving on one axis alone, or else with a step aside of a pixel or two."""
    reach = max(1, speed_fine >> 8)
    while reach:
        dx, dy = clamp(u.way_x - u.x, -reach, reach), clamp(u.way_y - u.y, -reach, reach)
        is_across = abs(u.way_x - u.x) >= abs(u.way_y - u.y)
        for aside in (0, 1, -1, 2, -2):
            x, y = (u.x + dx, u.y + aside) if is_across else (u.x + aside, u.y + dy)
            if _step_to(g, u, wanted, speed_fine, x, y):
                return True
        if _step_to(g, u, wanted, speed_fine, u.x + dx * (not is_across), u.y + dy * is_across):
            return True
        reach >>= 1
    return False


def _step_to(g: Game, u: Unit, wanted: int, speed_fine: int, x: int, y: int) -> bool:
    if (x == u.x and y == u.y) or _is_blocked(g, u, x, y):
        return False
    take_step(g, u, wanted, speed_fine, x * ONE, y * ONE)
    u.gait = Gait.FOLLOW
    return True


def _wait(g: Game, u: Unit, wanted: int, blocker: Unit) -> None:
    u.bumps += 1
    u.blocker = blocker
    turn(u, wanted)
    if u.bumps >= _PATIENCE_BUMPS and _may_replan(g, u):
        _replan(u, (g.frame + u.id) & 1 == 0, False)


def _choose_way_past(g: Game, u: Unit) -> None:
    """Give up, wait for the unit in the way, slide along it, or plan again."""
    other = u.blocker
    u.bumps += 1
    if other is not g.nobody and not other.alive:
        u.gait, u.blocker = Gait.FOLLOW, g.nobody
    elif not other.alive:
        if u.bumps > _HOPELESS_BUMPS and u.dead_ends < MAX_DEAD_ENDS:  # it may only be a long queue at a ramp
            u.dead_ends, u.bumps = u.dead_ends + 1, _JAMMED_BUMPS
        if u.bumps > _HOPELESS_BUMPS:
            _give_up(u)
        elif _may_replan(g, u):
            _replan(u, False, False)
    elif overlaps(u, u.goal_x, u.goal_y, other):
        if _holds_on_to(u, other, u.goal_x, u.goal_y) and not u.goal_unit.alive:
            _give_up(u)
        else:
            _get_at(g, u, other, u.goal_x, u.goal_y)
    elif overlaps(u, u.way_x, u.way_y, other):
        _get_at(g, u, other, u.way_x, u.way_y)
    else:
        _get_round(g, u, other)


def _give_up(u: Unit) -> None:
    stand(u)
    u.stuck = True


def _holds_on_to(u: Unit, other: Unit, x: int, y: int) -> bool:
    """Whether the other unit, which covers this place, means to stay there or cannot get away."""
    return other.bumps >= _JAMMED_BUMPS or overlaps(
        u, x + other.x - other.goal_x, y + other.y - other.goal_y, other
    )


def _get_at(g: Game, u: Unit, other: Unit, x: int, y: int) -> None:
    """The other unit covers the place that this one is making for."""
    stays, course = _holds_on_to(u, other, x, y), other.course + 32 & 192
    if not stays and abs(turn_between(course, direction(other.x - u.x, other.y - u.y))) <= 64:
        u.gait = Gait.WAIT
    elif _may_replan(g, u):
        _replan(u, not stays, True)
        u.faces_first = not stays


def _get_round(g: Game, u: Unit, other: Unit) -> None:
    is_going = is_under_way(other)
    is_free = is_going and other.bumps <= 2 and not has_arrived(other)
    leads_away = is_going and abs(turn_between(_side_of(g, u, other), other.course)) <= 64
    if leads_away or (is_free and other.gait == Gait.FOLLOW):
        u.gait = Gait.WAIT
    elif is_free and other.gait != Gait.WAIT:
        if _may_replan(g, u):
            _replan(u, True, True)
    elif _start_slide(g, u, other):
        u.gait, u.speed_fine = Gait.SLIDE, max(u.speed_fine >> 1, min(u.speed_fine, ONE))
    elif _may_replan(g, u):
        _replan(u, False, False)
        u.pause_frame = g.frame + 2


def _side_of(g: Game, u: Unit, other: Unit) -> int:
    """The heading, a multiple of 64, from the unit to the side of the other that it touches."""
    box = g.ground.search.goal[0]
    set_box_round(box, u.kind, other)
    if u.x <= box.left or u.x >= box.right:
        return 64 if u.x <= box.left else 192
    return 128 if u.y <= box.top else 0


def _may_replan(g: Game, u: Unit) -> bool:
    """The longer it has been jammed, the less often it looks for a new way."""
    return g.frame - u.plan_frame >= clamp(u.bumps >> 1, _REPLAN_FRAMES, _SLOWEST_REPLAN_FRAMES)


def _replan(u: Unit, avoids_movers: bool, keeps_speed: bool) -> None:
    u.gait, u.pause_frame, u.faces_first, u.avoids_movers = Gait.START, 0, True, avoids_movers
    u.speed_fine, u.next_region = u.speed_fine * keeps_speed, NO_REGION


def _start_slide(g: Game, u: Unit, other: Unit) -> bool:
    """Pick a free corner of the other's box, by choice the one toward the waypoint."""
    wanted = direction(u.way_x - u.x, u.way_y - u.y)
    if (
        abs(turn_between(next_course(u, wanted), wanted)) >= _SLIDE_ANGLE
        or g.frame - u.plan_frame > _STALE_FRAMES
    ):
        return False
    is_beside = _side_of(g, u, other) & 64 != 0
    box = g.ground.search.goal[0]
    onward = u.way_y >= u.y if is_beside else u.way_x >= u.x
    for _ in range(2):
        if is_beside:
            u.slide_x, u.slide_y = u.x, (box.bottom if onward else box.top)
        else:
            u.slide_x, u.slide_y = (box.right if onward else box.left), u.y
        if (u.slide_x != u.x or u.slide_y != u.y) and not _is_blocked(g, u, u.slide_x, u.slide_y):
            return True
        onward = not onward
    return False


def _slide(g: Game, u: Unit) -> None:
    """Pixel by pixel, until a step toward the waypoint would miss the other unit."""
    u.bumps, u.turning = u.bumps + 1, True
    dx, dy = clamp(u.slide_x - u.x, -1, 1), clamp(u.slide_y - u.y, -1, 1)
    speed = (
        u.top_speed_fine if u.kind.stride_count else min(u.speed_fine + u.acceleration_fine, u.top_speed_fine)
    )
    take_step(g, u, direction(dx, dy), speed, u.x * ONE, u.y * ONE)
    for _ in range(speed + ONE - 1 >> 8):
        if _is_blocked(g, u, u.x + dx, u.y + dy):
            _replan(u, False, False)
            return
        move_to(g, u, (u.x + dx) * ONE, (u.y + dy) * ONE)
        course = next_course(u, direction(u.way_x - u.x, u.way_y - u.y))
        x, y = (u.x_fine + east(course, speed)) >> 8, (u.y_fine + south(course, speed)) >> 8
        if (u.x == u.slide_x and u.y == u.slide_y) or not (u.blocker.alive and overlaps(u, x, y, u.blocker)):
            u.gait, u.turning = Gait.FOLLOW, True
            return
