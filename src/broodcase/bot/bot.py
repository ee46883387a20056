"""The bot: feeds each frame to its managers, in a fixed order and each at its own cadence."""

from collections import Counter
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from loguru import logger

from broodcase.bot.army.detection import Detection
from broodcase.bot.army.militia import Militia
from broodcase.bot.army.tactics import Tactics
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.information.intelligence import Intelligence
from broodcase.bot.information.inventory import Inventory
from broodcase.bot.information.scouting import Scouting
from broodcase.bot.macro.construction import Builders
from broodcase.bot.macro.economy import Economy
from broodcase.bot.macro.production import Production
from broodcase.bot.manager import Manager
from broodcase.bot.overlay import overlay
from broodcase.bot.strategy import strategy_for
from broodcase.bot.units.abilities import Abilities
from broodcase.bot.units.commander import Commander
from broodcase.bot.units.marching import Marching
from broodcase.bot.units.micro import Micro
from broodcase.cbr.retention import NotSaved
from broodcase.config.bot import BotConfig
from broodcase.game.commands import Command
from broodcase.game.decisions import Decision
from broodcase.game.drawing import Shape
from broodcase.game.frame import Frame
from broodcase.game.terrain import analyse

T = TypeVar("T")

_LOGGED_ERRORS = 5  # of each manager; the rest are only counted
_MAX_DELAY_FRAMES = 6  # however slow the machine, a manager is put off no longer


class Bot:
    """Plays one match.

    `extra_managers` run after the others, so their orders count. With a `budget_ms`, a frame that has used
    it up puts off the managers that can wait; without one, a seed repeats a match exactly.
    """

    def __init__(
        self,
        config: BotConfig,
        seed: int = 0,
        extra_managers: Sequence[Manager] = (),
        budget_ms: float | None = None,
    ) -> None:
        self.strategy = strategy_for(config.strategy, config.race)
        self._seed = seed
        self._budget_s = np.inf if budget_ms is None else budget_ms / 1000
        self._managers: list[Manager] = [
            Intelligence(),
            Builders(),
            Inventory(),
            self.strategy,
            Production(),
            Scouting(config.scouting),
            Militia(),
            Economy(),
            Tactics(config.tactics, is_steered=config.micro.policy == "learned"),
            Micro(config.micro),
            Marching(),
            Abilities(),
            Detection(),
            *extra_managers,
        ]
        self._due = [0] * len(self._managers)
        self._errors = Counter[object]()
        self._unsaved: list[str] = []  # why something that the match taught could not be kept
        self._frame_seconds: list[float] = []
        self._won: bool | None = None
        self.board: Blackboard | None = None

    @property
    def next_frame(self) -> int:
        """The next frame on which a manager runs. Until then only the events matter."""
        return min(self._due)

    def step(self, frame: Frame) -> list[Command]:
        started = perf_counter()
        board = self.board or self._start(frame)
        board.frame = frame
        if len(frame.events) > 1:
            board.deaths += frame.destroyed
        now = frame.number
        if now >= self.next_frame:
            for index, manager in enumerate(self._managers):
                late_frames = now - self._due[index]
                may_wait = manager.can_wait and late_frames < _MAX_DELAY_FRAMES
                if late_frames < 0 or (may_wait and perf_counter() - started > self._budget_s):
                    continue
                self._guard(manager, manager.run, board)
                self._due[index] = now + 1 + (manager.phase_frames - now - 1) % manager.period_frames
        commands = self._guard(board.commander, board.commander.flush, frame) or []
        self._frame_seconds.append(perf_counter() - started)
        return commands

    def finish(self, won: bool | None) -> None:
        self._won = won
        if self.board:
            for manager in self._managers:
                self._guard(manager, manager.finish, self.board, won)

    def decisions(self, since_frame: int) -> list[Decision]:
        return [decision for manager in self._managers for decision in manager.decisions(since_frame)]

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
            "errors": self._errors.total(),
            "unsaved": self._unsaved,
        }
        for manager in self._managers:
            summary |= manager.summary()
        return summary

    def _start(self, frame: Frame) -> Blackboard:
        self.board = Blackboard(
            frame, analyse(frame.match.map), np.random.default_rng(self._seed), Commander()
        )
        for manager in self._managers:
            self._guard(manager, manager.start, self.board)
        return self.board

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
                logger.exception("{} failed", type(manager).__name__)
            return None
