"""What a unit can attack, and what it chooses to."""

from broodcase.engine.rules.geometry import gap, is_near, length, roll, turn_between
from broodcase.engine.rules.state import Game, Unit, Weapon
from broodcase.engine.rules.steering import halting_distance_fine
from broodcase.engine.rules.vision import sees
from broodcase.game.ids import UnitType

_BUNKER_BONUS_PX = 64
_LARGEST_BOXES_PX = 112  # the most by which two centres are further apart than their boxes
_WORST = 9


def weapon_for(u: Unit, target: Unit) -> Weapon:
    return u.kind.air if target.flying else u.kind.ground


def can_attack(u: Unit, target: Unit) -> bool:
    if not target.alive or target.hidden or target.kind.is_invincible:
        return False
    return weapon_for(u, target).damage != 0 and (target.detected or target.owner == u.owner)


def _bonus_px(g: Game, u: Unit, weapon: Weapon) -> int:
    upgraded = g.players[u.owner].upgrade_level[weapon.range_upgrade]
    return upgraded * weapon.range_bonus_px + u.hidden * _BUNKER_BONUS_PX


def range_px(g: Game, u: Unit, weapon: Weapon) -> int:
    return weapon.range_px + _bonus_px(g, u, weapon)


def is_in_reach(g: Game, u: Unit, target: Unit) -> bool:
    """In sight and in range, or soon to be, given the distance that the unit needs to stop."""
    weapon, distance = weapon_for(u, target), gap(u, target)
    reach = range_px(g, u, weapon)
    if u.moving and not (target.moving and abs(turn_between(u.course, target.course)) <= 32):
        reach += halting_distance_fine(u) >> 8
    is_too_near = weapon.min_range_px != 0 and distance <= weapon.min_range_px
    return distance <= reach and not is_too_near and sees(g, u.owner, target)


def _rank(g: Game, u: Unit, target: Unit) -> int:
    """0 for what can hit back, and more for what matters less."""
    k = target.kind
    if k.is_worker:
        return 2
    if k.id == UnitType.Zerg_Larva or k.id == UnitType.Zerg_Egg:
        return 5
    if k.id == UnitType.Terran_Bunker and passengers(g, target):
        return 1
    rank = 0 if can_attack(target, u) else 2 if k.is_armed else 3 if k.is_mobile else 4
    return rank + (not target.completed)


def passengers(g: Game, bunker: Unit) -> int:
    player, count = g.players[bunker.owner], 0
    for i in range(player.unit_count):
        count += player.units[i].parent is bunker and player.units[i].alive
    return count


def seek(g: Game, u: Unit, at_random: bool) -> Unit:
    """Of the best-ranked enemies within the scan radius: the nearest, or any."""
    opponent = g.players[1 - u.owner]
    radius, too_near = u.kind.seek_px + _bonus_px(g, u, u.kind.air), u.kind.ground.min_range_px
    best, best_rank, least, ties = g.nobody, _WORST, 0, 0
    worth_px = radius + _LARGEST_BOXES_PX  # no unit further off than this can be the choice
    for i in range(opponent.unit_count):
        other = opponent.units[i]
        if not is_near(other, u.x, u.y, worth_px) or not can_attack(u, other):
            continue
        distance = gap(u, other)
        if distance > radius or (too_near and distance <= too_near) or not sees(g, u.owner, other):
            continue
        rank = _rank(g, u, other)
        if rank <= best_rank:
            ties = 1 if rank < best_rank else ties + 1
            distance = length(other.x - u.x, other.y - u.y)
            if ties == 1 or (roll(g, ties) == 0 if at_random else distance < least):
                best, best_rank, least = other, rank, distance
            if rank == 0 and not at_random:
                worth_px = least
    return best


def _rank_here(g: Game, u: Unit, target: Unit) -> int:
    if not can_attack(u, target):
        return _WORST
    rank = _rank(g, u, target)
    return rank if rank or is_in_reach(g, u, target) else 1


def reconsider(g: Game, u: Unit) -> None:
    """A unit that chose its own target keeps it, unless an attacker or the scan offers a better one."""
    rank = _rank_here(g, u, u.target)
    if rank == 0:
        return
    if rank == _WORST:
        u.target = g.nobody
    attacker_rank = _rank_here(g, u, u.attacker)
    if attacker_rank < rank:
        u.target, rank = u.attacker, attacker_rank
    if rank:
        found = seek(g, u, False)
        if found.alive and _rank(g, u, found) < rank:
            u.target = found
