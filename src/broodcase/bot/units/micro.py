"""Steers each unit that is in a fight, by the navigation case base."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from broodcase.bot.army.routes import next_stops
from broodcase.bot.blackboard import Blackboard, Squad
from broodcase.bot.manager import Manager
from broodcase.bot.units.micro_cases import MicroCases
from broodcase.bot.units.micro_sight import KEYS, Lookout, in_contact
from broodcase.config.micro import MicroConfig
from broodcase.game.decisions import Decision
from broodcase.game.units import Units
from broodcase.navigation.navigator import Navigator
from broodcase.navigation.stance import Stance


class Micro(Manager):
    def __init__(self, config: MicroConfig) -> None:
        self._cases = MicroCases(config) if config.policy == "learned" else None
        if self._cases:
            self.period_frames = self._cases.base.settings.period_frames
        self._navigator: Navigator | None = None
        self._squads: tuple[Squad, ...] = ()
        self._squad_of = np.full(KEYS, -1, np.intp)
        self._briefed: tuple[Squad, ...] = ()
        self._deaths_seen = 0

    def start(self, board: Blackboard) -> None:
        if self._cases:
            rng = np.random.default_rng(board.rng.bit_generator.jumped())  # type: ignore[attr-defined]
            self._navigator = Navigator(self._cases.base, KEYS, rng, learning=self._cases.learns)
            self._lookout = Lookout(board.frame.match)

    def run(self, board: Blackboard) -> None:
        navigator, frame, before = self._navigator, board.frame, board.steered
        dead, self._deaths_seen = board.deaths[self._deaths_seen :], len(board.deaths)
        if navigator is None or not (before or (board.squads and len(frame.enemy))):
            return
        if board.squads is not self._squads:
            self._enlist(board.squads)
        fighters = in_contact(frame.mine[self._squad_of[frame.mine.id] >= 0], frame.enemy)
        board.steered = frozenset(fighters.id.tolist())
        if not (before or board.steered):
            return
        if board.squads is not self._briefed or board.steered - before:
            self._brief(board, fighters)
        sight = self._lookout.sight(frame, fighters, dead)
        navigator.observe(sight)
        if gone := before - board.steered:
            navigator.release(np.array(list(gone), np.intp), final=False)
        for command in navigator.act(sight).commands():
            board.commander.give(command)
        if navigator.learner and navigator.learner.has_batch:
            navigator.learner.learn()

    def _enlist(self, squads: tuple[Squad, ...]) -> None:
        self._squads = squads
        self._squad_of[:] = -1
        for index, squad in enumerate(squads):
            self._squad_of[list(squad.ids)] = index

    def _brief(self, board: Blackboard, fighters: Units) -> None:
        """Give each fighter its squad's stance and goal."""
        self._briefed, squad_of = board.squads, self._squad_of[fighters.id]
        for index in set(squad_of.tolist()):
            squad, units = board.squads[index], fighters[squad_of == index]
            engages = squad.stance == Stance.ENGAGE
            goals = [squad.goal] if engages else next_stops(board.terrain, units, squad.goal)
            self._lookout.assign(units.id, squad.stance, *np.transpose(goals))

    def finish(self, board: Blackboard, won: bool | None) -> None:
        if self._navigator and self._navigator.learner and self._cases:
            self._navigator.learner.learn()
            self._cases.keep()

    def decisions(self, since_frame: int) -> Sequence[Decision]:
        return self._navigator.decisions(since_frame) if self._navigator else ()

    def summary(self) -> dict[str, Any]:
        return {"navigation_retrievals": self._navigator.retrievals if self._navigator else 0}
