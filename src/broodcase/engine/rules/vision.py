"""Fog of war. Units reveal tiles as they enter them, and what they have left is covered every 100 frames."""

import numpy as np

from broodcase.engine.rules.geometry import gap
from broodcase.engine.rules.ground import tile_at
from broodcase.engine.rules.state import NEUTRAL, Game, Ground, Unit
from broodcase.engine.structs import Int64s

FOG_FRAMES = 100
DETECTION_FRAMES = 31
AIR_LEVEL = 3
_UPGRADED_SIGHT_PX = 352
_TOWER_DETECTION_PX = 224
_RADII = np.arange(16)
_HALF_HEIGHTS = np.sqrt(np.maximum(0, (_RADII * (_RADII + 1))[:, None] - _RADII**2)).astype(np.uint8).ravel()


def sight_px(g: Game, u: Unit) -> int:
    if not u.working and u.is_structure:
        return 128
    return _UPGRADED_SIGHT_PX if g.players[u.owner].upgrade_level[u.kind.sight_upgrade] else u.kind.sight_px


def level_of(g: Game, u: Unit) -> int:
    return AIR_LEVEL if u.flying else g.ground.height[tile_at(g.ground, u.x, u.y)] >> 1


def look_around(g: Game, u: Unit) -> None:
    if u.owner != NEUTRAL and not u.hidden:
        reveal(g, u.owner, u, sight_px(g, u))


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


def sees(g: Game, player: int, u: Unit) -> bool:
    """Whether the unit is the player's, or has some of its box on a tile in sight."""
    ground, visible, k = g.ground, g.players[player].visible, u.kind
    if u.owner == player or has_bit(ground, visible, u.x >> 5, u.y >> 5):
        return True
    for x in range(max(0, u.x - k.left) >> 5, (min(ground.width_px - 1, u.x + k.right) >> 5) + 1):
        for y in range(max(0, u.y - k.up) >> 5, (min(ground.height_px - 1, u.y + k.down) >> 5) + 1):
            if has_bit(ground, visible, x, y):
                return True
    return False


def exists_for(g: Game, player: int, u: Unit) -> bool:
    """Whether BWAPI would show the unit to the player."""
    if not u.alive or u.owner == player:
        return u.alive
    return not g.players[player].fog or (not u.hidden and sees(g, player, u))


def update_detection(g: Game, u: Unit) -> None:
    opponent = g.players[1 - u.owner]
    u.detected = False
    for i in range(opponent.unit_count):
        other = opponent.units[i]
        if other.kind.is_detector and other.alive and other.completed and other.powered:
            u.detected |= gap(other, u) <= (_TOWER_DETECTION_PX if other.is_structure else sight_px(g, other))
