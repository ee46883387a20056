"""Units that are their own weapon: spider mines, infested terrans and nukes."""

from broodcase.engine.rules.bullets import detonate
from broodcase.engine.rules.collision import set_solid
from broodcase.engine.rules.combat import lose_target
from broodcase.engine.rules.concealment import break_cover, go_underground, surface
from broodcase.engine.rules.geometry import distance_to, gap
from broodcase.engine.rules.lifecycle import kill
from broodcase.engine.rules.orders import begin, begin_here, finish, follow, is_blocked_short, stop
from broodcase.engine.rules.state import FOREVER, THINK_FRAMES, Game, Unit
from broodcase.engine.rules.steering import (
    face,
    go_to,
    halt,
    has_arrived,
    heading_error,
    intercept,
    stand,
    teleport,
)
from broodcase.engine.rules.targeting import can_attack, is_affected, is_webbed
from broodcase.engine.rules.vision import sight_px
from broodcase.game.ids import Order, UnitType

_ARMING_FRAMES = 60
_MINE_BURST_PX, _MINE_LEASH_PX = 30, 576
_ARMING, _SINKING, _WAITING, _RISING, _CHASING = range(5)  # the stages of a mine
_SUICIDE_PX, _INTERCEPT_PX = 4, 256
_NUKE_CLIMB_FRAMES, _NUKE_GUIDED_FRAMES, _NUKE_DROP_PX, _NUKE_BURST_PX = 90, 341, 320, 10
_CLIMBING, _OVERHEAD, _FALLING = range(3)  # the stages of a nuke


def set_mine_down(g: Game, mine: Unit) -> None:
    stand(mine)
    mine.timer_frame, mine.think_frame, mine.overlapping = (
        g.frame + _ARMING_FRAMES,
        g.frame + THINK_FRAMES,
        False,
    )


def bury_mine(g: Game, mine: Unit) -> None:
    go_underground(g, mine)
    mine.stage = _WAITING


def work_mine(g: Game, mine: Unit) -> None:
    """It digs in, waits for a victim, rises and runs at it. If it loses the victim, it digs in again."""
    target = mine.target
    if g.frame < mine.timer_frame:
        return
    if mine.stage == _ARMING:
        set_solid(g, mine, False)
        mine.stage, mine.timer_frame = _SINKING, g.frame + mine.kind.burrow_frames
    elif mine.stage == _SINKING or mine.stage == _WAITING:
        if mine.stage == _SINKING:
            bury_mine(g, mine)
        mine.target = g.nobody if is_webbed(g, mine) else _nearest_victim(g, mine)
        if mine.target.alive:
            break_cover(g, mine)
            mine.stage, mine.timer_frame = _RISING, g.frame + mine.kind.rise_frames
    elif mine.stage == _RISING:
        mine.stage = _CHASING
        set_solid(g, mine, True)
    else:
        if mine.burrowed:
            surface(g, mine)
        is_there = target.alive and not target.hidden
        if is_there and gap(mine, target) <= _MINE_BURST_PX:
            detonate(g, mine)
        elif is_there and gap(mine, target) <= _MINE_LEASH_PX and not is_blocked_short(mine):
            intercept(g, mine, target)
        else:
            halt(g, mine)
            mine.stage, mine.stuck, mine.target = _ARMING, False, g.nobody


def _nearest_victim(g: Game, mine: Unit) -> Unit:
    """It goes by the victim's centre, and needs no detector."""
    opponent, reach = g.players[1 - mine.owner], mine.kind.seek_px
    best, least = g.nobody, FOREVER
    for i in range(opponent.unit_count):
        u = opponent.units[i]
        is_inside = -reach <= u.x - mine.x < reach and -reach <= u.y - mine.y < reach
        if is_inside and is_affected(mine.kind.ground, u) and not u.kind.hovers:
            distance = distance_to(mine, u.x, u.y)
            if distance < least:
                best, least = u, distance
    return best


def run_at_target(g: Game, u: Unit) -> None:
    """From near by, it heads off a target that moves."""
    if u.target.moving and gap(u, u.target) <= _INTERCEPT_PX:
        intercept(g, u, u.target)
    else:
        follow(g, u)


