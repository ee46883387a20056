"""Effects that wear off. Each unit counts them down on a clock of its own, which ticks every 8 frames."""

from broodcase.engine.rules.damage import hit
from broodcase.engine.rules.geometry import gap, touches_box, touches_square
from broodcase.engine.rules.lifecycle import kill
from broodcase.engine.rules.orders import is_gathering
from broodcase.engine.rules.state import MAX_SPORES, ONE, Game, Unit
from broodcase.engine.rules.steering import apply_modifiers, halt
from broodcase.engine.rules.type_data import STATUSES, Status
from broodcase.game.ids import Order, TechType, UnitType

TICK_FRAMES = 8
_MATRIX_POINTS = 250 * ONE
_IRRADIATE_DAMAGE, _IRRADIATE_PX = 250 * ONE // 75, 32
_PLAGUE_DAMAGE = 300 * ONE // 76
_SPORE_TICKS = 150
_DAZED_FRAMES = 16  # before a unit that has been freed thinks again


def afflict(g: Game, u: Unit, status: int, ticks: int) -> None:
    """Start the unit's timer for this status. Any status is the end of a hallucination."""
    if u.hallucination:
        kill(g, u)
        return
    u.timers[status], u.afflicted, u.recovers = ticks, True, True
    if status == Status.MATRIX:
        u.matrix = _MATRIX_POINTS
    _take_stock(g, u)


def add_spore(u: Unit) -> None:
    """A tenth spore renews the oldest."""
    oldest = 0
    for i in range(MAX_SPORES):
        oldest = i if u.spores[i] < u.spores[oldest] else oldest
    u.spore_count += u.spores[oldest] == 0
    u.spores[oldest], u.afflicted, u.recovers = _SPORE_TICKS, True, True


def cure(g: Game, u: Unit) -> None:
    """Restoration: it leaves stim, a matrix and stasis as they are."""
    for status in (Status.ENSNARE, Status.IRRADIATE, Status.PLAGUE, Status.LOCKDOWN, Status.MAELSTROM):
        u.timers[status] = 0
    for i in range(MAX_SPORES):
        u.spores[i] = 0
    u.spore_count, u.parasites, u.blind = 0, 0, False
    _take_stock(g, u)


def _take_stock(g: Game, u: Unit) -> None:
    """After a timer has started or ended."""
    was_disabled = u.disabled
    apply_modifiers(g, u)
    if u.disabled and not was_disabled:
        halt(g, u)
        u.swinging, u.locked, u.facing = False, False, False
        if is_gathering(u.order) or u.order == Order.ConstructingBuilding:  # it will go back to its work
            u.stage = 0
        else:
            u.target = g.nobody
    elif was_disabled and not u.disabled:
        u.think_frame = g.frame + _DAZED_FRAMES


def tick(g: Game, u: Unit) -> None:
    timers = u.timers
    if timers[Status.PLAGUE] and u.hp > _PLAGUE_DAMAGE and not u.invincible:
        u.hp -= _PLAGUE_DAMAGE
    if timers[Status.IRRADIATE]:
        _radiate(g, u)
    u.afflicted, u.spore_count = False, 0
    for status in range(STATUSES):
        timers[status] -= timers[status] != 0
        u.afflicted |= timers[status] != 0
    for i in range(MAX_SPORES):
        u.spores[i] -= u.spores[i] != 0
        u.spore_count += u.spores[i] != 0
    u.afflicted |= u.spore_count != 0
    u.matrix *= timers[Status.MATRIX] != 0
    if u.alive:
        _take_stock(g, u)


def _radiate(g: Game, host: Unit) -> None:
    """A host that is underground or inside something hurts only itself."""
    weapon = g.spells[TechType.Irradiate].weapon
    for i in range(g.everyone_count):
        u = g.everyone[i]
        k = u.kind
        if not k.is_organic or k.is_building or k.is_egg or k.id == UnitType.Zerg_Larva:
            continue
        is_shielded = u.burrowed or u.hidden or host.burrowed or host.hidden
        if u is host or (not is_shielded and gap(host, u) <= _IRRADIATE_PX):
            hit(g, host.irradiator, weapon, u, _IRRADIATE_DAMAGE)


def cover_units(g: Game) -> None:
    """Mark the units that are under a dark swarm or a disruption web, and end the fields that are over."""
    for i in range(g.field_count):
        field = g.fields[i]
        if field.kind.id == UnitType.Spell_Disruption_Web or g.frame < field.expiry_frame:
            cover_with(g, field)
        if g.frame >= field.expiry_frame:
            kill(g, field)


def cover_with(g: Game, field: Unit) -> None:
    k = field.kind
    for i in range(g.actor_count):
        u = g.actors[i]
        if k.id == UnitType.Spell_Dark_Swarm:
            if touches_square(u, field.x, field.y, k.left) and not u.kind.is_building:
                u.swarmed_frame = g.frame + 1
        elif not u.flying and touches_box(
            u, field.x - k.left, field.y - k.up, field.x + k.right - 1, field.y + k.down - 1
        ):
            u.webbed_frame = g.frame + 1
