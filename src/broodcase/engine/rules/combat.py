"""The fighting orders, and the swing of a weapon."""

from broodcase.engine.rules.bullets import strike
from broodcase.engine.rules.geometry import clamp, east, gap, roll, south
from broodcase.engine.rules.lifecycle import seems_alive
from broodcase.engine.rules.orders import (
    begin,
    begin_on,
    finish,
    interrupt,
    is_blocked_short,
    pursue,
    scan_is_due,
    stop,
)
from broodcase.engine.rules.state import SCAN_FRAMES, Gait, Game, Unit
from broodcase.engine.rules.steering import (
    approach,
    can_move,
    face,
    go_to,
    halt,
    halting_distance_fine,
    has_arrived,
    heading_error,
)
from broodcase.engine.rules.targeting import (
    can_attack,
    is_in_reach,
    is_targetable,
    is_webbed,
    launcher_of,
    range_px,
    reconsider,
    seek,
    seek_infestable,
    weapon_for,
)
from broodcase.engine.rules.type_data import FULL_ARC, NEVER, Flight, Status, Weapon
from broodcase.engine.rules.vision import sees
from broodcase.game.ids import Order, UnitType

_SHORTEST_COOLDOWN_FRAMES, _LONGEST_COOLDOWN_FRAMES = 5, 250
_LEAST_SPORE_FRAMES = 3
_THAWING_ANGLE = 48


def guard(g: Game, u: Unit) -> None:
    if u.order == Order.Guard:
        u.order, u.timer_frame = Order.PlayerGuard, g.frame + roll(g, SCAN_FRAMES + 1)
        return
    attacker, u.attacker = u.attacker, g.nobody
    if can_attack(u, attacker):
        attack_unasked(g, u, attacker)
        u.provoked = True
    elif u.kind.is_armed and scan_is_due(g, u):
        target = seek(g, u, False)
        if target.alive:
            attack_unasked(g, u, target)
    elif u.kind.id == UnitType.Zerg_Queen and not u.hallucination and scan_is_due(g, u):
        target = seek_infestable(g, u)
        if target.alive:
            begin_on(g, u, Order.CastInfestation, target)


def attack_unasked(g: Game, u: Unit, target: Unit) -> None:
    begin_on(g, u, u.kind.attack_order, launcher_of(target))
    u.chose_target = True


def move(g: Game, u: Unit) -> None:
    if u.frozen and heading_error(u, u.frozen_course, u.order_x, u.order_y) < _THAWING_ANGLE:
        return
    if u.stage == 0:
        go_to(g, u, u.order_x, u.order_y)
        u.stage = 1
    elif has_arrived(u):
        finish(g, u)


def attack_move(g: Game, u: Unit) -> None:
    """Also a patrol, which turns back where an attack-move would end.

    It stops for an attacker even if it has no weapon for that one, and then looks for another target.
    """
    if u.stage == 0:
        move(g, u)
    target = u.attacker
    if not is_targetable(u, target):
        if not scan_is_due(g, u):
            return
        if has_arrived(u):
            end_leg(g, u)
            return
        target = seek(g, u, False)
    if target.alive:
        halt(g, u)
        interrupt(g, u, u.kind.attack_order, target)
        u.chose_target = True


def end_leg(g: Game, u: Unit) -> None:
    if u.order == Order.Patrol and not u.order_count:
        x, y, u.patrol_x, u.patrol_y = u.patrol_x, u.patrol_y, u.order_x, u.order_y
        begin(g, u, Order.Patrol, g.nobody, x, y)
    else:
        finish(g, u)


def lose_target(g: Game, u: Unit) -> None:
    """A unit that was ordered to attack what it cannot goes to where that is. Any other stops."""
    if u.target.alive and not u.chose_target and can_move(u):
        begin(g, u, Order.Move, g.nobody, u.target.x, u.target.y)
    else:
        stop(g, u)


def _wastes_turn(g: Game, u: Unit) -> bool:
    """Whether it goes on attacking a target that has only just been killed."""
    target = u.target
    if target.alive or not seems_alive(g, u, target):
        return False
    if not u.kind.turret_turn_rate:
        try_to_fire(g, u, target.x, target.y)
    return True


def attack(g: Game, u: Unit) -> None:
    if _wastes_turn(g, u):
        return
    if u.chose_target:
        reconsider(g, u)
    target = u.target
    if not can_attack(u, target):
        lose_target(g, u)
        return
    u.order_x, u.order_y = target.x, target.y
    is_fresh, u.stage = u.stage == 0, 1
    if is_in_reach(g, u, target):
        if u.kind.air.flight == Flight.SUICIDE and not is_fresh:
            _chase(g, u)
        elif not is_fresh:
            halt(g, u)
    elif not can_move(u):
        finish(g, u)
        return
    elif is_fresh:
        approach(g, u, target)
    elif is_blocked_short(u) or (u.chose_target and not u.provoked and target.flying and not u.flying):
        stop(g, u)
        return
    else:
        _chase(g, u)
        return
    _bear_on_target(g, u)


