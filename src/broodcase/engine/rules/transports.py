"""Carrying units: bunkers, flying transports and nydus canals."""

from broodcase.engine.rules.combat import cooldown_frames
from broodcase.engine.rules.geometry import distance_to, gap
from broodcase.engine.rules.lifecycle import forget, put_inside, release, step_out
from broodcase.engine.rules.orders import (
    begin_here,
    begin_on,
    finish,
    follow,
    is_blocked_short,
    is_engrossed,
    stop,
)
from broodcase.engine.rules.state import Game, Unit
from broodcase.engine.rules.steering import approach, can_move, go_to, halt, has_arrived, kept_on_map
from broodcase.engine.rules.vision import look_around
from broodcase.game.ids import Order, Race, UnitType, UpgradeType

_CONTACT_PX = 1
_DROP_PX, _DROP_GAP_FRAMES = 16, 15
_DROPPED_WAIT_FRAMES = 30  # before a reaver launches or a caster casts


def can_board(g: Game, u: Unit, host: Unit) -> bool:
    k = host.kind
    is_open = (
        host.alive and host.completed and host.owner == u.owner and not (host.disabled or host.hallucination)
    )
    is_fitted = k.space_upgrade == UpgradeType.NONE or g.players[u.owner].upgrade_level[k.space_upgrade] != 0
    is_welcome = not k.is_building or (u.kind.race == Race.Terran and u.kind.space_required == 1)
    is_able = u.alive and u.completed and u.kind.is_solid and not (u.hidden or u.burrowed or u.disabled)
    has_space = host.space_used + u.kind.space_required <= k.space_provided
    return is_open and is_fitted and is_welcome and is_able and has_space


def board(g: Game, u: Unit, host: Unit) -> None:
    can_fire = host.kind.is_building and u.kind.is_armed and not u.kind.is_worker
    host.space_used += u.kind.space_required
    u.cloaking = False
    put_inside(g, u, host, Order.BunkerGuard if can_fire else Order.Nothing)


def enter_transport(g: Game, u: Unit) -> None:
    """A transport that can move comes to meet its passenger."""
    host = u.target
    if not can_board(g, u, host):
        stop(g, u)
        return
    if u.stage == 0 and can_move(host) and host.order != Order.PickupTransport:
        begin_on(g, host, Order.PickupTransport, u)
    u.stage = 1
    if gap(u, host) <= _CONTACT_PX:
        board(g, u, host)
    elif host.flying:
        follow(g, u)
    else:
        approach(g, u, host)


def pick_up(g: Game, host: Unit) -> None:
    u = host.target
    if not can_board(g, u, host):
        stop(g, host)
    elif gap(host, u) > _CONTACT_PX:
        approach(g, host, u)
    else:
        halt(g, host)
        if u.order != Order.EnterTransport and not is_engrossed(u):
            begin_on(g, u, Order.EnterTransport, host)


def _first_aboard(g: Game, host: Unit) -> Unit:
    first = g.nobody
    for i in range(g.everyone_count):
        u = g.everyone[i]
        if (
            u.parent is host
            and u.alive
            and u.hidden
            and (not first.alive or u.boarded_frame < first.boarded_frame)
        ):
            first = u
    return first


def unload_one(g: Game, host: Unit, u: Unit) -> bool:
    """A unit that is dropped starts with a full cooldown, unless its weapon is in a turret."""
    is_aboard = u.alive and u.hidden and u.parent is host and not u.kind.is_ammo
    if not is_aboard or (host.flying and g.frame < host.timer_frame) or not release(g, u):
        return False
    if host.flying:
        host.timer_frame, u.spell_frame = g.frame + _DROP_GAP_FRAMES, g.frame + _DROPPED_WAIT_FRAMES
        if u.kind.ammo_type >= 0:
            u.timer_frame = g.frame + _DROPPED_WAIT_FRAMES
        elif u.kind.is_armed and not u.kind.turret_turn_rate:
            u.ready_frame = g.frame + cooldown_frames(g, u, u.kind.ground)
    return True


def empty_bunker(g: Game, bunker: Unit) -> None:
    for i in range(g.everyone_count):
        unload_one(g, bunker, g.everyone[i])


def fly_to_unload(g: Game, host: Unit) -> None:
    x, y = kept_on_map(g, host, host.order_x, host.order_y)
    if distance_to(host, x, y) > _DROP_PX:
        go_to(g, host, x, y)
    else:
        halt(g, host)
        begin_here(g, host, Order.Unload)


def unload_all(g: Game, host: Unit) -> None:
    """It gives up at the first passenger that has nowhere to stand."""
    if g.frame >= host.timer_frame and not (unload_one(g, host, _first_aboard(g, host)) and host.space_used):
        finish(g, host)


def can_enter_nydus(u: Unit, canal: Unit) -> bool:
    is_open = canal.alive and canal.completed and canal.partner.alive and canal.partner.completed
    is_canal = canal.kind.id == UnitType.Zerg_Nydus_Canal and canal.owner == u.owner
    return is_canal and is_open and u.kind.race == Race.Zerg and not u.flying


def enter_nydus(g: Game, u: Unit) -> None:
    canal = u.target
    if not can_enter_nydus(u, canal) or (u.stage and is_blocked_short(u)):
        stop(g, u)
    elif u.stage == 0:
        approach(g, u, canal)
        u.stage = 1
    elif has_arrived(u):
        if step_out(g, u, canal.partner):
            forget(g, u)
            look_around(g, u)
        finish(g, u)
