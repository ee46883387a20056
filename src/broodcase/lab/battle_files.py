"""The JSON files of set-piece battles that `broodcase battle` fights. docs/engine.md describes the format."""

import codecs
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from loguru import logger
from pydantic import Field, PlainValidator, ValidationError, model_validator

from broodcase.config.fields import ItemName, UnitName
from broodcase.config.loading import Schema, first_fault
from broodcase.engine.batch import Placed, crews
from broodcase.engine.catalog import require_modelled
from broodcase.engine.roster import AMMUNITION
from broodcase.engine.rules.entries import Cover
from broodcase.errors import InputError, blaming
from broodcase.files import read_bounded
from broodcase.game.commands import Command, cast_at, cast_on, right_click, use_tech
from broodcase.game.ids import TechType, UnitType
from broodcase.game.items import TECH_ITEMS, UPGRADE_ITEMS, Item
from broodcase.game.names import Lookup
from broodcase.game.tables import CAN_USE, TECHS

MAX_BYTES = 32 * 2**20
LIMIT_FRAMES = 4000

_RIGHT_CLICK = TechType.NONE  # stands for the one cast that is no technology
_ability_named = Lookup(
    "ability",
    {tech.name: tech for tech in TechType if CAN_USE[:, tech].any()} | {"Right_Click_Unit": _RIGHT_CLICK},
)
_Ability = Annotated[TechType, PlainValidator(lambda name: _ability_named(str(name)))]
_Number = Annotated[int, Field(ge=-1, lt=2**31)]
_Amount = Annotated[int, Field(ge=0, lt=2**31)]
_Point = tuple[_Number, _Number]
_Levels = dict[ItemName, Annotated[int, Field(ge=1, le=3)]]


class Run(Schema):
    """One seed. The other keys are a recorded result, which is not read."""

    seed: _Number
    winner: Any = None
    first_damage: Any = None
    end: Any = None
    left: Any = None
    survivors: Any = None
    cast_at: Any = None


class UnitState(Schema):
    """How one unit starts: `{"energy": 150}`, `{"burrowed": true}`."""

    energy: _Amount | None = None
    ammo: _Amount | None = None
    burrowed: bool | None = None
    cloaked: bool = False


class Cast(NamedTuple):
    """One use of an ability, ordered on a given frame: on a point, on a unit by its index, or on nothing."""

    frame: Annotated[int, Field(ge=0, lt=LIMIT_FRAMES)]
    unit: _Amount
    ability: _Ability
    target: _Point | _Amount | None = None

    def command(self) -> Command:
        if self.target is None:
            return use_tech(self.unit, self.ability)
        if isinstance(self.target, tuple):
            return cast_at(self.unit, self.ability, *self.target)
        if self.ability == _RIGHT_CLICK:
            return right_click(self.unit, self.target)
        return cast_on(self.unit, self.ability, self.target)


