"""Terran abilities: healing, repair, stim, siege mode, scans and bunkers."""

from broodcase.engine.rules.collision import put
from broodcase.engine.rules.combat import scan_is_due
from broodcase.engine.rules.geometry import east, gap, is_near, length, south, turned
from broodcase.engine.rules.lifecycle import become, complete, create, release
from broodcase.engine.rules.orders import begin_here, begin_on, finish, follow, interrupt, stop
from broodcase.engine.rules.state import ONE, Gait, Game, Unit
from broodcase.engine.rules.steering import approach, face, go_to, halt, has_arrived, stand, tune
from broodcase.engine.rules.targeting import passengers
from broodcase.game.ids import Order, Race, UnitType

_HEAL_RANGE_PX, _HEAL_SEEK_PX, _HEAL_RATE = 30, 160, 200
_REPAIR_RANGE_PX = 5
_STIM_HP, _STIM_FRAMES = 10 * ONE, 37 * 8
_SCAN_ENERGY, _SCAN_FRAMES = 50 * ONE, 162
_SIEGE_FRAMES, _SIEGE_HEADING, _SIEGED_AIM = 63, 96, 224
_BUNKER_PLACES = 4


def _needs_healing(g: Game, medic: Unit, u: Unit) -> bool:
    is_patient = u.alive and u.kind.is_organic and u.solid and u.owner == medic.owner and u is not medic
    return is_patient and u.hp < u.kind.max_hp * ONE and (u.healed_frame < g.frame - 1 or u.occupant is medic)


def _nearest_patient(g: Game, medic: Unit) -> Unit:
    player = g.players[medic.owner]
    best, least = g.nobody, 1 << 30
    for i in range(player.unit_count):
        u = player.units[i]
        if is_near(u, medic.x, medic.y, _HEAL_SEEK_PX) and _needs_healing(g, medic, u):
            distance = length(u.x - medic.x, u.y - medic.y)
            if distance < least:
                best, least = u, distance
    return best


def look_for_patient(g: Game, u: Unit) -> None:
    """A medic that is idle, on the march, or holding position."""
    if u.order == Order.HealMove:
        if u.stage == 0:
            go_to(g, u, u.order_x, u.order_y)
            u.stage = 1
        if has_arrived(u):
            finish(g, u)
            return
    elif u.order == Order.MedicHoldPosition:
        halt(g, u)
        if _needs_healing(g, u, u.target) and gap(u, u.target) <= _HEAL_RANGE_PX:
            _mend(g, u)
            return
    patient = _nearest_patient(g, u) if u.order == Order.Medic or scan_is_due(g, u) else g.nobody
    if not patient.alive:
        return
    if u.order == Order.HealMove:
        interrupt(g, u, Order.MedicHeal, patient)
    elif u.order == Order.Medic:
        begin_on(g, u, Order.MedicHeal, patient)
    else:
        u.target = patient


def heal(g: Game, u: Unit) -> None:
    if not _needs_healing(g, u, u.target) or (u.stage and u.stuck and has_arrived(u)):
        stop(g, u)
    elif gap(u, u.target) > _HEAL_RANGE_PX:
        follow(g, u)
        u.stage = 1
    else:
        halt(g, u)
        _mend(g, u)


def _mend(g: Game, medic: Unit) -> None:
    u = medic.target
    amount = min(_HEAL_RATE, u.kind.max_hp * ONE - u.hp)
    if medic.energy >= amount >> 1:
        medic.energy -= amount >> 1
        u.hp, u.healed_frame, u.occupant, medic.recovers = u.hp + amount, g.frame, medic, True


def can_repair(u: Unit, target: Unit) -> bool:
    k = target.kind
    is_machine = k.is_mechanical and k.race == Race.Terran and target.completed and not target.hidden
    return u.kind.id == UnitType.Terran_SCV and target.alive and is_machine and target.hp < k.max_hp * ONE


