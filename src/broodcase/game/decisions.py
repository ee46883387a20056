"""Why an agent did what it did, in the form that traces keep and the viewer shows.

Nothing is pushed: a recorder asks every few frames, so an agent that nobody records pays nothing.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import IntEnum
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
    headings: Floats  # [candidate] or [unit, candidate]: radians clockwise from east; NaN if it is no move
    targets: Ints  # [unit, candidate]: the id of the unit that it is aimed at, or -1
    values: Floats  # [unit, candidate]: -inf where the candidate was not open
    base: str  # the name of the case base
    cases: Ints  # [unit, candidate, term]: the cases behind each value, or -1 to pad
    shares: Floats  # [unit, candidate, term]: what each case added to the value; 0 to pad
    similarities: Floats  # [unit, candidate, term]: how like the unit's own situation each case is, 0 to 1
    describe: Callable[[int], CaseText]  # asked once a match for each case of a base, so numbers must last
    bonuses: Mapping[str, Floats]  # [unit, candidate] of whatever else was added, by its reason in words
    maps: Sequence[MapReading]  # only those that the cases' attributes were measured from


class RecalledCase(NamedTuple):
    """A build-order case that was in the running for a `BuildDecision`."""

    case: int  # its place in the case base
    action: str
    distance: float
    weight: float
    generalized: str = ""  # what had to be generalized to reach it
    line: str = ""  # the line of play that its game is filed under


class BuildDecision(NamedTuple):
    """The choice to make one item: `BuildDecision(frame, "Protoss_Pylon", (), "rule", "supply is short")`."""

    frame: int
    chosen: str
    recalled: Sequence[RecalledCase]  # the weightiest first
    source: str = "case"  # or "rule", "script", or a word of your own
    reason: str = ""
    number: int = -1  # by which `BuildProgress` refers to it; -1 if none will


class Fate(IntEnum):
    """How far a build decision got."""

    UNKNOWN = 0
    QUEUED = 1
    DISCARDED = 2  # taken off the queue, and never ordered
    ORDERED = 3  # one that stays so never began: the game dropped it, or its builder did not get there
    BEGUN = 4


class BuildProgress(NamedTuple):
    """News of an earlier `BuildDecision`: `BuildProgress(frame, decision.number, Fate.BEGUN)`."""

    frame: int
    number: int
    fate: Fate
    why: str = ""


class SquadDecision(NamedTuple):
    """What one squad is doing at present, and why."""

    name: str  # "defence of base 2"
    job: str  # "Defend"
    units: Collection[int]  # ids
    activity: str
    stance: str
    goal: tuple[int, int]
    reason: str
    odds: float | None = None  # the forecast against the enemies near, if there are any
    stance_values: Mapping[str, float] = {}  # what the tactical cases gave each stance, if they were asked


class Note(NamedTuple):
    """Anything else that holds at present: `Note("Army", "It waits: its odds are only 0.8.")`."""

    topic: str
    text: str


Decision = UnitDecisions | BuildDecision | BuildProgress | SquadDecision | Note


@runtime_checkable
class Explains(Protocol):
    def decisions(self, since_frame: int) -> Sequence[Decision]:
        """Its latest decisions, of those made on this frame or after; and every squad and note that holds."""
