import pytest
from loguru import logger

from broodcase.builds.history import History
from broodcase.config.bot import BotConfig, load_config
from broodcase.engine.match import Match
from broodcase.engine.server import serve_match
from broodcase.game.ids import Race
from broodcase.lab.maps import load_map
from broodcase.ladder.live import play_live
from tests.builds.lines import GATEWAYS, game
from tests.bwapi.staging import Walker, serving


@pytest.mark.parametrize(
    ("setting", "warning"),
    [
        ("build: zealot_rush", "is for Protoss, but the bot is seated as Zerg"),
        ("cases: CASES", "no cases for Zerg"),
    ],
)
def test_seated_as_another_race_it_says_so_and_plays_from_cases(tmp_path, setting, warning):
    game(GATEWAYS).save(cases := tmp_path / "protoss.npz")
    (tmp_path / "bot.yaml").write_text(f"strategy: {{{setting.replace('CASES', str(cases))}}}")
    match, said = Match(load_map("close"), (Race.Zerg, Race.Protoss)), []
    sink = logger.add(said.append, level="WARNING")
    with serving(lambda link, _: serve_match(link, match, Walker(), 50)) as link:
        (summary,) = play_live(link, load_config(tmp_path / "bot.yaml"), seed=0)
    logger.remove(sink)
    assert summary["build_shares"]["case"] > 0
    assert [warning in message for message in said] == [True]


def test_a_match_that_the_server_cuts_off_leaves_no_loss_in_the_history(tmp_path):
    config = BotConfig.model_validate({"strategy": {"history": {"write": tmp_path}}})
    match = Match(load_map("close"), (Race.Protoss, Race.Zerg))
    with serving(lambda link, _: serve_match(link, match, Walker(), 50)) as link:
        (summary,) = play_live(link, config, seed=0)
    assert summary["won"] is None
    assert not History(summary["opponent"], tmp_path, None).matches.games