class BattleLayout(Schema):
    """Where the units of one battle stand, what they have, and what they are told to do."""

    units: list[tuple[UnitName, Annotated[int, Field(ge=0, le=1)], _Number, _Number, _Number]] = Field(
        max_length=800
    )
    attack_move_to: tuple[_Point | None, _Point | None]
    runs: list[Run] = Field([], max_length=1000)
    upgrades: tuple[_Levels, _Levels] = ({}, {})
    techs: tuple[list[_Ability | ItemName], list[_Ability | ItemName]] = ([], [])
    state: dict[_Amount, UnitState] = Field({})
    casts: list[Cast] = Field([], max_length=10_000)

    @model_validator(mode="after")
    def _can_be_fought(self) -> Self:
        if {unit[1] for unit in self.units} != {0, 1}:
            raise ValueError("both players need units")
        targets = (cast.target for cast in self.casts if isinstance(cast.target, int))
        for index in (*self.state, *(cast.unit for cast in self.casts), *targets):
            if index >= len(self.units):
                raise ValueError(f"there is no unit {index}: they count from 0 to {len(self.units) - 1}")
        research = self.research(0), self.research(1)
        for index, unit in enumerate(self.rows()):
            with blaming(f"unit {index}"):
                require_modelled(unit.type, unit.energy, unit.ammo, unit.cover, research[unit.player])
        for cast in self.casts:
            self._check(cast)
        return self

    def _check(self, cast: Cast) -> None:
        (kind, player, *_), tech = self.units[cast.unit], cast.ability
        if tech == _RIGHT_CLICK:
            is_aimed_right = isinstance(cast.target, int)
        elif not CAN_USE[kind, tech]:
            raise ValueError(f"unit {cast.unit}, a {kind.name}, cannot use {tech.name}")
        elif (
            tech in TECH_ITEMS
            and TECH_ITEMS[tech] not in self.research(player)
            and kind != UnitType.Zerg_Lurker
        ):
            raise ValueError(f"unit {cast.unit} uses {tech.name}, which is not among player {player}'s techs")
        elif cast.target is None:
            is_aimed_right = not (TECHS.targets_unit[tech] or TECHS.targets_position[tech])
        else:
            is_aimed_right = (TECHS.targets_unit if isinstance(cast.target, int) else TECHS.targets_position)[
                tech
            ]
        if not is_aimed_right:
            raise ValueError(f"unit {cast.unit}'s cast on frame {cast.frame} has the wrong kind of target")

    def rows(self) -> list[Placed]:
        """The listed units, and then the marines of any bunkers."""
        listed = [self._placed(index) for index in range(len(self.units))]
        return [*listed, *crews(listed)]

    def _placed(self, index: int) -> Placed:
        (kind, owner, x, y, heading), state = self.units[index], self.state.get(index, _PLAIN)
        if state.burrowed and state.cloaked:
            raise InputError(f"unit {index} cannot be both burrowed and cloaked")
        return Placed(
            kind,
            owner,
            x,
            y,
            0 if kind == UnitType.Terran_Siege_Tank_Siege_Mode else heading,  # its turret has come to rest
            energy=-1 if state.energy is None else state.energy,
            ammo=(0 if kind in AMMUNITION else -1) if state.ammo is None else state.ammo,
            cover=Cover.BURROWED if state.burrowed else Cover.CLOAKED if state.cloaked else Cover.NONE,
        )

    def research(self, player: int) -> list[Item]:
        techs = (tech if isinstance(tech, Item) else TECH_ITEMS.get(tech) for tech in self.techs[player])
        items = [tech for tech in techs if tech is not None]  # the others need no research
        for item, level in self.upgrades[player].items():
            if level > 1 and (item.kind != "upgrade" or (item.type, level) not in UPGRADE_ITEMS):
                raise InputError(f"{item.name} has no level {level}")
            items.append(UPGRADE_ITEMS[item.type, level] if level > 1 else item)
        for item in items:
            if item.kind == "unit":
                raise InputError(f"{item.name} is a unit, and not a technology or an upgrade")
        return items

    def lurkers_left_alone(self) -> list[int]:
        """Those of which the layout does not say whether, or when, they burrow."""
        told = {cast.unit for cast in self.casts} | {
            i for i, s in self.state.items() if s.burrowed is not None
        }
        return [i for i, unit in enumerate(self.units) if unit[0] == UnitType.Zerg_Lurker and i not in told]


_PLAIN = UnitState()


class Battle(Schema):
    """One matchup, in one or more layouts. `mechanics` and `summary` are notes, which are not read."""

    name: str
    layouts: list[BattleLayout] = Field(min_length=1)
    mechanics: Any = None
    summary: Any = None


class _BattleFile(Schema):
    data: list[Battle]
    meta: Any = None
    about: Any = None


def read_battles(path: Path) -> list[Battle]:
    try:
        battles = _BattleFile.model_validate_json(
            read_bounded(path, MAX_BYTES).removeprefix(codecs.BOM_UTF8)
        ).data
    except ValidationError as errors:
        raise InputError(f"{path}: {first_fault(errors)}") from None
    for battle in battles:
        empty = {
            unit[0].name
            for layout in battle.layouts
            for index, unit in enumerate(layout.units)
            if unit[0] in AMMUNITION and layout.state.get(index, _PLAIN).ammo is None
        }
        for name in sorted(empty):
            logger.warning(
                "{}: {!r}: a {} is given no ammo under `state`, so it has none", path, battle.name, name
            )
    return battles
