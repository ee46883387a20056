"""What a unit can attack, and what it chooses to."""

from broodcase.engine.rules.geometry import gap, is_near, length, roll, turn_between
from broodcase.engine.rules.state import FOREVER, ONE, Game, Unit
from broodcase.engine.rules.steering import halting_distance_fine
from broodcase.engine.rules.type_data import Flight, Weapon
from broodcase.engine.rules.vision import sees
from broodcase.game.ids import Order, UnitType

_BUNKER_BONUS_PX = 64
_LARGEST_BOXES_PX = 112  # the most by which two centres are further apart than their boxes
_BEST_FOR_A_TURRET, _WORST = 2, 9  # ranks
_INFESTABLE_PERCENT = 50
_MOST_CANDIDATES, _FAR_SCAN_PX = 16, 256


def weapon_for(u: Unit, target: Unit) -> Weapon:
    return u.kind.air if target.flying else u.kind.ground


def is_targetable(u: Unit, target: Unit) -> bool:
    """By any weapon or spell of this unit's."""
    if not target.alive or target.hidden or target.invincible:
        return False
    return target.detected or target.owner == u.owner


def can_attack(u: Unit, target: Unit) -> bool:
    return is_targetable(u, target) and weapon_for(u, target).damage != 0 and not u.disarmed


def is_affected(weapon: Weapon, u: Unit) -> bool:
    """Whether the unit is of a kind that this splash or spell works on, and is where it can reach."""
    if not u.alive or u.hidden or u.invincible:
        return False
    return (weapon.hits_air if u.flying else weapon.hits_ground) and weapon.affects[u.kind.id] != 0


def can_be_infested(u: Unit) -> bool:
    is_command_center = u.alive and u.completed and u.kind.id == UnitType.Terran_Command_Center
    return is_command_center and u.hp * 100 < _INFESTABLE_PERCENT * u.kind.max_hp * ONE


def is_webbed(g: Game, u: Unit) -> bool:
    return g.frame < (u.parent.webbed_frame if u.hidden else u.webbed_frame)


def _bonus_px(g: Game, u: Unit, weapon: Weapon) -> int:
    upgraded = g.players[u.owner].upgrade_level[weapon.range_upgrade]
    return upgraded * weapon.range_bonus_px + u.hidden * _BUNKER_BONUS_PX


def range_px(g: Game, u: Unit, weapon: Weapon) -> int:
    return weapon.range_px + _bonus_px(g, u, weapon)


def closing_px(u: Unit, target: Unit) -> int:
    """How much nearer the unit would get while it stopped."""
    if u.moving and not (target.moving and abs(turn_between(u.course, target.course)) <= 32):
        return halting_distance_fine(u) >> 8
    return 0


def is_in_reach(g: Game, u: Unit, target: Unit) -> bool:
    """In sight and in range, or soon to be, given the distance that the unit needs to stop."""
    weapon, distance = weapon_for(u, target), gap(u, target)
    reach = range_px(g, u, weapon) + closing_px(u, target)
    is_too_near = weapon.min_range_px != 0 and distance <= weapon.min_range_px
    return distance <= reach and not is_too_near and sees(g, u.owner, target)


def _rank(g: Game, victim: Unit, target: Unit) -> int:
    """0 for what can hit the victim, and more for what matters less.

    The victim is the unit that is choosing. For a turret it is nobody, since nothing can hit a turret.
    """
    k = target.kind
    if k.is_worker:
        return 2
    if can_attack(target, victim):
        return int(g.frame < target.webbed_frame or not target.completed)
    if k.is_egg or k.id == UnitType.Zerg_Larva:
        return 5
    if k.id == UnitType.Terran_Bunker and target.space_used:
        return 1 if victim.alive else 3
    is_armed = k.is_armed and (target.burrowed or not k.fires_burrowed)
    return (2 if is_armed else 3 if k.is_mobile else 4) + (not target.completed)


def seek(g: Game, u: Unit, at_random: bool) -> Unit:
    """Of the best-ranked enemies within the scan radius: the nearest, or any."""
    return _seek(g, u, u, at_random)


def seek_for_turret(g: Game, u: Unit) -> Unit:
    return _seek(g, u, g.nobody, False)


def _seek(g: Game, u: Unit, victim: Unit, at_random: bool) -> Unit:
    """The game weighs only the 16 westernmost of a rank. That is followed only where more than 16 are
    likely: for flyers, and for a unit that scans far.
    """
    if u.concealed and u.kind.id == UnitType.Terran_Ghost and u.order != Order.HoldPosition:
        return g.nobody  # it would give itself away
    best = _best_candidate(g, u, victim, at_random, FOREVER)
    may_be_crowded = best.flying or (best.alive and u.kind.seek_px >= _FAR_SCAN_PX)
    if may_be_crowded and g.players[best.owner].unit_count > _MOST_CANDIDATES:
        east_limit = _edge_of_last_candidate(g, u, victim, _rank(g, victim, best))
        if best.x - best.kind.left > east_limit:
            return _best_candidate(g, u, victim, at_random, east_limit)
    return best


