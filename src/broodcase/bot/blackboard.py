"""The entries that managers post for each other. Each has one writer, named in `Blackboard`."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from broodcase.bot.army.squad import Job, Squad
from broodcase.bot.claims import Claims, Priority
from broodcase.bot.feed import Feed
from broodcase.bot.manager import Manager
from broodcase.bot.units.commander import Commander
from broodcase.config.bot import BotConfig
from broodcase.game.arrays import Bools, Ints
from broodcase.game.frame import Frame
from broodcase.game.geometry import centre_of
from broodcase.game.ids import Race
from broodcase.game.items import Item
from broodcase.game.map import TILE_PX, Point, Tile
from broodcase.game.places import Where
from broodcase.game.tables import UNITS
from broodcase.game.terrain import Base, Terrain
from broodcase.game.threats import IS_FIGHTER, can_strike
from broodcase.game.units import MAX_UNITS, Units
from broodcase.game.worth import WORTH
from broodcase.navigation.forecast import FightEstimator, Forecast
from broodcase.navigation.tactical import TacticalCases

_BACKLOG = 256  # entries of a feed that a slow reader can catch up on


@dataclass(frozen=True)
class Intel:
    """What has been seen, whether or not it is in sight now."""

    enemy: Units  # each enemy not known to be dead, as last seen
    seen_frame: Ints  # when, for each of them
    located: Bools  # for each of them: not known to have left that spot
    fresh_since_frame: int  # a mobile enemy that was last seen before this may be anywhere
    types_seen: Bools  # by unit type: ever seen on the enemy's side
    enemy_race: Race
    home: Base | None  # the player's start; None in a scenario without one
    bases: tuple[Base, ...]  # where the player has a depot, finished or not, nearest to home first
    enemy_bases: tuple[Base, ...]  # where the enemy has buildings
    enemy_starts: tuple[Base, ...]  # where the enemy may have started, nearest first
    resources: Units  # the mineral fields and geysers that are left, as last seen
    blockers: tuple[int, ...]  # neutral units that close the only way to the enemy
    tile_seen_frame: Ints  # [x, y]; -1 for never
    unseen_worth: float  # of the fighters that the enemy could have made, and that have not been seen
    enemy_range_px: Ints  # [type, ground or air], with the upgrades that have been seen
    estimator: FightEstimator  # with both sides' upgrades, as far as they are known
    lost_worth: int = 0  # of the player's fighters that have died, in minerals and gas
    destroyed_worth: int = 0  # of all the enemy's units and buildings that were seen to

    @property
    def enemy_start(self) -> Base | None:
        return self.enemy_starts[0] if len(self.enemy_starts) == 1 else None

    def seen_since(self, frame: int) -> Units:
        """The enemies that were seen after this frame, and are not known to have left that spot."""
        return self.enemy[self.located & (self.seen_frame > frame)]

    @cached_property
    def threats(self) -> Units:
        """The enemies that could hurt something from where they were seen. Workers count while they fight."""
        enemy = self.enemy
        fresh = (self.seen_frame > self.fresh_since_frame) | ~UNITS.can_move[enemy.type]
        enemy = enemy[self.located & fresh & (IS_FIGHTER[enemy.type] | (enemy.ground_cooldown > 0))]
        return enemy[can_strike(enemy)] if len(enemy) else enemy


@dataclass(frozen=True)
class Stock:
    """What the player has and could start. The arrays are indexed by `Item.index`."""

    complete: Ints
    total: Ints  # complete, being made or ordered; a lair counts as a hatchery too, twin zerglings as two
    unlocked: Bools  # its maker and prerequisites are complete, and there is one left to make
    legal: Bools  # the same, counting what is still being made
    free_makers: Ints  # makers that could start it now
    minerals: int  # less what ordered items will take
    gas: int
    supply_used: int  # doubled, with what is ordered
    supply_total: int
    supply_planned: int  # with the providers being made or ordered


class Request(NamedTuple):
    """One item to make, what asked for it, and for a building where it is wanted."""

    item: Item
    source: Literal["case", "rule", "script"]
    where: Where = Where.NOT_SAID


@dataclass(frozen=True)
class Plan:
    """What to make next, and when to attack.

    Production goes down `queue` once, and orders one of each. It saves up for a request that lacks only
    money, and passes over one that lacks a maker, a prerequisite, supply or a site.
    """

    queue: tuple[Request, ...] = ()
    attack_supply: int | None = None  # a timing attack: go at this army supply (as on screen), come what may
    harassers: int = 0  # this many units raid the enemy's workers, if `tuning.raids` does not ask for more
    upcoming: tuple[Request, ...] = ()  # buildings that come soon: a pylon goes where they will need power
    ready_supply: int | None = (
        None  # the line's own `tactics.min_attack_supply`, unless the settings give one
    )


_NO_PLAN = Plan()


class Site(NamedTuple):
    """A building that is ordered, its place, and the worker that is to walk there."""

    item: Item
    tile: Tile
    worker: int

    @property
    def centre(self) -> Point:
        return centre_of(self.item.type, self.tile)

    def is_begun(self, frame: Frame) -> bool:
        """Whether the building shows in the frame."""
        alike, centre = frame.mine.of_type(self.item.type), self.centre
        return any(math.dist(place, centre) <= TILE_PX / 2 for place in alike.values("x", "y"))


class Purchase(NamedTuple):
    """A request that production has ordered."""

    request: Request
    site: Site | None = None  # for a building that a worker must place


@dataclass(frozen=True)
class Construction:
    sites: tuple[Site, ...] = ()  # ordered, but not yet showing in the frame
    failed: tuple[Site, ...] = ()  # given up lately, so better avoided


class Assignment(NamedTuple):
    """All the jobs that one manager wants done, in place of those that it wanted before."""

    manager: Manager
    jobs: tuple[Job, ...]


@dataclass
class Blackboard:
    """All that managers share. Each manager's `run` is given it.

    The comment on an entry names its writer. A plain entry says how things stand. A `Feed` also tells each
    reader what is new since it last looked:

        for unit in board.deaths.read(self): ...
    """

    frame: Frame  # the bot
    terrain: Terrain  # intelligence, when a blocked way opens
    config: BotConfig
    rng: np.random.Generator
    claims: Claims = field(default_factory=Claims)  # every owner, for its own units
    deaths: Feed[int] = field(default_factory=lambda: Feed(MAX_UNITS))  # the bot: each unit seen to die
    intel: Intel = field(init=False)  # intelligence
    stocks: Feed[Stock] = field(default_factory=lambda: Feed(1))  # inventory
    plans: Feed[Plan] = field(default_factory=lambda: Feed(1))  # strategy
    purchases: Feed[Purchase] = field(default_factory=lambda: Feed(_BACKLOG))  # production
    siteless: frozenset[Item] = frozenset()  # production: buildings for which there is no place at present
    lacks_power: bool = False  # production: a building of the plan waits for a pylon that is not yet ordered
    construction: Construction = field(default_factory=Construction)  # construction
    assignments: Feed[Assignment] = field(default_factory=lambda: Feed(_BACKLOG))  # each manager, its own
    tactical_cases: TacticalCases = field(init=False)  # squads: where jobs retrieve their stances
    rosters: Feed[tuple[Squad, ...]] = field(default_factory=lambda: Feed(1))  # squads, with new directives

    def __post_init__(self) -> None:
        self.tuning = self.config.tuning
        self.commander = Commander(self.claims)  # takes every order

    @property
    def stock(self) -> Stock:
        return self.stocks.latest()

    @property
    def plan(self) -> Plan:
        return self.plans.latest(_NO_PLAN)

    @property
    def squads(self) -> tuple[Squad, ...]:
        """Those that have members, by falling priority."""
        return self.rosters.latest(())

    def squad(self, name: str) -> Squad | None:
        """The squad whose job has this name, while it has members."""
        return next((squad for squad in self.squads if squad.job.name == name), None)

    def assign(self, manager: Manager, jobs: Iterable[Job]) -> None:
        """Have squads do these jobs, until the manager assigns others."""
        self.assignments.post(Assignment(manager, tuple(jobs)))

    def forecast(self, own: Units, enemy: Units) -> Forecast:
        """How a fight between these units would go. Attacking, retreating and defending all ask this."""
        return self.intel.estimator.forecast(own, enemy)

    def overall_odds(self, army: Units, unseen_share: float = 1) -> float:
        """The odds against all that the enemy has, anywhere. What is unseen counts as the army's like."""
        enemy = self.intel.enemy
        odds = self.forecast(army, enemy[~UNITS.is_worker[enemy.type]]).odds
        unseen = unseen_share * self.intel.unseen_worth / max(int(WORTH[army.type].sum()), 1)
        against = (1 / odds if odds else math.inf) + unseen  # the enemy's strength over the army's
        return 1 / against if against else math.inf

    def free_workers(self) -> Units:
        """The workers that have nothing more important to do than mining."""
        return self.claims.below(self.frame.mine.workers, Priority.MINING + 1)
