"""The entries that managers post for each other. Each has one writer, named in `Blackboard`."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from broodcase.bot.units.commander import Commander
from broodcase.game.arrays import Bools, Ints
from broodcase.game.frame import Frame
from broodcase.game.ids import Race
from broodcase.game.items import Item
from broodcase.game.map import Point, Tile
from broodcase.game.terrain import Base, Terrain
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance


@dataclass(frozen=True)
class Intel:
    """What has been seen, whether or not it is in sight now."""

    enemy: Units  # each enemy not known to be dead, as last seen
    seen_frame: Ints  # when, for each of them
    located: Bools  # for each of them: not known to have left that spot
    types_seen: Bools  # by unit type: ever seen on the enemy's side
    enemy_race: Race
    home: Base | None  # the player's start; None in a scenario without one
    bases: tuple[Base, ...]  # where the player has a depot, finished or not, nearest to home first
    enemy_bases: tuple[Base, ...]  # where the enemy has buildings
    enemy_starts: tuple[Base, ...]  # where the enemy may have started, nearest first
    resources: Units  # the mineral fields and geysers that are left, as last seen
    blockers: tuple[int, ...]  # neutral units that close the only way to the enemy
    tile_seen_frame: Ints  # [x, y]; -1 for never

    @property
    def enemy_start(self) -> Base | None:
        return self.enemy_starts[0] if len(self.enemy_starts) == 1 else None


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
    item: Item
    source: Literal["case", "rule", "script"]


@dataclass(frozen=True)
class Plan:
    """What to make next, and when to attack.

    Production goes down `queue` and orders one of each. It saves up for a request that lacks only money,
    and passes over one that lacks a maker, a prerequisite, supply or a site.
    """

    queue: tuple[Request, ...] = ()
    attack_supply: int | None = None  # a timing attack: go at this army supply (as on screen), come what may


class Site(NamedTuple):
    """A building that is ordered, its place, and the worker that is to walk there."""

    item: Item
    tile: Tile
    worker: int


@dataclass(frozen=True)
class Works:
    """What production made of the last plan."""

    ordered: tuple[Request, ...] = ()
    sites: tuple[Site, ...] = ()  # for those of them that are buildings
    siteless: frozenset[Item] = frozenset()  # buildings for which there is no place at present


@dataclass(frozen=True)
class Construction:
    sites: tuple[Site, ...] = ()  # ordered, but not yet showing in the frame
    failed: tuple[Site, ...] = ()  # given up lately, so better avoided
    workers: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Squad:
    ids: frozenset[int]
    stance: Stance
    goal: Point  # where its units are to go: into the enemy, the spot to hold, or the way out
    target: int = -1  # a neutral unit to break through


@dataclass
class Blackboard:
    frame: Frame  # the bot
    terrain: Terrain  # memory, when a blocked way opens
    rng: np.random.Generator
    commander: Commander  # takes every manager's orders
    deaths: list[int] = field(default_factory=list)  # the bot: every unit seen to die, in order
    intel: Intel = field(init=False)  # memory
    stock: Stock = field(init=False)  # inventory
    plan: Plan = field(default_factory=Plan)  # strategy
    works: Works = field(default_factory=Works)  # production
    construction: Construction = field(default_factory=Construction)  # construction
    scouts: frozenset[int] = frozenset()  # scouting
    militia: frozenset[int] = frozenset()  # militia: workers called off their patches
    squads: tuple[Squad, ...] = ()  # tactics
    steered: frozenset[int] = frozenset()  # micro: units in a fight; the others march to their squad's goal

    def free_workers(self) -> Units:
        """The workers that are the economy's: not building, scouting or fighting."""
        workers = self.frame.mine.workers
        busy = (
            self.construction.workers
            | self.scouts
            | self.militia
            | {site.worker for site in self.works.sites}
        )
        return workers[~workers.has_id(busy)] if busy else workers
