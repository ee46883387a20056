"""A unit or a bullet as BWAPI shows it, and a unit as a batch does."""

import math

from broodcase.engine.rules.bullets import STORM_FRAMES
from broodcase.engine.rules.construction import is_being_built
from broodcase.engine.rules.geometry import east, south
from broodcase.engine.rules.mining import is_worked
from broodcase.engine.rules.orders import is_at_rest, is_engrossed, is_gathering
from broodcase.engine.rules.output import BatchRow, BulletRow, UnitRow
from broodcase.engine.rules.production import is_occupied
from broodcase.engine.rules.state import NEUTRAL, NEUTRAL_ID, ONE, Bullet, Game, Unit
from broodcase.engine.rules.type_data import Flight, Status
from broodcase.engine.rules.vision import exists_for
from broodcase.engine.structs import clear
from broodcase.game.commands import NOWHERE_X, NOWHERE_Y
from broodcase.game.ids import Order, TechType, UnitType, UpgradeType


def _whole(points: int) -> int:
    return (points + ONE - 1) >> 8


def _id_of(u: Unit) -> int:
    return u.id if u.alive else -1


def _id_for(g: Game, owner: int, u: Unit) -> int:
    return u.id if u.alive and exists_for(g, owner, u) else -1


def _player_id(owner: int) -> int:
    return NEUTRAL_ID if owner == NEUTRAL else owner


def _angle(heading: int) -> float:
    return ((heading - 64) & 255) * math.pi / 128


def _is_idle(u: Unit) -> bool:
    is_busy = u.queue_length != 0 or u.next_is_due or is_occupied(u)
    return is_at_rest(u) and u.completed and u.kind.takes_orders and not is_busy


def _cooldown(g: Game, u: Unit) -> int:
    """A reaver shows the time until its next launch."""
    return max(0, (u.timer_frame if u.kind.ammo_type == UnitType.Protoss_Scarab else u.ready_frame) - g.frame)


def fill_columns(g: Game) -> None:
    for i in range(min(len(g.columns), g.unit_count)):
        u, column = g.units[i], g.columns[i]
        if u.alive:
            _fill_column(g, u, column)
        elif column.exists:
            blank_column(column)
            column.type, column.player, column.x, column.y = u.kind.id, u.owner, u.x, u.y


def blank_column(column: BatchRow) -> None:
    clear(column)
    column.type, column.player, column.order, column.order_target = UnitType.NONE, -1, Order.Die, -1


def _fill_column(g: Game, u: Unit, column: BatchRow) -> None:
    column.exists, column.type, column.player, column.x, column.y = True, u.kind.id, u.owner, u.x, u.y
    column.hp, column.shields, column.energy = _whole(u.hp), _whole(u.shields), _whole(u.energy)
    column.ground_cooldown, column.ammo = _cooldown(g, u), (u.ammo if u.kind.ammo_capacity else 0)
    column.order, column.angle = u.order, _angle(u.heading)
    column.order_target = _id_of(u.target) if u.target.id < len(g.columns) else -1
    column.velocity_x = east(u.course, u.speed_fine) / ONE
    column.velocity_y = south(u.course, u.speed_fine) / ONE
    column.is_idle, column.is_moving, column.is_detected = _is_idle(u), u.moving, u.detected
    column.is_starting_attack = u.fired_frame == g.frame
    column.is_attack_frame = u.swinging or u.fired_frame == g.frame
    column.is_burrowed, column.is_disabled, column.is_loaded = u.burrowed, u.disabled, u.hidden
    column.is_cloaked = u.concealed and not u.burrowed
    column.is_stimmed = u.afflicted and u.timers[Status.STIM] != 0
    column.is_seen = u.owner != NEUTRAL and exists_for(g, 1 - u.owner, u)


def fill_unit_row(g: Game, owner: int, u: Unit, row: UnitRow, is_shown: bool) -> None:
    k = u.kind
    is_own = u.owner == owner or not g.players[owner].fog
    clear(row)
    row.id, row.type, row.player = u.id, k.id, _player_id(u.owner)
    row.x, row.y, row.angle = u.x, u.y, _angle(u.heading)
    row.velocity_x, row.velocity_y = east(u.course, u.speed_fine) / ONE, south(u.course, u.speed_fine) / ONE
    row.ground_cooldown, row.air_cooldown = _cooldown(g, u), max(0, u.ready_frame - g.frame)
    row.exists, row.is_visible_to[owner], row.is_visible_to[1 - owner] = True, is_shown, u.owner == 1 - owner
    row.is_cloaked = u.concealed and not u.burrowed and g.frame >= u.cloaked_frame
    row.is_attacking = u.poised and u.target.alive
    row.is_starting_attack = u.fired_frame == g.frame
    row.is_attack_frame = u.swinging or u.fired_frame == g.frame
    row.is_moving, row.is_completed, row.is_invincible = u.moving, u.completed, u.invincible
    row.is_lifted, row.is_powered, row.is_burrowed = u.flying and k.can_lift, u.powered, u.burrowed
    row.nydus_exit = row.power_up = row.carrier = -1
    row.is_under_dark_swarm = g.frame < u.swarmed_frame and not u.flying
    row.is_under_disruption_web = g.frame < u.webbed_frame
    row.is_detected = is_own or u.detected
    _fill_plain_sight(g, owner, u if row.is_detected else g.nobody, row)
    _fill_private(u if is_own else g.nobody, row)
    if row.is_detected and u.owner != NEUTRAL:
        _fill_abilities(g, owner, u, row)
    elif row.is_detected:
        row.remove_timer = max(0, u.expiry_frame - g.frame)
    if u.afflicted and row.is_detected:
        _fill_timers(u, row)
    if not is_own and row.is_detected and u.is_structure and not u.completed:
        row.build_type = k.id


