"""Chooses where a building goes.

No placement can wall a unit in. The ring of tiles around a new building may touch obstacles in one stretch
at most, so whatever could walk through the site can still walk round it; and the ring around a building
that makes units stays open altogether.
"""

import numpy as np

from broodcase.bot.blackboard import Blackboard, Site
from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.geometry import POWER_HALF_WIDTHS, footprint, grown, tile_of
from broodcase.game.ids import UnitType
from broodcase.game.items import Item
from broodcase.game.map import TILE_PX, Point, Tile
from broodcase.game.tables import IS_DEFENCE, UNITS, type_mask
from broodcase.game.terrain import Base
from broodcase.game.units import Units

_NEARLY_DONE_FRAMES = 30  # a pylon this near to done will give power by the time that a builder arrives
_AT_BASE_TILES = 14  # a building this near to a depot, across plus down, counts as that base's
_GEYSER_PX = 10 * TILE_PX  # from a depot
_POWER_HALF_WIDTHS = np.array([*POWER_HALF_WIDTHS, 0], np.int32)

_TAKES_ADDON = type_mask(UnitType.Terran_Command_Center, UnitType.Terran_Factory, UnitType.Terran_Starport)
_LETS_UNITS_OUT = (UNITS.can_produce & UNITS.is_building) | UNITS.is_depot


