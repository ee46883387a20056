"""Blows, shots in flight, and what a hit does to its victim and the victim's friends."""

from broodcase.engine.rules.geometry import clamp, direction, east, gap_to_point, is_near, length, roll, south
from broodcase.engine.rules.ground import tile_at
from broodcase.engine.rules.lifecycle import kill
from broodcase.engine.rules.orders import begin
from broodcase.engine.rules.state import NEUTRAL, ONE, Flight, Game, Shot, Unit, Weapon
from broodcase.engine.rules.targeting import can_attack, is_in_reach
from broodcase.engine.rules.vision import level_of, reveal, sees
from broodcase.game.ids import DamageType, ExplosionType, Order, UnitSize, UpgradeType

_LEAST_DAMAGE = ONE // 2
_UPHILL_MISSES = 120  # of 256
_ALARM_PX = _BOUNCE_PX = 96
_FLEE_PX = 192
_FLAME_STEP_PX = 28
_MISS_PX = 30
_BOUNCES = 2


def strike(g: Game, u: Unit, number: int) -> None:
    """The swing's `number`th blow falls, or its shot leaves."""
    weapon, target = u.weapon, u.swing_target
    damage = ONE * (weapon.damage + weapon.damage_bonus * g.players[u.owner].upgrade_level[weapon.upgrade])
    if weapon.flight == Flight.MELEE:
        _hit(g, u, weapon, target, damage)
        return
    if not target.alive and weapon.flight != Flight.FLAME:
        return
    heading = u.aim if u.kind.turret_turn_rate else u.heading
    for _ in range(min(weapon.missiles, g.shot_capacity - g.shot_count)):
        shot = g.shots[g.shot_count]
        g.shot_count += 1
        shot.weapon, shot.source, shot.target, shot.last_target = weapon, u, target, g.nobody
        shot.damage, shot.speed_fine, shot.start_frame = damage, 0, g.frame + weapon.delay_frames
        shot.bounces = _BOUNCES if weapon.flight == Flight.BOUNCING else 0
        forward = weapon.forward_px + number * _FLAME_STEP_PX
        x, y = u.x + east(heading, forward), u.y + south(heading, forward) - weapon.upward_px
        shot.x_fine, shot.y_fine, shot.missed = x * ONE, y * ONE, False
        if weapon.flight != Flight.FLAME:
            x, y = _impact_point(u, target) if weapon.flight == Flight.INSTANT else (target.x, target.y)
            shot.missed = roll(g, 256) < _misses_in_256(g, u, target)
        shot.goal_x, shot.goal_y = (
            x - east(heading, _MISS_PX * shot.missed),
            y - south(heading, _MISS_PX * shot.missed),
        )


def _impact_point(u: Unit, target: Unit) -> tuple[int, int]:
    """Where the line of fire enters the middle half of the target's box."""
    k, dx, dy = target.kind, u.x - target.x, u.y - target.y
    share = min(
        ONE, ONE * (k.left + k.right) // max(1, 4 * abs(dx)), ONE * (k.up + k.down) // max(1, 4 * abs(dy))
    )
    return target.x + (dx * share >> 8), target.y + (dy * share >> 8)


def _misses_in_256(g: Game, u: Unit, target: Unit) -> int:
    if target.flying:
        return 1
    is_in_cover = g.ground.height[tile_at(g.ground, target.x, target.y)] & 1
    return _UPHILL_MISSES if is_in_cover or level_of(g, target) > level_of(g, u) else 1


def fly_shots(g: Game) -> None:
    i = 0
    while i < g.shot_count:
        shot = g.shots[i]
        if g.frame >= shot.start_frame and _has_landed(shot) and not _land(g, shot):
            g.shot_count -= 1
            g.shots[i], g.shots[g.shot_count] = g.shots[g.shot_count], shot
        else:
            i += 1


def _has_landed(shot: Shot) -> bool:
    if shot.weapon.flight < Flight.STRAIGHT:
        return True
    if shot.weapon.flight >= Flight.HOMING and shot.target.alive and not shot.missed:
        shot.goal_x, shot.goal_y = shot.target.x, shot.target.y
    shot.speed_fine = min(shot.speed_fine + shot.weapon.acceleration_fine, shot.weapon.top_speed_fine)
    dx, dy = shot.goal_x * ONE - shot.x_fine, shot.goal_y * ONE - shot.y_fine
    if length(dx, dy) <= shot.speed_fine:
        shot.x_fine, shot.y_fine = shot.goal_x * ONE, shot.goal_y * ONE
        return True
    heading = direction(dx, dy)
    shot.x_fine += east(heading, shot.speed_fine)
    shot.y_fine += south(heading, shot.speed_fine)
    return False


