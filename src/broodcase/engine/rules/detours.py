"""The short way round what stands nearby: A* over the corners of boxes.

A leg is tested only when it is the most promising one. If a box is in its way, the legs to that box's two
outermost corners take its place. Cliffs become boxes as legs run into them.
"""

from broodcase.engine.rules.collision import (
    CELL_BITS,
    collides,
    first_in_cell,
    is_structure_near,
    next_in_cell,
    structure_reach_px,
)
from broodcase.engine.rules.geometry import clamp, length
from broodcase.engine.rules.ground import blocked_cell, in_bounds, trace
from broodcase.engine.rules.lattice import STEP_PX
from broodcase.engine.rules.map_data import MAX_BOXES, MAX_CORNERS, MAX_LEGS, Box, Corner, Ground, Search
from broodcase.engine.rules.regions import toll
from broodcase.engine.rules.state import PATH_POINTS, Gait, Game, Unit
from broodcase.engine.rules.type_data import Kind

_MARGIN_PX = 144  # how far a detour may stray from the straight line's bounding box
_CLIFF_CELLS = 8
_UNITS_IN_VIEW, _THRONG_LEGS = 40, 12  # in a throng it looks no further than this
_GOAL = 0xFFF  # in place of a box's corner: 4 times the box, plus 1 for the right and 2 for the bottom
_CLEAR, _UNKNOWN = -1, -2
_BOX_BITS, _NO_BOX = 8, 1 << 40  # a box's distance and its index are compared as one number


def set_box(box: Box, left: int, top: int, right: int, bottom: int) -> None:
    box.left, box.top, box.right, box.bottom, box.corners_reached = left, top, right, bottom, 0


def set_box_round(box: Box, k: Kind, other: Unit) -> None:
    o = other.kind
    left, top = other.x - o.left - k.right - 1, other.y - o.up - k.down - 1
    set_box(box, left, top, other.x + o.right + k.left + 1, other.y + o.down + k.up + 1)


def nearest_in(box: Box, x: int, y: int) -> tuple[int, int]:
    return clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)


def centre_of(box: Box) -> tuple[int, int]:
    return (box.left + box.right) >> 1, (box.top + box.bottom) >> 1


def _distance_to(box: Box, x: int, y: int) -> int:
    near_x, near_y = nearest_in(box, x, y)
    return length(near_x - x, near_y - y)


def is_inside(box: Box, x: int, y: int) -> bool:
    return (box.left < x) & (x < box.right) & (box.top < y) & (y < box.bottom)


def stands_in_way(u: Unit, other: Unit) -> bool:
    """Whether a path for `u` has to go round this mobile unit."""
    if other is u or not (collides(u) and other.solid):
        return False
    return other.gait <= Gait.SETTLE or u.avoids_movers or other is u.blocker


def is_path_clear(g: Game, u: Unit) -> bool:
    """Whether the unit's path misses all cliffs, and the boxes that have been gathered."""
    x, y = u.x, u.y
    for point in range(u.path_points):
        next_x, next_y = u.path[2 * point], u.path[2 * point + 1]
        if not is_open_way(g.ground, u.kind, x, y, next_x, next_y):
            return False
        x, y = next_x, next_y
    return True


def find_detour(g: Game, u: Unit, budget: int) -> bool:
    """Give the unit a path into the search's goal, or else as near as `budget` legs lead, and say which.

    It goes round the boxes that have been gathered.
    """
    s = g.ground.search
    goal = s.goal[0]
    if s.is_thronged:
        budget = _THRONG_LEGS
    start = s.corners[0]
    start.x, start.y, start.cost, start.previous = u.x, u.y, 0, -1
    s.corner_count, s.leg_count, s.legs[0] = 1, 1, _GOAL
    best, least = 0, _distance_to(goal, u.x, u.y)
    while s.leg_count and budget and least and s.corner_count < MAX_CORNERS - 1:
        s.leg_count -= 1
        origin, end = s.legs[s.leg_count] >> 12 & 0xFFF, s.legs[s.leg_count] & 0xFFF
        if end != _GOAL and s.boxes[end >> 2].corners_reached >> (end & 3) & 1:
            continue
        budget -= 1
        x, y = _end_of_leg(s, origin, end)
        box = _box_in_way(g.ground, u.kind, s.corners[origin].x, s.corners[origin].y, x, y)
        if box == _CLEAR:
            reached = _reach(s, origin, x, y)
            if _distance_to(goal, x, y) < least:
                best, least = reached, _distance_to(goal, x, y)
            if end != _GOAL:
                s.boxes[end >> 2].corners_reached |= 1 << (end & 3)
                _propose(g.ground, u.kind, reached, _GOAL)
        elif box != _UNKNOWN and not s.tried_from[box] >> origin & 1:
            s.tried_from[box] |= 1 << origin
            _propose_round(g.ground, u.kind, origin, box)
    if least:
        best = _press_on(g.ground, u.kind, best)
    _store_path(g.ground, u, best, least == 0)
    return least == 0


