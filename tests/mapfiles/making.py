"""Small map files and tilesets, written byte by byte from the formats' descriptions."""

import struct

import numpy as np
from chklib.mpq import MpqWriter, write_scenario

from broodcase.game.ids import UnitType

JUNGLE, ASHWORLD = 4, 3
DIRT = 0x20  # open ground, in the built-in table and in `tileset`
PLATEAU, CLIFF, ROCKS, SUMMIT, BUSH, SLOPE = 0x30, 0x31, 0x40, 0x32, 0x33, 0x34  # only in `tileset`
HUMAN, COMPUTER, NEUTRAL = 6, 5, 11
START, MINERALS = UnitType.Special_Start_Location, UnitType.Resource_Mineral_Field


def section(name, data=b"", length=None):
    return (
        struct.pack("<4si", name.ljust(4).encode("latin-1"), len(data) if length is None else length) + data
    )


def unit(kind, owner, x, y, resources=None, hp_percent=None):
    given = 0x10 * (resources is not None) | 0x2 * (hp_percent is not None)
    fields = x, y, kind, 0, 0, given, owner, hp_percent or 0, 0, 0, resources or 0
    return struct.pack("<4x6H4BI12x", *fields)


def base(owner, x, y):
    """A start location with its centre at this pixel, and minerals to its west."""
    patches = [unit(MINERALS + row % 3, NEUTRAL, x - 192, y - 64 + 32 * row, 1500) for row in range(6)]
    return [unit(START, owner, x, y), *patches]


TWO_BASES = *base(0, 320, 272), *base(1, 1728, 1200)


def sections(units=TWO_BASES, tiles=None, era=JUNGLE, slots=(HUMAN,) * 8, races=(5,) * 8, forces=(0,) * 8):
    """By name. `tiles` are indexed [x, y]."""
    tiles = np.full((64, 48), DIRT) if tiles is None else tiles
    return {
        "VER": struct.pack("<H", 205),
        "ERA": struct.pack("<H", era),
        "DIM": struct.pack("<HH", *tiles.shape),
        "OWNR": bytes(slots).ljust(12, b"\0"),
        "SIDE": bytes(races).ljust(12, b"\7"),
        "FORC": bytes(forces).ljust(20, b"\0"),
        "MTXM": tiles.T.astype("<u2").tobytes(),
        "UNIT": b"".join(units),
        "THG2": b"",
        "STR": struct.pack("<HH", 1, 4) + b"\x04Proving \x07Ground\0",
        "SPRP": struct.pack("<HH", 1, 0),
    }


def chk(parts=None):
    return b"".join(section(name, data) for name, data in (parts or sections()).items())


def write_map(path, data=None, **layout):
    path.write_bytes(write_scenario(chk(sections(**layout)) if data is None else data, compress=True))
    return path


def tileset():
    """The contents of a .cv5 and a .vf4 file with the tiles that are named above."""
    walkable, high, very_high, blocks_view = 1, 2, 4, 8
    megatiles = np.full((7, 4, 4), walkable, "<u2")  # [megatile, y, x]
    megatiles[0] = 0
    megatiles[2] |= high
    megatiles[3, :, 1:] = 0  # only the western cells are walkable
    megatiles[4] |= very_high
    megatiles[5, 0, 0] |= blocks_view
    megatiles[6, :2] |= high  # too few cells to make the tile high
    groups = np.zeros((5, 26), "<u2")
    for tile, megatile in {DIRT: 1, PLATEAU: 2, CLIFF: 3, SUMMIT: 4, BUSH: 5, SLOPE: 6, ROCKS: 1}.items():
        groups[tile >> 4, 10 + tile % 16] = megatile
    groups[ROCKS >> 4, 1] = 0x80
    return {"cv5": groups.tobytes(), "vf4": megatiles.tobytes()}


def write_game_data(folder, archive="StarDat.mpq", name="AshWorld", files=None):
    writer = MpqWriter()
    for suffix, data in (files or tileset()).items():
        writer.add(f"TileSet\\{name}.{suffix}", data, compress=True)
    folder.mkdir(exist_ok=True)
    (folder / archive).write_bytes(writer.to_bytes())
    return folder
