"""Maps from BWAPI's memory on frame 0, live or saved as a compressed dump."""

import re
import zlib
from pathlib import Path

import numpy as np

from broodcase.bwapi.layout import GAME_DATA, GameData, decode_text, map_fields
from broodcase.bwapi.protocol import VERSIONS, check_version
from broodcase.errors import InputError, blaming
from broodcase.files import read_bounded, replacing, user_path
from broodcase.game.ids import EventType, UnitType
from broodcase.game.map import MAX_TILES, NEUTRAL_ROW, TILE_PX, GameMap, Tile
from broodcase.game.terrain.passability import CELLS
from broodcase.game.units import MAX_UNITS

DUMP_SUFFIX = ".bin"
MAX_DUMP_BYTES = 8 * 2**20  # the largest maps pack into a quarter of a megabyte
_NEUTRAL_FIELDS = "type", "x", "y", "resources"


def read_dump(path: Path) -> GameMap:
    """The map in a dump of GameData, packed with zlib (as JBWAPI does) or raw deflate (as bwapi.net does)."""
    image = unpack_dump(path)
    with blaming(path):
        return read_map(map_fields(image))


def unpack_dump(path: Path) -> bytes:
    packed = read_bounded(path, MAX_DUMP_BYTES)
    unpacker = zlib.decompressobj(zlib.MAX_WBITS if packed.startswith(b"\x78") else -zlib.MAX_WBITS)
    try:
        image = unpacker.decompress(packed, GAME_DATA.itemsize + 1)
    except zlib.error:
        raise InputError(f"{path}: not a frame-0 dump packed with zlib or deflate") from None
    if len(image) != GAME_DATA.itemsize or not unpacker.eof:
        raise InputError(
            f"{path}: does not unpack to the {GAME_DATA.itemsize:,} bytes of BWAPI 4.2 to 4.4's GameData"
        )
    return image


def read_map(data: GameData) -> GameMap:
    """Copy the map out. Neutral units in fog are there on frame 0 only."""
    check_version(int(data["client_version"]))
    width, height = int(data["mapWidth"]), int(data["mapHeight"])
    if not (0 < width <= MAX_TILES and 0 < height <= MAX_TILES):
        raise InputError(f"holds no map: its size is {width} x {height} tiles")
    starts = data["startLocations"][: max(0, int(data["startLocationCount"]))]
    if ((starts < 0) | (starts >= (width, height))).any():
        raise InputError("a start location lies outside the map")

    units = data["units"]
    events = data["events"][: int(data["eventCount"])]
    ids = np.unique(events["v1"][events["type"] == EventType.UnitDiscover])  # other rows may be an old game's
    ids = ids[(ids >= 0) & (ids < MAX_UNITS)]
    ids = ids[units["player"][ids] == data["neutral"]]
    neutrals = np.zeros(len(ids), NEUTRAL_ROW)
    neutrals["id"] = ids
    for field in _NEUTRAL_FIELDS:
        neutrals[field] = units[field][ids]
    for field, limit in ("type", UnitType.NONE), ("x", width * TILE_PX), ("y", height * TILE_PX):
        if ((neutrals[field] < 0) | (neutrals[field] >= limit)).any():
            raise InputError(f"a neutral unit's {field} is out of range")

    return GameMap(
        name=decode_text(data["mapName"].item()),
        hash=decode_text(data["mapHash"].item()),
        walkable=data["isWalkable"][: width * CELLS, : height * CELLS].view(np.uint8) != 0,
        buildable=data["isBuildable"][:width, :height].view(np.uint8) != 0,
        height=data["getGroundHeight"][:width, :height].copy(),
        starts=tuple(Tile(*start) for start in starts.tolist()),
        neutrals=neutrals,
    )


def write_map(data: GameData, game_map: GameMap) -> None:
    """All of a map but its neutral units."""
    data["mapWidth"][()], data["mapHeight"][()] = game_map.size_tiles
    grids = {
        "isWalkable": game_map.walkable,
        "isBuildable": game_map.buildable,
        "getGroundHeight": game_map.height,
    }
    for name, grid in grids.items():
        data[name][: grid.shape[0], : grid.shape[1]] = grid
    for name, text in {
        "mapName": game_map.name,
        "mapFileName": game_map.name,
        "mapHash": game_map.hash,
    }.items():
        data[name][()] = encode_text(text, data[name].itemsize)
    data["startLocationCount"][()] = len(game_map.starts)
    data["startLocations"][: len(game_map.starts)] = np.reshape(game_map.starts, (-1, 2))


def encode_text(text: str, capacity: int) -> bytes:
    """For a field of `capacity` bytes, as the retail game writes it."""
    return text.encode("cp949", "replace")[: capacity - 1]


def pack_dump(game_map: GameMap) -> bytes:
    """The contents of a dump that holds this map and nothing else."""
    image = np.zeros(GAME_DATA.itemsize, np.uint8)
    data, ids = map_fields(image), game_map.neutrals["id"]
    data["client_version"][()], data["eventCount"][()] = max(VERSIONS), len(ids)
    write_map(data, game_map)
    data["events"]["type"][: len(ids)], data["events"]["v1"][: len(ids)] = EventType.UnitDiscover, ids
    for field in _NEUTRAL_FIELDS:  # they belong to player 0, which `neutral` names too
        data["units"][field][ids] = game_map.neutrals[field]
    return zlib.compress(image.data, 1)


def save_dump(game_map: GameMap, folder: Path) -> Path:
    """Save a map under its name and the start of its hash. One that is already there is left as it is."""
    stem = "-".join(re.findall(r"\w+", f"{game_map.name} {game_map.hash[:8]}")) or "map"
    if not (path := user_path(folder) / f"{stem}{DUMP_SUFFIX}").exists():
        with replacing(path) as stream:
            stream.write(pack_dump(game_map))
    return path
