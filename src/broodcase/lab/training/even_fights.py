"""Random fights that are near to even under the best script, for testing a base on what it never met."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

import numpy as np

from broodcase.config.scenarios import Scenario
from broodcase.game.arrays import Floats
from broodcase.game.ids import UnitType
from broodcase.lab.training import armies, lessons
from broodcase.lab.training.armies import Draft
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.scripts import SCRIPTS

FIGHT_SCRIPTS = "attack-move", "attack-weakest", "kite-script", *SCRIPTS
EVEN_MARGIN = 0.15  # a fight is near to even if the best script's mean margin is within this of 0
FIELD = {"map": {"size": [96, 96]}, "layout": {"own_at_px": [1536, 1536]}, "frame_limit": 2000}
_BALANCING_ROUNDS, _BALANCING_GAMES, _CHECKING_GAMES = 3, 8, 16


def even_fights(
    count: int, sizes: Sequence[int], new_types: Collection[UnitType], seed: int
) -> list[dict[str, Any]]:
    """A scenario's `forces`. Each own army has one of `sizes`, and each fight one of any `new_types`."""
    random, fights = Random(f"even {seed}"), list[dict[str, Any]]()
    while len(fights) < count:
        drafts = [_draft(random, sizes, new_types) for _ in range(min(2 * (count - len(fights)) + 4, 200))]
        forces = [draft.forces() for draft in evened(drafts, _BALANCING_GAMES, seed)]
        best = np.max([margins(script, forces, _CHECKING_GAMES, seed) for script in FIGHT_SCRIPTS], axis=0)
        fights += [fight for fight, lead in zip(forces, best, strict=True) if abs(lead) <= EVEN_MARGIN]
    return fights[:count]


def evened(drafts: Sequence[Draft], games: int, seed: int) -> Sequence[Draft]:
    """With the enemy's numbers changed towards an even fight for `full-micro`, by `games` games a round."""
    for _ in range(_BALANCING_ROUNDS):
        led = margins("full-micro", [draft.forces() for draft in drafts], games, seed)
        drafts = [
            draft._replace(scale=draft.scale * (1 + lead * (0.25 + abs(lead) / 2)))
            for draft, lead in zip(drafts, led, strict=True)
        ]
    return drafts


def margins(player: NavigationCases | str, fights: Sequence[dict[str, Any]], games: int, seed: int) -> Floats:
    """The mean margin in each fight, over about `games` games of it."""
    scenario = Scenario.model_validate(FIELD | {"forces": fights})
    results = lessons.score(player, scenario, games * len(fights), seed)
    drawn, scores = [result.forces for result in results], [result.score for result in results]
    return np.bincount(drawn, scores, len(fights)) / np.maximum(np.bincount(drawn, minlength=len(fights)), 1)


def _draft(random: Random, sizes: Sequence[int], new_types: Collection[UnitType]) -> Draft:
    types = armies.TRAINING_TYPES | dict.fromkeys(new_types, 3.0)
    while True:
        own, mix = armies.draw_army(random, types, random.choice(sizes)), armies.draw_army(random, types, 12)
        is_new = not new_types or any(kind in new_types for kind in own | mix)
        if is_new and armies.can_fight(own, mix):
            scale = armies.even_scale(own, mix)
            if 3 <= scale * 12 <= armies.MOST_ENEMIES * 0.75:
                upgrades = armies.draw_upgrades(random, own), armies.draw_upgrades(random, mix)
                return Draft(own, mix, *upgrades, scale)
