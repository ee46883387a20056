"""Field types that several schemas share."""

import os
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BeforeValidator, PlainSerializer, PlainValidator

from broodcase.game.ids import Race, UnitType
from broodcase.game.items import Item
from broodcase.game.names import item_named, one_of, race_named, unit_named

MAX_PATH_BYTES, MAX_NAME_BYTES = 1000, 255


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


def _nameable(path: str | Path) -> str | Path:
    """The system refuses even to look for any other path."""
    whole = os.fsencode(path)
    if (
        b"\0" in whole
        or len(whole) > MAX_PATH_BYTES
        or any(len(os.fsencode(part)) > MAX_NAME_BYTES for part in Path(path).parts)
    ):
        raise ValueError("cannot be the name of a file: it is too long, or holds a NUL")
    return path


_AS_NAME = PlainSerializer(lambda value: value.name, return_type=str)

RaceName = Annotated[Race, _by_name(race_named), _AS_NAME]
UnitName = Annotated[UnitType, _by_name(unit_named), _AS_NAME]
ItemName = Annotated[Item, _by_name(item_named), _AS_NAME]
FilePath = Annotated[Path, AfterValidator(_nameable)]
NameOrFile = Annotated[str, AfterValidator(_nameable)]
