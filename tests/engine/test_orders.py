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
from broodcase.game.ids import BulletType, TechType, UnitType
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
