"""Everything that a player can make, sorted into the paper's five behaviors.

Scarabs and interceptors have none: their carriers are refilled by rule.
"""

from enum import Enum

from broodcase.game.ids import Race, UnitType
from broodcase.game.items import ITEMS, Item
from broodcase.game.tables import IS_DEFENCE, UNITS, type_mask


class Behavior(Enum):
    """The paper's five kinds of thing to make. Each has its own recall method."""

    WORKER = "train worker"
    COMBAT = "train combat unit"
    TECH = "build tech building"
    PRODUCTION = "build production building"
    RESEARCH = "research upgrade"


# Every building of which more than one is useful: makers, depots, refineries, defences and supply.
_IS_PRODUCTION = (
    IS_DEFENCE
    | UNITS.is_refinery
    | (UNITS.supply_provided > 0)
    | type_mask(
        *(UnitType.Protoss_Gateway, UnitType.Protoss_Robotics_Facility, UnitType.Protoss_Stargate),
        *(UnitType.Terran_Barracks, UnitType.Terran_Factory, UnitType.Terran_Starport),
        *(UnitType.Terran_Machine_Shop, UnitType.Terran_Comsat_Station, UnitType.Terran_Control_Tower),
        *(UnitType.Protoss_Shield_Battery, UnitType.Zerg_Creep_Colony, UnitType.Zerg_Nydus_Canal),
    )
) & ~type_mask(UnitType.Zerg_Lair, UnitType.Zerg_Hive)
_IS_AMMUNITION = type_mask(UnitType.Protoss_Scarab, UnitType.Protoss_Interceptor)


def _behavior(item: Item) -> Behavior:
    if item.kind != "unit":
        return Behavior.RESEARCH
    if _IS_PRODUCTION[item.type]:
        return Behavior.PRODUCTION
    if item.is_building:
        return Behavior.TECH
    return Behavior.WORKER if UNITS.is_worker[item.type] else Behavior.COMBAT


BEHAVIORS = {item: _behavior(item) for item in ITEMS if item.kind != "unit" or not _IS_AMMUNITION[item.type]}


def repertoire(race: Race, *behaviors: Behavior) -> list[Item]:
    """All of a race's items that have one of these behaviors.

    >>> repertoire(Race.Zerg, Behavior.WORKER)
    [Zerg_Drone]
    """
    return [item for item, behavior in BEHAVIORS.items() if item.race == race and behavior in behaviors]
