import json
import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from broodcase.config.loading import shipped_names
from broodcase.config.scenarios import Layout, load_scenario
from broodcase.errors import InputError
from broodcase.lab.training.lessons import score, summary, trained
from broodcase.lab.training.placing import Placer
from broodcase.navigation.cases import NavigationCases


def shortened(name, frames):
    return load_scenario(name).model_copy(update={"frame_limit": frames})


def mean_score(player, scenario, games):
    return summary(score(player, scenario, games, seed=5), scenario)["score_mean"]


@pytest.mark.parametrize("name", shipped_names("scenarios"))
def test_every_shipped_scenario_can_be_learned_from_and_played(name):
    scenario = shortened(name, 90)
    base = trained(NavigationCases(scenario.settings()), scenario, 3, seed=1)
    assert base.games == 3
    assert base.values.any()
    assert len(score(base, scenario, 2, seed=1)) == 2


def test_enemies_and_targets_keep_their_distances():
    placer, random = Placer(load_scenario("combined")), Random(0)
    for _ in range(20):
        spots = [(unit.x, unit.y) for unit in placer.opening(random).enemies]
        assert len(spots) == 20
        assert all(math.dist(at, (1024, 1024)) >= 320 and 256 <= min(at) <= max(at) < 1792 for at in spots)
        assert min(math.dist(a, b) for a in spots[:8] for b in spots[:8] if a != b) >= 192
        target = placer.target(random, placer.scenario.targets, (1024, 1024), spots[:8])
        assert 256 <= math.dist(target, (1024, 1024)) <= 640
        assert min(math.dist(target, at) for at in spots[:8]) >= 208


def test_units_that_cannot_be_placed_are_reported():
    scenario = load_scenario("dragoon-mirror").model_copy(update={"layout": Layout(distance_px=5000)})
    with pytest.raises(InputError, match="do not fit"):
        score("attack-move", scenario, 1, 0)


@pytest.mark.parametrize(
    ("name", "policy", "games", "section", "key"),
    [
        ("target-approximation", "potential-field", 10, "target_approximation", "potential field"),
        ("combined", "straight", 100, "combined", "straight"),
        ("damage-avoidance", "random", 40, "damage_avoidance", "random"),
        ("vulture-v-3-zealots", "attack-move", 10, "1 vulture v 3 zealots", "attack-move"),
        (
            "4-dragoons-v-6-zealots",
            "kite-script",
            10,
            "4 dragoons v 6 zealots",
            "kiting script, weakest first",
        ),
    ],
)
def test_the_baselines_score_as_on_openbw(shared, name, policy, games, section, key):
    measured = json.loads((shared / "navigation" / "baselines.json").read_text())["results"][section][key]
    assert mean_score(policy, load_scenario(name), games) == pytest.approx(measured["mean"], rel=0.2)


@pytest.mark.parametrize(("threshold", "least", "most"), [(0.75, 7, 12), (0.95, 44, 49)])
def test_the_papers_learner_finds_targets_with_as_many_cases_as_in_the_paper(threshold, least, most):
    scenario = shortened("target-approximation", 300)
    base = trained(
        NavigationCases(replace(scenario.settings("paper"), threshold=threshold)), scenario, 200, seed=0
    )
    assert least <= len(base) <= most
    assert mean_score(base, scenario, 20) > 2


def test_the_default_learner_learns_to_reach_targets_from_nothing():
    scenario = shortened("target-approximation", 600)
    base = trained(NavigationCases(scenario.settings()), scenario, 400, seed=0)
    assert mean_score(base, scenario, 20) > 0.8 * mean_score("straight", scenario, 20)


def test_a_seed_repeats_a_run_and_scoring_changes_nothing():
    scenario = shortened("combined", 200)
    first, second, other = (
        trained(NavigationCases(scenario.settings()), scenario, 20, seed) for seed in (3, 3, 4)
    )
    assert score(first, scenario, 5, 1) == score(first, scenario, 5, 1)
    assert np.array_equal(first.values, second.values)
    assert not np.array_equal(first.values, other.values)


def test_the_shipped_base_wins_a_fight_that_attack_move_loses():
    scenario, base = load_scenario("4-dragoons-v-5-zealots"), NavigationCases.load("fighting")
    wins = [sum(outcome.won for outcome in score(player, scenario, 8, 0)) for player in (base, "attack-move")]
    assert wins == [8, 0]
