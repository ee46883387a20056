import numpy as np
import pytest

from broodcase.builds.item_counts import after, missing_for, of_units, starting
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import ITEMS
from broodcase.game.names import item_named
from tests.builds.lines import situation


def named(item_counts):
    return {ITEMS[index].name.split("_", 1)[1]: item_counts[index] for index in item_counts.nonzero()[0]}


def test_morphs_use_up_their_maker_but_a_lair_is_still_a_hatchery():
    item_counts = starting(Race.Zerg)
    for name in ("spawning pool", "zergling", "creep colony", "sunken", "lair"):
        item_counts = after(item_counts, item_named(name))
    expected = {"Drone": 2, "Zergling": 2, "Overlord": 1, "Hatchery": 1}
    assert named(item_counts) == expected | {"Lair": 1, "Spawning_Pool": 1, "Sunken_Colony": 1}


def test_a_sieged_tank_is_a_tank_and_a_hive_a_lair():
    counts = np.bincount([UnitType.Terran_Siege_Tank_Siege_Mode, UnitType.Zerg_Hive], minlength=len(UnitType))
    assert named(of_units(counts)) == {"Siege_Tank_Tank_Mode": 1, "Hatchery": 1, "Lair": 1, "Hive": 1}


def test_a_dark_templar_proves_the_buildings_that_lead_to_it():
    proven = {"Nexus", "Gateway", "Cybernetics_Core", "Citadel_of_Adun", "Templar_Archives", "Dark_Templar"}
    assert set(named(situation(seen="dark_templar").enemy)) == proven


@pytest.mark.parametrize(
    "item", [item for item in ITEMS if item.race in (Race.Zerg, Race.Terran, Race.Protoss)][::7]
)
def test_making_what_is_missing_leads_to_the_item(item):
    item_counts = starting(item.race)
    for _ in range(12):
        if (needed := missing_for(item, item_counts)) is None:
            break
        assert missing_for(needed, item_counts) is None
        item_counts = after(item_counts, needed)
        item_counts = np.maximum(item_counts, starting(item.race))
    assert missing_for(item, item_counts) is None


def test_the_search_for_prerequisites_ends_for_a_player_with_nothing():
    assert missing_for(item_named("zealot"), np.zeros(len(ITEMS), np.int32)) is item_named("nexus")
