"""Units coming to be, changing and dying, and the lists and counts that follow from that."""

from broodcase.engine.rules.collision import find_room, hits_terrain, put, set_solid
from broodcase.engine.rules.creep import has_power, settle_creep
from broodcase.engine.rules.geometry import roll
from broodcase.engine.rules.ground import restamp
from broodcase.engine.rules.orders import begin_here, note_unmodelled
from broodcase.engine.rules.state import (
    FOREVER,
    NEUTRAL,
    ONE,
    OWN_SUPPLY,
    SUPPLY_POOLS,
    Game,
    Player,
    Unit,
    Unmodelled,
)
from broodcase.engine.rules.steering import apply_modifiers, stand, teleport
from broodcase.engine.rules.type_data import UNIT_TYPES, Kind
from broodcase.engine.rules.vision import look_around
from broodcase.engine.structs import clear
from broodcase.game.ids import Order, TechType, UnitType
from broodcase.game.tables import MAX_SUPPLY

UPGRADED_ENERGY = 50  # more than the type's own
_ORPHAN_FRAMES, _ORPHAN_SPREAD_FRAMES = 15, 31  # interceptors outlive their carrier by 15 to 45 frames


def blank(g: Game, u: Unit, kind: Kind) -> None:
    """Wipe the unit's memory, and leave none of its references null."""
    clear(u)
    u.kind, u.former, u.weapon, u.spell = kind, kind, kind.ground, g.spells[TechType.NONE]
    u.target = u.attacker = u.swing_target = u.goal_unit = u.blocker = u.rally_unit = g.nobody
    u.resource = u.occupant = u.parent = u.product = u.addon = u.partner = u.irradiator = g.nobody
    u.turret_target = u.turret_attacker = g.nobody
    u.order, u.build_type, u.rally_x, u.fired_frame = Order.Unknown, UnitType.NONE, -1, -1


