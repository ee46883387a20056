"""What a player is shown: BWAPI's rows, events and grids."""

import math

from broodcase.engine.rules.construction import is_being_built
from broodcase.engine.rules.geometry import east, south
from broodcase.engine.rules.lifecycle import census
from broodcase.engine.rules.mining import is_worked
from broodcase.engine.rules.orders import is_gathering
from broodcase.engine.rules.production import is_occupied
from broodcase.engine.rules.state import (
    NEUTRAL,
    NEUTRAL_ID,
    ONE,
    UPGRADE_TYPES,
    Game,
    Glance,
    Row,
    Unit,
    View,
)
from broodcase.engine.rules.vision import exists_for, sees
from broodcase.game.commands import NOWHERE_X, NOWHERE_Y
from broodcase.game.ids import EventType, Order, TechType, UnitType, UpgradeType


def _whole(points: int) -> int:
    return (points + ONE - 1) >> 8


def _id_of(u: Unit) -> int:
    return u.id if u.alive else -1


def _angle(u: Unit) -> float:
    return ((u.heading - 64) & 255) * math.pi / 128


def _is_idle(u: Unit) -> bool:
    rests = u.order == u.kind.idle_order or u.order == Order.PlayerGuard or u.order == Order.Stop
    return rests and u.completed and not (u.queue_length or is_occupied(u))


def glance_at_units(g: Game) -> None:
    for i in range(g.unit_count):
        u, glance = g.units[i], g.glances[i]
        if u.alive:
            _glance_at(g, u, glance)
        elif glance.exists:
            blank_glance(glance)
            glance.type, glance.player, glance.x, glance.y = u.kind.id, u.owner, u.x, u.y


def blank_glance(glance: Glance) -> None:
    glance.type, glance.player, glance.order, glance.order_target = UnitType.NONE, -1, Order.Die, -1
    glance.x = glance.y = glance.hp = glance.shields = glance.energy = glance.ground_cooldown = 0
    glance.angle = glance.velocity_x = glance.velocity_y = 0.0
    glance.exists = glance.is_idle = glance.is_moving = glance.is_seen = glance.is_detected = False
    glance.is_attack_frame = glance.is_starting_attack = False


def _glance_at(g: Game, u: Unit, glance: Glance) -> None:
    glance.exists, glance.type, glance.player, glance.x, glance.y = True, u.kind.id, u.owner, u.x, u.y
    glance.hp, glance.shields, glance.energy = _whole(u.hp), _whole(u.shields), _whole(u.energy)
    glance.ground_cooldown = max(0, u.ready_frame - g.frame)
    glance.order, glance.order_target, glance.angle = u.order, _id_of(u.target), _angle(u)
    glance.velocity_x = east(u.course, u.speed_fine) / ONE
    glance.velocity_y = south(u.course, u.speed_fine) / ONE
    glance.is_idle, glance.is_moving, glance.is_detected = _is_idle(u), u.moving, u.detected
    glance.is_starting_attack = u.fired_frame == g.frame
    glance.is_attack_frame = u.swinging or u.fired_frame == g.frame
    glance.is_seen = not u.hidden and u.owner != NEUTRAL and sees(g, 1 - u.owner, u)


def observe(g: Game, owner: int, view: View) -> None:
    last_count, view.row_count, view.event_count = view.row_count, 0, 0
    if view.frame < 0:
        _tell(view, EventType.MatchStart, 0)
    for i in range(last_count):
        u = g.units[view.rows[i].id]
        if not u.alive:
            _lose(owner, view, u)
            _tell(view, EventType.UnitDestroy, u.id)
    for upgrade in range(UPGRADE_TYPES):
        view.enemy_upgrades[upgrade] = 0
    for i in range(g.everyone_count):
        u = g.everyone[i]
        is_shown = exists_for(g, owner, u) and u.born_frame <= g.frame
        if is_shown or (g.frame == 0 and u.owner == NEUTRAL):
            _report(owner, view, u, is_shown)
            _fill_row(g, owner, u, view.rows[view.row_count], is_shown)
            view.row_count += 1
            if u.owner == 1 - owner and u.completed:
                _show_upgrades(g, u, view)
        elif u.known[owner].exists:
            _lose(owner, view, u)
    _tell(view, EventType.MatchFrame, 0)
    if g.over:
        _tell(view, EventType.MatchEnd, g.winner == owner)
    player = census(g, owner)
    view.minerals, view.gas, view.frame = player.minerals, player.gas, g.frame
    view.supply_used, view.supply_total = player.supply_used, player.supply_total
    _update_grids(g, owner, view)


