"""One frame of a unit's own motion: turning, stepping, accelerating and braking. Obstacles play no part."""

from broodcase.engine.rules.collision import find_room, put, set_solid
from broodcase.engine.rules.geometry import (
    clamp,
    direction,
    distance_to,
    east,
    length,
    roll,
    south,
    turn_between,
    turned,
)
from broodcase.engine.rules.state import NO_REGION, ONE, SCAN_FRAMES, Gait, Game, Unit
from broodcase.engine.rules.type_data import Status
from broodcase.engine.rules.vision import look_around

_MIN_BOOSTED_SPEED_FINE = 853


def boosted_speed(speed_fine: int) -> int:
    return max(speed_fine + (speed_fine >> 1), _MIN_BOOSTED_SPEED_FINE)


def apply_modifiers(g: Game, u: Unit) -> None:
    """Work out again all that follows from the unit's type, its timers and its owner's upgrades."""
    k, timers = u.kind, u.timers
    u.invincible = k.is_invincible or timers[Status.STASIS] != 0
    u.disabled = timers[Status.STASIS] | timers[Status.LOCKDOWN] | timers[Status.MAELSTROM] != 0
    u.disarmed = u.disabled or (k.fires_burrowed and not u.burrowed)
    is_upgraded = k.is_always_boosted or g.players[u.owner].upgrade_level[k.speed_upgrade] != 0
    u.pace = is_upgraded + (timers[Status.STIM] != 0) - (timers[Status.ENSNARE] != 0)
    speed, acceleration, turn_rate = k.top_speed_fine, k.acceleration_fine, k.turn_rate
    if u.pace > 0:
        speed, acceleration, turn_rate = k.boosted_speed_fine, 2 * acceleration, 2 * turn_rate
    elif u.pace < 0:
        speed, acceleration, turn_rate = (
            speed >> 1,
            acceleration - acceleration // 4,
            turn_rate - turn_rate // 4,
        )
    u.top_speed_fine, u.acceleration_fine = speed, acceleration
    u.turn_rate = k.turn_rate if k.stride_count else turn_rate  # a walker's never changes


def can_move(u: Unit) -> bool:
    return (u.kind.is_mobile and not u.burrowed) or (u.flying and u.kind.can_lift)


def is_under_way(u: Unit) -> bool:
    """Moving, and not jammed against another unit."""
    return u.moving and not (u.bumps > 2 and (u.gait == Gait.BUMPED or u.gait == Gait.WAIT))


def has_arrived(u: Unit) -> bool:
    return u.x == u.goal_x and u.y == u.goal_y


def halting_distance_fine(u: Unit) -> int:
    if not (u.kind.halt_fine and u.speed_fine):
        return 0
    if u.speed_fine == u.kind.top_speed_fine and not u.pace:
        return u.kind.halt_fine
    return u.speed_fine * u.speed_fine // (2 * u.acceleration_fine)


def kept_on_map(g: Game, u: Unit, x: int, y: int) -> tuple[int, int]:
    k, ground = u.kind, g.ground
    return clamp(x, k.left, ground.width_px - k.right - 1), clamp(y, k.up, ground.height_px - k.down - 1)


def go_to(g: Game, u: Unit, x: int, y: int) -> None:
    x, y = kept_on_map(g, u, x, y)
    if x != u.goal_x or y != u.goal_y:
        set_goal(g, u, x, y, g.nobody)


def approach(g: Game, u: Unit, target: Unit) -> None:
    """Head for the nearest place that touches the target."""
    a, b = u.kind, target.kind
    dx, dy = target.x - u.goal_x, target.y - u.goal_y
    apart = max(dx - a.right - b.left, -dx - a.left - b.right, dy - a.down - b.up, -dy - a.up - b.down)
    if u.goal_unit is target and (apart == 1 or (dx == 0 and dy == 0)):
        u.stuck = False
    else:
        x, y = kept_on_map(g, u, target.x, target.y)
        set_goal(g, u, x, y, target)


