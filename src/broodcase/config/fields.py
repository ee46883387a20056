"""Field types that several schemas share."""

import os
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BeforeValidator, PlainSerializer, PlainValidator, ValidationInfo

from broodcase.files import user_path
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import Item
from broodcase.game.names import item_named, lobby_race_named, one_of, race_named, unit_named
from broodcase.game.places import Where, where_named
from broodcase.shipped import base_path, is_bare_name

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
    """Refuse a path that the operating system would not even look for."""
    whole = os.fsencode(path)
    if (
        b"\0" in whole
        or len(whole) > MAX_PATH_BYTES
        or any(len(os.fsencode(part)) > MAX_NAME_BYTES for part in Path(path).parts)
    ):
        raise ValueError("cannot be the name of a file: it is too long, or holds a NUL")
    return path


def _folder(info: ValidationInfo) -> Path:
    """That of the file being read. Settings that are made in Python count from the working directory."""
    return Path((info.context or {}).get("folder", "."))


def _file(path: Path, info: ValidationInfo) -> Path:
    return _folder(info) / user_path(path)


def _name_or_file(text: str, info: ValidationInfo) -> str:
    return text if is_bare_name(text, _folder(info)) else str(_file(Path(text), info))


def _case_base(path: Path, info: ValidationInfo) -> Path:
    return base_path(path, _folder(info))


_AS_NAME = PlainSerializer(lambda value: value.name, return_type=str)

RaceName = Annotated[Race, _by_name(race_named), _AS_NAME]
LobbyRaceName = Annotated[Race, _by_name(lobby_race_named), _AS_NAME]  # may be random
UnitName = Annotated[UnitType, _by_name(unit_named), _AS_NAME]
ItemName = Annotated[Item, _by_name(item_named), _AS_NAME]
WhereName = Annotated[Where, _by_name(where_named), _AS_NAME]

# In each of these, `~/` is the home folder, and a relative path counts from the file that holds it.
FilePath = Annotated[Path, AfterValidator(_nameable), AfterValidator(_file)]
NameOrFile = Annotated[str, AfterValidator(_nameable), AfterValidator(_name_or_file)]  # a build, a map
CaseBasePath = Annotated[Path, AfterValidator(_nameable), AfterValidator(_case_base)]  # or a shipped name
