"""More causes of losses against real bots: being contained, detectors that stand, and failed assaults."""

import math

import pytest

from broodcase.bot.army import posts
from broodcase.bot.army.formations import Formations
from broodcase.bot.army.jobs.hunt import Hunt
from broodcase.bot.army.jobs.main_army import Attack
from broodcase.bot.army.squad import Activity
from broodcase.game import commands
from broodcase.game.geometry import distances
from broodcase.game.ids import Race
from broodcase.game.map import Point
from tests.bot.staging import BOT, ENEMY, Stage
from tests.bot.test_ladder_losses import (
    LEARNED,
    STAYS_HOME,
    build_of,
    builds,  # noqa: F401, a fixture
    glimpse,
    guarding,
    outside,
)


def holding(stage, name, place, count):
    units = stage.spawn(ENEMY, name, place, count)
    stage.match.command(ENEMY, [commands.hold_position(unit) for unit in units])
    return units


def test_a_contained_army_draws_back_the_places_that_two_guns_could_reach():
    stage, post = guarding({"dragoon": 11})
    squad, board = stage.squad("main army"), stage.bot.board
    usual = Formations().places_of(board, squad)
    holding(stage, "dragoon", stage.enemy_home.centre, 12)
    glimpse(stage, stage.enemy_home.centre)
    stage.play(72)
    end, facing = max(usual.values(), key=lambda place: math.dist(place, post)), squad.directive.facing
    before_the_end = Point(end.x + facing.x - post.x, end.y + facing.y - post.y)
    holding(stage, "dragoon", before_the_end, 3)
    stage.spawn(BOT, "observer", before_the_end)
    assert stage.play(48, lambda: squad.activity == Activity.FIGHTING)
    assert not squad.directive.fights
    guns = stage.units(ENEMY, "dragoon")

    def most_in_range(places):
        return max(len(guns.within(250, *place)) for place in places.values())

    assert most_in_range(Formations().places_of(board, squad)) <= 1 < most_in_range(usual)


def test_no_place_in_a_formation_is_inside_a_building():
    stage, post = guarding({})
    stage.spawn(BOT, "gateway", post)
    stage.spawn(BOT, "dragoon", stage.natural.centre, 9)
    stage.play(48)
    places = Formations().places_of(stage.bot.board, stage.squad("main army")).values()
    assert len(places) == 9
    assert all(abs(x - post.x) > 48 or abs(y - post.y) > 40 for x, y in places)


@pytest.mark.parametrize(("enemy_first", "at_natural"), [(True, False), (False, True)])
def test_even_odds_keep_an_army_at_the_natural_but_do_not_take_it_there(enemy_first, at_natural):
    stage = Stage(build_of(Race.Protoss), Race.Protoss, "far", settings=STAYS_HOME)
    stage.play(24)

    def show_enemy():
        holding(stage, "dragoon", stage.enemy_home.centre, 14)
        glimpse(stage, stage.enemy_home.centre)

    def raise_army():
        stage.spawn(BOT, "dragoon", stage.home.centre, 14)
        stage.play(240)

    for step in (show_enemy, raise_army) if enemy_first else (raise_army, show_enemy):
        step()
    stage.play(240)
    post = stage.squad("main army").job.post
    assert (post == posts.rally_point(stage.bot.board, at_natural=True)) == at_natural


def test_dark_templar_keep_away_from_a_cannon_and_kill_what_it_does_not_cover():
    stage = Stage(build_of(Race.Protoss), Race.Protoss, "medium")
    natural = stage.terrain.natural_of(stage.enemy_home)
    ramp = stage.terrain.chokes_between(stage.enemy_home.centre, natural.centre)[0].centre
    inside = stage.terrain.waypoint(ramp, stage.enemy_home.centre, 200)
    stage.spawn(ENEMY, "pylon", Point(inside.x, inside.y - 64))
    stage.spawn(ENEMY, "cannon", inside)
    glimpse(stage, inside)
    stage.spawn(BOT, "dark templar", stage.natural.centre, 2)
    stage.play(1200)
    door = stage.squad("cloaked raid").goal
    assert stage.units(BOT, "dark templar").distance_to(*door).max() < 100
    holding(stage, "dragoon", door, 2)
    assert stage.play(600, lambda: not len(stage.units(ENEMY, "dragoon")))
    assert stage.units(BOT, "dark templar").shields.tolist() == [40, 40]


