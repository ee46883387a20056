"""Where a box fits among cliffs and structures."""

from broodcase.engine.rules.geometry import clamp
from broodcase.engine.rules.map_data import BULKS, Ground
from broodcase.engine.rules.state import Game, Unit
from broodcase.engine.rules.type_data import Kind
from broodcase.engine.structs import Bytes

MAX_ROOM = 18  # walk cells; the grids count no further
EAST, SOUTH, WEST, NORTH = 1, 2, 4, 8
_LEAP_PX = 48
_ALL_CELLS, _TOP_ROW = 0xFFFF, 0x1111  # of a tile's walk cells, as bits


def tile_at(ground: Ground, x: int, y: int) -> int:
    return (x >> 5) * ground.tiles_y + (y >> 5)


def in_bounds(ground: Ground, k: Kind, x: int, y: int) -> bool:
    return k.left <= x < ground.width_px - k.right and k.up <= y < ground.height_px - k.down


def blocked_cell(ground: Ground, grid: Bytes, k: Kind, x: int, y: int, slack_px: int) -> int:
    """A walk cell that keeps the box from standing at x, y, or -1. The box must be on the map."""
    left, top = (x - k.left + slack_px) >> 3, (y - k.up + slack_px) >> 3
    right, bottom = (x + k.right - slack_px) >> 3, (y + k.down - slack_px) >> 3
    if grid[left * ground.stride + top] > max(right - left, bottom - top):
        return -1
    for column in range(left, right + 1):
        for cell in range(column * ground.stride + top, column * ground.stride + bottom + 1):
            if grid[cell] == 0:
                return cell
    return -1


def trace(ground: Ground, grid: Bytes, k: Kind, x0: int, y0: int, x1: int, y1: int) -> int:
    """The first walk cell that the box runs into on a straight line, or -1. A graze does not count."""
    span = max(abs(x1 - x0), abs(y1 - y0), 1)
    left, top = min(x0, x1) - k.left, min(y0, y1) - k.up
    side_px = span + max(k.left + k.right, k.up + k.down)
    if min(left, top) >= 0 and side_px + 8 < 8 * grid[(left >> 3) * ground.stride + (top >> 3)]:
        return -1
    step_x, step_y = ((x1 - x0) << 16) // span, ((y1 - y0) << 16) // span
    done = 0
    while done < span:
        x, y = x0 + ((step_x * done + 0x8000) >> 16), y0 + ((step_y * done + 0x8000) >> 16)
        left, top = (x - k.left - _LEAP_PX) >> 3, (y - k.up - _LEAP_PX) >> 3
        if min(left, top) >= 0 and grid[left * ground.stride + top] == MAX_ROOM:
            done += _LEAP_PX
            continue
        cell = blocked_cell(ground, grid, k, x, y, 1)
        if cell >= 0:
            return cell
        done += 4
    return blocked_cell(ground, grid, k, x1, y1, 0)


def measure_room(ground: Ground, left: int, top: int, right: int, bottom: int) -> None:
    """Bring `room` and `links` up to date after these walk cells were set to zero or not."""
    room, stride = ground.room, ground.stride
    for x in range(right, max(-1, left - MAX_ROOM), -1):
        for cell in range(x * stride + bottom, x * stride + max(-1, top - MAX_ROOM), -1):
            if room[cell]:
                room[cell] = 1 + min(
                    room[cell + 1], room[cell + stride], room[cell + stride + 1], MAX_ROOM - 1
                )
    for x in range(max(0, (left >> 2) - 2), min(ground.tiles_x, (right >> 2) + 2)):
        for y in range(max(0, (top >> 2) - 2), min(ground.tiles_y, (bottom >> 2) + 2)):
            _link(ground, x, y)
    ground.version += 1


def _link(ground: Ground, x: int, y: int) -> None:
    """A unit counts as on the tile that holds the top left of its box."""
    for bulk in range(BULKS):
        here = standing_places(ground, x, y, bulk)
        sides = 0
        if here:
            sides += EAST * (here >> 12 & standing_places(ground, x + 1, y, bulk) != 0)
            sides += WEST * (here & standing_places(ground, x - 1, y, bulk) >> 12 != 0)
            sides += SOUTH * (here >> 3 & standing_places(ground, x, y + 1, bulk) & _TOP_ROW != 0)
            sides += NORTH * (here & standing_places(ground, x, y - 1, bulk) >> 3 & _TOP_ROW != 0)
        ground.links[(bulk * ground.tiles_x + x) * ground.tiles_y + y] = sides


def standing_places(ground: Ground, x: int, y: int, bulk: int) -> int:
    """A bit for each walk cell of the tile that the top left of such a unit fits on, column by column.

    Where two corners pinch the tile diagonally, only the larger part counts: no unit can cross to the other.
    """
    if not (0 <= x < ground.tiles_x and 0 <= y < ground.tiles_y):
        return 0
    first, need, places = 4 * (x * ground.stride + y), 3 + bulk, 0
    if ground.room[first] >= need + 3:
        return _ALL_CELLS
    for i in range(16):
        places |= (ground.room[first + (i >> 2) * ground.stride + (i & 3)] >= need) << i
    part, before = places & -places, 0
    while part != before:
        before = part
        part |= (part << 4 | part >> 4 | (part << 1 & ~_TOP_ROW) | (part & ~_TOP_ROW) >> 1) & places
    balance = 0
    for i in range(16 if part != places else 0):
        balance += 2 * (part >> i & 1) - (places >> i & 1)
    return part if balance >= 0 else places & ~part


def restamp(g: Game, u: Unit) -> None:
    """A structure has come to or gone from this unit's place, and `g.structures` says which."""
    ground = g.ground
    if not ground.has_structures:
        return
    left, top, right, bottom = _cells_under(ground, u)
    for x in range(left, right + 1):
        for cell in range(x * ground.stride + top, x * ground.stride + bottom + 1):
            ground.room[cell] = ground.terrain[cell]
    for i in range(g.structure_count):
        x0, y0, x1, y1 = _cells_under(ground, g.structures[i])
        for x in range(max(x0, left), min(x1, right) + 1):
            for y in range(max(y0, top), min(y1, bottom) + 1):
                ground.room[x * ground.stride + y] = 0
    measure_room(ground, left, top, right, bottom)


def _cells_under(ground: Ground, u: Unit) -> tuple[int, int, int, int]:
    k, last_x, last_y = u.kind, ground.width_px - 1, ground.height_px - 1
    return (
        clamp(u.x - k.left, 0, last_x) >> 3,
        clamp(u.y - k.up, 0, last_y) >> 3,
        clamp(u.x + k.right, 0, last_x) >> 3,
        clamp(u.y + k.down, 0, last_y) >> 3,
    )
