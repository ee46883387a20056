"""Which patches and refineries no worker should be sent to for now."""

import math

import numpy as np

from broodcase.bot.blackboard import Blackboard
from broodcase.game.arrays import Bools
from broodcase.game.geometry import distances
from broodcase.game.map import Point
from broodcase.game.units import Units


class Hazards:
    """Workers that die are replaced, so without this the whole economy would walk into one ambush."""

    def __init__(self) -> None:
        self._ambushes: dict[Point, int] = {}  # where a worker was bound, and the frame on which it died

    def note_death(self, board: Blackboard, place: Point, bound_for: Point) -> None:
        """A worker was last seen at `place`. One that died at its work tells nothing of the way there."""
        if math.dist(place, bound_for) > board.tuning.economy.base_px:
            self._ambushes[bound_for] = board.frame.number

    def is_cut_off(self, board: Blackboard, post: Point) -> bool:
        """Whether a worker has lately died on the way to this post's base."""
        tuning = board.tuning.economy
        return any(
            board.frame.number - frame < tuning.hazard_frames and math.dist(place, post) < tuning.base_px
            for place, frame in self._ambushes.items()
        )


def are_raided(board: Blackboard, resources: Units) -> Bools:
    """Which of them are among enemy fighters. Those that have lately gone out of sight there still count."""
    intel, tuning = board.intel, board.tuning.economy
    raiders = intel.seen_since(board.frame.number - tuning.hazard_frames).army
    if len(raiders) < tuning.raiders or len(intel.bases) < 2:
        return np.zeros(len(resources), np.bool_)
    is_raided: Bools = (distances(resources, raiders) < tuning.raid_px).sum(axis=1) >= tuning.raiders
    return is_raided
