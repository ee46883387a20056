"""Workers: their pace, their defence, and their scouting."""

from statistics import median

import pytest

from broodcase.bot.claims import Priority
from broodcase.config.bot import scripted
from broodcase.game import commands
from broodcase.game.ids import Race, UnitType
from broodcase.game.map import Point
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match
from tests.bot.staging import BOT, ENEMY, Stage


def test_an_expanding_build_keeps_the_pace_of_a_strong_bot():
    stage = Stage(
        "gateway_expand",
        map_name="far",
        settings={"tactics": {"keeps_timing": False, "min_attack_supply": 200}},
    )
    for workers, supply in ((17, 20), (35, 63)):
        stage.play(4992)
        assert len(stage.units(BOT).workers) >= workers
        assert stage.bot.board.frame.player.supply_used >= 2 * supply


def test_terran_mostly_keeps_its_scvs_against_a_four_pool():
    configs = scripted("marines_and_medics"), scripted("four_pool")
    results = (play_match(load_map("close"), configs, seed, frame_limit=5000) for seed in range(21, 26))
    assert median(len(result.bots[0].board.frame.mine.workers) for result in results) >= 13


def test_a_builder_that_is_being_killed_leaves_and_the_building_is_finished_later(following):
    stage = following("terran", "barracks")
    stage.spawn(BOT, "scv", stage.home.centre, 6)
    stage.match.set_money(BOT, 150)
    assert stage.play(600, lambda: len(stage.units(BOT, "barracks")))
    stage.play(24)
    builder = int(stage.bot.board.frame.mine.of_type(UnitType.Terran_Barracks).build_unit[0])
    (zergling,) = stage.spawn(ENEMY, "zergling", stage.units(BOT, "barracks").centre())
    stage.match.command(ENEMY, [commands.attack(zergling, builder)])
    stage.match.set_vitals(builder, hp=30)
    assert stage.play(96, lambda: stage.bot.board.claims.owner_of(builder).priority < Priority.PRODUCTION)
    assert stage.play(2000, lambda: stage.units(BOT, "barracks").is_completed.all())


@pytest.mark.parametrize(("guard", "stays"), [("zealot", True), ("dragoon", False)])
def test_a_scout_leaves_only_for_what_it_cannot_outrun(following, guard, stays):
    stage = following("protoss", "", enemy_race=Race.Protoss, settings={"scouting": {"at_workers": 1}})
    x, y = stage.enemy_home.centre
    (unit,) = stage.spawn(ENEMY, guard, Point(x - 128, y - 96))
    stage.match.command(ENEMY, [commands.hold_position(unit)])
    assert stage.play(1500, lambda: bool(stage.bot.board and stage.bot.board.intel.enemy_bases))
    stage.play(600)
    assert (stage.squad("scout") is not None) == stays


def mined(stage, frames):
    stage.play(480)
    stage.match.set_money(BOT, 0)
    stage.play(frames)
    return stage.bot.board.frame.player.minerals


def test_workers_that_are_held_to_their_patches_mine_more_than_those_that_wander(following):
    incomes = []
    for arriving_px in 0, 76:
        settings = {"tuning": {"economy": {"arriving_px": arriving_px}}, "scouting": {"at_workers": 99}}
        stage = following("protoss", "", settings=settings)
        stage.spawn(BOT, "probe", stage.home.centre, 10)
        incomes.append(mined(stage, 2400))
    assert incomes[1] > 1.01 * incomes[0]


@pytest.mark.parametrize(("workers", "mines_gas"), [(8, False), (20, True)])
def test_gas_that_is_not_needed_is_still_mined_when_the_minerals_are_saturated(following, workers, mines_gas):
    stage = following("protoss", "assimilator", settings={"scouting": {"at_workers": 99}})
    stage.spawn(BOT, "probe", stage.home.centre, workers)
    assert stage.play(1500, lambda: len(stage.units(BOT, "assimilator").completed))
    stage.match.set_money(BOT, 0, 5000)
    stage.play(480)
    before = stage.bot.board.frame.player.gas
    stage.play(480)
    assert (stage.bot.board.frame.player.gas > before) == mines_gas


@pytest.mark.parametrize(("hazard_frames", "few_die"), [(3000, True), (0, False)])
def test_workers_do_not_follow_each_other_into_an_ambush(following, hazard_frames, few_die):
    settings = {"scouting": {"at_workers": 99}, "tuning": {"economy": {"hazard_frames": hazard_frames}}}
    stage = following("protoss", "", enemy_race=Race.Terran, map_name="far", settings=settings)
    far = stage.terrain.natural_of(stage.enemy_home)
    stage.put_building(BOT, "nexus", far.tile)
    stage.spawn(ENEMY, "sieged tank", stage.terrain.waypoint(stage.home.centre, far.centre, 1500), 6)
    for _ in range(12):
        stage.spawn(BOT, "probe", stage.home.centre, 2)
        stage.play(192)
    assert (len(stage.units(BOT).workers) >= 22) == few_die
