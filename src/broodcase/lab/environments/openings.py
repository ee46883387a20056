"""Layouts drawn ahead of time, since drawing one takes as long as playing a short fight."""

from random import Random

import numpy as np

from broodcase.config.scenarios import Forces
from broodcase.engine.batch import Batch, Placed
from broodcase.game.arrays import Ints
from broodcase.lab.training.behaviours import BEHAVIOURS
from broodcase.lab.training.games import ranges_px
from broodcase.lab.training.placing import Placer


class Openings:
    """Arrays of [opening, column], where the enemies begin at column `own` however many allies were drawn."""

    def __init__(self, placer: Placer, random: Random, count: int, own: int, enemies: int) -> None:
        self._units = np.full((count, own + enemies, len(Placed._fields)), -1, np.int32)
        self.behaviours = np.zeros((count, enemies), np.intp)
        self.range_px = np.zeros((count, own + enemies, 2), np.int32)
        self.forces: list[Forces] = []
        for index in range(count):
            opening = placer.opening(random)
            upgrades = opening.forces.upgrades
            self.forces.append(opening.forces)
            self.behaviours[index, : len(opening.enemies)] = list(map(BEHAVIOURS.index, opening.behaviours))
            for first, units, items in zip((0, own), (opening.own, opening.enemies), upgrades, strict=True):
                for column, unit in enumerate(units, first):
                    self._units[index, column] = unit
                self.range_px[index, first : first + len(units)] = ranges_px(items)[
                    [unit.type for unit in units]
                ]
        self._any_upgrades = any(f.own_upgrades + f.enemy_upgrades for f in placer.scenario.forces)

    def start(self, batch: Batch, games: Ints, openings: Ints, seeds: Ints) -> None:
        if self._any_upgrades:
            for game, opening in zip(games.tolist(), openings.tolist(), strict=True):
                for player, items in enumerate(self.forces[opening].upgrades):
                    batch.set_research(game, player, items)
        batch.reset(games, self._units[openings], seeds)