def _show_upgrades(g: Game, u: Unit, view: View) -> None:
    k, levels = u.kind, g.players[u.owner].upgrade_level
    for upgrade in (k.ground.upgrade, k.ground.range_upgrade, k.air.upgrade, k.air.range_upgrade):
        view.enemy_upgrades[upgrade] = levels[upgrade]
    for upgrade in (k.armor_upgrade, k.speed_upgrade, k.sight_upgrade):
        view.enemy_upgrades[upgrade] = levels[upgrade]


def _tell(view: View, event_type: int, value: int) -> None:
    event = view.events[view.event_count]
    event.type, event.v1 = event_type, value
    view.event_count += 1


def _lose(owner: int, view: View, u: Unit) -> None:
    known = u.known[owner]
    if known.shown:
        _tell(view, EventType.UnitHide, u.id)
    _tell(view, EventType.UnitEvade, u.id)
    known.exists, known.shown = False, False


def _report(owner: int, view: View, u: Unit, is_shown: bool) -> None:
    """The events that take the player from what it knew of the unit to what it sees."""
    known = u.known[owner]
    is_complete = u.completed and u.kind.id != UnitType.Zerg_Egg
    if not known.ever:
        if u.born_frame > view.frame:
            _tell(view, EventType.UnitCreate, u.id)
        if is_complete:
            _tell(view, EventType.UnitComplete, u.id)
        known.ever, known.type, known.owner, known.completed = True, u.kind.id, u.owner, is_complete
    if not known.exists:
        _tell(view, EventType.UnitDiscover, u.id)
    if is_shown != known.shown:
        _tell(view, EventType.UnitShow if is_shown else EventType.UnitHide, u.id)
    if known.type != u.kind.id:
        _tell(view, EventType.UnitMorph, u.id)
    if known.owner != u.owner:
        _tell(view, EventType.UnitRenegade, u.id)
    if is_complete and (not known.completed or known.type != u.kind.id):
        _tell(view, EventType.UnitComplete, u.id)
    known.exists, known.shown, known.completed = True, is_shown, is_complete
    known.type, known.owner = u.kind.id, u.owner


def _fill_row(g: Game, owner: int, u: Unit, row: Row, is_shown: bool) -> None:
    k = u.kind
    is_own = u.owner == owner or not g.players[owner].fog
    row.id, row.type, row.player = u.id, k.id, (NEUTRAL_ID if u.owner == NEUTRAL else u.owner)
    row.x, row.y, row.angle = u.x, u.y, _angle(u)
    row.velocity_x, row.velocity_y = east(u.course, u.speed_fine) / ONE, south(u.course, u.speed_fine) / ONE
    row.ground_cooldown = row.air_cooldown = max(0, u.ready_frame - g.frame)
    row.exists, row.is_visible_to[owner], row.is_cloaked = True, is_shown, k.is_cloaked
    row.is_visible_to[1 - owner] = u.owner == 1 - owner
    row.is_attacking = u.poised and u.target.alive
    row.is_starting_attack = u.fired_frame == g.frame
    row.is_attack_frame = u.swinging or u.fired_frame == g.frame
    row.is_moving, row.is_completed, row.is_invincible = u.moving, u.completed, k.is_invincible
    row.is_lifted, row.is_powered = u.flying and k.can_lift, u.powered
    row.nydus_exit = row.power_up = row.carrier = -1
    row.is_detected = is_own or u.detected
    _fill_plain_sight(g, owner, u if row.is_detected else g.nobody, row)
    _fill_private(u if is_own else g.nobody, row)
    if not is_own and row.is_detected and u.is_structure and not u.completed:
        row.build_type = k.id


def _id_for(g: Game, owner: int, u: Unit) -> int:
    return u.id if exists_for(g, owner, u) else -1


