import struct
import tracemalloc
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.errors import InputError
from broodcase.game.ids import Race
from broodcase.replays import actions
from broodcase.replays.actions import ENTRY_BYTES, PAYLOAD_BYTES, Op, split_actions
from broodcase.replays.rep import MAX_FILE_BYTES, parse_replay, read_replay
from tests.replays.writing import GENERATIONS, Script, duel, rep, section, stream_of

QUIT, DEFEAT, VICTORY, DRAW, DROPPED = 1, 2, 3, 5, 6


@pytest.mark.parametrize("generation", GENERATIONS)
def test_every_generation_reads(generation):
    replay = parse_replay(duel(generation))
    assert [(player.slot, player.race) for player in replay.players] == [(3, Race.Protoss), (4, Race.Zerg)]
    assert (replay.map_size, replay.last_command_frame, len(replay.actions)) == ((128, 96), 4000, 31)
    assert replay.winner.slot == 3


@pytest.mark.parametrize("generation", GENERATIONS)
def test_commands_span_chunks(generation):
    script = Script()
    for frame in range(700):
        script.make(frame, "probe", 1)
    assert len(parse_replay(rep(stream_of(script), generation=generation)).actions) == 1401


def test_the_map_corrects_a_size_that_is_not_standard_and_may_be_damaged():
    data = rep(b"", game_map=b"VER \2\0\0\0\0\0DIM \4\0\0\0" + struct.pack("<HH", 130, 96) + bytes(99))
    assert parse_replay(data).map_size == (130, 96)
    assert parse_replay(data[:-20] + b"\xff" * 20).map_size == (128, 96)


@pytest.mark.parametrize(
    ("events", "slot"),
    [
        ([], None),
        ([(0, Op.LEAVE)], 4),
        ([(2, Op.LEAVE), (1, Op.LEAVE), (0, Op.LEAVE)], 3),
        ([(0, Op.CHAT)], 4),  # its maker left first, so no leaving is recorded
        ([(0, Op.CHAT), (1, Op.LEAVE)], 3),
        ([(2, Op.CHAT)], None),
    ],
)
def test_the_winner_is_who_stayed_and_an_observer_does_not_count(events, slot):
    scripts = [Script(0).workers(Race.Terran), Script(1).workers(Race.Terran), Script(2)]
    for number, (player, op) in enumerate(events):
        scripts[player].act(5000 + number, op, bytes(int(PAYLOAD_BYTES[op])))
    replay = parse_replay(rep(stream_of(*scripts), [Race.Terran] * 3))
    assert replay.is_duel
    assert (replay.winner and replay.winner.slot) == slot


@pytest.mark.parametrize(
    ("leavings", "slot"),
    [
        ([(0, VICTORY)], 3),
        ([(0, VICTORY), (1, DEFEAT)], 3),
        ([(0, QUIT), (1, DEFEAT)], 3),
        ([(1, DEFEAT), (0, VICTORY)], 3),
        ([(0, DROPPED)], 4),
        ([(0, DRAW), (1, DRAW)], None),
        ([(2, VICTORY), (0, QUIT)], 4),
    ],
)
def test_the_reason_for_leaving_counts_before_the_order(leavings, slot):
    scripts = [Script(0).workers(Race.Terran), Script(1).workers(Race.Terran), Script(2)]
    for number, (player, reason) in enumerate(leavings):
        scripts[player].act(5000 + number, Op.LEAVE, bytes([reason]))
    replay = parse_replay(rep(stream_of(*scripts), [Race.Terran] * 3))
    assert (replay.winner and replay.winner.slot) == slot


@pytest.mark.parametrize(("op", "payload"), [(0x70, bytes(4)), (Op.TRAIN, b"\1")], ids=["new", "shorter"])
def test_a_command_that_a_patch_has_changed_is_reported_and_gives_no_cases(cli, tmp_path, op, payload):
    winner = Script(0).workers(Race.Protoss).act(900, op, payload)
    loser = Script(1).workers(Race.Zerg).act(4000, Op.LEAVE, bytes([QUIT]))
    (path := tmp_path / "patched.rep").write_bytes(rep(stream_of(winner, loser)))
    inspected = cli("inspect", path)
    imported = cli("cases", "import", path, "--out", tmp_path / "cases.npz", "--jobs", 1)
    assert (inspected.code, imported.code, (tmp_path / "cases.npz").exists()) == (0, 1, False)
    for result in inspected, imported:
        assert "patched.rep: commands are missing from 1 of its frames" in result.err
        assert f"0x{op:02x}" in result.err


def plain_split(blocks):
    found = []
    data = b"".join(struct.pack("<iB", frame, len(body)) + body for frame, body in blocks)
    padded, end = data + bytes(9), 0
    for frame, body in blocks:
        at, end = end + 5, end + 5 + len(body)
        while at < end and PAYLOAD_BYTES[op := padded[at + 1]] >= 0:
            found.append((frame, padded[at], op, at + 2))
            at += 2 + PAYLOAD_BYTES[op] + ENTRY_BYTES[op] * padded[at + 2]
    return data, found


BODIES = st.lists(st.sampled_from([0, 1, 2, 255, *Op]), max_size=60).map(bytes)


@given(st.lists(st.tuples(st.integers(-5, 99999), BODIES), max_size=8))
def test_splitting_all_blocks_at_once_equals_walking_them(blocks):
    data, expected = plain_split(blocks)
    split = split_actions(data)
    assert list(zip(split.frame, split.player, split.op, split.payload, strict=True)) == expected


@given(st.sampled_from(GENERATIONS), st.data())
def test_a_file_cut_anywhere_is_refused(generation, data):
    whole = duel(generation)
    with pytest.raises(InputError):
        parse_replay(whole[: data.draw(st.integers(0, len(whole) - 1))])


@given(st.sampled_from(GENERATIONS), st.data())
def test_a_changed_byte_is_refused_or_changes_nothing(generation, data):
    whole = duel(generation)
    damaged = bytearray(whole)
    damaged[data.draw(st.integers(0, len(whole) - 1))] ^= data.draw(st.integers(1, 255))
    with suppress(InputError):
        replay, original = parse_replay(bytes(damaged)), parse_replay(whole)
        assert (replay.players, replay.actions.data) == (original.players, original.actions.data)


@pytest.mark.parametrize("stream", [b"\1", b"\1\0\0\0\x09ab"])
def test_commands_that_stop_inside_a_block_are_refused(stream):
    with pytest.raises(InputError, match="middle of a frame"):
        parse_replay(rep(stream))


def test_a_chunk_that_swells_is_not_unpacked():
    bomb = zlib.compress(bytes(15_000_000))
    data = section(b"reRS", "1.18") + struct.pack("<III", 0, 1, len(bomb)) + bomb
    tracemalloc.start()
    with pytest.raises(InputError, match="wrong size"):
        parse_replay(data)
    assert tracemalloc.get_traced_memory()[1] < 1_000_000
    tracemalloc.stop()


def test_sizes_beyond_the_limits_are_refused(tmp_path, monkeypatch):
    no_sections = rep(b"", game_map=b"")[:-32]
    with pytest.raises(InputError, match="command section is larger than 4 MB"):
        parse_replay(no_sections + section(b"\xff" * 4, "1.21"))
    path = tmp_path / "huge.rep"
    path.write_bytes(duel() + bytes(MAX_FILE_BYTES))
    with pytest.raises(InputError, match=r"huge\.rep: larger than 8 MB"):
        read_replay(path)
    monkeypatch.setattr(actions, "MAX_ACTIONS", 30)
    with pytest.raises(InputError, match="more than 30 commands"):
        parse_replay(duel())
