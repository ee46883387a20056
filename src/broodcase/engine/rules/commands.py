"""Carrying out a player's command, at once or after the unit's other orders. An illegal one is dropped."""

import numpy as np

from broodcase.engine.rules.casting import can_use, order_cast
from broodcase.engine.rules.company import can_recharge, order_merge
from broodcase.engine.rules.concealment import set_cloak
from broodcase.engine.rules.construction import (
    build_addon,
    cancel_construction,
    centre_of,
    is_site,
    lift,
    order_building,
)
from broodcase.engine.rules.fighters import call_fighters_off
from broodcase.engine.rules.geometry import clamp
from broodcase.engine.rules.lifecycle import end_study
from broodcase.engine.rules.mining import gives_gas, return_cargo, send_to_gather
from broodcase.engine.rules.orders import (
    begin,
    begin_here,
    begin_on,
    is_at_rest,
    is_engrossed,
    note_unmodelled,
)
from broodcase.engine.rules.production import (
    cancel_morph,
    cancel_training,
    enqueue,
    is_larva_of,
    morph,
    refund,
    start_study,
    study_item,
)
from broodcase.engine.rules.state import MAX_QUEUED_ORDERS, ONE, Command, Game, Unit, Unmodelled
from broodcase.engine.rules.status import afflict
from broodcase.engine.rules.steering import can_move
from broodcase.engine.rules.targeting import can_attack, can_be_infested, weapon_for
from broodcase.engine.rules.terran import can_repair, needs_healing
from broodcase.engine.rules.transports import can_board, empty_bunker, unload_one
from broodcase.engine.rules.type_data import TECH_TYPES, UNIT_TYPES, UPGRADE_TYPES, Status
from broodcase.engine.rules.vision import exists_for
from broodcase.engine.structs import copy_into
from broodcase.game.commands import QUEUEABLE
from broodcase.game.ids import CommandType, Order, TechType, UnitType

_IS_QUEUEABLE = np.isin(np.arange(len(CommandType)), QUEUEABLE)
_STIM_HP, _STIM_TICKS = 10 * ONE, 37


def obey(g: Game, player: int, c: Command) -> None:
    if not (0 <= c.unit < g.unit_count and 0 <= c.type < CommandType.NONE):
        return
    u = g.units[c.unit]
    if not u.alive or u.owner != player or u.disabled or not u.kind.takes_orders:
        return
    if c.type == CommandType.Place_COP:
        note_unmodelled(g, Unmodelled.PLACE_COP)
    elif CommandType.Cancel_Construction <= c.type <= CommandType.Cancel_Upgrade:
        _cancel(g, u, c)
    elif not u.completed or _act_at_once(g, u, c, _target_of(g, u, c)):
        return
    elif c.extra and _IS_QUEUEABLE[c.type] and (u.order_count or not is_at_rest(u)):
        _queue(g, u, c)
    elif is_engrossed(u):
        u.order_count, u.next_is_due = 0, True
        _queue(g, u, c)
    else:
        u.order_count, u.next_is_due = 0, False
        _give_order(g, u, c)


def _target_of(g: Game, u: Unit, c: Command) -> Unit:
    is_known = 0 <= c.target < g.unit_count and exists_for(g, u.owner, g.units[c.target])
    return g.units[c.target] if is_known else g.nobody


def _place_of(g: Game, c: Command) -> tuple[int, int]:
    return clamp(c.x, 0, g.ground.width_px - 1), clamp(c.y, 0, g.ground.height_px - 1)


def _queue(g: Game, u: Unit, c: Command) -> None:
    if u.order_count == MAX_QUEUED_ORDERS:
        note_unmodelled(g, Unmodelled.QUEUED_ORDER)
    else:
        copy_into(u.orders[u.order_count], c)
        u.order_count += 1


