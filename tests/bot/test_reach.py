import pytest

from broodcase.config.bot import load_config, scripted
from broodcase.game.commands import Command, move
from broodcase.game.ids import CommandType, Race
from broodcase.game.map import Point
from broodcase.game.terrain import analyse
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match
from tests.bot.staging import BOT, ENEMY, Stage

LAKE = """
size: [56, 56]
symmetry: half_turn
ground: [{paint: wall, circle: [56, 0, 24]}]
bases: [{at: [7, 7], start: true, patches: 9}]
"""
OVER_THE_LAKE = Point(1720, 64)


@pytest.mark.parametrize("race", ["protoss", "terran", "zerg"])
def test_an_idle_opponent_on_another_island_is_beaten(race):
    islands = load_map("islands")
    assert not analyse(islands).connected(*(base.centre for base in analyse(islands).bases[:2]))
    result = play_match(islands, [load_config(race=race), scripted("idle")], frame_limit=20_000)
    assert (result.winner, result.summary()["errors"]) == (0, 0)


def with_a_barracks_over_the_lake(tmp_path, race):
    (lake := tmp_path / "lake.yaml").write_text(LAKE)
    stage = Stage(enemy_race=Race.Terran, map_name=str(lake), settings={"race": race})
    (barracks,) = stage.spawn(ENEMY, "barracks", (1400, 1000))
    stage.match.command(ENEMY, [Command(CommandType.Lift, barracks)])
    stage.play(120)
    stage.match.command(ENEMY, [move(barracks, *OVER_THE_LAKE)])
    assert stage.play(1500, lambda: stage.units(ENEMY, "barracks").centre().y < 100)
    return stage


@pytest.mark.parametrize(
    ("race", "fighter"), [("protoss", "zealot"), ("terran", "firebat"), ("zerg", "zergling")]
)
def test_a_flyer_is_made_for_a_last_building_that_floats_out_of_reach(tmp_path, race, fighter):
    stage = with_a_barracks_over_the_lake(tmp_path, race)
    stage.spawn(BOT, fighter, stage.enemy_home.centre, 36)
    stage.match.set_money(BOT, 3000, 1000)
    stage.play(14_000)
    assert stage.match.winner == BOT


def test_an_army_at_200_supply_makes_room_for_the_flyer(tmp_path):
    stage = with_a_barracks_over_the_lake(tmp_path, "protoss")
    stage.spawn(BOT, "pylon", (900, 900), 25)
    stage.spawn(BOT, "zealot", stage.enemy_home.centre, 96)
    stage.match.set_money(BOT, 3000, 1000)
    assert stage.play(9000, lambda: len(stage.units(BOT, "scout")))
