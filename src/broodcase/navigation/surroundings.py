"""Who is near each deciding unit, and whom it would shoot.

The deciding unit is the last axis of every array here and in the modules that build on this one, as NumPy is
quickest along that axis. Each part is worked out when it is first asked for.
"""

from functools import cache, cached_property

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.tables import UNITS
from broodcase.game.threats import MAX_LIFE, RADIUS_PX, THREATS
from broodcase.navigation.memory import UnitMemory
from broodcase.navigation.sight import Side, Sight
from broodcase.navigation.stance import Stance

NEIGHBOURS = 12  # of each side; a unit takes no notice of more
FAR_PX = np.float32(10_000)
_ORDERED_SHARE = np.float32(0.8)  # of a unit's velocity, that the move which it was last ordered makes up
TOP_SPEED = np.maximum(UNITS.top_speed, 0.1).astype(np.float32)  # by type, and never 0
HARM = THREATS.damage_per_frame.max(axis=1) + np.float32(1e-3)  # by type, and never 0
_WARNING_PX = 96  # an enemy with a long reach is noticed this far outside it
MELEE_PX = 64  # a longer range than this is ranged fire
_IN_RANGE_PX, _STEP_ASIDE_PX = 8, 48
_STROLL_SPEED, _STROLL_PX = 3, 64  # a walk this long to a target doubles the effort of killing it
_BLOW_FRAMES, _DOOMED_LIFE, _LOYALTY = 30, 5000, 0.75
LAYER = UNITS.is_flyer.astype(np.intp)
HALF_WIDTH_PX = ((UNITS.left + UNITS.right + 1) / 2).astype(np.float32)
HALF_HEIGHT_PX = ((UNITS.up + UNITS.down + 1) / 2).astype(np.float32)
_ALONG_THE_WAY = np.array([0.3, 0.6, 0.9], np.float32)[:, None, None]


@cache
def compass(directions: int) -> tuple[Floats, Floats]:
    """The x and y of each move, clockwise from east, as columns."""
    angles = np.arange(directions)[:, None] * (2 * np.pi / directions)
    return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)


def length(x: Floats, y: Floats) -> Floats:
    """The length of each vector, several times quicker than by `np.hypot`."""
    result: Floats = np.sqrt(x * x + y * y)
    return result


class DecidingUnits:
    """The units that are to decide now, with an entry each. `places` index the flattened own `Side`.

    Both learners start from this: `Actors` for Q-learning, and `fighting.contact.Contact` for fights.
    """

    def __init__(self, sight: Sight, places: Ints) -> None:
        own = sight.own
        self.sight, self.places = sight, places
        self.each = np.arange(len(places))
        self.game = places // own.key.shape[1]
        self.key, self.type = own.key.take(places), own.type.take(places)
        self.x, self.y = own.x.take(places), own.y.take(places)
        self.life, self.cooldown = own.life.take(places), own.cooldown.take(places).astype(np.float32)
        self.speed = TOP_SPEED.take(self.type)
        self.stance = sight.stance.take(places)
        self.engages = self.stance == int(Stance.ENGAGE)
        self.goal_dx, self.goal_dy = sight.goal_x.take(places) - self.x, sight.goal_y.take(places) - self.y
        self.lag_frames = sight.latency_frames + 1  # until an order given now acts

    def expected_velocity(
        self, seen_x: Floats, seen_y: Floats, east: Floats, south: Floats
    ) -> tuple[Floats, Floats]:
        """A unit's last move may not show yet, but it is what takes the unit on until a new order acts.

        `seen_x` and `seen_y` are by key. `east` and `south` are that move's direction, or 0 if it is on none.
        """
        kept, pace = 1 - _ORDERED_SHARE * (east * east + south * south), self.speed * _ORDERED_SHARE
        return seen_x.take(self.key) * kept + east * pace, seen_y.take(self.key) * kept + south * pace


class Actors(DecidingUnits):
    """The deciding units of a Q-learner, whose moves go in one of so many `directions`."""

    def __init__(self, sight: Sight, memory: UnitMemory, places: Ints, directions: int) -> None:
        super().__init__(sight, places)
        self.memory, action = memory, memory.action[self.key]
        moves = (action >= 0) & (action < directions)
        east, south = (axis.take(action, mode="clip") * moves for axis in compass(directions))
        self.velocity_x, self.velocity_y = self.expected_velocity(
            memory.velocity_x, memory.velocity_y, east, south
        )