def set_goal(g: Game, u: Unit, x: int, y: int, target: Unit) -> None:
    """Plan a new path, even if the goal is the same. It must be on the map."""
    u.goal_x, u.goal_y, u.way_x, u.way_y, u.goal_unit = x, y, x, y, target
    u.braking, u.facing, u.stuck, u.turning, u.dead_ends = False, False, False, True, 0
    u.follow_frame, u.next_region, u.frozen = g.frame + SCAN_FRAMES, NO_REGION, False
    if u.flying:
        u.gait, u.path_is_whole, u.path_left = Gait.FLY, True, 1
        return
    if u.gait <= Gait.SETTLE:
        u.pause_frame = 0
        if g.frame <= u.placed_frame + 1:
            u.pause_frame = g.frame + 2  # a unit that was just put down first checks its passability
        elif u.commanded and u.kind.stride_count:
            u.pause_frame, u.commanded = g.frame + 1 + roll(g, 3), False
        u.bumps = min(u.bumps, 2)
    u.faces_first = u.gait >= Gait.BUMPED
    if not u.faces_first:
        u.blocker = g.nobody
    u.gait = Gait.START


def halt(g: Game, u: Unit) -> None:
    """Stop at once, or for a unit that accelerates, as soon as it can."""
    u.follow_frame, u.frozen = g.frame + SCAN_FRAMES, False
    if u.braking or (u.gait <= Gait.SETTLE and not u.moving):
        return
    distance = halting_distance_fine(u) if u.moving else 0
    x, y = u.x, u.y
    if distance:
        x, y = kept_on_map(
            g, u, (u.x_fine + east(u.course, distance)) >> 8, (u.y_fine + south(u.course, distance)) >> 8
        )
    u.goal_x, u.goal_y, u.way_x, u.way_y, u.goal_unit = x, y, x, y, g.nobody
    u.braking, u.gait = not has_arrived(u), Gait.SETTLE
    u.path_is_whole, u.path_left = True, 1


def stand(u: Unit) -> None:
    """Be at rest where it is."""
    u.goal_x, u.goal_y, u.way_x, u.way_y = u.x, u.y, u.x, u.y
    u.gait, u.speed_fine, u.moving, u.braking = Gait.SETTLE, 0, False, False
    u.bumps = 0


def face(u: Unit, x: int, y: int) -> None:
    u.face_x, u.face_y, u.facing = x, y, True
    u.gait = max(u.gait, Gait.SETTLE)


def point_turret(u: Unit, aim: int) -> None:
    u.aim, u.turret_offset = aim, aim - u.course & 255


def heading_error(u: Unit, heading: int, x: int, y: int) -> int:
    return 0 if x == u.x and y == u.y else abs(turn_between(heading, direction(x - u.x, y - u.y)))


def next_course(u: Unit, wanted: int) -> int:
    return turned(u.course, wanted, u.turn_rate if u.kind.stride_count else u.turn_rate >> 1)


def turn(u: Unit, wanted: int) -> None:
    u.course = next_course(u, wanted)
    u.heading = turned(u.heading, wanted, u.turn_rate)
    u.turning = u.course != wanted or u.heading != wanted


def next_speed(u: Unit, wanted: int, course: int, distance_fine: int) -> int:
    k = u.kind
    if k.stride_count:  # a walker's animation sets each step
        if not u.moving or (u.turning and abs(turn_between(u.heading, wanted)) >= 32):
            return 0
        stride = k.strides_px[u.stride] * ONE
        return stride if not (u.pace and stride) else boosted_speed(stride) if u.pace > 0 else stride >> 1
    speeds_up, distance_px = True, length(u.way_x - u.x, u.way_y - u.y)
    if course != wanted and distance_px < 32:
        frames_to_turn = (2 * abs(turn_between(course, wanted)) + u.turn_rate - 1) // u.turn_rate
        speeds_up = (frames_to_turn * u.speed_fine >> 8) * 3 >> 1 <= distance_px
    is_last_stretch = u.path_left <= 1 or length(u.goal_x - u.way_x, u.goal_y - u.way_y) < 16
    if u.path_is_whole and is_last_stretch and k.halt_fine and halting_distance_fine(u) >= distance_fine:
        speeds_up = False
    return clamp(
        u.speed_fine + (u.acceleration_fine if speeds_up else -u.acceleration_fine), 0, u.top_speed_fine
    )


