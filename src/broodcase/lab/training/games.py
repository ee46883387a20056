"""Many games of one scenario, side by side: their rules, apart from whoever plays them."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from broodcase.config.scenarios import Scenario, most_units
from broodcase.engine.batch import Placed
from broodcase.errors import InputError
from broodcase.game.arrays import Bools, Floats, Ints, Records
from broodcase.game.ids import UpgradeType
from broodcase.game.items import Item
from broodcase.game.map import Point
from broodcase.game.tables import TANKS
from broodcase.game.threats import THREATS, upgraded_range_px
from broodcase.lab.training.abilities import ScenarioAbilities
from broodcase.lab.training.behaviours import BEHAVIOURS, HOLD, ScriptedEnemies
from broodcase.lab.training.casting import Casting
from broodcase.lab.training.placing import Opening, Placer
from broodcase.lab.training.world import Engine, UnitColumns
from broodcase.navigation.orders import Orders
from broodcase.navigation.sight import Side, Sight, Walkability
from broodcase.navigation.stance import Stance

LEAST_LIFE = 1e-9  # what a side starts with at least, so that shares of it are defined
_ARRIVED_PX = 128


class GameResult(NamedTuple):
    """How one game of a scenario ended."""

    score: float
    won: bool  # every enemy that counts in the score is dead
    frames: int
    decided: bool  # one side is dead; otherwise the game was cut off
    forces: int  # which of the scenario's were drawn


class _Roster:
    """Who stands in each place of one side. An empty place has the key of a unit that never exists."""

    def __init__(self, games: int, width: int, capacity: int, weights: Floats) -> None:
        self._weights = weights
        self._nobody = np.arange(games) * capacity + capacity - 1
        self.key = np.repeat(self._nobody[:, None], width, axis=1)
        self.game = self.key // capacity
        self.type = np.zeros((games, width), np.intp)
        self.range_px = np.zeros((games, width, 2), np.int32)
        self.full_life = np.ones(games, np.float32)

    def enter(self, game: int, first_key: int, units: Sequence[Placed], upgrades: tuple[Item, ...]) -> None:
        self.key[game] = self._nobody[game]
        self.key[game, : len(units)] = first_key + np.arange(len(units))
        self.type[game, : len(units)] = [unit.type for unit in units]
        self.range_px[game] = ranges_px(upgrades)[self.type[game]]

    def side(self, units: UnitColumns, fogged: bool = False) -> Side:
        return units.side(self.key.copy(), self.type.copy(), self.range_px, fogged)

    def follow_tanks(self, types: Ints) -> None:
        """A tank's type changes with its mode. `types` are those of all units, by key."""
        is_tank = np.isin(self.type, TANKS) & (self.key != self._nobody[:, None])
        now = types.take(self.key[is_tank])
        self.type[is_tank], self.range_px[is_tank] = now, THREATS.range_px[now]

    def life(self, side: Side, games: int | list[int] | slice = slice(None)) -> Floats:
        """The side's total in these games, by the weights of its types."""
        total: Floats = (side.life[games] * self._weights.take(side.type[games])).sum(axis=-1)
        return total

    def take_full_life(self, side: Side, games: list[int]) -> None:
        self.full_life[games] = np.maximum(self.life(side, games), LEAST_LIFE)


