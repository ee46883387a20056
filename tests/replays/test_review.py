import json

import numpy as np
import pytest

from broodcase.game.ids import UnitType
from broodcase.game.names import unit_named
from broodcase.game.worth import WORTH
from broodcase.lab import losses
from broodcase.replays.deaths import infer_deaths
from broodcase.replays.fights import find_fights
from broodcase.replays.review import review
from broodcase.replays.review_text import as_text
from tests.replays.staged import Stage

FIRING = {"is_attacking": True, "ground_cooldown": 9}


@pytest.fixture
def stage():
    """Player 0 has a base with 8 probes in the north-west."""
    stage = Stage()
    stage.nexus, stage.probes = stage.add("nexus", 0, 300, 300), stage.add("probe", 0, 200, 200, 8)
    return stage


def clash(stage, x, lost, destroyed):
    """Three dragoons more than it loses meet two tanks more than it destroys."""
    own, enemy = stage.add("dragoon", 0, x, 1500, lost + 3), stage.add("tank", 1, x, 1650, destroyed + 2)
    stage.play(200).kill(*own[:lost], *enemy[:destroyed])
    stage.play(400)
    stage.unseen |= set(enemy)


def test_a_unit_is_worth_all_that_went_into_it():
    worths = {"zergling": 25, "lurker": 250, "archon": 400, "hive": 900, "sieged tank": 250, "overlord": 100}
    worths |= {"drone": 50, "sunken": 125, "marine": 50, "larva": 0, "interceptor": 0, "scarab": 0}
    assert {name: WORTH[unit_named(name)] for name in worths} == worths


def test_a_fight_has_what_each_side_brought_and_lost(stage):
    stage.add("zealot", 0, 2500, 300)  # too far away to take part
    clash(stage, 1500, lost=4, destroyed=1)
    (fight,) = find_fights(stage.trace())
    assert (fight["end"], fight["place"]) == (200, "in the field")
    assert fight["own"] == {
        "brought": {"Dragoon": 7}, "brought_worth": 1225, "lost": {"Dragoon": 4}, "lost_worth": 700
    }  # fmt: skip
    assert (fight["enemy"]["brought"], fight["enemy"]["lost_worth"]) == ({"Siege Tank": 3}, 250)


def test_deaths_far_apart_in_place_or_time_are_different_fights(stage):
    far = stage.add("zealot", 0, 2500, 2000)
    stage.play(16).kill(stage.probes[0], *far)
    stage.play(80).kill(stage.probes[1])
    stage.play(800).kill(stage.probes[2])
    fights = find_fights(stage.play(8).trace())
    assert [fight["own"]["lost"] for fight in fights] == [{"Probe": 2}, {"Zealot": 1}, {"Probe": 1}]
    assert fights[0]["place"] == "at its own base"


def test_the_turning_point_is_the_first_defeat_that_was_never_made_good(stage):
    for x, lost, destroyed in (900, 2, 0), (1000, 0, 3), (1900, 5, 1), (1100, 12, 0):
        clash(stage, x, lost, destroyed)
    why = review(stage.trace())
    assert why["fight_count"] == 4
    assert [fight["own"]["lost_worth"] for fight in why["deciding_fights"]] == [0, 875, 2100]
    assert why["turning_point"] == 1
    assert why["lost_to"] == {"Siege Tank": 19 * 175}


def test_a_worker_is_lost_to_what_fired_at_it_or_else_to_the_nearest_that_could_hit_it(stage):
    stage.add("marine", 1, 200, 230)
    stage.add("valkyrie", 1, 220, 200)
    stage.add("vulture", 1, 200, 330, order_target=stage.probes[0], **FIRING)
    scout = stage.add("probe", 0, 2500, 2000)
    stage.play(16).kill(*stage.probes[:3], *scout)
    assert review(stage.play(8).trace())["workers_lost"] == {"Marine": 2, "Vulture": 1, "unknown": 1}


