"""Starting and ending an order. A unit's order is one of BWAPI's, and `stage` is how far it has got."""

from broodcase.engine.rules.collision import set_solid
from broodcase.engine.rules.state import Game, Unit
from broodcase.engine.rules.steering import approach, halt
from broodcase.game.ids import Order


def is_gathering(order: int) -> bool:
    return Order.MoveToGas <= order <= Order.ReturnMinerals


def _is_eager(order: int) -> bool:
    return (
        Order.DroneBuild <= order <= Order.IncompleteWarping
        or Order.BuildingLand <= order <= Order.Upgrade
        or Order.MedicHeal <= order <= Order.MedicHoldPosition
        or order
        in (Order.WaitForGas, Order.HarvestGas, Order.WaitForMinerals, Order.Sieging, Order.Unsieging)
    )


def begin(g: Game, u: Unit, order: int, target: Unit, x: int, y: int) -> None:
    """The new order is looked at on the unit's next turn. It breaks off any swing but a turret's."""
    u.order, u.stage, u.target, u.order_x, u.order_y = order, 0, target, x, y
    u.think_frame, u.follow_frame, u.eager, u.attacker = 0, 0, _is_eager(order), g.nobody
    u.chose_target, u.provoked, u.resumes, u.poised, u.locked = False, False, False, False, False
    u.swinging &= u.kind.turret_turn_rate != 0
    is_afoot = u.kind.is_solid and u.completed and u.alive and not u.hidden
    set_solid(g, u, is_afoot and not is_gathering(order))  # gathering workers pass through units


def begin_on(g: Game, u: Unit, order: int, target: Unit) -> None:
    begin(g, u, order, target, target.x, target.y)


def begin_here(g: Game, u: Unit, order: int) -> None:
    begin(g, u, order, g.nobody, u.x, u.y)


def interrupt(g: Game, u: Unit, order: int, target: Unit) -> None:
    """Break off an attack-move, to go on with it afterwards."""
    u.resume_x, u.resume_y = u.order_x, u.order_y
    begin_on(g, u, order, target)
    u.resumes = True


def finish(g: Game, u: Unit) -> None:
    if u.resumes:
        begin(g, u, attack_move_order(u), g.nobody, u.resume_x, u.resume_y)
    else:
        begin_here(g, u, u.kind.idle_order)


def stop(g: Game, u: Unit) -> None:
    halt(g, u)
    finish(g, u)


def attack_move_order(u: Unit) -> int:
    if u.kind.idle_order == Order.Medic:
        return Order.HealMove
    return Order.AttackMove if u.kind.is_armed else Order.Move


def follow(g: Game, u: Unit) -> None:
    """Keep after the target, but change course only now and then."""
    if g.frame >= u.follow_frame:
        approach(g, u, u.target)
