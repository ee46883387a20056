"""A league match in progress. It can be copied, so that two choices are compared from one position."""

import copy
import math
from typing import NamedTuple, Self

import numpy as np

from broodcase.bot.blackboard import Blackboard
from broodcase.bot.bot import Bot
from broodcase.bot.strategy.scripted import ScriptedStrategy
from broodcase.config.bot import BotConfig
from broodcase.config.builds import Build
from broodcase.engine.match import Match
from broodcase.game.arrays import Ints
from broodcase.game.items import ITEMS
from broodcase.game.map import GameMap
from broodcase.game.worth import WORTH
from broodcase.lab import adjudication
from broodcase.lab.league.battles import BattleLog
from broodcase.lab.match import run_bots
from broodcase.lab.sides import Sides
from broodcase.lab.snapshot import Snapshot

_PRICES = np.array(
    [WORTH[i.type] if i.kind == "unit" and not i.is_building else i.minerals + i.gas for i in ITEMS]
)


class Contestant(NamedTuple):
    """One side of a league match: some settings, and a `line` to follow in place of their strategy."""

    name: str
    config: BotConfig
    line: Build | None = None
    all_rules: bool = False  # the line is played with the rules that the bot has beside its cases

    def bot(self, seed: int) -> Bot:
        return Bot(self.config, seed, strategy=self.strategy())

    def at_peace(self) -> "Contestant":
        """The same player, with an army that stays at home."""
        tactics = self.config.tactics.model_copy(update={"min_attack_supply": 200, "keeps_timing": False})
        raids = self.config.tuning.raids.model_copy(update={"harassers": 0, "dark_templar": 0})
        tuning = self.config.tuning.model_copy(update={"raids": raids})
        return self._replace(
            config=self.config.model_copy(update={"tactics": tactics, "tuning": tuning}),
            line=self.line and self.line.model_copy(update={"harassers": 0}),
        )

    def reading(self, files: Snapshot) -> "Contestant":
        """The same player, with the files of its settings as they were when the round began."""
        return self._replace(config=files.settings(self.config))

    def strategy(self) -> ScriptedStrategy | None:
        return ScriptedStrategy(self.line, self.name, self.all_rules) if self.line else None


class Contest:
    """A match between the league's `player` and an opponent, which goes on for as long as it is told to.

    contest = Contest(game_map, player, opponent, seed=1)
    contest.play_to(5000)
    other = contest.copy()
    other.follow(another_line)
    """

    def __init__(
        self, game_map: GameMap, player: Contestant, opponent: Contestant, seed: int, adjudicates: bool = True
    ) -> None:
        self._map, self._sides, self._adjudicates = game_map, Sides.of_seed(seed), adjudicates
        races = self._sides.arrange([player.config.race, opponent.config.race])
        self._match = Match(game_map, races, self._sides.pair_seed)
        self.bot, self._opponent = player.bot(seed), opponent.bot(self._sides.swapped().seed)
        self.won: bool | None = None
        self.log = BattleLog()

    @property
    def frame(self) -> int:
        return self._match.number

    @property
    def is_over(self) -> bool:
        return self.won is not None or self._match.over

    @property
    def boards(self) -> list[Blackboard]:
        """The player's and the opponent's, once the match has begun."""
        return [bot.board for bot in (self.bot, self._opponent) if bot.board]

    @property
    def errors(self) -> int:
        """Of both bots' managers."""
        return int(self.bot.summary()["errors"] + self._opponent.summary()["errors"])

    def play_to(self, frame: int) -> None:
        """Stops sooner if the result is beyond doubt."""
        match, bots = self._match, self._sides.arrange([self.bot, self._opponent])
        while not self.is_over and match.number < frame:
            run_bots(match, bots, min(match.number + adjudication.CHECK_FRAMES, frame))
            winner = match.winner
            if self._adjudicates and not match.over:
                winner = adjudication.adjudicate([bot.board.frame for bot in bots if bot.board])
            self.won = None if winner is None else winner == self._sides.side
            self.log.look(self.boards, is_last=self.is_over)

    def copy(self) -> Self:
        """An independent match in the same position, with both bots' memories."""
        shared = [self._map, *(board.terrain for board in self.boards)]
        return copy.deepcopy(self, {id(part): part for part in shared})

    def follow(self, line: Build) -> None:
        """From now on the player follows this line."""
        assert isinstance(self.bot.strategy, ScriptedStrategy)
        self.bot.strategy.follow(line)

    def own_counts(self) -> Ints:
        return self.boards[0].stock.total

    def score(self) -> float:
        """1 for a win and 0 for a loss. An open match gets a figure between them, by the lead in worth."""
        own, other = (int(board.stock.total @ _PRICES) for board in self.boards)
        lead = (own - other) / max(own + other, 1)
        return float(self.won) if self.won is not None else 0.5 + 0.5 * math.tanh(4 * lead)
