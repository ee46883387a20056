"""Abilities that are aimed: walking into range, paying, and casting. effects.py has what the spells do."""

from broodcase.engine.rules.bullets import strike
from broodcase.engine.rules.collision import is_open_ground, put, unit_in_way
from broodcase.engine.rules.combat import end_of_cooldown, start_swing
from broodcase.engine.rules.explosives import set_mine_down
from broodcase.engine.rules.geometry import distance_to, gap, gap_to_point, length, touches_square
from broodcase.engine.rules.lifecycle import abandon_addon, forget, note_change, restore, set_owner, summon
from broodcase.engine.rules.orders import (
    begin,
    begin_here,
    finish,
    follow,
    is_blocked_short,
    is_engrossed,
    make_solid,
    stop,
)
from broodcase.engine.rules.state import ONE, Game, Unit
from broodcase.engine.rules.steering import (
    face,
    go_to,
    halt,
    halting_distance_fine,
    has_arrived,
    heading_error,
    kept_on_map,
    set_goal,
    teleport,
)
from broodcase.engine.rules.targeting import can_be_infested, closing_px, is_affected, is_targetable
from broodcase.engine.rules.type_data import TECH_TYPES, Spell, Whose
from broodcase.engine.rules.vision import sees, sees_point
from broodcase.game.ids import Order, UnitType

_INSTANT_ANGLE = 5
_SCAN_LIFE_FRAMES = 162
_RECALL_FRAMES, _RECALL_PX = 22, 64
_MINE_LAYING_PX = 20
# The stages of a cast.
_FRESH, _UNDER_WAY, _CAST = 0, 1, 2


def can_use(g: Game, u: Unit, tech: int) -> bool:
    """Whether the unit has this ability, and its owner has researched it. A lurker can always burrow."""
    if not 0 <= tech < TECH_TYPES or not u.kind.can_use[tech] or u.hallucination:
        return False
    return g.players[u.owner].has_researched[tech] != 0 or u.kind.fires_burrowed


def _is_valid_target(u: Unit, spell: Spell, target: Unit) -> bool:
    is_own = target.owner == u.owner
    if spell.whose == (Whose.OTHERS if is_own else Whose.OWN) or target is u:
        return False
    return is_targetable(u, target) and is_affected(spell.weapon, target)


def order_cast(g: Game, u: Unit, spell: Spell, target: Unit, x: int, y: int) -> None:
    """`target` is nobody for a cast on the point. The caller has checked that the unit has the ability."""
    is_aimed = spell.targets_position or _is_valid_target(u, spell, target)
    if spell.order and is_aimed and u.energy >= spell.energy * ONE:
        x, y = (target.x, target.y) if target.alive else (x, y)
        begin(g, u, spell.order, target, x, y)
        u.spell = spell


def _pay(u: Unit) -> None:
    u.energy, u.recovers = u.energy - u.spell.energy * ONE, True


def _keeps_aim(g: Game, u: Unit) -> bool:
    """Follow the target. A spell for an area falls where its target was last, once that is lost."""
    spell, target = u.spell, u.target
    if is_targetable(u, target):
        u.order_x, u.order_y = target.x, target.y
    else:
        u.target = g.nobody
    return u.energy >= spell.energy * ONE and (spell.targets_position or _is_valid_target(u, spell, u.target))


def cast(g: Game, u: Unit) -> None:
    if u.stage == _CAST:
        if not u.swinging:
            finish(g, u)
        elif g.frame > u.swing_frame + u.weapon.hit_frame and not u.spell.ends_late:
            u.eager = True  # it is done, and waits only for the animation
    elif not _keeps_aim(g, u):
        stop(g, u)
    elif _is_in_casting_range(g, u):
        halt(g, u)
        face(u, u.order_x, u.order_y)
        u.stage = _UNDER_WAY
        _try_to_cast(g, u)
    elif u.stage == _UNDER_WAY and is_blocked_short(u):
        finish(g, u)
    else:
        _close_in(g, u)
        u.stage = _UNDER_WAY


def _close_in(g: Game, u: Unit) -> None:
    if u.target.alive:
        follow(g, u)
    elif g.frame >= u.follow_frame:
        x, y = kept_on_map(g, u, u.order_x, u.order_y)
        if (
            not u.flying and unit_in_way(g, u, x, y).alive
        ):  # the game's path ends beside it, so it plans again
            set_goal(g, u, x, y, g.nobody)
        else:
            go_to(g, u, x, y)


