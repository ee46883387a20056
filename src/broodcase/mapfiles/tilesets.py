"""What each tile id is like to walk on, build on and see from.

A map file holds only tile ids. Their flags are in the game's tilesets, which we cannot ship. Without those,
the flags come from a table of the tiles on the SSCAIT maps, which scripts/make_tile_table.py works out.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from broodcase.cbr.archive import reading
from broodcase.errors import InputError, blaming
from broodcase.files import read_bounded, user_path
from broodcase.game.arrays import Bools, Ints, Records
from broodcase.game.terrain.passability import CELLS

TILESETS = "badlands", "platform", "install", "ashworld", "jungle", "desert", "ice", "twilight"
TILE_IDS = 2**15  # the game ignores an id's top bit
TABLE_FILE, TABLE_KIND = Path(__file__).parent / "data" / "tile-flags.npz", "tile flags"
FLAGS_ROW = np.dtype(
    [
        ("walkable", "?", (CELLS, CELLS)),  # indexed [x, y]
        ("buildable", "?"),
        ("height", "u1"),
        ("ground_known", "?"),  # whether `walkable` and `buildable` are
        ("height_known", "?"),
    ]
)

_ARCHIVES = "patch_rt.mpq", "broodat.mpq", "stardat.mpq"  # in the order in which the game searches them
_MAX_ARCHIVE_BYTES, _MAX_TILESET_BYTES = 256 * 2**20, 4 * 2**20
_TILE_GROUP = np.dtype([("kind", "<u2"), ("flags", "<u2"), ("edges", "<u2", 8), ("megatiles", "<u2", 16)])
_MEGATILE = np.dtype([("cells", "<u2", (CELLS, CELLS))])  # indexed [y, x]
_UNBUILDABLE = 0x80
_WALKABLE, _HIGH, _VERY_HIGH, _BLOCKS_VIEW = 1, 2, 4, 8
_CELLS_FOR_A_LEVEL = 12  # of a tile's 16


def terrain_of(tiles: NDArray[np.uint16], tileset: int, game_data: Path | None) -> tuple[Bools, Bools, Ints]:
    """The walkable, buildable and height grids of a map with these tile ids, as BWAPI would give them."""
    flags = (game_flags(game_data, tileset) if game_data else shipped_flags()[tileset])[tiles % TILE_IDS]
    hidden = behind_the_console(tiles.shape)
    lacking = ~flags["height_known"] | ~(flags["ground_known"] | hidden)
    if lacking.any():
        x, y = np.argwhere(lacking)[0]
        what = f"{lacking.sum():,} of its {TILESETS[tileset]} tiles, the first at [{x}, {y}], are"
        if game_data:
            raise InputError(f"{what} not in the tileset in {game_data}; the map may need a later game's")
        raise InputError(
            f"{what} not in the built-in table; pass --game-data with the folder of StarCraft's MPQ files"
        )
    walkable = flags["walkable"] & ~hidden[..., None, None]
    return (
        walkable.transpose(0, 2, 1, 3).reshape(len(tiles) * CELLS, -1),
        flags["buildable"] & ~hidden,
        flags["height"].astype(np.int32),
    )


def behind_the_console(size_tiles: tuple[int, ...]) -> Bools:
    """The tiles that the game always closes: the last row, and five at each end of the row above it."""
    hidden = np.zeros(size_tiles, np.bool_)
    hidden[:, -1] = hidden[:5, -2] = hidden[-5:, -2] = True
    return hidden


@cache
def shipped_flags() -> Records:
    """Of FLAGS_ROW, by tileset and tile id."""
    with reading(TABLE_FILE, TABLE_KIND) as table:
        return table.arrays["flags"]


@cache
def game_flags(game_data: Path, tileset: int) -> Records:
    """Of FLAGS_ROW, by tile id, from a folder with the game's MPQ files or with its loose tilesets."""
    groups = _records(game_data, f"{TILESETS[tileset]}.cv5", _TILE_GROUP)[: TILE_IDS // 16]
    cells = _records(game_data, f"{TILESETS[tileset]}.vf4", _MEGATILE)["cells"]
    megatiles = groups["megatiles"].ravel()
    ids = np.flatnonzero(megatiles < len(cells))
    cells = cells[megatiles[ids]]

    def count(bits: int) -> Ints:
        return np.asarray(np.count_nonzero(cells & bits, axis=(1, 2)))

    level = np.select(
        [count(_VERY_HIGH) >= _CELLS_FOR_A_LEVEL, count(_HIGH) + count(_VERY_HIGH) >= _CELLS_FOR_A_LEVEL],
        [4, 2],
    )
    flags = np.zeros(TILE_IDS, FLAGS_ROW)
    flags["walkable"][ids] = cells.transpose(0, 2, 1) & _WALKABLE
    partly_walkable = count(_WALKABLE) % CELLS**2 > 0
    flags["buildable"][ids] = (groups["flags"][ids // 16] & _UNBUILDABLE == 0) & ~partly_walkable
    flags["height"][ids] = level + (count(_BLOCKS_VIEW) > 0)
    flags["ground_known"][ids] = flags["height_known"][ids] = True
    return flags


def _records(game_data: Path, name: str, record: np.dtype[np.void]) -> Records:
    data = _tileset_file(game_data, name)
    if not data or len(data) % record.itemsize:
        raise InputError(
            f"{game_data}: its {name} is damaged: it is not a list of {record.itemsize}-byte entries"
        )
    return np.frombuffer(data, record)


def _tileset_file(game_data: Path, name: str) -> bytes:
    from broodcase.mapfiles.archives import Mpq  # slow to import

    present = _listing(game_data)
    if "tileset" in present:
        present |= _listing(present["tileset"])
    if name in present:
        return read_bounded(present[name], _MAX_TILESET_BYTES)
    for path in (present[archive] for archive in _ARCHIVES if archive in present):
        raw = read_bounded(path, _MAX_ARCHIVE_BYTES)
        with blaming(path):
            if (member := f"tileset\\{name}") in (archive := Mpq(raw, _MAX_TILESET_BYTES)):
                return archive.read_file(member)
    raise InputError(
        f"{game_data}: has no {name}, loose or in Patch_rt.mpq, BrooDat.mpq or StarDat.mpq; "
        "--game-data takes the folder that holds those"
    )


def _listing(folder: Path) -> dict[str, Path]:
    """By name in lower case, since the game's files come in many spellings."""
    try:
        return {path.name.lower(): path for path in user_path(folder).iterdir()}
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
