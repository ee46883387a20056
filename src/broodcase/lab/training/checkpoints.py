"""Keeping what a run has learned, however it ends."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from broodcase.files import check_output, writing_to
from broodcase.navigation.cases import NavigationCases

CHECKPOINT_SECONDS = 20

T = TypeVar("T")


@contextmanager
def run_file(out: Path | None, stem: str, overwrite: bool) -> Iterator[Path]:
    """The file that a run saves to: `out`, or else the first unused of STEM.npz, STEM-2.npz and so on.

    A new file is made at once, empty, so that a run that starts at the same time cannot take its name.
    It is removed if nothing is ever saved to it.
    """
    if out is None:
        names = (Path(f"{stem}-{number}.npz" if number > 1 else f"{stem}.npz") for number in count(1))
        out = next(filter(_create, names))
    else:
        check_output(out, overwrite)
        if not _create(out):
            check_output(out, overwrite)  # another run may have made it just now
    try:
        yield out
    finally:
        if out.is_file() and not out.stat().st_size:
            out.resolve().unlink()


def _create(path: Path) -> bool:
    """Whether this call made the file. Of several calls at once, only one does."""
    with writing_to(path), suppress(FileExistsError):
        (target := path.resolve()).parent.mkdir(parents=True, exist_ok=True)
        target.touch(exist_ok=False)
        return True
    return False


def checkpointed(lessons: Iterator[T], base: NavigationCases, path: Path) -> Iterator[T]:
    """Yield what a training loop yields, and save the base at once, every so often, and at the end.

    Ctrl-C waits for the loop's next yield, so that a half-changed base is never saved.
    A second Ctrl-C stops at once.
    """
    stopped = False

    def stop(*_: object) -> None:
        nonlocal stopped
        stopped = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before, due = signal.signal(signal.SIGINT, stop), 0.0
    try:
        for lesson in lessons:
            if stopped:
                break
            if len(base) and time.monotonic() >= due:
                base.save(path)
                due = time.monotonic() + CHECKPOINT_SECONDS
            yield lesson
        if len(base):
            base.save(path)
    finally:
        signal.signal(signal.SIGINT, before)
    if stopped:
        raise KeyboardInterrupt
