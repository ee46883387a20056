"""The attributes that describe a case, each as a small whole number, and how unlike two values are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.tables import UNITS
from broodcase.game.threats import GROUND, MAX_LIFE, THREATS
from broodcase.navigation.influence import CELL_PX, MELEE_PX, RING_FRAMES, ROOM_PX, SIDE_CELLS, InfluenceMaps
from broodcase.navigation.settings import ADVANCE
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import length

Measure = Callable[[InfluenceMaps], NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Attribute:
    measure: Measure  # gives levels: [unit], [direction, unit] if it is faced, or [cell, unit] for a map
    unlikeness: Floats  # [level, level], from 0 to 1: one minus the similarity
    faced: bool = False  # it is told from the point of view of one move
    cells: int = 1


def _ordered(levels: int) -> Floats:
    steps = np.arange(levels, dtype=np.float32)
    result: Floats = np.abs(steps[:, None] - steps) / (levels - 1)
    return result


def _graded(measure: Measure, edges: Sequence[float], faced: bool = False) -> Attribute:
    """The level is the number of edges that the measure exceeds."""
    bounds = np.array(edges, np.float32).reshape(-1, *[1] * (1 + faced))
    return Attribute(
        lambda maps: (measure(maps) > bounds).sum(axis=0, dtype=np.uint8), _ordered(len(edges) + 1), faced
    )


def _named(measure: Measure, levels: int) -> Attribute:
    return Attribute(measure, 1 - np.eye(levels, dtype=np.float32))


def _bearing(vector: Callable[[InfluenceMaps], tuple[Floats, Floats]], degrees: Sequence[float]) -> Attribute:
    """The angle between the move and a vector, left or right alike. No vector at all is a right angle."""

    def away(maps: InfluenceMaps) -> Floats:
        x, y = vector(maps)
        scale = -1 / (length(x, y) + np.float32(1e-6))
        result: Floats = maps.east * (x * scale) + maps.south * (y * scale)
        return result

    return _graded(away, (-np.cos(np.radians(degrees))).tolist(), faced=True)


@cache
def _turned(directions: int, degrees: int) -> Ints:
    return (np.arange(directions) + round(degrees * directions / 360)) % directions


def _flank(polar: NDArray[Any], pick: np.ufunc) -> NDArray[Any]:
    """The lesser or the greater of what lies 45 degrees to either side, so that mirror images are alike."""
    result: NDArray[Any] = pick(polar[_turned(len(polar), 45)], polar[_turned(len(polar), -45)])
    return result


def _off_course(maps: InfluenceMaps) -> Floats:
    """Minus the cosine of the angle between the last move and the goal."""
    (x, y), actors = maps.heading, maps.actors
    lengths = length(x, y) * length(actors.goal_dx, actors.goal_dy)
    return -(x * actors.goal_dx + y * actors.goal_dy) / (lengths + np.float32(1e-6))


def _danger_ahead(maps: InfluenceMaps) -> Floats:
    """On the straight way to the goal."""
    towards = (maps.east * maps.actors.goal_dx + maps.south * maps.actors.goal_dy).argmax(axis=0)
    danger: Floats = maps.polar[0, towards, :, maps.actors.each].mean(axis=1)
    return danger


def _doing(maps: InfluenceMaps) -> Ints:
    """Moving, advancing, or attacking: since the last look, or for longer."""
    actors = maps.actors
    attack = actors.memory.action.take(actors.key) - len(maps.east)
    settled = actors.sight.frame - actors.memory.action_frame.take(actors.key) > maps.settings.period_frames
    return np.where(attack > ADVANCE, 2 + settled, attack == ADVANCE)


def _middle(weights: Floats | Bools, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    return (weights * x).sum(axis=0), (weights * y).sum(axis=0)


def _towards(maps: InfluenceMaps, neighbour: Ints) -> tuple[Floats, Floats]:
    enemies = maps.enemies
    seen = enemies.seen.any(axis=0)
    return enemies.of(enemies.dx, neighbour) * seen, enemies.of(enemies.dy, neighbour) * seen


def _closing_speed(maps: InfluenceMaps) -> Floats:
    enemies = maps.enemies
    x, y = _towards(maps, enemies.pressing)
    along = x * enemies.of(enemies.velocity_x, enemies.pressing)
    along += y * enemies.of(enemies.velocity_y, enemies.pressing)
    return -along / (length(x, y) + 1)


def _matchup(maps: InfluenceMaps) -> Ints:
    """The most pressing enemy: slow melee, quick melee, or ranged: less far than we, as far, further."""
    actors, enemies = maps.actors, maps.enemies
    its_range_px = enemies.of(enemies.range_px, enemies.pressing)
    lead_px = enemies.of(enemies.own_range_px, enemies.pressing) - its_range_px
    quick = enemies.of(UNITS.top_speed.take(enemies.type), enemies.pressing) > UNITS.top_speed[actors.type]
    return np.where(its_range_px <= MELEE_PX, quick, 2 + (lead_px <= 16) + (lead_px < -16))


def _hunted(maps: InfluenceMaps) -> Floats:
    """The share of its life that the unit would lose in 24 frames to the enemies that are after it."""
    actors, enemies = maps.actors, maps.enemies
    after_it = enemies.side.target.take(enemies.places) == actors.key
    share: Floats = (enemies.threat * after_it).sum(axis=0) * MAX_LIFE[actors.type] * 0.24 / actors.life
    return share


def _odds(maps: InfluenceMaps) -> Floats:
    """The life of the allies in sight, the unit's own included, over that of the threats."""
    friends = maps.actors.life + (maps.allies.life * maps.allies.seen).sum(axis=0)
    odds: Floats = friends / ((maps.enemies.life * maps.enemies.armed).sum(axis=0) + 1)
    return odds


