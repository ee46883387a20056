"""The one place where intentions become commands, and that knows the engine's quirks."""

from typing import NamedTuple

from broodcase.bot.claims import Claims, Owner
from broodcase.bot.manager import Manager
from broodcase.game.commands import Command
from broodcase.game.frame import Frame
from broodcase.game.ids import CommandType, Order
from broodcase.game.threats import must_stand

# A repeated order makes a unit stop and think, so it is dropped while the unit shows one of these.
_UNDER_WAY: dict[int, set[int]] = {
    CommandType.Move: {Order.Move},
    CommandType.Attack_Move: {
        Order.AttackMove,
        Order.AttackUnit,
        Order.HealMove,
        Order.MedicHeal,
        Order.Move,
    },
    CommandType.Attack_Unit: {Order.AttackUnit},
    CommandType.Hold_Position: {Order.HoldPosition},
    CommandType.Build: {Order.PlaceBuilding, Order.DroneStartBuild, Order.DroneBuild, Order.DroneLand},
    CommandType.Repair: {Order.Repair},
    CommandType.Load: {Order.PickupTransport},
    CommandType.Right_Click_Unit: {Order.EnterTransport},
    CommandType.Unload_All_Position: {Order.MoveUnload, Order.Unload},
    CommandType.Use_Tech_Unit: {Order.ArchonWarp, Order.DarkArchonMeld},
}
_MOVES = {CommandType.Move, CommandType.Attack_Move}
_SAME_SPOT_PX = 12
_REFRESH_FRAMES = 120  # an order this old is given again, which frees a stuck unit


class _Sent(NamedTuple):
    command: Command
    frame: int


class Commander:
    """Collects a frame's orders, and sends those that count.

    A manager calls it as `board.commander.give(commands.move(7, x, y))`.
    """

    def __init__(self, claims: Claims | None = None) -> None:
        self.running: Owner = Manager()  # the manager whose turn it is; the bot sets it
        self._claims = claims or Claims()
        self._wanted: dict[int, Command] = {}
        self._priorities: dict[int, int] = {}  # of those who gave the wanted orders
        self._sent: dict[int, _Sent] = {}

    def give(self, command: Command, by: Owner | None = None) -> bool:
        """Order a unit in the name of the running manager, or of `by`. False if the unit is not theirs.

        An order to a unit that they could claim borrows it for this frame. Of several orders to one unit in a
        frame, the last of the highest priority counts.
        """
        owner, unit = by or self.running, command.unit
        if (
            not self._claims.allows(owner, unit)
            or self._priorities.get(unit, owner.priority) > owner.priority
        ):
            return False
        self._wanted[unit], self._priorities[unit] = command, owner.priority
        return True

    def flush(self, frame: Frame) -> list[Command]:
        """The commands to send now: no repeats, and no move that would cancel a shot or freeze a dragoon."""
        if not self._wanted:
            return []
        wanted, self._wanted, self._priorities = self._wanted, {}, {}
        units = frame.mine[frame.mine.has_id(wanted)]
        latency = frame.match.latency_frames
        commands = []
        for unit, unit_type, order, target, cooldown in units.values(
            "id", "type", "order", "order_target", "ground_cooldown"
        ):
            command, last = wanted[unit], self._sent.get(unit)
            age = frame.number - last.frame if last else _REFRESH_FRAMES
            if command.type in _MOVES and cooldown and must_stand(unit_type, cooldown, age, latency):
                continue
            if last and _alike(last.command, command):
                under_way = order in _UNDER_WAY.get(command.type, ()) and command.target in (-1, target)
                if age <= latency + 1 or (under_way and (age < _REFRESH_FRAMES or command.target >= 0)):
                    continue
            self._sent[unit] = _Sent(command, frame.number)
            commands.append(command)
        return commands


def _alike(a: Command, b: Command) -> bool:
    if a.type == b.type and a.type in _MOVES:
        return abs(a.x - b.x) <= _SAME_SPOT_PX and abs(a.y - b.y) <= _SAME_SPOT_PX
    return a == b
