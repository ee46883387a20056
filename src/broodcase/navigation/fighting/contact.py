"""What each deciding unit sees of its fight. Scripts and the attributes of cases both read it from here.

The deciding unit is the last axis of every array, as NumPy is quickest along that axis. Whatever not every
reader needs is worked out when it is first asked for.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.tables import UNITS
from broodcase.game.threats import IS_THREAT, MAX_LIFE, RADIUS_PX, THREATS
from broodcase.navigation.fighting.memory import TYPES, FightMemory, blows
from broodcase.navigation.sight import Side, Sight
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import (
    FAR_PX,
    HALF_HEIGHT_PX,
    HALF_WIDTH_PX,
    HARM,
    LAYER,
    MELEE_PX,
    TOP_SPEED,
    DecidingUnits,
    length,
)

ENEMIES, ALLIES = 6, 5  # a unit looks closely at this many of each, and only counts the rest
SIGHT_PX = 320  # allies this near are company, and enemies this near count in the odds
IN_RANGE_PX = 24  # a target that is no further than this out of range is as good as in it
POST_PX = 160  # a unit that holds defends this much ground around its goal
_NOTICE_PX = 480
_STEP_ASIDE_PX = 48  # as far as a unit that holds or retreats goes for a shot
_ALONG_THE_WAY = np.array([0.4, 0.9], np.float32)[:, None, None]
_PLACE_BITS = 12
_TURN_BITS = 20
FIREPOWER = HARM * IS_THREAT  # by type: its damage per frame
_DAMAGE = THREATS.damage_per_frame_to
# [own type, enemy type]: an enemy counts as this much further off when the nearest are picked.
_UNIMPORTANCE_PX = np.where(
    _DAMAGE > 0, np.where(IS_THREAT, 0, 160), np.where(_DAMAGE.T > 0, 64, FAR_PX)
).astype(np.float32)
_PX_PER_LIFE = 64 / MAX_LIFE  # and a healthy one as 64 px further than one that is all but dead


def _nearest(distance_px: Floats, count: int) -> Ints:
    """[rank, unit]: the columns of the `count` least in each row. One sort of packed numbers is quickest."""
    packed = distance_px.astype(np.int32) << _PLACE_BITS
    packed += np.arange(packed.shape[1], dtype=np.int32)
    packed.sort(axis=1)
    columns: Ints = np.bitwise_and(packed[:, :count].T, (1 << _PLACE_BITS) - 1, dtype=np.intp, order="C")
    return columns


class Contact(DecidingUnits):
    """The deciding units of a `Fighter`, each with the enemies and allies that matter most to it.

    contact = Contact(sight, memory, places)
    contact.cooldown  # [unit]
    contact.enemies.shortfall_px  # [enemy, unit]
    """

    def __init__(self, sight: Sight, memory: FightMemory, places: Ints) -> None:
        super().__init__(sight, places)
        self.memory, self.order = memory, memory.order.take(self.key)
        self.health, self.flies = self.life / MAX_LIFE.take(self.type), UNITS.is_flyer.take(self.type)
        self.goal_px = length(self.goal_dx, self.goal_dy)
        # A unit that is to hold a post which is still far off first retreats to it.
        self.stance = np.where(self.engages | (self.goal_px < 2 * POST_PX), self.stance, int(Stance.RETREAT))
        self.velocity_x, self.velocity_y = self.expected_velocity(
            memory.velocity_x,
            memory.velocity_y,
            memory.heading_x.take(self.key),
            memory.heading_y.take(self.key),
        )
        self.enemies = Enemies(self)

    def distances_px(self, side: Side) -> Floats:
        """[unit, place]: to each unit of a side in the same game; far off for one that is not in sight."""
        dx = np.where(side.visible, side.x, 2 * FAR_PX).take(self.game, axis=0)
        dy = side.y.take(self.game, axis=0)
        dx -= self.x[:, None]
        dy -= self.y[:, None]
        return length(dx, dy)

    def strength_near(self, side: Side, distance_px: Floats) -> Floats:
        strength = np.sqrt(FIREPOWER.take(side.type) * side.life)
        near: Floats = np.einsum("up,up->u", strength.take(self.game, axis=0), distance_px < SIGHT_PX)
        return near

    def pick(self, column: NDArray[Any], row: Ints) -> NDArray[Any]:
        """From an array of [enemy or candidate, unit], one row's entry for each unit."""
        return column.take(row * len(row) + self.each)

    @cached_property
    def allies(self) -> "Allies":
        return Allies(self)

    @cached_property
    def hunted(self) -> Floats:
        """The share of its life that the unit loses in a frame to all the enemies whose target it is."""
        own, enemy = self.sight.own, self.sight.enemy
        hunters = np.flatnonzero((enemy.target >= 0) & enemy.visible)
        prey = enemy.target.take(hunters)
        place = self.memory.place.take(prey)
        damage = _DAMAGE.take(enemy.type.take(hunters) * TYPES + own.type.take(place, mode="clip"))
        damage *= own.key.take(place, mode="clip") == prey
        total: Floats = np.bincount(place, damage, own.key.size).take(self.places).astype(np.float32)
        return total / self.life


