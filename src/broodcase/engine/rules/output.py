"""What the rules write for Python to read: a batch's columns, and a player's frame."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from broodcase.engine.rules.type_data import UPGRADE_TYPES
from broodcase.engine.structs import Bytes, Int32s, Int64s, Struct, Table
from broodcase.game.frame import BULLET_ROW, EVENT_ROW
from broodcase.game.tables import RACES
from broodcase.game.units import UNIT_ROW


class BatchRow(Struct):
    """What a batch shows of a unit. The names and meanings are those of game.units.UNIT_ROW."""

    type: int
    player: int
    x: int
    y: int
    hp: int
    shields: int
    energy: int
    ground_cooldown: int
    order: int
    order_target: int
    angle: float
    velocity_x: float
    velocity_y: float
    exists: bool
    is_idle: bool
    is_moving: bool
    is_attack_frame: bool
    is_starting_attack: bool
    is_detected: bool  # by the opponent
    is_seen: bool  # by the opponent
    is_burrowed: bool
    ammo: int  # interceptors, scarabs, mines or a nuke
    is_disabled: bool
    is_loaded: bool  # in a bunker, a transport or a refinery
    is_cloaked: bool  # from the frame on which it takes a detector; false for a burrowed unit
    is_stimmed: bool


class _NumPyRow(Struct):
    """A struct whose fields are those of its `fixed_dtype`."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...


class UnitRow(_NumPyRow):
    """BWAPI's UnitData."""

    fixed_dtype = UNIT_ROW


class BulletRow(_NumPyRow):
    """BWAPI's BulletData."""

    fixed_dtype = BULLET_ROW


class EventRow(_NumPyRow):
    """BWAPI's Event."""

    fixed_dtype = EVENT_ROW


class View(Struct):
    """One player's frame, as it is handed over. Python reads the first eight fields in one go."""

    row_count: int
    event_count: int
    bullet_count: int
    nuke_dot_count: int
    minerals: int
    gas: int
    supply_used: int
    supply_total: int
    frame: int  # -1 before the first
    rows: Table[UnitRow]
    events: Table[EventRow]
    bullets: Table[BulletRow]
    nuke_dots: Int32s  # x and y of each
    grids: Bytes  # visible, explored and creep
    grid_bits: Int64s  # the same three as bits, to find what has changed
    race: int  # the player's own
    supply_used_by_race: Annotated[Int32s, len(RACES)]
    supply_total_by_race: Annotated[Int32s, len(RACES)]
    enemy_upgrades: Annotated[Int32s, UPGRADE_TYPES]
