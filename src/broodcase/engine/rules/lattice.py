"""The way that a unit takes over open ground.

The game searches outward from the unit in steps of 64 px, straight or diagonal, with A*. A step that ends
outside the first two regions of the unit's chain counts double, so a path bends even where nothing is in its
way. Many ways are equally long, and the order of the search decides among them. That order is kept here.

A node is a point of the lattice, numbered column by column with the unit in the middle. Each of the four
squares round a node is explored only once, from whichever of its corners is taken up first.
"""

import numpy as np

from broodcase.engine.rules.geometry import clamp
from broodcase.engine.rules.map_data import LATTICE_BITS, LATTICE_SIDE, Box, Lattice
from broodcase.engine.rules.regions import are_neighbours, fine_length, region_at, toll
from broodcase.engine.rules.state import PATH_POINTS, Unit

STEP_PX = 64
_MIDDLE = LATTICE_SIDE // 2
_START = _MIDDLE * LATTICE_SIDE + _MIDDLE
_NODE_BITS, _NODE_MASK = 2 * LATTICE_BITS, LATTICE_SIDE**2 - 1
_STRAIGHT_FINE, _DIAGONAL_FINE = fine_length(STEP_PX, 0), fine_length(STEP_PX, STEP_PX)
_ENDLESS = 1 << 60

# A node's marks: a bit for each square round it that has been explored, and one for having been reached.
_NORTH_EAST, _SOUTH_EAST, _SOUTH_WEST, _NORTH_WEST, _ALL_SQUARES, _REACHED = 1, 2, 4, 8, 15, 16
_NORTH, _EAST, _SOUTH, _WEST = -1, LATTICE_SIDE, 1, -LATTICE_SIDE  # from a node's number to its neighbour's
_STEPS_BY_SQUARES = (  # in the game's order: the steps to try if these squares are all unexplored
    (_NORTH_WEST | _NORTH_EAST, [_NORTH]),
    (_NORTH_EAST | _SOUTH_EAST, [_EAST]),
    (_SOUTH_EAST | _SOUTH_WEST, [_SOUTH]),
    (_SOUTH_WEST | _NORTH_WEST, [_WEST]),
    (_NORTH_EAST, [_EAST, _NORTH + _EAST, _NORTH]),
    (_SOUTH_EAST, [_EAST, _SOUTH + _EAST, _SOUTH]),
    (_SOUTH_WEST, [_WEST, _SOUTH + _WEST, _SOUTH]),
    (_NORTH_WEST, [_WEST, _NORTH + _WEST, _NORTH]),
)
_ROW = 9  # the most steps from one node, and a zero to end them


def _steps_from(explored: int) -> list[int]:
    tried = [step for squares, steps in _STEPS_BY_SQUARES if not squares & explored for step in steps]
    return (list(dict.fromkeys(tried)) + [0] * _ROW)[:_ROW]


_STEPS = np.array([_steps_from(explored) for explored in range(_ALL_SQUARES + 1)], np.int8).ravel()


def walk_lattice(s: Lattice, u: Unit, goal: Box, aim_x: int, aim_y: int, is_final: bool) -> bool:
    """Give the unit a path to the goal's edge or, unless it `is_final`, only into its next region.

    The search is drawn toward the aim. It knows of no obstacle, and fails only if the way is too long.
    """
    if is_final and _is_within_step(goal, u.x, u.y):
        u.path_points = 1
        u.path[0], u.path[1] = _last_point(u, goal, u.x, u.y, aim_x, aim_y)
        return True
    for node in range(LATTICE_SIDE**2):
        s.marks[node] = 0
    s.aim_x, s.aim_y, s.open_count, s.has_crossed = aim_x, aim_y, 0, False
    s.costs[_START], node = 0, _START
    while True:
        _expand(s, u, node)
        if not s.open_count:
            return False
        if s.has_crossed and not is_final:
            return _store(s, u, _crossing(s, u), 0)
        node = _pop(s)
        x, y = _place(u, node)
        if is_final and _is_within_step(goal, x, y):
            if not _store(s, u, node, 1):
                return False
            last = 2 * u.path_points - 2
            u.path[last], u.path[last + 1] = _last_point(u, goal, x, y, aim_x, aim_y)
            return True


def _place(u: Unit, node: int) -> tuple[int, int]:
    column, row = node >> LATTICE_BITS, node & LATTICE_SIDE - 1
    return u.x + (column - _MIDDLE) * STEP_PX, u.y + (row - _MIDDLE) * STEP_PX


def _is_within_step(goal: Box, x: int, y: int) -> bool:
    return max(goal.left - x, x - goal.right, goal.top - y, y - goal.bottom) <= STEP_PX


