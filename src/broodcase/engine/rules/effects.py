"""What a spell does where it lands. spells.py says which effect each has, and on whom."""

from broodcase.engine.rules.collision import is_open_ground, put
from broodcase.engine.rules.damage import hit, raise_alarm
from broodcase.engine.rules.geometry import roll, touches_square
from broodcase.engine.rules.lifecycle import forget, kill, max_energy, remove, set_owner, summon
from broodcase.engine.rules.orders import begin_here, is_engrossed
from broodcase.engine.rules.state import NEUTRAL, ONE, Bullet, Game, Unit
from broodcase.engine.rules.status import afflict, cover_with, cure
from broodcase.engine.rules.steering import apply_modifiers, halt, stand, teleport
from broodcase.engine.rules.targeting import is_affected
from broodcase.engine.rules.type_data import TECH_TYPES, Effect, Status
from broodcase.engine.rules.vision import look_around, renew_fog
from broodcase.game.ids import Race, UnitType, UpgradeType

_CONSUMED_ENERGY = 50 * ONE
_BROOD_APART_PX = 2


def take_effect(g: Game, bullet: Bullet) -> None:
    weapon, target = bullet.weapon, bullet.target
    if weapon.effect == Effect.FIELD:
        field = summon(g, weapon.summons, NEUTRAL, bullet.goal_x, bullet.goal_y, weapon.lifetime_frames)
        if field.kind.id == UnitType.Spell_Dark_Swarm:
            cover_with(g, field)
    elif weapon.area_px:
        for i in range(g.everyone_count):
            u = g.everyone[i]
            is_inside = touches_square(u, bullet.goal_x, bullet.goal_y, weapon.area_px)
            is_sheltered = u.burrowed and weapon.effect != Effect.EMP
            if is_inside and is_affected(weapon, u) and u is not bullet.source and not is_sheltered:
                _affect(g, bullet, u)
    elif is_affected(weapon, target):
        _affect(g, bullet, target)


def _affect(g: Game, bullet: Bullet, u: Unit) -> None:
    weapon, caster = bullet.weapon, bullet.source
    effect = weapon.effect
    if effect == Effect.HALLUCINATE:
        _hallucinate(g, bullet, u)
    elif u.hallucination:
        kill(g, u)
    elif effect == Effect.STATUS:
        afflict(g, u, weapon.status, weapon.ticks)
        if weapon.status == Status.IRRADIATE:
            u.irradiator = caster
        elif weapon.status == Status.PLAGUE:
            raise_alarm(g, u, caster)
    elif effect == Effect.EMP:
        u.shields, u.energy, u.recovers = 0, 0, True
    elif effect == Effect.RESTORE:
        cure(g, u)
    elif effect == Effect.BLIND:
        u.blind = True
        renew_fog(g)
    elif effect == Effect.PARASITE:
        u.parasites |= 1 << bullet.owner
        look_around(g, u)
    elif effect == Effect.FEEDBACK:
        energy, u.energy = u.energy, 0
        hit(g, caster, weapon, u, energy)
    elif caster.alive:  # the rest die with their caster
        if effect == Effect.MIND_CONTROL:
            _take_over(g, caster, u)
        elif effect == Effect.CONSUME:
            kill(g, u)
            caster.energy = min(caster.energy + _CONSUMED_ENERGY, max_energy(g, caster))
        else:
            _hatch_broodlings(g, bullet, u)


def _hatch_broodlings(g: Game, bullet: Bullet, host: Unit) -> None:
    kill(g, host)
    for offset in (-_BROOD_APART_PX, _BROOD_APART_PX):
        u = summon(g, bullet.weapon.summons, bullet.owner, host.x, host.y, bullet.weapon.lifetime_frames)
        if u.alive and is_open_ground(g, u, host.x + offset, host.y + offset, False):
            put(g, u, (host.x + offset) * ONE, (host.y + offset) * ONE)
            stand(u)
        elif u.alive:
            _place_beside(g, u, host)


def _hallucinate(g: Game, bullet: Bullet, original: Unit) -> None:
    for _ in range(2):
        u = summon(g, original.kind.id, bullet.owner, original.x, original.y, bullet.weapon.lifetime_frames)
        if u.alive:
            u.hallucination, u.energy = True, 0
            u.heading = u.course = u.aim = 8 * roll(g, 32)
            _place_beside(g, u, original)


def _place_beside(g: Game, u: Unit, other: Unit) -> None:
    if teleport(g, u, other.x, other.y):
        begin_here(g, u, u.kind.idle_order)
    else:
        remove(g, u)


def _take_over(g: Game, caster: Unit, u: Unit) -> None:
    """The new owner also learns the abilities, and gets the upgrades, that are this type's own."""
    k, old, new = u.kind, g.players[u.owner], g.players[caster.owner]
    for tech in range(TECH_TYPES):
        new.has_researched[tech] |= old.has_researched[tech] & k.can_use[tech]
    for i in range(k.shown_upgrade_count):
        upgrade = k.shown_upgrades[i]
        if upgrade > UpgradeType.Protoss_Plasma_Shields:  # not weapons or armour
            new.upgrade_level[upgrade] = max(new.upgrade_level[upgrade], old.upgrade_level[upgrade])
    forget(g, u)
    if k.race != caster.kind.race and k.race <= Race.Protoss:
        new.captured_races |= 1 << k.race
    set_owner(g, u, caster.owner)
    for i in range(new.unit_count):
        apply_modifiers(g, new.units[i])
    if k.id == UnitType.Protoss_Dark_Archon:
        u.energy, u.recovers = 0, True
    if u.completed and not u.burrowed and not is_engrossed(u):
        halt(g, u)
        begin_here(g, u, k.idle_order)
    caster.shields, caster.recovers = 0, True
