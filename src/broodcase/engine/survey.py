"""What never changes on a map, in the form that the rules read. It is worked out once for each map."""

from functools import lru_cache
from typing import Any

import numpy as np

from broodcase.engine.kernel import kernel
from broodcase.engine.rules.map_data import BULKS, Ground
from broodcase.engine.rules.vision import AIR_LEVEL, MIDDLE_BIT
from broodcase.engine.structs import point, zeros
from broodcase.game.arrays import Records
from broodcase.game.map import WALK_PX, GameMap
from broodcase.game.tables import UNITS

_IS_OBSTACLE = ~(UNITS.is_critter | UNITS.is_flyer | UNITS.is_spell)


def column_words(game_map: GameMap) -> int:
    """How many 64-bit words hold a bit for each tile of a column."""
    return -(-game_map.size_tiles.y // 64)


def describe_ground(ground: Records, game_map: GameMap, arrays: dict[str, Any]) -> None:
    """Fill in a `Ground`'s sizes, and point its fields at the arrays of the same names."""
    ground["width_px"], ground["height_px"] = game_map.size_px
    ground["tiles_x"], ground["tiles_y"] = game_map.size_tiles
    ground["stride"], ground["words"] = game_map.walkable.shape[1] + 1, column_words(game_map)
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
    arrays = {
        "terrain": walkable,
        "room": walkable,
        "links": np.zeros((BULKS, *game_map.size_tiles), np.uint8),
        "buildable": game_map.buildable.astype(np.uint8, order="C"),
        "height": game_map.height.astype(np.uint8, order="C"),
        "see_through": _see_through(game_map),
    }
    ground = zeros(Ground, 1)
    describe_ground(ground, game_map, arrays)
    kernel().survey_ground(ground.ctypes.data)
    return arrays


def _see_through(game_map: GameMap) -> Any:
    """On the ground, sight stops at a higher tile, and at a tall doodad, whose height is odd."""
    height, levels = game_map.height.T, np.arange(AIR_LEVEL + 1)[:, None, None]
    is_clear = ((height // 2 <= levels) & (height % 2 == 0)) | (levels == AIR_LEVEL)
    padded = np.pad(is_clear, ((0, 0), (MIDDLE_BIT, MIDDLE_BIT), (0, 0)), constant_values=True).astype(
        np.int32
    )
    return np.ascontiguousarray(
        sum(padded[:, bit : bit + len(height)] << bit for bit in range(2 * MIDDLE_BIT + 1))
    )
