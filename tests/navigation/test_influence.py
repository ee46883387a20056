import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.game.names import unit_named
from broodcase.game.tables import UNITS
from broodcase.game.threats import MAX_LIFE, RADIUS_PX, THREATS
from broodcase.navigation import presets
from broodcase.navigation.attribute import Gauge
from broodcase.navigation.attributes import ATTRIBUTES
from broodcase.navigation.paper_attributes import PAPER_ATTRIBUTES
from broodcase.navigation.sight import Walkability
from tests.navigation.scenes import FIRST_ENEMY, maps_of, side, sight

FIGHTING, PAPER = presets.stepwise(), presets.paper(True, True)
VULTURE = [("vulture", 1000, 1000)]
near = st.integers(800, 1200)
enemy_lists = st.lists(
    st.tuples(st.sampled_from(["zealot", "marine", "hydralisk"]), near, near), min_size=1, max_size=8
)


def levels_of(attribute, maps):
    return Gauge([attribute]).levels(maps, *[16] * attribute.faced, len(maps.actors.key)).squeeze()


def plain_influence(enemies, velocity, direction, frames):
    vulture = unit_named("vulture")
    reach = min(UNITS.top_speed[vulture] * frames, 272)
    spot = 1000 + reach * math.cos(direction * math.pi / 8), 1000 + reach * math.sin(direction * math.pi / 8)
    total, speed = 0, math.hypot(*velocity)
    for name, *at in enemies:
        kind, margin = unit_named(name), 44 + 8 * speed
        if math.dist(at, (1000, 1000)) <= FIGHTING.sight_px:
            then = np.add(at, np.multiply(velocity, 4 + 0.6 * frames))
            edge = (
                THREATS.range_px[kind, 0]
                + RADIUS_PX[kind]
                + RADIUS_PX[vulture]
                + margin
                + 0.3 * speed * frames
            )
            depth = min(max((edge - math.dist(then, spot)) / margin, 0), 1.5)
            total += depth**2 * THREATS.damage_per_frame_to[kind, vulture] * 100 / MAX_LIFE[vulture]
    return total


@given(enemy_lists, st.tuples(st.integers(-3, 3), st.integers(-3, 3)))
def test_the_polar_map_is_the_sum_of_each_enemys_predicted_influence(enemies, velocity):
    before = [(name, x - 6 * velocity[0], y - 6 * velocity[1]) for name, x, y in enemies]
    maps = maps_of(FIGHTING, sight(VULTURE, before), sight(VULTURE, enemies, frame=6))
    plain = [
        [plain_influence(enemies, velocity, way, frames) for frames in (5, 11, 19, 30)] for way in range(16)
    ]
    assert maps.polar[0, :, :, 0] == pytest.approx(np.array(plain), abs=0.02)
    assert maps.polar[1] + maps.polar[2] == pytest.approx(maps.polar[0], abs=1e-5)


@given(enemy_lists)
def test_the_papers_map_sums_the_damage_of_whoever_reaches_a_cell(enemies):
    weapons = {"marine": (160, 6), "zealot": (48, 16), "hydralisk": (160, 10)}
    seen = [(*weapons[name], at) for name, *at in enemies if math.dist(at, (1000, 1000)) <= 288]
    cells = [(1000 + 32 * i, 1000 + 32 * j) for i in range(-3, 4) for j in range(-3, 4)]
    maps = maps_of(PAPER, sight(VULTURE, enemies))
    assert maps.square(maps.enemies)[:, 0].tolist() == [
        sum(damage for reach, damage, at in seen if math.dist(at, cell) <= reach) for cell in cells
    ]


def test_a_scene_turned_by_a_right_angle_has_the_same_cases_turned():
    def described(turn):
        own = [("dragoon", *turn(0, 0)), ("zealot", *turn(41, 13))]
        enemies = [("marine", *turn(150, 47)), ("zergling", *turn(-63, 90))]
        maps = maps_of(FIGHTING, sight(own, enemies, goal=turn(300, -111)))
        return {
            name: levels_of(ATTRIBUTES[name], maps) for name in ("danger 2", "fire 3", "to goal", "crowding")
        }

    upright, turned = (
        described(lambda x, y: (1024 + x, 1024 + y)),
        described(lambda x, y: (1024 - y, 1024 + x)),
    )
    for name, levels in upright.items():
        assert len(np.unique(levels)) > 2
        assert (np.roll(levels, 4, axis=0) == turned[name]).all(), name


