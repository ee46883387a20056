"""Maps written in YAML. With no more than a size, a map is flat and empty:

>>> generate(MapConfig(size=(64, 48))).size_px
Point(x=2048, y=1536)
"""

import hashlib
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, PlainSerializer, PlainValidator, TypeAdapter, ValidationInfo, model_validator

from broodcase.config.fields import NameOrFile, any_case
from broodcase.config.loading import Schema
from broodcase.config.shapes import Shape
from broodcase.game.arrays import Bools, Ints, Records
from broodcase.game.geometry import centre_of, footprint
from broodcase.game.ids import UnitType
from broodcase.game.map import NEUTRAL_ROW, GameMap, Tile
from broodcase.game.tables import UNITS
from broodcase.game.terrain.bases import DEPOT, DEPOT_TILES, RESOURCE_GAP_TILES, in_the_way
from broodcase.game.terrain.passability import CELLS, any_in_tile
from broodcase.game.terrain.tile_graph import shifted

Side = Literal["west", "east", "north", "south"]
GasSide = Literal[Side, "none"]
Symmetry = Literal["none", "half_turn", "left_right", "top_bottom", "four_way"]
Index = Annotated[int, Field(ge=0, le=256)]
Extent = Annotated[int, Field(ge=8, le=256)]
Amount = Annotated[int, Field(ge=0, le=50_000)]

MAX_NEUTRALS = 1000
MAX_STARTS = 8
_MINERALS, _GEYSER = UnitType.Resource_Mineral_Field, UnitType.Resource_Vespene_Geyser
_LEVELS = {"low": 0, "high": 2, "very_high": 4}
_FLIPS: dict[Symmetry, list[tuple[bool, bool]]] = {
    "none": [(False, False)],
    "half_turn": [(False, False), (True, True)],
    "left_right": [(False, False), (True, False)],
    "top_bottom": [(False, False), (False, True)],
    "four_way": [(False, False), (True, True), (True, False), (False, True)],
}
# Top-left tiles from the depot's, as near as the game allows and staggered as on ladder maps.
_WEST_LINE = (-5, 0), (-5, 2), (-6, 1), (-6, 3), (-6, -1), (-5, -2), (-5, 4), (-5, 5), (-5, -3)
_NORTH_LINE = (1, -4), (-1, -5), (3, -5), (-3, -4), (5, -4), (-5, -3), (7, -3), (-6, -2), (8, -2)


class BaseSite(Schema):
    """A place for a depot, with a line of minerals on one side of it and a geyser on another."""

    at: tuple[Index, Index]  # the depot's top-left tile
    start: bool = False
    minerals: Annotated[Side, any_case(Side)] = "west"
    gas: Annotated[GasSide, any_case(GasSide)] = "north"
    patches: int = Field(8, ge=0, le=len(_WEST_LINE))
    patch_amount: Amount = 1500
    gas_amount: Amount = 5000


class MineralWall(Schema):
    """A rectangle filled with small mineral patches, which blocks a way until it is mined through."""

    rect: tuple[Index, Index, Annotated[int, Field(ge=2, le=64)], Annotated[int, Field(ge=1, le=64)]]
    amount: Amount = 8


class MapConfig(Schema):
    """A map that is described and not drawn: its size, the shapes of its ground, and its bases.

    >>> config = MapConfig.model_validate({"bases": [{"at": [8, 8], "start": True}], "symmetry": "half_turn"})
    >>> generate(config).starts
    (Tile(x=8, y=8), Tile(x=52, y=53))
    """

    name: str = Field("", max_length=100)
    size: tuple[Extent, Extent] = (64, 64)
    symmetry: Annotated[Symmetry, any_case(Symmetry)] = "none"
    ground: tuple[Shape, ...] = Field((), max_length=100)  # painted in order, on flat low ground
    bases: tuple[BaseSite, ...] = Field((), max_length=32)
    mineral_walls: tuple[MineralWall, ...] = Field((), max_length=32)

    @model_validator(mode="after")
    def _can_be_generated(self) -> Self:
        generate(self)
        return self


def _described_or_named(value: object, info: ValidationInfo) -> MapConfig | str:
    """Not a plain union, so that an error's place among the keys names only the form that was used."""
    if isinstance(value, str):
        return str(TypeAdapter(NameOrFile).validate_python(value, context=info.context))
    return MapConfig.model_validate(value)


# A description, or anything that `--map` takes. Each form is serialised as what it is.
MapOrName = Annotated[
    MapConfig | str, PlainValidator(_described_or_named), PlainSerializer(lambda value: value)
]


class _Piece(NamedTuple):
    """A depot site or a resource."""

    type: UnitType
    tile: Tile
    amount: int = 0

    def flipped(self, flip: tuple[bool, ...], within: tuple[int, int]) -> "_Piece":
        x, y = self.tile
        far_x = within[0] - x - int(UNITS.tile_width[self.type])
        far_y = within[1] - y - int(UNITS.tile_height[self.type])
        return self._replace(tile=Tile(far_x if flip[0] else x, far_y if flip[1] else y))


