"""`arena`, `cases` and the build-order experiments, as a user runs them."""

import json
import re
from collections import Counter
from itertools import product

import pytest

from broodcase.builds.cases import BuildCases
from broodcase.config.builds import builds_in
from broodcase.config.strategy import SHIPPED_CASES
from broodcase.experiments import neighborhoods
from broodcase.game.ids import Race
from broodcase.lab import arena
from tests.builds.lines import CANNONS, GATEWAYS, game


@pytest.fixture
def refereed(monkeypatch):
    """Puts a rule in the engine's place, and gives the list of the fixtures that were played."""

    def install(wins):
        def play(fixture):
            played.append(fixture)
            keys = {"opponent": fixture.opponent, "map": fixture.map, "seed": fixture.seed}
            return arena.Outcome(**keys, won=wins(fixture), frames=1, errors=0, line="")

        played = []
        monkeypatch.setattr(arena, "play", play)
        return played

    return install


def test_cases_from_a_scripted_win_let_the_bot_win_too(cli, tmp_path):
    out, common = tmp_path / "cases.npz", ("--opponents", "idle", "--maps", "close", "--jobs", 1, "--json")
    made = json.loads(cli("cases", "generate", "--builds", "four_pool", "--out", out, *common).out)
    assert (made["games"], made["games_with_cases"], [*made["cases_by_race"]]) == (2, 1, ["Zerg"])
    (config := tmp_path / "bot.yaml").write_text("race: zerg\ntactics: {min_attack_supply: 3}")
    report = json.loads(cli("arena", "--cases", out, "--config", config, "--games", 1, *common).out)
    assert (report["games"], report["win_rate"], report["errors"]) == (1, 1, 0)
    assert report["by_opponent"]["idle"]["wins"] == report["by_map"]["close"]["wins"] == 1


def test_the_shipped_cases_come_from_leagues_of_the_training_builds():
    base = BuildCases.load(SHIPPED_CASES)
    given = {game.line for game in base.games if not re.search(r" v [PTZ]\d+$", game.line)}
    assert given
    assert given <= {*builds_in("training")}
    assert {made_by["source"] for made_by in base.settings.values()} == {"league"}
    races = Race.Zerg, Race.Terran, Race.Protoss
    assert {(game.race, game.enemy_race) for game in base.games} == {*product(races, races)}


def test_the_papers_protocol_makes_its_own_base_and_changes_one_thing_at_a_time(cli, refereed, monkeypatch):
    def generate(pairings, *_):
        return BuildCases.merge(side for _ in pairings for side in (game(GATEWAYS), game("", won=False)))

    monkeypatch.setattr(neighborhoods, "generate", generate)
    played = refereed(lambda fixture: fixture.bot.strategy.selection == "nearest")
    text = cli("experiment", "neighborhoods", "--games", 32, "--jobs", 1, "--no-resume").out
    assert {fixture.opponent for fixture in played} == {*neighborhoods.ROLES}
    assert "The base has 324 cases: the first 42 of each of 36 winners." in text
    assert "| weighting: the nearest case | 324 | 100% (89-100) |" in text
    assert "| size: three times the traces | 972 | 0% (0-11) |" in text


def test_the_arena_spreads_its_games_and_repeats_by_seed(cli, refereed):
    played = refereed(lambda fixture: None if fixture.map == "blocked" else fixture.opponent != "five_pool")
    arena_of_four = "arena", "--opponents", "fast_dark_templar,five_pool,gateway_army,mech_push"
    report = json.loads(cli(*arena_of_four, "--games", 32, "--jobs", 1, "--no-resume", "--json").out)
    assert set(Counter((fixture.opponent, fixture.map) for fixture in played).values()) == {2}
    assert (report["win_rate"], report["undecided"]) == (18 / 32, 8)
    assert report["ci95"] == pytest.approx([0.393, 0.718], abs=0.001)
    assert [rate["wins"] for rate in report["by_map"].values()] == [6, 6, 6, 0]
    for seed in (0, 1):
        cli(*arena_of_four, "--games", 32, "--jobs", 1, "--no-resume", "--seed", seed)
    seeds = [fixture.seed for fixture in played]
    assert seeds[:32] == seeds[32:64]
    assert len({*seeds, *arena.match_seeds(0, "cases", 200)}) == 264


