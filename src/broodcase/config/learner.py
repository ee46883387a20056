"""A scenario's changes to the learner and its reward. One that could have no effect is refused."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, field_validator

from broodcase.config.fields import UnitName, any_case
from broodcase.config.loading import Schema
from broodcase.config.user_parts import AnyClass, similarity_table, user_attribute, user_reward
from broodcase.errors import InputError
from broodcase.game.names import Lookup, one_of
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.fighting.scripts import ScriptName
from broodcase.navigation.paper_attributes import PAPER_ATTRIBUTES
from broodcase.navigation.partition import FIGHT_SOLVES, attributes_of
from broodcase.navigation.settings import (
    MAX_FACETS,
    Exploration,
    Facet,
    Frames,
    Perturbation,
    Rate,
    Settings,
    Share,
    Solves,
    Value,
    Weight,
)

Method = Literal["episodic", "q-learning"]

exploration_named: Lookup[Exploration] = one_of("exploration", get_args(Exploration))


def _as_weights(facet: Any) -> Any:
    """A facet may be written as attributes with commas, or as a list of them. Each then has the weight 1."""
    names = facet.split(",") if isinstance(facet, str) else facet
    return {str(name).strip(): 1 for name in names} if isinstance(names, list | tuple) else facet


FacetWeights = Annotated[dict[str, Weight], BeforeValidator(_as_weights), Field(min_length=1)]
FacetsByKind = dict[str, Annotated[tuple[FacetWeights, ...], Field(max_length=MAX_FACETS)]]
_OF_FACETS = {"facets", "more_facets", "attributes", "similarities"}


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
    type_weights: dict[UnitName, Weight] | None = None  # by default the scenario's own
    extra: AnyClass | None = None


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
    facets: FacetsByKind | None = None  # in place of the preset's for those kinds of action
    more_facets: FacetsByKind | None = None
    attributes: dict[str, AnyClass] | None = Field(default=None, max_length=MAX_FACETS)
    similarities: dict[str, AnyClass] | None = Field(default=None, max_length=MAX_FACETS)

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
    rewards: dict[str, Any] = reward.model_dump(exclude_none=True) | (
        {"extra": user_reward(reward.extra)} if reward.extra else {}
    )
    numbers = learner.model_dump(exclude_none=True, exclude={"weights", "method", *_OF_FACETS})
    settings = replace(start, reward=replace(start.reward, **rewards), **numbers)
    return _with_facets(settings, learner) if any(getattr(learner, key) for key in _OF_FACETS) else settings


def _with_facets(start: Settings, learner: LearnerChanges) -> Settings:
    """Changes that `start` has already leave it equal to itself."""
    own = {
        name: user_attribute(given, start.by_candidates) for name, given in (learner.attributes or {}).items()
    }
    for name in own.keys() & attributes_of(replace(start, user_attributes={}, similarities={})).keys():
        raise InputError(f"learner.attributes: there is an attribute {name!r} already")
    settings = replace(start, user_attributes=start.user_attributes | own)
    known = attributes_of(settings)
    attribute_named = one_of("attribute", known)
    kinds = (
        FIGHT_SOLVES
        if start.by_candidates
        else [kind for kind in get_args(Solves) if start.fights or kind != "attacks"]
    )
    kind_named = one_of("kind of action", kinds)
    replacing, adding = (
        [
            Facet(kind_named(kind), {attribute_named(name): weight for name, weight in weights.items()})
            for kind, its in (by_kind or {}).items()
            for weights in its
        ]
        for by_kind in (learner.facets, learner.more_facets)
    )
    replaced = set(map(kind_named, learner.facets or ()))
    facets = [facet for facet in start.facets if facet.solves not in replaced or facet in replacing + adding]
    facets += [facet for facet in replacing + adding if facet not in facets]
    measures = {attribute_named(name): given for name, given in (learner.similarities or {}).items()}
    for name in (own.keys() | measures.keys()) - {name for facet in facets for name in facet.weights}:
        raise InputError(f"the attribute {name!r} would have no effect: no facet names it")
    tables = {name: similarity_table(given, len(known[name].unlikeness)) for name, given in measures.items()}
    settings = replace(settings, facets=tuple(facets), similarities=start.similarities | tables)
    if not 0 < len(facets) <= MAX_FACETS or settings.fights != start.fights:
        raise InputError(f"a learner needs from 1 to {MAX_FACETS} facets, and for a fight some for attacks")
    try:
        NavigationCases(settings)
    except ValueError as error:
        raise InputError(str(error)) from None
    return settings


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
