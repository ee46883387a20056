"""Work out the shipped table of tile flags, from map files and BWAPI's frame-0 dumps of the same maps.

    python scripts/make_tile_table.py MAP_FOLDER DUMP_FOLDER

A map file says which tile id lies where, and its dump says what the ground there is like. They are paired by
the map's hash. If two places with one id differ, nothing is written.
"""

import sys
from pathlib import Path

import numpy as np

from broodcase.bwapi.dumps import read_dump
from broodcase.cbr.archive import Archive
from broodcase.game.arrays import Records
from broodcase.game.map import GameMap
from broodcase.game.terrain.passability import CELLS
from broodcase.mapfiles.chk import Chk
from broodcase.mapfiles.reading import read_map_file
from broodcase.mapfiles.tilesets import (
    FLAGS_ROW,
    TABLE_FILE,
    TABLE_KIND,
    TILE_IDS,
    TILESETS,
    behind_the_console,
)


def learn(table: Records, chk: Chk, dump: GameMap) -> None:
    """Add a map's tiles to the table. Of those that the game closes, a dump tells only the height."""
    flags, ids = table[chk.tileset], chk.tiles % TILE_IDS
    width, height = ids.shape
    shown = ~behind_the_console(ids.shape)
    walkable = dump.walkable.reshape(width, CELLS, height, CELLS).transpose(0, 2, 1, 3)
    for known, at, seen in (
        ("ground_known", ids[shown], {"walkable": walkable[shown], "buildable": dump.buildable[shown]}),
        ("height_known", ids.ravel(), {"height": dump.height.ravel()}),
    ):
        new = ~flags[known][at]
        flags[known][at] = True
        for field, values in seen.items():
            flags[field][at[new]] = values[new]
            if (flags[field][at] != values).any():
                raise ValueError(f"{dump.name}: tiles with the same id differ in {field}")


def tile_table(map_folder: Path, dump_folder: Path) -> Records:
    dumps = {dump.hash: dump for dump in map(read_dump, dump_folder.glob("*.bin"))}
    table = np.zeros((len(TILESETS), TILE_IDS), FLAGS_ROW)
    for file in map(read_map_file, sorted(map_folder.glob("*.sc[mx]"))):
        if file.hash in dumps:
            learn(table, file.chk, dumps[file.hash])
    return table


if __name__ == "__main__":
    made = tile_table(*map(Path, sys.argv[1:]))
    Archive(TABLE_KIND, 1, {}, {"flags": made}).save(TABLE_FILE)
    for name, count in zip(TILESETS, made["ground_known"].sum(axis=1), strict=True):
        print(f"{name}: {count:,} tiles")
