"""The chooser and its case base, without a match."""

from pathlib import Path

import numpy as np
import pytest

from broodcase.bot.abilities.candidates import AbilitySight, candidates
from broodcase.bot.abilities.cases import AbilityCases, Cases
from broodcase.bot.abilities.chooser import Chooser
from broodcase.bot.abilities.rules import AbilityRules
from broodcase.bot.abilities.table import ABILITIES
from broodcase.config.tuning.units import AbilityTuning
from broodcase.errors import InputError
from broodcase.game.commands import Command
from broodcase.game.ids import CommandType
from broodcase.game.names import unit_named
from broodcase.game.tables import FULL_HEALTH
from broodcase.viewer.inspection import inspect_file

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "abilities-v1.npz"
STORM = ABILITIES["storm"]


def sight_of(own, enemy, **columns):
    """Each unit is a name and its x."""
    names, xs = zip(*own, *enemy, strict=True)
    types, is_own = np.array([unit_named(name) for name in names]), np.arange(len(xs)) < len(own)
    fields = {
        name: np.zeros(len(xs), bool if name.startswith("is_") else int) for name in AbilitySight._fields
    }
    fields |= {"key": np.arange(len(xs)), "type": types, "x": np.float32(xs), "life": FULL_HEALTH[types]}
    fields |= {"energy": np.full(len(xs), 100), "is_own": is_own, "is_enemy": ~is_own}
    return AbilitySight(**{name: np.asarray(column)[None] for name, column in (fields | columns).items()})


def orders(chooser, ability, sight, frame=0):
    return [Command(*row) for row in chooser.commands([ability], sight, frame).tolist()]


def test_a_candidate_counts_the_worth_of_both_sides_under_the_effect():
    sight = sight_of(
        [("high templar", 0), ("zealot", 230)], [("marine", 250), ("marine", 300), ("tank", 900)]
    )
    uses = candidates(STORM, sight, sight.is_own, np.zeros_like(sight.is_own))
    assert (uses.target.tolist(), uses.gap_px.tolist()) == ([2, 3], [250, 250])
    assert [*uses.enemy_worth, *uses.own_worth] == pytest.approx([100, 100, 100, 0])


def test_a_second_templar_does_not_storm_what_is_already_under_a_storm():
    sight = sight_of([("high templar", 0), ("high templar", 10)], [("dragoon", x) for x in (240, 250, 260)])
    chooser = Chooser(AbilityRules(AbilityTuning()).values, 5, 3)
    assert [len(orders(chooser, STORM, sight, frame)) for frame in (0, 12, 72)] == [1, 0, 1]


def test_whatever_its_value_a_tank_does_not_stay_sieged_against_what_stands_out_of_reach():
    chooser = Chooser(lambda ability, uses: np.full(len(uses.key), 9.0), 2, 3)
    standing = sight_of([("Terran_Siege_Tank_Siege_Mode", 0)], [("nexus", 480)])
    coming = sight_of([("Terran_Siege_Tank_Siege_Mode", 0)], [("zealot", 480)], velocity_x=[0, -4])
    assert orders(chooser, ABILITIES["siege"], coming) == []
    assert orders(chooser, ABILITIES["siege"], standing) == [Command(CommandType.Unsiege, 0)]


def test_cases_are_weighted_by_a_bell_curve_of_their_distance():
    rng = np.random.default_rng(0)
    places, queries = rng.normal(size=(2, 6, 8)).astype(np.float32)
    cases = Cases(places, np.zeros(6, np.float32), rng.uniform(1, 2, 8).astype(np.float32))
    plain = np.exp(-(((queries[:, None] - places) / cases.steps) ** 2).sum(axis=2) / 2)
    assert cases.weights(queries) == pytest.approx(plain / plain.sum(axis=1, keepdims=True), abs=1e-5)


def test_a_version_1_base_opens_and_plays_and_leaves_other_abilities_unused():
    chooser = Chooser(AbilityCases.load(VERSION_1).values, 9, 3)
    enemy = [("hydralisk", x) for x in range(220, 280, 10)]
    assert orders(chooser, ABILITIES["plague"], sight_of([("defiler", 0)], enemy, energy=[200] * 7)) == []
    assert [order.extra for order in orders(chooser, STORM, sight_of([("high templar", 0)], enemy))] == [
        STORM.tech
    ]


def test_a_base_with_a_step_of_nought_is_refused(tmp_path):
    cases = AbilityCases.load(VERSION_1).by_ability["storm"]
    AbilityCases({"storm": cases._replace(steps=0 * cases.steps)}).save(tmp_path / "bad.npz")
    with pytest.raises(InputError, match=r"bad\.npz.*cases of storm"):
        AbilityCases.load(tmp_path / "bad.npz")


def test_inspect_knows_the_shipped_base_by_name(tmp_path):
    contents = inspect_file(Path("abilities"))
    contents.write_csv(tmp_path / "cases.csv")
    contents.write_plot(tmp_path / "cases.png")
    assert "storm" in contents.as_text()
    assert len((tmp_path / "cases.csv").read_text().splitlines()) == 1 + contents.summary["cases"]
