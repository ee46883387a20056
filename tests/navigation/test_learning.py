from dataclasses import replace

import numpy as np
import pytest

from broodcase.navigation import presets
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.exploration import chances
from broodcase.navigation.learning import Learner
from broodcase.navigation.recall import Description
from broodcase.navigation.rewards import Ledger
from broodcase.navigation.settings import Reward
from broodcase.navigation.shots import Shots
from broodcase.navigation.stance import Stance
from broodcase.navigation.steerers import steerer_for
from tests.navigation.scenes import FIRST_ENEMY, KEYS, KITING_V1, side, sight

PAPER = replace(presets.paper(enemies=False, targets=True), threshold=1)
UNIT = np.array([0])


def learner_of(settings):
    return Learner(NavigationCases(settings), 1, np.random.default_rng(0))


def choose(learner, cell, allowed=(1, 1, 1, 1), frame=0):
    description = Description(np.array([[cell]], np.uint8), np.zeros((0, 4, 1), np.uint8))
    return int(learner.choose(UNIT, frame, description, np.array(allowed, bool)[:, None])[0][0])


def test_the_paper_preset_is_plain_one_step_q_learning():
    learner, rng, plain = learner_of(PAPER), np.random.default_rng(1), {}
    learner.progress, last = 0.0, None
    for _ in range(300):
        cell = int(rng.integers(5))
        action, row = choose(learner, cell), plain.setdefault(cell, [0.0] * 4)
        if last:
            values, tried, reward = last
            values[tried] += 0.05 * (reward + 0.3 * max(row) - values[tried])
        learner.learn()
        last = row, action, float(rng.normal(cell * action, 1))
        learner.credit(UNIT, np.array(last[2:]))
    assert learner.base.values == pytest.approx(np.ravel(list(plain.values())), abs=1e-4)


def test_a_blocked_move_is_punished_and_another_chosen():
    learner = learner_of(PAPER)
    assert {choose(learner, 0, allowed=(0, 0, 1, 0)) for _ in range(5)} == {2}
    assert learner.base.values[2] == 0
    assert learner.base.values.min() == pytest.approx(-50 * 0.05)


@pytest.mark.parametrize(("final", "learned"), [(True, [0.25 * 0.5**3, 0.5 * 0.5, 1]), (False, [0, 0, 0])])
def test_a_last_reward_reaches_back_along_the_trace_unless_the_game_was_cut_off(final, learned):
    learner = learner_of(replace(PAPER, trace=0.5, discount=0.5, discount_frames=3, rate=1))
    actions = [choose(learner, cell, frame=frame) for cell, frame in enumerate((0, 6, 9))]
    learner.credit(UNIT, np.array([1.0]))
    learner.end(UNIT, final)
    learner.learn()
    assert learner.base.values.reshape(3, 4)[range(3), actions] == pytest.approx(learned)


def test_r_max_tries_every_action_until_it_is_known():
    learner = learner_of(replace(PAPER, exploration="r-max", known_visits=3))
    for _ in range(12):
        choose(learner, 0)
        learner.credit(UNIT, np.array([1.0]))
        learner.end(UNIT, final=True)
        learner.learn()
    assert learner.base.visits.tolist() == [3] * 4


@pytest.mark.parametrize(
    ("changes", "progress", "expected"),
    [
        ({}, 0, [0.3, 0.4, 0.3, 0]),
        ({}, 1, [0, 1, 0, 0]),
        ({"exploration": "softmax", "temperature": (3, 1)}, 1, [1 / 6, 4 / 6, 1 / 6, 0]),
    ],
)
def test_exploration_falls_with_progress(changes, progress, expected):
    values, allowed = np.log([[1], [4], [1], [99]]), np.array([[1], [1], [1], [0]], bool)
    assert chances(values, allowed, replace(PAPER, **changes), progress)[:, 0] == pytest.approx(expected)


def test_damage_is_credited_to_those_who_shot_and_a_death_to_the_dead():
    ledger = Ledger(Reward(damage_taken=1, damage_dealt=2, death=0.5, kill=1), KEYS)
    own, enemy, shots = [("dragoon", 0, 0)] * 3, [("zergling", 99, 0)], Shots(KEYS)
    fired = side(own, 0, cooldown=[28, 28, 0], life=[180, 170, 0])
    for seen in (
        sight(side(own, 0, target=[FIRST_ENEMY] * 3), side(enemy, FIRST_ENEMY, life=[5])),
        sight(fired, side(enemy, FIRST_ENEMY, life=[0]), 6, dead=[2, FIRST_ENEMY]),
    ):
        keys, rewards = ledger.settle(seen, shots.see(seen))
    assert dict(zip(keys, rewards, strict=True)) == pytest.approx({0: 40, 1: 30, 2: -270})


@pytest.mark.parametrize(("stance", "reward"), [(Stance.RETREAT, 94), (Stance.HOLD, 34), (Stance.ENGAGE, -6)])
def test_progress_counts_by_stance_and_towards_the_goal_that_the_unit_had(stance, reward):
    ledger, far = Ledger(Reward(progress=1, time=1), KEYS), [("marine", 0, 0)]
    ledger.settle(sight([("vulture", 1300, 1000)], far, stance=stance))
    assert ledger.settle(sight([("vulture", 1400, 1000)], far, 6, goal=(0, 0)))[1] == pytest.approx([reward])


@pytest.mark.parametrize("base", ["fighting", KITING_V1])
def test_a_dragoon_gets_no_order_while_its_shot_could_be_cancelled(base):
    navigator = steerer_for(NavigationCases.load(base), KEYS, np.random.default_rng(0))
    decisions = []
    for frame, cooldown in ((0, 0), (6, 28), (12, 22)):
        seen = sight(side([("dragoon", 1000, 1000)], 0, cooldown=[cooldown]), [("zealot", 1150, 1000)], frame)
        navigator.observe(seen)
        navigator.act(seen)
        decisions.append(navigator.retrievals)
    assert decisions == [1, 1, 2]
