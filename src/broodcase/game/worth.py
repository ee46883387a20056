"""What each type of unit is worth, as a column: `WORTH[units.type]`."""

from broodcase.game.arrays import Ints
from broodcase.game.ids import UnitType
from broodcase.game.items import UNIT_ITEMS
from broodcase.game.tables import UNITS, type_mask


def _worth() -> Ints:
    """What one unit of each type cost in minerals and gas, with what it was made from. Ammunition is free."""
    worth = (UNITS.minerals + UNITS.gas) // (1 + UNITS.hatches_twins)
    worth[(UNITS.supply + UNITS.supply_provided == 0) & ~UNITS.is_building] = 0
    merged = type_mask(UnitType.Protoss_Archon, UnitType.Protoss_Dark_Archon)
    for item in sorted(UNIT_ITEMS.values(), key=lambda item: item.type):  # a lair comes before a hive
        morphed = UNITS.is_organic[item.type] and UNITS.is_building[item.maker] == item.is_building
        worth[item.type] += worth[item.maker] * (2 if merged[item.type] else morphed)
    return worth


WORTH = _worth()
