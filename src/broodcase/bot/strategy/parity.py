"""The rule that keeps the army from falling far behind the enemy's, whatever the line had planned."""

import math
from collections.abc import Sequence

import numpy as np

from broodcase.bot.army import posts
from broodcase.bot.blackboard import Blackboard, Request
from broodcase.builds.item_counts import IS_FIGHTER_ITEM, maker_of, yield_of
from broodcase.game.arrays import Bools
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import ITEM_TYPES, ITEMS, Item
from broodcase.game.names import item_named
from broodcase.game.tables import IS_DEFENCE, UNITS, type_mask
from broodcase.game.threats import AIR, GROUND, THREATS
from broodcase.game.worth import WORTH

_DEFENCE_FACTOR = 2  # static defence fights like an army of this many times its cost
_SUNKEN, _SPORE, _COLONY, _POOL = map(item_named, ("sunken", "spore", "creep colony", "spawning pool"))
_FIRST_BUILDINGS = {  # without which no fighter can be made
    Race.Protoss: item_named("gateway"),
    Race.Terran: item_named("barracks"),
    Race.Zerg: _POOL,
}

_FIGHTER_WORTH = WORTH[ITEM_TYPES] * IS_FIGHTER_ITEM
_DEFENCE_WORTH = np.array(
    [WORTH[item.type] if item.is_building and posts.HOLDS_GROUND[item.type] else 0 for item in ITEMS],
    np.int32,
)
_DEFENCE_WORTH[_COLONY.index] = WORTH[_SUNKEN.type]
# The fighters that a building or a larva makes, the dearest first.
_TRAINED = sorted(
    (
        item
        for item in ITEMS
        if IS_FIGHTER_ITEM[item.index] and maker_of(item).is_building and THREATS.damage[item.type].any()
    ),
    key=lambda item: -WORTH[item.type],
)
_BASIC_MAKERS = type_mask(UnitType.Protoss_Gateway, UnitType.Terran_Barracks)
_SIGNS_OF_A_LONG_GAME = ((UNITS.gas > 0) & ~UNITS.is_building) | IS_DEFENCE
# They wait while the army is behind. A hatchery does not, since it brings larvae.
EXPANSIONS: Bools = np.array(
    [
        item.is_building and UNITS.is_depot[item.type] and item.is_placed and item.race != Race.Zerg
        for item in ITEMS
    ]
)


def army_deficit(board: Blackboard, most_share: float = math.inf) -> float:
    """The worth of the fighters that must be ordered to be safe; 0 or less if there are enough.

    Those that are being made count, and so does static defence, against the enemy's share that is on foot.
    """
    intel, tuning, total = board.intel, board.tuning.parity, board.stock.total
    if not intel.bases:
        return 0
    army = intel.enemy.army
    known = int(WORTH[army.type].sum())
    flying = int(WORTH[army.type[UNITS.is_flyer[army.type]]].sum())
    share, slack = (tuning.all_in_share, 0) if _is_all_in(board) else (tuning.share, tuning.slack)
    share = min(share, most_share) * (tuning.larva_share if board.frame.match.race == Race.Zerg else 1)
    wanted = max(share * (known + intel.unseen_worth) - slack, tuning.near_share * _coming(board))
    defence = _DEFENCE_FACTOR * (total @ _DEFENCE_WORTH) * (1 - flying / max(known, 1))
    return float(wanted - total @ _FIGHTER_WORTH - defence)


def _is_all_in(board: Blackboard) -> bool:
    """Whether the enemy seems to put all that one base mines into zealots or marines.

    Either they have shown that by their number, or the scout has seen several makers and no gas.
    """
    intel = board.intel
    if intel.enemy_race == Race.Zerg or UNITS.is_depot[intel.enemy.type].sum() > 1:
        return False
    if (intel.types_seen & _SIGNS_OF_A_LONG_GAME).any():
        return False
    if WORTH[intel.enemy.army.type].sum() + intel.destroyed_worth >= board.tuning.parity.all_in_worth:
        return True
    return bool(_BASIC_MAKERS[intel.enemy.type].sum() > 1 and not UNITS.is_refinery[intel.enemy.type].any())


def puts_off_expansions(board: Blackboard) -> bool:
    """Only an army that is really the smaller does so, or a bot that wants a lead would stay on one base."""
    return army_deficit(board, most_share=1) > 0


def cuts_workers(board: Blackboard) -> bool:
    """Whether fighters come even before workers: for Zerg, which makes both of larvae, or under attack."""
    return board.frame.match.race == Race.Zerg or _coming(board) > board.tuning.parity.slack


