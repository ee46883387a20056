import math
from dataclasses import replace

import numpy as np

from broodcase.bot.army.squad import Activity, Formation
from broodcase.game.ids import Race, UnitType
from broodcase.game.names import item_named
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import TacticalCases
from tests.bot.staging import ATTACKS_AT_36, BOT, ENEMY, Stage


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
    stage = Stage(map_name="far", settings=ATTACKS_AT_36)
    for ahead_px, count in ((2400, 4), (1700, 18)):
        place = stage.terrain.waypoint(stage.home.centre, stage.enemy_home.centre, ahead_px)
        stage.spawn(BOT, "dragoon", place, count)
    stage.play(48)
    assert [squad.stance for squad in stage.bot.board.squads] == [Stance.HOLD, Stance.ENGAGE]
    assert stage.play(400, lambda: stage.bot.board.squads[0].stance == Stance.ENGAGE)


def test_the_main_army_is_the_same_squad_while_it_waits_attacks_and_takes_in_reinforcements():
    stage = Stage("idle", map_name="far", settings={"tactics": {"keeps_timing": False}})
    first = stage.spawn(BOT, "dragoon", stage.home.centre, 6)
    stage.play(100)
    squad = stage.squad("main army")
    assert (squad.ids, squad.activity) == (set(first), Activity.WAITING)
    second = stage.spawn(BOT, "dragoon", stage.home.centre, 14)
    assert stage.play(900, lambda: squad.activity == Activity.ADVANCING and squad.ids == {*first, *second})
    stage.play(300)
    late = stage.spawn(BOT, "dragoon", stage.home.centre, 2)
    stage.play(48)
    assert set(late) <= set().union(*(s.ids for s in stage.bot.board.squads if s is not squad))
    assert stage.play(2500, lambda: set(late) <= squad.ids)
    assert stage.squad("main army") is squad


def test_zealots_that_have_seen_spore_colonies_still_attack():
    stage = Stage("idle", map_name="far", settings={"tactics": {"keeps_timing": False}})
    lookout = stage.terrain.waypoint(stage.enemy_home.centre, stage.home.centre, 500)
    stage.spawn(ENEMY, "spore", lookout, 10)
    stage.spawn(BOT, "pylon", lookout)
    stage.play(24)
    assert len(stage.bot.board.intel.enemy.of_type(UnitType.Zerg_Spore_Colony)) == 10
    stage.match.kill(int(stage.units(BOT, "pylon").id[0]))
    stage.spawn(BOT, "zealot", stage.home.centre, 24)
    stage.play(1000)
    assert stage.terrain.ground_distance(stage.units(BOT).army.centre(), stage.home.centre) > 2000


def test_two_raided_bases_each_get_their_own_defenders():
    stage = Stage("idle", map_name="far")
    stage.put_building(BOT, "nexus", stage.natural.tile)
    stage.spawn(BOT, "dragoon", stage.terrain.waypoint(stage.home.centre, stage.natural.centre, 500), 8)
    stage.play(24)
    stage.spawn(ENEMY, "zergling", stage.home.centre, 2)
    stage.spawn(ENEMY, "hydralisk", stage.natural.centre, 4)
    assert stage.play(72, lambda: stage.squad("defence of base 1") and stage.squad("defence of base 2"))
    assert len(stage.squad("defence of base 1").ids) < len(stage.squad("defence of base 2").ids)
    assert stage.play(900, lambda: not len(stage.units(ENEMY).army))
    assert stage.play(72, lambda: [squad.job.name for squad in stage.bot.board.squads] == ["main army"])


def test_an_army_that_could_not_break_static_defence_contains_the_enemy_outside_its_range():
    settings = {"tactics": {"keeps_timing": False}, "tuning": {"tactics": {"contain_from_supply": 16}}}
    stage = Stage("idle", enemy_race=Race.Terran, map_name="far", settings=settings)
    gate = stage.terrain.waypoint(stage.enemy_home.centre, stage.home.centre, 600)
    stage.spawn(ENEMY, "bunker", gate, 5)
    (lookout,) = stage.spawn(BOT, "observer", gate)
    stage.play(24)
    stage.match.kill(lookout)
    stage.spawn(BOT, "dragoon", stage.natural.centre, 8)
    stage.play(1800)
    army = stage.units(BOT).army
    assert len(army) == 8
    assert 350 < math.dist(army.centre(), gate) < 900


def test_harassers_kill_workers_and_keep_away_from_a_stronger_defence():
    settings = {"tuning": {"raids": {"harassers": 3}}}
    stage = Stage("five_pool", enemy_race=Race.Terran, settings=settings)
    mutalisks = stage.spawn(BOT, "mutalisk", stage.natural.centre, 5)
    assert stage.play(1200, lambda: len(stage.units(ENEMY).workers) < 3)
    assert len(stage.squad("harassment").ids) == 3
    assert stage.squad("harassment").ids < set(mutalisks)
    stage.spawn(ENEMY, "goliath", stage.enemy_home.centre, 4)
    assert stage.play(96, lambda: stage.squad("harassment").activity == Activity.EVADING)


def test_the_first_observer_escorts_the_army_and_the_second_stays_home():
    stage = Stage(map_name="far", settings=ATTACKS_AT_36)
    stage.spawn(BOT, "dragoon", stage.natural.centre, 20)
    observers = stage.spawn(BOT, "observer", stage.natural.centre, 2)
    stage.play(700)
    own = stage.units(BOT)
    from_army, from_home = (
        own[own.has_id(observers)].distance_to(*place) for place in (own.army.centre(), stage.home.centre)
    )
    assert from_army[0] < 600 < from_army[1]
    assert from_home[1] < 900