def _is_in_casting_range(g: Game, u: Unit) -> bool:
    """Box to box for a unit, and from the caster's centre for a point. Either must be in sight."""
    reach, target = u.spell.weapon.range_px, u.target
    if target.alive:
        return gap(u, target) <= reach + closing_px(u, target) and sees(g, u.owner, target)
    reach += halting_distance_fine(u) >> 8
    distance = length(u.order_x * ONE - u.x_fine, u.order_y * ONE - u.y_fine) >> 8
    return distance <= reach and sees_point(g, u.owner, u.order_x, u.order_y)


def _try_to_cast(g: Game, u: Unit) -> None:
    spell, weapon = u.spell, u.spell.weapon
    error = heading_error(u, u.heading, u.order_x, u.order_y)
    if spell.is_instant:
        if error <= _INSTANT_ANGLE:
            _pay(u)
            u.weapon, u.swing_target = weapon, u.target
            strike(g, u, 0)
            finish(g, u)
        return
    distance = gap(u, u.target) if u.target.alive else gap_to_point(u, u.order_x, u.order_y)
    if g.frame < u.spell_frame or distance > weapon.range_px:
        return
    if error > weapon.angle:
        u.think_frame = 0
    elif not u.moving:
        _pay(u)
        u.stage, u.spell_frame = _CAST, end_of_cooldown(g, u, weapon)
        start_swing(g, u, weapon, u.target)


def scan(g: Game, u: Unit) -> None:
    if u.energy >= u.spell.energy * ONE:
        sweep = summon(g, UnitType.Spell_Scanner_Sweep, u.owner, u.order_x, u.order_y, _SCAN_LIFE_FRAMES)
        if sweep.alive:
            _pay(u)
    finish(g, u)


def recall(g: Game, arbiter: Unit) -> None:
    """It has no range, and needs no sight of the place."""
    if arbiter.stage == _FRESH:
        if _keeps_aim(g, arbiter):
            _pay(arbiter)
            arbiter.stage, arbiter.timer_frame = _CAST, g.frame + _RECALL_FRAMES
        else:
            finish(g, arbiter)
    elif g.frame >= arbiter.timer_frame:
        player = g.players[arbiter.owner]
        for i in range(player.unit_count):
            u = player.units[i]
            is_inside = touches_square(u, arbiter.order_x, arbiter.order_y, _RECALL_PX)
            is_free = is_affected(arbiter.spell.weapon, u) and not (u.burrowed or u.hallucination)
            if is_inside and is_free and u is not arbiter and teleport(g, u, arbiter.x, arbiter.y):
                _arrive(g, u)
        finish(g, arbiter)


def _arrive(g: Game, u: Unit) -> None:
    forget(g, u)
    if u.completed and (u.order == Order.NukeTrack or not is_engrossed(u)):
        u.order_count = 0
        begin_here(g, u, u.kind.idle_order)
    elif u.completed and not u.flying:
        make_solid(g, u)


def lay_mine(g: Game, u: Unit) -> None:
    if u.stage == _FRESH:
        go_to(g, u, u.order_x, u.order_y)
        u.stage = _UNDER_WAY
    elif u.ammo and distance_to(u, u.order_x, u.order_y) <= _MINE_LAYING_PX:
        mine = summon(g, UnitType.Terran_Vulture_Spider_Mine, u.owner, u.x, u.y, 0)
        if mine.alive:
            if is_open_ground(g, mine, u.order_x, u.order_y, False):
                put(g, mine, u.order_x * ONE, u.order_y * ONE)
            u.ammo -= 1
            set_mine_down(g, mine)
        stop(g, u)
    elif not u.ammo or has_arrived(u):
        stop(g, u)


def infest(g: Game, queen: Unit) -> None:
    target = queen.target
    if not can_be_infested(target):
        stop(g, queen)
    elif gap(queen, target) or not has_arrived(queen):
        follow(g, queen)
    else:
        abandon_addon(g, target)
        forget(g, target)
        target.kind = target.former = g.kinds[UnitType.Zerg_Infested_Command_Center]
        set_owner(g, target, queen.owner)
        note_change(g, target)
        restore(target)
        stop(g, queen)
