"""The job of carrying the army to an island that it cannot walk to."""

import math
from dataclasses import dataclass

from broodcase.bot.army.jobs.transporting import fitting, pick_up, transports, unload
from broodcase.bot.army.overseas import can_walk
from broodcase.bot.army.squad import Activity, Directive, Job, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.game.map import Point
from broodcase.game.tables import UNITS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance


@dataclass(frozen=True, kw_only=True)
class Ferry(Job):
    """One transport fetches fighters that cannot walk to `landing`, sets them down there, and goes back.

    `Ferry(port=home, landing=shore)` waits at `port` while nobody is left to fetch.
    """

    name: str = "ferry"
    priority: int = Priority.RAID
    port: Point
    landing: Point

    def recruit(self, board: Blackboard, squad: Squad, candidates: Units) -> Units:
        """Passengers belong to the squad from when they are called until they have landed."""
        transport = squad.members_first(transports(board, candidates))[:1]
        if not len(transport):
            return transport
        is_aboard = candidates.transport == transport.id[0]
        ids = transport.id.tolist()
        if squad.activity == Activity.LOADING:
            if board.frame.number - squad.since_frame < board.tuning.drops.boarding_frames:
                ids += squad.ids
        elif not is_aboard.any():
            near = self._stranded(board, candidates).within(board.tuning.squads.join_px, *transport.centre())
            ids += fitting(transport, near[near.distance_to(*transport.centre()).argsort()]).id.tolist()
        return candidates[is_aboard | candidates.has_id(ids)]

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        transport, passengers = transports(board, units), units[~UNITS.is_flyer[units.type]]
        here = transport.centre()
        if len(outside := passengers[passengers.transport < 0]):
            return pick_up(transport, outside, Activity.LOADING)
        if not len(passengers):
            stranded = self._stranded(board, board.claims.available(board.frame.mine, squad))
            goal = stranded.nearest_to(*here).centre() if len(stranded) else self.port
            return Directive(
                Activity.WAITING, Stance.RETREAT, goal, fights=False, reason="It fetches a load."
            )
        if math.dist(here, self.landing) <= board.tuning.drops.unload_px:
            return unload(board, transport, self.landing, Activity.UNLOADING)
        return Directive(Activity.ADVANCING, Stance.ENGAGE, self.landing, fights=False)

    def _stranded(self, board: Blackboard, units: Units) -> Units:
        army = units.army
        army = army[~UNITS.is_flyer[army.type] & UNITS.can_move[army.type] & ~army.is_burrowed]
        return army[(army.transport < 0) & ~can_walk(board.terrain, army, self.landing)]
