"""MPQ archives, which hold both maps and the game's data. chklib reads them.

This module adds what chklib leaves to its caller: limits on what a file may unpack to, and the tricks with
which a protected map keeps editors out and still loads in the game. It builds on chklib's internals, so
pyproject.toml pins that library's version.
"""

import bz2
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from chklib import mpq
from chklib.pkware import PkwareError

from broodcase.errors import InputError

_MAX_TABLE_ENTRIES = 2**16
_ENGLISH = 0x409
_FORMAT_VERSION = slice(12, 14)  # in the archive's header
_unpack_any_sector = mpq._decompress


def _unpack_sector(data: bytes, expected: int, flags: int) -> bytes:
    """In place of chklib's function, which lets a zlib or bzip2 sector grow without limit."""
    if len(data) < expected and flags & mpq.FLAG_COMPRESS:
        if data[0] == mpq.COMP_ZLIB:
            return zlib.decompressobj().decompress(data[1:], expected)
        if data[0] == mpq.COMP_BZIP2:
            return bz2.BZ2Decompressor().decompress(data[1:], expected)
    return _unpack_any_sector(data, expected, flags)


mpq._decompress = _unpack_sector


class Mpq(mpq.MpqArchive):
    """An archive in memory, from which no file larger than `max_file_bytes` is unpacked.

    Any damage is an InputError.

    >>> Mpq(mpq.write_scenario(b"sections"), max_file_bytes=100).read_file(mpq.SCENARIO_PATH)
    b'sections'
    """

    def __init__(self, raw: bytes, max_file_bytes: int) -> None:
        self._max_file_bytes = max_file_bytes
        if raw.startswith(mpq.MPQ_MAGIC) and any(raw[_FORMAT_VERSION]):  # the game never looks at it
            raw = raw[: _FORMAT_VERSION.start] + bytes(2) + raw[_FORMAT_VERSION.stop :]
        with _refusing_damage():
            super().__init__(raw)

    def read_file(self, filename: str) -> bytes:
        with _refusing_damage():
            return super().read_file(filename)

    def _table(self, offset: int, count: int, entry_size: int, key_name: str) -> tuple[bytes, int]:
        # The game works out a table's size in 32 bits, so protectors set bits that overflow.
        count = count * entry_size % 2**32 // entry_size
        return super()._table(offset, min(count, _MAX_TABLE_ENTRIES), entry_size, key_name)

    def _find(self, filename: str) -> mpq._HashEntry | None:
        """The game takes a file's English version if there is one, so the neutral one may be a decoy."""
        if (found := super()._find(filename)) is None:
            return None
        english = (
            entry
            for entry in self._hash_table
            if (entry.name_a, entry.name_b, entry.locale) == (found.name_a, found.name_b, _ENGLISH)
            and entry.block_index < self.block_count
        )
        return next(english, found)

    def _read_block(self, block: mpq._Block, filename: str) -> bytes:
        if block.unpacked_size > self._max_file_bytes:
            raise InputError(f"its {filename} unpacks to more than {self._max_file_bytes >> 20} MB")
        data = super()._read_block(block, filename)
        if len(data) < block.unpacked_size:
            raise mpq.MpqError(f"{filename} is cut short")
        return data


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (mpq.MpqError, PkwareError, struct.error, zlib.error, IndexError, OSError) as error:
        raise InputError(f"damaged, or not one of StarCraft's MPQ archives ({error})") from None
