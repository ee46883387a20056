import json

from broodcase.bot.bot import Bot
from broodcase.builds.cases import BuildCases
from broodcase.builds.history import file_name


def test_each_opponent_gets_a_history_of_all_its_matches(cli, tmp_path, monkeypatch):
    finish = Bot.finish
    monkeypatch.setattr(Bot, "finish", lambda bot, _: finish(bot, True))  # only decided matches are kept
    (config := tmp_path / "bot.yaml").write_text(f"strategy: {{history: {{write: '{tmp_path}'}}}}")
    outcome = cli("arena", "--opponents", "idle,four_pool", "--games", 4, "--frames", 240, "--config", config)
    assert outcome.code == 0, outcome.err
    for opponent in "idle", "four_pool":
        assert len(BuildCases.load(tmp_path / file_name(opponent)).games) == 2


def test_matches_are_added_to_a_case_base_run_after_run(cli, tmp_path):
    shipped, path = BuildCases.load("build-orders"), tmp_path / "mine.npz"
    options = "--opponents", "idle", "--maps", "close", "--games", 1, "--learn-to", path, "--json"
    for run in 1, 2:
        (match,) = json.loads(cli("arena", *options).out)["matches"]
        base = BuildCases.load(path)
        assert len(base.games) == len(shipped.games) + run
        assert (base.games[-1].won, base.games[-1].line) == (True, match["line"])
        assert len(base.only([len(base.games) - 1])) > 20
    assert base.learned.settings == shipped.learned.settings


def test_a_file_that_is_no_case_base_is_not_learned_to(cli, tmp_path):
    (path := tmp_path / "notes.npz").write_text("my notes")
    assert "notes.npz" in cli("arena", "--opponents", "idle", "--games", 1, "--learn-to", path).err
    assert path.read_text() == "my notes"