def _coming(board: Blackboard) -> int:
    """The worth of the enemy's fighters that are near the front."""
    army = board.intel.threats.army
    front = posts.front_base(board) if len(army) else None
    return int(WORTH[army.within(board.tuning.parity.near_px, *front.centre).type].sum()) if front else 0


def reinforcements(board: Blackboard, deficit: float, chosen: Sequence[Request]) -> list[Request]:
    """What to order first so as to make up a `deficit`: a sunken colony, fighters, or a maker for them.

    Of the fighters, those among the `chosen` requests come first, and then those that the army has most of.
    """
    stock, enemy = board.stock, board.intel.enemy.army
    if not stock.total[(first := _FIRST_BUILDINGS[board.frame.match.race]).index]:
        return [Request(first, "rule")]
    is_by_air = 2 * WORTH[enemy.type[UNITS.is_flyer[enemy.type]]].sum() > WORTH[enemy.type].sum()
    requests = [] if is_by_air else _colony(board, deficit)
    deficit -= _DEFENCE_FACTOR * _DEFENCE_WORTH[_COLONY.index] * len(requests)
    planned = {request.item for request in chosen}
    saved = set() if _coming(board) else _saved_makers(board, planned)
    able = [
        item
        for item in _TRAINED
        if stock.free_makers[item.index]
        and THREATS.damage[item.type, AIR if is_by_air else GROUND]
        and maker_of(item) not in saved
    ]
    able.sort(key=lambda item: (item not in planned, -stock.total[item.index] * _FIGHTER_WORTH[item.index]))
    gas, booked = stock.gas + board.tuning.production.gas_wait, dict.fromkeys(map(maker_of, able), 0)
    for item in able:
        if item.gas and not (item in planned or stock.total[item.index] or item.gas <= 50):
            continue  # a dear unit that the line has never asked for
        while deficit > 0 and booked[maker_of(item)] < stock.free_makers[item.index] and item.gas <= gas:
            requests.append(Request(item, "rule"))
            booked[maker_of(item)] += 1
            gas, deficit = gas - item.gas, deficit - _FIGHTER_WORTH[item.index] * yield_of(item)
    return requests or _further_maker(board, deficit)


def _saved_makers(board: Blackboard, planned: set[Item]) -> set[Item]:
    """Those of the planned fighters whose building is nearly done. Another would hold them up for long."""
    mine, stock = board.frame.mine, board.stock
    soon = mine.type[~mine.is_completed & (mine.remaining_build_frames < board.tuning.parity.saving_frames)]
    return {
        maker_of(item)
        for item in planned.intersection(_TRAINED)
        if not stock.unlocked[item.index] and np.isin(item.requires, soon).any()
    }


def _further_maker(board: Blackboard, deficit: float) -> list[Request]:
    """One more maker of the army's main fighter, if those that there are cannot spend the income."""
    stock, tuning = board.stock, board.tuning.parity
    fighter = max(_TRAINED, key=lambda item: stock.total[item.index] * _FIGHTER_WORTH[item.index])
    maker = maker_of(fighter)
    if not stock.total[fighter.index] or maker.race == Race.Zerg or stock.free_makers[fighter.index]:
        return []
    spending = stock.total[maker.index] * _FIGHTER_WORTH[fighter.index] / fighter.frames
    is_short = spending < tuning.spending_per_worker * len(board.frame.mine.workers)
    is_needed = deficit > maker.minerals or (deficit > 0 and _coming(board) > tuning.slack)
    return [Request(maker, "rule")] if is_short and is_needed else []


def is_reinforcement(item: Item) -> bool:
    """Whether `reinforcements` could have asked for it."""
    return item in (*_TRAINED, _COLONY, _SUNKEN, _POOL) or (
        item in map(maker_of, _TRAINED) and item.race != Race.Zerg
    )


def idle_colonies(board: Blackboard, chosen: Sequence[Request]) -> list[Request]:
    """A creep colony counts as a sunken, so one for which nothing else is planned must become one."""
    is_idle = board.stock.free_makers[_SUNKEN.index] and all(r.item not in (_SUNKEN, _SPORE) for r in chosen)
    return [Request(_SUNKEN, "rule")] if is_idle else []


def _colony(board: Blackboard, deficit: float) -> list[Request]:
    """Zerg is short of larvae, and a colony is the most defence that one larva gives."""
    total, front = board.stock.total, posts.front_base(board)
    if board.frame.match.race != Race.Zerg or deficit <= 0 or front is None:
        return []
    has_room = total[_SUNKEN.index] + total[_COLONY.index] < board.tuning.parity.most_sunkens
    has_drones = len(board.frame.mine.workers) >= board.tuning.parity.least_drones
    is_ready = has_room and has_drones and total[_POOL.index] and board.frame.creep[front.centre.tile]
    return [Request(_COLONY, "rule")] if is_ready else []
