"""The results of unfinished runs. Each is a file, named by a hash of everything that decided it."""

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
from loguru import logger
from platformdirs import user_cache_path
from pydantic import BaseModel

import broodcase
from broodcase.cbr.archive import Archive, reading
from broodcase.config.builds import load_build
from broodcase.config.loading import YAML_SUFFIXES
from broodcase.errors import InputError
from broodcase.files import user_path

KIND = "a finished task"
VERSION = 1

Result = dict[str, Any]


class Journal:
    """Keeps a run's results on disk, so that it can be resumed. A disk that fails costs only that.

    journal = Journal()
    (key,) = journal.keys_for(work, [task])
    if (result := journal.read(key)) is None:
        journal.write(key, result := work(task))
    """

    def __init__(self) -> None:
        self.folder = user_path(
            os.environ.get("BROODCASE_JOURNAL") or user_cache_path("broodcase") / "journal"
        )
        self._has_failed = False
        self._used: set[str] = set()

    def keys_for(self, work: object, tasks: Iterable[object]) -> list[str]:
        """A key changes with the task, the function, this package, and any file that they name."""
        digests: dict[object, str] = {}
        tasks = list(tasks)  # kept alive, since `digests` knows their settings by id
        shared = _Hasher(digests).hash((release_digest(), work))
        keys = [_Hasher(digests).hash((shared, task)) for task in tasks]
        self._used.update(keys)
        return keys

    def read(self, key: str) -> Result | None:
        """A task's result, or None if its entry is missing or damaged."""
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
        entry = Archive(KIND, VERSION, {"values": json.dumps(values), "arrays": list(arrays)}, numbered)
        try:
            entry.save(self._path(key))
        except OSError as error:
            if not self._has_failed:
                message = (
                    "The journal {} {}. The run goes on, but if it is stopped it will have to start over."
                )
                logger.warning(message, self.folder, error.strerror)
            self._has_failed = True

    def clear(self) -> None:
        """Drop this run's entries, and leave those of other runs."""
        for key in self._used:
            with suppress(OSError):
                self._path(key).unlink()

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
    """joblib's hash of any value, in which a file's name also stands for the file's contents.

    `digests` saves hashing a file, or a bot's settings, again for every task. An object that has a
    `journal_key`, as a Snapshot does, is hashed by that alone.
    """

    def __init__(self, digests: dict[object, str]) -> None:
        super().__init__("sha256")
        self._digests = digests

    def save(self, obj: object) -> None:
        if isinstance(obj, Path | str):
            if obj not in self._digests:
                self._digests[obj] = _file_digest(obj)
            obj = f"{obj}:{self._digests[obj]}"
        elif isinstance(obj, BaseModel):
            if id(obj) not in self._digests:
                self._digests[id(obj)] = _Hasher(self._digests).hash((type(obj), dict(obj)))
            obj = self._digests[id(obj)]
        super().save(getattr(obj, "journal_key", obj))


def _file_digest(name: Path | str) -> str:
    """Empty if there is no such file. The digest of a build also covers the build that its `then` names."""
    if not os.path.isfile(name):  # noqa: PTH113 (Path.is_file raises for text that cannot be a name)
        return ""
    with Path(name).open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256")
    if Path(name).suffix.lower() in YAML_SUFFIXES:
        with suppress(InputError):
            digest.update(repr(load_build(name)).encode())
    return digest.hexdigest()