def repair(g: Game, u: Unit) -> None:
    """As fast as the thing was built, for a third of its price."""
    target, player = u.target, g.players[u.owner]
    k = target.kind if target.alive else u.kind
    if not can_repair(u, target) or player.minerals == 0 or (k.gas and player.gas == 0):
        stop(g, u)
    elif gap(u, target) > _REPAIR_RANGE_PX:
        follow(g, u)
    else:
        halt(g, u)
        rate, whole = growth_rate(k.max_hp, k.build_frames), 3 * k.max_hp * ONE
        target.hp = min(target.hp + rate, k.max_hp * ONE)
        done = u.debt % whole
        u.debt = done + rate
        player.minerals = max(
            0, player.minerals - (u.debt * k.minerals // whole - done * k.minerals // whole)
        )
        player.gas = max(0, player.gas - (u.debt * k.gas // whole - done * k.gas // whole))


def growth_rate(points: int, frames: int) -> int:
    """From a tenth of these hit points or shields to all of them."""
    return (points * ONE * 9 // 10 + frames) // max(1, frames)


def is_infantry(u: Unit) -> bool:
    return u.kind.id == UnitType.Terran_Marine or u.kind.id == UnitType.Terran_Firebat


def stim(g: Game, u: Unit) -> None:
    if is_infantry(u) and u.hp > _STIM_HP and not u.hidden:
        u.hp, u.stim_frame, u.recovers = u.hp - _STIM_HP, g.frame + _STIM_FRAMES, True
        tune(g, u)


def scan(g: Game, u: Unit, x: int, y: int) -> None:
    if u.kind.id == UnitType.Terran_Comsat_Station and u.parent.alive and u.energy >= _SCAN_ENERGY:
        sweep = create(g, g.kinds[UnitType.Spell_Scanner_Sweep], u.owner, x, y)
        if sweep.alive:
            u.energy, u.recovers = u.energy - _SCAN_ENERGY, True
            complete(g, sweep)
            sweep.timer_frame, sweep.eager = g.frame + _SCAN_FRAMES, True


def change_siege_mode(g: Game, u: Unit) -> None:
    """The tank turns to a set heading. Its type changes as it starts to dig in, or has packed up."""
    is_sieging = u.order == Order.Sieging
    if u.stage == 0:
        halt(g, u)
        face(u, u.x + east(_SIEGE_HEADING, 64), u.y + south(_SIEGE_HEADING, 64))
        u.stage = 1
    elif u.stage == 1:
        u.aim = turned(u.aim, _SIEGED_AIM, u.kind.turret_turn_rate)
        if u.gait == Gait.STILL and (is_sieging or u.aim == _SIEGED_AIM):
            u.stage, u.timer_frame = 2, g.frame + _SIEGE_FRAMES
            if is_sieging:
                become(g, u, g.kinds[UnitType.Terran_Siege_Tank_Siege_Mode])
                begin_here(g, u, Order.Sieging)
                u.stage, u.aim = 2, _SIEGED_AIM
    elif g.frame >= u.timer_frame:
        if not is_sieging:
            become(g, u, g.kinds[UnitType.Terran_Siege_Tank_Tank_Mode])
            u.aim = u.heading
        finish(g, u)


def can_board(g: Game, u: Unit, bunker: Unit) -> bool:
    is_open = bunker.alive and bunker.completed and bunker.kind.id == UnitType.Terran_Bunker
    fits = u.kind.race == Race.Terran and u.kind.is_organic and not u.hidden
    return is_open and fits and bunker.owner == u.owner and passengers(g, bunker) < _BUNKER_PLACES


def enter_bunker(g: Game, u: Unit) -> None:
    if not can_board(g, u, u.target):
        stop(g, u)
    elif gap(u, u.target) <= 1:
        board(g, u, u.target)
    else:
        approach(g, u, u.target)


def board(g: Game, u: Unit, bunker: Unit) -> None:
    u.hidden, u.parent = True, bunker
    begin_here(g, u, Order.BunkerGuard if is_infantry(u) else Order.Nothing)
    put(g, u, bunker.x * ONE, bunker.y * ONE)
    stand(u)


def unload(g: Game, bunker: Unit, only: Unit) -> None:
    player = g.players[bunker.owner]
    for i in range(player.unit_count):
        u = player.units[i]
        if u.alive and u.hidden and u.parent is bunker and (u is only or not only.alive):
            release(g, u, bunker)
