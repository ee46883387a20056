"""Carrying out a player's command. An illegal one is dropped; one that is not modelled is counted."""

from broodcase.engine.rules.abilities import can_board, can_repair, scan, stim, unload
from broodcase.engine.rules.construction import (
    build_addon,
    cancel_construction,
    centre_of,
    is_site,
    lift,
    order_building,
)
from broodcase.engine.rules.geometry import clamp
from broodcase.engine.rules.lifecycle import end_study
from broodcase.engine.rules.mining import gives_gas, return_cargo, send_to_gather
from broodcase.engine.rules.orders import attack_move_order, begin, begin_here, begin_on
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
from broodcase.engine.rules.state import (
    COMMAND_TYPES,
    TECH_TYPES,
    UNIT_TYPES,
    UPGRADE_TYPES,
    Command,
    Game,
    Unit,
)
from broodcase.engine.rules.targeting import weapon_for
from broodcase.engine.rules.vision import exists_for
from broodcase.game.ids import CommandType, Order, TechType, UnitType

EXTRAS = 256  # `g.unmodelled` has this many counts for each type of command
UNMODELLED_SUM = COMMAND_TYPES * EXTRAS


def copy_command(source: Command, copy: Command) -> None:
    copy.type, copy.unit, copy.target = source.type, source.unit, source.target
    copy.x, copy.y, copy.extra = source.x, source.y, source.extra


def is_engrossed(u: Unit) -> bool:
    """In something that a new order has to wait for."""
    order = u.order
    return u.locked or order in (Order.HarvestGas, Order.Sieging, Order.Unsieging, Order.LiftingOff)


def obey(g: Game, player: int, c: Command) -> None:
    if not (0 <= c.unit < g.unit_count and 0 <= c.type < CommandType.NONE):
        return
    u = g.units[c.unit]
    if not u.alive or u.owner != player:
        return
    target = g.nobody
    if 0 <= c.target < g.unit_count and exists_for(g, player, g.units[c.target]):
        target = g.units[c.target]
    if not _is_modelled(g, u, c, target):
        g.unmodelled[c.type * EXTRAS + clamp(c.extra, 0, EXTRAS - 1)] += 1
        g.unmodelled[UNMODELLED_SUM] += 1
    elif CommandType.Cancel_Construction <= c.type <= CommandType.Cancel_Upgrade:
        _cancel(g, u, c)
    elif not u.completed or _act_at_once(g, u, c, target):
        return
    elif is_engrossed(u):
        copy_command(c, u.deferred[0])
        u.has_deferred = True
    elif not u.hidden:
        u.has_deferred = False
        _give_order(g, u, c, target)


def _is_modelled(g: Game, u: Unit, c: Command, target: Unit) -> bool:
    kind = c.type
    if CommandType.Build <= kind <= CommandType.Morph:
        return not 0 <= c.extra < UNIT_TYPES or g.items[c.extra].is_modelled
    if kind == CommandType.Research:
        return not 0 <= c.extra < TECH_TYPES or study_item(g, u, Order.ResearchTech, c.extra).is_modelled
    if kind == CommandType.Upgrade:
        return not 0 <= c.extra < UPGRADE_TYPES or study_item(g, u, Order.Upgrade, c.extra).is_modelled
    if CommandType.Use_Tech <= kind <= CommandType.Use_Tech_Unit:
        return c.extra in (
            TechType.Stim_Packs,
            TechType.Scanner_Sweep,
            TechType.Tank_Siege_Mode,
            TechType.Healing,
        )
    if kind == CommandType.Cancel_Train or kind == CommandType.Cancel_Train_Slot or kind == CommandType.Land:
        return True
    if kind == CommandType.Load and target.alive:
        return c.extra == 0 and UnitType.Terran_Bunker in (u.kind.id, target.kind.id)
    if kind in (
        CommandType.Patrol,
        CommandType.Follow,
        CommandType.Unload_All_Position,
        CommandType.Place_COP,
    ):
        return False
    return c.extra == 0 and not CommandType.Burrow <= kind <= CommandType.Decloak  # no order is ever queued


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
    x, y = clamp(c.x, 0, g.ground.width_px - 1), clamp(c.y, 0, g.ground.height_px - 1)
    is_right_click = u.is_structure and c.type in (
        CommandType.Right_Click_Position,
        CommandType.Right_Click_Unit,
    )
    if CommandType.Build_Addon <= c.type <= CommandType.Morph or (
        c.type == CommandType.Build and not u.kind.is_worker
    ):
        if 0 <= c.extra < UNIT_TYPES:
            _make(g, u, c.extra)
    elif c.type == CommandType.Research or c.type == CommandType.Upgrade:
        is_tech = c.type == CommandType.Research
        if 0 <= c.extra < (TECH_TYPES if is_tech else UPGRADE_TYPES):
            start_study(g, u, Order.ResearchTech if is_tech else Order.Upgrade, c.extra)
    elif c.type in (CommandType.Set_Rally_Position, CommandType.Set_Rally_Unit) or (
        is_right_click and not u.kind.is_armed
    ):
        if target.alive:
            u.rally_unit, u.rally_x, u.rally_y = target, target.x, target.y
        elif c.type == CommandType.Set_Rally_Position or c.type == CommandType.Right_Click_Position:
            u.rally_unit, u.rally_x, u.rally_y = target, x, y
    elif c.type == CommandType.Use_Tech and c.extra == TechType.Stim_Packs:
        if g.players[u.owner].has_researched[TechType.Stim_Packs]:
            stim(g, u)
    elif c.type == CommandType.Use_Tech_Position and c.extra == TechType.Scanner_Sweep:
        scan(g, u, x, y)
    elif c.type == CommandType.Unload or c.type == CommandType.Unload_All:
        if u.kind.id == UnitType.Terran_Bunker and (target.alive or c.type == CommandType.Unload_All):
            unload(g, u, target)
    elif c.type == CommandType.Load and u.is_structure:
        if target.alive and target.completed and can_board(g, target, u):
            begin_on(g, target, Order.EnterTransport, u)
    else:
        return False
    return True


