"""Ratings and the effects of changes, on results that are drawn from known values."""

import numpy as np
import pytest

from broodcase.lab.league.evidence import OpposedPair, draw_changes, effects, without
from broodcase.lab.league.ratings import Ratings, chance_of


def test_ratings_allow_for_who_was_played():
    rng, true = np.random.default_rng(0), {"good": 1, "poor": 0, "hard": 2, "easy": -1}
    schedule = [("good", "hard")] * 200 + [("poor", "easy")] * 200 + [("good", "easy"), ("poor", "hard")] * 30
    results = [(a, b, float(rng.random() < chance_of(true[a] - true[b]))) for a, b in schedule]
    wins = {name: sum(score for a, _, score in results if a == name) for name in ("good", "poor")}
    ratings = Ratings(results, {})
    assert wins["good"] < wins["poor"]
    assert ratings["good"] - ratings["poor"] == pytest.approx(
        1, abs=2 * ratings.doubt_between("good", "poor")
    )
    assert ratings["good"] > ratings["poor"]


def pairs_with(true_effects, count):
    rng, pairs = np.random.default_rng(1), []
    for _ in range(count):
        changes = draw_changes(dict.fromkeys("abcdefgh", 0.6), rng)
        gain = sum(true_effects.get(name, 0) * direction for name, direction in changes.items())
        pairs.append(OpposedPair(changes, *(float(rng.random() < 0.5 + sign * gain) for sign in (1, -1))))
    return pairs


def test_pairs_tell_the_effects_of_many_changes_apart():
    gains = effects(pairs_with({"a": 0.1, "b": -0.1}, 300))
    assert sorted(gains, key=gains.get)[:: len(gains) - 1] == ["b", "a"]


def test_a_change_that_was_made_has_no_evidence_left():
    assert "a" not in effects(without(pairs_with({"a": 0.1}, 30), {"a": 1}))
