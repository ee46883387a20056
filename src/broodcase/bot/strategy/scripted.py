"""Following a scripted build."""

import math
from collections.abc import Iterator

from broodcase.bot.blackboard import Blackboard, Plan, Request
from broodcase.bot.strategy import rules
from broodcase.bot.strategy.base import Strategy
from broodcase.builds.cases import GameState
from broodcase.builds.item_counts import missing_for, yield_of
from broodcase.config.builds import Build, BuildStep
from broodcase.game.ids import Race
from broodcase.game.items import UNIT_ITEMS, Item
from broodcase.game.names import plain_name
from broodcase.game.places import Where
from broodcase.game.tables import RACES


class ScriptedStrategy(Strategy):
    def __init__(self, build: Build, name: str) -> None:
        super().__init__()
        self.line = name
        self._build = build
        self._refinery = UNIT_ITEMS[RACES[build.race].refinery]
        self._state: object = None
        self._open: list[tuple[BuildStep, Item, int]] = []

    def plan(self, board: Blackboard, situation: GameState) -> Plan:
        stock = board.stock
        state = situation.own.tobytes(), situation.enemy.tobytes(), situation.enemy_race, stock.supply_used
        if state != self._state:
            self._state, self._open = state, list(self._open_steps(situation, stock.supply_used // 2))
        wanted: dict[Item, list[Request]] = {}
        for step, item, short in self._open:
            if step.bank and stock.minerals < step.bank:
                continue
            if item.gas > stock.gas and not situation.own.item(self._refinery.index):
                item = self._refinery
            if item not in wanted:
                count = 1 if item.is_building else min(short, stock.free_makers.item(item.index))
                wanted[item] = [
                    Request(item, "script", step.where if item is step.make else Where.NOT_SAID)
                ] * count
        queue = [Request(item, "rule") for item in rules.supply(board) if item not in wanted]
        queue += [request for requests in wanted.values() for request in requests]
        return Plan(tuple(queue), self._build.attack_supply, self._build.harassers)

    def reason_for(self, board: Blackboard, request: Request) -> str:
        if request.source != "script":
            return super().reason_for(board, request)
        for step, item, _ in self._open:
            if item is request.item:
                needed = "" if step.make is item else " It needs this first."
                wanted = f"up to {step.up_to} {plain_name(step.make.name)}"
                wanted += f", from {step.at} supply" if step.at else ""
                return f"A step of the build {self.line}: {wanted}.{needed}"
        return f"A step of the build {self.line} needs gas."

    def _open_steps(self, situation: GameState, supply: int) -> Iterator[tuple[BuildStep, Item, int]]:
        """Each step that applies and is not met, with what to make for it and how many."""
        own, enemy, race = situation.own.tolist(), situation.enemy.tolist(), situation.enemy_race
        for step in self._build.steps:
            if (
                supply >= step.at
                and (short := step.up_to - own[step.make.index]) > 0
                and (not step.against or race in step.against or race == Race.Unknown)
                and all(_reached(step.having, own))
                and (not step.seen or any(_reached(step.seen, enemy)))
                and not any(_reached(step.unless_seen, enemy))
            ):
                first = missing_for(step.make, situation.own)
                yield (step, first, 1) if first else (step, step.make, math.ceil(short / yield_of(step.make)))


def _reached(counts: dict[Item, int], item_counts: list[int]) -> list[bool]:
    return [item_counts[item.index] >= count for item, count in counts.items()]
