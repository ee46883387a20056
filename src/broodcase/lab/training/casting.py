"""The script by which units in a scenario stim, siege, burrow, cloak, lay mines, cast spells and drop."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from broodcase.bot.abilities.rules import AbilityRules
from broodcase.config.scenarios import Forces, Scenario
from broodcase.config.tuning.units import AbilityTuning
from broodcase.game.arrays import Bools, Floats, Ints, Records
from broodcase.game.ids import CommandType, Order, TechType, UnitType
from broodcase.game.tables import TECHS, UNITS
from broodcase.game.threats import GROUND, THREATS
from broodcase.lab.training.abilities import (
    ABILITIES,
    IS_FERRY,
    AbilityAction,
    ActionAim,
    ScenarioAbilities,
    command_rows,
    targets,
)
from broodcase.navigation.orders import Orders

_PERIOD_FRAMES = 8
_PAUSE_FRAMES = {CommandType.Use_Tech_Unit: 48, CommandType.Use_Tech_Position: 72}  # spells and mines
# The bot's rules, with numbers for units that go straight into one fight and need keep nothing for the next.
_RULES = AbilityRules(
    AbilityTuning(stim_min_hp=21, siege_min_px=96, siege_max_px=416, unsiege_px=480, mine_min_px=160)
)
_STIM_LEAD_PX, _AMBUSH_PX, _CLOAK_PX, _MINE_PX = 96, 128, 320, 384
_WALK_TO_CAST_PX, _AREA_PX, _SHIELD_PX = 96, 56, 224
_FERRY_PX, _DROP_PX = 512, 176
_SHIELDS = TechType.Defensive_Matrix, TechType.Dark_Swarm
_IS_BUSY = np.zeros(max(Order) + 1, np.bool_)  # by order: another would undo the ability
_IS_BUSY[[TECHS.order[each.tech] for each in ABILITIES if each.command in _PAUSE_FRAMES]] = True
_IS_BUSY[[Order.Sieging, Order.Unsieging, Order.Burrowing, Order.Unburrowing, Order.EnterTransport]] = True


class Casting:
    """Uses the abilities of some players' units, in many games, whoever steers them otherwise.

        casting = Casting(scenario, games, capacity, players=[1])
        casting.enter(game, forces, holders)  # whenever a game starts
        batch.command(casting.commands(batch.units, frames))  # before every step

    A unit that is `busy` with an ability must get no other order. docs/ability-scenarios.md lists the rules.
    """

    def __init__(self, scenario: Scenario, games: int, capacity: int, players: Sequence[int]) -> None:
        self.abilities = ScenarioAbilities(scenario, games, players)
        self.sieges = any(ability.command == CommandType.Siege for ability in self.abilities.all)
        self.busy: Bools = np.zeros((games, capacity), np.bool_)
        self._weights, self._latency_frames = scenario.weight_by_type(), scenario.latency_frames
        self._players, self._clock = players, 0
        self._holds = np.zeros((games, capacity), np.bool_)
        self._ordered_until = np.zeros((games, capacity), np.int64)
        self._paused_until = np.zeros((games, 2), np.int64)  # by player, so that spells do not overlap

    def enter(self, game: int, forces: Forces, holders: Sequence[int] | Ints) -> None:
        """`holders` are the columns of the units that are never to leave their places."""
        self.abilities.enter(game, forces)
        self.busy[game] = self._holds[game] = self._ordered_until[game] = self._paused_until[game] = 0
        self._holds[game, holders] = True

    def commands(self, units: Records, frames: int) -> Ints:
        """Rows for `Batch.command`, for the next `frames` frames."""
        rows: list[Ints] = [np.zeros((0, 7), np.int32)]
        is_occupied = _IS_BUSY[units["order"]] | units["is_loaded"]
        if -self._clock % _PERIOD_FRAMES < frames:
            for ability, can in self.abilities.usable(units):
                games, users = np.nonzero(can & ~is_occupied & (self._ordered_until <= self._clock))
                if len(games):
                    rows.append(self._use(ability, _Users(units, games, users, self._weights)))
        is_occupied |= IS_FERRY[units["type"]] | (self._ordered_until > self._clock)
        self.busy = is_occupied & np.isin(units["player"], self._players)
        self._clock += frames
        return np.concatenate(rows)

    def without_the_busy(self, orders: Orders) -> Orders:
        """`orders` name their units by keys, which index the flattened [game, column]."""
        is_free = ~self.busy.take(orders.unit)
        return Orders(*(column[is_free] for column in orders))

    def _use(self, ability: AbilityAction, users: "_Users") -> Ints:
        games, columns, player = users.games, users.columns, users.rows["player"]
        x, y, aims = users.rows["x"], users.rows["y"], np.full(len(games), -1)
        holds = self._holds[games, columns]
        if ability.aim is not ActionAim.SELF:
            gains = np.where(targets(ability, users.units, games, columns), _gains(ability, users), 0)
            aims, wants = gains.argmax(axis=1), gains.max(axis=1) > 0
            wants &= ~holds | (ability.command != CommandType.Load)
        elif ability.command == CommandType.Unload_All_Position:
            (x, y), wants = users.drop_spots(), ~holds
        else:
            wants = _wants(ability, users, holds)
        chosen = np.flatnonzero(wants)
        if pause_frames := _PAUSE_FRAMES.get(ability.command):
            chosen = chosen[self._paused_until[games[chosen], player[chosen]] <= self._clock]
            if ability.aim is not ActionAim.SELF:  # one caster of each side
                chosen = chosen[np.unique((2 * games + player)[chosen], return_index=True)[1]]
            self._paused_until[games[chosen], player[chosen]] = self._clock + pause_frames
        if ability.command not in (CommandType.Use_Tech, CommandType.Cloak):  # these leave its order alone
            self._ordered_until[games[chosen], columns[chosen]] = self._clock + self._latency_frames + 1
        return command_rows(ability, games[chosen], columns[chosen], aims[chosen], x[chosen], y[chosen])


class _Users:
    """Some units that could use an ability. The arrays about other units are [user, column]."""

    def __init__(self, units: Records, games: Ints, columns: Ints, weights: Floats) -> None:
        self.units, self.games, self.columns = units, games, columns
        self.rows, self.others = units[games, columns], units[games]
        others = self.others
        self.dx, self.dy = others["x"] - self.rows["x"][:, None], others["y"] - self.rows["y"][:, None]
        self.distance_px = np.hypot(self.dx, self.dy)
        self.is_enemy = others["exists"] & (others["player"] != self.rows["player"][:, None])
        self.is_prey = self.is_enemy & (weights[others["type"]] > 0)
        self.is_seen = self.is_enemy & others["is_seen"]

    def nearest_px(self, on_the_ground: bool = False) -> Floats:
        """To an enemy in sight."""
        counts = self.is_seen & ~(UNITS.is_flyer[self.others["type"]] & on_the_ground)
        nearest: Floats = np.where(counts, self.distance_px, np.inf).min(axis=1)
        return nearest

    @cached_property
    def between_px(self) -> Floats:
        """[user, column, column]"""
        x, y = self.others["x"], self.others["y"]
        between: Floats = np.hypot(x[:, :, None] - x[:, None], y[:, :, None] - y[:, None])
        return between

    def front_px(self, enemies: Bools) -> Floats:
        """From each unit to the nearest of these enemies."""
        front: Floats = np.where(enemies[:, None], self.between_px, np.inf).min(axis=2)
        return front

    def drop_spots(self) -> tuple[Ints, Ints]:
        """A little short of the nearest enemy that counts in the score. Like all scripts, it knows where."""
        prey = np.arange(len(self.rows)), np.where(self.is_prey, self.distance_px, np.inf).argmin(axis=1)
        share = 1 - _DROP_PX / self.distance_px[prey].clip(_DROP_PX)
        dx, dy = ((along[prey] * share).astype(np.int32) for along in (self.dx, self.dy))
        return self.rows["x"] + dx, self.rows["y"] + dy


def _wants(ability: AbilityAction, users: _Users, holds: Bools) -> Bools:
    """Which of the users should use an ability that has no target."""
    types, ground_px = users.rows["type"], users.nearest_px(on_the_ground=True)
    is_lurker = types == UnitType.Zerg_Lurker
    match ability.command:
        case CommandType.Use_Tech:
            is_near = users.nearest_px() <= THREATS.range_px[types, GROUND] + _STIM_LEAD_PX
            wants = _RULES.stims(is_near, users.rows["hp"])
        case CommandType.Siege:
            wants = _RULES.sieges(ground_px) | (holds & (ground_px > _RULES.tuning.siege_min_px))
        case CommandType.Unsiege:
            wants = ~holds & _RULES.unsieges(ground_px)
        case CommandType.Burrow:
            wants = is_lurker & (holds | _RULES.burrows(ground_px))
        case CommandType.Unburrow:
            wants = np.where(is_lurker, ~holds & _RULES.unburrows(ground_px), ground_px <= _AMBUSH_PX)
        case CommandType.Cloak:
            wants = users.nearest_px() <= _CLOAK_PX
        case CommandType.Use_Tech_Position:
            wants = _RULES.has_time_to_mine(ground_px) & (ground_px <= _MINE_PX)
        case _:
            wants = np.zeros_like(holds)
    return np.asarray(wants)


def _gains(ability: AbilityAction, users: _Users) -> Floats:
    """[user, column]: how good it is to aim the ability at each unit. Only a gain above 0 is taken."""
    others = users.others
    if ability.command == CommandType.Load:  # the nearest passenger that has far to go
        return np.asarray((users.front_px(users.is_prey) > _FERRY_PX) / (1 + users.distance_px))
    in_reach = (users.distance_px <= ability.range_px + _WALK_TO_CAST_PX) & ~others["is_disabled"]
    if ability.aim is ActionAim.ALLY:  # the one nearest to the enemy
        return np.where(in_reach & (ability.tech in _SHIELDS), _SHIELD_PX - users.front_px(users.is_seen), 0)
    life = (others["hp"] + others["shields"]) * ability.affects[others["type"]] * ~others["is_loaded"]
    if TECHS.targets_position[ability.tech]:  # the enemies under it, less its own side's
        signed = np.where(users.is_enemy, life * users.is_seen, -life)
        life = ((users.between_px <= _AREA_PX) * signed[:, None]).sum(axis=2)
    return np.asarray(life * in_reach)