def explode_on_unit(g: Game, u: Unit) -> None:
    """An infested terran that cannot get to its target explodes if that is within its blast."""
    if not can_attack(u, u.target):
        lose_target(g, u)
    elif gap(u, u.target) > _SUICIDE_PX and not (u.stage and is_blocked_short(u)):
        run_at_target(g, u)
        u.stage = 1
    elif gap(u, u.target) <= u.kind.ground.outer_splash_px:
        detonate(g, u)
    else:
        stop(g, u)


def explode_on_place(g: Game, u: Unit) -> None:
    if u.stage == 0:
        go_to(g, u, u.order_x, u.order_y)
        u.stage = 1
    if has_arrived(u) and distance_to(u, u.order_x, u.order_y) <= u.kind.ground.outer_splash_px:
        detonate(g, u)
    elif has_arrived(u):
        finish(g, u)


def _ready_nuke(g: Game, owner: int) -> Unit:
    player = g.players[owner]
    for i in range(player.unit_count):
        u = player.units[i]
        if u.alive and u.kind.id == UnitType.Terran_Nuclear_Missile and u.parent.alive:
            return u
    return g.nobody


def paint_nuke(g: Game, ghost: Unit) -> None:
    """The ghost walks until the place is within its sight range, faces it, and launches a nuke."""
    x, y, nuke = ghost.order_x, ghost.order_y, _ready_nuke(g, ghost.owner)
    if not nuke.alive or (ghost.stage and is_blocked_short(ghost)):
        stop(g, ghost)
    elif ghost.order == Order.NukePaint:
        begin(g, ghost, Order.CastNuclearStrike, g.nobody, x, y)
    elif distance_to(ghost, x, y) > sight_px(g, ghost):
        go_to(g, ghost, x, y)
        ghost.stage = 1
    else:
        halt(g, ghost)
        face(ghost, x, y)
        if heading_error(ghost, ghost.heading, x, y) <= 1:
            _launch_nuke(g, ghost, nuke)


def _launch_nuke(g: Game, ghost: Unit, nuke: Unit) -> None:
    nuke.parent.ammo -= 1
    nuke.parent, nuke.hidden, nuke.partner, ghost.partner = g.nobody, False, ghost, nuke
    begin(g, nuke, Order.NukeLaunch, g.nobody, ghost.order_x, ghost.order_y)
    nuke.heading, nuke.course, nuke.timer_frame, nuke.eager = 0, 0, g.frame, True
    go_to(g, nuke, nuke.x, 0)
    begin_here(g, ghost, Order.NukeTrack)


def track_nuke(g: Game, ghost: Unit) -> None:
    if not ghost.partner.alive or ghost.partner.stage == _FALLING:
        finish(g, ghost)


def fly_nuke(g: Game, nuke: Unit) -> None:
    """It climbs out of sight, and later falls from the north. Until it falls, it is lost with its ghost."""
    ghost, flown_frames = nuke.partner, g.frame - nuke.timer_frame
    if nuke.stage == _FALLING:
        if distance_to(nuke, nuke.goal_x, nuke.goal_y) <= _NUKE_BURST_PX:
            detonate(g, nuke)
    elif flown_frames >= _NUKE_GUIDED_FRAMES:
        nuke.hidden, nuke.stage, nuke.eager, nuke.heading, nuke.course = False, _FALLING, False, 128, 128
        nuke.think_frame = g.frame + THINK_FRAMES
        teleport(g, nuke, nuke.order_x, nuke.order_y - _NUKE_DROP_PX)
        go_to(g, nuke, nuke.order_x, nuke.order_y)
    elif not ghost.alive or ghost.disabled or ghost.order != Order.NukeTrack or ghost.owner != nuke.owner:
        kill(g, nuke)
    elif nuke.stage == _CLIMBING and (flown_frames >= _NUKE_CLIMB_FRAMES or has_arrived(nuke)):
        nuke.hidden, nuke.stage = True, _OVERHEAD
        stand(nuke)
