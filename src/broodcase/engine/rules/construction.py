"""Placing, raising, cancelling, lifting and landing buildings."""

from broodcase.engine.rules.collision import put, set_solid
from broodcase.engine.rules.creep import first_tile, has_creep, has_power
from broodcase.engine.rules.crowding import sidle
from broodcase.engine.rules.geometry import direction, gap, length, roll
from broodcase.engine.rules.lifecycle import (
    abandon_addon,
    become,
    complete,
    create,
    kill,
    note_change,
    remove,
    restore,
    set_owner,
    set_structure,
    step_out,
)
from broodcase.engine.rules.mining import gather
from broodcase.engine.rules.orders import begin, begin_here, begin_on, finish, stop
from broodcase.engine.rules.production import can_make, grow, is_occupied, pay, refund, start_work
from broodcase.engine.rules.state import NEUTRAL, ONE, Game, Unit
from broodcase.engine.rules.steering import approach, go_to, halt, has_arrived, stand
from broodcase.engine.rules.type_data import Kind
from broodcase.engine.rules.vision import look_around, sees_point
from broodcase.game.ids import Order, Race, UnitType

_DEPOT_CLEARANCE_TILES = 3
_WARP_RANGE_PX, _ASSIMILATOR_RANGE_PX, _SITE_RANGE_PX = 70, 88, 128
_DRONE_HOVER_PX = 7
_WELD_FRAMES, _WELD_SPREAD_FRAMES = 30, 64
_LIFT_PX, _LIFT_FRAMES, _LAND_FRAMES = 42, 44, 47
# Beyond the table's time, less the frame on which the building is complete.
_TERRAN_FRAMES, _WARP_FRAMES, _ZERG_FRAMES = 1, 70, 7


def _geyser_at(g: Game, x: int, y: int) -> Unit:
    for i in range(g.structure_count):
        u = g.structures[i]
        if u.x == x and u.y == y and u.kind.id == UnitType.Resource_Vespene_Geyser:
            return u
    return g.nobody


def is_site(g: Game, builder: Unit, k: Kind, x: int, y: int) -> bool:
    """Whether the ground takes a building with this centre. Units on it are another matter."""
    if k.is_refinery:
        return _geyser_at(g, x, y).alive
    ground = g.ground
    left, top = first_tile(k, x, y)
    right, bottom = left + k.tile_width, top + k.tile_height
    if min(left, top) < 0 or right > ground.tiles_x or bottom > ground.tiles_y:
        return False
    for column in range(left, right):
        for row in range(top, bottom):
            suits_creep = has_creep(g, column, row) == k.needs_creep or (k.race == Race.Zerg and k.is_depot)
            if not (suits_creep and ground.buildable[column * ground.tiles_y + row]):
                return False
    for i in range(g.structure_count):
        other = g.structures[i]
        o = other.kind
        is_resource = o.is_mineral or o.is_refinery or o.id == UnitType.Resource_Vespene_Geyser
        margin = _DEPOT_CLEARANCE_TILES if k.is_depot and is_resource else 0
        x0, y0 = first_tile(o, other.x, other.y)
        if max(x0 - right, left - x0 - o.tile_width, y0 - bottom, top - y0 - o.tile_height) < margin:
            return False
    return not k.needs_power or has_power(g, builder.owner, x, y)


def _is_clear(g: Game, builder: Unit, k: Kind, x: int, y: int) -> bool:
    if k.is_refinery:
        return True
    for i in range(g.actor_count):
        u = g.actors[i]
        if u.alive and u.kind.is_solid and not u.hidden and u is not builder and _covers(k, x, y, u):
            return False
    return True


def _covers(k: Kind, x: int, y: int, u: Unit) -> bool:
    """With its tiles, or with its box where that is smaller."""
    o, half_width, half_height = u.kind, 16 * k.tile_width, 16 * k.tile_height
    is_across = u.x - o.left <= x + min(k.right, half_width - 1) and u.x + o.right >= x - min(
        k.left, half_width
    )
    return (
        is_across
        and u.y - o.up <= y + min(k.down, half_height - 1)
        and u.y + o.down >= y - min(k.up, half_height)
    )


def centre_of(k: Kind, tile_x: int, tile_y: int) -> tuple[int, int]:
    return 32 * tile_x + 16 * k.tile_width, 32 * tile_y + 16 * k.tile_height


def order_building(g: Game, u: Unit, k: Kind, tile_x: int, tile_y: int) -> None:
    x, y = centre_of(k, tile_x, tile_y)
    if u.kind.id == UnitType.Zerg_Nydus_Canal:
        _dig_nydus_exit(g, u, k, x, y)
    elif k.is_building and can_make(g, u, g.items[k.id]) and is_site(g, u, k, x, y):
        order = Order.PlaceBuilding if k.race == Race.Terran else Order.PlaceProtossBuilding
        begin(g, u, Order.DroneLand if k.race == Race.Zerg else order, g.nobody, x, y)
        u.build_type = k.id


