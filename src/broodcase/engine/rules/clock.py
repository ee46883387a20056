"""One frame: all units move, then each one thinks and acts, then shots fly, then commands arrive."""

from broodcase.engine.rules.abilities import change_siege_mode, enter_bunker, heal, look_for_patient, repair
from broodcase.engine.rules.combat import attack, attack_move, defend, guard, hold, move, swing, work_turret
from broodcase.engine.rules.commands import is_engrossed, obey
from broodcase.engine.rules.construction import construct, land, rise, walk_to_site
from broodcase.engine.rules.creep import spread_creep
from broodcase.engine.rules.damage import fly_shots
from broodcase.engine.rules.lifecycle import in_turn, kill, relist
from broodcase.engine.rules.mining import deliver, go_to_gas, go_to_minerals, harvest_gas, mine, wait_for_turn
from broodcase.engine.rules.movement import travel
from broodcase.engine.rules.orders import finish, stop
from broodcase.engine.rules.production import hatch, incubate, live_as_larva, study, tend_larvae, train
from broodcase.engine.rules.state import ONE, THINK_FRAMES, Gait, Game, Unit
from broodcase.engine.rules.steering import tune
from broodcase.engine.rules.vision import DETECTION_FRAMES, FOG_FRAMES, renew_fog, update_detection
from broodcase.game.ids import Order, Race, UnitType

RESYNC_FRAMES, _FIRST_RESYNC_FRAME = 150, 10
_SHIELD_RATE, _ZERG_HP_RATE, _ENERGY_RATE, _BURN_RATE = 7, 4, 8, 20


def play_frame(g: Game) -> None:
    g.frame += 1
    if (g.frame + g.phase_frames) % RESYNC_FRAMES == _FIRST_RESYNC_FRAME:
        for place in range(g.everyone_count):
            in_turn(g, place).think_frame = g.frame + (place & 7)
    for i in range(g.actor_count):
        if g.actors[i].gait != Gait.STILL:
            travel(g, g.actors[i])
    if (g.frame + g.phase_frames) % FOG_FRAMES == 1:
        renew_fog(g)
    for i in range(g.actor_count):
        if g.actors[i].alive:
            _act(g, g.actors[i])
    fly_shots(g)
    for player in range(2):
        read_inbox(g, player)
    tidy(g)


def read_inbox(g: Game, owner: int) -> None:
    player = g.players[owner]
    while player.inbox_count and player.inbox[player.inbox_first].due_frame <= g.frame:
        obey(g, owner, player.inbox[player.inbox_first])
        player.inbox_count -= 1
        player.inbox_first = (player.inbox_first + 1) % g.inbox_capacity if player.inbox_count else 0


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
        if player.units[i].kind.is_building or not (g.melee and player.has_built):
            return False
    return player.has_played


def _act(g: Game, u: Unit) -> None:
    k = u.kind
    if u.recovers:
        _recover(g, u)
    is_due = g.frame >= u.think_frame or (k.id == UnitType.Zerg_Zergling and g.frame >= u.ready_frame)
    if is_due:
        u.think_frame = g.frame + THINK_FRAMES
    if (is_due or u.eager) and u.alive:
        _think(g, u)
    if k.has_chores and u.alive:
        _do_chores(g, u, is_due)
    if u.swinging:
        swing(g, u)
    if u.has_deferred and not is_engrossed(u):
        u.has_deferred = False
        obey(g, u.owner, u.deferred[0])


def _do_chores(g: Game, u: Unit, is_due: bool) -> None:
    """What a unit does besides its order."""
    k = u.kind
    if k.turret_turn_rate:
        work_turret(g, u)
    if k.is_cloaked and (g.frame + u.id) % DETECTION_FRAMES == 0:
        update_detection(g, u)
    if u.queue_length:
        train(g, u)
    if is_due and k.makes_larvae and u.working:
        tend_larvae(g, u)
    if 0 < u.creep_frame <= g.frame:
        spread_creep(g, u)


def _recover(g: Game, u: Unit) -> None:
    k = u.kind
    u.recovers = u.stim_frame != 0
    if u.shields < k.max_shields * ONE:
        u.shields, u.recovers = min(u.shields + _SHIELD_RATE, k.max_shields * ONE), True
    if not u.completed:
        return
    if k.regenerates and u.hp < k.max_hp * ONE:
        u.hp, u.recovers = min(u.hp + _ZERG_HP_RATE, k.max_hp * ONE), True
    if u.energy < k.max_energy * ONE:
        u.energy, u.recovers = min(u.energy + _ENERGY_RATE, k.max_energy * ONE), True
    if 0 < u.stim_frame <= g.frame:
        u.stim_frame = 0
        tune(g, u)
    if k.is_building and k.race == Race.Terran and ((u.hp + ONE - 1) >> 8) * 100 // k.max_hp <= 33:
        u.hp, u.recovers = u.hp - _BURN_RATE, True
        if u.hp <= 0:
            kill(g, u)


def _think(g: Game, u: Unit) -> None:
    order = u.order
    if order == Order.AttackUnit:
        attack(g, u)
    elif order == Order.AttackMove:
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
    elif order != Order.Nothing:
        _work(g, u, order)


def _work(g: Game, u: Unit, order: int) -> None:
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
    elif Order.ZergBuildingMorph <= order <= Order.IncompleteWarping:
        rise(g, u)
    elif order == Order.ZergUnitMorph:
        incubate(g, u)
    elif order == Order.ZergBirth:
        hatch(g, u)
    elif order == Order.Larva:
        live_as_larva(g, u)
    elif order == Order.ResearchTech or order == Order.Upgrade:
        study(g, u)
    elif order == Order.MedicHeal:
        heal(g, u)
    elif Order.Medic <= order <= Order.MedicHoldPosition:
        look_for_patient(g, u)
    elif order == Order.Repair:
        repair(g, u)
    elif order == Order.EnterTransport:
        enter_bunker(g, u)
    elif order == Order.Sieging or order == Order.Unsieging:
        change_siege_mode(g, u)
    elif order == Order.BuildingLand:
        land(g, u)
    elif order == Order.LiftingOff and g.frame >= u.timer_frame:
        finish(g, u)
    elif order == Order.Scanner and g.frame >= u.timer_frame:
        kill(g, u)
