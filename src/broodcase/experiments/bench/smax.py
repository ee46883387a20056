"""The peer of the environments: JaxMARL's SMAX on one core. It runs in a process of its own."""

import os
import sys
from collections.abc import Callable
from typing import Any

_STEPS = 16


def rollout(units: int, games: int) -> Callable[[], int]:
    """Marines on both sides, with observations and resets. One compiled call plays many steps."""
    os.environ["JAX_PLATFORMS"] = "cpu"
    if hasattr(os, "sched_setaffinity"):  # on one core, XLA loses no time to its thread pool
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    sys.stdout = sys.stderr  # jaxmarl prints as it is imported
    import jax
    from jaxmarl.environments.smax import SMAX

    environment = SMAX(num_allies=units, num_enemies=units)

    def step(carried: Any, drawn: Any) -> Any:
        keys, actions = drawn
        observations, state, rewards, done, _ = jax.vmap(environment.step)(
            keys, carried[1], dict(zip(environment.agents, actions, strict=True))
        )
        return (observations, state), (rewards, done)

    key = jax.random.PRNGKey(0)
    keys = jax.random.split(key, (_STEPS, games))
    actions = jax.random.randint(
        key, (_STEPS, environment.num_agents, games), 0, environment.num_ally_actions
    )
    start = jax.vmap(environment.reset)(keys[0])
    scan = jax.jit(lambda carried, drawn: jax.lax.scan(step, carried, drawn))

    def play() -> int:
        jax.block_until_ready(scan(start, (keys, actions)))
        return games * _STEPS

    return play
