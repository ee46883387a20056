"""Plays many fights at once, in which a policy decides player 0's one ability. Both sides attack-move.

Where the ability belongs to units that the fighting base steers in a match, that base steers player 0.
"""

from collections.abc import Sequence

import numpy as np

from broodcase.bot.abilities.candidates import AbilitySight
from broodcase.bot.abilities.chooser import Chooser, Policy
from broodcase.bot.abilities.table import IS_UNARMED_CASTER, Ability
from broodcase.engine.batch import Batch, Placed
from broodcase.game.arrays import Bools, Floats, Ints, Records
from broodcase.game.ids import CommandType, TechType, UnitType
from broodcase.game.items import TECH_ITEMS, UPGRADE_ITEMS, Item
from broodcase.game.map import TILE_PX
from broodcase.game.tables import TECHS, UNITS
from broodcase.game.threats import MAX_LIFE
from broodcase.game.worth import WORTH
from broodcase.lab.abilities.armies import CENTRE_PX, MAX_SIDE, AbilityFight
from broodcase.lab.abilities.steering import BatchSteering
from broodcase.lab.maps import flat_map
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.sight import Walkability

CAPACITY = 2 * MAX_SIDE  # a unit's key is its game's number times this, plus its column
STEP_FRAMES, LIMIT_FRAMES, LATENCY_FRAMES = 12, 1680, 3
# What is spent in one fight is missed in the next, so it has a price in minerals.
ENERGY_PRICE, MINE_PRICE = 0.4, 10
_MARCH_FRAMES = 24
_STEERED = "stim", "siege", "mines"
_ALARM_PX = 224  # a side that waits attacks an enemy that comes this near
_NOBODY = Placed(-1, 0, 0, 0)


def research_for(ability: Ability) -> list[Item]:
    if ability.upgrade is not None:
        return [UPGRADE_ITEMS[ability.upgrade, 1]]
    return [TECH_ITEMS[ability.tech]] if ability.tech in TECH_ITEMS and ability.innate_to is None else []


def worth_left(units: Records) -> Floats:
    """Half of a unit's worth goes with its health, and half with its death."""
    kinds = units["type"].clip(0)
    worth: Floats = (
        units["exists"] * WORTH[kinds] * (1 + (units["hp"] + units["shields"]) / MAX_LIFE[kinds]) / 2
    )
    return worth


