"""Training through BWAPI, on whatever units a map gives the player."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice

import numpy as np

from broodcase.bot.units.micro_sight import KEYS, STEERABLE, Lookout
from broodcase.bwapi import link
from broodcase.bwapi.client import play_games
from broodcase.config.scenarios import Scenario
from broodcase.game.commands import Command
from broodcase.game.frame import Frame, MatchInfo
from broodcase.game.map import Point
from broodcase.game.terrain import analyse
from broodcase.game.units import Units
from broodcase.lab.training.games import GameResult
from broodcase.lab.training.origins import record_run
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.case_fighter import CaseFighter
from broodcase.navigation.navigator import Navigator
from broodcase.navigation.stance import Stance
from broodcase.navigation.steerers import steerer_for

_ARRIVED_PX = 64
_PATIENCE_FRAMES = 1000  # for a spot that cannot be reached


class Pupil:
    """An `Agent` that learns in one match. Its units go at the enemy, or else to random spots."""

    def __init__(
        self, match: MatchInfo, navigator: Navigator | CaseFighter, rng: np.random.Generator
    ) -> None:
        assert navigator.learner is not None
        self._navigator, self._learner, self._lookout, self._rng = (
            navigator,
            navigator.learner,
            Lookout(match),
            rng,
        )
        self._terrain = analyse(match.map)
        self._goal, self._goal_expires = Point(0, 0), 0
        self._dead: list[int] = []
        self._next_frame = self.frames = 0

    def step(self, frame: Frame) -> list[Command]:
        self.frames = frame.number
        self._dead += frame.destroyed
        if frame.number < self._next_frame:
            return []
        self._next_frame = frame.number + self._navigator.period_frames
        units = frame.mine.completed.where_type(STEERABLE)
        units = units[units.transport < 0]
        if len(units):
            self._aim(frame, units)
        sight = self._lookout.sight(frame, units, self._dead)
        self._dead = []
        self._navigator.observe(sight)
        commands = self._navigator.act(sight).commands()
        if self._learner.has_batch:
            self._learner.learn()
        return commands

    def finish(self, won: bool | None) -> None:
        self._navigator.release(np.arange(KEYS), final=won is not None)
        self._learner.finish()
        self._navigator.base.games += 1

    def _aim(self, frame: Frame, units: Units) -> None:
        fights = self._navigator.settings.fights
        if fights and len(frame.enemy):
            self._goal = frame.enemy.nearest_to(*units.centre()).centre()
            self._goal_expires = frame.number + _PATIENCE_FRAMES
        elif frame.number >= self._goal_expires or len(units.within(_ARRIVED_PX, *self._goal)):
            anywhere = Point(*self._rng.integers(frame.match.map.size_px).tolist())
            self._goal = self._terrain.nearest_passable(anywhere)
            self._goal_expires = frame.number + _PATIENCE_FRAMES
            self._navigator.interrupt(units.id)
        self._lookout.assign(units.id, Stance.ENGAGE if fights else Stance.RETREAT, *self._goal)


def train_live(
    base: NavigationCases,
    scenario: Scenario,
    games: int,
    seed: int,
    table: str,
    on_wait: Callable[[str], None],
) -> Iterator[list[GameResult]]:
    """As `lessons.train`, but a game is a match, which scores 1 if won. It ends if the server goes away."""
    rng = np.random.default_rng([seed, base.games])
    record_run(base, scenario, seed)
    # One learner plays all the matches, as a fighting base learns by comparing each with the one before.
    navigator = steerer_for(base, KEYS, rng, learning=True)

    def pupil_for(match: MatchInfo) -> Pupil:
        assert navigator.learner is not None
        navigator.learner.progress = base.games / games
        return Pupil(match, navigator, rng)

    with closing(link.connect(on_wait, table, None, None)) as connection:
        matches = play_games(connection, pupil_for, frame_limit=scenario.frame_limit)
        for pupil, _, won in islice(matches, max(games - base.games, 0)):
            yield [GameResult(float(bool(won)), bool(won), pupil.frames, won is not None, 0)]
