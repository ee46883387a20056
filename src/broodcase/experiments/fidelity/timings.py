"""How long it takes to build, train and morph, and how often larvae come."""

from collections.abc import Iterator
from statistics import mean

from broodcase.engine.match import Match
from broodcase.experiments.fidelity.comparison import Comparison, Reference, empty_match, of_type
from broodcase.game.commands import build, make
from broodcase.game.geometry import centre_of
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import UNIT_ITEMS, Item
from broodcase.game.map import Tile
from broodcase.game.tables import RACES, UNITS
from broodcase.lab.maps import flat_map

_SITE = Tile(40, 30)
_LIMIT_FRAMES = 4000
_LARVAE = 30


def compare(reference: Reference) -> Iterator[Comparison]:
    data = reference["data"]
    for record in data["buildings"]:
        item, run = _item(record), record["runs"][0]
        match, worker = _workshop(item, run["seed"])
        match.command(0, [build(worker, item.type, _SITE)])
        yield Comparison(
            "production", f"{item} appears", _frame_with(match, item, 1, False), run["appears"], 2
        )
        yield Comparison(
            "production", f"{item} is complete", _frame_with(match, item, 1, True), run["complete"], 2
        )
    for record in (*data["building_morphs"], *data["larva_morphs"], *data["training"]):
        item = _item(record)
        frames = (
            record["three_queued_complete_at"][0]
            if "three_queued_complete_at" in record
            else record["order_to_complete"][:1]
        )
        match, maker = _workshop(item, 1)
        match.command(0, [make(maker, item)] * len(frames))
        for count, theirs in enumerate(frames, 1):
            yield Comparison(
                "production", f"{item} {count} is complete", _frame_with(match, item, count, True), theirs, 2
            )
    larvae = data["larva_continuous"]
    ours = mean(_larva_interval(run["seed"]) for run in larvae["runs"])
    yield Comparison("production", "mean larva interval", round(ours, 1), larvae["mean"], 2)


def _item(record: Reference) -> Item:
    return UNIT_ITEMS[UnitType[record["type"]]]


def _workshop(item: Item, seed: int) -> tuple[Match, int]:
    """A match in which all that the item needs is at hand, and the id of its maker."""
    match = empty_match(flat_map(), seed)
    match.set_money(0, 10_000, 10_000)
    x, y = centre_of(item.type, _SITE)
    for place, kind in enumerate([*item.requires, *[RACES[item.race].supply] * 2]):
        if kind != item.type:
            match.spawn(kind, 0, 256 + 160 * place, 256)
    if item.race == Race.Protoss and item.type != UnitType.Protoss_Pylon:
        match.spawn(UnitType.Protoss_Pylon, 0, x, y + 128)
    if UNITS.needs_creep[item.type] or item.maker == UnitType.Zerg_Larva:
        source = (
            UnitType.Zerg_Spore_Colony
            if item.type == UnitType.Zerg_Creep_Colony
            else UnitType.Zerg_Creep_Colony
        )
        match.spawn(source, 0, x, y + 112)
    if UNITS.is_refinery[item.type]:
        match.spawn(UnitType.Resource_Vespene_Geyser, None, x, y)
    maker = match.spawn(item.maker, 0, x - 128 * item.is_placed, y, 64)
    return match, maker


def _frame_with(match: Match, item: Item, count: int, completed: bool) -> int:
    while match.number < _LIMIT_FRAMES:
        units = of_type(match, UnitType(item.type))
        if len(units.completed if completed else units) >= count:
            break
        match.step()
    return match.number


def _larva_interval(seed: int) -> float:
    """The patches set the hatchery's place among the units, on which the phase of its timer depends."""
    match = empty_match(flat_map(), seed)
    match.spawn(UnitType.Resource_Mineral_Field, None, 128, 112)
    match.spawn(UnitType.Zerg_Hatchery, 0, *centre_of(UnitType.Zerg_Hatchery, _SITE))
    for place in range(seed % 8):
        match.spawn(UnitType.Resource_Mineral_Field, None, 128, 176 + 64 * place)
    births: list[int] = []
    while len(births) < _LARVAE:
        match.step()
        for larva in of_type(match, UnitType.Zerg_Larva).id.tolist():
            births.append(match.number)
            match.kill(larva)
    return (births[-1] - births[0]) / (_LARVAE - 1)
