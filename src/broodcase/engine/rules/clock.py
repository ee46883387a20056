"""One frame: all units move, then each one thinks and acts, then bullets fly, then commands arrive."""

from broodcase.engine.rules.bullets import fly_bullets
from broodcase.engine.rules.casting import cast, infest, lay_mine, recall, scan
from broodcase.engine.rules.collision import put
from broodcase.engine.rules.combat import attack, attack_move, defend, guard, hold, move, swing
from broodcase.engine.rules.commands import obey, take_next_order
from broodcase.engine.rules.company import complete_archon, keep_company, merge, recharge, stroll
from broodcase.engine.rules.concealment import (
    burrow,
    cloak_nearby_units,
    expose_rising_units,
    lie_burrowed,
    stay_concealed,
    unburrow,
)
from broodcase.engine.rules.construction import construct, land, rise, walk_to_site
from broodcase.engine.rules.creep import RECEDE_FRAMES, recede_creep, spread_creep
from broodcase.engine.rules.crowding import repel_flyers, step_aside
from broodcase.engine.rules.explosives import (
    explode_on_place,
    explode_on_unit,
    fly_nuke,
    paint_nuke,
    track_nuke,
    work_mine,
)
from broodcase.engine.rules.fighters import (
    direct_fighters,
    dock_interceptor,
    fly_interceptor,
    repair_interceptors,
    run_scarab,
)
from broodcase.engine.rules.lifecycle import in_turn, kill, max_energy, relist
from broodcase.engine.rules.mining import deliver, go_to_gas, go_to_minerals, harvest_gas, mine, wait_for_turn
from broodcase.engine.rules.movement import travel
from broodcase.engine.rules.orders import finish, is_engrossed, stop
from broodcase.engine.rules.production import hatch, incubate, live_as_larva, study, tend_larvae, train
from broodcase.engine.rules.state import ONE, THINK_FRAMES, Gait, Game, Unit
from broodcase.engine.rules.status import TICK_FRAMES, cover_units, tick
from broodcase.engine.rules.steering import halt
from broodcase.engine.rules.terran import change_siege_mode, heal, look_for_patient, repair
from broodcase.engine.rules.transports import enter_nydus, enter_transport, fly_to_unload, pick_up, unload_all
from broodcase.engine.rules.turrets import stay_in_range, work_turret
from broodcase.engine.rules.vision import FOG_FRAMES, renew_fog
from broodcase.game.ids import Order, Race, UnitType

# The game plays two frames before the one that it calls 0, so these fall two early.
RESYNC_FRAMES, FIRST_RESYNC_FRAME = 150, 8
_DETECTION_RESYNC_FRAMES, FIRST_DETECTION_RESYNC_FRAME, _DETECTION_PHASES = 300, 148, 30
_FIRST_FOG_FRAME = 99
_SHIELD_RATE, _ZERG_HP_RATE, _ENERGY_RATE, _BURN_RATE = 7, 4, 8, 20


def play_frame(g: Game) -> None:
    g.frame += 1
    game_frame = g.frame + g.phase_frames
    _resync(g, game_frame)
    for i in range(g.actor_count):
        if g.actors[i].gait != Gait.STILL:
            travel(g, g.actors[i])
    if g.flyer_count > 1:
        repel_flyers(g)
    if g.field_count:
        cover_units(g)
    if game_frame % FOG_FRAMES == _FIRST_FOG_FRAME:
        renew_fog(g)
    for i in range(g.actor_count):
        if g.actors[i].alive:
            _act(g, g.actors[i])
    if g.cover_broken:
        expose_rising_units(g)
    fly_bullets(g)
    if g.is_receding and game_frame % RECEDE_FRAMES == 0:
        recede_creep(g)
    for player in range(2):
        read_inbox(g, player)
    tidy(g)


def _resync(g: Game, game_frame: int) -> None:
    """Now and then the game deals out the phases of its units' timers anew, by their places in its list."""
    if game_frame % RESYNC_FRAMES == FIRST_RESYNC_FRAME:
        dealt = 0
        for place in range(g.everyone_count):
            u = in_turn(g, place)
            if not u.hidden:  # the game keeps those in another list
                u.think_frame, dealt = g.frame + (dealt & 7), dealt + 1
    elif game_frame % _DETECTION_RESYNC_FRAMES == FIRST_DETECTION_RESYNC_FRAME:
        for place in range(g.everyone_count):
            in_turn(g, place).detection_frame = g.frame + place % _DETECTION_PHASES


