"""Decides when a worker goes scouting: first to the enemy's base, and later round the empty ones."""

from broodcase.bot.army.jobs.scout import Scout
from broodcase.bot.army.squad import Activity
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.manager import Manager
from broodcase.game.ids import Order


class Scouting(Manager):
    period_frames = 24
    phase_frames = 18
    can_wait = True

    def start(self, board: Blackboard) -> None:
        self._trip: Scout | None = None
        self._trips = self._next_trip_frame = self._recall_frame = 0

    def run(self, board: Blackboard) -> None:
        now = board.frame.number
        if self._trip:
            squad = board.squad(self._trip.name)
            if squad is None or squad.activity == Activity.DONE or now >= self._recall_frame:
                self._trip, self._next_trip_frame = None, now + board.config.scouting.again_after_frames
                board.assign(self, [])
        elif now >= self._next_trip_frame and board.intel.enemy_starts:
            self._set_out(board)

    def _set_out(self, board: Blackboard) -> None:
        workers, now = board.free_workers(), board.frame.number
        if len(workers) < (2 if self._trips else 1) * board.config.scouting.at_workers:
            return
        workers = workers[(workers.order == int(Order.MoveToMinerals)) & (workers.carrying == 0)]
        if len(workers):
            self._trip = Scout(unit=int(workers.id[0]), left_frame=now, circles=not self._trips)
            self._recall_frame = now + board.tuning.scouting.trip_frames * len(board.intel.enemy_starts)
            self._trips += 1
            board.assign(self, [self._trip])
