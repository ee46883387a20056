"""`broodcase league`, as a user runs it.

Most tests put a rule in the engine's place: a line wins the more often, the more zealots it would have at
frame 9,600, and the better odds it waits for.
"""

import json
import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from broodcase.builds.cases import BuildCases
from broodcase.config.builds import load_build, whole_build
from broodcase.game.ids import Race, UnitType
from broodcase.game.names import item_named
from broodcase.lab.league import plans, running, trials
from broodcase.lab.league.ratings import chance_of
from broodcase.lab.league.state import LeagueState
from broodcase.lab.league.trials import Ending
from broodcase.lab.planning.fights import TYPES
from broodcase.lab.planning.skills import Battle
from tests.builds.lines import GATEWAYS, game

ZEALOT = UnitType.Protoss_Zealot
LINE = "race: protoss\nsteps: [{make: probe, up_to: 20}, {make: gateway, at: 10}, {make: zealot, up_to: %d}]"
OPTIONS = "--builds", "few.yaml,more.yaml", "--opponents", "zealot_rush", "--maps", "close", "--jobs", 1


def zealots(line):
    return plans.modelled_timeline(line, Race.Protoss)[9, item_named("zealot").index]


def modelled_survey(files, trial):
    timeline = plans.modelled_timeline(trial.opponent.line or whole_build("zealot_rush"), Race.Protoss)
    return {"timeline": timeline.tolist(), "cpu_seconds": 1}


def refereed_play(files, trial):
    rng, endings = np.random.default_rng(trial.seed), []
    for player in trial.players:
        odds = player.config.tactics.attack_odds / 1.3
        won = bool(
            rng.random() < chance_of(2 * np.log((1 + zealots(player.line)) / 8 if player.line else odds**8))
        )
        endings.append(Ending(won, float(won)))
    cases = game(GATEWAYS, enemy_race=Race.Protoss).cases
    return {
        "endings": endings,
        "at_fork": [0] * len(cases["own"][0]),
        "battles": [Battle({TYPES.index(ZEALOT): 1}, {TYPES.index(ZEALOT): 1}, True, 0.3)],
        "cases": cases,
        "errors": 0,
        "cpu_seconds": 1,
    }


class FailingPlay:
    def __init__(self, after):
        self.left = after

    def __call__(self, files, trial):
        self.left -= 1
        if self.left < 0:
            raise OSError(0, "the machine stopped", "disk")
        return refereed_play(files, trial)


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("few.yaml").write_text(LINE % 2)
    Path("more.yaml").write_text(LINE % 6)
    return Path("league")


@pytest.fixture
def league(cli, folder, monkeypatch):
    monkeypatch.setattr(trials, "play", refereed_play)
    monkeypatch.setattr(plans, "survey", modelled_survey)
    monkeypatch.setattr(running, "Quotas", partial(running.Quotas, plans=2, planning_tries=400, bot_pairs=12))

    def run(rounds, *options):
        result = cli("league", *OPTIONS, "--rounds", rounds, "--json", *options)
        return json.loads(result.out) if result.code == 0 else result.err

    return run


def test_it_plans_a_line_that_is_better_than_those_it_was_given(league, folder):
    best = league(2)["lines"][0]
    assert "1-base zealot" in f"{best['line']} {best['origin']}"
    assert zealots(load_build(folder / "lines" / f"{re.sub(r'[ -]', '_', best['line'])}.yaml")) > 10
    chances = BuildCases.load(folder / "cases.npz").learned.chances
    assert max(chances, key=chances.get).line == best["line"]


def test_it_tunes_the_settings_that_matter_and_stores_them_with_the_cases(league, folder):
    assert league(4)["tuned"]["tactics.attack_odds"] > 1.3
    assert BuildCases.load(folder / "cases.npz").learned.settings[Race.Protoss]["tactics.attack_odds"] > 1.3
    assert BuildCases.load(folder / "start.npz").learned.settings[Race.Protoss]["tactics.attack_odds"] == 1.3
    assert (folder / "rating.png").read_bytes().startswith(b"\x89PNG")


def test_what_its_battles_teach_goes_into_the_bots_forecast(league, folder):
    league(0)
    learned = BuildCases.load(folder / "cases.npz").learned.settings[Race.Protoss]
    assert 1.1 < learned["tactics.skills.Protoss_Zealot.Protoss_Zealot"] < np.exp(0.3)


