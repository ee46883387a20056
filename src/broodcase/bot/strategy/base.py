"""What scripted and case-based strategy share: reading the situation, and recording what was made in it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from broodcase.bot.blackboard import Blackboard, Plan, Purchase, Request, Stock
from broodcase.bot.feed import Feed
from broodcase.bot.manager import ONLY_ON_NEWS, Manager
from broodcase.bot.strategy import rules
from broodcase.bot.strategy.diary import Diary
from broodcase.bot.strategy.orders import OrderBook, PlacedOrder
from broodcase.builds.cases import BuildCases, BuildChoice, Game, GameState
from broodcase.builds.item_counts import after, of_units, with_inferred
from broodcase.game.arrays import Ints
from broodcase.game.decisions import BuildProgress, Decision, Fate
from broodcase.game.items import ITEMS


class Strategy(Manager):
    """Posts one plan for each count of the stock. A subclass needs only `plan`."""

    period_frames = ONLY_ON_NEWS
    line = ""  # what its games are filed under
    played: BuildCases  # once the match is over: the game, with a case for each thing that no rule asked for

    def __init__(self) -> None:
        self.retrievals = 0
        self.diary = Diary()
        self._orders = OrderBook()
        self._situation: GameState | None = None
        self._enemy: Ints = np.zeros(len(ITEMS), np.int32)  # the most of each that it has been known to have
        self._enemy_types = b""
        self._route: tuple[object, int] = (None, 0)

    def plan(self, board: Blackboard, situation: GameState) -> Plan:
        raise NotImplementedError

    def note_purchase(self, board: Blackboard, purchase: Purchase) -> int | None:
        """Production has ordered this request of the last plan. Return its number, if the diary has it."""
        return None

    def reason_for(self, board: Blackboard, request: Request) -> str:
        """Why the last plan had this request, for one that the diary does not have yet."""
        return rules.reason_for(request.item, request.where) if request.source == "rule" else ""

    def decisions(self, since_frame: int) -> Sequence[Decision]:
        return self.diary.since(since_frame)

    def follows(self, board: Blackboard) -> Feed[Stock]:
        return board.stocks

    def run(self, board: Blackboard) -> None:
        if not board.stocks.read(self):
            return
        planned_frame, self.diary.now = self.diary.now, board.frame.number
        self._record(board, planned_frame)
        intel = board.intel
        if (types := intel.enemy.type.tobytes()) != self._enemy_types:
            self._enemy_types = types
            seen = of_units(np.maximum(intel.enemy.counts(), intel.types_seen))
            if (seen > self._enemy).any():
                self._enemy = with_inferred(np.maximum(seen, self._enemy))
        self._situation = GameState(
            board.stock.total, self._enemy, intel.enemy_race, self._distance_px(board), not intel.blockers
        )
        board.plans.post(self.plan(board, self._situation))

    def finish(self, board: Blackboard, won: bool | None) -> None:
        game = Game(board.frame.match.race, board.intel.enemy_race, won, self.line)
        chosen = [choice for choice, source, _ in self._orders.carried_out if source != "rule"]
        self.played = BuildCases.of_game(
            game, [choice for choice in chosen if choice.where or not choice.item.is_supply]
        )

    def summary(self) -> dict[str, Any]:
        sources = Counter(order.source for order in self._orders.carried_out)
        orders = max(1, sources.total())
        return {
            "build_retrievals": self.retrievals,
            "build_shares": {key: round(sources[key] / orders, 3) for key in ("case", "rule", "script")},
            "build_line": self.line,
        }

    def _record(self, board: Blackboard, planned_frame: int) -> None:
        """Note what production took from the last plan, and which of its orders have been carried out."""
        if (situation := self._situation) is None:
            return
        for purchase in board.purchases.read(self):
            item, source, where = purchase.request
            if (number := self.note_purchase(board, purchase)) is None:
                number = self.diary.choose(
                    planned_frame, item, source, self.reason_for(board, purchase.request)
                )
            self.diary.note(BuildProgress(planned_frame, number, Fate.ORDERED))
            choice = BuildChoice(board.frame.number, situation, item, where)
            self._orders.add(PlacedOrder(choice, source, number))
            situation = situation._replace(own=after(situation.own, item))
        for order in self._orders.confirm(board):
            self.diary.note(BuildProgress(board.frame.number, order.decision, Fate.BEGUN))

    def _distance_px(self, board: Blackboard) -> int:
        """To the enemy's start, or the mean over where it may be. A blocked way counts as the crow flies."""
        home, starts = board.intel.home, board.intel.enemy_starts
        if home and starts and self._route[0] != len(starts):
            lengths = np.array([board.terrain.ground_distance(home.centre, base.centre) for base in starts])
            straight = np.hypot(*np.subtract([base.centre for base in starts], home.centre).T)
            self._route = len(starts), int(np.where(np.isfinite(lengths), lengths, straight).mean())
        return self._route[1]
