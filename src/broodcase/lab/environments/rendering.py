"""One game of an environment, as a picture or as text."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from broodcase.game.arrays import Ints, Records
from broodcase.game.ids import UnitType
from broodcase.game.map import WALK_PX, GameMap
from broodcase.game.names import plain_name
from broodcase.game.tables import FULL_HEALTH, UNITS

Picture = NDArray[np.uint8]

_LARGEST_SIDE = 1024
_GROUND = np.array([(24, 26, 32), (74, 78, 70)], np.uint8)  # a wall, and open ground
_SIDES = np.array([(70, 150, 255), (240, 80, 70)], np.uint8)
_TARGET, _HEALTH, _WOUND = (250, 220, 80), (90, 220, 110), (0, 0, 0)
_TARGET_PX, _BAR_PX = 12, 4


def picture(game_map: GameMap, units: Records, goal: Ints) -> Picture:
    """[row, column, RGB] of the whole map, without fog. A unit is its box, darker if it is concealed."""
    scale = max(2, -(-max(game_map.size_px) // _LARGEST_SIDE))
    columns, rows = (np.arange(0, size_px, scale) // WALK_PX for size_px in game_map.size_px)
    image: Picture = _GROUND[game_map.walkable[columns, rows[:, None]].astype(np.intp)]

    def fill(left: int, top: int, right: int, bottom: int, colour: ArrayLike) -> None:
        left, top, right, bottom = (max(0, int(px) // scale) for px in (left, top, right, bottom))
        image[top : bottom + 1, left : right + 1] = colour

    if goal[0] >= 0:
        (left, top), (right, bottom) = goal - _TARGET_PX, goal + _TARGET_PX
        fill(left, top, right, bottom, _TARGET)
    shown = units[units["exists"] & ~units["is_loaded"]]
    for unit in shown[np.argsort(UNITS.is_flyer[shown["type"]], kind="stable")]:
        kind, is_concealed = unit["type"], bool(unit["is_burrowed"] or unit["is_cloaked"])
        left, right = unit["x"] - UNITS.left[kind], unit["x"] + UNITS.right[kind]
        top, bottom = unit["y"] - UNITS.up[kind], unit["y"] + UNITS.down[kind]
        fill(left, top, right, bottom, _SIDES[unit["player"]] // (1 + is_concealed))
        health = (unit["hp"] + unit["shields"]) / FULL_HEALTH[kind]
        fill(left, top - _BAR_PX, right, top - 1, _WOUND)
        fill(left, top - _BAR_PX, left + round((right - left) * health), top - 1, _HEALTH)
    return image


def text(names: list[str], units: Records, frame: int) -> str:
    """A line for each living unit. `names` are those of the columns."""
    lines = [f"frame {frame}"]
    for name, unit in zip(names, units, strict=True):
        if unit["exists"]:
            kind, life = UnitType(unit["type"]), unit["hp"] + unit["shields"]
            place = f"({unit['x']}, {unit['y']})"
            lines.append(
                f"{name:<10}{plain_name(kind.name):<16}{life:>4} of {FULL_HEALTH[kind]:<4} at {place}"
            )
    return "\n".join(lines)
