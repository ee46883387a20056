"""Which way a unit steps on open ground.

The game cuts open ground into square regions, plans a chain of them, and then walks in steps of 64 px,
straight or diagonal. A step that ends outside the chain's first two regions counts double. So a path bends
even where nothing is in its way.
"""

from broodcase.engine.rules.geometry import clamp, length
from broodcase.engine.rules.map_data import LATTICE_SIDE, Search
from broodcase.engine.rules.state import NO_REGION, ONE, Unit

STEP_PX = 64
_CENTRE_PX = 112  # from the top left of a region, which is 256 px a side
_DIAGONAL_FINE = length(STEP_PX * ONE, STEP_PX * ONE)
_ENDLESS = 1 << 60


def region_at(x: int, y: int) -> int:
    return (x & ~255) + (y >> 8)


def _centre(region: int) -> tuple[int, int]:
    return (region & ~255) + _CENTRE_PX, ((region & 255) << 8) + _CENTRE_PX


def _fine_length(dx: int, dy: int) -> int:
    return length(dx * ONE, dy * ONE)


def follow_chain(u: Unit, goal_x: int, goal_y: int) -> tuple[int, int]:
    """Bring the unit's two regions up to date. Returns what it aims at: the third's centre, or the goal."""
    here, last = region_at(u.x, u.y), region_at(goal_x, goal_y)
    if u.next_region != NO_REGION and _after(u.next_region, goal_x, goal_y) == last:
        return goal_x, goal_y
    if here == u.next_region:
        u.region, u.next_region = here, _after(here, goal_x, goal_y)
    elif here != u.region or u.next_region == NO_REGION:
        u.region, u.next_region = here, _next_from(u.x, u.y, goal_x, goal_y)
    third = _after(u.next_region, goal_x, goal_y)
    return (goal_x, goal_y) if third == last else _centre(third)


def _after(region: int, goal_x: int, goal_y: int) -> int:
    x, y = _centre(region)
    return _next_from(x, y, goal_x, goal_y)


def _next_from(x: int, y: int, goal_x: int, goal_y: int) -> int:
    """The neighbouring region through whose centre the way is shortest."""
    best, least = region_at(goal_x, goal_y), _ENDLESS
    if max(abs((x >> 8) - (goal_x >> 8)), abs((y >> 8) - (goal_y >> 8))) <= 1:
        return best
    for column in range(max((x >> 8) - 1, 0), (x >> 8) + 2):
        for row in range(max((y >> 8) - 1, 0), (y >> 8) + 2):
            region = region_at(column << 8, row << 8)
            via_x, via_y = _centre(region)
            way = _fine_length(via_x - x, via_y - y) + _fine_length(goal_x - via_x, goal_y - via_y)
            if way < least and region != region_at(x, y):
                best, least = region, way
    return best


def _toll(u: Unit, x: int, y: int) -> int:
    region = region_at(x, y)
    return 1 if region == u.region or region == u.next_region or u.region == u.next_region else 2


def step_to_next_region(u: Unit, x: int, y: int, aim_x: int, aim_y: int) -> tuple[int, int]:
    """With the goal far off, any step into the next region beats all others."""
    best_x, best_y, least = 0, 0, _ENDLESS
    for i in range(9):
        dx, dy = (i % 3 - 1) * STEP_PX, (i // 3 - 1) * STEP_PX
        way = _fine_length(dx, dy) * _toll(u, x + dx, y + dy) + _fine_length(aim_x - x - dx, aim_y - y - dy)
        way += (region_at(x + dx, y + dy) != u.next_region) << 32
        if way < least and i != 4:
            best_x, best_y, least = dx, dy, way
    return best_x, best_y


def plain_step(dx: int, dy: int) -> tuple[int, int]:
    """Where regions make no difference."""
    step_x, step_y = (STEP_PX if dx > 0 else -STEP_PX), (STEP_PX if dy > 0 else -STEP_PX)
    if max(abs(dx), abs(dy)) <= STEP_PX:
        return dx, dy
    straight_x, straight_y = (step_x, 0) if abs(dx) >= abs(dy) else (0, step_y)
    by_diagonal = length(step_x, step_y) + length(dx - step_x, dy - step_y)
    if by_diagonal <= STEP_PX + length(dx - straight_x, dy - straight_y):
        return step_x, step_y
    return straight_x, straight_y


def cheapest_step(
    s: Search, u: Unit, x: int, y: int, aim_x: int, aim_y: int, half_x: int, half_y: int
) -> tuple[int, int]:
    """The first step of the cheapest way into a box round the aim, worked out from there backwards."""
    across, along = abs(aim_x - x), abs(aim_y - y)
    tolls = _toll(u, x, y) + _toll(u, aim_x, y) + _toll(u, x, aim_y) + _toll(u, aim_x, aim_y)
    is_last = max(across - half_x, along - half_y) <= STEP_PX
    if tolls == 4 or is_last or max(across, along) >= STEP_PX * (LATTICE_SIDE - 1):
        return plain_step(aim_x - x, aim_y - y)
    step_x, step_y = (STEP_PX if aim_x > x else -STEP_PX), (STEP_PX if aim_y > y else -STEP_PX)
    best = 0
    for i in range((across + STEP_PX - 1) // STEP_PX, -1, -1):
        for j in range((along + STEP_PX - 1) // STEP_PX, -1, -1):
            left_x, left_y = across - i * STEP_PX, along - j * STEP_PX
            inside_x, inside_y = clamp(left_x, -half_x, half_x), clamp(left_y, -half_y, half_y)
            least = _ENDLESS
            if max(left_x - inside_x, left_y - inside_y) <= STEP_PX:
                toll = _toll(u, aim_x - inside_x * step_x // STEP_PX, aim_y - inside_y * step_y // STEP_PX)
                cost = _fine_length(left_x - inside_x, left_y - inside_y) * toll
                least = cost + _fine_length(inside_x, inside_y) << 24
            else:
                for move in range(3, 0, -1):  # a bit for each axis
                    on_x, on_y = move & 1, move >> 1
                    if (left_x > 0 or not on_x) and (left_y > 0 or not on_y):
                        cost = _DIAGONAL_FINE if move == 3 else STEP_PX * ONE
                        cost *= _toll(u, x + (i + on_x) * step_x, y + (j + on_y) * step_y)
                        guess = cost + _fine_length(left_x - on_x * STEP_PX, left_y - on_y * STEP_PX)
                        way = (cost + s.costs[(i + on_x) * LATTICE_SIDE + j + on_y] << 24) + guess
                        if way < least:
                            best, least = move, way
            s.costs[i * LATTICE_SIDE + j] = least >> 24
    return step_x * (best & 1), step_y * (best >> 1)
