"""An attribute, a similarity measure, a reward and a policy of your own. own_ideas.yaml puts them to use:

broodcase study examples/own_ideas.yaml
"""

from pathlib import Path

import numpy as np

from broodcase.experiments.studies import study
from broodcase.game.arrays import Floats, Ints
from broodcase.game.ids import CommandType
from broodcase.lab.jobs import Pool
from broodcase.lab.training.baselines import SimpleScript
from broodcase.navigation.fighting.candidates import FightState
from broodcase.navigation.orders import Orders
from broodcase.navigation.sight import Sight


class Lead:
    """An attribute: how many more units its side has than it can see of the enemy's."""

    edges = (-2, 0, 2)
    unit = "units"

    def measure(self, situation: FightState) -> Ints:
        own, enemy = situation.sight.own, situation.sight.enemy
        by_game = (own.life > 0).sum(axis=1) - enemy.visible.sum(axis=1)
        by_unit: Ints = by_game[situation.game]
        return by_unit


class NeighboursOnly:
    """A similarity measure: levels that are two or more apart have nothing in common."""

    def similarity(self, first: int, second: int, levels: int) -> float:
        return max(0.0, 1 - abs(first - second) / 2)


class StayTogether:
    """A reward: a small cost, for each frame, by how widely the units are spread."""

    def reward(self, sight: Sight, frames: int) -> Floats:
        is_alive = sight.own.life > 0
        x, y = (np.ma.array(at, mask=~is_alive) for at in (sight.own.x, sight.own.y))
        spread_px: Floats = np.ma.sqrt(x.var(axis=1) + y.var(axis=1)).filled(0)
        return -2e-6 * frames * spread_px


class AllOnTheWeakest(SimpleScript):
    """A policy: every unit attacks the weakest enemy in sight, or else makes for the goal."""

    period_frames = 12

    def act(self, sight: Sight) -> Orders:
        own, enemy = sight.own, sight.enemy
        weakest = np.where(enemy.targetable, enemy.life, np.inf).argmin(axis=1, keepdims=True)
        target = np.take_along_axis(np.where(enemy.targetable, enemy.key, -1), weakest, axis=1)
        due = sight.steerable & ((target < 0) | (own.target != target))
        target = np.broadcast_to(target, due.shape)[due]
        kind = np.where(target < 0, CommandType.Attack_Move, CommandType.Attack_Unit)
        x, y = (goal[due].astype(np.int32) for goal in (sight.goal_x, sight.goal_y))
        return Orders(kind, own.key[due], target, x, y)


if __name__ == "__main__":  # far too few games to tell anything, but enough to show that it all runs
    print(study(Path(__file__).with_suffix(".yaml"), runs=1, games=4, score_games=4, pool=Pool(1)).table())
