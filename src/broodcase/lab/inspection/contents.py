"""The three views of a file, and how each is written out."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from broodcase.errors import unknown
from broodcase.files import replacing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PICTURE_FORMATS = ("png", "svg", "pdf")

Table = Mapping[str, Iterable[Any]]  # columns, by name


class Contents(NamedTuple):
    summary: dict[str, Any]
    table: Callable[[], Table]
    draw: Callable[["Axes", "Axes"], None]  # for a case base: its coverage, and its policy
    text: str | None = None  # where the summary's keys and values would not read well

    def as_text(self) -> str:
        """JSON's quoting keeps control characters in a file's names away from the terminal."""
        lines = (f"  {key:<18}{json.dumps(value)}" for key, value in self.summary.items())
        return self.text or "\n".join(lines)

    def write_csv(self, path: Path) -> None:
        table = self.table()
        with replacing(path) as stream:
            text = io.TextIOWrapper(stream, "utf-8", errors="replace", newline="")
            writer = csv.writer(text)
            writer.writerow(map(_as_cell, table))
            writer.writerows(map(_as_cell, row) for row in zip(*table.values(), strict=True))
            text.detach()

    def write_plot(self, path: Path) -> None:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        extension = picture_format(path)
        with rc_context({"text.parse_math": False}), replacing(path) as stream:
            figure = Figure(figsize=(12, 4.5), layout="constrained")
            self.draw(*figure.subplots(1, 2))
            figure.savefig(stream, format=extension)


def picture_format(path: Path) -> str:
    if (extension := path.suffix[1:].lower()) not in PICTURE_FORMATS:
        raise unknown("picture format", extension, PICTURE_FORMATS)
    return extension


def _as_cell(value: object) -> object:
    """A spreadsheet must not take text for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value