def gather_boxes(g: Game, u: Unit) -> None:
    """Note what stands on or near the way to the search's goal."""
    s = g.ground.search
    x, y = nearest_in(s.goal[0], u.x, u.y)
    left, top = min(x, u.x) - _MARGIN_PX, min(y, u.y) - _MARGIN_PX
    set_box(s.window[0], left, top, max(x, u.x) + _MARGIN_PX, max(y, u.y) + _MARGIN_PX)
    s.box_count = 0
    reach_px = max(abs(x - u.x), abs(y - u.y)) + _MARGIN_PX + structure_reach_px(g, u)
    for i in range(g.structure_count):
        if is_structure_near(g, i, u.x, u.y, reach_px):
            _add_box(s, u, g.structures[i])
    s.is_thronged = collides(u) and not _gather_units(g, u)


def _gather_units(g: Game, u: Unit) -> bool:
    """Outward from the unit, ring by ring of the collision grid. In a crowd it sees only so many."""
    s = g.ground.search
    window, seen = s.window[0], 0
    if g.actor_count <= _UNITS_IN_VIEW:
        for i in range(g.actor_count):
            if stands_in_way(u, g.actors[i]):
                _add_box(s, u, g.actors[i])
        return True
    x, y = u.x >> CELL_BITS, u.y >> CELL_BITS
    left, top, right, bottom = (
        window.left >> CELL_BITS,
        window.top >> CELL_BITS,
        window.right >> CELL_BITS,
        window.bottom >> CELL_BITS,
    )
    for ring in range(max(x - left, right - x, y - top, bottom - y) + 1):
        if seen >= _UNITS_IN_VIEW:
            return False
        for column in range(max(left, x - ring), min(right, x + ring) + 1):
            row = y - ring
            while row <= y + ring:
                other = first_in_cell(g, column, row) if top <= row <= bottom else g.nobody
                while other.alive:
                    if stands_in_way(u, other):
                        _add_box(s, u, other)
                    other, seen = next_in_cell(g, other), seen + 1
                row += 1 if abs(column - x) == ring else 2 * ring
    return True


def _add_box(s: Search, u: Unit, other: Unit) -> None:
    if s.box_count == MAX_BOXES:
        return
    box, window = s.boxes[s.box_count], s.window[0]
    set_box_round(box, u.kind, other)
    apart = max(
        box.left - window.right, window.left - box.right, box.top - window.bottom, window.top - box.bottom
    )
    s.tried_from[s.box_count] = 0
    s.box_count += (apart < 0) & (not is_inside(box, u.x, u.y))


def _end_of_leg(s: Search, origin: int, end: int) -> tuple[int, int]:
    if end == _GOAL:
        return nearest_in(s.goal[0], s.corners[origin].x, s.corners[origin].y)
    box = s.boxes[end >> 2]
    return (box.right if end & 1 else box.left), (box.bottom if end & 2 else box.top)


def _box_in_way(ground: Ground, k: Kind, x0: int, y0: int, x1: int, y1: int) -> int:
    s = ground.search
    dx, dy = x1 - x0, y1 - y0
    left, top, right, bottom = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
    count = 0
    for i in range(s.box_count):  # most are far from the leg, and are sifted out with no branch to guess
        box, s.near_leg[count] = s.boxes[i], i
        count += (right > box.left) & (left < box.right) & (bottom > box.top) & (top < box.bottom)
    first = _NO_BOX
    for place in range(count):
        i = s.near_leg[place]
        box = s.boxes[i]
        off_line = dx * (box.top + box.bottom - 2 * y0) - dy * (box.left + box.right - 2 * x0)
        is_hit = abs(off_line) < abs(dx) * (box.bottom - box.top) + abs(dy) * (box.right - box.left)
        first = min(first, _distance_to(box, x0, y0) << _BOX_BITS | i | _NO_BOX * (not is_hit))
    if first < _NO_BOX:
        return first & (1 << _BOX_BITS) - 1
    cell = trace(ground, ground.terrain, k, x0, y0, x1, y1)
    return _CLEAR if cell < 0 else _add_cliff(ground, k, cell)


