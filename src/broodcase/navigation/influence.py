"""The influence maps around each deciding unit: of enemies, of allies and of accessibility.

The paper's maps are squares of 7 x 7 cells. The default maps are polar, [direction, ring, unit], so turning
one to face a move is only a matter of where to start reading. They are also graded and predicted: a ring is
where the unit would be after so many frames, and it holds the enemies' influence as it would be by then.
"""

from functools import cached_property, lru_cache

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.tables import UNITS
from broodcase.game.threats import GROUND, THREATS
from broodcase.navigation.settings import Settings
from broodcase.navigation.sight import Walkability
from broodcase.navigation.surroundings import MELEE_PX, Actors, Enemies, Neighbours, compass, length

SIDE_CELLS, CELL_PX = 7, 32
RING_FRAMES = np.array([5, 11, 19, 30], np.float32)[:, None]
ROOM_PX = np.array([0, 24, 48, 80, 112, 160, 208, 272], np.float32)
_STEADINESS = 0.6  # the share of its present velocity that an enemy is expected to keep
_PURSUIT = 0.3  # and the share that it may turn towards the unit
_MARGIN_PX, _MARGIN_FRAMES = 44, 8  # influence fades over this far beyond a range, more for a moving enemy
_DEEPEST = 1.5  # it stops growing this many margins in
_ELBOW_PX = 36
_PACK_FRAMES = 80  # one enemy in sight for this long counts as much as all that went before
_PACK_SPEED = 2.5
SQUARE_PX = (np.indices((SIDE_CELLS, SIDE_CELLS), np.float32) - SIDE_CELLS // 2).reshape(2, -1, 1) * CELL_PX
_ROOM_BITS = (1 << np.arange(len(ROOM_PX) - 1)).astype(np.uint8)[:, None, None]
_LEADING_ONES = np.array([(~bits & bits + 1).bit_length() - 1 for bits in range(256)], np.uint8)


def paper_reach_px(types: Ints) -> Floats:
    """How far the paper's influence reaches: the range, rounded up to half a cell, plus a cell for bodies."""
    result: Floats = (-(-THREATS.range_px[types, GROUND] // 16) * 16 + CELL_PX).astype(np.float32)
    return result


@lru_cache(maxsize=4)
def _room_strides(ground: Walkability, directions: int) -> Ints:
    east, south = compass(directions)
    return ground.strides(ROOM_PX[1:, None, None] * east, ROOM_PX[1:, None, None] * south)


def _fade(distance_px: Floats, edge_px: Floats, margin_px: Floats) -> Floats:
    """0 beyond the edge, 1 a margin inside it. It overwrites `distance_px`."""
    depth = np.subtract(edge_px, distance_px, out=distance_px)
    depth *= 1 / margin_px
    depth.clip(0, _DEEPEST, out=depth)
    depth *= depth
    return depth


class InfluenceMaps:
    """The surroundings of the units that are to decide now. Every `Attribute` is measured from this.

    Each map is worked out when it is first asked for, so a base pays only for those that its facets compare.
    `east` and `south` are the x and y of each move's direction.
    """

    def __init__(self, actors: Actors, settings: Settings) -> None:
        self.actors, self.settings = actors, settings
        self.east, self.south = compass(settings.directions)
        self.enemies = Enemies(actors, settings.sight_px)

    @cached_property
    def allies(self) -> Neighbours:
        return Neighbours(self.actors, self.actors.sight.own, self.settings.sight_px)

    @cached_property
    def course(self) -> Ints:
        """The direction that is nearest to the unit's velocity."""
        x, y = self.actors.velocity_x, self.actors.velocity_y
        result: Ints = np.rint(np.arctan2(y, x) * (len(self.east) / (2 * np.pi))).astype(np.intp) % len(
            self.east
        )
        return result

    @cached_property
    def _margin_px(self) -> Floats:
        return _MARGIN_PX + _MARGIN_FRAMES * self.enemy_speed

    @cached_property
    def enemy_speed(self) -> Floats:
        return length(self.enemies.velocity_x, self.enemies.velocity_y)

    @cached_property
    def pack(self) -> tuple[Floats, Floats]:
        """From the unit to the middle of the enemies that are on the move. Asking refreshes its memory of it.

        Out of sight, the pack is taken to be following at a walk.
        """
        actors, enemies, memory = self.actors, self.enemies, self.actors.memory
        frames = np.minimum(actors.sight.frame - memory.pack_frame[actors.key], 100).astype(np.float32)
        moving = (enemies.threat > 0) & (self.enemy_speed > 0)
        pull = frames / _PACK_FRAMES
        total = 1 + moving.sum(axis=0, dtype=np.float32) * pull
        x, y = (
            np.where(frames < 100, at[actors.key] - own, 0)
            for at, own in ((memory.pack_x, actors.x), (memory.pack_y, actors.y))
        )
        away_px = length(x, y)
        kept = np.maximum(1 - _PACK_SPEED * frames / (away_px + 1) * (away_px > self.settings.sight_px), 0)
        x = (x * kept + (enemies.now_dx * moving).sum(axis=0) * pull) / total
        y = (y * kept + (enemies.now_dy * moving).sum(axis=0) * pull) / total
        memory.pack_x[actors.key], memory.pack_y[actors.key] = actors.x + x, actors.y + y
        memory.pack_frame[actors.key] = actors.sight.frame
        return x, y

    @cached_property
    def influence_here(self) -> Floats:
        """[neighbour, unit]: each enemy's influence where the unit will be when its order acts."""
        enemies = self.enemies
        return enemies.threat * _fade(enemies.safety_px.copy(), self._margin_px, self._margin_px)

    @cached_property
    def ring_px(self) -> Floats:
        """[direction, ring, unit]: how far the unit gets in each ring's frames, unless a wall stops it."""
        walk_px = UNITS.top_speed.take(self.actors.type) * RING_FRAMES
        result: Floats = np.minimum(walk_px, ROOM_PX.take(self.room)[:, None])
        return result

    @cached_property
    def polar(self) -> Floats:
        """[all enemies, the ranged or the melee; direction; ring; unit]"""
        enemies, count = self.enemies, len(self.actors.key)
        unit, neighbour = np.nonzero(enemies.threat.T)
        pair = neighbour * count + unit
        range_px, margin_px = enemies.range_px.take(pair), self._margin_px.take(pair)
        x = enemies.dx.take(pair) + enemies.velocity_x.take(pair) * (_STEADINESS * RING_FRAMES)
        y = enemies.dy.take(pair) + enemies.velocity_y.take(pair) * (_STEADINESS * RING_FRAMES)
        edge_px = range_px + enemies.bodies_px.take(pair) + margin_px
        edge_px = edge_px + self.enemy_speed.take(pair) * (_PURSUIT * RING_FRAMES)
        influence = _fade(self._distances(x, y, self.ring_px.take(unit, axis=2)), edge_px, margin_px)
        influence *= enemies.threat.take(pair)
        maps = np.zeros((3, *influence.shape[:2], count), np.float32)
        _sum_by_unit(influence, unit, maps[0])
        ranged = np.flatnonzero(range_px > MELEE_PX)
        _sum_by_unit(influence.take(ranged, axis=2), unit.take(ranged), maps[1])
        np.subtract(maps[0], maps[1], out=maps[2])
        return maps

    @cached_property
    def crowding(self) -> Floats:
        """[direction, unit]: how much allies are in the way."""
        allies, count = self.allies, len(self.actors.key)
        unit, neighbour = np.nonzero((allies.seen & (allies.now_px < allies.bodies_px + 2 * _ELBOW_PX)).T)
        pair = (neighbour * count + unit)[None]
        bodies_px = allies.bodies_px.take(pair)
        distance_px = self._distances(allies.dx.take(pair), allies.dy.take(pair), bodies_px)
        maps = np.zeros((len(self.east), 1, count), np.float32)
        _sum_by_unit(_fade(distance_px, bodies_px + 8, bodies_px), unit, maps)
        return maps[:, 0]

    @cached_property
    def _ground_ahead(self) -> Ints:
        """[distance, direction, unit]: the cells at each of ROOM_PX but the first."""
        ground = self.actors.sight.ground
        return ground.cells(self.actors.x, self.actors.y) + _room_strides(ground, len(self.east))

    @cached_property
    def clearance_px(self) -> Floats:
        """[direction, unit]: from the nearest wall, some way along the move."""
        return self.actors.sight.ground.clearance_px(self._ground_ahead[-3])

    @cached_property
    def room(self) -> Ints:
        """[direction, unit]: how far the way is open, as an index of ROOM_PX."""
        free = self.actors.sight.ground.is_free(self._ground_ahead) | UNITS.is_flyer.take(self.actors.type)
        result: Ints = _LEADING_ONES.take((free * _ROOM_BITS).sum(axis=0, dtype=np.uint8))
        return result

    def _distances(self, x: Floats, y: Floats, ring_px: Floats) -> Floats:
        """From points, [ring, pair], to the spot in each direction on their ring, which a wall may dent."""
        squared = self.east[:, None] * (-2 * x)
        squared += self.south[:, None] * (-2 * y)
        squared += ring_px
        squared *= ring_px
        squared += x * x + y * y + 1  # the 1 outweighs any rounding below zero
        distances: Floats = np.sqrt(squared, out=squared)
        return distances

    def square(self, near: Neighbours) -> Floats:
        """The paper's map, [cell, unit]: the summed damage of the units whose reach covers the cell."""
        dx, dy = near.now_dx - SQUARE_PX[0, :, None], near.now_dy - SQUARE_PX[1, :, None]
        reach_px = paper_reach_px(near.type)
        damage = THREATS.damage[near.type, GROUND] * near.seen
        summed: Floats = ((dx * dx + dy * dy <= reach_px * reach_px) * damage).sum(axis=1)
        return summed

    @cached_property
    def square_access(self) -> Bools:
        """The paper's map, [cell, unit]: open ground with no enemy on it."""
        actors, enemies, ground = self.actors, self.enemies, self.actors.sight.ground
        dx, dy = enemies.now_dx - SQUARE_PX[0, :, None], enemies.now_dy - SQUARE_PX[1, :, None]
        taken = (np.maximum(np.abs(dx), np.abs(dy)) <= CELL_PX / 2).any(axis=1)
        free: Bools = ground.is_free(ground.cells(actors.x + SQUARE_PX[0], actors.y + SQUARE_PX[1])) & ~taken
        return free

    @cached_property
    def open_moves(self) -> Bools:
        """[direction, unit]: the moves that are not blocked. A unit that is walled in may try any."""
        if self.settings.step_px:
            cells = np.rint(self.east[:, 0]) * SIDE_CELLS + np.rint(self.south[:, 0]) + SIDE_CELLS**2 // 2
            free = self.square_access[cells.astype(np.intp)]
        else:
            free = self.room > 0
        moves: Bools = free | ~free.any(axis=0)
        return moves


def _sum_by_unit(values: Floats, unit: Ints, out: Floats) -> None:
    """Sum along the last axis, whose entries belong to these units, in rising order."""
    if len(unit):
        starts = np.flatnonzero(np.concatenate([[True], unit[1:] != unit[:-1]]))
        out[..., unit.take(starts)] = np.add.reduceat(values, starts, axis=-1)
