from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.game.ids import DamageType, Order, UnitSize, UnitType, UpgradeType
from broodcase.game.items import UPGRADE_ITEMS
from broodcase.game.tables import UNITS, WEAPONS
from broodcase.lab.maps import flat_map
from tests.engine.scenes import Scene

SHARES = {
    DamageType.Explosive: {UnitSize.Small: 0.5, UnitSize.Medium: 0.75, UnitSize.Large: 1},
    DamageType.Concussive: {UnitSize.Small: 1, UnitSize.Medium: 0.5, UnitSize.Large: 0.25},
}


def plain_hit(attacker, victim, attack_level, armor_level, shields):
    weapon = UNITS.ground_weapon[attacker]
    damage = WEAPONS.damage[weapon] + WEAPONS.damage_bonus[weapon] * attack_level
    absorbed = min(damage, shields)
    rest = max(0, damage - absorbed - UNITS.armor[victim] - armor_level)
    rest *= SHARES.get(WEAPONS.damage_type[weapon], {}).get(UNITS.size[victim], 1)
    return (rest if absorbed else max(rest, 0.5)), absorbed


@given(
    st.sampled_from(["Terran_Marine", "Zerg_Hydralisk", "Terran_Vulture", "Protoss_Dark_Templar"]),
    st.sampled_from(
        ["Terran_Medic", "Terran_Vulture", "Terran_Goliath", "Protoss_Dragoon", "Protoss_Zealot"]
    ),
    st.integers(1, 3),
    st.integers(1, 3),
    st.booleans(),
)
def test_a_hit_does_what_the_plain_formula_says(attacker, victim, attack_level, armor_level, is_shielded):
    a, v = UnitType[attacker], UnitType[victim]
    scene = Scene(seed=1)
    scene.match.grant(0, [UPGRADE_ITEMS[UpgradeType(WEAPONS.upgrade[UNITS.ground_weapon[a]]), attack_level]])
    scene.match.grant(1, [UPGRADE_ITEMS[UpgradeType(UNITS.armor_upgrade[v]), armor_level]])
    unit, target = scene.put(attacker, 0, 1000, 1000, heading=64), scene.dummy(victim, 1036, 1000, hp=500)
    shields = int(UNITS.max_shields[v]) * is_shielded
    scene.order("Attack_Unit", unit, target)
    row = None
    while row is None or (row["hp"] == 500 and row["shields"] >= shields):
        scene.match.set_vitals(target, shields=shields)
        scene.step()
        row = scene.row(target)
    to_hp, to_shields = plain_hit(a, v, attack_level, armor_level, shields)
    assert row["hp"] == np.ceil(500 - to_hp)
    assert 0 <= row["shields"] - (shields - to_shields) <= 1  # they recharge meanwhile


@pytest.mark.parametrize(("height", "hit_rate"), [(0, 255 / 256), (1, 136 / 256), (2, 136 / 256)])
def test_shots_uphill_or_into_cover_miss(height, hit_rate):
    heights = flat_map().height.copy()
    heights[33:] = height
    scene = Scene(replace(flat_map(), height=heights))
    marine, medic = scene.put("marine", 0, 1000, 1000), scene.dummy("medic", 1100, 1000, hp=100_000)
    scene.put("observer", 0, 1100, 900)
    scene.order("Attack_Unit", marine, medic)
    scene.step(31_000)
    assert (100_000 - scene.row(medic)["hp"]) / 5 / 2000 == pytest.approx(hit_rate, abs=0.035)


def test_high_ground_is_hidden_from_below_but_not_from_the_air():
    heights = flat_map().height.copy()
    heights[33:] = 2
    scene = Scene(replace(flat_map(), height=heights))
    marine, medic = scene.put("marine", 0, 1000, 1000), scene.dummy("medic", 1150, 1000)
    assert scene.row(medic, player=0) is None
    assert scene.row(marine, player=1) is not None
    scene.put("overlord", 0, 1000, 1000)
    assert scene.row(medic, player=0) is not None


def test_a_sieged_tank_splashes_friends_and_cannot_hit_what_is_close():
    scene = Scene()
    scene.grant("siege_mode")
    tank = scene.put("tank", 0, 1000, 1000)
    scene.order("Siege", tank)
    assert 60 < scene.until(lambda: scene.row(tank)["order"] != Order.Sieging) < 80
    friend, far = scene.put("medic", 0, 1282, 1000), scene.dummy("medic", 1300, 1000)
    close = scene.dummy("medic", 1040, 1040)
    scene.until(lambda: scene.row(far)["hp"] < 60)
    assert (scene.row(far)["hp"], scene.row(friend)["hp"], scene.row(close)["hp"]) == (26, 26, 60)
    scene.order("Unsiege", tank)
    scene.until(lambda: scene.row(close)["hp"] < 60)
    assert scene.row(tank)["type"] == UnitType.Terran_Siege_Tank_Tank_Mode


def test_a_glaive_bounces_twice_for_a_third_each_time():
    scene = Scene()
    mutalisk = scene.put("mutalisk", 0, 1000, 1000)
    workers = [scene.dummy("scv", 1080 + 30 * i, 1000) for i in range(4)]
    scene.order("Attack_Unit", mutalisk, workers[0])
    scene.step(28)
    assert [60 - scene.row(worker)["hp"] for worker in workers] == [9, 3, 1, 0]


