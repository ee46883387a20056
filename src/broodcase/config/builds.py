"""Scripted builds: the opponents, and the players whose wins become cases."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from broodcase.builds.item_counts import IS_FIGHTER_ITEM, after, starting, yield_of
from broodcase.config.fields import ItemName, NameOrFile, RaceName, WhereName, any_case
from broodcase.config.loading import SHIPPED, Schema, load, locate, shipped_names
from broodcase.config.micro import MicroPolicy
from broodcase.errors import InputError, blaming
from broodcase.game.ids import Race
from broodcase.game.items import UPGRADE_ITEMS, Item
from broodcase.game.places import Where
from broodcase.game.tables import UNITS

Pool = Literal["training", "validation", "recorded"]
MAX_COUNT, MAX_STEPS, MAX_SHARE = 200, 500, 0.9
Count = Annotated[int, Field(ge=1, le=MAX_COUNT)]
Counts = dict[ItemName, Count]
_ONE_OR_MANY = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class BuildStep(Schema):
    """One line of a build: keep `up_to` of an item, whenever all the conditions hold.

    Without `up_to` it makes one more, and `Build` works out the count that this comes to. With a `share`
    it makes only so many as keeps them at that share of the army.
    """

    make: ItemName
    up_to: Count = Field(default=0, validate_default=False)
    share: Annotated[float, Field(ge=0, le=MAX_SHARE)] = 0  # of the army's supply
    at: Annotated[int, Field(ge=0, le=200)] = 0  # supply in use, as on screen
    having: Counts = Field({})  # own things, counting those on the way
    seen: Counts = Field({})  # any one of these, of the enemy's, seen or inferred
    unless_seen: Counts = Field({})
    against: Annotated[tuple[RaceName, ...], _ONE_OR_MANY] = ()  # the enemy is, or may be, of such a race
    bank: Annotated[int, Field(ge=0)] = 0  # minerals in hand
    where: WhereName = Where.NOT_SAID  # for those that this step orders; `up_to` still counts them all

    @field_validator("where")
    @classmethod
    def _can_go_there(cls, where: Where, info: ValidationInfo) -> Where:
        if not where or (item := info.data.get("make")) is None:
            return where
        if not item.is_placed:
            instead = f"; say where its {item.maker.name} goes" if item.is_building else ""
            raise ValueError(f"{item.name} is not placed by a worker, so it takes no `where`{instead}")
        if UNITS.is_refinery[item.type] and where not in (Where.MAIN, Where.NATURAL):
            raise ValueError(f"{item.name} stands on a geyser, in the main or the natural")
        return where

    @field_validator("share")
    @classmethod
    def _is_of_the_army(cls, share: float, info: ValidationInfo) -> float:
        if share and (item := info.data.get("make")) and not IS_FIGHTER_ITEM[item.index]:
            raise ValueError(f"{item.name} is no part of an army, so it takes no `share`")
        return share

    @field_validator("seen", "unless_seen")
    @classmethod
    def _can_be_seen(cls, counts: dict[Item, int]) -> dict[Item, int]:
        for item in counts:
            if item.kind != "unit":
                raise ValueError(f"the enemy's research is not tracked; name a unit, not {item.name}")
        return counts

    def implies(self, other: "BuildStep") -> bool:
        """Whether the other step's conditions are sure to hold when this one's do."""
        return (
            not other.share
            and other.at <= self.at
            and other.bank <= self.bank
            and all(count <= self.having.get(item, 0) for item, count in other.having.items())
            and other.seen in ({}, self.seen)
            and other.unless_seen in ({}, self.unless_seen)
            and other.against in ((), self.against)
        )


def _of_own_race(step: BuildStep, info: ValidationInfo) -> BuildStep:
    race: Race | None = info.data.get("race")
    for item in (step.make, *step.having):
        if race is not None and item.race != race:
            raise ValueError(f"{race.name} cannot make {item.name}")
    if step.make.kind != "unit" and step.up_to > 1:
        raise ValueError(f"{step.make.name} is researched once; name a later level as in Zerg_Carapace_2")
    return step


def _one_more(step: BuildStep, earlier: list[BuildStep]) -> BuildStep:
    """The step, aimed at one more than the start and the earlier steps leave, or at the next level."""
    if step.share:
        return step.model_copy(update={"up_to": MAX_COUNT})
    item, counts = step.make, starting(step.make.race)
    for other in filter(step.implies, earlier):
        while counts[other.make.index] < other.up_to:
            counts = after(counts, other.make)
    if item.kind == "unit":
        return step.model_copy(update={"up_to": min(int(counts[item.index]) + yield_of(item), MAX_COUNT)})
    while item.kind == "upgrade" and counts[item.index] and (item.type, item.level + 1) in UPGRADE_ITEMS:
        item = UPGRADE_ITEMS[item.type, item.level + 1]
    return step.model_copy(update={"make": item, "up_to": 1})


class Build(Schema):
    """A scripted build order, as docs/build-orders.md describes it. `load_build` reads one from a file.

    Earlier steps come first when money is short, and what is lost is made again.

    >>> build = Build.model_validate({"race": "protoss", "steps": ["probe", "probe", "gateway"]})
    >>> [(step.make.name, step.up_to) for step in build.steps]
    [('Protoss_Probe', 5), ('Protoss_Probe', 6), ('Protoss_Gateway', 1)]
    """

    race: RaceName
    pool: Annotated[Pool, any_case(Pool)] | None = None
    against: Annotated[tuple[RaceName, ...], _ONE_OR_MANY] = ()  # the races that it is meant for; else all
    opponent_micro: Annotated[MicroPolicy, any_case(MicroPolicy)] = "attack-move"  # its micro as an opponent
    attack_supply: Count | None = None  # a timing attack, at this much army; else tactics judges
    ready_supply: Count | None = None  # tactics may attack from this much army on, if it judges the odds good
    harassers: Annotated[int, Field(ge=0, le=MAX_COUNT)] = 0  # units that raid the enemy's workers
    steps: tuple[Annotated[BuildStep, AfterValidator(_of_own_race)], ...] = Field((), max_length=MAX_STEPS)
    then: NameOrFile | None = None  # a build, shipped or beside this file, whose own steps follow these
    then_at: Annotated[int, Field(ge=0, le=200)] = 0  # the supply from which they count

    @field_validator("steps", mode="before")
    @classmethod
    def _bare_names_are_steps(cls, steps: Any) -> Any:
        if not isinstance(steps, list):
            return steps
        return [{"make": step} if isinstance(step, str) else step for step in steps]

    @field_validator("steps")
    @classmethod
    def _count_repeats(cls, steps: tuple[BuildStep, ...]) -> tuple[BuildStep, ...]:
        counted: list[BuildStep] = []
        for step in steps:
            counted.append(step if step.up_to else _one_more(step, counted))
        return tuple(counted)

    @model_validator(mode="after")
    def _then_at_has_a_then(self) -> Self:
        if self.then_at and self.then is None:
            raise ValueError("`then_at` does nothing without `then`")
        return self

    def is_meant_for(self, enemy_race: Race) -> bool:
        """Whether this build is one to choose against an enemy of that race."""
        return not self.against or enemy_race in self.against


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


def whole_build(name_or_path: str | Path) -> Build:
    """A build that needs no other file: it has the steps of its `then`, and no longer names it."""
    return load_build(name_or_path).model_copy(update={"then": None, "then_at": 0})


def as_yaml(build: Build) -> bytes:
    """The contents of a file for this build."""
    document = build.model_dump(mode="json", exclude_defaults=True)
    return yaml.safe_dump(document, default_flow_style=None, sort_keys=False).encode()


def builds_in(pool: Pool) -> list[str]:
    """The names of the shipped builds of a pool."""
    return [name for name in shipped_names("builds") if load_build(name).pool == pool]


def _read(path: Path) -> Build:
    return _read_shipped(path) if path.is_relative_to(SHIPPED) else load(path, Build)


@cache
def _read_shipped(path: Path) -> Build:
    return load(path, Build)
