"""A user's own attributes, similarity measures, rewards and policies."""

import json

import numpy as np
import pytest

from broodcase.config.scenarios import Scenario
from broodcase.lab.training import lessons
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.memory import FightMemory
from broodcase.navigation.fighting.results import TeamLedger

MINE = """
from pathlib import Path
import numpy as np
from broodcase.lab.training.baselines import SimpleScript
from broodcase.navigation.orders import NO_ORDERS, Orders

Path("ran").touch()

class Parity:
    names = "even", "odd"
    def measure(self, situation):
        return situation.key % 2

class Eastward:
    of, edges, unit = "faced move", (-0.5, 0.5), "of east"
    def measure(self, maps):
        return maps.east + 0 * maps.actors.key

class Scalar(Parity):
    def measure(self, situation):
        return 1

class Broken(Parity):
    def measure(self, situation):
        return situation.no_such_thing

class Level(Parity):
    edges = (1, 2)

class Exact:
    def similarity(self, first, second, levels):
        return float(first == second)

class Distance:
    def similarity(self, first, second, levels):
        return abs(first - second)

class GoEast:
    before = 0
    def reward(self, sight, frames):
        x = sight.own.x[:, 0]
        gone, self.before = x - self.before, x
        return gone * (abs(gone) < 40) / 10

class Idle(SimpleScript):
    def act(self, sight):
        return NO_ORDERS

class Cheat(SimpleScript):
    def act(self, sight):
        return Orders(10, sight.enemy.key.ravel(), -1, 0, 0)
"""
FIGHT = (
    "forces: [{own: [{type: dragoon, count: 2}], enemies: [{type: zealot, count: 2}]}]\nframe_limit: 150\n"
)
WALK = "forces: [{own: [{type: vulture}]}]\nscore: survival\nframe_limit: 150\n"
PARITY = "learner: {attributes: {parity: mine.py:%s}, more_facets: {step: ['parity, angle']}}"


