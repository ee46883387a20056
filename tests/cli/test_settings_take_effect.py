"""Each option and setting of a match takes effect or is refused, and a failed save fails the command."""

import json
from pathlib import Path

import pytest

from broodcase.bot.bot import Bot
from broodcase.config.bot import load_config
from broodcase.lab import arena
from tests.bwapi.staging import private_table
from tests.cli.test_connect import serve

pytestmark = pytest.mark.usefixtures("folder")
SCRIPT = "strategy: {build: four_pool}"
PLAY = "play --map tiny.yaml --opponent four_pool"


def run(cli, command, settings):
    Path("bot.yaml").write_text(settings)
    return cli(*command.split(), "--config", "bot.yaml")


def test_retrieval_options_win_over_a_build_in_the_settings(cli):
    assert "nosuch.npz" in run(cli, f"{PLAY} --selector rand --cases nosuch.npz", SCRIPT).err
    config = load_config(Path("bot.yaml"), selector="rand")
    assert (config.strategy.build, config.strategy.selector, config.race.name) == (None, "rand", "Zerg")


def test_a_build_option_wins_over_retrieval_in_the_settings():
    Path("bot.yaml").write_text("race: terran\nstrategy: {selector: nns}")
    config = load_config(Path("bot.yaml"), build="four_pool")
    assert (config.strategy.build, config.race.name) == ("four_pool", "Zerg")


def test_the_defaults_may_be_written_out_beside_a_build():
    Path("bot.yaml").write_text("strategy: {build: four_pool, selector: cns, preset: default}")
    assert load_config(Path("bot.yaml")).strategy.build == "four_pool"


@pytest.mark.parametrize(
    "experiment", ["build-orders --games 1", "learning --opponent idle --runs 1 --matches 2"]
)
def test_an_experiment_does_not_pass_a_script_off_as_retrieval(cli, monkeypatch, experiment):
    monkeypatch.setattr(arena, "play", lambda _: pytest.fail("it began to play"))
    assert (
        "makes the bot follow four_pool"
        in run(cli, f"experiment {experiment} --jobs 1 --no-resume", SCRIPT).err
    )


@pytest.mark.parametrize(
    ("command", "settings", "message"),
    [
        (PLAY, "micro: {policy: attack-move, cases: mine.npz}", "bot.yaml:1: micro: `cases` does nothing"),
        (PLAY, "micro: {policy: attack-move, learn_to: mine.npz}", "`learn_to` does nothing"),
        (PLAY, "micro: {learn_from: past}", "`learn_from` does nothing"),
        (PLAY, "strategy: {build: four_pool, selector: rand}", "`selector` does nothing"),
        (PLAY, "strategy: {build: four_pool, history: {write: past}}", "uses no history"),
        (f"{PLAY} --build four_pool --selector nns", "", "takes no --selector"),
        (f"{PLAY} --race random", SCRIPT, "is for Zerg, not Random"),
        ("experiment build-orders", "strategy: {selector: nns}", "--selectors chooses the rows"),
        ("experiment build-orders", "strategy: {history: {read: past}}", "starts without a history"),
        ("experiment learning --opponent idle", "micro: {learn_to: mine.npz}", "must start afresh"),
        ("connect --server 1 --table bc_never_opened", "", "takes no --table"),
    ],
)
def test_a_setting_that_would_do_nothing_is_refused(cli, command, settings, message):
    outcome = run(cli, command, settings)
    assert outcome.code == 1
    assert message in outcome.err


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ("micro: {cases: kitng.npz}", "kitng.npz"),
        ("strategy: {cases: bot.yaml}", "bot.yaml: damaged"),
        ("micro: {learn_to: bot.yaml/mine.npz}", "bot.yaml/mine.npz"),
    ],
)
def test_connect_finds_a_bad_file_before_it_waits(cli, settings, name):
    outcome = run(cli, f"connect --table {private_table()} --wait 0.2", settings)
    assert name in outcome.err
    assert "Waiting" not in outcome.err


def test_an_experiment_that_learns_plays_in_turn_and_says_so(cli, monkeypatch, logged):
    played = []

    def play(fixture):
        played.append(fixture)  # which a worker process could not do
        return {"won": True, "frames": 1, "errors": 0} | {
            key: getattr(fixture, key) for key in ("opponent", "map", "seed")
        }

    monkeypatch.setattr(arena, "play", play)
    run(cli, "experiment build-orders --selectors rand --games 2 --jobs 2", "micro: {learn_to: mine.npz}")
    assert len(played) == 4
    assert "played in turn" in logged[0]


@pytest.fixture
def failing_save(monkeypatch):
    """Settings whose folder turns into a file while the match is played, which the first bot wins."""
    finish = Bot.finish

    def block_and_finish(bot, _):
        Path("kept").touch()
        finish(bot, True)

    monkeypatch.setattr(Bot, "finish", block_and_finish)


@pytest.mark.usefixtures("failing_save")
@pytest.mark.parametrize(
    "settings", ["micro: {learn_to: kept/mine.npz}", "strategy: {history: {write: kept}}"]
)
@pytest.mark.parametrize("command", ["play --map tiny.yaml", "arena --maps tiny.yaml --games 2"])
def test_a_failed_save_is_one_message_and_a_failure(cli, command, settings):
    outcome = run(cli, f"{command} --frames 24", settings)
    assert outcome.code == 1
    assert outcome.err.count("kept/") == outcome.err.count("cannot be written") == 1


@pytest.mark.usefixtures("failing_save")
def test_connect_reports_its_match_and_then_the_failed_save(cli):
    with serve(table := private_table(), "--map", "tiny.yaml", "--frames", 24):
        outcome = run(cli, f"connect --table {table} --json", "micro: {learn_to: kept/mine.npz}")
    assert (outcome.code, len(json.loads(outcome.out))) == (1, 1)
    assert outcome.err.count("kept/mine.npz: cannot be written") == 1
