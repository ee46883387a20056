"""Chooses the tile on which a building goes.

No placement can wall a unit in. The ring of tiles around a new building may touch obstacles in one stretch
at most, and the ring around a building that makes units stays open altogether. The buildings of a wall are
exempt. They, and all others at a front, must leave a gate that `walls` finds wide enough.
"""

import math
from typing import NamedTuple

import numpy as np

from broodcase.bot.blackboard import Blackboard, Request, Site
from broodcase.bot.macro import expansions, grids, walls
from broodcase.bot.macro.grids import Footprint, footprints
from broodcase.bot.macro.spots import Spot, spots_for
from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.geometry import centre_of, footprint, grown, tile_of
from broodcase.game.ids import UnitType
from broodcase.game.items import Item
from broodcase.game.map import TILE_PX, Point, Tile
from broodcase.game.places import Where
from broodcase.game.tables import IS_DEFENCE, UNITS, type_mask
from broodcase.game.terrain.bases import RESOURCE_GAP_TILES
from broodcase.game.terrain.passability import CELLS, any_in_tile

_PYLON = UnitType.Protoss_Pylon
_NEARLY_DONE_FRAMES = 30  # a pylon this near to done will give power by the time that a builder arrives
_BEFORE_NATURAL_PX = 12 * TILE_PX
_REAR_WEIGHT = 0.7  # how much a pylon's nearness to the rear counts, beside its nearness to what it powers

_TAKES_ADDON = type_mask(UnitType.Terran_Command_Center, UnitType.Terran_Factory, UnitType.Terran_Starport)
_STAYS_PUT = type_mask(UnitType.Terran_Siege_Tank_Siege_Mode, UnitType.Zerg_Lurker_Egg)  # and cannot make way
_LETS_UNITS_OUT = (UNITS.can_produce & UNITS.is_building) | UNITS.is_depot


class Search(NamedTuple):
    """What a search for a site found. With neither tile, there is no place at present."""

    tile: Tile | None = None
    pylon: Tile | None = None  # the building lacks only power, and a pylon here would give it


class _Ground(NamedTuple):
    """Some of the map's tiles, as they are with the buildings that stand or are ordered."""

    corner: Tile  # of these grids on the map
    free: Bools  # a building may cover it
    spare: Bools  # the same, and it is not needed as a way out of a building or through a choke
    solid: Bools  # no unit can cross it
    built: Bools

    def centres(self, building: int) -> tuple[Ints, Ints]:
        """A building's centre for each top-left tile, as a column of x and a row of y."""
        x, y = centre_of(building, self.corner)
        columns, rows = (TILE_PX * np.arange(tiles, dtype=np.int32) for tiles in self.free.shape)
        return x + columns[:, None], y + rows[None, :]

    def inside(self, tile: Tile) -> Tile:
        """A tile of the map as one of these grids."""
        return Tile(tile.x - self.corner.x, tile.y - self.corner.y)


