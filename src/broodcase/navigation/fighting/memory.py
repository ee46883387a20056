"""What a `Fighter` remembers from one sight to the next."""

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.ids import UnitType
from broodcase.game.tables import UNITS
from broodcase.game.threats import THREATS
from broodcase.navigation.sight import Sight
from broodcase.navigation.surroundings import MELEE_PX

NEVER = -(2**30)
NO_ORDER = -1
TYPES = len(UNITS.race)
_FRESH_FRAMES = 12  # an older position says nothing of a unit's velocity
_COOLDOWN_FRAMES = THREATS.cooldown_frames.max(axis=1)
# By the shooter's type: its damage has landed by this long after the cooldown began.
_FLIGHT_FRAMES = np.where(THREATS.range_px.max(axis=1) > MELEE_PX, 11, 4)
_FLIGHT_FRAMES[[UnitType.Terran_Marine, UnitType.Terran_Goliath, UnitType.Terran_Siege_Tank_Tank_Mode]] = 2
_FLIGHT_FRAMES[[UnitType.Zerg_Hydralisk, UnitType.Protoss_Dragoon]] = 4, 16
_MEAN_BLOW = THREATS.damage_per_frame_to * THREATS.cooldown_frames[:, UNITS.is_flyer.astype(np.intp)]
_BLOWS = np.array([THREATS.damage_to_hull, _MEAN_BLOW], np.float32)
_HULL = UNITS.max_hp.astype(np.float32)


def blows(types: Ints, victim_types: Ints, victim_life: Floats) -> Floats:
    """What one attack takes from its victim. Shields, which go first, count at their mean over its life."""
    shielded = victim_life > _HULL.take(victim_types)
    result: Floats = _BLOWS.take((shielded * TYPES + types) * TYPES + victim_types)
    return result


class FightMemory:
    """Each unit's motion and last order, and the damage that is on its way to each enemy.

    Arrays are indexed by key, with one more entry so that the key -1, for no target, needs no special case.
    """

    def __init__(self, keys: int) -> None:
        keys += 1
        self.place = np.zeros(keys, np.intp)  # in its flattened `Side`, when last seen
        self.velocity_x, self.velocity_y = np.zeros((2, keys), np.float32)
        self.due_life = np.zeros(keys, np.float32)  # an enemy's, once the shots in flight have landed
        self.order = np.full(keys, NO_ORDER, np.intp)  # the kind of candidate that it was last sent
        self.order_frame = np.full(keys, NEVER, np.int32)  # when it was last sent an order
        self.aim = np.full(keys, -1, np.intp)  # the key of the enemy that it is to attack
        self.is_in_range = np.zeros(keys, np.bool_)  # of some target, or all but, at its last decision
        self.heading_x, self.heading_y = np.zeros((2, keys), np.float32)  # of its move; 0 if it is on none
        self.aiming_until = np.full(keys, NEVER, np.int32)  # until then, it is left to start its shot
        self.shot_frame = np.full(keys, NEVER, np.int32)  # of its last shot, or of its first sight
        self._x, self._y, self._life = np.zeros((3, keys), np.float32)
        self._seen_frame = np.full(keys, NEVER, np.int32)
        self._ready_frame, self._landed_frame = np.zeros((2, keys), np.int32)
        self._type = np.zeros(keys, np.intp)
        self._target, self._victim = np.full((2, keys), -1, np.intp)  # as last seen, and of its last shot
        self._blow, self._in_flight = np.zeros((2, keys), np.float32)  # from an own unit, and to an enemy

    def see(self, sight: Sight) -> None:
        own, enemy, frame = sight.own, sight.enemy, sight.frame
        ours, theirs = np.flatnonzero(own.life), np.flatnonzero(enemy.life)
        friends, foes = own.key.take(ours), enemy.key.take(theirs)
        self.place[friends], self.place[foes] = ours, theirs
        key = np.concatenate([friends, foes])
        x = np.concatenate([own.x.take(ours), enemy.x.take(theirs)])
        y = np.concatenate([own.y.take(ours), enemy.y.take(theirs)])
        frames = frame - self._seen_frame.take(key)
        is_new = frames > _FRESH_FRAMES
        per_frame = ~is_new / np.maximum(frames, 1, dtype=np.float32, casting="unsafe")
        self.velocity_x[key] = (x - self._x.take(key)) * per_frame
        self.velocity_y[key] = (y - self._y.take(key)) * per_frame
        self._x[key], self._y[key], self._seen_frame[key] = x, y, frame
        self.shot_frame[key[is_new]] = frame
        self._follow_shots(sight, ours, friends, theirs, foes)

    def _follow_shots(self, sight: Sight, ours: Ints, friends: Ints, theirs: Ints, foes: Ints) -> None:
        """A shot is noticed by a rise in its unit's cooldown, and is in flight until its damage shows."""
        own, frame, life = sight.own, sight.frame, sight.enemy.life.take(theirs)
        self._type[foes] = sight.enemy.type.take(theirs)
        ready_frame, target = own.cooldown.take(ours) + frame, own.target.take(ours)
        acts_frame = self.order_frame.take(friends) + sight.latency_frames
        fired = np.flatnonzero(ready_frame > np.maximum(self._ready_frame.take(friends) + 1, frame))
        if len(fired):
            shooter, types = friends.take(fired), own.type.take(ours.take(fired))
            start_frame = ready_frame.take(fired) - _COOLDOWN_FRAMES.take(types)
            obeyed = start_frame > acts_frame.take(fired)
            victim = np.where(obeyed, self.aim.take(shooter), self._target.take(shooter))
            self._victim[shooter] = victim = np.where(victim >= 0, victim, target.take(fired))
            self._blow[shooter] = blow = blows(types, self._type.take(victim), self.due_life.take(victim))
            self._landed_frame[shooter] = start_frame + _FLIGHT_FRAMES.take(types)
            self.shot_frame[shooter] = frame
            np.add.at(self._in_flight, victim, blow)
        victim = self._victim.take(friends)
        flying = np.flatnonzero((self._landed_frame.take(friends) > frame) & (victim >= 0))
        size = sight.enemy.key.size
        at_most = np.bincount(
            self.place.take(victim.take(flying)), self._blow.take(friends.take(flying)), size
        )
        unseen = self._in_flight.take(foes) - np.maximum(self._life.take(foes) - life, 0)
        self._in_flight[foes] = in_flight = np.maximum(np.minimum(unseen, at_most.take(theirs)), 0)
        self.due_life[foes], self._life[foes] = life - in_flight, life
        self.aim[friends] = np.where(frame > acts_frame, target, self.aim.take(friends))
        self._ready_frame[friends], self._target[friends] = ready_frame, target

    def forget(self, keys: Ints) -> None:
        self._seen_frame[keys] = self.order_frame[keys] = self.aiming_until[keys] = NEVER
        self.order[keys], self.aim[keys], self._target[keys] = NO_ORDER, -1, -1
        self._ready_frame[keys] = self._landed_frame[keys] = 0
        self._life[keys] = self._in_flight[keys] = self.heading_x[keys] = self.heading_y[keys] = 0
        self.is_in_range[keys] = False
