"""A model of one player's economy: what a line would have made by each frame, if nobody attacked.

It has no map and no units, only counts, so a whole game takes about a ten-thousandth of a match's time.
It follows `ScriptedStrategy`, `Production` and the supply rule in outline, and tests hold it near to them.
"""

import math

import numpy as np

from broodcase.bot.strategy.rules import APPETITE, LARVAE_PER_HATCHERY
from broodcase.builds.item_counts import IS_FIGHTER_ITEM, PREREQUISITES, after, maker_of, starting, yield_of
from broodcase.config.tuning import Tuning
from broodcase.game.arrays import Ints
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import ITEM_TYPES, ITEMS, UNIT_ITEMS
from broodcase.game.places import Where
from broodcase.game.tables import MAX_SUPPLY, RACES, UNITS
from broodcase.lab.planning.compiling import compiled
from broodcase.lab.planning.steps import AT, BANK, HAVING, HAVING_COUNT, ITEM, PERCENT, UP_TO, WHERE

STAGE_FRAMES, STAGES = 960, 21  # a timeline has the counts at frames 960, 1,920 and so on
BASES = len(ITEMS)  # a timeline's last column, after the item counts
_TICK_FRAMES = 24

# Measured on the embedded engine. The rates are for each frame.
_FIRST_MINER, _SECOND_MINER, _THIRD_MINER = 0.046, 0.033, 0.017  # minerals, by a worker's place on its patch
_GAS_WORKER = 0.068
_PATCHES, _PATCH_MINERALS = 8, 1500  # of a base
_WALK_FRAMES, _EXPANSION_WALK_FRAMES = 170, 700  # that a builder is away from the minerals
_SITE_FRAMES, _WARP_FRAMES, _HATCH_FRAMES = 72, 72, 48  # added to the listed time for making something
_LARVA_FRAMES = 342
_MOST_BASES, _MOST_JOBS = 6, 160

_TUNING = Tuning()
_GAS_WAIT, _SPARE_SUPPLY_SHARE = _TUNING.production.gas_wait, _TUNING.strategy.spare_supply_share
_OPENING_SUPPLY, _DRONES_PER_PATCH = 2 * _TUNING.strategy.opening_supply, _TUNING.placement.drones_per_patch
_MINERS_PER_GAS, _SPARE_GAS = _TUNING.economy.miners_per_gas_worker, _TUNING.economy.spare_gas_per_worker


def _used_up_by(index: int) -> int:
    """The item that morphs into this one, or -1."""
    lost = np.flatnonzero(after(np.ones(len(ITEMS), np.int32), ITEMS[index]) == 0)
    return int(lost[0]) if len(lost) else -1


def _frames(index: int) -> int:
    item = ITEMS[index]
    warps = item.is_placed and item.race == Race.Protoss
    hatches = item.maker == UnitType.Zerg_Larva
    return item.frames + _SITE_FRAMES * item.is_placed + _WARP_FRAMES * warps + _HATCH_FRAMES * hatches


# Columns by item.
_IS_UNIT = np.array([item.kind == "unit" for item in ITEMS])
_MINERALS, _GAS = np.array([(item.minerals, item.gas) for item in ITEMS]).T.copy()
_TICKS = np.array([math.ceil(_frames(item.index) / _TICK_FRAMES) for item in ITEMS])
_YIELD = np.array([yield_of(item) for item in ITEMS])
_SUPPLY, _PROVIDES = (column[ITEM_TYPES] * _IS_UNIT for column in (UNITS.supply, UNITS.supply_provided))
_PROVIDES *= np.array([not item.is_building or item.is_placed for item in ITEMS])  # a lair adds none
_MAKER = np.array([maker_of(item).index for item in ITEMS])
_USES_UP = np.array([_used_up_by(item.index) for item in ITEMS])
_IS_PLACED = np.array([item.is_placed for item in ITEMS])
_IS_BUILDING = np.array([item.is_building for item in ITEMS])
_IS_ADDON = UNITS.is_addon[ITEM_TYPES] & _IS_UNIT
_HATCHES = np.array([item.maker == UnitType.Zerg_Larva for item in ITEMS])
_NEEDS = np.array([np.resize([need.index for need in PREREQUISITES[item]], 4) for item in ITEMS])
# The add-on that a unit's own maker must have, or -1.
_ADDON = np.array(
    [
        next(
            (n.index for n in PREREQUISITES[i] if i.supply and _IS_ADDON[n.index] and n.maker == i.maker), -1
        )
        for i in ITEMS
    ]
)
_APPETITE = np.zeros(len(ITEMS), np.int64)
for _maker, _appetite in (pair for pairs in APPETITE.values() for pair in pairs):
    _APPETITE[_maker] = _appetite
