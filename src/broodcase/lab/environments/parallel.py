"""A scenario as a PettingZoo parallel environment. It needs the `pettingzoo` extra."""

import copy
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from broodcase.config.scenarios import Scenario
from broodcase.errors import InputError, unknown
from broodcase.game.arrays import Floats
from broodcase.lab.environments import rendering
from broodcase.lab.environments.batched import BatchedEnv, BatchStep
from broodcase.lab.environments.kernels import CARRY_ON

ByAgent = dict[str, Any]
_RENDER_MODES = ["rgb_array", "ansi"]


class ScenarioEnv(ParallelEnv):  # type: ignore[misc]
    """One game of a scenario as a PettingZoo `ParallelEnv`, on a new layout each time.

        env = ScenarioEnv("4-dragoons-v-6-zealots")
        observations, infos = env.reset(seed=0)

    An agent leaves when its unit dies, unless `keep_dead` is set: then all stay to the end, as in SMAC.
    With `flat`, an observation is a plain array, and the action mask is in the infos.
    docs/environments.md lists the actions, the observations and the state.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "broodcase_v0", "render_modes": _RENDER_MODES}

    def __init__(
        self,
        scenario: Scenario | str | Path,
        *,
        step_frames: int = 8,
        self_play: bool = False,
        keep_dead: bool = False,
        flat: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise unknown("render_mode", render_mode, _RENDER_MODES)
        self._games = games = BatchedEnv(
            scenario, 1, step_frames=step_frames, self_play=self_play, openings=1
        )
        self._keep_dead, self._flat, self.render_mode = keep_dead, flat, render_mode
        # Vector wrappers pickle an environment to copy it, so no generator is made before the first reset.
        self._rng: np.random.Generator | None = None
        self.possible_agents, self.action_names = games.unit_names[: games.agents], games.action_names
        self.agents: list[str] = []
        self._columns = {agent: column for column, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(games.actions) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.state_space = spaces.Box(-1, 1, (games.state_features,), np.float32)

    def _new_observation_space(self) -> spaces.Box | spaces.Dict:
        box = spaces.Box(-1, 1, (self._games.features,), np.float32)
        mask = spaces.MultiBinary(self._games.actions)
        return box if self._flat else spaces.Dict(observation=box, action_mask=mask)

    def __copy__(self) -> Self:
        """A copy that shared the game would be of no use."""
        return copy.deepcopy(self)

    def observation_space(self, agent: str) -> spaces.Box | spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def state(self) -> Floats:
        """Every unit, whatever the fog. It lies in `state_space`."""
        state: Floats = self._games.state()[0]
        return state

    def render(self) -> rendering.Picture | str | None:
        games = self._games
        if self.render_mode == "ansi":
            return rendering.text(games.unit_names, games.batch.units[0], int(games.batch.number[0]))
        return games.render() if self.render_mode else None

    def reset(self, seed: int | None = None, options: object = None) -> tuple[ByAgent, ByAgent]:
        if seed is not None or self._rng is None:
            self._rng = np.random.default_rng(seed)
        step = self._games.reset(int(self._rng.integers(2**63)))
        self.agents = [agent for agent, column in self._columns.items() if self._stays(step, column)]
        return self._observe(step)

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        if not self.agents:
            if actions or self._rng is None:
                raise InputError("no game is under way: reset the environment")
            return {}, {}, {}, {}, {}  # SuperSuit's black_death takes this step to learn that all are done
        step = self._games.step([[actions.get(agent, CARRY_ON) for agent in self.possible_agents]])
        (observations, infos), reward = self._observe(step), float(step.rewards[0])
        rewards, terminated, truncated = {}, {}, {}
        for agent in self.agents:
            side = int(self._columns[agent] >= self._games.own)
            rewards[agent] = -reward if side else reward
            terminated[agent] = bool(step.terminated[0] or not self._stays(step, self._columns[agent]))
            truncated[agent] = bool(step.truncated[0]) and not terminated[agent]
            if step.terminated[0] or step.truncated[0]:
                infos[agent]["battle_won"] = bool(self._games.won[0, side])
        self.agents = [agent for agent in self.agents if not (terminated[agent] or truncated[agent])]
        return observations, rewards, terminated, truncated, infos

    def _stays(self, step: BatchStep, column: int) -> bool:
        return self._keep_dead or bool(step.alive[0, column])

    def _observe(self, step: BatchStep) -> tuple[ByAgent, ByAgent]:
        """The observations and the infos."""
        observations, infos = {}, {}
        for agent in self.agents:
            seen = step.observations[0, self._columns[agent]].copy()
            mask = {"action_mask": step.masks[0, self._columns[agent]].astype(np.int8)}
            observations[agent], infos[agent] = (
                (seen, mask) if self._flat else ({"observation": seen} | mask, {})
            )
        return observations, infos
