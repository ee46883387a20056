import math

import numpy as np
import pytest

from broodcase.config.scenarios import Scenario
from broodcase.errors import InputError
from broodcase.game.tables import UNITS
from broodcase.game.threats import MAX_LIFE, THREATS
from broodcase.lab.environments.batched import BatchedEnv
from broodcase.lab.environments.kernels import CARRY_ON, FIRST_ATTACK, FIRST_MOVE

BRAWL = Scenario(
    map={"size": [24, 24], "ground": [{"paint": "wall", "circle": [6, 6, 3]}]},
    forces=[
        {"own": [{"type": "marine", "count": [1, 3]}], "enemies": [{"type": "zergling", "count": 2}]},
        {
            "own": [{"type": "dragoon"}],
            "enemies": [{"type": "zealot", "behaviour": "chase"}, {"type": "dark templar", "count": [0, 1]}],
            "own_upgrades": ["singularity charge"],
        },
    ],
    layout={"distance_px": [100, 300]},
    frame_limit=160,
)


def random_steps(environment, count, seed=0):
    rng = np.random.default_rng(seed)
    yield environment.reset(seed)
    for _ in range(count):
        yield environment.step(
            rng.integers(environment.actions, size=(environment.batch.games, environment.agents))
        )


def plain_observation(environment, units, agent):
    """Without the goal and the ground, which have their own test."""
    me, columns = units[agent], range(len(units))
    allies = [c for c in columns if (c < environment.own) == (agent < environment.own)]
    enemies = [c for c in columns if c not in allies]

    def state(unit):
        cooldown = unit["ground_cooldown"] / THREATS.cooldown_frames[unit["type"]].max()
        return [(unit["hp"] + unit["shields"]) / MAX_LIFE[unit["type"]], min(cooldown, 1)]

    def kind(unit):
        return [unit["type"] == each for each in environment.unit_types]

    features, attackable = [*state(me), me["x"] / 768, me["y"] / 768, *kind(me)], []
    for column in [c for c in allies if c != agent] + enemies:
        other = units[column]
        dx, dy = other["x"] - me["x"], other["y"] - me["y"]
        seen = other["exists"] and math.hypot(dx, dy) <= UNITS.sight_px[me["type"]]
        if column in enemies:
            attackable.append(seen := seen and other["is_seen"] and other["is_detected"])
        motion = other["velocity_x"] / 16, other["velocity_y"] / 16
        features += (
            [1, dx / 512, dy / 512, *state(other), *motion, *kind(other)]
            if seen
            else [0] * (7 + len(kind(me)))
        )
    return features, attackable


def test_observations_and_masks_match_a_plain_reference():
    environment = BatchedEnv(BRAWL, 4, self_play=True, openings=16)
    for step in random_steps(environment, 60):
        assert not step.observations[~step.alive].any()
        assert not step.masks[~step.alive][:, CARRY_ON + 1 :].any()
        for game, agent in np.argwhere(step.alive):
            features, attackable = plain_observation(environment, environment.batch.units[game], agent)
            assert np.allclose(np.delete(step.observations[game, agent], np.s_[4:14]), features, atol=1e-6)
            assert step.masks[game, agent, FIRST_ATTACK:][: len(attackable)].tolist() == attackable


def test_rewards_add_up_to_the_margin_and_ended_games_start_again():
    environment = BatchedEnv(BRAWL, 8, openings=16)
    batch, total, full, endings = environment.batch, np.zeros(8), np.zeros((8, 2)), []
    for step in random_steps(environment, 160):
        life = np.add.reduceat((batch.hp + batch.shields) * batch.exists, [0, environment.own], axis=1)
        fresh = batch.number == 0
        full[fresh], total[fresh] = life[fresh], 0
        total += step.rewards
        assert np.allclose(total, (life / full) @ [1, -1], atol=1e-4)
        assert (step.terminated == (life == 0).any(axis=1)).all()
        assert batch.number.max() <= 160
        endings.append([step.terminated.sum(), step.truncated.sum()])
    assert np.sum(endings) >= 24
    assert np.sum(endings, axis=0).all()