class Allies:
    """Each unit's nearest allies. Arrays are [ally, unit], and the first row is the unit itself."""

    def __init__(self, contact: Contact) -> None:
        self._contact, own = contact, contact.sight.own
        self.all_px = contact.distances_px(own)
        places = _nearest(self.all_px, ALLIES + 1) + contact.game * own.key.shape[1]
        self.places, self.type = places, own.type.take(places)
        self.dx, self.dy = own.x.take(places) - contact.x, own.y.take(places) - contact.y
        self.seen = own.visible.take(places) & (length(self.dx, self.dy) < SIGHT_PX)
        self.seen[0] = False
        self._weight = self.seen / np.maximum(self.seen.sum(axis=0, dtype=np.float32), 1)

    def mean(self, column: Floats | Bools) -> Floats:
        """Over the allies in sight; 0 where there are none."""
        mean: Floats = (column * self._weight).sum(axis=0)
        return mean

    @property
    def count(self) -> Ints:
        """Of all the allies in sight."""
        count: Ints = (self.all_px < SIGHT_PX).sum(axis=1) - 1
        return count

    @property
    def in_range(self) -> Floats:
        """The share of them that have a target in range."""
        return self.mean(self._contact.memory.is_in_range.take(self._contact.sight.own.key.take(self.places)))

    @cached_property
    def middle(self) -> tuple[Floats, Floats]:
        return self.mean(self.dx), self.mean(self.dy)


class Enemies:
    """The enemies that matter most to each unit: what they can do to it, and it to them.

    Arrays are [enemy, unit]. Distances are as they will be when an order that is given now acts.
    """

    def __init__(self, contact: Contact) -> None:
        self.contact, self.side = contact, contact.sight.enemy
        side, memory, own = self.side, contact.memory, contact.type
        self.all_px = contact.distances_px(side)
        rank_px = _UNIMPORTANCE_PX.take(side.type.take(contact.game, axis=0) + (own * TYPES)[:, None])
        rank_px += self.all_px
        rank_px += (side.life * _PX_PER_LIFE.take(side.type)).take(contact.game, axis=0)
        self.places = places = _nearest(rank_px, ENEMIES) + contact.game * side.key.shape[1]
        # A row that no enemy in sight fills must give nothing away, so it has the unit's own type.
        visible = side.visible.take(places)
        self.key, self.type = side.key.take(places), np.where(visible, side.type.take(places), own)
        self.x, self.y = side.x.take(places), side.y.take(places)
        self.velocity_x, self.velocity_y = memory.velocity_x.take(self.key), memory.velocity_y.take(self.key)
        self.dx = self.x - contact.x + (self.velocity_x - contact.velocity_x) * contact.lag_frames
        self.dy = self.y - contact.y + (self.velocity_y - contact.velocity_y) * contact.lag_frames
        self.distance_px = length(self.dx, self.dy) + np.float32(1e-3)
        self.seen = visible & (self.distance_px < _NOTICE_PX)
        across = np.abs(self.dx) - HALF_WIDTH_PX.take(self.type) - HALF_WIDTH_PX.take(own)
        along = np.abs(self.dy) - HALF_HEIGHT_PX.take(self.type) - HALF_HEIGHT_PX.take(own)
        # Between the boxes, which is what a weapon's range is measured against.
        self.gap_px = length(np.maximum(across, 0), np.maximum(along, 0))
        own_range_px = contact.sight.own.range_px.take(contact.places * 2 + LAYER.take(self.type))
        self.own_range_px = own_range_px.astype(np.float32)
        range_px = np.where(visible, side.range_px.take(places * 2 + contact.flies), own_range_px)
        self.range_px = range_px.astype(np.float32)
        self.armed = side.armed.take(places)
        self.damage: Floats = _DAMAGE.take(own * TYPES + self.type)  # the unit's to it, per frame
        self.threat: Floats = _DAMAGE.take(self.type * TYPES + own) * (self.armed & self.seen)  # and back
        # How far the unit is outside each one's range, and how far it must go to have each in its own.
        self.safety_px = np.where(self.threat > 0, self.gap_px - self.range_px, FAR_PX)
        self.shortfall_px = self.gap_px - self.own_range_px
        self.is_target = self._open_to_attack()
        self.shortfall_px = np.where(self.is_target, self.shortfall_px, FAR_PX)
        self.least_safety_px, self.least_shortfall_px = (
            self.safety_px.min(axis=0),
            self.shortfall_px.min(axis=0),
        )
        self.due_life = memory.due_life.take(self.key)
        self.blow = np.maximum(blows(own, self.type, self.due_life), np.float32(0.1))
        self.is_aim = self.key == memory.aim.take(contact.key)

    def _open_to_attack(self) -> Bools:
        """Those that the unit can hurt, with no wall in the way, and that its stance lets it go for."""
        contact, ground = self.contact, self.contact.sight.ground
        is_open: Bools = self.seen & self.side.targetable.take(self.places) & (self.damage > 0)
        share = self.shortfall_px / self.distance_px * (is_open & (self.shortfall_px > 32)) * _ALONG_THE_WAY
        clear = ground.is_free(ground.cells(contact.x + self.dx * share, contact.y + self.dy * share))
        is_open &= (clear[0] & clear[1]) | (share[0] == 0) | contact.flies
        if not contact.engages.all():
            intrudes = length(self.dx - contact.goal_dx, self.dy - contact.goal_dy) < POST_PX
            is_open &= contact.engages | intrudes | (self.shortfall_px < _STEP_ASIDE_PX)
        return is_open

    @cached_property
    def pressing(self) -> Ints:
        """For each unit, the enemy that is closest to having it in range."""
        pressing: Ints = self.safety_px.argmin(axis=0) * len(self.contact.each) + self.contact.each
        return pressing

    @cached_property
    def lead_px(self) -> Floats:
        """By how much the unit outranges each."""
        lead: Floats = self.own_range_px - self.range_px
        return lead

    @property
    def speed(self) -> Floats:
        """Their top speed."""
        speed: Floats = TOP_SPEED.take(self.type)
        return speed

    @cached_property
    def speed_edge(self) -> Floats:
        """The unit's speed over that of its most pressing enemy."""
        edge: Floats = self.contact.speed / TOP_SPEED.take(self.type.take(self.pressing))
        return edge

    @cached_property
    def is_after_it(self) -> Bools:
        after: Bools = self.side.target.take(self.places) == self.contact.key
        return after

    @cached_property
    def has_gun(self) -> Bools:
        """Whether the unit's weapon is ranged, against the first of its enemies."""
        ranged: Bools = self.own_range_px[0] > MELEE_PX
        return ranged

    @cached_property
    def delay_frames(self) -> Floats:
        """How much later than its weapon allows the unit would hit each, for having to walk there."""
        contact = self.contact
        delay: Floats = self.shortfall_px / contact.speed - np.maximum(
            contact.cooldown - contact.lag_frames, 0
        )
        return delay

    @cached_property
    def harm(self) -> Floats:
        """What killing each is worth: its own damage per frame, times the unit's to it."""
        harm: Floats = (HARM.take(self.type) * self.armed + np.float32(1e-2)) * self.damage * self.is_target
        return harm

    @cached_property
    def reachers(self) -> Floats:
        """The damage per frame of all the deciding allies that have each in range."""
        in_range = self.damage * (self.shortfall_px < IN_RANGE_PX)
        total = np.bincount(self.places.ravel(), in_range.ravel(), self.side.key.size).astype(np.float32)
        reachers: Floats = total.take(self.places)
        return reachers

    @cached_property
    def bodies_px(self) -> Floats:
        bodies: Floats = RADIUS_PX.take(self.type) + RADIUS_PX.take(self.contact.type)
        return bodies


