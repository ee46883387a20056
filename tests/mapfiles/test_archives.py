import bz2
import struct
import tracemalloc
import zlib
from contextlib import suppress

import pytest
from chklib import mpq
from hypothesis import given
from hypothesis import strategies as st

from broodcase.errors import InputError
from broodcase.lab.maps import load_map
from broodcase.mapfiles.archives import Mpq
from broodcase.mapfiles.reading import CHK_MEMBER, MAX_MAP_BYTES
from tests.mapfiles.making import chk

GOOD = mpq.write_scenario(chk(), compress=True)
HASH_TABLE, BLOCK_TABLE = 0, 1


def with_table(raw, table, change):
    """`change` is given the table's rows, of four 32-bit numbers each."""
    offset, count = struct.unpack_from("<I4xI", raw, 16 + 4 * table)
    key, part = mpq._hash(("(hash table)", "(block table)")[table], 3), slice(offset, offset + 16 * count)
    rows = [list(row) for row in struct.iter_unpack("<4I", mpq._decrypt(raw[part], key))]
    change(rows)
    packed = b"".join(struct.pack("<4I", *row) for row in rows)
    return raw[: part.start] + mpq._encrypt(packed, key) + raw[part.stop :]


def with_block(raw, size, flags):
    def change(rows):
        rows[0][2:] = size, mpq.FLAG_EXISTS | flags

    return with_table(raw, BLOCK_TABLE, change)


def test_junk_in_the_header_that_the_game_ignores_is_ignored():
    raw = bytearray(GOOD)
    raw[4:14] = b"\x77" * 10  # the header's size, the archive's size and the format's version
    raw[27] = raw[31] = 0x10  # the top bytes of the tables' lengths
    assert Mpq(bytes(raw), 2**20).read_file(CHK_MEMBER) == chk()


def test_the_english_version_of_a_file_is_taken_before_a_neutral_decoy():
    writer = mpq.MpqWriter(listfile=False)
    writer.add(CHK_MEMBER, b"decoy")
    writer.add("other", b"real")

    def change(rows):
        decoy, real = (next(row for row in rows if row[3] == block) for block in range(2))
        real[:3] = *decoy[:2], 0x409

    assert Mpq(with_table(writer.to_bytes(), HASH_TABLE, change), 100).read_file(CHK_MEMBER) == b"real"


@pytest.mark.parametrize(("method", "pack"), [(mpq.COMP_ZLIB, zlib.compress), (mpq.COMP_BZIP2, bz2.compress)])
def test_a_sector_never_grows_past_its_stated_size(method, pack):
    bomb = mpq.write_scenario(bytes([method]) + pack(bytes(2**23)))
    archive = Mpq(with_block(bomb, 10_000, mpq.FLAG_COMPRESS | mpq.FLAG_SINGLE_UNIT), 2**20)
    tracemalloc.start()
    data = archive.read_file(CHK_MEMBER)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert data == bytes(10_000)
    assert peak_bytes < 2**22


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "not one of StarCraft's MPQ archives"),
        (lambda: b"size: [64, 64]" * 100, "not one of StarCraft's MPQ archives"),
        (lambda: GOOD[:20], "damaged"),
        (lambda: GOOD[: len(GOOD) // 2], "damaged"),
        (lambda: GOOD[:60] + bytes(40) + GOOD[100:], "damaged"),
        (lambda: with_block(mpq.write_scenario(chk()), len(chk()) + 1, 0), "cut short"),
        (lambda: with_block(GOOD, 2**32 - 1, mpq.FLAG_COMPRESS), "unpacks to more than 32 MB"),
        (lambda: GOOD + bytes(MAX_MAP_BYTES), "larger than 16 MB"),
    ],
    ids=range(8),
)
def test_a_damaged_or_oversized_archive_is_refused(tmp_path, make, message):
    (tmp_path / "bad.scm").write_bytes(make())
    with pytest.raises(InputError, match=rf"bad\.scm: .*{message}"):
        load_map(tmp_path / "bad.scm")


@given(
    changes=st.dictionaries(
        st.integers(0, 31) | st.integers(0, len(GOOD) - 1), st.integers(0, 255), max_size=3
    ),
    size=st.integers(0, 20_000),
    flags=st.sets(st.sampled_from([0x100, 0x200, 0x10000, 0x20000, 0x1000000, 0x4000000])),
)
def test_any_change_to_an_archive_gives_its_file_or_a_refusal(changes, size, flags):
    for raw in map(bytearray, (GOOD, with_block(GOOD, size, sum(flags)))):
        for place, value in changes.items():
            raw[place] = value
        with suppress(InputError):
            assert len(Mpq(bytes(raw), 2**20).read_file(CHK_MEMBER)) <= 2**20
