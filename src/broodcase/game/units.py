"""Units as columns, with selections that read as English: `frame.mine.workers.idle`."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

import numpy as np

from broodcase.game.arrays import Bools, Floats, Ints, Records
from broodcase.game.map import Point
from broodcase.game.tables import IS_ARMY, UNITS

MAX_UNITS = 10_000  # in all of a match: the rows of BWAPI's table
QUEUE_SLOTS = 5  # of a building that trains

# BWAPI's UnitData, byte for byte, so that both engines hand over the same rows. Fields that nothing here
# reads are left as padding. A reference to another unit is its id, or -1.
_LAYOUT: dict[str, tuple[Any, int]] = {
    "id": ("i4", 4),
    "player": ("i4", 8),
    "type": ("i4", 12),
    "x": ("i4", 16),
    "y": ("i4", 20),
    "angle": ("f8", 24),  # radians; 0 is east, and it grows clockwise
    "velocity_x": ("f8", 32),
    "velocity_y": ("f8", 40),
    "hp": ("i4", 48),
    "last_hp": ("i4", 52),
    "shields": ("i4", 56),
    "energy": ("i4", 60),
    "resources": ("i4", 64),
    "kill_count": ("i4", 72),
    "acid_spore_count": ("i4", 76),
    "scarab_count": ("i4", 80),
    "interceptor_count": ("i4", 84),  # those in flight too
    "spider_mine_count": ("i4", 88),
    "ground_cooldown": ("i4", 92),
    "air_cooldown": ("i4", 96),
    "spell_cooldown": ("i4", 100),
    "matrix_points": ("i4", 104),
    "matrix_timer": ("i4", 108),  # the timers count steps of 8 frames, but for `remove_timer`
    "ensnare_timer": ("i4", 112),
    "irradiate_timer": ("i4", 116),
    "lockdown_timer": ("i4", 120),
    "maelstrom_timer": ("i4", 124),
    "order_timer": ("i4", 128),  # in frames; the embedded engine shows only a miner's
    "plague_timer": ("i4", 132),
    "remove_timer": ("i4", 136),  # frames that a broodling, a hallucination or a dark swarm has left
    "stasis_timer": ("i4", 140),
    "stim_timer": ("i4", 144),
    "build_type": ("i4", 148),
    "queue_length": ("i4", 152),
    "queue": (("i4", QUEUE_SLOTS), 156),
    "tech": ("i4", 176),
    "upgrade": ("i4", 180),
    "remaining_build_frames": ("i4", 184),
    "remaining_train_frames": ("i4", 188),
    "remaining_research_frames": ("i4", 192),
    "remaining_upgrade_frames": ("i4", 196),
    "build_unit": ("i4", 200),
    "target": ("i4", 204),
    "target_x": ("i4", 208),
    "target_y": ("i4", 212),
    "order": ("i4", 216),
    "order_target": ("i4", 220),
    "order_x": ("i4", 224),
    "order_y": ("i4", 228),
    "secondary_order": ("i4", 232),
    "rally_x": ("i4", 236),
    "rally_y": ("i4", 240),
    "rally_unit": ("i4", 244),
    "addon": ("i4", 248),
    "nydus_exit": ("i4", 252),
    "power_up": ("i4", 256),
    "transport": ("i4", 260),
    "carrier": ("i4", 264),
    "hatchery": ("i4", 268),
    "exists": ("?", 272),
    "has_nuke": ("?", 273),
    "is_attacking": ("?", 275),
    "is_attack_frame": ("?", 276),
    "is_being_gathered": ("?", 277),
    "is_blind": ("?", 278),
    "is_burrowed": ("?", 280),
    "carrying": ("i4", 284),  # 0 nothing, 1 gas, 2 minerals
    "is_cloaked": ("?", 288),
    "is_completed": ("?", 289),
    "is_constructing": ("?", 290),
    "is_detected": ("?", 291),
    "is_gathering": ("?", 292),
    "is_hallucination": ("?", 293),  # only its owner is told
    "is_idle": ("?", 294),
    "is_interruptible": ("?", 295),
    "is_invincible": ("?", 296),
    "is_lifted": ("?", 297),
    "is_morphing": ("?", 298),
    "is_moving": ("?", 299),
    "is_parasited": ("?", 300),
    "is_starting_attack": ("?", 302),
    "is_training": ("?", 304),
    "is_under_storm": ("?", 305),
    "is_under_dark_swarm": ("?", 306),
    "is_under_disruption_web": ("?", 307),
    "is_powered": ("?", 308),
    "is_visible_to": (("?", 9), 309),
}
UNIT_ROW = np.dtype(
    {
        "names": list(_LAYOUT),
        "formats": [kind for kind, _ in _LAYOUT.values()],
        "offsets": [offset for _, offset in _LAYOUT.values()],
        "itemsize": 336,
    }
)
_RAW_ROW = np.dtype((np.void, UNIT_ROW.itemsize))

Column = TypeVar("Column")


def take_rows(rows: Records, indices: Ints) -> Records:
    """Copy some rows. Going through raw bytes is far quicker than NumPy's field-by-field copy."""
    return rows.view(_RAW_ROW).take(indices).view(UNIT_ROW)


