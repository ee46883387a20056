import gzip
import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.builds.item_counts import PREREQUISITES, starting
from broodcase.game.ids import Order, Race
from broodcase.game.items import ITEMS, UNIT_ITEMS
from broodcase.game.names import item_named
from broodcase.game.tables import RACES
from broodcase.replays.actions import PAYLOAD_BYTES, Op
from broodcase.replays.economy import LARVA_FRAMES
from broodcase.replays.recovery import recover
from broodcase.replays.rep import parse_replay, read_replay
from tests.replays.writing import Script, rep, stream_of

P, T, Z = Race.Protoss, Race.Terran, Race.Zerg


def recovered(script, race):
    replay = parse_replay(rep(stream_of(script), [race]))
    return recover(replay, replay.players[0])


def frames_of(name, script, race):
    return [frame for frame, item in recovered(script, race).made if item is item_named(name)]


def assert_possible(order, race):
    """Prerequisites are finished first, and no depot makes workers faster than it can."""
    worker, depot = (UNIT_ITEMS[unit] for unit in RACES[race][:2])
    ready = {ITEMS[index]: 0 for index in starting(race).nonzero()[0]}
    depots, workers = [0], 0
    for frame, item in order.made:
        assert all(ready.get(needed, frame + 1) <= frame for needed in PREREQUISITES[item]), (frame, item)
        ready.setdefault(item, frame + item.frames)
        if item is depot:
            depots.append(frame + item.frames)
        elif item is worker:
            workers += 1
            period = LARVA_FRAMES if race == Z else worker.frames
            assert workers <= 2 * (race == Z) + sum(
                1 + (frame - at) // period for at in depots if at <= frame
            )


def test_a_held_key_makes_only_what_time_money_and_supply_allow():
    script = Script()
    for frame in range(0, 3000, 4):
        script.make(frame, "probe", 1)
    frames = frames_of("probe", script, P)
    assert len(frames) == 5  # the supply is 9
    assert frames[0] == 0
    assert 300 <= frames[1] < 400


def test_an_order_without_the_money_is_dropped():
    script = Script().make(5, "scv", 1).make(90, "scv", 1).make(100, "scv", 1).make(110, "scv", 1)
    assert frames_of("scv", script.make(900, "scv", 1), T) == [5, 900]


def test_a_hotkey_recalls_its_building():
    script = (
        Script()
        .workers(P, 4)
        .build(1300, "pylon", 2, 0)
        .build(2000, "gateway", 2, 5)
        .build(2600, "gateway", 2, 10)
    )
    script.act(3000, Op.HOTKEY, b"\0\4", [7]).act(3001, Op.HOTKEY, b"\0\5", [8])
    script.act(4000, Op.HOTKEY, b"\1\4").make(4001, "zealot").act(4100, Op.HOTKEY, b"\1\5").make(
        4101, "zealot"
    )
    script.act(4200, Op.HOTKEY, b"\1\4").make(4201, "zealot")
    assert frames_of("zealot", script, P) == [4001, 4101, 4601]


def test_of_three_larvae_with_money_for_one_the_others_morph_when_picked_again():
    script = (
        Script().make(5, "drone", 1, 2, 3).make(9, "drone").make(400, "drone", 2, 3).make(640, "drone", 3)
    )
    assert frames_of("drone", script.make(900, "drone", 4), Z) == [5, 400, 640, 900]


def test_several_larvae_morph_on_one_click_and_no_more_than_there_are():
    script = Script().make(2000, "drone", 1, 2, 3, 4, 5)
    for frame in range(2001, 2005):
        script.make(frame, "drone")
    assert frames_of("drone", script, Z) == [2000] * 3 + [2000 + LARVA_FRAMES]


def test_a_site_that_is_built_on_again_had_failed():
    script = (
        Script()
        .workers(P)
        .build(1700, "pylon", 2, 10)
        .build(1900, "pylon", 3, 11)
        .build(2400, "pylon", 3, 13)
    )
    assert frames_of("pylon", script, P) == [1900, 2400]


def test_a_builder_that_is_called_off_built_nothing_unless_a_later_order_needs_it():
    script = Script().workers(T).build(2000, "barracks", 2, 10).act(2020, Op.STOP, b"\0")
    script.build(2100, "supply depot", 3, 30).act(2110, Op.STOP, b"\1")  # queued
    assert frames_of("barracks", script, T) == []
    assert frames_of("supply depot", script, T) == [2100]
    assert frames_of("barracks", script.make(3400, "marine", 9), T) == [2000]


def test_a_landing_is_no_building():
    script = (
        Script()
        .workers(T)
        .build(2000, "barracks", 2, 10)
        .build(4000, "barracks", 9, 40, order=Order.BuildingLand)
    )
    assert frames_of("barracks", script, T) == [2000]


def test_research_counts_once_and_an_upgrade_by_levels():
    script = Script().workers(P).build(1600, "assimilator", 2, 0).build(2100, "forge", 2, 10)
    for frame in (3500, 3504, 3900):
        script.make(frame, "ground weapons", 9)
    assert frames_of("ground weapons", script, P) == [3900]
    script.build(4000, "gateway", 2, 20).build(5000, "cybernetics core", 2, 30).build(6000, "citadel", 2, 40)
    script.build(7000, "templar archives", 2, 50).make(8100, "ground weapons", 9)
    assert frames_of("ground weapons 2", script, P) == [8100]


