"""Scenarios with units that need more than a place: lurkers, bunkers, reavers, miners and heroes."""

import numpy as np
import pytest
from pydantic import ValidationError

from broodcase.config.scenarios import Scenario
from broodcase.game.ids import Order, UnitType
from broodcase.lab.environments.batched import BatchedEnv
from tests.lab.test_casting import history


def against(*enemies, own="zealot", count=1, **more):
    return Scenario(forces=[{"own": [{"type": own, "count": count}], "enemies": enemies}], **more)


def test_six_lurkers_kill_a_zealot():
    last = history(against({"type": "lurker", "count": 6}), games=1)[-1, 0]
    assert last["exists"][:7].tolist() == [False] + [True] * 6


def test_a_bunker_holds_four_marines_as_in_a_battle():
    scenario = against({"type": "bunker"}, count=2, frame_limit=200)
    units = history(scenario, games=1)[:, 0]
    assert (units["type"][0, 3:7] == UnitType.Terran_Marine).all()
    assert units["is_loaded"][:, 3:7].all()
    assert units["shields"][-1, :2].sum() < units["shields"][0, :2].sum()
    environment = BatchedEnv(scenario, 1, openings=1)
    environment.reset(0)
    assert environment.batch.is_loaded.sum() == 4


def test_a_group_starts_with_the_ammunition_that_it_is_given():
    scenario = against({"type": "reaver", "ammo": 2}, {"type": "reaver"}, frame_limit=6)
    assert history(scenario, games=1)[0, 0, 1:3]["ammo"].tolist() == [2, 5]


@pytest.mark.parametrize(
    ("worker", "depot"), [("probe", "nexus"), ("drone", "hatchery"), ("scv", "command center")]
)
def test_workers_mine(worker, depot):
    miners = {"type": worker, "count": 6, "behaviour": "mine"}
    scenario = against({"type": depot}, miners, own="observer", frame_limit=900)
    orders = history(scenario)[:, :, 2:8]["order"]
    deliveries = (orders[:-1] == Order.ReturnMinerals) & (orders[1:] != Order.ReturnMinerals)
    assert np.all(deliveries.sum(axis=0) >= 2)


@pytest.mark.parametrize("enemies", [[{"type": "probe"}], [{"type": "zealot"}, {"type": "nexus"}]])
def test_mining_needs_workers_and_a_depot(enemies):
    with pytest.raises(ValidationError, match="is for workers"):
        against(enemies[0] | {"behaviour": "mine"}, *enemies[1:])


def test_a_hero_in_rare_forces_is_refused_before_training(cli, tmp_path):
    path = tmp_path / "rare.yaml"
    path.write_text(
        "forces: [{own: [{type: zealot}], enemies: [{type: marine}], weight: 1000},"
        " {own: [{type: zealot}], enemies: [{type: Hero_Gantrithor}]}]"
    )
    outcome = cli("train", path, "--games", 1, "--out", tmp_path / "base.cases")
    assert "rare.yaml: the embedded engine does not model Hero_Gantrithor" in outcome.err
