"""The planner's model of an economy, beside the engine."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.builds.item_counts import PREREQUISITES, doubled_supply, yield_of
from broodcase.config.bot import BotConfig
from broodcase.config.builds import Build, builds_in, whole_build
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS
from broodcase.game.names import item_named
from broodcase.lab.league.contest import Contest, Contestant
from broodcase.lab.maps import load_map
from broodcase.lab.planning.economy import BASES, STAGE_FRAMES, Economy
from broodcase.lab.planning.steps import as_rows, as_steps

PRICES = np.array([(item.minerals + item.gas) / yield_of(item) for item in ITEMS])


def timeline(race, *steps):
    build = Build.model_validate({"race": race, "steps": list(steps)})
    return Economy(build.race).timeline(as_rows(build.steps, Race.Protoss))


def count(counts, name):
    return counts[item_named(name).index]


@pytest.mark.parametrize("name", ["dragoon_expand", "tank_expand", "hydralisk_timing"])
def test_a_line_makes_about_as_much_in_the_model_as_on_the_engine(name):
    build = whole_build(name)
    rows = as_rows(build.steps, Race.Protoss)
    player = Contestant(name, BotConfig(race=build.race), build.model_copy(update={"steps": as_steps(rows)}))
    nobody = Contestant("nobody", BotConfig(), Build(race="protoss"))
    contest = Contest(load_map("medium"), player.at_peace(), nobody, seed=1, adjudicates=False)
    modelled = Economy(build.race).timeline(rows)
    for stage in 6, 9, 12:
        contest.play_to((stage + 1) * STAGE_FRAMES)
        made = contest.boards[0].stock.complete @ PRICES
        assert modelled[stage, :BASES] @ PRICES == pytest.approx(made, rel=0.12)


@given(st.sampled_from(builds_in("training")), st.randoms(use_true_random=False))
def test_steps_in_any_order_make_nothing_without_its_buildings_or_its_supply(name, random):
    build = whole_build(name)
    rows = as_rows(random.sample(build.steps, len(build.steps)), Race.Terran)
    for counts in Economy(build.race).timeline(rows)[:, :BASES]:
        assert counts.min() >= 0
        assert doubled_supply(counts) <= 400
        needed = {need for index in np.flatnonzero(counts) for need in PREREQUISITES[ITEMS[index]]}
        assert all(counts[need.index] for need in needed if need.is_building and "Creep" not in need.name)


def test_a_share_is_kept():
    last = timeline(
        "protoss",
        {"make": "probe", "up_to": 20},
        {"make": "gateway", "up_to": 3},
        {"make": "zealot", "share": 0.25},
        {"make": "dragoon", "up_to": 18},
    )[-1]
    assert (count(last, "dragoon"), count(last, "zealot")) == (18, 6)


def test_only_a_factory_with_a_shop_makes_tanks():
    steps = [{"make": "scv", "up_to": 24}, {"make": "factory", "up_to": 2}, {"make": "tank", "up_to": 50}]
    one_shop, two_shops = (
        timeline("terran", *steps),
        timeline("terran", {"make": "machine shop", "up_to": 2, "at": 20}, *steps),
    )
    assert count(two_shops[14], "tank") > 1.4 * count(one_shop[14], "tank") > 0


def test_one_base_is_mined_out():
    zealots = count(
        timeline(
            "protoss",
            {"make": "probe", "up_to": 26},
            {"make": "gateway", "up_to": 5},
            {"make": "zealot", "up_to": 99},
        ).T,
        "zealot",
    )
    assert zealots[12] > zealots[10] + 8
    assert zealots[-1] * 100 < 8 * 1500
