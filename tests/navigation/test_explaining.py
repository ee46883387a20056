"""A navigator's decisions hold the numbers that it compared, under each preset and way of exploring."""

from dataclasses import replace

import numpy as np
import pytest

from broodcase.navigation import presets
from broodcase.navigation.attributes import ATTRIBUTES
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.attributes import FIGHT_ATTRIBUTES
from broodcase.navigation.meanings import MEANINGS
from broodcase.navigation.navigator import Navigator
from tests.navigation.scenes import KEYS, sight

LEARNERS = {
    "paper": presets.paper(enemies=True, targets=True),
    "navigating": replace(presets.navigating(targets=True), batch_steps=6),
    "r-max": replace(presets.navigating(targets=False), batch_steps=6, exploration="r-max"),
    "pruned": replace(presets.navigating(targets=False), batch_steps=1, max_cases=64),
}


def decisions(base, learning):
    """Of three dragoons that are thrown about among zealots. It is asked only after it has learned."""
    rng = np.random.default_rng(0)
    navigator, made = Navigator(base, KEYS, rng, learning), []
    if learning:
        navigator.learner.progress = 0.3
    for frame in range(0, 1200, 30):
        own, enemy = (
            [(name, *rng.integers(900, 1150, 2)) for _ in range(3)] for name in ("dragoon", "zealot")
        )
        navigator.observe(seen := sight(own, enemy, frame))
        navigator.act(seen)
        if learning and navigator.learner.has_batch and frame % 60:
            navigator.learner.learn()
        made += navigator.decisions(frame)
    return made


@pytest.mark.parametrize("name", LEARNERS)
def test_the_shares_and_bonuses_add_up_while_it_learns_and_afterwards(name):
    base = NavigationCases(LEARNERS[name])
    for learning in True, False:
        made = decisions(base, learning)
        assert len(made) >= 20
        assert any(each.shares.any() for each in made)
        assert any(each.exploring.any() for each in made) == (learning and name != "r-max")
        for each in made:
            is_open = np.isfinite(each.values)
            sums = each.shares.sum(axis=2) + sum(each.bonuses.values())
            np.testing.assert_allclose(sums[is_open], each.values[is_open], atol=1e-3)
            is_best = each.values[np.arange(len(each.units)), each.chosen] == each.values.max(axis=1)
            assert (is_best != each.exploring).all()
            assert all(each.describe(case).contents for case in np.unique(each.cases[each.cases >= 0])[:5])


@pytest.mark.parametrize(
    ("name", "maps"),
    [
        ("paper", ["enemy map", "accessibility map"]),
        ("navigating", ["danger", "fire", "blows", "room", "clearance"]),
    ],
)
def test_the_maps_are_those_that_the_learner_reads(name, maps):
    made = decisions(NavigationCases(LEARNERS[name]), learning=True)[0]
    assert [reading.name.partition(":")[0] for reading in made.maps] == maps
    assert made.maps[0].values.any()


def test_every_attribute_has_a_meaning_for_the_viewer():
    assert set(ATTRIBUTES) | set(FIGHT_ATTRIBUTES) <= set(MEANINGS)
