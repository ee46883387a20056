"""The three views of a file."""

import textwrap
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from broodcase.viewer.exports import Table, picture, write_csv

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WIDTH, _KEY_WIDTH, _MOST_LISTED = 100, 26, 20


class Contents(NamedTuple):
    summary: dict[str, Any]
    table: Callable[[], Table]
    draw: Callable[["Axes", "Axes"], None]  # for a case base: its coverage, and its policy
    text: str | None = None  # where the summary's keys and values would not read well

    def as_text(self) -> str:
        return self.text or "\n".join(lines_of(self.summary))

    def write_csv(self, path: Path) -> None:
        write_csv(self.table(), path)

    def write_plot(self, path: Path) -> None:
        with picture(path, 12, 4.5) as figure:
            self.draw(*figure.subplots(1, 2))


def lines_of(facts: Mapping[str, Any], indent: str = "  ") -> Iterator[str]:
    """Keys and values for a reader. What is nested is indented, and a long list is cut short.

    >>> print(*lines_of({"cases": 1200, "made_by": {"maps": ["close", "far"], "won": True}}, ""), sep="\\n")
    cases                     1,200
    made by
      maps                    close, far
      won                     yes
    """
    for key, value in facts.items():
        label = indent + printable(key).replace("_", " ")
        if isinstance(value, list | tuple) and any(isinstance(each, Mapping) for each in value):
            value = {str(number): each for number, each in enumerate(value, 1)}
        if isinstance(value, Mapping) and value:
            yield label
            yield from lines_of(dict(list(value.items())[: 2 * _MOST_LISTED]), f"{indent}  ")
            if len(value) > 2 * _MOST_LISTED:
                yield f"{indent}  and {len(value) - 2 * _MOST_LISTED:,} more"
        else:
            words = f"{value:.0%}" if key == "coverage" and isinstance(value, float) else _in_words(value)
            rows = [row for line in words.split("\n") for row in textwrap.wrap(line, _WIDTH - _KEY_WIDTH)]
            yield f"{label} ".ljust(_KEY_WIDTH) + f"\n{'':{_KEY_WIDTH}}".join(rows)


def printable(text: str) -> str:
    """Keeps the control characters in a file's text away from the terminal."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:,.6g}"
    if isinstance(value, list | tuple) and value:
        words = [*map(_in_words, value[:_MOST_LISTED])]
        words += [f"and {len(value) - _MOST_LISTED:,} more"] * (len(value) > _MOST_LISTED)
        return ("\n" if any("," in word for word in words) else ", ").join(words)
    return printable(str(value)) if value else "none"
