"""Gathering minerals and gas. One worker at a time is at work on a patch or in a refinery."""

from broodcase.engine.rules.collision import find_room, is_structure_near, put, set_solid
from broodcase.engine.rules.detours import is_inside, set_box_round
from broodcase.engine.rules.geometry import direction, east, gap, is_near, length, south
from broodcase.engine.rules.lifecycle import kill
from broodcase.engine.rules.orders import begin_here, begin_on, finish, is_blocked_short, is_gathering, stop
from broodcase.engine.rules.state import ONE, THINK_FRAMES, Gait, Game, Unit
from broodcase.engine.rules.steering import approach, face, has_arrived, stand
from broodcase.engine.rules.vision import level_of
from broodcase.game.ids import Order

GAS, MINERALS = 1, 2
_LOAD, _DEPLETED_LOAD = 8, 2
_MINING_FRAMES, _GAS_FRAMES = 75, 37
_FREE_PATCH_PX, _NEXT_PATCH_PX = 256, 384
_NO_DEPOT_FRAMES = 75


def is_worked(resource: Unit) -> bool:
    worker = resource.occupant
    is_at_work = worker.order == Order.MiningMinerals or worker.order == Order.HarvestGas
    return worker.alive and is_at_work and worker.target is resource


def gives_gas(u: Unit, refinery: Unit) -> bool:
    return refinery.alive and refinery.kind.is_refinery and refinery.completed and refinery.owner == u.owner


def gather(g: Game, u: Unit, resource: Unit) -> None:
    u.resource = resource
    begin_on(g, u, Order.MoveToGas if resource.kind.is_refinery else Order.MoveToMinerals, resource)


def send_to_gather(g: Game, u: Unit, resource: Unit) -> None:
    """An order takes a frame to leave off gathering, and another to find that it is for minerals."""
    delay_frames = is_gathering(u.order) + resource.kind.is_mineral
    gather(g, u, resource)
    u.think_frame = g.frame + 1 + delay_frames


def return_cargo(g: Game, u: Unit) -> None:
    begin_here(g, u, Order.ReturnGas if u.carrying == GAS else Order.ReturnMinerals)


def _nearest_patch(g: Game, u: Unit, x: int, y: int, reach_px: int, must_be_free: bool) -> Unit:
    best, least = g.nobody, reach_px
    for i in range(g.structure_count):
        patch = g.structures[i]
        if (
            is_structure_near(g, i, x, y, reach_px)
            and patch.kind.is_mineral
            and not (must_be_free and is_worked(patch))
        ):
            distance = length(patch.x - x, patch.y - y)
            if (
                distance < least
                and level_of(g, patch) == level_of(g, u)
                and not (u.stuck and patch is u.target)
            ):
                best, least = patch, distance
    return best


def _change_patch(g: Game, u: Unit, patch: Unit) -> None:
    u.target, u.resource, u.order_x, u.order_y, u.stage = patch, patch, patch.x, patch.y, 1
    approach(g, u, patch)


def go_to_minerals(g: Game, u: Unit) -> None:
    patch = u.target
    if not patch.alive or (u.stage and is_blocked_short(u)):
        patch = _nearest_patch(g, u, u.order_x, u.order_y, _NEXT_PATCH_PX, False)
        if patch.alive:
            _change_patch(g, u, patch)
        else:
            stop(g, u)
    elif u.stage == 0:
        _change_patch(g, u, patch)
    elif u.stage == 2 or gap(u, patch) <= 10 or has_arrived(u):
        free = (
            _nearest_patch(g, u, u.x, u.y, _FREE_PATCH_PX, True)
            if u.stage == 1 and is_worked(patch)
            else g.nobody
        )
        u.stage = 2
        if free.alive:
            _change_patch(g, u, free)
        elif has_arrived(u) and u.carrying == MINERALS:
            return_cargo(g, u)
        elif has_arrived(u):
            face(u, patch.x, patch.y)
            begin_on(g, u, Order.WaitForMinerals, patch)


def go_to_gas(g: Game, u: Unit) -> None:
    if not u.target.alive or (u.stage and has_arrived(u) and not gives_gas(u, u.target)):
        stop(g, u)
    elif u.stage == 0 or is_blocked_short(u):
        approach(g, u, u.target)
        u.stage = 1
    elif has_arrived(u) and u.carrying == GAS:
        return_cargo(g, u)
    elif has_arrived(u):
        begin_on(g, u, Order.WaitForGas, u.target)


