"""The container of a .rep file: sections with a checksum, each cut into chunks that are packed one by one."""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from chklib.pkware import PkwareError, explode

from broodcase.errors import InputError

CHUNK_BYTES = 8192


class Section(NamedTuple):
    name: str
    size: int
    checksum: int
    packed: list[bytes]

    def chunks(self) -> Iterator[bytes]:
        for start, packed in zip(range(0, self.size, CHUNK_BYTES), self.packed, strict=True):
            size = min(CHUNK_BYTES, self.size - start)
            try:
                chunk = _unpack(packed, size)
            except (PkwareError, zlib.error) as error:
                raise InputError(f"the {self.name} section is damaged ({error})") from None
            if len(chunk) != size:
                raise InputError(f"the {self.name} section is damaged (a chunk has the wrong size)")
            yield chunk

    def unpack(self) -> bytes:
        data = b"".join(self.chunks())
        if data and checksum(data) != self.checksum:
            raise InputError(f"the {self.name} section is damaged (wrong checksum)")
        return data


class SectionReader:
    """Walks a file from section to section, without unpacking any."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def take(self, size: int) -> bytes:
        self._at += size
        if self._at > len(self._data):
            raise InputError("the file is cut short")
        return self._data[self._at - size : self._at]

    def fixed(self, name: str, size: int) -> Section:
        if size == 0:
            return Section(name, 0, 0, [])
        stated_checksum, count = struct.unpack("<II", self.take(8))
        if count != -(-size // CHUNK_BYTES):
            raise InputError(f"the {name} section is damaged (wrong number of chunks)")
        packed = []
        for _ in range(count):
            length = int.from_bytes(self.take(4), "little")
            if length > 2 * CHUNK_BYTES:
                raise InputError(f"the {name} section is damaged (a chunk is too long)")
            packed.append(self.take(length))
        return Section(name, size, stated_checksum, packed)

    def sized(self, name: str, limit: int) -> Section:
        """A section that follows one that holds its size."""
        size = int.from_bytes(self.fixed(name, 4).unpack(), "little")
        if size > limit:
            raise InputError(f"the {name} section is larger than {limit >> 20} MB")
        return self.fixed(name, size)


def checksum(data: bytes) -> int:
    """CRC-32 without its last inversion."""
    return zlib.crc32(data) ^ 0xFFFFFFFF


def _unpack(packed: bytes, size: int) -> bytes:
    if len(packed) == size:  # packing would not have made it smaller
        return packed
    if packed.startswith(b"\x78"):  # zlib's mark; a DCL stream starts with 0 or 1
        return zlib.decompressobj().decompress(packed, size + 1)
    return explode(packed, size)  # before patch 1.18, chunks are PKWARE DCL streams
