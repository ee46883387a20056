"""The rule that makes transports and flyers for an enemy whom the army cannot reach on foot."""

from broodcase.bot.army.overseas import SEARCH_FLYERS, is_enemy_hiding, is_surely_in_reach, overseas_target
from broodcase.bot.blackboard import Blackboard
from broodcase.builds.item_counts import missing_for
from broodcase.game.ids import Race
from broodcase.game.items import UNIT_ITEMS, Item
from broodcase.game.names import item_named
from broodcase.game.tables import RACES, UNITS

_TRANSPORTS = {Race.Protoss: item_named("shuttle"), Race.Terran: item_named("dropship")}
_OVERLORD_UPGRADES = item_named("ventral sacs"), item_named("pneumatized carapace")


def means_of_reach(board: Blackboard) -> list[Item]:
    """What to make next so as to get at the enemy: nothing, as long as the army can walk there.

    An enemy on another island calls for transports, once there is an army to carry. One whose last
    buildings fly or are hidden calls for flyers, which can search everywhere and shoot at them.
    """
    if is_surely_in_reach(board):
        return []
    race, total = board.frame.match.race, board.stock.total
    short = [item for item, count in _wanted(board).items() if total[item.index] < count]
    if short and not total[(refinery := UNIT_ITEMS[RACES[race].refinery]).index]:
        return [refinery]
    return list(dict.fromkeys(missing_for(item, total) or item for item in short))


def _wanted(board: Blackboard) -> dict[Item, int]:
    race, tuning = board.frame.match.race, board.tuning
    army_supply = int(UNITS.supply[board.frame.mine.army.type].sum()) // 2
    if army_supply and is_enemy_hiding(board):
        return {SEARCH_FLYERS[race]: tuning.search.flyers}
    ferries = min(army_supply // tuning.drops.supply_per_ferry, tuning.drops.ferries)
    if not ferries or overseas_target(board) is None:
        return {}
    return dict.fromkeys(_OVERLORD_UPGRADES, 1) if race == Race.Zerg else {_TRANSPORTS[race]: ferries}
