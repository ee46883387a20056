"""The job of dark templar while the enemy has no detector that moves."""

import math
from dataclasses import dataclass

import numpy as np

from broodcase.bot.army import posts
from broodcase.bot.army.jobs.escort import TypedJob
from broodcase.bot.army.jobs.harass import flight, raid, strike
from broodcase.bot.army.routes import landmark
from broodcase.bot.army.squad import Activity, Directive, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.game.geometry import distances
from broodcase.game.ids import UnitType
from broodcase.game.map import Point
from broodcase.game.tables import UNITS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance


@dataclass(frozen=True, kw_only=True)
class Prowl(TypedJob):
    """Strike wherever no cannon, turret or spore colony can see.

    An army at home comes first, and then a mineral line. With neither, the squad waits at the enemy's door.
    """

    name: str = "cloaked raid"
    priority: int = Priority.RAID
    types: tuple[UnitType, ...] = (UnitType.Protoss_Dark_Templar,)

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        if fleeing := flight(board, squad, units):
            return fleeing
        intel, tuning, here = board.intel, board.tuning.raids, units.centre()
        detectors = intel.enemy[intel.located].completed.where_type(UNITS.is_detector)
        prey = board.frame.enemy
        prey = prey[prey.is_detected & ~UNITS.is_flyer[prey.type] & ~prey.is_lifted]
        prey = prey[distances(prey, detectors).min(axis=1, initial=np.inf) > tuning.watched_px]
        front = posts.front_base(board)
        besiegers = prey.army.within(tuning.home_px, *front.centre) if front else prey[:0]
        if len(besiegers.within(tuning.turn_back_px, *here)):
            return _strike(units, besiegers)
        if len(unfinished := prey[UNITS.is_detector[prey.type]].within(tuning.hunt_px, *here)):
            return _strike(units, unfinished)
        if len(workers := prey.workers.within(tuning.hunt_px, *here)):
            return _strike(units, workers)
        line = next((p for p in posts.raid_points(board, here) if _is_open(board, p, detectors)), None)
        if line and math.dist(here, line) > tuning.hunt_px / 2:
            return Directive(Activity.ADVANCING, Stance.ENGAGE, line, fights=False)
        if len(near := prey.within(tuning.hunt_px, *here)):
            return _strike(units, near)
        if door := posts.containment_point(board):
            return Directive(Activity.WAITING, Stance.HOLD, door, fights=False)
        return raid(board, units)


def _strike(units: Units, prey: Units) -> Directive:
    return strike(units, prey, "No detector covers these enemies.")


def _is_open(board: Blackboard, line: Point, detectors: Units) -> bool:
    """Whether no known detector covers this mineral line, or the way to it."""
    if not len(detectors) or board.intel.home is None:
        return True
    way = board.terrain.path(board.intel.home.centre, landmark(board.terrain, line))
    xs, ys = np.array([*way, line], np.int32).T[:, :, None]
    return bool(np.hypot(xs - detectors.x, ys - detectors.y).min() > board.tuning.raids.watched_px)