def seek_infestable(g: Game, queen: Unit) -> Unit:
    """The nearest command center within her scan radius that she can infest."""
    opponent, best, least = g.players[1 - queen.owner], g.nobody, queen.kind.seek_px + 1
    for i in range(opponent.unit_count):
        u = opponent.units[i]
        if can_be_infested(u) and gap(queen, u) < least and sees(g, queen.owner, u):
            best, least = u, gap(queen, u)
    return best


def _scan_px(g: Game, u: Unit) -> int:
    return u.kind.seek_px + _bonus_px(g, u, u.kind.air)


def _is_candidate(g: Game, u: Unit, other: Unit, scan_px: int) -> bool:
    if not can_attack(u, other):
        return False
    distance, too_near = gap(u, other), u.kind.ground.min_range_px
    return distance <= scan_px and not (too_near and distance <= too_near) and sees(g, u.owner, other)


def _best_candidate(g: Game, u: Unit, victim: Unit, at_random: bool, east_limit: int) -> Unit:
    opponent, scan_px = g.players[1 - u.owner], _scan_px(g, u)
    best, best_rank, least, ties = g.nobody, _WORST, 0, 0
    worth_px = scan_px + _LARGEST_BOXES_PX  # no unit further off than this can be the choice
    for i in range(opponent.unit_count):
        other = opponent.units[i]
        if not is_near(other, u.x, u.y, worth_px) or not _is_candidate(g, u, other, scan_px):
            continue
        rank = _rank(g, victim, other)
        if rank <= best_rank and other.x - other.kind.left <= east_limit:
            ties = 1 if rank < best_rank else ties + 1
            distance = length(other.x - u.x, other.y - u.y)
            if ties == 1 or (roll(g, ties) == 0 if at_random else distance < least):
                best, best_rank, least = other, rank, distance
            if rank == 0 and not at_random:
                worth_px = least
    return best


def _edge_of_last_candidate(g: Game, u: Unit, victim: Unit, rank: int) -> int:
    """The left edge of the 16th candidate of this rank from the west, or FOREVER if there are fewer."""
    opponent, scan_px, edges = g.players[1 - u.owner], _scan_px(g, u), g.ground.search.legs  # as scratch
    for place in range(_MOST_CANDIDATES):
        edges[place] = FOREVER
    for i in range(opponent.unit_count):
        other = opponent.units[i]
        if _is_candidate(g, u, other, scan_px) and _rank(g, victim, other) == rank:
            edge = other.x - other.kind.left
            for place in range(_MOST_CANDIDATES):
                edges[place], edge = min(edges[place], edge), max(edges[place], edge)
    return edges[_MOST_CANDIDATES - 1]


def _rank_here(g: Game, u: Unit, victim: Unit, target: Unit) -> int:
    """A target that is out of reach counts for less.

    A carrier or a reaver has no weapon of its own in the game, so to it every target counts as out of
    reach, and it keeps turning to the nearest.
    """
    if not can_attack(u, target):
        return _WORST
    rank = _rank(g, victim, target)
    return rank if rank or (is_in_reach(g, u, target) and u.kind.ground.flight != Flight.LAUNCH) else 1


def _better_target(g: Game, u: Unit, victim: Unit, target: Unit, attacker: Unit) -> Unit:
    """The target, unless the attacker or the scan offers one of a better rank. Nobody if there is none."""
    rank, attacker_rank = _rank_here(g, u, victim, target), _rank_here(g, u, victim, attacker)
    if attacker_rank < rank:
        target, rank = attacker, attacker_rank
    if rank > (0 if victim.alive else _BEST_FOR_A_TURRET):
        found = _seek(g, u, victim, False)
        if found.alive and _rank(g, victim, found) < rank:
            return found
    return g.nobody if rank == _WORST else target


def reconsider(g: Game, u: Unit) -> None:
    """A unit that chose its own target may change it, and then a turret that is attacking does too."""
    if _rank_here(g, u, u, u.target) == 0:
        return
    if not can_attack(u, u.attacker):
        u.attacker = g.nobody
    u.target = _better_target(g, u, u, u.target, u.attacker)
    if not u.kind.turret_turn_rate:
        u.swing_target = u.target  # a shot that has not left yet goes to the new target
    elif u.turret_attacks:
        u.turret_target = u.target


def reconsider_for_turret(g: Game, u: Unit) -> None:
    """All armed enemies and workers rank alike with it, near or far. So it turns first to an attacker."""
    u.turret_target = _better_target(g, u, g.nobody, u.turret_target, u.turret_attacker)


def launcher_of(target: Unit) -> Unit:
    """What an idle unit attacks in its place: an interceptor's carrier, or else the target itself."""
    return target.parent if target.kind.is_ammo and target.parent.alive else target
