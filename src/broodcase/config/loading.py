"""Reading the YAML files that users write, with errors that give the file, the line and the cause."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from broodcase.errors import InputError, unknown
from broodcase.files import read_bounded, user_path
from broodcase.game.names import Lookup
from broodcase.shipped import is_bare_name

MAX_BYTES = 256 * 2**10
MAX_DEPTH = 20
MAX_VALUES = 50_000  # with aliases written out
YAML_SUFFIXES = (".yaml", ".yml")
SHIPPED = Path(__file__).parent / "data"
# What often lies behind a syntax error.
_HINTS = {
    "\xa0": "the file holds a no-break space, which is no space to YAML",
    "\t": "the file holds a tab; YAML is indented with spaces",
    "```": "remove the ``` lines that came with a pasted example",
}


class Schema(BaseModel):
    """The base of every YAML schema. Keys may be in any letter case; an unknown one is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, validate_default=True)

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, data: Any) -> Any:
        if data is None:  # a section whose lines are all commented out
            return {}
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        spelled = {}
        for key, value in data.items():
            name = _key_name(key)
            if name not in known:
                raise _KeyFault(key, unknown("key", str(key), known))
            if name in spelled:
                raise _KeyFault(key, f"duplicate key {key!r}")
            spelled[name] = value
        return spelled


S = TypeVar("S", bound=BaseModel)


def load(path: str | Path, schema: type[S]) -> S:
    """Read and check one file. An empty file stands for all the defaults."""
    path = user_path(path)
    root, data = _parse(path)
    try:
        return schema.model_validate(data, context={"folder": path.parent if path.is_file() else Path()})
    except ValidationError as errors:
        error = errors.errors()[0]
        fault = error.get("ctx", {}).get("error")
        place = [*error["loc"], fault.key] if isinstance(fault, _KeyFault) else error["loc"]
        raise InputError(f"{path}:{_line_of(root, place)}: {first_fault(errors)}") from None


def first_fault(errors: ValidationError) -> str:
    """The first of the errors, as "section.key: cause"."""
    error = errors.errors()[0]
    where = f"{'.'.join(map(str, error['loc']))}: " if error["loc"] else ""
    message = "should be a mapping of keys to values" if error["type"] == "model_type" else error["msg"]
    return f"{where}{error.get('ctx', {}).get('error') or message}"


def shipped_names(folder: str) -> list[str]:
    return sorted(path.stem for path in (SHIPPED / folder).glob("*.yaml"))


def locate(kind: str, folder: str, name_or_path: str | Path) -> Path:
    """A user's file, or else the file of that name in config/data/`folder`."""
    if str(name_or_path) and not is_bare_name(name_or_path):
        return user_path(name_or_path)
    shipped = Lookup(kind, {name: SHIPPED / folder / f"{name}.yaml" for name in shipped_names(folder)})
    return shipped(str(name_or_path))


class _KeyFault(ValueError):
    def __init__(self, key: object, message: object) -> None:
        super().__init__(message)
        self.key = key


class _Loader(yaml.SafeLoader):
    """Reads numbers in decimal only, and leaves all other words for the schema to judge.

    By YAML 1.1's own rules `010` is 8, `2:30` is 150, and `no` is false, which then passes for the number 0.
    """


_Loader.yaml_implicit_resolvers = {}
for _tag, _pattern in {
    "null": "~|null|Null|NULL|",
    "merge": "<<",
    "int": "[-+]?[0-9]+",
    "float": r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"({_pattern})$"), None)
_Loader.add_constructor("tag:yaml.org,2002:int", lambda _, node: int(str(node.value)))


def _key_name(key: object) -> str:
    return str(key).strip().lower().replace("-", "_").replace(" ", "_")


def _parse(path: Path) -> tuple[yaml.Node | None, Any]:
    raw = read_bounded(path, MAX_BYTES)
    try:
        _check_size(raw)
        loader = _Loader(raw)
        if (root := loader.get_single_node()) is None:
            return None, {}
        _check_duplicates(root)
        return root, loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = "".join(f" ({advice})" for text, advice in _HINTS.items() if text.encode() in raw)
        raise InputError(f"{path}:{line}: {error.problem}{hint}") from None
    except yaml.reader.ReaderError as error:
        raise InputError(f"{path}: not UTF-8 or UTF-16 text ({error.reason})") from None
    except (ValueError, LookupError, AttributeError) as error:  # PyYAML's constructors let these through
        raise InputError(f"{path}: {error}") from None


def _check_size(raw: bytes) -> None:
    """Walk the events, so that a deep or exploding document is refused before any of it is built."""
    open_collections: list[tuple[str | None, int]] = []
    anchored: dict[str | None, int] = {}
    values = 0
    for event in yaml.parse(raw, yaml.SafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, values))
            anchored[event.anchor] = MAX_VALUES  # an alias to an open collection never ends
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_collections.pop()
            anchored[anchor] = values - before
        values += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(open_collections) > MAX_DEPTH:
            raise InputError(f"nested deeper than {MAX_DEPTH} levels")
        if values > MAX_VALUES:
            raise InputError(f"more than {MAX_VALUES:,} values")


def _check_duplicates(root: yaml.Node) -> None:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, yaml.SequenceNode):
            waiting += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if (name := _key_name(key.value)) in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"duplicate key {key.value!r}", problem_mark=key.start_mark
                    )
                seen.add(name)
                waiting.append(value)


def _line_of(node: yaml.Node | None, place: Sequence[object]) -> int:
    line = 0
    for part in place:
        children: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        if isinstance(node, yaml.MappingNode):
            children = {_key_name(key.value): (key, value) for key, value in node.value}
        elif isinstance(node, yaml.SequenceNode):
            children = {str(index): (value, value) for index, value in enumerate(node.value)}
        if _key_name(part) in children:
            start, node = children[_key_name(part)]
            line = start.start_mark.line
    return line + 1
