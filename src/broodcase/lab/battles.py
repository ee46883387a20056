"""Set-piece battles: both sides attack-move, and nobody is steered."""

from pathlib import Path
from statistics import mean, median
from typing import Annotated, Self, TypedDict

import numpy as np
from pydantic import BaseModel, Field, ValidationError, model_validator

from broodcase.config.fields import ItemName, UnitName
from broodcase.config.loading import first_fault
from broodcase.engine.batch import Batch
from broodcase.errors import InputError
from broodcase.files import read_bounded
from broodcase.game.arrays import Bools, Floats, Ints
from broodcase.game.ids import CommandType, UnitType
from broodcase.game.items import UPGRADE_ITEMS, Item
from broodcase.game.tables import UNITS, type_mask
from broodcase.lab.maps import flat_map

MAX_BYTES = 32 * 2**20
SEEDS_PER_LAYOUT = 5  # where a layout lists no runs
_LIMIT_FRAMES = 4000
_URGE_FRAMES = 24
_BUNKER_MARINES = 4
_STANDS = UNITS.is_building | type_mask(UnitType.Terran_Siege_Tank_Siege_Mode)

_Number = Annotated[int, Field(ge=-1, lt=2**31)]
_Point = tuple[_Number, _Number]


class Run(BaseModel):
    seed: _Number


class BattleLayout(BaseModel):
    units: list[tuple[UnitName, Annotated[int, Field(ge=0, le=1)], _Number, _Number, _Number]] = Field(
        max_length=800
    )
    attack_move_to: tuple[_Point | None, _Point | None]
    runs: list[Run] = Field([], max_length=1000)
    upgrades: tuple[dict[ItemName, Annotated[int, Field(ge=1, le=3)]], ...] = Field(
        ({}, {}), min_length=2, max_length=2
    )

    @model_validator(mode="after")
    def _has_two_sides(self) -> Self:
        if {unit[1] for unit in self.units} != {0, 1}:
            raise ValueError("both players need units")
        return self

    def rows(self) -> list[tuple[int, ...]]:
        """A sieged tank has stood long enough for its turret to rest facing north, and a bunker is manned."""
        sieged = UnitType.Terran_Siege_Tank_Siege_Mode
        rows = [
            (kind, owner, x, y, 0 if kind == sieged else heading) for kind, owner, x, y, heading in self.units
        ]
        bunkers = [row for row in rows if row[0] == UnitType.Terran_Bunker]
        return [
            *rows,
            *((UnitType.Terran_Marine, *row[1:]) for row in bunkers for _ in range(_BUNKER_MARINES)),
        ]

    def research(self, player: int) -> list[Item]:
        levels = self.upgrades[player].items()
        return [
            UPGRADE_ITEMS.get((item.type, level), item) if item.kind == "upgrade" else item
            for item, level in levels
        ]


class Battle(BaseModel):
    name: str
    layouts: list[BattleLayout] = Field(min_length=1)


class _BattleFile(BaseModel):
    data: list[Battle]


class Summary(TypedDict):
    name: str
    wins: list[int]
    draws: int
    score_mean: float  # player 0's share of hit points and shields left, less player 1's
    end_median: float


def read_battles(path: Path) -> list[Battle]:
    raw = read_bounded(path, MAX_BYTES)
    try:
        return _BattleFile.model_validate_json(raw.removeprefix(b"\xef\xbb\xbf")).data
    except ValidationError as errors:
        raise InputError(f"{path}: {first_fault(errors)}") from None


def fight(battle: Battle, seed: int = 0) -> Summary:
    """Every layout once for each of its seeds, to which `seed` is added."""
    winners: list[int] = []
    scores: list[float] = []
    ends: list[int] = []
    for place, layout in enumerate(battle.layouts):
        seeds = [run.seed for run in layout.runs] or [
            SEEDS_PER_LAYOUT * place + i + 1 for i in range(SEEDS_PER_LAYOUT)
        ]
        for results, more in zip(
            (winners, scores, ends), _fight_layout(layout, np.add(seeds, seed)), strict=True
        ):
            results += more.tolist()
    return Summary(
        name=battle.name,
        wins=[winners.count(0), winners.count(1)],
        draws=winners.count(-1),
        score_mean=round(mean(scores), 3),
        end_median=median(ends),
    )


def start(layout: BattleLayout, seeds: Ints) -> Batch:
    """One game for each seed, with the opening orders given."""
    rows = layout.rows()
    batch = Batch(flat_map(), len(seeds), len(rows), (0, 0), (layout.research(0), layout.research(1)))
    batch.reset(np.arange(len(seeds)), rows, seeds)
    goals = [
        (unit, layout.attack_move_to[row[1]]) for unit, row in enumerate(layout.units) if not _STANDS[row[0]]
    ]
    batch.command(
        [
            (game, CommandType.Attack_Move, unit, -1, *goal, 0)
            for game in range(len(seeds))
            for unit, goal in goals
            if goal
        ]
    )
    return batch


def _fight_layout(layout: BattleLayout, seeds: Ints) -> tuple[Ints, Floats, Ints]:
    batch = start(layout, seeds)
    kinds, owners = batch.type[0].copy(), batch.player[0].copy()
    counted = (owners[:, None] == (0, 1)) & (kinds != UnitType.Protoss_Pylon)[:, None]
    fighters = counted & (kinds != UnitType.Terran_Medic)[:, None]
    attacks = np.array([goal is not None for goal in layout.attack_move_to])[owners]
    full = life = batch.hp + batch.shields
    has_begun = np.zeros(len(seeds), np.bool_)
    standing = batch.exists @ fighters
    for frame in range(1, _LIMIT_FRAMES + 1):
        batch.step()
        life = batch.hp + batch.shields
        has_begun |= (life < full).any(axis=1)
        standing = batch.exists @ fighters
        batch.over |= ~standing.all(axis=1)
        if batch.over.all():
            break
        if frame % _URGE_FRAMES == 0:
            _urge(batch, batch.is_idle & ~_STANDS[kinds] & (attacks | has_begun[:, None]), fighters)
    left = (life @ counted) / np.maximum(1, full @ counted)
    winners = np.where(standing[:, 0] == standing[:, 1], -1, standing[:, 1])
    return winners, left[:, 0] - left[:, 1], batch.number


def _urge(batch: Batch, idle: Bools, fighters: Bools) -> None:
    """Send each of these units at its nearest enemy."""
    games, units = np.nonzero(idle)
    xs, ys = batch.x[games], batch.y[games]
    distances = np.hypot(xs - batch.x[games, units, None], ys - batch.y[games, units, None])
    is_enemy = batch.exists[games] & fighters.T[1 - batch.player[games, units]]
    nearest = np.where(is_enemy, distances, np.inf).argmin(axis=1)
    fields = games, CommandType.Attack_Move, units, -1, batch.x[games, nearest], batch.y[games, nearest], 0
    batch.command(np.stack(np.broadcast_arrays(*fields), axis=1))
