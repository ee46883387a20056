"""Fog of war. Units reveal tiles as they enter them, and what they have left is covered every 100 frames."""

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
_RADII = np.arange(16)
_HALF_HEIGHTS = np.sqrt(np.maximum(0, (_RADII * (_RADII + 1))[:, None] - _RADII**2)).astype(np.uint8).ravel()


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
    """Show the player a disc of tiles round a unit, but none that lie above it."""
    ground, visible = g.ground, g.players[player].visible
    radius, x, y = (range_px >> 5) + 1, u.x >> 5, u.y >> 5
    in_view, level = ground.in_view_from, level_of(g, u) * ground.tiles_x * ground.words
    for column in range(max(0, x - radius), min(ground.tiles_x, x + radius + 1)):
        half = int(_HALF_HEIGHTS[radius * 16 + abs(column - x)])
        top = max(0, y - half)
        count = min(ground.tiles_y, y + half + 1) - top
        word, shift, span = column * ground.words + (top >> 6), top & 63, (1 << count) - 1
        visible[word] |= span << shift & in_view[level + word]
        if shift + count > 64:
            visible[word + 1] |= span >> 64 - shift & in_view[level + word + 1]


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
    """Whether the unit is the player's, or has some of its box on a tile in sight."""
    if u.owner == player or sees_point(g, player, u.x, u.y):
        return True
    k = u.kind
    return _sees_box(g, player, u.x - k.left, u.y - k.up, u.x + k.right, u.y + k.down)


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
