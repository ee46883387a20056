"""The CHK file inside a map: a row of sections, each a four-letter name, a length and that many bytes.

Most ladder maps are protected: their sections are repeated, cut short and mixed with junk, in ways that stop
an editor but not the game. So sections are read by the game's rules:

- One with an unknown name, or too short for its kind, is skipped. One that runs past the end is left out.
- A negative length is a jump backwards.
- A repeated section is written over the earlier one from its start, but lists of units add up.
"""

import struct
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from broodcase.bwapi.layout import decode_text
from broodcase.errors import InputError
from broodcase.game.arrays import Bools, Ints, Records
from broodcase.game.ids import UnitType
from broodcase.game.map import MAX_TILES, TILE_PX
from broodcase.game.tables import UNITS

MAX_SECTIONS = 10_000
MAX_PLACED_UNITS = 1700  # the most that the game holds
MIN_TILES = 8  # along a side
SLOTS = 8  # for players; owners 8 to 11 are neutral
NEUTRAL_OWNER = 11

PLACED_ROW = np.dtype([(name, "i4") for name in ("type", "owner", "x", "y", "hp_percent", "resources")])

_HEADER = struct.Struct("<4si")
_LEAST_BYTES = {
    b"DIM ": 4,  # width and height
    b"ERA ": 2,  # the tileset
    b"MTXM": 0,  # tile ids
    b"UNIT": 0,
    b"THG2": 0,  # sprites, some of which become units
    b"OWNR": 12,  # who plays in each slot
    b"SIDE": 12,  # each slot's race
    b"FORC": 0,  # each slot's force, then the forces' names and flags
    b"UPGR": 1748,  # upgrade levels, of the original game
    b"PUPx": 2318,  # and of Brood War
    b"UNIS": 4048,  # changed unit statistics, likewise
    b"UNIx": 4168,
    b"SPRP": 4,  # which string is the map's name
    b"STR ": 0,
    b"STRx": 0,  # strings, as Remastered's editors write them
}
_REQUIRED = b"DIM ", b"ERA ", b"MTXM", b"UNIT"
_UNIT_RECORD = np.dtype(
    {
        "names": ["x", "y", "type", "given", "owner", "hp_percent", "resources"],
        "formats": ["<u2", "<u2", "<u2", "<u2", "u1", "u1", "<u4"],
        "offsets": [4, 6, 8, 14, 16, 17, 20],
        "itemsize": 36,
    }
)
_SPRITE_RECORD = np.dtype(
    [("type", "<u2"), ("x", "<u2"), ("y", "<u2"), ("owner", "u1"), ("unused", "u1"), ("flags", "<u2")]
)
_HP_GIVEN, _RESOURCES_GIVEN = 0x2, 0x10
_ONLY_A_PICTURE = 0x1000
_DOORS = range(UnitType.Special_Upper_Level_Door, UnitType.Special_Right_Pit_Door + 1)
_HUMAN, _COMPUTER, _PASSIVE = (2, 6), (1, 5), (3, 4, 7)  # the last are to be rescued, or neutral
_USER_SELECTS = 5


@dataclass(frozen=True, eq=False)
class Chk:
    """What a map's author set up. `parse_chk` makes one from the bytes of a CHK file."""

    name: str
    tileset: int  # 0 to 7
    tiles: NDArray[np.uint16]  # tile ids, indexed [x, y]
    units: Records  # of PLACED_ROW, in the order in which the game makes them; start locations are among them
    changed_types: Ints  # the unit types whose statistics the author has edited
    is_human: Bools  # this and the rest are by slot
    is_computer: Bools
    is_passive: Bools
    picks_race: Bools
    force: Ints
    upgrade_levels: Ints  # [slot, upgrade type], at the start of a Use Map Settings game


def parse_chk(data: bytes) -> Chk:
    sections = _Sections(data)
    width, height = struct.unpack_from("<HH", sections.overlaid(b"DIM ", 4))
    if not (MIN_TILES <= width <= MAX_TILES and MIN_TILES <= height <= MAX_TILES):
        raise InputError(f"is {width} x {height} tiles; a map has {MIN_TILES} to {MAX_TILES} along a side")
    tiles = np.frombuffer(sections.overlaid(b"MTXM", 2 * width * height), "<u2")
    controllers = np.frombuffer(sections.overlaid(b"OWNR", SLOTS, default=_HUMAN[1]), np.uint8)
    keeps_defaults = sections.overlaid(b"UNIx" if sections.longest(b"UNIx") else b"UNIS", UnitType.NONE, 1)
    return Chk(
        name=_name(sections),
        tileset=sections.overlaid(b"ERA ", 1)[0] % 8,
        tiles=tiles.reshape(height, width).T,
        units=_placed_units(sections, width * TILE_PX, height * TILE_PX),
        changed_types=np.flatnonzero(np.frombuffer(keeps_defaults, np.uint8) == 0),
        is_human=np.isin(controllers, _HUMAN),
        is_computer=np.isin(controllers, _COMPUTER),
        is_passive=np.isin(controllers, _PASSIVE),
        picks_race=np.frombuffer(sections.overlaid(b"SIDE", SLOTS), np.uint8) == _USER_SELECTS,
        force=np.frombuffer(sections.overlaid(b"FORC", SLOTS), np.uint8).astype(np.int32),
        upgrade_levels=_upgrade_levels(sections),
    )


