import numpy as np
import pytest

from broodcase.bot.blackboard import Blackboard, Squad
from broodcase.bot.units.commander import Commander
from broodcase.bot.units.micro import Micro
from broodcase.config.micro import MicroConfig
from broodcase.errors import InputError
from broodcase.game import commands
from broodcase.game.ids import CommandType, EventType
from broodcase.game.map import Point
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.stance import Stance
from broodcase.shipped import SHIPPED_BASES
from tests.bot.staging import BOT, ENEMY, Stage


def fight(own, enemies, frames, stance=Stance.ENGAGE, apart_px=200, **settings):
    """Micro alone, with one squad in the middle of the map."""
    stage, micro = Stage(map_name="medium"), Micro(MicroConfig(**settings))
    match, here = stage.match, stage.terrain.nearest_passable(Point(*(px // 2 for px in stage.map.size_px)))
    there = stage.terrain.nearest_passable(Point(here.x + apart_px, here.y))
    ids, foes = stage.spawn(BOT, own[1], here, own[0]), stage.spawn(ENEMY, enemies[1], there, enemies[0])
    board = Blackboard(match.frame(BOT), stage.terrain, np.random.default_rng(0), Commander())
    board.squads = (Squad(frozenset(ids), stance, there if stance == Stance.ENGAGE else stage.home.centre),)
    micro.start(board)
    match.command(ENEMY, [commands.attack_move(foe, *here) for foe in foes])
    given = []
    while match.number < frames:
        match.step(micro.period_frames)
        board.frame = frame = match.frame(BOT)
        board.deaths += frame.events["v1"][frame.events["type"] == EventType.UnitDestroy].tolist()
        micro.run(board)
        given += (orders := board.commander.flush(frame))
        match.command(BOT, orders)
    micro.finish(board, None)
    return stage, micro, board, given


def test_dragoons_kite_zealots_to_death_and_are_then_let_go():
    stage, micro, board, _ = fight((3, "dragoon"), (3, "zealot"), 1200)
    assert (len(stage.units(BOT, "dragoon")), len(stage.units(ENEMY, "zealot"))) == (3, 0)
    assert micro.summary()["navigation_retrievals"] > 50
    assert not board.steered


@pytest.mark.parametrize(
    ("enemies", "options"),
    [((3, "zealot"), {"policy": "attack-move"}), ((1, "overlord"), {}), ((1, "sunken"), {"apart_px": 700})],
)
def test_units_that_are_in_no_fight_or_not_to_be_steered_are_left_alone(enemies, options):
    _, micro, _, given = fight((2, "dragoon"), enemies, 60, **options)
    assert (given, micro.summary()) == ([], {"navigation_retrievals": 0})


def test_nobody_is_told_to_shoot_an_undetected_enemy():
    _, micro, _, given = fight((2, "dragoon"), (1, "dark templar"), 120)
    assert micro.summary()["navigation_retrievals"]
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
        Micro(MicroConfig(cases=SHIPPED_BASES["navigating"]))


def test_a_squad_that_holds_does_not_go_after_what_is_out_of_reach():
    stage, *_, given = fight((3, "zealot"), (1, "sunken"), 48, Stance.HOLD, apart_px=300)
    assert {command.type for command in given} == {CommandType.Move}
    assert stage.units(ENEMY, "sunken").hp[0] == 300