def put_rows(rows: Records, indices: Ints, new_rows: Records) -> None:
    rows.view(_RAW_ROW).put(indices, new_rows.view(_RAW_ROW))


class _Field(Generic[Column]):
    """One field of the selected rows, gathered on first use."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, units: "Units", owner: type) -> Column:
        column: Column = units.table[self._name][units.index]  # type: ignore[assignment]
        units.__dict__[self._name] = column
        return column


class _IndexField(_Field[Ints]):
    """A field that indexes tables, which NumPy does several times faster with its own index type."""

    def __get__(self, units: "Units", owner: type) -> Ints:
        column = units.__dict__[self._name] = units.table[self._name][units.index].astype(np.intp)
        return column


class Units:
    """Some of the rows of a table of UNIT_ROW. Selecting copies no rows."""

    id, type, order = (_IndexField() for _ in range(3))
    player, x, y = (_Field[Ints]() for _ in range(3))
    hp, shields, energy, resources, carrying = (_Field[Ints]() for _ in range(5))
    ground_cooldown, air_cooldown, stim_timer = (_Field[Ints]() for _ in range(3))
    order_target, order_x, order_y, target = (_Field[Ints]() for _ in range(4))
    build_type, build_unit, queue_length, queue, tech, upgrade = (_Field[Ints]() for _ in range(6))
    remaining_build_frames, remaining_train_frames = (_Field[Ints]() for _ in range(2))
    addon, transport, secondary_order = (_Field[Ints]() for _ in range(3))
    angle, velocity_x, velocity_y = (_Field[Floats]() for _ in range(3))
    is_attacking, is_attack_frame, is_starting_attack, is_moving = (_Field[Bools]() for _ in range(4))
    is_completed, is_constructing, is_morphing, is_training, is_idle = (_Field[Bools]() for _ in range(5))
    is_burrowed, is_detected, is_invincible, is_lifted, is_powered = (_Field[Bools]() for _ in range(5))
    is_under_storm, is_under_dark_swarm, is_under_disruption_web = (_Field[Bools]() for _ in range(3))
    is_cloaked, is_blind, is_parasited, is_hallucination, has_nuke = (_Field[Bools]() for _ in range(5))
    scarab_count, interceptor_count, spider_mine_count, kill_count = (_Field[Ints]() for _ in range(4))
    acid_spore_count, matrix_points, spell_cooldown, remove_timer = (_Field[Ints]() for _ in range(4))
    matrix_timer, ensnare_timer, irradiate_timer, plague_timer = (_Field[Ints]() for _ in range(4))
    lockdown_timer, maelstrom_timer, stasis_timer, order_timer = (_Field[Ints]() for _ in range(4))
    carrier, nydus_exit = (_Field[Ints]() for _ in range(2))

    def __init__(self, table: Records, index: Ints | None = None) -> None:
        self.table = table
        self.index: Ints = np.arange(len(table)) if index is None else index

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, which: Bools | Ints | slice) -> "Units":
        return Units(self.table, self.index[which])

    def rows(self) -> Records:
        """A copy of the selected rows, to keep beyond this frame."""
        return take_rows(self.table, self.index)

    def where_type(self, column: Bools) -> "Units":
        """The units whose type is true in a column such as `UNITS.is_detector`."""
        return self[column[self.type]]

    def of_type(self, unit_type: int) -> "Units":
        return self[self.type == int(unit_type)]

    def has_id(self, ids: Iterable[int]) -> Bools:
        return np.fromiter(map(frozenset(ids).__contains__, self.id.tolist()), np.bool_, len(self.index))

    def distance_to(self, x: float, y: float) -> Floats:
        """Pixels from each unit's centre to a point."""
        distance: Floats = np.hypot(self.x - float(x), self.y - float(y))
        return distance

    def within(self, radius_px: float, x: float, y: float) -> "Units":
        return self[self.distance_to(x, y) <= radius_px]

    def centre(self) -> Point:
        return Point(sum(self.x.tolist()) // len(self.index), sum(self.y.tolist()) // len(self.index))

    def nearest_to(self, x: float, y: float) -> "Units":
        """The nearest one, as a selection of one."""
        return self[self.distance_to(x, y).argmin(axis=0, keepdims=True)]

    def values(self, *columns: str) -> Iterator[tuple[Any, ...]]:
        """These columns for each unit in turn, as Python values: `for id, hp in units.values("id", "hp")`."""
        return zip(*[getattr(self, column).tolist() for column in columns], strict=True)

    def counts(self) -> Ints:
        """How many there are of each type, indexed by type id."""
        return np.bincount(self.type, minlength=len(UNITS.race))

    @property
    def is_disabled(self) -> Bools:
        """Locked down, in a maelstrom or in stasis: such a unit takes no orders and does not attack."""
        disabled: Bools = (self.lockdown_timer | self.maelstrom_timer | self.stasis_timer) > 0
        return disabled

    @property
    def completed(self) -> "Units":
        return self[self.is_completed]

    @property
    def idle(self) -> "Units":
        return self[self.is_idle]

    @property
    def workers(self) -> "Units":
        return self[UNITS.is_worker[self.type] & self.is_completed]

    @property
    def army(self) -> "Units":
        return self[IS_ARMY[self.type] & self.is_completed]

    @property
    def buildings(self) -> "Units":
        return self.where_type(UNITS.is_building)
