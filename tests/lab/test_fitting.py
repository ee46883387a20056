import numpy as np
import pytest

from broodcase.lab.jobs import Pool
from broodcase.lab.tactics.fitting import fit, scoring_battles, winners_named
from broodcase.lab.tactics.pitched import TYPES, draw_battle
from broodcase.navigation.matchups import Matchups


@pytest.fixture(scope="module")
def battles():
    return scoring_battles(250, 5, Pool(jobs=1))


def test_battles_have_most_types_and_near_odds(battles):
    assert battles["strengths"].any(axis=(0, 1)).mean() > 0.9
    assert 0.5 <= battles["plain_odds"].min() < 0.6 < 1.7 < battles["plain_odds"].max() <= 2
    assert (battles["left"].min(axis=1) == 0).mean() > 0.9


def test_the_shipped_matchups_halve_the_plain_rules_errors(battles):
    learned, plain = winners_named(Matchups.shipped(), battles)
    assert 1 - learned.mean() < (1 - plain.mean()) * 0.6


def test_fitting_scores_a_battle_as_the_bots_forecast_does(battles):
    rng = np.random.default_rng([1, 5, 0])
    odds = np.array([draw_battle(rng).forecast(Matchups.shipped()).odds for _ in range(250)])
    has_won = battles["left"][:, 0] > battles["left"][:, 1]
    assert (((odds > 1) == has_won) == winners_named(Matchups.shipped(), battles)[0]).mean() > 0.99


def test_fitting_finds_a_type_that_is_stronger_than_it_looks(battles, tmp_path):
    strengths = battles["strengths"] * np.where(np.arange(len(TYPES)) % 2, 2, 1)
    own, enemy = strengths.sum(axis=2).T
    left = np.sqrt(np.stack([1 - (enemy / own) ** 2, 1 - (own / enemy) ** 2], axis=1).clip(min=0))
    planted = battles | {"left": left}
    fit(planted, np.random.default_rng(0)).save(tmp_path / "matchups.npz")
    learned, plain = winners_named(Matchups.load(tmp_path / "matchups.npz"), planted)
    assert plain.mean() < 0.85 < 0.92 < learned.mean()
