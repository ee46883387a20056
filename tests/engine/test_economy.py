import numpy as np
import pytest

from broodcase.engine.match import Match
from broodcase.errors import InputError
from broodcase.game.ids import EventType, Order, Race, TechType, UnitType, UpgradeType
from broodcase.game.names import unit_named
from broodcase.game.tables import RACES
from broodcase.lab.maps import load_map
from tests.engine.scenes import Scene


@pytest.fixture
def scene():
    scene = Scene()
    scene.match.set_money(0, 1000, 1000)
    return scene


@pytest.mark.parametrize(
    ("race", "units", "supply"), [(Race.Terran, 5, 20), (Race.Protoss, 5, 18), (Race.Zerg, 9, 18)]
)
def test_a_match_starts_as_in_the_game_and_ends_with_the_last_building(race, units, supply):
    match = Match(load_map("close"), (race, race))
    frame = match.frame(0)
    assert (len(frame.mine), len(frame.enemy), frame.player[:4]) == (units, 0, (50, 0, 8, supply))
    match.kill(match.frame(1).mine.of_type(RACES[race].depot).id[0])
    assert (match.over, match.winner) == (True, 0)
    assert match.frame(0).events[-1].tolist() == (EventType.MatchEnd, 1, 0)


def test_the_last_load_is_what_is_left_and_the_worker_moves_on(scene):
    scene.put("nexus", 0, 1024, 1008)
    small = scene.put("resource_mineral_field", None, 800, 1008, resources=11)
    large = scene.put("resource_mineral_field", None, 800, 1072)
    probe = scene.put("probe", 0, 930, 1008)
    scene.order("Gather", probe, small)
    scene.until(lambda: scene.row(probe)["order_target"] == large)
    assert (scene.row(small), scene.player.minerals) == (None, 1011)


def test_training_takes_money_at_once_supply_at_the_head_and_five_at_most(scene):
    nexus = scene.put("nexus", 0, 1024, 1008)
    scene.order("Set_Rally_Position", nexus, x=1300, y=1000)
    for _ in range(6):
        scene.order("Train", nexus, extra=UnitType.Protoss_Probe)
    scene.step()
    assert (scene.player.minerals, scene.player.supply_used, scene.row(nexus)["queue_length"]) == (750, 2, 5)
    scene.order("Cancel_Train", nexus)
    assert scene.player.minerals == 800
    scene.until(lambda: 1300 in scene.mine("probe").x)


@pytest.mark.parametrize("item", ["dragoon", "marine", "probe", "zealot"])
def test_nothing_is_trained_without_its_prerequisite_maker_or_supply(scene, item):
    scene.put("pylon", 0, 928, 1024)
    gateway = scene.put("gateway", 0, 1056, 1008)
    for i in range(4 if item == "zealot" else 0):
        scene.put("zealot", 0, 500, 500 + 40 * i)
    scene.order("Train", gateway, extra=unit_named(item))
    assert scene.player.minerals == 1000


@pytest.mark.parametrize(
    ("worker", "building", "tile", "is_built"),
    [
        ("probe", "gateway", (32, 29), True),
        ("probe", "gateway", (45, 29), False),  # no power
        ("probe", "pylon", (30, 30), False),  # on the pylon
        ("probe", "pylon", (40, 40), False),  # on a zealot
        ("probe", "pylon", (60, 34), False),  # on creep
        ("probe", "nexus", (22, 20), False),  # too near the patch
        ("probe", "nexus", (25, 20), True),
        ("probe", "pylon", (95, 10), False),  # over the edge
        ("probe", "assimilator", (10, 10), False),
        ("drone", "spawning_pool", (60, 34), True),
        ("drone", "spawning_pool", (40, 20), False),
    ],
)
def test_where_a_building_may_go(scene, worker, building, tile, is_built):
    scene.put("nexus", 0, 192, 1808)
    scene.put("pylon", 0, 31 * 32, 31 * 32)
    scene.put("hatchery", 0, 62 * 32, 31 * 32 + 16)
    scene.put("resource_mineral_field", None, 21 * 32, 20 * 32 + 16)
    scene.put("zealot", 0, 40 * 32 + 20, 40 * 32 + 20)
    scene.order("Build", scene.put(worker, 0, 1400, 900), x=tile[0], y=tile[1], extra=unit_named(building))
    scene.step(400)
    assert (scene.player.minerals < 1000) == is_built


def test_a_terran_building_waits_for_a_worker_and_a_cancel_returns_three_quarters(scene):
    scv = scene.put("scv", 0, 900, 1000)
    scene.order("Build", scv, x=31, y=31, extra=UnitType.Terran_Supply_Depot)
    scene.step(200)
    scene.order("Move", scv, x=700, y=1000)
    (depot,) = scene.mine("supply_depot").id.tolist()
    left = scene.row(depot)["remaining_build_frames"]
    scene.step(100)
    assert scene.row(depot)["remaining_build_frames"] == left
    scene.order("Right_Click_Unit", scv, depot)
    scene.until(lambda: scene.row(depot)["remaining_build_frames"] < left, limit=100)
    scene.order("Cancel_Construction", depot)
    assert (scene.row(depot), scene.player.minerals) == (None, 975)