def _make(g: Game, u: Unit, unit_type: int) -> None:
    item, player = g.items[unit_type], g.players[u.owner]
    if g.kinds[unit_type].is_addon:
        build_addon(g, u, g.kinds[unit_type])
    elif item.maker == UnitType.Zerg_Larva and u.kind.makes_larvae:
        for i in range(player.unit_count):
            if is_larva_of(player.units[i], u) and player.units[i].order == Order.Larva:
                morph(g, player.units[i], unit_type)
                return
    elif item.maker == UnitType.Zerg_Larva or (u.is_structure and g.kinds[unit_type].is_building):
        morph(g, u, unit_type)
    elif u.is_structure:
        enqueue(g, u, unit_type)


def _give_order(g: Game, u: Unit, c: Command, target: Unit) -> None:
    kind, k = c.type, u.kind
    x, y = clamp(c.x, 0, g.ground.width_px - 1), clamp(c.y, 0, g.ground.height_px - 1)
    can_move = k.is_mobile or (u.flying and k.can_lift)
    if kind == CommandType.Use_Tech and c.extra == TechType.Tank_Siege_Mode:
        kind = CommandType.Siege if can_move else CommandType.Unsiege
    u.commanded = True
    if (
        kind == CommandType.Move
        or kind == CommandType.Right_Click_Position
        or kind == CommandType.Attack_Move
    ):
        if can_move:
            begin(
                g, u, attack_move_order(u) if kind == CommandType.Attack_Move else Order.Move, g.nobody, x, y
            )
    elif kind == CommandType.Stop or kind == CommandType.Halt_Construction:
        if (can_move or k.is_armed) and (kind == CommandType.Stop or u.order == Order.ConstructingBuilding):
            begin_here(g, u, Order.Stop)
    elif kind == CommandType.Hold_Position:
        if can_move:
            begin_here(g, u, Order.MedicHoldPosition if k.idle_order == Order.Medic else Order.HoldPosition)
    elif kind == CommandType.Return_Cargo:
        if u.carrying:
            return_cargo(g, u)
    elif kind == CommandType.Build:
        if 0 <= c.extra < UNIT_TYPES and max(abs(c.x), abs(c.y)) < 1024:
            order_building(g, u, g.kinds[c.extra], c.x, c.y)
    elif kind == CommandType.Siege:
        if (
            k.id == UnitType.Terran_Siege_Tank_Tank_Mode
            and g.players[u.owner].has_researched[TechType.Tank_Siege_Mode]
        ):
            begin_here(g, u, Order.Sieging)
    elif kind == CommandType.Unsiege:
        if k.id == UnitType.Terran_Siege_Tank_Siege_Mode:
            begin_here(g, u, Order.Unsieging)
    elif kind == CommandType.Lift:
        lift(g, u)
    elif kind == CommandType.Land:
        x, y = centre_of(k, clamp(c.x, -1, 1024), clamp(c.y, -1, 1024))
        if u.flying and k.can_lift and is_site(g, u, k, x, y):
            begin(g, u, Order.BuildingLand, g.nobody, x, y)
    elif target.alive and target is not u:
        _order_on_target(g, u, kind, target)


def _order_on_target(g: Game, u: Unit, kind: int, target: Unit) -> None:
    is_click, k = kind == CommandType.Right_Click_Unit, u.kind
    is_own, is_enemy = target.owner == u.owner, target.owner == 1 - u.owner
    is_unfinished = is_own and target.order == Order.IncompleteBuilding and not target.kind.is_addon
    if kind == CommandType.Attack_Unit or (is_click and is_enemy and k.is_armed):
        if weapon_for(u, target).damage and not target.kind.is_invincible:
            begin_on(g, u, Order.TowerAttack if k.is_building else Order.AttackUnit, target)
    elif (
        (is_click or kind == CommandType.Gather)
        and k.is_worker
        and (target.kind.is_mineral or gives_gas(u, target))
    ):
        send_to_gather(g, u, target)
    elif (is_click or kind == CommandType.Repair) and k.id == UnitType.Terran_SCV and is_unfinished:
        begin_on(g, u, Order.ConstructingBuilding, target)
    elif is_click and u.carrying and is_own and target.kind.is_depot:
        return_cargo(g, u)
        u.target = target
    elif (is_click or kind == CommandType.Repair) and is_own and can_repair(u, target):
        begin_on(g, u, Order.Repair, target)
    elif (is_click or kind == CommandType.Load) and can_board(g, u, target):
        begin_on(g, u, Order.EnterTransport, target)
    elif (is_click or kind == CommandType.Use_Tech_Unit) and k.idle_order == Order.Medic and is_own:
        begin_on(g, u, Order.MedicHeal, target)
    elif is_click and k.is_mobile:
        begin(g, u, Order.Move, g.nobody, target.x, target.y)
