"""Asking two navigation bases about the same moments of a scenario's games."""

import copy
from typing import NamedTuple

import numpy as np

from broodcase.config.scenarios import Scenario
from broodcase.errors import InputError
from broodcase.game.arrays import Ints
from broodcase.game.ids import UnitType
from broodcase.game.names import plain_name
from broodcase.game.threats import MAX_LIFE
from broodcase.lab.comparing.tally import Answers, Words, ranges
from broodcase.lab.training import lessons
from broodcase.lab.training.behaviours import distances_px
from broodcase.lab.training.embedded import Embedded
from broodcase.lab.training.games import Games
from broodcase.lab.training.runner import rounds
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.case_fighter import CaseFighter
from broodcase.navigation.fighting.steps import EIGHTHS
from broodcase.navigation.navigator import Navigator
from broodcase.navigation.orders import Orders
from broodcase.navigation.settings import ATTACKS
from broodcase.navigation.sight import Sight
from broodcase.navigation.stance import Stance
from broodcase.navigation.steerers import steerer_for

MOST_DECISIONS = 100_000  # under each base's steering; further games would only cost memory
_STEPS = "step away", "step half away", "step aside", "step half in", "step in"
_TYPES = np.array([plain_name(kind.name) for kind in UnitType])
_STANCES = np.array([stance.name.lower() for stance in Stance])
_TURNS = np.array(["move", "move up to 45° off that", "move up to 90° off that", "move over 90° off that"])


class _Chosen(NamedTuple):
    """The best action of each deciding unit."""

    places: Ints
    action: Words
    detail: Ints  # an attack's target, a step's number, or a move's bearing in degrees


def ask_navigation(
    first: NavigationCases, second: NavigationCases, scenario: Scenario, games: int, seed: int
) -> Answers:
    """Each base steers the same games, while the other is asked what it would do in its place."""
    if first.settings.by_candidates != second.settings.by_candidates:
        raise InputError("one chooses among targets and steps, and the other among compass moves")
    asked = []
    for order in 1, -1:
        field = Games(scenario, lessons.games_at_once(scenario, games), seed, Embedded)
        pair = _SteererAndShadow((first, second), order, field.keys, seed)
        for _ in rounds(field, pair, lessons.scoring_seeds(seed, games)):
            if pair.decisions >= MOST_DECISIONS:
                break
        asked += pair.asked
    if not asked:
        raise InputError("no unit had anything to decide")
    ours, theirs, traits = zip(*asked, strict=True)
    joined = {name: np.concatenate([each[name] for each in traits]) for name in traits[0]}
    return Answers(np.concatenate(ours), np.concatenate(theirs), joined)


class _SteererAndShadow:
    """A `runner.Policy` in which one base steers, and the other decides from a copy of its memory."""

    def __init__(
        self, bases: tuple[NavigationCases, NavigationCases], order: int, keys: int, seed: int
    ) -> None:
        self._both = [steerer_for(base, keys, np.random.default_rng(seed)) for base in bases]
        self._steerer, self._shadow = self._both[::order]
        self.period_frames = self._steerer.period_frames
        self.asked: list[Answers] = []
        self.decisions = 0

    def observe(self, sight: Sight) -> None:
        self._steerer.observe(sight)

    def release(self, keys: Ints, final: bool) -> None:
        for steerer in self._both:
            steerer.release(keys, final)

    def interrupt(self, keys: Ints) -> None:
        self._steerer.interrupt(keys)

    def act(self, sight: Sight) -> Orders:
        self._shadow.memory = copy.deepcopy(self._steerer.memory)
        self._shadow.latest = self._steerer.latest = None
        self._shadow.act(sight)
        orders = self._steerer.act(sight)
        if self._shadow.latest is not None and self._steerer.latest is not None:
            ours, theirs = map(_best, self._both)
            places, mine, its = np.intersect1d(ours.places, theirs.places, return_indices=True)
            words = _beside(_Chosen(*(c[mine] for c in ours)), _Chosen(*(c[its] for c in theirs)))
            self.asked.append(Answers(ours.action[mine], words, _traits(sight, places)))
            self.decisions += len(places)
        return orders


def _best(steerer: Navigator | CaseFighter) -> _Chosen:
    """Ties go to the first action, so that equal bases never differ."""
    if isinstance(steerer, Navigator):
        assert steerer.latest is not None
        choice, directions = steerer.latest, steerer.settings.directions
        best = np.where(choice.allowed, choice.values, -np.inf).argmax(axis=0)
        names = np.array(["move"] * directions + list(ATTACKS))
        return _Chosen(choice.maps.actors.places, names[best], best * 360 // directions * (best < directions))
    assert steerer.latest is not None
    situation, rows, best = steerer.latest.situation, steerer.latest.candidates.rows, steerer.latest.chosen
    names = np.array([kind for kind, its in rows.items() for _ in range(its.start, its.stop)], "U24")
    numbers = np.concatenate([np.arange(its.stop - its.start) for its in rows.values()])
    if "step" in rows:
        names[rows["step"]] = np.take(_STEPS, EIGHTHS[:, 0].astype(np.intp))
    return _Chosen(situation.places, names[best], numbers[best])


def _beside(first: _Chosen, second: _Chosen) -> Words:
    """The second's actions, with words added where one is of the first's kind and yet not the same."""
    apart = (first.action == second.action) & (first.detail != second.detail)
    off = np.abs((first.detail - second.detail + 180) % 360 - 180)
    other = np.where(
        second.action == "attack", "attack another", np.char.add(second.action, ", the other way")
    )
    other = np.where(second.action == "move", _TURNS[np.searchsorted((0, 45, 90), off)], other)
    return np.where(apart, other, second.action)


def _traits(sight: Sight, places: Ints) -> dict[str, Words]:
    own, enemy, game = sight.own, sight.enemy, places // sight.own.key.shape[1]
    types, seen = own.type.take(places), enemy.visible[game]
    hunters = ((enemy.target[game] == own.key.take(places)[:, None]) & seen).sum(axis=1)
    nearest_px = np.where(seen, distances_px(own, places, enemy), np.inf).min(axis=1)
    return {
        "type": _TYPES[types],
        "stance": _STANCES[sight.stance.take(places)],
        "health": ranges(100 * own.life.take(places) / MAX_LIFE[types], (33, 66), "%"),
        "cooldown": ranges(own.cooldown.take(places), (4, 12), "frames"),
        "the nearest enemy at": ranges(nearest_px, (64, 128, 192, 288), "px"),
        "attackers": np.array(["none", "one", "several"])[hunters.clip(max=2)],
    }
