"""The map that a user names, and a plain one to experiment on."""

from pathlib import Path

from broodcase.bwapi.dumps import read_dump
from broodcase.config.loading import YAML_SUFFIXES, load, locate
from broodcase.config.maps import MapConfig, generate
from broodcase.game.map import GameMap


def load_map(name_or_path: str | Path) -> GameMap:
    """A shipped map by its name, a YAML file, or a frame-0 dump."""
    path = locate("map", "maps", name_or_path)
    if path.suffix.lower() not in YAML_SUFFIXES:
        return read_dump(path)
    config = load(path, MapConfig)
    return generate(config if config.name else config.model_copy(update={"name": path.stem}))


def flat_map(size_tiles: tuple[int, int] = (96, 64)) -> GameMap:
    return generate(MapConfig.model_validate({"size": size_tiles}))
