"""Following a scripted build."""

import math
from collections.abc import Iterator

from broodcase.bot.blackboard import Blackboard, Plan, Request, Stock
from broodcase.bot.strategy import rules
from broodcase.bot.strategy.base import Strategy
from broodcase.bot.strategy.reading import as_meant
from broodcase.builds.cases import GameState
from broodcase.builds.item_counts import count_for_share, maker_of, missing_for, yield_of
from broodcase.config.builds import Build, BuildStep
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import UNIT_ITEMS, Item
from broodcase.game.names import plain_name
from broodcase.game.places import Where
from broodcase.game.tables import RACES

_LOOKAHEAD_SUPPLY = 4  # a building that is this near to its supply count already decides where a pylon goes


class ScriptedStrategy(Strategy):
    """Asks for each step of a build that applies and is not yet met, in the build's order.

    strategy = ScriptedStrategy(load_build("four_pool"), "four_pool")
    """

    def __init__(self, build: Build, name: str, all_rules: bool = False) -> None:
        """With `all_rules` it takes the precautions of the case-based bot, and else only the essentials."""
        super().__init__()
        self.line = name
        self._with_rules = rules.Rules().around if all_rules else rules.with_essentials
        self._refinery = UNIT_ITEMS[RACES[build.race].refinery]
        self._open: list[tuple[BuildStep, Item, int]] = []
        self._upcoming: tuple[Request, ...] = ()
        self.follow(build)

    def follow(self, build: Build) -> None:
        """Go on with another build of the same race."""
        self._build, self._steps = build, as_meant(build.steps)
        # A building that is made early, as a prerequisite, still goes where its own step says.
        self._first_places = {step.make: step.where for step in reversed(self._steps)}
        self._state: object = None

    def plan(self, board: Blackboard, situation: GameState) -> Plan:
        stock = board.stock
        state = situation.own.tobytes(), situation.enemy.tobytes(), situation.enemy_race, stock.supply_used
        if state != self._state:
            self._state, self._open = state, list(self._open_steps(situation, stock.supply_used // 2))
            self._upcoming = tuple(self._soon_placed(situation, stock.supply_used // 2))
        wanted: dict[Item, list[Request]] = {}
        for step, item, short in self._open:
            if step.bank and stock.minerals < step.bank:
                continue
            if item.gas > stock.gas and not situation.own.item(self._refinery.index):
                item = self._refinery
            if item not in wanted:
                where = step.where if item is step.make else self._first_places.get(item, Where.NOT_SAID)
                wanted[item] = [Request(item, "script", where)] * min(short, _most_at_once(stock, item))
        queue = self._with_rules(board, [request for requests in wanted.values() for request in requests])
        build = self._build
        return Plan(tuple(queue), build.attack_supply, build.harassers, self._upcoming, build.ready_supply)

    def reason_for(self, board: Blackboard, request: Request) -> str:
        if request.source != "script":
            return super().reason_for(board, request)
        for step, item, _ in self._open:
            if item is request.item:
                needed = "" if step.make is item else " It needs this first."
                amount = f"{step.share:.0%} of the army in" if step.share else f"up to {step.up_to}"
                wanted = f"{amount} {plain_name(step.make.name)}"
                wanted += f", from {step.at} supply" if step.at else ""
                return f"A step of the build {self.line}: {wanted}.{needed}"
        return f"A step of the build {self.line} needs gas."

    def _open_steps(self, situation: GameState, supply: int) -> Iterator[tuple[BuildStep, Item, int]]:
        """Each step that applies and is not met, with what to make for it and how many."""
        own, enemy, race = situation.own.tolist(), situation.enemy.tolist(), situation.enemy_race
        for step in self._steps:
            if (
                supply >= step.at
                and (short := step.up_to - own[step.make.index]) > 0
                and (not step.against or race in step.against or race == Race.Unknown)
                and all(_reached(step.having, own))
                and (not step.seen or any(_reached(step.seen, enemy)))
                and not any(_reached(step.unless_seen, enemy))
            ):
                if step.share:
                    short = min(
                        short, count_for_share(situation.own, step.make, step.share) - own[step.make.index]
                    )
                    if short <= 0:
                        continue
                first = missing_for(step.make, situation.own)
                yield (step, first, 1) if first else (step, step.make, math.ceil(short / yield_of(step.make)))

    def _soon_placed(self, situation: GameState, supply: int) -> Iterator[Request]:
        """The buildings that are sure to be wanted soon, in a place that is said."""
        for step in self._steps:
            is_sure = step.where and not (step.seen or step.unless_seen or step.against or step.bank)
            is_soon = 0 < step.at <= supply + _LOOKAHEAD_SUPPLY
            if is_sure and is_soon and situation.own.item(step.make.index) < step.up_to:
                yield Request(step.make, "script", step.where)


def _most_at_once(stock: Stock, item: Item) -> int:
    """One for each free maker. For what larvae are not yet able to become, as many as could be saved up."""
    if item.is_building:
        return 1
    if item.maker == UnitType.Zerg_Larva and not stock.unlocked[item.index]:
        return rules.LARVAE_PER_HATCHERY * int(stock.complete.item(maker_of(item).index))
    return int(stock.free_makers.item(item.index))


def _reached(counts: dict[Item, int], item_counts: list[int]) -> list[bool]:
    return [item_counts[item.index] >= count for item, count in counts.items()]
