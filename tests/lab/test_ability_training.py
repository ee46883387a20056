import numpy as np
import pytest

from broodcase.bot.abilities.cases import AbilityCases
from broodcase.bot.abilities.rules import AbilityRules, never
from broodcase.bot.abilities.table import ABILITIES
from broodcase.config.tuning.units import AbilityTuning
from broodcase.lab.abilities.fights import FightBatch
from broodcase.lab.abilities.training import scoring_fights, train


def leads_over_never(ability, base):
    ground, fights = FightBatch(ability, 48), scoring_fights(ability, 48, seed=5)
    return ground.scores(fights, base.values) - ground.scores(fights, never)


def test_a_few_rounds_learn_to_storm_enemies_and_not_friends():
    storm = ABILITIES["storm"]
    cases = train(storm, rounds=4, seed=1, pairs=48)
    enemy_worth, own_worth = cases.attributes.T[:2]
    assert np.corrcoef(cases.values, enemy_worth - own_worth)[0, 1] > 0.3
    assert leads_over_never(storm, AbilityCases({"storm": cases})).mean() > 0.2


@pytest.mark.parametrize(
    "name", ["stim", "siege", "burrow", "storm", "irradiate", "swarm", "plague", "stasis"]
)
def test_the_shipped_cases_beat_never_using_the_ability(name):
    assert leads_over_never(ABILITIES[name], AbilityCases.load()).mean() > 0.02


def test_under_learned_micro_the_cases_for_mines_beat_the_rule():
    ground, fights = FightBatch(ABILITIES["mines"], 48), scoring_fights(ABILITIES["mines"], 48, seed=5)
    learned, ruled = (
        ground.scores(fights, each.values) for each in (AbilityCases.load(), AbilityRules(AbilityTuning()))
    )
    assert learned.mean() > ruled.mean() + 0.02