def test_a_dark_templar_is_safe_until_a_scan_finds_it():
    scene = Scene()
    scene.put("command_center", 0, 320, 304)
    comsat = scene.put("comsat", 0, 416, 320)
    scene.put("marine", 0, 1000, 1000)
    templar = scene.dummy("dark_templar", 1100, 1000)
    scene.step(100)
    assert (scene.row(templar)["shields"], scene.row(templar, player=0)["is_detected"]) == (40, False)
    scene.order("Use_Tech_Position", comsat, x=1100, y=1000, extra=4)
    scene.step()
    assert scene.row(comsat)["energy"] < 10
    assert scene.until(lambda: not len(scene.mine("spell_scanner_sweep"))) == 162
    assert scene.row(templar)["shields"] < 20


def test_stim_needs_research_costs_ten_and_speeds_a_marine_up_for_a_while():
    scene = Scene()
    marine = scene.put("marine", 0, 100, 1000, heading=64)
    scene.order("Use_Tech", marine)
    assert scene.row(marine)["hp"] == 40
    scene.grant("stim")
    scene.order("Use_Tech", marine)
    scene.order("Move", marine, x=3000, y=1000)
    scene.step(10)
    assert (scene.row(marine)["hp"], scene.row(marine)["velocity_x"]) == (30, 6)
    scene.step(290)
    assert scene.row(marine)["velocity_x"] == 4


def test_a_medic_heals_two_points_for_one_of_energy():
    scene = Scene()
    marine, medic = scene.put("marine", 0, 1000, 1000, hp=10), scene.put("medic", 0, 1100, 1000)
    frames = scene.until(lambda: scene.row(marine)["hp"] == 40)
    assert scene.row(medic)["energy"] == pytest.approx(
        50 - 15 + frames / 32, abs=1.5
    )  # both are shown rounded up


def test_a_bunker_takes_four_adds_range_and_spills_them_when_it_falls():
    scene = Scene()
    bunker = scene.put("bunker", 0, 1008, 992)
    for i in range(5):
        scene.order("Right_Click_Unit", scene.put("marine", 0, 900, 940 + 25 * i), bunker)
    scene.step(150)
    assert (scene.mine("marine").transport == bunker).sum() == 4
    medic = scene.dummy("medic", 1008 + 200, 992)
    scene.until(lambda: scene.row(medic)["hp"] < 60, limit=40)
    scene.match.kill(bunker)
    assert scene.mine("marine").transport.tolist() == [-1] * 5


def test_a_unit_prefers_what_can_hit_it_to_what_is_nearer():
    scene = Scene()
    marine = scene.put("marine", 0, 1000, 1000)
    scene.dummy("probe", 1060, 1000)
    zealot = scene.dummy("zealot", 1000, 1130)
    scene.until(lambda: scene.row(marine)["order_target"] >= 0)
    assert scene.row(marine)["order_target"] == zealot


def test_a_hit_rouses_armed_friends_and_scares_an_idle_worker():
    scene = Scene()
    probe, zealot = scene.put("probe", 0, 1000, 1000), scene.put("zealot", 0, 930, 1000)
    marine = scene.put("marine", 1, 1140, 1000)
    scene.order("Attack_Unit", marine, probe)
    scene.step(30)
    assert (scene.row(probe)["order"], scene.row(zealot)["order_target"]) == (Order.Move, marine)


def test_a_cannon_stops_with_its_pylon():
    scene = Scene()
    scene.put("cannon", 0, 1024, 1024)
    pylon, medic = scene.put("pylon", 0, 928, 1024), scene.dummy("medic", 1200, 1024, hp=1000)
    scene.step(100)
    scene.match.kill(pylon)
    scene.step(20)
    hp = scene.row(medic)["hp"]
    scene.step(100)
    assert scene.row(medic)["hp"] == hp < 1000


@pytest.mark.parametrize(
    ("name", "field", "start", "rate"),
    [
        ("nexus", "shields", 100, 7),
        ("hatchery", "hp", 100, 4),
        ("medic", "energy", 0, 8),
        ("barracks", "hp", 300, -20),
    ],
)
def test_regeneration_and_burning(name, field, start, rate):
    scene = Scene()
    unit = scene.put(name, 0, 1024, 1008)
    scene.match.set_vitals(unit, **{field: start})
    scene.step(256)
    assert scene.row(unit)[field] == start + rate


def test_an_enemys_upgrade_shows_only_while_a_unit_that_has_it_is_in_sight():
    scene = Scene()
    scene.grant("singularity charge", "leg enhancements", player=1)
    scene.put("observer", 0, 1000, 1000)
    scene.put("zealot", 1, 2500, 1000)
    dragoon = scene.put("dragoon", 1, 1100, 1000)
    assert scene.match.frame(0).enemy_upgrades.nonzero()[0].tolist() == [UpgradeType.Singularity_Charge]
    scene.match.kill(dragoon)
    assert not scene.match.frame(0).enemy_upgrades.any()


def test_a_killed_unit_draws_fire_until_its_own_turn():
    """The marines act before the zergling, which is older, so some fire on the frame after its death."""
    wasted = 0
    for seed in range(12):
        scene = Scene(seed=seed)
        scene.put("overlord", 1, 2800, 200)
        victim = scene.dummy("zergling", 1100, 1000, hp=150)
        marines = [scene.put("marine", 0, 1000, 930 + 24 * i) for i in range(7)]
        scene.until(lambda scene=scene, victim=victim: victim not in scene.match.frame(1).mine.id)
        scene.step(1)
        wasted += sum(scene.row(marine)["is_starting_attack"] for marine in marines)
    assert wasted > 0