_IN_THE_MAIN = int(Where.MAIN)
_ZERG, _TERRAN = int(Race.Zerg), int(Race.Terran)
_BUILDER_BACK, _NEW_BASE = -1, -2  # jobs that make no item

# What the model keeps for each item, as rows of one array.
_TOTAL, _COMPLETE, _BUSY, _ASKED_TICK = range(4)
_PLAYER = np.dtype(
    [
        *((name, "i8") for name in ("race", "worker", "depot", "refinery", "provider", "tick", "jobs")),
        *(
            (name, "i8")
            for name in ("supply", "army_supply", "provided", "planned", "appetite", "early_appetite")
        ),
        *((name, "i8") for name in ("builders", "bases", "bases_ordered", "wants_gas")),
        *((name, "f8") for name in ("minerals", "gas", "larvae", "free_minerals", "free_gas")),
        ("left", "f8", _MOST_BASES),  # the minerals of each base
        ("job_item", "i8", _MOST_JOBS),
        ("job_tick", "i8", _MOST_JOBS),
    ]
)


class Economy:
    """Rehearses lines of one race. `timeline(rows)` is [stage, item]: what is complete, and then `BASES`."""

    def __init__(self, race: Race) -> None:
        types, start = RACES[race], starting(race)
        self._counts = np.array([start, start, 0 * start, 0 * start - 1], np.int64)
        self._player = player = np.zeros(1, _PLAYER)
        player["race"], player["minerals"], player["larvae"] = race, 50, LARVAE_PER_HATCHERY
        player["worker"], player["depot"], player["refinery"], player["provider"] = (
            UNIT_ITEMS[kind].index for kind in (types.worker, types.depot, types.refinery, types.supply)
        )
        player["supply"] = start @ _SUPPLY
        player["provided"] = player["planned"] = start @ _PROVIDES
        player["appetite"] = player["early_appetite"] = start @ _APPETITE
        player["bases"] = player["bases_ordered"] = player["wants_gas"] = 1
        player["left"] = _PATCHES * _PATCH_MINERALS

    def timeline(self, rows: Ints) -> Ints:
        timeline = np.zeros((STAGES, BASES + 1), np.int32)
        _rehearse(rows, self._player.copy(), self._counts.copy(), timeline)
        return timeline