class FightBatch:
    """Room for `games` fights with one ability: `FightBatch(ability, len(fights)).scores(fights, policy)`."""

    def __init__(self, ability: Ability, games: int) -> None:
        side_tiles = 2 * CENTRE_PX // TILE_PX
        self._ability, research = ability, (research_for(ability), ())
        game_map = flat_map((side_tiles, side_tiles))
        self._ground = Walkability(game_map.walkable)
        self._batch = Batch(game_map, games, CAPACITY, (LATENCY_FRAMES, 0), research)
        self._base = NavigationCases.load("fighting") if ability.name in _STEERED else None
        is_mine = ability.tech == TechType.Spider_Mines
        self._price = MINE_PRICE if is_mine else ENERGY_PRICE * int(TECHS.energy[ability.tech])

    def scores(self, fights: Sequence[AbilityFight], policy: Policy) -> Floats:
        """The worth that the enemy lost, less what player 0 lost and spent, over a side's mean worth."""
        batch = self._batch
        rows = [fight.units + [_NOBODY] * (CAPACITY - len(fight.units)) for fight in fights]
        batch.reset(np.arange(batch.games), rows, [fight.seed for fight in fights])
        chooser = Chooser(policy, batch.games * CAPACITY, LATENCY_FRAMES)
        at_start, waiting = worth_left(batch.units), np.array([fight.waiting_player for fight in fights])
        spent, steering = (
            np.zeros(batch.games),
            None if self._base is None else BatchSteering(self._base, batch, self._ground, LATENCY_FRAMES),
        )
        for frame in range(0, LIMIT_FRAMES, STEP_FRAMES):
            games = np.flatnonzero(~batch.over)
            if not len(games):
                break
            units = batch.units[games]
            sight = _sight(units, games)
            uses = chooser.commands([self._ability], sight, frame)
            game, uses[:, 1] = np.divmod(uses[:, 1], CAPACITY)
            uses[:, 2] = np.where(uses[:, 2] < 0, -1, uses[:, 2] % CAPACITY)
            spent += self._price * np.bincount(game, minlength=batch.games)
            is_free = ~chooser.is_busy(
                np.arange(batch.units.size).reshape(batch.order.shape), batch.order, frame
            )
            if frame % _MARCH_FRAMES == 0:
                is_hurt = (worth_left(units) < at_start[games]) & (units["player"] == waiting[games, None])
                waiting[games[is_hurt.any(axis=1)]] = -1
                self._march(units, games, sight, is_free[games], waiting)
            batch.command(np.column_stack([game, uses]))
            if steering:
                steering.play(STEP_FRAMES, is_free & (waiting != 0)[:, None])
            else:
                batch.step(STEP_FRAMES)
        lost = at_start - worth_left(batch.units)
        traded = np.where(batch.player == 0, -lost, lost).sum(axis=1)
        scores: Floats = (traded - spent) / (at_start.sum(axis=1) / 2)
        return scores

    def _march(self, units: Records, games: Ints, sight: AbilitySight, is_free: Bools, waiting: Ints) -> None:
        """Idle units attack-move at the nearest enemy. Casters and detectors keep to their side's middle.

        A shuttle keeps to the middle of its passengers.
        """
        player, exists = units["player"], units["exists"]
        is_armed = exists & UNITS.can_attack[sight.type]
        sides = np.stack([is_armed & (player == side) for side in (0, 1)])
        self._batch.over[games] = ~sides.any(axis=2).all(axis=0)
        follows = IS_UNARMED_CASTER[sight.type] | (UNITS.is_detector[sight.type] & ~is_armed)
        follows |= sight.type == UnitType.Protoss_Shuttle
        can_move = (
            exists & is_free & ~units["is_loaded"] & (UNITS.top_speed[sight.type] > 0) & ~sight.is_burrowed
        )
        row, unit = np.nonzero(can_move & (units["is_idle"] | follows))
        owner, x, y = player[row, unit], sight.x[row], sight.y[row]
        squares = (x - sight.x[row, unit, None]) ** 2 + (y - sight.y[row, unit, None]) ** 2
        squares[~sides[1 - owner, row]] = np.inf
        waiting[games[row[squares.min(axis=1) < _ALARM_PX**2]]] = -1
        nearest, allies, follows = squares.argmin(axis=1), sides[owner, row], follows[row, unit]
        is_ferry = sight.type[row, unit] == UnitType.Protoss_Shuttle
        passengers = allies & self._ability.users[sight.type[row]]
        allies = np.where((is_ferry & passengers.any(axis=1))[:, None], passengers, allies)
        goal_x, goal_y = (
            np.where(
                follows,
                (along * allies).sum(axis=1) / allies.sum(axis=1).clip(1),
                along[np.arange(len(row)), nearest],
            )
            for along in (x, y)
        )
        kind = np.where(follows, CommandType.Move, CommandType.Attack_Move)
        orders = np.stack(np.broadcast_arrays(games[row], kind, unit, -1, goal_x, goal_y, 0), axis=1)
        self._batch.command(orders[owner != waiting[games[row]]])


def _sight(units: Records, games: Ints) -> AbilitySight:
    """What player 0 sees of these games."""
    is_out = units["exists"] & ~units["is_disabled"] & ~units["is_loaded"]
    is_own = units["player"] == 0
    return AbilitySight(
        key=games[:, None] * CAPACITY + np.arange(CAPACITY),
        type=units["type"].clip(0).astype(np.intp),
        x=units["x"].astype(np.float32),
        y=units["y"].astype(np.float32),
        velocity_x=units["velocity_x"].astype(np.float32),
        velocity_y=units["velocity_y"].astype(np.float32),
        life=(units["hp"] + units["shields"]).astype(np.float32),
        energy=units["energy"],
        mines=units["ammo"],
        order=units["order"],
        is_firing=units["ground_cooldown"] > 0,
        is_stimmed=units["is_stimmed"],
        is_burrowed=units["is_burrowed"],
        is_own=is_out & is_own,
        is_enemy=is_out & ~is_own & units["is_seen"] & units["is_detected"],
        is_retreating=np.zeros(units.shape, np.bool_),
    )
