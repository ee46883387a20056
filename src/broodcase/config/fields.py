"""Field types that several schemas share."""

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, PlainSerializer, PlainValidator

from broodcase.game.ids import Race, UnitType
from broodcase.game.items import Item
from broodcase.game.names import item_named, one_of, race_named, unit_named


def _word(value: object) -> str:
    if value is None:  # or it would be read as the word "none"
        raise ValueError("has no value")
    return str(value)


def _by_name(lookup: Callable[[str], Any]) -> PlainValidator:
    return PlainValidator(lambda value: value if isinstance(value, IntEnum | Item) else lookup(_word(value)))


def any_case(literal: Any) -> BeforeValidator:
    """Lets a `Literal` of words be typed in any case: `Annotated[Kind, any_case(Kind)]`."""
    lookup = one_of("value", get_args(literal))
    return BeforeValidator(lambda value: lookup(_word(value)))


_AS_NAME = PlainSerializer(lambda value: value.name, return_type=str)

RaceName = Annotated[Race, _by_name(race_named), _AS_NAME]
UnitName = Annotated[UnitType, _by_name(unit_named), _AS_NAME]
ItemName = Annotated[Item, _by_name(item_named), _AS_NAME]
