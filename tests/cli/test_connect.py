import subprocess
import sys

import pytest

from tests.bwapi.staging import private_table


def test_says_that_it_is_waiting_and_can_give_up(cli):
    outcome = cli("connect", "--table", private_table(), "--wait", 0.1)
    assert outcome.code == 1
    assert "Waiting for a BWAPI server" in outcome.err
    assert "did not turn up in 0.1 s" in outcome.err


def test_finds_a_mistake_in_the_settings_without_waiting_for_a_game(cli, tmp_path):
    (tmp_path / "bot.yaml").write_text("rase: zerg\n")
    outcome = cli("connect", "--table", private_table(), "--config", tmp_path / "bot.yaml")
    assert "bot.yaml:1: unknown key 'rase'" in outcome.err


@pytest.mark.parametrize("entry", ["broodcase.cli", "broodcase.lab.ladder"])
def test_nothing_slow_is_imported_before_connecting(entry):
    program = f"import sys, {entry}, broodcase.bwapi.link; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "pydantic", "loguru", "yaml"} & set(modules)
