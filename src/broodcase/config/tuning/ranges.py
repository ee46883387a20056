"""How a tunable number is declared."""

from typing import Any

from pydantic import Field


def tunable(default: float, low: float, high: float, meaning: str) -> Any:
    """A schema's field that takes any number from `low` to `high`."""
    return Field(default, ge=low, le=high, description=meaning)
