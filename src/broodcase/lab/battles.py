"""Set-piece battles: both sides attack-move, cast what the layout lists, and are not steered otherwise."""

from collections import defaultdict
from statistics import mean, median
from typing import TypedDict

import numpy as np

from broodcase.engine.batch import Batch
from broodcase.engine.catalog import catalog
from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.ids import CommandType
from broodcase.game.ids import UnitType as U
from broodcase.game.tables import UNITS, type_mask
from broodcase.lab.battle_files import LIMIT_FRAMES, Battle, BattleLayout, Cast
from broodcase.lab.maps import flat_map

SEEDS_PER_LAYOUT = 5  # where a layout lists no runs
_SENDING_FRAMES = 24
_LURKER_FRAMES, _LURKER_PX = (
    8,
    256,
)  # how often, and how near to an enemy, a lurker left alone thinks of burrowing
_STANDS = UNITS.is_building | type_mask(U.Terran_Siege_Tank_Siege_Mode, U.Terran_Vulture_Spider_Mine)
_UNSCORED = type_mask(
    U.Protoss_Pylon, U.Protoss_Shield_Battery, U.Terran_Comsat_Station, U.Terran_Vulture_Spider_Mine
)
_HELPERS = type_mask(
    *(U.Terran_Medic, U.Terran_Science_Vessel, U.Protoss_High_Templar, U.Protoss_Dark_Archon),
    *(U.Protoss_Observer, U.Zerg_Overlord, U.Zerg_Queen, U.Zerg_Defiler),
)


class Summary(TypedDict):
    """The runs of one battle, over all its layouts."""

    name: str
    wins: list[int]
    draws: int
    score_mean: float  # player 0's share of hit points and shields left, less player 1's
    end_median: float


def fight(battle: Battle, seed: int = 0, runs: int | None = None) -> Summary:
    """Every layout once for each of its seeds, or else `runs` times. `seed` is added to every seed."""
    results = []
    for place, layout in enumerate(battle.layouts):
        count = runs or SEEDS_PER_LAYOUT
        listed = [] if runs else [run.seed for run in layout.runs]
        seeds = listed or range(count * place + 1, count * (place + 1) + 1)
        results.append(_Fights(layout, np.add(seeds, seed)).play())
    winners, scores, ends = (np.concatenate(column).tolist() for column in zip(*results, strict=True))
    return Summary(
        name=battle.name,
        wins=[winners.count(0), winners.count(1)],
        draws=winners.count(-1),
        score_mean=round(mean(scores), 3),
        end_median=median(ends),
    )


def new_batch(layout: BattleLayout, games: int) -> Batch:
    """With columns for what the units can make, since broodlings and hallucinations are sent on too."""
    rows, research = layout.rows(), (layout.research(0), layout.research(1))
    spare = int(catalog().kinds["offspring"][[row.type for row in rows]].sum()) if layout.casts else 0
    return Batch(flat_map(), games, len(rows), (0, 0), research, spare)


def start(batch: Batch, layout: BattleLayout, seeds: Ints) -> None:
    """One game for each seed, with the opening orders given."""
    batch.reset(np.arange(len(seeds)), layout.rows(), seeds)
    for player, goal in enumerate(layout.attack_move_to):
        if goal:
            games, units = np.nonzero((batch.player == player) & _can_be_sent(batch))
            _command(batch, games, CommandType.Attack_Move, units, -1, *goal, 0)


def _can_be_sent(batch: Batch) -> Bools:
    can_be_sent: Bools = batch.exists & ~batch.is_burrowed & ~_STANDS[batch.type]
    return can_be_sent


def _command(batch: Batch, *fields: Ints | int) -> None:
    batch.command(np.stack(np.broadcast_arrays(*fields), axis=1))


def _enemy_distances(batch: Batch, games: Ints, units: Ints, targets: Bools) -> Floats:
    """From each of these units to each enemy among its game's `targets`; infinite for all other units."""
    x, y, player = (column[games, : targets.shape[1]] for column in (batch.x, batch.y, batch.player))
    dx, dy = x - batch.x[games, units, None], y - batch.y[games, units, None]
    return np.where(targets[games] & (player != batch.player[games, units, None]), np.hypot(dx, dy), np.inf)


