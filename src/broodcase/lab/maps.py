"""Finding the map that a user names."""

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
