import numpy as np
import pytest

from broodcase.bot.bot import Bot
from broodcase.bwapi.reader import FrameReader
from broodcase.bwapi.writer import write_events
from broodcase.config.bot import BotConfig
from broodcase.game.ids import EventType, Race, UnitType
from tests.bwapi.staging import ENEMY, MATCH, ME, staged_frame, staged_memory

NONE, LING = UnitType.NONE, UnitType.Zerg_Zergling


@pytest.fixture
def data():
    return staged_memory()[1]


def test_reads_what_a_server_wrote(data):
    frame, staged = FrameReader(data).read(), staged_frame()
    assert vars(frame.match) | {"map": None} == vars(MATCH) | {"map": None}
    assert frame.player[:4] == (50, 8, 8, 18)
    assert frame.units.rows().tobytes() == staged.units.rows().tobytes()
    for field in "events", "visible", "explored", "creep", "enemy_upgrades":
        assert np.array_equal(getattr(frame, field), getattr(staged, field))


def test_the_supply_of_a_captured_race_is_read_beside_the_players_own(data):
    data["players"]["supplyUsed"][ME, Race.Protoss], data["players"]["supplyTotal"][ME, Race.Protoss] = 2, 16
    player = FrameReader(data).read().player
    assert (player.supply_used_by_race[Race.Protoss], player.supply_total_by_race[Race.Protoss]) == (2, 16)
    assert (player.supply_used_by_race[MATCH.race], player.supply_total_by_race[MATCH.race]) == (8, 18)


def test_ids_are_row_numbers(data):
    data["units"]["id"] = 0
    assert FrameReader(data).read().mine.id.tolist() == [1, 2]


def test_rows_left_from_the_last_match_are_not_units(data):
    data["units"][7], data["units"][8] = data["units"][0], data["units"][1]
    frame = FrameReader(data).read()
    assert frame.units.id.tolist() == [0, 1, 2]
    assert frame.match.map.neutrals["id"].tolist() == [0]


def test_an_id_past_the_last_row_is_passed_over(data):
    reader = FrameReader(data)
    reader.read()
    write_events(data, [(EventType.UnitDiscover, 10_000, 0), (EventType.MatchFrame, 0, 0)])
    assert len(reader.read().units) == 3


def test_with_no_enemy_player_there_are_no_enemies(data):
    data["enemy"][()] = -1
    data["players"]["race"][-1] = Race.Protoss
    frame = FrameReader(data).read()
    assert (frame.match.enemy_race, frame.match.enemy_name, len(frame.enemy)) == (Race.Unknown, "", 0)


def test_a_random_enemy_has_an_unknown_race(data):
    data["players"]["race"][ENEMY] = Race.Random
    assert FrameReader(data).match.enemy_race == Race.Unknown


def test_a_scenario_may_have_no_start(data):
    data["players"]["startLocationX"][ME] = 1000
    assert FrameReader(data).match.start is None


def test_money_is_never_negative(data):
    data["players"]["minerals"][ME], data["players"]["gas"][ME] = -50, -25
    assert FrameReader(data).read().player[:2] == (0, 0)


def test_a_queue_has_five_slots_and_nothing_past_its_end(data):
    data["units"]["queue"][1:3], data["units"]["queue_length"][1:3] = LING, (10, 2)
    mine = FrameReader(data).read().mine
    assert mine.queue_length.tolist() == [5, 2]
    assert mine.queue.tolist() == [[LING] * 5, [LING, LING, NONE, NONE, NONE]]


def test_an_egg_names_what_it_hatches_in_both_places(data):
    eggs = data["units"][1:3]
    eggs["type"], eggs["build_type"], eggs["queue_length"] = UnitType.Zerg_Egg, (LING, NONE), (0, 1)
    eggs["queue"][:, 0] = 12345, LING
    mine = FrameReader(data).read().mine
    assert mine.build_type.tolist() == mine.queue[:, 0].tolist() == [LING, LING]
    assert mine.queue_length.tolist() == [1, 1]


def test_leftovers_in_an_undetected_unit_are_blanked(data):
    units = data["units"]
    units["is_detected"][:3], units["player"][2], units["resources"][2] = False, ENEMY, 7654321
    for field in "is_invincible", "is_gathering":
        units[field].view(np.uint8)[2] = 0xC8
    frame = FrameReader(data).read()
    assert frame.enemy.rows()[["resources", "is_invincible", "is_gathering"]].tolist() == [(0, False, False)]
    assert frame.neutral.resources.tolist() == [1500]  # in fog on frame 0, and so not detected either


def test_every_hostile_player_is_an_enemy_and_an_ally_is_not(data):
    data["players"]["isEnemy"][ME, 5], data["players"]["upgradeLevel"][5, 0] = True, 3
    data["units"]["player"][1:3] = 5, 6
    frame = FrameReader(data).read()
    assert (frame.enemy.id.tolist(), frame.enemy_upgrades[0]) == ([1], 3)
    (bot := Bot(BotConfig())).step(frame)
    assert bot.board.intel.enemy.id.tolist() == [1]


@pytest.mark.parametrize(
    ("sent", "name"),
    [
        ("\x07단장의 \x06능선 1.1".encode("cp949"), "단장의 능선 1.1"),
        ("\x07단장의 \x06능선 1.1".encode(), "단장의 능선 1.1"),
        (("투혼" * 6).encode()[:32], "투혼" * 5),
        ("Forêt".encode(), "Forêt"),
    ],
)
def test_names_are_readable_from_the_retail_game_and_from_openbw(data, sent, name):
    data["mapName"][()] = sent
    assert FrameReader(data).match.map.name == name
