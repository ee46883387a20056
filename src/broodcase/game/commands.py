"""Orders to units, with the fields of BWAPI's UnitCommand."""

from typing import NamedTuple

from broodcase.game.ids import CommandType, Race, TechType, UnitType
from broodcase.game.items import Item
from broodcase.game.map import Tile
from broodcase.game.tables import UNITS

NOWHERE_X, NOWHERE_Y = 32000, 32032
# The commands whose `extra` says whether they are queued.
QUEUEABLE = tuple(
    CommandType[name]
    for name in (
        *("Attack_Move", "Attack_Unit", "Move", "Patrol", "Hold_Position", "Stop", "Follow", "Gather"),
        *("Return_Cargo", "Repair", "Load", "Unload_All", "Unload_All_Position"),
        *("Right_Click_Position", "Right_Click_Unit"),
    )
)


class Command(NamedTuple):
    """One order to one unit. The functions below make the common ones.

    >>> queued(move(7, 320, 64)) == Command(CommandType.Move, 7, x=320, y=64, extra=1)
    True
    """

    type: int  # a CommandType
    unit: int
    target: int = -1
    x: int = NOWHERE_X  # in tiles for Build and Land, otherwise in pixels
    y: int = NOWHERE_Y
    extra: int = 0  # a unit, tech or upgrade type, a queue slot, or 1 to queue the order


def move(unit: int, x: int, y: int) -> Command:
    return Command(CommandType.Move, unit, x=x, y=y)


def attack_move(unit: int, x: int, y: int) -> Command:
    return Command(CommandType.Attack_Move, unit, x=x, y=y)


def attack(unit: int, target: int) -> Command:
    return Command(CommandType.Attack_Unit, unit, target)


def patrol(unit: int, x: int, y: int) -> Command:
    return Command(CommandType.Patrol, unit, x=x, y=y)


def follow(unit: int, target: int) -> Command:
    return Command(CommandType.Follow, unit, target)


def stop(unit: int) -> Command:
    return Command(CommandType.Stop, unit)


def hold_position(unit: int) -> Command:
    return Command(CommandType.Hold_Position, unit)


def right_click(unit: int, target: int) -> Command:
    """Among much else, this boards a transport, enters a nydus canal and recharges at a shield battery."""
    return Command(CommandType.Right_Click_Unit, unit, target)


def queued(command: Command) -> Command:
    """The same order, to be carried out after those that the unit has already."""
    if command.type not in QUEUEABLE:
        raise ValueError(f"{CommandType(command.type).name} cannot be queued")
    return command._replace(extra=1)


def use_tech(unit: int, tech: TechType) -> Command:
    """An ability with no target: stim, or a switch of siege mode, cloak or burrow."""
    return Command(CommandType.Use_Tech, unit, extra=tech)


def cast_at(caster: int, tech: TechType, x: int, y: int) -> Command:
    """A spell, a mine, a scan or a nuke, on a point."""
    return Command(CommandType.Use_Tech_Position, caster, x=x, y=y, extra=tech)


def cast_on(caster: int, tech: TechType, target: int) -> Command:
    """A spell on a unit. Archon_Warp and Dark_Archon_Meld take the other templar as their target."""
    return Command(CommandType.Use_Tech_Unit, caster, target, extra=tech)


def burrow(unit: int) -> Command:
    return Command(CommandType.Burrow, unit)


def unburrow(unit: int) -> Command:
    return Command(CommandType.Unburrow, unit)


def cloak(unit: int) -> Command:
    return Command(CommandType.Cloak, unit)


def decloak(unit: int) -> Command:
    return Command(CommandType.Decloak, unit)


def load(transport: int, passenger: int) -> Command:
    return Command(CommandType.Load, transport, passenger)


def unload(transport: int, passenger: int) -> Command:
    return Command(CommandType.Unload, transport, passenger)


def unload_all_at(transport: int, x: int, y: int) -> Command:
    return Command(CommandType.Unload_All_Position, transport, x=x, y=y)


def train(maker: int, unit_type: UnitType) -> Command:
    """Also how a reaver makes a scarab, a carrier an interceptor, and a silo a nuke."""
    return Command(CommandType.Train, maker, extra=unit_type)


def gather(worker: int, resource: int) -> Command:
    return Command(CommandType.Gather, worker, resource)


def build(worker: int, building: int, tile: Tile) -> Command:
    return Command(CommandType.Build, worker, x=tile.x, y=tile.y, extra=building)


def make(maker: int, item: Item) -> Command:
    """Start an item that needs no site: train, morph, add on, research or upgrade."""
    if item.kind != "unit":
        command = CommandType.Research if item.kind == "tech" else CommandType.Upgrade
    elif UNITS.is_addon[item.type]:
        command = CommandType.Build_Addon
    elif item.race == Race.Zerg and item.type != UnitType.Zerg_Infested_Terran:
        command = CommandType.Morph
    else:
        command = CommandType.Train
    return Command(command, maker, extra=item.type)
