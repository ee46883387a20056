from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.cbr.archive import reading
from broodcase.errors import InputError
from broodcase.replays import recorder
from broodcase.replays.trace import read_trace
from broodcase.viewer.page import write_page
from tests.replays.staged import HERO, staged_trace

FIXTURE = Path(__file__).parents[1] / "fixtures/trace-v1.npz"


@pytest.mark.parametrize("stored", [False, True], ids=["saved now", "version 1"])
def test_a_trace_holds_what_was_seen_and_decided(tmp_path, stored):
    staged_trace().save(tmp_path / "now.npz")
    trace = read_trace(FIXTURE if stored else tmp_path / "now.npz")
    assert (trace.header.name, trace.header.won, trace.map.starts[0]) == ("us", True, (7, 7))
    assert trace.samples[["frame", "minerals"]][-1].item() == (160, 210)
    hero = trace.sightings[trace.sightings["id"] == HERO]
    assert (hero["sample"].tolist(), set(hero["x"])) == (list(range(21)), {1408})
    assert np.unpackbits(trace.visible[3]).reshape(88, 72)[43:45, 0].tolist() == [1, 0]
    assert trace.gone.tolist() == [(40, 0)]
    assert trace.moves["q_values"][0].tolist() == [1.5, -np.inf, -2.25]
    assert [trace.header.labels[label] for label in trace.recalls["generalized"][:2]] == ["buildings", ""]


def test_a_long_match_is_thinned_evenly(monkeypatch):
    monkeypatch.setattr(recorder, "MAX_SIGHTINGS", 400)
    monkeypatch.setattr(recorder, "MAX_MOVES", 60)
    trace = staged_trace(frames=4000)
    assert len(trace.sightings) <= 408
    assert len(trace.moves) <= 63
    for frames in trace.samples["frame"], np.unique(trace.moves["frame"]):
        assert np.diff(frames, prepend=0, append=4000).max() <= 2 * np.median(np.diff(frames))


@given(st.data())
def test_a_tampered_trace_is_refused_or_shown(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "tampered.npz"
    with reading(FIXTURE) as archive:
        name = data.draw(st.sampled_from(sorted(archive.arrays)))
    array = archive.arrays[name].copy()
    array.view(np.uint8).reshape(-1)[data.draw(st.integers(0, array.nbytes - 1))] = data.draw(
        st.integers(0, 255)
    )
    array = data.draw(
        st.sampled_from([array, array[:0], array[1:], array[None], np.zeros(array.shape), np.int32(1)])
    )
    replace(archive, arrays={**archive.arrays, name: array}).save(path)
    with suppress(InputError):
        write_page([read_trace(path)], path.with_suffix(".html"))
        assert "</html>" in path.with_suffix(".html").read_text(encoding="utf-8")