@pytest.mark.parametrize(
    ("race", "order", "cancel", "tag"),
    [
        (P, lambda script: script.build(2000, "gateway", 2, 10), Op.CANCEL_BUILD, 77),
        (Z, lambda script: script.build(2000, "spawning pool", 100, 10), Op.CANCEL_MORPH, 100),
        (Z, lambda script: script.build(2000, "extractor", 100, 10), Op.CANCEL_MORPH, 77),
        (Z, lambda script: script.make(2000, "overlord", 50), Op.CANCEL_MORPH, 50),
        (T, lambda script: script.make(2000, "scv", 1), Op.CANCEL_TRAIN, 1),
    ],
)
def test_what_is_cancelled_was_not_made(race, order, cancel, tag):
    script = order(Script().workers(race))
    assert recovered(script, race).made[-1].frame == 2000
    script.act(2200, cancel, bytes(int(PAYLOAD_BYTES[cancel])), [tag])
    assert recovered(script, race).made == recovered(Script().workers(race), race).made


def test_the_order_ends_at_a_missing_prerequisite():
    order = recovered(
        Script().workers(P).build(2000, "cybernetics core", 2, 10).build(2500, "pylon", 2, 20), P
    )
    assert (order.end_frame, len(order.made)) == (2000, 5)
    assert "no Protoss_Gateway" in order.end_cause


def test_the_order_ends_on_a_map_with_more_money():
    script = Script().workers(P)
    for number in range(6):
        script.build(600 + 50 * number, "nexus", 2, 10 * number)
    order = recovered(script, P)
    assert "more is spent" in order.end_cause
    assert order.end_frame <= 650


def test_the_order_ends_when_the_supply_shows_heavy_losses():
    script = Script().workers(P).build(2000, "gateway", 2, 10)
    for frame in range(4400, 12000, 620):
        script.make(frame, "zealot", 9)
    order = recovered(script, P)
    assert "died" in order.end_cause
    assert Counter(item for _, item in order.made)[item_named("zealot")] == 3


def test_a_flood_of_orders_ends_the_build_order():
    script = Script().workers(Z)
    script.blocks += Script().make(3000, "drone", *range(12)).blocks * 10_000
    order = recovered(script, Z)
    assert (order.end_frame, len(order.made)) == (3000, 5)


@given(st.sampled_from([P, T, Z]), st.data())
def test_any_clicking_gives_a_possible_build_order(race, data):
    items = sorted((item for item in ITEMS if item.race == race), key=lambda item: len(PREREQUISITES[item]))
    what = st.sampled_from(items[:12]) | st.sampled_from(items) | st.sampled_from(sorted(set(Op) - {Op.CHAT}))
    script, frame = Script().workers(race), 0
    for wait, thing, tag in data.draw(
        st.lists(st.tuples(st.integers(0, 700), what, st.integers(1, 6)), max_size=50)
    ):
        frame += wait
        if isinstance(thing, Op):
            script.act(frame, thing, bytes(int(PAYLOAD_BYTES[thing])), [tag])
        elif thing.is_building and (thing.is_placed or race == T):
            script.build(frame, thing.name, tag, wait % 40)
        else:
            script.make(frame, thing.name, tag)
    assert_possible(recovered(script, race), race)


def test_public_replays_agree_with_screp_and_give_possible_build_orders(shared):
    folder = shared / "replays"
    for record in map(json.loads, gzip.decompress((folder / "expected.jsonl.gz").read_bytes()).splitlines()):
        replay = read_replay(folder / record["file"])
        assert list(replay.map_size) == record["map_size"]
        assert (len(replay.actions), replay.last_command_frame) == (
            record["commands"],
            record["last_command_frame"],
        )
        players = sorted((player["slot"], player["race"]) for player in record["players"])
        assert [(player.slot, player.race.name) for player in replay.players] == players
        assert replay.is_duel == (record["class"] == "1v1")
        for player in replay.contestants:
            order = recover(replay, player)
            assert_possible(order, player.race)
            assert len(order.made) >= 8 or not replay.is_duel
        if replay.is_duel and record["winner_team"] is not None:
            teams = {player["slot"]: player["team"] for player in record["players"]}
            assert teams[replay.winner.slot] == record["winner_team"]


def test_two_templar_merge_into_one_archon_however_often_the_key_is_pressed():
    script = Script().workers(P, 4)
    for number, name in enumerate(
        ["pylon", "assimilator", "gateway", "cybernetics_core", "citadel_of_adun", "templar_archives"]
    ):
        script.build(1500 + 950 * number, name, 2, 5 * number)
    script.make(7300, "high_templar", 7).make(7600, "high_templar", 7)
    script.act(8900, Op.MERGE_ARCHON, tags=[20, 21]).act(8910, Op.MERGE_ARCHON, tags=[21, 20])
    assert frames_of("archon", script, P) == [8900]