def take_next_order(g: Game, u: Unit) -> None:
    """If it turns out to be illegal, the one after it falls due."""
    if u.order_count:
        _give_order(g, u, u.orders[0])
    u.order_count = max(0, u.order_count - 1)
    for i in range(u.order_count):
        copy_into(u.orders[i], u.orders[i + 1])
    u.next_is_due = u.order_count != 0 and is_at_rest(u)


def _cancel(g: Game, u: Unit, c: Command) -> None:
    if c.type == CommandType.Cancel_Construction or c.type == CommandType.Cancel_Morph:
        cancel_construction(g, u)
        if u.alive:
            cancel_morph(g, u)
    elif c.type == CommandType.Cancel_Addon:
        if u.addon.alive:
            cancel_construction(g, u.addon)
    elif c.type == CommandType.Cancel_Train or c.type == CommandType.Cancel_Train_Slot:
        cancel_training(g, u, c.extra if c.type == CommandType.Cancel_Train_Slot else u.queue_length - 1)
    elif u.order == (Order.ResearchTech if c.type == CommandType.Cancel_Research else Order.Upgrade):
        refund(g, u, study_item(g, u, u.order, u.study), 4)
        end_study(g, u)


def _act_at_once(g: Game, u: Unit, c: Command, target: Unit) -> bool:
    """Returns whether this was a command that leaves a mobile unit's order as it is."""
    kind, k = c.type, u.kind
    is_click = u.is_structure and kind in (CommandType.Right_Click_Position, CommandType.Right_Click_Unit)
    builds_by_morph = kind == CommandType.Build and not k.is_worker and k.id != UnitType.Zerg_Nydus_Canal
    if CommandType.Build_Addon <= kind <= CommandType.Morph or builds_by_morph:
        if k.is_mobile and k.egg_type >= 0:  # a hydralisk or a mutalisk gives up its order to morph
            return False
        _make(g, u, c.extra)
    elif kind == CommandType.Research or kind == CommandType.Upgrade:
        is_tech = kind == CommandType.Research
        if 0 <= c.extra < (TECH_TYPES if is_tech else UPGRADE_TYPES):
            start_study(g, u, Order.ResearchTech if is_tech else Order.Upgrade, c.extra)
    elif is_click and target.alive and can_recharge(target, u):
        _summon_to(g, target, Order.Follow, u)
    elif kind in (CommandType.Set_Rally_Position, CommandType.Set_Rally_Unit) or (
        is_click and not k.is_armed
    ):
        _set_rally(g, u, c, target)
    elif kind == CommandType.Use_Tech and c.extra == TechType.Stim_Packs:
        if can_use(g, u, TechType.Stim_Packs) and u.hp > _STIM_HP and not u.hidden:
            u.hp -= _STIM_HP
            afflict(g, u, Status.STIM, _STIM_TICKS)
    elif kind in (CommandType.Cloak, CommandType.Decloak) or (
        kind == CommandType.Use_Tech and c.extra == k.cloak_tech
    ):
        if can_use(g, u, k.cloak_tech) and not u.hidden:
            set_cloak(g, u, not u.cloaking if kind == CommandType.Use_Tech else kind == CommandType.Cloak)
    elif kind == CommandType.Unload:
        unload_one(g, u, target)
    elif kind == CommandType.Unload_All and u.is_structure:
        empty_bunker(g, u)
    elif kind == CommandType.Load and u.is_structure:
        if can_board(g, target, u):
            _summon_to(g, target, Order.EnterTransport, u)
    else:
        return False
    return True


def _summon_to(g: Game, u: Unit, order: int, building: Unit) -> None:
    if u.completed and not (u.hidden or u.disabled or is_engrossed(u)):
        u.order_count = 0
        begin_on(g, u, order, building)


def _set_rally(g: Game, u: Unit, c: Command, target: Unit) -> None:
    if target.alive:
        u.rally_unit, u.rally_x, u.rally_y = target, target.x, target.y
    elif c.type == CommandType.Set_Rally_Position or c.type == CommandType.Right_Click_Position:
        u.rally_unit = g.nobody
        u.rally_x, u.rally_y = _place_of(g, c)


