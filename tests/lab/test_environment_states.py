"""What QMIX, MAPPO and vector wrappers need of the environments."""

import copy
import pickle

import numpy as np
import pytest

from broodcase.config.scenarios import Scenario
from broodcase.errors import InputError
from broodcase.game.ids import UnitType
from broodcase.lab.environments.batched import BatchedEnv
from broodcase.lab.environments.kernels import CARRY_ON, FIRST_ATTACK


def duel(own, enemies, distance_px=100, **keys):
    forces = {"own": own, "enemies": enemies} | {
        key: keys.pop(key) for key in list(keys) if "upgrades" in key
    }
    return Scenario(map={"size": [24, 24]}, forces=[forces], layout={"distance_px": distance_px}, **keys)


ROUT = duel([{"type": "dragoon", "count": 2}], [{"type": "zergling"}])
DEFEAT = duel(
    [{"type": "drone"}, {"type": "zealot"}], [{"type": "archon", "count": 2, "behaviour": "focus-fire"}]
)


@pytest.fixture
def new_env():
    pytest.importorskip("pettingzoo")
    from broodcase.lab.environments.parallel import ScenarioEnv

    return ScenarioEnv


def play_on(environment, steps=40):
    rng, step = np.random.default_rng(1), None
    for _ in range(steps):
        masks = environment._masks if step is None else step.masks
        step = environment.step((rng.random(masks.shape) * masks).argmax(axis=2))
        yield step.observations.copy(), step.rewards, environment.state()


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("scenario", [DEFEAT, "storms", "combined"], ids=["scripts", "abilities", "targets"])
def test_a_copy_made_in_mid_game_goes_on_as_the_original_does(scenario, duplicate):
    environment = BatchedEnv(scenario, 3, openings=4)
    environment.reset(0)
    list(play_on(environment, 10))
    twin = duplicate(environment)
    for ours, theirs in zip(list(play_on(environment)), play_on(twin), strict=True):
        assert all(map(np.array_equal, ours, theirs))


def test_the_state_shows_units_that_no_agent_sees():
    environment = BatchedEnv(
        duel([{"type": "marine"}], [{"type": "zealot", "hp_percent": 20}], 560), 1, openings=1
    )
    step, batch = environment.reset(0), environment.batch
    marine, zealot, (*_, elapsed) = np.split(environment.state()[0], [9, 18])
    assert not step.observations[0, 0, -9:].any()
    assert np.allclose(zealot, [1, 0.5, 0, batch.x[0, 1] / 768, batch.y[0, 1] / 768, 0, 0, 0, 1])
    assert (marine[[0, 1, 7]].tolist(), elapsed) == ([1, 1, 1], 0)


@pytest.mark.parametrize(("scenario", "won"), [(ROUT, True), (DEFEAT, False)])
def test_the_last_infos_say_who_won(new_env, scenario, won):
    env = new_env(scenario, self_play=True, keep_dead=True)
    _, infos = env.reset(seed=0)
    while env.agents:
        assert env.agents == env.possible_agents
        assert env.state_space.contains(env.state())
        assert not any(infos.values())
        *_, infos = env.step(dict.fromkeys(env.agents, CARRY_ON))
    assert infos == {agent: {"battle_won": agent.startswith("own") == won} for agent in env.possible_agents}


def test_a_game_that_is_cut_off_is_not_won(new_env):
    env = new_env(ROUT.model_copy(update={"frame_limit": 8}))
    env.reset(seed=0)
    assert env.step({})[4]["own_0"] == {"battle_won": False}


def test_a_picture_shows_each_side_where_it_stands(new_env):
    env = new_env(ROUT, render_mode="rgb_array")
    env.reset(seed=0)
    picture, (own, _, enemy) = env.render(), env.state()[:-3].reshape(3, -1)[:, [4, 3]]
    assert (picture.shape, picture.dtype) == ((384, 384, 3), np.uint8)
    assert [picture[tuple((at * 384).astype(int))].argmax() for at in (own, enemy)] == [2, 0]  # blue, red


def test_text_names_each_unit_and_an_unknown_mode_is_refused(new_env):
    env = new_env(ROUT, render_mode="ansi")
    env.reset(seed=0)
    assert "enemy_0   Zergling          35 of 35" in env.render()
    with pytest.raises(InputError, match="unknown render_mode"):
        new_env(ROUT, render_mode="human")


