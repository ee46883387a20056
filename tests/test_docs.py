"""The code, YAML and commands that the README and docs/ show. tests/cbr runs the doctests of docs/cbr.md."""

import re
import shlex
import textwrap
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import pytest
import typer
import yaml
from pydantic import ValidationError

from broodcase.bwapi import link
from broodcase.cli import app
from broodcase.config.bot import BotConfig
from broodcase.config.builds import Build
from broodcase.config.maps import MapConfig
from broodcase.config.openbw import OpenBWConfig
from broodcase.config.scenarios import Scenario
from broodcase.engine.match import Match
from broodcase.errors import InputError
from broodcase.game.ids import Race
from broodcase.game.map import Point
from broodcase.lab.maps import load_map
from broodcase.navigation.stance import Stance
from tests.bwapi.staging import private_table
from tests.cli.test_connect import serve

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCHEMAS = BotConfig, Build, Scenario, MapConfig, OpenBWConfig
# Added to the README's commands, so that they are quick. A command that is not here is only parsed.
SMALL = {
    "play": "--frames 240",
    "train": "--games 2 --score-games 2",
    "replay": "--games 2",
    "arena": "--games 2 --frames 240 --jobs 1",
    "inspect": "",
    "view": "",
}


def blocks(page, language):
    """The fenced blocks in this language, or with None the indented ones."""
    text = page.read_text(encoding="utf-8")
    if language:
        return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    prose = re.sub(r"^```.*?^```", "", text, flags=re.DOTALL | re.MULTILINE)
    return [textwrap.dedent(block) for block in re.findall(r"\n\n((?:    .*\n)+)", prose)]


def commands(page):
    lines = [line for block in blocks(page, "sh") + blocks(page, None) for line in block.splitlines()]
    commands = [re.split(" [#>|&]", line)[0] for line in lines if line.startswith("broodcase ")]
    return [shlex.split(command)[1:] for command in commands]


def yaml_samples(page):
    return blocks(page, "yaml") + [block for block in blocks(page, None) if re.match(r"\w+:", block)]


def programs(page):
    return [block for block in blocks(page, "python") if not block.startswith(">>>")]


def each(find):
    return [pytest.param(one, id=f"{page.stem}-{n}") for page in PAGES for n, one in enumerate(find(page), 1)]


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def given():
    """The names that a block takes from the text around it."""
    game_map = load_map("close")
    match = Match(game_map, (Race.Protoss, Race.Zerg), seed=0)
    own, enemy = (match.frame(player).mine.workers for player in (0, 1))
    fight = {"own": own, "enemy": enemy, "game_map": game_map, "previous_stance": Stance.HOLD}
    return fight | {"fallback_px": 400, "fallback": Point(200, 200), "work": dict, "tasks": [{"seed": 1}]}


@pytest.mark.parametrize("page", [page for page in PAGES if programs(page)], ids=lambda page: page.stem)
def test_the_python_blocks_of_a_page_run_in_order(page, given, monkeypatch):
    names = given | {"__name__": "__main__"}
    with ExitStack() as servers:
        for program in programs(page):
            if "connect(" in program:
                servers.enter_context(serve(table := private_table(), "--map", "close", "--frames", 48))
                monkeypatch.setattr(link, "connect", partial(link.connect, table=table, timeout_seconds=60))
            exec(compile(program, page.name, "exec"), names)


@pytest.mark.parametrize("sample", each(yaml_samples))
def test_a_yaml_sample_fits_a_schema(sample):
    """The files that it names need not exist."""
    data = yaml.safe_load(sample)
    if isinstance(data.get("map"), str):  # a map file, which supplies the ground and the forces
        data = {key: data[key] for key in data.keys() - {"map", "game_data"}}
        data.setdefault("forces", [{"own": [{"type": "zealot"}], "enemies": [{"type": "zealot"}]}])
    schema = max(SCHEMAS, key=lambda schema: len(set(data) & set(schema.model_fields)))
    try:
        schema.model_validate(data)
    except ValidationError as errors:
        if not all(re.search("does not exist|[Nn]o such file", error["msg"]) for error in errors.errors()):
            raise


@pytest.mark.parametrize("words", each(commands))
def test_a_command_has_the_options_that_the_docs_give_it(words):
    command = typer.main.get_command(app)
    while hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    with suppress(InputError):  # about a file that it names; a wrong option raises a usage error first
        command.make_context("broodcase", list(words)).close()


def test_the_readmes_commands_run(cli):
    quick = [words for words in commands(ROOT / "README.md") if words[0] in SMALL]
    assert quick
    for words in quick:
        result = cli(*words, *SMALL[words[0]].split())
        assert result.code == 0, f"broodcase {shlex.join(words)}: {result.err}"