@compiled
def _rehearse(rows: Ints, players: np.ndarray, counts: Ints, timeline: Ints) -> None:
    player = players[0]
    for stage in range(STAGES):
        for _ in range(STAGE_FRAMES // _TICK_FRAMES):
            _spend(rows, player, counts)
            player.tick += 1
            _gather(player, counts)
            _finish_jobs(player, counts)
        for item in range(BASES):
            timeline[stage, item] = counts[_COMPLETE, item]
        timeline[stage, BASES] = player.bases_ordered


@compiled
def _gather(player: np.record, counts: Ints) -> None:
    workers = max(counts[_COMPLETE, player.worker] - player.builders, 0)
    enough_gas = max(_SPARE_GAS * workers, player.minerals, 200)
    player.wants_gas = player.gas < (enough_gas if player.wants_gas else enough_gas / 2)
    on_gas = player.wants_gas * min(
        3 * counts[_COMPLETE, player.refinery], int(workers / (1 + _MINERS_PER_GAS))
    )
    player.gas += on_gas * _GAS_WORKER * _TICK_FRAMES
    mining_bases = 0
    for base in range(player.bases):
        mining_bases += player.left[base] > 0
    miners, patches = workers - on_gas, _PATCHES * mining_bases
    mined = _TICK_FRAMES * (
        _FIRST_MINER * min(miners, patches)
        + _SECOND_MINER * min(max(miners - patches, 0), patches)
        + _THIRD_MINER * min(max(miners - 2 * patches, 0), patches)
    )
    player.minerals += mined
    for base in range(player.bases):
        player.left[base] -= mined / max(mining_bases, 1)
    hatcheries = counts[_COMPLETE, player.depot]
    player.larvae = min(
        player.larvae + hatcheries * _TICK_FRAMES / _LARVA_FRAMES, LARVAE_PER_HATCHERY * hatcheries
    )


@compiled
def _finish_jobs(player: np.record, counts: Ints) -> None:
    for job in range(player.jobs - 1, -1, -1):
        if player.job_tick[job] > player.tick:
            continue
        item = player.job_item[job]
        player.jobs -= 1
        player.job_item[job], player.job_tick[job] = (
            player.job_item[player.jobs],
            player.job_tick[player.jobs],
        )
        if item == _BUILDER_BACK:
            player.builders -= 1
        elif item == _NEW_BASE:
            player.bases += 1
        else:
            counts[_COMPLETE, item] += _YIELD[item]
            player.provided += _PROVIDES[item]
            player.planned += _PROVIDES[item] * (item == player.depot)
            player.early_appetite += _APPETITE[item]
            _occupy(counts, item, -1)


@compiled
def _spend(rows: Ints, player: np.record, counts: Ints) -> None:
    """One plan: each open step takes its money in turn, or holds it back from the later ones."""
    player.free_minerals, player.free_gas = player.minerals, player.gas
    for number in range(-1, len(rows)):
        item, short, where = (
            (player.provider, _lacks_supply(player), 0)
            if number < 0
            else _wanted(rows[number], player, counts)
        )
        if short <= 0 or counts[_ASKED_TICK, item] == player.tick:
            continue
        counts[_ASKED_TICK, item] = player.tick
        for _ in range(1 if _IS_BUILDING[item] else short):
            if not _request(player, counts, item, where):
                break
        if player.free_minerals < 25:
            return


@compiled
def _lacks_supply(player: np.record) -> int:
    if player.supply < _OPENING_SUPPLY:
        margin = player.early_appetite
    else:
        margin = player.appetite + int(_SPARE_SUPPLY_SHARE * player.supply)
    margin -= 2 * (player.race == _ZERG)
    return int(player.planned < MAX_SUPPLY and player.planned - player.supply < margin)


@compiled
def _wanted(row: Ints, player: np.record, counts: Ints) -> tuple[int, int, int]:
    """What to make for a step, how many orders of it, and where. It may be a prerequisite or a refinery."""
    item, up_to = int(row[ITEM]), int(row[UP_TO])
    is_met = counts[_TOTAL, item] >= up_to
    if is_met or player.supply // 2 < row[AT] or player.minerals < row[BANK]:
        return item, 0, 0
    if counts[_TOTAL, row[HAVING]] < row[HAVING_COUNT]:
        return item, 0, 0
    if row[PERCENT]:
        others = player.army_supply - _SUPPLY[item] * counts[_TOTAL, item]
        up_to = min(up_to, row[PERCENT] * others // ((100 - row[PERCENT]) * _SUPPLY[item]))
    short = -((counts[_TOTAL, item] - up_to) // _YIELD[item])
    first = _first_missing(counts, item)
    if _GAS[first] > player.gas and not counts[_TOTAL, player.refinery]:
        first = player.refinery
    return (item, short, int(row[WHERE])) if first == item else (first, min(short, 1), 0)


@compiled
def _first_missing(counts: Ints, item: int) -> int:
    place = 0
    while place < _NEEDS.shape[1]:
        if counts[_TOTAL, _NEEDS[item, place]]:
            place += 1
        else:
            item, place = _NEEDS[item, place], 0
    return item


@compiled
def _request(player: np.record, counts: Ints, item: int, where: int) -> bool:
    """Whether it was ordered."""
    for need in _NEEDS[item]:
        if not counts[_COMPLETE, need]:
            return False
    if _GAS[item] and _GAS[item] > player.free_gas + _GAS_WAIT:
        player.free_gas -= _GAS[item]
        return False
    supply = _SUPPLY[item] * _YIELD[item] - (_SUPPLY[_USES_UP[item]] if _USES_UP[item] >= 0 else 0)
    if not _has_a_maker(player, counts, item) or (
        supply > 0 and player.supply + supply > min(player.provided, MAX_SUPPLY)
    ):
        return False
    can_pay = _MINERALS[item] <= player.free_minerals and _GAS[item] <= max(player.free_gas, 0)
    player.free_minerals -= _MINERALS[item]
    player.free_gas -= _GAS[item]
    if can_pay:
        player.supply += supply
        player.army_supply += supply * IS_FIGHTER_ITEM[item]
        _begin(player, counts, item, where)
    return bool(can_pay)


@compiled
def _has_a_maker(player: np.record, counts: Ints, item: int) -> bool:
    maker, addon = _MAKER[item], _ADDON[item]
    if player.jobs > _MOST_JOBS - 3:
        return False
    if _HATCHES[item]:
        return bool(player.larvae >= 1)
    if _IS_PLACED[item]:
        has_site = item != player.refinery or counts[_TOTAL, item] < player.bases_ordered
        return bool(has_site and counts[_COMPLETE, maker] > player.builders + 1)
    if _IS_ADDON[item] and counts[_TOTAL, item] >= counts[_COMPLETE, maker]:
        return False
    has_addon = addon < 0 or counts[_COMPLETE, addon] > counts[_BUSY, addon]
    return bool(has_addon and counts[_COMPLETE, maker] > counts[_BUSY, maker])


@compiled
def _begin(player: np.record, counts: Ints, item: int, where: int) -> None:
    player.minerals -= _MINERALS[item]
    player.gas -= _GAS[item]
    player.larvae -= _HATCHES[item]
    player.planned += _PROVIDES[item] * (item != player.depot)  # a depot is too slow to be counted on
    player.appetite += _APPETITE[item]
    counts[_TOTAL, item] += _YIELD[item]
    used = _USES_UP[item]
    if used >= 0:
        counts[_TOTAL, used] -= 1
        counts[_COMPLETE, used] -= 1
    _occupy(counts, item, 1)
    _add_job(player, item, _TICKS[item])
    is_base = item == player.depot and where != _IN_THE_MAIN and _needs_a_base(player, counts)
    if is_base:
        player.bases_ordered += 1
        _add_job(player, _NEW_BASE, _TICKS[item] + _WALK_FRAMES // _TICK_FRAMES)
    if _IS_PLACED[item]:
        away_ticks = (_EXPANSION_WALK_FRAMES if is_base else _WALK_FRAMES) // _TICK_FRAMES
        player.builders += 1
        if player.race == _ZERG:  # it walks only one way
            away_ticks //= 2
        _add_job(player, _BUILDER_BACK, away_ticks + _TICKS[item] * (player.race == _TERRAN))


@compiled
def _needs_a_base(player: np.record, counts: Ints) -> bool:
    """Zerg puts a hatchery in its main while its drones are too few for a further base."""
    has_workers = counts[_COMPLETE, player.worker] >= _DRONES_PER_PATCH * _PATCHES * player.bases_ordered
    return bool(
        player.bases_ordered < _MOST_BASES
        and (player.race != _ZERG or player.bases_ordered < 2 or has_workers)
    )


@compiled
def _occupy(counts: Ints, item: int, change: int) -> None:
    if not (_HATCHES[item] or _IS_PLACED[item] or _USES_UP[item] >= 0):
        counts[_BUSY, _MAKER[item]] += change
        if _ADDON[item] >= 0:
            counts[_BUSY, _ADDON[item]] += change


@compiled
def _add_job(player: np.record, item: int, ticks: int) -> None:
    player.job_item[player.jobs], player.job_tick[player.jobs] = item, player.tick + ticks
    player.jobs += 1
