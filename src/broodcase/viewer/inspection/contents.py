"""The three views of a file."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from broodcase.viewer.exports import Table, picture, write_csv

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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
        write_csv(self.table(), path)

    def write_plot(self, path: Path) -> None:
        with picture(path, 12, 4.5) as figure:
            self.draw(*figure.subplots(1, 2))
