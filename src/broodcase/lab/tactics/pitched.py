"""Random pitched battles under attack-move, on which the matchups are learned and scored."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from broodcase.config.maps import generate
from broodcase.engine.batch import Batch, Placed, crews
from broodcase.engine.rules.entries import Cover
from broodcase.game.arrays import Floats
from broodcase.game.ids import UnitType
from broodcase.game.items import Item
from broodcase.game.map import Point
from broodcase.game.tables import FULL_HEALTH, type_mask
from broodcase.game.threats import IS_THREAT, THREATS
from broodcase.lab.battles import send_at_nearest
from broodcase.lab.tactics import armies
from broodcase.lab.tactics.armies import (
    MIDDLE_X_PX,
    ROSTERS,
    Lane,
    draw_research,
    in_ranks,
    levels_of,
    pylons_for,
    whole_units,
    worth_of,
)
from broodcase.navigation.forecast import FightEstimator, Forecast
from broodcase.navigation.matchups import Approach, Matchups

MAX_SIDE = 60
_LIMIT_FRAMES, _STEP_FRAMES = 2400, 24
_CAPACITY = 2 * MAX_SIDE + 30  # with detectors, pylons and bunkers' crews

TYPES = sorted({kind for troops, fixed in ROSTERS.values() for kind in troops + fixed})
_IS_FIXED = type_mask(*(kind for _, fixed in ROSTERS.values() for kind in fixed))
_IS_HIDDEN = type_mask(UnitType.Protoss_Dark_Templar, UnitType.Zerg_Lurker)
_MAX_FIXED = 6
_LANES = (armies.FLAT,) * 6 + (armies.RAMP, armies.NARROW_RAMP, armies.BRIDGE, armies.GAP)
UNLEARNED = Matchups(TYPES)


class Troops(NamedTuple):
    """One side of a pitched battle."""

    kinds: list[int]
    research: list[Item]


class PitchedBattle(NamedTuple):
    """Player 0 attacks. Player 1 comes to meet it, unless it has a choke or fixed units to stay by."""

    sides: tuple[Troops, Troops]
    lane: Lane
    east: int  # 1 where player 0 faces east, -1 where west

    def forecast(self, matchups: Matchups) -> Forecast:
        own, enemy = self.sides
        estimator = FightEstimator(
            matchups, own_upgrades=levels_of(own.research), enemy_upgrades=levels_of(enemy.research)
        )
        approach = Approach(self.east * self.lane.climbs, self.lane.choke_px)
        return estimator.forecast(whole_units(own.kinds), whole_units(enemy.kinds), approach)

    def plain_odds(self) -> float:
        """By health and damage alone, with no upgrades and no ground. Learning is measured against this."""
        own, enemy = (whole_units(side.kinds) for side in self.sides)
        return FightEstimator(UNLEARNED).forecast(own, enemy).odds


def draw_battle(rng: np.random.Generator, most_odds: float = 2) -> PitchedBattle:
    """Two armies of one to three types each, with plain odds of up to `most_odds` either way."""
    while True:
        (own, own_mix), (enemy, enemy_mix) = (
            _draw_mix(rng, may_be_fixed=False),
            _draw_mix(rng, may_be_fixed=True),
        )
        budget = math.exp(rng.uniform(math.log(200), math.log(6000)))
        sides = Troops(_bought(own_mix, budget), own), Troops(_bought(enemy_mix, budget), enemy)
        battle = PitchedBattle(sides, _LANES[rng.integers(len(_LANES))], int(rng.choice((-1, 1))))
        if not _can_end(*sides):
            continue
        scale = battle.plain_odds() * most_odds ** rng.uniform(-1, 1)
        if not 0.1 < scale < 10:
            continue
        sides = sides[0], Troops(_bought(enemy_mix, budget * scale), enemy)
        battle = battle._replace(sides=sides)
        fits = (
            all(0 < len(side.kinds) <= MAX_SIDE for side in sides)
            and _IS_FIXED[sides[1].kinds].sum() <= _MAX_FIXED
        )
        if fits and _can_end(*sides) and 1 / most_odds <= battle.plain_odds() <= most_odds:
            return battle


def _draw_mix(rng: np.random.Generator, may_be_fixed: bool) -> tuple[list[Item], dict[int, float]]:
    """An army's research, and the share of its budget that goes to each type."""
    troops, fixed = list(ROSTERS.values())[rng.integers(len(ROSTERS))]
    kinds = [troops[index] for index in rng.integers(len(troops), size=rng.integers(1, 4))]
    if may_be_fixed and rng.random() < 0.35:
        kinds[0] = fixed[rng.integers(len(fixed))]
    kinds = sorted(set(kinds))
    mix = dict(zip(kinds, rng.dirichlet([2] * len(kinds)).tolist(), strict=True))
    return draw_research(kinds, rng), mix