def send_at_nearest(batch: Batch, senders: Bools, targets: Bools) -> None:
    """Attack-move each sender at its nearest enemy among the targets. Both are masks of [game, unit]."""
    games, units = np.nonzero(senders & ~batch.over[:, None])
    nearest = _enemy_distances(batch, games, units, targets).argmin(axis=1)
    _command(
        batch, games, CommandType.Attack_Move, units, -1, batch.x[games, nearest], batch.y[games, nearest], 0
    )


class _Fights:
    """One layout, fought once for each seed."""

    def __init__(self, layout: BattleLayout, seeds: Ints) -> None:
        self._layout, self._batch = layout, new_batch(layout, len(seeds))
        start(self._batch, layout, seeds)
        listed = slice(self._batch.capacity)
        kinds = self._batch.type[0, listed]
        self._scored, self._fighters = ~_UNSCORED[kinds], ~(_UNSCORED | _HELPERS)[kinds]
        self._columns = self._batch.units[:, listed]

    def play(self) -> tuple[Ints, Floats, Ints]:
        """For each game its winner or -1, its score and its last frame."""
        batch, columns, layout = self._batch, self._columns, self._layout
        casts, lurkers = defaultdict(list), layout.lurkers_left_alone()
        for cast in layout.casts:
            casts[cast.frame].append(cast)
        attacks = np.array([goal is not None for goal in layout.attack_move_to])
        can_be_hurt = columns["type"] != U.Terran_Vulture_Spider_Mine
        hp, shields, exists, owners = (columns[name] for name in ("hp", "shields", "exists", "player"))
        full, has_begun = hp + shields, np.zeros(batch.games, np.bool_)
        full_by_side, waits = self._by_side(full * self._scored), not attacks.all()
        for frame in range(LIMIT_FRAMES):
            if frame and frame % _SENDING_FRAMES == 0:
                is_keen = attacks.take(batch.player, mode="clip") | has_begun[:, None]
                send_at_nearest(batch, batch.is_idle & _can_be_sent(batch) & is_keen, self._standing())
            if lurkers and frame % _LURKER_FRAMES == 0:
                self._dig_in(lurkers)
            for cast in casts.get(frame, ()):
                self._cast(cast)
            batch.step()
            if waits:
                has_begun |= ((hp + shields < full) & can_be_hurt).any(axis=1)
            standing = exists & self._fighters
            seconds = (standing & (owners == 1)).sum(axis=1)
            batch.over |= (seconds == 0) | (seconds == standing.sum(axis=1))
            if batch.over.all():
                break
        left = self._by_side((hp + shields) * self._scored) / np.maximum(1, full_by_side)
        first, second = self._by_side(exists & self._fighters) > 0
        return np.where(first == second, -1, second), left[0] - left[1], batch.number

    def _by_side(self, amounts: Ints | Bools) -> Ints:
        """[player, game]: the sums over the listed units that each owns now."""
        return np.stack([(amounts * (self._columns["player"] == player)).sum(axis=1) for player in range(2)])

    def _standing(self) -> Bools:
        """[game, listed unit]: those that an idle unit of the other side is sent at."""
        standing: Bools = self._columns["exists"] & self._fighters
        return standing

    def _dig_in(self, lurkers: list[int]) -> None:
        games, places = np.nonzero(_can_be_sent(self._batch)[:, lurkers])
        units = np.take(lurkers, places)
        is_near = _enemy_distances(self._batch, games, units, self._standing()).min(axis=1) <= _LURKER_PX
        _command(self._batch, games[is_near], CommandType.Burrow, units[is_near], -1, 0, 0, 0)

    def _cast(self, cast: Cast) -> None:
        """It is dropped where the caster has changed sides, or cannot see and detect its target."""
        batch, owner = self._batch, self._layout.units[cast.unit][1]
        is_possible = batch.player[:, cast.unit] == owner
        if isinstance(cast.target, int):
            target = batch.units[:, cast.target]
            is_possible &= (target["player"] == owner) | (target["is_seen"] & target["is_detected"])
        _command(batch, np.flatnonzero(is_possible), *cast.command())
