import csv
import json
import shutil
import signal

import pytest

from broodcase.lab.training import lessons
from broodcase.navigation.cases import NavigationCases
from broodcase.shipped import SHIPPED_BASES
from tests.bwapi.staging import private_table
from tests.cli.test_connect import serve

BRAWL = "forces: [{own: [{type: dragoon, count: 2}], enemies: [{type: zealot}]}]\nframe_limit: 120\n"


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "brawl.yaml").write_text(BRAWL)


def train(cli, *options):
    return cli("train", "brawl.yaml", "--games", 8, "--score-games", 3, "--json", *options)


def test_trains_scores_and_never_overwrites_unasked(cli, tmp_path):
    first, second = (json.loads(train(cli).out) for _ in range(2))
    assert (first["file"], second["file"]) == ("brawl.npz", "brawl-2.npz")
    assert first["score_mean"] == second["score_mean"]
    assert {"score_ci95", "cases", "coverage", "seconds", "win_rate"} < set(first)
    assert "already exists" in train(cli, "--out", "brawl.npz").err


def test_two_runs_that_start_together_write_two_files(cli, monkeypatch, tmp_path):
    def overtaken(*arguments, whole=lessons.train):
        monkeypatch.setattr(lessons, "train", whole)
        train(cli, "--seed", 1)  # before this run has saved anything
        yield from whole(*arguments)

    monkeypatch.setattr(lessons, "train", overtaken)
    train(cli)
    assert [NavigationCases.load(path).games for path in tmp_path.glob("*.npz")] == [8, 8]


def test_a_run_that_saves_nothing_leaves_no_file(cli, tmp_path):
    (tmp_path / "brawl.yaml").write_text(BRAWL + "layout: {shape: scattered, distance_px: 8000}")
    assert "do not fit" in train(cli).err
    assert not list(tmp_path.glob("*.npz"))


def test_a_run_from_another_base_takes_the_scenarios_reward_and_learner(cli, tmp_path):
    train(cli)
    (tmp_path / "brawl.yaml").write_text(BRAWL + "reward: {damage_taken: 7}\nlearner: {rate: 0.002}")
    assert train(cli, "--from", "brawl.npz", "--out", "next.npz").code == 0
    settings = NavigationCases.load(tmp_path / "next.npz").settings
    assert (settings.reward.damage_taken, settings.rate, settings.reward.kill) == (7, 0.002, 0.25)
    assert "begun with another rate, damage_taken" in train(cli, "--out", "brawl.npz", "--resume").err


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("learner: {weights: {enemy map: 1}}", [], "learner.weights would have no effect"),
        ("learner: {epsilon: [0.5, 0]}", [], "learner.epsilon would have no effect"),
        (
            "learner: {exploration: r-max, temperature: [2, 1]}",
            [],
            "learner.temperature would have no effect",
        ),
        (
            "score: survival\nlearner: {trace: 0.5}",
            ["--preset", "paper"],
            "learner.trace would have no effect",
        ),
        ("score: survival\nreward: {damage_dealt: 1}", [], "reward.damage_dealt would have no effect"),
        ("reward: {death: 1, damage_taken: 0}", [], "reward.death would have no effect"),
        ("reward: {progress: 1}", [], "reward.progress would have no effect"),
        ("paper_games: 5", [], "paper_games would have no effect"),
        ("layout: {shape: scattered, enemies_at_px: [99, 99]}", [], "enemies_at_px would have no effect"),
        ("layout: {distance_px: 99, enemies_at_px: [99, 99]}", [], "distance_px would have no effect"),
        ("learner: {advance_value: 9}", ["--from", "fighting"], "advance_value would have no effect"),
        ("", ["--from", "fighting", "--preset", "paper"], "--preset paper needs a new base"),
        ("score: targets\ntargets: {}", ["--from", "avoiding"], "cannot learn to reach one"),
    ],
)
def test_a_setting_that_would_do_nothing_is_refused(cli, tmp_path, text, options, message):
    (tmp_path / "brawl.yaml").write_text(BRAWL + text)
    result = train(cli, *options)
    assert result.err.startswith("broodcase: brawl.yaml:")
    assert message in result.err


def test_the_exploration_option_wins_over_the_scenario(cli, tmp_path):
    (tmp_path / "brawl.yaml").write_text(BRAWL + "learner: {temperature: [2, 1], epsilon: [0.5, 0]}")
    assert train(cli, "--exploration", "epsilon-greedy").code == 0
    assert NavigationCases.load(tmp_path / "brawl.npz").settings.exploration == "epsilon-greedy"


