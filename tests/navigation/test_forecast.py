import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.game.ids import UpgradeType
from broodcase.game.names import unit_named
from broodcase.lab.tactics.armies import whole_units
from broodcase.lab.tactics.pitched import UNLEARNED
from broodcase.navigation.forecast import FightEstimator, upgrade_levels
from broodcase.navigation.matchups import Approach

FIGHTERS = ["zealot", "dragoon", "marine", "vulture", "hydralisk", "zergling", "goliath", "archon"]
armies = st.dictionaries(st.sampled_from(FIGHTERS), st.integers(1, 12), min_size=1, max_size=3)


def army(**counts):
    return whole_units([unit_named(name) for name, count in counts.items() for _ in range(count)])


def odds(own, enemy, approach=Approach(), **estimator):  # noqa: B008
    return FightEstimator(**estimator).forecast(army(**own), army(**enemy), approach).odds


@given(armies, armies)
def test_the_enemys_odds_are_the_inverse(own, enemy):
    assert odds(own, enemy) * odds(enemy, own) == pytest.approx(1)


@given(armies, armies)
def test_the_odds_are_the_sum_of_each_units(own, enemy):
    forecast = FightEstimator().forecast(army(**own), army(**enemy))
    assert forecast.odds_of_each(army(**own)).sum() == pytest.approx(forecast.odds, rel=1e-3)


def test_what_cannot_hurt_an_army_does_not_count_against_it():
    assert odds({"zealot": 24}, {"zergling": 10, "spore": 10}) == odds({"zealot": 24}, {"zergling": 10})
    assert odds({"mutalisk": 6}, {"spore": 10}) < 0.5 < 100 < odds({"mutalisk": 6}, {"sunken": 10})


def test_an_army_that_cannot_shoot_upwards_has_no_chance_against_flyers():
    assert odds({"zealot": 24}, {"mutalisk": 2}) < 0.1


def test_medics_make_infantry_stronger():
    assert odds({"zealot": 4}, {"marine": 12, "medic": 3}) < 0.85 * odds({"zealot": 4}, {"marine": 12})


def test_splash_counts_against_many_small_units():
    fight = {"archon": 3}, {"mutalisk": 14}
    assert odds(*fight) > 1.1 * odds(*fight, matchups=UNLEARNED)


def test_an_attack_up_a_narrow_ramp_is_worse_than_in_the_open_and_holding_it_is_better():
    dragoons, ramp = {"dragoon": 14}, Approach(climb=1, choke_px=96)
    assert (
        odds(dragoons, dragoons, ramp)
        < 0.9
        < odds(dragoons, dragoons)
        < 1.1
        < odds(dragoons, dragoons, ramp.reversed())
    )


def test_weapon_and_armour_upgrades_count_for_the_side_that_has_them():
    levels = np.zeros(max(UpgradeType) + 1, np.int32)
    levels[[UpgradeType.Protoss_Ground_Weapons, UpgradeType.Protoss_Ground_Armor]] = 3
    zealots = {"zealot": 8}
    # A hit of 8 + 3 against 1 armour, beside one of 8 against 1 + 3.
    assert odds(zealots, zealots, matchups=UNLEARNED, own_upgrades=upgrade_levels(levels)) == pytest.approx(
        (10 / 4) ** 0.5, rel=0.01
    )
    assert odds(zealots, zealots, enemy_upgrades=upgrade_levels(levels)) < 0.7


def test_a_side_with_no_units_loses():
    assert odds({}, {"zergling": 1}) < 0.01 < 100 < odds({"zergling": 1}, {})
