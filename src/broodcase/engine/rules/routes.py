"""The long way to a goal, tile by tile, round cliffs and structures. Units play no part here."""

from broodcase.engine.rules.geometry import clamp, length
from broodcase.engine.rules.ground import EAST, NORTH, WEST, standing_places, trace
from broodcase.engine.rules.map_data import FlowField, Ground
from broodcase.engine.rules.state import Unit
from broodcase.engine.rules.type_data import Kind

DEAD_END = -1
_STRAIGHT, _DIAGONAL = 5, 7
_LOOK_AHEAD_TILES = 8


def waypoint(ground: Ground, u: Unit, goal_x: int, goal_y: int) -> tuple[int, int, int]:
    """A point some way along the route, and how near to it is near enough.

    That is DEAD_END when the unit is as close to the goal as the tiles lead.
    """
    k = u.kind
    if ground.area_versions[k.bulk] != ground.version:
        _label_areas(ground, k.bulk)
    start = _nearest_tile(ground, k, u.x, u.y, 0, 3)
    if start < 0:
        return goal_x, goal_y, DEAD_END
    area = ground.areas[k.bulk * ground.tiles_x * ground.tiles_y + start]
    end = _nearest_tile(ground, k, goal_x, goal_y, area, max(ground.tiles_x, ground.tiles_y))
    if end == start:
        return goal_x, goal_y, DEAD_END
    field = _field_to(ground, end, k.bulk)
    while not field.toward[start]:
        _settle_next(ground, field)
    ahead = _LOOK_AHEAD_TILES
    while True:
        tile = start
        for _ in range(ahead):
            tile = field.toward[tile] - 1
        x, y = _anchor(ground, k, tile)
        if ahead <= 2 or trace(ground, ground.room, k, u.x, u.y, x, y) < 0:
            return x, y, clamp((length(x - u.x, y - u.y) - 24) // 3, 0, 24)
        ahead -= 2


def _label_areas(ground: Ground, bulk: int) -> None:
    tiles = ground.tiles_x * ground.tiles_y
    base, areas, flood = bulk * tiles, ground.areas, ground.flood
    for tile in range(base, base + tiles):
        areas[tile] = 0
    for first in range(base, base + tiles):
        if areas[first] or not ground.links[first]:
            continue
        areas[first], flood[0], count = first + 1, first, 1
        while count:
            count -= 1
            tile = flood[count]
            for side in range(4):
                neighbour = tile + _offset(ground, 1 << side)
                if ground.links[tile] >> side & 1 and not areas[neighbour]:
                    areas[neighbour], flood[count] = first + 1, neighbour
                    count += 1
    ground.area_versions[bulk] = ground.version


def _offset(ground: Ground, side: int) -> int:
    size = ground.tiles_y if side & (EAST | WEST) else 1
    return -size if side & (WEST | NORTH) else size


def _nearest_tile(ground: Ground, k: Kind, x: int, y: int, area: int, rings: int) -> int:
    """The tile of this area (0 for any) nearest to a unit at x, y, or -1."""
    x, y = clamp(x - k.left, 0, ground.width_px - 1), clamp(y - k.up, 0, ground.height_px - 1)
    base = k.bulk * ground.tiles_x * ground.tiles_y
    best, least = -1, 1 << 30
    for ring in range(rings):
        for column in range(max(0, (x >> 5) - ring), min(ground.tiles_x, (x >> 5) + ring + 1)):
            step = 1 if abs(column - (x >> 5)) == ring else 2 * ring
            row = (y >> 5) - ring
            while row <= min((y >> 5) + ring, ground.tiles_y - 1):
                label = ground.areas[base + column * ground.tiles_y + row] if row >= 0 else 0
                distance = length(column * 32 + 16 - x, row * 32 + 16 - y)
                if label and (area == 0 or label == area) and distance < least:
                    best, least = column * ground.tiles_y + row, distance
                row += step
        if least <= ring * 32 + 24:
            break
    return best


def _field_to(ground: Ground, goal: int, bulk: int) -> FlowField:
    for i in range(len(ground.fields)):
        field = ground.fields[i]
        if field.goal == goal and field.bulk == bulk and field.version == ground.version:
            return field
    field = ground.fields[ground.next_field]
    ground.next_field = (ground.next_field + 1) % len(ground.fields)
    for i in range(field.found):
        field.distance[field.queue[i]] = 0
        field.toward[field.queue[i]] = 0
    field.goal, field.bulk, field.version = goal, bulk, ground.version
    field.queue[0], field.distance[goal], field.found, field.settled = goal, 1, 1, 0
    return field


def _settle_next(ground: Ground, field: FlowField) -> None:
    """Breadth first. A tile takes its best settled neighbour, so its way never changes afterwards."""
    base = field.bulk * ground.tiles_x * ground.tiles_y
    tile = field.queue[field.settled]
    field.settled += 1
    best, least = tile, (1 if tile == field.goal else 1 << 30)
    for i in range(8):
        side, next_side = 1 << (i >> 1), 1 << ((i >> 1) + 1 & 3)
        if not ground.links[base + tile] & side:
            continue
        neighbour, cost = tile + _offset(ground, side), _STRAIGHT
        if i & 1:
            if not (ground.links[base + tile] & ground.links[base + neighbour] & next_side):
                continue
            neighbour, cost = neighbour + _offset(ground, next_side), _DIAGONAL
        if field.toward[neighbour]:
            if field.distance[neighbour] + cost < least:
                best, least = neighbour, field.distance[neighbour] + cost
        elif not field.distance[neighbour]:
            field.distance[neighbour], field.queue[field.found] = 1, neighbour
            field.found += 1
    field.distance[tile], field.toward[tile] = least, best + 1


def _anchor(ground: Ground, k: Kind, tile: int) -> tuple[int, int]:
    """A place to stand on this tile, with free cells all round if there is such a place."""
    need, places = 3 + k.bulk, standing_places(ground, tile // ground.tiles_y, tile % ground.tiles_y, k.bulk)
    best_x, best_y, best = 0, 0, -1
    for i in range(16):
        x, y = tile // ground.tiles_y * 4 + (i >> 2), tile % ground.tiles_y * 4 + (i & 3)
        cell = x * ground.stride + y
        if places >> i & 1:
            is_roomy = min(x, y) > 0 and ground.room[cell - ground.stride - 1] >= need + 2
            score = 16 * is_roomy + 6 - abs(2 * (i >> 2) - 3) - abs(2 * (i & 3) - 3)
            if score > best:
                best_x, best_y, best = x, y, score
    return best_x * 8 + k.left, best_y * 8 + k.up
