"""The container of every stored format: an .npz of arrays with a kind, a version and settings."""

import json
import lzma
import math
import tokenize
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from broodcase.errors import InputError
from broodcase.files import replacing

MAX_UNPACKED_BYTES = 512 * 2**20
_DAMAGE = (
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
    lzma.LZMAError,
    tokenize.TokenError,
    zipfile.BadZipFile,
    zlib.error,
)


@dataclass(frozen=True)
class Archive:
    """One stored file: what `kind` of thing it holds, its format's version, settings as JSON, and arrays.

    Archive("trace", 1, {"won": True}, {"frames": frames}).save(path)
    with reading(path, "trace", newest_version=1) as archive:
        frames = archive.arrays["frames"]
    """

    kind: str
    version: int
    settings: dict[str, Any]
    arrays: Mapping[str, NDArray[Any]]

    def save(self, path: Path) -> None:
        with replacing(path) as stream:
            self.write(stream)

    def write(self, stream: BinaryIO) -> None:
        facts = {"kind": self.kind, "version": self.version, "settings": self.settings}
        header = json.dumps(facts, allow_nan=False)
        members: dict[str, Any] = {"header": np.frombuffer(header.encode(), np.uint8), **self.arrays}
        np.savez_compressed(stream, **members)


@contextmanager
def reading(path: Path, kind: str | None = None, newest_version: int | None = None) -> Iterator[Archive]:
    """Open an archive. A missing or malformed part that the block meets becomes an InputError too."""
    try:
        archive = _load(path)
        if kind is not None and archive.kind != kind:
            raise InputError(f"holds {archive.kind}, not {kind}")
        if newest_version is not None and archive.version > newest_version:
            raise InputError(
                f"has format version {archive.version}; this release reads up to {newest_version}"
            )
        yield archive
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except _DAMAGE as error:
        raise InputError(f"{path}: damaged, or not a broodcase file ({error})") from error


def _load(path: Path) -> Archive:
    with zipfile.ZipFile(path) as container:
        members = container.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise InputError(f"unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB")
        arrays = {member.filename.removesuffix(".npy"): _read_array(container, member) for member in members}
    header = json.loads(arrays.pop("header").tobytes())
    json.dumps(header, allow_nan=False)  # settings are shown as JSON, which has no NaN or infinity
    return Archive(str(header["kind"]), int(header["version"]), dict(header["settings"]), arrays)


def _read_array(container: zipfile.ZipFile, member: zipfile.ZipInfo) -> NDArray[Any]:
    with container.open(member) as stream:
        # NumPy allocates what the array's header claims before it reads, so check the claim first.
        np.lib.format.read_magic(stream)
        shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
        if math.prod(shape) * max(dtype.itemsize, 1) > member.file_size:
            raise ValueError(f"{member.filename} is shorter than its shape")
        stream.seek(0)
        return np.lib.format.read_array(stream, allow_pickle=False)
