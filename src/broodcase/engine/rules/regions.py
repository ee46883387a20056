"""The game's path regions, which on open ground are squares.

A unit plans a chain of regions to its goal. It then looks for its steps only as far as the next region,
unless the goal is in one of the first three.
"""

from broodcase.engine.rules.geometry import length
from broodcase.engine.rules.state import NO_REGION, ONE, Unit

_CENTRE_PX = 112  # from the top left of a region, which is 256 px a side
_ENDLESS = 1 << 60


def region_at(x: int, y: int) -> int:
    return (x & ~255) + (y >> 8)


def are_neighbours(region: int, other: int) -> bool:
    return max(abs((region >> 8) - (other >> 8)), abs((region & 255) - (other & 255))) <= 1


def _centre(region: int) -> tuple[int, int]:
    return (region & ~255) + _CENTRE_PX, ((region & 255) << 8) + _CENTRE_PX


def fine_length(dx: int, dy: int) -> int:
    return length(dx * ONE, dy * ONE)


def follow_chain(u: Unit, goal_x: int, goal_y: int) -> tuple[int, int]:
    """Bring the unit's two regions up to date. Returns what it aims at: the third's centre, or the goal."""
    here, last = region_at(u.x, u.y), region_at(goal_x, goal_y)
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
    here, best, least = region_at(x, y), region_at(goal_x, goal_y), _ENDLESS
    if here == best:
        return best
    if are_neighbours(here, best):  # the game's lengths are rough, so a way round may still be shorter
        least = fine_length(goal_x - x, goal_y - y)
    for column in range(max((x >> 8) - 1, 0), (x >> 8) + 2):
        for row in range(max((y >> 8) - 1, 0), (y >> 8) + 2):
            region = region_at(column << 8, row << 8)
            via_x, via_y = _centre(region)
            way = fine_length(via_x - x, via_y - y) + fine_length(goal_x - via_x, goal_y - via_y)
            if way < least and region != here:
                best, least = region, way
    return best


def toll(u: Unit, x: int, y: int) -> int:
    """How many times its length a step that ends here counts for."""
    region = region_at(x, y)
    return 2 - ((region == u.region) | (region == u.next_region) | (u.region == u.next_region))
