"""What the jobs that use transports share: finding them, filling them, loading and unloading."""

from broodcase.bot.army.squad import Activity, Directive
from broodcase.bot.blackboard import Blackboard
from broodcase.game import commands
from broodcase.game.ids import UnitType, UpgradeType
from broodcase.game.map import Point
from broodcase.game.tables import UNITS, type_mask
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

_TRANSPORTS = type_mask(UnitType.Protoss_Shuttle, UnitType.Terran_Dropship)
_TRANSPORTS_AND_OVERLORDS = _TRANSPORTS | type_mask(UnitType.Zerg_Overlord)


def transports(board: Blackboard, units: Units) -> Units:
    """Those of the player's units that can carry others through the air."""
    has_sacs = board.frame.player.upgrade_level[UpgradeType.Ventral_Sacs]
    return units.where_type(_TRANSPORTS_AND_OVERLORDS if has_sacs else _TRANSPORTS)


def fitting(transport: Units, ranked: Units) -> Units:
    """As many of the units as fit into an empty transport, the first of them by preference."""
    load, space_left = [], int(UNITS.space_provided[transport.type[0]])
    for unit, space in zip(ranked.id.tolist(), UNITS.space_required[ranked.type].tolist(), strict=True):
        if space <= space_left:
            load.append(unit)
            space_left -= space
    return ranked[ranked.has_id(load)]


def pick_up(transport: Units, passengers: Units, activity: Activity) -> Directive:
    """The transport fetches the nearest of the passengers, while all of them make for it."""
    nearest, carrier = passengers.nearest_to(*transport.centre()), int(transport.id[0])
    boarding = (commands.right_click(unit, carrier) for unit in passengers.id.tolist())
    orders = commands.load(carrier, int(nearest.id[0])), *boarding
    reason = "Its transport picks up the passengers."
    return Directive(activity, Stance.RETREAT, nearest.centre(), fights=False, commands=orders, reason=reason)


def unload(board: Blackboard, transport: Units, place: Point, activity: Activity) -> Directive:
    """The transport sets all its passengers down at `place`, or on the ground nearest to it."""
    orders = (commands.unload_all_at(int(transport.id[0]), *board.terrain.nearest_passable(place)),)
    return Directive(activity, Stance.HOLD, place, commands=orders, reason="Its transport unloads.")
