"""The team's result in each game's present fight, worked out from what a player can see."""

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.navigation.fighting.contact import FIREPOWER, POST_PX
from broodcase.navigation.fighting.memory import FightMemory
from broodcase.navigation.settings import Reward
from broodcase.navigation.sight import Sight
from broodcase.navigation.stance import Stance
from broodcase.navigation.surroundings import length

# By stance: how near to its goal a unit may be with nothing to gain by going nearer.
_CONTENT_PX = np.array([{Stance.ENGAGE: 1e5, Stance.HOLD: POST_PX / 2}.get(each, 0) for each in Stance])


class TeamLedger:
    """Adds up what each side has lost in a fight, which lasts as long as the game has own units.

    Damage takes life, and a death also takes firepower (damage per frame). Each counts as a share of the most
    that the side has had in the fight. The sums are [life or firepower, own or enemy, game].
    """

    def __init__(self, reward: Reward, keys: int, games: int) -> None:
        self._reward, self._games, self._weights = reward, games, reward.weight_by_type()
        self._held = np.zeros((2, keys), np.float32)  # each unit's life and firepower, when last seen
        self._account = np.zeros(keys, np.intp)  # by key: its side and game, as one number
        self._lost, self._most = np.zeros((2, 2, 2, games))
        self._earned = np.zeros(games)  # by progress and time
        self._frame = 0

    def settle(self, sight: Sight, memory: FightMemory) -> None:
        own, enemy, dead, reward = sight.own, sight.enemy, sight.dead, self._reward
        frames, self._frame = max(sight.frame - self._frame, 0), sight.frame
        ours, theirs = np.flatnonzero(own.life), np.flatnonzero(enemy.life)
        key = np.concatenate([own.key.take(ours), enemy.key.take(theirs)])
        life = np.concatenate([own.life.take(ours), enemy.life.take(theirs)])
        types = np.concatenate([own.type.take(ours), enemy.type.take(theirs)])
        account = np.concatenate([ours // own.key.shape[1], theirs // enemy.key.shape[1] + self._games])
        before = self._held[0].take(key)
        held = np.array([life, FIREPOWER.take(types)]) * self._weights.take(types)
        self._lost[0] += self._totals(account, (before - held[0]) * (before > 0))
        for part in range(2):
            self._lost[part] += self._totals(self._account.take(dead), self._held[part].take(dead))
            np.maximum(self._most[part], self._totals(account, held[part]), out=self._most[part])
        self._held[:, dead], self._held[:, key], self._account[key] = 0, held, account
        self._earned += frames * (reward.progress * self._speed(sight, memory, ours) / POST_PX - reward.time)
        if reward.extra:
            self._earned += reward.extra(sight, frames)

    def forget(self, keys: Ints) -> Bools:
        """Which games have no own units left, now that these are gone."""
        self._held[:, keys] = 0
        over: Bools = self._totals(self._account, self._held[0])[0] == 0
        return over

    def open(self, games: Ints) -> None:
        self._lost[..., games] = self._most[..., games] = self._earned[games] = 0

    def result(self, game: int) -> float:
        reward = self._reward
        life, firepower = self._lost[..., game] / np.maximum(self._most[..., game], 1e-6)
        dealt, taken = life[1] + reward.kill * firepower[1], life[0] + reward.death * firepower[0]
        return float(reward.damage_dealt * dealt - reward.damage_taken * taken + self._earned[game])

    def _totals(self, account: Ints, amounts: Floats) -> Floats:
        return np.bincount(account, amounts, 2 * self._games).astype(np.float64).reshape(2, -1)

    def _speed(self, sight: Sight, memory: FightMemory, places: Ints) -> Floats:
        """By game: its units' mean speed towards their goals, if they are to hold or retreat."""
        own = sight.own
        key, game = own.key.take(places), places // own.key.shape[1]
        dx, dy = (sight.goal_x - own.x).take(places), (sight.goal_y - own.y).take(places)
        left_px = length(dx, dy)
        speed = (dx * memory.velocity_x.take(key) + dy * memory.velocity_y.take(key)) / (left_px + 1)
        speed *= left_px > _CONTENT_PX.take(sight.stance.take(places))
        return np.bincount(game, speed, self._games) / np.maximum(np.bincount(game, minlength=self._games), 1)
