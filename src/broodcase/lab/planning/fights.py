"""The bot's forecast for whole armies on open ground, as a kernel that takes item counts.

It gives the odds of `FightEstimator`, from the same learned matchups, some hundred times as fast.
"""

import math
from itertools import takewhile

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.ids import TechType, UnitType
from broodcase.game.items import TECH_ITEMS, UNIT_ITEMS, UPGRADE_ITEMS
from broodcase.game.tables import FULL_HEALTH, UNITS
from broodcase.lab.planning.compiling import compiled
from broodcase.navigation.forecast import damage_per_frame, upgrades_in_a_fight
from broodcase.navigation.matchups import SIZES, UPGRADES, USUAL_HEALTH, Matchups

TYPES = list(Matchups.shipped().rows)  # that the forecast has learned, and so the planner can judge
# An army is [group, column], with a group for each type that it has. A group with no units ends it.
_TYPE, _UNITS, _WEAPONS, _ARMOUR, _LOG_GAIN, _SHARE = range(6)
ARMY_SHAPE = (len(TYPES) + 1, _SHARE + 1)

_LEVELS = 4
_MILITIA = 5  # workers that join the defence of a base
_BUNKER_CREW = 4
_WITHOUT_STIM = 0.8  # of a marine's strength
_FIXED_ATTACK, _FIXED_DEFENCE = 0.75, 0.75  # of its strength: what must dig in first, and a building
_TINY = 1e-3


def _levels(upgrade: int) -> list[int]:
    """The items of its three levels; -1 for those that do not exist."""
    return [UPGRADE_ITEMS[upgrade, n].index if (upgrade, n) in UPGRADE_ITEMS else -1 for n in (1, 2, 3)]


_MARINE, _BUNKER, _TANK, _SIEGED_TANK, _LURKER = (
    TYPES.index(kind)
    for kind in (
        *(UnitType.Terran_Marine, UnitType.Terran_Bunker, UnitType.Terran_Siege_Tank_Tank_Mode),
        *(UnitType.Terran_Siege_Tank_Siege_Mode, UnitType.Zerg_Lurker),
    )
)
_STIM, _SIEGE_MODE = (TECH_ITEMS[tech].index for tech in (TechType.Stim_Packs, TechType.Tank_Siege_Mode))
_ITEM = np.array([UNIT_ITEMS.get(kind, UNIT_ITEMS[TYPES[_TANK]]).index for kind in TYPES])
_HEALTH = FULL_HEALTH[TYPES].astype(np.float64)
_IS_WORKER, _IS_BUILDING = UNITS.is_worker[TYPES], UNITS.is_building[TYPES]
_WEAPON_ITEMS, _ARMOUR_ITEMS = (
    np.array([[*map(_levels, upgrades_in_a_fight(k))] for k in TYPES]).swapaxes(0, 1).copy()
)
_UPGRADE_ITEMS = np.array([_levels(upgrade) for upgrade in UPGRADES])
_BY_LEVEL = [bytes([level]) * 256 for level in range(_LEVELS)]
_DAMAGE = np.array(  # [attacker, weapon level, victim, armour level]
    [
        [[[damage_per_frame(a, v, up, armour) for armour in _BY_LEVEL] for v in TYPES] for up in _BY_LEVEL]
        for a in TYPES
    ]
)
_TYPE_COUNT = len(TYPES)
_GENERAL, _UPGRADE_TERMS = Matchups.shipped().constant_term, Matchups.shipped().terms - len(UPGRADES)


