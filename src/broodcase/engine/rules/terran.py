"""The Terran abilities that are neither spells nor weapons: healing, repair and siege mode."""

from broodcase.engine.rules.combat import end_leg
from broodcase.engine.rules.geometry import east, gap, is_near, length, south, turned
from broodcase.engine.rules.lifecycle import become
from broodcase.engine.rules.orders import (
    begin_here,
    begin_on,
    finish,
    follow,
    interrupt,
    is_blocked_short,
    scan_is_due,
    stop,
)
from broodcase.engine.rules.state import ONE, Gait, Game, Unit
from broodcase.engine.rules.steering import face, go_to, halt, has_arrived, point_turret
from broodcase.game.ids import Order, Race, UnitType

_HEAL_RANGE_PX, _HEAL_SEEK_PX, _HEAL_RATE = 30, 160, 200
_REPAIR_RANGE_PX = 5
_SIEGE_FRAMES, _SIEGE_HEADING, _SIEGED_AIM = 63, 96, 224


def needs_healing(g: Game, medic: Unit, u: Unit) -> bool:
    is_patient = u.alive and u.kind.is_organic and u.solid and u.owner == medic.owner and u is not medic
    is_patient = is_patient and u.kind.is_mobile and not u.invincible
    return is_patient and u.hp < u.kind.max_hp * ONE and (u.healed_frame < g.frame - 1 or u.occupant is medic)


def _nearest_patient(g: Game, medic: Unit) -> Unit:
    player = g.players[medic.owner]
    best, least = g.nobody, 1 << 30
    for i in range(player.unit_count):
        u = player.units[i]
        if is_near(u, medic.x, medic.y, _HEAL_SEEK_PX) and needs_healing(g, medic, u):
            distance = length(u.x - medic.x, u.y - medic.y)
            if distance < least:
                best, least = u, distance
    return best


def look_for_patient(g: Game, u: Unit) -> None:
    """A medic that is idle, on the march, or holding position."""
    is_marching = u.order == Order.HealMove or u.order == Order.Patrol
    if is_marching:
        if u.stage == 0:
            go_to(g, u, u.order_x, u.order_y)
            u.stage = 1
        if has_arrived(u):
            end_leg(g, u)
            return
    elif u.order == Order.MedicHoldPosition:
        halt(g, u)
        if needs_healing(g, u, u.target) and gap(u, u.target) <= _HEAL_RANGE_PX:
            _mend(g, u)
            return
    patient = _nearest_patient(g, u) if u.order == Order.Medic or scan_is_due(g, u) else g.nobody
    if not patient.alive:
        return
    if is_marching:
        interrupt(g, u, Order.MedicHeal, patient)
    elif u.order == Order.Medic:
        begin_on(g, u, Order.MedicHeal, patient)
    else:
        u.target = patient


def heal(g: Game, u: Unit) -> None:
    if not needs_healing(g, u, u.target) or (u.stage and is_blocked_short(u)):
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
    if not can_repair(u, target) or target.invincible or player.minerals == 0 or (k.gas and player.gas == 0):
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


def change_siege_mode(g: Game, u: Unit) -> None:
    """The tank turns to a set heading. Its type changes as it starts to dig in, or has packed up."""
    is_sieging = u.order == Order.Sieging
    if u.stage == 0:
        halt(g, u)
        face(u, u.x + east(_SIEGE_HEADING, 64), u.y + south(_SIEGE_HEADING, 64))
        u.stage = 1
    elif u.stage == 1:
        point_turret(u, turned(u.aim, _SIEGED_AIM, u.kind.turret_turn_rate))
        if u.gait == Gait.STILL and (is_sieging or u.aim == _SIEGED_AIM):
            u.stage, u.timer_frame = 2, g.frame + _SIEGE_FRAMES
            if is_sieging:
                become(g, u, g.kinds[UnitType.Terran_Siege_Tank_Siege_Mode])
                begin_here(g, u, Order.Sieging)
                point_turret(u, _SIEGED_AIM)
                u.stage, u.turret_locked = 2, False
    elif g.frame >= u.timer_frame:
        if not is_sieging:
            become(g, u, g.kinds[UnitType.Terran_Siege_Tank_Tank_Mode])
            point_turret(u, u.heading)
        u.aim_x, u.aim_y = u.x, u.y
        finish(g, u)
