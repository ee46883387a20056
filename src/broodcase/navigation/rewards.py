"""Each unit's reward since the last sight, worked out from what a player can see."""

import numpy as np

from broodcase.game.arrays import Floats, Ints
from broodcase.game.threats import IS_THREAT, MAX_LIFE
from broodcase.navigation.influence import InfluenceMaps
from broodcase.navigation.settings import Reward
from broodcase.navigation.shots import NO_VOLLEY, Volley
from broodcase.navigation.sight import Sight
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import length

# By stance: how near to its goal a unit may be with nothing to gain by going nearer.
_CONTENT_PX = np.array(
    [{Stance.ENGAGE: 1e5, Stance.HOLD: 160}.get(stance, 0) for stance in Stance], np.float32
)
_SAFE_LEAD_PX = 112  # a dragoon's over a zealot
_WORTH = np.where(IS_THREAT, 1, 0.2)  # of a hit point, by the type that loses it


class Ledger:
    """Turns the change from one `Sight` to the next into rewards. It keeps each unit's last state, by key."""

    def __init__(self, reward: Reward, keys: int) -> None:
        self._reward, self._weights = reward, reward.weight_by_type()
        self._frame = 0
        self._held = np.zeros(keys, np.float32)  # what its life was worth
        self._x, self._y, self._goal_x, self._goal_y = np.zeros((4, keys), np.float32)
        self._game, self._stance = np.zeros((2, keys), np.intp)
        self._is_own = np.zeros(keys, np.bool_)
        self._pain = np.ones(keys, np.float32)  # the factor that `Reward.caution` puts on its costs now
        self._running_cost = np.zeros(keys, np.float32)  # per frame, of its latest action

    def forget(self, keys: Ints) -> None:
        self._held[keys] = self._running_cost[keys] = 0
        self._is_own[keys] = False

    def charge(self, maps: InfluenceMaps, action: Ints) -> None:
        """Note the cost per frame of these actions (exposure and hesitation), which `settle` then charges."""
        actors, reward = maps.actors, self._reward
        if reward.caution != 1:
            # Backing away from an enemy that reaches as far only passes its fire on to an ally.
            self._pain[actors.key] = (
                1 + (reward.caution - 1) * (maps.enemies.lead_px / _SAFE_LEAD_PX).clip(0, 1) ** 3
            )
        if reward.exposure or reward.hesitation:
            idle = (action < len(maps.east)) & (actors.cooldown == 0) & actors.engages
            cost = reward.exposure * maps.influence_here.sum(axis=0) + reward.hesitation * idle
            self._running_cost[actors.key] = cost * self._pain[actors.key]

    def settle(self, sight: Sight, volley: Volley = NO_VOLLEY) -> tuple[Ints, Floats]:
        """The keys of the own units, those that have just died among them, and their rewards."""
        reward, own = self._reward, sight.own
        frames, self._frame = sight.frame - self._frame, sight.frame
        places = np.flatnonzero(own.life > 0)
        living, fallen = own.key.take(places), sight.dead[self._is_own[sight.dead]]
        keys = np.concatenate([living, fallen])
        known = self._is_own[keys]
        self._game[living], self._is_own[living] = places // own.key.shape[1], True

        held = self._held[keys]
        self._held[fallen] = 0
        self._held[living] = self._worth(own.life.take(places), own.type.take(places), reward.death)
        earned = -reward.damage_taken * self._pain[keys] * np.maximum(held - self._held[keys], 0)
        if reward.damage_dealt:
            earned += reward.damage_dealt * self._dealt(volley)[keys]
        if reward.team:
            game = self._game[keys]
            others = np.bincount(game, earned)[game] - earned
            earned += reward.team * others / np.maximum(np.bincount(game)[game] - 1, 1)

        before_px = self._left_px(keys)
        self._x[living], self._y[living] = own.x.take(places), own.y.take(places)
        earned += reward.progress * (before_px - self._left_px(keys))
        earned -= frames * (reward.time + self._running_cost[keys])
        if reward.extra:
            earned += reward.extra(sight, frames)[self._game[keys]]
        self._goal_x[living], self._goal_y[living] = sight.goal_x.take(places), sight.goal_y.take(places)
        self._stance[living] = sight.stance.take(places)
        return keys, earned * known

    def _left_px(self, keys: Ints) -> Floats:
        distance = length(self._goal_x[keys] - self._x[keys], self._goal_y[keys] - self._y[keys])
        result: Floats = np.maximum(distance - _CONTENT_PX[self._stance[keys]], 0)
        return result

    def _worth(self, life: Floats, types: Ints, of_being_alive: float) -> Floats:
        share = life.clip(0) / MAX_LIFE[types]
        full = MAX_LIFE[types] * self._weights[types]
        worth: Floats = full * (share ** (1 - self._reward.frailty) + of_being_alive) * (life > 0)
        return worth

    def _dealt(self, volley: Volley) -> Floats:
        """By key. A shot earns what it adds to those before it, so overkill earns nothing."""
        before, after = (
            self._worth(life, volley.victim_type, self._reward.kill)
            for life in (volley.life_before, volley.life_after)
        )
        dealt = (before - after) * volley.share * _WORTH[volley.victim_type]
        return np.bincount(volley.shooter, dealt, len(self._held)).astype(np.float32)
