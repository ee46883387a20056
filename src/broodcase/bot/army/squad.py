"""A squad, the job that it has, and the directive that the job gives it."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from broodcase.bot.claims import Priority
from broodcase.game.commands import Command
from broodcase.game.map import Point
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical_situation import Situation

if TYPE_CHECKING:
    from broodcase.bot.blackboard import Blackboard


class Formation(Enum):
    CLUSTER = auto()  # all make for one point
    LINE = auto()  # abreast, square to the point that they face
    ARC = auto()  # bent round the point that they face, so that all come into range together


class Activity(StrEnum):
    """What a squad is doing. It explains the directive, and tells a job which of its steps it has reached."""

    FORMING = auto()
    WAITING = auto()
    ADVANCING = auto()
    REGROUPING = auto()
    FIGHTING = auto()  # or choosing not to: it has met the enemy, and its stance comes from the cases
    CORNERED = auto()
    RAIDING = auto()
    FLEEING = auto()
    EVADING = auto()
    LOADING = auto()
    UNLOADING = auto()
    FOLLOWING = auto()
    SEARCHING = auto()
    CIRCLING = auto()
    DONE = auto()


class Directive(NamedTuple):
    """What a squad's units are to do until its next directive."""

    activity: Activity
    stance: Stance
    goal: Point  # into the enemy, the spot to hold, or the way out
    formation: Formation = Formation.CLUSTER
    facing: Point | None = None  # a line or an arc needs one
    fights: bool = True  # false: its units pass enemies by, and are not steered
    commands: tuple[Command, ...] = ()  # for single members; these come before all else
    odds: float | None = None  # the forecast against the enemies near, if there are any
    situation: Situation | None = None  # what the tactical cases were asked about, if they were
    reason: str = ""  # for the viewer, where the activity and the cases do not say enough


NO_DIRECTIVE = Directive(Activity.FORMING, Stance.HOLD, Point(0, 0))  # of a squad with no members


@dataclass(frozen=True, kw_only=True)
class Job:
    """What a squad is for: which units it takes, and where it sends them.

    A job is a plain value, which a manager may make anew on every run. Its squad lasts for as long as that
    manager keeps assigning a job of this name.

        @dataclass(frozen=True, kw_only=True)
        class Camp(Job):
            place: Point

            def recruit(self, board, squad, candidates):
                return candidates.army[:2]

            def direct(self, board, squad, units):
                return Directive(Activity.WAITING, Stance.HOLD, self.place)

        board.assign(self, [Camp(name="camp", place=Point(900, 600))])
    """

    name: str
    priority: int = Priority.USER

    def recruit(self, board: "Blackboard", squad: "Squad", candidates: Units) -> Units:
        """The squad's members from now on. `candidates` are its present ones, and all that it could take."""
        raise NotImplementedError

    def direct(self, board: "Blackboard", squad: "Squad", units: Units) -> Directive:
        """What its members are to do next. There is at least one."""
        raise NotImplementedError


@dataclass(eq=False)
class Squad:
    """Units that act together, under one job. It owns them, and lasts while they come and go."""

    job: Job
    ids: frozenset[int] = frozenset()
    directive: Directive = NO_DIRECTIVE
    since_frame: int = 0  # when the directive's activity began
    goal_frame: int = 0  # when its goal was set

    @property
    def priority(self) -> int:
        return self.job.priority

    @property
    def activity(self) -> Activity:
        return self.directive.activity

    @property
    def stance(self) -> Stance:
        return self.directive.stance

    @property
    def goal(self) -> Point:
        return self.directive.goal

    def follow(self, directive: Directive, frame: int) -> None:
        if directive.activity != self.activity:
            self.since_frame = frame
        if directive.goal != self.goal:
            self.goal_frame = frame
        self.directive = directive

    def members_first(self, units: Units) -> Units:
        """The same units with the squad's own at the front, for a job that takes only so many."""
        return units[(~units.has_id(self.ids)).argsort(kind="stable")]
