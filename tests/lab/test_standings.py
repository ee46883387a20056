import numpy as np
import pytest

from broodcase.lab.intervals import paired_interval
from broodcase.lab.standings import paired


def outcomes(*results):
    return [{"opponent": "a", "map": "m", "seed": seed, "won": won} for seed, won in enumerate(results)]


def test_only_whole_pairs_count_and_an_undecided_match_is_half_a_point():
    figures = paired(outcomes(True, True, True, False, None, False, True, None, False))
    assert [figures[key] for key in ("pairs", "won", "split", "lost")] == [4, 2, 1, 1]
    assert figures["score"] == (1 + 0.5 + 0.25 + 0.75) / 4
    assert paired(outcomes(True)) is None


@pytest.mark.parametrize("chances", [(0.5, 0.5), (0.95, 0.15), (0.9, 0.95)])
def test_the_interval_holds_the_true_score_in_95_of_100_runs(chances):
    runs = (np.random.default_rng(0).random((1000, 16, 2)) < chances).mean(axis=2)
    held = [low <= np.mean(chances) <= high for low, high in map(paired_interval, runs)]
    assert np.mean(held) > 0.93
