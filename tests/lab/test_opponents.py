import pytest

from broodcase.config.bot import scripted
from broodcase.config.builds import load_build
from broodcase.config.loading import shipped_names
from broodcase.engine.catalog import is_modelled
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match


@pytest.mark.parametrize(("rush", "frame"), [("four_pool", 3576), ("five_pool", 3870)])
def test_the_rushes_arrive_as_early_as_those_of_zzzkbot_and_ualbertabot(rush, frame):
    result = play_match(load_map("medium"), (scripted(rush), scripted("idle")), frame_limit=frame)
    attacker, target = (bot.board for bot in result.bots)
    assert len(attacker.frame.mine.army.within(384, *target.intel.home.centre)) >= 1


def test_the_engine_models_all_that_the_builds_make():
    assert all(is_modelled(step.make) for name in shipped_names("builds") for step in load_build(name).steps)