def _dig_nydus_exit(g: Game, u: Unit, k: Kind, x: int, y: int) -> None:
    """It is free, needs no drone, and may be on any creep in sight."""
    if k is u.kind and not u.partner.alive and is_site(g, u, k, x, y) and _is_clear(g, u, k, x, y):
        other_end = create(g, k, u.owner, x, y) if sees_point(g, u.owner, x, y) else g.nobody
        if other_end.alive:
            u.partner, other_end.partner = other_end, u
            _lay_foundation(g, other_end)


def walk_to_site(g: Game, u: Unit) -> None:
    """An SCV goes to the centre, a probe stops short of it, and a drone hovers there before it settles."""
    k = g.kinds[u.build_type]
    distance = length(u.order_x - u.x, u.order_y - u.y)
    if u.stage == 0:
        go_to(g, u, u.order_x, u.order_y - _DRONE_HOVER_PX * (k.race == Race.Zerg))
        u.stage = 1
        u.think_frame += k.race == Race.Zerg
    elif (
        k.race == Race.Protoss
        and u.stage == 1
        and distance <= (_ASSIMILATOR_RANGE_PX if k.is_refinery else _WARP_RANGE_PX)
    ):
        halt(g, u)
        u.stage = 2
    elif not has_arrived(u) or u.moving:
        return
    elif distance > _SITE_RANGE_PX:
        finish(g, u)
    elif k.race != Race.Zerg or u.order == Order.DroneBuild:
        _found(g, u, k)
    elif u.stage == (4 if k.is_refinery else 2):  # it floats in to a geyser's centre
        u.order, u.eager = Order.DroneBuild, True
    else:
        u.stage += 1


def _found(g: Game, builder: Unit, k: Kind) -> None:
    x, y, item = builder.order_x, builder.order_y, g.items[k.id]
    u = g.nobody
    if can_make(g, builder, item) and is_site(g, builder, k, x, y) and _is_clear(g, builder, k, x, y):
        u = (
            _geyser_at(g, x, y)
            if k.is_refinery
            else builder
            if k.race == Race.Zerg
            else create(g, k, builder.owner, x, y)
        )
    finish(g, builder)
    if not u.alive:
        return
    pay(g, builder, item)
    set_solid(g, u, False)
    set_structure(g, u, False)
    put(g, u, x * ONE, y * ONE)
    u.owner, u.carrying = builder.owner, 0
    become(g, u, k)
    _lay_foundation(g, u)
    if k.race == Race.Zerg:
        if u is not builder:
            remove(g, builder)
        return
    if k.race == Race.Terran:
        begin_on(g, builder, Order.ConstructingBuilding, u)
        _take_up_work(g, builder, u)
    elif _covers(k, x, y, builder):
        step_out(g, builder, u)
        set_solid(g, builder, True)


def _lay_foundation(g: Game, u: Unit) -> None:
    k = u.kind
    u.working, u.hp, u.shields = False, k.max_hp * ONE // 10, k.max_shields * ONE // 10
    if k.race == Race.Terran:
        start_work(g, u, k.id, Order.IncompleteBuilding, _TERRAN_FRAMES)
    elif k.race == Race.Protoss:
        start_work(g, u, k.id, Order.IncompleteWarping, _WARP_FRAMES - k.is_refinery)
    else:
        start_work(g, u, k.id, Order.IncompleteMorphing, _ZERG_FRAMES - k.is_refinery)
    set_structure(g, u, True)
    look_around(g, u)


def rise(g: Game, u: Unit) -> None:
    """A building that needs no worker: Protoss, Zerg, or an add-on."""
    if (u.order != Order.IncompleteBuilding or u.kind.is_addon) and grow(u):
        complete(g, u)


def is_being_built(building: Unit) -> bool:
    u = building.occupant
    return u.alive and u.order == Order.ConstructingBuilding and u.target is building


def construct(g: Game, u: Unit) -> None:
    """An SCV at its building, or on the way back to one."""
    building = u.target
    if not building.alive or building.completed:
        stop(g, u)
    elif u.stage == 0:
        approach(g, u, building)
        u.stage, u.build_type = 1, building.kind.id
    elif u.stage == 1:
        if has_arrived(u) and (
            gap(u, building) > 8 or (is_being_built(building) and building.occupant is not u)
        ):
            finish(g, u)
        elif has_arrived(u):
            _take_up_work(g, u, building)
    elif grow(building):
        complete(g, building)
        if building.kind.is_refinery:
            gather(g, u, building)
        else:
            finish(g, u)
    else:
        _wander(g, u, building)


