"""What each unit has earned since the last sight, told from what a player can see."""

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.threats import IS_THREAT, MAX_LIFE
from broodcase.navigation.influence import InfluenceMaps
from broodcase.navigation.settings import Reward
from broodcase.navigation.sight import Sight
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import HARM, length

# By stance: how near to its goal a unit may be with nothing to gain by going nearer.
_CONTENT_PX = np.array(
    [{Stance.ENGAGE: 1e5, Stance.HOLD: 160}.get(stance, 0) for stance in Stance], np.float32
)
_WORTH = np.where(IS_THREAT, 1, 0.2)  # of a hit point, by the type that loses it


class Ledger:
    """Columns indexed by key, as of the last sight."""

    def __init__(self, reward: Reward, keys: int) -> None:
        self._reward = reward
        self._frame = 0
        self._life, self._x, self._y, self._goal_x, self._goal_y = np.zeros((5, keys), np.float32)
        self._type, self._cooldown, self._game, self._stance = np.zeros((4, keys), np.intp)
        self._is_own = np.zeros(keys, np.bool_)
        self._target, self._victim = np.full((2, keys), -1, np.intp)  # the victim is of its latest shot
        self._running_cost = np.zeros(keys, np.float32)  # per frame, of its latest action

    def forget(self, keys: Ints) -> None:
        self._life[keys] = self._running_cost[keys] = 0
        self._is_own[keys] = False
        self._target[keys] = self._victim[keys] = -1

    def charge(self, maps: InfluenceMaps, action: Ints) -> None:
        """Note what these actions cost for as long as they last."""
        actors, reward = maps.actors, self._reward
        if reward.exposure or reward.hesitation:
            idle = (action < len(maps.east)) & (actors.cooldown == 0) & (actors.stance == int(Stance.ENGAGE))
            cost = reward.exposure * maps.influence_here.sum(axis=0)
            self._running_cost[actors.key] = cost + reward.hesitation * idle

    def settle(self, sight: Sight) -> tuple[Ints, Floats]:
        """The keys of the own units, those that have just died among them, and their rewards."""
        reward, own = self._reward, sight.own
        frames, self._frame = sight.frame - self._frame, sight.frame
        places = np.flatnonzero(own.life > 0)
        living, fallen = own.key.take(places), sight.dead[self._is_own[sight.dead]]
        keys = np.concatenate([living, fallen])
        known = self._is_own[keys]
        self._game[living], self._is_own[living] = places // own.key.shape[1], True

        lost = self._losses(sight)
        earned = -reward.damage_taken * lost[keys]
        if reward.damage_dealt:
            self._note_shots(sight, living, places, frames)
            earned += reward.damage_dealt * self._dealt(keys, lost)
        if reward.team:
            game = self._game[keys]
            others = np.bincount(game, earned)[game] - earned
            earned += reward.team * others / np.maximum(np.bincount(game)[game] - 1, 1)

        before_px = self._left_px(keys)
        self._x[living], self._y[living] = own.x.take(places), own.y.take(places)
        earned += reward.progress * (before_px - self._left_px(keys))
        earned -= frames * (reward.time + self._running_cost[keys])
        self._goal_x[living], self._goal_y[living] = sight.goal_x.take(places), sight.goal_y.take(places)
        self._stance[living] = sight.stance.take(places)
        return keys, earned * known

    def _left_px(self, keys: Ints) -> Floats:
        distance = length(self._goal_x[keys] - self._x[keys], self._goal_y[keys] - self._y[keys])
        result: Floats = np.maximum(distance - _CONTENT_PX[self._stance[keys]], 0)
        return result

    def _losses(self, sight: Sight) -> Floats:
        """By key, with one more entry, of 0, for the key -1."""
        lost = np.zeros(len(self._life) + 1, np.float32)
        dead = sight.dead
        extra = np.where(self._is_own[dead], self._reward.death, self._reward.kill)
        lost[dead] = self._life[dead] + extra * MAX_LIFE[self._type[dead]]
        for side in (sight.own, sight.enemy):
            present = side.life > 0
            keys, full = side.key[present], MAX_LIFE[side.type[present]]
            life = full * (side.life[present] / full) ** (1 - self._reward.frailty)
            lost[keys] = np.maximum(self._life[keys] - life, 0)
            self._life[keys], self._type[keys] = life, side.type[present]
        return lost

    def _note_shots(self, sight: Sight, living: Ints, places: Ints, frames: int) -> None:
        cooldown, target, before = (
            sight.own.cooldown.take(places),
            sight.own.target.take(places),
            self._target[living],
        )
        # A unit that has just killed, or has left at once, no longer shows whom it shot.
        shot_at = np.where((target < 0) | np.isin(before, sight.dead), before, target)
        self._victim[living] = np.where(
            cooldown > self._cooldown[living] - frames + 1, shot_at, self._victim[living]
        )
        self._victim[living[cooldown == 0]] = -1
        self._cooldown[living], self._target[living] = cooldown, np.where(target < 0, before, target)

    def _dealt(self, keys: Ints, lost: Floats) -> Floats:
        """What a victim loses is shared among those who last shot at it, so overkill earns nothing."""
        victim = self._victim[keys]
        harm = HARM[self._type[keys]]
        share = harm / np.bincount(victim + 1, harm)[victim + 1]
        dealt: Floats = share * lost[victim] * _WORTH[self._type[victim]]
        return dealt