def _bought(mix: dict[int, float], budget: float) -> list[int]:
    return [kind for kind, share in mix.items() for _ in range(round(budget * share / int(worth_of(kind))))]


def _can_end(first: Troops, second: Troops) -> bool:
    """Whether each side has units, and something against every type of the other's."""
    return bool(first.kinds and second.kinds) and all(
        THREATS.damage_per_frame_to[np.ix_(side.kinds, other.kinds)].any(axis=0).all()
        for side, other in ((first, second), (second, first))
    )


def fight_out(battles: Sequence[PitchedBattle], rng: np.random.Generator) -> Floats:
    """The share of its value that each side has left at the end, as [battle, player]."""
    batch = Batch(generate(armies.GROUND), len(battles), _CAPACITY, latency_frames=(0, 0))
    rows = np.tile(np.array(Placed(-1, 0, 0, 0), np.int32), (len(battles), _CAPACITY, 1))
    counted, waits = np.zeros((2, len(battles), _CAPACITY), np.bool_)
    for game, battle in enumerate(battles):
        units = [unit for player in (0, 1) for unit in _deployed(battle, player, rng)]
        counted[game, : len(units)] = True
        units += [*crews(units), *_detectors(units), *pylons_for(units, battle.east)]
        rows[game, : len(units)] = units
        waits[game] = battle.lane != armies.FLAT or _IS_FIXED[battle.sides[1].kinds].any()
        for player, side in enumerate(battle.sides):
            batch.set_research(game, player, side.research)
    batch.reset(np.arange(len(battles)), rows, rng.integers(2**31, size=len(battles)))
    kinds, is_first = rows[..., 0].clip(min=0), rows[..., 1] == 0
    waits &= ~is_first
    fighters, full_health = counted & IS_THREAT[kinds], batch.hp + batch.shields
    for _ in range(0, _LIMIT_FRAMES, _STEP_FRAMES):
        standing = batch.exists & fighters
        batch.over |= ~((standing & is_first).any(axis=1) & (standing & ~is_first).any(axis=1))
        if batch.over.all():
            break
        has_begun = (batch.hp + batch.shields < full_health).any(axis=1, keepdims=True)
        idle = counted & batch.exists & batch.is_idle & ~_IS_FIXED[kinds] & ~batch.over[:, None]
        send_at_nearest(batch, idle & (has_begun | ~waits), standing)
        batch.step(_STEP_FRAMES)
    worth = worth_of(kinds) * fighters
    left = worth * batch.exists * (batch.hp + batch.shields) / FULL_HEALTH[kinds].clip(min=1)
    shares = [(left * side).sum(axis=1) / (worth * side).sum(axis=1) for side in (is_first, ~is_first)]
    return np.stack(shares, axis=1).astype(np.float32)


def _deployed(battle: PitchedBattle, player: int, rng: np.random.Generator) -> list[Placed]:
    """Fixed units stand in front, and the rest in a block behind them, in any order."""
    kinds, back = battle.sides[player].kinds, battle.east if player else -battle.east
    front = Point(MIDDLE_X_PX + back * (160 if player else 400), battle.lane.y_px)
    fixed = [kind for kind in kinds if _IS_FIXED[kind]]
    mobile = rng.permutation([kind for kind in kinds if not _IS_FIXED[kind]]).tolist()
    posts = [
        unit._replace(cover=Cover.BURROWED) if unit.type == UnitType.Zerg_Lurker else unit
        for unit in in_ranks(fixed, player, front, back, files=min(len(fixed), 3), spacing_px=96)
    ]
    rear = Point(front.x + back * 96 * math.ceil(len(fixed) / 3), front.y)
    files = min(math.ceil(math.sqrt(len(mobile)) * rng.uniform(1, 1.6)), len(mobile))
    return posts + in_ranks(mobile, player, rear, back, files, spacing_px=44)


def _detectors(units: list[Placed]) -> list[Placed]:
    """An observer over each side that would otherwise not be seen. It is cloaked, so nobody shoots it."""
    hidden = {unit.player: unit for unit in units if _IS_HIDDEN[unit.type]}
    return [
        Placed(UnitType.Protoss_Observer, 1 - unit.player, x, unit.y)
        for unit in hidden.values()
        for x in (unit.x, MIDDLE_X_PX, 2 * MIDDLE_X_PX - unit.x)
    ]