def test_a_drone_that_becomes_an_extractor_and_a_cancelled_building_are_no_losses(stage):
    drone, pylon = stage.add("drone", 0, 900, 900), stage.add("pylon", 0, 500, 300, is_completed=False)
    stage.play(16).kill(*drone, *pylon)
    stage.add("extractor", 0, 910, 900, is_completed=False)
    why = review(stage.play(16).trace())
    assert (why["workers_lost"], why["fight_count"]) == ({}, 0)


def test_without_the_games_word_only_what_vanishes_in_view_has_died(stage):
    killed, hidden = stage.add("marine", 1, 400, 400), stage.add("marine", 1, 2000, 400)
    stage.play(16).kill(*killed, stage.probes[0])
    stage.unseen, stage.visible[50:] = set(hidden), False
    trace = stage.play(16).trace()
    in_sight = np.unpackbits(trace.visible, axis=1).reshape(-1, *stage.visible.shape)
    inferred = infer_deaths(trace.samples, trace.sightings, 0, in_sight)
    assert sorted(inferred.tolist()) == sorted(trace.deaths.tolist())
    assert sorted(inferred["type"]) == [UnitType.Terran_Marine, UnitType.Protoss_Probe]


def test_supply_blocks_and_the_bank_count_until_the_collapse(stage):
    for frames, minerals, used, total in (
        (400, 100, 16, 18),
        (400, 300, 18, 18),
        (40, 0, 30, 34),
        (40, 0, 34, 34),  # too short to count
        (120, 0, 400, 400),  # a full army is no block
        (400, 5000, 20, 2),
    ):
        stage.money |= {"minerals": minerals, "supply_used": used, "supply_total": total}
        stage.play(frames)
    why = review(stage.trace())
    assert why["supply_blocks"] == [{"start": 400, "end": 800, "supply": 9}]
    assert why["unspent"] == {"minerals": 161, "gas": 0, "most": 300, "most_frame": 400}


def test_idle_production_is_a_building_that_makes_nothing_or_a_hatchery_with_three_larvae(stage):
    gateways, (hatchery,) = stage.add("gateway", 0, 500, 300, 2), stage.add("hatchery", 0, 900, 300)
    stage.add("forge", 0, 700, 300, is_idle=True)
    stage.add("larva", 0, 900, 340, 2, hatchery=hatchery)
    stage.play(400).set(gateways[:1], is_idle=True)
    stage.add("larva", 0, 900, 340, hatchery=hatchery)
    text = as_text(review(stage.play(408).trace()))
    assert "Gateway 25%, Hatchery 50%, Nexus 0% of the time." in text


@pytest.mark.parametrize(
    ("observer_frame", "verdict"), [(0, "In time"), (1200, "Late by 34 s"), (None, "Missing")]
)
def test_detection_is_timed_against_the_first_hidden_attacker(stage, observer_frame, verdict):
    for frame in 0, 400, 800, 1200:
        if frame == observer_frame:
            stage.add("observer", 0, 2000, 2000)
        if frame == 400:
            stage.add("dark templar", 1, 220, 230, hp=0, is_cloaked=True)
        if frame == 800:
            stage.kill(*stage.probes[:2])
        stage.play(400)
    why = review(stage.trace())
    assert f"{verdict}: a hidden Dark Templar came at 0:16" in as_text(why)
    assert "Undetected enemies killed 2 Probe." in as_text(why)
    assert losses.sum_losses([why, why])["late_detection"] == (
        {} if observer_frame == 0 else {"Dark Templar": 2}
    )


def test_arena_sums_the_reviews_that_inspect_gives_of_its_losses(cli, tmp_path):
    options = "--build", "idle", "--opponents", "four_pool", "--maps", "close", "--games", 2, "--jobs", 1
    traced = json.loads(cli("arena", *options, "--traces", tmp_path, "--json").out)
    inspected = json.loads(cli("inspect", *(match["traces"][0] for match in traced["matches"]), "--json").out)
    assert [entry["review"] for entry in inspected] == [match["review"] for match in traced["matches"]]
    assert traced["losses"]["workers_lost"] == {"Zergling": 8}
    assert "Why did it lose?\n  Fights" in cli("inspect", inspected[0]["file"]).out
    text = cli("arena", *options).out
    assert "Summed over 2 losses" in text
    assert "Workers lost      8, to Zergling (8)." in text
