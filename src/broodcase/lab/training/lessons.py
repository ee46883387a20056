"""Training a case base on a scenario, and scoring a policy on games that no training has seen."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import Any

import numpy as np

from broodcase.config.scenarios import Scenario, load_scenario, most_units
from broodcase.config.studies import Baseline, baseline_named
from broodcase.errors import unknown
from broodcase.lab.intervals import half_width, wilson
from broodcase.lab.training.baselines import SIMPLE_SCRIPTS
from broodcase.lab.training.embedded import Embedded
from broodcase.lab.training.games import GameResult, Games
from broodcase.lab.training.origins import record_run
from broodcase.lab.training.runner import Policy, rounds
from broodcase.lab.training.user_policies import UserPolicy
from broodcase.lab.training.world import Engine
from broodcase.navigation import presets
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.learning import FightLearner
from broodcase.navigation.fighting.scripts import SCRIPTS, Script
from broodcase.navigation.navigator import Navigator
from broodcase.navigation.steerers import steerer_for
from broodcase.shipped import SHIPPED_BASES, is_bare_name

BASELINES = ("random", "target-only", *SIMPLE_SCRIPTS, *SCRIPTS)
_UNITS_AT_ONCE = 512  # enough that NumPy's overhead per call hardly counts
# Games that run side by side cannot learn from each other's ends, so a run is split into at least this many
# generations, one after another, as long as each still has _FEW_GAMES, which cost hardly more than one.
_GENERATIONS, _FEW_GAMES = 4, 8
_FIGHT_GENERATIONS = 12  # for a fighting base, which must see whole fights while it imitates
_LEAST_TRACE_STEPS = 6  # a batch holds this many steps of each unit, so that traces have something to follow
_FIGHTERS_AT_ONCE = 2048  # for a fighting base, whose learning needs no batch of steps
_TRAINING, _SCORING = range(2)


def train(
    base: NavigationCases,
    scenario: Scenario,
    games: int,
    seed: int,
    engine: Engine = Embedded,
    only: str | None = None,
) -> Iterator[list[GameResult]]:
    """Go on until the base has learned from `games` games in all.

    It yields the games that have just ended, at moments when the base is whole and may be saved.
    With `only`, a fighting base revises its formations and just those cases in which that attribute applies.
    """
    if base.games >= games:
        return
    record_run(base, scenario, seed)
    seeds = _seeds(seed, _TRAINING, base.games)
    batch_steps = base.settings.batch_steps
    units = _UNITS_AT_ONCE if batch_steps == 1 else min(batch_steps // _LEAST_TRACE_STEPS, _UNITS_AT_ONCE)
    if base.settings.by_candidates:
        units, seeds = _FIGHTERS_AT_ONCE, (each for once in seeds for each in (once, once))  # mirrored pairs
    most = _FIGHT_GENERATIONS if base.settings.by_candidates else _GENERATIONS
    generations = min(max(games // _FEW_GAMES, 1), most)
    field = Games(scenario, games_at_once(scenario, -(-games // generations), units), seed, engine)
    navigator = steerer_for(
        base, field.keys, np.random.default_rng([seed, _TRAINING, base.games]), learning=True
    )
    learner = navigator.learner
    assert learner is not None
    if only and isinstance(learner, FightLearner):
        learner.learn_only(learner.table.cells_with(only))
    learner.progress = base.games / games
    for outcomes in rounds(field, navigator, seeds):
        outcomes = outcomes[: games - base.games]
        base.games += len(outcomes)
        begun = field.frame[field.running].sum() / scenario.frame_limit
        learner.progress = min((base.games + begun) / games, 1)
        if base.games == games:
            learner.finish()
        elif learner.has_batch:
            learner.learn()
        yield outcomes
        if base.games == games:
            return


def trained(
    base: NavigationCases, scenario: Scenario, games: int, seed: int, engine: Engine = Embedded
) -> NavigationCases:
    for _ in train(base, scenario, games, seed, engine):
        pass
    return base


def score(
    player: NavigationCases | Baseline,
    scenario: Scenario,
    games: int,
    seed: int,
    engine: Engine = Embedded,
    watch: Callable[[Games, Policy, list[GameResult]], None] | None = None,
) -> list[GameResult]:
    """Play a case base with learning off, or a baseline. A class is a user's policy.

    A string is a script's name, a shipped base, a base's file or `mine.py:Policy`.

    `watch` is called after each round of orders.
    """
    field = Games(scenario, games_at_once(scenario, games), seed, engine)
    policy = _policy(player, field, seed, engine)
    outcomes: list[GameResult] = []
    for ended in rounds(field, policy, scoring_seeds(seed, games)):
        outcomes += ended
        if watch:
            watch(field, policy, outcomes)
    return outcomes


def summary(outcomes: Sequence[GameResult], scenario: Scenario) -> dict[str, Any]:
    """The mean score with its 95% interval and, for a fight, the win rate: what `replay --json` prints."""
    scores = [outcome.score for outcome in outcomes]
    figures = {
        "games": len(scores),
        "score_mean": float(np.mean(scores)),
        "score_ci95": half_width(scores),
        "frames_mean": float(np.mean([outcome.frames for outcome in outcomes])),
    }
    if not scenario.fights:
        return figures
    wins = sum(outcome.won for outcome in outcomes)
    return figures | {"win_rate": wins / len(scores), "win_ci95": wilson(wins, len(scores))}


def _policy(player: NavigationCases | Baseline, field: Games, seed: int, engine: Engine) -> Policy:
    rng = np.random.default_rng([seed, _SCORING])
    player = baseline_named(player, None) if isinstance(player, str) else player
    if isinstance(player, str) and (player in SHIPPED_BASES or not is_bare_name(player)):
        player = NavigationCases.load(player, field.scenario.user_attributes())
    if isinstance(player, NavigationCases):
        return steerer_for(player, field.keys, rng)
    if not isinstance(player, str):
        return UserPolicy(player, field, rng)
    if player in SCRIPTS:
        return Script(SCRIPTS[player], field.keys)
    if player in SIMPLE_SCRIPTS:
        return SIMPLE_SCRIPTS[player](field, rng)
    base = NavigationCases(presets.paper(enemies=False, targets=True))
    if player == "random":  # with one case, whose values are all equal
        base.retain(np.zeros((1, 1), np.uint8))
    elif player == "target-only":
        lesson = load_scenario("target-approximation")
        trained(base, lesson, lesson.games_for("paper"), seed, engine)
    else:
        raise unknown("policy", player, BASELINES)
    return Navigator(base, field.keys, rng)


def games_at_once(scenario: Scenario, most: int, units: int = _UNITS_AT_ONCE) -> int:
    own = np.average(
        [most_units(f.own) for f in scenario.forces], weights=[f.weight for f in scenario.forces]
    )
    return min(most, max(int(units / own), 1))


def scoring_seeds(seed: int, games: int) -> Iterator[int]:
    return islice(_seeds(seed, _SCORING, 0), games)


def _seeds(seed: int, purpose: int, first: int) -> Iterator[int]:
    """No seed for training is ever one for scoring."""
    return ((seed << 33) + 2 * game + purpose for game in count(first))
