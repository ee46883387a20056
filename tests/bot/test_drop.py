import math

from broodcase.bot.army.squad import Activity
from broodcase.game.ids import Race
from tests.bot.staging import BOT, ENEMY, Stage


def test_a_reaver_is_dropped_on_the_workers_and_flown_home_from_a_stronger_defence():
    stage = Stage("idle", enemy_race=Race.Protoss)
    (shuttle,) = stage.spawn(BOT, "shuttle", stage.home.centre)
    (reaver,) = stage.spawn(BOT, "reaver", stage.natural.centre)
    zealots = stage.spawn(BOT, "zealot", stage.natural.centre, 3)
    stage.spawn(ENEMY, "probe", stage.enemy_home.centre, 12)
    assert stage.play(
        600, lambda: stage.match.number and stage.squad("drop 1").activity == Activity.ADVANCING
    )
    drop = stage.squad("drop 1")
    assert {shuttle, reaver} < drop.ids
    assert len(drop.ids & set(zealots)) == 2
    assert stage.play(1200, lambda: len(stage.units(ENEMY).workers) < 14)
    stage.spawn(ENEMY, "zealot", stage.terrain.waypoint(stage.enemy_home.centre, stage.home.centre, 300), 12)
    assert stage.play(240, lambda: drop.activity == Activity.FLEEING)
    assert stage.play(1500, lambda: drop.activity == Activity.DONE and drop.ids == {shuttle})
    assert math.dist(stage.units(BOT, "reaver").centre(), stage.home.centre) < 600


def test_a_drop_that_is_the_whole_army_goes_home_when_no_workers_are_left():
    stage = Stage("idle", enemy_race=Race.Terran)
    stage.spawn(BOT, "shuttle", stage.home.centre)
    stage.spawn(BOT, "dragoon", stage.home.centre, 4)
    assert stage.play(4000, lambda: not len(stage.units(ENEMY).workers))
    assert stage.play(400, lambda: stage.squad("drop 1").activity == Activity.FLEEING)


def test_a_transport_waits_for_a_load_that_is_worth_the_trip():
    stage = Stage("idle")
    shuttle = stage.spawn(BOT, "shuttle", stage.home.centre)
    stage.spawn(BOT, "zealot", stage.home.centre)
    stage.play(120)
    assert (stage.squad("drop 1").ids, stage.squad("drop 1").activity) == (set(shuttle), Activity.WAITING)
