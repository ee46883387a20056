import pytest

from broodcase.config.bot import BotConfig
from broodcase.ladder.live import play_live
from tests.captures import CAPTURES, CaptureLink


@pytest.mark.parametrize("name", CAPTURES)
def test_the_bot_gets_through_a_recorded_game(shared, name):
    link = CaptureLink(shared, name)
    (summary,) = play_live(link, BotConfig(), seed=0)
    assert summary["errors"] == 0
    assert summary["frames"] == link.facts["last_frame"] - 1
    assert summary["won"] == {"victory": True, "defeat": False}.get(link.facts["ending"])
    assert summary["build_retrievals"] > 0
