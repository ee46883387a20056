"""Sends SCVs to repair bunkers and turrets under fire, burning buildings, and machines that are at home."""

from collections.abc import Iterator

import numpy as np

from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.bot.manager import ONLY_ON_NEWS, Manager
from broodcase.game import commands
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.ids import CommandType, Order, Race, UnitType
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import IS_DEFENCE, UNITS
from broodcase.game.units import Units

_BURNS_BELOW = 1 / 3  # of its hit points, a Terran building loses more by itself
_SAFE_SHARE = 0.6  # a fire is put out up to this share, so that one more hit does not light it again
_BEHIND_PX = 2 * TILE_PX  # from a bunker's middle to where its crew waits
_IS_MACHINE = UNITS.is_mechanical & (UNITS.race == Race.Terran) & (UNITS.supply > 0)
_REPAIRABLE_HP = UNITS.max_hp * (UNITS.is_building | _IS_MACHINE)  # 0 for what cannot be repaired


class Repair(Manager):
    """Owns the SCVs that are repairing, or that stand by a bunker which the enemy is nearing."""

    period_frames = 24
    phase_frames = 6
    priority = Priority.MILITIA + 1

    def start(self, board: Blackboard) -> None:
        self._patient_of: dict[int, int] = {}  # by the SCV's id
        if board.frame.match.race != Race.Terran:
            self.period_frames, self.phase_frames = ONLY_ON_NEWS, 0

    def run(self, board: Blackboard) -> None:
        if board.frame.match.race != Race.Terran:
            return
        wanted = dict(self._wanted(board)) if board.intel.bases else {}
        if not (wanted or self._patient_of):
            return
        mine, tuning = board.frame.mine, board.tuning.repair
        workers = board.claims.available(mine.workers, self)
        workers = workers[(workers.order != int(Order.HarvestGas)) & (workers.transport < 0)]
        before, self._patient_of = self._patient_of, {}
        for patient, count in wanted.items():
            target = mine[mine.id == patient]
            spare = workers[~workers.has_id([patient, *self._patient_of])].within(
                tuning.reach_px, *target.centre()
            )
            is_on_it = spare.has_id(scv for scv, other in before.items() if other == patient)
            count = min(count, int(tuning.worker_share * len(mine.workers)) - len(self._patient_of))
            for scv in spare.id[np.argsort(spare.distance_to(*target.centre()) * ~is_on_it)][:count].tolist():
                self._patient_of[scv] = patient
                board.commander.give(_order_for(board, scv, target))
        board.claims.claim(self, self._patient_of)

    def _wanted(self, board: Blackboard) -> Iterator[tuple[int, int]]:
        """What to repair, the most urgent first, and with how many SCVs."""
        mine, player, tuning = board.frame.mine, board.frame.player, board.tuning.repair
        is_hurt = mine.hp < _REPAIRABLE_HP[mine.type]
        attackers = board.frame.enemy.army if len(board.frame.enemy) else board.frame.enemy
        if len(attackers):
            is_hurt |= mine.has_id(mine.transport.tolist()) & (mine.type == int(UnitType.Terran_Bunker))
        if not is_hurt.any() or not len(patients := mine[is_hurt & mine.is_completed & (mine.transport < 0)]):
            return
        patients = patients[(UNITS.gas[patients.type] == 0) | (player.gas > 0)]
        foes = (distances(patients, attackers) < tuning.threat_px).sum(axis=1)
        share = patients.hp / UNITS.max_hp[patients.type]
        is_defence, is_building = IS_DEFENCE[patients.type], UNITS.is_building[patients.type]
        for row in np.flatnonzero(is_defence & ((foes > 0) | (share < 1))).tolist():
            most = tuning.per_defence if share[row] < 1 else tuning.standing_by
            yield int(patients.id[row]), min(1 + int(foes[row]), most)
        is_begun = patients.has_id(self._patient_of.values())
        is_due = np.where(
            is_building,
            share < np.where(is_begun, _SAFE_SHARE, _BURNS_BELOW),
            is_begun
            | ((share < tuning.machine_share) & (~patients.is_moving | UNITS.is_worker[patients.type])),
        )
        for patient in patients.id[is_due & ~is_defence & (foes == 0)].tolist():
            if self._is_at_home(board, mine[mine.id == patient]):
                yield patient, 1

    def _is_at_home(self, board: Blackboard, patient: Units) -> bool:
        reach_px = board.tuning.repair.reach_px
        return any(patient.distance_to(*base.centre)[0] < reach_px for base in board.intel.bases)


def _order_for(board: Blackboard, scv: int, patient: Units) -> Command:
    """To repair it; or, while it is whole, to wait on its side towards the depot."""
    if patient.hp[0] < UNITS.max_hp[patient.type[0]]:
        return Command(CommandType.Repair, scv, int(patient.id[0]))
    here = patient.centre()
    depot: Point = min(board.intel.bases, key=lambda base: patient.distance_to(*base.centre)[0]).centre
    return commands.move(scv, *board.terrain.waypoint(here, depot, _BEHIND_PX))
