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
