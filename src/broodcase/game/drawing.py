"""Shapes that an agent may have drawn over the game, with the fields of BWAPI's Shape."""

from enum import IntEnum
from typing import NamedTuple


class Color(IntEnum):
    """Places in the game's palette."""

    RED = 111
    GREEN = 117
    YELLOW = 135
    BLUE = 165
    ORANGE = 179
    WHITE = 255


_TEXT, _BOX, _CIRCLE, _LINE = 1, 2, 4, 7
_SCREEN, _MAP = 1, 2


class Shape(NamedTuple):
    type: int
    space: int  # whether its pixels count from the corner of the screen or of the map
    x1: int
    y1: int
    x2: int = 0
    y2: int = 0
    radius_px: int = 0
    color: int = 0
    solid: bool = False
    text: str | None = None


def line(x1: int, y1: int, x2: int, y2: int, color: Color) -> Shape:
    return Shape(_LINE, _MAP, x1, y1, x2, y2, color=color)


def box(left: int, top: int, right: int, bottom: int, color: Color, solid: bool = False) -> Shape:
    return Shape(_BOX, _MAP, left, top, right, bottom, color=color, solid=solid)


def circle(x: int, y: int, radius_px: int, color: Color, solid: bool = False) -> Shape:
    return Shape(_CIRCLE, _MAP, x, y, radius_px=radius_px, color=color, solid=solid)


def label(x: int, y: int, text: str) -> Shape:
    """Text at a place on the map."""
    return Shape(_TEXT, _MAP, x, y, text=text)


def caption(row: int, text: str) -> Shape:
    """A line of text in the top left corner of the screen."""
    return Shape(_TEXT, _SCREEN, 8, 8 + 12 * row, text=text)