def _take_up_work(g: Game, u: Unit, building: Unit) -> None:
    """While it builds, an SCV is in nobody's way."""
    u.stage, u.build_type, u.timer_frame, building.occupant = 2, building.kind.id, g.frame, u
    u.slide_x, u.slide_y = u.x, u.y
    set_solid(g, u, False)


def _wander(g: Game, u: Unit, building: Unit) -> None:
    """It goes to a random place on the building's tiles, welds there for a while, and picks another."""
    if u.x != u.slide_x or u.y != u.slide_y:
        u.timer_frame += 1
        if not sidle(g, u):
            u.slide_x, u.slide_y = u.x, u.y
    elif g.frame >= u.timer_frame:
        k = building.kind
        u.slide_x = building.x + roll(g, 32 * k.tile_width) - 16 * k.tile_width
        u.slide_y = building.y + roll(g, 32 * k.tile_height) - 16 * k.tile_height
        u.heading = u.course = direction(u.slide_x - u.x, u.slide_y - u.y)
        u.timer_frame = g.frame + _WELD_FRAMES + roll(g, _WELD_SPREAD_FRAMES)


def cancel_construction(g: Game, u: Unit) -> None:
    if not u.is_structure or u.working:
        return
    if u.partner.alive:  # a nydus exit, which cost nothing
        u.partner.partner, u.partner = g.nobody, g.nobody
        kill(g, u)
        return
    refund(g, u, g.items[u.kind.id], 3)
    drone = g.kinds[UnitType.Zerg_Drone]
    if u.kind.race != Race.Zerg:
        kill(g, u)
        return
    if u.kind.is_refinery:
        kill(g, u)
        extractor, u = u, create(g, drone, u.owner, u.x, u.y)
        if not u.alive:
            return
        step_out(g, u, extractor)
    else:
        set_structure(g, u, False)
        become(g, u, drone)
    restore(u)
    complete(g, u)


def _addon_site(u: Unit, k: Kind) -> tuple[int, int]:
    left, top = first_tile(u.kind, u.x, u.y)
    return centre_of(k, left + u.kind.tile_width, top + 1)


def build_addon(g: Game, u: Unit, k: Kind) -> None:
    x, y = _addon_site(u, k)
    is_free = (
        k.is_addon and not (u.addon.alive or u.queue_length or is_occupied(u)) and u.order == Order.Nothing
    )
    if is_free and can_make(g, u, g.items[k.id]) and is_site(g, u, k, x, y) and _is_clear(g, u, k, x, y):
        u.addon = create(g, k, u.owner, x, y)
        if u.addon.alive:
            pay(g, u, g.items[k.id])
            u.addon.parent = u
            _lay_foundation(g, u.addon)


def attach_addons(g: Game, u: Unit) -> None:
    """Join a building to the add-on at its side, whichever of the two this is. It takes a neutral one."""
    for i in range(g.structure_count):
        other = g.structures[i]
        host, addon = (other, u) if u.kind.is_addon else (u, other)
        x, y = _addon_site(host, addon.kind)
        is_pair = addon.kind.is_addon and g.items[addon.kind.id].maker == host.kind.id
        if is_pair and addon.x == x and addon.y == y and addon.owner in (host.owner, NEUTRAL):
            host.addon, addon.parent = addon, host
            set_owner(g, addon, host.owner)


def lift(g: Game, u: Unit) -> None:
    if u.kind.can_lift and u.is_structure and not (u.queue_length or is_occupied(u)):
        abandon_addon(g, u)
        set_structure(g, u, False)
        u.flying = True
        begin_here(g, u, Order.LiftingOff)
        go_to(g, u, u.x, u.y - _LIFT_PX)
        u.timer_frame = g.frame + _LIFT_FRAMES


def land(g: Game, u: Unit) -> None:
    x, y = u.order_x, u.order_y
    if u.stage == 0:
        go_to(g, u, x, y - _LIFT_PX)
        u.stage = 1
    elif u.stage == 1 and has_arrived(u):
        go_to(g, u, x, y)
        u.stage, u.timer_frame = 2, g.frame + _LAND_FRAMES
    elif u.stage == 2 and g.frame >= u.timer_frame:
        if is_site(g, u, u.kind, x, y) and _is_clear(g, u, u.kind, x, y):
            put(g, u, x * ONE, y * ONE)
            stand(u)
            u.flying = False
            set_structure(g, u, True)
            attach_addons(g, u)
            note_change(g, u)
        finish(g, u)
