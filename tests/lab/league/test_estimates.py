"""Ratings, the critic and the effects of changes, on results that are drawn from known values."""

import numpy as np
import pytest

from broodcase.lab.league.contest import LEADS
from broodcase.lab.league.evidence import OpposedPair, draw_changes, effects, without
from broodcase.lab.league.ratings import Critic, Ratings, chance_of
from broodcase.lab.league.trials import Ending


def ending(army_lead, score):
    return Ending(None, score, [army_lead] + [0] * (len(LEADS) - 1))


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


def test_the_critic_learns_which_leads_win():
    rng = np.random.default_rng(0)
    leads = rng.normal(0, 0.1, (2000, len(LEADS)))
    scores = rng.random(2000) < chance_of(20 * leads[:, 0])
    critic = Critic(Ending(None, float(s), row.tolist()) for row, s in zip(leads, scores, strict=True))
    assert critic.slopes.tolist() == pytest.approx([20] + [0] * len(LEADS), abs=2.5)


def pairs_with(early, later, count):
    """`early` gives changes' effects on the early lead, and `later` on the score beyond that."""
    rng, pairs = np.random.default_rng(1), []
    for _ in range(count):
        changes, both = draw_changes(dict.fromkeys("abcdefgh", 0.6), rng), []
        for sign in 1, -1:
            lead = sign * sum(early.get(way, 0) * d for way, d in changes.items()) + rng.normal(0, 0.02)
            chance = chance_of(10 * lead) + sign * sum(later.get(way, 0) * d for way, d in changes.items())
            both.append(ending(lead, float(rng.random() < chance)))
        pairs.append(OpposedPair(changes, *both))
    return pairs


def test_a_few_short_pairs_show_what_gives_an_early_lead():
    pairs = pairs_with({"a": 0.02, "b": -0.02}, {}, 30)
    short = [OpposedPair(p.changes, p.up._replace(score=None), p.down._replace(score=None)) for p in pairs]
    gains = effects(short, Critic([]))
    assert sorted(gains, key=gains.get)[:: len(gains) - 1] == ["b", "a"]


def test_many_whole_pairs_outweigh_an_early_lead_that_loses_in_the_end():
    assert effects(pairs_with({"a": 0.01}, {"a": -0.12}, 400), Critic([]))["a"] < -0.02


def test_a_change_that_was_made_has_no_evidence_left():
    assert "a" not in effects(without(pairs_with({"a": 0.02}, {}, 30), {"a": 1}), Critic([]))
