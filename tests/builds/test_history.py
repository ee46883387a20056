import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.builds.cases import BuildCases
from broodcase.builds.history import GAMES_KEPT, WINS_WITH_CASES, History, file_name
from broodcase.errors import InputError
from broodcase.game.names import item_named
from tests.builds.lines import GATEWAYS, game


@given(st.text() | st.sampled_from(["CON", "nul.", "../../x", "a" * 999, "C:\\x", "\udcff"]))
def test_any_name_gives_a_safe_file_name_of_its_own(name):
    assert re.fullmatch(r"vs-[A-Za-z0-9]{0,32}-[0-9a-f]{12}\.npz", file_name(name))
    assert file_name(name + "a").lower() != file_name(name + "A").lower()


def test_matches_add_up_for_each_opponent_and_only_the_write_folder_is_written(tmp_path):
    read, write = tmp_path / "read", tmp_path / "write"
    History("Ann", None, read).retain(game(GATEWAYS, "first"))
    before = (read / file_name("Ann")).read_bytes()
    for line in ("second", "third"):
        History("Ann", read, write).retain(game(GATEWAYS, line))
    assert [game.line for game in History("Ann", read, write).matches.games] == ["first", "second", "third"]
    assert not History("Bob", read, write).matches.games
    assert (read / file_name("Ann")).read_bytes() == before


def test_a_history_stays_small(tmp_path):
    many = BuildCases.merge(game("probe", won=bool(turn % 2)) for turn in range(GAMES_KEPT + 9))
    History("Ann", None, tmp_path).retain(many)
    kept = History("Ann", tmp_path, None).matches
    assert (len(kept.games), len(kept)) == (GAMES_KEPT, WINS_WITH_CASES + 1)


@pytest.mark.parametrize("folder", ["read", "write"])
def test_a_damaged_file_is_kept_aside_and_the_history_starts_again(tmp_path, folder):
    read, write = tmp_path / "read", tmp_path / "write"
    (tmp_path / folder).mkdir()
    (tmp_path / folder / file_name("Ann")).write_bytes(b"PK half a file")
    History("Ann", read, write).retain(game(GATEWAYS))
    assert [path.read_bytes() for path in write.glob("*.damaged")] == [b"PK half a file"]
    assert len(History("Ann", read, write).matches.games) == 1


def test_a_folder_that_cannot_be_written_costs_only_the_history(tmp_path):
    (tmp_path / "write").write_text("a file")
    with pytest.raises(InputError, match=r"write.vs-Ann-\w+\.npz: cannot be written"):
        History("Ann", None, tmp_path / "write").retain(game(GATEWAYS))
    assert not History("Ann", None, tmp_path / "write").matches.games


def test_what_won_the_last_match_is_expected_in_the_next(tmp_path):
    assert History("Ann", None, tmp_path).expected(5000) is None
    History("Ann", None, tmp_path).retain(game(GATEWAYS, won=False, seen="dark_templar"))
    assert History("Ann", None, tmp_path).expected(5000)[item_named("templar archives").index] == 1
