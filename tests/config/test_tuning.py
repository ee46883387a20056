import re
from pathlib import Path

import pytest

from broodcase import bot
from broodcase.config.bot import BotConfig, load_config, scripted
from broodcase.config.tuning import Tuning
from broodcase.errors import InputError
from broodcase.game.ids import UnitType
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match


def test_some_manager_reads_each_number():
    source = "".join(path.read_text() for path in Path(bot.__file__).parent.rglob("*.py"))
    unread = [
        s.name for s in Tuning().settings() if not re.search(rf"tuning\.({s.section}\.)?{s.name}\b", source)
    ]
    assert unread == []


@pytest.mark.parametrize("end", ["low", "high"])
def test_the_bot_plays_without_errors_at_the_ends_of_every_range(end):
    sections = {}
    for setting in Tuning().settings():
        sections.setdefault(setting.section, {})[setting.name] = getattr(setting, end)
    config = BotConfig.model_validate({"tuning": sections})
    result = play_match(load_map("close"), (config, scripted("zealot_rush")), frame_limit=8000)
    assert result.summary()["errors"] == 0
    assert result.bots[0].board.intel.types_seen[UnitType.Protoss_Zealot]


def test_a_number_out_of_its_range_is_refused(tmp_path):
    (path := tmp_path / "bot.yaml").write_text("tuning:\n  militia:\n    odds: 40")
    with pytest.raises(InputError, match=r"bot\.yaml:3: tuning\.militia\.odds: .* less than or equal to 4"):
        load_config(path)


def test_the_listing_is_a_settings_file_with_the_values_in_force(cli, tmp_path):
    (path := tmp_path / "bot.yaml").write_text("tuning: {militia: {odds: 2.5}}")
    (listing := tmp_path / "all.yaml").write_text(cli("tuning", "--config", path).out)
    assert load_config(listing).tuning == load_config(path).tuning != Tuning()
