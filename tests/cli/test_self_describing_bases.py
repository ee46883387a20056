import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from broodcase import RELEASE
from broodcase.builds.cases import BuildCases, BuildChoice, Game, GameState
from broodcase.builds.item_counts import starting
from broodcase.config.loading import shipped_names
from broodcase.config.scenarios import load_scenario
from broodcase.game.ids import Race
from broodcase.game.names import item_named
from broodcase.lab.training.origins import record_run, recorded_scenario
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.tactical import TacticalCases
from broodcase.navigation.tactical_situation import FEATURES

OLD_BASE = Path(__file__).parents[1] / "navigation" / "navigation-v1.npz"


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def test_a_base_replays_its_scenario_after_the_files_are_gone(cli, tmp_path):
    (tmp_path / "pit.yaml").write_text("size: [20, 20]\nground: [{paint: wall, circle: [10, 10, 2]}]")
    forces = "[{own: [{type: vulture}], enemies: [{type: zealot}], stances: [hold]}]"
    (tmp_path / "duel.yaml").write_text(f"map: pit.yaml\nforces: {forces}\nframe_limit: 200")
    trained = json.loads(
        cli("train", "duel.yaml", "--games", 2, "--score-games", 3, "--seed", 7, "--json").out
    )
    for name in "pit.yaml", "duel.yaml":
        (tmp_path / name).unlink()
    replayed = json.loads(cli("replay", "duel.npz", "--games", 3, "--seed", 7, "--json").out)
    assert (replayed["scenario"], replayed["score_mean"]) == ("duel", trained["score_mean"])
    (summary,) = json.loads(cli("inspect", "duel.npz", "--json").out)
    assert summary["trained_on"] == [{"scenario": "duel", "seed": 7, "release": RELEASE}]


@pytest.mark.parametrize("name", shipped_names("scenarios"))
def test_every_shipped_scenario_is_recorded_whole(name):
    scenario = load_scenario(name)
    base = NavigationCases.load("avoiding")
    record_run(base, scenario, 0)
    stored = recorded_scenario(NavigationCases.from_archive(base.to_archive()))
    assert stored.model_copy(update={"learner": scenario.learner, "reward": scenario.reward}) == scenario


def test_without_a_recorded_scenario_one_must_be_named(cli):
    assert "navigation-v1.npz: does not record its scenario" in cli("replay", OLD_BASE).err
    assert "name a case base or a --scenario" in cli("replay", "--policy", "kite").err


@pytest.mark.parametrize("base", ["fighting", "navigating", OLD_BASE], ids=["fighting", "navigating", "old"])
def test_inspect_gives_levels_in_words(cli, tmp_path, base):
    text = cli("inspect", base, "--csv", "cases.csv", "--plot", "cases.png").out
    assert "{" not in text
    assert max(map(len, text.splitlines()[1:])) <= 110
    rows = list(csv.DictReader((tmp_path / "cases.csv").read_text().splitlines()))
    cells = {cell for row in rows for cell in list(row.values())[5:]}
    assert not any(cell.isdigit() or cell.startswith("level") for cell in cells)


@pytest.mark.parametrize(
    ("base", "options"),
    [("fighting", "dragoon-mirror"), ("navigating", "guarded-pillars"), ("tactical", None)],
)
def test_a_base_does_not_differ_from_itself(cli, tmp_path, base, options):
    if options:
        text = (
            load_scenario(options)
            .model_copy(update={"frame_limit": 150})
            .model_dump_json(exclude_defaults=True)
        )
        (tmp_path / "short.yaml").write_text(text)
    options = ("--scenario", "short.yaml", "--games", 2) if options else ()
    result = json.loads(cli("cases", "diff", base, base, *options, "--json").out)
    assert result["decisions"] > 50
    assert (result["share"], result["differences"]) == (0, [])


def test_diff_finds_the_situations_in_which_a_fighter_was_changed(cli, tmp_path):
    base = NavigationCases.load("fighting")
    partition = next(p for p in base.partitions if p.facet.solves == "stand" and "cooldown" in p.attributes)
    cooling = partition.descriptions[partition.columns.index(("cooldown", 0))] > 0
    base.values[partition.slots[cooling]] += 1000
    base.save(tmp_path / "stands.npz")
    outcome = cli(
        "cases", "diff", "fighting", "stands.npz", "--scenario", "dragoon-mirror", "--games", 1, "--json"
    )
    differences = json.loads(outcome.out)["differences"]
    assert {each["second"] for each in differences} == {"stand"}
    assert "cooldown" in {trait["trait"] for each in differences for trait in each["most_often"]}


def test_diff_says_what_each_build_order_base_makes(cli, tmp_path):
    own = starting(Race.Zerg)
    for name in "drone", "spawning pool":
        choice = BuildChoice(0, GameState(own, own, Race.Zerg, 4000), item_named(name))
        BuildCases.of_game(Game(Race.Zerg, Race.Zerg, True, name), [choice]).save(tmp_path / f"{name[0]}.npz")
    text = cli("cases", "diff", "d.npz", "s.npz").out
    assert "act differently in 100.0% of 2 decisions" in text
    assert "first: Drone; second: Spawning Pool" in text
    assert "holds tactical cases, not build-order cases" in cli("cases", "diff", "d.npz", "tactical").err
    assert "would have no effect" in cli("cases", "diff", "d.npz", "s.npz", "--games", 3).err


def test_diff_places_a_change_of_tactics(cli, tmp_path):
    features = np.zeros((60, len(FEATURES)), np.float32)
    features[:20, list(FEATURES).index("uphill")] = 1
    engaging, visits = np.tile(np.float32([1, 0, 0]), (60, 1)), np.ones((60, 3), np.float32)
    base = TacticalCases(features, engaging, visits, np.ones(len(FEATURES), np.float32))
    base.save(tmp_path / "bold.npz")
    uphill = features.any(axis=1, keepdims=True)
    replace(base, q_values=base.q_values + uphill * np.float32([0, 0, 9])).save(tmp_path / "shy.npz")
    first, *_ = json.loads(cli("cases", "diff", "bold.npz", "shy.npz", "--json").out)["differences"]
    assert (first["second"], first["most_often"][0]["trait"]) == ("retreat", "uphill")
    assert (first["share"], first["most_often"][0]["share"]) == (pytest.approx(1 / 3), 1)
