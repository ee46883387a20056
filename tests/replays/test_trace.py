from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.cbr.archive import reading
from broodcase.errors import InputError
from broodcase.game.decisions import Fate
from broodcase.replays import decision_logs, recorder
from broodcase.replays.trace import read_trace
from broodcase.viewer.page import write_page
from tests.replays.staged import HERO, staged_trace

FIXTURES = {version: Path(__file__).parents[1] / f"fixtures/trace-v{version}.npz" for version in (1, 2)}


def spelled(trace, column):
    return [trace.header.labels[label] for label in column]


def opened(version, folder):
    if version is None:
        staged_trace().save(folder / "now.npz")
    return read_trace(FIXTURES.get(version, folder / "now.npz"))


@pytest.mark.parametrize("version", [None, 1, 2])
def test_a_trace_holds_what_was_seen(tmp_path, version):
    trace = opened(version, tmp_path)
    assert (trace.header.name, trace.header.won, trace.map.starts[0]) == ("us", True, (7, 7))
    assert trace.samples[["frame", "minerals"]][-1].item() == (160, 210)
    hero = trace.sightings[trace.sightings["id"] == HERO]
    assert (hero["sample"].tolist(), set(hero["x"])) == (list(range(21)), {1408})
    assert np.unpackbits(trace.visible[3]).reshape(88, 72)[43:45, 0].tolist() == [1, 0]
    assert trace.gone.tolist() == [(40, 0)]
    assert trace.candidates["value"][:3].tolist() == [1.5, -np.inf, -2.25]
    assert spelled(trace, trace.recalls["generalized"][:2]) == ["buildings", ""]


@pytest.mark.parametrize("version", [None, 2])
def test_a_trace_holds_the_reasons_for_what_was_decided(tmp_path, version):
    trace = opened(version, tmp_path)
    assert trace.candidates["terms"][:3].tolist() == [2, 0, 2]
    attack = trace.terms[trace.rows_of("candidates", 2, "terms")]
    assert attack["share"].tolist() == [-2.5, 0.25]
    assert trace.cases["number"][attack["case"]].tolist() == [9, -1]
    assert spelled(trace, trace.cases["contents"][attack["case"]]) == ["pace: words", "words"]
    assert trace.builds["fate"][:3].tolist() == [Fate.BEGUN, Fate.DISCARDED, Fate.ORDERED]
    assert trace.builds[["ordered_frame", "settled_frame"]][:3].tolist() == [(1, 4), (-1, 2), (3, -1)]
    assert spelled(trace, trace.squads["stance"]) == ["retreat"] * 21
    assert trace.members["id"][trace.rows_of("squads", 20, "members")].tolist() == [HERO, HERO + 2, HERO + 4]


def test_nothing_of_a_version_1_trace_is_lost_even_when_it_is_saved_again(tmp_path):
    with reading(FIXTURES[1]) as archive:
        moves, recalls, old = archive.arrays["moves"], archive.arrays["recalls"], archive.settings["header"]
    read_trace(FIXTURES[1]).save(tmp_path / "again.npz")
    trace = read_trace(tmp_path / "again.npz")
    assert trace.header.from_version_1
    assert (
        trace.unit_decisions[["frame", "id", "chosen"]].tolist() == moves[["frame", "id", "chosen"]].tolist()
    )
    assert spelled(trace, trace.candidates["label"]) == old["actions"] * len(moves)
    for now, then in (
        (trace.candidates["value"], moves["q_values"]),
        (trace.spots["level"], moves["influence"]),
        (trace.readings["peak"], moves["peaks"]),
        (trace.cases["number"][trace.terms["case"]], moves["cases"][:, :2]),
        (trace.terms["similarity"], moves["similarities"][:, :2]),
        (trace.builds["frame"].repeat(trace.builds["recalls"]), recalls["frame"]),
        *((trace.recalls[column], recalls[column]) for column in ("case", "distance", "weight")),
    ):
        assert now.tolist() == then.ravel().tolist() != []
    assert spelled(trace, trace.builds["item"]) == ["Protoss_Gateway"] * 3


def test_a_long_match_is_thinned_evenly(monkeypatch):
    monkeypatch.setattr(recorder, "MAX_SIGHTINGS", 400)
    monkeypatch.setattr(decision_logs, "MAX_TERMS", 3000)
    trace = staged_trace(frames=4000)
    assert len(trace.sightings) <= 408
    assert len(trace.terms) + len(trace.spots) <= 3000 + 3 * 53
    for frames in trace.samples["frame"], np.unique(trace.unit_decisions["frame"]):
        assert np.diff(frames, prepend=0, append=4000).max() <= 2 * np.median(np.diff(frames))


@given(st.integers(1, 30), st.integers(0, 4000))
def test_thinning_keeps_every_order_and_the_reasons_of_what_is_left(tmp_path_factory, step, max_terms):
    whole, path = read_trace(FIXTURES[2]), tmp_path_factory.getbasetemp() / "thin.npz"
    whole.with_fewer_unit_decisions(max_terms).thinned(step).save(path)
    thin = read_trace(path)
    assert spelled(thin, thin.builds["item"]) == spelled(whole, whole.builds["item"])
    assert thin.cases["number"][thin.terms["case"]].tolist() == [41, 7, 9, -1] * len(thin.unit_decisions)
    assert len(thin.terms) + len(thin.spots) <= max_terms + 3 * 53
    assert thin.squads["sample"].tolist() == list(range(len(thin.samples)))


@pytest.mark.parametrize("version", FIXTURES)
@given(st.data())
def test_a_tampered_trace_is_refused_or_shown(tmp_path_factory, version, data):
    path = tmp_path_factory.getbasetemp() / "tampered.npz"
    with reading(FIXTURES[version]) as archive:
        name = data.draw(st.sampled_from(sorted(name for name, each in archive.arrays.items() if each.size)))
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