def _expand(s: Lattice, u: Unit, node: int) -> None:
    """Explore the squares round the node, and offer their corners. One with none left is of no more use."""
    column, row = node >> LATTICE_BITS, node & LATTICE_SIDE - 1
    if min(column, row) == 0 or max(column, row) == LATTICE_SIDE - 1:
        return
    marks = s.marks
    index = (marks[node] & _ALL_SQUARES) * _ROW
    marks[node + _WEST + _NORTH] |= _SOUTH_EAST
    marks[node + _WEST] |= _NORTH_EAST | _SOUTH_EAST
    marks[node + _WEST + _SOUTH] |= _NORTH_EAST
    marks[node + _NORTH] |= _SOUTH_WEST | _SOUTH_EAST
    marks[node] |= _ALL_SQUARES
    marks[node + _SOUTH] |= _NORTH_WEST | _NORTH_EAST
    marks[node + _EAST + _NORTH] |= _SOUTH_WEST
    marks[node + _EAST] |= _NORTH_WEST | _SOUTH_WEST
    marks[node + _EAST + _SOUTH] |= _NORTH_WEST
    while _STEPS[index]:
        step = int(_STEPS[index])
        index += 1
        if marks[node + step] & _ALL_SQUARES != _ALL_SQUARES:
            is_straight = abs(step) == _SOUTH or abs(step) == _EAST
            _offer(s, u, node, node + step, _STRAIGHT_FINE if is_straight else _DIAGONAL_FINE)


def _offer(s: Lattice, u: Unit, origin: int, node: int, step_fine: int) -> None:
    x, y = _place(u, node)
    cost, place = s.costs[origin] + step_fine * toll(u, x, y), s.open_count
    if not s.marks[node] & _REACHED:
        s.marks[node] |= _REACHED
        s.open_count += 1
        s.has_crossed |= region_at(x, y) == u.next_region
    elif cost < s.costs[node]:
        place = 0
        while place < s.open_count and s.open[place] & _NODE_MASK != node:
            place += 1
        s.open_count = max(s.open_count, place + 1)
    else:
        return
    s.costs[node], s.previous[node] = cost, origin
    estimate = cost + fine_length(s.aim_x - x, s.aim_y - y)
    while place and s.open[place - 1 >> 1] >> _NODE_BITS >= estimate:  # of equals, the newest rises
        s.open[place] = s.open[place - 1 >> 1]
        place = place - 1 >> 1
    s.open[place] = estimate << _NODE_BITS | node


def _pop(s: Lattice) -> int:
    """Take the most promising node off the heap."""
    s.open_count -= 1
    heap, count = s.open, s.open_count
    first, sinking, place, child = heap[0], heap[count], 0, 1
    while child < count:
        child += child + 1 < count and heap[child + 1] >> _NODE_BITS < heap[child] >> _NODE_BITS
        if heap[child] >> _NODE_BITS >= sinking >> _NODE_BITS:
            break
        heap[place] = heap[child]
        place, child = child, 2 * child + 1
    heap[place] = sinking
    return first & _NODE_MASK


def _crossing(s: Lattice, u: Unit) -> int:
    """The most promising node in the next region, unless one in a region beside that comes up first."""
    while True:
        node = _pop(s)
        x, y = _place(u, node)
        region = region_at(x, y)
        if region == u.next_region:
            return node
        if region != u.region and are_neighbours(region, u.next_region):
            return _best_open(s, u)


def _best_open(s: Lattice, u: Unit) -> int:
    """Near a region's corner the game weighs the open nodes anew, mostly by how near they are to the aim."""
    best, least = _START, _ENDLESS
    for place in range(s.open_count):
        node = s.open[place] & _NODE_MASK
        x, y = _place(u, node)
        region, left = region_at(x, y), fine_length(s.aim_x - x, s.aim_y - y)
        if region == u.next_region:
            weight = 2 * left + s.costs[node]
        else:
            weight = left * (4 if region == u.region else 3 if are_neighbours(region, u.next_region) else 8)
        if weight < least and s.marks[node] & _ALL_SQUARES != _ALL_SQUARES:
            best, least = node, weight
    return best


def _last_point(u: Unit, goal: Box, x: int, y: int, aim_x: int, aim_y: int) -> tuple[int, int]:
    """The goal's nearest point, or one further along an edge in view if that is a shorter way to the aim."""
    near_x, near_y = clamp(x, goal.left, goal.right), clamp(y, goal.top, goal.bottom)
    far_x = clamp(x + STEP_PX * clamp(aim_x - x, -1, 1), goal.left, goal.right)
    far_y = clamp(y + STEP_PX * clamp(aim_y - y, -1, 1), goal.top, goal.bottom)
    best_x, best_y, least = near_x, near_y, _ENDLESS
    for choice in range(4):
        end_x = aim_x if choice == 3 else far_x if choice == 1 else near_x
        end_y = aim_y if choice == 3 else far_y if choice == 2 else near_y
        is_on_side = end_x == near_x and (x <= goal.left or x >= goal.right)
        is_on_end = end_y == near_y and (y <= goal.top or y >= goal.bottom)
        if (is_on_side or is_on_end) and max(abs(end_x - x), abs(end_y - y)) <= STEP_PX:
            way = fine_length(end_x - x, end_y - y) * toll(u, end_x, end_y)
            way += fine_length(aim_x - end_x, aim_y - end_y)
            if way < least and (end_x != x or end_y != y):
                best_x, best_y, least = end_x, end_y, way
    return best_x, best_y


def _store(s: Lattice, u: Unit, last: int, spare_points: int) -> bool:
    """Make the way to this node the unit's path, with room after it for some more points."""
    count, node = 0, last
    while node != _START:
        count, node = count + 1, s.previous[node]
    if not 0 < count + spare_points <= PATH_POINTS:
        return False
    u.path_points, node = count + spare_points, last
    for point in range(count - 1, -1, -1):
        u.path[2 * point], u.path[2 * point + 1] = _place(u, node)
        node = s.previous[node]
    return True
