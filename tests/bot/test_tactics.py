import math

from broodcase.navigation.stance import Stance
from tests.bot.staging import BOT, Stage


def test_an_army_on_one_base_waits_just_inside_its_choke():
    stage = Stage()
    stage.spawn(BOT, "dragoon", stage.home.centre, 6)
    stage.play(400)
    choke, army = (
        stage.terrain.chokes_between(stage.home.centre, stage.natural.centre)[0],
        stage.units(BOT).army,
    )
    assert math.dist(army.centre(), choke.centre) < 250
    assert stage.terrain.area[army.centre().tile] == stage.home.area


def test_a_vanguard_halts_for_the_army_behind_it_and_then_goes_on():
    stage = Stage(map_name="far")
    for ahead_px, count in ((2400, 4), (1700, 18)):
        place = stage.terrain.waypoint(stage.home.centre, stage.enemy_home.centre, ahead_px)
        stage.spawn(BOT, "dragoon", place, count)
    stage.play(48)
    assert [squad.stance for squad in stage.bot.board.squads] == [Stance.HOLD, Stance.ENGAGE]
    assert stage.play(400, lambda: stage.bot.board.squads[0].stance == Stance.ENGAGE)
