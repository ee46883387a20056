"""Varying a line of play."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.builds.item_counts import after, starting
from broodcase.config.builds import Build, builds_in, whole_build
from broodcase.game.ids import Race
from broodcase.game.names import item_named
from broodcase.lab.league.evidence import draw_changes
from broodcase.lab.league.lines import switched, varied, ways_to_vary


def build(*steps):
    return Build.model_validate({"race": "protoss", "steps": list(steps)})


def summary(line):
    return [(step.make.name.removeprefix("Protoss_"), step.up_to, step.at) for step in line.steps]


def having(*names):
    counts = starting(Race.Protoss)
    for name in names:
        counts = after(counts, item_named(name))
    return counts.tolist()


LINE = build(
    {"make": "probe", "up_to": 20},
    {"make": "gateway", "at": 10},
    {"make": "zealot", "up_to": 10},
    {"make": "gateway", "up_to": 4, "at": 40},
)
CANNONS = build({"make": "forge", "at": 9}, {"make": "cannon", "up_to": 2, "at": 14})


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"timing late Protoss_Gateway": -1}, [("Gateway", 1, 10), ("Zealot", 10, 0), ("Gateway", 4, 34)]),
        ({"count early Protoss_Zealot": 1}, [("Gateway", 1, 10), ("Zealot", 13, 0), ("Gateway", 4, 40)]),
        ({"order early Protoss_Zealot": 1}, [("Gateway", 1, 10), ("Gateway", 4, 40), ("Zealot", 10, 0)]),
        ({"use Protoss_Zealot": -1}, [("Gateway", 1, 10), ("Gateway", 4, 40)]),
        (
            {"use Protoss_Photon_Cannon": 1},
            [("Gateway", 1, 10), ("Zealot", 10, 0), ("Photon_Cannon", 2, 14), ("Gateway", 4, 40)],
        ),
    ],
)
def test_each_way_to_vary_changes_only_its_own_steps(changes, expected):
    assert set(changes) <= set(ways_to_vary(LINE, [CANNONS]))
    assert summary(varied(LINE, changes, [CANNONS])) == [("Probe", 20, 0), *expected]


def test_a_step_that_is_already_met_is_no_longer_a_way_to_vary():
    ways = ways_to_vary(LINE, [], having("gateway"))
    assert "timing late Protoss_Gateway" in ways
    assert "timing early Protoss_Gateway" not in ways


@given(st.sampled_from(builds_in("training")), st.integers(0, 1000))
def test_any_changes_to_a_shipped_line_give_a_build_that_can_be_written_and_read(name, seed):
    line, rng = whole_build(name), np.random.default_rng(seed)
    for _ in range(4):
        line = varied(line, draw_changes(dict.fromkeys(ways_to_vary(line, []), 0.7), rng))
    assert Build.model_validate(line.model_dump(mode="json", exclude_defaults=True)).steps == line.steps


def test_a_switch_keeps_what_the_opening_made_and_starts_the_sequel_at_that_supply():
    line = switched(LINE, CANNONS, having(*["probe"] * 8, "gateway", "zealot", "zealot"))
    assert summary(line) == [
        *[("Probe", 12, 0), ("Gateway", 1, 10), ("Zealot", 2, 0)],
        *[("Forge", 1, 16), ("Photon_Cannon", 2, 16), ("Probe", 20, 0)],
    ]


def test_a_fighter_can_be_mixed_into_a_line_and_taken_out_again():
    line = whole_build("three_gate_range")
    mixed = varied(line, {"share Protoss_Zealot": 1})
    more = varied(mixed, {"share Protoss_Zealot": 1})
    assert [[step.share for step in build.steps if step.share] for build in (mixed, more)] == [[0.3], [0.45]]
    assert varied(varied(mixed, {"share Protoss_Zealot": -1}), {"share Protoss_Zealot": -1}) == line
    assert varied(line, {"share Protoss_Zealot": -1}) == line


def test_a_lines_tactics_are_varied_where_they_can_matter():
    dragoons, mutalisks = (
        whole_build(name).model_copy(update={"ready_supply": 30})
        for name in ("three_gate_range", "ten_mutalisks")
    )
    assert "tactics harassers" not in ways_to_vary(dragoons, ())
    assert "tactics harassers" in ways_to_vary(mutalisks, ())
    bolder = varied(mutalisks, {"tactics ready": -1, "tactics harassers": 1})
    assert (bolder.ready_supply, bolder.harassers) == (21, 16)
