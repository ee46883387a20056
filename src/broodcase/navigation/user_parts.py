"""What a case base keeps of a user's own attribute or reward: a description of it, and never its code.

Opening a base therefore runs nothing. `config.user_parts` supplies the code, from a scenario that names it.
"""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from broodcase.errors import InputError

MAX_LEVELS = 32


@dataclass(frozen=True)
class UserPart:
    """A user's class, by the name that it was given: `UserPart("mine.py:Together").with_code(function)`."""

    source: str
    _code: ClassVar[Callable[..., Any] | None] = None  # not a field, so it is neither stored nor compared

    def with_code(self, code: Callable[..., Any]) -> Self:
        supplied = copy.copy(self)
        object.__setattr__(supplied, "_code", code)
        return supplied

    def check(self, what: str = "reward") -> None:
        """Refuse to go on without its code."""
        if self._code is None:
            raise InputError(
                f"the case base needs a user's own {what}, from {self.source!r}, and a base holds no code;"
                " use it with a scenario file that names that class"
            )

    def __call__(self, *arguments: Any) -> Any:
        self.check("class")
        assert self._code is not None
        return self._code(*arguments)


@dataclass(frozen=True)
class UserAttribute(UserPart):
    """A user's attribute. It has `edges` if it is a quantity, and `names` if its levels are categories."""

    of: str = "unit"  # or the kind of action for each of whose candidates it is measured
    edges: Annotated[tuple[float, ...], Field(max_length=MAX_LEVELS - 1)] = ()
    names: Annotated[tuple[str, ...], Field(max_length=MAX_LEVELS)] = ()
    unit: str = ""


def supplied(
    stored: Mapping[str, UserAttribute], given: Mapping[str, UserAttribute]
) -> dict[str, UserAttribute]:
    """A base's own attributes, each with the code of the one of its name among `given`."""
    attributes = {}
    for name, attribute in stored.items():
        if name not in given:
            attribute.check(f"attribute {name!r}")
        elif replace(given[name], source=attribute.source, unit=attribute.unit) != attribute:
            raise InputError(f"its attribute {name!r} had other levels than {given[name].source} has now")
        attributes[name] = attribute.with_code(given.get(name, attribute))
    return attributes
