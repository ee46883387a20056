"""Every attribute that a facet may compare. The edges of their levels are part of the file format."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.tables import UNITS
from broodcase.game.threats import GROUND, MAX_LIFE, THREATS
from broodcase.navigation.attribute import Attribute, bearing, between, graded, named, ordered
from broodcase.navigation.influence import RING_FRAMES, ROOM_PX, InfluenceMaps
from broodcase.navigation.paper_attributes import PAPER_ATTRIBUTES
from broodcase.navigation.settings import ADVANCE
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import MELEE_PX, length


@cache
def _turned(directions: int, degrees: int) -> Ints:
    return (np.arange(directions) + round(degrees * directions / 360)) % directions


def _flank(polar: NDArray[Any], pick: np.ufunc) -> NDArray[Any]:
    """The lesser or the greater of what lies 45 degrees to either side, so that mirror images are alike."""
    result: NDArray[Any] = pick(polar[_turned(len(polar), 45)], polar[_turned(len(polar), -45)])
    return result


def _goal(maps: InfluenceMaps) -> tuple[Floats, Floats]:
    return maps.actors.goal_dx, maps.actors.goal_dy


def _velocity(maps: InfluenceMaps) -> tuple[Floats, Floats]:
    return maps.actors.velocity_x, maps.actors.velocity_y


def _drift(maps: InfluenceMaps) -> tuple[Floats, Floats]:
    return maps.actors.memory.drift_x[maps.actors.key], maps.actors.memory.drift_y[maps.actors.key]


def _pack(maps: InfluenceMaps) -> tuple[Floats, Floats]:
    return maps.pack


def _open_ground(maps: InfluenceMaps) -> tuple[Floats, Floats]:
    return _middle(maps.clearance_px - maps.clearance_px.mean(axis=0), maps.east, maps.south)


def _danger_ahead(maps: InfluenceMaps) -> Floats:
    """The enemies' mean influence along the move that points at the goal."""
    towards = (maps.east * maps.actors.goal_dx + maps.south * maps.actors.goal_dy).argmax(axis=0)
    danger: Floats = maps.polar[0, towards, :, maps.actors.each].mean(axis=1)
    return danger


def _doing(maps: InfluenceMaps) -> Ints:
    """0 moving, 1 advancing, 2 attacking since the last decision, 3 attacking for longer."""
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
    actors, enemies = maps.actors, maps.enemies
    its_range_px = enemies.of(enemies.range_px, enemies.pressing)
    quick = enemies.of(UNITS.top_speed.take(enemies.type), enemies.pressing) > UNITS.top_speed[actors.type]
    return matchups(its_range_px, enemies.lead_px, quick)


def matchups(its_range_px: Floats, lead_px: Floats, is_quicker: Bools) -> Ints:
    """Which of MATCHUP_NAMES an enemy is, to a unit that outranges it by `lead_px`."""
    return np.where(its_range_px <= MELEE_PX, is_quicker, 2 + (lead_px <= 16) + (lead_px < -16))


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


def _ring(layer: int, ring: int) -> Attribute:
    return graded(lambda maps: maps.polar[layer, :, ring], _INFLUENCE, faced=True)


def _on_course(layer: int, ring: int) -> Attribute:
    return graded(lambda maps: maps.polar[layer, maps.course, ring, maps.actors.each], _INFLUENCE)


_INFLUENCE = (0.004, 0.025, 0.08, 0.2, 0.45, 1.0, 2.2)
_CLEARANCE_PX = (0, 48, 96, 160, 240, 330, 440)
_COARSE = (35, 70, 110, 145)
COMPANY = (0, 3, 7)  # the edges of the number of allies in sight
MATCHUP_NAMES = "slower melee", "faster melee", "less range", "equal range", "more range"
KIND_NAMES = "melee", "slow to fire", "quick to fire", "fast", "flying"
KIND = np.select(  # by unit type
    [
        THREATS.range_px.max(axis=1) <= MELEE_PX,
        UNITS.is_flyer,
        UNITS.top_speed > 6,
        THREATS.cooldown_frames[:, GROUND] < 20,
    ],
    [0, 4, 3, 2],
    1,
)


