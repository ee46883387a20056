"""Terran's switches: stim, siege mode and bunkers."""

from broodcase.bot.blackboard import Blackboard
from broodcase.bot.manager import Manager
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.ids import CommandType, Order, Race, TechType, UnitType
from broodcase.game.tables import UNITS, type_mask
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

_STIMS = type_mask(UnitType.Terran_Marine, UnitType.Terran_Firebat)
_STIM_MIN_HP = 25
_SIEGE_PX = (130, 390)
_UNSIEGE_PX = 420
_BUNKER_SEATS = 4
_BUNKER_CALL_PX = 400


class Abilities(Manager):
    phase_frames = 6

    def run(self, board: Blackboard) -> None:
        if board.frame.match.race != Race.Terran:
            return
        army, enemy = board.frame.mine.army, board.frame.enemy
        enemy = enemy[enemy.is_detected & ~UNITS.is_flyer[enemy.type] & ~enemy.is_lifted]
        researched = board.frame.player.has_researched
        if researched[TechType.Stim_Packs] and len(enemy.army):
            firing = army[_STIMS[army.type] & (army.ground_cooldown > 0) & (army.transport < 0)]
            for unit in firing[(firing.stim_timer == 0) & (firing.hp >= _STIM_MIN_HP)].id.tolist():
                board.commander.give(Command(CommandType.Use_Tech, unit, extra=TechType.Stim_Packs))
        if researched[TechType.Tank_Siege_Mode]:
            _siege(board, army, enemy)
        _man_bunkers(board, army)


def _siege(board: Blackboard, army: Units, enemy: Units) -> None:
    fleeing = frozenset[int]().union(*(squad.ids for squad in board.squads if squad.stance == Stance.RETREAT))
    tanks = army.where_type(
        type_mask(UnitType.Terran_Siege_Tank_Tank_Mode, UnitType.Terran_Siege_Tank_Siege_Mode)
    )
    nearest_px = distances(tanks, enemy).min(axis=1, initial=2 * _UNSIEGE_PX).tolist()
    for (tank, mode), gap_px in zip(tanks.values("id", "type"), nearest_px, strict=True):
        if mode == UnitType.Terran_Siege_Tank_Siege_Mode:
            if gap_px > _UNSIEGE_PX:
                board.commander.give(Command(CommandType.Unsiege, tank))
        elif _SIEGE_PX[0] < gap_px < _SIEGE_PX[1] and tank not in fleeing:
            board.commander.give(Command(CommandType.Siege, tank))


def _man_bunkers(board: Blackboard, army: Units) -> None:
    marines = army.of_type(UnitType.Terran_Marine)
    for bunker, x, y in board.frame.mine.completed.of_type(UnitType.Terran_Bunker).values("id", "x", "y"):
        coming = (marines.order == int(Order.EnterTransport)) & (marines.order_target == bunker)
        free_seats = _BUNKER_SEATS - int(((marines.transport == bunker) | coming).sum())
        spare = marines[(marines.transport < 0) & (marines.order != int(Order.EnterTransport))]
        for marine in spare.within(_BUNKER_CALL_PX, x, y).id[: max(free_seats, 0)].tolist():
            board.commander.give(Command(CommandType.Right_Click_Unit, marine, bunker))
            marines = marines[marines.id != marine]
