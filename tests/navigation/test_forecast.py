import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.game.ids import UpgradeType
from broodcase.game.names import unit_named
from broodcase.game.tables import UNITS
from broodcase.game.units import UNIT_ROW, Units
from broodcase.navigation.forecast import FightEstimator, upgrade_levels

FIGHTERS = ["zealot", "dragoon", "marine", "vulture", "hydralisk", "zergling", "goliath", "archon"]
armies = st.dictionaries(st.sampled_from(FIGHTERS), st.integers(1, 12), min_size=1, max_size=3)


def army(**counts):
    types = np.repeat([unit_named(name) for name in counts], list(counts.values())).astype(np.intp)
    rows = np.zeros(len(types), UNIT_ROW)
    rows["type"], rows["hp"], rows["shields"] = types, UNITS.max_hp[types], UNITS.max_shields[types]
    rows["is_completed"] = rows["is_powered"] = rows["is_detected"] = True
    return Units(rows)


def odds(own, enemy, **estimator):
    return FightEstimator(**estimator).forecast(army(**own), army(**enemy)).odds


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


def test_medics_make_infantry_stronger_but_not_machines():
    assert odds({"zealot": 4}, {"marine": 12, "medic": 3}) < 0.8 * odds({"zealot": 4}, {"marine": 12})
    assert odds({"zealot": 4}, {"goliath": 4, "medic": 3}) == odds({"zealot": 4}, {"goliath": 4})


def test_weapon_and_armour_upgrades_count_for_the_side_that_has_them():
    levels = np.zeros(max(UpgradeType) + 1, np.int32)
    levels[[UpgradeType.Protoss_Ground_Weapons, UpgradeType.Protoss_Ground_Armor]] = 3
    zealots = {"zealot": 8}
    # A hit of 8 + 3 against 1 armour, beside one of 8 against 1 + 3.
    assert odds(zealots, zealots, own_upgrades=upgrade_levels(levels)) == pytest.approx(
        (10 / 4) ** 0.5, rel=0.01
    )
    assert odds(zealots, zealots, enemy_upgrades=upgrade_levels(levels)) < 0.7


def test_a_side_with_no_units_loses():
    assert odds({}, {"zergling": 1}) < 0.01 < 100 < odds({"zergling": 1}, {})
