"""A scenario as a PettingZoo parallel environment. It needs the `pettingzoo` extra."""

from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from broodcase.config.scenarios import Scenario
from broodcase.errors import InputError
from broodcase.lab.environments.batched import BatchedEnv, BatchStep
from broodcase.lab.environments.kernels import CARRY_ON

ByAgent = dict[str, Any]


class ScenarioEnv(ParallelEnv):  # type: ignore[misc]
    """One game of a scenario as a PettingZoo `ParallelEnv`, on a new layout each time.

        env = ScenarioEnv("4-dragoons-v-6-zealots")
        observations, infos = env.reset(seed=0)

    An agent leaves when its unit dies. docs/environments.md lists the actions and observations.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "broodcase_v0", "render_modes": []}
    render_mode = None

    def __init__(
        self, scenario: Scenario | str | Path, *, step_frames: int = 8, self_play: bool = False
    ) -> None:
        self._games = games = BatchedEnv(
            scenario, 1, step_frames=step_frames, self_play=self_play, openings=1
        )
        self._rng = np.random.default_rng()
        self.possible_agents = [f"own_{index}" for index in range(games.own)]
        self.possible_agents += [f"enemy_{index}" for index in range(games.agents - games.own)]
        self.agents: list[str] = []
        self._columns = {agent: column for column, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(games.actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (games.features,), np.float32),
                action_mask=spaces.MultiBinary(games.actions),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[ByAgent, ByAgent]:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        step = self._games.reset(int(self._rng.integers(2**63)))
        self.agents = [agent for agent, column in self._columns.items() if step.alive[0, column]]
        return self._observations(step), {agent: {} for agent in self.agents}

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        if not self.agents:
            raise InputError("no game is under way: reset the environment")
        step = self._games.step([[actions.get(agent, CARRY_ON) for agent in self.possible_agents]])
        observations, reward = self._observations(step), float(step.rewards[0])
        columns = {agent: self._columns[agent] for agent in self.agents}
        rewards = {
            agent: reward if column < self._games.own else -reward for agent, column in columns.items()
        }
        terminated = {agent: bool(step.terminated[0] or not step.alive[0, c]) for agent, c in columns.items()}
        truncated = {agent: bool(step.truncated[0]) and not terminated[agent] for agent in columns}
        self.agents = [agent for agent in columns if not (terminated[agent] or truncated[agent])]
        return observations, rewards, terminated, truncated, {agent: {} for agent in columns}

    def _observations(self, step: BatchStep) -> ByAgent:
        return {
            agent: {
                "observation": step.observations[0, self._columns[agent]].copy(),
                "action_mask": step.masks[0, self._columns[agent]].astype(np.int8),
            }
            for agent in self.agents
        }