def _add_cliff(ground: Ground, k: Kind, cell: int) -> int:
    """Make a box of the unwalkable rectangle round this cell."""
    s = ground.search
    if s.box_count == MAX_BOXES:
        return _UNKNOWN
    x, y = cell // ground.stride, cell % ground.stride
    left, top, right, bottom = x, y, x, y
    for _ in range(_CLIFF_CELLS):
        left -= _is_cliff(ground, left - 1, top, left - 1, bottom)
        right += _is_cliff(ground, right + 1, top, right + 1, bottom)
        top -= _is_cliff(ground, left, top - 1, right, top - 1)
        bottom += _is_cliff(ground, left, bottom + 1, right, bottom + 1)
    box = s.boxes[s.box_count]
    set_box(box, left * 8 - k.right - 1, top * 8 - k.down - 1, right * 8 + 8 + k.left, bottom * 8 + 8 + k.up)
    s.tried_from[s.box_count] = 0
    s.box_count += 1
    return s.box_count - 1


def _is_cliff(ground: Ground, left: int, top: int, right: int, bottom: int) -> bool:
    if min(left, top) < 0 or right * 8 >= ground.width_px or bottom * 8 >= ground.height_px:
        return False
    for x in range(left, right + 1):
        for y in range(top, bottom + 1):
            if ground.terrain[x * ground.stride + y]:
                return False
    return True


def _propose_round(ground: Ground, k: Kind, origin: int, index: int) -> None:
    box, corner = ground.search.boxes[index], ground.search.corners[origin]
    right, below = int(corner.x >= box.right), int(corner.y >= box.bottom)
    if box.left < corner.x < box.right:
        first, second = 2 * below, 2 * below + 1
    elif box.top < corner.y < box.bottom:
        first, second = right, right + 2
    else:
        first, second = right + 2 * (1 - below), 1 - right + 2 * below
    _propose(ground, k, origin, 4 * index + first)
    _propose(ground, k, origin, 4 * index + second)


def _propose(ground: Ground, k: Kind, origin: int, end: int) -> None:
    """Add a leg to the list, which is sorted with the most promising last."""
    s = ground.search
    x, y = _end_of_leg(s, origin, end)
    if s.leg_count == MAX_LEGS or not (in_bounds(ground, k, x, y) and is_inside(s.window[0], x, y)):
        return
    corner = s.corners[origin]
    aim_x, aim_y = centre_of(s.goal[0])  # the game is drawn to that, though the goal's edge will do
    estimate = corner.cost + length(x - corner.x, y - corner.y) + length(aim_x - x, aim_y - y)
    leg, place = estimate << 24 | origin << 12 | end, s.leg_count
    while place and s.legs[place - 1] < leg:
        s.legs[place] = s.legs[place - 1]
        place -= 1
    s.legs[place] = leg
    s.leg_count += 1


def _reach(s: Search, origin: int, x: int, y: int) -> int:
    before, corner = s.corners[origin], s.corners[s.corner_count]
    corner.x, corner.y, corner.previous = x, y, origin
    corner.cost = before.cost + length(x - before.x, y - before.y)
    s.corner_count += 1
    return s.corner_count - 1


def _press_on(ground: Ground, k: Kind, origin: int) -> int:
    """Go from a corner straight toward the goal, until something is in the way."""
    s = ground.search
    x0, y0 = s.corners[origin].x, s.corners[origin].y
    x1, y1 = nearest_in(s.goal[0], x0, y0)
    steps = max(abs(x1 - x0), abs(y1 - y0)) // 6 + 1
    last_x, last_y = x0, y0
    for step in range(1, steps):
        x, y = x0 + (x1 - x0) * step // steps, y0 + (y1 - y0) * step // steps
        is_blocked = not in_bounds(ground, k, x, y) or blocked_cell(ground, ground.terrain, k, x, y, 0) >= 0
        for i in range(s.box_count):
            is_blocked |= is_inside(s.boxes[i], x, y)
        if is_blocked:
            break
        last_x, last_y = x, y
    return origin if last_x == x0 and last_y == y0 else _reach(s, origin, last_x, last_y)