class Games:
    """Many games of one scenario, played side by side. It knows the rules, and nothing of who plays.

    `runner.rounds` is the loop that drives it:

        games.start(0, seed)  # the game joins at the next `advance`
        while games.under_way:
            games.advance(frames)
            results = [games.finish(game) for game in games.over]
            games.order(policy.act(games.sight))

    `stance` and `goal` have an entry for each game, which a layer above the units may write. The goal of a
    side that engages follows the enemy.
    """

    def __init__(self, scenario: Scenario, count: int, seed: int, engine: Engine) -> None:
        self.scenario, self._placer = scenario, Placer(scenario)
        own = max(most_units(forces.own) for forces in scenario.forces)
        enemies = max(1, *(most_units(forces.enemies) for forces in scenario.forces))
        self.capacity = 1 + max(most_units(forces.own + forces.enemies) for forces in scenario.forces)
        self.keys = count * self.capacity
        self.map = self._placer.map
        self.world = engine(self.map, count, self.capacity, scenario.latency_frames)
        self._own, self._enemy = (
            _Roster(count, width, self.capacity, scenario.weight_by_type()) for width in (own, enemies)
        )
        players = [0, 1] if scenario.scripted_abilities == "both" else [1]
        self._casting = Casting(scenario, count, self.capacity, players)
        if len(players) == 1 and not ScenarioAbilities(scenario, 0, [0]).all:
            raise InputError("scripted_abilities would have no effect: the own units have no abilities")
        self._has_enemies = any(forces.enemies for forces in scenario.forces)
        self._behaviour = np.zeros((count, enemies), np.intp)
        self._ground, self._rng = Walkability(self._placer.fits), np.random.default_rng([seed, 0])
        self.opponent = ScriptedEnemies(scenario, self.keys, self._ground)
        self._randoms: dict[int, Random] = {}
        self._starting: dict[int, int | None] = {}  # a seed, or None to leave the game empty
        self._alive = np.zeros(self.keys, np.bool_)
        self._clock = 0
        self._last: tuple[int, Opening, tuple[Any, ...]] | None = None
        self.openings: dict[int, Opening] = {}
        self.running = np.zeros(count, np.bool_)
        self.frame, self.reached, self.stance = np.zeros((3, count), np.int32)
        self.goal = np.zeros((count, 2), np.float32)
        self.new_goals: Ints = np.zeros(0, np.intp)  # the games that have just reached a target
        units = self.world.units()
        self.sight = self._sight_of(units, self._own.side(units), self._enemy.side(units))

    def start(self, game: int, seed: int) -> None:
        self._starting[game] = seed

    @property
    def under_way(self) -> bool:
        return bool(self.running.any()) or any(seed is not None for seed in self._starting.values())

    def keys_of(self, games: Ints) -> Ints:
        return (games[:, None] * self.capacity + np.arange(self.capacity)).ravel()

    @property
    def over(self) -> Ints:
        """The running games that have ended, and are waiting for `finish`."""
        own, fights = self.sight.own, self.scenario.fights
        over: Bools = (self._own.life(own) == 0) | (self.frame >= self.scenario.frame_limit)
        if fights:
            away_px = np.hypot(own.x - self.goal[:, :1], own.y - self.goal[:, 1:]) * (own.life > 0)
            over |= self._enemy.life(self.sight.enemy) == 0
            over |= (self.stance == int(Stance.RETREAT)) & (away_px.max(axis=1) < _ARRIVED_PX)
        return np.flatnonzero(over & self.running)

    def finish(self, game: int) -> GameResult:
        own_left = float(self._own.life(self.sight.own, game) / self._own.full_life[game])
        enemy_left = float(self._enemy.life(self.sight.enemy, game) / self._enemy.full_life[game])
        frames = min(int(self.frame[game]), self.scenario.frame_limit)
        scores = {"targets": int(self.reached[game]), "survival": frames, "margin": own_left - enemy_left}
        won = self.scenario.fights and own_left > 0 and not enemy_left
        self.running[game] = self.sight.steerable[game] = False
        self._starting[game] = None
        drawn = self.openings[game].forces
        forces = next(index for index, each in enumerate(self.scenario.forces) if each is drawn)
        return GameResult(scores[self.scenario.score], won, frames, won or not own_left, forces)

    def order(self, orders: Orders) -> None:
        """Those for units that are busy with an ability are dropped."""
        if self._casting.abilities.all:
            orders = self._casting.without_the_busy(orders)
        if len(orders.unit):
            self.world.command(command_rows(orders, self.capacity, self._placer))

    def advance(self, frames: int) -> None:
        before = self.sight
        if self._casting.abilities.all:
            self.world.command(self._casting.commands(self._rows(), frames))
        if self._has_enemies:
            self.order(
                self.opponent.orders(before.enemy, before.own, self._behaviour, self.frame, frames, self._rng)
            )
        self.world.step(frames)
        self._clock += frames
        self.frame += frames
        fresh = [game for game, seed in self._starting.items() if self._reset(game, seed)]
        self._starting = {}
        units = self.world.units()
        for roster in (self._own, self._enemy) if self._casting.sieges else ():
            roster.follow_tanks(self._rows()["type"])
        own = self._own.side(units)
        # The paper's scenarios have no fog.
        enemy = self._enemy.side(units, self.scenario.fights) if self._has_enemies else before.enemy
        if fresh:
            self._own.take_full_life(own, fresh)
            self._enemy.take_full_life(enemy, fresh)
        if self.scenario.targets:
            self._move_targets(before.own, own, enemy, fresh)
        elif self.scenario.fights:
            engaging = np.flatnonzero(self.stance == int(Stance.ENGAGE))
            first = (enemy.life[engaging] > 0).argmax(axis=1)
            self.goal[engaging, 0], self.goal[engaging, 1] = (
                enemy.x[engaging, first],
                enemy.y[engaging, first],
            )
        self.sight = self._sight_of(units, own, enemy)

    def _rows(self) -> Records:
        if (rows := self.world.units().rows) is None:
            raise InputError("this engine does not show what a scenario with abilities needs")
        return rows

    def _reset(self, game: int, seed: int | None) -> bool:
        first_key = game * self.capacity
        self._alive[first_key : first_key + self.capacity] = False
        self.opponent.forget(self.keys_of(np.array([game])))
        if seed is None:
            self.world.reset(game, [], ([], []), 0)
            return False
        self._randoms[game] = random = Random(seed)
        if self._last is None or self._last[0] != seed:  # a mirrored pair starts twice running from one seed
            self._last = seed, self._placer.opening(random), random.getstate()
        _, opening, state = self._last
        random.setstate(state)
        self.openings[game] = opening
        upgrades = opening.forces.upgrades
        self.world.reset(game, opening.own + opening.enemies, upgrades, random.getrandbits(31))
        self._own.enter(game, first_key, opening.own, upgrades[0])
        self._enemy.enter(game, first_key + len(opening.own), opening.enemies, upgrades[1])
        self._behaviour[game, : len(opening.enemies)] = [
            BEHAVIOURS.index(name) for name in opening.behaviours
        ]
        holders = len(opening.own) + np.flatnonzero(self._behaviour[game, : len(opening.enemies)] == HOLD)
        self._casting.enter(game, opening.forces, holders)
        self.running[game], self.frame[game], self.reached[game], self.stance[game] = (
            True,
            0,
            0,
            opening.stance,
        )
        self.goal[game] = (
            opening.refuge if self.scenario.fights and opening.stance == Stance.RETREAT else opening.home
        )
        return True

    def _sight_of(self, units: UnitColumns, own: Side, enemy: Side) -> Sight:
        alive = units.life.ravel() > 0
        dead, self._alive = np.flatnonzero(self._alive & ~alive), alive
        game = self._own.game
        stance, goal_x, goal_y = self.stance[game], self.goal[:, 0][game], self.goal[:, 1][game]
        latency_frames = self.scenario.latency_frames
        steerable = (own.life > 0) & ~self._casting.busy.take(own.key)
        return Sight(
            self._clock, own, enemy, steerable, stance, goal_x, goal_y, dead, self._ground, latency_frames
        )

    def _move_targets(self, before: Side, own: Side, enemy: Side, fresh: list[int]) -> None:
        hit = at_target(self.scenario, before, own, self.goal) & (self.frame > 0)
        self.reached += hit
        self.new_goals = np.flatnonzero(hit)
        for game in [*self.new_goals.tolist(), *fresh]:
            self.goal[game] = next_target(
                self._placer, self._randoms[game], own, enemy, self._behaviour, game
            )


