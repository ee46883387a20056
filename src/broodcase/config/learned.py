"""The settings that a league has tuned, which travel in the case base that it made."""

from collections import defaultdict
from collections.abc import Mapping
from functools import reduce
from typing import Any, TypeVar

from pydantic import ValidationError

from broodcase.config.bot import BotConfig
from broodcase.config.loading import Schema, first_fault
from broodcase.errors import InputError

SECTIONS = ("scouting", "tactics", "tuning")  # a case base can set numbers in these, and nowhere else

S = TypeVar("S", bound=Schema)


def with_learned(config: BotConfig, numbers: Mapping[str, float]) -> BotConfig:
    """The settings, with these numbers wherever the user has set nothing.

    A name that this release does not know is passed over, since tuning numbers may be renamed.

    >>> config = BotConfig.model_validate({"tactics": {"attack_odds": 2}})
    >>> tactics = with_learned(config, {"tactics.attack_odds": 1.1, "tactics.withdraw_odds": 0.5}).tactics
    >>> tactics.attack_odds, tactics.withdraw_odds
    (2.0, 0.5)
    """
    try:
        return _filled(config, {name: n for name, n in numbers.items() if name.partition(".")[0] in SECTIONS})
    except ValidationError as errors:
        raise InputError(f"a learned setting is out of range: {first_fault(errors)}") from None


def number_named(config: BotConfig, name: str) -> float:
    """
    >>> number_named(BotConfig(), "scouting.at_workers")
    11
    """
    number: float = reduce(getattr, name.split("."), config)  # type: ignore[assignment]
    return number


def is_set(config: BotConfig, name: str) -> bool:
    """Whether the user has set this number, even if to its default."""
    *sections, key = name.split(".")
    return key in reduce(getattr, sections, config).model_fields_set


def _filled(section: S, numbers: Mapping[str, float]) -> S:
    own: dict[str, Any] = {}
    inner: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for name, number in numbers.items():
        key, _, rest = name.partition(".")
        value = dict(section).get(key)
        if rest and isinstance(value, Schema):
            inner[key][rest] = number
        elif "." in rest and isinstance(value, dict) and key not in section.model_fields_set:  # a table
            row, _, column = rest.partition(".")
            own.setdefault(key, {}).setdefault(row, {})[column] = number
        elif not rest and type(value) in (int, float) and key not in section.model_fields_set:
            own[key] = number
    checked = type(section).model_validate(own) if own else section
    changes = {key: getattr(checked, key) for key in own}
    changes |= {key: _filled(getattr(section, key), its) for key, its in inner.items()}
    return section.model_copy(update=changes)
