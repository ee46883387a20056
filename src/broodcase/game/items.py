"""Everything that a player can make, as one kind of thing: a unit, a technology or a level of an upgrade."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from broodcase.game.ids import Race, TechType, UnitType, UpgradeType
from broodcase.game.tables import RACES, UNITS, read_rows

Kind = Literal["unit", "tech", "upgrade"]

# A morphed building still does what it did before.
_STANDS_IN = {
    UnitType.Zerg_Hatchery: (UnitType.Zerg_Lair, UnitType.Zerg_Hive),
    UnitType.Zerg_Lair: (UnitType.Zerg_Hive,),
    UnitType.Zerg_Spire: (UnitType.Zerg_Greater_Spire,),
    UnitType.Terran_Siege_Tank_Tank_Mode: (UnitType.Terran_Siege_Tank_Siege_Mode,),
}
# What two templar become, and the ability that does it.
MERGES: dict[int, TechType] = {
    UnitType.Protoss_Archon: TechType.Archon_Warp,
    UnitType.Protoss_Dark_Archon: TechType.Dark_Archon_Meld,
}
STAND_IN_PAIRS = [(int(unit), int(other)) for unit, others in _STANDS_IN.items() for other in others]


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    index: int  # the place in ITEMS; stored files hold the name instead
    name: str  # BWAPI's, with _2 or _3 after an upgrade's later levels
    kind: Kind
    type: int  # a UnitType, TechType or UpgradeType id
    level: int
    race: Race
    minerals: int
    gas: int
    frames: int
    supply: int  # doubled, and for both twins of an egg
    maker: UnitType
    requires: tuple[UnitType, ...]  # besides the maker

    @property
    def is_building(self) -> bool:
        return self.kind == "unit" and bool(UNITS.is_building[self.type])

    @property
    def is_placed(self) -> bool:
        """Whether a worker has to walk to a site for it."""
        return self.is_building and bool(UNITS.is_worker[self.maker])

    @property
    def makers_needed(self) -> int:
        """Two for an archon, and one for all else."""
        return 2 if self.kind == "unit" and self.type in MERGES else 1

    @property
    def is_supply(self) -> bool:
        """Whether it is a pylon, a supply depot or an overlord."""
        return self.kind == "unit" and self.type == RACES[self.race].supply

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, tuple[int]]:
        return _item_at, (self.index,)  # items compare by identity, also across worker processes


def serving_as(unit_type: UnitType) -> tuple[UnitType, ...]:
    """The type, and those that count as it: a lair serves as a hatchery."""
    return unit_type, *_STANDS_IN.get(unit_type, ())


def _item_at(index: int) -> Item:
    return ITEMS[index]


def _item(index: int, row: dict[str, str]) -> Item:
    kinds: dict[str, tuple[Kind, type[UnitType | TechType | UpgradeType]]] = {
        "unit": ("unit", UnitType),
        "tech": ("tech", TechType),
        "upgrade": ("upgrade", UpgradeType),
    }
    kind, ids = kinds[row["kind"]]
    type_id, level = int(row["type"]), int(row["level"])
    return Item(
        index=index,
        name=ids(type_id).name + (f"_{level}" if level > 1 else ""),
        kind=kind,
        type=type_id,
        level=level,
        race=Race(int(row["race"])),
        minerals=int(row["minerals"]),
        gas=int(row["gas"]),
        frames=int(row["frames"]),
        supply=int(UNITS.supply[type_id] * (1 + UNITS.hatches_twins[type_id])) if kind == "unit" else 0,
        maker=UnitType(int(row["maker"])),
        requires=tuple(UnitType(int(unit)) for unit in row["requires"].split()),
    )


ITEMS = tuple(_item(index, row) for index, row in enumerate(read_rows("items")))
ITEM_TYPES = np.array([item.type for item in ITEMS], np.intp)
UNIT_ITEMS = {item.type: item for item in ITEMS if item.kind == "unit"}
TECH_ITEMS = {item.type: item for item in ITEMS if item.kind == "tech"}
UPGRADE_ITEMS = {(item.type, item.level): item for item in ITEMS if item.kind == "upgrade"}
