"""Orders and abilities whose outcome can be stated without a measurement."""

import pytest

from broodcase.engine.catalog import is_modelled
from broodcase.engine.rules.entries import Cover
from broodcase.game.commands import (
    cast_at,
    cast_on,
    follow,
    load,
    move,
    patrol,
    queued,
    right_click,
    train,
    unload_all_at,
)
from broodcase.game.ids import BulletType, Race, TechType, UnitType
from broodcase.game.items import ITEMS
from broodcase.game.threats import can_strike
from tests.engine.scenes import Scene


@pytest.fixture
def scene():
    scene = Scene()
    scene.match.set_money(0, 1000, 1000)
    return scene


def send(scene, *commands):
    scene.match.command(0, commands)


def is_near(scene, unit, x, y, within_px=24):
    row = scene.row(unit)
    return abs(row["x"] - x) <= within_px and abs(row["y"] - y) <= within_px


def test_everything_that_a_build_can_name_is_modelled():
    assert [item.name for item in ITEMS if not is_modelled(item)] == []


def test_a_patrol_goes_to_and_fro(scene):
    marine = scene.put("marine", 0, 1000, 1000)
    send(scene, patrol(marine, 1300, 1000))
    for x in 1300, 1000, 1300:
        scene.until(lambda x=x: is_near(scene, marine, x, 1000), 150)


def test_a_follower_keeps_up_with_a_leader_that_takes_its_queued_orders_in_turn(scene):
    leader, follower = scene.put("marine", 0, 1000, 1000), scene.put("marine", 0, 900, 1000)
    send(scene, move(leader, 1300, 1000), queued(move(leader, 1300, 1300)), follow(follower, leader))
    scene.until(lambda: is_near(scene, leader, 1300, 1000), 120)
    scene.step(200)
    assert is_near(scene, leader, 1300, 1300)
    assert is_near(scene, follower, 1300, 1300, 160)


def test_stacked_flyers_drift_apart(scene):
    for _ in range(4):
        scene.put("mutalisk", 0, 1000, 1000)
    scene.step(300)
    flock = scene.mine("mutalisk")
    assert len(set(zip(flock.x, flock.y, strict=True))) == 4


def test_a_reaver_is_made_empty_and_kills_once_it_has_a_scarab(scene):
    scene.put("pylon", 0, 896, 1024)
    facility = scene.put("robotics_facility", 0, 1008, 1024)
    scene.put("robotics_support_bay", 0, 880, 1120)
    send(scene, train(facility, UnitType.Protoss_Reaver))
    scene.until(lambda: len(scene.mine("reaver").completed))
    reaver = scene.mine("reaver")
    assert reaver.scarab_count[0] == 0
    marine = scene.dummy("marine", int(reaver.x[0]) + 200, int(reaver.y[0]) + 60)
    send(scene, train(int(reaver.id[0]), UnitType.Protoss_Scarab))
    scene.until(lambda: scene.row(marine) is None, 400)


def test_a_shuttle_carries_a_zealot(scene):
    shuttle, zealot = scene.put("shuttle", 0, 1000, 1000), scene.put("zealot", 0, 1060, 1000)
    send(scene, load(shuttle, zealot))
    scene.until(lambda: scene.row(zealot)["transport"] == shuttle, 100)
    send(scene, unload_all_at(shuttle, 1600, 1000))
    scene.until(lambda: scene.row(zealot)["transport"] < 0, 300)
    assert is_near(scene, zealot, 1600, 1000, 64)


def test_a_nydus_canal_lets_a_zergling_out_at_its_other_end(scene):
    canal = scene.put("nydus_canal", 0, 1024, 1024)
    scene.put("nydus_canal", 0, 2560, 1024)
    zergling = scene.put("zergling", 0, 900, 1024)
    send(scene, right_click(zergling, canal))
    scene.until(lambda: is_near(scene, zergling, 2560, 1024, 96), 60)


def test_mind_control_takes_a_unit_and_costs_the_casters_shields(scene):
    scene.grant("Mind_Control")
    caster, overlord = (
        scene.put("dark_archon", 0, 1000, 1000, energy=200),
        scene.dummy("overlord", 1200, 1000),
    )
    send(scene, cast_on(caster, TechType.Mind_Control, overlord))
    scene.until(lambda: len(scene.mine("overlord")), 100)
    assert scene.row(caster)["shields"] <= 1