@given(enemy_lists)
def test_every_attribute_stays_within_its_levels(enemies):
    maps = maps_of(FIGHTING, sight([*VULTURE, ("mutalisk", 3, 2040), ("zealot", 990, 1030)], enemies))
    for name, attribute in ATTRIBUTES.items():
        levels = levels_of(attribute, maps)
        assert 0 <= levels.min() <= levels.max() < len(attribute.unlikeness), name


def test_the_papers_similarities():
    cell, target, action = (
        PAPER_ATTRIBUTES[name].unlikeness for name in ("enemy map", "target cell", "last action")
    )
    assert 1 - cell[[20, 20, 20, 6], [20, 30, 32, 0]] == pytest.approx([1, 2 / 3, 1 / 3, 0])
    assert (target[0, 48], target[0, 1]) == pytest.approx((1, 1 / (6 * 2**0.5)))
    assert (1 - action[1]).tolist() == [0.5, 1, 0.5, 0]


def walled():
    fits = np.ones((256, 256), bool)
    fits[127:140] = False  # from x = 1016
    return Walkability(fits)


def test_walls_and_buildings_close_moves_but_not_to_a_flyer():
    ground, far = walled(), [("marine", 100, 100)]
    ground.build(np.array([[940, 900, 1000, 985]]))
    east, south, north = maps_of(
        FIGHTING, sight([*VULTURE, ("mutalisk", 1000, 1000)], far, ground=ground)
    ).open_moves[[0, 4, 12]]
    assert [east.tolist(), south.tolist(), north.tolist()] == [[False, True], [True, True], [False, True]]


def focus_of(own, enemies, **options):
    seen = maps_of(FIGHTING, sight([(own, 1000, 1000)], enemies, **options)).enemies
    return int(seen.of(seen.key, seen.focus)[0]) - FIRST_ENEMY if seen.has_target[0] else None


def test_focus_fire_takes_the_weakest_threat_in_range():
    units = [("pylon", 1050, 1000), ("zealot", 1000, 1060), ("zealot", 900, 1000), ("zealot", 1000, 700)]
    assert focus_of("dragoon", side(units, FIRST_ENEMY, life=[5, 160, 60, 1])) == 2


@pytest.mark.parametrize(("cooldowns", "focus"), [([20, 20], 0), ([5, 20], 1), ([30, 20], 1)])
def test_focus_fire_passes_over_what_a_sooner_shot_or_one_in_flight_will_kill(cooldowns, focus):
    own = [("dragoon", 1000, 1040), ("dragoon", 1000, 1000)]
    enemies = side([("dragoon", 1100, 1000), ("dragoon", 1100, 1040)], FIRST_ENEMY, life=[10, 180])
    cooling = {"cooldown": [cooldowns[0] % 30 + 6, cooldowns[1] + 5]}
    now = {"cooldown": [cooldowns[0], cooldowns[1] - 1], "target": [FIRST_ENEMY, -1]}
    sights = (sight(side(own, 0, **columns), enemies, frame) for frame, columns in ((50, cooling), (56, now)))
    assert maps_of(FIGHTING, *sights).enemies.focus[1] == focus


def test_nothing_is_targeted_that_is_undetected_out_of_the_weapons_layer_or_behind_a_wall():
    assert focus_of("dragoon", side([("dark templar", 1030, 1000)], FIRST_ENEMY, targetable=[False])) is None
    assert focus_of("zealot", [("mutalisk", 1030, 1000)]) is None
    assert focus_of("zealot", [("marine", 1140, 1000)], ground=walled()) is None
    assert focus_of("dragoon", [("marine", 1140, 1000)], ground=walled()) == 0