def test_the_experiment_sets_each_selector_beside_the_papers_figures(cli, refereed, tmp_path):
    def wins(fixture):
        strategy = fixture.bot.strategy
        return strategy.preset == "default" or (strategy.selector == "nns" and not fixture.rules.fog)

    played = refereed(wins)
    text = cli(
        "experiment", "build-orders", "--games", 16, "--jobs", 1, "--no-resume", "--out", tmp_path / "t.md"
    ).out
    assert len(played) == 7 * 2 * 16
    assert "| nns | 100% (81-100) [69] | 0% (0-19) [50] |" in text
    assert "| cns | 0% (0-49) [75] | 0% (0-49) [62] | 0% (0-49) [75] | 0% (0-49) [50] |" in text
    assert "best to worst: default," in text
    assert (tmp_path / "t.md").read_text() == text


def test_each_series_of_the_learning_experiment_has_a_history_of_its_own(cli, refereed):
    def wins(fixture):
        folder = fixture.bot.strategy.history.write
        return bool(folder) and (any(folder.iterdir()) or bool((folder / "match").touch()))

    refereed(wins)
    options = "--opponent", "idle", "--runs", 2, "--matches", 4, "--jobs", 1, "--json"
    report = json.loads(cli("experiment", "learning", *options).out)
    counts = [
        (report[key]["wins"], report[key]["games"]) for key in ("first_match", "learning_on", "learning_off")
    ]
    assert counts == [(0, 2), (4, 4), (0, 4)]


def test_merge_joins_case_bases_and_overwrites_only_when_asked(cli, tmp_path):
    game(GATEWAYS, "a").save(first := tmp_path / "a.npz")
    game(CANNONS, "b").save(second := tmp_path / "b.npz")
    assert "already exists" in cli("cases", "merge", first, second, "--out", first).err
    assert len(BuildCases.load(first)) == 9
    assert "18 cases from 2 games" in cli("cases", "merge", first, second, "--out", first, "--force").out


def test_explain_shows_what_was_generalized_and_each_distance_and_weight(cli, tmp_path):
    game(GATEWAYS).save(path := tmp_path / "cases.npz")
    options = "--cases", path, "--preset", "paper", "--have", "Probe = 7, gateway", "--seen", "hatchery"
    rows = json.loads(cli("cases", "explain", *options, "--limit", 99, "--json").out)
    zealot = next(row for row in rows if row["make"] == "Protoss_Zealot")
    assert zealot["generalized"] == {"enemy tech": 300, "production buildings": 150}
    assert (zealot["distance"], zealot["weight"]) == (450, pytest.approx(1 / 500))
    assert sum(row["probability"] for row in rows) == pytest.approx(1)
    assert "generalized: enemy tech 300" in cli("cases", "explain", *options).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("arena --opponents four_pol", "did you mean 'four_pool'"),
        ("arena --maps close,nowhere", "unknown map 'nowhere'"),
        ("arena --cases missing.npz --jobs 1", "missing.npz: No such file"),
        ("arena --preset papers", "did you mean 'paper'"),
        ("cases generate --builds idle", "at least two different builds"),
        ("cases explain --have probe=-1", "whole number from 0 to 255"),
        ("cases explain --have marine", "Protoss cannot have Terran_Marine"),
        ("experiment build-orders --selectors cns,knn", "unknown selector 'knn'"),
    ],
)
def test_bad_input_gets_one_message(cli, monkeypatch, tmp_path, arguments, message):
    monkeypatch.chdir(tmp_path)
    outcome = cli(*arguments.split())
    assert outcome.code == 1
    assert message in outcome.err
