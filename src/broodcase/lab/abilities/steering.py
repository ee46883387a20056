"""Lets a fighting base steer player 0 in the fights that abilities are learned from."""

import numpy as np

from broodcase.bot.units.micro_sight import STEERABLE
from broodcase.engine.batch import Batch
from broodcase.game.arrays import Bools
from broodcase.game.threats import THREATS
from broodcase.lab.abilities.armies import MAX_SIDE
from broodcase.lab.training.embedded import columns_of
from broodcase.lab.training.games import batch_rows
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.case_fighter import CaseFighter
from broodcase.navigation.sight import Side, Sight, Walkability
from broodcase.navigation.stance import Stance


class BatchSteering:
    """For a batch on open ground that has just been reset, with player 0's units in its first columns.

        BatchSteering(NavigationCases.load("fighting"), batch, ground, 3).play(12, is_free)

    As in a match, units are steered only while an enemy is in sight.
    """

    def __init__(self, base: NavigationCases, batch: Batch, ground: Walkability, latency_frames: int) -> None:
        self._batch, self._ground, self._latency_frames, self._frame = batch, ground, latency_frames, 0
        self._fighter = CaseFighter(base, batch.units.size, np.random.default_rng(0))
        own = np.arange(batch.games)[:, None] * batch.capacity + np.arange(MAX_SIDE)
        self._keys = own, own + (batch.exists & (batch.player == 0)).sum(axis=1, keepdims=True)

    def play(self, frames: int, is_free: Bools) -> None:
        """Step the batch. Only units that are free, by [game, column], are given orders."""
        batch, fighter = self._batch, self._fighter
        for _ in range(frames // fighter.period_frames):
            own, enemy = self._side(0), self._side(1)
            is_on = (enemy.visible.any(axis=1) & ~batch.over)[:, None]
            steerable = own.visible & STEERABLE.take(own.type) & is_free.take(own.key) & is_on
            first = enemy.visible.argmax(axis=1, keepdims=True)
            goal_x, goal_y = (
                np.take_along_axis(at, first, 1).repeat(MAX_SIDE, 1) for at in (enemy.x, enemy.y)
            )
            stance, dead = np.full(steerable.shape, int(Stance.ENGAGE)), np.zeros(0, np.intp)
            sight = Sight(
                self._frame,
                own,
                enemy,
                steerable,
                stance,
                goal_x,
                goal_y,
                dead,
                self._ground,
                self._latency_frames,
            )
            fighter.observe(sight)
            fighter.interrupt(own.key[own.visible & ~steerable])
            batch.command(batch_rows(fighter.act(sight), batch.capacity))
            batch.step(fighter.period_frames)
            self._frame += fighter.period_frames

    def _side(self, player: int) -> Side:
        batch, keys = self._batch, self._keys[player]
        types = batch.type.take(keys).clip(0).astype(np.intp)
        side = columns_of(batch).side(keys, types, THREATS.range_px[types], fogged=bool(player))
        belongs = (batch.player.take(keys) == player) & ~batch.over[:, None]
        return side._replace(life=side.life * belongs, visible=side.visible & belongs)
