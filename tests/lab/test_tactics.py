import numpy as np
import pytest

from broodcase.engine.batch import Placed
from broodcase.game.ids import UnitType
from broodcase.game.map import Point
from broodcase.game.threats import IS_THREAT
from broodcase.lab.jobs import Pool
from broodcase.lab.tactics.armies import FLAT
from broodcase.lab.tactics.encounters import MAX_SIDE, Encounter, draw_encounter
from broodcase.lab.tactics.fights import Field, PlayedEncounter, fight
from broodcase.lab.tactics.learning import DISCOUNT, WEIGHTS, Explorer, Samples, learn
from broodcase.lab.tactics.training import BASELINES, Contender, scores, train
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import TacticalCases
from broodcase.navigation.tactical_situation import FEATURES, Situation

CANNONS = {UnitType.Protoss_Photon_Cannon, UnitType.Protoss_Pylon}
STEPS = 1 / np.where(WEIGHTS > 0, WEIGHTS, 1)


def test_encounters_have_two_sides_of_all_sizes():
    sizes = [
        np.bincount(
            [unit.player for unit in draw_encounter(np.random.default_rng(n)).units if IS_THREAT[unit.type]]
        )
        for n in range(300)
    ]
    assert (np.min(sizes), np.max(sizes)) == (1, MAX_SIDE)


@pytest.mark.parametrize(
    ("chaser", "escapes"), [(UnitType.Protoss_Zealot, True), (UnitType.Zerg_Mutalisk, False)]
)
def test_running_helps_only_against_the_slower(chaser, escapes):
    units = [Placed(UnitType.Protoss_Dragoon, 0, 1900, FLAT.y_px)]
    units += [Placed(chaser, 1, 2200, FLAT.y_px + 40 * number) for number in range(5)]
    encounter = Encounter(units, Point(200, FLAT.y_px), Point(2200, FLAT.y_px), 1200, attacks=True)
    assert fight(Field(), encounter, BASELINES["always engage"].policy, 0).score < -0.3
    assert (fight(Field(), encounter, BASELINES["always retreat"].policy, 0).score == 0) == escapes


def test_the_cannons_of_an_encounter_have_power():
    encounters = (draw_encounter(np.random.default_rng(number)) for number in range(200))
    forts = [met for met in encounters if {unit.type for unit in met.units if unit.player} == CANNONS]
    for met in forts[:3]:
        assert fight(Field(), met, BASELINES["always engage"].policy, 0).worth[:, 0].std() > 0
    assert len(forts) >= 3


def test_reinforcements_walk_up_and_join_the_squad():
    units = [Placed(UnitType.Protoss_Dragoon, player, 1800 + 500 * player, FLAT.y_px) for player in (0, 1)]
    late = tuple(Placed(UnitType.Protoss_Dragoon, 0, 900, FLAT.y_px + 40 * number) for number in range(2))
    encounter = Encounter(
        units, Point(200, FLAT.y_px), Point(2300, FLAT.y_px), 300, False, reinforcements=late
    )
    played = fight(Field(), encounter, BASELINES["always hold"].policy, 0)
    odds, gain = (played.features[:, list(FEATURES).index(name)] for name in ("odds", "waiting_gain"))
    assert (odds[0], gain[-1]) == pytest.approx((0, 0), abs=0.01)
    assert min(gain[0], odds[-1]) > 0.8


def test_a_samples_gain_runs_to_the_end_of_its_bout():
    explorer = Explorer(None, np.random.default_rng(0))
    stances = [Stance.HOLD]
    for _ in range(90):
        stances.append(explorer(Situation(STEPS, stances[-1], Point(0, 0), Point(0, 0))))
    worth = np.stack([np.full(91, 200.0), 200.0 - np.arange(91)], axis=1)  # the enemy loses 1 a step
    played = PlayedEncounter(np.zeros((90, len(FEATURES))), np.array(stances[1:]), worth)
    samples = explorer.samples(played)
    for step in np.flatnonzero(samples["carry"]):
        steps = int(samples["steps_left"][step])
        assert len(set(played.stances[step : step + steps])) == 1
        assert samples["gain"][step] * played.stakes[step] == pytest.approx(sum(DISCOUNT ** np.arange(steps)))
    assert samples["carry"][0] > 0 == samples["carry"][-1]


def test_a_value_passes_back_to_the_stance_that_leads_to_it():
    """Holding in the first situation leads to the second, where engaging pays."""
    rng = np.random.default_rng(0)
    is_second, stance = np.arange(6000) % 2, rng.integers(3, size=6000)
    cases = learn(
        Samples(
            features=((is_second[:, None] * 9 + rng.normal(0, 0.3, (6000, len(STEPS)))) * STEPS).astype(
                np.float32
            ),
            stance=stance,
            gain=1.0 * is_second * (stance == Stance.ENGAGE),
            carry=0.5 * (1 - is_second) * (stance == Stance.HOLD),
            steps_left=1 - is_second,
        ),
        rng,
    )
    for features, expected in ((0 * STEPS, [0, 0.5, 0]), (9 * STEPS, [1, 0, 0])):
        nearest, weights = cases.retrieve(features)
        assert weights @ cases.q_values[nearest] == pytest.approx(expected, abs=0.2)


def test_a_seed_repeats_a_training():
    first, second = (train(9, 1, Pool(jobs=1)) for _ in range(2))
    assert first.q_values.any()
    np.testing.assert_array_equal(first.q_values, second.q_values)


def test_the_shipped_base_beats_always_engaging_and_always_retreating():
    def mean(contender):
        return scores(contender, 50, 0, Pool(jobs=1)).mean()

    assert mean(Contender(TacticalCases.load().decide)) > max(
        mean(BASELINES["always engage"]), mean(BASELINES["always retreat"])
    )
