"""Starting and ending an order. A unit's order is one of BWAPI's, and `stage` is how far it has got."""

import numpy as np

from broodcase.engine.rules.collision import set_solid
from broodcase.engine.rules.geometry import gap
from broodcase.engine.rules.state import SCAN_FRAMES, UNMODELLED_SUM, Game, Unit
from broodcase.engine.rules.steering import approach, halt, has_arrived
from broodcase.engine.rules.vision import sees
from broodcase.game.ids import Order

# Orders that are looked at on every frame, and not only on every ninth.
_IS_EAGER = np.isin(
    np.arange(len(Order)),
    [
        Order.DroneBuild,
        *range(Order.PlaceBuilding, Order.IncompleteMorphing + 1),
        *range(Order.BuildingLand, Order.Upgrade + 1),
        *range(Order.MedicHeal, Order.MedicHoldPosition + 1),
        *(Order.IncompleteWarping, Order.WaitForGas, Order.HarvestGas, Order.WaitForMinerals),
        *(Order.Sieging, Order.Unsieging, Order.ScarabAttack, Order.RechargeShieldsUnit, Order.NukeTrack),
        *(Order.ArchonWarp, Order.DarkArchonMeld, Order.CompletingArchonSummon),
    ],
)
_IS_UNINTERRUPTIBLE = np.isin(
    np.arange(len(Order)),
    [
        *(Order.HarvestGas, Order.Sieging, Order.Unsieging, Order.LiftingOff, Order.NukeTrack),
        *(Order.Burrowing, Order.Unburrowing, Order.CompletingArchonSummon),
    ],
)
_RESTS_TURRET = np.isin(
    np.arange(len(Order)), [Order.Stop, Order.Guard, Order.Nothing, Order.Sieging, Order.Unsieging]
)
_TRAILING_PX = 448  # a unit follows a target that it cannot see from no further off


def is_gathering(order: int) -> bool:
    return Order.MoveToGas <= order <= Order.ReturnMinerals


def is_at_rest(u: Unit) -> bool:
    """Whether its order is one that it has when it has nothing to do."""
    order = u.order
    return order == u.kind.idle_order or order in (Order.PlayerGuard, Order.Stop, Order.Burrowed)


def begin(g: Game, u: Unit, order: int, target: Unit, x: int, y: int) -> None:
    """The new order is looked at on the unit's next turn. It breaks off any swing but a turret's."""
    u.order, u.stage, u.target, u.order_x, u.order_y = order, 0, target, x, y
    u.think_frame, u.follow_frame, u.eager, u.attacker = 0, 0, _IS_EAGER[order], g.nobody
    u.chose_target, u.provoked, u.resume_order, u.poised, u.locked = False, False, 0, False, False
    u.swinging &= u.kind.turret_turn_rate != 0
    if u.kind.turret_turn_rate and (order == Order.AttackUnit or _RESTS_TURRET[order]):
        order_turret(g, u, target)
    has_gathered, u.gathers = u.gathers, is_gathering(order)
    is_afoot = u.kind.is_solid and (u.completed or u.kind.is_egg) and u.alive and not (u.hidden or u.burrowed)
    if is_afoot and not u.gathers:
        set_solid(g, u, u.solid and not has_gathered)  # a worker may have stopped inside another
        make_solid(g, u)
    else:
        set_solid(g, u, is_afoot)


def order_turret(g: Game, u: Unit, target: Unit) -> None:
    """To attack the target, or to guard if that is nobody."""
    u.turret_target, u.turret_attacks = target, target.alive
    u.turret_attacker, u.turret_chose = g.nobody, False


def make_solid(g: Game, u: Unit) -> None:
    """If another unit has come to stand on its place meanwhile, it will step aside."""
    if not u.solid:
        set_solid(g, u, True)
        u.overlapping, u.has_chores, u.slide_x, u.slide_y = True, True, u.x, u.y


def begin_on(g: Game, u: Unit, order: int, target: Unit) -> None:
    begin(g, u, order, target, target.x, target.y)


def begin_here(g: Game, u: Unit, order: int) -> None:
    begin(g, u, order, g.nobody, u.x, u.y)


def interrupt(g: Game, u: Unit, order: int, target: Unit) -> None:
    """Break off an attack-move or a patrol, to go on with it afterwards."""
    resume_order, u.resume_x, u.resume_y = u.order, u.order_x, u.order_y
    begin_on(g, u, order, target)
    u.resume_order = resume_order


def finish(g: Game, u: Unit) -> None:
    """Go back to the order that was interrupted, or on to the next that is queued, or rest."""
    if u.resume_order:
        begin(g, u, u.resume_order, g.nobody, u.resume_x, u.resume_y)
    else:
        begin_here(g, u, u.kind.idle_order)
        u.next_is_due = u.order_count != 0


def stop(g: Game, u: Unit) -> None:
    halt(g, u)
    finish(g, u)


def follow(g: Game, u: Unit) -> None:
    """Keep after the target, but change course only now and then."""
    if g.frame >= u.follow_frame:
        approach(g, u, u.target)


def pursue(g: Game, u: Unit) -> None:
    """Follow an enemy. If that has gone far into the fog, go on to the last goal and give up there."""
    if sees(g, u.owner, u.target) or gap(u, u.target) <= _TRAILING_PX:
        follow(g, u)
    elif has_arrived(u):
        finish(g, u)


def is_blocked_short(u: Unit) -> bool:
    """Whether it has gone as far as it can, without reaching its goal."""
    return u.stuck and has_arrived(u)


def scan_is_due(g: Game, u: Unit) -> bool:
    """Whether it is time to look for a target. If so, the next time is set."""
    if g.frame < u.timer_frame:
        return False
    u.timer_frame = g.frame + SCAN_FRAMES
    return True


def note_unmodelled(g: Game, what: int) -> None:
    g.unmodelled[what] += 1
    g.unmodelled[UNMODELLED_SUM] += 1


def is_engrossed(u: Unit) -> bool:
    """In something that a new order has to wait for."""
    return u.locked or _IS_UNINTERRUPTIBLE[u.order]
