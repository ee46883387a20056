"""What never changes on a map, in the form that the rules read. It is worked out once for each map."""

from functools import lru_cache
from typing import Any

import numpy as np

from broodcase.engine.kernel import kernel
from broodcase.engine.rules.map_data import BULKS, Ground
from broodcase.engine.structs import point, zeros
from broodcase.game.arrays import Records
from broodcase.game.map import WALK_PX, GameMap
from broodcase.game.tables import UNITS

_IS_OBSTACLE = ~(UNITS.is_critter | UNITS.is_flyer | UNITS.is_spell)


def describe_ground(ground: Records, game_map: GameMap, arrays: dict[str, Any]) -> None:
    """Fill in a `Ground`'s sizes, and point its fields at the arrays of the same names."""
    ground["width_px"], ground["height_px"] = game_map.size_px
    ground["tiles_x"], ground["tiles_y"] = game_map.size_tiles
    ground["stride"], ground["words"] = game_map.walkable.shape[1] + 1, -(-game_map.size_tiles.y // 64)
    for name, array in arrays.items():
        point(ground[name], array)


@lru_cache(maxsize=8)
def survey(game_map: GameMap, with_neutrals: bool) -> dict[str, Any]:
    """Arrays under the names of `Ground`'s fields. `with_neutrals` makes the map's neutral units terrain."""
    walkable = np.pad(game_map.walkable, (0, 1)).astype(np.uint8, order="C")
    for unit in game_map.neutrals[_IS_OBSTACLE[game_map.neutrals["type"]]] if with_neutrals else ():
        kind, x, y = unit["type"], unit["x"], unit["y"]
        walkable[
            max(0, x - UNITS.left[kind]) // WALK_PX : (x + UNITS.right[kind]) // WALK_PX + 1,
            max(0, y - UNITS.up[kind]) // WALK_PX : (y + UNITS.down[kind]) // WALK_PX + 1,
        ] = 0
    levels = np.pad(game_map.height // 2, 1, mode="edge")
    # A cliff's edge shows from below, so a tile is in view from the lowest level that it borders.
    lowest_near = np.lib.stride_tricks.sliding_window_view(levels, (3, 3)).min(axis=(2, 3))
    arrays = {
        "terrain": walkable,
        "room": walkable,
        "links": np.zeros((BULKS, *game_map.size_tiles), np.uint8),
        "buildable": game_map.buildable.astype(np.uint8, order="C"),
        "height": game_map.height.astype(np.uint8, order="C"),
        "in_view_from": _tile_bits(lowest_near <= np.arange(4)[:, None, None]),
    }
    ground = zeros(Ground, 1)
    describe_ground(ground, game_map, arrays)
    kernel().survey_ground(ground.ctypes.data)
    return arrays


def _tile_bits(tiles: Any) -> Any:
    """A bit for each tile, in columns of whole 64-bit words."""
    padded = np.zeros((*tiles.shape[:-1], -(-tiles.shape[-1] // 64) * 64), np.bool_)
    padded[..., : tiles.shape[-1]] = tiles
    return np.packbits(padded, axis=-1, bitorder="little").view(np.int64)
