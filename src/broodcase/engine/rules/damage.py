"""What a hit does to its victim, and to the victim's friends."""

from broodcase.engine.rules.geometry import clamp, direction, east, south, touches_square
from broodcase.engine.rules.lifecycle import kill, turn_of
from broodcase.engine.rules.orders import begin, begin_here
from broodcase.engine.rules.state import ONE, Game, Unit
from broodcase.engine.rules.targeting import can_attack, is_in_reach
from broodcase.engine.rules.type_data import Flight, Status, Weapon
from broodcase.engine.rules.vision import reveal, sees
from broodcase.game.ids import DamageType, Order, UnitSize, UnitType, UpgradeType

_LEAST_DAMAGE = ONE // 2
_PLATING_ARMOR = 2
_ALARM_PX = 96
_FLEE_PX = 192


def hit(g: Game, source: Unit, weapon: Weapon, u: Unit, damage: int) -> None:
    """A `damage` of 0 is a hallucination's blow: it hurts nobody, but is noticed like any other."""
    if not u.alive or u.invincible:
        return
    if damage:
        _wound(g, u, damage, weapon.damage_type)
    raise_alarm(g, u, source)
    if u.hp <= 0:
        source.kills += source.alive and u.owner == 1 - source.owner
        u.gone_turn = turn_of(g, u)
        u.gone_frame = g.frame + (weapon.flight != Flight.MELEE or u.gone_turn < turn_of(g, source))
        kill(g, u)


def _wound(g: Game, u: Unit, damage: int, damage_type: int) -> None:
    """The matrix takes its share first, then the shields, then the armour."""
    levels, k = g.players[u.owner].upgrade_level, u.kind
    meets_armor = damage_type != DamageType.Ignore_Armor
    damage, absorbed = max((damage << u.hallucination) + ONE * u.spore_count, _LEAST_DAMAGE), 0
    if u.matrix:
        damage, u.matrix = max(0, damage - u.matrix), max(0, u.matrix - damage)
        u.timers[Status.MATRIX] *= u.matrix != 0
    if u.shields >= ONE:
        if meets_armor:
            shield_armor = ONE * levels[UpgradeType.Protoss_Plasma_Shields]
            damage = damage - shield_armor if damage > shield_armor else _LEAST_DAMAGE
        absorbed = min(damage, u.shields)
    armor = k.armor + levels[k.armor_upgrade] + _PLATING_ARMOR * levels[k.plating_upgrade]
    damage = max(0, damage - absorbed - ONE * armor * meets_armor) * _quarters(damage_type, k.size) >> 2
    u.shields -= absorbed
    u.hp -= damage if absorbed else max(damage, _LEAST_DAMAGE)
    u.recovers = True


def _quarters(damage_type: int, size: int) -> int:
    """How much of the damage a unit of this size takes."""
    size = clamp(size, UnitSize.Small, UnitSize.Large)
    if damage_type == DamageType.Explosive:
        return size + 1
    return 8 >> size if damage_type == DamageType.Concussive else 4


def raise_alarm(g: Game, u: Unit, source: Unit) -> None:
    """The victim and its friends nearby turn on the attacker. If the victim cannot, it flees or surfaces."""
    if not source.alive or u.owner != 1 - source.owner:
        return
    if source.hidden and source.parent.alive:
        source = source.parent
    if source.detected and not sees(g, u.owner, source):
        reveal(g, u.owner, source, 32)
    player = g.players[u.owner]
    for i in range(player.unit_count):
        friend = player.units[i]
        is_roused = friend.attacker is not source and touches_square(friend, u.x, u.y, _ALARM_PX)
        if is_roused and _heeds_alarm(friend, u, source):
            _note_attacker(g, friend, source)
    if u.order == Order.Burrowed:
        if not (u.kind.fires_burrowed or u.disabled or u.timers[Status.IRRADIATE]):
            begin_here(g, u, Order.Unburrowing)
    elif _would_flee(g, u) and (u.kind.is_worker or not can_attack(u, source)):
        away = direction(u.x - source.x, u.y - source.y)
        begin(g, u, Order.Move, g.nobody, u.x + east(away, _FLEE_PX), u.y + south(away, _FLEE_PX))


def _note_attacker(g: Game, u: Unit, source: Unit) -> None:
    """It keeps an earlier attacker in mind, unless only the new one is in reach."""
    if not can_attack(u, u.attacker) or (
        not is_in_reach(g, u, u.attacker) and can_attack(u, source) and is_in_reach(g, u, source)
    ):
        u.attacker = source
        if u.kind.turret_turn_rate:
            u.turret_attacker = source


def _heeds_alarm(u: Unit, victim: Unit, source: Unit) -> bool:
    """The victim notes only an attacker that it can hit. Its armed friends note any."""
    k = u.kind
    if u is victim:
        return can_attack(u, source) and not k.is_worker
    return k.is_armed and not (
        k.is_worker or u.disarmed or u.burrowed or u.hidden or k.id == UnitType.Protoss_Arbiter
    )


def _would_flee(g: Game, u: Unit) -> bool:
    is_idle = u.order in (Order.Guard, Order.PlayerGuard, Order.PickupIdle, Order.Patrol)
    return is_idle and u.kind.is_mobile and not (u.burrowed or u.disabled) and g.frame >= u.swarmed_frame
