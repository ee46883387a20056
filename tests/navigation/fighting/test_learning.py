from dataclasses import replace

import numpy as np
import pytest

from broodcase.config.scenarios import load_scenario
from broodcase.lab.training.lessons import score, trained
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.case_fighter import CaseFighter
from broodcase.navigation.fighting.memory import FightMemory
from broodcase.navigation.fighting.preset import fighting
from broodcase.navigation.fighting.results import TeamLedger
from broodcase.navigation.settings import Facet, Reward
from tests.navigation.scenes import FIRST_ENEMY, KEYS, side, sight

OWN = [("dragoon", 1000, 1000), ("zealot", 1040, 1040), ("dragoon", 980, 1060)]
ENEMIES = [("hydralisk", 1150, 1000), ("zergling", 1090, 1050), ("mutalisk", 1100, 950)]


def margin(base, scenario):
    return np.mean([result.score for result in score(base, scenario, 100, seed=1)])


def decided(seen, learning=False):
    fighter = CaseFighter(NavigationCases.load("fighting"), KEYS, np.random.default_rng(0), learning)
    seen = seen._replace(own=seen.own._replace(cooldown=np.array([[0, 9, 0]])))  # its fight has begun
    fighter.observe(seen)
    fighter.act(seen)
    return fighter


def test_imitation_alone_learns_to_focus_fire():
    scenario = load_scenario("m5v5")
    base = trained(NavigationCases(replace(fighting(), perturbation=(0, 0))), scenario, 600, seed=0)
    assert margin(base, scenario) > margin("attack-move", scenario) + 0.15


def test_results_alone_teach_a_base_that_has_no_teacher():
    scenario, settings = load_scenario("m5v5"), replace(fighting(), teachers=())
    before, after = (margin(trained(NavigationCases(settings), scenario, n, 0), scenario) for n in (2, 1500))
    assert after > before + 0.1


def test_a_seed_repeats_a_run():
    first, second, other = (
        trained(NavigationCases(fighting()), load_scenario("m5v5"), 64, seed).values for seed in (3, 3, 4)
    )
    assert np.array_equal(first, second)
    assert not np.array_equal(first, other)


def test_each_value_is_the_sum_of_the_nearest_cases_by_a_plain_search():
    fighter = decided(sight(OWN, ENEMIES))
    situation, candidates, values, _ = fighter.latest
    expected = np.zeros_like(values)
    for partition in fighter.base.partitions:
        if not (rows := candidates.rows.get(partition.facet.solves)):
            continue  # it values formations
        distances = 0
        for attribute, penalties, cases in zip(
            partition.attributes.values(), partition.penalties, partition.descriptions, strict=True
        ):
            measure = np.broadcast_to(attribute.measure(situation), expected[rows].shape).astype(np.float32)
            distances += penalties[np.searchsorted(np.float32(attribute.edges), measure)][..., cases]
        expected[rows] += fighter.base.values[partition.slots[distances.argmin(axis=2)]]
    assert values[candidates.is_open] == pytest.approx(expected[candidates.is_open], abs=1e-4)


@pytest.mark.parametrize("learning", [False, True])
def test_the_shown_cases_and_bonuses_add_up_to_the_compared_values(learning):
    (shown,) = decided(sight(OWN, ENEMIES), learning).decisions(0)
    is_open, total = np.isfinite(shown.values), shown.shares.sum(axis=2) + sum(shown.bonuses.values())
    assert total[is_open] == pytest.approx(shown.values[is_open], abs=1e-4)
    assert shown.chosen.tolist() == shown.values.argmax(axis=1).tolist()
    assert bool(shown.bonuses) == learning
    assert shown.describe(shown.cases[0, 0, 0]).contents.startswith("stance: engage; kind: slow to fire")


def test_an_enemy_that_is_out_of_sight_changes_no_value():
    first, second = (
        decided(sight(OWN, side([unit], FIRST_ENEMY, visible=[False], cooldown=[cooldown]))).latest.values
        for unit, cooldown in ((("zergling", 1090, 1050), 0), (("goliath", 900, 800), 9))
    )
    assert np.array_equal(first, second)


def test_the_result_counts_life_and_firepower_as_shares_of_each_side():
    ledger, memory = TeamLedger(Reward(damage_dealt=1, kill=0.5, damage_taken=2), KEYS, 1), FightMemory(KEYS)
    marines = [("marine", 1000, 1000), ("marine", 1000, 1030)]
    ledger.settle(sight(marines, marines), memory)
    own, enemies = side(marines, 0, life=np.float32([40, 30])), side(marines[:1], FIRST_ENEMY)
    ledger.settle(sight(own, enemies, 6, dead=[FIRST_ENEMY + 1]), memory)
    assert ledger.result(0) == pytest.approx(0.5 + 0.5 * 0.5 - 2 * 10 / 80)


@pytest.mark.parametrize(
    ("facet", "message"),
    [
        (Facet("dance", {"cooldown": 1}), "unknown kind of action"),
        (Facet("step", {"hits left": 1}), "describes a candidate to attack"),
        (Facet("attack", {"danger 1": 1}), "unknown attribute"),
    ],
)
def test_a_facet_that_cannot_be_measured_is_refused(facet, message):
    with pytest.raises(Exception, match=message):
        NavigationCases(replace(fighting(), facets=(facet,)))
