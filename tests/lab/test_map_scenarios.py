import json
from random import Random

import numpy as np
import pytest

from broodcase.errors import InputError
from broodcase.game.ids import UnitType, UpgradeType
from broodcase.lab.environments.batched import BatchedEnv
from broodcase.lab.training.map_scenarios import read_scenario
from broodcase.lab.training.placing import Placer
from tests.mapfiles.making import (
    ASHWORLD,
    COMPUTER,
    HUMAN,
    MINERALS,
    NEUTRAL,
    START,
    chk,
    sections,
    unit,
    write_game_data,
    write_map,
)

DRAGOON, MARINE, PYLON = UnitType.Protoss_Dragoon, UnitType.Terran_Marine, UnitType.Protoss_Pylon
SLOTS = COMPUTER, HUMAN, COMPUTER
FIGHT = unit(MARINE, 0, 800, 500, hp_percent=50), unit(DRAGOON, 1, 500, 500), unit(DRAGOON, 1, 500, 560)


@pytest.fixture
def fight(tmp_path):
    return write_map(tmp_path / "fight.scm", units=FIGHT, slots=SLOTS)


def sides(path):
    placer = Placer(read_scenario(path))
    opening = placer.opening(Random(0))
    return (
        [u.type for u in opening.own],
        [u.type for u in opening.enemies],
        placer.map.neutrals["type"].tolist(),
    )


def test_an_environment_starts_with_the_units_where_the_map_placed_them(fight):
    env = BatchedEnv(fight, games=2)
    env.reset(seed=0)
    assert env.batch.type[1].tolist() == [DRAGOON, DRAGOON, MARINE]
    assert (env.batch.x[1].tolist(), env.batch.y[1].tolist()) == ([500, 500, 800], [500, 560, 500])
    assert env.batch.hp[1].tolist() == [100, 100, 20]


def test_train_and_replay_take_a_map(cli, fight, tmp_path):
    cases = tmp_path / "fight.npz"
    assert cli("train", fight, "--games", 4, "--score-games", 0, "--out", cases).code == 0
    assert json.loads(cli("replay", cases, "--scenario", fight, "--games", 2, "--json").out)["games"] == 2
    scripted = cli("replay", "--scenario", fight, "--policy", "attack-move", "--games", 4, "--json")
    assert json.loads(scripted.out)["win_rate"] == 1
    assert cli("replay", cases, "--games", 2).code == 0
    fight.unlink()
    assert "is gone; name a scenario" in cli("replay", cases).err


def test_marks_are_dropped_and_units_on_neither_side_are_obstacles(tmp_path):
    others = [
        unit(START, 1, 500, 500),
        unit(UnitType.Special_Map_Revealer, 1, 600, 600),
        unit(UnitType.Special_Terran_Beacon, 0, 900, 900),
        unit(MARINE, 5, 300, 300),  # of a closed slot
        unit(PYLON, 1, 320, 640),
        unit(MINERALS, NEUTRAL, 640, 336, 1500),
    ]
    path = write_map(tmp_path / "busy.scx", units=[*FIGHT, *others], slots=SLOTS)
    assert sides(path) == ([DRAGOON] * 2, [MARINE], [PYLON, MINERALS])


@pytest.mark.parametrize(
    ("forces", "own", "enemies"), [((1, 0, 0), 3, 1), ((0, 0, 0), 2, 2), ((1, 0, 2), 2, 2)]
)
def test_a_third_player_is_an_ally_only_in_a_force_that_has_enemies(tmp_path, forces, own, enemies):
    path = write_map(
        tmp_path / "three.scx", units=[*FIGHT, unit(MARINE, 2, 600, 700)], slots=SLOTS, forces=forces
    )
    assert list(map(len, sides(path)[:2])) == [own, enemies]


def test_each_side_starts_with_its_upgrades(tmp_path):
    rows = np.zeros((38, 61), np.uint8)
    rows[12 + 1, [UpgradeType.Singularity_Charge, UpgradeType.Protoss_Ground_Weapons]] = 1, 2
    rows[25, [UpgradeType.U_238_Shells, UpgradeType.Leg_Enhancements]] = rows[26 + 0] = (
        1  # slot 0 takes the defaults
    )
    path = write_map(tmp_path / "upgraded.scx", chk(sections(FIGHT, slots=SLOTS) | {"PUPx": rows.tobytes()}))
    (forces,) = read_scenario(path).forces
    own = {"Singularity_Charge", "Protoss_Ground_Weapons", "Protoss_Ground_Weapons_2"}
    assert {item.name for item in forces.own_upgrades} == own
    assert [item.name for item in forces.enemy_upgrades] == ["U_238_Shells"]


def test_a_yaml_file_adds_rules_and_game_data_to_a_maps_units(tmp_path):
    write_map(tmp_path / "ash.scx", units=FIGHT, slots=SLOTS, era=ASHWORLD)
    write_game_data(tmp_path / "game")
    (tmp_path / "rules.yaml").write_text("map: ash.scx\ngame_data: game\nframe_limit: 77")
    assert read_scenario(tmp_path / "rules.yaml").frame_limit == 77
    assert sides(tmp_path / "rules.yaml") == ([DRAGOON] * 2, [MARINE], [])


@pytest.mark.parametrize("name", ["fight.scm", "close"])
def test_a_yaml_file_draws_its_own_forces_on_any_map(fight, name):
    (path := fight.with_name("drawn.yaml")).write_text(
        f"map: {name}\nforces: [{{own: [{{type: marine}}], enemies: [{{type: dragoon}}]}}]"
    )
    assert sides(path)[:2] == ([MARINE], [DRAGOON])


@pytest.mark.parametrize(
    ("units", "message"),
    [
        (FIGHT[:1], "no units for a human player, and its triggers are not run"),
        (FIGHT[1:], "no units for an enemy player"),
        ([*FIGHT, unit(UnitType.Protoss_Photon_Cannon, 1, 320, 320)], "Photon_Cannon cannot move"),
        (FIGHT * 51, "at most 100 units"),
    ],
    ids=range(4),
)
def test_a_map_that_is_no_fight_is_refused(tmp_path, units, message):
    with pytest.raises(InputError, match=rf"odd\.scx: .*{message}"):
        read_scenario(write_map(tmp_path / "odd.scx", units=units, slots=SLOTS))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("map: close", "forces: Field required, unless"),
        ("map: fight.scm\nborder_px: 600", "leaves no room|in its border"),
        ("map: fight.scm\nlayout: {spacing_px: 64}", "layout would have no effect"),
        ("forces: [{own: [{type: marine, at_px: [9, 9], count: 2}]}]", "takes no `count`"),
        ("forces: [{own: [{type: marine, at_px: [9, 9]}], enemies: [{type: marine}]}]", "all of the units"),
        ("score: survival\nforces: [{own: [{type: marine, at_px: [5000, 9]}]}]", "off the map"),
    ],
)
def test_places_that_cannot_hold_are_refused(fight, text, message):
    (path := fight.with_name("odd.yaml")).write_text(text)
    with pytest.raises(InputError, match=message):
        Placer(read_scenario(path))


@pytest.mark.filterwarnings("error")
def test_a_scenario_can_be_written_out_with_either_form_of_map(fight):
    assert json.loads(read_scenario(fight).model_dump_json())["map"] == str(fight)
    assert read_scenario("guarded-pillars").model_dump()["map"]["ground"][0]["paint"] == "wall"
