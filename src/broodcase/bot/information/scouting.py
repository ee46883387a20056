"""Decides when a unit goes scouting, and whether to the enemy's base or round the empty ones."""

from broodcase.bot.army.jobs.scout import Scout
from broodcase.bot.army.squad import Activity
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.manager import Manager
from broodcase.game.ids import Order, UnitType
from broodcase.game.units import Units


class Scouting(Manager):
    """Sends one scout at a time: a worker, or after the first trip a zergling if one is waiting at home.

    The first two trips go to the enemy's base, to see its opening and then its army. From then on, every
    other trip goes round the empty bases instead.
    """

    period_frames = 24
    phase_frames = 18
    can_wait = True

    def start(self, board: Blackboard) -> None:
        self._trip: Scout | None = None
        self._trips = self._back_frame = self._recall_frame = 0

    def run(self, board: Blackboard) -> None:
        now = board.frame.number
        if self._trip:
            squad = board.squad(self._trip.name)
            if squad is None or squad.activity == Activity.DONE or now >= self._recall_frame:
                self._trip, self._back_frame = None, now
                board.assign(self, [])
        elif board.intel.enemy_starts and len(able := self._candidates(board)):
            circles = self._trips == 0 or self._trips % 2 == 1
            self._trip = Scout(
                unit=int(able.id[0]), left_frame=now, circles=circles, is_first=not self._trips
            )
            self._recall_frame = now + board.tuning.scouting.trip_frames * len(board.intel.enemy_starts)
            self._trips += 1
            board.assign(self, [self._trip])

    def _candidates(self, board: Blackboard) -> Units:
        """The units that could set out; none until the next trip is due."""
        config, tuning, mine = board.config.scouting, board.tuning.scouting, board.frame.mine
        rested_frames = board.frame.number - self._back_frame
        if self._trips:
            if rested_frames < tuning.zergling_share * config.again_after_frames:
                return mine[:0]
            if len(zerglings := _spare_zerglings(board)):
                return zerglings
            if rested_frames < config.again_after_frames:
                return mine[:0]
        workers = board.free_workers()
        if len(workers) < (2 if self._trips else 1) * config.at_workers:
            return mine[:0]
        return workers[(workers.order == int(Order.MoveToMinerals)) & (workers.carrying == 0)]


def _spare_zerglings(board: Blackboard) -> Units:
    """Those of an army that is waiting, and large enough to do without one."""
    zerglings = board.frame.mine.of_type(UnitType.Zerg_Zergling)
    least = board.tuning.scouting.least_army
    waiting = (
        squad.ids for squad in board.squads if squad.activity == Activity.WAITING and len(squad.ids) >= least
    )
    return zerglings[zerglings.has_id(frozenset[int]().union(*waiting))] if len(zerglings) else zerglings
