"""The bot: feeds each frame to its managers, in a fixed order and each at its own cadence."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from loguru import logger

from broodcase.bot.blackboard import Blackboard
from broodcase.bot.feed import Feed
from broodcase.bot.lineup import line_up
from broodcase.bot.manager import Manager
from broodcase.bot.overlay import overlay
from broodcase.bot.strategy.base import Strategy
from broodcase.bot.strategy.case_based import load_cases
from broodcase.cbr.retention import NotSaved
from broodcase.config.bot import BotConfig
from broodcase.config.learned import with_learned
from broodcase.errors import blaming
from broodcase.game.commands import Command
from broodcase.game.decisions import Decision
from broodcase.game.drawing import Shape
from broodcase.game.frame import Frame
from broodcase.game.terrain import Terrain, analyse

T = TypeVar("T")

_LOGGED_ERRORS = 5  # of each manager; the rest are only counted
_MAX_DELAY_FRAMES = 6  # however slow the machine, a manager is put off no longer


@dataclass(slots=True)
class _Turn:
    """When a manager is next to run."""

    manager: Manager
    due_frame: int = 0
    feed: Feed[Any] | None = None  # or sooner, on news from this


class Bot:
    """Plays one match on either engine. Show it each frame, and carry out what it returns:

        bot = Bot(BotConfig(), seed=1)
        while not match.over:
            match.command(0, bot.step(match.frame(0)))
            match.step()
        bot.finish(match.winner == 0)

    `extra_managers` run after all others. With a `budget_ms`, a frame that has used it up puts off the
    managers that can wait; without one, a seed repeats a match exactly. A `strategy` takes the place of
    the one that the settings name. A bot that plays from cases takes the numbers that were tuned with them.
    """

    def __init__(
        self,
        config: BotConfig,
        seed: int = 0,
        extra_managers: Sequence[Manager] = (),
        budget_ms: float | None = None,
        strategy: Strategy | None = None,
    ) -> None:
        if not (strategy or config.strategy.build or "strategy" in config.managers.replace):
            learned = load_cases(config.strategy.cases).learned
            with blaming(config.strategy.cases):
                config = with_learned(config, learned.settings.get(config.race, {}))
        self._config, self._seed = config, seed
        self._budget_s = np.inf if budget_ms is None else budget_ms / 1000
        self._managers = line_up(config, extra_managers, strategy)
        self._turns = [_Turn(manager) for manager in self._managers]
        self.next_frame = 0  # on which a manager runs; until then only the frames' events matter
        self._errors = Counter[object]()
        self._unsaved: list[str] = []  # why something that the match taught could not be kept
        self._frame_seconds: list[float] = []
        self._won: bool | None = None
        self.board: Blackboard | None = None

    @property
    def strategy(self) -> Strategy:
        """The manager whose choices can be kept as build-order cases."""
        return next(manager for manager in self._managers if isinstance(manager, Strategy))

    def step(self, frame: Frame) -> list[Command]:
        started = perf_counter()
        board = self.board or self._start(frame)
        board.frame = frame
        if len(frame.events) > 1 and (dead := frame.destroyed):
            board.deaths.post(*dead)
            board.claims.forget(dead)
        if frame.number >= self.next_frame:
            self._run_managers(board, started + self._budget_s)
        commands = self._guard(board.commander, board.commander.flush, frame) or []
        self._frame_seconds.append(perf_counter() - started)
        return commands

    def finish(self, won: bool | None) -> None:
        self._won = won
        if self.board:
            for manager in self._managers:
                self._guard(manager, manager.finish, self.board, won)

    def decisions(self, since_frame: int) -> list[Decision]:
        each = (self._guard(manager, manager.decisions, since_frame) for manager in self._managers)
        return [decision for decisions in each for decision in decisions or ()]

    def draw(self) -> list[Shape]:
        return overlay(self.board, self.decisions) if self.board else []

    def summary(self) -> dict[str, Any]:
        """The match in figures. `frame_ms` leaves out the first frame, which analyses the map."""
        frames = self.board.frame.number if self.board else 0
        first, *later = [1000 * seconds for seconds in self._frame_seconds or [0]]
        later += [0.0] * max(frames - len(later), 1 - len(later))  # frames that were not worth showing it
        times: dict[str, Any] = {
            "mean": np.mean(later),
            "p99": np.percentile(later, 99),
            "max": max(later),
            "first": first,
        }
        summary: dict[str, Any] = {
            "won": self._won,
            "frames": frames,
            "frame_ms": {key: round(float(ms), 3) for key, ms in times.items()},
            "unsaved": self._unsaved,
            "build_retrievals": 0,  # these stay so under a user's own strategy or micro
            "build_line": "",
            "navigation_retrievals": 0,
        }
        for manager in self._managers:
            summary |= self._guard(manager, manager.summary) or {}
        return summary | {"errors": self._errors.total()}

    def _start(self, frame: Frame) -> Blackboard:
        game_map = frame.match.map
        terrain = self._guard(analyse, analyse, game_map) or Terrain.guessed(game_map)
        self.board = board = Blackboard(frame, terrain, self._config, np.random.default_rng(self._seed))
        for turn in self._turns:
            board.commander.running = manager = turn.manager
            self._guard(manager, manager.start, board)
            turn.feed = self._guard(manager, manager.follows, board)
        return board

    def _run_managers(self, board: Blackboard, deadline_s: float) -> None:
        now = board.frame.number
        for turn in self._turns:
            manager, late_frames = turn.manager, now - turn.due_frame
            if late_frames < 0 and not (turn.feed and turn.feed.has_news_for(manager)):
                continue
            if manager.can_wait and late_frames < _MAX_DELAY_FRAMES and perf_counter() > deadline_s:
                continue
            board.commander.running = manager
            self._guard(manager, manager.run, board)
            turn.due_frame = now + 1 + (manager.phase_frames - now - 1) % max(manager.period_frames, 1)
        self.next_frame = min([turn.due_frame for turn in self._turns])

    def _guard(self, manager: object, call: Callable[..., T], *arguments: object) -> T | None:
        """One manager's fault must not stop the others."""
        try:
            return call(*arguments)
        except NotSaved as error:
            self._unsaved.append(str(error))
            return None
        except Exception:
            self._errors[manager] += 1
            if self._errors[manager] <= _LOGGED_ERRORS:
                logger.exception("{} failed", getattr(manager, "__name__", type(manager).__name__))
            return None
