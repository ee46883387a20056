"""Creep and power: the ground that Zerg and Protoss buildings need."""

from broodcase.engine.rules.geometry import clamp, roll
from broodcase.engine.rules.state import FOREVER, Game, Unit
from broodcase.engine.rules.type_data import Kind
from broodcase.engine.rules.vision import has_bit
from broodcase.game.geometry import POWER_HALF_WIDTHS
from broodcase.game.ids import UnitType

CREEP_FRAMES, RECEDE_FRAMES = 16, 10  # between one tile and the next
_CREEP_TILES_X, _CREEP_TILES_Y = 10, 7
_POWER_DIGITS = sum(width << 4 * row for row, width in enumerate(POWER_HALF_WIDTHS))  # a hex digit a row


def has_power(g: Game, owner: int, x: int, y: int) -> bool:
    for i in range(g.structure_count):
        pylon = g.structures[i]
        if (
            pylon.kind.id == UnitType.Protoss_Pylon
            and pylon.owner == owner
            and pylon.completed
            and pylon.alive
        ):
            dx, dy = x - pylon.x, y - pylon.y
            if abs(dx) < 256 and abs(dy) < 160:
                column, row = (abs(dx) - (dx < 0)) >> 5, (abs(dy) - (dy < 0)) >> 5
                if column < _POWER_DIGITS >> 4 * row & 15:
                    return True
    return False


def has_creep(g: Game, x: int, y: int) -> bool:
    return 0 <= x < g.ground.tiles_x and 0 <= y < g.ground.tiles_y and has_bit(g.ground, g.creep, x, y)


def first_tile(k: Kind, x: int, y: int) -> tuple[int, int]:
    return (x - 16 * k.tile_width) >> 5, (y - 16 * k.tile_height) >> 5


def _stands_on(u: Unit, x: int, y: int) -> bool:
    left, top = first_tile(u.kind, u.x, u.y)
    return left <= x < left + u.kind.tile_width and top <= y < top + u.kind.tile_height


def _sustains(u: Unit, x: int, y: int) -> bool:
    dx, dy = 32 * x + 16 - u.x, 32 * y + 16 - u.y
    if u.kind.makes_creep and u.working:
        return 25 * dx * dx + 64 * dy * dy <= 25 * 320 * 320
    return (u.kind.makes_creep or u.kind.needs_creep) and _stands_on(u, x, y)


def _surroundings(g: Game, u: Unit) -> tuple[int, int, int, int]:
    x, y, last_x, last_y = u.x >> 5, u.y >> 5, g.ground.tiles_x, g.ground.tiles_y
    return (
        clamp(x - _CREEP_TILES_X, 0, last_x),
        clamp(y - _CREEP_TILES_Y, 0, last_y),
        clamp(x + _CREEP_TILES_X + 1, 0, last_x),
        clamp(y + _CREEP_TILES_Y + 1, 0, last_y),
    )


def _can_grow(g: Game, u: Unit, x: int, y: int) -> bool:
    return g.ground.buildable[x * g.ground.tiles_y + y] != 0 and _sustains(u, x, y)


def settle_creep(g: Game, u: Unit) -> None:
    """A structure that has just been put down gets its creep at once. That of one that has gone recedes."""
    left, top, right, bottom = _surroundings(g, u)
    for x in range(left, right):
        for y in range(top, bottom):
            word, bit = x * g.ground.words + (y >> 6), 1 << (y & 63)
            if u.is_structure and _can_grow(g, u, x, y):
                g.creep[word] |= bit
            elif not u.is_structure and g.creep[word] & bit and not _is_sustained(g, x, y):
                g.receding[word] |= bit
                g.is_receding = True


def _is_sustained(g: Game, x: int, y: int) -> bool:
    is_sustained = False
    for i in range(g.structure_count):
        is_sustained |= g.structures[i].alive and _sustains(g.structures[i], x, y)
    return is_sustained


def _neighbours_with_creep(g: Game, x: int, y: int) -> int:
    count = 0
    for i in range(9):
        count += has_creep(g, x + i // 3 - 1, y + i % 3 - 1)
    return count


def recede_creep(g: Game) -> None:
    """Of the tiles that have lost their source, one of those with the least creep round them goes."""
    best_x, best_y, least = 0, 0, FOREVER
    for word in range(len(g.receding)):
        for bit in range(64 if g.receding[word] else 0):
            if g.receding[word] >> bit & 1:
                x, y = word // g.ground.words, word % g.ground.words * 64 + bit
                score = 1024 * _neighbours_with_creep(g, x, y) + roll(g, 1024)
                if score < least:
                    best_x, best_y, least = x, y, score
    g.is_receding = least != FOREVER
    if g.is_receding:
        word, bit = best_x * g.ground.words + (best_y >> 6), 1 << (best_y & 63)
        g.receding[word] &= ~bit
        if not _is_sustained(g, best_x, best_y):  # by a building that has come since
            g.creep[word] &= ~bit


def spread_creep(g: Game, u: Unit) -> None:
    """Grow on the one tile with the most creep round it."""
    left, top, right, bottom = _surroundings(g, u)
    best_x, best_y, most = 0, 0, 0
    for x in range(left, right):
        for y in range(top, bottom):
            if not has_creep(g, x, y) and _can_grow(g, u, x, y):
                neighbours = _neighbours_with_creep(g, x, y)
                score = 1024 * neighbours - (abs(32 * x + 16 - u.x) + abs(32 * y + 16 - u.y))
                if score > most:
                    best_x, best_y, most = x, y, score
    u.creep_frame = g.frame + CREEP_FRAMES if most else 0
    if most:
        g.creep[best_x * g.ground.words + (best_y >> 6)] |= 1 << (best_y & 63)
