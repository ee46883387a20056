"""A read folder and a write folder, as the ladders give them to a bot, and a lock for a shared file."""

import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from broodcase.files import writing_to


@dataclass(frozen=True)
class Folders:
    """Where a bot finds what earlier matches left, and where it leaves its own files. Either may be None.

    A ladder copies `write` over `read` from time to time, and never deletes anything from `read`. So a
    file in `write` hides the one of that name in `read`, and the only way to free the space that a file
    takes in `read` is to leave an empty one in `write`.

    >>> Folders(read=Path("read"), write=Path("write")).copies("mine.npz")[0].parent.name
    'write'
    """

    read: Path | None
    write: Path | None

    @property
    def are_copied(self) -> bool:
        """Whether there are two folders. Matches that overlap may then never see each other's files."""
        return bool(self.read and self.write and self.read.resolve() != self.write.resolve())

    def copies(self, name: str) -> list[Path]:
        """Where the file of this name may be, the newer place first."""
        return [folder / name for folder in dict.fromkeys((self.write, self.read)) if folder]

    def series(self, prefix: str, suffix: str) -> list["Numbered"]:
        """The files named `prefix`, a number, perhaps a tag, and `suffix`: oldest first, empty ones too."""
        pattern = re.compile(rf"{re.escape(prefix)}([0-9]+)(-[0-9a-f]+)?{re.escape(suffix)}")
        found = {}
        for folder in filter(None, (self.read, self.write)):
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    if named := pattern.fullmatch(entry.name):
                        found[entry.name] = Numbered(int(named[1]), Path(entry.path), entry.stat().st_size)
        return sorted(found.values(), key=lambda file: (file.number, file.path.name))

    def discard(self, name: str) -> None:
        """Leave an empty file in the place of this one."""
        assert self.write
        with writing_to(self.write / name):
            (self.write / name).write_bytes(b"")


@dataclass(frozen=True)
class Numbered:
    """One file of a series."""

    number: int
    path: Path
    size_bytes: int


def next_number(series: list[Numbered]) -> int:
    return series[-1].number + 1 if series else 0


def random_tag() -> str:
    """Keeps apart the files of matches that start from the same read folder, and so take the same number."""
    return secrets.token_hex(4)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process holds the lock on `path`, and hold it. A process that dies lets go."""
    with ExitStack() as held:
        with writing_to(path):
            folder = path.resolve().parent
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(_holding(folder / ".broodcase.lock"))
        yield


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def _holding(lock: Path) -> Iterator[None]:
        with lock.open("wb") as stream:
            msvcrt.locking(stream.fileno(), msvcrt.LK_LOCK, 1)  # raises OSError after ten seconds
            try:
                yield
            finally:
                msvcrt.locking(stream.fileno(), msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    @contextmanager
    def _holding(lock: Path) -> Iterator[None]:
        while True:
            with lock.open("wb") as stream:
                fcntl.flock(stream, fcntl.LOCK_EX)
                try:
                    is_current = os.path.samestat(os.fstat(stream.fileno()), lock.stat())
                except FileNotFoundError:
                    is_current = False
                if is_current:  # or else the process that we waited for has removed this lock file
                    try:
                        yield
                    finally:
                        lock.unlink(missing_ok=True)
                    return
