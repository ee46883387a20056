from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from broodcase.bot.bot import Bot
from broodcase.bwapi.client import play_games
from broodcase.bwapi.layout import map_fields
from broodcase.bwapi.link import connect
from broodcase.bwapi.listener import listen
from broodcase.bwapi.writer import FrameWriter
from broodcase.config.bot import scripted
from broodcase.config.maps import MapConfig, generate
from broodcase.engine.match import Match
from broodcase.engine.server import serve_match
from broodcase.game.commands import move
from broodcase.game.geometry import centre_of
from broodcase.game.ids import Order, Race, UnitType
from broodcase.lab.maps import load_map
from tests.bwapi.staging import Walker, private_table, serving, staged_memory, unused_pid


def host(match, frame_limit, results, watch=id):
    return serving(
        lambda link, _: results.append(serve_match(link, match, Bot(scripted("idle")), frame_limit, watch))
    )


def test_a_client_sees_the_engines_own_frames_and_its_orders_are_obeyed():
    game_map = load_map("close")
    match = Match(game_map, (Race.Zerg, Race.Terran), starts=game_map.starts)
    home, away = (centre_of(UnitType.Zerg_Hatchery, start) for start in game_map.starts)
    scout = match.spawn(UnitType.Zerg_Mutalisk, 0, away.x, away.y - 500 if away.y > 600 else away.y + 500)
    served, results, enemies = [], [], {}

    class Scout(Walker):
        def step(self, frame):
            original = served[-1]
            assert (frame.number, frame.player[:4]) == (original.number, original.player[:4])
            for field in "id", "type", "player", "x", "y", "hp", "order", "is_completed":
                assert np.array_equal(getattr(frame.units, field), getattr(original.units, field))
            for field in "events", "visible", "explored", "creep":
                assert np.array_equal(getattr(frame, field), getattr(original, field))
            enemies.update(dict.fromkeys(frame.enemy.id.tolist()))
            return {0: [move(scout, *away)], 90: [move(scout, *home)]}.get(frame.number, [])

    with host(match, 250, results, served.append) as link:
        (game,) = play_games(link, Scout)
    assert (game.won, results, len(served)) == (None, [None], 250)
    assert len(enemies) == 5
    rows = map_fields(link.memory)["units"][list(enemies)][["exists", "player", "type", "x", "y", "order"]]
    assert set(rows.tolist()) == {
        (False, game.match.neutral_id, UnitType.Unknown, 32000, 32064, Order.Unknown)
    }


@pytest.mark.parametrize("loser", [0, 1])
def test_both_sides_learn_who_won(loser):
    match, results = Match(load_map("close"), (Race.Protoss, Race.Terran)), []
    depot = int(Match(load_map("close"), (Race.Protoss, Race.Terran)).frame(loser).mine.buildings.id[0])
    with host(match, 500, results, lambda frame: frame.number == 5 and match.kill(depot)) as link:
        (game,) = play_games(link, Walker)
    assert game.won is results[0] is bool(loser)


def test_a_judge_can_end_the_match_early():
    match, results = Match(load_map("close"), (Race.Protoss, Race.Terran)), []

    def script(link, _):
        def judge(frames):
            return 0 if frames[0].number == 6 else None

        results.append(serve_match(link, match, Walker(), 500, side=1, judge=judge))

    with serving(script) as link:
        (game,) = play_games(link, Walker)
    assert (results, game.won, match.number) == ([False], False, 7)


def test_a_client_that_leaves_has_lost():
    match, results = Match(load_map("close"), (Race.Protoss, Race.Terran)), []
    with host(match, 500, results) as link:
        list(play_games(link, Walker, frame_limit=3))
    assert (results, match.number) == ([False], 4)


def test_a_client_whose_opponent_disconnects_has_won():
    match, results = Match(load_map("close"), (Race.Protoss, Race.Terran)), []
    table = private_table()

    def crash_on_frame_3():
        with closing(connect(print, table, timeout_seconds=20)) as link:
            for _ in range(4):  # the menu, and three frames
                link.receive()
                link.send()

    with ThreadPoolExecutor(1) as pool, listen(table, unused_pid()) as listener:
        pool.submit(crash_on_frame_3)
        other = listener.accept(20)
        with serving(lambda link, _: results.append(serve_match(link, match, other, 500, side=1))) as link:
            (game,) = play_games(link, Walker)
    assert (results, game.won, game.match.self_id, match.number) == ([True], True, 1, 4)


@pytest.mark.parametrize(
    ("walls", "joined"), [([], True), ([{"paint": "wall", "rect": [30, 0, 4, 64]}], False)]
)
def test_regions_tell_a_client_whether_there_is_a_path(walls, joined):
    choke = [{"paint": "wall", "rect": [30, 0, 4, 30]}]
    game_map = generate(
        MapConfig(symmetry="half_turn", ground=choke + walls, bases=[{"at": (8, 8), "start": True}])
    )
    _, data = staged_memory()
    FrameWriter(data, Match(game_map, (Race.Zerg, Race.Zerg)).frame(0).match)
    ours, theirs = (data["regions"][data["mapTileRegionId"][start]] for start in game_map.starts)
    assert ours["isAccessible"]
    assert ours["id"] != theirs["id"]
    assert (ours["islandID"] == theirs["islandID"]) == joined
    assert ours["neighbors"][: ours["neighborCount"]].tolist() == [theirs["id"]] * joined


def test_it_plays_on_after_20000_orders_in_every_frame():
    match, results = Match(load_map("close"), (Race.Protoss, Race.Terran)), []

    class Flood(Walker):
        def step(self, frame):
            return [move(int(frame.mine.workers.id[0]), 500, 500)] * 20_000

    with host(match, 6, results) as link:
        list(play_games(link, Flood))
    assert (results, match.number) == ([None], 6)
    assert match.frame(0).mine.workers.order[0] == Order.Move
