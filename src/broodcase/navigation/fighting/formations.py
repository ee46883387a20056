"""The one choice that a whole army shares: the formation in which it waits for the first shot.

Forming a line takes some twenty steps by every unit, and pays only if all of them take part. Units that
choose one step at a time never find that, so the army chooses once, and its units then walk to their places.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.ids import CommandType
from broodcase.game.tables import UNITS
from broodcase.game.threats import AIR, GROUND, RADIUS_PX
from broodcase.navigation.fighting.candidates import STAND, STEP
from broodcase.navigation.fighting.memory import NEVER, FightMemory
from broodcase.navigation.orders import NO_ORDERS, Orders
from broodcase.navigation.sight import Side, Sight
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import FAR_PX, MELEE_PX

Points = NDArray[np.complex64]  # x + iy, in pixels, so that turning is a product

FORMATION = "formation"  # what the facets that value formations solve
# A formation is one option of each part.
PARTS: dict[str, dict[str, float]] = {
    "spacing": {"close": 0.65, "abreast": 1.1, "open": 1.7, "wide": 2.6},  # bodies of width for each unit
    "motion": {"forwards": -56, "in place": 0, "backwards": 72, "sideways": 0},  # px further from the enemy
    "ranks": {"side by side": 0, "short range first": 0.7},  # px further back, for each px of range
    "release": {"early": 56, "late": 8},  # it ends when a shot is this many px off
}
CHARGE = 0  # the first candidate is no formation at all: each unit decides for itself at once
# [part, candidate]: each candidate's options, counted from 1. The charge has 0 for every part.
OPTIONS = np.array([[0] * len(PARTS), *product(*(range(1, len(each) + 1) for each in PARTS.values()))]).T
_WIDTH, _BACK_PX, _DEPTH, _RELEASE_PX = (
    np.array([0, *part.values()], np.float32).take(options)
    for part, options in zip(PARTS.values(), OPTIONS, strict=True)
)
_TURN_RADIANS = np.float32(0.4) * (OPTIONS[1] == len(PARTS["motion"]))  # sideways: round the enemy

_NEW, _BLIND, _SIGHTED, _OVER = range(4)  # the stages of a deployment
_STAGE_FRAMES = 96  # no formation is kept for longer
_REST_FRAMES = 360  # a unit that left a formation without fighting joins no other for this long
_COMING_SPEED, _FLEEING_SPEED = 1, 2.5  # px a frame, of the enemies' middle
_NOTICE_PX = 640  # from the army's middle
_LEAST_RADIUS_PX = 200  # of the arc
_ARRIVED_PX, _ORDER_PX = 12, 112
_LOOK_AHEAD = np.array([0.3, 0.65, 1], np.float32)[:, None, None]
_TINY = np.float32(1e-3)


class Troops:
    """One side of each army's coming fight. Arrays are [army, place], and `counts` says who belongs."""

    def __init__(self, side: Side, games: Ints, counts: Bools, memory: FightMemory) -> None:
        self.counts, self.count = counts, counts.sum(axis=1)
        self.key, self.type, self.life = side.key[games], side.type[games], side.life[games]
        self.cooldown, self.armed = side.cooldown[games], side.armed[games]
        self.range_px: Ints = side.range_px[games]
        self.at: Points = side.x[games] + np.complex64(1j) * side.y[games]
        self._weight = counts / np.maximum(self.count, 1, dtype=np.float32, casting="unsafe")[:, None]
        self.middle: Points = (self.at * self._weight).sum(axis=1)
        self.velocity: Points = self.mean(memory.velocity_x.take(self.key)) + np.complex64(1j) * self.mean(
            memory.velocity_y.take(self.key)
        )

    def mean(self, column: Floats | Ints | Bools) -> Floats:
        """[army]; 0 where it has no units."""
        mean: Floats = (column * self._weight).sum(axis=1, dtype=np.float32)
        return mean

    def spread(self, column: Floats | Ints) -> Floats:
        """[army]: the mean distance from the mean."""
        return self.mean(np.abs(column - self.mean(column)[:, None]))

    def range_against(self, other: "Troops") -> Ints:
        """[army, place, the other side's place]"""
        flies = UNITS.is_flyer.take(other.type)[:, None]
        return np.where(flies, self.range_px[..., AIR, None], self.range_px[..., GROUND, None])

    @cached_property
    def reach_px(self) -> Ints:
        """Each one's range against the ground, or against the air if that is all it can hit."""
        ground_px = self.range_px[..., GROUND]
        return np.where(ground_px > 0, ground_px, self.range_px[..., AIR])