class Placement:
    """Finds sites for one match: `Placement(board).find(board, item, taken=[])`."""

    def __init__(self, board: Blackboard) -> None:
        """Marks the ground that stays open all game: depot sites, mining routes and chokes."""
        game_map, terrain = board.frame.match.map, board.terrain
        self._tuning = tuning = board.tuning.placement
        self._x_px, self._y_px = (np.indices(game_map.size_tiles, np.int32) * TILE_PX) + TILE_PX // 2
        self._kept_open = np.zeros(game_map.size_tiles, np.bool_)
        places = {int(row["id"]): Point(int(row["x"]), int(row["y"])) for row in game_map.neutrals}
        for base in terrain.bases:
            self._kept_open[grown(UnitType.Terran_Command_Center, base.tile, 1)] = True
            for resource in (*base.minerals, *base.geysers):
                for x, y in np.linspace(base.centre, places[resource], 8).astype(np.int32) // TILE_PX:
                    self._kept_open[max(x - 1, 0) : x + 2, max(y - 1, 0) : y + 2] = True
        self._in_choke = np.zeros(game_map.size_tiles, np.bool_)
        for choke in terrain.chokes:
            if choke.width_px < 2 * tuning.choke_clearance_px:
                self._in_choke |= self._distance_to(choke.centre) < tuning.choke_clearance_px

    def find(self, board: Blackboard, item: Item, taken: list[Site]) -> Tile | None:
        """The best place, given the sites that are `taken` but not yet built on."""
        avoided = [*taken, *board.construction.failed]
        if UNITS.is_refinery[item.type]:
            return _free_geyser(board, item, avoided)
        if UNITS.is_depot[item.type]:
            base = next_base(board, avoided)
            return base.tile if base else None
        standing = board.frame.mine.buildings
        sites = _footprints(standing[~standing.is_lifted]) + [(s.item.type, s.tile) for s in taken]
        others = board.intel.enemy[board.intel.located].buildings
        free, solid = self._ground(
            board, item, sites + _footprints(others) + _footprints(board.intel.resources)
        )
        for site in board.construction.failed:
            free[footprint(site.item.type, site.tile)] = False
        for base in self._bases_for(board, item, sites):
            if tile := self._best_near(board, item, base, free, solid, sites):
                return tile
        return None

    def _ground(self, board: Blackboard, item: Item, sites: list[tuple[int, Tile]]) -> tuple[Bools, Bools]:
        """The tiles that this item may cover, and those that no unit can cross."""
        creep, needs_creep = board.frame.creep, bool(UNITS.needs_creep[item.type])
        free = board.frame.match.map.buildable & ~self._kept_open & ~self._in_choke & (creep == needs_creep)
        solid = ~board.terrain.passable
        for building, tile in sites:
            solid[footprint(building, tile)] = True
            free[grown(building, tile, int(_LETS_UNITS_OUT[building]))] = False
        for building, tile in sites:
            if _TAKES_ADDON[building]:
                free[tile.x + 4 : tile.x + 7, tile.y : tile.y + 4] = False
        return free & ~solid, solid

    def _bases_for(self, board: Blackboard, item: Item, sites: list[tuple[int, Tile]]) -> list[Base]:
        """The player's bases, in the order in which to try them."""
        bases = list(board.intel.bases) or ([board.intel.home] if board.intel.home else [])

        def count_near(base: Base, kinds: Bools) -> int:
            return sum(
                bool(kinds[b]) and abs(t.x - base.tile.x) + abs(t.y - base.tile.y) < _AT_BASE_TILES
                for b, t in sites
            )

        if IS_DEFENCE[item.type]:  # the natural shields the main
            return sorted(
                bases[1:2] + bases[:1] + bases[2:],
                key=lambda base: count_near(base, IS_DEFENCE) // self._tuning.defences_per_base,
            )
        if item.type == UnitType.Protoss_Pylon:
            return sorted(bases, key=lambda base: count_near(base, type_mask(item.type)) > 0)
        return bases

    def _best_near(
        self,
        board: Blackboard,
        item: Item,
        base: Base,
        free: Bools,
        solid: Bools,
        sites: list[tuple[int, Tile]],
    ) -> Tile | None:
        window = grown(UnitType.Terran_Command_Center, base.tile, self._tuning.reach_tiles)
        width = int(UNITS.tile_width[item.type]) + 2 * int(_TAKES_ADDON[item.type])
        height = int(UNITS.tile_height[item.type])
        free = free[window] & (board.terrain.area[window] == base.area)
        if not free.any():
            return None
        fits = _fits(free, solid[window], width, height, touching=not _LETS_UNITS_OUT[item.type])
        x = self._x_px[window] + (int(UNITS.tile_width[item.type]) - 1) * TILE_PX // 2
        y = self._y_px[window] + (height - 1) * TILE_PX // 2
        if UNITS.needs_power[item.type]:
            pylons = board.frame.mine.of_type(UnitType.Protoss_Pylon)
            fits &= _has_power(x, y, pylons[pylons.remaining_build_frames <= _NEARLY_DONE_FRAMES])
        if not fits.any():
            return None
        anchor = _front_of(board, base) if IS_DEFENCE[item.type] or base != board.intel.home else base.centre
        cost: Floats = np.hypot(x - anchor.x, y - anchor.y)
        if item.type == UnitType.Protoss_Pylon:
            cost -= self._power_gain(x, y, fits, _fits(free, solid[window], 4, 3, touching=False), sites)
        elif not _LETS_UNITS_OUT[item.type] and not IS_DEFENCE[item.type]:
            cost = abs(cost - self._tuning.technology_px)  # leave the ground by the depot to what makes units
        best_x, best_y = np.unravel_index(np.argmin(np.where(fits, cost, np.inf)), cost.shape)
        return Tile(window[0].start + int(best_x), window[1].start + int(best_y))

    def _power_gain(
        self, x: Ints, y: Ints, fits: Bools, gateway_fits: Bools, sites: list[tuple[int, Tile]]
    ) -> Floats:
        """What a pylon on each tile is worth, in pixels of walking, for the gateway sites it would power."""
        unpowered = gateway_fits.copy()
        for building, tile in sites:
            if building == UnitType.Protoss_Pylon:
                unpowered &= ~_in_field(
                    x + TILE_PX - (tile.x + 1) * TILE_PX, y + TILE_PX // 2 - (tile.y + 1) * TILE_PX
                )
        in_reach = _window_sums(np.pad(unpowered, ((7, 5), (4, 2))), 13, 7)
        sites_powered: Floats = np.minimum(in_reach, self._tuning.power_max_sites).astype(np.float32)
        return sites_powered * self._tuning.power_px_per_site

    def _distance_to(self, point: Point) -> Floats:
        distance: Floats = np.hypot(self._x_px - point.x, self._y_px - point.y)
        return distance


