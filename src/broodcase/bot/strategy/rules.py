"""The few things that are made by rule: supply, and what an emergency calls for."""

from broodcase.bot.blackboard import Blackboard, Stock
from broodcase.builds.item_counts import missing_for
from broodcase.game.ids import Race
from broodcase.game.items import UNIT_ITEMS, Item
from broodcase.game.names import item_named
from broodcase.game.tables import MAX_SUPPLY, RACES, UNITS, type_mask

# Doubled supply that one busy maker uses up while a supply provider is built.
_APPETITE = {
    race: [(item_named(maker).index, supply) for maker, supply in makers.items()]
    for race, makers in {
        Race.Protoss: {"nexus": 4, "gateway": 4, "robotics facility": 2, "stargate": 4},
        Race.Terran: {"command center": 4, "barracks": 4, "factory": 6, "starport": 4},
        Race.Zerg: {"hatchery": 4, "hydralisk den": 2, "spire": 6},
    }.items()
}
_DETECTORS = {
    Race.Protoss: (item_named("cannon"), item_named("observer")),
    Race.Terran: (item_named("turret"), item_named("comsat")),
    Race.Zerg: (item_named("spore"),),
}
_USELESS_WITHOUT_GAS = [item_named(name).index for name in ("cybernetics core", "academy", "hydralisk den")]
_ALWAYS_HIDDEN = type_mask(item_named("dark templar").type, item_named("lurker").type)


def supply(board: Blackboard) -> list[Item]:
    """A provider, in time for the makers never to wait; or a pylon, where nothing more can be powered."""
    stock, race, tuning = board.stock, board.frame.match.race, board.tuning.strategy
    provider = UNIT_ITEMS[RACES[race].supply]
    # In the opening every mineral counts. Later a block costs more than a provider made too soon.
    is_opening = stock.supply_used < 2 * tuning.opening_supply
    makers = stock.complete if is_opening else stock.total
    margin = tuning.supply_per_maker * sum(
        makers.item(maker) * appetite for maker, appetite in _APPETITE[race]
    )
    margin += 0 if is_opening else int(tuning.spare_supply_share * stock.supply_used)
    margin -= 2 * (race == Race.Zerg)  # the larva that becomes the overlord takes no supply
    depot = UNIT_ITEMS[RACES[race].depot]  # too slow to build for its supply to be counted on
    planned = stock.supply_planned - _on_its_way(depot, stock) * UNITS.supply_provided.item(depot.type)
    is_short = stock.supply_planned < MAX_SUPPLY and planned - stock.supply_used < margin
    lacks_power = any(UNITS.needs_power[item.type] for item in board.siteless)
    return [provider] if is_short or (lacks_power and not _on_its_way(provider, stock)) else []


def emergencies(board: Blackboard) -> list[Item]:
    """A worker, depot or refinery when the last is gone or stolen, and detection against unseen attackers."""
    total, race = board.stock.total, board.frame.match.race
    needs = [UNIT_ITEMS[unit] for unit in RACES[race][:2] if not total[UNIT_ITEMS[unit].index]]
    refinery = UNIT_ITEMS[RACES[race].refinery]
    if not total[refinery.index] and total.take(_USELESS_WITHOUT_GAS).any():
        needs.append(refinery)
    if (board.intel.types_seen & _ALWAYS_HIDDEN).any():
        needs += [missing_for(item, total) or item for item in _DETECTORS[race] if not total[item.index]]
    return needs


def reason_for(item: Item) -> str:
    """Why a rule would ask for this item."""
    if item.is_supply:
        return "The supply rule: supply was about to run out, or a building had no powered place."
    if item.type in RACES[item.race]:
        return "The emergency rule: the player had none, and could not go on without one."
    return "The detection rule: an enemy that strikes unseen had been sighted."


def _on_its_way(item: Item, stock: Stock) -> int:
    return int(stock.total.item(item.index) - stock.complete.item(item.index))
