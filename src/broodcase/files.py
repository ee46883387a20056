"""Reading files in bounded memory, and writing them so that nothing is lost."""

import io
import os
import secrets
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, TypeVar

from broodcase.errors import InputError

T = TypeVar("T")

_FILES_CACHED = 8


def user_path(path: str | Path) -> Path:
    """A path as a user wrote it, with a leading `~` turned into their home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for a name like "~old.npz")


def read_bounded(path: Path, max_bytes: int) -> bytes:
    """The whole file, or an InputError if it cannot be read or is larger than `max_bytes`."""
    try:
        with user_path(path).open("rb") as stream:
            data = stream.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > max_bytes:
        limit = f"{max_bytes >> 20} MB" if max_bytes >> 20 else f"{max_bytes >> 10} kB"
        raise InputError(f"{path}: larger than {limit}")
    return data


@contextmanager
def writing_to(path: str | Path) -> Iterator[None]:
    """Make any OSError of the block name `path`, in place of a temporary file or of no file at all."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, f"cannot be written: {error.strerror or error}", str(path)) from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write to a temporary file and rename it, so that `path` is always the old file or the new, whole.

    A symbolic link stays, and its target is written. The file keeps its permissions.
    A failure is an OSError that names `path`.
    """
    with writing_to(path):
        path = user_path(path)
        mode = _mode_of(path)
        if mode is not None and not stat.S_ISREG(mode):  # a device or a pipe must not be renamed over
            yield (buffer := io.BytesIO())
            path.write_bytes(buffer.getvalue())
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary = target.with_name(f".{secrets.token_hex(6)}.tmp")
        try:
            with temporary.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if mode is not None:
                with suppress(OSError):  # some file systems have no permissions
                    temporary.chmod(stat.S_IMODE(mode))
            temporary.replace(target)
        finally:
            with suppress(OSError):
                temporary.unlink()


def check_output(path: Path, force: bool) -> None:
    """Refuse, before any long work, a path that cannot be written or would overwrite something unasked."""
    with writing_to(path):
        mode = _mode_of(user_path(path))
        if mode is not None and stat.S_ISDIR(mode):
            raise InputError(f"{path}: is a folder; name a file")
        if mode is not None and not force:
            raise InputError(f"{path}: already exists; pass --force to overwrite it")
        if mode is None or stat.S_ISREG(mode):
            _try_writing_in(user_path(path).resolve().parent)


def check_output_folder(folder: Path) -> None:
    """Refuse, before any long work, a folder that cannot be made or written in."""
    with writing_to(folder):
        _try_writing_in(user_path(folder).resolve())


def _try_writing_in(folder: Path) -> None:
    """Or in the nearest folder above it that exists."""
    tempfile.TemporaryFile(dir=next(path for path in (folder, *folder.parents) if path.exists())).close()


def _mode_of(path: Path) -> int | None:
    """The kind and permissions of what `path` leads to, or None if nothing is there yet."""
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


def cached_by_file(load: Callable[[Path], T]) -> Callable[[Path], T]:
    """Make `load` read a file again only when it has changed. Its callers then share one object."""
    latest = lru_cache(maxsize=_FILES_CACHED)(lambda path, _stamp: load(path))

    def cached(path: Path) -> T:
        try:
            status = path.stat()
        except OSError:
            return load(path)  # for its own error
        return latest(path, (status.st_ino, status.st_mtime_ns, status.st_size))

    return cached
