"""The rules for detection and for the mineral lines' defence."""

import pytest

from broodcase.bot.army import posts
from broodcase.bot.blackboard import Plan
from broodcase.bot.information.dangers import EnemyTech
from broodcase.bot.manager import Manager
from broodcase.bot.strategy.rules import Rules
from broodcase.game.ids import Race
from broodcase.game.map import Point
from broodcase.game.names import item_named, unit_named
from tests.bot.staging import BOT, ENEMY


class RulesAlone(Manager):
    """A plan with nothing in it but what the rules other than parity ask for."""

    def start(self, board):
        self._rules = Rules(keeps_parity=False)

    def run(self, board):
        board.plans.post(Plan(self._rules.around(board, [])))


@pytest.fixture
def ruled(following):
    """Stages two working bases, and shows the bot these enemies for a moment."""

    def stage(race, enemy_race, shown=()):
        no_scout = {"scouting": {"at_workers": 200}}  # it would lead the enemy home
        stage = following(race, "", enemy_race=enemy_race, extra_managers=[RulesAlone()], settings=no_scout)
        depot, worker = {"protoss": ("nexus", "probe"), "terran": ("command center", "scv")}.get(
            race, ("hatchery", "drone")
        )
        stage.spawn(BOT, depot, stage.natural.centre)
        for base in (stage.home, stage.natural):
            stage.spawn(BOT, worker, base.centre, 9)
        x, y = stage.enemy_home.centre
        (eye,) = stage.spawn(BOT, "observer", Point(x - 300, y - 200))
        for number, name in enumerate(shown):
            stage.spawn(ENEMY, name, Point(x - 400 + 128 * (number % 3), y - 300 + 96 * (number // 3)))
        stage.play(24)
        stage.match.kill(eye)
        return stage

    return stage


def defences(stage, name):
    return [count for _, count in posts.line_defences(stage.bot.board, unit_named(name))]


def test_nothing_is_spent_on_dangers_of_which_there_is_no_sign(ruled):
    stage = ruled("protoss", Race.Protoss, ["gateway", "zealot"])
    stage.play(9000)
    assert {*stage.units(BOT).buildings.type} == {unit_named("nexus"), unit_named("pylon")}


@pytest.mark.parametrize(("race", "detector"), [("protoss", "cannon"), ("terran", "turret")])
def test_one_detector_is_ready_when_dark_templar_could_arrive_and_not_long_before(ruled, race, detector):
    stage = ruled(race, Race.Protoss, ["cybernetics core"])
    assert stage.play(10_000, lambda: len(stage.units(BOT, detector).completed))
    arrival_frame = EnemyTech(stage.bot.board).arrival_frame(item_named("dark templar"))
    assert arrival_frame - 900 < stage.match.number <= arrival_frame
    stage.play(1000)
    assert len(stage.units(BOT, detector)) == 1


def test_a_danger_comes_sooner_for_each_step_seen_and_later_for_gas_spent_otherwise(ruled):
    def arrival_frame(*shown):
        board = ruled("protoss", Race.Protoss, shown).bot.board
        return EnemyTech(board).arrival_frame(item_named("dark templar"))

    core = arrival_frame("cybernetics core")
    assert arrival_frame("citadel") < core < arrival_frame("cybernetics core", "robotics facility")


def test_a_lurker_that_is_seen_brings_a_cannon_and_an_observer(ruled):
    stage = ruled("protoss", Race.Zerg, ["lurker"])
    stage.match.set_money(BOT, 2000, 500)
    assert stage.play(6000, lambda: len(stage.units(BOT, "cannon")) and len(stage.units(BOT, "observer")))


@pytest.mark.parametrize(
    ("race", "defence"), [("protoss", "cannon"), ("terran", "turret"), ("zerg", "spore")]
)
def test_each_mineral_line_gets_defence_to_match_the_mutalisks(ruled, race, defence):
    stage = ruled(race, Race.Zerg, ["mutalisk"] * 5)
    stage.play(6000)
    assert defences(stage, defence) == [2, 2]
    assert len(stage.units(BOT, defence)) == 4


@pytest.mark.parametrize("shown", [["dropship"], ["vulture"] * 4], ids=["a drop", "vultures"])
def test_each_mineral_line_gets_one_defence_against_raids_on_the_ground(ruled, shown):
    stage = ruled("zerg", Race.Terran, shown)
    stage.play(4500)
    assert defences(stage, "sunken") == [1, 1]
    assert len(stage.units(BOT, "sunken")) == 2
