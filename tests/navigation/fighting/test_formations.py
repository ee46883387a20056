from dataclasses import replace

import numpy as np
import pytest

from broodcase.config.scenarios import Scenario
from broodcase.lab.training.lessons import score, train
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.formation_learning import FormationLearner
from broodcase.navigation.fighting.formations import CHARGE, OPTIONS, PARTS, Deployment
from broodcase.navigation.fighting.memory import FightMemory
from broodcase.navigation.fighting.preset import fighting
from broodcase.navigation.fighting.retrieval import CaseTable
from broodcase.navigation.settings import Facet
from broodcase.navigation.stance import Stance
from tests.navigation.scenes import FIRST_ENEMY, KEYS, side, sight

COLUMN = [("dragoon", 1000 - 20 * place, 1000 + 4 * place) for place in range(4)]
FAR_ENEMY = [("zealot", 1450, 1000)]


def formation(**options):
    wanted = [list(PARTS[part]).index(options.get(part, next(iter(PARTS[part])))) + 1 for part in PARTS]
    return OPTIONS.T.tolist().index(wanted)


WIDE = formation(spacing="wide", motion="in place")


class Army:
    """A `Deployment` that always takes one formation, and counts how many armies were asked."""

    def __init__(self, chosen=WIDE):
        self.memory, self.chosen, self.asked = FightMemory(KEYS), chosen, 0
        self.deployment = Deployment(KEYS)

    def steer(self, seen):
        self.memory.see(seen)
        return self.deployment.steer(seen, self.memory, self._choose)

    def is_formed(self, seen):
        return self.steer(seen)[1].any()

    def _choose(self, armies, due):
        self.asked += len(due)
        return np.full(len(due), self.chosen)


def test_a_column_spreads_across_the_way_to_the_enemy_and_keeps_its_order():
    orders, in_formation = Army().steer(sight(COLUMN, FAR_ENEMY))
    assert in_formation.all()
    assert (np.diff(orders.y) > 40).all()
    assert np.ptp(orders.x) < 40


def test_an_army_that_charges_is_left_to_its_units():
    assert not Army(CHARGE).is_formed(sight(COLUMN, FAR_ENEMY))


def test_it_gives_ground_only_to_an_enemy_that_comes_on():
    def middle_px(enemy_x):
        army = Army(formation(spacing="wide", motion="backwards"))
        army.steer(sight(COLUMN, FAR_ENEMY))
        return army.steer(sight(COLUMN, [("zealot", enemy_x, 1000)], 6))[0].x.mean()

    assert middle_px(1426) < middle_px(1450) - 30


@pytest.mark.parametrize(
    "later",
    [
        sight(COLUMN, [("zealot", 1150, 1000)], 6),
        sight(side(COLUMN, 0, life=np.float32([180, 180, 150, 180])), FAR_ENEMY, 6),
        sight(side(COLUMN, 0, cooldown=[0, 20, 0, 0]), FAR_ENEMY, 6),
        sight(COLUMN, FAR_ENEMY, 96),
        sight(COLUMN, [("zealot", 1474, 1000)], 6),
    ],
    ids=["in range", "hit", "firing", "too long", "the enemy flees"],
)
def test_a_formation_ends_for_good(later):
    army = Army()
    assert army.is_formed(sight(COLUMN, FAR_ENEMY))
    assert not army.is_formed(later)
    assert not army.is_formed(sight(COLUMN, FAR_ENEMY, later.frame + 6))


def test_it_chooses_again_when_the_enemy_comes_into_sight_and_only_then():
    army, hidden = Army(), side(FAR_ENEMY, FIRST_ENEMY, visible=[False])
    asked = []
    for step, enemy in enumerate([hidden, hidden, FAR_ENEMY, hidden, FAR_ENEMY]):
        army.steer(sight(COLUMN, enemy, 6 * step))
        asked.append(army.asked)
    assert asked == [1, 1, 2, 2, 2]


def test_an_enemy_that_is_out_of_sight_changes_no_order():
    first, second = (
        Army().steer(sight(COLUMN, side([unit], FIRST_ENEMY, visible=[False])))[0]
        for unit in (("zergling", 1090, 1050), ("goliath", 900, 500))
    )
    assert len(first.unit)
    assert np.array_equal(first, second)


def test_units_with_other_goals_are_other_armies_and_those_that_retreat_are_in_none():
    army, seen = Army(), sight(COLUMN, FAR_ENEMY)
    stance = np.array([[Stance.ENGAGE] * 3 + [Stance.RETREAT]])
    _, in_formation = army.steer(seen._replace(stance=stance, goal_x=np.float32([[1400, 1400, 1500, 0]])))
    assert (army.asked, in_formation.tolist()) == (2, [[True, True, True, False]])


@pytest.mark.parametrize(("frame", "forms_again"), [(60, False), (600, True)])
def test_an_army_that_lost_the_enemy_does_not_form_up_again_at_once(frame, forms_again):
    army = Army()
    army.steer(sight(COLUMN, FAR_ENEMY))
    army.deployment.forget(np.arange(4), final=False)
    assert army.is_formed(sight(COLUMN, FAR_ENEMY, frame)) == forms_again


def test_the_fitted_values_find_the_option_that_wins():
    table = CaseTable(NavigationCases.load("fighting"))
    cells = np.arange(table.starts[-2], table.starts[-2] + 3)
    before, rng = table.values[cells], np.random.default_rng(0)
    learner, gains = FormationLearner(table, rng), np.array([0, 0.3, 0.1])
    for first, second in rng.integers(3, size=(3000, 2)):
        learner.compare(cells[[first]], cells[[second]], gains[first] - gains[second] + rng.normal(0, 0.1))
    learner.learn()
    assert (table.values[cells] - before).argsort().tolist() == [0, 2, 1]


def test_learning_only_some_cases_leaves_the_others_as_they_were():
    forces = {"own": [{"type": "hydralisk", "count": 3}], "enemies": [{"type": "zergling", "count": 6}]}
    scenario, base = Scenario.model_validate({"forces": [forces]}), NavigationCases.load("fighting")
    before, base.games = CaseTable(base), 0
    for _ in train(base, scenario, 48, seed=0, only="kiting"):
        pass
    changed = (CaseTable(base).values != before.values) & (before.similarities == 1)
    units = np.repeat(
        [each.facet.solves != "formation" for each in before.partitions], np.diff(before.starts)
    )
    assert changed[units].any()
    assert not (changed & units & ~before.cells_with("kiting")).any()


def test_formations_help_the_shipped_base_against_an_arc_of_dragoons():
    dragoons, research = {"type": "dragoon", "count": 18}, ["Singularity_Charge"]
    forces = {"own": [dragoons], "enemies": [dragoons | {"behaviour": "arc"}]}
    scenario = Scenario.model_validate(
        {"forces": [forces | {"own_upgrades": research, "enemy_upgrades": research}]}
    )
    shipped, charging = NavigationCases.load("fighting"), NavigationCases.load("fighting")
    for partition in charging.partitions:
        if partition.facet.solves == "formation":
            charging.values[partition.slots] = 0
    margins = [
        np.mean([game.score for game in score(base, scenario, 60, seed=2)]) for base in (shipped, charging)
    ]
    assert margins[0] > margins[1] + 0.02


def test_a_formation_cannot_be_described_by_one_unit():
    with pytest.raises(ValueError, match="whole army"):
        NavigationCases(replace(fighting(), facets=(Facet("formation", {"spacing": 1, "cooldown": 1}),)))