def test_a_waiting_army_stands_in_an_arc_with_its_shortest_ranges_in_front():
    stage = Stage("idle", map_name="far")
    stage.put_building(BOT, "nexus", stage.natural.tile)
    stage.spawn(BOT, "dragoon", stage.natural.centre, 7)
    stage.spawn(BOT, "zealot", stage.natural.centre, 7)
    stage.play(600)
    directive = stage.squad("main army").directive
    zealots, dragoons = (
        stage.units(BOT, name).distance_to(*directive.facing) for name in ("zealot", "dragoon")
    )
    assert directive.formation == Formation.ARC
    assert zealots.std() < 30
    assert zealots.mean() < dragoons.mean() - 20


def test_a_tactical_base_of_the_users_decides_the_stances(tmp_path):
    shipped = TacticalCases.load()
    timid = replace(shipped, q_values=np.zeros_like(shipped.q_values) + np.float32([0, 0, 1]))
    timid.save(tmp_path / "timid.npz")
    stances = []
    for cases in "tactical", tmp_path / "timid.npz":
        stage = Stage("idle", map_name="far", settings={"tactics": {"keeps_timing": False, "cases": cases}})
        middle = stage.terrain.waypoint(stage.home.centre, stage.enemy_home.centre, 2000)
        stage.spawn(BOT, "dragoon", middle, 20)
        stage.spawn(ENEMY, "hydralisk", stage.terrain.waypoint(middle, stage.enemy_home.centre, 300), 8)
        stage.play(48)
        stances.append(stage.squad("main army").stance)
    assert stances[0] != stances[1] == Stance.RETREAT


def test_an_army_waits_outside_the_range_of_tanks_until_it_is_strong_enough():
    stage = Stage(
        enemy_race=Race.Terran,
        map_name="far",
        settings={"tactics": {"attack_odds": 0.01, "withdraw_odds": 0, "min_attack_supply": 0}},
    )
    line = stage.terrain.waypoint(stage.home.centre, stage.enemy_home.centre, 2600)
    stage.spawn(ENEMY, "sieged tank", line, 6)
    (lookout,) = stage.spawn(BOT, "observer", line)
    stage.play(24)
    stage.match.kill(lookout)
    stage.spawn(BOT, "dragoon", stage.natural.centre, 4)
    stage.play(1200)
    dragoons = stage.units(BOT, "dragoon")
    assert (len(dragoons), dragoons.shields.min()) == (4, 80)
    assert math.dist(dragoons.centre(), line) < 900
    stage.spawn(BOT, "dragoon", stage.natural.centre, 20)
    assert stage.play(1800, lambda: not len(stage.units(ENEMY, "sieged tank")))


def test_dark_templar_raid_an_army_that_cannot_see_them_and_stop_once_it_has_an_observer():
    stage = Stage("idle", enemy_race=Race.Protoss)
    stage.spawn(BOT, "dark templar", stage.natural.centre, 2)
    stage.spawn(ENEMY, "dragoon", stage.enemy_home.centre, 8)
    assert stage.play(1500, lambda: len(stage.units(ENEMY).workers) < 3)
    stage.spawn(ENEMY, "observer", stage.units(BOT, "dark templar").centre())
    assert stage.play(120, lambda: stage.squad("cloaked raid") is None)


def test_a_builds_wraiths_raid_under_cloak(tmp_path):
    (build := tmp_path / "raid.yaml").write_text("race: terran\nharassers: 3")
    stage = Stage(str(build), enemy_race=Race.Protoss)
    stage.match.grant(BOT, [item_named("cloaking field")])
    stage.spawn(BOT, "wraith", stage.home.centre, 3)
    stage.spawn(ENEMY, "dragoon", stage.enemy_home.centre, 8)
    assert stage.play(1200, lambda: len(stage.units(ENEMY).workers) < 3)
    assert stage.units(BOT, "wraith").is_cloaked.tolist() == [True] * 3


def test_flying_raiders_go_round_an_army_at_the_natural_to_the_workers_in_the_main(tmp_path):
    (build := tmp_path / "raid.yaml").write_text("race: zerg\nharassers: 6")
    stage = Stage(str(build), enemy_race=Race.Protoss, map_name="medium")
    natural = stage.terrain.natural_of(stage.enemy_home)
    stage.put_building(ENEMY, "nexus", natural.tile)
    stage.spawn(ENEMY, "dragoon", stage.terrain.waypoint(natural.centre, stage.home.centre, 200), 14)
    stage.spawn(BOT, "mutalisk", stage.natural.centre, 6)
    assert stage.play(2400, lambda: len(stage.units(ENEMY).workers) < 2)
    assert len(stage.units(BOT, "mutalisk")) >= 5


def test_defenders_wait_behind_their_sunken_colonies_for_an_enemy_who_stays_out_of_range():
    stage = Stage("hydralisk_bust", enemy_race=Race.Protoss)
    stage.put_building(BOT, "hatchery", stage.natural.tile)
    front = stage.terrain.waypoint(stage.natural.centre, stage.enemy_home.centre, 160)
    for side_px in -64, 0, 64:
        stage.spawn(BOT, "sunken", (front.x, front.y + side_px))
    stage.spawn(BOT, "hydralisk", stage.natural.centre, 8)
    stage.play(240)
    (bait,) = stage.spawn(ENEMY, "dragoon", stage.terrain.waypoint(front, stage.enemy_home.centre, 340))
    stage.play(360)
    assert bait in stage.units(ENEMY).id
    assert math.dist(stage.units(BOT, "hydralisk").centre(), front) < 160