def create(g: Game, kind: Kind, owner: int, x: int, y: int) -> Unit:
    """A unit that is unfinished, and in nobody's way yet. It is `g.nobody` once the ids have run out."""
    if g.unit_count == len(g.units):
        note_unmodelled(g, Unmodelled.UNIT_ID)
        return g.nobody
    u = g.units[g.unit_count]
    blank(g, u, kind)
    u.id, u.owner, u.born_frame, u.order = g.unit_count, owner, g.frame, Order.Nothing
    u.alive, u.powered, u.flying, u.detected = True, True, kind.is_flyer, not kind.is_cloaked
    u.concealed, u.uncloaked_frame = kind.is_cloaked, FOREVER * kind.is_cloaked
    u.hp, u.shields = max(ONE, kind.max_hp * ONE // 10), kind.max_shields * ONE // 10
    u.heading = u.course = u.aim = 128
    u.drift_heading = roll(g, 256) if kind.is_repelled else 0
    put(g, u, x * ONE, y * ONE)
    stand(u)
    g.everyone[g.everyone_count] = u
    g.unit_count += 1
    g.everyone_count += 1
    note_change(g, u)
    return u


def summon(g: Game, unit_type: int, owner: int, x: int, y: int, lifetime_frames: int) -> Unit:
    """A finished unit that an ability has made, right on this place. A lifetime of 0 has no end."""
    u = create(g, g.kinds[unit_type], owner, x, y)
    if u.alive:
        u.summoned, u.expiry_frame = True, (g.frame + lifetime_frames if lifetime_frames else 0)
        restore(u)
        complete(g, u)
    return u


def note_change(g: Game, u: Unit) -> None:
    g.changed, g.players[u.owner].counted, u.has_chores = True, False, True
    apply_modifiers(g, u)


def become(g: Game, u: Unit, kind: Kind) -> None:
    set_solid(g, u, False)
    if u.kind.is_cloaked:  # a dark templar that melds
        u.uncloaked_frame = 0
    if kind.is_repelled and not u.kind.is_repelled:
        u.drift_heading = roll(g, 256)
    u.former, u.kind, u.flying, u.swinging = u.kind, kind, kind.is_flyer, False
    stand(u)
    note_change(g, u)


def transform(g: Game, u: Unit, kind: Kind) -> None:
    """Become another type, with the same share of its hit points and with full shields."""
    u.hp = max(1, (u.hp >> 8) * kind.max_hp // u.kind.max_hp) * ONE
    u.shields = kind.max_shields * ONE
    become(g, u, kind)


def restore(u: Unit) -> None:
    u.hp, u.shields = u.kind.max_hp * ONE, u.kind.max_shields * ONE


def max_energy(g: Game, u: Unit) -> int:
    k = u.kind
    if u.hallucination:
        return 0
    return (k.max_energy + UPGRADED_ENERGY * g.players[u.owner].upgrade_level[k.energy_upgrade]) * ONE


def ammo_capacity(g: Game, u: Unit) -> int:
    return u.kind.ammo_capacity << g.players[u.owner].upgrade_level[u.kind.ammo_upgrade]


def complete(g: Game, u: Unit) -> None:
    """The unit, which has its place by now, starts work."""
    u.completed, u.working, u.hidden, u.recovers = True, True, False, True
    u.build_type, u.remaining_frames, u.former = UnitType.NONE, 0, u.kind
    u.energy = max_energy(g, u) >> 2
    u.timer_frame, u.placed_frame = 0, g.frame
    u.creep_frame = g.frame + 1 if u.kind.makes_creep else 0
    if u.kind.ammo_type < 0:  # a vulture comes with all its mines
        u.ammo = u.kind.ammo_capacity
    stand(u)
    begin_here(g, u, u.kind.idle_order)
    note_change(g, u)
    look_around(g, u)


def put_inside(g: Game, u: Unit, host: Unit, order: int) -> None:
    u.hidden, u.parent, u.has_chores, u.boarded_frame, u.order_count = True, host, True, g.frame, 0
    begin_here(g, u, order)
    put(g, u, host.x * ONE, host.y * ONE)
    stand(u)


def stow_ammo(g: Game, u: Unit, maker: Unit) -> None:
    """A new interceptor, scarab or nuke goes inside its maker."""
    u.completed, u.working, u.summoned, u.build_type = True, True, True, UnitType.NONE
    restore(u)
    put_inside(g, u, maker, Order.Nothing)
    note_change(g, u)
    maker.ammo += 1


def set_structure(g: Game, u: Unit, is_structure: bool) -> None:
    """Put the unit among the obstacles, or take it out."""
    if is_structure == u.is_structure:
        return
    u.is_structure = is_structure
    if is_structure:
        g.structures[g.structure_count] = u
        _note_place(g, g.structure_count)
        g.structure_count += 1
        g.widest_structure_px = max(g.widest_structure_px, u.kind.left, u.kind.up, u.kind.right, u.kind.down)
    else:
        g.structure_count -= 1
        for i in range(g.structure_count):
            if g.structures[i] is u:
                g.structures[i] = g.structures[g.structure_count]
                _note_place(g, i)
    restamp(g, u)
    if u.kind.makes_creep or u.kind.needs_creep:
        settle_creep(g, u)


def _note_place(g: Game, index: int) -> None:
    u = g.structures[index]
    g.structure_places[2 * index], g.structure_places[2 * index + 1] = u.x, u.y


def step_out(g: Game, u: Unit, host: Unit) -> bool:
    """Find the unit a place beside a building."""
    a, b = u.kind, host.kind
    set_solid(g, u, False)
    left, top = host.x - b.left - a.right - 1, host.y - b.up - a.down - 1
    found = find_room(g, u, left, top, host.x + b.right + a.left + 1, host.y + b.down + a.up + 1)
    stand(u)
    return found


def release(g: Game, passenger: Unit) -> bool:
    """Let a passenger out, if there is room. A flying transport must be over ground that it can stand on."""
    host = passenger.parent
    if host.flying:
        if hits_terrain(g, passenger, host.x, host.y) or not teleport(g, passenger, host.x, host.y):
            return False
    elif not step_out(g, passenger, host):
        return False
    passenger.hidden, passenger.parent = False, g.nobody
    host.space_used -= passenger.kind.space_required
    begin_here(g, passenger, passenger.kind.idle_order)
    look_around(g, passenger)
    return True


def end_study(g: Game, u: Unit) -> None:
    """Stop the research or the upgrade that the building is at, if any."""
    if u.order == Order.ResearchTech or u.order == Order.Upgrade:
        player = g.players[u.owner]
        under_way = player.is_researching if u.order == Order.ResearchTech else player.is_upgrading
        under_way[u.study], u.remaining_frames = 0, 0
        begin_here(g, u, u.kind.idle_order)


def set_owner(g: Game, u: Unit, owner: int) -> None:
    """What it carries or has launched goes with it. What it was making is lost."""
    if owner == u.owner:
        return
    end_study(g, u)
    if u.product.alive:
        remove(g, u.product)
    u.queue_length, u.order_count, u.rally_x, u.rally_unit = 0, 0, -1, g.nobody
    for i in range(g.everyone_count):
        other = g.everyone[i]
        if other is u or (other.parent is u and (other.hidden or other.kind.is_ammo)):
            g.players[other.owner].counted, other.owner = False, owner
            note_change(g, other)
    look_around(g, u)


def abandon_addon(g: Game, u: Unit) -> None:
    """Its add-on becomes neutral, or is lost if it is unfinished."""
    addon, u.addon = u.addon, g.nobody
    if addon.alive and addon.completed:
        addon.parent = g.nobody
        set_owner(g, addon, NEUTRAL)
    elif addon.alive:
        remove(g, addon)


def forget(g: Game, u: Unit) -> None:
    """It has changed sides or places, so no order or bullet stays on it."""
    for i in range(g.actor_count):
        other = g.actors[i]
        other.target = g.nobody if other.target is u else other.target
        other.attacker = g.nobody if other.attacker is u else other.attacker
        other.turret_target = g.nobody if other.turret_target is u else other.turret_target
        other.turret_attacker = g.nobody if other.turret_attacker is u else other.turret_attacker
    for i in range(g.bullet_count):
        if g.bullets[i].target is u:
            g.bullets[i].target = g.nobody


def remove(g: Game, u: Unit) -> None:
    """Take the unit itself out of the game."""
    u.alive, u.hp = False, 0
    end_study(g, u)
    set_solid(g, u, False)
    set_structure(g, u, False)
    note_change(g, u)
    if u.parent.alive and u.kind.is_ammo:
        u.parent.ammo -= u.hidden or u.kind.id == UnitType.Protoss_Interceptor
    elif u.parent.alive and u.hidden:
        u.parent.space_used -= u.kind.space_required


def kill(g: Game, u: Unit) -> None:
    """Take the unit out of the game, with all that cannot outlive it."""
    if not u.alive:
        return
    remove(g, u)
    _lose_contents(g, u)
    abandon_addon(g, u)
    if u.kind.id == UnitType.Zerg_Nydus_Canal and u.partner.alive:
        remove(g, u.partner)
    if u.kind.is_refinery:
        geyser = create(g, g.kinds[UnitType.Resource_Vespene_Geyser], NEUTRAL, u.x, u.y)
        if geyser.alive:
            geyser.resources, geyser.born_frame = u.resources, g.frame + 1  # it shows a frame later
            restore(geyser)
            set_structure(g, geyser, True)
            complete(g, geyser)


def _lose_contents(g: Game, host: Unit) -> None:
    """Only a bunker's passengers get out alive."""
    if host.product.alive:
        remove(g, host.product)
    for i in range(g.everyone_count if host.space_used or host.kind.ammo_type >= 0 else 0):
        u = g.everyone[i]
        if not (u.alive and u.parent is host):
            continue
        if u.hidden and not (host.kind.id == UnitType.Terran_Bunker and release(g, u)):
            kill(g, u)  # a reaver's scarabs go with it
        elif u.kind.id == UnitType.Protoss_Interceptor:
            u.expiry_frame, u.has_chores = g.frame + _ORPHAN_FRAMES + roll(g, _ORPHAN_SPREAD_FRAMES), True


def relist(g: Game) -> None:
    """Between frames, so that no loop sees its list change."""
    g.changed = False
    count, g.actor_count, g.flyer_count, g.field_count = 0, 0, 0, 0
    g.players[0].unit_count, g.players[1].unit_count = 0, 0
    for i in range(g.everyone_count):
        if g.everyone[i].alive:
            g.everyone[count] = g.everyone[i]
            count += 1
    g.everyone_count = count
    for place in range(count):
        u = in_turn(g, place)
        if u.owner != NEUTRAL:
            _enlist(g, u)
        elif u.kind.is_spell and u.expiry_frame:
            g.fields[g.field_count] = u
            g.field_count += 1
        if u.owner != NEUTRAL or u.kind.is_critter:
            g.actors[g.actor_count] = u
            g.actor_count += 1


def _enlist(g: Game, u: Unit) -> None:
    player = g.players[u.owner]
    player.units[player.unit_count] = u
    player.unit_count += 1
    player.has_played = True
    player.has_built |= u.kind.is_building
    if u.kind.needs_power:
        u.powered = has_power(g, u.owner, u.x, u.y)
    if u.kind.is_repelled and not u.hidden:
        g.flyers[g.flyer_count] = u
        g.flyer_count += 1


def in_turn(g: Game, place: int) -> Unit:
    """The oldest unit acts first, and then the others from the newest back."""
    return g.everyone[g.everyone_count - place if place else 0]


def turn_of(g: Game, u: Unit) -> int:
    """A number that is lower for a unit that acts earlier in a frame."""
    return 0 if u is g.everyone[0] else FOREVER - u.id


def seems_alive(g: Game, u: Unit, killed: Unit) -> bool:
    """The game removes a killed unit only on that unit's next turn. Until then others waste shots on it."""
    return g.frame < killed.gone_frame + (turn_of(g, u) < killed.gone_turn)


def supply_pool(player: Player, kind: Kind) -> int:
    """Units of a race that the player has taken by mind control have a supply of their own."""
    return kind.race if player.captured_races >> kind.race & 1 else OWN_SUPPLY


def census(g: Game, owner: int) -> Player:
    """The player, with supply and `owns` up to date."""
    player = g.players[owner]
    if player.counted:
        return player
    for pool in range(SUPPLY_POOLS):
        player.supply_used[pool], player.supply_total[pool] = 0, 0
    for unit_type in range(UNIT_TYPES):
        player.owns[unit_type] = 0
    for i in range(g.everyone_count):
        u = g.everyone[i]
        if u.owner != owner or not u.alive or u.hallucination:
            continue
        pool, is_grown = supply_pool(player, u.kind), u.completed and not u.kind.is_egg
        player.supply_used[pool] += u.kind.supply if is_grown else g.items[u.build_type].supply
        if u.working:
            kind = u.kind if u.completed else u.former
            player.supply_total[pool] = min(player.supply_total[pool] + kind.supply_provided, MAX_SUPPLY)
            unit_type = kind.id
            while unit_type >= 0:
                player.owns[unit_type], unit_type = 1, g.kinds[unit_type].serves_as
    player.counted = True
    return player
