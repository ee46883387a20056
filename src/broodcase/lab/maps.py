"""The map that a user names, and a plain one to experiment on."""

from collections.abc import Iterable
from pathlib import Path

from broodcase.bwapi.dumps import DUMP_SUFFIX, read_dump
from broodcase.config.loading import YAML_SUFFIXES, load, locate, shipped_names
from broodcase.config.maps import MapConfig, generate
from broodcase.errors import InputError
from broodcase.files import user_path
from broodcase.game.map import GameMap
from broodcase.mapfiles.reading import MAP_FILE_SUFFIXES, is_map_file, melee_map, read_map_file


def load_map(name_or_path: str | Path, game_data: Path | None = None) -> GameMap:
    """A shipped map by its name, a YAML file, an .scm or .scx file, or a frame-0 dump.

    `game_data` is the folder of StarCraft's MPQ files. An .scm or .scx file then takes its terrain from the
    tilesets there, and not from the built-in table.

    >>> load_map("close").size_tiles
    Tile(x=88, y=72)
    """
    path = locate("map", "maps", name_or_path)
    if is_map_file(path):
        return melee_map(read_map_file(path), game_data)
    if path.suffix.lower() not in YAML_SUFFIXES:
        return read_dump(path)
    config = load(path, MapConfig)
    return generate(config if config.name else config.model_copy(update={"name": path.stem}))


def maps_among(names: Iterable[str]) -> list[str]:
    """The same maps, with each folder replaced by the maps that lie directly in it, sorted by name."""
    maps = []
    for name in names:
        is_folder = name.strip() and name.lower() not in shipped_names("maps") and user_path(name).is_dir()
        maps += _maps_in(user_path(name)) if is_folder else [name]
    return maps


def _maps_in(folder: Path) -> list[str]:
    suffixes = *MAP_FILE_SUFFIXES, *YAML_SUFFIXES, DUMP_SUFFIX
    paths = [path for path in folder.iterdir() if path.suffix.lower() in suffixes and path.is_file()]
    if not (maps := sorted(str(path) for path in paths if not path.name.startswith("."))):
        raise InputError(f"{folder}: holds no maps (files that end in {', '.join(suffixes)})")
    return maps


def flat_map(size_tiles: tuple[int, int] = (96, 64)) -> GameMap:
    return generate(MapConfig.model_validate({"size": size_tiles}))
