"""Results go to standard output; progress and messages go to standard error."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from broodcase.files import writing_to


def report(value: object, text: str, as_json: bool) -> None:
    """Print a command's result. If standard output is a full disk or a closed pipe, the error says so."""
    with writing_to("standard output"):
        try:
            print(json.dumps(value, allow_nan=False) if as_json else text, flush=True)
        except OSError:
            sys.stdout = io.StringIO()  # or Python would try again as it exits, and print a second error
            raise


def warn(message: str) -> None:
    print(f"broodcase: {message}", file=sys.stderr)


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int, str], None]]:
    """Yields `update(done, status)`. A terminal gets a bar; a log gets a line every few seconds."""
    import time

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True, markup=False, highlight=False, emoji=False)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=20),
        TimeElapsedColumn(),
        TextColumn("{task.fields[status]}", markup=False),
    )
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(description, total=total, status="")
        next_line = 0.0

        def update(done: int, status: str) -> None:
            nonlocal next_line
            bar.update(task, completed=done, status=status)
            if not console.is_terminal and time.monotonic() >= next_line:
                next_line = time.monotonic() + 3
                console.print(f"{description}: {status or done}", soft_wrap=True)

        yield update


@contextmanager
def counting(description: str, total: int) -> Iterator[Callable[[int, object], None]]:
    """Progress through the tasks of a `lab.jobs.Pool`. Yields what its `map` takes as `on_result`."""
    with progress(description, total) as update:
        yield lambda done, _: update(done, f"{done} of {total}")