@pytest.mark.parametrize("options", [{"keep_dead": True}, {"flat": True}])
def test_supersuits_vector_wrappers_play_different_games_through_deaths(new_env, options):
    supersuit = pytest.importorskip("supersuit")
    env = new_env(DEFEAT, **options)
    env = supersuit.black_death_v3(env) if "flat" in options else env
    vector = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 2)
    first, _ = vector.reset()
    seen = first if "flat" in options else first["observation"]
    assert not np.array_equal(seen[:2], seen[2:])
    infos = [info for _ in range(80) for info in vector.step(np.full(4, FIRST_ATTACK))[4]]
    assert [info["battle_won"] for info in infos if "battle_won" in info][:4] == [False] * 4


def act(environment, name, steps=1):
    """The first agent takes this action, and then all carry on."""
    actions = np.zeros((1, environment.agents), int)
    actions[0, 0] = environment.action_names.index(name)
    step = environment.step(actions)
    for _ in range(steps - 1):
        step = environment.step(0 * actions)
    return {name for name, is_open in zip(environment.action_names, step.masks[0, 0], strict=True) if is_open}


def started(own, enemy="overlord", upgrades=(), distance_px=150):
    scenario = duel(own, [{"type": enemy, "behaviour": "hold"}], distance_px, own_upgrades=upgrades)
    environment = BatchedEnv(scenario, 1, openings=1)
    environment.reset(0)
    return environment, environment.batch.units[0]


def test_a_scenario_without_abilities_has_no_actions_or_features_for_them():
    environment, _ = started([{"type": "marine"}, {"type": "medic"}, {"type": "tank"}])
    assert (environment.actions, environment.features) == (11, 14 + 3 * 7 + 4 * 4)


def test_stim_costs_health_and_is_not_offered_while_it_lasts():
    environment, units = started([{"type": "marine"}], upgrades=["stim"])
    assert "stim" in act(environment, "carry on")
    assert "stim" not in act(environment, "stim")
    assert units["hp"][0] == 30


def test_a_tank_changes_its_type_and_its_actions_with_its_mode():
    environment, units = started([{"type": "tank"}], upgrades=["siege mode"])
    offered = act(environment, "siege", 14)
    assert units["type"][0] == UnitType.Terran_Siege_Tank_Siege_Mode
    assert units["type"][0] in environment.unit_types
    assert offered & {"siege", "unsiege", "move east"} == {"unsiege"}
    assert {"siege", "move east"} <= act(environment, "unsiege", 16)


def test_a_lurker_attacks_only_from_below():
    environment, _ = started([{"type": "lurker"}], "supply depot")
    assert act(environment, "carry on") & {"attack: enemy 0", "burrow", "unburrow"} == {"burrow"}
    assert act(environment, "burrow", 8) == {"carry on", "attack: enemy 0", "unburrow"}


def test_a_spell_needs_energy_and_a_target_that_it_affects():
    storm = "psionic storm: enemy 0"
    environment, units = started([{"type": "high templar", "energy": 80}], upgrades=["psionic storm"])
    assert storm in act(environment, "carry on")
    assert storm not in act(environment, storm, 12)
    assert units["hp"][1] < 120
    environment, _ = started([{"type": "ghost", "energy": 200}], upgrades=["lockdown"])
    assert "lockdown: enemy 0" not in act(environment, "carry on")  # an overlord is no machine


def test_a_shuttle_loads_and_unloads_an_ally():
    environment, units = started([{"type": "shuttle"}, {"type": "reaver"}])
    assert act(environment, "carry on") & {"load: ally 0", "load: ally 1", "unload"} == {"load: ally 1"}
    assert "unload" in act(environment, "load: ally 1", 8)
    assert units["is_loaded"][1]
    assert "unload" not in act(environment, "unload", 6)


def test_an_enemys_energy_is_in_the_state_but_in_no_observation():
    scenario = duel([{"type": "queen", "energy": 125}], [{"type": "queen", "energy": 50}])
    environment = BatchedEnv(scenario, 1, self_play=True, openings=1)
    assert np.allclose(environment.reset(0).observations[0, :, [-12, -6]], [[0.5, 0.2], [0, 0]])
    assert np.allclose(environment.state()[0, :-3].reshape(2, -1)[:, -6], [0.5, 0.2])


def test_many_unpickled_copies_each_keep_their_ground():
    original = BatchedEnv(DEFEAT, 1, openings=1)
    original.reset(0)
    copies = [pickle.loads(pickle.dumps(original)) for _ in range(20)]
    expected = list(play_on(original, 10))[-1]
    for twin in copies[0], pickle.loads(pickle.dumps(copies[1])):
        assert all(map(np.array_equal, expected, list(play_on(twin, 10))[-1]))