def test_a_queen_infests_a_damaged_command_centre(scene):
    queen, centre = scene.put("queen", 0, 800, 1008), scene.put("command_center", 1, 1024, 1008)
    scene.match.set_vitals(centre, hp=600)
    send(scene, cast_on(queen, TechType.Infestation, centre))
    scene.until(lambda: len(scene.mine("infested_command_center")), 400)


def test_a_storm_is_shown_as_a_bullet_and_kills_a_burrowed_zergling(scene):
    scene.grant("Psionic_Storm")
    templar = scene.put("high_templar", 0, 1000, 1000, energy=75)
    zergling = scene.put("zergling", 1, 1200, 1000, cover=Cover.BURROWED)
    send(scene, cast_at(templar, TechType.Psionic_Storm, 1200, 1000))
    scene.until(lambda: BulletType.Psionic_Storm in scene.match.frame(0).bullets["type"], 60)
    scene.until(lambda: scene.row(zergling) is None, 60)


def test_a_unit_in_lockdown_is_no_threat(scene):
    scene.grant("Lockdown")
    ghost, goliath = scene.put("ghost", 0, 1000, 1000, energy=100), scene.dummy("goliath", 1250, 1000)
    assert can_strike(scene.match.frame(0).enemy).all()
    send(scene, cast_on(ghost, TechType.Lockdown, goliath))
    scene.until(lambda: not can_strike(scene.match.frame(0).enemy).any(), 100)


def test_an_idle_queen_infests_a_command_centre_once_it_is_below_half(scene):
    scene.put("queen", 0, 800, 1008)
    centre = scene.put("command_center", 1, 1024, 1008)
    scene.step(200)
    assert not len(scene.mine("infested_command_center"))
    scene.match.set_vitals(centre, hp=600)
    scene.until(lambda: len(scene.mine("infested_command_center")), 400)


def test_a_captured_race_has_a_supply_of_its_own(scene):
    scene.grant("Mind_Control")
    scene.put("pylon", 0, 512, 512)
    caster, scv = scene.put("dark_archon", 0, 1000, 1000, energy=200), scene.dummy("scv", 1200, 1000)
    scene.put("supply_depot", 1, 2000, 1504)
    before = scene.player.supply_used, scene.player.supply_total
    send(scene, cast_on(caster, TechType.Mind_Control, scv))
    scene.until(lambda: len(scene.mine("scv")), 100)
    barracks = scene.put("barracks", 0, 1024, 1296)
    send(scene, train(barracks, UnitType.Terran_Marine))
    scene.step(400)
    assert not len(scene.mine("marine"))  # a pylon does not feed it
    scene.put("supply_depot", 0, 1296, 1312)
    send(scene, train(barracks, UnitType.Terran_Marine))
    scene.until(lambda: len(scene.mine("marine").completed), 400)
    assert (scene.player.supply_used, scene.player.supply_total) == before
    used, total = scene.player.supply_used_by_race, scene.player.supply_total_by_race
    assert (used[Race.Terran], total[Race.Terran]) == (
        before[0] + 4,
        before[1] + 16,
    )  # the scene's race is Terran


def test_a_carrier_that_chose_its_target_turns_to_a_nearer_one(scene):
    carrier = scene.put("carrier", 0, 1000, 1000)
    far = scene.dummy("goliath", 1280, 1000, hp=10_000)
    scene.until(lambda: scene.row(carrier)["order_target"] == far, 50)
    near = scene.dummy("goliath", 1000, 1230, hp=10_000)
    scene.until(lambda: scene.row(carrier)["order_target"] == near, 50)


@pytest.mark.parametrize(("lurker_dies", "hits"), [(False, 1), (True, 2)])
def test_the_spine_of_a_dead_lurker_hits_a_dragoon_twice(scene, lurker_dies, hits):
    lurker = scene.put("lurker", 0, 1000, 1000, cover=Cover.BURROWED)
    scene.put("zergling", 0, 500, 500)
    dragoon = scene.dummy("dragoon", 1120, 1000)
    scene.until(lambda: len(scene.match.frame(0).bullets), 50)
    if lurker_dies:
        scene.match.kill(lurker)
    scene.step(15)
    assert round((80 - scene.row(dragoon)["shields"]) / 20) == hits
