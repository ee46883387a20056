"""Lengths, angles, boxes and random numbers, computed as the game computes them."""

import numpy as np

from broodcase.engine.rules.state import ONE, Game, Unit

_SINES = np.round(ONE * np.sin(np.arange(256) * np.pi / 128)).astype(np.int16)
_TANGENTS = np.ceil(ONE * np.tan(np.arange(1, 64) * np.pi / 128))
_STEEPEST = int(_TANGENTS[-1]) + 1
_ANGLES = np.searchsorted(_TANGENTS, np.arange(_STEEPEST + 1)).astype(np.uint8)  # by slope in 256ths


def roll(g: Game, sides: int) -> int:
    """A random number from 0 to `sides` - 1."""
    g.random_state = (g.random_state * 1103515245 + 12345) & 0x7FFFFFFF
    return (g.random_state * sides) >> 31


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def length(dx: int, dy: int) -> int:
    """The game's estimate, which is within 8% of the truth."""
    long, short = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    if short <= long >> 2:
        return long
    return long - (long >> 4) - (long >> 6) + (short * 3 >> 3) + (short * 3 >> 8)


def direction(dx: int, dy: int) -> int:
    """The game rounds it towards the horizontal."""
    angle = 64 - int(_ANGLES[min((abs(dy) << 8) // abs(dx), _STEEPEST)]) if dx else 0
    if dy > 0:
        angle = 128 - angle
    return (-angle if dx < 0 else angle) & 255


def east(heading: int, distance: int) -> int:
    return int(_SINES[heading & 255]) * distance >> 8


def south(heading: int, distance: int) -> int:
    return east(heading - 64, distance)


def turn_between(start: int, end: int) -> int:
    """The shorter way round, from -128 to 127."""
    return ((end - start + 128) & 255) - 128


def turned(start: int, end: int, rate: int) -> int:
    return (start + clamp(turn_between(start, end), -rate, rate)) & 255


def gap(u: Unit, other: Unit) -> int:
    """Between the two boxes: what ranges are measured by."""
    a, b = u.kind, other.kind
    dx, dy = other.x - u.x, other.y - u.y
    return length(
        max(0, dx - a.right - b.left - 1, -dx - a.left - b.right - 1),
        max(0, dy - a.down - b.up - 1, -dy - a.up - b.down - 1),
    )


def gap_to_point(u: Unit, x: int, y: int) -> int:
    k = u.kind
    return length(x - clamp(x, u.x - k.left, u.x + k.right + 1), y - clamp(y, u.y - k.up, u.y + k.down + 1))


def overlaps(u: Unit, x: int, y: int, other: Unit) -> bool:
    """Whether `u` would overlap the other if it stood at x, y."""
    a, b = u.kind, other.kind
    dx, dy = other.x - x, other.y - y
    return (
        (dx <= a.right + b.left) & (-dx <= a.left + b.right) & (dy <= a.down + b.up) & (-dy <= a.up + b.down)
    )


def is_near(u: Unit, x: int, y: int, reach_px: int) -> bool:
    """On both axes, from the centre."""
    return max(abs(u.x - x), abs(u.y - y)) <= reach_px


def touches_box(u: Unit, left: int, top: int, right: int, bottom: int) -> bool:
    """Whether the unit's box shares a pixel with this one, whose right and bottom edges belong to it."""
    k = u.kind
    return (u.x - k.left <= right) & (u.x + k.right >= left) & (u.y - k.up <= bottom) & (u.y + k.down >= top)


def touches_square(u: Unit, x: int, y: int, reach_px: int) -> bool:
    """The area of a spell, which reaches a pixel less far to the east and south."""
    return touches_box(u, x - reach_px, y - reach_px, x + reach_px - 1, y + reach_px - 1)


def distance_to(u: Unit, x: int, y: int) -> int:
    """From the unit's centre."""
    return length(x - u.x, y - u.y)
