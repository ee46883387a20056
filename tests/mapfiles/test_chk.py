import struct
from contextlib import suppress
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.errors import InputError
from broodcase.lab.maps import load_map
from broodcase.lab.training.map_scenarios import read_scenario
from broodcase.lab.training.placing import Placer
from broodcase.mapfiles.chk import MAX_SECTIONS, parse_chk
from tests.mapfiles.making import MINERALS, NEUTRAL, TWO_BASES, chk, section, sections, unit, write_map

PARTS = sections(tiles=np.arange(64 * 48).reshape(64, 48))
TILES, UNITS = PARTS["MTXM"], PARTS["UNIT"]


def without(name):
    return chk({key: data for key, data in PARTS.items() if key != name})


def behind_a_jump(hidden):
    """The game skips the junk that holds `hidden`, jumps back into it, and from there jumps on to the end."""
    junk = section("junk", hidden + section("exit", length=8))
    return junk + section("back", length=-len(junk))


def overlapping_lists(size=20_000):
    """A second list begins inside the first, and a jump leads back to it."""
    inner = section("UNIT", bytes(size)) + section("exit", length=8)
    return section("UNIT", inner) + section("back", length=-len(inner) - 8)


@pytest.mark.parametrize(
    "protected",
    [
        section("DIM", struct.pack("<HH", 999, 0)) + section("ERA", b"\1\0") + chk(PARTS),
        chk(PARTS) + section("DIM", b"\x08") + section("ERA") + section("OWNR", bytes(5)),
        chk(PARTS | {"ERA": struct.pack("<H", 0xAF34)}),
        section("\xff\0\1\2", b"junk") + section("UNlT", unit(MINERALS, NEUTRAL, 99, 99)) + chk(PARTS),
        chk(PARTS | {"MTXM": b"\xff" * 1001 + TILES[1001:] + b"more"}) + section("MTXM", TILES[:1001]),
        chk(PARTS) + section("STR", b"\1"),
        chk(PARTS | {"UNIT": UNITS[:72] + b"odd"}) + section("UNIT", UNITS[72:]),
        chk(PARTS) + section("MTXM", b"\xff" * 50, length=2**30),
        chk(PARTS) + b"end",
        behind_a_jump(section("UNIT", UNITS)) + without("UNIT"),
        chk(PARTS) + section("loop", length=-8),
        chk(PARTS) + section("away", length=-(2**31)),
    ],
    ids=[
        "decoys first",
        "short decoys last",
        "junk in the tileset's high bits",
        "junk sections",
        "tiles in layers",
        "strings in layers",
        "units in two lists",
        "a last section that runs past the end",
        "a cut header",
        "a section behind a jump",
        "an endless jump",
        "a jump out of the file",
    ],
)
def test_a_protected_map_reads_as_the_plain_one(protected):
    plain = parse_chk(chk(PARTS))
    assert (plain.tiles[3, 2], len(plain.units)) == (3 * 48 + 2, len(TWO_BASES))
    for field, value in vars(parse_chk(protected)).items():
        assert np.array_equal(value, getattr(plain, field)), field


def test_tiles_that_are_left_out_are_tile_0():
    tiles = parse_chk(chk(PARTS | {"MTXM": TILES[: 2 * 64]})).tiles
    assert tiles[1:, 0].all()
    assert not tiles[:, 1:].any()


def test_remastereds_strings_name_the_map():
    strings = struct.pack("<II", 1, 8) + "투혼".encode() + b"\0"
    assert parse_chk(chk(PARTS | {"STRx": strings})).name == "투혼"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no DIM section"),
        (without("MTXM"), "no MTXM section"),
        (chk(PARTS)[:3000], "MTXM section is cut short"),
        (chk(PARTS | {"DIM": struct.pack("<HH", 65535, 64)}), "65535 x 64 tiles"),
        (chk(PARTS | {"DIM": bytes(4)}), "0 x 0 tiles"),
        (chk(PARTS | {"UNIT": unit(MINERALS, NEUTRAL, 99, 99) * 1701}), "places 1,701 units"),
        (section("junk") * MAX_SECTIONS + chk(PARTS), "more than 10,000 sections"),
        (without("UNIT") + overlapping_lists(), "UNIT sections overlap"),
    ],
    ids=range(8),
)
def test_a_damaged_or_oversized_map_is_refused(tmp_path, data, message):
    with pytest.raises(InputError, match=rf"bad\.scx: .*{message}"):
        load_map(write_map(tmp_path / "bad.scx", data))


@given(data=st.data())
def test_any_change_to_a_section_gives_a_map_or_a_refusal(tmp_path_factory, data):
    parts = sections([*TWO_BASES, unit(0, 0, 500, 500), unit(37, 1, 700, 500)])
    parts |= {"PUPx": bytes(2318), "UNIx": b"\1" * 4168, "THG2": bytes(20)}
    name = data.draw(st.sampled_from(list(parts)))
    at, junk = data.draw(st.integers(0, len(parts[name]))), data.draw(st.binary(max_size=40))
    changed = parts[name][:at] + junk + parts[name][at + len(junk) :] * data.draw(st.booleans())
    length = data.draw(st.none() | st.integers(-40, 40) | st.integers(-(2**31), 2**31 - 1))
    if data.draw(st.booleans()):
        del parts[name]
    path = write_map(
        tmp_path_factory.getbasetemp() / "changed.scx", chk(parts) + section(name, changed, length)
    )
    with suppress(InputError):
        game_map = load_map(path)
        assert all(0 <= start.x < 64 and 0 <= start.y < 48 for start in game_map.starts)
        assert (game_map.neutrals["x"] < game_map.size_px.x).all()
    with suppress(InputError):
        assert Placer(read_scenario(path)).opening(Random(0)).own
