"""Reads a build's steps as a player would, filling in what players leave unsaid."""

from collections.abc import Sequence
from itertools import takewhile

from broodcase.config.builds import BuildStep
from broodcase.game.ids import Race, UnitType
from broodcase.game.places import Where
from broodcase.game.tables import IS_DEFENCE, UNITS

_AT_THE_NATURAL = Where.NOT_SAID, Where.NATURAL  # where a first expansion goes


def as_meant(steps: Sequence[BuildStep]) -> list[BuildStep]:
    """The same steps, with their implied places and order made explicit."""
    return _with_places(_in_zerg_order(steps))


def _in_zerg_order(steps: Sequence[BuildStep]) -> list[BuildStep]:
    """In "12 hatchery, 11 pool" the pool comes second: supply is back at 11 because a drone was used up.

    So a Zerg building whose count is one below that of the building before it waits for that building.
    """
    ordered, last = list(steps), None
    for number, step in enumerate(steps):
        if step.make.race != Race.Zerg or not step.make.is_placed:
            continue
        if step.seen or step.unless_seen or step.against or step.bank:
            continue
        if last and step.at and step.at == last.at - 1 and step.make is not last.make:
            ordered[number] = step.model_copy(update={"having": {last.make: last.up_to} | step.having})
        last = step
    return ordered


def _with_places(steps: Sequence[BuildStep]) -> list[BuildStep]:
    """The steps, with the place that a player would understand where the build says none.

    Cannons or a bunker that come just before the first expansion are there to cover it, so they go to the
    natural. A forge that comes just before those cannons goes with them.
    """
    placed = list(steps)
    buildings = [number for number, step in enumerate(steps) if step.make.is_placed and not step.seen]
    before = list(takewhile(lambda number: not UNITS.is_depot[steps[number].make.type], buildings))
    if len(before) == len(buildings) or steps[buildings[len(before)]].where not in _AT_THE_NATURAL:
        return placed
    is_covered = False
    for number in reversed(before):
        item = steps[number].make
        if IS_DEFENCE[item.type] and item.race != Race.Zerg:
            is_covered = True
        elif not (is_covered and item.type in (UnitType.Protoss_Forge, UnitType.Protoss_Pylon)):
            break
        placed[number] = steps[number].model_copy(update={"where": steps[number].where or Where.NATURAL})
    return placed
