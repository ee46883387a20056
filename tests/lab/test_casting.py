"""The script by which a scenario's units use their abilities, and the scenarios that need it."""

import numpy as np
import pytest

from broodcase.config.scenarios import Scenario, load_scenario
from broodcase.game.ids import Order, UnitType
from broodcase.lab.environments.batched import BatchedEnv
from broodcase.lab.training import lessons


def history(scenario, policy="attack-move", games=2):
    """[moment, game, column] of the units' rows."""
    rows = []
    lessons.score(
        policy, scenario, games, 0, watch=lambda field, *_: rows.append(field.world.batch.units.copy())
    )
    return np.array(rows)


def has_paid(units):
    return units["exists"] & (units["energy"] < 80)


SIGNS = {
    "stim": ({"type": "marine"}, ["stim"], lambda units: units["is_stimmed"]),
    "siege": ({"type": "tank"}, ["siege mode"], lambda u: u["type"] == UnitType.Terran_Siege_Tank_Siege_Mode),
    "burrow": ({"type": "lurker"}, [], lambda units: units["is_burrowed"]),
    "cloak": ({"type": "wraith"}, ["cloaking field"], lambda units: units["is_cloaked"]),
    "mine": ({"type": "vulture"}, ["spider mines"], lambda units: units["exists"] & (units["ammo"] == 2)),
    "yamato": ({"type": "battlecruiser", "energy": 160}, ["yamato gun"], has_paid),
    "matrix": ({"type": "science vessel", "energy": 150}, [], has_paid),
}


@pytest.mark.parametrize(("group", "upgrades", "sign"), SIGNS.values(), ids=SIGNS)
def test_an_enemy_uses_its_ability_in_training_and_in_an_environment(group, upgrades, sign):
    enemies = [group | {"count": 2}]
    forces = {"own": [{"type": "ultralisk"}], "enemies": enemies, "enemy_upgrades": upgrades}
    scenario = Scenario(forces=[forces], layout={"distance_px": 420}, frame_limit=200)
    assert sign(history(scenario)[:, :, 1:3]).any(axis=(0, 2)).all()
    environment = BatchedEnv(scenario, 1, openings=1)
    environment.reset(0)
    assert any(environment.step([[0]]) and sign(environment.batch.units[0, 1:]).any() for _ in range(24))


def test_the_own_sides_abilities_can_be_left_to_the_policy():
    forces = {"own": [{"type": "marine"}], "enemies": [{"type": "drone"}], "own_upgrades": ["stim"]}
    for scripted, stims in ("both", True), ("enemies", False):
        scenario = Scenario(forces=[forces], scripted_abilities=scripted, frame_limit=150)
        assert history(scenario)["is_stimmed"].any() == stims


def test_the_learner_cannot_target_a_burrowed_lurker_without_a_detector():
    seen = []
    forces = {"own": [{"type": "ultralisk"}], "enemies": [{"type": "lurker", "cover": "burrowed"}]}
    scenario = Scenario(forces=[forces], layout={"distance_px": 120}, frame_limit=120)
    watch = lambda field, *_: seen.append((field.sight.enemy.targetable.any(), field.sight.own.life.sum()))  # noqa: E731
    lessons.score("attack-move", scenario, 1, 0, watch=watch)
    targetable, life = zip(*seen, strict=True)
    assert not any(targetable)
    assert life[-1] < life[0]


def test_a_reaver_is_flown_over_the_wall_and_kills_workers():
    units = history(load_scenario("reaver-drop"), games=1)[:, 0]
    assert units["is_loaded"][:, 0].any()
    assert (units["exists"] & (units["type"] == UnitType.Protoss_Probe))[-1].sum() < 5


@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("mutalisk-harassment", lambda units: units["is_stimmed"]),
        ("marines-v-lurkers", lambda units: units["is_burrowed"]),
        ("mines", lambda units: units["order"] == Order.PlaceMine),
        ("storms", lambda units: units["order"] == Order.CastPsionicStorm),
    ],
)
def test_abilities_are_used_in_each_of_the_forces_of_a_shipped_scenario(name, sign):
    scenario = load_scenario(name)
    for forces in scenario.forces:
        one = scenario.model_copy(update={"forces": (forces,), "frame_limit": 400})
        assert sign(history(one, "fighting", 1)).any()


def test_only_the_weighed_types_count_in_the_score_and_must_die():
    enemies = [{"type": "medic", "behaviour": "hold"}, {"type": "overlord", "behaviour": "hold"}]
    forces = [{"own": [{"type": "zealot"}], "enemies": enemies}]
    plain, weighed = (
        lessons.score("attack-move", Scenario(forces=forces, frame_limit=400, type_weights=weights), 1, 0)[0]
        for weights in ({}, {"overlord": 0})
    )
    assert (plain.won, weighed.won) == (False, True)
    assert (plain.score, weighed.score) == (pytest.approx(60 / 260), 1)


@pytest.mark.parametrize(
    ("forces", "keys", "message"),
    [
        ({"own_upgrades": ["psionic storm"]}, {}, "Psionic_Storm would have no effect"),
        ({}, {"type_weights": {"scv": 2}}, "Terran_SCV"),
        ({}, {"type_weights": {"drone": 0}}, "a weight above 0"),
        ({}, {"scripted_abilities": "enemies"}, "scripted_abilities would have no effect"),
        ({"own": [{"type": "zealot", "energy": 50}]}, {}, "has no energy"),
        ({"own": [{"type": "zealot", "cover": "burrowed"}]}, {}, "cannot burrow"),
    ],
)
def test_what_could_have_no_effect_is_refused(forces, keys, message):
    forces = {"own": [{"type": "zealot"}], "enemies": [{"type": "drone"}]} | forces
    with pytest.raises(ValueError, match=message):
        lessons.score("attack-move", Scenario(forces=[forces], **keys), 1, 0)
