"""Where resource depots belong."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from broodcase.game.arrays import Bools, Floats, Ints, Records
from broodcase.game.geometry import centre_of
from broodcase.game.ids import UnitType
from broodcase.game.map import TILE_PX, GameMap, Point, Tile
from broodcase.game.tables import IS_GEYSER_SITE, IS_RESOURCE, UNITS
from broodcase.game.terrain.passability import boxes_px, obstacles
from broodcase.game.terrain.tile_graph import nearest

DEPOT = UnitType.Protoss_Nexus  # every race's is the same size
DEPOT_TILES = Tile(4, 3)
RESOURCE_GAP_TILES = 3  # the game allows no depot nearer to a resource
SMALL_PATCH_MINERALS = 64  # a patch with no more than this is there to block, not to be mined for income
_REACH_PX = 10 * TILE_PX  # from the middle of a depot to the resources that it serves
_LEAST_PATCHES = 4  # a geyser counts as three


@dataclass(frozen=True, slots=True)
class Base:
    tile: Tile  # the depot's top left
    centre: Point
    minerals: tuple[int, ...]  # ids, nearest first
    geysers: tuple[int, ...]
    is_start: bool
    area: int
    blockers: tuple[int, ...]  # ids of the neutrals that must go before a depot fits


def is_small_patch(neutrals: Records) -> Bools:
    small: Bools = UNITS.is_mineral[neutrals["type"]] & (neutrals["resources"] <= SMALL_PATCH_MINERALS)
    return small


def find_bases(game_map: GameMap, area: Ints) -> tuple[Base, ...]:
    """The start locations in the map's order, then the best site for the resources left, again and again."""
    neutrals = obstacles(game_map.neutrals)
    is_geyser, is_mineral = IS_GEYSER_SITE[neutrals["type"]], UNITS.is_mineral[neutrals["type"]]
    is_income = is_geyser | (is_mineral & ~is_small_patch(neutrals))
    legal = np.asarray(sliding_window_view(game_map.buildable, DEPOT_TILES).all(axis=(2, 3)))
    for left, top, right, bottom in _denied_sites(neutrals[is_income]).tolist():
        legal[left:right, top:bottom] = False
    area = area.take(nearest(area >= 0)[1])
    site_x, site_y = np.nonzero(legal)
    weight = np.where(is_geyser, 3, 1)
    unclaimed = is_income.copy()
    bases: list[Base] = []

    def served(xs: Ints, ys: Ints, which: Bools) -> Floats:
        """How well each site serves each of these neutrals: 0 if it does not, and more the nearer it is."""
        x, y = neutrals["x"][which], neutrals["y"][which]
        centre = centre_of(DEPOT, Tile(0, 0))
        dx, dy = xs[:, None] * TILE_PX + centre.x - x, ys[:, None] * TILE_PX + centre.y - y
        level = (
            game_map.height[xs + 2, ys + 1][:, None] // 2 == game_map.height[x // TILE_PX, y // TILE_PX] // 2
        )
        together = area[xs + 2, ys + 1][:, None] == area[x // TILE_PX, y // TILE_PX]
        nearness = _REACH_PX - np.sqrt((dx * dx + dy * dy).astype(np.float32))
        result: Floats = nearness.clip(min=0) * np.where(together, 1, level * np.float32(0.5))
        return result

    def found(tile: Tile, is_start: bool) -> Ints:
        """Claim a site's resources, and keep it as a base if they are enough."""
        nearness = served(np.array([tile.x]), np.array([tile.y]), np.ones_like(unclaimed))[0] * unclaimed
        own = np.argsort(-nearness, kind="stable")[: np.count_nonzero(nearness)]
        unclaimed[own] = False
        if is_start or weight[own].sum() >= _LEAST_PATCHES:
            minerals, geysers, blockers = (
                tuple(neutrals["id"][which].tolist())
                for which in (
                    own[is_mineral[own]],
                    own[is_geyser[own]],
                    in_the_way(neutrals, tile) & ~is_income,
                )
            )
            site_area = int(area[tile.x + 2, tile.y + 1])
            bases.append(Base(tile, centre_of(DEPOT, tile), minerals, geysers, is_start, site_area, blockers))
        return own

    for start in game_map.starts:
        found(start, is_start=True)
    worth = np.zeros((len(neutrals), len(site_x)), np.float32)
    worth[unclaimed] = (served(site_x, site_y, unclaimed) * weight[unclaimed]).T.round()
    score = worth.sum(axis=0)
    while len(score) and score.max() > 0:
        best = score.argmax()
        tile = Tile(int(site_x[best]), int(site_y[best]))
        score -= worth[found(tile, is_start=False)].sum(axis=0)
        score[(abs(site_x - tile.x) < DEPOT_TILES.x) & (abs(site_y - tile.y) < DEPOT_TILES.y)] = 0
    return tuple(bases)


def start_bases(game_map: GameMap) -> tuple[Base, ...]:
    """Only the start locations, each with the resources near it, on a map that is taken to be one area."""
    neutrals, bases = game_map.neutrals, []
    for tile in game_map.starts:
        centre = centre_of(DEPOT, tile)
        near = neutrals[np.hypot(neutrals["x"] - centre.x, neutrals["y"] - centre.y) < _REACH_PX]
        minerals, geysers = (
            tuple(near["id"][kind[near["type"]]].tolist()) for kind in (UNITS.is_mineral, IS_GEYSER_SITE)
        )
        bases.append(Base(tile, centre, minerals, geysers, is_start=True, area=0, blockers=()))
    return tuple(bases)


def in_the_way(neutrals: Records, depot: Tile) -> Bools:
    """Which of these neutrals rule out a depot on this tile."""
    denied = _denied_sites(neutrals)
    return np.asarray(((denied[:, :2] <= depot) & (denied[:, 2:] > depot)).all(axis=1))


def _denied_sites(neutrals: Records) -> Ints:
    """For each neutral, the left, top, right and bottom of the tiles that cannot be a depot's top left."""
    boxes = boxes_px(neutrals)
    gap = IS_RESOURCE[neutrals["type"], None] * RESOURCE_GAP_TILES
    first = boxes[:, :2] // TILE_PX - gap - DEPOT_TILES + 1
    return np.hstack([first.clip(min=0), -(-boxes[:, 2:] // TILE_PX) + gap])
