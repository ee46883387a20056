"""How the bot's units really fare in matches, beside what the forecast expects of them.

The forecast is learned from pitched battles under attack-move. In a match, units kite, stim and arrive
strung out. So each battle of a league's matches is noted, and a ridge regression finds the correction for
each pair of an own and an enemy type. The planner and the bot's own forecast both use it.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.ids import UnitType
from broodcase.game.tables import UNITS
from broodcase.lab.planning.fights import ARMY_SHAPE, TYPES, health_shares, muster, odds
from broodcase.navigation.forecast import HAS_GUN
from broodcase.navigation.matchups import Matchups

Skills = Mapping[
    UnitType, Mapping[UnitType, float]
]  # by own and enemy type: a factor on the own one's strength

# Standard deviations, in log odds: of a battle's luck, and of what is due to an own type, an enemy type, the
# pair of them, and to being the attacker.
_LUCK, _OWN_TYPE, _ENEMY_TYPE, _PAIR, _ATTACKING = 0.55, 0.2, 0.2, 0.25, 0.2
_MOST_LOG_ODDS = 1.2  # a rout says no more than this
_SLIGHT_LOSS = 0.03  # is added to both sides' losses, so that a loss of nothing is no proof of endless odds
_LEAST_SHARE = 0.1  # a type that never had this share of an army's health gets no correction
_IS_CORRECTED = ~UNITS.is_worker[TYPES]  # whether workers took part in a battle is only a guess


class Battle(NamedTuple):
    """One fight in a match. The shares are of each army's health, by place in `TYPES`."""

    own_shares: dict[int, float]
    enemy_shares: dict[int, float]
    attacks: bool
    surprise: float  # the log of the odds that the losses imply, less that of the forecast's


def battle_of(counts: Sequence[Ints], attacks: bool, lost_shares: Floats, steering_gain: float) -> Battle:
    """From both sides' item counts as it began, and the share of its army that each lost."""
    values = own_values({}, steering_gain), enemy_values()
    own, enemy = np.zeros((2, *ARMY_SHAPE))
    muster(counts[0], not attacks, values[0], own)
    muster(counts[1], attacks, values[1], enemy)
    # Under the square law, both sides lose the same amount of the square of their strength.
    own_loss, enemy_loss = 1 - (1 - lost_shares.clip(0, 1)) ** 2 + _SLIGHT_LOSS
    implied, expected = np.clip(
        [math.log(enemy_loss / own_loss) / 2, math.log(odds(own, enemy, *values))],
        -_MOST_LOG_ODDS,
        _MOST_LOG_ODDS,
    )
    return Battle(health_shares(own), health_shares(enemy), attacks, round(float(implied - expected), 3))


def fitted(battles: Sequence[Battle]) -> Skills:
    """The corrections that these battles speak for."""
    if not battles:
        return {}
    own, enemy = np.zeros((2, len(battles), len(TYPES)))
    for number, battle in enumerate(battles):
        own[number, list(battle.own_shares)] = list(battle.own_shares.values())
        enemy[number, list(battle.enemy_shares)] = list(battle.enemy_shares.values())
    own_types, enemy_types = (
        np.flatnonzero((s.max(axis=0) >= _LEAST_SHARE) & _IS_CORRECTED) for s in (own, enemy)
    )
    own, enemy = own[:, own_types], enemy[:, enemy_types]
    pairs = (own[:, :, None] * enemy[:, None, :]).reshape(len(battles), -1)
    sides = np.array([[1 if battle.attacks else -1] for battle in battles])
    blocks = _OWN_TYPE * own, _ENEMY_TYPE * enemy, _PAIR * pairs, _ATTACKING * sides
    design, surprises = np.hstack(blocks), np.array([battle.surprise for battle in battles])
    weights = np.linalg.solve(design.T @ design + _LUCK**2 * np.eye(design.shape[1]), design.T @ surprises)
    of_own, of_enemy, of_pair, _ = np.split(weights, np.cumsum([block.shape[1] for block in blocks[:-1]]))
    logs = (
        _OWN_TYPE * of_own[:, None]
        + _ENEMY_TYPE * of_enemy
        + _PAIR * of_pair.reshape(len(own_types), len(enemy_types))
    )
    return {
        UnitType(TYPES[kind]): {
            UnitType(TYPES[foe]): round(math.exp(log), 2) for foe, log in zip(enemy_types, row, strict=True)
        }
        for kind, row in zip(own_types, logs, strict=True)
    }


def own_values(skills: Skills, steering_gain: float, guesses: Floats | float = 0) -> Floats:
    """The matchups' values for the bot's side. `guesses` are added to the log strength of each of `TYPES`."""
    matchups = Matchups.shipped().corrected(skills)
    values = matchups.values.astype(np.float64)
    values[:, matchups.constant_term] += np.log1p(steering_gain * np.take(HAS_GUN, TYPES)) + guesses
    return values


def enemy_values() -> Floats:
    return Matchups.shipped().values.astype(np.float64)
