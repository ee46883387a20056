"""Fog of war. Units reveal tiles as they enter them, and what they have left is covered every 100 frames."""

from typing import Any

import numpy as np

from broodcase.engine.rules.ground import tile_at
from broodcase.engine.rules.map_data import Ground
from broodcase.engine.rules.state import NEUTRAL, Game, Unit
from broodcase.engine.structs import Int64s
from broodcase.game.ids import UnitType

FOG_FRAMES = 100
AIR_LEVEL = 3
_UPGRADED_SIGHT_PX, _FOUNDATION_SIGHT_PX, _BLIND_SIGHT_PX = 352, 128, 64
_SCAN_SHOWS_PX = 64  # an opponent who sees a tile this near to a scan sees the scan
# Sight is worked out a column of tiles at a time. A column is 31 bits, with the unit's own row in the middle.
MIDDLE_BIT = 15
_SIDE = 2 * MIDDLE_BIT + 1
_NORTH_HALF, _SOUTH_HALF = (2 << MIDDLE_BIT) - 1, -1 << MIDDLE_BIT  # each has the middle row too
_TILES_LOST_IN_THE_AIR = 9


def _discs() -> Any:
    """[on the ground or in the air, radius, column]: the tiles that a unit sees when nothing is in the way.

    The game lists them in a clockwise spiral, and for a flyer it leaves out the last nine.
    """
    x, y = np.indices((_SIDE, _SIDE)) - MIDDLE_BIT
    far, near = np.maximum(abs(x), abs(y)), np.minimum(abs(x), abs(y))
    clockwise = np.where((y == -far) | (x == far), x + y, 4 * far - x - y)
    spiral = np.argsort(far * 1000 + clockwise, axis=None)
    discs = np.zeros((2, MIDDLE_BIT + 1, _SIDE * _SIDE), np.int64)
    for radius in range(MIDDLE_BIT + 1):
        is_inside = (far * (far - 1) + near**2 < radius**2) | (far <= 1)
        tiles = spiral[is_inside.ravel()[spiral]]
        discs[0, radius, tiles] = discs[1, radius, tiles[:-_TILES_LOST_IN_THE_AIR]] = 1
    return (discs.reshape(-1, _SIDE) << np.arange(_SIDE)).sum(axis=1).astype(np.int32)


_DISCS = _discs()


def sight_px(g: Game, u: Unit) -> int:
    if u.blind:
        return _BLIND_SIGHT_PX
    if not u.working and u.is_structure:
        return _FOUNDATION_SIGHT_PX
    return _UPGRADED_SIGHT_PX if g.players[u.owner].upgrade_level[u.kind.sight_upgrade] else u.kind.sight_px


def level_of(g: Game, u: Unit) -> int:
    return AIR_LEVEL if u.flying else g.ground.height[tile_at(g.ground, u.x, u.y)] >> 1


def look_around(g: Game, u: Unit) -> None:
    if u.hidden:
        return
    if u.owner != NEUTRAL:
        reveal(g, u.owner, u, sight_px(g, u))
    for player in range(2 if u.parasites else 0):
        if u.parasites >> player & 1:
            reveal(g, player, u, sight_px(g, u))


def reveal(g: Game, player: int, u: Unit, range_px: int) -> None:
    """Show the player a disc of tiles round a unit. It sees a tile that stops sight, and not behind it."""
    ground, visible = g.ground, g.players[player].visible
    radius, x, y = (range_px >> 5) + 1, u.x >> 5, u.y >> 5
    first_disc = (u.flying * (MIDDLE_BIT + 1) + radius) * _SIDE + MIDDLE_BIT - x
    first_clear = (level_of(g, u) * ground.tiles_y + y) * ground.tiles_x
    on_map = (1 << min(_SIDE, ground.tiles_y - y + MIDDLE_BIT)) - 1
    for step in (1, -1):
        passed, is_shaded = 0, False
        for across in range(min(radius, ground.tiles_x - 1 - x if step > 0 else x) + 1):
            column = x + step * across
            seen, clear = int(_DISCS[first_disc + column]), ground.see_through[first_clear + column]
            is_shaded |= seen & ~clear != 0
            if is_shaded:
                seen = _seen_in_column(seen, clear, passed, across)
            passed = seen & clear
            _mark(visible, column * ground.words, y - MIDDLE_BIT, seen & on_map)