class Neighbours:
    """The units of one side that are nearest to each actor. Arrays are [neighbour, actor]."""

    def __init__(self, actors: Actors, side: Side, sight_px: int) -> None:
        self.actors, self.side = actors, side
        width = side.key.shape[1]
        x = np.where(side.visible, side.x, 4 * FAR_PX)
        first = actors.game * width
        if width > NEIGHBOURS:
            dx, dy = x[actors.game] - actors.x[:, None], side.y[actors.game] - actors.y[:, None]
            nearest = np.argpartition(dx * dx + dy * dy, NEIGHBOURS - 1, axis=1)[:, :NEIGHBOURS]
            self.places = np.ascontiguousarray(nearest.T) + first
        else:
            self.places = np.arange(width)[:, None] + first
        self.key, self.type = side.key.take(self.places), side.type.take(self.places)
        self.now_dx, self.now_dy = x.take(self.places) - actors.x, side.y.take(self.places) - actors.y
        self.now_px = length(self.now_dx, self.now_dy)
        self.bodies_px = RADIUS_PX.take(self.type) + RADIUS_PX.take(actors.type)
        self.seen: Bools = (self.now_px <= sight_px) & (self.key != actors.key)
        self.velocity_x = actors.memory.velocity_x.take(self.key)
        self.velocity_y = actors.memory.velocity_y.take(self.key)
        # Where they will be by the time an order acts.
        self.dx = self.now_dx + (self.velocity_x - actors.velocity_x) * actors.lag_frames
        self.dy = self.now_dy + (self.velocity_y - actors.velocity_y) * actors.lag_frames

    @cached_property
    def life(self) -> Floats:
        result: Floats = self.side.life.take(self.places)
        return result

    def of(self, column: Floats, neighbour: Ints) -> Floats:
        """From a column of [neighbour, actor], one value for each actor."""
        return column.take(neighbour * len(neighbour) + self.actors.each)


