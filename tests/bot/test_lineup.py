"""Users' own managers, named in the settings."""

import json
from pathlib import Path

import pytest

from broodcase.bot.bot import Bot
from broodcase.config.bot import load_config
from broodcase.errors import InputError

COUNTER = """
from broodcase import api
from names import KEY

class Counter(api.Manager):
    runs = 0

    def run(self, board):
        self.runs += 1

    def summary(self):
        return {KEY: self.runs}
"""


def bot_folder(folder, settings, code=COUNTER, key="runs"):
    folder.mkdir(exist_ok=True)
    (folder / "mine.py").write_text(code)
    (folder / "names.py").write_text(f"KEY = {key!r}")
    (folder / "bot.yaml").write_text(settings)
    return folder / "bot.yaml"


def play(cli, config, *options):
    code, out, err = cli("play", "--config", config, "--map", "close", "--frames", 1200, "--json", *options)
    assert code == 0, err
    return json.loads(out)


def test_an_added_manager_plays_and_reports(cli, tmp_path):
    summary = play(cli, bot_folder(tmp_path, "managers: {add: [mine.py:Counter]}"))
    assert (summary["runs"], summary["errors"]) == (100, 0)
    assert summary["build_retrievals"] > 0


def test_a_replaced_manager_does_not_run_and_the_summary_keeps_its_keys(cli, tmp_path):
    summary = play(cli, bot_folder(tmp_path, "managers: {replace: {Strategy: mine.py:Counter}}"))
    assert (summary["runs"], summary["errors"], summary["build_retrievals"]) == (100, 0, 0)


def test_two_bots_with_files_of_the_same_names_each_get_their_own(tmp_path):
    configs = [
        load_config(bot_folder(tmp_path / key, "managers: {add: [mine.py:Counter]}", key=key)) for key in "ab"
    ]
    assert [set("ab") & set(Bot(config).summary()) for config in configs] == [{"a"}, {"b"}]


def test_the_example_harasses_with_workers(cli, tmp_path):
    example = Path(__file__).parents[2] / "examples" / "worker_harassment.py"
    settings = "managers: {replace: {tactics: mine.py:WorkerHarassment}}"
    summary = play(
        cli, bot_folder(tmp_path, settings, example.read_text()), "--opponent", "idle", "--frames", 4000
    )
    assert summary["raiding_frames"] > 0
    assert summary["errors"] == 0


@pytest.mark.parametrize(
    ("entry", "code", "message"),
    [
        ("add: [mine.py:Conter]", COUNTER, "mine.py: unknown class 'Conter'; did you mean 'Counter'"),
        ("add: [yours.py:Counter]", COUNTER, r"bot.yaml:1: managers.add.0: .*yours.py: no such file"),
        ("add: [mine.py]", COUNTER, "as in mine.py:Scout"),
        ("replace: {tactic: mine.py:Counter}", COUNTER, "did you mean 'tactics'"),
        ("add: [mine.py:Counter]", "x = 1\nimport nosuchlibrary", "mine.py:2: ModuleNotFoundError"),
        ("add: [mine.py:Counter]", "class Counter(:", "mine.py: SyntaxError.*line 1"),
        ("add: [mine.py:Counter]", "class Counter: ...", "mine.py: Counter is not a subclass"),
        ("add: [mine.py:Counter]", COUNTER + "    period_frames = 0", "mine.py: Counter.period_frames is 0"),
        ("add: [mine.py:Counter]", COUNTER.replace("def run", "def step"), "mine.py: Counter has no method"),
        ("add: [mine.py:Counter]", COUNTER + "    def __init__(self, x): ...", "mine.py: TypeError"),
    ],
)
def test_a_bad_manager_is_refused_before_the_match(tmp_path, entry, code, message):
    with pytest.raises(InputError, match=message):
        Bot(load_config(bot_folder(tmp_path, f"managers: {{{entry}}}", code)))
