from dataclasses import replace

import pytest

from tests.replays.staged import staged_trace


def moved(trace):
    """The same match but for where this player's units went, after the first sample."""
    sightings = trace.sightings.copy()
    sightings["x"][(sightings["sample"] > 0) & (sightings["player"] == trace.header.player)] += 9
    return replace(trace, sightings=sightings)


@pytest.mark.parametrize(
    ("other", "difference"),
    [
        (lambda: staged_trace(1), None),
        (lambda: staged_trace(0), "start in the same place"),
        (lambda: staged_trace(1, frames=1600), "the other at 1,600"),
        (lambda: moved(staged_trace(1)), "where the other had none"),
    ],
)
def test_view_takes_only_the_two_sides_of_one_match(cli, tmp_path, other, difference):
    staged_trace(0).save(tmp_path / "a.npz")
    other().save(tmp_path / "b.npz")
    result = cli("view", tmp_path / "a.npz", tmp_path / "b.npz")
    assert (tmp_path / "a.html").exists() == (difference is None)
    assert difference is None or difference in result.err
