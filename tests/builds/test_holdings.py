import numpy as np
import pytest

from broodcase.builds.holdings import after, missing_for, of_units, starting
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import ITEMS
from broodcase.game.names import item_named
from tests.builds.lines import situation


def named(holdings):
    return {ITEMS[index].name.split("_", 1)[1]: holdings[index] for index in holdings.nonzero()[0]}


def test_morphs_use_up_their_maker_but_a_lair_is_still_a_hatchery():
    holdings = starting(Race.Zerg)
    for name in ("spawning pool", "zergling", "creep colony", "sunken", "lair"):
        holdings = after(holdings, item_named(name))
    expected = {"Drone": 2, "Zergling": 2, "Overlord": 1, "Hatchery": 1}
    assert named(holdings) == expected | {"Lair": 1, "Spawning_Pool": 1, "Sunken_Colony": 1}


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
    holdings = starting(item.race)
    for _ in range(12):
        if (needed := missing_for(item, holdings)) is None:
            break
        assert missing_for(needed, holdings) is None
        holdings = after(holdings, needed)
        holdings = np.maximum(holdings, starting(item.race))
    assert missing_for(item, holdings) is None


def test_the_search_for_prerequisites_ends_for_a_player_with_nothing():
    assert missing_for(item_named("zealot"), np.zeros(len(ITEMS), np.int32)) is item_named("nexus")
