"""The tables of a trace, column by column. docs/viewer.md describes the format.

A column that has the name of another table counts that row's rows there, which follow each other in order.
A column of text holds a place in `Header.labels`.
"""

from collections.abc import Sequence
from enum import IntFlag

import numpy as np

from broodcase.game.arrays import Records
from broodcase.game.items import UNIT_ITEMS
from broodcase.game.tables import UNITS, type_mask

Tables = dict[str, Records]  # by name
# The buildings that train workers or an army, and so can be idle. Hatcheries can too, by their larvae.
TRAINS = type_mask(*(item.maker for item in UNIT_ITEMS.values() if item.supply))
TRAINS &= UNITS.is_building & ~UNITS.is_addon


class Flag(IntFlag):
    """The state of a unit at one sighting."""

    UNFINISHED = 1
    HIDDEN = 2  # cloaked or burrowed
    LIFTED = 4
    IDLE = 8  # an own building that could train something and does not; a hatchery with three larvae


_UNIT = [("id", "u2"), ("player", "u1"), ("type", "u1"), ("x", "u2"), ("y", "u2")]

ROWS = {
    name: np.dtype(columns)
    for name, columns in {
        "samples": [
            ("frame", "i4"),
            ("minerals", "i4"),
            ("gas", "i4"),
            ("supply_used", "i2"),  # doubled, like the next
            ("supply_total", "i2"),
        ],
        "sightings": [
            ("sample", "u2"),
            *_UNIT,
            ("heading", "u1"),  # 256ths of a turn, clockwise from east
            ("flags", "u1"),
            ("hp", "u2"),  # 0 for an enemy that is not detected
            ("shields", "u2"),
            ("target", "i2"),  # the unit that it is firing at, or -1
        ],
        "gone": [("frame", "i4"), ("id", "i4")],
        "deaths": [
            ("frame", "i4"),
            *_UNIT,  # as last seen
            ("flags", "u1"),
            ("killer", "u1"),  # the type that most likely did it, or NONE
            ("killer_undetected", "u1"),
        ],
        "unit_decisions": [
            ("frame", "i4"),
            ("id", "u2"),
            ("chosen", "u2"),
            ("exploring", "u1"),
            ("candidates", "u2"),
            ("readings", "u1"),
        ],
        "candidates": [
            ("label", "i4"),
            ("heading", "f4"),
            ("target", "i2"),
            ("value", "f4"),
            ("terms", "u2"),
        ],
        "terms": [("case", "i4"), ("share", "f4"), ("similarity", "f4")],  # `case` is a row of the next table
        "cases": [("base", "i4"), ("number", "i4"), ("facet", "i4"), ("contents", "i4")],  # a bonus is -1
        "readings": [("name", "i4"), ("peak", "f4"), ("spots", "u2")],
        "spots": [("dx", "i2"), ("dy", "i2"), ("level", "u1")],  # in 255ths of the reading's peak
        "builds": [
            ("frame", "i4"),
            ("item", "i4"),
            ("source", "i4"),
            ("reason", "i4"),
            ("fate", "u1"),
            ("why", "i4"),
            ("ordered_frame", "i4"),  # -1 for never, like the next
            ("settled_frame", "i4"),  # when it began, or was discarded
            ("recalls", "u1"),
        ],
        "recalls": [
            ("case", "i4"),
            ("distance", "f4"),
            ("weight", "f4"),
            ("action", "i4"),
            ("generalized", "i4"),
            ("line", "i4"),
        ],
        "squads": [
            ("sample", "u2"),
            ("name", "i4"),
            ("job", "i4"),
            ("activity", "i4"),
            ("stance", "i4"),
            ("reason", "i4"),
            ("x", "i4"),  # of its goal
            ("y", "i4"),
            ("odds", "f4"),  # NaN for none
            ("members", "u2"),
            ("stance_values", "u1"),
        ],
        "members": [("id", "u2")],
        "stance_values": [("stance", "i4"), ("value", "f4")],
        "notes": [("sample", "u2"), ("topic", "i4"), ("text", "i4")],
    }.items()
}
TEXT_COLUMNS = {
    "candidates": ("label",),
    "cases": ("base", "facet", "contents"),
    "readings": ("name",),
    "builds": ("item", "source", "reason", "why"),
    "recalls": ("action", "generalized", "line"),
    "squads": ("name", "job", "activity", "stance", "reason"),
    "stance_values": ("stance",),
    "notes": ("topic", "text"),
}
CHILDREN = {name: [column for column in row.names or () if column in ROWS] for name, row in ROWS.items()}
BY_SAMPLE = "sightings", "squads", "notes"


class Labels(dict[str, int]):
    """Gives each text a number on first use.

    >>> labels = Labels()
    >>> labels["move"], labels["attack"], labels["move"], tuple(labels)
    (0, 1, 0, ('move', 'attack'))
    """

    def __missing__(self, text: str) -> int:
        return self.setdefault(text, len(self))


def table_of(name: str, /, **columns: object) -> Records:
    """A table from its columns. Single values and smaller arrays are repeated, and the rest are 0."""
    rows = np.zeros(np.broadcast_shapes(*(np.asarray(each).shape for each in columns.values())), ROWS[name])
    for column, values in columns.items():
        rows[column] = values
    return rows.ravel()


def joined(row: np.dtype[np.void], parts: Sequence[Records]) -> Records:
    """One table from its parts. Going through raw bytes is far quicker than NumPy's field-by-field copy."""
    return np.concatenate([np.zeros(0, np.uint8), *(part.view(np.uint8) for part in parts)]).view(row)
