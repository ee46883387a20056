"""Brings detection to where it is needed: observers follow the army, and comsats scan."""

import numpy as np

from broodcase.bot.army import posts
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.manager import Manager
from broodcase.game import commands
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.ids import CommandType, TechType, UnitType
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import UNITS
from broodcase.game.units import Units

_SCAN_ENERGY = 51  # energy is shown rounded up
_SCAN_FRAMES = 160
_STRIKE_PX = 8 * TILE_PX


class Detection(Manager):
    period_frames = 24
    phase_frames = 18
    can_wait = True

    def __init__(self) -> None:
        self._scan_frame = -_SCAN_FRAMES
        self._search: Point | None = None

    def run(self, board: Blackboard) -> None:
        mine, intel = board.frame.mine, board.intel
        helpers = mine[
            mine.is_completed
            & (UNITS.is_detector[mine.type] | (mine.type == int(UnitType.Terran_Comsat_Station)))
        ]
        if not len(helpers):
            return
        enemy = intel.enemy[intel.located]
        hidden = enemy[~enemy.is_detected | enemy.is_burrowed | UNITS.is_cloaked[enemy.type]]
        hidden = hidden.where_type(UNITS.can_attack)
        self._scan(board, helpers.of_type(UnitType.Terran_Comsat_Station), hidden[~hidden.is_detected])
        flyers = helpers.where_type(UNITS.is_flyer)
        if flyers_are_supply := bool(UNITS.supply_provided[flyers.type].any()):
            flyers = flyers[:1] if len(hidden) else flyers[:0]
        for rank, (flyer, x, y) in enumerate(flyers.values("id", "x", "y")):
            goal = self._goal(board, Point(x, y), hidden, rank if not flyers_are_supply else 0)
            board.commander.give(commands.move(flyer, *goal))

    def _goal(self, board: Blackboard, here: Point, hidden: Units, rank: int) -> Point:
        """The first detector goes with the army, the second guards home; either goes to what is hidden."""
        mine, intel = board.frame.mine, board.intel
        hidden = hidden[
            distances(hidden, mine[~UNITS.is_flyer[mine.type]]).min(axis=1, initial=np.inf) < 2 * _STRIKE_PX
        ]
        if len(hidden) and (rank == 0 or hidden.distance_to(*here).min() < 4 * _STRIKE_PX):
            return hidden.nearest_to(*here).centre()
        if intel.enemy_start and not intel.located[UNITS.is_building[intel.enemy.type]].any():
            if self._search is None or board.frame.visible[self._search.tile]:
                self._search = posts.search_point(board, here, True, [])
            return self._search
        if rank == 1 or not board.squads:
            return posts.rally_point(board, bold=False)
        largest = max(board.squads, key=lambda squad: len(squad.ids))
        escorted = mine[mine.has_id(largest.ids)]
        return escorted.centre() if len(escorted) else here

    def _scan(self, board: Blackboard, comsats: Units, undetected: Units) -> None:
        comsats, army = comsats[comsats.energy >= _SCAN_ENERGY], board.frame.mine.army
        if (
            not (len(comsats) and len(undetected) and len(army))
            or board.frame.number - self._scan_frame < _SCAN_FRAMES
        ):
            return
        undetected = undetected[distances(undetected, army).min(axis=1) < _STRIKE_PX]
        if len(undetected):
            self._scan_frame = board.frame.number
            x, y = undetected[:1].centre()
            board.commander.give(
                Command(
                    CommandType.Use_Tech_Position, int(comsats.id[0]), x=x, y=y, extra=TechType.Scanner_Sweep
                )
            )