def _lead_px(maps: InfluenceMaps) -> Floats:
    """How much nearer the unit is to the pressing enemy than its foremost ally."""
    allies = maps.allies
    x, y = _towards(maps, maps.enemies.pressing)
    theirs = np.where(allies.seen, length(allies.dx - x, allies.dy - y), 1000).min(axis=0)
    lead: Floats = theirs - length(x, y)
    return lead


def _frames_to_kill(maps: InfluenceMaps) -> Floats:
    enemies = maps.enemies
    return enemies.of(enemies.life / (enemies.damage_per_frame + np.float32(1e-3)), enemies.focus)


def _target_cell(maps: InfluenceMaps) -> Ints:
    x, y = maps.actors.goal_dx / CELL_PX, maps.actors.goal_dy / CELL_PX
    half = SIDE_CELLS // 2
    shrink = half / np.maximum(np.maximum(np.abs(x), np.abs(y)), half)
    return np.asarray((np.rint(x * shrink) + half) * SIDE_CELLS + np.rint(y * shrink) + half, np.intp)


def _cell_unlikeness() -> Floats:
    """The paper's four levels: equal, near, far apart, and influence against none."""
    damage = np.arange(_MOST_DAMAGE + 1)
    apart = np.abs(damage[:, None] - damage)
    return np.where((damage[:, None] > 0) != (damage > 0), 3, np.sign(apart) + (apart > 10)) / 3


def _target_unlikeness() -> Floats:
    x, y = np.divmod(np.arange(SIDE_CELLS**2), SIDE_CELLS)
    apart: Floats = np.hypot(x[:, None] - x, y[:, None] - y)
    return apart / float(apart.max())


def _type_unlikeness() -> Floats:
    """The mean of the relative differences in speed, health and range, and of whether only one flies."""
    traits = np.array([UNITS.top_speed, MAX_LIFE, THREATS.range_px[:, GROUND], UNITS.is_flyer], np.float32)
    a, b = traits[:, :, None], traits[:, None]
    unlikeness: Floats = (np.abs(a - b) / np.maximum(np.maximum(a, b), 1)).mean(axis=0)
    return unlikeness


def _last_quarter(maps: InfluenceMaps) -> Ints:
    result: Ints = np.maximum(maps.actors.memory.action.take(maps.actors.key), 0) * 4 // len(maps.east) % 4
    return result


def _ring(layer: int, ring: int) -> Attribute:
    return _graded(lambda maps: maps.polar[layer, :, ring], _INFLUENCE, faced=True)


def _on_course(ring: int) -> Attribute:
    return _graded(lambda maps: maps.polar[0, maps.course, ring, maps.actors.each], _INFLUENCE)


_MOST_DAMAGE = 127
_INFLUENCE = (0.004, 0.025, 0.08, 0.2, 0.45, 1.0, 2.2)
_COARSE = (35, 70, 110, 145)
# Melee; ranged and slow to fire, or to walk; ranged and quick to fire; ranged and fast.
_KIND = np.select(
    [THREATS.range_px.max(axis=1) <= MELEE_PX, UNITS.top_speed > 6, THREATS.cooldown_frames[:, GROUND] < 20],
    [0, 3, 2],
    1,
)

