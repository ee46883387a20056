"""Copying a match in mid-game."""

import pytest

from broodcase.config.bot import BotConfig
from broodcase.config.builds import Build, whole_build
from broodcase.game.ids import Race, UnitType
from broodcase.game.names import item_named
from broodcase.lab.league.contest import Contest, Contestant
from broodcase.lab.league.entrants import as_player, starting_opponents
from broodcase.lab.maps import load_map
from broodcase.lab.planning.fights import TYPES


def begun():
    zealots = Contestant("zealots", BotConfig(), whole_build("zealot_rush"), all_rules=True)
    zerglings = Contestant("zerglings", BotConfig(race=Race.Zerg), whole_build("speed_zerglings"))
    contest = Contest(load_map("close"), zealots, zerglings, seed=3)
    contest.play_to(3600)
    return contest


def position(contest):
    return contest.frame, contest.bot.board.frame.units.rows().tobytes()


def test_a_copy_goes_on_exactly_as_the_match_does():
    contest = begun()
    other = contest.copy()
    for each in contest, other:
        each.play_to(6000)
    assert position(contest) == position(other)


def test_a_copy_can_follow_another_line_and_leaves_the_match_alone():
    contest, forge = begun(), item_named("forge").index
    before, other = position(contest), contest.copy()
    other.follow(Build.model_validate({"race": "protoss", "steps": ["forge"]}))
    other.play_to(4800)
    assert position(contest) == before
    contest.play_to(4800)
    assert (contest.own_counts()[forge], other.own_counts()[forge]) == (0, 1)


def test_a_battle_is_noted_with_the_attacker_and_both_armies():
    rush = Contestant(
        "rush", BotConfig(), whole_build("two_gate_zealots").model_copy(update={"attack_supply": 20})
    )
    contest = Contest(
        load_map("close"),
        rush,
        Contestant("marines", BotConfig(race=Race.Terran), whole_build("infantry_and_tanks")),
        1,
    )
    contest.play_to(14_400)
    battle = contest.log.battles[0]
    assert TYPES.index(UnitType.Protoss_Zealot) in battle.own_shares
    assert sum(battle.own_shares.values()) == pytest.approx(1, abs=0.01)
    assert TYPES.index(UnitType.Terran_Marine) in battle.enemy_shares
    assert battle.attacks


def test_at_peace_even_a_rush_stays_at_home():
    rush = Contestant("rush", BotConfig(race=Race.Zerg), whole_build("four_pool"))
    idle = Contestant("idle", BotConfig(race=Race.Terran), whole_build("idle"))
    at_peace = Contest(load_map("close"), rush.at_peace(), idle, 1, adjudicates=False)
    at_peace.play_to(5000)
    army = at_peace.bot.board.frame.mine.army
    assert len(army) > 5
    assert army.distance_to(*at_peace.bot.board.intel.home.centre).mean() < 1000


def test_a_pressing_opponent_punishes_a_greedy_line_that_a_patient_one_lets_be(tmp_path):
    steps = [{"make": "probe", "up_to": 40}, {"make": "nexus", "at": 12}, {"make": "gateway", "at": 20}]
    greed = Contestant("greed", BotConfig(), Build.model_validate({"race": "protoss", "steps": steps}), True)
    opponents = starting_opponents(["three_gate_range"], Race.Protoss)

    def workers_left(name):
        contest = Contest(load_map("close"), greed, as_player(name, opponents[name], tmp_path), 1, False)
        contest.play_to(10_080)
        return len(contest.boards[0].frame.mine.workers)

    assert workers_left("three_gate_range, pressing") < workers_left("three_gate_range") - 5
