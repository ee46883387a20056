"""Every attribute that the facets of a fighting base may compare. Their levels are part of the file format.

None names a unit type: units are told apart by range, speed, damage and cooldown, so cases carry over to
types that were never met. To add one, put it in `FIGHT_ATTRIBUTES` and name it in a facet.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broodcase.game.arrays import Floats, Ints
from broodcase.game.tables import UNITS
from broodcase.game.threats import GROUND, MAX_LIFE, THREATS
from broodcase.navigation.attribute import Attribute, ordered
from broodcase.navigation.attributes import COMPANY, KIND, KIND_NAMES, MATCHUP_NAMES, matchups
from broodcase.navigation.fighting.candidates import FightState
from broodcase.navigation.fighting.steps import EIGHTHS
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import FAR_PX, MELEE_PX

Measure = Callable[[FightState], NDArray[Any]]

_TINY = np.float32(1e-6)
_RANGE_PX = THREATS.range_px.max(axis=1).astype(np.float32)
_COOLDOWN_FRAMES = THREATS.cooldown_frames[:, GROUND].copy()
_HANDLING_NAMES = "melee", "quick gun", "slow gun", "gun that turns slowly", "fast", "flying"
_HANDLING = np.select(
    [
        UNITS.is_flyer,
        _RANGE_PX <= MELEE_PX,
        UNITS.top_speed > 6,
        UNITS.turn_rate < 20,
        THREATS.cooldown_frames.max(axis=1) < 20,
    ],
    [5, 0, 4, 3, 1],
    2,
)
_SAFETY_PX = -48, -20, 0, 20, 44, 72, 110
_ANGLE = -0.8, -0.3, 0.3, 0.8


def graded(measure: Measure, edges: Sequence[float], unit: str = "", candidate: str = "") -> Attribute:
    """An attribute whose level is the number of `edges` that its measure exceeds.

    The measure gives [unit], or [candidate, unit] if `candidate` names a kind of action.
    """
    return Attribute(measure, ordered(len(edges) + 1), edges=edges, candidate=candidate, unit=unit)


def named(measure: Measure, names: Sequence[str], candidate: str = "") -> Attribute:
    """An attribute whose measure is the place of one of these names. Any two are wholly unlike."""
    unlikeness, edges = 1 - np.eye(len(names), dtype=np.float32), range(len(names) - 1)
    return Attribute(measure, unlikeness, edges=edges, candidate=candidate, names=names)


def _share_of_best(values: Floats) -> Floats:
    share: Floats = values / (values.max(axis=0) + _TINY)
    return share


def _doing(situation: FightState) -> Ints:
    memory, steps, key = situation.memory, situation.steps, situation.key
    backwards = memory.heading_x.take(key) * steps.away_x + memory.heading_y.take(key) * steps.away_y > 0.5
    doing: Ints = np.where(backwards, 4, np.where(situation.order < 0, 2, situation.order))
    return doing


def _matchup(situation: FightState) -> Ints:
    enemies = situation.enemies
    pressing = enemies.pressing
    return matchups(enemies.range_px.take(pressing), enemies.lead_px.take(pressing), enemies.speed_edge < 1)


def _kiting(situation: FightState) -> Ints:
    enemies = situation.enemies
    is_melee = (enemies.range_px.take(enemies.pressing) <= MELEE_PX) & (enemies.least_safety_px < FAR_PX)
    kiting: Ints = (enemies.has_gun & is_melee) * (
        1 + (enemies.speed_edge > 0.87) + (enemies.speed_edge > 1.15)
    )
    return kiting


def _closing_speed(situation: FightState) -> Floats:
    enemies = situation.enemies
    speeds = (enemies.dx * enemies.velocity_x + enemies.dy * enemies.velocity_y) / enemies.distance_px
    closing: Floats = -(speeds * enemies.seen).take(enemies.pressing)
    return closing


def _vigour(situation: FightState) -> Floats:
    """The unit's health less the mean of its nearest allies'."""
    allies = situation.allies
    health = situation.sight.own.life.take(allies.places) / MAX_LIFE.take(allies.type)
    return allies.mean(situation.health - health)


def _outranged(situation: FightState) -> Floats:
    """The share of the threat that comes from enemies whom the unit outranges."""
    enemies = situation.enemies
    share: Floats = (enemies.threat * (enemies.lead_px > 16)).sum(axis=0) / (
        enemies.threat.sum(axis=0) + _TINY
    )
    return share


def _allied_range_px(situation: FightState) -> Floats:
    """By how much the unit's nearest allies outrange it."""
    return situation.allies.mean(_RANGE_PX.take(situation.allies.type) - _RANGE_PX.take(situation.type))


