"""The course of training that makes the shipped fighting base."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from broodcase.game.threats import GROUND, THREATS
from broodcase.lab.training.armies import Draft, training_scenario
from broodcase.lab.training.even_fights import evened
from broodcase.lab.training.games import GameResult
from broodcase.lab.training.lessons import train
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.surroundings import MELEE_PX

_GAMES_PER_STAGE = 4000
_HAS_GUN = THREATS.range_px.max(axis=1) > MELEE_PX
_IS_MELEE = ~_HAS_GUN & (THREATS.damage[:, GROUND] > 0)


class _Phase(NamedTuple):
    """A part of the course. Those with `only` are played on fights that are near to even."""

    until_games: int
    only: str | None = None  # as `lessons.train` takes it
    suits: Callable[[Draft], bool] = bool


def _is_an_army(draft: Draft) -> bool:
    return sum(draft.own.values()) >= 3


def _has_guns_against_melee(draft: Draft) -> bool:
    guns = sum(count for kind, count in draft.own.items() if _HAS_GUN[kind])
    melee = sum(count for kind, count in draft.mix.items() if _IS_MELEE[kind])
    return guns >= 0.5 * sum(draft.own.values()) and melee >= 0.7 * sum(draft.mix.values())


# Learning everything at once stops paying, as the noise in the values grows as fast as what is learned. The
# later phases each revise a few hundred cases, on the fights in which those matter most.
_COURSE = (
    _Phase(160_000),
    _Phase(172_000, "forms up", _is_an_army),
    _Phase(184_000, "kiting", _has_guns_against_melee),
)
SHIPPED_GAMES = _COURSE[-1].until_games


def train_on_random_armies(base: NavigationCases, seed: int) -> Iterator[list[GameResult]]:
    """As `lessons.train`, but with other armies and another map for every few thousand games."""
    origins = base.origins
    for until_games, only, suits in _COURSE:
        while base.games < until_games:
            stage, base.origins = base.games // _GAMES_PER_STAGE, origins  # it records only its last stage
            stage_end = (stage + 1) * _GAMES_PER_STAGE
            scenario = training_scenario(
                seed, stage, partial(evened, games=1, seed=stage) if only else None, suits
            )
            for outcomes in train(base, scenario, stage_end if only else until_games, seed, only=only):
                yield outcomes
                if base.games >= stage_end:
                    break