def test_walking_to_the_observed_goal_earns_targets():
    environment = BatchedEnv("target-approximation", 4, step_frames=4, openings=4)
    step, total = environment.reset(0), 0
    assert step.observations[:, 0, 6:14].all()
    while not step.truncated.any():
        bearing = np.arctan2(step.observations[..., 5], step.observations[..., 4])
        step = environment.step(FIRST_MOVE + np.rint(bearing / (np.pi / 4)).astype(int) % 8)
        total += step.rewards
    assert (total >= 10).all()
    while step.observations[:, 0, 6].any():  # due east, until the arena ends
        step = environment.step(np.full((4, 1), FIRST_MOVE))
        assert not step.truncated.any()


def test_an_attack_falls_on_the_enemy_that_it_names():
    forces = [
        {"own": [{"type": "dragoon"}], "enemies": [{"type": "overlord", "count": 2, "behaviour": "hold"}]}
    ]
    environment = BatchedEnv(Scenario(forces=forces, layout={"distance_px": 100}), 2, openings=1)
    environment.reset(0)
    for _ in range(12):
        environment.step([[FIRST_ATTACK], [FIRST_ATTACK + 1]])
    assert environment.batch.hp[:, 1:].argmin(axis=1).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("own", "enemy", "offered"),
    [
        ("zealot", "overlord", False),
        ("zealot", "drone", True),
        ("dragoon", "overlord", True),
        ("overlord", "drone", False),
    ],
)
def test_the_mask_offers_only_attacks_that_the_unit_has_a_weapon_for(own, enemy, offered):
    forces = [{"own": [{"type": own}], "enemies": [{"type": enemy, "behaviour": "hold"}]}]
    environment = BatchedEnv(Scenario(forces=forces, layout={"distance_px": 150}), 1, openings=1)
    environment.reset(0)
    assert environment.step([[CARRY_ON]]).masks[0, 0, FIRST_ATTACK] == offered


def test_a_building_is_offered_no_moves():
    forces = [{"own": [{"type": "zealot"}], "enemies": [{"type": "sunken"}]}]
    masks = BatchedEnv(Scenario(forces=forces), 1, self_play=True, openings=1).reset(0).masks
    assert masks[0, :, FIRST_MOVE].tolist() == [True, False]


def test_a_scripted_enemy_chases_what_it_can_hit():
    own = [{"type": "overlord", "count": 2}, {"type": "drone"}]
    forces = [{"own": own, "enemies": [{"type": "zealot", "behaviour": "chase"}]}]
    environment = BatchedEnv(Scenario(forces=forces, layout={"distance_px": 150}), 1, openings=1)
    environment.reset(0)
    for _ in range(6):
        environment.step([[CARRY_ON] * 3])
    assert environment.batch.order_target[0, 3] == 2


@pytest.mark.parametrize("actions", [[[0]], [[0.5] * 3], [[-1] * 3], [[99] * 3]])
def test_bad_actions_are_refused(actions):
    environment = BatchedEnv(BRAWL, 1, openings=1)
    environment.reset(0)
    with pytest.raises(InputError, match="actions must be"):
        environment.step(actions)


@pytest.mark.filterwarnings("ignore:No agents present")  # a draw may leave places empty
@pytest.mark.parametrize(
    ("scenario", "self_play"),
    [(BRAWL, False), (BRAWL, True), ("combined", False), ("4-dragoons-v-6-zealots", False)],
)
def test_pettingzoos_api_and_seed_tests_pass(scenario, self_play):
    checks = pytest.importorskip("pettingzoo.test")
    from broodcase.lab.environments.parallel import ScenarioEnv

    environment = ScenarioEnv(scenario, self_play=self_play)
    checks.parallel_api_test(environment, num_cycles=200)
    checks.parallel_seed_test(lambda: ScenarioEnv(scenario, self_play=self_play), num_cycles=200)
    observations, _ = environment.reset(seed=1)
    while environment.agents:
        assert all(
            environment.observation_space(agent).contains(seen) for agent, seen in observations.items()
        )
        observations, *_ = environment.step(
            {a: environment.action_space(a).sample() for a in environment.agents}
        )
