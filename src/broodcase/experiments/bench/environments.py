"""Batched stepping from Python, with observations and 8 frames a step, beside SMAX."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from broodcase.config.scenarios import Scenario
from broodcase.experiments.bench import smax
from broodcase.experiments.bench.rows import Row, cpu_seconds, installed
from broodcase.lab.environments.batched import BatchedEnv

_BATCH_SIZES = 64, 128, 256, 1024  # each side is given its best
_TURNS = 9
_EPISODE_STEPS = 100  # as in SMAX


def run() -> Iterator[Row]:
    for units in 3, 5:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            ours, *peer = process.submit(_best_rates, units).result()
        work = f"{units} v {units} marines, random actions on both sides"
        yield Row(work, ours, "steps/s", "SMAX", max(peer, default=None))


def _best_rates(units: int) -> list[float]:
    """Ours, and SMAX's if it is installed. They take turns, since a machine's speed drifts by the second."""
    makers = [_episode, smax.rollout] if installed("jaxmarl") else [_episode]
    players = [maker(units, games) for games in _BATCH_SIZES for maker in makers]
    rates = np.median([list(map(_rate, players)) for _ in range(_TURNS)], axis=0)
    best: list[float] = rates.reshape(-1, len(makers)).max(axis=0).tolist()
    return best


def _rate(play: Callable[[], int]) -> float:
    steps: list[int] = []
    seconds = cpu_seconds(lambda: steps.append(play()), budget_seconds=0.05, rounds=1)
    return float(np.mean(steps)) / seconds


def _episode(units: int, games: int) -> Callable[[], int]:
    """The sides start in range of each other. A step that only restarts a game is timed, but not counted."""
    marines = [{"type": "marine", "count": units}]
    scenario = Scenario.model_validate(
        {
            "map": {"size": [32, 32]},
            "forces": [{"own": marines, "enemies": marines}],
            "layout": {"distance_px": 128},
            "frame_limit": 8 * _EPISODE_STEPS,
        }
    )
    environment = BatchedEnv(scenario, games, self_play=True)
    environment.reset(seed=0)
    actions = np.random.default_rng(0).integers(environment.actions, size=(_EPISODE_STEPS, games, 2 * units))

    def play() -> int:
        steps = map(environment.step, actions)
        return sum(games - int(np.count_nonzero(step.terminated | step.truncated)) for step in steps)

    return play