def _seen_in_column(disc: int, clear: int, passed: int, across: int) -> int:
    """`passed` are the tiles of the column before that sight has gone through.

    Sight reaches a tile from its diagonal neighbour on the unit's side, or from its straight neighbour along
    the axis on which it is further from the unit. The unit's own tile and the eight round it are always seen.
    """
    seen = _outward(passed) | (passed & _middle_rows(across - 1))
    seen = (seen | _middle_rows(1) * (across <= 1)) & disc
    steep = disc & ~_middle_rows(across)
    while _outward(seen & clear) & steep & ~seen:
        seen |= _outward(seen & clear) & steep
    return seen


def _outward(tiles: int) -> int:
    return (tiles & _NORTH_HALF) >> 1 | (tiles & _SOUTH_HALF) << 1


def _middle_rows(reach: int) -> int:
    return (2 << 2 * reach) - 1 << MIDDLE_BIT - reach if reach >= 0 else 0


def _mark(bits: Int64s, first_word: int, top: int, tiles: int) -> None:
    """Set these bits of a column, from the row `top` down. That may lie north of the map."""
    if top < 0:
        tiles, top = tiles >> -top, 0
    word, shift = first_word + (top >> 6), top & 63
    bits[word] |= tiles << shift
    if shift and tiles >> 64 - shift:
        bits[word + 1] |= tiles >> 64 - shift


def renew_fog(g: Game) -> None:
    for player in range(2):
        visible, explored = g.players[player].visible, g.players[player].explored
        for word in range(g.ground.tiles_x * g.ground.words):
            explored[word] |= visible[word]
            visible[word] = 0
    for i in range(g.actor_count):
        look_around(g, g.actors[i])


def has_bit(ground: Ground, bits: Int64s, x: int, y: int) -> bool:
    return bits[x * ground.words + (y >> 6)] >> (y & 63) & 1 != 0


def sees_point(g: Game, player: int, x: int, y: int) -> bool:
    """The point must be on the map."""
    return has_bit(g.ground, g.players[player].visible, x >> 5, y >> 5)


def _sees_box(g: Game, player: int, left: int, top: int, right: int, bottom: int) -> bool:
    ground, visible = g.ground, g.players[player].visible
    for x in range(max(0, left) >> 5, (min(ground.width_px - 1, right) >> 5) + 1):
        for y in range(max(0, top) >> 5, (min(ground.height_px - 1, bottom) >> 5) + 1):
            if has_bit(ground, visible, x, y):
                return True
    return False


def sees(g: Game, player: int, u: Unit) -> bool:
    """Whether the unit is the player's, or one of its tiles is in sight.

    The game counts those from its top left corner, so a small unit has only the one under that.
    """
    if u.owner == player:
        return True
    k = u.kind
    left, top = (
        (u.x - 16 * k.tile_width, u.y - 16 * k.tile_height) if k.is_building else (u.x - k.left, u.y - k.up)
    )
    left, top = max(0, left), max(0, top)
    if sees_point(g, player, left, top):
        return True
    return _sees_box(g, player, left, top, left + 32 * (k.tile_width - 1), top + 32 * (k.tile_height - 1))


def exists_for(g: Game, player: int, u: Unit) -> bool:
    """Whether BWAPI would show the unit to the player."""
    if not u.alive or (u.hidden and u.kind.is_ammo and u.kind.id != UnitType.Protoss_Interceptor):
        return False
    if u.owner == player or not g.players[player].fog:
        return True
    if u.hidden or (u.burrowed and not u.detected and g.frame >= u.ready_frame):  # a lurker shows as it fires
        return False
    if u.kind.id == UnitType.Spell_Scanner_Sweep:
        reach = _SCAN_SHOWS_PX
        return _sees_box(g, player, u.x - reach, u.y - reach, u.x + reach, u.y + reach)
    return sees(g, player, u)
