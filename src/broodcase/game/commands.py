"""Orders to units, with the fields of BWAPI's UnitCommand."""

from typing import NamedTuple

from broodcase.game.ids import CommandType, Race
from broodcase.game.items import Item
from broodcase.game.map import Tile
from broodcase.game.tables import UNITS

NOWHERE_X, NOWHERE_Y = 32000, 32032


class Command(NamedTuple):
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
    elif item.race == Race.Zerg:
        command = CommandType.Morph
    else:
        command = CommandType.Train
    return Command(command, maker, extra=item.type)
