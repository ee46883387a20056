"""The map as the rules see it, and the scratch memory in which paths are worked out."""

from __future__ import annotations

from typing import Annotated

from broodcase.engine.structs import Bytes, Int32s, Int64s, Struct, Table

BULKS = 3  # classes of unit by the gap that they need: 24, 32 or 40 px
MAX_BOXES, MAX_CORNERS, MAX_LEGS = 160, 62, 256
LATTICE_BITS = 5
LATTICE_SIDE = 1 << LATTICE_BITS  # in steps; enough to cross three regions in any direction
AIR_CELL_PX = 48  # flyers that share a cell of this size push each other apart


class FlowField(Struct):
    """The way to one tile from the others, worked out only as far as has been asked."""

    goal: int
    bulk: int
    version: int
    settled: int
    found: int
    queue: Int32s
    distance: Int32s  # 0 until found
    toward: Int32s  # the next tile + 1; 0 until settled


class Box(Struct):
    """Where a unit's centre may not go. Its edge is free."""

    left: int
    top: int
    right: int
    bottom: int
    corners_reached: int


class Corner(Struct):
    """A point that a detour has reached, and the corner that it came from."""

    x: int
    y: int
    cost: int
    previous: int


class Lattice(Struct):
    """Room to work out one path over open ground in. All but `open` are indexed by node."""

    aim_x: int
    aim_y: int
    open_count: int
    has_crossed: bool  # it has reached a node in the unit's next region
    marks: Annotated[Bytes, LATTICE_SIDE**2]
    costs: Annotated[Int32s, LATTICE_SIDE**2]
    previous: Annotated[Int32s, LATTICE_SIDE**2]
    open: Annotated[Int64s, LATTICE_SIDE**2]  # a heap of estimates, each with its node in the low bits


class Search(Struct):
    """Room to work out one detour in."""

    box_count: int
    corner_count: int
    leg_count: int
    is_thronged: bool  # more units stand near than it has taken in
    goal: Annotated[Table[Box], 1]
    window: Annotated[Table[Box], 1]
    boxes: Annotated[Table[Box], MAX_BOXES]
    tried_from: Annotated[Int64s, MAX_BOXES]  # for each box, a bit for each corner
    near_leg: Annotated[Int32s, MAX_BOXES]  # the boxes that a leg may run into
    corners: Annotated[Table[Corner], MAX_CORNERS]
    legs: Annotated[Int64s, MAX_LEGS]
    lattice: Annotated[Table[Lattice], 1]


class Ground(Struct):
    """A map. Grids run [x, y]; those of walk cells have one more row and column, of zeros."""

    width_px: int
    height_px: int
    tiles_x: int
    tiles_y: int
    stride: int  # of the grids of walk cells
    words: int  # to a column of tile bits
    terrain: Bytes  # the side of the largest free square with its top left in this walk cell
    room: Bytes  # the same, but structures count as obstacles if `has_structures`
    has_structures: bool  # false where many games share the ground
    buildable: Bytes
    height: Bytes
    see_through: Int32s  # [level or air, y, x]: a bit for each tile from y - 15 to y + 15 that sight passes
    links: Bytes  # for each bulk and tile, the neighbours that can be walked to
    areas: Int32s  # for each bulk and tile; equal where there is a way
    version: int
    area_versions: Annotated[Int32s, BULKS]
    flood: Int32s
    fields: Table[FlowField]
    next_field: int
    search: Search
    air_cells: Int32s  # scratch: the flyers in each cell, and all zero between uses
