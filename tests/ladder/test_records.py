import json

from broodcase.ladder.records import KEPT_MATCHES, Records
from broodcase.replays.trace import read_trace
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


def test_numbers_go_on_from_the_read_folder_and_come_round(tmp_path):
    (tmp_path / "matches.txt").write_text(f"{KEPT_MATCHES + 3}\r\n")
    record_match(Records(tmp_path / "write", tmp_path))
    assert {path.name for path in tmp_path.glob("write/*")} == {"match-03.log", "match-03.npz", "matches.txt"}


def test_a_folder_that_cannot_be_written_costs_only_the_records(tmp_path):
    (tmp_path / "write").write_text("a file")
    (tmp_path / "matches.txt").write_bytes(b"\xff")
    record_match(Records(tmp_path / "write", tmp_path))
    assert (tmp_path / "write").read_text() == "a file"
