"""A tank's or a goliath's turret has orders of its own."""

from broodcase.game.ids import Order
from tests.engine.scenes import Scene


def test_a_turret_stays_on_its_target_while_its_tank_drives_by():
    scene = Scene()
    tank, target = scene.put("tank", 0, 1000, 1000, heading=64), scene.dummy("supply depot", 1000, 1150)
    scene.order("Attack_Unit", tank, target)
    scene.step(100)
    scene.order("Move", tank, x=1100, y=1000)
    scene.until(lambda: scene.row(tank)["x"] == 1100)
    assert scene.match.unit_state(tank)["aim"] in range(140, 160)


def test_a_turret_that_loses_its_target_turns_on_an_attacker_and_not_on_the_nearest():
    scene = Scene()
    goliath = scene.put("goliath", 0, 1000, 1000, heading=64, hp=5000)
    first = scene.dummy("zealot", 1100, 1000, hp=5000)
    scene.until(lambda: scene.row(goliath)["order_target"] == first)
    scene.dummy("zealot", 1000, 1100)
    attacker = scene.dummy("marine", 1000, 860)
    scene.until(lambda: scene.row(goliath)["hp"] < 5000)
    scene.match.kill(first)
    scene.step()
    assert scene.row(goliath)["order_target"] == attacker


def test_a_goliath_chases_a_flyer_that_it_chose_and_a_marine_does_not():
    moved_px = {}
    for name in "goliath", "marine":
        scene = Scene()
        unit, overlord = (
            scene.put(name, 0, 1000, 1000, heading=64),
            scene.put("overlord", 1, 1120, 1000, hp=5000),
        )
        scene.until(lambda scene=scene, unit=unit: scene.row(unit)["order"] == Order.AttackUnit)
        scene.order("Move", overlord, x=2000, y=1000)
        scene.step(400)
        moved_px[name] = scene.row(unit)["x"] - 1000
    assert moved_px["marine"] < 32 < 150 < moved_px["goliath"]