def _store_path(ground: Ground, u: Unit, last: int, reaches_goal: bool) -> None:
    s, count = ground.search, 0
    while last:  # the list of legs is free by now
        s.legs[count], last = last, s.corners[last].previous
        count += 1
    x, y, points = u.x, u.y, 0
    while count and points < PATH_POINTS:
        end = s.corners[s.legs[count - 1]]
        x, y = _next_point(ground, u, x, y, end, reaches_goal and count == 1)
        u.path[2 * points], u.path[2 * points + 1] = x, y
        points += 1
        count -= x == end.x and y == end.y
    u.path_is_whole, u.path_points, u.path_left = count == 0, points, points


def _next_point(ground: Ground, u: Unit, x: int, y: int, end: Corner, is_last: bool) -> tuple[int, int]:
    """A step along a leg. The last leg heads for the goal's centre, so its end may shift along the edge."""
    k, goal = u.kind, ground.search.goal[0]
    if max(abs(end.x - x), abs(end.y - y)) <= STEP_PX:
        if is_last and x == end.x:
            _overshoot_corner(ground, k, y, end)
        return end.x, end.y
    aim_x, aim_y = centre_of(goal) if is_last else (end.x, end.y)
    step_x, step_y = _step_toward(u, x, y, aim_x - x, aim_y - y)
    next_x, next_y = x + step_x, y + step_y
    end_x, end_y = nearest_in(goal, next_x, next_y) if is_last else (end.x, end.y)
    is_on_leg = end_x == end.x and end_y == end.y and step_x * (end_y - y) == step_y * (end_x - x)
    is_on_leg = is_on_leg and blocked_cell(ground, ground.terrain, k, next_x, next_y, 0) < 0
    if not is_on_leg and not (
        is_open_way(ground, k, x, y, next_x, next_y) and is_open_way(ground, k, next_x, next_y, end_x, end_y)
    ):
        return end.x, end.y
    end.x, end.y = end_x, end_y
    return next_x, next_y


def _step_toward(u: Unit, x: int, y: int, dx: int, dy: int) -> tuple[int, int]:
    """A straight or a diagonal step, whichever leaves the shorter way to a place this far from x, y.

    It does not step diagonally out of its regions if a straight step keeps it inside.
    """
    step_x, step_y = (STEP_PX if dx > 0 else -STEP_PX), (STEP_PX if dy > 0 else -STEP_PX)
    if max(abs(dx), abs(dy)) <= STEP_PX:
        return dx, dy
    straight_x, straight_y = (step_x, 0) if abs(dx) >= abs(dy) else (0, step_y)
    if toll(u, x + step_x, y + step_y) > toll(u, x + straight_x, y + straight_y):
        return straight_x, straight_y
    by_diagonal = length(step_x, step_y) + length(dx - step_x, dy - step_y)
    if by_diagonal <= STEP_PX + length(dx - straight_x, dy - straight_y):
        return step_x, step_y
    return straight_x, straight_y


def _overshoot_corner(ground: Ground, k: Kind, y: int, end: Corner) -> None:
    """Coming along the line of the goal's left or right edge, the game goes a whole step past the corner."""
    goal = ground.search.goal[0]
    if (end.x != goal.left and end.x != goal.right) or end.y == y:
        return
    centre_x, centre_y = centre_of(goal)
    far_x = clamp(end.x + STEP_PX * clamp(centre_x - end.x, -1, 1), goal.left, goal.right)
    far_y = clamp(y + STEP_PX * clamp(end.y - y, -1, 1), goal.top, goal.bottom)
    by_end = length(far_x - end.x, end.y - y) + length(centre_x - far_x, centre_y - end.y)
    if by_end < abs(far_y - y) + length(centre_x - end.x, centre_y - far_y):
        far_y = end.y
    else:
        far_x = end.x
    if is_open_way(ground, k, end.x, y, far_x, far_y):
        end.x, end.y = far_x, far_y


def is_open_way(ground: Ground, k: Kind, x0: int, y0: int, x1: int, y1: int) -> bool:
    return in_bounds(ground, k, x1, y1) and _box_in_way(ground, k, x0, y0, x1, y1) == _CLEAR
