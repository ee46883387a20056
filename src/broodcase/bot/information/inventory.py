"""Counts what the player has, and works out what could be started."""

from typing import NamedTuple

import numpy as np

from broodcase.bot.blackboard import Blackboard, Stock
from broodcase.bot.manager import Manager
from broodcase.game.arrays import Bools, Ints
from broodcase.game.frame import Frame
from broodcase.game.ids import Order, TechType, UnitType
from broodcase.game.items import ITEM_TYPES, ITEMS, STAND_IN_PAIRS, TECH_ITEMS, UNIT_ITEMS, Item, serving_as
from broodcase.game.tables import IS_ARMY, IS_EGG, MAX_SUPPLY, UNITS, type_mask
from broodcase.game.units import Units

_TYPES = len(UnitType)
_ANYTHING = int(UnitType.NONE)  # pads the table of prerequisites, and always counts as present
_IS_MAKER = type_mask(*(t for item in ITEMS for t in serving_as(item.maker)))
_IS_MORPH = (
    type_mask(*(i.type for i in UNIT_ITEMS.values() if i.is_building and not i.is_placed)) & ~UNITS.is_addon
)
_IS_MORPH[UnitType.Zerg_Infested_Command_Center] = False
_BUSY = np.zeros(len(Order), np.bool_)
_BUSY[[Order.ResearchTech, Order.Upgrade, Order.PlaceAddon, Order.BuildAddon, Order.ZergUnitMorph]] = True

_LEVEL = np.array([item.level for item in ITEMS], np.int32)
_RACE = np.array([item.race for item in ITEMS], np.int32)
_MAKER = np.array([item.maker for item in ITEMS], np.intp)
_NEEDS = np.array([[item.maker, *item.requires, *[_ANYTHING] * 3][:4] for item in ITEMS], np.intp).T
_UNITS, _TECHS, _UPGRADES = (
    np.flatnonzero([i.kind == kind for i in ITEMS]) for kind in ("unit", "tech", "upgrade")
)
_LATER_LEVELS = np.flatnonzero(_LEVEL > 1)
_NEEDS_TECH = [
    (item.index, TECH_ITEMS[tech].index)
    for item in UNIT_ITEMS.values()
    if (tech := int(UNITS.required_tech[item.type])) != TechType.NONE
]
# What a larva needs, a hatchery will bring.
_NEEDS[UnitType.Zerg_Larva == _NEEDS] = UnitType.Zerg_Hatchery


class _Counts(NamedTuple):
    """The part of the stock that changes only when something is ordered, begun, finished or lost."""

    complete: Ints
    total: Ints
    unlocked: Bools
    legal: Bools
    supply_queued: int
    supply_planned: int


class Inventory(Manager):
    """Posts the stock, which sets off the strategy's next plan."""

    def start(self, board: Blackboard) -> None:
        self.period_frames = board.tuning.strategy.period_frames
        self._counted_from: object = None

    def run(self, board: Blackboard) -> None:
        frame = board.frame
        mine, player = frame.mine, frame.player
        pending = [site.item for site in board.construction.sites if not site.is_begun(frame)]
        units = mine.type, mine.is_completed, mine.build_type, mine.build_unit, mine.queue_length
        research = player.has_researched, player.is_researching, player.upgrade_level, player.is_upgrading
        if (grounds := [*pending, *(column.tobytes() for column in units + research)]) != self._counted_from:
            self._counted_from, self._counts = grounds, _count(frame, pending)
        counts, free = self._counts, _free_makers(board).counts()
        for base, stand_in in STAND_IN_PAIRS:
            free[base] += free[stand_in]
        stock = Stock(
            complete=counts.complete,
            total=counts.total,
            unlocked=counts.unlocked,
            legal=counts.legal,
            free_makers=free[_MAKER] * counts.unlocked,
            minerals=player.minerals - sum(item.minerals for item in pending),
            gas=player.gas - sum(item.gas for item in pending),
            supply_used=player.supply_used + counts.supply_queued,
            supply_total=player.supply_total,
            supply_planned=max(counts.supply_planned, player.supply_total),
        )
        board.stocks.post(stock)


def _count(frame: Frame, pending: list[Item]) -> _Counts:
    """`pending` are the buildings that are ordered, but not yet begun."""
    done, begun, queued = _unit_counts(frame.mine)
    for item in pending:
        begun[item.type] += 1
    supply_planned = min(MAX_SUPPLY, int((begun * UNITS.supply_provided).sum()))
    for base, stand_in in STAND_IN_PAIRS:
        done[base] += done[stand_in]
        begun[base] += begun[stand_in]
    done[_ANYTHING] = begun[_ANYTHING] = 1
    return _Counts(*_by_items(frame, done, begun), int((queued * UNITS.supply).sum()), supply_planned)


