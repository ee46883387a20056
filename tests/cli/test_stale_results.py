"""A run uses its files as they were when it began, and its journal neither misleads nor stops it."""

import json
from pathlib import Path

import pytest

from broodcase.bot.bot import Bot
from broodcase.builds.cases import BuildCases
from broodcase.builds.history import file_name
from broodcase.config.strategy import SHIPPED_CASES
from broodcase.lab import arena, case_generation

pytestmark = pytest.mark.usefixtures("folder")
ARENA = "arena", "--maps", "tiny.yaml", "--jobs", 1, "--games", 3, "--json"
RUSH = "race: zerg\nattack_supply: 3\nsteps: [spawning_pool, {make: zergling, up_to: 12}]"


@pytest.fixture
def begun(monkeypatch):
    """Cuts matches short, and lists each one's map and races. `after[n]` is called once match n has ended."""
    matches, after = [], {}

    def shortened(whole):
        def play_match(game_map, configs, seed, **options):
            result = whole(game_map, configs, seed, **options | {"frame_limit": 240})
            matches.append((game_map.hash, [bot.board.frame.match.race.name for bot in result.bots]))
            after.pop(len(matches), list)()
            return result

        return play_match

    for module in arena, case_generation:
        monkeypatch.setattr(module, "play_match", shortened(module.play_match))
    return matches, after


def interrupt():
    raise KeyboardInterrupt


def spoil(*names):
    return lambda: [Path(name).write_text("race: terran\nsteps: []") for name in names]


def test_a_build_that_is_edited_in_mid_run_is_played_as_it_was(cli, begun):
    matches, after = begun
    Path("rush.yaml").write_text(RUSH)
    after |= {1: spoil("rush.yaml"), 3: interrupt}
    cli(*ARENA, "--opponents", "rush.yaml")
    assert [races for _, races in matches] == [["Protoss", "Zerg"]] * 3


def test_every_kind_of_file_is_held(cli, begun):
    matches, after = begun
    Path("rush.yaml").write_text(RUSH)
    Path("opening.yaml").write_text("race: zerg\nthen: rush.yaml")
    Path("rival.yaml").write_text("strategy: {build: opening.yaml}")
    Path("cases.npz").write_bytes(SHIPPED_CASES.read_bytes())
    after[1] = spoil("rush.yaml", "opening.yaml", "rival.yaml", "cases.npz", "tiny.yaml")
    outcome = cli(*ARENA, "--opponents", "rival.yaml", "--cases", "cases.npz")
    assert outcome.code == 0, outcome.err
    assert matches == matches[:1] * 3
    assert {(m["opponent"], m["map"]) for m in json.loads(outcome.out)["matches"]} == {
        ("rival.yaml", "tiny.yaml")
    }


def test_cases_generate_holds_its_files_too(cli, begun):
    matches, after = begun
    Path("rush.yaml").write_text(RUSH)
    after[1] = spoil("rush.yaml", "tiny.yaml")
    cli("cases", "generate", "--builds", "rush.yaml,idle", "--maps", "tiny.yaml", "--rounds", 2, "--jobs", 1)
    assert matches == matches[:1] * 2


@pytest.mark.parametrize(("changes", "played"), [(False, 4), (True, 5)])
def test_a_stopped_run_starts_over_if_a_history_that_it_reads_has_changed(cli, begun, changes, played):
    matches, after = begun
    Path("bot.yaml").write_text("strategy: {history: {read: past}}")
    BuildCases.load(SHIPPED_CASES).only([0]).save(history := Path("past", file_name("idle")))
    after[2] = interrupt
    command = *ARENA, "--opponents", "idle", "--config", "bot.yaml"
    cli(*command)
    if changes:
        BuildCases.load(SHIPPED_CASES).only([1]).save(history)
    assert cli(*command).code == 0
    assert len(matches) == played


def test_a_history_that_is_only_read_is_held(cli, begun, monkeypatch):
    _, after = begun
    Path("bot.yaml").write_text("strategy: {history: {read: past}}")
    BuildCases.load(SHIPPED_CASES).only([0]).save(history := Path("past", file_name("idle")))
    after[1] = history.unlink
    found, start = [], Bot.__init__

    def spy(bot, config, *others):
        if folder := config.strategy.history.read:
            found.append((folder / history.name).exists())
        start(bot, config, *others)

    monkeypatch.setattr(Bot, "__init__", spy)
    cli(*ARENA, "--opponents", "idle", "--config", "bot.yaml")
    assert found[-3:] == [True] * 3


def test_a_journal_that_cannot_be_written_is_reported_once_and_the_run_goes_on(
    cli, begun, monkeypatch, logged
):
    Path("full").touch()
    monkeypatch.setenv("BROODCASE_JOURNAL", "full/journal")
    outcome = cli(*ARENA, "--opponents", "idle")
    assert (outcome.code, len(begun[0])) == (0, 3)
    (warning,) = logged
    assert "full/journal cannot be written" in warning


@pytest.mark.skipif("sys.platform != 'linux'")
def test_the_journal_is_under_xdg_cache_home(cli, begun, monkeypatch, folder):
    cli(*ARENA, "--opponents", "idle", "--games", 1)  # so that the engine is loaded from its usual cache
    monkeypatch.delenv("BROODCASE_JOURNAL")
    monkeypatch.setenv("HOME", str(folder / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
    begun[1][3] = interrupt
    cli(*ARENA, "--opponents", "idle")
    assert len(list(folder.glob("cache/broodcase/journal/*"))) == 1
