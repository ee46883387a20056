"""Many games of a scenario, stepped in one call from an array of actions."""

import copy
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from broodcase.config.scenarios import Scenario, most_units
from broodcase.engine.batch import Batch
from broodcase.errors import InputError
from broodcase.game.arrays import Bools, Floats, Ints, Records
from broodcase.game.ids import CommandType, UnitType
from broodcase.game.tables import TANKS, UNITS, type_mask
from broodcase.game.threats import MAX_LIFE, THREATS
from broodcase.lab.environments import kernels, rendering
from broodcase.lab.environments.ability_actions import STATUS_FEATURES, AbilityActions, status_features
from broodcase.lab.environments.openings import Openings
from broodcase.lab.training.abilities import ScenarioAbilities
from broodcase.lab.training.behaviours import HOLD, ScriptedEnemies
from broodcase.lab.training.casting import Casting
from broodcase.lab.training.embedded import columns_of
from broodcase.lab.training.games import LEAST_LIFE, at_target, command_rows, next_target
from broodcase.lab.training.map_scenarios import read_scenario
from broodcase.lab.training.placing import Placer
from broodcase.navigation.sight import Side, Walkability

_COMMAND_KINDS = np.array([CommandType.Hold_Position, CommandType.Move, CommandType.Attack_Unit], np.int32)
# These do damage, but by a spell or through their passengers.
_NO_ATTACK_ORDER = type_mask(UnitType.Protoss_High_Templar, UnitType.Terran_Bunker)
_SCORES = "margin", "survival", "targets"  # as `kernels.judge` numbers them
_COMPASS = "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"
_UNIT_STATE_FEATURES, _GAME_STATE_FEATURES = 7, 3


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

    It can be copied and pickled at any step, and the copy then goes on exactly as the original would.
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
        columns = self.own + self.enemies
        self.agents = columns if self_play else self.own
        self.unit_names = [f"own_{n}" for n in range(self.own)] + [f"enemy_{n}" for n in range(self.enemies)]
        self._casting = Casting(scenario, games, columns, [] if self_play else [1])
        self._lay_out(ScenarioAbilities(scenario, games, [0, 1] if self_play else [0]))

        self._placer = Placer(scenario)
        latency_frames = scenario.latency_frames, scenario.latency_frames * self_play
        self.batch = Batch(self._placer.map, games, columns, latency_frames)
        self._keys = np.arange(games * self.batch.capacity).reshape(games, -1)
        self._opponent = ScriptedEnemies(scenario, self._keys.size, Walkability(self._placer.fits))
        border_px, (width_px, height_px) = scenario.border_px, self._placer.map.size_px
        self._arena = np.array(
            [border_px, border_px, width_px - border_px - 1, height_px - border_px - 1], np.int32
        )
        self._types = _type_rows(self.unit_types, scenario)

        self._observations = np.zeros((games, self.agents, self.features), np.float32)
        self._masks = np.zeros((games, self.agents, self.actions), np.bool_)
        self._rows = np.zeros((games * self.agents, 7), np.int32)
        self._life, self._standing = np.ones((games, 2), np.float32), np.ones((games, 3), np.float32)
        self._goals = np.full((games, 2), -1, np.int32)
        self._reached, self._opening = np.zeros((2, games), np.intp)
        self._openings: Openings | None = None

    def _lay_out(self, abilities: ScenarioAbilities) -> None:
        """Work out the actions, and the sizes of an observation and of a state."""
        columns, everyones = self.own + self.enemies, abilities.all + self._casting.abilities.all
        types = {group.type for forces in self.scenario.forces for group in forces.own + forces.enemies}
        self.unit_types = sorted(types.union(TANKS) if any(a.name == "siege" for a in everyones) else types)
        attacks = max(self.enemies, self.own * (not self._scripted))
        self.action_names = ["carry on", "hold", *(f"move {bearing}" for bearing in _COMPASS)]
        self.action_names += [f"attack: enemy {place}" for place in range(attacks)]
        self._abilities = AbilityActions(
            abilities, self.own, self.enemies, self.agents, len(self.action_names)
        )
        self.action_names += self._abilities.names
        self.actions = len(self.action_names)

        self._has_abilities, one_hot = bool(everyones), len(self.unit_types)
        status, other = STATUS_FEATURES * self._has_abilities, kernels.OTHER_FEATURES + one_hot
        first_other = kernels.OWN_FEATURES + one_hot
        self._others = slice(first_other, first_other + (columns - 1) * other, other)  # their first features
        self.features = self._others.stop + columns * status
        self.state_features = columns * (_UNIT_STATE_FEATURES + one_hot + status) + _GAME_STATE_FEATURES

    def __copy__(self) -> Self:
        """A copy that shared the games' arrays would be of no use."""
        return copy.deepcopy(self)

    @property
    def won(self) -> Bools:
        """[game, own or enemy]: whether that side has beaten the other in a fight that has just ended."""
        is_alive = self._life > 0
        won: Bools = is_alive & ~is_alive[:, ::-1] & self.scenario.fights
        return won

    def state(self) -> Floats:
        """[game, feature]: every unit, whatever the fog, for a central critic or a mixing network."""
        units, games = self.batch.units, self.batch.games
        kinds, size_px = self._types[units["type"]], np.array(self._placer.map.size_px)
        numbers = (
            units["exists"],
            (units["hp"] + units["shields"]) * kinds["per_life"],
            np.minimum(units["ground_cooldown"] * kinds["per_cooldown"], 1),
            *(units[axis] / size for axis, size in zip("xy", size_px, strict=True)),
            *(units[f"velocity_{axis}"] / kernels.SCALE_SPEED for axis in "xy"),
        )
        parts = [np.stack(numbers, axis=2), units["type"][..., None] == np.array(self.unit_types)]
        parts += [status_features(units)] if self._has_abilities else []
        each_unit = np.concatenate(parts, axis=2, dtype=np.float32) * units["exists"][..., None]
        elapsed = np.minimum(self.batch.number / self.scenario.frame_limit, 1)[:, None]
        whole = each_unit.reshape(games, -1), self._goals.clip(0) / size_px, elapsed
        return np.concatenate(whole, axis=1, dtype=np.float32)

    def render(self, game: int = 0) -> rendering.Picture:
        """One game as [row, column, RGB]."""
        return rendering.picture(self._placer.map, self.batch.units[game], self._goals[game])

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
        actions = np.ascontiguousarray(actions, np.int64)
        count = kernels.to_commands(
            batch.units,
            self.own,
            actions,
            self._masks,
            self._abilities.first,
            _COMMAND_KINDS,
            self._arena,
            self._rows,
        )
        if count < 0:
            raise InputError(f"actions must be from 0 to {self.actions - 1}")
        restarting = batch.over.nonzero()[0]
        batch.command(self._rows[:count])
        if self._abilities.names:
            batch.command(self._abilities.commands(batch.units, actions, self._masks))
        if self._scripted or self.scenario.targets:
            self._step_by_the_script(self._openings)
        else:
            batch.step(self.step_frames)
        return self._settle(self._openings, restarting)

    def _settle(self, openings: Openings, fresh: Ints) -> BatchStep:
        """Start the `fresh` games, and take stock of all."""
        batch, scenario = self.batch, self.scenario
        if len(fresh):
            drawn, seeds = np.divmod(self._rng.integers(self._opening_count << 31, size=len(fresh)), 2**31)
            openings.start(batch, fresh, drawn, seeds)
            self._opening[fresh] = drawn
            self._reached[fresh] = 0
            self._opponent.forget(self._keys[fresh].ravel())
            self._draw_targets(openings, fresh)
            for game, opening in zip(fresh, drawn, strict=True) if self._has_abilities else ():
                holders = self.own + np.flatnonzero(openings.behaviours[opening] == HOLD)
                self._casting.enter(game, openings.forces[opening], holders)
                self._abilities.abilities.enter(game, openings.forces[opening])
        kernels.observe(
            batch.units,
            self.own,
            self._types,
            len(self.unit_types),
            self._placer.fits,
            self._goals,
            self._observations,
            self._masks,
            self._life,
        )
        if self._has_abilities:
            in_sight, status = (
                self._observations[..., self._others] > 0,
                self._observations[..., self._others.stop :],
            )
            self._abilities.observe(batch.units, in_sight, status, self._masks)
        rewards, (terminated, truncated) = (
            np.empty(batch.games, np.float32),
            np.empty((2, batch.games), np.bool_),
        )
        rules = _SCORES.index(scenario.score), scenario.frame_limit, LEAST_LIFE
        kernels.judge(
            rules,
            batch.number,
            self._reached,
            self._life,
            self._standing,
            rewards,
            terminated,
            truncated,
            batch.over,
        )
        return BatchStep(
            self._observations, self._masks, batch.exists[:, : self.agents], rewards, terminated, truncated
        )

    def _step_by_the_script(self, openings: Openings) -> None:
        """Order the enemies, step, and count the targets reached."""
        batch, (own, enemy) = self.batch, self._sides(openings)
        if self._scripted and self.enemies:
            behaviour = openings.behaviours[self._opening]
            orders = self._opponent.orders(enemy, own, behaviour, batch.number, self.step_frames, self._rng)
            if self._casting.abilities.all:
                batch.command(self._casting.commands(batch.units, self.step_frames))
                orders = self._casting.without_the_busy(orders)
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


def _type_rows(unit_types: list[UnitType], scenario: Scenario) -> Records:
    """What the kernels need to know of each type."""
    rows = np.zeros(len(UnitType), kernels.TYPE_ROW)
    rows["index"][unit_types] = range(len(unit_types))
    rows["sight_px"], rows["weight"] = UNITS.sight_px, scenario.weight_by_type()
    rows["per_life"], rows["per_cooldown"] = 1 / MAX_LIFE, 1 / THREATS.cooldown_frames.max(axis=1)
    rows["moves"], rows["flies"] = (UNITS.top_speed > 0) & ~UNITS.is_building, UNITS.is_flyer
    rows["hits_ground"], rows["hits_air"] = (THREATS.damage > 0).T & ~_NO_ATTACK_ORDER
    rows["fires_burrowed"][UnitType.Zerg_Lurker] = True
    return rows
