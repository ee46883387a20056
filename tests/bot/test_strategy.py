"""The strategy managers, on a blackboard that the test keeps by hand."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from broodcase.bot.blackboard import Purchase, Stock
from broodcase.bot.feed import Feed
from broodcase.bot.strategy import rules, strategy_for
from broodcase.builds.cases import BuildCases
from broodcase.builds.item_counts import after, missing_for, starting
from broodcase.builds.learned import Learned, LineAgainst, LineTactics
from broodcase.config.strategy import HistoryFolders, StrategyConfig
from broodcase.config.tuning import Tuning
from broodcase.errors import InputError
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import ITEMS
from broodcase.game.names import item_named
from broodcase.game.tables import UNITS
from broodcase.game.units import UNIT_ROW, Units
from tests.builds.lines import CANNONS, GATEWAYS, game


class Board:
    def __init__(self, made="", **strategy):
        self.own, self.enemy = starting(Race.Protoss), np.zeros(len(UnitType), np.int32)
        self.minerals, self.gas, self.unfinished = 50, 0, np.zeros(len(ITEMS), np.int32)
        self.frame = SimpleNamespace(number=0, match=SimpleNamespace(race=Race.Protoss, enemy_name="Ann"))
        self.frame.mine = Units(np.zeros(0, UNIT_ROW))
        self.rng, self.enemy_race, self.tuning = np.random.default_rng(0), Race.Zerg, Tuning()
        self.stocks, self.plans, self.purchases, self.siteless = Feed(1), Feed(1), Feed(9), frozenset()
        self.lacks_power = False
        self.make(made)
        if strategy:
            self.manager = strategy_for(StrategyConfig(**strategy), Race.Protoss)
            self.manager.start(self)

    def make(self, names):
        for name in names.split():
            self.own = after(self.own, item_named(name))

    @property
    def intel(self):
        enemy = SimpleNamespace(type=np.arange(len(UnitType)).repeat(self.enemy), counts=lambda: self.enemy)
        known = {"enemy": enemy, "types_seen": self.enemy > 0, "enemy_race": self.enemy_race}
        return SimpleNamespace(home=None, bases=(), enemy_starts=(), blockers=(), **known)

    @property
    def stock(self):
        own, units = self.own, [item for item in ITEMS if item.kind == "unit"]
        legal = np.array([not missing_for(i, own) and (i.kind == "unit" or not own[i.index]) for i in ITEMS])
        used = sum(item.supply * own[item.index] for item in units)
        planned = sum(UNITS.supply_provided[item.type] * own[item.index] for item in units)
        complete, free = own - self.unfinished, legal.astype(np.int32)
        return Stock(complete, own, legal, legal, free, self.minerals, self.gas, used, planned, planned)

    def queue(self, frames=12):
        self.frame.number += frames
        self.stocks.post(self.stock)
        self.manager.run(self)
        self.plan = self.plans.latest()
        return " ".join(request.item.name.split("_")[-1].lower() for request in self.plan.queue)

    def play(self, orders):
        """Make the head of the queue, so many times."""
        names = []
        for _ in range(orders):
            names.append(self.queue().split()[0])
            self.purchases.post(Purchase(self.plan.queue[0]))
            self.own = after(self.own, self.plan.queue[0].item)
            self.frame.mine = Units(begun := np.zeros(1, UNIT_ROW))
            begun["id"], begun["type"] = self.frame.number, self.plan.queue[0].item.type
        self.queue()
        return " ".join(names)


@pytest.fixture
def script(tmp_path):
    def board(steps, made=""):
        (tmp_path / "mine.yaml").write_text(f"race: protoss\nattack_supply: 9\nsteps: [{steps}]")
        return Board(made, build=str(tmp_path / "mine.yaml"))

    return board


@pytest.fixture
def cases(tmp_path):
    def board(*games, made="", **strategy):
        BuildCases.merge(games).save(tmp_path / "cases.npz")
        return Board(made, cases=tmp_path / "cases.npz", **strategy)

    return board


def test_a_script_makes_what_is_missing_on_the_way_to_a_step(script):
    board = script("{make: dragoon, up_to: 2}")
    assert board.play(6) == "gateway core assimilator dragoon pylon dragoon"
    assert board.plan.attack_supply == 9


@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        ("at: 4", "at: 5"),
        ("having: {probe: 4, nexus: 1}", "having: {probe: 4, nexus: 2}"),
        ("seen: {zergling: 3, spire: 1}", "seen: {zergling: 4, spire: 1}"),
        ("seen: {spawning pool: 1}", "unless_seen: {spawning pool: 1}"),
        ("against: [zerg, terran]", "against: terran"),
        ("bank: 50", "bank: 51"),
    ],
)
def test_a_step_waits_for_its_condition(script, holds, fails):
    board = script(f"{{make: forge, {holds}}}, {{make: gateway, {fails}}}")
    board.enemy[UnitType.Zerg_Zergling] = 3
    assert board.queue() == "forge"


def test_a_share_of_the_army_is_kept_by_turns(script):
    board = script(
        "{make: zealot, share: 0.34}, {make: dragoon, up_to: 9}",
        "gateway cybernetics_core assimilator pylon pylon",
    )
    assert board.play(6) == "dragoon dragoon zealot dragoon dragoon zealot"


def test_only_a_fighter_has_a_share(script):
    with pytest.raises(InputError, match="Protoss_Probe is no part of an army"):
        script("{make: probe, share: 0.5}")


def test_the_army_takes_the_tactics_of_the_line_that_is_followed(tmp_path):
    tactics = {LineAgainst(Race.Protoss, Race.Zerg, "line"): LineTactics(ready_supply=8, harassers=3)}
    replace(game(GATEWAYS), learned=Learned(tactics=tactics)).save(tmp_path / "cases.npz")
    board = Board(cases=tmp_path / "cases.npz")
    board.play(2)
    assert (board.plan.ready_supply, board.plan.harassers) == (8, 3)


def test_a_scripted_game_becomes_cases_that_lead_to_the_same_game(script, cases):
    scripted = script("{make: probe, up_to: 9}, {make: gateway, up_to: 2}, {make: zealot, up_to: 6}")
    orders = scripted.play(16)
    scripted.manager.finish(scripted, True)
    assert len(scripted.manager.played) == 16 - orders.count("pylon") == 13
    board = cases(scripted.manager.played)
    assert board.play(16) == orders
    summary = board.manager.summary()
    assert summary["build_shares"] == {"case": 0.812, "rule": 0.188, "script": 0}
    assert summary["build_line"] == "mine"


def test_nothing_is_retrieved_while_there_is_nothing_to_decide(cases):
    board = cases(game("probe probe"))
    assert [board.queue() for _ in range(20)] == ["probe probe"] * 20
    assert board.manager.retrievals == 3


def test_the_queue_grows_with_the_bank_and_a_building_waits_its_turn(cases):
    board = cases(game(GATEWAYS))
    assert board.queue() == "probe probe"
    board.minerals = 450
    assert board.queue() == "probe probe gateway gateway"
    assert [decision.chosen for decision in board.manager.decisions(24)] == ["Protoss_Gateway"]


def test_news_of_the_enemy_changes_the_queue(cases):
    board = cases(game(GATEWAYS), game(CANNONS, seen="mutalisk"), made="probe probe")
    assert board.queue().startswith("gateway")
    board.enemy[UnitType.Zerg_Mutalisk] = 1
    assert board.queue(board.tuning.strategy.rethink_frames).startswith("forge")


def test_the_papers_selectors_keep_their_choice_until_it_goes_stale(cases):
    board = cases(game(GATEWAYS), selector="rand")
    board.queue()
    board.queue(board.tuning.strategy.rethink_frames)
    assert board.manager.retrievals == 3
    board.queue(board.tuning.strategy.patience_frames)
    assert board.manager.retrievals == 6


def test_with_the_geyser_stolen_it_makes_what_needs_no_gas_and_keeps_asking_for_it(cases):
    board = cases(game("assimilator dragoon dragoon zealot zealot"), made="gateway cybernetics_core")
    assert board.queue().startswith("assimilator")
    board.siteless = frozenset([item_named("assimilator")])
    board.queue()
    assert {(request.item.name, request.source) for request in board.plan.queue} == {
        ("Protoss_Assimilator", "rule"),
        ("Protoss_Zealot", "case"),
    }


def test_it_does_not_lose_the_same_way_twice(cases, tmp_path):
    games = game(GATEWAYS, "gateways"), game(GATEWAYS, "gateways"), game(CANNONS, "cannons")
    lines = []
    for won in (False, True, True):
        board = cases(*games, history=HistoryFolders(write=tmp_path / "write"))
        board.play(8)
        board.manager.finish(board, won)
        lines.append(board.manager.line)
    assert lines == ["gateways", "cannons", "cannons"]


def test_a_case_base_without_the_race_is_refused_before_the_match(tmp_path):
    game(GATEWAYS).save(tmp_path / "cases.npz")
    with pytest.raises(InputError, match=r"cases\.npz: has no cases for Zerg"):
        strategy_for(StrategyConfig(cases=tmp_path / "cases.npz"), Race.Zerg)


def test_supply_comes_in_time_and_does_not_count_on_an_unfinished_depot():
    assert not rules.supply(Board("probe " * 3))
    board = Board("probe " * 4)
    assert rules.supply(board) == [item_named("pylon")]
    board.make("nexus")
    board.unfinished[item_named("nexus").index] = 1
    assert rules.supply(board) == [item_named("pylon")]
    board.make("pylon")
    assert not rules.supply(board)


def test_emergencies_are_the_last_worker_and_the_last_depot():
    board = Board("gateway forge")
    assert not rules.emergencies(board)
    board.own[item_named("nexus").index] = 0
    assert rules.emergencies(board) == [item_named("nexus")]


@pytest.mark.parametrize("selector", ["nns", "cns"])
def test_spare_minerals_are_not_queued_up_behind_one_busy_maker(cases, selector):
    board = cases(game("probe " * 12 + "zealot"), made="gateway pylon", selector=selector)
    board.minerals = 250
    assert board.queue() == "probe probe probe zealot"