def next_step(u: Unit) -> tuple[int, int, int, int]:
    """The direction that it wants, its speed, and where that takes it, in fine units."""
    way_x_fine, way_y_fine = u.way_x * ONE, u.way_y * ONE
    wanted = direction(u.way_x - u.x, u.way_y - u.y)
    course = next_course(u, wanted)
    distance = length(way_x_fine - u.x_fine, way_y_fine - u.y_fine)
    speed = next_speed(u, wanted, course, distance)
    if speed >= distance:
        return wanted, speed, way_x_fine, way_y_fine
    return wanted, speed, u.x_fine + east(course, speed), u.y_fine + south(course, speed)


def take_step(g: Game, u: Unit, wanted: int, speed_fine: int, x_fine: int, y_fine: int) -> None:
    if u.moving:
        k = u.kind
        u.stride = u.stride + 1 if u.stride + 1 < k.stride_count else 0
        if k.pause_spread and not k.strides_px[u.stride] and k.strides_px[u.stride - 1]:
            u.stride += roll(g, k.pause_spread)
    elif not (u.swinging and u.kind.stride_count and not u.kind.turret_turn_rate):
        u.moving, u.stride, u.poised = True, 1, u.poised and u.swinging
    u.speed_fine = speed_fine
    if u.turning:
        turn(u, wanted)
    else:  # once it has come round, its heading stays until the next waypoint
        u.course = next_course(u, wanted)
    move_to(g, u, x_fine, y_fine)


def move_to(g: Game, u: Unit, x_fine: int, y_fine: int) -> None:
    changes_tile = ((x_fine ^ u.x_fine) | (y_fine ^ u.y_fine)) >> 13
    put(g, u, x_fine, y_fine)
    if changes_tile:
        look_around(g, u)


def fly(g: Game, u: Unit) -> None:
    if not has_arrived(u):
        wanted, speed, x_fine, y_fine = next_step(u)
        x, y = kept_on_map(g, u, x_fine >> 8, y_fine >> 8)
        take_step(g, u, wanted, speed, x * ONE + (x_fine & 255), y * ONE + (y_fine & 255))
    if has_arrived(u):
        stand(u)


def intercept(g: Game, u: Unit, target: Unit) -> None:
    """Head for where the target will be, as mines and scarabs do.

    One that is under way runs to the end of the path that it has, and only then turns to the new goal.
    """
    if not target.moving:
        approach(g, u, target)
        return
    x, y = target.goal_x, target.goal_y
    if not target.braking:
        frames = distance_to(u, target.x, target.y) * ONE // (2 * u.top_speed_fine)
        lead = target.top_speed_fine * frames >> 8
        x, y = target.x + east(target.course, lead), target.y + south(target.course, lead)
    if u.gait >= Gait.FOLLOW:
        u.goal_x, u.goal_y = kept_on_map(g, u, x, y)
        u.goal_unit, u.next_region = g.nobody, NO_REGION
    else:
        go_to(g, u, x, y)


def teleport(g: Game, u: Unit, x: int, y: int) -> bool:
    """Put the unit at rest on the nearest free place to x, y. Without one it stays where it is.

    A ground unit is left not solid, until it begins its next order.
    """
    if u.flying:
        x, y = kept_on_map(g, u, x, y)
        put(g, u, x * ONE, y * ONE)
    else:
        was_solid = u.solid
        set_solid(g, u, False)
        if not find_room(g, u, x, y, x, y):
            set_solid(g, u, was_solid)
            return False
    stand(u)
    look_around(g, u)
    return True
