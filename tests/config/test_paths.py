import json
from pathlib import Path

import pytest

from broodcase.api import InputError, NavigationCases, load_config, score


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in "home", "work":
        (tmp_path / name).mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "home"


def test_a_tilde_in_the_settings_is_the_home_folder(home):
    (home / "mine.yaml").write_text("race: zerg")
    Path("bot.yaml").write_text(
        "strategy: {cases: ~/a.npz, history: {write: ~/past}}\nmicro: {learn_to: ~/b.npz}"
    )
    config = load_config(Path("bot.yaml"))
    paths = config.strategy.cases, config.strategy.history.write, config.micro.learn_to
    assert paths == (home / "a.npz", home / "past", home / "b.npz")
    Path("bot.yaml").write_text("strategy: {build: ~/mine.yaml}")
    assert load_config(Path("bot.yaml")).race.name == "Zerg"


@pytest.mark.parametrize("option", [["--out=~/x.npz"], ["--out", "~/x.npz"]])
def test_a_tilde_in_an_option_is_the_home_folder(home, cli, option):
    assert cli("cases", "merge", Path(__file__).parents[1] / "builds" / "cases-v1.npz", *option).code == 0
    assert (home / "x.npz").is_file()
    assert not Path("~").exists()


@pytest.mark.parametrize("name", ["mine.yaml", "mine"])
def test_paths_in_a_file_count_from_that_file(home, name):
    (home / name).write_text("race: terran")
    (home / "bot.yaml").write_text(f"strategy: {{build: {name}}}\nmicro: {{learn_to: b.npz}}")
    config = load_config(Path("../home/bot.yaml"))
    assert config.race.name == "Terran"
    assert config.micro.learn_to.resolve() == home / "b.npz"


def test_shipped_bases_have_names_that_work_wherever_a_file_does(home, cli):
    names = "build-orders", "fighting", "navigating", "avoiding", "tactical"
    assert all(entry["cases"] for entry in json.loads(cli("inspect", *names, "--json").out))
    assert cli("cases", "merge", "build-orders", "--out", "copy.npz").code == 0
    Path("bot.yaml").write_text("strategy: {cases: Build_Orders}\nmicro: {cases: fighting}")
    config = load_config(Path("bot.yaml"))
    assert config.strategy.cases == load_config().strategy.cases
    assert len(NavigationCases.load(config.micro.cases)) == len(NavigationCases.load("fighting"))
    replayed = json.loads(
        cli("replay", "fighting", "--scenario", "dragoon-mirror", "--games", 2, "--json").out
    )
    assert score("fighting", "dragoon-mirror", games=2)["score_mean"] == replayed["score_mean"]


def test_a_mistyped_name_of_a_shipped_base_gets_the_right_one(home):
    Path("bot.yaml").write_text("micro: {cases: figthing}")
    with pytest.raises(
        InputError, match=r"bot.yaml:1: micro.cases: figthing: no such file.*did you mean 'fighting'"
    ):
        load_config(Path("bot.yaml"))
