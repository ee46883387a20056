"""Many games of a scenario, stepped in one call from an array of actions."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from broodcase.config.scenarios import Scenario, most_units
from broodcase.engine.batch import Batch
from broodcase.errors import InputError
from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.ids import CommandType, UnitType
from broodcase.game.tables import UNITS, type_mask
from broodcase.game.threats import MAX_LIFE, THREATS
from broodcase.lab.environments import kernels
from broodcase.lab.environments.openings import Openings
from broodcase.lab.training.behaviours import Opponent
from broodcase.lab.training.embedded import columns_of
from broodcase.lab.training.games import at_target, command_rows, next_target
from broodcase.lab.training.map_scenarios import read_scenario
from broodcase.lab.training.placing import Placer
from broodcase.navigation.sight import Side, Walkability

_COMMAND_KINDS = np.array([CommandType.Hold_Position, CommandType.Move, CommandType.Attack_Unit], np.int32)
# These do damage, but by a spell or through their passengers.
_NO_ATTACK_ORDER = type_mask(UnitType.Protoss_High_Templar, UnitType.Terran_Bunker)


class BatchStep(NamedTuple):
    """What `BatchedEnv.step` returns. The next step writes over the first three arrays."""

    observations: Floats  # [game, agent, feature]; all 0 for an agent that is not alive
    masks: Bools  # [game, agent, action]: the actions that do something
    alive: Bools  # [game, agent]
    rewards: (
        Floats  # [game]: the own side's; the enemy's is its opposite. They add up to the scenario's score
    )
    terminated: Bools  # [game]
    truncated: Bools


class BatchedEnv:
    """Many games of one scenario as a multi-agent environment, with actions and observations in arrays.

        env = BatchedEnv("4-dragoons-v-6-zealots", games=256)
        step = env.reset(seed=0)
        step = env.step(step.masks.argmax(axis=2))

    The agents are the own units and then, with `self_play`, the enemies, which are otherwise scripted.
    A game that has ended starts again on the next step, which ignores its actions. It starts from one of
    `openings` layouts that `reset` draws, with a new random seed.
    """

    def __init__(
        self,
        scenario: Scenario | str | Path,
        games: int,
        *,
        step_frames: int = 8,
        self_play: bool = False,
        openings: int = 1024,
    ) -> None:
        if min(step_frames, openings) < 1:
            raise InputError("step_frames and openings must be at least 1")
        self.scenario = scenario = scenario if isinstance(scenario, Scenario) else read_scenario(scenario)
        self.step_frames, self._opening_count, self._scripted = step_frames, openings, not self_play
        self.own = max(most_units(forces.own) for forces in scenario.forces)
        self.enemies = max(most_units(forces.enemies) for forces in scenario.forces)
        self.unit_types = sorted({g.type for forces in scenario.forces for g in forces.own + forces.enemies})
        columns = self.own + self.enemies
        self.agents = columns if self_play else self.own
        self.actions = kernels.FIRST_ATTACK + max(self.enemies, self.own * self_play)
        self.features = kernels.OWN_FEATURES + (columns - 1) * kernels.OTHER_FEATURES
        self.features += columns * len(self.unit_types)

        self._placer = Placer(scenario)
        latency_frames = scenario.latency_frames, scenario.latency_frames * self_play
        self.batch = Batch(self._placer.map, games, columns, latency_frames)
        self._keys = np.arange(games * self.batch.capacity).reshape(games, -1)
        self._opponent = Opponent(scenario, self._keys.size, Walkability(self._placer.fits))
        border_px, (width_px, height_px) = scenario.border_px, self._placer.map.size_px
        self._arena = np.array(
            [border_px, border_px, width_px - border_px - 1, height_px - border_px - 1], np.int32
        )
        self._types = np.zeros(len(UnitType), kernels.TYPE_ROW)
        self._types["index"][self.unit_types] = range(len(self.unit_types))
        self._types["sight_px"], self._types["per_life"] = UNITS.sight_px, 1 / np.maximum(MAX_LIFE, 1)
        self._types["per_cooldown"] = 1 / np.maximum(THREATS.cooldown_frames.max(axis=1), 1)
        self._types["moves"], self._types["flies"] = (
            (UNITS.top_speed > 0) & ~UNITS.is_building,
            UNITS.is_flyer,
        )
        self._types["hits_ground"], self._types["hits_air"] = (THREATS.damage > 0).T & ~_NO_ATTACK_ORDER

        self._observations = np.zeros((games, self.agents, self.features), np.float32)
        self._masks = np.zeros((games, self.agents, self.actions), np.bool_)
        self._rows = np.zeros((games * self.agents, 7), np.int32)
        self._life, self._full_life = np.ones((2, games, 2), np.float32)
        self._score = np.zeros(games, np.float32)
        self._goals = np.full((games, 2), -1, np.int32)
        self._reached, self._opening = np.zeros((2, games), np.intp)
        self._ended = np.zeros(games, np.bool_)
        self._openings: Openings | None = None

    def reset(self, seed: int | None = None) -> BatchStep:
        self._rng = np.random.default_rng(seed)
        self._random = Random(int(self._rng.integers(2**63)))
        self._openings = Openings(self._placer, self._random, self._opening_count, self.own, self.enemies)
        return self._settle(self._openings, np.arange(self.batch.games))

    def step(self, actions: ArrayLike) -> BatchStep:
        """`actions` are [game, agent]. One that is masked out counts as carrying on."""
        batch, actions = self.batch, np.asarray(actions)
        if self._openings is None:
            raise InputError("reset the environment before its first step")
        if actions.shape != self._masks.shape[:2] or actions.dtype.kind not in "iu":
            raise InputError(f"actions must be whole numbers of shape {self._masks.shape[:2]}")
        if not 0 <= actions.min() <= actions.max() < self.actions:
            raise InputError(f"actions must be from 0 to {self.actions - 1}")
        actions = np.ascontiguousarray(actions, np.int64)
        count = kernels.to_commands(
            batch.units, self.own, actions, self._masks, _COMMAND_KINDS, self._arena, self._rows
        )
        batch.command(self._rows[:count])
        openings, restarting = self._openings, np.flatnonzero(self._ended)
        if self._scripted or self.scenario.targets:
            self._step_by_the_script(openings)
        else:
            batch.step(self.step_frames)
        return self._settle(openings, restarting)

    def _settle(self, openings: Openings, fresh: Ints) -> BatchStep:
        """Start the `fresh` games, and take stock of all."""
        batch, scenario = self.batch, self.scenario
        if len(fresh):
            self._opening[fresh] = drawn = self._rng.integers(self._opening_count, size=len(fresh))
            openings.start(batch, fresh, drawn, self._rng.integers(2**31, size=len(fresh)))
            self._reached[fresh] = 0
            self._opponent.forget(self._keys[fresh].ravel())
            self._draw_targets(openings, fresh)
        kernels.observe(
            batch.units,
            self.own,
            self._types,
            self._placer.fits,
            self._goals,
            self._observations,
            self._masks,
            self._life,
        )
        self._full_life[fresh] = np.maximum(self._life[fresh], 1)
        own_left, enemy_left = (self._life / self._full_life).T
        scores = {"margin": own_left - enemy_left, "survival": batch.number, "targets": self._reached}
        score = scores[scenario.score].astype(np.float32)
        rewards, self._score = score - self._score, score
        rewards[fresh] = 0
        terminated = (own_left == 0) | (scenario.fights & (enemy_left == 0))
        truncated = (batch.number >= scenario.frame_limit) & ~terminated
        batch.over[:] = self._ended = terminated | truncated
        return BatchStep(
            self._observations, self._masks, batch.exists[:, : self.agents], rewards, terminated, truncated
        )

    def _step_by_the_script(self, openings: Openings) -> None:
        """Order the enemies, step, and count the targets reached."""
        batch, (own, enemy) = self.batch, self._sides(openings)
        if self._scripted and self.enemies:
            behaviour = openings.behaviours[self._opening]
            orders = self._opponent.orders(enemy, own, behaviour, batch.number, self.step_frames, self._rng)
            batch.command(command_rows(orders, batch.capacity, self._placer))
        batch.step(self.step_frames)
        if self.scenario.targets:
            reached = at_target(self.scenario, own, self._side(openings, slice(self.own)), self._goals)
            self._reached += reached
            self._draw_targets(openings, np.flatnonzero(reached))

    def _draw_targets(self, openings: Openings, games: Ints) -> None:
        if self.scenario.targets and len(games):
            (own, enemy), behaviour = self._sides(openings), openings.behaviours[self._opening]
            for game in games.tolist():
                self._goals[game] = next_target(self._placer, self._random, own, enemy, behaviour, game)

    def _sides(self, openings: Openings) -> tuple[Side, Side]:
        return self._side(openings, slice(self.own)), self._side(openings, slice(self.own, None))

    def _side(self, openings: Openings, part: slice) -> Side:
        batch, key = self.batch, self._keys[:, part]
        return columns_of(batch).side(key, batch.type[:, part], openings.range_px[self._opening, part])
