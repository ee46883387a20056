"""A map as it stands on frame 0. Grids are indexed [x, y], as in BWAPI."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Bools, Ints, Records

TILE_PX = 32
WALK_PX = 8
MAX_TILES = 256  # along a side
NEUTRAL_ROW = np.dtype([("id", "i4"), ("type", "i4"), ("x", "i4"), ("y", "i4"), ("resources", "i4")])


class Point(NamedTuple):
    """A position in pixels."""

    x: int
    y: int

    @property
    def tile(self) -> "Tile":
        return Tile(self.x // TILE_PX, self.y // TILE_PX)


class Tile(NamedTuple):
    """A position in build tiles; for a building, its top-left tile."""

    x: int
    y: int


@dataclass(frozen=True, eq=False)
class GameMap:
    """The ground, the start locations and the neutral units, whichever file or engine they came from.

    game_map = load_map("close")  # from broodcase.lab.maps; in a match it is `frame.match.map`
    can_build_there = game_map.buildable[game_map.starts[0]]
    """

    name: str
    hash: str  # what to key a map by: names are not unique
    walkable: Bools  # per walk cell of WALK_PX
    buildable: Bools  # per tile
    height: Ints  # per tile, as BWAPI gives it: 0, 2 or 4 for low, high and very high, plus 1 for cover
    starts: tuple[Tile, ...]
    neutrals: Records  # of NEUTRAL_ROW: minerals, geysers, neutral buildings and critters

    @property
    def size_tiles(self) -> Tile:
        return Tile(*self.buildable.shape)

    @property
    def size_px(self) -> Point:
        return Point(self.size_tiles.x * TILE_PX, self.size_tiles.y * TILE_PX)