def _fill_plain_sight(g: Game, owner: int, u: Unit, row: Row) -> None:
    """What anyone who detects the unit can tell. `g.nobody` gives the blanks."""
    order, k = u.order, u.kind
    row.hp = row.last_hp = _whole(u.hp)
    row.shields, row.stim_timer = _whole(u.shields), max(0, u.stim_frame - g.frame + 7) >> 3
    row.resources, row.carrying = (0 if k.is_worker else u.resources), u.carrying
    row.order, row.order_target, row.order_x, row.order_y = (
        order,
        _id_for(g, owner, u.target),
        u.order_x,
        u.order_y,
    )
    row.target, row.target_x, row.target_y = _id_for(g, owner, u.goal_unit), u.goal_x, u.goal_y
    builds_addon = u.addon.alive and not u.addon.completed
    row.secondary_order = (
        Order.Train if u.queue_length else Order.BuildAddon if builds_addon else Order.Nothing
    )
    row.addon = _id_for(g, owner, u.addon) if u.addon.completed else -1
    partner = u.addon if builds_addon else u.target if order == Order.ConstructingBuilding else u.product
    row.build_unit = _id_for(g, owner, u.occupant if not u.completed and is_being_built(u) else partner)
    row.is_morphing = Order.ZergBirth <= order <= Order.ZergBuildingMorph or order == Order.IncompleteMorphing
    is_rising = u.is_structure and not u.completed
    row.is_constructing = row.is_morphing or is_rising or builds_addon or _is_building(u)
    row.is_training, row.is_idle = u.queue_length > 0, u.alive and _is_idle(u)
    row.is_gathering, row.is_being_gathered = is_gathering(order), is_worked(u)
    row.is_interruptible = not u.locked and order != Order.HarvestGas


def _is_building(u: Unit) -> bool:
    order = u.order
    return u.kind.is_worker and (
        Order.DroneBuild <= order <= Order.ConstructingBuilding or order == Order.DroneLand
    )


def _fill_private(u: Unit, row: Row) -> None:
    """What only the owner is told."""
    row.energy, row.queue_length = _whole(u.energy), u.queue_length
    for slot in range(u.queue_length):
        row.queue[slot] = u.queue[slot]
    is_making = _is_building(u) or u.order == Order.ZergUnitMorph
    row.build_type = u.build_type if is_making or not u.completed else UnitType.NONE
    if u.addon.alive and not u.addon.completed:
        row.build_type = u.addon.kind.id
    if is_making and u.order != Order.ConstructingBuilding:
        row.queue_length, row.queue[0] = 1, u.build_type
    is_researching, is_upgrading = u.order == Order.ResearchTech, u.order == Order.Upgrade
    row.tech = u.study if is_researching else TechType.NONE
    row.upgrade = u.study if is_upgrading else UpgradeType.NONE
    row.remaining_research_frames = u.remaining_frames * is_researching
    row.remaining_upgrade_frames = u.remaining_frames * is_upgrading
    row.remaining_build_frames = u.remaining_frames * (not u.completed)
    row.remaining_train_frames = u.product.remaining_frames * u.product.alive
    has_rally = u.alive and u.rally_x >= 0
    row.rally_x, row.rally_y = (
        (u.rally_x if has_rally else NOWHERE_X),
        (u.rally_y if has_rally else NOWHERE_Y),
    )
    row.rally_unit = _id_of(u.rally_unit)
    row.transport = _id_of(u.parent) if u.hidden else -1
    row.hatchery = _id_of(u.parent) if u.kind.id == UnitType.Zerg_Larva else -1


def _update_grids(g: Game, owner: int, view: View) -> None:
    """Only the tiles that have changed are written."""
    ground, player = g.ground, g.players[owner]
    words = ground.tiles_x * ground.words
    for word in range(words):
        visible = player.visible[word] if player.fog else -1
        for grid in range(3):
            bits = (
                visible
                if grid == 0
                else visible | player.explored[word]
                if grid == 1
                else visible & g.creep[word]
            )
            if bits != view.grid_bits[grid * words + word]:
                view.grid_bits[grid * words + word] = bits
                column, top = grid * ground.tiles_x + word // ground.words, word % ground.words * 64
                for bit in range(min(64, ground.tiles_y - top)):
                    view.grids[column * ground.tiles_y + top + bit] = bits >> bit & 1