def _make(g: Game, u: Unit, unit_type: int) -> None:
    if not 0 <= unit_type < UNIT_TYPES:
        return
    item, player, k = g.items[unit_type], g.players[u.owner], g.kinds[unit_type]
    if k.is_addon:
        build_addon(g, u, k)
    elif item.maker == UnitType.Zerg_Larva and u.kind.makes_larvae:
        for i in range(player.unit_count):
            if is_larva_of(player.units[i], u) and player.units[i].order == Order.Larva:
                morph(g, player.units[i], unit_type)
                return
    elif u.kind.egg_type >= 0 or (u.is_structure and k.is_building):
        morph(g, u, unit_type)
    else:
        enqueue(g, u, unit_type)


def _give_order(g: Game, u: Unit, c: Command) -> None:
    kind, k, target = _meaning_of(u, c), u.kind, _target_of(g, u, c)
    x, y = _place_of(g, c)
    if u.hidden or u.order == Order.ZergUnitMorph:
        return
    u.commanded = True
    if u.burrowed:
        _order_underground(g, u, kind, target)
    elif kind in (
        CommandType.Move,
        CommandType.Right_Click_Position,
        CommandType.Attack_Move,
        CommandType.Patrol,
    ):
        if can_move(u):
            order = k.attack_move_order if kind == CommandType.Attack_Move else Order.Move
            begin(g, u, Order.Patrol if kind == CommandType.Patrol else order, g.nobody, x, y)
            u.patrol_x, u.patrol_y = u.x, u.y
    elif kind == CommandType.Stop or kind == CommandType.Halt_Construction:
        if (can_move(u) or k.is_armed) and (
            kind == CommandType.Stop or u.order == Order.ConstructingBuilding
        ):
            call_fighters_off(g, u)
            begin_here(g, u, Order.Stop)
    elif kind == CommandType.Hold_Position:
        if can_move(u):
            begin_here(g, u, k.hold_order)
    elif CommandType.Use_Tech_Position <= kind <= CommandType.Use_Tech_Unit:
        if can_use(g, u, c.extra) and (target.alive or kind == CommandType.Use_Tech_Position):
            _use_ability(g, u, c.extra, target if kind == CommandType.Use_Tech_Unit else g.nobody, x, y)
    elif kind == CommandType.Unload_All or kind == CommandType.Unload_All_Position:
        if u.space_used and can_move(u):
            x, y = (u.x, u.y) if kind == CommandType.Unload_All else (x, y)
            begin(g, u, Order.MoveUnload, g.nobody, x, y)
    elif not _change_form(g, u, kind, c) and target.alive and target is not u:
        _order_on_target(g, u, kind, target)


def _meaning_of(u: Unit, c: Command) -> int:
    """Use_Tech with siege mode or burrowing switches to the state that the unit is not in."""
    if c.type == CommandType.Use_Tech and c.extra == TechType.Tank_Siege_Mode:
        return CommandType.Siege if u.kind.is_mobile else CommandType.Unsiege
    if c.type == CommandType.Use_Tech and c.extra == TechType.Burrowing:
        return CommandType.Unburrow if u.burrowed else CommandType.Burrow
    return c.type


def _order_underground(g: Game, u: Unit, kind: int, target: Unit) -> None:
    is_attack = kind == CommandType.Attack_Unit or (
        kind == CommandType.Right_Click_Unit and target.owner == 1 - u.owner
    )
    if kind == CommandType.Unburrow:
        begin_here(g, u, Order.Unburrowing)
    elif u.kind.fires_burrowed and is_attack and can_attack(u, target):
        begin_on(g, u, u.kind.attack_order, target)
    elif u.kind.fires_burrowed and kind in (CommandType.Stop, CommandType.Hold_Position):
        begin_here(g, u, Order.Stop if kind == CommandType.Stop else u.kind.hold_order)


