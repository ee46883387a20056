import csv
import json

import numpy as np
import pytest

from broodcase.lab.intervals import half_width

FIGHT = """
forces:
  - own: [{type: dragoon, count: 2}]
    enemies: [{type: zealot, count: 2}]
frame_limit: 150
"""
SMALL = "--games", 3, "--score-games", 3, "--jobs", 1


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fight.yaml").write_text(FIGHT)


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_a_study_writes_what_train_and_replay_would_give(cli, tmp_path):
    options = "--vary", "learner.period_frames=12", "--baselines", "attack-move,fighting", "--runs", 2
    learner, varied, script, shipped = json.loads(cli("study", "fight.yaml", *options, *SMALL, "--json").out)
    assert [row["policy"] for row in (varied, shipped)] == ["learner.period_frames=12", "shipped fighting"]
    trained = json.loads(cli("train", "fight.yaml", *SMALL[:4], "--seed", 1, "--json").out)
    assert learner["run_means"][1] == trained["score_mean"] != varied["run_means"][1]
    gains = np.subtract(script["run_means"], learner["run_means"])
    assert (script["difference_mean"], script["difference_ci95"]) == (gains.mean(), half_width(gains))

    out = tmp_path / "fight-study"
    replayed = cli("replay", out / "bases" / "1-learner-seed-1.npz", "--games", 3, "--seed", 1, "--json")
    assert json.loads(replayed.out)["score_mean"] == trained["score_mean"]
    assert [float(row["score_mean"]) for row in rows_of(out / "runs.csv")[:2]] == learner["run_means"]
    assert float(rows_of(out / "summary.csv")[0]["score_ci95"]) == half_width(learner["run_means"])
    assert len(rows_of(out / "training.csv")) == len(rows_of(out / "curves.csv")) == 2 * 2 * 3
    assert learner["checkpoints"]["score"][-1] == learner["score_mean"]
    assert f"{script['score_mean']:.2f} +/- {script['score_ci95']:.2f}" in (out / "table.md").read_text()
    assert (out / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert "already exists" in cli("study", "fight.yaml", *SMALL).err


def test_a_variants_name_stays_text_and_inside_the_folder(cli, tmp_path):
    (tmp_path / "fight.yaml").write_text(FIGHT + "study: {variants: {'=../$x$|<b>': {}}, baselines: []}")
    table = cli("study", "fight.yaml", "--runs", 1, *SMALL, "--out", "out").out
    assert r"| =../$x$\|\<b> |" in table
    assert rows_of(tmp_path / "out" / "summary.csv")[1]["policy"] == "'=../$x$|<b>"
    assert len(list((tmp_path / "out" / "bases").iterdir())) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--vary", "learner.rate"], "write a key and its values"),
        (["--vary", "learner.rait=1"], "did you mean 'rate'"),
        (["--vary", "learner.rate=7"], "less than or equal to 1"),
        (["--vary", "preset=paper"], "variant 'preset=paper': the paper's learner has no attacks"),
        (["--baselines", "atack-move"], "did you mean 'attack-move'"),
        (["--baselines", "kite,kite"], "two entrants are called 'kite'"),
        (["--baselines", "gone.npz"], "gone.npz: No such file"),
        (["--baselines", "gone.py:Policy"], "gone.py: no such file"),
    ],
)
def test_a_bad_entrant_is_refused_before_anything_runs(cli, tmp_path, options, message):
    outcome = cli("study", "fight.yaml", *options)
    assert message in outcome.err
    assert "Running" not in outcome.err
    assert not (tmp_path / "fight-study").exists()