class Armies:
    """The armies that have not begun their fight. An army is a game's units that are to engage one goal.

    `leaders` has the place of one unit of each. The attributes of formations are measured from this.
    """

    def __init__(self, sight: Sight, memory: FightMemory, engages: Bools, leaders: Ints) -> None:
        self.sight, enemy = sight, sight.enemy
        self.game = games = leaders // engages.shape[1]
        goal_x, goal_y = sight.goal_x.take(leaders), sight.goal_y.take(leaders)
        shares_goal = (sight.goal_x[games] == goal_x[:, None]) & (sight.goal_y[games] == goal_y[:, None])
        self.own = Troops(sight.own, games, engages[games] & shares_goal, memory)
        away_px = np.hypot(
            enemy.x[games] - self.own.middle.real[:, None], enemy.y[games] - self.own.middle.imag[:, None]
        )
        is_near = enemy.visible[games] & enemy.armed[games] & (away_px < _NOTICE_PX)
        self.enemy = Troops(enemy, games, is_near, memory)
        self.sees: Bools = self.enemy.count > 0
        goal: Points = (goal_x + 1j * goal_y).astype(np.complex64)
        self.focus: Points = np.where(self.sees, self.enemy.middle, goal)
        self._lag_frames = sight.latency_frames + 1

    @property
    def distance_px(self) -> Floats:
        distance: Floats = np.abs(self.own.middle - self.focus) + _TINY
        return distance

    @property
    def backwards(self) -> Points:
        """The direction from the enemy to the army."""
        return ((self.own.middle - self.focus + _TINY) / self.distance_px).astype(np.complex64)

    @property
    def offsets(self) -> Points:
        """[army, place]: from the army's middle; the real part is backwards, and the other is sideways."""
        offsets: Points = (self.own.at - self.own.middle[:, None]) * self.backwards.conj()[:, None]
        return offsets

    @property
    def closing_speed(self) -> Floats:
        """Of the enemies, towards the army."""
        speed: Floats = (self.enemy.velocity * self.backwards.conj()).real
        return speed

    @cached_property
    def gap_px(self) -> Floats:
        """How far it is to the first shot of either side, by the time that an order acts."""
        own, enemy = self.own, self.enemy
        ours, theirs = own.range_against(enemy), enemy.range_against(own).swapaxes(1, 2)
        gaps_px = np.abs(own.at[..., None] - enemy.at[:, None]) - np.maximum(ours, theirs)
        gaps_px -= RADIUS_PX.take(own.type)[..., None] + RADIUS_PX.take(enemy.type)[:, None]
        least = np.where(own.counts[..., None] & enemy.counts[:, None], gaps_px, FAR_PX).min(axis=(1, 2))
        closing = ((enemy.velocity - own.velocity) * self.backwards.conj()).real
        gap: Floats = least - closing * self._lag_frames
        return gap

    def places(self, formation: Ints) -> Points:
        """[army, place]: where each unit belongs in its army's formation, which is an arc round the enemy.

        Melee units, guns and flyers each have an arc of their own. In it they keep their order from left to
        right, so that their ways do not cross.
        """
        own, sideways_px = self.own, self.offsets.imag
        arc = np.where(UNITS.is_flyer.take(own.type), 2, own.reach_px > MELEE_PX)
        is_beside = (arc[..., None] == arc[:, None]) & own.counts[:, None]
        sides = np.sign(sideways_px[..., None] - sideways_px[:, None]) * is_beside
        along_px = np.einsum("aup,ap->au", sides, RADIUS_PX.take(own.type)) * _WIDTH.take(formation)[:, None]
        # It gives ground only to an enemy that comes on, or may do so unseen.
        comes_on = ~self.sees | (self.closing_speed > _COMING_SPEED)
        back_px = np.minimum(_BACK_PX.take(formation), np.where(comes_on, FAR_PX, 0))
        depth_px = (own.reach_px - own.mean(own.reach_px)[:, None]) * _DEPTH.take(formation)[:, None]
        radius_px = np.maximum(self.distance_px, _LEAST_RADIUS_PX)[:, None]
        angle = along_px / radius_px + _TURN_RADIANS.take(formation)[:, None]
        # The units of an arc are nearer to its focus than their middle is, which must not push the arc out.
        apart_px = own.mean(np.abs(own.at - self.focus[:, None])) + back_px
        places: Points = self.focus[:, None] + self.backwards[:, None] * np.exp(np.complex64(1j) * angle) * (
            apart_px[:, None] + depth_px
        )
        return places


