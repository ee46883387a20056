"""A line's chance of winning, from its timeline and those of its opponents.

At each stage either side may attack, and its army arrives one stage later. The better an attack's odds are
then, the likelier it is to end the game. So a line is good if it is safe early and clearly ahead some time.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from broodcase.builds.item_counts import IS_FIGHTER_ITEM
from broodcase.game.arrays import Floats, Ints
from broodcase.game.items import ITEM_TYPES, ITEMS
from broodcase.game.tables import UNITS
from broodcase.lab.planning.compiling import compiled
from broodcase.lab.planning.economy import BASES, STAGES
from broodcase.lab.planning.fights import ARMY_SHAPE, muster, odds
from broodcase.lab.planning.skills import enemy_values

_STEEPNESS = 7  # an attack's chance to succeed is logistic in the log of its odds, with this slope
# The odds at which an attack is as likely as not to succeed, by the defender's bases. One base has a ramp.
_EVEN_ODDS = np.array([1.0, 1.4, 1.2, 1.1, 1.05, 1.0, 1.0])
_LOSING_RATE = 0.5  # the chance that an enemy who could win at some stage does so
_FIRST_ATTACK_STAGE = 5  # an earlier attack of the bot's own would be a gamble on a blind guess
# The forecast may be wrong for a whole game, so each is played out with the odds at these multiples.
_FORTUNES = np.array([1.2, 0.95, 0.7])
_WORKERS_WEIGHT = (
    0.4  # in a game that is open at the end, the odds are multiplied by this power of the lead in workers
)
_ATTACKING, _DEFENDING = 0, 1
_WORKERS = np.append(UNITS.is_worker[ITEM_TYPES] * [item.kind == "unit" for item in ITEMS], 0)
_ARMY_SUPPLY = np.append(UNITS.supply[ITEM_TYPES] * IS_FIGHTER_ITEM, 0) / 2


class Rival(NamedTuple):
    """An opponent, as the planner knows it."""

    timeline: Ints  # as `Economy.timeline` gives one
    ready_supply: int  # it attacks with no smaller army
    weight: float = 1


class Outlook(NamedTuple):
    """What a plan assumes. The forecast is only roughly right, so each plan takes other guesses."""

    values: Floats  # of the matchups, for the planned line's side
    caution: float = 1  # enemy attacks are taken to be this many times as strong
    winning_rate: float = (
        0.2  # the chance that the bot wins at a stage at which it could; lower is more patient
    )


class Prospects:
    """Judges timelines against some rivals: `Prospects(rivals, outlook).wins_by_stage(timeline).sum()`."""

    def __init__(self, rivals: Sequence[Rival], outlook: Outlook) -> None:
        self._outlook, self._values = outlook, enemy_values()
        self._own = np.zeros((STAGES, 2, *ARMY_SHAPE))
        self._armies = np.zeros((len(rivals), *self._own.shape))
        for rival, armies in zip(rivals, self._armies, strict=True):
            _muster_all(rival.timeline, self._values, armies)
        self._bases = np.array([rival.timeline[:, BASES] for rival in rivals])
        self._is_ready = np.array([army_supply(rival.timeline) >= rival.ready_supply for rival in rivals])
        self._workers = np.array([max(rival.timeline[-1] @ _WORKERS, 1) for rival in rivals])
        self._undecided = np.zeros(len(_FORTUNES))
        self._weights = np.array([rival.weight for rival in rivals]) / sum(rival.weight for rival in rivals)

    def wins_by_stage(self, timeline: Ints) -> Floats:
        """The chance of winning by an attack that sets out at each stage. The last has all later wins."""
        outlook, wins = self._outlook, np.zeros(STAGES)
        _muster_all(timeline, outlook.values, self._own)
        _play(
            *(self._own, timeline[:, BASES], self._armies, self._bases, self._is_ready, self._weights),
            *(outlook.values, self._values, outlook.caution, outlook.winning_rate),
            *((timeline[-1] @ _WORKERS / self._workers) ** _WORKERS_WEIGHT, self._undecided, wins),
        )
        return wins


def army_supply(timeline: Ints) -> Floats:
    """At each stage, as on screen."""
    supply: Floats = timeline @ _ARMY_SUPPLY
    return supply


@compiled
def _muster_all(timeline: Ints, values: Floats, armies: Floats) -> None:
    for stage in range(STAGES):
        muster(timeline[stage], False, values, armies[stage, _ATTACKING])
        muster(timeline[stage], True, values, armies[stage, _DEFENDING])


@compiled
def _play(
    own: Floats,
    own_bases: Ints,
    rivals: Floats,
    rival_bases: Ints,
    is_ready: np.ndarray,
    weights: Floats,
    own_values: Floats,
    values: Floats,
    caution: float,
    winning_rate: float,
    economic_leads: Floats,
    undecided: Floats,
    wins: Floats,
) -> None:
    last = STAGES - 1
    for number, rival in enumerate(rivals):
        undecided[:] = weights[number] / len(_FORTUNES)
        for stage in range(last):
            theirs = ours = 0.0
            if is_ready[number, stage]:
                theirs = caution * odds(
                    rival[stage, _ATTACKING], own[stage + 1, _DEFENDING], values, own_values
                )
            if stage >= _FIRST_ATTACK_STAGE:
                ours = odds(own[stage, _ATTACKING], rival[stage + 1, _DEFENDING], own_values, values)
            for game, fortune in enumerate(_FORTUNES):
                undecided[game] *= 1 - _LOSING_RATE * _success(theirs / fortune, own_bases[stage + 1])
                won = (
                    undecided[game] * winning_rate * _success(ours * fortune, rival_bases[number, stage + 1])
                )
                wins[stage] += won
                undecided[game] -= won
        ours = economic_leads[number] * odds(
            own[last, _ATTACKING], rival[last, _ATTACKING], own_values, values
        )
        for game, fortune in enumerate(_FORTUNES):
            wins[last] += undecided[game] * _success(ours * fortune, len(_EVEN_ODDS))


@compiled
def _success(attack_odds: float, bases: int) -> float:
    return 1 / (1 + (_EVEN_ODDS[min(bases, len(_EVEN_ODDS) - 1)] / attack_odds) ** _STEEPNESS)  # type: ignore[no-any-return]
