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
    assert "focus fire" in (tmp_path / "a.html").read_text(encoding="utf-8")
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
        (["replay", "--scenario", "combined", "--policy", "kite"], "unknown policy"),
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
