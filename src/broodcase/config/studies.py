"""The `study` section of a scenario: what `broodcase study` sets beside the scenario's own learner."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator, StringConstraints, TypeAdapter, ValidationInfo

from broodcase.config.fields import CaseBasePath, NameOrFile, any_case
from broodcase.config.learner import LearnerChanges, RewardChanges
from broodcase.config.loading import Schema
from broodcase.config.managers import UserClass
from broodcase.config.user_parts import class_named, source_of
from broodcase.game.names import Preset

MAX_ENTRANTS = 50  # of each kind
_NAME_OR_FILE: TypeAdapter[str] = TypeAdapter(NameOrFile)

# A script's name, a shipped base's name, a base's file, or a user's policy.
Baseline = str | UserClass | type


def baseline_named(value: Any, info: ValidationInfo | None) -> Baseline:
    """With no `info`, a path counts from the working directory."""
    if isinstance(value, type | UserClass) or ".py:" in str(value) or str(value).endswith(".py"):
        return class_named(value, info)
    text = str(value) if isinstance(value, Path) else value
    return _NAME_OR_FILE.validate_python(text, context=info.context if info else None)


def label_of(baseline: Baseline) -> str:
    return baseline if isinstance(baseline, str) else source_of(baseline)


class Variant(Schema):
    """One learner of a study. Its `learner` and `reward` are laid over the scenario's own."""

    preset: Annotated[Preset, any_case(Preset)] | None = None
    start: CaseBasePath | None = Field(default=None, alias="from")
    learner: LearnerChanges = LearnerChanges()
    reward: RewardChanges = RewardChanges()


class StudyPlan(Schema):
    """The variants of the learner, by name, and the baselines. None stands for the usual baselines."""

    variants: dict[Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f]{1,100}$")], Variant] = Field(
        default={}, max_length=MAX_ENTRANTS
    )
    baselines: (
        tuple[Annotated[Baseline, PlainValidator(baseline_named), PlainSerializer(label_of)], ...] | None
    ) = Field(default=None, max_length=MAX_ENTRANTS)
