import json

import pytest

from broodcase.config.scenarios import Scenario, load_scenario, most_units
from broodcase.lab.training import armies
from broodcase.lab.training.lessons import score, summary
from broodcase.navigation.cases import NavigationCases

GOLIATHS = "forces: [{own: [{type: goliath, count: 11}], enemies: [{type: dragoon, count: 8}]}]"


def test_the_shipped_base_is_no_worse_than_attack_move_with_goliaths(cli, tmp_path):
    (path := tmp_path / "goliaths.yaml").write_text(GOLIATHS)
    learned, plain = (
        json.loads(cli("replay", "--scenario", path, "--policy", policy, "--games", 40, "--json").out)
        for policy in ("learned", "attack-move")
    )
    assert learned["score_mean"] >= plain["score_mean"]
    assert learned["win_rate"] >= plain["win_rate"]


@pytest.mark.parametrize("name", ["vulture-v-3-zealots", "4-dragoons-v-6-zealots"])
def test_the_shipped_base_wins_by_kiting(name):
    assert sum(game.won for game in score(NavigationCases.load("fighting"), load_scenario(name), 10, 0)) >= 9


def test_a_script_steers_the_enemy_as_well_as_it_steers_us():
    def margin(behaviour):
        enemies = [{"type": "dragoon", "count": 4, "behaviour": behaviour}]
        forces = {"own": [{"type": "zealot", "count": 4}], "enemies": enemies}
        scenario = Scenario.model_validate({"forces": [forces], "frame_limit": 900})
        return summary(score("attack-move", scenario, 10, 0), scenario)["score_mean"]

    assert margin("kite") < margin("attack-move") - 0.4


@pytest.mark.parametrize("evened", [None, list])
def test_training_never_meets_the_held_out_types_and_sizes(evened):
    for forces in armies.training_scenario(seed=0, stage=0, evened=evened).forces:
        assert most_units(forces.own) not in armies.HELD_OUT_SIZES
        assert not {group.type for group in forces.own + forces.enemies} & set(armies.HELD_OUT_TYPES)


def test_every_held_out_fight_has_a_held_out_size_and_type():
    fights = load_scenario("held-out-fights").forces
    assert len(fights) == 40
    for forces in fights:
        assert most_units(forces.own) in armies.HELD_OUT_SIZES
        assert {group.type for group in forces.own + forces.enemies} & set(armies.HELD_OUT_TYPES)
