"""Carriers and reavers, and the interceptors and scarabs that fight for them."""

from broodcase.engine.rules.bullets import detonate
from broodcase.engine.rules.collision import is_open_ground, put, set_solid
from broodcase.engine.rules.combat import attack_unasked, lose_target, try_to_fire
from broodcase.engine.rules.explosives import run_at_target
from broodcase.engine.rules.geometry import distance_to, east, gap, roll, south
from broodcase.engine.rules.lifecycle import forget, kill, put_inside
from broodcase.engine.rules.orders import begin_here, begin_on, finish, stop
from broodcase.engine.rules.state import ONE, Game, Unit
from broodcase.engine.rules.steering import (
    approach,
    face,
    go_to,
    halt,
    has_arrived,
    heading_error,
    stand,
    teleport,
)
from broodcase.engine.rules.targeting import can_attack, closing_px, is_in_reach, is_webbed, reconsider, seek
from broodcase.game.ids import Order, UnitType

_INTERCEPTOR_GAP_FRAMES, _SCARAB_GAP_FRAMES = 7, 60
_SCARAB_AHEAD_PX, _SCARAB_WAIT_FRAMES, _SCARAB_GHOST_FRAMES, _SCARAB_LIFE_FRAMES = 25, 3, 7, 90
_SORTIE_FRAMES = 15  # an interceptor first flies off at random for so long
_LEASH_PX = 64  # interceptors fight on this far beyond their carrier's range
_TURN_PX, _DOCK_PX = 50, 10
_REPAIR_RATE = ONE // 2
_LEAVING, _SORTIE, _PASS, _FIRST_SWERVE, _SECOND_SWERVE = range(5)  # the stages of an interceptor


def direct_fighters(g: Game, u: Unit) -> None:
    """A carrier or a reaver that is idle, holding position or attacking."""
    k = u.kind
    if u.order == k.attack_order and u.stage == 0:
        if can_attack(u, u.target):
            _order_interceptors(g, u, u.target)
            u.stage, u.think_frame = 1, 0
        else:
            lose_target(g, u)
        return
    if u.order == k.hold_order:
        halt(g, u)
    if not _keeps_target(g, u):
        return
    if not (u.ammo or u.partner.alive):
        if u.order == k.attack_order:
            stop(g, u)
    elif g.frame >= u.timer_frame and _settles_on_target(g, u):
        if k.ammo_type == UnitType.Protoss_Scarab:
            _launch_scarab(g, u)
        else:
            _launch_interceptor(g, u)


def _keeps_target(g: Game, u: Unit) -> bool:
    """Stop for a target in reach, and chase only one that was ordered. False as it gives one up."""
    target = u.target
    if not can_attack(u, target):
        u.target = g.nobody
    elif is_in_reach(g, u, target):
        halt(g, u)
    elif u.chose_target:
        u.target, u.attacker = g.nobody, (g.nobody if u.attacker is target else u.attacker)
        return False
    else:
        go_to(g, u, target.x, target.y)
    return True


def _settles_on_target(g: Game, u: Unit) -> bool:
    """Choose a target if need be. Returns whether there is one to launch at."""
    k, old = u.kind, u.target
    if not old.alive and (u.resume_order or u.order_count):
        finish(g, u)
        return False
    if u.chose_target:
        reconsider(g, u)
        if u.target is not old:
            _order_interceptors(g, u, u.target)
    if not u.target.alive:
        u.target = seek(g, u, True)
        u.chose_target |= u.target.alive
    if u.order != k.hold_order:
        u.order, u.stage = (k.attack_order if u.target.alive else k.idle_order), 1
    return u.target.alive and is_in_reach(g, u, u.target)


def _order_interceptors(g: Game, carrier: Unit, target: Unit) -> None:
    """Those in flight attack the target, or come home if it is nobody."""
    player = g.players[carrier.owner]
    for i in range(player.unit_count if carrier.flying else 0):
        u = player.units[i]
        if u.parent is carrier and u.alive and not u.hidden:
            begin_on(g, u, Order.InterceptorAttack if target.alive else Order.InterceptorReturn, target)


def call_fighters_off(g: Game, u: Unit) -> None:
    """On an order to stop, interceptors come home and a scarab fizzles."""
    _order_interceptors(g, u, g.nobody)
    if u.kind.ammo_type == UnitType.Protoss_Scarab:
        kill(g, u.partner)


def _is_inside(u: Unit, host: Unit) -> bool:
    return u.parent is host and u.alive and u.hidden


def _last_in(g: Game, host: Unit, is_hurt: bool) -> Unit:
    """The fighter that went inside last, or the last of those that are hurt."""
    player, last = g.players[host.owner], g.nobody
    for i in range(player.unit_count):
        u = player.units[i]
        is_wanted = _is_inside(u, host) and not (is_hurt and u.hp >= u.kind.max_hp * ONE)
        if is_wanted and (not last.alive or u.boarded_frame > last.boarded_frame):
            last = u
    return last


def _next_out(g: Game, carrier: Unit) -> Unit:
    """The interceptor that docked last, unless others are fitter: then the one of those that docked first."""
    player, last = g.players[carrier.owner], _last_in(g, carrier, False)
    chosen = last
    for i in range(player.unit_count):
        u = player.units[i]
        if _is_inside(u, carrier) and u.hp > last.hp and u.boarded_frame <= chosen.boarded_frame:
            chosen = u
    return chosen


