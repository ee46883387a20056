import numpy as np
import pytest

from broodcase.bwapi.client import play_games, write_commands, write_shapes
from broodcase.bwapi.layout import MAX_OUTGOING, GameCommand, map_fields
from broodcase.bwapi.writer import FrameWriter, take_commands, write_menu
from broodcase.game import drawing
from broodcase.game.commands import move
from broodcase.game.ids import Race
from tests.bwapi.staging import (
    MATCH,
    ME,
    NEUTRAL,
    Walker,
    host_match,
    serving,
    staged_frame,
    staged_memory,
    turn,
)
from tests.captures import CaptureLink


@pytest.mark.parametrize("version", [10003, 10002])
def test_plays_game_after_game_until_the_server_goes(version):
    orders = []

    def script(link, data):
        for won, drones in (True, 3), (False, 1), (None, 2):
            write_menu(data)
            turn(link, data)
            writer, given = host_match(link, data, range(2), (NEUTRAL, *[ME] * drones))
            writer.end(2, won)
            orders.append(given + turn(link, data))

    with serving(script, version) as link:
        games = list(play_games(link, Walker))
    assert [game.won for game in games] == [True, False, None]
    assert [game.agent.endings for game in games] == [[True], [False], [None]]
    assert [game.agent.seen for game in games] == [[(0, drones), (1, drones)] for drones in (3, 1, 2)]
    assert orders == [[move(1, 0, 7), move(1, 1, 7)]] * 3


@pytest.mark.parametrize("frames", [1, 3])
def test_a_server_lost_in_a_match_leaves_it_undecided(frames):
    with serving(lambda link, data: host_match(link, data, range(frames))) as link:
        (game,) = play_games(link, Walker)
    assert (game.won, game.agent.endings, len(game.agent.seen)) == (None, [None], frames)


def test_a_restart_or_a_return_to_the_menu_ends_a_match():
    def script(link, data):
        host_match(link, data, range(2))
        host_match(link, data, range(3))
        write_menu(data)
        turn(link, data)

    with serving(script) as link:
        assert [len(game.agent.seen) for game in play_games(link, Walker)] == [2, 3]


def test_leaves_at_the_frame_limit():
    leaves = []

    def script(link, data):
        writer = FrameWriter(data, MATCH)
        for number in range(3):
            writer.write(staged_frame(number))
            link.send()
            link.receive()
            leaves.append(take_commands(data)[1])

    with serving(script) as link:
        (game,) = play_games(link, Walker, frame_limit=2)
    assert (game.won, len(game.agent.seen), leaves) == (None, 2, [False, False, True])


def test_a_paused_frame_is_played_once():
    with serving(lambda link, data: host_match(link, data, [0, 1, 1, 1, 2])) as link:
        (game,) = play_games(link, Walker)
    assert [number for number, _ in game.agent.seen] == [0, 1, 2]


@pytest.mark.parametrize(("field", "value"), [("isReplay", True), ("self", -1), ("race", Race.Unknown)])
def test_a_match_that_is_only_watched_is_not_played(field, value):
    def script(link, data):
        FrameWriter(data, MATCH).write(staged_frame())
        (data[field] if field in data else data["players"][field])[()] = value
        turn(link, data)

    with serving(script) as link:
        assert list(play_games(link, Walker)) == []


@pytest.mark.parametrize("draw", [False, True])
def test_frame_zero_turns_compensation_off_and_draws_if_asked(draw):
    sent = []

    def script(link, data):
        FrameWriter(data, MATCH).write(staged_frame())
        link.send()
        link.receive()
        sent.extend([data["commands"][: data["commandCount"]].tolist(), int(data["shapeCount"])])

    with serving(script) as link:
        list(play_games(link, Walker, (lambda: [drawing.caption(0, "plan")]) if draw else None))
    assert sent == [[[GameCommand.SetLatCom, 0, 0]], draw]


def test_shapes_take_bwapis_form():
    _, data = staged_memory()
    red = drawing.Color.RED
    write_shapes(data, [drawing.circle(5, 6, 7, red, solid=True), drawing.label(1, 2, "x" * 2000)])
    assert data["shapes"][: data["shapeCount"]].tolist() == [
        [4, 2, 5, 6, 0, 0, 7, 0, 111, 1],
        [1, 2, 1, 2, 0, 0, 1, 1, 0, 0],
    ]
    assert data["strings"][1] == b"x" * 1023


def test_too_many_orders_do_not_spill_into_the_next_field():
    memory, data = staged_memory()
    write_commands(data, [move(1, 2, 3)] * (MAX_OUTGOING + 1))
    assert data["unitCommandCount"] == MAX_OUTGOING
    assert not memory[32_962_644:].any()


def test_follows_a_capture_unit_for_unit(shared):
    link = CaptureLink(shared, "terran")
    units = map_fields(link.memory)["units"][:1000]

    class Checker(Walker):
        def step(self, frame):
            self.seen.append(frame.number)
            assert np.array_equal(frame.units.id, np.flatnonzero(units["exists"]))
            assert frame.units.queue_length.max() <= 5
            assert frame.units.table["is_invincible"].view(np.uint8).max() <= 1
            return []

    (game,) = play_games(link, Checker)
    assert game.agent.seen == list(range(link.facts["last_frame"]))
    assert game.won is False
