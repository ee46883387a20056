"""Batched stepping from Python, with observations and 8 frames a step, beside SMAX."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from broodcase.config.scenarios import Scenario
from broodcase.experiments.bench import smax
from broodcase.experiments.bench.rows import Row, cpu_seconds, installed
from broodcase.lab.environments.batched import BatchedEnv

_BATCH_SIZES = 16, 64, 256, 1024  # each side is given its best
_EPISODE_STEPS = 100  # as in SMAX


def run() -> Iterator[Row]:
    for units in 3, 5:
        peer = None
        if installed("jaxmarl"):
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                peer = max(process.submit(smax.steps_per_second, units, _BATCH_SIZES).result().values())
        ours = max(steps_per_second(units, games) for games in _BATCH_SIZES)
        yield Row(f"{units} v {units} marines, random actions on both sides", ours, "steps/s", "SMAX", peer)


def steps_per_second(units: int, games: int) -> float:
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
    restarts = []

    def episode() -> None:
        steps = map(environment.step, actions)
        restarts.append(sum(int(np.count_nonzero(step.terminated | step.truncated)) for step in steps))

    seconds = cpu_seconds(episode)
    return (games * _EPISODE_STEPS - float(np.mean(restarts))) / seconds
