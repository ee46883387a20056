"""Each way in which bots lose ladder games, staged on the embedded engine."""

import pytest

from broodcase.game import commands
from broodcase.game.commands import Command
from broodcase.game.geometry import centre_of
from broodcase.game.ids import CommandType, Race, UnitType
from broodcase.game.map import Tile
from tests.bot.staging import ATTACKS_AT_36, BOT, ENEMY, Stage


@pytest.mark.parametrize(
    ("frame", "worker", "race", "count"),
    [(900, "scv", Race.Terran, 5), (900, "drone", Race.Zerg, 5), (3000, "probe", Race.Protoss, 12)],
    ids=["early SCVs", "early drones", "late probes"],
)
def test_a_worker_rush_is_beaten_off(frame, worker, race, count):
    stage = Stage(enemy_race=race)
    stage.play(frame)
    assert stage.repels(stage.spawn(ENEMY, worker, stage.natural.centre, count), 3000)
    assert len(stage.units(BOT).workers) >= 5


def test_a_four_pool_is_held():
    stage = Stage()
    stage.play(3000)
    zerglings = []
    for wave in (6, 2, 2, 2):  # the next one does not wait for the last to die
        zerglings += stage.spawn(ENEMY, "zergling", stage.natural.centre, wave)
        all_are_dead = stage.repels(zerglings, 900)
    assert all_are_dead
    assert len(stage.units(BOT).workers) >= 10


def test_a_cloaked_raider_is_detected_and_killed():
    stage = Stage(enemy_race=Race.Protoss)
    stage.play(6000)
    raider = stage.spawn(ENEMY, "dark templar", stage.natural.centre)
    assert stage.repels(raider, 4500)
    assert len(stage.units(BOT).workers) >= 6


def test_a_stolen_geyser_is_taken_back():
    stage = Stage(enemy_race=Race.Protoss)
    (thief,) = stage.spawn(ENEMY, "probe", stage.terrain.nearest_passable(stage.home.centre))
    geyser = (
        stage.match.frame(ENEMY)
        .neutral.of_type(UnitType.Resource_Vespene_Geyser)
        .nearest_to(*stage.home.centre)
    )
    tile = Tile(int(geyser.x[0]) // 32 - 2, int(geyser.y[0]) // 32 - 1)
    stage.match.set_money(ENEMY, 100)
    stage.match.command(ENEMY, [commands.build(thief, UnitType.Protoss_Assimilator, tile)])
    assert stage.play(500, lambda: len(stage.units(ENEMY, "assimilator")))
    assert stage.play(8000, lambda: stage.bot.board.frame.player.gas > 0)


def test_a_blocked_expansion_is_cleared_or_another_is_taken():
    stage = Stage("gateway_expand", enemy_race=Race.Protoss)
    stage.put_building(ENEMY, "pylon", Tile(stage.natural.tile.x + 1, stage.natural.tile.y))
    assert stage.play(9000, lambda: len(stage.units(BOT, "nexus")) == 2)


def test_a_builder_whose_site_is_occupied_builds_elsewhere():
    stage = Stage(enemy_race=Race.Terran)
    assert stage.play(2000, lambda: bool(stage.bot.board and stage.bot.board.construction.sites))
    item, tile, _ = stage.bot.board.construction.sites[0]
    (squatter,) = stage.spawn(ENEMY, "medic", centre_of(item.type, tile))
    stage.match.command(ENEMY, [Command(CommandType.Hold_Position, squatter)])
    assert stage.play(900, lambda: len(stage.units(BOT, item.name)))


def test_a_builder_that_dies_is_replaced():
    stage = Stage()
    assert stage.play(2000, lambda: bool(stage.bot.board and stage.bot.board.construction.sites))
    item, _, worker = stage.bot.board.construction.sites[0]
    stage.match.kill(worker)
    assert stage.play(400, lambda: len(stage.units(BOT, item.name)))


@pytest.mark.parametrize("floating", [False, True], ids=["hidden", "floating"])
def test_the_last_building_is_hunted_down(floating):
    stage = Stage(enemy_race=Race.Terran, map_name="medium", settings=ATTACKS_AT_36)
    remote = max(
        stage.terrain.bases,
        key=lambda base: min(
            stage.terrain.ground_distance(base.centre, s.centre) for s in (stage.home, stage.enemy_home)
        ),
    )
    last = stage.put_building(ENEMY, "barracks", remote.tile)
    if floating:
        stage.match.command(ENEMY, [Command(CommandType.Lift, last)])
    stage.spawn(BOT, "dragoon", stage.natural.centre, 22)
    stage.play(7000)
    assert stage.match.winner == BOT


def test_supply_rarely_holds_production_up():
    stage = Stage()
    blocked = []

    def note():
        player = stage.bot.board.frame.player
        blocked.append(player.supply_total - player.supply_used < 2)

    stage.play(1500)
    stage.play(7000, each=note)
    assert sum(blocked) < 0.1 * len(blocked)


def test_lost_pylons_are_rebuilt():
    stage = Stage()
    stage.play(4500)
    for pylon in stage.units(BOT, "pylon").id.tolist():
        stage.match.kill(pylon)
    stage.play(24)
    assert stage.play(1800, lambda: stage.bot.board.stock.supply_total > stage.bot.board.stock.supply_used)


def test_a_way_that_minerals_close_is_mined_open():
    stage = Stage("zealot_rush", map_name="blocked")
    stage.play(14000)
    assert stage.match.winner == BOT