def _odds(situation: FightState) -> Floats:
    sight = situation.sight
    ours = situation.strength_near(sight.own, situation.allies.all_px)
    return ours / (situation.strength_near(sight.enemy, situation.enemies.all_px) + _TINY)


def _idle_frames(situation: FightState) -> Floats:
    """How long its weapon has been ready."""
    since_shot = situation.sight.frame - situation.memory.shot_frame.take(situation.key)
    idle: Floats = (since_shot - _COOLDOWN_FRAMES.take(situation.type)) * (situation.cooldown == 0)
    return idle


def _target_kind(situation: FightState) -> Ints:
    enemies = situation.enemies
    kind: Ints = enemies.armed * (1 + (enemies.threat > 0) * (1 + (enemies.range_px > MELEE_PX)))
    return kind


def _target_speed(situation: FightState) -> Floats:
    enemies = situation.enemies
    away: Floats = (enemies.dx * enemies.velocity_x + enemies.dy * enemies.velocity_y) / enemies.distance_px
    return away


def _swing(situation: FightState) -> Floats:
    """The cosine of the angle between each target and the present one; 0 if there is none."""
    enemies = situation.enemies
    x, y = enemies.dx / enemies.distance_px, enemies.dy / enemies.distance_px
    cosine: Floats = x * (x * enemies.is_aim).sum(axis=0) + y * (y * enemies.is_aim).sum(axis=0)
    return cosine


def _in_reach_worth(situation: FightState) -> Floats:
    """Each target's worth, as a share of the best among those that would not delay the shot."""
    worth = situation.booking.worth
    share: Floats = worth / ((worth * (situation.enemies.delay_frames < 2)).max(axis=0) + _TINY)
    return share


def _once(measure: Measure) -> Measure:
    """Attacks are valued twice, and only what is measured from the booked damage changes in between."""

    def kept(situation: FightState) -> NDArray[Any]:
        if measure not in situation.measured:
            situation.measured[measure] = measure(situation)
        return situation.measured[measure]

    return kept


def _target(measure: Measure, edges: Sequence[float], unit: str = "") -> Attribute:
    return graded(_once(measure), edges, unit, "attack")


def _booked(measure: Measure, edges: Sequence[float]) -> Attribute:
    return graded(measure, edges, "", "attack")


def _step(measure: Measure, edges: Sequence[float], unit: str = "") -> Attribute:
    return graded(measure, edges, unit, "step")