class Enemies(Neighbours):
    """Each actor's nearest enemies: what they can do to it, what it can do to them, and whom to shoot."""

    def __init__(self, actors: Actors, sight_px: int) -> None:
        super().__init__(actors, actors.sight.enemy, sight_px)
        self.range_px = self.side.range_px.take(self.places * 2 + LAYER.take(actors.type)).astype(np.float32)
        self.seen |= self.now_px <= self.range_px + _WARNING_PX
        damage = THREATS.damage_per_frame_to.take(self.type * len(MAX_LIFE) + actors.type)
        self.armed = self.seen & self.side.armed.take(self.places)
        # In percent of the actor's full health, per frame.
        self.threat: Floats = damage * self.armed * (100 / MAX_LIFE.take(actors.type))

    @cached_property
    def gap_px(self) -> Floats:
        """Between the boxes, which is what a weapon's range is measured against."""
        own = self.actors.type
        across = np.abs(self.dx) - HALF_WIDTH_PX.take(self.type) - HALF_WIDTH_PX.take(own)
        along = np.abs(self.dy) - HALF_HEIGHT_PX.take(self.type) - HALF_HEIGHT_PX.take(own)
        return length(np.maximum(across, 0), np.maximum(along, 0))

    @cached_property
    def safety_px(self) -> Floats:
        """How far the actor is outside each enemy's range."""
        return np.where(self.threat > 0, self.gap_px - self.range_px, FAR_PX)

    @cached_property
    def pressing(self) -> Ints:
        """For each actor, the enemy that is closest to having it in range."""
        nearest: Ints = self.safety_px.argmin(axis=0)
        return nearest

    @cached_property
    def damage_per_frame(self) -> Floats:
        """What the actor would do to each enemy."""
        result: Floats = THREATS.damage_per_frame_to.take(self.actors.type * len(MAX_LIFE) + self.type)
        return result

    @cached_property
    def own_range_px(self) -> Floats:
        actors = self.actors
        result: Floats = actors.sight.own.range_px.take(actors.places * 2 + LAYER.take(self.type)).astype(
            np.float32
        )
        return result

    @cached_property
    def lead_px(self) -> Floats:
        """By how much each actor outranges its most pressing enemy."""
        return self.of(self.own_range_px - self.range_px, self.pressing)

    @cached_property
    def shortfall_px(self) -> Floats:
        """How far the actor must go to have each in range; FAR_PX for one that it cannot get to or hurt.

        Only a unit that is to engage goes more than a step out of its way.
        """
        actors, ground = self.actors, self.actors.sight.ground
        shortfall = self.gap_px - self.own_range_px
        share = np.clip(shortfall / (self.now_px + 1), 0, 1) * self.seen * _ALONG_THE_WAY
        clear = ground.is_free(ground.cells(actors.x + self.now_dx * share, actors.y + self.now_dy * share))
        reachable = clear.all(axis=0) | (shortfall < 32) | UNITS.is_flyer.take(actors.type)
        reachable &= actors.engages | (shortfall < _STEP_ASIDE_PX)
        open_to_fire = self.seen & self.side.targetable.take(self.places) & (self.damage_per_frame > 0)
        return np.where(open_to_fire & reachable, shortfall, FAR_PX)

    @cached_property
    def _shortfall_by_rank(self) -> Floats:
        """`shortfall_px`, plus 400 for an unarmed unit and 800 for an unarmed building."""
        harmless = ~self.side.armed.take(self.places)
        rank = harmless * (1 + UNITS.is_building.take(self.type).astype(np.float32))
        result: Floats = self.shortfall_px + 400 * rank
        return result

    @cached_property
    def nearest(self) -> Ints:
        """For each actor, the target that it can reach soonest. Armed enemies come before harmless ones."""
        nearest: Ints = self._shortfall_by_rank.argmin(axis=0)
        return nearest

    @cached_property
    def focus(self) -> Ints:
        """Of the threats within reach by its next shot, the one whose death takes away most damage soonest.

        One that allies will have killed by then comes last. With none in reach, it is the nearest.
        """
        actors, shortfall = self.actors, self._shortfall_by_rank
        aims, due_life = self._aims, actors.memory.shots.due_life.take(self.key)
        left = due_life - self._pledged(aims)
        effort = np.where(left > 0, left + self.damage_per_frame * _BLOW_FRAMES, _DOOMED_LIFE - due_life)
        effort *= np.where(self.key == aims.take(actors.places), _LOYALTY, 1) + shortfall.clip(0) / _STROLL_PX
        reach_px = _IN_RANGE_PX + (self.own_range_px > MELEE_PX) * (_STROLL_SPEED * actors.cooldown)
        worth = HARM.take(self.type) * self.damage_per_frame / effort
        best: Ints = np.where(shortfall <= reach_px, worth, -shortfall).argmax(axis=0)
        return best

    @property
    def _aims(self) -> Ints:
        """[game, place]: each own unit's target, counting an order that is still on its way."""
        own, memory = self.actors.sight.own, self.actors.memory
        on_its_way = self.actors.sight.frame - memory.order_frame[own.key] <= self.actors.lag_frames
        return np.where(own.life > 0, np.where(on_its_way, memory.order_target[own.key], own.target), -1)

    def _pledged(self, aims: Ints) -> Floats:
        """The damage that each enemy will take from the allies who shoot before the actor does."""
        actors, own = self.actors, self.actors.sight.own
        turn = own.cooldown * aims.shape[1] + np.arange(aims.shape[1])
        sooner = turn[actors.game] < turn.take(actors.places)[:, None]
        blows = actors.memory.shots.blows(own.type, aims)[actors.game] * sooner
        pledged: Floats = np.einsum("nap,ap->na", aims[actors.game] == self.key[..., None], blows)
        return pledged

    @cached_property
    def is_shooting_distance(self) -> Bools:
        """Whether the actor has a gun, and a target within a few steps of its range."""
        gun = self.of(self.own_range_px, self.nearest) > MELEE_PX
        return gun & (self.of(self.shortfall_px, self.nearest) < _STROLL_PX)

    @cached_property
    def has_target(self) -> Bools:
        return self.of(self.shortfall_px, self.nearest) < FAR_PX