def attacking(dragoons, enemy_race=Race.Terran):
    settings = LEARNED | {"tactics": {"min_attack_supply": 8}}
    stage = Stage(build_of(Race.Protoss), enemy_race, "far", settings=settings)
    army = stage.spawn(BOT, "dragoon", stage.natural.centre, dragoons)
    stage.play(240)
    assert isinstance(stage.squad("main army").job, Attack)
    return stage, army


def test_after_an_attack_that_lost_much_for_nothing_the_next_waits_for_a_larger_army():
    stage, army = attacking(20)
    holding(stage, "sieged tank", stage.enemy_home.centre, 4)
    glimpse(stage, stage.enemy_home.centre)
    for unit in army[:8]:
        stage.match.kill(unit)
    for added, attacks in (0, False), (10, False), (5, True):
        stage.spawn(BOT, "dragoon", stage.natural.centre, added)
        stage.play(168)
        assert isinstance(stage.squad("main army").job, Attack) == attacks


@pytest.mark.parametrize(("skirmish_odds", "forms_up"), [(5, False), (50, True)])
def test_a_few_vultures_do_not_make_a_large_army_stop_and_form_up(skirmish_odds, forms_up):
    tuning = {"skirmish_odds": skirmish_odds, "easy_odds": 6, "formed_share": 0.95}
    stage = Stage(build_of(Race.Protoss), Race.Terran, "far", settings={"tuning": {"squads": tuning}})
    holding(stage, "sieged tank", stage.enemy_home.centre, 6)
    glimpse(stage, stage.enemy_home.centre)
    for ahead_px in range(1500, 2200, 50):
        stage.spawn(BOT, "dragoon", outside(stage, stage.home.centre, ahead_px), 2)
    stage.play(72)
    front = stage.units(BOT).army.nearest_to(*stage.enemy_home.centre).centre()
    holding(stage, "vulture", outside(stage, front, 300), 3)
    stage.spawn(BOT, "observer", outside(stage, front, 300))
    squad = stage.squad("main army")
    assert stage.play(120, lambda: "forms a line" in squad.directive.reason) == forms_up


def test_a_small_vanguard_of_a_full_army_does_not_charge_tanks():
    stage = Stage(build_of(Race.Protoss), Race.Terran, "far", settings=LEARNED)
    line = outside(stage, stage.home.centre, 3200)
    holding(stage, "sieged tank", line, 10)
    glimpse(stage, line)
    vanguard = stage.spawn(BOT, "dragoon", stage.terrain.waypoint(line, stage.home.centre, 700), 6)
    stage.spawn(BOT, "dragoon", stage.home.centre, 88)
    stage.play(300)
    assert stage.squad("main army").activity in (Activity.FIGHTING, Activity.REGROUPING)
    assert stage.units(BOT).has_id(vanguard).sum() == 6


def test_an_attack_passes_by_a_lone_pylon_for_the_enemys_base():
    stage, _ = attacking(20, Race.Protoss)
    glimpse(stage, stage.enemy_home.centre)
    middle = outside(stage, stage.units(BOT).army.centre(), 900)
    stage.spawn(ENEMY, "pylon", middle)
    glimpse(stage, middle)
    stage.play(72)
    assert distances(stage.units(BOT).army, stage.units(ENEMY, "pylon")).min() > 300
    assert math.dist(stage.squad("main army").job.target, stage.enemy_home.centre) < 200


def test_once_the_enemys_main_has_fallen_part_of_the_army_looks_for_its_other_bases():
    stage, _ = attacking(24, Race.Protoss)
    natural = stage.terrain.natural_of(stage.enemy_home)
    stage.put_building(ENEMY, "nexus", natural.tile)
    for base in natural, stage.enemy_home:
        stage.spawn(BOT, "observer", base.centre)
    stage.play(96)
    assert not any(isinstance(squad.job, Hunt) for squad in stage.bot.board.squads)
    stage.match.kill(int(stage.units(ENEMY, "nexus").nearest_to(*stage.enemy_home.centre).id[0]))
    stage.play(96)
    assert sum(isinstance(squad.job, Hunt) for squad in stage.bot.board.squads) > 2
    assert stage.squad("main army").job.target == natural.centre
