"""What every manager has in common."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from broodcase.game.decisions import Decision

if TYPE_CHECKING:
    from broodcase.bot.blackboard import Blackboard


class Manager:
    """One responsibility of the bot. Managers never call each other: they meet on the blackboard."""

    period_frames = 12
    phase_frames = 0  # it runs on frame 0, then whenever frame % period_frames == phase_frames
    can_wait = False  # whether a frame that is over its time budget may put it off

    def start(self, board: "Blackboard") -> None:
        """Called on the first frame, before any manager runs."""

    def run(self, board: "Blackboard") -> None:
        raise NotImplementedError

    def finish(self, board: "Blackboard", won: bool | None) -> None:
        """The match is over: the place to keep what was learned."""

    def decisions(self, since_frame: int) -> Sequence[Decision]:
        """Its latest retrievals, for whoever records or draws the match."""
        return ()

    def summary(self) -> dict[str, Any]:
        """This manager's keys in the match summary."""
        return {}
