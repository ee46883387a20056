"""Orders that go with a friend: following it, recharging at it and merging with it. And critters' strolls."""

from broodcase.engine.rules.collision import set_solid
from broodcase.engine.rules.geometry import distance_to, east, gap, roll, south
from broodcase.engine.rules.lifecycle import max_energy, remove, transform
from broodcase.engine.rules.orders import begin_here, begin_on, finish, follow, is_blocked_short, stop
from broodcase.engine.rules.state import ONE, THINK_FRAMES, Game, Unit
from broodcase.engine.rules.steering import approach, can_move, go_to, halt, has_arrived, teleport
from broodcase.engine.rules.transports import can_enter_nydus
from broodcase.game.ids import Order, UnitType

_FOLLOW_PX = 96
_BATTERY_PX, _RECHARGE_RATE = 128, 5 * ONE
_ARCHON_MERGE_PX, _DARK_ARCHON_MERGE_PX = 2, 20
_MERGING_PX = 24  # templar this near pass through each other
_MEETING_PX = 10  # and this near, they head for the point between them
_SUMMONING_FRAMES = 20  # beyond the table's time
_STROLL_PX, _STROLL_REST_FRAMES = 32, 76


def keep_company(g: Game, u: Unit) -> None:
    """The order Follow. On a nydus canal or a shield battery it means to use that."""
    target = u.target
    if not target.alive or target.hidden:
        stop(g, u)
    elif u.stage == 0 and can_enter_nydus(u, target):
        begin_on(g, u, Order.EnterNydusCanal, target)
    elif u.stage == 0 and can_recharge(u, target):
        begin_on(g, u, Order.RechargeShieldsUnit, target)
    elif u.stage == 0 or gap(u, target) > _FOLLOW_PX:
        follow(g, u)
        u.stage = 1
    elif target.is_structure or u.order_count:
        finish(g, u)
    else:
        halt(g, u)


def can_recharge(u: Unit, battery: Unit) -> bool:
    is_battery = battery.alive and battery.kind.id == UnitType.Protoss_Shield_Battery
    is_working = battery.completed and battery.powered and battery.energy > 0 and battery.owner == u.owner
    is_drained = u.kind.takes_orders and can_move(u) and u.shields < u.kind.max_shields * ONE
    return is_battery and is_working and is_drained


def recharge(g: Game, u: Unit) -> None:
    battery = u.target
    if not can_recharge(u, battery):
        stop(g, u)
    elif u.stage == 0:
        approach(g, u, battery)
        u.stage = 1
    elif gap(u, battery) <= _BATTERY_PX:
        halt(g, u)
        points = min(_RECHARGE_RATE, u.kind.max_shields * ONE - u.shields, 2 * battery.energy)
        u.shields, battery.energy, battery.recovers = u.shields + points, battery.energy - (points >> 1), True
        if not can_recharge(u, battery):
            finish(g, u)
    elif has_arrived(u):
        finish(g, u)


def order_merge(g: Game, u: Unit, order: int, other: Unit) -> None:
    is_free = other.alive and other.completed and not (other.hidden or other.disabled or other.hallucination)
    if is_free and other is not u and other.kind is u.kind and other.owner == u.owner:
        other.order_count = 0
        begin_on(g, u, order, other)
        begin_on(g, other, order, u)


def merge(g: Game, u: Unit) -> None:
    """Two templar walk into each other."""
    other, is_dark = u.target, u.order == Order.DarkArchonMeld
    if (
        not other.alive
        or other.order != u.order
        or other.target is not u
        or (u.stage and is_blocked_short(u))
    ):
        stop(g, u)
    elif distance_to(u, other.x, other.y) <= (_DARK_ARCHON_MERGE_PX if is_dark else _ARCHON_MERGE_PX):
        remove(g, other)
        transform(g, u, g.kinds[UnitType.Protoss_Dark_Archon if is_dark else UnitType.Protoss_Archon])
        teleport(g, u, u.x, u.y)
        begin_here(g, u, Order.CompletingArchonSummon)
        u.timer_frame = g.frame + u.kind.build_frames + _SUMMONING_FRAMES
        u.energy, u.order_count = max_energy(g, u) >> 2, 0
    else:
        if gap(u, other) <= _MERGING_PX:
            set_solid(g, u, False)
        if g.frame >= u.follow_frame:
            is_close = distance_to(u, other.x, other.y) <= _MEETING_PX
            x, y = (u.x + other.x >> 1, u.y + other.y >> 1) if is_close else (other.x, other.y)
            go_to(g, u, x, y)
            u.stage = 1


def complete_archon(g: Game, u: Unit) -> None:
    u.energy = min(u.energy, max_energy(g, u) >> 2)
    if g.frame >= u.timer_frame:
        finish(g, u)


def stroll(g: Game, critter: Unit) -> None:
    if has_arrived(critter) and g.frame >= critter.timer_frame:
        heading = roll(g, 256)
        go_to(g, critter, critter.x + east(heading, _STROLL_PX), critter.y + south(heading, _STROLL_PX))
        critter.timer_frame = g.frame + THINK_FRAMES + roll(g, _STROLL_REST_FRAMES)
