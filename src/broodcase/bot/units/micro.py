"""Gives each unit of a squad its next order, in the squad's name."""

from collections.abc import Sequence
from typing import Any

from broodcase.bot.abilities.cases import AbilityCases
from broodcase.bot.army.entrenchment import Entrenchment
from broodcase.bot.army.formations import Formations
from broodcase.bot.army.squad import Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.feed import Feed
from broodcase.bot.manager import Manager
from broodcase.bot.units.abilities import Abilities, restock
from broodcase.bot.units.marching import Marching
from broodcase.bot.units.micro_cases import MicroCases
from broodcase.bot.units.steering import Steering
from broodcase.config.bot import BotConfig
from broodcase.game.commands import Command
from broodcase.game.decisions import Decision
from broodcase.navigation.fighting.scripts import SCRIPTS


class Micro(Manager):
    """A unit takes the first of these that has an order for it:

    1. the rule that builds scarabs and interceptors, which interrupts nothing;
    2. its squad's directive, where that commands it by name;
    3. digging in at its squad's post;
    4. the cases or the rules for abilities;
    5. the navigation cases or the script that `micro.policy` names, while it is in a fight;
    6. marching to its place in the squad's formation.
    """

    phase_frames = 6

    def configure(self, config: BotConfig) -> None:
        policy = config.micro.policy
        self._player = MicroCases(config.micro) if policy == "learned" else SCRIPTS.get(policy)
        self._steering: Steering | None = None
        self._ability_cases = AbilityCases.load() if policy == "learned" else None

    def start(self, board: Blackboard) -> None:
        formations = Formations()
        self._marching, self._abilities = Marching(formations), Abilities(board, self._ability_cases)
        self._entrenchment = Entrenchment()
        self._squad_of: dict[int, Squad] = {}
        self._steered: frozenset[int] = frozenset()
        self._next_ability_frame = self._next_march_frame = 0
        self._must_march = False
        if self._player:
            self._steering = Steering(board, self._player, formations)
            self.period_frames = self._steering.navigator.period_frames

    def follows(self, board: Blackboard) -> Feed[tuple[Squad, ...]]:
        return board.rosters

    def run(self, board: Blackboard) -> None:
        now, tuning = board.frame.number, board.tuning
        by_name: list[Command] = []
        if has_new_directives := bool(board.rosters.read(self)):
            self._squad_of = {unit: squad for squad in board.squads for unit in squad.ids}
            by_name = [command for squad in board.squads for command in squad.directive.commands]
        orders: list[Command] = []
        restocking: list[Command] = []
        if self._steering:
            orders += self._steering.orders(board, has_new_directives)
            self._must_march |= self._steering.steered != self._steered
            self._steered = self._steering.steered
        if has_new_directives or (self._must_march and now >= self._next_march_frame):
            self._must_march, self._next_march_frame = False, now + tuning.micro.march_frames
            orders += self._marching.orders(board, self._steered)
        orders, by_name = (self._abilities.without_the_busy(board, each) for each in (orders, by_name))
        if now >= self._next_ability_frame and board.squads:
            self._next_ability_frame = now + tuning.abilities.period_frames
            orders += self._abilities.orders(board)
            restocking = list(restock(board))
        orders = self._entrenchment.amend(board, orders)
        for command in orders + by_name + restocking:  # of two orders to one unit, the later counts
            if squad := self._squad_of.get(command.unit):
                board.commander.give(command, by=squad)

    def finish(self, board: Blackboard, won: bool | None) -> None:
        if self._steering:
            self._steering.keep_learning()

    def decisions(self, since_frame: int) -> Sequence[Decision]:
        return self._steering.navigator.decisions(since_frame) if self._steering else ()

    def summary(self) -> dict[str, Any]:
        return {"navigation_retrievals": self._steering.navigator.retrievals if self._steering else 0}
