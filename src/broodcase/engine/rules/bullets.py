"""Blows, and shots and spells in flight, up to where they land."""

import numpy as np

from broodcase.engine.rules.damage import hit
from broodcase.engine.rules.effects import take_effect
from broodcase.engine.rules.geometry import (
    direction,
    east,
    gap_to_point,
    is_near,
    length,
    roll,
    south,
    touches_box,
    touches_square,
)
from broodcase.engine.rules.ground import tile_at
from broodcase.engine.rules.lifecycle import kill
from broodcase.engine.rules.state import FOREVER, MAX_SPINE_VICTIMS, ONE, Bullet, Game, Unit
from broodcase.engine.rules.status import add_spore, afflict
from broodcase.engine.rules.targeting import can_attack, is_affected
from broodcase.engine.rules.type_data import Effect, Flight, Status, Weapon
from broodcase.engine.rules.vision import level_of
from broodcase.engine.structs import copy_into
from broodcase.game.ids import BulletType, ExplosionType, UnitType

_UPHILL_MISSES = 120  # of 256
_BOUNCE_PX, _BOUNCES = 96, 2
_FLAME_STEP_PX = 28
_MISS_PX = 30
_STORM_STRIKES, STORM_FRAMES = 9, 7
_SPINE_OVERRUN_PX = 20
_MAX_BULLETS_FOR_ROCKETS = 80  # a valkyrie fires none while so many are in the air
_ACID_PX = 64
_WIDE_SPLASH_PX = 80  # the game finds the victims of a wider one as it finds those of a spell
_LEAST_NUKE_DAMAGE = 500
# Where a valkyrie aims its rockets in turn, as x and y from the target's centre.
VOLLEY = np.array(
    [
        *((-1, -1), (-51, -31), (-7, -12), (36, 52), (49, -25), (-40, 46), (4, 19)),
        *((-28, -50), (-50, 15), (54, 13), (-11, 53), (-15, 9), (19, -50), (17, -8)),
    ],
    np.int8,
).ravel()


def _damage_of(g: Game, u: Unit, weapon: Weapon) -> int:
    upgrades = g.players[u.owner].upgrade_level[weapon.upgrade]
    return 0 if u.hallucination else ONE * (weapon.damage + weapon.damage_bonus * upgrades)


def strike(g: Game, u: Unit, number: int) -> None:
    """The swing's `number`th blow falls, or its shot or spell leaves."""
    weapon, target = u.weapon, u.swing_target
    if weapon.flight == Flight.MELEE:
        if not target.hidden:
            hit(g, u, weapon, target, _damage_of(g, u, weapon))
        return
    if target.alive or weapon.flight == Flight.FLAME or weapon.effect >= Effect.SPELL_DAMAGE:
        for _ in range(weapon.missiles):
            is_held_back = weapon.flight == Flight.SCATTERED and g.bullet_count >= _MAX_BULLETS_FOR_ROCKETS
            if g.bullet_count < len(g.bullets) and not is_held_back:
                _aim(g, _new_bullet(g, u, weapon, target), number)
        if weapon.flight == Flight.SUICIDE:
            kill(g, u)


def detonate(g: Game, u: Unit) -> None:
    """A mine, a scarab, an infested terran or a nuke explodes where it is."""
    if g.bullet_count < len(g.bullets):
        bullet = _new_bullet(g, u, u.kind.ground, u.target)
        bullet.source = u.parent if u.kind.id == UnitType.Protoss_Scarab else u
    kill(g, u)


def _new_bullet(g: Game, u: Unit, weapon: Weapon, target: Unit) -> Bullet:
    """One that lands on the unit's own place, until it is aimed."""
    bullet = g.bullets[g.bullet_count]
    g.bullet_count += 1
    g.bullets_fired += 1
    bullet.weapon, bullet.source, bullet.target, bullet.last_target = weapon, u, target, g.nobody
    bullet.id, bullet.owner, bullet.damage = g.bullets_fired, u.owner, _damage_of(g, u, weapon)
    bullet.x_fine, bullet.y_fine, bullet.goal_x, bullet.goal_y = u.x * ONE, u.y * ONE, u.x, u.y
    bullet.heading = u.aim if u.kind.turret_turn_rate else u.heading
    bullet.speed_fine, bullet.offset_x, bullet.offset_y, bullet.repeats, bullet.missed = 0, 0, 0, 0, False
    bullet.start_frame = g.frame + weapon.delay_frames
    return bullet


