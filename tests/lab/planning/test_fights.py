"""The planner's kernel for odds, and the corrections that battles teach it."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.config.bot import BotConfig
from broodcase.config.learned import with_learned
from broodcase.errors import InputError
from broodcase.game.items import ITEMS
from broodcase.game.names import item_named, unit_named
from broodcase.lab.league.numbers import of_skills
from broodcase.lab.planning.fights import ARMY_SHAPE, muster, odds
from broodcase.lab.planning.skills import battle_of, enemy_values, fitted, own_values
from broodcase.lab.tactics.armies import levels_of, whole_units
from broodcase.navigation.forecast import FightEstimator
from broodcase.navigation.matchups import Matchups

TROOPS = "zealot", "dragoon", "reaver", "vulture", "goliath", "tank", "firebat", "zergling", "hydralisk"
RESEARCH = (
    "singularity charge",
    "protoss ground weapons",
    "zerg carapace",
    "terran vehicle weapons",
    "metabolic boost",
)
ARMIES = st.dictionaries(st.sampled_from(TROOPS), st.integers(1, 30), min_size=1, max_size=3)
UPGRADES = st.lists(st.sampled_from(RESEARCH).map(item_named), unique=True)
ZERGLING, DRAGOON, ZEALOT = map(unit_named, ("zergling", "dragoon", "zealot"))


def counts_of(army, research=()):
    counts = np.zeros(len(ITEMS), np.int32)
    for name, number in army.items():
        counts[item_named(name).index] = number
    counts[[item.index for item in research]] = 1
    return counts


def kernel_odds(own, enemy, values, defends=False):
    armies = np.zeros((2, *ARMY_SHAPE))
    muster(own, defends, values, armies[0])
    muster(enemy, False, enemy_values(), armies[1])
    return odds(*armies, values, enemy_values())


@given(ARMIES, ARMIES, UPGRADES, UPGRADES)
def test_the_kernel_gives_the_forecasts_odds(own, enemy, own_research, enemy_research):
    skills = {ZERGLING: {DRAGOON: 0.6}, DRAGOON: {ZEALOT: 1.4}}
    estimator = FightEstimator(
        Matchups.shipped(),
        0.2,
        levels_of(own_research),
        levels_of(enemy_research),
        Matchups.shipped().corrected(skills),
    )
    units = (
        whole_units([unit_named(name) for name, n in army.items() for _ in range(n)]) for army in (own, enemy)
    )
    fast = kernel_odds(
        counts_of(own, own_research), counts_of(enemy, enemy_research), own_values(skills, 0.2)
    )
    assert fast == pytest.approx(estimator.forecast(*units).odds, rel=0.01)


def test_static_defence_counts_only_at_home_and_a_bunker_only_with_its_marines():
    zealots, values = counts_of({"zealot": 4}), enemy_values()
    marines, manned, empty = (
        counts_of(a) for a in ({"marine": 4}, {"marine": 4, "bunker": 1}, {"marine": 4, "bunker": 3})
    )
    assert kernel_odds(manned, zealots, values) == kernel_odds(marines, zealots, values)
    assert kernel_odds(manned, zealots, values, defends=True) > kernel_odds(
        marines, zealots, values, defends=True
    )
    assert kernel_odds(empty, zealots, values, defends=True) == kernel_odds(
        manned, zealots, values, defends=True
    )


def test_battles_teach_which_enemy_a_unit_does_worse_against():
    rng, battles = np.random.default_rng(0), []
    for foe, true_factor in [("dragoon", 0.6), ("zealot", 1)] * 60:
        sides = counts_of({"zergling": rng.integers(25, 50)}), counts_of({foe: 10})
        true_odds = true_factor * kernel_odds(*sides, enemy_values()) * math.exp(rng.normal(0, 0.2))
        winners_loss = 1 - math.sqrt(1 - min(true_odds, 1 / true_odds) ** 2)
        lost = np.array([winners_loss, 1] if true_odds > 1 else [1, winners_loss])
        battles.append(battle_of(sides, bool(rng.integers(2)), lost, steering_gain=0))
    assert fitted(battles) == {ZERGLING: pytest.approx({DRAGOON: 0.6, ZEALOT: 1}, abs=0.1)}


def test_skills_travel_as_learned_numbers_and_yield_to_the_users():
    skills = {ZERGLING: {DRAGOON: 0.6, ZEALOT: 1.1}}
    assert with_learned(BotConfig(), of_skills(skills)).tactics.skills == skills
    assert (
        with_learned(BotConfig.model_validate({"tactics": {"skills": {}}}), of_skills(skills)).tactics.skills
        == {}
    )
    with pytest.raises(InputError, match="out of range"):
        with_learned(BotConfig(), of_skills({ZERGLING: {DRAGOON: 0}}))
