"""Units coming to be, changing and dying, and the lists and counts that follow from that."""

from broodcase.engine.rules.collision import find_room, put, set_solid
from broodcase.engine.rules.creep import has_power, settle_creep
from broodcase.engine.rules.ground import restamp
from broodcase.engine.rules.orders import begin_here
from broodcase.engine.rules.state import NEUTRAL, ONE, UNIT_TYPES, Game, Kind, Player, Unit
from broodcase.engine.rules.steering import stand, tune
from broodcase.engine.rules.vision import look_around
from broodcase.game.ids import Order, UnitType
from broodcase.game.tables import MAX_SUPPLY

_START_ENERGY = 50


def create(g: Game, kind: Kind, owner: int, x: int, y: int) -> Unit:
    """A unit that is unfinished, and in nobody's way yet. It is `g.nobody` once the ids have run out."""
    if g.unit_count == g.capacity:
        return g.nobody
    u = g.units[g.unit_count]
    u.id, u.kind, u.former, u.owner, u.born_frame = g.unit_count, kind, kind, owner, g.frame
    u.alive, u.powered, u.flying, u.detected = True, True, kind.is_flyer, not kind.is_cloaked
    u.target = u.attacker = u.swing_target = u.goal_unit = u.blocker = u.rally_unit = g.nobody
    u.resource = u.occupant = u.parent = u.product = u.addon = g.nobody
    u.weapon, u.build_type, u.rally_x, u.fired_frame = kind.ground, UnitType.NONE, -1, -1
    u.hp, u.shields = max(ONE, kind.max_hp * ONE // 10), kind.max_shields * ONE // 10
    u.heading = u.course = u.aim = 128
    put(g, u, x * ONE, y * ONE)
    stand(u)
    g.everyone[g.everyone_count] = u
    g.unit_count += 1
    g.everyone_count += 1
    note_change(g, u)
    return u


def note_change(g: Game, u: Unit) -> None:
    g.changed, g.players[u.owner].counted = True, False
    tune(g, u)


def become(g: Game, u: Unit, kind: Kind) -> None:
    set_solid(g, u, False)
    u.former, u.kind, u.flying, u.swinging = u.kind, kind, kind.is_flyer, False
    stand(u)
    note_change(g, u)


def restore(u: Unit) -> None:
    u.hp, u.shields = u.kind.max_hp * ONE, u.kind.max_shields * ONE


def complete(g: Game, u: Unit) -> None:
    """The unit, which has its place by now, starts work."""
    u.completed, u.working, u.hidden, u.recovers = True, True, False, True
    u.build_type, u.remaining_frames, u.former = UnitType.NONE, 0, u.kind
    u.energy = min(_START_ENERGY, u.kind.max_energy) * ONE
    u.timer_frame, u.placed_frame = 0, g.frame
    u.creep_frame = g.frame + 1 if u.kind.makes_creep else 0
    stand(u)
    begin_here(g, u, u.kind.idle_order)
    note_change(g, u)
    look_around(g, u)


def set_structure(g: Game, u: Unit, is_structure: bool) -> None:
    """Put the unit among the obstacles, or take it out."""
    if is_structure == u.is_structure:
        return
    u.is_structure = is_structure
    if is_structure:
        g.structures[g.structure_count] = u
        g.structure_count += 1
    else:
        g.structure_count -= 1
        for i in range(g.structure_count):
            if g.structures[i] is u:
                g.structures[i] = g.structures[g.structure_count]
    restamp(g, u)
    if u.kind.makes_creep or u.kind.needs_creep:
        settle_creep(g, u)


def step_out(g: Game, u: Unit, host: Unit) -> bool:
    """Find the unit a place beside a building."""
    a, b = u.kind, host.kind
    set_solid(g, u, False)
    left, top = host.x - b.left - a.right - 1, host.y - b.up - a.down - 1
    found = find_room(g, u, left, top, host.x + b.right + a.left + 1, host.y + b.down + a.up + 1)
    stand(u)
    return found


def release(g: Game, passenger: Unit, bunker: Unit) -> bool:
    if not step_out(g, passenger, bunker):
        return False
    passenger.hidden, passenger.parent = False, g.nobody
    begin_here(g, passenger, passenger.kind.idle_order)
    return True


def end_study(g: Game, u: Unit) -> None:
    player = g.players[u.owner]
    under_way = player.is_researching if u.order == Order.ResearchTech else player.is_upgrading
    under_way[u.study], u.remaining_frames = 0, 0
    begin_here(g, u, u.kind.idle_order)


def remove(g: Game, u: Unit) -> None:
    """Take the unit itself out of the game."""
    u.alive, u.hp = False, 0
    if u.order == Order.ResearchTech or u.order == Order.Upgrade:
        end_study(g, u)
    set_solid(g, u, False)
    set_structure(g, u, False)
    note_change(g, u)


def kill(g: Game, u: Unit) -> None:
    remove(g, u)
    if u.product.alive:
        remove(g, u.product)
    if u.addon.alive and not u.addon.completed:
        remove(g, u.addon)
    if u.kind.id == UnitType.Terran_Bunker:
        for i in range(g.everyone_count):
            passenger = g.everyone[i]
            if passenger.parent is u and passenger.alive and not release(g, passenger, u):
                remove(g, passenger)
    if u.kind.is_refinery:
        geyser = create(g, g.kinds[UnitType.Resource_Vespene_Geyser], NEUTRAL, u.x, u.y)
        if geyser.alive:
            geyser.resources, geyser.born_frame = u.resources, g.frame + 1  # it shows a frame later
            restore(geyser)
            set_structure(g, geyser, True)
            complete(g, geyser)


def relist(g: Game) -> None:
    """Between frames, so that no loop sees its list change."""
    g.changed = False
    count, g.actor_count = 0, 0
    g.players[0].unit_count, g.players[1].unit_count = 0, 0
    for i in range(g.everyone_count):
        if g.everyone[i].alive:
            g.everyone[count] = g.everyone[i]
            count += 1
    g.everyone_count = count
    for place in range(count):
        u = in_turn(g, place)
        if u.owner != NEUTRAL:
            player = g.players[u.owner]
            g.actors[g.actor_count], player.units[player.unit_count] = u, u
            g.actor_count += 1
            player.unit_count += 1
            player.has_played = True
            player.has_built |= u.kind.is_building
            if u.kind.needs_power:
                u.powered = has_power(g, u.owner, u.x, u.y)


def in_turn(g: Game, place: int) -> Unit:
    """The oldest unit acts first, and then the others from the newest back."""
    return g.everyone[g.everyone_count - place if place else 0]


def census(g: Game, owner: int) -> Player:
    """The player, with supply and `owns` up to date."""
    player = g.players[owner]
    if player.counted:
        return player
    used, total = 0, 0
    for unit_type in range(UNIT_TYPES):
        player.owns[unit_type] = 0
    for i in range(g.everyone_count):
        u = g.everyone[i]
        if u.owner != owner or not u.alive:
            continue
        used += (
            u.kind.supply if u.completed and u.kind.id != UnitType.Zerg_Egg else g.items[u.build_type].supply
        )
        if u.working:
            kind = u.kind if u.completed else u.former
            total += kind.supply_provided
            unit_type = kind.id
            while unit_type >= 0:
                player.owns[unit_type], unit_type = 1, g.kinds[unit_type].serves_as
    player.supply_used, player.supply_total, player.counted = used, min(total, MAX_SUPPLY), True
    return player
