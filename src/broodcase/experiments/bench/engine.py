"""The embedded engine: set fights, the cost of a unit as fights grow, and a whole game's frame."""

import time
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np

from broodcase.engine.batch import Batch
from broodcase.engine.match import Match
from broodcase.experiments.bench.rows import Row, cpu_seconds
from broodcase.game.arrays import Ints
from broodcase.game.commands import attack_move, gather, move
from broodcase.game.ids import Race, UnitType
from broodcase.game.tables import UNITS
from broodcase.lab.battle_files import BattleLayout
from broodcase.lab.battles import new_batch, start
from broodcase.lab.maps import flat_map, load_map

_MARINE, _ZERGLING, _DRAGOON = UnitType.Terran_Marine, UnitType.Zerg_Zergling, UnitType.Protoss_Dragoon
_ROUNDS, _GAMES = 9, 32
_SCALING_FRAMES = 280


def _ranks(count: int, first: UnitType, second: UnitType, width: int = 5) -> BattleLayout:
    """Two blocks 400 px apart, which attack-move at each other."""
    units = [
        (
            kind,
            owner,
            1300 + 400 * owner + (80 * owner - 40) * (i // width),
            1020 + 40 * (i % width) - 20 * width,
            64 + 128 * owner,
        )
        for owner, kind in enumerate((first, second))
        for i in range(count)
    ]
    return BattleLayout.model_validate({"units": units, "attack_move_to": [(1700, 1000), (1300, 1000)]})


# Each with its length in frames, and the frames per second recorded for OpenBW on another AMD EPYC.
_FIGHTS = {
    "5 marines v 5 marines": (_ranks(5, _MARINE, _MARINE), 130, 539_100),
    "5 dragoons v 5 dragoons": (_ranks(5, _DRAGOON, _DRAGOON), 300, 745_500),
    "20 marines v 20 marines": (_ranks(20, _MARINE, _MARINE), 280, 79_700),
    "20 marines v 20 zerglings": (_ranks(20, _MARINE, _ZERGLING), 150, 54_500),
    "20 hydralisks v 20 marines": (_ranks(20, UnitType.Zerg_Hydralisk, _MARINE), 260, 50_300),
}


def _patrol(batch: Batch, seeds: Ints) -> None:
    """A vulture with 5,000 hit points attack-moves through 30 idle marines and zealots, 200 px apart."""
    kinds = _MARINE, UnitType.Protoss_Zealot
    idlers = [(kinds[i % 2], 1, 1000 + i % 6 * 200, 600 + i // 6 * 200, 0, 0) for i in range(30)]
    batch.reset(np.arange(len(seeds)), [(UnitType.Terran_Vulture, 0, 700, 1000, 64, 5000), *idlers], seeds)
    batch.command([(game, *attack_move(0, 2300, 1000)) for game in range(len(seeds))])


def frames_per_second(batch: Batch, set_up: Callable[[Batch, Ints], None], frames: int) -> float:
    """The median of several rounds. Setting up is not timed, and nor is a first round.

    That one touches the batch's memory for the first time, and on some machines the page faults take as long
    as a small fight.
    """
    rates = []
    for round_number in range(1 + _ROUNDS):
        set_up(batch, batch.games * round_number + np.arange(batch.games))
        began = time.process_time()
        batch.step(frames)
        rates.append(int(batch.number.sum()) / (time.process_time() - began))
    return median(rates[1:])


def _fight_rate(layout: BattleLayout, frames: int, games: int) -> float:
    return frames_per_second(
        new_batch(layout, games), lambda batch, seeds: start(batch, layout, seeds), frames
    )


def _mean_alive(layout: BattleLayout, frames: int) -> float:
    batch, counts = new_batch(layout, 4), []
    start(batch, layout, np.arange(4))
    for _ in range(frames):
        batch.step()
        counts += batch.exists[~batch.over].sum(axis=1).tolist()
    return float(np.mean(counts))


def _mid_game() -> Match:
    """Each side has 24 workers mining, and 30 dragoons on their way across the map."""
    match = Match(load_map("far"), (Race.Protoss, Race.Protoss))
    for player in range(2):
        frame = match.frame(player)
        x, y = int(frame.mine.workers.x[0]), int(frame.mine.workers.y[0])
        patches = frame.neutral.where_type(UNITS.is_mineral).within(400, x, y).id.tolist()
        for place in range(24):
            worker = match.spawn(UnitType.Protoss_Probe, player, x, y)
            match.command(player, [gather(worker, patches[place % len(patches)])])
        army = [match.spawn(_DRAGOON, player, x, y) for _ in range(30)]
        width, height = frame.match.map.size_px
        match.command(player, [move(unit, width - x, height - y) for unit in army])
    return match


def _play_frames(frames: int) -> None:
    match = _mid_game()
    for _ in range(frames):
        for player in range(2):
            match.frame(player)
        match.step()


def run() -> Iterator[Row]:
    for work, (layout, frames, recorded) in _FIGHTS.items():
        rate = _fight_rate(layout, frames, _GAMES)
        yield Row(work, rate, "frames/s", note=f"OpenBW, recorded: {recorded:,}")
    yield Row(
        "a vulture among 30 idle units",
        frames_per_second(Batch(flat_map(), _GAMES, 31, (0, 0)), _patrol, 400),
        "frames/s",
        note="OpenBW, recorded: 589,400",
    )
    for count, width in ((20, 5), (200, 20)):
        layout = _ranks(count, _MARINE, _MARINE, width)
        cost_ns = 1e9 / _fight_rate(layout, _SCALING_FRAMES, 4) / _mean_alive(layout, _SCALING_FRAMES)
        yield Row(f"a living unit's frame in one fight of {2 * count}", cost_ns, "ns")
    yield Row(
        "a frame of a game of 120 units, with both views", 1e3 * cpu_seconds(lambda: _play_frames(1000)), "us"
    )