@compiled
def muster(counts: Ints, defends: bool, values: Floats, army: Floats) -> None:
    """Fill `army` with what fights, of these item counts. At home that includes buildings and some workers.

    `values` are those of the side's `Matchups`.
    """
    groups = 0
    for kind in range(_TYPE_COUNT):
        units = _fighting(counts, kind, defends)
        if units <= 0:
            continue
        gain = _FIXED_DEFENCE if _IS_BUILDING[kind] else 1.0
        gain *= _WITHOUT_STIM if kind == _MARINE and not counts[_STIM] else 1
        gain *= _FIXED_ATTACK if not defends and kind in (_SIEGED_TANK, _LURKER) else 1
        group = army[groups]
        group[_TYPE], group[_UNITS], group[_LOG_GAIN] = kind, units, math.log(gain)
        group[_WEAPONS], group[_ARMOUR] = (
            _level(counts, _WEAPON_ITEMS[kind]),
            _level(counts, _ARMOUR_ITEMS[kind]),
        )
        for upgrade in range(len(_UPGRADE_ITEMS)):
            group[_LOG_GAIN] += values[kind, _UPGRADE_TERMS + upgrade] * _level(
                counts, _UPGRADE_ITEMS[upgrade]
            )
        groups += 1
    army[groups, _UNITS] = 0


@compiled
def odds(own: Floats, enemy: Floats, own_values: Floats, enemy_values: Floats) -> float:
    """Of two armies that `muster` has filled."""
    size = math.log(max(min(_share_out(own), _share_out(enemy)), 1) / USUAL_HEALTH)
    size = min(max(size, SIZES[0]), SIZES[1])
    if not enemy[0, _UNITS] or not own[0, _UNITS]:
        return (own[0, _UNITS] + _TINY) / (enemy[0, _UNITS] + _TINY)  # type: ignore[no-any-return]
    return _strength(own, enemy, size, own_values) / _strength(enemy, own, size, enemy_values)


def health_shares(army: Floats) -> dict[int, float]:
    """By place in `TYPES`, for an army that `odds` has been asked about."""
    groups = takewhile(lambda group: group[_UNITS], army.tolist())
    return {int(group[_TYPE]): round(group[_SHARE], 3) for group in groups}


@compiled
def _fighting(counts: Ints, kind: int, defends: bool) -> int:
    units = int(counts[_ITEM[kind]])
    manned_bunkers = defends * min(counts[_ITEM[_BUNKER]], counts[_ITEM[_MARINE]] // _BUNKER_CREW)
    if kind == _BUNKER:
        return int(manned_bunkers)
    if kind == _MARINE:
        return int(units - _BUNKER_CREW * manned_bunkers)
    if kind in (_TANK, _SIEGED_TANK):
        return units * ((kind == _SIEGED_TANK) == (counts[_SIEGE_MODE] > 0))  # type: ignore[no-any-return]
    if _IS_WORKER[kind]:
        return defends * min(units, _MILITIA)
    return units * (defends or not _IS_BUILDING[kind])


@compiled
def _level(counts: Ints, items: Ints) -> int:
    level = 0
    for item in items:
        level += item >= 0 and counts[item] > 0
    return level


@compiled
def _share_out(army: Floats) -> float:
    """Note each group's share of the army's health, and return that health."""
    health, groups = 0.0, 0
    while army[groups, _UNITS]:
        army[groups, _SHARE] = army[groups, _UNITS] * _HEALTH[int(army[groups, _TYPE])]
        health += army[groups, _SHARE]
        groups += 1
    for group in range(groups):
        army[group, _SHARE] /= health
    return health


@compiled
def _strength(army: Floats, other: Floats, size: float, values: Floats) -> float:
    strength = _TINY
    for group in army:
        if not group[_UNITS]:
            break
        kind, damage = int(group[_TYPE]), 0.0
        terms = values[kind]
        log_gain = (
            group[_LOG_GAIN] + terms[_GENERAL] + size * (terms[_GENERAL + 1] + size * terms[_GENERAL + 2])
        )
        for ally in army:
            if not ally[_UNITS]:
                break
            term = 2 * _TYPE_COUNT + int(ally[_TYPE])
            log_gain += ally[_SHARE] * (terms[term] + size * terms[_TYPE_COUNT + term])
        for victim in other:
            if not victim[_UNITS]:
                break
            term = int(victim[_TYPE])
            log_gain += victim[_SHARE] * (terms[term] + size * terms[_TYPE_COUNT + term])
            damage += victim[_SHARE] * _DAMAGE[kind, int(group[_WEAPONS]), term, int(victim[_ARMOUR])]
        strength += group[_UNITS] * math.sqrt(damage * _HEALTH[kind]) * math.exp(log_gain)
    return strength
