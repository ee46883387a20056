"""Why an agent did what it did, in the form that traces keep and the viewer shows.

Nothing is pushed: a recorder asks every few frames, so an agent that nobody records pays nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from broodcase.game.arrays import Floats, Ints


class MoveDecisions(NamedTuple):
    """The choices of the units that were steered on one frame. Each array has a row for each unit."""

    frame: int
    units: Ints  # ids
    influence: Floats  # [unit, 3, x, y]: allies, enemies and accessibility, centred on the unit, north up
    cell_px: int
    cases: Ints  # [unit, k]: the retrieved cases' places in the case base, -1 for none
    similarities: Floats  # [unit, k]
    actions: tuple[str, ...]  # their names
    headings: Floats  # [action]: radians, clockwise from east; NaN for an action that is no move
    q_values: Floats  # [unit, action]; not finite where the action was not open
    chosen: Ints


class RecalledCase(NamedTuple):
    case: int  # its place in the case base
    action: str
    distance: float
    weight: float
    generalized: str = ""  # what had to be generalized to reach it


class BuildDecision(NamedTuple):
    frame: int
    chosen: str
    recalled: Sequence[RecalledCase]  # the weightiest first


Decision = MoveDecisions | BuildDecision


@runtime_checkable
class Explains(Protocol):
    def decisions(self, since_frame: int) -> Sequence[Decision]:
        """Its latest decisions, of those made on this frame or after."""
