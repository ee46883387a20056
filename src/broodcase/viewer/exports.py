"""Tables and pictures, as files that other programs open."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from broodcase.errors import unknown
from broodcase.files import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURE_FORMATS = ("png", "svg", "pdf")

Table = Mapping[str, Iterable[Any]]  # columns, by name


def write_csv(table: Table, path: Path) -> None:
    with replacing(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8", errors="replace", newline="")
        writer = csv.writer(text)
        writer.writerow(map(_as_cell, table))
        writer.writerows(map(_as_cell, row) for row in zip(*table.values(), strict=True))
        text.detach()


def _as_cell(value: object) -> object:
    """A spreadsheet must not take text for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value


def picture_format(path: Path) -> str:
    if (extension := path.suffix[1:].lower()) not in PICTURE_FORMATS:
        raise unknown("picture format", extension, PICTURE_FORMATS)
    return extension


@contextmanager
def picture(path: Path, width_inches: float, height_inches: float) -> Iterator["Figure"]:
    """A figure to draw on, which is saved when the block ends. Its text is never read as a formula."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    extension = picture_format(path)
    with rc_context({"text.parse_math": False}), replacing(path) as stream:
        figure = Figure(figsize=(width_inches, height_inches), layout="constrained")
        yield figure
        figure.savefig(stream, format=extension)
