import numpy as np

from scripts.time_trips import relative_errors


def test_trips_among_cliffs_and_ramps_take_as_long_as_on_openbw(shared):
    errors = np.abs(np.concatenate(list(relative_errors(shared / "maps").values())))
    assert len(errors) > 450
    assert np.median(errors) < 0.05
    assert errors.max() < 0.5  # so every unit arrives
