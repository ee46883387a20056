"""What a player knows from studying a map: its bases, areas and chokes, and the ways between them."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from broodcase.game.arrays import Ints
from broodcase.game.map import GameMap, Point, Tile
from broodcase.game.tables import UNITS
from broodcase.game.terrain.areas import Choke, find_areas
from broodcase.game.terrain.bases import Base, find_bases, is_small_patch, start_bases
from broodcase.game.terrain.passability import obstacles
from broodcase.game.terrain.paths import Paths

__all__ = ["Base", "Choke", "Terrain", "analyse", "forget_maps"]

_MAPS_KEPT, _WAYS_KEPT = 8, 64
_analysed: dict[tuple[str, bytes], "Terrain"] = {}


class Survey(NamedTuple):
    """What is worked out once for a map, and holds when neutrals are cleared away."""

    area: Ints  # per tile, [x, y]; -1 where the ground itself has no room for a dragoon
    chokes: tuple[Choke, ...]
    bases: tuple[Base, ...]  # the start locations first, in the map's order


class Terrain(Paths):
    """A map's bases, areas and chokes, and the ground distances and paths on it. `analyse` makes one:

        terrain = analyse(game_map)
        natural = terrain.natural_of(terrain.bases[0])

    Matches on one map share it, so it never changes: `without` makes another.
    """

    def __init__(
        self, game_map: GameMap, survey: Survey | None = None, before: "Terrain | None" = None
    ) -> None:
        super().__init__(game_map.walkable, obstacles(game_map.neutrals), before)
        self.map = game_map
        self.area, self.chokes, self.bases = survey or _survey(game_map)
        self.natural_of = cache(self._find_natural)
        self.chokes_between = lru_cache(_WAYS_KEPT)(self._find_chokes)
        if before is None:
            self.keep(base.centre for base in self.bases)

    @classmethod
    def guessed(cls, game_map: GameMap) -> "Terrain":
        """What to play on when a map's analysis fails: one open area, whose only bases are the starts."""
        open_ground = replace(
            game_map, walkable=np.ones_like(game_map.walkable), neutrals=game_map.neutrals[:0]
        )
        return cls(open_ground, Survey(np.zeros(game_map.size_tiles, np.int32), (), start_bases(game_map)))

    def without(self, ids: Iterable[int]) -> "Terrain":
        """The terrain once these neutrals are gone. Its bases, areas and chokes are the same objects."""
        gone = np.isin(self.neutrals["id"], list(ids))
        if not gone.any():
            return self
        cleared = replace(self.map, neutrals=self.neutrals[~gone])
        return Terrain(cleared, Survey(self.area, self.chokes, self.bases), self)

    def base_at(self, tile: Tile) -> Base:
        """The base whose depot site is nearest to this top-left tile."""
        return min(self.bases, key=lambda base: math.dist(base.tile, tile))

    def _find_natural(self, start: Base) -> Base | None:
        """The expansion to take first: near by ground, with gas, and on the way to the other starts."""
        others = [base for base in self.bases if base.is_start and base != start]
        others = [base for base in others if self.connected(base.centre, start.centre)]

        def cost_px(base: Base) -> float:
            onward = sum(self.ground_distance(base.centre, other.centre) for other in others)
            poor = 1000 * (not base.geysers) + 1000 * (len(base.minerals) < 5)
            return 2 * self.ground_distance(base.centre, start.centre) + onward / max(len(others), 1) + poor

        reached = (b for b in self.bases if not b.is_start and self.connected(b.centre, start.centre))
        return min(reached, key=cost_px, default=None)

    def _find_chokes(self, a: Point, b: Point) -> tuple[Choke, ...]:
        """The chokes on the shortest way, from `a` on; none where there is no way."""
        entered: list[int] = []
        crossed: list[Choke] = []
        for area, points in groupby(self.path(a, b), lambda p: self.area.item(p.tile)):
            if area in entered:  # the way only brushed the areas since
                del crossed[entered.index(area) :], entered[entered.index(area) + 1 :]
                continue
            if entered:
                point = next(points)
                joining = (choke for choke in self.chokes if {*choke.areas} == {entered[-1], area})
                crossed.append(min(joining, key=lambda choke: math.dist(choke.centre, point)))
            entered.append(area)
        return tuple(crossed)

    def blockers_between(self, a: Point, b: Point) -> tuple[int, ...]:
        """The ids of neutrals to remove, from `a` on, to open a way; none if one is open or none can be.

        Small mineral patches are preferred, then buildings that can be destroyed, then any minerals.
        """
        if self.connected(a, b):
            return ()
        small = is_small_patch(self.neutrals)
        weak = small | ~UNITS.is_invincible[self.neutrals["type"]]
        choices = small, weak, weak | UNITS.is_mineral[self.neutrals["type"]]
        return next(filter(None, (self.to_clear(a, b, removable) for removable in choices)), ())


def _survey(game_map: GameMap) -> Survey:
    area, chokes = find_areas(game_map)
    return Survey(area, chokes, find_bases(game_map, area))


def analyse(game_map: GameMap) -> Terrain:
    """The terrain of a map as it stands on frame 0, worked out once in a process."""
    key = game_map.hash, game_map.neutrals.tobytes()  # BWAPI numbers the neutrals anew for each match
    for other in _analysed.keys() - {key}:
        _analysed[other].forget_recent()
    if key not in _analysed:
        if len(_analysed) == _MAPS_KEPT:
            del _analysed[next(iter(_analysed))]
        _analysed[key] = Terrain(game_map)
    return _analysed[key]


def forget_maps() -> None:
    """Free the analyses, of about 10 MB each, for a process whose memory matters more than its next start."""
    _analysed.clear()
