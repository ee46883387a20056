import re
from pathlib import Path

import pytest

from broodcase.config.bot import BotConfig, load_config
from broodcase.errors import InputError
from broodcase.game.ids import Race


def test_the_documented_defaults_are_the_defaults(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "configuration.md").read_text(encoding="utf-8")
    (path := tmp_path / "bot.yaml").write_text(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])
    assert load_config(path).model_dump() == BotConfig().model_dump()


def test_a_scripted_build_brings_its_race(tmp_path):
    (path := tmp_path / "bot.yaml").write_text("strategy: {build: four_pool}")
    assert load_config(path).race == Race.Zerg
    with pytest.raises(InputError, match="is for Zerg, not Terran"):
        load_config(path, race="terran")