def _fill_abilities(g: Game, owner: int, u: Unit, row: UnitRow) -> None:
    k = u.kind
    row.kill_count, row.is_blind, row.is_parasited = u.kills, u.blind, u.parasites != 0
    row.spell_cooldown, row.remove_timer = max(0, u.spell_frame - g.frame), max(0, u.expiry_frame - g.frame)
    if k.ammo_type == UnitType.Protoss_Scarab:
        row.scarab_count = u.ammo
    elif k.ammo_type == UnitType.Protoss_Interceptor:
        row.interceptor_count = u.ammo
    elif k.id == UnitType.Terran_Vulture:
        row.spider_mine_count = u.ammo
    elif k.id == UnitType.Protoss_Interceptor:
        row.carrier = _id_for(g, owner, u.parent)
    elif k.id == UnitType.Zerg_Nydus_Canal:
        row.nydus_exit = _id_for(g, owner, u.partner)


def _fill_timers(u: Unit, row: UnitRow) -> None:
    timers = u.timers
    row.stim_timer, row.ensnare_timer = timers[Status.STIM], timers[Status.ENSNARE]
    row.matrix_timer, row.matrix_points = timers[Status.MATRIX], u.matrix >> 8
    row.irradiate_timer, row.plague_timer = timers[Status.IRRADIATE], timers[Status.PLAGUE]
    row.lockdown_timer, row.maelstrom_timer = timers[Status.LOCKDOWN], timers[Status.MAELSTROM]
    row.stasis_timer, row.acid_spore_count = timers[Status.STASIS], u.spore_count
    row.is_under_storm = timers[Status.STORM] != 0


def _fill_plain_sight(g: Game, owner: int, u: Unit, row: UnitRow) -> None:
    """What anyone who detects the unit can tell. `g.nobody` gives the blanks."""
    order, k = u.order, u.kind
    row.hp = row.last_hp = _whole(u.hp)
    row.shields = _whole(u.shields)
    row.resources, row.carrying = (0 if k.is_worker else u.resources), u.carrying
    row.order, row.order_target, row.order_x, row.order_y = (
        order,
        _id_for(g, owner, u.target),
        u.order_x,
        u.order_y,
    )
    row.target, row.target_x, row.target_y = _id_for(g, owner, u.goal_unit), u.goal_x, u.goal_y
    builds_addon = u.addon.alive and not u.addon.completed
    row.secondary_order = Order.BuildAddon if builds_addon else _secondary_order(u)
    row.addon = _id_for(g, owner, u.addon) if u.addon.completed else -1
    partner = u.addon if builds_addon else u.target if order == Order.ConstructingBuilding else u.product
    row.build_unit = _id_for(g, owner, u.occupant if not u.completed and is_being_built(u) else partner)
    row.is_morphing = Order.ZergBirth <= order <= Order.ZergBuildingMorph or order == Order.IncompleteMorphing
    is_rising = u.is_structure and not u.completed
    row.is_constructing = row.is_morphing or is_rising or builds_addon or _is_building(u)
    row.is_training, row.is_idle = u.queue_length > 0, u.alive and _is_idle(u)
    row.is_gathering, row.is_being_gathered = is_gathering(order), is_worked(u)
    row.is_interruptible = not is_engrossed(u)
    if order == Order.MiningMinerals and u.stage:
        row.order_timer = max(0, u.timer_frame - g.frame)


def _secondary_order(u: Unit) -> int:
    if u.queue_length:
        return Order.Train if u.is_structure else Order.TrainFighter
    if u.kind.id == UnitType.Protoss_Arbiter and u.completed:
        return Order.CloakNearbyUnits
    return Order.Cloak if u.concealed and (u.cloaking or u.burrowed) else Order.Nothing


def _is_building(u: Unit) -> bool:
    order = u.order
    return u.kind.is_worker and (
        Order.DroneBuild <= order <= Order.ConstructingBuilding or order == Order.DroneLand
    )


def _fill_private(u: Unit, row: UnitRow) -> None:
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
    row.rally_unit, row.is_hallucination = _id_of(u.rally_unit), u.hallucination
    row.has_nuke = u.kind.ammo_type == UnitType.Terran_Nuclear_Missile and u.ammo != 0
    row.transport = _id_of(u.parent) if u.hidden else -1
    row.hatchery = _id_of(u.parent) if u.kind.id == UnitType.Zerg_Larva else -1


def fill_bullet_row(g: Game, owner: int, bullet: Bullet, row: BulletRow) -> None:
    """Its source and target are named only if the player sees them."""
    clear(row)
    row.id, row.type, row.exists, row.is_visible_to[owner] = bullet.id, bullet.weapon.bullet, True, True
    row.source, row.target = _id_for(g, owner, bullet.source), _id_for(g, owner, bullet.target)
    row.player = bullet.owner if row.source >= 0 else -1
    row.x, row.y, row.angle = bullet.x_fine >> 8, bullet.y_fine >> 8, _angle(bullet.heading)
    row.velocity_x = east(bullet.heading, bullet.speed_fine) / ONE
    row.velocity_y = south(bullet.heading, bullet.speed_fine) / ONE
    row.target_x, row.target_y = bullet.goal_x, bullet.goal_y
    if bullet.weapon.flight == Flight.STORM:
        row.remove_timer = max(0, bullet.start_frame - g.frame) + bullet.repeats * STORM_FRAMES
