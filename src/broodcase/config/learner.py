"""A scenario's changes to the learner and its reward. One that could have no effect is refused."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal, get_args

from pydantic import Field, field_validator

from broodcase.config.fields import any_case
from broodcase.config.loading import Schema
from broodcase.errors import InputError
from broodcase.game.names import Lookup, one_of
from broodcase.navigation.fighting.scripts import ScriptName
from broodcase.navigation.paper_attributes import PAPER_ATTRIBUTES
from broodcase.navigation.settings import (
    Exploration,
    Frames,
    Perturbation,
    Rate,
    Settings,
    Share,
    Value,
    Weight,
)

Method = Literal["episodic", "q-learning"]

exploration_named: Lookup[Exploration] = one_of("exploration", get_args(Exploration))


class RewardChanges(Schema):
    """The `reward` section of a scenario. `navigation.settings.Reward` says what each key means."""

    damage_taken: Weight | None = None
    damage_dealt: Weight | None = None
    death: Weight | None = None
    kill: Weight | None = None
    frailty: Share | None = None
    progress: Weight | None = None
    time: Weight | None = None
    exposure: Weight | None = None
    hesitation: Weight | None = None
    caution: Weight | None = None
    team: Weight | None = None


class LearnerChanges(Schema):
    """The `learner` section of a scenario. `navigation.settings.Settings` says what each key means."""

    method: Annotated[Method, any_case(Method)] | None = None  # for a fight; see `method_for`
    teachers: tuple[Annotated[ScriptName, any_case(ScriptName)], ...] | None = Field(
        default=None, max_length=16
    )
    perturbation: tuple[Perturbation, Perturbation] | None = None
    exploration: Annotated[Exploration, any_case(Exploration)] | None = None
    epsilon: tuple[Share, Share] | None = None
    temperature: tuple[Weight, Weight] | None = None
    threshold: Share | None = None
    max_cases: int | None = Field(default=None, ge=64, le=1_000_000)
    discount: Share | None = None
    trace: Share | None = None
    rate: Rate | None = None
    replays: int | None = Field(default=None, ge=1, le=100)
    batch_steps: int | None = Field(default=None, ge=1, le=100_000)
    advance_value: Value | None = None
    period_frames: Frames | None = None
    weights: dict[str, Weight] | None = None  # for the paper's learner, of its six attributes

    @field_validator("weights")
    @classmethod
    def _name_attributes(cls, weights: dict[str, float] | None) -> dict[str, float] | None:
        if weights is None:
            return None
        if not any(weights.values()):
            raise ValueError("give some attribute a weight")
        named = one_of("attribute", PAPER_ATTRIBUTES)
        return {named(name): weight for name, weight in weights.items()}


def method_for(reward: RewardChanges, learner: LearnerChanges, exploration: Exploration | None) -> Method:
    """How a new base learns a fight: episodically, unless a key is set that only Q-learning reads."""
    needs_q_learning = any(_only_for_q_learning(reward, learner, exploration))
    return learner.method or ("q-learning" if needs_q_learning else "episodic")


def _only_for_q_learning(
    reward: RewardChanges, learner: LearnerChanges, exploration: Exploration | None
) -> Iterator[str]:
    for key in "frailty", "exposure", "hesitation", "caution", "team":
        if getattr(reward, key) is not None:
            yield f"reward.{key}"
    for key in "epsilon", "temperature", "discount", "trace", "replays", "batch_steps", "advance_value":
        if getattr(learner, key) is not None:
            yield f"learner.{key}"
    if (exploration := exploration or learner.exploration) is not None:
        yield f"exploration: {exploration}"


def changed(start: Settings, reward: RewardChanges, learner: LearnerChanges) -> Settings:
    """`start` with a scenario's changes."""
    return replace(
        start,
        reward=replace(start.reward, **reward.model_dump(exclude_none=True)),
        **learner.model_dump(exclude_none=True, exclude={"weights", "method"}),
    )


def check_effect(
    settings: Settings, reward: RewardChanges, learner: LearnerChanges, exploration: Exploration | None = None
) -> None:
    """Refuse a change that `settings` would never read, even with the `exploration` of the command line."""
    for key, reason in _ineffective(settings, reward, learner, exploration):
        raise InputError(f"{key} would have no effect: {reason}")


def _ineffective(
    settings: Settings, reward: RewardChanges, learner: LearnerChanges, exploration: Exploration | None
) -> Iterator[tuple[str, str]]:
    """Each key that is set but that this learner would never read, and the reason."""
    explorations = {settings.exploration, exploration}
    method = "episodic" if settings.by_candidates else "q-learning"
    if learner.method not in (None, method):
        yield "learner.method", f"this base learns by {method}, and only a new one for a fight has the choice"
    if settings.by_candidates:
        for key in _only_for_q_learning(reward, learner, exploration):
            yield key, "only a new base with `learner: {method: q-learning}` takes it"
    else:
        for key in "teachers", "perturbation":
            if getattr(learner, key) is not None:
                yield f"learner.{key}", "only the episodic learner, for fights, takes it"
    if learner.weights and [facet.weights for facet in settings.facets] != [learner.weights]:
        yield "learner.weights", "only a new base with `--preset paper` takes them"
    if learner.epsilon and "epsilon-greedy" not in explorations:
        yield "learner.epsilon", "it needs `exploration: epsilon-greedy`"
    if learner.temperature and "softmax" not in explorations:
        yield "learner.temperature", "it needs `exploration: softmax`"
    if learner.trace and settings.batch_steps == 1:
        yield "learner.trace", "it needs `batch_steps` above 1"
    if not settings.fights:
        if learner.advance_value:
            yield "learner.advance_value", "this learner has no attacks"
        for key in "damage_dealt", "kill", "hesitation":
            if getattr(reward, key):
                yield f"reward.{key}", "this learner has no attacks"
    earned = settings.reward
    if reward.death and not earned.damage_taken:
        yield "reward.death", "it counts as damage taken, and `damage_taken` is 0"
    if reward.kill and not earned.damage_dealt:
        yield "reward.kill", "it counts as damage dealt, and `damage_dealt` is 0"
    for key in "frailty", "team":
        if getattr(reward, key) and not (earned.damage_taken or earned.damage_dealt):
            yield f"reward.{key}", "`damage_taken` and `damage_dealt` are both 0"