ATTRIBUTES = {
    **PAPER_ATTRIBUTES,
    # The polar maps, read along the move and beside it. "danger" is the influence of all enemies, "fire" that
    # of the ranged ones and "blows" that of the melee ones; the number is the ring.
    **{f"danger {ring + 1}": _ring(0, ring) for ring in range(len(RING_FRAMES))},
    **{f"fire {ring + 1}": _ring(1, ring) for ring in range(len(RING_FRAMES))},
    **{f"blows {ring + 1}": _ring(2, ring) for ring in range(len(RING_FRAMES))},
    "safer flank": graded(lambda maps: _flank(maps.polar[0, :, 2], np.minimum), _INFLUENCE, faced=True),
    "worse flank": graded(lambda maps: _flank(maps.polar[0, :, 2], np.maximum), _INFLUENCE, faced=True),
    "room": Attribute(lambda maps: maps.room, ordered(len(ROOM_PX)), faced=True),
    "flank room": Attribute(lambda maps: _flank(maps.room, np.minimum) // 2, ordered(4), faced=True),
    "clearance": graded(lambda maps: maps.clearance_px, _CLEARANCE_PX, faced=True),
    "crowding": graded(lambda maps: maps.crowding, (0.02, 0.2, 0.6), faced=True),
    # The move's angle to things. "drift" is the unit's mean velocity over the last second, and the "pack" is
    # the middle of the enemies that are moving.
    "to goal": bearing(_goal, (11.25, 22.5, 38, 56, 78, 102, 125, 150)),
    "turn": bearing(_velocity, (11, 34, 56, 79, 101, 146)),
    "to threat": bearing(
        lambda maps: _towards(maps, maps.enemies.pressing), (25, 50, 75, 100, 120, 140, 160)
    ),
    "to target": bearing(lambda maps: _towards(maps, maps.enemies.nearest), (20, 45, 75, 105, 135, 160)),
    "to enemies": bearing(
        lambda maps: _middle(
            maps.enemies.threat * (maps.enemy_speed + 0.5), maps.enemies.dx, maps.enemies.dy
        ),
        (30, 60, 85, 110, 135, 160),
    ),
    "to allies": bearing(lambda maps: _middle(maps.allies.seen, maps.allies.dx, maps.allies.dy), _COARSE),
    "to open ground": bearing(_open_ground, _COARSE),
    "to drift": bearing(_drift, (20, 45, 70, 100, 135)),
    "to pack": bearing(_pack, (35, 60, 80, 100, 120, 145)),
    # The unit and its situation, whichever way it faces.
    "danger here": graded(lambda maps: maps.influence_here.sum(axis=0), _INFLUENCE),
    "danger around": graded(lambda maps: maps.polar[0, :, 2].mean(axis=0), (0.02, 0.12, 0.3, 0.6, 1.2)),
    "best way out": graded(lambda maps: maps.polar[0].sum(axis=1).min(axis=0), _INFLUENCE),
    "openness": graded(lambda maps: maps.room.mean(axis=0, dtype=np.float32), (3.5, 4.7, 5.8, 6.8)),
    "goal distance": graded(lambda maps: length(*_goal(maps)), (80, 160, 300)),
    "off course": between(_velocity, _goal),
    "pack to goal": between(_pack, _goal),
    "pack to open ground": between(_pack, _open_ground),
    "pack to course": between(_pack, _velocity),
    "pack distance": graded(lambda maps: length(*maps.pack), (90, 150, 210, 280, 380)),
    "pace": graded(lambda maps: length(*_drift(maps)), (2, 3.2, 4.4, 5.4)),
    "danger ahead": graded(_danger_ahead, _INFLUENCE),
    **{f"danger {ring + 1} on course": _on_course(0, ring) for ring in range(len(RING_FRAMES))},
    **{f"fire {ring + 1} on course": _on_course(1, ring) for ring in (0, 2)},
    "room on course": Attribute(lambda maps: maps.room[maps.course, maps.actors.each], ordered(len(ROOM_PX))),
    "clearance on course": graded(
        lambda maps: maps.clearance_px[maps.course, maps.actors.each], _CLEARANCE_PX
    ),
    "most clearance": graded(lambda maps: maps.clearance_px.max(axis=0), (130, 190, 260, 350, 460)),
    "safe clearance": graded(
        lambda maps: (maps.clearance_px * (maps.polar[0, :, 2] < 0.2)).max(axis=0), _CLEARANCE_PX
    ),
    "speed": graded(lambda maps: length(*_velocity(maps)), (1.5, 5.5)),
    "safety": graded(lambda maps: maps.enemies.safety_px.min(axis=0), (-24, 0, 16, 36, 60, 90, 130)),
    "closing speed": graded(_closing_speed, (-1, 1, 3)),
    "health": graded(lambda maps: maps.actors.life / MAX_LIFE[maps.actors.type], (0.2, 0.45, 0.75)),
    "cooldown": graded(lambda maps: maps.actors.cooldown, (3, 7, 11, 16, 22)),
    "shortfall": graded(
        lambda maps: maps.enemies.of(maps.enemies.shortfall_px, maps.enemies.nearest),
        (-64, -28, 0, 20, 56, 112),
    ),
    "frames to kill": graded(_frames_to_kill, (32, 70, 150)),
    "hunted": graded(_hunted, (0, 0.15, 0.4)),
    "odds": graded(_odds, (0.5, 0.85, 1.3, 2.2)),
    "lead": graded(_lead_px, (-48, -12, 16, 64)),
    "company": graded(lambda maps: maps.allies.seen.sum(axis=0), COMPANY),
    "doing": named(_doing, 4),
    "matchup": named(_matchup, 5),
    "kind": named(lambda maps: KIND.take(maps.actors.type), 5),
    "stance": named(lambda maps: maps.actors.stance, len(Stance)),
}
