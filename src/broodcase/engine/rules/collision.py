"""Who stands where. Ground units are solid boxes, and never push one another."""

from broodcase.engine.rules.geometry import overlaps
from broodcase.engine.rules.ground import blocked_cell, in_bounds
from broodcase.engine.rules.state import CROWD_SIDE, ONE, Game, Unit

CELL_BITS = 5  # a cell of the grid is 32 px a side
_SEARCH_RINGS = 24
_FEW_UNITS = 12


def _cell(column: int, row: int) -> int:
    return (column & CROWD_SIDE - 1) * CROWD_SIDE + (row & CROWD_SIDE - 1)


def first_in_cell(g: Game, column: int, row: int) -> Unit:
    link = g.crowd[_cell(column, row)]
    return g.units[link - 1] if link else g.nobody


def next_in_cell(g: Game, u: Unit) -> Unit:
    return g.units[u.next_in_cell - 1] if u.next_in_cell else g.nobody


def set_solid(g: Game, u: Unit, solid: bool) -> None:
    if solid == u.solid:
        return
    u.solid = solid
    cell = _cell(u.x >> CELL_BITS, u.y >> CELL_BITS)
    if solid:
        u.next_in_cell, g.crowd[cell] = g.crowd[cell], u.id + 1
        g.widest_px = max(g.widest_px, u.kind.left, u.kind.up, u.kind.right, u.kind.down)
    elif g.crowd[cell] == u.id + 1:
        g.crowd[cell] = u.next_in_cell
    else:
        before = g.units[g.crowd[cell] - 1]
        while before.next_in_cell != u.id + 1:
            before = g.units[before.next_in_cell - 1]
        before.next_in_cell = u.next_in_cell


def put(g: Game, u: Unit, x_fine: int, y_fine: int) -> None:
    x, y = x_fine >> 8, y_fine >> 8
    changes_cell = u.solid and ((x ^ u.x) | (y ^ u.y)) >> CELL_BITS != 0
    if changes_cell:
        set_solid(g, u, False)
    u.x_fine, u.y_fine, u.x, u.y = x_fine, y_fine, x, y
    if changes_cell:
        set_solid(g, u, True)


def _is_anyone_at(g: Game, u: Unit, x: int, y: int) -> bool:
    """Among few units this is quicker than the grid, as it has no branch to guess."""
    found = False
    for i in range(g.everyone_count):
        found |= overlaps(u, x, y, g.everyone[i]) & (g.everyone[i] is not u)
    return found


def collides(u: Unit) -> bool:
    """Whether it has to go round other units."""
    return u.solid and not u.gathers


def unit_in_way(g: Game, u: Unit, x: int, y: int) -> Unit:
    """A solid unit that `u` would run into at x, y. Units that overlap already are free to part."""
    return solid_unit_at(g, u, x, y, u.solid)


def solid_unit_at(g: Game, u: Unit, x: int, y: int, may_leave: bool) -> Unit:
    """One that `u` would overlap at x, y. `may_leave` excuses those that it overlaps already."""
    if g.everyone_count <= _FEW_UNITS and not _is_anyone_at(g, u, x, y):
        return g.nobody
    k, reach = u.kind, g.widest_px
    for column in range((x - k.left - reach) >> CELL_BITS, ((x + k.right + reach) >> CELL_BITS) + 1):
        for row in range((y - k.up - reach) >> CELL_BITS, ((y + k.down + reach) >> CELL_BITS) + 1):
            link = g.crowd[_cell(column, row)]
            while link:
                other = g.units[link - 1]
                if (
                    (other is not u) & overlaps(u, x, y, other)
                    and not (u.gathers and other.gathers)
                    and not (may_leave and overlaps(u, u.x, u.y, other))
                ):
                    return other
                link = other.next_in_cell
    return g.nobody


def hits_terrain(g: Game, u: Unit, x: int, y: int) -> bool:
    ground = g.ground
    return not in_bounds(ground, u.kind, x, y) or blocked_cell(ground, ground.terrain, u.kind, x, y, 0) >= 0


def structure_reach_px(g: Game, u: Unit) -> int:
    """No structure whose centre is further than this from the unit's, on either axis, can touch it."""
    k = u.kind
    return g.widest_structure_px + max(k.left, k.up, k.right, k.down) + 1


def is_structure_near(g: Game, index: int, x: int, y: int, reach_px: int) -> bool:
    return max(abs(g.structure_places[2 * index] - x), abs(g.structure_places[2 * index + 1] - y)) <= reach_px


def structure_in_way(g: Game, u: Unit, x: int, y: int, may_leave: bool) -> Unit:
    """At a place on the map. `may_leave` excuses a structure that the unit is in already."""
    ground = g.ground
    if not ground.has_structures or blocked_cell(ground, ground.room, u.kind, x, y, 0) >= 0:
        reach_px = structure_reach_px(g, u)
        for i in range(g.structure_count):
            if is_structure_near(g, i, x, y, reach_px):
                other = g.structures[i]
                if overlaps(u, x, y, other) and not (may_leave and overlaps(u, u.x, u.y, other)):
                    return other
    return g.nobody


def is_open_ground(g: Game, u: Unit, x: int, y: int, may_leave: bool) -> bool:
    return not (hits_terrain(g, u, x, y) or structure_in_way(g, u, x, y, may_leave).alive)


def has_room(g: Game, u: Unit, x: int, y: int) -> bool:
    return is_open_ground(g, u, x, y, False) and not solid_unit_at(g, u, x, y, False).alive


def find_room(g: Game, u: Unit, left: int, top: int, right: int, bottom: int) -> bool:
    """Put a unit that is not solid on the edge of this rectangle, or on the nearest ring round it with room.

    Like the game, it starts at the bottom left and goes anticlockwise.
    """
    for _ in range(_SEARCH_RINGS):
        x, y = left, bottom
        while True:
            if has_room(g, u, x, y):
                put(g, u, x * ONE, y * ONE)
                return True
            if y == bottom and x < right:
                x = min(x + 8, right)
            elif x == right and y > top:
                y = max(y - 8, top)
            elif y == top and x > left:
                x = max(x - 8, left)
            else:
                y = min(y + 8, bottom)
            if x == left and y == bottom:
                break
        left, top, right, bottom = left - 8, top - 8, right + 8, bottom + 8
    return False