PAPER_ATTRIBUTES = {
    "ally map": Attribute(
        lambda maps: np.minimum(maps.square(maps.allies), _MOST_DAMAGE),
        _cell_unlikeness(),
        cells=SIDE_CELLS**2,
    ),
    "enemy map": Attribute(
        lambda maps: np.minimum(maps.square(maps.enemies), _MOST_DAMAGE),
        _cell_unlikeness(),
        cells=SIDE_CELLS**2,
    ),
    "accessibility map": Attribute(lambda maps: maps.square_access, _ordered(2), cells=SIDE_CELLS**2),
    "unit type": Attribute(lambda maps: maps.actors.type, _type_unlikeness()),
    "last action": Attribute(_last_quarter, np.array([np.roll([0, 0.5, 1, 0.5], turn) for turn in range(4)])),
    "target cell": Attribute(_target_cell, _target_unlikeness()),
}
ATTRIBUTES = {
    **PAPER_ATTRIBUTES,
    # The polar maps, read along the move and beside it.
    **{f"danger {ring + 1}": _ring(0, ring) for ring in range(len(RING_FRAMES))},
    **{f"fire {ring + 1}": _ring(1, ring) for ring in range(len(RING_FRAMES))},
    "safer flank": _graded(lambda maps: _flank(maps.polar[0, :, 2], np.minimum), _INFLUENCE, faced=True),
    "worse flank": _graded(lambda maps: _flank(maps.polar[0, :, 2], np.maximum), _INFLUENCE, faced=True),
    "room": Attribute(lambda maps: maps.room, _ordered(len(ROOM_PX)), faced=True),
    "flank room": Attribute(lambda maps: _flank(maps.room, np.minimum) // 2, _ordered(4), faced=True),
    "crowding": _graded(lambda maps: maps.crowding, (0.02, 0.2, 0.6), faced=True),
    # The move's angle to things.
    "to goal": _bearing(
        lambda maps: (maps.actors.goal_dx, maps.actors.goal_dy), (11.25, 22.5, 38, 56, 78, 102, 125, 150)
    ),
    "turn": _bearing(lambda maps: maps.heading, (11, 34, 56, 79, 101, 146)),
    "to threat": _bearing(
        lambda maps: _towards(maps, maps.enemies.pressing), (25, 50, 75, 100, 120, 140, 160)
    ),
    "to target": _bearing(lambda maps: _towards(maps, maps.enemies.nearest), (20, 45, 75, 105, 135, 160)),
    "to enemies": _bearing(
        lambda maps: _middle(
            maps.enemies.threat * (maps.enemy_speed + 0.5), maps.enemies.dx, maps.enemies.dy
        ),
        (30, 60, 85, 110, 135, 160),
    ),
    "to allies": _bearing(lambda maps: _middle(maps.allies.seen, maps.allies.dx, maps.allies.dy), _COARSE),
    "to open ground": _bearing(
        lambda maps: _middle(maps.room - np.float32(7), maps.east, maps.south), _COARSE
    ),
    # The unit and its situation, whichever way it faces.
    "danger here": _graded(lambda maps: maps.influence_here.sum(axis=0), _INFLUENCE),
    "danger around": _graded(lambda maps: maps.polar[0, :, 2].mean(axis=0), (0.02, 0.12, 0.3, 0.6, 1.2)),
    "best way out": _graded(lambda maps: maps.polar[0].sum(axis=1).min(axis=0), _INFLUENCE),
    "openness": _graded(lambda maps: maps.room.mean(axis=0, dtype=np.float32), (3.5, 4.7, 5.8, 6.8)),
    "goal distance": _graded(lambda maps: length(maps.actors.goal_dx, maps.actors.goal_dy), (80, 160, 300)),
    "off course": _graded(_off_course, (-0.9, -0.6, 0, 0.6)),
    "danger ahead": _graded(_danger_ahead, _INFLUENCE),
    **{f"danger {ring + 1} on course": _on_course(ring) for ring in range(len(RING_FRAMES))},
    "room on course": Attribute(
        lambda maps: maps.room[maps.course, maps.actors.each], _ordered(len(ROOM_PX))
    ),
    "speed": _graded(lambda maps: length(maps.actors.velocity_x, maps.actors.velocity_y), (1.5, 5.5)),
    "safety": _graded(lambda maps: maps.enemies.safety_px.min(axis=0), (-24, 0, 16, 36, 60, 90, 130)),
    "closing speed": _graded(_closing_speed, (-1, 1, 3)),
    "health": _graded(lambda maps: maps.actors.life / MAX_LIFE[maps.actors.type], (0.2, 0.45, 0.75)),
    "cooldown": _graded(lambda maps: maps.actors.cooldown, (3, 6, 9, 14, 21)),
    "shortfall": _graded(
        lambda maps: maps.enemies.of(maps.enemies.shortfall_px, maps.enemies.nearest),
        (-64, -28, 0, 20, 56, 112),
    ),
    "frames to kill": _graded(_frames_to_kill, (32, 70, 150)),
    "hunted": _graded(_hunted, (0, 0.15, 0.4)),
    "odds": _graded(_odds, (0.5, 0.85, 1.3, 2.2)),
    "lead": _graded(_lead_px, (-48, -12, 16, 64)),
    "company": _graded(lambda maps: maps.allies.seen.sum(axis=0), (0, 3, 7)),
    "doing": _named(_doing, 4),
    "matchup": _named(_matchup, 5),
    "kind": _named(lambda maps: _KIND.take(maps.actors.type), 4),
    "stance": _named(lambda maps: maps.actors.stance, len(Stance)),
}
