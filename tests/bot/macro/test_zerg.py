"""What a Zerg player does with larvae, hatcheries, colonies and overlords."""

import numpy as np

from broodcase.game import commands
from broodcase.game.geometry import distances
from broodcase.game.ids import Race
from broodcase.game.map import Point
from broodcase.game.names import item_named
from tests.bot.staging import BOT, ENEMY, Stage


def test_a_pool_at_nine_supply_comes_before_the_overlord(following):
    stage = following("zerg", "{make: drone, up_to: 9}, {make: spawning pool, at: 9}")
    assert stage.play(2000, lambda: len(stage.units(BOT, "spawning pool")))
    assert stage.bot.board.stock.total[item_named("overlord").index] == 1


def test_a_pool_on_eleven_after_a_hatchery_on_twelve_comes_second(following):
    stage = following(
        "zerg", "{make: drone, up_to: 12}, {make: hatchery, at: 12}, {make: spawning pool, at: 11}"
    )
    assert stage.play(4000, lambda: len(stage.units(BOT, "spawning pool")))
    assert len(stage.units(BOT, "hatchery")) == 2


def test_larvae_and_gas_are_saved_for_a_spire(following):
    steps = "extractor, spire, {make: mutalisk, up_to: 6, having: {spire: 1}}, {make: drone, up_to: 60}"
    stage = following("zerg", steps)
    x, y = stage.home.centre
    stage.spawn(BOT, "lair", stage.natural.centre)
    stage.spawn(BOT, "spawning pool", Point(x + 224, y))
    stage.spawn(BOT, "drone", stage.home.centre, 14)
    stage.spawn(BOT, "overlord", stage.home.centre, 4)
    stage.match.set_money(BOT, 400, 450)
    assert stage.play(4000, lambda: len(stage.units(BOT, "spire").completed))
    stage.play(120)
    assert stage.bot.board.stock.total[item_named("mutalisk").index] >= 4


def test_a_hatchery_goes_in_the_main_until_there_are_drones_for_a_third_base(following):
    stage = following("zerg", "{make: hatchery, up_to: 3}")
    stage.match.set_money(BOT, 700)
    assert stage.play(1500, lambda: len(stage.units(BOT, "hatchery")) == 3)
    areas = [
        stage.terrain.area[Point(*place).tile] for place in stage.units(BOT, "hatchery").values("x", "y")
    ]
    assert sorted(areas) == sorted([stage.home.area, stage.home.area, stage.natural.area])


def test_minerals_that_pile_up_for_want_of_larvae_buy_a_hatchery():
    stage = Stage(settings={"race": Race.Zerg})
    stage.match.set_money(BOT, 3000)
    stage.play(1500)
    assert len(stage.units(BOT, "hatchery").within(500, *stage.home.centre)) >= 2


def test_sunkens_stand_together_before_the_natural_though_the_army_waits_there(following):
    stage = following("zerg", "spawning pool, {make: sunken, up_to: 4}")
    stage.spawn(BOT, "hatchery", stage.natural.centre)
    stage.spawn(BOT, "drone", stage.home.centre, 8)
    stage.spawn(BOT, "zergling", stage.natural.centre, 16)
    stage.match.set_money(BOT, 1500)
    assert stage.play(2800, lambda: len(stage.units(BOT, "sunken")) == 4)
    sunkens = stage.units(BOT, "sunken")
    assert distances(sunkens, sunkens).max() < 224
    to_enemy = stage.terrain.distance_field(stage.enemy_home.centre)
    assert to_enemy[sunkens.centre().tile] < to_enemy[stage.natural.centre.tile]
    assert not stage.bot.board.construction.failed


def test_the_first_overlord_scouts_and_turns_home_from_a_hydralisk_den(following):
    stage = following("zerg", "")
    stage.spawn(
        ENEMY, "hydralisk den", Point(stage.enemy_home.centre.x - 192, stage.enemy_home.centre.y - 96)
    )

    def away_px():
        return stage.units(BOT, "overlord").distance_to(*stage.home.centre)[0]

    assert stage.play(4500, lambda: bool(stage.bot.board and stage.bot.board.intel.enemy_bases))
    furthest_px = away_px()
    stage.play(1200)
    assert away_px() < furthest_px - 500


def test_an_overlord_covers_the_natural_and_backs_away_from_a_marine(following):
    stage = following("zerg", "", enemy_race=Race.Terran)
    stage.spawn(BOT, "hatchery", stage.natural.centre)
    stage.spawn(BOT, "overlord", stage.home.centre, 2)
    assert stage.play(2000, lambda: len(stage.units(BOT, "overlord").within(80, *stage.natural.centre)))
    place = Point(stage.natural.centre.x + 230, stage.natural.centre.y)
    (marine,) = stage.spawn(ENEMY, "marine", place)
    stage.match.command(ENEMY, [commands.hold_position(marine)])
    stage.play(240)
    assert np.min(stage.units(BOT, "overlord").distance_to(*place)) > 270


def test_a_waiting_lurker_burrows(following):
    stage = following("zerg", "")
    stage.spawn(BOT, "lurker", stage.home.centre)
    stage.play(600)
    assert stage.bot.board.frame.mine.army.is_burrowed.all()


def test_after_the_first_trip_a_zergling_scouts(following):
    stage = following("zerg", "", settings={"scouting": {"at_workers": 1, "again_after_frames": 400}})
    stage.spawn(BOT, "zergling", stage.home.centre, 6)
    stage.play(480)
    (drone,) = stage.squad("scout").ids
    stage.match.kill(drone)
    stage.play(300)
    assert stage.units(BOT, "zergling").has_id(stage.squad("scout").ids).any()