def _land(g: Game, shot: Shot) -> bool:
    """Returns whether the shot flies on."""
    if shot.weapon.outer_splash_px:
        _splash(g, shot)
    elif not shot.missed:
        _hit(g, shot.source, shot.weapon, shot.target, shot.damage)
    if not (shot.bounces and shot.source.alive):
        return False
    opponent, leftmost = g.players[1 - shot.source.owner], g.nobody
    for i in range(opponent.unit_count):
        other = opponent.units[i]
        is_new = other is not shot.target and other is not shot.last_target
        if is_new and is_near(other, shot.goal_x, shot.goal_y, _BOUNCE_PX) and can_attack(shot.source, other):
            leftmost = other if not leftmost.alive or other.x < leftmost.x else leftmost
    shot.last_target, shot.target = shot.target, leftmost
    shot.bounces, shot.damage = shot.bounces - 1, shot.damage // 3
    return leftmost.alive


def _splash(g: Game, shot: Shot) -> None:
    weapon, source = shot.weapon, shot.source
    in_air, spares_friends = weapon is source.kind.air, weapon.explosion_type != ExplosionType.Radial_Splash
    for i in range(g.everyone_count):
        u = g.everyone[i]
        if (
            u is source
            or u.flying != in_air
            or (spares_friends and u.owner == source.owner and u is not shot.target)
        ):
            continue
        distance = gap_to_point(u, shot.goal_x, shot.goal_y)
        if distance <= weapon.outer_splash_px:
            is_inner = distance <= weapon.inner_splash_px and (not in_air or u is shot.target)
            halvings = 0 if is_inner else 1 if distance <= weapon.middle_splash_px else 2
            _hit(g, source, weapon, u, shot.damage >> halvings)


def _hit(g: Game, source: Unit, weapon: Weapon, u: Unit, damage: int) -> None:
    if not u.alive or u.hidden or u.kind.is_invincible:
        return
    levels = g.players[u.owner].upgrade_level
    damage, absorbed = max(damage, _LEAST_DAMAGE), 0
    if u.shields >= ONE:
        shield_armor = ONE * levels[UpgradeType.Protoss_Plasma_Shields]
        damage = damage - shield_armor if damage > shield_armor else _LEAST_DAMAGE
        absorbed = min(damage, u.shields)
    damage = max(0, damage - absorbed - ONE * (u.kind.armor + levels[u.kind.armor_upgrade]))
    damage = damage * _quarters(weapon.damage_type, u.kind.size) >> 2
    u.shields -= absorbed
    u.hp -= damage if absorbed else max(damage, _LEAST_DAMAGE)
    u.recovers = True
    if source.alive and u.owner != source.owner and u.owner != NEUTRAL:
        _raise_alarm(g, u, source.parent if source.hidden and source.parent.alive else source)
    if u.hp <= 0:
        kill(g, u)


def _quarters(damage_type: int, size: int) -> int:
    size = clamp(size, UnitSize.Small, UnitSize.Large)
    if damage_type == DamageType.Explosive:
        return size + 1
    return 8 >> size if damage_type == DamageType.Concussive else 4


def _raise_alarm(g: Game, u: Unit, source: Unit) -> None:
    if source.detected and not sees(g, u.owner, source):
        reveal(g, u.owner, source, 32)
    player = g.players[u.owner]
    for i in range(player.unit_count):
        friend = player.units[i]
        is_roused = is_near(friend, u.x, u.y, _ALARM_PX) and friend.attacker is not source
        if is_roused and not friend.kind.is_worker and can_attack(friend, source):
            old = friend.attacker
            if not can_attack(friend, old) or (
                not is_in_reach(g, friend, old) and is_in_reach(g, friend, source)
            ):
                friend.attacker = source
    is_idle = u.order == Order.Guard or u.order == Order.PlayerGuard
    if is_idle and u.kind.is_mobile and (u.kind.is_worker or not can_attack(u, source)):
        away = direction(u.x - source.x, u.y - source.y)
        begin(g, u, Order.Move, g.nobody, u.x + east(away, _FLEE_PX), u.y + south(away, _FLEE_PX))