def test_repair_costs_a_third_of_the_price(scene):
    barracks = scene.put("barracks", 0, 1024, 1008, hp=400)
    scene.order("Repair", scene.put("scv", 0, 900, 1000), barracks)
    scene.until(lambda: scene.row(barracks)["hp"] == 1000)
    assert 1000 - scene.player.minerals == pytest.approx(150 * 0.6 / 3, abs=1)


def test_a_tank_needs_its_own_factorys_shop_which_lifting_leaves_and_landing_regains(scene):
    scene.put("command_center", 0, 192, 1808)
    factory, other = scene.put("factory", 0, 1024, 1008), scene.put("factory", 0, 512, 1008)
    scene.order("Build_Addon", factory, extra=UnitType.Terran_Machine_Shop)
    scene.until(lambda: scene.row(factory)["addon"] >= 0)
    scene.order("Train", other, extra=UnitType.Terran_Siege_Tank_Tank_Mode)
    scene.order("Lift", factory)
    assert (
        scene.row(other)["queue_length"],
        scene.row(factory)["addon"],
        scene.row(factory)["is_lifted"],
    ) == (0, -1, 1)
    scene.order("Land", factory, x=30, y=30)
    scene.until(lambda: not scene.row(factory)["is_lifted"])
    scene.order("Train", factory, extra=UnitType.Terran_Siege_Tank_Tank_Mode)
    assert scene.row(factory)["queue_length"] == 1


def test_research_is_done_once_and_is_lost_with_its_building(scene):
    first, second = scene.put("academy", 0, 1008, 992), scene.put("academy", 0, 496, 992)
    for academy in (first, second):
        scene.order("Research", academy, extra=TechType.Stim_Packs)
    assert scene.player.minerals == 900
    scene.match.kill(first)
    scene.order("Research", second, extra=TechType.Stim_Packs)
    assert scene.until(lambda: scene.player.has_researched[TechType.Stim_Packs]) == 1201


def test_a_speed_upgrade_reaches_the_units_that_there_are(scene):
    pool, zergling = scene.put("spawning_pool", 0, 1008, 992), scene.put("zergling", 0, 100, 500, heading=64)
    scene.order("Upgrade", pool, extra=UpgradeType.Metabolic_Boost)
    scene.until(lambda: scene.player.upgrade_level[UpgradeType.Metabolic_Boost])
    scene.order("Move", zergling, x=1100, y=500)
    assert scene.until(lambda: scene.row(zergling)["x"] == 1100) < 1000 / 7


def test_a_hatchery_keeps_three_larvae_and_an_egg_gives_two_zerglings(scene):
    hatchery = scene.put("hatchery", 0, 1024, 1008)
    scene.put("spawning_pool", 0, 1200, 992)
    scene.step(2000)
    assert len(scene.mine("larva")) == 3
    scene.order("Train", hatchery, extra=UnitType.Zerg_Zergling)
    scene.order("Morph", hatchery, extra=UnitType.Zerg_Lair)
    scene.step(460)
    assert (len(scene.mine("zergling")), len(scene.mine("larva")), scene.player.supply_used) == (2, 3, 2)
    scene.order("Cancel_Morph", hatchery)
    assert scene.row(hatchery)[["type", "hp", "order"]].tolist() == (
        UnitType.Zerg_Hatchery,
        1250,
        Order.Nothing,
    )


def test_creep_spreads_from_a_new_hatchery_and_recedes_after_it(scene):
    scene.put("overlord", 0, 1344, 1008)
    scene.order("Build", scene.put("drone", 0, 1300, 1000), x=40, y=30, extra=UnitType.Zerg_Hatchery)
    scene.until(lambda: len(scene.mine("hatchery").completed))
    assert np.count_nonzero(scene.match.frame(0).creep) == 12
    scene.step(3200)
    assert np.count_nonzero(scene.match.frame(0).creep) == 200
    scene.put("supply_depot", 0, 112, 96)
    scene.match.kill(scene.mine("hatchery").id[0])
    scene.step(1000)
    assert np.count_nonzero(scene.match.frame(0).creep) == 100
    scene.step(1010)
    assert not scene.match.frame(0).creep.any()
    assert not len(scene.mine("larva"))


def test_when_the_unit_ids_run_out_no_money_is_lost_and_it_is_said(scene):
    nexus = scene.put("nexus", 0, 1024, 1008)
    while (last := scene.put("observer", 0, 100, 100)) < 9999:
        scene.match.kill(last)
    before = scene.player.minerals
    scene.order("Train", nexus, extra=UnitType.Protoss_Probe)
    scene.step(400)
    assert (scene.player.minerals, len(scene.mine("probe"))) == (before, 0)
    assert ["10,000" in name for name in scene.match.unmodelled] == [True]
    with pytest.raises(InputError, match="10,000 unit ids"):
        scene.put("observer", 0, 100, 100)
