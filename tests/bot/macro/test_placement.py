import math

import numpy as np
import pytest

from broodcase.bot.army import posts
from broodcase.bot.blackboard import Request
from broodcase.bot.macro.placement import Placement
from broodcase.game.geometry import footprint
from broodcase.game.ids import Race, UnitType
from broodcase.game.map import Point
from broodcase.game.names import item_named
from broodcase.lab.match import run_bots
from tests.bot.staging import BOT, ENEMY, Stage


def flood(open_tiles, start):
    reached = np.zeros_like(open_tiles)
    reached[start] = True
    while True:
        padded = np.pad(reached, 1)
        grown = open_tiles & (
            reached | padded[2:, 1:-1] | padded[:-2, 1:-1] | padded[1:-1, 2:] | padded[1:-1, :-2]
        )
        if (grown == reached).all():
            return reached
        reached = grown


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("map_name", ["close", "four-corners"])
def test_a_base_built_full_walls_nothing_in(map_name, seed):
    stage, rng = Stage("idle", map_name=map_name), np.random.default_rng(seed)
    stage.play(24)
    placement = Placement(stage.bot.board)
    open_tiles = stage.terrain.passable.copy()
    open_tiles[footprint(UnitType.Protoss_Nexus, stage.home.tile)] = False
    outside = stage.natural.centre.x // 32, stage.natural.centre.y // 32
    reachable = flood(open_tiles, outside)
    placed = 0
    for name in rng.choice(["pylon", "gateway", "forge", "cannon"], 70):
        item = item_named(name)
        if tile := placement.find(stage.bot.board, Request(item, "script"), []).tile:
            assert open_tiles[footprint(item.type, tile)].all()
            open_tiles[footprint(item.type, tile)] = False
            stage.put_building(BOT, name, tile)
            run_bots(stage.match, [stage.bot], stage.match.number + 12)
            placed += 1
    assert placed > 30
    assert (flood(open_tiles, outside) == reachable & open_tiles).all()


def areas_of(stage, name):
    return [stage.terrain.area[Point(*place).tile] for place in stage.units(BOT, name).values("x", "y")]


def test_cannons_just_before_an_expansion_go_to_the_natural_with_the_forge_and_the_first_pylon(following):
    steps = "{make: probe, up_to: 14}, {make: forge, at: 10}, {make: cannon, up_to: 2, at: 13}"
    steps += ", {make: nexus, at: 15}"
    stage = following("protoss", steps)
    assert stage.play(2500, lambda: len(stage.units(BOT, "forge")))
    assert areas_of(stage, "pylon") == areas_of(stage, "forge") == [stage.natural.area]
    assert stage.play(2000, lambda: len(stage.units(BOT, "cannon")) == 2)
    assert stage.units(BOT, "cannon").distance_to(*stage.natural.centre).max() < 320


def test_a_steps_place_goes_to_the_buildings_that_it_orders_and_brings_a_pylon(following):
    stage = following("protoss", "gateway, {make: gateway, up_to: 2, where: natural}")
    stage.match.set_money(BOT, 1000)
    assert stage.play(2500, lambda: len(stage.units(BOT, "gateway")) == 2)
    assert sorted(areas_of(stage, "gateway")) == sorted([stage.home.area, stage.natural.area])
    assert len(stage.units(BOT, "pylon")) == 2


def test_a_hatchery_can_be_asked_for_in_the_main(following):
    stage = following("zerg", "{make: hatchery, where: main}")
    stage.match.set_money(BOT, 300)
    assert stage.play(600, lambda: len(stage.units(BOT, "hatchery")) == 2)
    assert areas_of(stage, "hatchery") == [stage.home.area] * 2


@pytest.mark.parametrize("expands", [True, False], ids=["waits for creep", "falls back to the main"])
def test_a_colony_at_the_natural_needs_a_hatchery_there(following, expands):
    steps = "hatchery, " * expands + "{make: creep colony, where: natural}"
    stage = following("zerg", steps)
    stage.match.set_money(BOT, 500)
    assert stage.play(3500, lambda: len(stage.units(BOT, "creep colony")))
    assert areas_of(stage, "creep colony") == [(stage.natural if expands else stage.home).area]


def test_a_proxy_is_nearer_to_the_enemy_than_to_home(following):
    stage = following("terran", "{make: barracks, where: proxy}", map_name="medium")
    stage.match.set_money(BOT, 150)
    assert stage.play(1500, lambda: len(stage.units(BOT, "barracks")))
    proxy = stage.units(BOT, "barracks").centre()
    to_enemy, to_home = (
        stage.terrain.ground_distance(proxy, b.centre) for b in (stage.enemy_home, stage.home)
    )
    assert to_enemy < to_home


def test_a_natural_that_the_enemy_holds_is_passed_over(following):
    stage = following("terran", "{make: supply depot, where: natural}")
    stage.spawn(BOT, "observer", stage.natural.centre)
    stage.spawn(ENEMY, "zergling", stage.natural.centre, 4)
    assert stage.play(1000, lambda: len(stage.units(BOT, "supply depot")))
    assert areas_of(stage, "supply depot") == [stage.home.area]


@pytest.mark.parametrize("map_name", ["close", "medium", "four-corners"])
@pytest.mark.parametrize(
    ("race", "buildings", "walker"),
    [
        ("terran", ["barracks", "supply depot", "bunker"], "goliath"),
        ("protoss", ["gateway", "forge"], "dragoon"),
    ],
)
def test_a_wall_stands_at_the_choke_and_lets_the_army_out(following, map_name, race, buildings, walker):
    steps = ", ".join(f"{{make: {name}, where: wall}}" for name in buildings * 2)
    stage = following(race, steps, map_name=map_name, enemy_race=Race.Terran)
    stage.match.set_money(BOT, 2000)
    assert stage.play(4000, lambda: all(len(stage.units(BOT, name).completed) == 2 for name in buildings))
    choke = posts.way_in(stage.bot.board, stage.home if race == "terran" else stage.natural)
    assert all(stage.units(BOT, name).distance_to(*choke.centre).min() <= 256 for name in buildings)
    stage.spawn(BOT, walker, stage.home.centre, 8)
    for worker in stage.units(BOT).workers.id.tolist():
        stage.match.kill(worker)  # an army that will get no bigger attacks
    stage.match.set_money(BOT, 0)

    def is_out():
        return all(
            math.dist(unit, stage.home.centre) > 1400 for unit in stage.units(BOT, walker).values("x", "y")
        )

    assert stage.play(1500, is_out)


def test_the_reference_forge_expand_puts_its_cannons_at_the_natural_of_fighting_spirit(shared):
    stage = Stage(
        str(shared / "faults/forge_expand.yaml"), map_name=str(shared / "maps/(4)Fighting Spirit.scx")
    )
    assert stage.play(4500, lambda: len(stage.units(BOT, "cannon")) == 2)
    cannons = stage.units(BOT, "cannon").values("x", "y")
    assert all(
        stage.terrain.ground_distance(Point(*cannon), stage.natural.centre) < 400 for cannon in cannons
    )