def test_ctrl_c_keeps_what_was_learned_and_resume_goes_on(cli, monkeypatch, tmp_path):
    def interrupted(*arguments, whole=lessons.train):
        for outcomes in whole(*arguments):
            if outcomes:
                signal.raise_signal(signal.SIGINT)
            yield outcomes

    with monkeypatch.context() as patch:
        patch.setattr(lessons, "train", interrupted)
        stopped = train(cli, "--out", "run.npz", "--games", 32)
    assert (stopped.code, NavigationCases.load(tmp_path / "run.npz").games) == (130, 8)
    assert "--out run.npz --resume" in stopped.err
    assert json.loads(train(cli, "--out", "run.npz", "--resume", "--games", 32).out)["games_trained"] == 32


def test_a_run_that_diverges_stops_and_leaves_a_base_that_opens(cli, tmp_path):
    wild = "learner: {rate: 1, discount: 1, trace: 1, replays: 100, batch_steps: 64}\n"
    (tmp_path / "brawl.yaml").write_text(BRAWL.replace("120", "600") + wild)
    shutil.copyfile(SHIPPED_BASES["fighting"], tmp_path / "run.npz")
    outcome = train(cli, "--out", "run.npz", "--force", "--games", 200)
    assert outcome.code == 1
    assert "brawl.yaml: the values grew without bound" in outcome.err
    assert len(NavigationCases.load(tmp_path / "run.npz"))


@pytest.mark.filterwarnings("error")
def test_a_temperature_next_to_zero_trains_as_a_greedy_learner(cli, tmp_path):
    (tmp_path / "brawl.yaml").write_text(BRAWL + "learner: {temperature: [1.0e-45, 1.0e-45]}\n")
    assert json.loads(train(cli).out)["games_trained"] == 8


def test_replays_inspects_and_merges_without_changing_the_file(cli, tmp_path):
    trained = json.loads(train(cli).out)
    train(cli, "--seed", 1)
    before = (tmp_path / "brawl.npz").read_bytes()
    replayed = cli(
        "replay", "brawl.npz", "--scenario", "brawl.yaml", "--games", 3, "--html", "a.html", "--json"
    )
    assert json.loads(replayed.out)["score_mean"] == trained["score_mean"]
    assert "hits left" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert cli("inspect", "brawl.npz", "--csv", "a.csv", "--plot", "a.svg").code == 0
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert len({(row["facet"], row["case"]) for row in rows}) == trained["cases"]
    merged = json.loads(cli("cases", "merge", "brawl.npz", "brawl-2.npz", "--out", "both.npz", "--json").out)
    assert merged["games_trained"] == 16
    assert merged["cases"] > trained["cases"]
    assert (tmp_path / "brawl.npz").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "combind"], "did you mean 'combined'"),
        (["train", "brawl.yaml", "--preset", "paper"], "has no attacks"),
        (["train", "brawl.yaml", "--resume"], "--resume needs --out"),
        (["replay", "--scenario", "combined", "--policy", "kyte"], "unknown policy"),
        (["replay", "brawl.yaml", "--scenario", "combined"], "brawl.yaml: damaged"),
        (["experiment", "navigation", "--out", "curves.txt"], "unknown picture format"),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, message):
    outcome = cli(*arguments)
    assert (outcome.code, outcome.out) == (1, "")
    assert message in outcome.err


def test_the_experiment_reports_each_entrant_and_draws_its_curves(cli, tmp_path):
    options = "--studies", "damage-avoidance", "--runs", 1, "--games", 2, "--score-games", 2, "--jobs", 1
    rows = json.loads(cli("experiment", "navigation", *options, "--out", "curves.svg", "--json").out)
    assert [row["policy"] for row in rows] == ["paper 35%", "paper 55%", "paper 75%", "random"]
    assert rows[0]["cases"] < rows[2]["cases"]
    assert "damage-avoidance: coverage" in (tmp_path / "curves.svg").read_text(encoding="utf-8")


def test_trains_through_bwapi_on_the_units_that_the_map_gives(cli, tmp_path):
    table = private_table()
    with serve(table, "--map", "close", "--games", 1, "--frames", 600):
        outcome = cli(
            "train", "target-approximation", "--bwapi", "--table", table, "--games", 1, "--out", "live.npz"
        )
    base = NavigationCases.load(tmp_path / "live.npz")
    assert (outcome.code, base.games) == (0, 1)
    assert base.visits.max() > 50
    assert base.values.any()
