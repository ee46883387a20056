"""Every attribute that the facets of formations may compare. Their levels are part of the file format.

They describe a whole army, and the enemies that it has in sight. None names a unit type.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broodcase.game.arrays import Bools, Floats
from broodcase.game.tables import UNITS, WEAPONS
from broodcase.game.threats import RADIUS_PX, THREATS
from broodcase.navigation.attribute import Attribute
from broodcase.navigation.fighting.attributes import graded, named
from broodcase.navigation.fighting.formations import FORMATION, OPTIONS, PARTS, Armies, Troops
from broodcase.navigation.surroundings import MELEE_PX, TOP_SPEED

Measure = Callable[[Armies], NDArray[Any]]

_SPLASHES = (WEAPONS.outer_splash_px[UNITS.ground_weapon] + WEAPONS.outer_splash_px[UNITS.air_weapon]) > 0
_RELOAD_FRAMES = THREATS.cooldown_frames.max(axis=1)
_UNSEEN = -1000  # the measure of enemies that are not in sight, which has a level of its own


def _for_each_candidate(measure: Measure) -> Callable[[Any], NDArray[Any]]:
    return lambda armies: np.broadcast_to(measure(armies), (OPTIONS.shape[1], len(armies.game)))


def _own(measure: Measure, edges: Sequence[float], unit: str = "") -> Attribute:
    return graded(_for_each_candidate(measure), edges, unit, FORMATION)


def _enemy(measure: Measure, edges: Sequence[float], unit: str = "") -> Attribute:
    attribute = _own(lambda armies: np.where(armies.sees, measure(armies), _UNSEEN), (_UNSEEN, *edges), unit)
    return replace(attribute, absent="none in sight")


def _part(options: NDArray[Any], names: Sequence[str]) -> Attribute:
    return named(_for_each_candidate(lambda _: options[:, None]), ("charge", *names), FORMATION)


def _by_type(troops: Troops, table: Floats | Bools) -> Floats:
    return troops.mean(table.take(troops.type))


def _melee_share(troops: Troops) -> Floats:
    return troops.mean(troops.reach_px <= MELEE_PX)


def _width(armies: Armies) -> Floats:
    """As a share of the width of one rank that stands shoulder to shoulder."""
    width: Floats = 2 * armies.own.spread(armies.offsets.imag) / armies.own.count
    return width / _by_type(armies.own, RADIUS_PX)


def _clearance_px(armies: Armies) -> Floats:
    ground, middle = armies.sight.ground, armies.own.middle
    return ground.clearance_px(ground.cells(middle.real, middle.imag))


def _speed_edge(armies: Armies) -> Floats:
    edge: Floats = _by_type(armies.own, TOP_SPEED) / (_by_type(armies.enemy, TOP_SPEED) + 0.01)
    return edge


FORMATION_ATTRIBUTES: dict[str, Attribute] = {
    # One formation.
    **{name: _part(options, list(PARTS[name])) for name, options in zip(PARTS, OPTIONS, strict=True)},
    "forms up": _part(OPTIONS[0] > 0, ["formation"]),
    # The army.
    "army size": _own(lambda a: a.own.count, (1, 3, 7, 12, 18)),
    "army melee": _own(lambda a: _melee_share(a.own), (0, 0.5, 0.99)),
    "army flyers": _own(lambda a: _by_type(a.own, UNITS.is_flyer), (0, 0.99)),
    "army range": _own(lambda a: a.own.mean(a.own.reach_px), (40, 90, 140, 180), "px"),
    "army mix": _own(lambda a: a.own.spread(a.own.reach_px), (8, 32), "px of range"),
    "army width": _own(_width, (0.5, 0.8, 1.3, 2)),
    "army depth": _own(lambda a: a.own.spread(a.offsets.real), (8, 20, 40), "px"),
    "army clearance": _own(_clearance_px, (64, 160, 300), "px"),
    # It and the enemies.
    "sighted": named(_for_each_candidate(lambda a: a.sees), ("no", "yes"), FORMATION),
    "enemy melee": _enemy(lambda a: _melee_share(a.enemy), (0, 0.5, 0.99)),
    "enemy splash": _enemy(lambda a: _by_type(a.enemy, _SPLASHES), (0, 0.5)),
    "enemy reload": _enemy(lambda a: _by_type(a.enemy, _RELOAD_FRAMES), (12, 18, 25), "frames"),
    "enemy approach": _enemy(lambda a: a.closing_speed, (0.5, 2.5, 4.5), "px a frame"),
    "army range lead": _enemy(
        lambda a: a.own.mean(a.own.reach_px) - a.enemy.mean(a.enemy.reach_px), (-80, -20, 20, 80), "px"
    ),
    "army speed edge": _enemy(_speed_edge, (0.8, 0.97, 1.1, 1.4)),
    "gap": _enemy(lambda a: a.gap_px, (30, 56, 90, 140), "px"),
}
