import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from broodcase.cbr.archive import reading
from broodcase.config.scenarios import load_scenario
from broodcase.errors import InputError
from broodcase.lab.training.generalist import SHIPPED_GAMES
from broodcase.navigation import presets
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.preset import fighting
from broodcase.navigation.merging import merge
from broodcase.navigation.settings import Facet
from tests.navigation.scenes import maps_of, sight

FIXTURE = Path(__file__).with_name("navigation-v1.npz")
TARGETS = presets.paper(enemies=False, targets=True)


def base_of(cells, values=0, visits=0, **changes):
    base = NavigationCases(replace(TARGETS, **{"threshold": 1} | changes))
    base.retain(np.array([cells], np.uint8))
    base.values[:], base.visits[:] = (np.repeat(np.broadcast_to(v, len(base)), 4) for v in (values, visits))
    return base


def held(base):
    descriptions, values, _ = base.cases_of(base.partitions[0])
    return dict(zip(descriptions[0].tolist(), values[:, 0].tolist(), strict=True))


def test_only_what_is_unlike_every_case_is_retained():
    assert list(held(base_of([24, 25, 24, 27, 26, 0], threshold=0.75))) == [24, 27, 0]


def test_many_descriptions_are_sifted_without_comparing_every_pair():
    tracemalloc.start()
    base = base_of([24, 25, 27, 0] * 5000, threshold=0.75)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert list(held(base)) == [24, 27, 0]
    assert peak_bytes < 10 * 2**20


def test_values_that_could_not_be_read_back_are_never_saved(tmp_path):
    with pytest.raises(InputError, match="without bound"):
        base_of([0], np.nan).save(tmp_path / "cases.npz")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("warm_start", "value"), [(True, 7), (False, 0)])
def test_a_new_case_may_start_from_its_neighbour(warm_start, value):
    base = base_of([0, 48], [3, 7], warm_start=warm_start)
    base.retain(np.array([[40]], np.uint8))
    assert held(base)[40] == value


def test_a_full_base_drops_its_least_used_cases():
    base = base_of(range(12), range(12), [5, 0, 5, 1, 5, 5, 5, 5, 2, 5, 5, 5], max_cases=10)
    assert base.prune()
    assert held(base) == {cell: cell for cell in range(12) if cell not in (1, 3, 8)}
    assert not base.prune()


def test_merging_weighs_values_by_their_visits():
    merged = merge({"a": base_of([0, 1], [10, 4], [30, 5]), "b": base_of([0, 48], [2, -8], [10, 5])})
    assert held(merged) == pytest.approx({0: 8, 1: 4, 48: -8}, abs=0.01)
    with pytest.raises(InputError, match="different facets"):
        merge({"a": merged, "b": NavigationCases(presets.stepwise())})


def test_recall_under_all_facets_at_once_finds_each_ones_nearest_case():
    scanned = Facet(
        "faced move", dict.fromkeys(["danger 1", "danger 2", "danger 3", "danger 4", "turn", "to goal"], 1)
    )
    base = NavigationCases(replace(presets.stepwise(), facets=(scanned, *presets.stepwise().facets)))
    rng = np.random.default_rng(0)

    def described():
        own, enemies = (
            [(n, *rng.integers(800, 1200, 2)) for n in ("zealot", "dragoon", "marine") * 2] for _ in "ab"
        )
        return base.describe(maps_of(base.settings, sight(own, enemies)))

    for _ in range(4):
        base.retain(described().facing(rng.integers(16, size=6), np.arange(6)))
    description = described()
    recall = base.recall(description)
    for move in (0, 9):
        cases, _ = base.similarities(description.facing(np.full(6, move), np.arange(6)))
        slots = [
            partition.slots[found].tolist() for partition, found in zip(base.partitions, cases, strict=True)
        ]
        assert slots == [
            *recall.moves[:, move].tolist(),
            *recall.attacks[:, 0].tolist(),
            *recall.situation.tolist(),
        ]


def test_the_first_format_still_opens_and_saves_unchanged(tmp_path):
    base = NavigationCases.load(FIXTURE)
    assert (base.games, held(base)) == (3, {0: -1.5, 24: 2})
    base.save(tmp_path / "again.npz")
    again = NavigationCases.load(tmp_path / "again.npz")
    assert (again.settings, again.games, held(again)) == (base.settings, 3, held(base))


@pytest.mark.parametrize(
    ("name", "array"),
    [
        ("descriptions_0", np.array([[0, 49]], np.uint8)),
        ("values_0", np.full((2, 4), np.nan)),
        ("values_0", np.full((2, 4), 3e38, np.float32)),
        ("visits_0", np.ones(3)),
    ],
)
def test_cases_that_make_no_sense_are_refused(tmp_path, name, array):
    with reading(FIXTURE) as archive:
        replace(archive, arrays={**archive.arrays, name: array}).save(tmp_path / "bad.npz")
    with pytest.raises(InputError, match=r"bad\.npz: damaged"):
        NavigationCases.load(tmp_path / "bad.npz")


@pytest.mark.parametrize(
    ("skill", "scenario"), [("navigating", "combined"), ("avoiding", "damage-avoidance")]
)
def test_the_shipped_bases_were_made_with_todays_settings(skill, scenario):
    base, rules = NavigationCases.load(skill), load_scenario(scenario)
    assert (base.settings, base.games) == (rules.settings(), rules.training_games)


def test_the_shipped_fighting_base_was_made_with_todays_settings():
    base = NavigationCases.load("fighting")
    assert (base.settings, base.games) == (fighting(), SHIPPED_GAMES)
