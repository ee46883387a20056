"""Following a scripted build."""

from broodcase.bot.blackboard import Blackboard, Plan, Request, Stock
from broodcase.bot.strategy import rules
from broodcase.bot.strategy.base import Strategy
from broodcase.builds.cases import Situation
from broodcase.builds.holdings import missing_for, yield_of
from broodcase.config.builds import Build, Step
from broodcase.game.ids import Race
from broodcase.game.items import UNIT_ITEMS, Item
from broodcase.game.tables import RACES


class ScriptedStrategy(Strategy):
    def __init__(self, build: Build, name: str) -> None:
        super().__init__()
        self.line = name
        self._build = build
        self._refinery = UNIT_ITEMS[RACES[build.race].refinery]
        self._steps = [(step.make.index, step.up_to, 2 * (step.at or 0), step) for step in build.steps]

    def plan(self, board: Blackboard, situation: Situation) -> Plan:
        stock = board.stock
        own = situation.own.tolist()
        wanted: dict[Item, int] = {}
        for index, up_to, supply, step in self._steps:
            if own[index] >= up_to or stock.supply_used < supply or not _applies(step, own, situation, stock):
                continue
            item = missing_for(step.make, situation.own) or step.make
            if item.gas > stock.gas and not own[self._refinery.index]:
                item = self._refinery
            if item is step.make and not item.is_building:
                short = -(-(up_to - own[index]) // yield_of(item))
                wanted.setdefault(item, min(short, stock.free_makers.item(index)))
            else:
                wanted.setdefault(item, 1)
        queue = [Request(item, "rule") for item in rules.supply(board) if item not in wanted]
        queue += [Request(item, "script") for item, count in wanted.items() for _ in range(count)]
        return Plan(tuple(queue), self._build.attack_supply)


def _applies(step: Step, own: list[int], situation: Situation, stock: Stock) -> bool:
    def any_seen(counts: dict[Item, int]) -> bool:
        return any(situation.enemy.item(item.index) >= count for item, count in counts.items())

    race = situation.enemy_race
    return (
        (not step.bank or stock.minerals >= step.bank)
        and (not step.against or race in step.against or race == Race.Unknown)
        and (not step.seen or any_seen(step.seen))
        and all(own[item.index] >= count for item, count in step.having.items())
        and not (step.unless_seen and any_seen(step.unless_seen))
    )
