import json
from collections import Counter
from pathlib import Path

import pytest

from broodcase.builds.cases import BuildCases
from broodcase.engine.match import Match
from broodcase.game.ids import CommandType, UnitType
from broodcase.game.items import ITEMS
from broodcase.game.names import item_named

TINY = "size: [48, 32]\nsymmetry: half_turn\nbases: [{at: [7, 7], start: true}]"
ZEALOTS = "race: protoss\nattack_supply: 4\nsteps: [{make: probe, up_to: 8}, {make: zealot, up_to: 4}, %s]"


@pytest.fixture
def generate(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tiny.yaml").write_text(TINY)

    def run(build, opponent="idle"):
        Path("mine.yaml").write_text(build)
        options = "--builds", "mine.yaml", "--opponents", opponent, "--maps", "tiny.yaml", "--jobs", 1
        return cli("cases", "generate", *options, "--json")

    return run


def test_an_order_that_the_game_drops_gives_no_case(generate, monkeypatch):
    def command(match, player, commands, whole=Match.command):
        dropped = (CommandType.Train, UnitType.Protoss_Probe)
        kept = [c for c in commands if match.number > 300 or (c.type, c.extra) != dropped]
        return whole(match, player, kept)

    monkeypatch.setattr(Match, "command", command)
    assert generate(ZEALOTS % "").code == 0
    cases = BuildCases.load(Path("cases.npz")).cases
    made = Counter(ITEMS[index].name for index in cases["item"])
    assert (made["Protoss_Probe"], made["Protoss_Gateway"]) == (4, 1)
    assert cases["frame"].min() > 300


def test_it_says_whose_cases_it_kept(generate):
    result = generate("race: protoss", opponent="four_pool")
    assert "no cases from mine.yaml" in result.err
    summary = json.loads(result.out)
    assert summary["cases_by_line"] == {"four_pool": summary["cases"], "mine": 0}


def test_no_cases_is_an_error(generate, monkeypatch):
    monkeypatch.setattr("broodcase.lab.case_generation.FRAME_LIMIT", 240)
    result = generate("race: protoss")
    assert (result.code, Path("cases.npz").exists()) == (1, False)
    assert "no cases, so cases.npz is not written" in result.err


def test_a_case_can_make_anything_that_a_build_can(generate):
    generate(ZEALOTS % "stargate")
    base = BuildCases.load("cases.npz")
    assert item_named("stargate").index in base.cases["item"][base.recallable()]
