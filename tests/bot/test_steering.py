import numpy as np
import pytest

from broodcase.api import train
from broodcase.bot.army.formations import Formations
from broodcase.bot.army.squad import Activity, Directive, Job, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.bot import Bot
from broodcase.bot.units.micro_cases import MicroCases
from broodcase.bot.units.steering import Steering
from broodcase.config.bot import BotConfig
from broodcase.config.micro import MicroConfig
from broodcase.errors import InputError
from broodcase.game import commands
from broodcase.game.ids import CommandType
from broodcase.game.map import Point
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.scripts import SCRIPTS
from broodcase.navigation.stance import Stance
from broodcase.shipped import SHIPPED_BASES
from tests.bot.staging import BOT, ENEMY, Stage
from tests.navigation.scenes import KITING_V1


def fight(own, enemies, frames, stance=Stance.ENGAGE, apart_px=200, script=None, **settings):
    """Steering alone, with one squad in the middle of the map."""
    stage = Stage(map_name="medium")
    match, here = stage.match, stage.terrain.nearest_passable(Point(*(px // 2 for px in stage.map.size_px)))
    there = stage.terrain.nearest_passable(Point(here.x + apart_px, here.y))
    ids, foes = stage.spawn(BOT, own[1], here, own[0]), stage.spawn(ENEMY, enemies[1], there, enemies[0])
    board = Blackboard(match.frame(BOT), stage.terrain, BotConfig(), np.random.default_rng(0))
    goal = there if stance == Stance.ENGAGE else stage.home.centre
    board.rosters.post((Squad(Job(name="test"), frozenset(ids), Directive(Activity.FIGHTING, stance, goal)),))
    steering = Steering(
        board, SCRIPTS[script] if script else MicroCases(MicroConfig(**settings)), Formations()
    )
    match.command(ENEMY, [commands.attack_move(foe, *here) for foe in foes])
    given = []
    while match.number < frames:
        match.step(steering.navigator.period_frames)
        board.frame = frame = match.frame(BOT)
        board.deaths.post(*frame.destroyed)
        for command in steering.orders(board, bool(board.rosters.read(steering))):
            board.commander.give(command)
        given += (orders := board.commander.flush(frame))
        match.command(BOT, orders)
    steering.keep_learning()
    return stage, steering, given


def test_a_script_can_steer_the_bots_units():
    stage, *_ = fight((3, "dragoon"), (3, "zealot"), 900, script="kite")
    assert (len(stage.units(BOT, "dragoon")), len(stage.units(ENEMY, "zealot"))) == (3, 0)


def test_dragoons_kite_zealots_to_death_and_are_then_let_go():
    stage, steering, _ = fight((3, "dragoon"), (3, "zealot"), 1200)
    assert (len(stage.units(BOT, "dragoon")), len(stage.units(ENEMY, "zealot"))) == (3, 0)
    assert steering.navigator.retrievals > 50
    assert not steering.steered


@pytest.mark.parametrize(
    ("enemies", "options"),
    [((1, "overlord"), {}), ((1, "sunken"), {"apart_px": 700})],
)
def test_units_that_are_in_no_fight_are_left_alone(enemies, options):
    _, steering, given = fight((2, "dragoon"), enemies, 60, **options)
    assert (given, steering.navigator.retrievals) == ([], 0)


@pytest.mark.parametrize(
    ("policy", "is_steered"), [("learned", True), ("kite", False), ("attack-move", False)]
)
def test_only_the_learned_policy_retrieves_cases(policy, is_steered):
    stage = Stage(settings={"micro": {"policy": policy}})
    stage.spawn(BOT, "dragoon", stage.natural.centre, 2)
    stage.spawn(ENEMY, "zealot", stage.natural.centre, 3)
    stage.play(60)
    assert bool(stage.bot.summary()["navigation_retrievals"]) == is_steered


def test_nobody_is_told_to_shoot_an_undetected_enemy():
    _, steering, given = fight((2, "dragoon"), (1, "dark templar"), 120)
    assert steering.navigator.retrievals
    assert all(command.target < 0 for command in given)


def test_a_retreating_squad_makes_for_its_goal():
    gaps = []
    for stance in (Stance.ENGAGE, Stance.RETREAT):
        stage, *_ = fight((3, "zealot"), (6, "hydralisk"), 72, stance, apart_px=170)
        gaps.append(stage.terrain.ground_distance(stage.units(BOT, "zealot").centre(), stage.home.centre))
    assert gaps[1] < gaps[0] - 100


def test_goes_on_learning_in_its_own_file(tmp_path):
    shipped = NavigationCases.load("fighting")
    for match in (1, 2):
        fight((2, "dragoon"), (2, "zealot"), 240, learn_to=tmp_path / "mine.npz")
        mine = NavigationCases.load(tmp_path / "mine.npz")
        assert mine.games == shipped.games + match
    assert mine.visits.sum(dtype=float) > shipped.visits.sum(dtype=float)


def test_refuses_a_case_base_that_cannot_fight():
    with pytest.raises(InputError, match=r"navigating\.npz: its cases have no attacks"):
        Bot(BotConfig(micro=MicroConfig(cases=SHIPPED_BASES["navigating"])))


def test_a_squad_that_holds_does_not_go_after_what_is_out_of_reach():
    stage, *_, given = fight((3, "zealot"), (1, "sunken"), 48, Stance.HOLD, apart_px=300)
    assert {command.type for command in given} == {CommandType.Move}
    assert stage.units(ENEMY, "sunken").hp[0] == 300


@pytest.fixture(params=[1, 2])
def kiting_base(request, tmp_path):
    """A base of each version that knows only dragoons against zealots."""
    if request.param == 1:
        return KITING_V1
    train("4-dragoons-v-6-zealots", games=8).save(tmp_path / "kiting.npz")
    return tmp_path / "kiting.npz"


def test_a_users_base_decides_the_fights_that_it_knows_and_the_shipped_one_the_rest(kiting_base):
    def is_as_shipped(own, enemies):
        return fight(own, enemies, 90, cases=kiting_base)[2] == fight(own, enemies, 90)[2]

    assert not is_as_shipped((4, "dragoon"), (6, "zealot"))
    assert is_as_shipped((4, "zealot"), (8, "zergling"))
    assert is_as_shipped((4, "dragoon"), (4, "dragoon"))
