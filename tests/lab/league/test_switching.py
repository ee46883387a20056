"""Switching from one line to another."""

from broodcase.builds.item_counts import after, starting
from broodcase.config.builds import Build
from broodcase.game.ids import Race
from broodcase.game.names import item_named
from broodcase.lab.league.switching import switched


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


def test_a_switch_keeps_what_the_opening_made_and_starts_the_sequel_at_that_supply():
    line = switched(LINE, CANNONS, having(*["probe"] * 8, "gateway", "zealot", "zealot"))
    assert summary(line) == [
        *[("Probe", 12, 0), ("Gateway", 1, 10), ("Zealot", 2, 0)],
        *[("Forge", 1, 16), ("Photon_Cannon", 2, 16), ("Probe", 20, 0)],
    ]
