"""Tanks and goliaths. The turret has orders of its own, and looks at them on every frame.

It either guards or attacks. Its unit's orders to attack, to stop and to rest reach it, but a move does not:
so it keeps its target while the unit drives, and fires whenever the unit stands.
"""

from broodcase.engine.rules.combat import can_fire_at, fire, lose_target
from broodcase.engine.rules.geometry import clamp, direction, turn_between, turned
from broodcase.engine.rules.lifecycle import seems_alive
from broodcase.engine.rules.orders import finish, order_turret, pursue
from broodcase.engine.rules.state import SCAN_FRAMES, Game, Unit
from broodcase.engine.rules.steering import (
    approach,
    can_move,
    face,
    halt,
    heading_error,
    is_under_way,
    point_turret,
)
from broodcase.engine.rules.targeting import (
    can_attack,
    is_in_reach,
    launcher_of,
    reconsider_for_turret,
    seek_for_turret,
    weapon_for,
)
from broodcase.engine.rules.vision import sees
from broodcase.game.ids import Order


def stay_in_range(g: Game, u: Unit) -> None:
    """The attack order of a unit with a turret. It only keeps the target in range, and never gives up."""
    target, is_fresh, u.stage = u.target, u.stage == 0, 1
    if not can_attack(u, target):
        if not seems_alive(g, u, target):
            lose_target(g, u)
        return
    u.order_x, u.order_y = target.x, target.y
    if is_in_reach(g, u, target):
        if not is_fresh:
            halt(g, u)
            u.facing = False
        if not u.moving and heading_error(u, u.heading, target.x, target.y) >= u.kind.turret_arc:
            face(u, target.x, target.y)
    elif not can_move(u):
        finish(g, u)
    elif is_fresh:
        approach(g, u, target)
    else:
        pursue(g, u)


def work_turret(g: Game, u: Unit) -> None:
    if u.hidden or u.disabled or u.order == Order.Sieging or u.order == Order.Unsieging:
        return
    _turn(u)
    u.turret_chose |= u.chose_target
    if u.turret_attacks:
        _attack(g, u)
    else:
        _guard(g, u)


def _turn(u: Unit) -> None:
    """The unit carries it round. A goliath's is held within its arc, and turns on from there."""
    k = u.kind
    u.turret_locked = not u.turret_target.alive and (u.turret_locked or u.aim == u.heading)
    if u.turret_locked:
        point_turret(u, u.heading)
        return
    course = u.course + u.turret_offset & 255
    aim = u.heading + clamp(turn_between(u.heading, course), -k.turret_arc, k.turret_arc) & 255
    wanted = aim if u.aim_x == u.x and u.aim_y == u.y else direction(u.aim_x - u.x, u.aim_y - u.y)
    u.turret_offset = turned(course, wanted, k.turret_course_rate) - u.course & 255
    u.aim = turned(aim, wanted, k.turret_turn_rate)


def _guard(g: Game, u: Unit) -> None:
    u.aim_x, u.aim_y = u.goal_x, u.goal_y
    target, u.turret_attacker = u.turret_attacker, g.nobody
    if not can_attack(u, target):
        if g.frame < u.turret_scan_frame:
            return
        target, u.turret_scan_frame = seek_for_turret(g, u), g.frame + SCAN_FRAMES
    if target.alive:
        order_turret(g, u, launcher_of(target))
        u.chose_target = True


def _attack(g: Game, u: Unit) -> None:
    """If it chose its target, it also chooses for a unit that is fighting."""
    if not u.turret_target.alive and seems_alive(g, u, u.turret_target):
        _shoot(g, u)
        return
    is_fighting = u.order == Order.AttackUnit
    if u.turret_chose:
        reconsider_for_turret(g, u)
        if is_fighting or u.order == Order.HoldPosition:
            u.target = u.turret_target
    target = u.turret_target
    is_sighted = can_attack(u, target) and sees(g, u.owner, target)
    if not is_sighted or not ((is_fighting and u.kind.is_mobile) or is_in_reach(g, u, target)):
        order_turret(g, u, g.nobody)
        return
    _shoot(g, u)


def _shoot(g: Game, u: Unit) -> None:
    target = u.turret_target
    u.aim_x, u.aim_y = target.x, target.y
    if g.frame >= u.ready_frame and not is_under_way(u) and can_fire_at(g, u, target):
        weapon = weapon_for(u, target)
        if heading_error(u, u.aim, target.x, target.y) <= weapon.angle:
            fire(g, u, weapon, target)
