import json

import pytest

from broodcase.experiments.bench import terrain
from broodcase.experiments.bench.rows import Row


@pytest.fixture
def rows(monkeypatch):
    rows = [
        Row("a rate", 300, "steps/s", "P", 100),
        Row("a cost", 2, "ms", "Q", 8),
        Row("alone", 1, "ms", "R"),
    ]
    monkeypatch.setattr(terrain, "run", lambda: rows)


@pytest.mark.usefixtures("rows")
def test_a_ratio_above_one_is_faster_and_an_absent_peer_is_named(cli):
    assert [row["ratio"] for row in json.loads(cli("bench", "Terrain", "--json").out)] == [3, 4, None]
    assert "R is not installed" in cli("bench", "terrain").out


def test_a_misspelt_suite_is_refused_before_any_runs(cli):
    outcome = cli("bench", "terrain", "terain")
    assert (outcome.code, outcome.out) == (1, "")
    assert "did you mean 'terrain'" in outcome.err
