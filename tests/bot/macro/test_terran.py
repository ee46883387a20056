"""What a Terran player does at home: bunkers, repair, mines and a siege line."""

import math

from broodcase.bot.army import posts
from broodcase.game import commands
from broodcase.game.ids import Order, Race
from broodcase.game.map import Point
from broodcase.game.names import item_named
from tests.bot.staging import BOT, ENEMY

SCVS = "{make: scv, up_to: 14}"


def with_workers(following, steps=SCVS, enemy_race=Race.Protoss):
    stage = following("terran", steps, enemy_race=enemy_race)
    stage.spawn(BOT, "scv", stage.home.centre, 8)
    stage.match.set_money(BOT, 1000, 200)
    stage.play(48)
    return stage


def test_a_bunker_stands_at_the_ramp_and_is_filled(following):
    stage = with_workers(following, "barracks, bunker, {make: marine, up_to: 4}")
    assert stage.play(4500, lambda: (stage.bot.board.frame.mine.transport >= 0).sum() == 4)
    ramp = posts.way_in(stage.bot.board, stage.home).centre
    assert stage.units(BOT, "bunker").distance_to(*ramp)[0] < 280


def test_a_bunker_under_fire_is_repaired_and_holds(following):
    stage = with_workers(following)
    place = posts.inside_choke(stage.bot.board, stage.home)
    (bunker,) = stage.spawn(BOT, "bunker", place)
    stage.spawn(BOT, "marine", place, 4)
    zealots = stage.spawn(ENEMY, "zealot", stage.natural.centre, 4)
    stage.match.command(ENEMY, [commands.attack(zealot, bunker) for zealot in zealots])
    assert stage.play(1200, lambda: not len(stage.units(ENEMY, "zealot")))
    assert stage.play(600, lambda: stage.units(BOT, "bunker").hp.tolist() == [350])


def test_a_burning_building_and_a_hurt_tank_are_repaired(following):
    stage = with_workers(following)
    x, y = stage.home.centre
    (academy,), (tank,) = (
        stage.spawn(BOT, "academy", Point(x + 224, y)),
        stage.spawn(BOT, "tank", Point(x, y + 160)),
    )
    stage.match.set_vitals(academy, hp=100)
    stage.match.set_vitals(tank, hp=30)
    stage.play(1500)
    assert stage.units(BOT, "academy").hp[0] >= 360
    assert stage.units(BOT, "tank").hp[0] == 150
    assert not (stage.bot.board.frame.mine.order == Order.Repair).any()


def test_waiting_tanks_siege_at_their_post_and_pack_up_to_attack(following):
    stage = with_workers(following, "")
    stage.match.grant(BOT, [item_named("siege mode")])
    stage.spawn(BOT, "tank", stage.home.centre, 5)
    stage.play(900)
    sieged = stage.units(BOT, "sieged tank")
    assert len(sieged) == 5
    assert sieged.distance_to(*stage.squad("main army").goal).max() < 250
    for worker in stage.units(BOT).workers.id.tolist():
        stage.match.kill(worker)  # an army that will get no bigger attacks
    assert stage.play(400, lambda: not len(stage.units(BOT, "sieged tank")))


def test_waiting_vultures_mine_the_way_in_and_keep_a_mine_each(following):
    stage = with_workers(following)
    stage.match.grant(BOT, [item_named("spider mines")])
    stage.spawn(BOT, "vulture", stage.home.centre, 4)
    stage.play(1500)
    mines, post = stage.units(BOT, "vulture spider mine"), stage.squad("main army").goal
    assert len(mines) >= 5
    assert stage.bot.board.frame.mine.army.spider_mine_count.min() >= 1
    to_enemy = stage.terrain.distance_field(stage.enemy_home.centre)
    assert all(to_enemy[Point(*mine).tile] < to_enemy[post.tile] - 200 for mine in mines.values("x", "y"))
    assert min(math.dist(mine, post) for mine in mines.values("x", "y")) > 150
