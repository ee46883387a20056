import json

import pytest

from broodcase.cbr.folders import Folders
from broodcase.engine.match import Match
from broodcase.game.commands import move
from broodcase.game.ids import Race
from broodcase.lab.maps import load_map
from broodcase.ladder import records as records_module
from broodcase.ladder.records import Records
from broodcase.replays.recorder import Recorder
from broodcase.replays.trace import read_trace
from scripts.ladders import Aiide, Basil
from tests.bwapi.staging import MATCH, Walker, staged_frame


def record_match(records):
    records.open_log(MATCH, seed=7)
    agent = records.tracing(Walker())
    agent.step(staged_frame())
    agent.finish(True)
    records.close({"won": True})


def test_a_match_leaves_a_log_and_a_trace(tmp_path):
    records = Records(tmp_path)
    record_match(records)
    record_match(records)
    opening, result = (tmp_path / "match-00.log").read_text(encoding="utf-8").splitlines()
    assert f"Zerg v 'rival' (Terran) on '{MATCH.map.name}'" in opening
    assert json.loads(result.partition("Result: ")[2]) == {"won": True}
    assert read_trace(tmp_path / "match-01.npz").header.won is True


def test_writers_that_share_a_folder_take_different_numbers(tmp_path, monkeypatch):
    record_match(Records(tmp_path))
    monkeypatch.setattr(Folders, "series", lambda *_: [])  # as if both had looked before either wrote
    record_match(Records(tmp_path))
    assert sorted(path.stem for path in tmp_path.glob("*.npz")) == ["match-00", "match-01"]


@pytest.mark.parametrize(("kind", "round_size"), [(Basil, 1), (Aiide, 5)])
def test_on_a_ladder_no_record_overwrites_another_and_old_ones_give_up_their_space(
    tmp_path, monkeypatch, kind, round_size
):
    monkeypatch.setitem(records_module.KEPT_BYTES, ".npz", 20_000)
    ladder = kind(tmp_path / "bot")
    for match in range(20):
        ladder.set_up(game := tmp_path / str(match))
        record_match(Records(game / "bwapi-data/write", game / "bwapi-data/read"))
        ladder.collect(game)
        if (match + 1) % round_size == 0:
            ladder.end_round()
    assert len([path for path in ladder.home.glob("read/*.log") if path.stat().st_size]) == 20
    traces = sorted(ladder.home.glob("read/*.npz"))
    assert all(read_trace(path).header.won for path in traces[-round_size:])
    assert sum(path.stat().st_size for path in traces[:-round_size]) <= 20_000


def test_a_trace_is_thinned_until_it_fits_and_still_opens(tmp_path):
    recorder, match = Recorder(Walker(), "walker"), Match(load_map("close"), (Race.Protoss, Race.Zerg))
    for _ in range(300):
        match.command(0, [move(int(match.frame(0).mine.workers.id[0]), 900, 900)])
        recorder.step(match.frame(0))
        match.step(8)
    whole = recorder.trace()
    limit = (len(whole.packed()) + len(whole.thinned(1000).packed())) // 2
    (tmp_path / "thin.npz").write_bytes(packed := whole.packed(limit))
    thin = read_trace(tmp_path / "thin.npz")
    assert len(packed) <= limit
    assert 1 < len(thin.samples) < len(whole.samples)
    for sample, frame in enumerate(thin.samples["frame"]):
        kept, all_ = (
            t.sightings[t.sightings["sample"] == i] for t, i in ((thin, sample), (whole, frame // 8))
        )
        assert kept["x"].tolist() == all_["x"].tolist() != []
    assert whole.packed(100) is None


def test_a_folder_that_cannot_be_written_costs_only_the_records(tmp_path):
    (tmp_path / "write").write_text("a file")
    record_match(Records(tmp_path / "write", tmp_path))
    assert (tmp_path / "write").read_text() == "a file"