def read_inbox(g: Game, owner: int) -> None:
    player = g.players[owner]
    while player.inbox_count and player.inbox[player.inbox_first].due_frame <= g.frame:
        obey(g, owner, player.inbox[player.inbox_first])
        player.inbox_count -= 1
        player.inbox_first = (player.inbox_first + 1) % len(player.inbox) if player.inbox_count else 0


def tidy(g: Game) -> None:
    """After births and deaths: bring the lists up to date, and see whether the game is over."""
    if g.changed:
        relist(g)
        first_lost, second_lost = _has_lost(g, 0), _has_lost(g, 1)
        g.over = first_lost or second_lost
        g.winner = -1 if first_lost == second_lost else int(first_lost)


def _has_lost(g: Game, owner: int) -> bool:
    player = g.players[owner]
    for i in range(player.unit_count):
        u = player.units[i]
        if u.kind.is_building or not (u.summoned or (g.melee and player.has_built)):
            return False
    return player.has_played


def _act(g: Game, u: Unit) -> None:
    if u.recovers:
        _recover(g, u)
    is_due = g.frame >= u.think_frame or (u.kind.id == UnitType.Zerg_Zergling and g.frame >= u.ready_frame)
    if is_due:
        u.think_frame = g.frame + THINK_FRAMES
    if (is_due or u.eager) and u.alive and not u.disabled:
        _think(g, u)
    if u.has_chores and u.alive:
        _do_chores(g, u, is_due)
    if u.swinging and u.alive:
        swing(g, u)
    if u.next_is_due and u.alive and not (is_engrossed(u) or u.disabled):
        take_next_order(g, u)


def _do_chores(g: Game, u: Unit, is_due: bool) -> None:
    """What a unit does besides its order. A unit that has none of this to do is spared the tests."""
    k = u.kind
    if k.turret_turn_rate:
        work_turret(g, u)
    if u.concealed:
        stay_concealed(g, u)
    if u.overlapping:
        step_aside(g, u)
    if u.queue_length:
        train(g, u)
    if u.is_structure:
        if is_due and k.makes_larvae and u.working:
            tend_larvae(g, u)
        if 0 < u.creep_frame <= g.frame:
            spread_creep(g, u)
    elif u.hidden:
        if u.parent.flying or u.parent.kind.is_mobile:
            put(g, u, u.parent.x_fine, u.parent.y_fine)
    elif k.id == UnitType.Protoss_Arbiter and u.completed and not (u.disabled or u.hallucination):
        cloak_nearby_units(g, u)
    elif k.ammo_type == UnitType.Protoss_Interceptor and not u.queue_length:
        repair_interceptors(g, u)
    if 0 < u.expiry_frame <= g.frame:
        kill(g, u)
    u.has_chores = k.has_chores or u.concealed or u.overlapping or u.hidden or u.expiry_frame != 0


def _recover(g: Game, u: Unit) -> None:
    k = u.kind
    if u.afflicted and (g.frame - u.born_frame) % TICK_FRAMES == 0:
        tick(g, u)
    u.recovers = u.afflicted
    if u.shields < k.max_shields * ONE:
        u.shields, u.recovers = min(u.shields + _SHIELD_RATE, k.max_shields * ONE), True
    if not (u.completed and u.alive):
        return
    if k.regenerates and u.hp < k.max_hp * ONE:
        u.hp, u.recovers = min(u.hp + _ZERG_HP_RATE, k.max_hp * ONE), True
    if k.max_energy and u.energy < max_energy(g, u):
        is_drained = u.cloaking and u.veiled_frame < g.frame - 1
        u.energy, u.recovers = min(u.energy + _ENERGY_RATE * (not is_drained), max_energy(g, u)), True
    if k.is_building and k.race == Race.Terran and ((u.hp + ONE - 1) >> 8) * 100 // k.max_hp <= 33:
        u.hp, u.recovers = u.hp - _BURN_RATE, True
        if u.hp <= 0:
            kill(g, u)


def _think(g: Game, u: Unit) -> None:
    order = u.order
    if order == Order.AttackUnit or order == Order.AttackFixedRange:
        if u.kind.turret_turn_rate:
            stay_in_range(g, u)
        else:
            attack(g, u)
    elif order == Order.AttackMove or (order == Order.Patrol and u.kind.idle_order != Order.Medic):
        attack_move(g, u)
    elif order == Order.Move:
        move(g, u)
    elif order == Order.Guard or order == Order.PlayerGuard:
        guard(g, u)
    elif order == Order.HoldPosition or order == Order.BunkerGuard:
        hold(g, u)
    elif order == Order.TowerGuard or order == Order.TowerAttack:
        defend(g, u)
    elif order == Order.Stop:
        stop(g, u)
    elif order != Order.Nothing and not _work(g, u, order):
        _use_abilities(g, u, order)