FIGHT_ATTRIBUTES: dict[str, Attribute] = {
    # The unit. The "pressing" enemy is the one that is closest to having it in range.
    "handling": named(lambda s: _HANDLING.take(s.type), _HANDLING_NAMES),
    "kind": named(lambda s: KIND.take(s.type), KIND_NAMES),
    "doing": named(_doing, ("attacking", "stepping", "advancing", "standing", "backing away")),
    "stance": named(lambda s: s.stance, [stance.name.lower() for stance in Stance]),
    "cooldown": graded(lambda s: s.cooldown, (0, 3, 6, 9, 12, 16, 22), "frames"),
    "idle": graded(_idle_frames, (6, 18, 48), "frames"),
    "health": graded(lambda s: s.health, (0.15, 0.3, 0.5, 0.75, 0.97)),
    "goal distance": graded(lambda s: s.goal_px, (48, 110, 180), "px"),
    # It and the enemies.
    "matchup": named(_matchup, MATCHUP_NAMES),
    "kiting": named(_kiting, ("no", "faster melee", "melee as fast", "slower melee")),
    "range lead": graded(
        lambda s: s.enemies.lead_px.take(s.enemies.pressing), (-48, -16, 16, 48, 100, 150), "px"
    ),
    "speed edge": graded(lambda s: s.enemies.speed_edge, (0.8, 0.97, 1.1, 1.4)),
    "safety": graded(lambda s: s.enemies.least_safety_px, _SAFETY_PX, "px"),
    "shortfall": graded(lambda s: s.enemies.least_shortfall_px, (-64, -28, 0, 20, 56, 112, 1000), "px"),
    "spare time": graded(lambda s: -s.enemies.delay_frames.min(axis=0), (-12, -3, 3, 9, 16, 26), "frames"),
    "closing speed": graded(_closing_speed, (-1, 1, 3), "px a frame"),
    "enemy cooldown": graded(
        lambda s: (s.sight.enemy.cooldown.take(s.enemies.places) * s.enemies.seen).take(s.enemies.pressing),
        (0, 6, 13),
        "frames",
    ),
    "hunted": graded(lambda s: 100 * s.hunted, (0, 0.5, 1, 2, 4), "% of life a frame"),
    "hunters": graded(lambda s: s.enemies.is_after_it.sum(axis=0), (0, 1, 2)),
    "danger": graded(lambda s: 100 * s.steps.danger_here / s.life, (0, 0.7, 1.5, 3, 6), "% of life a frame"),
    "outranged": graded(_outranged, (0.1, 0.9)),
    "odds": graded(_odds, (0.5, 0.8, 1.2, 2)),
    # It and its allies.
    "company": graded(lambda s: s.allies.count, COMPANY),
    "allied range": graded(_allied_range_px, (-12, 12), "px"),
    "vigour": graded(_vigour, (-0.4, -0.2, -0.05, 0.1)),
    "front": graded(lambda s: s.front_px, (-32, -8, 8, 32), "px"),
    "allies in range": graded(lambda s: s.allies.in_range, (0, 0.45, 0.85)),
    # One target. Damage that is booked on it counts as dealt.
    "target kind": named(_once(_target_kind), ("unarmed", "no threat", "melee", "ranged"), "attack"),
    "present target": named(lambda s: s.enemies.is_aim, ("no", "yes"), "attack"),
    "target hunts it": named(lambda s: s.enemies.is_after_it, ("no", "yes"), "attack"),
    "hits left": _booked(lambda s: s.booking.hits_left, (-1, 0, 1, 2, 3, 5, 8, 14)),
    "target health": _target(
        lambda s: s.enemies.due_life / MAX_LIFE.take(s.enemies.type), (0, 0.2, 0.45, 0.7, 0.95)
    ),
    "worth": _booked(_in_reach_worth, (0, 0.3, 0.5, 0.7, 0.85, 0.98, 1.02, 1.6)),
    "harm": _target(
        lambda s: _share_of_best(s.enemies.harm / MAX_LIFE.take(s.enemies.type)), (0.3, 0.6, 0.9)
    ),
    "allied hits": _booked(lambda s: s.booking.allied_hits, (0.3, 1.5, 2.5, 4.5)),
    "reachers": _target(lambda s: _share_of_best(s.enemies.reachers), (0.3, 0.6, 0.8, 0.98)),
    "target shortfall": _target(lambda s: s.enemies.shortfall_px, (-40, -12, 0, 12, 32, 72), "px"),
    "detour": _target(
        lambda s: s.enemies.shortfall_px - s.enemies.least_shortfall_px, (0, 8, 20, 40, 80), "px"
    ),
    "delay": _target(lambda s: s.enemies.delay_frames, (-6, 0, 4, 10), "frames"),
    "target speed": _target(_target_speed, (-1.5, 1.5), "px a frame away"),
    "swing": _target(_swing, (-0.01, 0.01, 0.7, 0.92), "cosine"),
    # One step, and the influence maps at the spot where it ends.
    "angle": named(
        lambda s: EIGHTHS.repeat(len(s.key), axis=1), ("away", "half away", "aside", "half in", "in"), "step"
    ),
    "relief": _step(
        lambda s: (s.steps.danger + _TINY) / (s.steps.danger_here + _TINY), (0.1, 0.5, 0.9, 1.1, 2)
    ),
    "safety there": _step(lambda s: s.steps.safety_px, _SAFETY_PX, "px"),
    "shortfall there": _step(lambda s: s.steps.shortfall_px, (-48, -16, 4, 28, 64), "px"),
    "room": _step(lambda s: s.steps.room, (1, 2)),
    "clearance": _step(lambda s: s.steps.clearance_px, (0, 48, 112, 208), "px"),
    "elbow room": _step(lambda s: s.steps.elbow_room_px, (-16, -4, 8, 28, 80), "px"),
    "to allies": _step(lambda s: s.steps.along(*s.allies.middle), _ANGLE, "cosine"),
    "to goal": _step(lambda s: s.steps.along(s.goal_dx, s.goal_dy), (-0.5, 0.1, 0.6, 0.9), "cosine"),
    "turn": _step(lambda s: s.steps.along(s.velocity_x, s.velocity_y), (-0.5, 0.3, 0.8), "cosine"),
}