@pytest.fixture
def train(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(MINE)

    def run(text, *options, games=4):
        (tmp_path / "mine.yaml").write_text(text)
        return cli(
            "train",
            "mine.yaml",
            "--games",
            games,
            "--score-games",
            2,
            "--out",
            "out.npz",
            "--force",
            *options,
        )

    return run


def test_a_base_needs_its_attribute_to_play_but_not_to_be_read(train, cli, tmp_path):
    assert train(FIGHT + PARITY % "Parity").code == 0
    assert cli("replay", "out.npz", "--scenario", "mine.yaml", "--games", 2).code == 0
    (tmp_path / "ran").unlink()
    (tmp_path / "bot.yaml").write_text("micro: {cases: out.npz}")
    for command in ("replay", "out.npz"), ("play", "--config", "bot.yaml"):
        assert (
            "out.npz: the case base needs a user's own attribute 'parity', from 'mine.py:Parity'"
            in cli(*command).err
        )
    assert "mine.py:Parity" in cli("inspect", "out.npz", "--csv", "out.csv").out
    assert ",odd" in (tmp_path / "out.csv").read_text()
    assert cli("cases", "merge", "out.npz", "--out", "merged.npz").code == 0
    assert not (tmp_path / "ran").exists()


def test_an_attribute_whose_levels_have_changed_is_refused(train, cli, tmp_path):
    train(FIGHT + PARITY % "Parity")
    (tmp_path / "mine.py").write_text(MINE.replace('"odd"', '"odd", "other"'))
    assert "had other levels" in cli("replay", "out.npz", "--scenario", "mine.yaml").err


def test_a_users_attribute_and_reward_are_what_is_learned(train, cli, tmp_path):
    facets = "{faced move: [east], situation: []}"
    learner = f"{{attributes: {{east: mine.py:Eastward}}, facets: {facets}, batch_steps: 256}}"
    assert train(f"{WALK}learner: {learner}\nreward: {{extra: mine.py:GoEast}}", games=40).code == 0
    base = NavigationCases.read("out.npz")
    (partition,) = base.partitions
    (levels,), values, _ = base.cases_of(partition)
    assert levels[values[:, 0].argsort()].tolist() == [0, 1, 2]
    assert "over 0.5 of east" in cli("inspect", "out.npz").out
    (tmp_path / "first.npz").write_bytes((tmp_path / "out.npz").read_bytes())
    assert "needs a user's own reward" in train(f"{WALK}learner: {learner}", "--from", "first.npz").err


def test_a_similarity_measure_is_stored_and_needs_no_code_afterwards(train, cli, tmp_path):
    train(FIGHT + "learner: {similarities: {cooldown: mine.py:Exact}}")
    (tmp_path / "mine.py").unlink()
    partition = next(
        each for each in NavigationCases.load("out.npz").partitions if "cooldown" in each.attributes
    )
    assert np.unique(partition.attributes["cooldown"].unlikeness).tolist() == [0, 1]
    assert cli("replay", "out.npz", "--games", 2).code == 0


@pytest.mark.parametrize(
    ("section", "message"),
    [
        (PARITY % "Scalar", "mine.py:Scalar.measure gave the shape ()"),
        (PARITY % "Broken", "mine.py:25: AttributeError"),
        (PARITY % "Level", "needs either `edges`"),
        (PARITY % "Exact", "mine.py:Exact has no method measure"),
        (PARITY % "Eastward", "choose from unit, attack, step"),
        (PARITY % "Party", "did you mean 'Parity'"),
        ("learner: {attributes: {parity: mine.py:Parity}}", "no facet names it"),
        ("learner: {attributes: {health: mine.py:Parity}}", "'health' already"),
        ("learner: {similarities: {cooldown: mine.py:Distance}}", "must be from 0 to 1"),
        ("learner: {facets: {step: [helth]}}", "did you mean 'health'"),
        ("learner: {facets: {moves: [health]}}", "unknown kind of action 'moves'"),
        ("learner: {facets: {stand: [angle]}}", "'angle' describes a candidate to step"),
    ],
)
def test_a_fault_is_one_line_that_names_the_scenario(train, section, message):
    outcome = train(FIGHT + section)
    assert outcome.code == 1
    assert "broodcase: mine.yaml" in outcome.err
    assert message in outcome.err


def test_new_facets_are_refused_for_a_base_that_has_its_own(train):
    assert (
        "has facets of its own"
        in train(FIGHT + "learner: {facets: {stand: [health]}}", "--from", "fighting").err
    )


def test_a_policy_plays_and_cannot_order_the_enemy(train, cli, tmp_path):
    (tmp_path / "walk.yaml").write_text(FIGHT)
    replay = "replay", "--scenario", "walk.yaml", "--games", 2, "--json", "--policy"
    assert json.loads(cli(*replay, "mine.py:Idle").out)["games"] == 2
    assert "not its own" in cli(*replay, "mine.py:Cheat").err


def test_type_weights_decide_whom_the_learner_is_rewarded_for_hurting():
    enemies = [{"type": "overlord", "behaviour": "hold"}, {"type": "supply depot", "behaviour": "hold"}]
    forces = [{"own": [{"type": "zealot"}], "enemies": enemies}]  # it can hurt only the depot
    totals = []
    for weights in {"overlord": 0}, {"supply depot": 0}:
        scenario = Scenario(forces=forces, frame_limit=200, layout={"distance_px": 100}, type_weights=weights)
        ledger, memory = TeamLedger(scenario.settings().reward, 4, 1), FightMemory(4)

        def watch(field, *_, ledger=ledger, memory=memory):
            ledger.settle(field.sight, memory)

        lessons.score("attack-move", scenario, 1, 0, watch=watch)
        totals.append(ledger.result(0))
    assert totals[0] > 0.05
    assert totals[1] <= 0  # only the cost of time
