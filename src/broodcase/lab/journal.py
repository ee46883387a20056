"""The finished tasks of runs that have not ended: a file each, named by all that decides its result."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from joblib.hashing import NumpyHasher

import broodcase
from broodcase.cbr.archive import Archive, reading
from broodcase.config.builds import load_build
from broodcase.config.loading import YAML_SUFFIXES
from broodcase.errors import InputError

KIND = "a finished task"
VERSION = 1

Result = dict[str, Any]


class Journal:
    def __init__(self) -> None:
        self.folder = Path(os.environ.get("BROODCASE_JOURNAL") or Path.home() / ".cache/broodcase/journal")
        self._used: set[str] = set()

    def keys_for(self, work: object, tasks: Iterable[object]) -> list[str]:
        """A key changes with the task, the function, this package, and any file that they name."""
        files: dict[Path | str, str] = {}
        shared = _Hasher(files).hash((release_digest(), work))
        keys = [_Hasher(files).hash((shared, task)) for task in tasks]
        self._used.update(keys)
        return keys

    def read(self, key: str) -> Result | None:
        """None for a task that is not there, or not whole."""
        try:
            with reading(self._path(key), KIND, VERSION) as archive:
                names = archive.settings["arrays"]
                arrays = {name: archive.arrays[str(number)] for number, name in enumerate(names)}
                return dict(json.loads(archive.settings["values"])) | arrays
        except InputError:
            return None

    def write(self, key: str, result: Result) -> None:
        values, arrays = _split(result)
        numbered = {str(number): array for number, array in enumerate(arrays.values())}
        Archive(KIND, VERSION, {"values": json.dumps(values), "arrays": list(arrays)}, numbered).save(
            self._path(key)
        )

    def clear(self) -> None:
        """Drop this run's entries, and leave those of other runs."""
        for key in self._used:
            self._path(key).unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.npz"


def as_stored(result: Mapping[str, Any]) -> Result:
    """A result as the journal would give it back, so that a resumed run cannot differ from a straight one."""
    values, arrays = _split(result)
    return dict(json.loads(json.dumps(values, default=np.generic.item))) | arrays


@cache
def release_digest() -> str:
    """A digest of this package's code and shipped data, whatever the system's line endings."""
    root = Path(broodcase.__file__).parent
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(root).as_posix() for path in root.rglob("*")):
        if name.endswith((".py", ".csv", ".yaml", ".npz")):
            digest.update((root / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def _split(result: Mapping[str, Any]) -> tuple[Result, Result]:
    """Values and arrays. The values keep a None in each array's place, and with it the order of the keys."""
    arrays = {name: value for name, value in result.items() if isinstance(value, np.ndarray)}
    return dict(result) | dict.fromkeys(arrays), arrays


class _Hasher(NumpyHasher):  # type: ignore[misc]
    """joblib's hash of any value, in which a file's name stands for what the file holds too."""

    def __init__(self, files: dict[Path | str, str]) -> None:
        super().__init__("sha256")
        self._files = files

    def save(self, obj: object) -> None:
        if isinstance(obj, Path | str):
            if obj not in self._files:
                self._files[obj] = _file_digest(obj)
            obj = f"{obj}:{self._files[obj]}"
        super().save(obj)


def _file_digest(name: Path | str) -> str:
    """Empty for what names no file. A build stands for the one that follows it too."""
    if not os.path.isfile(name):  # noqa: PTH113 (Path.is_file raises for text that cannot be a name)
        return ""
    with Path(name).open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256")
    if Path(name).suffix.lower() in YAML_SUFFIXES:
        with suppress(InputError):
            digest.update(repr(load_build(name)).encode())
    return digest.hexdigest()
