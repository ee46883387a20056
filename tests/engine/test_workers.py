"""Where workers and larvae go while they work, and whom they are in the way of."""

from broodcase.game.ids import Order, UnitType
from broodcase.game.tables import UNITS
from tests.engine.scenes import Scene


def test_an_scv_wanders_over_what_it_builds_and_then_steps_out_of_it():
    scene = Scene()
    scv, depot = scene.put("SCV", 0, 1000, 1000), UnitType.Terran_Supply_Depot
    scene.match.set_money(0, 100)
    scene.order("Build", scv, x=34, y=30, extra=depot)
    scene.until(lambda: scene.row(scv)["order"] == Order.ConstructingBuilding)
    offsets = set()
    while not scene.mine("supply depot").is_completed[0]:
        offsets.add((scene.row(scv)["x"] - 1136, scene.row(scv)["y"] - 992))
        scene.step(20)
    assert len(offsets) > 5
    assert all(abs(dx) <= 48 and abs(dy) <= 32 for dx, dy in offsets)
    scene.step(60)
    row = scene.row(scv)
    assert abs(row["x"] - 1136) > UNITS.left[depot] + 10 or abs(row["y"] - 992) > UNITS.up[depot] + 10


def test_a_mining_worker_is_in_a_zealots_way_but_walks_through_it():
    scene = Scene()
    scene.put("nexus", 0, 700, 1000)
    patch, probe = scene.put("Resource_Mineral_Field", None, 1100, 1000), scene.put("probe", 0, 900, 1000)
    zealot = scene.put("zealot", 0, 980, 1000)
    scene.order("Gather", probe, patch)
    scene.until(lambda: abs(scene.row(probe)["x"] - 980) < 8 and abs(scene.row(probe)["y"] - 1000) < 16)
    scene.until(lambda: scene.row(probe)["order"] == Order.MiningMinerals)
    miner = scene.row(probe)
    scene.order("Move", zealot, x=miner["x"], y=miner["y"])
    scene.step(40)
    assert miner["x"] - 40 < scene.row(zealot)["x"] < miner["x"] - 20


def test_larvae_crawl_along_their_hatchery():
    scene = Scene()
    scene.put("hatchery", 0, 1024, 1008)
    scene.until(lambda: len(scene.mine("larva")))
    places = set()
    for _ in range(30):
        places.add(int(scene.mine("larva").x[0]))
        scene.step(9)
    assert len(places) > 2
    assert all(abs(x - 1024) <= 49 for x in places)
