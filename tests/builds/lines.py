"""Small case bases, written as lines of play."""

import numpy as np

from broodcase.builds.cases import BuildCases, BuildChoice, Game, GameState
from broodcase.builds.item_counts import after, starting, with_inferred
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS
from broodcase.game.names import item_named

GATEWAYS = "probe probe gateway probe gateway zealot zealot probe zealot"
CANNONS = "probe probe forge probe cannon cannon gateway probe zealot"


def situation(made="", seen="", enemy_race=Race.Zerg):
    """A Protoss player's, after making some things."""
    own, enemy = starting(Race.Protoss), np.zeros(len(ITEMS), np.int32)
    for name in made.split():
        own = after(own, item_named(name))
    for name in seen.split():
        enemy[item_named(name).index] += 1
    return GameState(own, with_inferred(enemy), enemy_race, 4000)


def game(orders, line="line", won=True, seen="", enemy_race=Race.Zerg):
    names = orders.split()
    decisions = [
        BuildChoice(1000 * turn, situation(" ".join(names[:turn]), seen, enemy_race), item_named(name))
        for turn, name in enumerate(names)
    ]
    return BuildCases.of_game(Game(Race.Protoss, enemy_race, won, line), decisions)