@lru_cache(maxsize=16)
def generate(config: MapConfig) -> GameMap:
    walkable, buildable, height = _paint(config)
    sources: dict[_Piece, str] = {}
    for source, piece in _pieces(config):
        for flip in _FLIPS[config.symmetry]:
            sources.setdefault(piece.flipped(flip, config.size), source)
    resources = [piece for piece in sources if piece.type != DEPOT]
    starts = dict.fromkeys(
        _Piece(DEPOT, Tile(*base.at)).flipped(flip, config.size).tile
        for base in config.bases
        for flip in _FLIPS[config.symmetry]
        if base.start
    )
    if len(resources) > MAX_NEUTRALS or len(starts) > MAX_STARTS:
        raise ValueError(f"a map holds at most {MAX_NEUTRALS:,} resources and {MAX_STARTS} starts")
    rows = [
        (index, kind, *centre_of(kind, tile), amount) for index, (kind, tile, amount) in enumerate(resources)
    ]
    neutrals = np.array(rows, NEUTRAL_ROW)
    _check_places(sources, neutrals, ~any_in_tile(~walkable), buildable)
    digest = hashlib.sha1(config.model_dump_json().encode()).hexdigest()
    return GameMap(config.name, digest, walkable, buildable, height, tuple(starts), neutrals)


def _paint(config: MapConfig) -> tuple[Bools, Bools, Ints]:
    """The walkable, buildable and height grids. A cliff forms wherever two levels meet off a ramp."""
    x, y = ((np.arange(tiles * CELLS, dtype=np.float32) + 0.5) / CELLS for tiles in config.size)
    level = np.zeros((len(x), len(y)), np.int32)
    surface = {paint: np.zeros(level.shape, np.bool_) for paint in ("wall", "ramp", "rough")}
    for shape in config.ground:
        once = shape.covers(x[:, None], y)
        inside = np.any(
            [np.flip(once, tuple(np.flatnonzero(flip))) for flip in _FLIPS[config.symmetry]], axis=0
        )
        for paint, cells in surface.items():
            cells[inside] = paint == shape.paint
        if shape.paint in _LEVELS:
            level[inside] = _LEVELS[shape.paint]
    cliff = (np.diff(level, axis=0, prepend=level[:1]) != 0) | (np.diff(level, prepend=level[:, :1]) != 0)
    for dx, dy in [(1, 0), (0, 1)] * (CELLS - 1):
        cliff |= shifted(cliff, dx, dy) | shifted(cliff, -dx, -dy)
    walkable = ~(cliff | surface["wall"]) | surface["ramp"]
    buildable = ~any_in_tile(~walkable | surface["ramp"] | surface["rough"])
    return walkable, buildable, level[CELLS // 2 :: CELLS, CELLS // 2 :: CELLS].copy()


def _pieces(config: MapConfig) -> Iterator[tuple[str, _Piece]]:
    """What the file places, before symmetry, each with its key in the file."""
    for index, base in enumerate(config.bases):
        line = _WEST_LINE if base.minerals in ("west", "east") else _NORTH_LINE
        around = [
            (_Piece(_MINERALS, Tile(*at), base.patch_amount), base.minerals) for at in line[: base.patches]
        ]
        if base.gas != "none":
            offset = Tile(-7, 0) if base.gas in ("west", "east") else Tile(0, -5)
            around.append((_Piece(_GEYSER, offset, base.gas_amount), base.gas))
        for piece, side in around:
            x, y = piece.flipped((side == "east", side == "south"), DEPOT_TILES).tile
            yield f"bases.{index}", piece._replace(tile=Tile(base.at[0] + x, base.at[1] + y))
        yield f"bases.{index}", _Piece(DEPOT, Tile(*base.at))
    for index, wall in enumerate(config.mineral_walls):
        left, top, width, height = wall.rect
        for x, y in np.ndindex(width // 2, height):
            yield f"mineral_walls.{index}", _Piece(_MINERALS, Tile(left + 2 * x, top + y), wall.amount)


def _check_places(sources: dict[_Piece, str], neutrals: Records, walkable: Bools, buildable: Bools) -> None:
    taken = np.zeros_like(buildable)
    for (kind, tile, _), source in sources.items():
        what = {DEPOT: "depot", _MINERALS: "mineral patch", _GEYSER: "geyser"}[kind]
        across, down = tiles = footprint(kind, tile)
        if min(tile) < 0 or across.stop > taken.shape[0] or down.stop > taken.shape[1]:
            fault = "lies off the map"
        elif not (walkable if kind == _MINERALS else buildable)[tiles].all():
            fault = "is not on open ground"
        elif taken[tiles].any():
            fault = "overlaps a depot or a resource"
        elif kind == DEPOT and in_the_way(neutrals, tile).any():
            fault = f"is within {RESOURCE_GAP_TILES} tiles of a resource"
        else:
            taken[tiles] = True
            continue
        raise ValueError(f"{source}: the {what} at [{tile.x}, {tile.y}] {fault}")