def _aim(g: Game, bullet: Bullet, number: int) -> None:
    u, weapon, target, heading = bullet.source, bullet.weapon, bullet.target, bullet.heading
    flight = weapon.flight
    forward = weapon.forward_px + (number * _FLAME_STEP_PX if flight == Flight.FLAME else 0)
    start_x, start_y = u.x + east(heading, forward), u.y + south(heading, forward) - weapon.upward_px
    x, y = (target.x, target.y) if target.alive else (u.order_x, u.order_y)
    if flight == Flight.FLAME:
        x, y = start_x, start_y
    elif flight == Flight.SPINE:
        heading, reach = direction(x - u.x, y - u.y), weapon.range_px + _SPINE_OVERRUN_PX
        x, y = u.x + east(heading, reach), u.y + south(heading, reach)
    elif flight == Flight.SCATTERED:
        bullet.offset_x, bullet.offset_y = VOLLEY[2 * u.volley_step], VOLLEY[2 * u.volley_step + 1]
        u.volley_step = (u.volley_step + 1) % (len(VOLLEY) >> 1)
    elif flight == Flight.STORM:
        bullet.repeats = _STORM_STRIKES - 1
    elif weapon.effect < Effect.SPELL_DAMAGE and flight != Flight.SUICIDE:
        x, y = _impact_point(u, target) if flight == Flight.INSTANT else (x, y)
        bullet.missed = roll(g, 256) < _misses_in_256(g, u, target)
        bullet.repeats = _BOUNCES if flight == Flight.BOUNCING else 0
    short_px = _MISS_PX * bullet.missed
    bullet.goal_x, bullet.goal_y = x - east(heading, short_px), y - south(heading, short_px)
    if flight < Flight.SPINE:
        start_x, start_y = bullet.goal_x, bullet.goal_y
    bullet.x_fine, bullet.y_fine = start_x * ONE, start_y * ONE


