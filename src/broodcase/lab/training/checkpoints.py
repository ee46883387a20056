"""Keeping what a run has learned, however it ends."""

import signal
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TypeVar

from broodcase.navigation.cases import NavigationCases

CHECKPOINT_SECONDS = 20

T = TypeVar("T")


def unused_name(stem: str) -> Path:
    names = (Path(f"{stem}-{number}.npz" if number > 1 else f"{stem}.npz") for number in count(1))
    return next(name for name in names if not name.exists())


def kept(lessons: Iterator[T], base: NavigationCases, path: Path) -> Iterator[T]:
    """Pass the lessons on, and save the base after the first, every so often, and at the end.

    Ctrl-C waits for the lesson in hand, so that a half-changed base is never saved. A second one does not.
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
