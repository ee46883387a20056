"""Names as users type them: `Protoss_Dragoon`, `dragoon` and `Dark templar` all resolve.

>>> unit_named("dark templar").name, item_named("Siege-Mode").name
('Protoss_Dark_Templar', 'Tank_Siege_Mode')
"""

import re
from collections.abc import Iterable, Mapping
from typing import Generic, Literal, TypeVar, get_args

from broodcase.errors import unknown
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import ITEMS
from broodcase.game.tables import RACES

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

_NICKNAMES = {
    "tank": "Terran_Siege_Tank_Tank_Mode",
    "siege_tank": "Terran_Siege_Tank_Tank_Mode",
    "sieged_tank": "Terran_Siege_Tank_Siege_Mode",
    "comsat": "Terran_Comsat_Station",
    "turret": "Terran_Missile_Turret",
    "cannon": "Protoss_Photon_Cannon",
    "citadel": "Protoss_Citadel_of_Adun",
    "sunken": "Zerg_Sunken_Colony",
    "spore": "Zerg_Spore_Colony",
    "stim": "Stim_Packs",
    "siege_mode": "Tank_Siege_Mode",
}


class Lookup(Generic[T]):
    """Finds a value by name, whatever the letter case and the word separators."""

    def __init__(self, kind: str, values: Mapping[str, T]) -> None:
        self._kind = kind
        self._names = list(values)
        self._values = {self._key(name): value for name, value in values.items()}

    def __call__(self, name: str) -> T:
        if (key := self._key(name)) not in self._values:
            raise unknown(self._kind, name, self._names)
        return self._values[key]

    @staticmethod
    def _key(name: str) -> str:
        return re.sub(r"[\s_-]", "", name).casefold()


def plain_name(name: str) -> str:
    """BWAPI's name of a unit or an item, as players write it.

    >>> plain_name("Protoss_Dark_Templar"), plain_name("Terran_Siege_Tank_Siege_Mode")
    ('Dark Templar', 'Siege Tank')
    """
    name = re.sub("^Terran_(Siege_Tank).*|^Terran_Vulture_(?=Spider)", r"\1", name)
    return re.sub("^(Terran|Protoss|Zerg|Critter|Powerup|Resource|Spell)_", "", name).replace("_", " ")


def one_of(kind: str, words: Iterable[Word]) -> Lookup[Word]:
    """Finds the right spelling of a word."""
    return Lookup(kind, {word: word for word in words})


def _with_short_names(values: Mapping[str, T]) -> dict[str, T]:
    short = {re.sub("^(Terran|Protoss|Zerg)_", "", name).lower(): value for name, value in values.items()}
    return short | {nick: values[name] for nick, name in _NICKNAMES.items() if name in values} | dict(values)


race_named = Lookup[Race]("race", {race.name: race for race in RACES})
lobby_race_named = Lookup[Race]("race", {race.name: race for race in (*RACES, Race.Random)})
unit_named = Lookup("unit", _with_short_names({unit.name: unit for unit in UnitType if unit < UnitType.NONE}))
item_named = Lookup("unit, building or research", _with_short_names({item.name: item for item in ITEMS}))

Preset = Literal["default", "paper"]  # a method as we have it, or as its paper does
preset_named: Lookup[Preset] = one_of("preset", get_args(Preset))