@lru_cache(maxsize=256)
def ranges_px(upgrades: tuple[Item, ...]) -> Ints:
    """By unit type and layer, with these upgrades."""
    types = [item.type for item in upgrades if item.kind == "upgrade"]
    levels = np.bincount(np.array(types, np.intp), minlength=max(UpgradeType) + 1)
    return upgraded_range_px(levels)


def batch_rows(orders: Orders, capacity: int) -> Ints:
    """Orders as `World.command` takes them."""
    rows = np.zeros((len(orders.unit), 7), np.int32)
    rows[:, 0], rows[:, 2] = np.divmod(orders.unit, capacity)
    rows[:, 1], rows[:, 3] = orders.type, np.where(orders.target < 0, -1, orders.target % capacity)
    rows[:, 4], rows[:, 5] = orders.x, orders.y
    return rows


def command_rows(orders: Orders, capacity: int, placer: Placer) -> Ints:
    """The same, kept out of the scenario's border."""
    rows = batch_rows(orders, capacity)
    border_px, size_px = placer.scenario.border_px, placer.map.size_px
    rows[:, 4] = orders.x.clip(border_px, size_px.x - border_px - 1)
    rows[:, 5] = orders.y.clip(border_px, size_px.y - border_px - 1)
    return rows


def at_target(scenario: Scenario, before: Side, own: Side, goal: Floats | Ints) -> Bools:
    """Per game, whether a unit has passed near enough to the target at any time between two looks."""
    assert scenario.targets is not None
    x, y, dx, dy = before.x - goal[:, :1], before.y - goal[:, 1:], own.x - before.x, own.y - before.y
    share = (-(x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1)).clip(0, 1)
    missed_px = np.hypot(x + share * dx, y + share * dy)
    return np.asarray(((missed_px <= scenario.targets.radius_px) & (own.life > 0)).any(axis=1))


def next_target(placer: Placer, random: Random, own: Side, enemy: Side, behaviour: Ints, game: int) -> Point:
    assert placer.scenario.targets is not None
    place = int(own.life[game].argmax())
    holding = (behaviour[game] == HOLD) & (enemy.life[game] > 0)
    guards = list(map(Point, enemy.x[game, holding].tolist(), enemy.y[game, holding].tolist()))
    unit = Point(int(own.x[game, place]), int(own.y[game, place]))
    return placer.target(random, placer.scenario.targets, unit, guards)
