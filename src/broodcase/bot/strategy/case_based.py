"""Choosing what to make by retrieval."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from broodcase.bot.blackboard import Blackboard, Plan, Purchase, Request
from broodcase.bot.strategy import parity, rules
from broodcase.bot.strategy.base import Strategy
from broodcase.builds.cases import BuildCases, GameState
from broodcase.builds.concepts import assumed_race
from broodcase.builds.history import History
from broodcase.builds.item_counts import after, maker_of
from broodcase.builds.learned import LineAgainst, LineTactics
from broodcase.builds.selectors import Selector
from broodcase.config.strategy import StrategyConfig
from broodcase.errors import InputError
from broodcase.files import cached_by_file
from broodcase.game.arrays import Bools
from broodcase.game.decisions import RecalledCase
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS, UNIT_ITEMS, Item
from broodcase.game.places import Where
from broodcase.game.tables import MAX_SUPPLY, RACES, UNITS

_EXPLAINED = 5  # the nearest cases of a retrieval that the viewer is shown
OPENING_ORDERS = 24  # a match is filed under the line that most of these came from
_RECENT_ORDERS = 12  # the army takes the tactics of the line that most of these came from

_GAS = np.array([item.gas for item in ITEMS], np.int32)
_SUPPLY = np.array([item.supply for item in ITEMS], np.int32)
_MAKERS = np.array([maker_of(item).index if item.supply else -1 for item in ITEMS], np.int32)


class _Retrieval(NamedTuple):
    decision: int  # its number in the diary
    situation: GameState
    item: Item
    line: str
    where: Where


class CaseBasedStrategy(Strategy):
    """Keeps a short queue. Each entry is retrieved for the situation in which those before it are made."""

    def __init__(self, config: StrategyConfig, race: Race) -> None:
        super().__init__()
        self._config = config
        self._base = load_cases(config.cases)
        if not len(_shared_selector(self._base, race, history=None, **config.selector_options())):
            raise InputError(f"{config.cases}: has no cases for {race.name}")
        # The parity rule would hide the differences between the paper's selectors.
        self._rules = rules.Rules(keeps_parity=config.preset == "default")
        self._queue: list[_Retrieval] = []
        self._followed: deque[str] = deque(maxlen=_RECENT_ORDERS)  # the lines of the cases that were ordered
        self._opening: Counter[str] = Counter()
        self._fruitless: bytes | None = None  # the last question that no case answered
        self._moved_frame = self._rethought_frame = 0

    def start(self, board: Blackboard) -> None:
        config, match, self._tuning = self._config, board.frame.match, board.tuning.strategy
        self._history = History(match.enemy_name, config.history.read, config.history.write)
        past = self._history.matches if self._history.matches.games else None
        make = _shared_selector if past is None else Selector
        self._selector = make(self._base, match.race, history=past, **config.selector_options())
        self._refinery = UNIT_ITEMS[RACES[match.race].refinery]

    def plan(self, board: Blackboard, situation: GameState) -> Plan:
        if (expected := self._history.expected(board.frame.number)) is not None:
            situation = situation._replace(enemy=np.maximum(situation.enemy, expected))
        self._drop_stale(board, situation)
        self._fill(board, situation)
        placed = tuple(Request(entry.item, "case", entry.where) for entry in self._queue if entry.where)
        ready_supply, harassers = self._tactics(board)
        queue = self._rules.around(board, self._due(board))
        return Plan(queue, harassers=harassers, upcoming=placed, ready_supply=ready_supply)

    def finish(self, board: Blackboard, won: bool | None) -> None:
        super().finish(board, won)
        self._history.retain(self.played)

    def _tactics(self, board: Blackboard) -> LineTactics:
        line = max(self._followed, key=self._followed.count, default="")
        followed = LineAgainst(board.frame.match.race, assumed_race(board.intel.enemy_race), line)
        return self._base.learned.tactics.get(followed, LineTactics())

    def _recalled(self, situation: GameState, legal: Bools, line: str | None) -> list[RecalledCase]:
        rows, base = self._selector.rows, self._selector.base  # with the history's cases after its own
        return [
            RecalledCase(
                int(rows[case.case]),
                case.behavior.name,
                case.distance,
                case.weight,
                ", ".join(case.generalized),
                base.games[base.cases["game"][rows[case.case]]].line,
            )
            for case in self._selector.explain(situation, legal, _EXPLAINED, line)
        ]

    def _due(self, board: Blackboard) -> Iterator[Request]:
        """A unit may pass entries that wait for a maker. Anything else must leave their minerals for them."""
        minerals = board.stock.minerals
        for place, entry in enumerate(self._queue):
            minerals -= entry.item.minerals
            if place == 0 or minerals >= 0 or entry.item.supply:
                yield Request(entry.item, "case", entry.where)

    def note_purchase(self, board: Blackboard, purchase: Purchase) -> int | None:
        places = [place for place, entry in enumerate(self._queue) if entry.item is purchase.request.item]
        if not places:
            return None
        entry = self._queue.pop(places[0])
        self._moved_frame = board.frame.number
        self._followed.append(entry.line)
        if self._opening.total() < OPENING_ORDERS:
            self._opening[entry.line] += 1
            self.line = self._opening.most_common(1)[0][0]
        if purchase.request.source == "case":
            return entry.decision
        self.diary.discard(entry.decision, "a rule ordered the same thing")
        return None

    def _drop_stale(self, board: Blackboard, situation: GameState) -> None:
        now, legal, why = board.frame.number, self._allowed(board), ""
        if now - self._moved_frame > self._tuning.patience_frames:
            self._moved_frame, why = now, "nothing in the queue had been ordered for too long"
        if self._config.preset == "default" and now - self._rethought_frame >= self._tuning.rethink_frames:
            self._rethought_frame = now
            if self._is_surprise(situation):
                why = "something was lost, or more was seen of the enemy"
        if not all(legal[entry.item.index] for entry in self._queue):
            why = "something in the queue could no longer be made"
        if why:
            self._discard([entry.item for entry in self._queue], why)
        elif board.siteless:
            self._discard(self._unplaceable(board), "there was no place for it")

    def _discard(self, items: list[Item], why: str) -> None:
        for entry in self._queue:
            if entry.item in items:
                self.diary.discard(entry.decision, why)
        self._queue = [entry for entry in self._queue if entry.item not in items]

    def _is_surprise(self, situation: GameState) -> bool:
        if not self._queue:
            return False
        last = self._queue[-1]
        lost = (self._with_queue(situation).own < after(last.situation.own, last.item)).any()
        return bool(lost or (situation.enemy != self._queue[0].situation.enemy).any())

    def _fill(self, board: Blackboard, situation: GameState) -> None:
        """Retrieve until the queue would spend the minerals in hand."""
        queue = self._queue
        while len(queue) < self._tuning.min_queue or (
            len(queue) < self._tuning.max_queue
            and sum(entry.item.minerals for entry in queue) < board.stock.minerals
        ):
            ahead, legal = self._with_queue(situation), self._legal(board)
            if (question := ahead.own.tobytes() + legal.tobytes()) == self._fruitless:
                return
            self.retrievals += 1
            line = queue[-1].line if queue else next(reversed(self._followed), None)
            if (found := self._selector.retrieve(ahead, legal, board.rng, line)) is None:
                self._fruitless = question
                return
            item, game, where = found
            reason = f"The selector {self._config.selector} took it from a game of {game.line or 'a replay'}."
            recall = partial(self._recalled, ahead, legal, line)
            decision = self.diary.choose(board.frame.number, item, "case", reason, recall)
            queue.append(_Retrieval(decision, ahead, item, game.line, where))

    def _with_queue(self, situation: GameState) -> GameState:
        own = situation.own
        for entry in self._queue:
            own = after(own, entry.item)
        return situation._replace(own=own)

    def _legal(self, board: Blackboard) -> Bools:
        """The recall methods' preconditions: what can be made, placed, supplied and paid for in gas.

        Entries past the first few are to spend what is left over, so they may not wait for gas or makers.
        """
        stock, queued = board.stock, [entry.item for entry in self._queue]
        is_extra = len(queued) >= self._tuning.min_queue
        supply_left = MAX_SUPPLY - stock.supply_used - sum(item.supply for item in queued)
        legal: Bools = self._allowed(board) & (max(supply_left, 0) >= _SUPPLY)
        gas_left = stock.gas - sum(item.gas for item in queued)
        if not stock.total[self._refinery.index] or (is_extra and gas_left < -self._tuning.gas_ahead):
            legal &= max(gas_left, 0) >= _GAS
        for item in (*self._unplaceable(board), *(item for item in queued if item.kind != "unit")):
            legal[item.index] = False
        if is_extra:
            for maker, booked in Counter(maker_of(item) for item in queued if item.supply).items():
                if booked >= stock.total[maker.index]:
                    legal &= (maker.index != _MAKERS) | (stock.free_makers > booked)
        return legal

    def _allowed(self, board: Blackboard) -> Bools:
        """What has its prerequisites, and is not put off by the parity rule."""
        legal = board.stock.legal
        return legal & ~parity.EXPANSIONS if self._rules.puts_off_expansions else legal

    def _unplaceable(self, board: Blackboard) -> list[Item]:
        """Leaves out what only lacks power, as the supply rule sees to that."""
        return [item for item in board.siteless if not UNITS.needs_power[item.type]]


# Matches in one process share a case base and its index.
load_cases = cached_by_file(BuildCases.load)
_shared_selector = lru_cache(maxsize=8)(Selector)