def _impact_point(u: Unit, target: Unit) -> tuple[int, int]:
    """Where the line of fire enters the middle half of the target's box."""
    k = target.kind
    x, y = target.x + (k.right - k.left >> 1), target.y + (k.down - k.up >> 1)
    dx, dy = u.x - x, u.y - y
    share = min(
        ONE, ONE * (k.left + k.right) // max(1, 4 * abs(dx)), ONE * (k.up + k.down) // max(1, 4 * abs(dy))
    )
    return x + (dx * share + ONE // 2 >> 8), y + (dy * share + ONE // 2 >> 8)


def _misses_in_256(g: Game, u: Unit, target: Unit) -> int:
    if target.flying:
        return 1
    if g.frame < target.swarmed_frame:
        return 256
    is_in_cover = g.ground.height[tile_at(g.ground, target.x, target.y)] & 1
    return _UPHILL_MISSES if is_in_cover or level_of(g, target) > level_of(g, u) else 1


def fly_bullets(g: Game) -> None:
    i = 0
    while i < g.impact_count:
        if g.frame > g.impacts[i].start_frame:
            g.impact_count -= 1
            copy_into(g.impacts[i], g.impacts[g.impact_count])
        else:
            i += 1
    i = 0
    while i < g.bullet_count:
        bullet = g.bullets[i]
        if g.frame >= bullet.start_frame and _advance(g, bullet) and not _land(g, bullet):
            _leave_impact(g, bullet)
            g.bullet_count -= 1
            copy_into(bullet, g.bullets[g.bullet_count])
        else:
            i += 1


def _leave_impact(g: Game, bullet: Bullet) -> None:
    """BWAPI shows a bullet for as long as the animation of its hit lasts."""
    if g.impact_count < len(g.impacts) and bullet.weapon.bullet != BulletType.NONE:
        impact = g.impacts[g.impact_count]
        g.impact_count += 1
        copy_into(impact, bullet)
        impact.start_frame, impact.speed_fine = g.frame + bullet.weapon.linger_frames, 0


def _advance(g: Game, bullet: Bullet) -> bool:
    """One frame of flight. Returns whether it has reached its goal."""
    weapon, target = bullet.weapon, bullet.target
    if weapon.flight < Flight.SPINE:
        return True
    if weapon.flight == Flight.SPINE and (g.frame - bullet.start_frame) & 1:
        _impale(g, bullet)
    elif weapon.flight >= Flight.HOMING and target.alive and not bullet.missed:
        bullet.goal_x, bullet.goal_y = target.x + bullet.offset_x, target.y + bullet.offset_y
    bullet.speed_fine = min(bullet.speed_fine + weapon.acceleration_fine, weapon.top_speed_fine)
    dx, dy = bullet.goal_x * ONE - bullet.x_fine, bullet.goal_y * ONE - bullet.y_fine
    if length(dx, dy) <= bullet.speed_fine:
        bullet.x_fine, bullet.y_fine = bullet.goal_x * ONE, bullet.goal_y * ONE
        return True
    bullet.heading = direction(dx, dy)
    bullet.x_fine += east(bullet.heading, bullet.speed_fine)
    bullet.y_fine += south(bullet.heading, bullet.speed_fine)
    return False


def _land(g: Game, bullet: Bullet) -> bool:
    """Returns whether the bullet goes on."""
    weapon, target = bullet.weapon, bullet.target
    if weapon.effect > Effect.SPELL_DAMAGE:
        take_effect(g, bullet)
    elif weapon.flight == Flight.SPINE:
        _impale(g, bullet)
        return False
    elif weapon.outer_splash_px:
        _splash(g, bullet)
    elif not (bullet.missed or target.hidden):
        hit(g, bullet.source, weapon, target, bullet.damage)
        if weapon.effect == Effect.ACID and bullet.damage:
            _spatter_acid(g, bullet)
    if not bullet.repeats:
        return False
    bullet.repeats -= 1
    if weapon.flight == Flight.STORM:
        bullet.start_frame = g.frame + STORM_FRAMES
        return True
    return bullet.source.alive and _bounce(g, bullet)


def _bounce(g: Game, bullet: Bullet) -> bool:
    """A glaive goes on to the leftmost enemy near, with a third of its force."""
    opponent, leftmost = g.players[1 - bullet.owner], g.nobody
    for i in range(opponent.unit_count):
        other = opponent.units[i]
        is_new = other is not bullet.target and other is not bullet.last_target
        is_in_range = is_near(other, bullet.goal_x, bullet.goal_y, _BOUNCE_PX)
        if is_new and is_in_range and can_attack(bullet.source, other):
            leftmost = other if not leftmost.alive or other.x < leftmost.x else leftmost
    bullet.last_target, bullet.target, bullet.damage = bullet.target, leftmost, bullet.damage // 3
    return leftmost.alive


def _splash_distance(bullet: Bullet, u: Unit) -> int:
    """From the bullet to the unit's box, or FOREVER if its splash does not reach the unit."""
    weapon, x, y = bullet.weapon, bullet.x_fine >> 8, bullet.y_fine >> 8
    reach = weapon.outer_splash_px
    beyond = reach - (reach >= _WIDE_SPLASH_PX)
    if not touches_box(u, x - reach, y - reach, x + beyond, y + beyond) or not is_affected(weapon, u):
        return FOREVER
    hurts_friends = weapon.explosion_type in (ExplosionType.Radial_Splash, ExplosionType.Nuclear_Missile)
    is_spared = u.owner == bullet.owner and u is not bullet.target and not hurts_friends
    if is_spared or (u is bullet.source and weapon.flight != Flight.STORM):
        return FOREVER
    distance = gap_to_point(u, x, y)
    return distance if distance <= reach else FOREVER


def _splash(g: Game, bullet: Bullet) -> None:
    """Burrowed units take only the inner splash. In the air, that falls on one unit alone."""
    weapon = bullet.weapon
    in_air = weapon.explosion_type == ExplosionType.Air_Splash
    if in_air:
        hit(g, bullet.source, weapon, _main_air_victim(g, bullet), bullet.damage)
    for i in range(g.everyone_count):
        u = g.everyone[i]
        distance = _splash_distance(bullet, u)
        if distance == FOREVER or (in_air and (u is bullet.target or u.kind.is_ammo)):
            continue
        is_inner = distance <= weapon.inner_splash_px and not in_air
        halvings = 0 if is_inner else 1 if distance <= weapon.middle_splash_px else 2
        if weapon.flight == Flight.STORM:
            if not u.timers[Status.STORM]:
                hit(g, bullet.source, weapon, u, bullet.damage)
                afflict(g, u, Status.STORM, 1)
        elif is_inner or not u.burrowed:
            hit(g, bullet.source, weapon, u, _splash_damage(bullet, u) >> halvings)


def _splash_damage(bullet: Bullet, u: Unit) -> int:
    if bullet.weapon.explosion_type != ExplosionType.Nuclear_Missile:
        return bullet.damage
    return ONE * max(_LEAST_NUKE_DAMAGE, (u.kind.max_hp + u.kind.max_shields) * 2 // 3)


def _main_air_victim(g: Game, bullet: Bullet) -> Unit:
    """The target, if it is still at the point of impact, and otherwise any flyer within the splash."""
    if _splash_distance(bullet, bullet.target) <= bullet.weapon.inner_splash_px:
        return bullet.target
    victim, count = g.nobody, 0
    for i in range(g.everyone_count):
        if _splash_distance(bullet, g.everyone[i]) != FOREVER:
            count += 1
            victim = g.everyone[i] if roll(g, count) == 0 else victim
    return victim


def _impale(g: Game, spine: Bullet) -> None:
    """A spine hurts each enemy that it passes once.

    The game remembers the victims by their lurker, so the spine of one that has died hurts at every step.
    """
    for i in range(g.everyone_count):
        u = g.everyone[i]
        if _splash_distance(spine, u) == FOREVER or u.owner == spine.owner:
            continue
        is_new = True
        for place in range(min(spine.repeats, MAX_SPINE_VICTIMS)):
            is_new &= spine.victims[place] != u.id
        if is_new or not spine.source.alive:
            spine.victims[spine.repeats % MAX_SPINE_VICTIMS] = u.id
            spine.repeats += 1
            hit(g, spine.source, spine.weapon, u, spine.damage)


def _spatter_acid(g: Game, bullet: Bullet) -> None:
    for i in range(g.actor_count):
        u = g.actors[i]
        is_inside = touches_square(u, bullet.goal_x, bullet.goal_y, _ACID_PX)
        is_exposed = is_affected(bullet.weapon, u) and u.detected and not u.kind.is_building
        if is_inside and is_exposed and u.owner != bullet.owner:
            add_spore(u)
