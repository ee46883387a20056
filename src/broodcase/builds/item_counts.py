"""What a player has, as counts indexed by `Item.index`, and how making something changes it.

Whatever is ordered or being made counts. A lair counts as a hatchery too, and an egg of zerglings as two.
"""

from collections.abc import Sequence

import numpy as np

from broodcase.game.arrays import Bools, Ints
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import (
    ITEM_TYPES,
    ITEMS,
    STAND_IN_PAIRS,
    TECH_ITEMS,
    UNIT_ITEMS,
    UPGRADE_ITEMS,
    Item,
    serving_as,
)
from broodcase.game.tables import IS_ARMY, RACES, UNITS


def starting(race: Race) -> Ints:
    """The item counts on frame 0."""
    types = RACES[race]
    item_counts = np.zeros(len(ITEMS), np.int32)
    item_counts[UNIT_ITEMS[types.worker].index] = 4
    item_counts[UNIT_ITEMS[types.depot].index] = 1
    item_counts[UNIT_ITEMS[types.supply].index] = race == Race.Zerg
    return item_counts


def of_units(counts: Ints) -> Ints:
    """The item counts for so many units of each type id."""
    item_counts = counts.take(ITEM_TYPES) * _IS_UNIT
    for index, stand_in in _STAND_INS:
        item_counts[index] += counts[stand_in]
    return item_counts


def maker_of(item: Item) -> Item:
    """What a player must have to make it. For what comes of a larva, that is a hatchery."""
    return UNIT_ITEMS.get(item.maker, UNIT_ITEMS[UnitType.Zerg_Hatchery])


def yield_of(item: Item) -> int:
    """How many one order makes."""
    return 2 if item.kind == "unit" and UNITS.hatches_twins[item.type] else 1


def after(item_counts: Ints, item: Item) -> Ints:
    """The item counts once `item` is ordered. What morphs into it is used up.

    >>> from broodcase.game.names import item_named
    >>> int(after(starting(Race.Zerg), item_named("spawning pool"))[item_named("drone").index])
    3
    """
    item_counts = item_counts.copy()
    item_counts[item.index] += yield_of(item)
    if (used := _USES_UP.get(item)) and item_counts[used.index]:
        item_counts[used.index] -= 1
    return item_counts


def doubled_supply(item_counts: Ints | Sequence[int]) -> int:
    """The supply that these item counts take, doubled as BWAPI gives it.

    >>> doubled_supply(starting(Race.Zerg))
    8
    """
    return int((_DOUBLED_SUPPLY * item_counts).sum())


def count_for_share(item_counts: Ints, item: Item, share: float) -> int:
    """How many of a fighter make up at most this share of the army's supply, beside the other fighters.

    >>> from broodcase.game.names import item_named
    >>> counts = starting(Race.Protoss)
    >>> counts[item_named("dragoon").index] = 6
    >>> count_for_share(counts, item_named("zealot"), 0.25)
    2
    """
    each = _DOUBLED_SUPPLY.item(item.index)
    others = doubled_supply(item_counts * IS_FIGHTER_ITEM) - each * item_counts.item(item.index)
    return int(round(share / (1 - share) * others / each, 6))


def with_inferred(seen: Ints) -> Ints:
    """An enemy's item counts as seen, with one of everything that they prove: a dragoon proves a core."""
    proven = _PROVES[seen > 0].any(axis=0)
    return np.maximum(seen, proven, dtype=np.int32)


def missing_for(item: Item, item_counts: Ints) -> Item | None:
    """The first thing to make on the way to `item`, or None when it has all its prerequisites."""
    for needed in PREREQUISITES[item]:
        if item_counts[needed.index] < item.makers_needed:  # an archon needs nothing but its templar
            # Workers and depots need each other, so the search ends at them.
            is_root = needed.type in RACES[item.race][:2] and needed.kind == "unit"
            return needed if is_root else missing_for(needed, item_counts) or needed
    return None


def _prerequisites(item: Item) -> tuple[Item, ...]:
    needed = [*(UNIT_ITEMS[unit] for unit in item.requires), maker_of(item)]
    if item.level > 1:
        needed.append(UPGRADE_ITEMS[item.type, item.level - 1])
    if item.kind == "unit" and (tech := int(UNITS.required_tech[item.type])) in TECH_ITEMS:
        needed.append(TECH_ITEMS[tech])
    return tuple(needed)


def _morphs_from_maker(item: Item) -> bool:
    is_zerg_unit = item.race == Race.Zerg and item.kind == "unit"
    return is_zerg_unit and item.maker in UNIT_ITEMS and item.type not in serving_as(item.maker)


def _proofs() -> Bools:
    """[seen item, building]: whether seeing the one proves that its owner has the other."""
    proves = np.eye(len(ITEMS), dtype=np.bool_)
    for item in ITEMS:
        waiting = [item]
        while waiting:
            for needed in PREREQUISITES[waiting.pop()]:
                if not proves[item.index, needed.index]:
                    proves[item.index, needed.index] = True
                    waiting.append(needed)
    lasting = [item.is_building and item.type != UnitType.Zerg_Creep_Colony for item in ITEMS]
    return proves & np.array(lasting, np.bool_)


_IS_UNIT = np.array([item.kind == "unit" for item in ITEMS], np.bool_)
IS_FIGHTER_ITEM: Bools = IS_ARMY[ITEM_TYPES] & (UNITS.supply[ITEM_TYPES] > 0) & _IS_UNIT
_DOUBLED_SUPPLY = UNITS.supply[ITEM_TYPES] * _IS_UNIT
_STAND_INS = [(UNIT_ITEMS[unit].index, stand_in) for unit, stand_in in STAND_IN_PAIRS]
PREREQUISITES = {item: _prerequisites(item) for item in ITEMS}
_USES_UP = {item: UNIT_ITEMS[item.maker] for item in ITEMS if _morphs_from_maker(item)}
_PROVES = _proofs()