def _chase(g: Game, u: Unit) -> None:
    """A melee unit runs to where a moving target is now, and a scourge to a point ahead of it."""
    target, flight = u.target, weapon_for(u, u.target).flight
    if not (flight in (Flight.MELEE, Flight.SUICIDE) and target.moving and sees(g, u.owner, target)):
        pursue(g, u)
    elif g.frame >= u.follow_frame:
        lead = 3 * halting_distance_fine(u) >> 8
        go_to(g, u, target.x + east(target.course, lead), target.y + south(target.course, lead))


def hold(g: Game, u: Unit) -> None:
    """Holding position, or sitting in a bunker."""
    if u.stage == 0:
        halt(g, u)
        u.stage, u.chose_target = 1, True
    if not _fire_from_here(g, u) and u.kind.is_armed and scan_is_due(g, u):
        u.target = seek(g, u, True)
        if u.target.alive:
            u.think_frame = 0


def defend(g: Game, u: Unit) -> None:
    """Static defence."""
    if not u.powered:
        return
    if u.order == Order.TowerAttack:
        if not _fire_from_here(g, u):
            finish(g, u)
    elif scan_is_due(g, u):
        target = seek(g, u, True)
        if target.alive:
            begin_on(g, u, Order.TowerAttack, target)
            u.chose_target = True


def _fire_from_here(g: Game, u: Unit) -> bool:
    """Returns whether the target is worth keeping."""
    if not u.hidden and _wastes_turn(g, u):  # passengers act after all other units
        return True
    if u.chose_target and u.target.alive:
        reconsider(g, u)
    target = u.target
    if not can_attack(u, target) or not sees(g, u.owner, target):
        return False
    if u.kind.turret_turn_rate:  # the turret does the firing
        if u.kind.turret_arc != FULL_ARC:
            face(u, target.x, target.y)
        return True
    if g.frame >= u.ready_frame and not _is_in_range(g, u, target):
        return False
    _bear_on_target(g, u)
    return True


def _bear_on_target(g: Game, u: Unit) -> None:
    face(u, u.target.x, u.target.y)
    try_to_fire(g, u, u.target.x, u.target.y)


def _is_in_range(g: Game, u: Unit, target: Unit) -> bool:
    weapon = weapon_for(u, target)
    return weapon.min_range_px <= gap(u, target) <= range_px(g, u, weapon)


def can_fire_at(g: Game, u: Unit, target: Unit) -> bool:
    """Once its cooldown is over and it faces the right way."""
    return not u.swinging and _is_in_range(g, u, target) and not is_webbed(g, u)


def try_to_fire(g: Game, u: Unit, x: int, y: int) -> None:
    """It must face the place x, y, which for all but an interceptor is where its target stands."""
    if g.frame < u.ready_frame:
        u.think_frame = min(u.think_frame, u.ready_frame)
    elif can_fire_at(g, u, u.target):
        weapon = weapon_for(u, u.target)
        if heading_error(u, u.heading, x, y) > weapon.angle:
            u.think_frame = 0
            return
        fire(g, u, weapon, u.target)
        if u.kind.stride_count:
            if u.gait > Gait.SETTLE and u.moving and weapon.lock_frame == NEVER == weapon.first_lock_frame:
                u.frozen, u.frozen_course = True, u.course
            was_frozen = u.frozen
            halt(g, u)
            face(u, u.target.x, u.target.y)
            u.frozen = was_frozen


def cooldown_frames(g: Game, u: Unit, weapon: Weapon) -> int:
    """With spores, stim, adrenal glands and ensnare, which does not reach a turret."""
    frames, pace = weapon.cooldown_frames, g.players[u.owner].upgrade_level[u.kind.cooldown_upgrade]
    if u.afflicted:
        frames += u.spore_count * max(frames >> 3, _LEAST_SPORE_FRAMES)
        pace += (u.timers[Status.STIM] != 0) - (u.timers[Status.ENSNARE] != 0 and not u.kind.turret_turn_rate)
    frames = frames >> 1 if pace > 0 else frames + (frames >> 2) if pace < 0 else frames
    return clamp(frames, _SHORTEST_COOLDOWN_FRAMES, _LONGEST_COOLDOWN_FRAMES)


def end_of_cooldown(g: Game, u: Unit, weapon: Weapon) -> int:
    """The frame on which a weapon that is used now is ready again. Chance adds -1 to 2."""
    return g.frame + cooldown_frames(g, u, weapon) + roll(g, 4) - 1


def fire(g: Game, u: Unit, weapon: Weapon, target: Unit) -> None:
    u.ready_frame, u.fired_frame = end_of_cooldown(g, u, weapon), g.frame
    start_swing(g, u, weapon, target)
    u.poised = True


def start_swing(g: Game, u: Unit, weapon: Weapon, target: Unit) -> None:
    is_repeat = u.poised and weapon is u.weapon
    u.swing_frame = g.frame + (0 if is_repeat else weapon.windup_frames)
    u.lock_frame = u.swing_frame + (weapon.lock_frame if is_repeat else weapon.first_lock_frame)
    u.weapon, u.swing_target, u.swinging = weapon, target, True


def swing(g: Game, u: Unit) -> None:
    weapon = u.weapon
    elapsed = g.frame - u.swing_frame
    u.swinging = elapsed < weapon.end_frame
    u.locked = u.swinging and g.frame >= u.lock_frame
    for number in range(weapon.hits):
        if elapsed == weapon.hit_frame + number * weapon.hit_gap_frames:
            strike(g, u, number)