def test_an_exploiter_is_planned_against_the_best_line_and_then_played(league, folder):
    league(3)
    ledger = LeagueState.load(folder / "league.npz").ledger
    assert any("exploiter" in record.opponent for record in ledger.records)


def test_a_setting_that_the_user_gave_is_left_alone(league, folder):
    Path("bot.yaml").write_text("tactics: {attack_odds: 1.3}")
    league(2, "--config", "bot.yaml")
    assert "tactics.attack_odds" not in BuildCases.load(folder / "cases.npz").learned.settings[Race.Protoss]


def test_a_league_that_is_stopped_and_resumed_ends_as_one_that_ran_straight(league, monkeypatch):
    straight = league(3, "--out", "straight")
    monkeypatch.setattr(trials, "play", FailingPlay(after=80))
    assert "the machine stopped" in league(3)
    monkeypatch.setattr(trials, "play", refereed_play)
    assert league(3) == straight
    assert Path("league/cases.npz").read_bytes() == Path("straight/cases.npz").read_bytes()


def test_the_base_is_pruned_to_a_few_games_of_a_few_lines(league, folder):
    report, base = league(5), BuildCases.load(folder / "cases.npz")
    assert len(base.games) < 40 < report["matches"] / 5
    assert {game.line for game in base.games} == {row["line"] for row in report["lines"]}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--race", "zerg"), "none of the builds is for Zerg"),
        (("--race", "random"), "a race of its own"),
        (("--tune", "tactics.attack_od"), "did you mean 'tactics.attack_odds'"),
        (("--real-games", 2), "does nothing without --openbw"),
        (("--out", "."), "holds other files and no league"),
        (("--opponents", "nobody.yaml"), "nobody.yaml: No such file"),
        (("--config", "scripted.yaml"), "choose the bot's strategy itself"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(league, folder, options, message):
    Path("scripted.yaml").write_text("strategy: {build: zealot_rush}")
    assert message in league(1, *options)
    assert not folder.exists()


def test_a_build_that_joins_later_is_played_and_no_line_is_planned_if_none_is_wanted(league, folder):
    league(0)
    Path("most.yaml").write_text(LINE % 30)
    league(2, "--builds", "most.yaml", "--plans", 0)
    ledger = LeagueState.load(folder / "league.npz").ledger
    assert sum(record.player == "most" for record in ledger.records) >= 4
    assert not any(line.origin.startswith("planned") for line in ledger.lines.values())


def test_a_league_refuses_to_go_on_with_a_line_whose_steps_have_changed(league):
    league(0)
    Path("few.yaml").write_text(LINE % 3)
    assert "its line 'few' has other steps" in league(1)


def test_opponents_can_keep_their_own_micro_but_not_change_it_midway(league, monkeypatch):
    policies = set()

    def play(files, trial):
        policies.update([trial.opponent.config.micro.policy] * (trial.opponent.name == "zealot_rush"))
        return refereed_play(files, trial)

    monkeypatch.setattr(trials, "play", play)
    league(0, "--no-learned-micro")
    assert policies == {"attack-move"}
    assert "'zealot_rush' was played in another way" in league(1)


def test_a_small_league_on_the_engine_gives_a_base_that_wins(cli, folder, monkeypatch):
    play = trials.play
    monkeypatch.setattr(trials, "play", lambda files, trial: play(files, trial._replace(last_frame=9600)))
    Path("tiny.yaml").write_text("size: [48, 32]\nsymmetry: half_turn\nbases: [{at: [7, 7], start: true}]")
    Path("more.yaml").write_text(LINE % 24)
    Path("bold.yaml").write_text("tactics: {min_attack_supply: 8}\ntuning: {tactics: {unseen_share: 0}}")
    common = "--opponents", "idle", "--maps", "tiny.yaml", "--config", "bold.yaml", "--jobs", 1, "--json"
    report = json.loads(cli("league", "--builds", "more.yaml", "--rounds", 1, "--scale", 0.02, *common).out)
    assert (report["rounds"], report["errors"], len(report["rating"])) == (1, 0, 1)
    assert json.loads(cli("arena", "--cases", folder / "cases.npz", "--games", 1, *common).out)["wins"] == 1


def test_the_openings_of_replays_become_lines(league, shared):
    replays = ",".join(map(str, sorted((shared / "replays").rglob("*.rep"))[:12]))
    lines = league(0, "--replays", replays, "--opponents", "zealot_rush,four_pool,marine_rush")["lines"]
    assert any(row["line"].startswith("replay ") for row in lines)
