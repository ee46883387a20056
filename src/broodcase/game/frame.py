"""One player's view of one frame, under fog of war. The bot sees nothing else."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from broodcase.game.arrays import Bools, Ints, Records
from broodcase.game.commands import Command
from broodcase.game.ids import EventType, Race, UpgradeType
from broodcase.game.map import GameMap, Tile
from broodcase.game.units import Units

# For a unit's event, v1 is its id. For MatchEnd, v1 is 1 after a win.
EVENT_ROW = np.dtype([("type", "i4"), ("v1", "i4"), ("v2", "i4")])
# BWAPI's BulletData, byte for byte. `type` is a BulletType; `source` and `target` are unit ids, or -1.
BULLET_ROW = np.dtype(
    [
        *((name, "i4") for name in ("id", "player", "type", "source", "x", "y")),
        *((name, "f8") for name in ("angle", "velocity_x", "velocity_y")),
        *((name, "i4") for name in ("target", "target_x", "target_y", "remove_timer")),
        ("exists", "?"),
        ("is_visible_to", "?", 9),
    ],
    align=True,
)
MAX_BULLETS, MAX_NUKE_DOTS = 100, 200
_NO_SUPPLY = np.broadcast_to(np.int32(0), 3)
_DESTROY = int(EventType.UnitDestroy)


@dataclass(frozen=True, eq=False)
class MatchInfo:
    """What is known on frame 0 and does not change."""

    map: GameMap
    self_id: int
    enemy_id: int  # the opponent whose race and name are given; -1 where there is none
    neutral_id: int
    race: Race
    enemy_race: Race  # Unknown for a random opponent
    enemy_name: str
    start: Tile | None  # None in a scenario without a start location
    latency_frames: int
    other_enemy_ids: tuple[int, ...] = ()  # any further hostile players

    def is_enemy(self, units: Units) -> Bools:
        """Which of these units belong to a hostile player."""
        hostile: Bools = units.player == self.enemy_id
        for player in self.other_enemy_ids:
            hostile |= units.player == player
        return hostile


class Player(NamedTuple):
    """The player's own money, supply and research: `frame.player.has_researched[TechType.Stim_Packs]`.

    Supply is doubled, as in BWAPI. `supply_used` and `supply_total` are those of the player's own race. Units
    taken by mind control count against their own race's, which the last two arrays give, indexed by `Race`.
    """

    minerals: int
    gas: int
    supply_used: int
    supply_total: int
    upgrade_level: Ints
    is_upgrading: Bools
    has_researched: Bools
    is_researching: Bools
    supply_used_by_race: Ints = _NO_SUPPLY
    supply_total_by_race: Ints = _NO_SUPPLY


@dataclass(eq=False)
class Frame:
    """Its arrays may be the engine's own memory: copy what must outlive the frame."""

    match: MatchInfo
    number: int
    player: Player
    units: Units  # every unit that exists for this player, in order of id
    events: Records  # of EVENT_ROW
    visible: Bools  # per tile, [x, y], like the two below
    explored: Bools
    creep: Bools
    # By upgrade type. A level shows only while a finished enemy unit that has it is in sight.
    enemy_upgrades: Ints = field(default_factory=lambda: np.zeros(max(UpgradeType) + 1, np.int32))
    bullet_slots: Records = field(default_factory=lambda: np.zeros(0, BULLET_ROW))  # read `bullets` instead
    nuke_dots: Ints = field(default_factory=lambda: np.zeros((0, 2), np.int32))  # x and y of each in sight

    @cached_property
    def bullets(self) -> Records:
        """The shots and spells in sight, as rows of BULLET_ROW. A storm is one of them."""
        bullets: Records = self.bullet_slots[self.bullet_slots["exists"]]
        return bullets

    @cached_property
    def mine(self) -> Units:
        return self.units[self.units.player == self.match.self_id]

    @cached_property
    def enemy(self) -> Units:
        return self.units[self.match.is_enemy(self.units)]

    @cached_property
    def neutral(self) -> Units:
        return self.units[self.units.player == self.match.neutral_id]

    @property
    def destroyed(self) -> list[int]:
        """The ids of the units whose end is among the events."""
        return [unit for kind, unit, _ in self.events.tolist() if kind == _DESTROY]


class Agent(Protocol):
    """Whatever plays one match, on either engine."""

    def step(self, frame: Frame) -> list[Command]:
        """Look at a frame and give orders."""

    def finish(self, won: bool | None) -> None:
        """The match is over. `won` is None when it was cut off undecided."""
