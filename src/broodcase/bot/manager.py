"""What every manager has in common."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from broodcase.bot.claims import Priority
from broodcase.bot.feed import Feed
from broodcase.config.bot import BotConfig
from broodcase.game.decisions import Decision

if TYPE_CHECKING:
    from broodcase.bot.blackboard import Blackboard

ONLY_ON_NEWS = 10**9  # the period of a manager that runs when the feed that it follows has a new entry


class Manager:
    """One responsibility of the bot. Managers never call each other: they meet on the blackboard.

    A subclass needs only `run`. It is made with no arguments, once for each match:

        class StopIdlers(Manager):
            period_frames = 24

            def run(self, board):
                for worker in board.frame.mine.workers.idle.id.tolist():
                    board.commander.give(commands.move(worker, *board.intel.home.centre))
    """

    period_frames = 12
    phase_frames = 0  # it runs on frame 0, then whenever frame % period_frames == phase_frames
    priority: int = Priority.USER  # at which it claims and orders units
    can_wait = False  # whether a frame that is over its time budget may put it off

    def configure(self, config: BotConfig) -> None:
        """Called before the match. Read files here, so that a bad one is refused before play begins."""

    def start(self, board: "Blackboard") -> None:
        """Called on the first frame, before any manager runs."""

    def follows(self, board: "Blackboard") -> Feed[Any] | None:
        """A feed whose unread entries make this manager run at once, whatever its period."""
        return None

    def run(self, board: "Blackboard") -> None:
        raise NotImplementedError

    def finish(self, board: "Blackboard", won: bool | None) -> None:
        """The match is over: the place to keep what was learned. `won` is None if it is undecided."""

    def decisions(self, since_frame: int) -> Sequence[Decision]:
        """Its latest retrievals, for whoever records or draws the match."""
        return ()

    def summary(self) -> dict[str, Any]:
        """This manager's keys in the match summary."""
        return {}