def makers_for(item: Item, board: Blackboard) -> Units:
    """The player's units that could start this item now."""
    makers = _free_makers(board)
    if item.is_building:
        makers = makers.of_type(item.maker)
        return makers[(makers.queue_length == 0) & ((makers.addon < 0) | ~UNITS.is_addon[item.type])]
    makers = makers.where_type(type_mask(*serving_as(item.maker)))
    if item.kind != "unit":
        return makers[makers.queue_length == 0]
    if IS_ARMY[item.type] and any(UNITS.is_addon[required] for required in item.requires):
        return makers[makers.has_id(_with_addon(board.frame.mine))]
    return makers[np.argsort(makers.addon, kind="stable")]  # leave those with an add-on for what needs one


def _with_addon(mine: Units) -> list[int]:
    finished = set(mine.completed.where_type(UNITS.is_addon).id.tolist())
    return [unit for unit, addon in mine.values("id", "addon") if addon in finished]


def _free_makers(board: Blackboard) -> Units:
    """Those that are idle, or so nearly done that the next unit should be queued to lose no time."""
    mine = board.frame.mine
    makers = mine[_IS_MAKER[mine.type] & mine.is_completed]
    queue_free = (makers.queue_length == 0) | (
        (makers.queue_length == 1)
        & makers.is_training
        & (makers.remaining_train_frames <= board.tuning.production.queue_ahead_frames)
    )
    working = ~makers.is_lifted & (makers.is_powered | ~UNITS.needs_power[makers.type])
    adding_on = (makers.secondary_order == int(Order.BuildAddon)) | _BUSY[makers.order]
    return makers[(queue_free & working & ~adding_on) | UNITS.is_worker[makers.type]]


def _unit_counts(mine: Units) -> tuple[Ints, Ints, Ints]:
    """By unit type: the complete ones, all that are begun, and those of them that wait in a queue."""
    done, begun = mine.completed.counts(), mine.counts()
    queued = np.zeros(_TYPES, begun.dtype)
    unfinished = mine[~mine.is_completed | IS_EGG[mine.type]]
    for unit_type, build_type in unfinished.values("type", "build_type"):
        if IS_EGG[unit_type]:
            if build_type in UNIT_ITEMS:
                begun[build_type] += 1 + UNITS.hatches_twins[build_type]
        elif _IS_MORPH[unit_type] and UNITS.is_depot[unit_type]:  # a morphing lair still is a hatchery
            done[UNIT_ITEMS[unit_type].maker] += 1
    training = mine[(mine.queue_length > 0) & UNITS.is_building[mine.type] & mine.is_completed]
    for queue, length, in_training in training.values("queue", "queue_length", "build_unit"):
        for unit_type in queue[in_training >= 0 : length]:  # the head of a queue exists as a unit
            # The game's count can cover a slot that holds no unit type.
            if unit_type in UNIT_ITEMS and not UNITS.is_building[unit_type]:
                queued[unit_type] += 1
    return done, begun + queued, queued


def _by_items(frame: Frame, done: Ints, begun: Ints) -> tuple[Ints, Ints, Bools, Bools]:
    """The first four fields of `Stock`, from counts by unit type."""
    player = frame.player
    complete = _by_item(done, player.has_researched, player.upgrade_level)
    total = _by_item(
        begun, player.has_researched | player.is_researching, player.upgrade_level + player.is_upgrading
    )
    open_items = np.equal(_RACE, int(frame.match.race))
    open_items[_UNITS[-1] + 1 :] &= total[_UNITS[-1] + 1 :] == 0
    return complete, total, open_items & _is_allowed(done, complete), open_items & _is_allowed(begun, total)


def _by_item(unit_counts: Ints, techs: Bools, upgrade_levels: Ints) -> Ints:
    counts = np.empty(len(ITEMS), np.int32)
    counts[_UNITS] = unit_counts[ITEM_TYPES[_UNITS]]
    counts[_TECHS] = techs[ITEM_TYPES[_TECHS]]
    counts[_UPGRADES] = upgrade_levels[ITEM_TYPES[_UPGRADES]] >= _LEVEL[_UPGRADES]
    return counts


def _is_allowed(unit_counts: Ints, item_counts: Ints) -> Bools:
    allowed: Bools = np.logical_and.reduce((unit_counts > 0)[_NEEDS])
    allowed[_LATER_LEVELS] &= item_counts[_LATER_LEVELS - 1] > 0
    for item, tech in _NEEDS_TECH:
        allowed[item] &= item_counts[tech] > 0
    return allowed