def wait_for_turn(g: Game, u: Unit) -> None:
    resource, has_queued = u.target, u.stage
    u.stage = 1
    if not resource.alive:
        gather(g, u, resource)
    elif not is_worked(resource):
        resource.occupant = u
        begin_on(g, u, Order.MiningMinerals if resource.kind.is_mineral else Order.HarvestGas, resource)
        if has_queued and resource.kind.is_mineral:  # it was handed the patch by the one who left
            u.think_frame = g.frame + THINK_FRAMES
            mine(g, u)
        elif has_queued:
            harvest_gas(g, u)


def mine(g: Game, u: Unit) -> None:
    patch = u.target
    if not patch.alive:
        gather(g, u, patch)
    elif u.stage == 0:
        if u.gait == Gait.STILL or u.heading == direction(patch.x - u.x, patch.y - u.y):
            u.stage, u.timer_frame = 1, g.frame + _MINING_FRAMES
    elif g.frame >= u.timer_frame:
        u.carrying, u.resources = MINERALS, min(_LOAD, patch.resources)
        patch.resources -= u.resources
        if patch.resources == 0:
            kill(g, patch)
        _set_off_home(g, u)


def _set_off_home(g: Game, u: Unit) -> None:
    return_cargo(g, u)
    u.think_frame, u.placed_frame = g.frame + 2, g.frame + 1  # the game spends a frame on resetting collision


def harvest_gas(g: Game, u: Unit) -> None:
    refinery = u.target
    if u.stage == 0:
        u.stage, u.hidden, u.timer_frame = 1, True, g.frame + _GAS_FRAMES
        set_solid(g, u, False)
    elif g.frame >= u.timer_frame:
        _come_out(g, u, refinery)
        if refinery.alive:
            u.carrying, u.resources = GAS, (_LOAD if refinery.resources >= _LOAD else _DEPLETED_LOAD)
            refinery.resources = max(0, refinery.resources - _LOAD)
        _set_off_home(g, u)


def _come_out(g: Game, u: Unit, refinery: Unit) -> None:
    """On the side toward the depot, a tile to the left of the line between them."""
    depot, box = nearest_depot(g, u), g.ground.search.goal[0]
    if depot.alive:
        heading = direction(depot.x - refinery.x, depot.y - refinery.y)
        x0, y0 = refinery.x + east(heading - 64, 32), refinery.y + south(heading - 64, 32)
        set_box_round(box, u.kind, refinery)
        x, y, distance = x0, y0, 0
        while is_inside(box, x, y):
            distance += 1
            x, y = x0 + east(heading, distance), y0 + south(heading, distance)
        old_x, old_y = u.x, u.y
        if find_room(g, u, x, y, x, y) and not is_near(u, x, y, 48):
            put(g, u, old_x * ONE, old_y * ONE)
        u.heading = u.course = heading
    u.hidden = False
    stand(u)


def nearest_depot(g: Game, u: Unit) -> Unit:
    player = g.players[u.owner]
    best, least = g.nobody, 1 << 30
    for i in range(player.unit_count):
        depot = player.units[i]
        if _takes_cargo(u, depot) and length(depot.x - u.x, depot.y - u.y) < least:
            best, least = depot, length(depot.x - u.x, depot.y - u.y)
    return best


def _takes_cargo(u: Unit, depot: Unit) -> bool:
    return depot.is_structure and depot.working and depot.kind.is_depot and depot.owner == u.owner


def deliver(g: Game, u: Unit) -> None:
    if not u.carrying:
        stop(g, u)
    elif u.stage == 0 or not _takes_cargo(u, u.target) or is_blocked_short(u):
        if not _takes_cargo(u, u.target):
            u.target = nearest_depot(g, u)
        if u.target.alive:
            approach(g, u, u.target)
            u.stage, u.order_x, u.order_y = 1, u.target.x, u.target.y
        else:
            u.think_frame = g.frame + _NO_DEPOT_FRAMES
    elif has_arrived(u):
        player = g.players[u.owner]
        player.minerals += u.resources * (u.carrying == MINERALS)
        player.gas += u.resources * (u.carrying == GAS)
        u.carrying, u.resources = 0, 0
        if u.order_count:
            finish(g, u)
        elif u.resource is g.nobody:
            begin_here(g, u, Order.MoveToMinerals)
        else:
            gather(g, u, u.resource)