def _use_ability(g: Game, u: Unit, tech: int, target: Unit, x: int, y: int) -> None:
    if tech == TechType.Archon_Warp or tech == TechType.Dark_Archon_Meld:
        order_merge(g, u, Order.ArchonWarp if tech == TechType.Archon_Warp else Order.DarkArchonMeld, target)
    elif tech == TechType.Healing:
        begin(g, u, Order.MedicHeal if target.alive else Order.HealMove, target, x, y)
    elif tech == TechType.Infestation:
        if can_be_infested(target):
            begin_on(g, u, Order.CastInfestation, target)
    else:
        order_cast(g, u, g.spells[tech], target, x, y)


def _change_form(g: Game, u: Unit, kind: int, c: Command) -> bool:
    """Returns whether this was a command to build, morph, dig in, lift or land."""
    k = u.kind
    if kind == CommandType.Build and (k.is_worker or k.is_building):
        if 0 <= c.extra < UNIT_TYPES and max(abs(c.x), abs(c.y)) < 1024:
            order_building(g, u, g.kinds[c.extra], c.x, c.y)
    elif CommandType.Build <= kind <= CommandType.Morph:
        _make(g, u, c.extra)
    elif kind == CommandType.Return_Cargo:
        if u.carrying:
            return_cargo(g, u)
    elif kind == CommandType.Siege:
        if k.is_mobile and can_use(g, u, TechType.Tank_Siege_Mode):
            begin_here(g, u, Order.Sieging)
    elif kind == CommandType.Unsiege:
        if k.id == UnitType.Terran_Siege_Tank_Siege_Mode:
            begin_here(g, u, Order.Unsieging)
    elif kind == CommandType.Burrow:
        if can_use(g, u, TechType.Burrowing):
            begin_here(g, u, Order.Burrowing)
    elif kind == CommandType.Lift:
        lift(g, u)
    elif kind == CommandType.Land:
        x, y = centre_of(k, clamp(c.x, -1, 1024), clamp(c.y, -1, 1024))
        if u.flying and k.can_lift and is_site(g, u, k, x, y):
            begin(g, u, Order.BuildingLand, g.nobody, x, y)
    else:
        return False
    return True


def _order_on_target(g: Game, u: Unit, kind: int, target: Unit) -> None:
    is_click, k = kind == CommandType.Right_Click_Unit, u.kind
    is_own, is_enemy = target.owner == u.owner, target.owner == 1 - u.owner
    works, loads = k.is_worker and not u.hallucination, is_click or kind == CommandType.Load
    mends = works and (is_click or kind == CommandType.Repair) and is_own
    is_unfinished = target.order == Order.IncompleteBuilding and not target.kind.is_addon
    is_attack = kind == CommandType.Attack_Unit or (is_click and is_enemy)
    if is_attack and can_use(g, u, TechType.Infestation) and can_be_infested(target):
        begin_on(g, u, Order.CastInfestation, target)
    elif kind == CommandType.Attack_Unit or (is_attack and k.is_armed):
        if weapon_for(u, target).damage and not target.invincible:
            begin_on(g, u, k.attack_order, target)
    elif (
        works
        and (is_click or kind == CommandType.Gather)
        and (target.kind.is_mineral or gives_gas(u, target))
    ):
        send_to_gather(g, u, target)
    elif mends and k.id == UnitType.Terran_SCV and is_unfinished:
        begin_on(g, u, Order.ConstructingBuilding, target)
    elif is_click and u.carrying and is_own and target.kind.is_depot:
        return_cargo(g, u)
        u.target = target
    elif mends and can_repair(u, target):
        begin_on(g, u, Order.Repair, target)
    elif loads and can_board(g, u, target):
        begin_on(g, u, Order.EnterTransport, target)
    elif loads and can_board(g, target, u):
        begin_on(g, u, Order.PickupTransport, target)
    elif is_click and is_own and can_use(g, u, TechType.Healing) and needs_healing(g, u, target):
        begin_on(g, u, Order.MedicHeal, target)
    elif (is_click or kind == CommandType.Follow) and can_move(u):
        begin_on(g, u, Order.Follow, target)
