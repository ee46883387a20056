"""The one error that is the user's to fix."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the cause, and the file where there is one."""


def unknown(kind: str, given: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest right spelling.

    >>> unknown("race", "protos", ["Protoss", "Terran", "Zerg"])
    InputError("unknown race 'protos'; did you mean 'Protoss'?")
    """
    spellings = {name.lower(): name for name in known}
    if nearest := get_close_matches(given.lower()[:100], spellings, n=1):
        hint = f"; did you mean {spellings[nearest[0]]!r}?"
    elif 0 < len(spellings) <= 24:
        hint = f"; choose from {', '.join(spellings.values())}"
    else:
        hint = ""
    return InputError(f"unknown {kind} {given[:100]!r}{hint}")


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Put the name of a file, or of a place in one, before the block's InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