class _Sections:
    """The sections that we read, by name and in the order in which the game meets them."""

    def __init__(self, data: bytes) -> None:
        self._size = len(data)
        self._found: dict[bytes, list[memoryview]] = defaultdict(list)
        at, visited = 0, set()
        while 0 <= at <= len(data) - _HEADER.size and at not in visited:
            name, length = _HEADER.unpack_from(data, at)
            visited.add(at)
            if len(visited) > MAX_SECTIONS:
                raise InputError(f"has more than {MAX_SECTIONS:,} sections")
            start = at + _HEADER.size
            at = start + length
            if name not in _LEAST_BYTES:
                continue
            if at > len(data) and name not in self._found:
                raise InputError(f"damaged: its {name.decode().strip()} section is cut short")
            if at <= len(data) and length >= _LEAST_BYTES[name]:
                self._found[name].append(memoryview(data)[start:at])
        for name in _REQUIRED:
            if name not in self._found:
                raise InputError(f"damaged: it has no {name.decode().strip()} section")

    def overlaid(self, name: bytes, size: int, default: int = 0) -> bytes:
        """The first `size` bytes, once each section of this name is written over those before it."""
        merged, filled = bytearray([default]) * size, 0
        for section in reversed(self._found[name]):
            showing = section[filled:size]
            merged[filled : filled + len(showing)] = showing
            filled += len(showing)
        return bytes(merged)

    def longest(self, name: bytes) -> int:
        return max(map(len, self._found[name]), default=0)

    def records(self, name: bytes, record: np.dtype[np.void]) -> Records:
        """The whole records of all the sections of this name."""
        lists = self._found[name]
        if sum(map(len, lists)) > self._size:  # jumps can make many sections of the same bytes
            raise InputError(f"damaged: its {name.decode()} sections overlap")
        return np.frombuffer(
            b"".join(part[: len(part) - len(part) % record.itemsize] for part in lists), record
        )


def _name(sections: _Sections) -> str:
    table, word_bytes = (b"STRx", 4) if sections.longest(b"STRx") else (b"STR ", 2)
    strings = sections.overlaid(table, sections.longest(table))
    number = int.from_bytes(sections.overlaid(b"SPRP", 2), "little")
    offset = int.from_bytes(strings[number * word_bytes : (number + 1) * word_bytes], "little")
    return decode_text(strings[offset : offset + 100]).strip() if number and offset else ""


def _upgrade_levels(sections: _Sections) -> Ints:
    """The section is rows of a byte for each upgrade: 12 owners' limits, their levels, the default limits,
    the default levels, and whether each owner takes the default."""
    name = b"PUPx" if sections.longest(b"PUPx") else b"UPGR"
    rows = np.frombuffer(sections.overlaid(name, _LEAST_BYTES[name]), np.uint8).reshape(38, -1)
    return np.where(rows[26:], rows[25], rows[12:24])[:SLOTS].astype(np.int32)


def _placed_units(sections: _Sections, width_px: int, height_px: int) -> Records:
    """Those that the game can make: of a real type and owner, and wholly on the map."""
    sprites, units = sections.records(b"THG2", _SPRITE_RECORD), sections.records(b"UNIT", _UNIT_RECORD)
    sprites = sprites[sprites["flags"] & _ONLY_A_PICTURE == 0]
    rows = np.zeros(len(sprites) + len(units), PLACED_ROW)
    for field in "type", "owner", "x", "y":
        rows[field] = np.concatenate([sprites[field], units[field]])
    rows["owner"][np.isin(rows["type"], _DOORS)] = NEUTRAL_OWNER
    rows["hp_percent"] = 100
    listed = rows[len(sprites) :]
    listed["hp_percent"] = np.where(units["given"] & _HP_GIVEN, units["hp_percent"].clip(1, 100), 100)
    listed["resources"] = np.where(units["given"] & _RESOURCES_GIVEN, units["resources"] % 2**16, 0)

    rows = rows[(rows["type"] < UnitType.NONE) & (rows["owner"] <= NEUTRAL_OWNER)]
    kind, x, y = rows["type"], rows["x"], rows["y"]
    across = (x >= UNITS.left[kind]) & (x + UNITS.right[kind] < width_px)
    placed: Records = rows[across & (y >= UNITS.up[kind]) & (y + UNITS.down[kind] < height_px)]
    if len(placed) > MAX_PLACED_UNITS:
        raise InputError(f"places {len(placed):,} units; the game holds at most {MAX_PLACED_UNITS:,}")
    return placed
