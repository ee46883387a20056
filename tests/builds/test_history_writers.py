"""A history keeps every decided match, whoever else writes it, and no undecided one."""

import shutil
from concurrent.futures import ThreadPoolExecutor

from broodcase.builds.cases import BuildCases
from broodcase.builds.history import History, file_name
from tests.builds.lines import GATEWAYS, game


def lines_in(read, write=None):
    return [game.line for game in History("Ann", read, write).matches.games]


def test_an_undecided_match_is_not_a_loss_and_does_not_erase_the_last_one(tmp_path):
    History("Ann", None, tmp_path).retain(game(GATEWAYS, "lost", won=False, seen="dark_templar"))
    History("Ann", None, tmp_path).retain(game("", "cut off", won=None))
    assert lines_in(tmp_path) == ["lost"]
    assert History("Ann", None, tmp_path).expected(5000) is not None


def test_undecided_matches_in_an_older_file_are_passed_over(tmp_path):
    BuildCases.merge([game(GATEWAYS, "won"), game("", "cut off", won=None)]).save(tmp_path / file_name("Ann"))
    assert lines_in(tmp_path) == ["won"]


def test_writers_that_overlap_all_keep_their_matches(tmp_path):
    histories = [History("Ann", tmp_path, tmp_path) for _ in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda history, line: history.retain(game(GATEWAYS, line)), histories, "abcdefghijkl"))
    assert sorted(lines_in(tmp_path)) == list("abcdefghijkl")
    assert [path.name for path in tmp_path.iterdir()] == [file_name("Ann")]


def test_matches_of_one_round_are_all_kept_and_none_twice(tmp_path):
    read, played = tmp_path / "read", []
    for round_ in range(4):
        for match in range(6):
            played.append(f"{round_}-{match}")
            History("Ann", read, tmp_path / played[-1]).retain(game(GATEWAYS, played[-1]))
        for write in played[-6:]:
            shutil.copytree(tmp_path / write, read, dirs_exist_ok=True)
        assert sorted(lines_in(read)) == played
    assert sum(path.stat().st_size > 0 for path in read.iterdir()) < 12


def test_a_slow_match_whose_folder_is_copied_late_loses_no_other(tmp_path):
    read = tmp_path / "read"
    History("Ann", read, tmp_path / "slow").retain(game(GATEWAYS, "slow"))
    for line in "abc":
        History("Ann", read, tmp_path / line).retain(game(GATEWAYS, line))
        shutil.copytree(tmp_path / line, read, dirs_exist_ok=True)
    shutil.copytree(tmp_path / "slow", read, dirs_exist_ok=True)
    assert sorted(lines_in(read)) == ["a", "b", "c", "slow"]