class Placement:
    """Finds sites for one match: `Placement(board).find(board, Request(item, "script"), taken=[]).tile`."""

    def __init__(self, board: Blackboard) -> None:
        """Marks the ground that stays open all game: depot sites, mining routes and chokes."""
        game_map, terrain = board.frame.match.map, board.terrain
        self._tuning = tuning = board.tuning.placement
        self._resource_ids: bytes | None = None  # those from which `_by_resources` was worked out
        self._buildable = game_map.buildable.copy()
        places = {int(row["id"]): Point(int(row["x"]), int(row["y"])) for row in game_map.neutrals}
        for base in terrain.bases:
            self._buildable[grown(UnitType.Terran_Command_Center, base.tile, 1)] = False
            for resource in (*base.minerals, *base.geysers):
                for x, y in np.linspace(base.centre, places[resource], 8).astype(np.int32) // TILE_PX:
                    self._buildable[max(x - 1, 0) : x + 2, max(y - 1, 0) : y + 2] = False
        x_px, y_px = (np.indices(game_map.size_tiles, np.int32) * TILE_PX) + TILE_PX // 2
        self._in_choke = np.zeros(game_map.size_tiles, np.bool_)
        for (x, y), width_px, _ in terrain.chokes:
            if width_px < 2 * tuning.choke_clearance_px:
                self._in_choke |= np.hypot(x_px - x, y_px - y) < tuning.choke_clearance_px

    def find(self, board: Blackboard, request: Request, taken: list[Site]) -> Search:
        """The best place, given the sites that are `taken` but not yet built on."""
        item, intel, avoided = request.item, board.intel, [*taken, *board.construction.failed]
        if UNITS.is_refinery[item.type]:
            natural = intel.home and board.terrain.natural_of(intel.home)
            bases = sorted(intel.bases, key=lambda base: request.where == Where.NATURAL and base != natural)
            return Search(expansions.free_geyser(board, bases, avoided))
        if UNITS.is_depot[item.type] and self._is_expansion(board, request):
            base = expansions.next_base(board, avoided)
            if base or item.type != UnitType.Zerg_Hatchery:
                return Search(base.tile if base else None)
        standing = board.frame.mine.buildings
        own = footprints(standing[~standing.is_lifted]) + [(site.item.type, site.tile) for site in taken]
        whole_map = self._ground(board, item, own)
        pylon: Tile | None = None
        for spot in spots_for(board, request):
            found = self._search(board, item, spot, _around(board, whole_map, spot, self._in_choke), own)
            if found and (found.tile or spot.is_said or not found.pylon):
                return found
            pylon = pylon or (found.pylon if found else None)
            if spot.awaits_creep and UNITS.needs_creep[item.type]:
                break
        return Search(pylon=pylon)

    def _is_expansion(self, board: Blackboard, request: Request) -> bool:
        """Whether a depot is to mine at a new base, rather than stand among the other buildings."""
        if request.where == Where.NOT_SAID:
            return not expansions.needs_only_larvae(board)
        is_taken = board.intel.home and board.terrain.natural_of(board.intel.home) in board.intel.bases
        return request.where == Where.NATURAL and not (is_taken and UNITS.makes_larvae[request.item.type])

    def _ground(self, board: Blackboard, item: Item, own: list[Footprint]) -> _Ground:
        """The whole map, as it is for this item."""
        free, spare = self._buildable.copy(), np.ones_like(self._buildable)
        if item.type != UnitType.Zerg_Hatchery:
            free &= board.frame.creep == bool(UNITS.needs_creep[item.type])
        resources, near_resources = self._resource_tiles(board)
        built = resources.copy()
        for building, tile in own + footprints(board.intel.enemy[board.intel.located].buildings):
            built[footprint(building, tile)] = True
            if _LETS_UNITS_OUT[building]:
                spare[grown(building, tile, 1)] = False
            if _TAKES_ADDON[building]:
                free[tile.x + 4 : tile.x + 7, tile.y : tile.y + 4] = False
        if UNITS.is_depot[item.type]:
            free &= ~near_resources
        for site in board.construction.failed:
            free[footprint(site.item.type, site.tile)] = False
        mine = board.frame.mine
        for x, y in mine[_STAYS_PUT[mine.type] | mine.is_burrowed].values("x", "y"):
            free[footprint(_PYLON, tile_of(_PYLON, x + TILE_PX // 2, y + TILE_PX // 2))] = False  # 2 by 2
        solid = built | ~board.terrain.passable
        free &= ~solid
        return _Ground(Tile(0, 0), free, free & spare, solid, built)

    def _resource_tiles(self, board: Blackboard) -> tuple[Bools, Bools]:
        """The tiles that resources cover, and those too near to them for a depot."""
        resources = board.intel.resources
        if (ids := resources.index.tobytes()) != self._resource_ids:
            covered, near = np.zeros_like(self._buildable), np.zeros_like(self._buildable)
            for resource, tile in footprints(resources):
                covered[footprint(resource, tile)] = near[grown(resource, tile, RESOURCE_GAP_TILES)] = True
            self._resource_ids, self._by_resources = ids, (covered, near)
        return self._by_resources

    def _search(
        self, board: Blackboard, item: Item, spot: Spot, ground: _Ground, own: list[Footprint]
    ) -> Search | None:
        """None if this spot has no room. An empty search means that a pylon on its way will power it."""
        if not ground.free.any():
            return None
        width, height = int(UNITS.tile_width[item.type]), int(UNITS.tile_height[item.type])
        size = Tile(width + 2 * int(_TAKES_ADDON[item.type]), height)
        x, y = ground.centres(item.type)
        cost: Floats = np.hypot(x - spot.anchor.x, y - spot.anchor.y)
        allowed = cost <= spot.radius_px
        if spot.is_wall:
            allowed &= grids.covers(ground.free, *size)
            cost = walls.wall_cost(cost, size, ground.solid)
        else:
            allowed &= grids.fits(ground.spare, ground.solid, *size, touching=not _LETS_UNITS_OUT[item.type])
        if not allowed.any():
            return None
        pylons = [tile for building, tile in own if building == _PYLON]
        if spot.rear is None and item.type == _PYLON:
            cost -= self._power_gain(ground, pylons)
        elif spot.rear is None and not _LETS_UNITS_OUT[item.type] and not IS_DEFENCE[item.type]:
            cost = abs(cost - self._tuning.technology_px)  # leave the ground by the depot to what makes units

        def best(among: Bools) -> Tile | None:
            return _cheapest(board, ground, spot, among, cost, size)

        if not UNITS.needs_power[item.type]:
            return Search(tile) if (tile := best(allowed)) else None
        working = board.frame.mine.of_type(_PYLON)
        working = working[working.remaining_build_frames <= _NEARLY_DONE_FRAMES]
        if tile := best(allowed & grids.has_power(x, y, [tile for _, tile in footprints(working)])):
            return Search(tile)
        if best(allowed & grids.has_power(x, y, pylons)):
            return Search()
        tile = best(allowed)
        pylon = tile and self._pylon_for(board, item, tile, spot, ground, pylons)
        return Search(pylon=pylon) if pylon else None

    def _pylon_for(
        self, board: Blackboard, item: Item, tile: Tile, spot: Spot, ground: _Ground, pylons: list[Tile]
    ) -> Tile | None:
        """Where a pylon would power a building on this tile, and leave it room."""
        spare, solid, built = ground.spare.copy(), ground.solid.copy(), ground.built.copy()
        spare[grown(item.type, ground.inside(tile), 1)] = False
        solid[footprint(item.type, ground.inside(tile))] = built[
            footprint(item.type, ground.inside(tile))
        ] = True
        (x, y), site = ground.centres(_PYLON), centre_of(item.type, tile)
        allowed = grids.fits(spare, solid, 2, 2, touching=True) & grids.in_field(site.x - x, site.y - y)
        cost: Floats = np.hypot(x - site.x, y - site.y)
        if spot.rear is None:
            cost -= self._power_gain(ground, pylons)
        else:
            cost += _REAR_WEIGHT * np.hypot(x - spot.rear.x, y - spot.rear.y)
        return _cheapest(board, ground._replace(solid=solid, built=built), spot, allowed, cost, Tile(2, 2))

    def _power_gain(self, ground: _Ground, pylons: list[Tile]) -> Floats:
        """What a pylon on each tile is worth, in pixels of walking, for the gateway sites it would power."""
        unpowered = grids.fits(ground.spare, ground.solid, 4, 3, touching=False)
        unpowered &= ~grids.has_power(*ground.centres(UnitType.Protoss_Gateway), pylons)
        in_reach = grids.window_sums(grids.padded(unpowered, 7, 5, 4, 2), 13, 7)
        sites_powered: Floats = np.minimum(in_reach, self._tuning.power_max_sites).astype(np.float32)
        return sites_powered * self._tuning.power_px_per_site


def _around(board: Blackboard, whole_map: _Ground, spot: Spot, in_choke: Bools) -> _Ground:
    """The tiles of a spot, with a margin for the buildings' size. Only those in its area are free."""
    reach, (x, y) = math.ceil(spot.radius_px / TILE_PX) + 4, spot.anchor.tile
    corner = Tile(max(x - reach, 0), max(y - reach, 0))
    window = slice(corner.x, x + reach + 1), slice(corner.y, y + reach + 1)
    in_area = board.terrain.area[window] == spot.area
    if spot.natural and board.intel.home:  # the ground before a small natural is often an area of its own
        is_near = board.terrain.distance_field(spot.natural)[window] < _BEFORE_NATURAL_PX
        in_area |= is_near & (board.terrain.area[window] != board.intel.home.area)
    free, spare, solid, built = (grid[window] for grid in whole_map[1:])
    if not (spot.outside and spot.rear):  # a front may reach into a choke, as its gate is checked
        spare = spare & ~in_choke[window]
    return _Ground(corner, free & in_area, spare & in_area, solid, built)


def _cheapest(
    board: Blackboard, ground: _Ground, spot: Spot, allowed: Bools, cost: Floats, size: Tile
) -> Tile | None:
    """The cheapest of the allowed tiles that leaves the spot's gate open, if it has one."""
    if not allowed.any():
        return None
    (left, top), (width, height) = ground.corner, ground.free.shape
    if spot.outside is None:
        tile: Tile | None = Tile(*divmod(int(np.argmin(np.where(allowed, cost, np.inf))), height))
    else:
        cells = slice(left * CELLS, (left + width) * CELLS), slice(top * CELLS, (top + height) * CELLS)
        level = ~any_in_tile(~board.frame.match.map.walkable[cells])
        ways = walls.Ways(ground.solid, ground.built, level, ground.inside(spot.outside.tile))
        tile = ways.cheapest_site(allowed, cost, size)
    return tile and Tile(left + tile.x, top + tile.y)