class Booking:
    """The damage that is booked on each of a unit's enemies by the allies who will shoot before it does.

    Allies count with the aims that they have in `memory`. Arrays are [enemy, unit].
    """

    def __init__(self, contact: Contact) -> None:
        own, side, memory, enemies = contact.sight.own, contact.sight.enemy, contact.memory, contact.enemies
        key, width = own.key.ravel(), own.key.shape[1]
        aim = memory.aim.take(key)
        shooters = np.flatnonzero((aim >= 0) & memory.is_in_range.take(key) & (own.life.ravel() > 0))
        aim = aim.take(shooters)
        victim = memory.place.take(aim)
        dealt = blows(own.type.take(shooters), side.type.take(victim, mode="clip"), memory.due_life.take(aim))
        dealt *= side.key.take(victim, mode="clip") == aim
        # Sorted by victim and then by turn to fire, the blows before any one turn are a run of the list.
        turns = (own.cooldown.astype(np.int64) * width + np.arange(width)).ravel()
        entries = (victim.astype(np.int64) << _TURN_BITS) + turns.take(shooters)
        order = entries.argsort()
        running = np.zeros(len(order) + 1)
        np.cumsum(dealt.take(order), dtype=np.float64, out=running[1:])
        total = np.bincount(victim, dealt, side.key.size)
        first = (total.cumsum() - total).take(enemies.places)
        queries = (enemies.places.astype(np.int64) << _TURN_BITS) + turns.take(contact.places)
        sooner = (running.take(entries.take(order).searchsorted(queries)) - first).astype(np.float32)
        self.life_left: Floats = enemies.due_life - sooner - np.float32(1e-2)
        self.hits_left: Floats = self.life_left / enemies.blow  # of the unit's own; 0 or less if it is doomed
        # The blows of all the others who aim at it, whenever they fire, counted in the unit's own.
        self.allied_hits: Floats = (
            total.astype(np.float32).take(enemies.places) / enemies.blow - enemies.is_aim
        )
        # What an attack on it takes away, for the effort: most for a harmful enemy that is nearly dead.
        self.worth: Floats = enemies.harm * (self.life_left > 0) / np.maximum(self.life_left, enemies.blow)
