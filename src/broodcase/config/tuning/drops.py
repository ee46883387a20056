"""Tunable numbers for drops and ferries."""

from broodcase.config.loading import Schema
from broodcase.config.tuning.ranges import tunable


class DropTuning(Schema):
    """Drops and ferries. When a drop flees, and which workers it hunts, is in the section `raids`."""

    transports: int = tunable(1, 0, 4, "this many transports make drops")
    min_space: int = tunable(4, 1, 8, "a drop needs passengers that fill this much of a transport's 8 places")
    min_scarabs: int = tunable(3, 1, 5, "a reaver boards when it has this many scarabs")
    unload_px: int = tunable(128, 32, 320, "a transport begins to unload this near to its goal")
    patience_frames: int = tunable(240, 48, 1200, "a drop goes home after finding no workers for this long")
    rest_frames: int = tunable(1440, 0, 7200, "time from a drop's return until the next is loaded")
    ferries: int = tunable(4, 1, 12, "the most transports that carry the army to another island")
    supply_per_ferry: int = tunable(10, 4, 40, "a ferry is made for each this much of the army's supply")
    boarding_frames: int = tunable(360, 96, 1200, "a ferry waits no longer than this for its passengers")
