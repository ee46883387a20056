from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.builds.cases import KIND, BuildCases, BuildChoice, Game
from broodcase.builds.concepts import case_features, query_features
from broodcase.cbr.archive import reading
from broodcase.errors import InputError
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS
from tests.builds.lines import CANNONS, GATEWAYS, game, situation

FIXTURE = Path(__file__).parent / "cases-v1.npz"


def sample():
    games = game(GATEWAYS, "gateways"), game("", "lost", won=False), game(CANNONS, "cannons", seen="zergling")
    return BuildCases.merge(games, {"seed": 1})


def test_the_first_version_of_the_file_opens():
    base = BuildCases.load(FIXTURE)
    assert (base.games, base.settings) == (sample().games, {"seed": 1})
    assert np.array_equal(base.cases, sample().cases)


def test_items_are_stored_by_name(tmp_path):
    sample().save(path := tmp_path / "cases.npz")
    with reading(path, KIND) as archive:
        arrays = {name: a[::-1] if a.ndim == 2 else a for name, a in archive.arrays.items()}
        arrays["item"] = (len(ITEMS) - 1 - arrays["item"]).astype(np.uint16)
        settings = archive.settings | {"items": archive.settings["items"][::-1]}
    replace(archive, arrays=arrays, settings=settings).save(path)
    assert np.array_equal(BuildCases.load(path).cases, sample().cases)


def test_some_games_keep_their_own_cases():
    last = sample().only([2])
    assert [game.line for game in last.games] == ["cannons"]
    assert np.array_equal(last.cases, game(CANNONS, seen="zergling").cases)


@pytest.mark.parametrize("name", ["game", "item", "enemy_race", "own"])
@pytest.mark.parametrize("spoil", [lambda a: a[1:], lambda a: a.astype(np.float64), lambda a: a.T + 210])
def test_a_column_that_does_not_fit_is_refused(tmp_path, name, spoil):
    with reading(FIXTURE) as archive:
        replace(archive, arrays={**archive.arrays, name: spoil(archive.arrays[name])}).save(
            tmp_path / "bad.npz"
        )
    with pytest.raises(InputError, match=r"bad\.npz: damaged"):
        BuildCases.load(tmp_path / "bad.npz")


@given(st.integers(0, 9000), st.booleans(), st.sampled_from(Race))
def test_a_case_has_the_features_of_its_situation(distance_px, path_open, race):
    state = situation(GATEWAYS, "hatchery hatchery mutalisk", race)
    state = state._replace(distance_px=distance_px, path_open=path_open)
    base = BuildCases.of_game(Game(Race.Protoss, race, True, ""), [BuildChoice(0, state, ITEMS[0])])
    assert case_features(base.cases)[0].tolist() == query_features(state).tolist()
