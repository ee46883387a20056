"""Why an agent did what it did, in the form that traces keep and the viewer shows.

Nothing is pushed: a recorder asks every few frames, so an agent that nobody records pays nothing.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from broodcase.game.arrays import Bools, Floats, Ints


class CaseText(NamedTuple):
    """A case of a unit's learner, in words: `CaseText("safety, pace", "safety: under 20 px; pace: fast")`."""

    facet: str  # the kind of case: what it is compared by
    contents: str  # its own level of each of those attributes


class MapReading(NamedTuple):
    """An influence map that a decision read, as its values at spots around each unit.

    The spots may lie in squares, in rings or in any other way. All three arrays are [unit, spot].
    """

    name: str  # "enemy fire, 5 to 30 frames ahead"
    dx: Floats  # px east of the unit
    dy: Floats  # px south of it
    values: Floats  # 0 or more


class UnitDecisions(NamedTuple):
    """What some units chose on one frame, and the very numbers that their learner compared.

    Each unit picks one of several candidates: a move, a target, or anything else with a label. Two rules
    hold for every open candidate, and the viewer shows both:

        values == shares.sum(axis=2) + sum(bonuses.values())
        values[unit, chosen[unit]] == values[unit].max(), unless exploring[unit]
    """

    frame: int
    units: Ints  # [unit]: ids
    chosen: Ints  # [unit]: a candidate
    exploring: Bools  # [unit]: the choice was drawn by lot, in order to learn, so it need not be the best
    labels: Sequence[str]  # [candidate]: "move", "attack", "advance". The viewer adds the heading or target
    headings: Floats  # [candidate]: radians clockwise from east, or NaN for one that is no move
    targets: Ints  # [unit, candidate]: the id of the unit that it is aimed at, or -1
    values: Floats  # [unit, candidate]: -inf where the candidate was not open
    base: str  # the name of the case base
    cases: Ints  # [unit, candidate, term]: the cases behind each value, or -1 to pad
    shares: Floats  # [unit, candidate, term]: what each case added to the value; 0 to pad
    similarities: Floats  # [unit, candidate, term]: how like the unit's own situation each case is, 0 to 1
    describe: Callable[[int], CaseText]  # asked once a match for each case of a base, so numbers must last
    bonuses: Mapping[str, Floats]  # [unit, candidate] of whatever else was added, by its reason in words
    maps: Sequence[MapReading]  # only those that the cases' attributes were measured from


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


Decision = UnitDecisions | MoveDecisions | BuildDecision


@runtime_checkable
class Explains(Protocol):
    def decisions(self, since_frame: int) -> Sequence[Decision]:
        """Its latest decisions, of those made on this frame or after."""
