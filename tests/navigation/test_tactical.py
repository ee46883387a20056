import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.game.map import Point
from broodcase.game.names import unit_named
from broodcase.game.tables import UNITS
from broodcase.game.threats import THREATS
from broodcase.game.units import UNIT_ROW, Units
from broodcase.lab.tactics.pitched import UNLEARNED
from broodcase.navigation.forecast import FightEstimator
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import NEIGHBOURS, TacticalCases
from broodcase.navigation.tactical_situation import FEATURES, describe

FLAT = np.zeros((64, 64), np.int32)


def army(names, x, **fields):
    rows = np.zeros(len(names), UNIT_ROW)
    rows["type"] = [unit_named(name) for name in names]
    rows["x"], rows["y"] = x, 500 + 30 * np.arange(len(names))
    rows["hp"], rows["shields"] = UNITS.max_hp[rows["type"]], UNITS.max_shields[rows["type"]]
    for field, value in ({"is_completed": True, "is_powered": True, "is_detected": True} | fields).items():
        rows[field] = value
    return Units(rows)


def meeting(own, enemy, gap_px=330, previous=Stance.HOLD, height=FLAT, estimator=None, **fields):
    sides = army(own, 500), army(enemy, 500 + gap_px, **fields)
    return describe(*sides, height, previous, 900, estimator=estimator)


def features(*arguments, **options):
    return dict(zip(FEATURES, meeting(*arguments, **options).features.tolist(), strict=True))


TROOPS = st.lists(
    st.sampled_from(["zealot", "dragoon", "marine", "vulture", "hydralisk"]), min_size=1, max_size=9
)


@given(TROOPS, TROOPS)
def test_the_plain_odds_are_lanchesters_unit_by_unit(own, enemy):
    def strength(units, victims):
        health = victims.hp + victims.shields
        damage = THREATS.damage_per_frame_to[units.type][:, victims.type] @ health / health.sum()
        return np.sqrt(damage * (units.hp + units.shields)).sum()

    a, b = army(own, 0), army(enemy, 0)
    odds = np.clip(math.log(strength(a, b) / strength(b, a)), -1.5, 1.5)
    assert features(own, enemy, estimator=FightEstimator(UNLEARNED))["odds"] == pytest.approx(odds, abs=0.01)


def test_the_features_see_ground_range_speed_and_static_defence():
    hill = FLAT.copy()
    hill[20:] = 3
    seen = features(["zealot"], ["cannon"], height=hill)
    assert (seen["uphill"], seen["own_fixed"]) == (1, 0)
    assert seen["enemy_fixed"] == pytest.approx(1, abs=0.01)
    assert seen["range_edge_px"] < -200 < 0 < seen["speed_edge"]
    assert features(["zealot"], ["zergling"], velocity_x=-2.5)["closing"] == pytest.approx(2.5, abs=0.01)


def test_what_cannot_hurt_does_not_count_and_what_cannot_be_hit_is_feared():
    assert features(["zealot"], ["zealot", "nexus"])["odds"] == pytest.approx(0, abs=0.01)
    assert features(["zealot"], ["cannon"], is_completed=False)["odds"] == 1.5
    assert features(["zealot"] * 9, ["mutalisk"])["odds"] == -1.5
    assert features(["zealot"] * 9, ["dark templar"], is_detected=False, hp=0, shields=0)["odds"] == -1.5


def test_waiting_gains_with_own_reinforcements_or_a_choke_and_loses_with_the_enemys():
    def gain(own=4, enemy=4, **options):
        later = army(["dragoon"] * own, 500), army(["dragoon"] * enemy, 900)
        situation = describe(later[0][:4], later[1][:4], FLAT, Stance.HOLD, 900, reinforced=later, **options)
        return situation.features[list(FEATURES).index("waiting_gain")]

    assert gain() == pytest.approx(0, abs=1e-6)
    assert gain(enemy=8) < -0.5 < 0.5 < gain(own=8)
    assert gain(choke_px=96) > 0.01


def test_each_stance_has_its_goal():
    situation = meeting(["marine"] * 3, ["zealot"])
    assert [situation.goal(stance, Point(9, 9)) for stance in Stance] == [(830, 500), (500, 530), (9, 9)]


@given(st.integers(0, 999))
def test_retrieval_finds_the_nearest_cases(seed):
    cases = TacticalCases.load()
    spread = cases.features.std(axis=0)
    query = cases.features[seed] + np.random.default_rng(seed).normal(0, spread / 3).astype(np.float32)
    apart = np.linalg.norm((cases.features - query) * cases.weights, axis=1)
    nearest, weights = cases.retrieve(query)
    assert np.sort(apart[nearest]) == pytest.approx(np.sort(apart)[:NEIGHBOURS], rel=1e-4)
    assert apart[nearest[weights.argmax()]] == pytest.approx(apart.min(), rel=1e-4)


def test_the_cases_decide_and_a_near_tie_keeps_the_stance():
    def decide(q_values, previous):
        table = np.tile(np.float32(q_values), (NEIGHBOURS, 1))
        cases = TacticalCases(
            np.zeros((NEIGHBOURS, len(FEATURES)), np.float32), table, table, np.ones(len(FEATURES))
        )
        return cases.decide(meeting(["zealot"] * 9, ["probe"], previous=previous))

    assert decide([0, 0, 0.1], Stance.ENGAGE) == Stance.RETREAT
    assert decide([0, 0, 0.005], Stance.ENGAGE) == Stance.ENGAGE


@pytest.mark.parametrize("previous", Stance)
@pytest.mark.parametrize(
    ("own", "enemy", "engages"),
    [
        (["dragoon"] * 8, ["dragoon"] * 4, True),
        (["zealot"] * 10, ["zergling"] * 6, True),
        (["zealot"] * 12, ["sunken"] * 2, True),
        (["dragoon"] * 3, ["dragoon"] * 7, False),
        (["zergling"] * 4, ["cannon"] * 3, False),
        (["zealot"] * 3, ["reaver", "lurker", "bunker", "bunker"], False),
    ],
)
def test_the_shipped_base_takes_a_winning_fight_and_refuses_a_losing_one(own, enemy, engages, previous):
    assert (TacticalCases.load().decide(meeting(own, enemy, previous=previous)) == Stance.ENGAGE) == engages


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_of_each_version_opens_whole_and_decides(version):
    path = Path(__file__).parent / f"tactical-v{version}.npz"
    cases, stored = TacticalCases.load(path), np.load(path)
    assert (len(cases), cases.settings) == (9, {"seed": 0})
    assert (cases.features[:, : stored["features"].shape[1]] == stored["features"]).all()
    assert (cases.q_values == stored["q_values"]).all()
    assert cases.retrieve(cases.features[3])[1].max() > 0.5
    assert cases.decide(meeting(["zealot"], ["zealot"])) in Stance
