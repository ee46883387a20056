"""Scripted builds: the opponents, and the players whose wins become cases."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from broodcase.config.fields import ItemName, NameOrFile, RaceName, any_case
from broodcase.config.loading import SHIPPED, Schema, load, locate, shipped_names
from broodcase.errors import InputError, blaming
from broodcase.game.ids import Race

Pool = Literal["training", "validation"]
Count = Annotated[int, Field(ge=1, le=200, strict=True)]
Counts = dict[ItemName, Count]
_ONE_OR_MANY = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class Step(Schema):
    """Have `up_to` of an item, whenever all the conditions hold."""

    make: ItemName
    up_to: Count = 1
    at: Annotated[int, Field(ge=0, le=200)] = 0  # supply in use, as on screen
    having: Counts = Field({})  # own things, counting those on the way
    seen: Counts = Field({})  # any one of these, of the enemy's, seen or inferred
    unless_seen: Counts = Field({})
    against: Annotated[tuple[RaceName, ...], _ONE_OR_MANY] = ()  # the enemy is, or may be, of such a race
    bank: Annotated[int, Field(ge=0)] = 0  # minerals in hand


def _of_own_race(step: Step, info: ValidationInfo) -> Step:
    race: Race | None = info.data.get("race")
    for item in (step.make, *step.having):
        if race is not None and item.race != race:
            raise ValueError(f"{race.name} cannot make {item.name}")
    if step.make.kind != "unit" and step.up_to > 1:
        raise ValueError(f"{step.make.name} is researched once; name a later level as in Zerg_Carapace_2")
    return step


class Build(Schema):
    """Earlier steps come first when money is short. A step that is met again after a loss is redone."""

    race: RaceName
    pool: Annotated[Pool, any_case(Pool)] | None = None
    attack_supply: Count | None = None  # a timing attack, at this much army; else tactics judges
    steps: tuple[Annotated[Step, AfterValidator(_of_own_race)], ...] = ()
    then: NameOrFile | None = None  # a build, shipped or beside this file, whose own steps follow these
    then_at: Annotated[int, Field(ge=0, le=200)] = 0  # the supply from which they count

    @field_validator("steps", mode="before")
    @classmethod
    def _bare_names_are_steps(cls, steps: Any) -> Any:
        if not isinstance(steps, list):
            return steps
        return [{"make": step} if isinstance(step, str) else step for step in steps]


def load_build(name_or_path: str | Path) -> Build:
    """A shipped build or a user's, with the steps of its `then` added."""
    path = locate("build", "builds", name_or_path)
    build = _read(path)
    if build.then is None:
        return build
    with blaming(f"{path}: then"):
        sequel = _read(locate("build", "builds", build.then))
        if sequel.race != build.race:
            raise InputError(f"{build.then} is a {sequel.race.name} build")
        if sequel.then is not None:
            raise InputError(f"{build.then} has a `then` of its own")
    later = (step.model_copy(update={"at": max(step.at, build.then_at)}) for step in sequel.steps)
    return build.model_copy(update={"steps": (*build.steps, *later)})


def builds_in(pool: Pool) -> list[str]:
    """The names of the shipped builds of a pool."""
    return [name for name in shipped_names("builds") if load_build(name).pool == pool]


def _read(path: Path) -> Build:
    return _read_shipped(path) if path.is_relative_to(SHIPPED) else load(path, Build)


@cache
def _read_shipped(path: Path) -> Build:
    return load(path, Build)