class Deployment:
    """Keeps each army in its formation until the fight begins.

        orders, in_formation = deployment.steer(sight, memory, choose)

    An army chooses when it is first steered, and again when the first enemy comes into sight. `choose` is
    given the `Armies` and the numbers of those that are to choose, and returns a candidate for each of those.
    """

    def __init__(self, keys: int) -> None:
        self._stage, self._formation = np.zeros((2, keys), np.intp)
        self._chosen_frame = np.full(keys, NEVER, np.int32)
        self._life = np.zeros(keys, np.float32)
        self._focus = np.zeros(keys, np.complex64)  # where the enemy was last seen

    def forget(self, keys: Ints, final: bool) -> None:
        """Without a rest, an army could form up, lose sight of the enemy, and find it again for ever."""
        self._chosen_frame[keys[final | (self._stage.take(keys) == _OVER)]] = NEVER
        self._stage[keys] = _NEW

    def steer(
        self, sight: Sight, memory: FightMemory, choose: Callable[[Armies, Ints], Ints]
    ) -> tuple[Orders, Bools]:
        """The orders, and which own places are in a formation."""
        engages = sight.steerable & (sight.stance == int(Stance.ENGAGE))
        in_formation = np.zeros_like(engages)
        waiting = np.flatnonzero(engages & (self._stage.take(sight.own.key) != _OVER))
        if not len(waiting):
            return NO_ORDERS, in_formation
        names = np.array(
            [waiting // engages.shape[1], sight.goal_x.take(waiting), sight.goal_y.take(waiting)]
        )
        firsts = np.unique(names.T @ np.array([2.0**32, 2**16, 1]), return_index=True)[1]
        armies = Armies(sight, memory, engages, waiting.take(firsts))
        formation = self._decide(armies, choose)
        if not formation.any():
            return NO_ORDERS, in_formation
        walks = armies.own.counts & (formation != CHARGE)[:, None]
        army, place = walks.nonzero()
        in_formation[armies.game.take(army), place] = True
        return _walk(armies, memory, armies.places(formation), walks), in_formation

    def _decide(self, armies: Armies, choose: Callable[[Armies, Ints], Ints]) -> Ints:
        """Each army's formation for now. Its state is that of its unit that has got furthest."""
        own, frame = armies.own, armies.sight.frame
        stages = self._stage.take(own.key)
        leader = own.key[np.arange(len(own.key)), np.where(own.counts, stages, -1).argmax(axis=1)]
        stage = self._stage.take(leader)
        formation: Ints = self._formation.take(leader)
        chosen_frame = self._chosen_frame.take(leader)
        is_hit = (own.life < self._life.take(own.key)) & (stages != _NEW)
        has_begun = (own.counts & (is_hit | (own.cooldown > 0))).any(axis=1) | (stage == _OVER)
        is_resting = (stage == _NEW) & (frame - _REST_FRAMES < chosen_frame)
        if not (has_begun | is_resting).all():
            armies.focus = np.where(
                (stage == _SIGHTED) & ~armies.sees, self._focus.take(leader), armies.focus
            )
            has_begun |= armies.gap_px < min(PARTS["release"].values())
            has_begun |= armies.closing_speed < -_FLEEING_SPEED  # nobody forms up to give chase
            now = np.maximum(np.where(armies.sees, _SIGHTED, _BLIND), stage)
            if len(due := np.flatnonzero((now > stage) & ~has_begun & ~is_resting)):
                formation[due], chosen_frame[due], stage[due] = choose(armies, due), frame, now.take(due)
            has_begun |= armies.gap_px < _RELEASE_PX.take(formation)
        formation[has_begun | is_resting | (frame - _STAGE_FRAMES >= chosen_frame)] = CHARGE
        stage[has_begun | is_resting | ((stage == _SIGHTED) & (formation == CHARGE))] = _OVER
        army, keys = own.counts.nonzero()[0], own.key[own.counts]
        self._stage[keys], self._formation[keys] = stage.take(army), formation.take(army)
        self._chosen_frame[keys], self._focus[keys] = chosen_frame.take(army), armies.focus.take(army)
        self._life[keys] = own.life[own.counts]
        return formation


def _walk(armies: Armies, memory: FightMemory, places: Points, walks: Bools) -> Orders:
    """Each unit moves towards its place, as far as the ground is open, and then holds its position."""
    own, sight = armies.own, armies.sight
    way = places - own.at
    way *= _ORDER_PX / np.maximum(np.abs(way), _ORDER_PX)
    spots = own.at + way * _LOOK_AHEAD
    is_free = sight.ground.is_free(sight.ground.cells(spots.real, spots.imag))
    open_spots = np.logical_and.accumulate(is_free | UNITS.is_flyer.take(own.type)).sum(axis=0)
    way = (way * np.append(np.float32(0), _LOOK_AHEAD).take(open_spots))[walks]
    key, moves = own.key[walks], np.abs(way) > _ARRIVED_PX
    order = np.where(moves, STEP, STAND)
    send = moves | (memory.order.take(key) != STAND)
    memory.order[key], memory.aim[key] = order, -1
    memory.order_frame[key[send]] = memory.shot_frame[key] = sight.frame  # forming up is not idling
    heading = way * moves / (np.abs(way) + _TINY)
    memory.heading_x[key], memory.heading_y[key] = heading.real, heading.imag
    (width, height), spot = sight.ground.size_px, (own.at[walks] + way)[send]
    return Orders(
        np.where(moves[send], int(CommandType.Move), int(CommandType.Hold_Position)),
        key[send],
        np.full(len(spot), -1),
        spot.real.clip(0, width - 1).astype(np.int32),
        spot.imag.clip(0, height - 1).astype(np.int32),
    )