def _work(g: Game, u: Unit, order: int) -> bool:
    """Returns whether this was an order of the economy."""
    if order == Order.MoveToMinerals:
        go_to_minerals(g, u)
    elif order == Order.MoveToGas:
        go_to_gas(g, u)
    elif order == Order.WaitForMinerals or order == Order.WaitForGas:
        wait_for_turn(g, u)
    elif order == Order.MiningMinerals:
        mine(g, u)
    elif order == Order.HarvestGas:
        harvest_gas(g, u)
    elif order == Order.ReturnMinerals or order == Order.ReturnGas:
        deliver(g, u)
    elif order in (Order.PlaceBuilding, Order.PlaceProtossBuilding, Order.DroneLand, Order.DroneBuild):
        walk_to_site(g, u)
    elif order == Order.ConstructingBuilding:
        construct(g, u)
    elif Order.ZergBuildingMorph <= order <= Order.IncompleteMorphing or order == Order.IncompleteWarping:
        rise(g, u)
    elif order == Order.ZergUnitMorph:
        incubate(g, u)
    elif order == Order.ZergBirth:
        hatch(g, u)
    elif order == Order.Larva:
        live_as_larva(g, u)
    elif order == Order.ResearchTech or order == Order.Upgrade:
        study(g, u)
    elif order == Order.Repair:
        repair(g, u)
    elif order == Order.BuildingLand:
        land(g, u)
    elif order == Order.LiftingOff:
        if g.frame >= u.timer_frame:
            finish(g, u)
    else:
        return False
    return True


def _use_abilities(g: Game, u: Unit, order: int) -> None:
    if order == Order.MedicHeal:
        heal(g, u)
    elif Order.Medic <= order <= Order.MedicHoldPosition or order == Order.Patrol:
        look_for_patient(g, u)
    elif order == Order.Sieging or order == Order.Unsieging:
        change_siege_mode(g, u)
    elif Order.Carrier <= order <= Order.ReaverHoldPosition:
        direct_fighters(g, u)
    elif order == Order.InterceptorAttack:
        fly_interceptor(g, u)
    elif order == Order.InterceptorReturn:
        dock_interceptor(g, u)
    elif order == Order.ScarabAttack:
        run_scarab(g, u)
    elif order == Order.Burrowing:
        burrow(g, u)
    elif order == Order.Burrowed:
        lie_burrowed(g, u)
    elif order == Order.Unburrowing:
        unburrow(g, u)
    elif order == Order.VultureMine:
        work_mine(g, u)
    elif order == Order.SuicideUnit:
        explode_on_unit(g, u)
    elif order == Order.SuicideLocation:
        explode_on_place(g, u)
    elif order == Order.SuicideHoldPosition:
        halt(g, u)
    elif order == Order.Critter:
        stroll(g, u)
    elif not _go_with_friend(g, u, order):
        _cast_spells(g, u, order)


def _go_with_friend(g: Game, u: Unit, order: int) -> bool:
    """Returns whether this was an order that takes a second unit of one's own."""
    if order == Order.Follow:
        keep_company(g, u)
    elif order == Order.EnterTransport:
        enter_transport(g, u)
    elif order == Order.PickupTransport:
        pick_up(g, u)
    elif order == Order.MoveUnload:
        fly_to_unload(g, u)
    elif order == Order.Unload:
        unload_all(g, u)
    elif order == Order.EnterNydusCanal:
        enter_nydus(g, u)
    elif order == Order.RechargeShieldsUnit:
        recharge(g, u)
    elif order == Order.ArchonWarp or order == Order.DarkArchonMeld:
        merge(g, u)
    elif order == Order.CompletingArchonSummon:
        complete_archon(g, u)
    else:
        return False
    return True


def _cast_spells(g: Game, u: Unit, order: int) -> None:
    if order == Order.PlaceMine:
        lay_mine(g, u)
    elif order == Order.CastScannerSweep:
        scan(g, u)
    elif order == Order.CastRecall:
        recall(g, u)
    elif order == Order.CastInfestation:
        infest(g, u)
    elif order == Order.NukePaint or order == Order.CastNuclearStrike:
        paint_nuke(g, u)
    elif order == Order.NukeTrack:
        track_nuke(g, u)
    elif order == Order.NukeLaunch:
        fly_nuke(g, u)
    elif order == u.spell.order:
        cast(g, u)