def next_base(board: Blackboard, avoided: list[Site]) -> Base | None:
    """Where to expand: near home, with gas, away from the enemy, and not lately found blocked."""
    intel, terrain, tuning = board.intel, board.terrain, board.tuning.placement
    if intel.home is None:
        return None
    home, natural = intel.home, terrain.natural_of(intel.home)
    closed = {site.tile for site in avoided} | {base.tile for base in (*intel.bases, *intel.enemy_bases)}
    left = set(intel.resources.id.tolist())

    def cost(base: Base) -> float:
        from_enemy = min(
            (terrain.ground_distance(base.centre, s.centre) for s in intel.enemy_starts), default=0
        )
        cost_px = terrain.ground_distance(base.centre, home.centre) + tuning.gasless_base_px * (
            not base.geysers
        )
        return cost_px - tuning.enemy_distance_weight * min(from_enemy, tuning.far_from_enemy_px)

    open_bases = [
        base
        for base in terrain.bases
        if base.tile not in closed
        and base != intel.enemy_start
        and len(left.intersection(base.minerals)) >= tuning.min_patches
        and not left.intersection(base.blockers)
        and np.isfinite(terrain.ground_distance(base.centre, home.centre))
    ]
    return min(open_bases, key=lambda base: (base not in (home, natural), cost(base)), default=None)


def _front_of(board: Blackboard, base: Base) -> Point:
    """A little way from a base's depot towards the enemy; at home alone, the depot itself."""
    if not board.intel.enemy_starts or (base == board.intel.home and len(board.intel.bases) < 2):
        return base.centre
    return board.terrain.waypoint(
        base.centre, board.intel.enemy_starts[0].centre, board.tuning.placement.front_px
    )


def _free_geyser(board: Blackboard, item: Item, avoided: list[Site]) -> Tile | None:
    geysers = board.intel.resources.of_type(UnitType.Resource_Vespene_Geyser)
    for base in board.intel.bases:
        for _, tile in _footprints(geysers.within(_GEYSER_PX, *base.centre)):
            if all(site.tile != tile for site in avoided):
                return tile
    return None


def _footprints(units: Units) -> list[tuple[int, Tile]]:
    return [(building, tile_of(building, x, y)) for building, x, y in units.values("type", "x", "y")]


def _window_sums(grid: Bools, width: int, height: int) -> Ints:
    """The count of true tiles in each window of this size, by its top-left tile."""
    sums = np.pad(grid, ((1, 0), (1, 0))).cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
    counts: Ints = (
        sums[width:, height:] - sums[:-width, height:] - sums[width:, :-height] + sums[:-width, :-height]
    )
    return counts


def _fits(free: Bools, solid: Bools, width: int, height: int, touching: bool) -> Bools:
    """By top-left tile, where a building fits. `touching` lets its ring meet one stretch of obstacles."""
    covers_free = (
        _window_sums(np.pad(free, ((0, width - 1), (0, height - 1))), width, height) == width * height
    )
    walls = np.pad(solid, ((1, width), (1, height)), constant_values=True)
    ring = [
        *((x, 0) for x in range(width + 1)),
        *((width + 1, y) for y in range(height + 1)),
        *((x, height + 1) for x in range(width + 1, 0, -1)),
        *((0, y) for y in range(height + 1, 0, -1)),
    ]
    around = np.array([walls[x : x + free.shape[0], y : y + free.shape[1]] for x, y in ring])
    if not touching:
        return np.asarray(covers_free & ~around.any(axis=0))
    stretches = (around & ~np.roll(around, 1, axis=0)).sum(axis=0)
    fits: Bools = covers_free & (stretches <= 1) & (2 * around.sum(axis=0) <= len(ring))
    return fits


def _in_field(dx: Ints, dy: Ints) -> Bools:
    """Whether a building's centre this far from a pylon's has power."""
    row = np.minimum(abs(dy) // TILE_PX, len(_POWER_HALF_WIDTHS) - 1)
    powered: Bools = abs(dx) // TILE_PX < _POWER_HALF_WIDTHS[row]
    return powered


def _has_power(x: Ints, y: Ints, pylons: Units) -> Bools:
    powered = np.zeros(x.shape, np.bool_)
    for pylon_x, pylon_y in pylons.values("x", "y"):
        powered |= _in_field(x[:, :1] - pylon_x, y[:1] - pylon_y)
    return powered
