"""Training a scenario's learner and variants of it over several seeds, beside baselines."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import ValidationError

from broodcase.cbr.archive import Archive
from broodcase.config.loading import first_fault
from broodcase.config.managers import UserClass
from broodcase.config.scenarios import Scenario
from broodcase.config.studies import Baseline, StudyPlan, Variant, label_of
from broodcase.errors import InputError, blaming
from broodcase.experiments.study_results import Study
from broodcase.game.names import one_of
from broodcase.lab.jobs import Pool, Progress
from broodcase.lab.training import lessons, starting
from broodcase.lab.training.map_scenarios import read_scenario
from broodcase.lab.training.origins import portable
from broodcase.navigation.cases import NavigationCases
from broodcase.shipped import SHIPPED_BASES, is_bare_name

LEARNER = "learner"  # the name of the entrant that is the scenario's own learner
_CURVE_POINTS = 20
_USUAL_BASELINES = {
    "fighting": ("attack-move", "focus-fire", "full-micro", "fighting"),
    "navigating": ("random", "straight", "potential-field", "navigating"),
    "avoiding": ("random", "potential-field", "avoiding"),
}


class Entrant(NamedTuple):
    """One row of a study. It holds all that it needs, so it can run on any machine."""

    name: str
    scenario: Scenario
    variant: Variant | None = None  # None for a baseline, which does not learn
    policy: Baseline | None = None  # a script's name or a user's class
    base: Archive | None = None  # the one that a baseline plays, or that a variant starts from


class Task(NamedTuple):
    """One run of one entrant."""

    entrant: Entrant
    games: int | None  # to learn from; None for the scenario's
    score_games: int
    seed: int
    checkpoints: int = 0  # how often a learner is also scored on its way


def study(
    scenario: Scenario | str | Path,
    variants: Mapping[str, Any] | None = None,
    baselines: Sequence[Baseline | Path] | None = None,
    *,
    runs: int = 5,
    games: int | None = None,
    score_games: int = 200,
    checkpoints: int = 4,
    seed: int = 0,
    pool: Pool | None = None,
) -> Study:
    """What `broodcase study` does. `variants` join those of the scenario, and `baselines` replace its own.

        result = study("dragoon-mirror", {"slow": {"learner": {"rate": 0.005}}}, runs=3)
        print(result.table())

    Run number n has the seed `seed + n`, and in it every entrant is scored on the same fresh games.
    """
    if runs < 1 or score_games < 2 or (games is not None and games < 1):
        raise InputError("a study needs at least 1 run, 1 game to learn from and 2 to score on")
    if min(seed, checkpoints) < 0:
        raise InputError("seed and checkpoints must be 0 or more")
    rules = scenario if isinstance(scenario, Scenario) else read_scenario(scenario)
    tasks = tasks_for(entrants_of(rules, variants, baselines), runs, games, score_games, seed, checkpoints)
    return run_all(tasks, pool or Pool())


def entrants_of(
    scenario: Scenario, variants: Mapping[str, Any] | None, baselines: Sequence[Baseline | Path] | None
) -> list[Entrant]:
    """The learner, its variants and the baselines, each checked before any of them is run."""
    try:
        asked = StudyPlan.model_validate({"variants": variants or {}, "baselines": baselines})
    except ValidationError as errors:
        raise InputError(first_fault(errors)) from None
    scenario, plan = portable(scenario), scenario.study
    named = [
        each
        for each in (asked.baselines, plan.baselines, _USUAL_BASELINES[scenario.skill])
        if each is not None
    ]
    entrants: list[Entrant] = []
    for name, variant in ((LEARNER, Variant()), *plan.variants.items(), *asked.variants.items()):
        with blaming(f"variant {name!r}" if entrants else LEARNER):
            entrants.append(learner(name, scenario, variant))
    entrants += [baseline(scenario, each) for each in named[0]]
    names = [entrant.name for entrant in entrants]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two entrants are called {repeated[0]!r}")
    return entrants


def learner(name: str, scenario: Scenario, variant: Variant) -> Entrant:
    scenario = scenario.varied(variant)
    start = NavigationCases.read(variant.start).to_archive() if variant.start else None
    entrant = Entrant(name, scenario, variant, base=start)
    _first_base(entrant)
    return entrant


def baseline(scenario: Scenario, given: Baseline) -> Entrant:
    if isinstance(given, str) and is_bare_name(given):
        given = one_of("baseline", (*lessons.BASELINES, *(set(SHIPPED_BASES) & set(_USUAL_BASELINES))))(given)
    if isinstance(given, UserClass | type) or given in lessons.BASELINES:
        if not isinstance(given, str):
            lessons.score(given, scenario.model_copy(update={"frame_limit": 1}), 1, 0)
        return Entrant(label_of(given), scenario, policy=given)
    base = NavigationCases.load(given, scenario.user_attributes())
    return Entrant(f"shipped {given}" if given in SHIPPED_BASES else given, scenario, base=base.to_archive())


def tasks_for(
    entrants: Sequence[Entrant],
    runs: int,
    games: int | None,
    score_games: int,
    seed: int,
    checkpoints: int = 0,
) -> list[Task]:
    return [
        Task(entrant, games, score_games, seed + run, checkpoints)
        for entrant in entrants
        for run in range(runs)
    ]


def run_all(tasks: Sequence[Task], pool: Pool, on_result: Progress | None = None) -> Study:
    """The runs of one entrant must follow one another in `tasks`."""
    results = pool.map(_run, tasks, on_result)
    return Study(
        [
            {"scenario": task.entrant.scenario.name, "policy": task.entrant.name, "seed": task.seed} | result
            for task, result in zip(tasks, results, strict=True)
        ]
    )


def _run(task: Task) -> dict[str, Any]:
    entrant = task.entrant
    result: dict[str, Any] = {}
    with blaming(entrant.name):
        player = entrant.policy or _first_base(entrant)
        if entrant.variant and isinstance(player, NavigationCases):
            result = _learn(player, task)
        return result | _score(player, task)


def _score(player: NavigationCases | Baseline, task: Task) -> dict[str, Any]:
    scenario = task.entrant.scenario
    return lessons.summary(lessons.score(player, scenario, task.score_games, task.seed), scenario)


def _first_base(entrant: Entrant) -> NavigationCases:
    scenario, variant = entrant.scenario, entrant.variant
    overrides = starting.Overrides(variant.preset if variant else None)
    if entrant.base is None:
        return starting.new_base(scenario, overrides)
    base = NavigationCases.from_archive(entrant.base, scenario.user_attributes())
    if variant and variant.start:
        starting.adapt(base, variant.start, scenario, overrides, resume=False)
    return base


def _learn(base: NavigationCases, task: Task) -> dict[str, Any]:
    """Train the base. Its arrays come back beside the figures, as a task's result has no deeper arrays."""
    scenario, started = task.entrant.scenario, time.process_time()
    games = task.games or scenario.games_for(starting.preset_of(base.settings))
    points: list[tuple[float, ...]] = []
    checked: list[tuple[int, float]] = []
    checkpoints = min(task.checkpoints, games - 1)
    for ended in filter(None, lessons.train(base, scenario, games, task.seed)):
        size = len(base), base.coverage
        points += [(game.score, *size) for game in ended]
        passed = min(base.games * (checkpoints + 1) // games, checkpoints)
        if passed > len(checked) and len(base):
            paused = time.process_time()
            checked += [(base.games, _score(base, task)["score_mean"])] * (passed - len(checked))
            started += time.process_time() - paused
    if not len(base):
        raise InputError("no unit had anything to decide, so nothing was learned")
    stretches = np.array_split(np.array(points), min(_CURVE_POINTS, len(points)))
    curves, archive = np.array([stretch.mean(axis=0) for stretch in stretches]).T, base.to_archive()
    figures = {"cpu_seconds": time.process_time() - started, "curves": curves, "checkpoints": checked}
    stored = {"base": archive.settings} | {f"base {name}": array for name, array in archive.arrays.items()}
    return base.summary() | figures | stored
