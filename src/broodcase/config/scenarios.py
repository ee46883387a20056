"""Training scenarios written in YAML. docs/training.md describes the format."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, field_validator, model_validator

from broodcase.config.fields import FilePath, ItemName, UnitName, any_case
from broodcase.config.learner import LearnerChanges, RewardChanges, changed, check_effect, method_for
from broodcase.config.loading import Schema, load, locate
from broodcase.config.maps import MapConfig, MapOrName
from broodcase.config.studies import StudyPlan, Variant
from broodcase.config.user_parts import user_attribute
from broodcase.errors import InputError
from broodcase.game.arrays import Floats
from broodcase.game.items import Item
from broodcase.game.map import TILE_PX
from broodcase.game.names import Lookup, Preset
from broodcase.game.tables import CAN_USE, UNITS, crew_size, weight_by_type
from broodcase.navigation import presets
from broodcase.navigation.fighting.preset import fighting
from broodcase.navigation.fighting.scripts import ScriptName
from broodcase.navigation.settings import Exploration, Settings, Skill, Weight
from broodcase.navigation.stance import Stance
from broodcase.navigation.user_parts import UserAttribute

Behaviour = Literal["hold", "prowl", "chase", "attack-move", "attack-weakest", "mine", ScriptName]
Score = Literal["targets", "survival", "margin"]
Arrangement = Literal["lines", "scattered"]
CoverName = Literal["none", "burrowed", "cloaked"]
Scripted = Literal["both", "enemies"]
Pixels = Annotated[int, Field(ge=0, le=8192)]
# A fight is trained for this many games by default, or for fewer if that makes more than this many units.
_FIGHT_GAMES, _FIGHT_UNIT_GAMES = 12_000, 240_000
MAX_UNITS = 100  # on a side

_stance_named = Lookup("stance", {stance.name.lower(): stance for stance in Stance})
StanceName = Annotated[
    Stance,
    PlainValidator(lambda v: v if isinstance(v, Stance) else _stance_named(str(v))),
    PlainSerializer(lambda stance: stance.name.lower()),
]


def _as_range(value: Any) -> Any:
    if not isinstance(value, list | tuple):
        return value, value
    if len(value) == 2 and all(isinstance(end, int) for end in value) and value[0] > value[1]:
        raise ValueError("a range is [least, most]")
    return value


Count = Annotated[int, Field(ge=0, le=MAX_UNITS)]
CountRange = Annotated[tuple[Count, Count], BeforeValidator(_as_range)]
PixelRange = Annotated[tuple[Pixels, Pixels], BeforeValidator(_as_range)]


class Group(Schema):
    """Some units of one type. Each game draws their number from `count`, and the layout places them.

    With `at_px` it is one unit, which always starts there.
    """

    type: UnitName
    count: CountRange = (1, 1)
    at_px: tuple[Pixels, Pixels] | None = None
    hp_percent: int = Field(default=100, ge=1, le=100)
    energy: int | None = Field(default=None, ge=0, le=250)  # by default that of a new unit
    ammo: int | None = Field(default=None, ge=0, le=10)  # by default a full load
    cover: Annotated[CoverName, any_case(CoverName)] = "none"

    @model_validator(mode="after")
    def _one_to_a_place(self) -> Self:
        if self.at_px and self.count != (1, 1):
            raise ValueError("`at_px` places one unit, so it takes no `count`")
        return self


class EnemyGroup(Group):
    """A group that a script steers."""

    behaviour: Annotated[Behaviour, any_case(Behaviour)] = "attack-move"
    gap_px: Pixels = 64  # when scattered, from the enemies placed before


class Forces(Schema):
    """The two sides of a game, with their upgrades and technologies."""

    own: tuple[Group, ...] = Field(min_length=1)
    enemies: tuple[EnemyGroup, ...] = ()
    own_upgrades: tuple[ItemName, ...] = ()
    enemy_upgrades: tuple[ItemName, ...] = ()
    stances: tuple[StanceName, ...] = Field(
        default=(), max_length=100
    )  # one is drawn; by default the scenario's
    weight: float = Field(default=1, gt=0, le=1000)

    @field_validator("own_upgrades", "enemy_upgrades")
    @classmethod
    def _are_upgrades(cls, items: tuple[Item, ...]) -> tuple[Item, ...]:
        for item in items:
            if item.kind == "unit":
                raise ValueError(f"{item.name} is not an upgrade or a technology")
        return items

    @model_validator(mode="after")
    def _can_be_fielded(self) -> Self:
        for groups in (self.own, self.enemies):
            if groups and not any(group.count[0] for group in groups):
                raise ValueError("a side needs a group whose count is at least 1")
            if most_units(groups) > MAX_UNITS:
                raise ValueError(f"a side has at most {MAX_UNITS} units")
        for groups, upgrades in (self.own, self.own_upgrades), (self.enemies, self.enemy_upgrades):
            for item in upgrades:
                if not any(UNITS.race[group.type] == item.race for group in groups):
                    raise ValueError(
                        f"{item.name} would have no effect: that side has no {item.race.name} unit"
                    )
                if item.kind == "tech" and not any(CAN_USE[group.type, item.type] for group in groups):
                    raise ValueError(f"{item.name} would have no effect: no unit of that side can use it")
        for group in self.own:
            if UNITS.is_building[group.type] or not UNITS.top_speed[group.type]:
                raise ValueError(f"{group.type.name} cannot move, so it cannot be steered")
        has_depot = any(UNITS.is_depot[group.type] and group.count[0] for group in self.enemies)
        for group in self.enemies:
            if group.behaviour == "mine" and not (UNITS.is_worker[group.type] and has_depot):
                raise ValueError("`behaviour: mine` is for workers, on a side with a nexus or another depot")
        if any((group.at_px is not None) != self.are_placed for group in self.own + self.enemies):
            raise ValueError("give `at_px` to all of the units, or to none")
        return self

    @property
    def upgrades(self) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
        """By player."""
        return self.own_upgrades, self.enemy_upgrades

    @property
    def are_placed(self) -> bool:
        """Whether each unit has a place of its own, so that the layout is not used."""
        return self.own[0].at_px is not None


class Layout(Schema):
    """Where the two sides stand when a game starts."""

    shape: Annotated[Arrangement, any_case(Arrangement)] = "lines"
    own_at_px: tuple[Pixels, Pixels] | None = None  # by default anywhere
    enemies_at_px: tuple[Pixels, Pixels] | None = None  # for lines; by default on any bearing
    distance_px: PixelRange = (320, 320)  # between the lines; the least for scattered enemies
    spacing_px: int = Field(default=48, ge=16, le=256)
    line_length: int = Field(default=8, ge=1, le=MAX_UNITS)  # further units stand in lines behind


class Targets(Schema):
    """The random spots that the own units are to reach, one after another."""

    distance_px: PixelRange = (256, 640)
    radius_px: int = Field(default=32, ge=8, le=1024)
    edge_gap_px: Pixels = 64
    guard_gap_px: Pixels = 208  # from enemies that hold position


class Scenario(Schema):
    """A small game to learn and be scored on: a map, the forces, where they start, and what counts.

    >>> scenario = load_scenario("vulture-v-3-zealots")  # a shipped name, or a YAML file
    >>> scenario.fights, scenario.settings().period_frames
    (True, 6)
    """

    name: str = Field(default="", max_length=255)  # by default its file's
    description: str = Field(default="", max_length=1000)
    map: MapOrName = MapConfig.model_validate({})
    game_data: FilePath | None = None  # the folder with the tilesets for an .scm or .scx map
    border_px: Pixels = 0  # nobody starts, or is ordered, this near to the edge of the map
    forces: tuple[Forces, ...] = Field(min_length=1, max_length=200)  # one is drawn for each game
    layout: Layout = Layout()
    targets: Targets | None = None
    score: Annotated[Score, any_case(Score)] = "margin"
    type_weights: dict[UnitName, Weight] = Field(default={}, max_length=100)  # in a margin; by default 1
    scripted_abilities: Annotated[Scripted, any_case(Scripted)] = "both"
    frame_limit: int = Field(default=3000, ge=1, le=100_000)
    latency_frames: int = Field(default=3, ge=0, le=12)
    training_games: int = Field(default=1000, ge=1, le=10_000_000)
    paper_games: int | None = Field(
        default=None, ge=1, le=10_000_000
    )  # for the paper's learner, if different
    reward: RewardChanges = RewardChanges()
    learner: LearnerChanges = LearnerChanges()
    study: StudyPlan = StudyPlan()

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if (self.score == "targets") != (self.targets is not None):
            raise ValueError("`score: targets` and a `targets` section go together")
        if self.fights and not all(forces.enemies for forces in self.forces):
            raise ValueError("`score: margin` needs enemies in all the forces")
        for groups in (side for forces in self.forces for side in (forces.own, forces.enemies) if side):
            if not any(group.count[0] and self.type_weights.get(group.type, 1) for group in groups):
                raise ValueError("type_weights: each side always needs a unit with a weight above 0")
        if isinstance(self.map, MapConfig):  # any other is checked when it has been read
            self.check_room(self.map.size)
        return self

    def check_room(self, size_tiles: tuple[int, int]) -> None:
        """Refuse a border or a position that does not fit on a map of this size."""
        size_px = [tiles * TILE_PX for tiles in size_tiles]
        inset_px = self.border_px + (self.targets.edge_gap_px if self.targets else 0)
        if min(size_px) - 2 * inset_px < 2 * TILE_PX:
            raise InputError("the border leaves no room on the map")
        places = [group.at_px for forces in self.forces for group in forces.own + forces.enemies]
        for point in filter(None, (self.layout.own_at_px, self.layout.enemies_at_px, *places)):
            if not all(
                self.border_px <= at < size - self.border_px for at, size in zip(point, size_px, strict=True)
            ):
                raise InputError(f"the position {list(point)} is off the map or in its border")

    @model_validator(mode="after")
    def _every_key_has_an_effect(self) -> Self:
        for key, reason in self._ineffective():
            raise ValueError(f"{key} would have no effect: {reason}")
        return self

    def _ineffective(self) -> Iterator[tuple[str, str]]:
        """Each key that is set but that these games would never read, and the reason."""
        layout, reward = self.layout, self.reward
        enemies = [group for forces in self.forces for group in forces.enemies]
        if layout != Layout() and all(forces.are_placed for forces in self.forces):
            yield "layout", "every unit has a place of its own"
        if self.game_data and isinstance(self.map, MapConfig):
            yield "game_data", "the map is not an .scm or .scx file"
        if layout.shape == "scattered":
            if layout.enemies_at_px:
                yield "layout.enemies_at_px", "scattered enemies stand anywhere"
            if len(set(layout.distance_px)) > 1:
                yield "the end of layout.distance_px", "scattered enemies have only a least distance"
        else:
            if any(_is_changed(group, "gap_px") for group in enemies):
                yield "gap_px", "it needs `layout: {shape: scattered}`"
            if layout.enemies_at_px and _is_changed(layout, "distance_px"):
                yield "layout.distance_px", "`enemies_at_px` says where the enemies stand"
        guards = any(group.behaviour == "hold" for group in enemies)
        if self.targets and _is_changed(self.targets, "guard_gap_px") and not guards:
            yield "targets.guard_gap_px", "no enemy has `behaviour: hold`"
        if self.type_weights and not self.fights:
            yield "type_weights", "they count only with `score: margin`"
        fielded = {group.type for forces in self.forces for group in forces.own + forces.enemies}
        for unit in {*self.type_weights, *(reward.type_weights or ())} - fielded:
            yield f"type_weights.{unit.name}", "neither side has that type"
        if self.paper_games and self.fights:
            yield "paper_games", "the paper's learner cannot learn a fight"
        if reward.team and all(most_units(forces.own) == 1 for forces in self.forces):
            yield "reward.team", "the own unit has no allies"
        engages = all(set(forces.stances) <= {Stance.ENGAGE} for forces in self.forces)
        if reward.progress and self.fights and engages:
            yield "reward.progress", "in a fight it counts only under the stances `hold` and `retreat`"
        if not enemies:
            for key in "damage_taken", "death", "frailty", "exposure", "caution":
                if getattr(reward, key):
                    yield f"reward.{key}", "there are no enemies"

    @property
    def fights(self) -> bool:
        return self.score == "margin"

    @property
    def skill(self) -> Skill:
        return "fighting" if self.fights else "navigating" if self.targets else "avoiding"

    def weight_by_type(self) -> Floats:
        """What a point of each type's health counts for in the score."""
        return weight_by_type(self.type_weights)

    def games_for(self, preset: Preset) -> int:
        if self.fights and "training_games" not in self.model_fields_set:
            largest = max(most_units(forces.own) for forces in self.forces)
            return min(_FIGHT_GAMES, _FIGHT_UNIT_GAMES // largest)
        return (self.paper_games if preset == "paper" else None) or self.training_games

    def settings(self, preset: Preset = "default", exploration: Exploration | None = None) -> Settings:
        """The preset's learner for this kind of scenario, with the scenario's own changes."""
        if preset == "default" and self.fights:
            is_episodic = method_for(self.reward, self.learner, exploration) == "episodic"
            settings = fighting() if is_episodic else presets.stepwise()
        elif preset == "default":
            settings = presets.navigating(self.targets is not None)
        elif self.fights:
            raise InputError("the paper's learner has no attacks, so it cannot learn a fight")
        else:
            enemies = any(forces.enemies for forces in self.forces)
            settings = presets.paper(enemies, self.targets is not None, self.learner.weights)
        settings = self.applied_to(settings)
        check_effect(settings, self.reward, self.learner, exploration)
        return replace(settings, exploration=exploration or settings.exploration)

    def applied_to(self, settings: Settings) -> Settings:
        """These settings with the scenario's `learner` and `reward`, which weighs types as the score does."""
        weights = (
            self.reward.type_weights if self.reward.type_weights is not None else self.type_weights or None
        )
        return changed(settings, self.reward.model_copy(update={"type_weights": weights}), self.learner)

    def varied(self, variant: Variant) -> Self:
        """With a variant's `learner` and `reward` laid over its own, key by key."""
        sections = {}
        for name in "learner", "reward":
            ours, theirs = getattr(self, name), getattr(variant, name)
            changes = {key: value for key, value in theirs if value is not None}
            for key, value in changes.items():
                changes[key] = (getattr(ours, key) or {}) | value if isinstance(value, dict) else value
            sections[name] = ours.model_copy(update=changes)
        scenario = self.model_copy(update=sections)
        for key, reason in scenario._ineffective():
            raise InputError(f"{key} would have no effect: {reason}")
        return scenario

    def user_attributes(self) -> dict[str, UserAttribute]:
        """Those that it or any of its variants names, with their code, for `NavigationCases.load`."""
        learners = *(variant.learner for variant in self.study.variants.values()), self.learner
        classes = {name: given for learner in learners for name, given in (learner.attributes or {}).items()}
        return {name: user_attribute(given) for name, given in classes.items()}

    def named_after(self, path: Path) -> Self:
        return self.model_copy(update={"name": self.name or path.stem})


def _is_changed(section: Schema, key: str) -> bool:
    return bool(getattr(section, key) != type(section).model_fields[key].default)


def most_units(groups: tuple[Group, ...]) -> int:
    return sum(group.count[1] * (1 + crew_size(group.type)) for group in groups)


def load_scenario(name_or_path: str | Path) -> Scenario:
    path = locate("scenario", "scenarios", name_or_path)
    return load(path, Scenario).named_after(path)