def repair_interceptors(g: Game, carrier: Unit) -> None:
    u = _last_in(g, carrier, True)
    if u.alive:
        u.hp = min(u.hp + _REPAIR_RATE, u.kind.max_hp * ONE)


def _launch_interceptor(g: Game, carrier: Unit) -> None:
    u = _next_out(g, carrier)
    if u.alive and 2 * u.hp >= u.kind.max_hp * ONE:
        u.hidden, u.shields = False, u.kind.max_shields * ONE
        teleport(g, u, carrier.x, carrier.y)
        begin_on(g, u, Order.InterceptorAttack, carrier.target)
        carrier.timer_frame = g.frame + _INTERCEPTOR_GAP_FRAMES


def fly_interceptor(g: Game, u: Unit) -> None:
    """It fires on each pass over its target, and then swerves to two random points round it.

    It need only face the way that it is flying, so it also fires at the end of a sortie that leads away.
    """
    carrier = u.parent
    if not can_attack(u, u.target) and can_attack(u, u.attacker):
        attack_unasked(g, u, u.attacker)
    target = u.target
    if not target.alive or target.hidden or target.invincible or (carrier.alive and _is_called_home(u)):
        begin_here(g, u, Order.InterceptorReturn)
        return
    if u.stage == _LEAVING:
        _swerve(g, u, 3)
        u.stage, u.timer_frame = _SORTIE, g.frame + _SORTIE_FRAMES
    elif u.stage == _PASS or (u.stage == _SORTIE and g.frame >= u.timer_frame):
        if can_attack(u, target) and is_in_reach(g, u, target):
            try_to_fire(g, u, u.goal_x, u.goal_y)
        if gap(u, target) <= _TURN_PX + closing_px(u, target):
            _swerve(g, u, 1)
            u.stage = _FIRST_SWERVE
        else:
            go_to(g, u, target.x, target.y)
            u.stage = _PASS
    elif u.stage >= _FIRST_SWERVE and distance_to(u, u.goal_x, u.goal_y) <= _TURN_PX:
        if u.stage == _FIRST_SWERVE:
            _swerve(g, u, 2)
            u.stage = _SECOND_SWERVE
        else:
            go_to(g, u, target.x, target.y)
            u.stage = _PASS


def _is_called_home(u: Unit) -> bool:
    carrier, target = u.parent, u.target
    leash_px = carrier.kind.seek_px + _LEASH_PX + closing_px(carrier, target)
    is_lost = not target.detected and target.owner != u.owner
    return (
        4 * u.shields < u.kind.max_shields * ONE
        or carrier.disabled
        or is_lost
        or gap(carrier, target) > leash_px
    )


def _swerve(g: Game, u: Unit, scale: int) -> None:
    """Head for a random point round the target, on its other side where the map ends."""
    x, y, dx, dy = u.target.x, u.target.y, (roll(g, 256) - 127) * scale, (roll(g, 256) - 127) * scale
    x += dx if 0 <= x + dx < g.ground.width_px else -dx
    y += dy if 0 <= y + dy < g.ground.height_px else -dy
    go_to(g, u, x, y)


def dock_interceptor(g: Game, u: Unit) -> None:
    carrier = u.parent
    if not carrier.alive:
        kill(g, u)
    elif distance_to(u, carrier.x, carrier.y) <= _DOCK_PX:
        put_inside(g, u, carrier, Order.Nothing)
        forget(g, u)
    else:
        go_to(g, u, carrier.x, carrier.y)


def _launch_scarab(g: Game, reaver: Unit) -> None:
    """A reaver must face its target squarely, and has one scarab out at a time."""
    target, heading = reaver.target, reaver.heading
    face(reaver, target.x, target.y)
    if heading_error(reaver, heading, target.x, target.y) > 1:
        reaver.think_frame = 0
        return
    u = _last_in(g, reaver, False)
    if not u.alive or reaver.partner.alive or is_webbed(g, reaver):
        return
    x, y = reaver.x + east(heading, _SCARAB_AHEAD_PX), reaver.y + south(heading, _SCARAB_AHEAD_PX)
    x, y = (x, y) if is_open_ground(g, u, x, y, False) else (reaver.x, reaver.y)
    put(g, u, x * ONE, y * ONE)
    stand(u)
    u.hidden, u.has_chores, u.heading, u.course = False, True, heading, heading
    u.timer_frame, u.expiry_frame = g.frame + _SCARAB_GHOST_FRAMES, g.frame + _SCARAB_LIFE_FRAMES
    begin_on(g, u, Order.ScarabAttack, target)
    set_solid(g, u, False)
    approach(g, u, target)
    u.pause_frame, u.overlapping = g.frame + _SCARAB_WAIT_FRAMES, False
    reaver.ammo -= 1
    reaver.partner, reaver.timer_frame, reaver.fired_frame = u, g.frame + _SCARAB_GAP_FRAMES, g.frame


def run_scarab(g: Game, u: Unit) -> None:
    """It passes through units for its first few frames. If its target dies, it bursts where that was."""
    target = u.target
    if g.frame >= u.timer_frame:
        set_solid(g, u, True)
    if not target.alive or target.hidden:
        if has_arrived(u):
            detonate(g, u)
    elif gap(u, target) <= u.kind.ground.inner_splash_px >> 1:
        detonate(g, u)
    elif g.frame >= u.pause_frame:
        run_at_target(g, u)
