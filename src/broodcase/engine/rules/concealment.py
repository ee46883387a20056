"""Cloaking, burrowing and detection."""

from broodcase.engine.rules.collision import set_solid
from broodcase.engine.rules.geometry import east, gap, roll, south, touches_square, turn_between
from broodcase.engine.rules.orders import begin_here, finish, make_solid
from broodcase.engine.rules.state import FOREVER, NEUTRAL, ONE, Game, Unit
from broodcase.engine.rules.steering import apply_modifiers, face, halt, stand
from broodcase.engine.rules.type_data import STATUSES, Status
from broodcase.engine.rules.vision import sees, sight_px
from broodcase.game.ids import Order, UnitType

DETECTION_FRAMES = 31  # a concealed unit is looked for only this often
_TOWER_DETECTION_PX = 224
_CLOAK_ENERGY = 25 * ONE
_FADE_OUT_FRAMES, _FADE_IN_FRAMES = 32, 37
_ARBITER_FIELD_PX = 160
_BURROW_HEADING = 96
_RISE_SPREAD_FRAMES = 5


def conceal(g: Game, u: Unit, until_frame: int) -> None:
    """From now on it takes a detector to hit the unit."""
    u.uncloaked_frame = max(u.uncloaked_frame, until_frame)
    if not u.concealed:
        u.concealed, u.has_chores, u.cloaked_frame = True, True, g.frame + _FADE_OUT_FRAMES
        u.detected, u.detection_frame = _is_detected(g, u), g.frame + 1


def _expose(u: Unit) -> None:
    u.concealed, u.detected, u.uncloaked_frame = False, True, 0


def break_cover(g: Game, u: Unit) -> None:
    """It starts to unburrow, and can be shot from the next frame."""
    u.uncloaked_frame, g.cover_broken = g.frame + 1, True


def expose_rising_units(g: Game) -> None:
    """After all units have acted, so that none can shoot them a frame sooner than another."""
    g.cover_broken = False
    for i in range(g.actor_count):
        u = g.actors[i]
        if u.burrowed and u.concealed and u.uncloaked_frame == g.frame + 1:
            _expose(u)


def stay_concealed(g: Game, u: Unit) -> None:
    """One frame of a unit that is concealed."""
    if u.cloaking and not u.disabled:
        drain = 0 if u.veiled_frame >= g.frame - 1 else u.kind.cloak_drain
        u.cloaking = u.energy >= drain
        u.energy, u.recovers = u.energy - drain * u.cloaking, True
        conceal(g, u, g.frame + _FADE_IN_FRAMES)
    if g.frame >= u.uncloaked_frame:
        _expose(u)
        u.cloaking = False
    elif g.frame >= u.detection_frame:
        u.detected, u.detection_frame = _is_detected(g, u), g.frame + DETECTION_FRAMES


def _is_detected(g: Game, u: Unit) -> bool:
    if u.owner == NEUTRAL or u.spore_count or u.parasites >> (1 - u.owner) & 1:
        return True
    for status in range(Status.ENSNARE, STATUSES):
        if u.timers[status]:
            return True
    opponent = g.players[1 - u.owner]
    for i in range(opponent.unit_count):
        other = opponent.units[i]
        if other.kind.is_detector and _can_detect(other):
            reach_px = _TOWER_DETECTION_PX if other.is_structure else sight_px(g, other)
            if gap(other, u) <= reach_px and sees(g, other.owner, u):
                return True
    return False


def _can_detect(u: Unit) -> bool:
    return u.alive and u.completed and u.powered and not (u.disabled or u.blind or u.hallucination)


def set_cloak(g: Game, u: Unit, is_on: bool) -> None:
    """Switch a wraith's or a ghost's cloak. Switching it on costs energy."""
    if not is_on:
        u.cloaking = False
    elif not u.cloaking and u.energy >= _CLOAK_ENERGY:
        u.energy, u.cloaking = u.energy - _CLOAK_ENERGY, True
        conceal(g, u, g.frame + _FADE_IN_FRAMES)


def cloak_nearby_units(g: Game, arbiter: Unit) -> None:
    player = g.players[arbiter.owner]
    for i in range(player.unit_count):
        u = player.units[i]
        is_near_enough = touches_square(u, arbiter.x, arbiter.y, _ARBITER_FIELD_PX)
        if is_near_enough and u.alive and gap(arbiter, u) <= _ARBITER_FIELD_PX and _can_be_cloaked(u):
            u.veiled_frame = g.frame
            conceal(g, u, g.frame + _FADE_IN_FRAMES)


def _can_be_cloaked(u: Unit) -> bool:
    k = u.kind
    is_exempt = k.id == UnitType.Protoss_Arbiter or k.id == UnitType.Terran_Nuclear_Missile
    return not (is_exempt or k.is_building or k.is_spell or u.hidden or u.hallucination)


def go_underground(g: Game, u: Unit) -> None:
    u.burrowed = True
    set_solid(g, u, False)
    stand(u)
    conceal(g, u, FOREVER)
    apply_modifiers(g, u)


def surface(g: Game, u: Unit) -> None:
    """The end of rising. The unit was exposed at its start."""
    u.burrowed = False
    make_solid(g, u)
    apply_modifiers(g, u)


def burrow(g: Game, u: Unit) -> None:
    """The unit stops, turns to a set heading, and digs in."""
    if u.stage == 0:
        halt(g, u)
        u.stage = 1
    if u.stage == 1 and not u.moving:
        face(u, u.x + east(_BURROW_HEADING, 64), u.y + south(_BURROW_HEADING, 64))
        u.stage = 2
    elif u.stage == 2 and abs(turn_between(u.heading, _BURROW_HEADING)) <= 1:
        u.stage, u.timer_frame = 3, g.frame + u.kind.burrow_frames
    elif u.stage == 2:
        face(u, u.x + east(_BURROW_HEADING, 64), u.y + south(_BURROW_HEADING, 64))
    elif u.stage == 3 and g.frame >= u.timer_frame:
        go_underground(g, u)
        begin_here(g, u, Order.Burrowed)
        u.next_is_due = u.order_count != 0


def lie_burrowed(g: Game, u: Unit) -> None:
    if u.kind.fires_burrowed:
        finish(g, u)


def unburrow(g: Game, u: Unit) -> None:
    if u.stage == 0:
        break_cover(g, u)
        make_solid(g, u)
        u.stage, u.timer_frame = 1, g.frame + u.kind.rise_frames + 1 + roll(g, _RISE_SPREAD_FRAMES)
    elif u.stage == 1 and g.frame >= u.timer_frame:
        surface(g, u)
        u.stage = 2
    elif u.stage == 2:
        finish(g, u)
