"""Everything that defines a learner. A case base keeps the settings that made it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import Field

from broodcase.game.arrays import Floats
from broodcase.game.names import unit_named
from broodcase.game.tables import weight_by_type
from broodcase.navigation.user_parts import UserAttribute, UserPart

Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, le=1e6)]
Value = Annotated[float, Field(ge=-1e6, le=1e6)]
Rate = Annotated[float, Field(ge=1e-9, le=1)]
Frames = Annotated[int, Field(ge=1, le=1000)]
Perturbation = Annotated[float, Field(ge=0, le=5)]
Visits = Annotated[int, Field(ge=0, le=10**6)]
Exploration = Literal["epsilon-greedy", "softmax", "r-max"]
Skill = Literal["fighting", "navigating", "avoiding"]

# What the cases of a facet hold a value for: the situation as a whole, the one move that the description
# is turned to face, each of the moves, or each of the attacks.
Solves = Literal["situation", "faced move", "moves", "attacks"]
MAX_FACETS = 128
ATTACKS = ("advance", "attack nearest", "focus fire")
ADVANCE, NEAREST, FOCUS = range(len(ATTACKS))


@dataclass(frozen=True)
class Facet:
    """One way to compare cases, by a few weighted attributes: `Facet("attacks", {"cooldown": 1})`."""

    solves: str  # one of `Solves`, or in a fighting base one of `partition.FIGHT_SOLVES`
    weights: Annotated[dict[str, Weight], Field(min_length=1)]


@dataclass(frozen=True)
class Reward:
    """The weights of one unit's reward. Hit points include shields."""

    damage_taken: Weight = 0  # a cost, per hit point
    damage_dealt: Weight = 0
    death: Weight = 0  # dying hurts like losing this share of full health again
    kill: Weight = 0  # the same, for the victim of a kill
    frailty: Share = 0  # health counts as its share to the power 1 - frailty: the last points are worth most
    progress: Weight = 0  # per pixel nearer to the goal
    time: Weight = 0  # a cost, per frame
    exposure: Weight = 0  # a cost, per frame and unit of enemy influence at the unit's own position
    hesitation: Weight = 0  # a cost, per frame of moving with a ready weapon when told to engage
    caution: Weight = 1  # how many times its costs count against an enemy that it far outranges
    team: Weight = 0  # the share that a unit gets of its allies' mean reward for damage
    type_weights: dict[str, Weight] = field(default_factory=dict)  # by BWAPI's name: a factor on its damage
    extra: UserPart | None = None  # a user's own reward for each game, which is added to the rest

    def weight_by_type(self) -> Floats:
        return weight_by_type({unit_named(name): weight for name, weight in self.type_weights.items()})


@dataclass(frozen=True)
class Settings:
    """All that defines a learner: how cases are compared, the reward, the moves, the rates and exploration.

    `presets` has the shipped ones. Change one with `dataclasses.replace(presets.stepwise(), rate=0.01)`.
    """

    facets: Annotated[tuple[Facet, ...], Field(min_length=1, max_length=MAX_FACETS)]
    reward: Reward

    directions: Literal[4, 8, 16] = 16
    period_frames: Frames = 3  # between decisions
    step_px: Weight = 0  # a move lasts until the unit has gone this far; 0 to decide again every period
    sight_px: Annotated[int, Field(ge=32, le=1024)] = 288

    threshold: Share = 1  # a description less similar than this to its nearest case becomes a case
    retention: Share = 0.1  # the chance that a step is considered for that
    warm_start: bool = True  # a new case takes its neighbour's values; otherwise it starts at zero
    advance_value: Value = 0  # what advancing starts out worth, so that early fights are fought
    max_cases: Annotated[int, Field(ge=64, le=1_000_000)] = 100_000

    discount: Share = 0.95
    discount_frames: Annotated[int, Field(ge=0)] = 3  # what the discount is per; 0 for per decision
    trace: Share = 0.8  # lambda
    rate: Rate = 0.001  # alpha, for the values of actions
    situation_rate: Rate = 0.02
    final_rate_share: Share = 0.1  # the rates decay to this share of themselves
    settling_visits: Visits = 0  # a value's rate falls with the root of its visits past these; 0 for never
    batch_steps: Annotated[int, Field(ge=1, le=100_000)] = 8192  # stored steps that are learned from at once
    replays: Annotated[int, Field(ge=1, le=100)] = 1  # passes over each batch
    blocked_value: Value | None = None  # what choosing a blocked move teaches; None to never offer one

    exploration: Exploration = "softmax"
    epsilon: tuple[Share, Share] = (0.9, 0)  # at the start of training and at its end
    temperature: tuple[Weight, Weight] = (1, 0.3)
    known_visits: Visits = 5  # for R-max, an action tried less often than this is worth `optimism`
    optimism: Value = 50

    # Only for a fighting base.
    teachers: tuple[str, ...] = ()  # the scripts whose choices an empty base first imitates
    imitation_decisions: Annotated[int, Field(ge=0)] = 0  # of theirs that it learns from
    # The standard deviation of what is added to a candidate's value, at the start of training and at its end.
    perturbation: tuple[Perturbation, Perturbation] = (0, 0)

    # A user's own, by the attribute's name. A similarity is a table of [level][level].
    user_attributes: dict[str, UserAttribute] = field(default_factory=dict)
    similarities: dict[str, tuple[tuple[Share, ...], ...]] = field(default_factory=dict)

    @cached_property
    def by_candidates(self) -> bool:
        """Whether this is a fighting base, whose cases value the candidates of a `CaseFighter`."""
        return any(facet.solves not in get_args(Solves) for facet in self.facets)

    @cached_property
    def fights(self) -> bool:
        return self.by_candidates or any(facet.solves == "attacks" for facet in self.facets)

    @property
    def actions(self) -> tuple[str, ...]:
        """Their names: the moves, clockwise from east, and then any attacks."""
        moves = tuple(f"move {360 * step / self.directions:g}" for step in range(self.directions))
        return moves + ATTACKS * self.fights
