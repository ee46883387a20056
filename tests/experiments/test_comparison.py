"""The comparison of timings must be able to fail."""

import pytest

from broodcase.experiments.fidelity.comparison import run_for_run


@pytest.mark.parametrize(
    ("ours", "recorded", "agrees"),
    [
        ([11, 12, 10], [10, 10, 10], True),
        ([10, 10, 13], [10, 10, 10], False),
        ([10, 10, 30], [10, 10, 10], False),
        ([16, 10, 12], [10, 16, 12], True),
        ([19, 20, 19], [10, 16, 12], False),
        ([30, 5, 15], [2, 20, 27], True),
        ([30, 27, 20], [2, 20, 27], False),
    ],
)
def test_one_good_seed_does_not_excuse_the_others(ours, recorded, agrees):
    assert run_for_run("timing", "case", ours, recorded, 2).agrees == agrees
