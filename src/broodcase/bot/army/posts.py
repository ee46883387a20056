"""The places that matter to an army: where to stand, where to fall back to, and what to go for."""

import math

import numpy as np

from broodcase.bot.army.routes import area_at
from broodcase.bot.blackboard import Blackboard
from broodcase.game.geometry import distances
from broodcase.game.ids import UnitType
from broodcase.game.map import Point
from broodcase.game.tables import IS_DEFENCE, NO_WEAPON, UNITS, type_mask
from broodcase.game.terrain import Base, Choke
from broodcase.game.threats import GROUND, THREATS
from broodcase.game.units import Units

# The static defence that stops an army on the ground, or may come to.
HOLDS_GROUND = IS_DEFENCE & ~type_mask(UnitType.Terran_Missile_Turret, UnitType.Zerg_Spore_Colony)
_COLONIES = UnitType.Zerg_Sunken_Colony, UnitType.Zerg_Spore_Colony
_WORKERS_AT_A_LINE = 4  # a mineral line with fewer is not worth a defence
_AT_BASE_PX = 640  # static defence or a choke that is this near to a depot is that base's


def mineral_line(board: Blackboard, base: Base) -> Point:
    """Halfway between a base's depot and its resources, where the workers are."""
    depot = base.centre
    resources = board.intel.resources.within(board.tuning.economy.base_px, *depot)
    far_side = resources.centre() if len(resources) else depot
    return Point((depot.x + far_side.x) // 2, (depot.y + far_side.y) // 2)


def in_mineral_lines(board: Blackboard, units: Units) -> Units:
    """Those of the units that are near enough to one of the player's mineral lines to cover it."""
    is_near = np.zeros(len(units), np.bool_)
    for base in board.intel.bases if len(units) else ():
        is_near |= units.distance_to(*mineral_line(board, base)) <= board.tuning.placement.line_px
    return units[is_near]


def line_defences(board: Blackboard, defence: int) -> list[tuple[Base, int]]:
    """Each working base, with how many buildings of this type cover its mineral line; the barest first.

    Those that are ordered count, and so does a creep colony for what it can become.
    """
    mine, line_px = board.frame.mine, board.tuning.placement.line_px
    is_alike = type_mask(defence, *([UnitType.Zerg_Creep_Colony] if defence in _COLONIES else []))
    if defence == UnitType.Zerg_Creep_Colony:
        has_spores = len(mine.of_type(UnitType.Zerg_Spore_Colony)) > 0
        is_alike[UnitType.Zerg_Spore_Colony if has_spores else UnitType.Zerg_Sunken_Colony] = True
    places = [*mine.where_type(is_alike).values("x", "y")]
    places += [site.centre for site in board.construction.sites if is_alike[site.item.type]]
    workers, counts = mine.workers, []
    for base in board.intel.bases:
        line = mineral_line(board, base)
        if len(workers.within(line_px, *line)) >= _WORKERS_AT_A_LINE:
            counts.append((base, sum(math.dist(place, line) <= line_px for place in places)))
    return sorted(counts, key=lambda counted: counted[1])


def front_base(board: Blackboard, plans_to_expand: bool = False) -> Base | None:
    """The base that an enemy on foot comes to first: the natural once it is held, and until then the main.

    The natural is held when it has a depot or static defence, or one is ordered for it.
    """
    intel = board.intel
    if intel.home is None or (natural := board.terrain.natural_of(intel.home)) is None:
        return intel.bases[0] if intel.bases else intel.home
    if plans_to_expand or natural in intel.bases:
        return natural
    places = [*board.frame.mine.where_type(HOLDS_GROUND).values("x", "y")]
    places += [
        s.centre for s in board.construction.sites if s.tile == natural.tile or HOLDS_GROUND[s.item.type]
    ]
    if any(area_at(board.terrain, Point(*place)) == natural.area != intel.home.area for place in places):
        return natural
    return intel.bases[0] if intel.bases else intel.home


def way_in(board: Blackboard, base: Base) -> Choke | None:
    """The choke by which an enemy on foot enters a base; None for an expansion that lies in the open."""
    if not board.intel.enemy_starts:
        return None
    natural = board.terrain.natural_of(base) if base.is_start else None
    chokes = board.terrain.chokes_between(base.centre, (natural or board.intel.enemy_starts[0]).centre)
    is_its_own = chokes and (base.is_start or math.dist(chokes[0].centre, base.centre) < _AT_BASE_PX)
    return chokes[0] if is_its_own else None


def inside_choke(board: Blackboard, base: Base) -> Point | None:
    """Where to stand to hold a base's way in."""
    choke = way_in(board, base)
    return choke and board.terrain.waypoint(choke.centre, base.centre, board.tuning.tactics.post_px)


def refuge(board: Blackboard) -> Point:
    """The last place to fall back to: the thickest of the static defence, or else the workers at home."""
    mine, bases = board.frame.mine, board.intel.bases
    if not bases:
        return mine.centre()
    defences = mine[HOLDS_GROUND[mine.type] & mine.is_completed]
    if len(defences):
        front = front_base(board) or bases[0]
        at_front = defences.distance_to(*front.centre) < _AT_BASE_PX
        at_home = defences.distance_to(*bases[0].centre) < 2 * _AT_BASE_PX
        defences = defences[at_front if at_front.any() else at_home]
    if len(defences):
        return board.terrain.nearest_passable(defences.nearest_to(*defences.centre()).centre())
    return mineral_line(board, bases[0])


def rally_point(board: Blackboard, at_natural: bool) -> Point:
    """Just inside the main's choke; or before the natural, if asked or if that is held."""
    intel = board.intel
    if not intel.bases or not intel.enemy_starts or (front := front_base(board, at_natural)) is None:
        return refuge(board)
    if front == intel.home and (post := inside_choke(board, front)):
        return post
    return board.terrain.waypoint(front.centre, intel.enemy_starts[0].centre, board.tuning.tactics.post_px)


def approach_to(board: Blackboard, post: Point) -> Point | None:
    """The point by which an enemy from its start would come to `post`."""
    if not board.intel.enemy_starts:
        return None
    return board.terrain.waypoint(post, board.intel.enemy_starts[0].centre, board.tuning.squads.arc_radius_px)


def containment_point(board: Blackboard) -> Point | None:
    """The last point on the way to the enemy's start that is clear of its buildings and their range."""
    intel = board.intel
    if intel.home is None or intel.enemy_start is None:
        return None
    enemy = intel.enemy[intel.located & ~UNITS.can_move[intel.enemy.type]]
    way = board.terrain.path(intel.home.centre, intel.enemy_start.centre)
    if not way or not len(enemy):
        return None
    reach_px = np.maximum(THREATS.range_px[enemy.type, GROUND], UNITS.sight_px[enemy.type])
    xs, ys = np.array(way, np.int32).T[:, :, None]
    is_exposed = np.hypot(xs - enemy.x, ys - enemy.y) < reach_px + board.tuning.tactics.contain_margin_px
    clear_steps = int(is_exposed.any(axis=1).argmax())
    return way[clear_steps - 1] if clear_steps else None


def raid_point(board: Blackboard, here: Point) -> Point:
    """The best of `raid_points`; with none, `here`."""
    return next(iter(raid_points(board, here)), here)


def raid_points(board: Blackboard, here: Point) -> list[Point]:
    """The enemy's mineral lines, the nearest first. Those that are guarded or just seen empty come last."""
    intel, tuning = board.intel, board.tuning.raids

    def drawbacks(line: Point) -> tuple[bool, bool, float]:
        is_guarded = len(intel.threats.within(tuning.guarded_px, *line)) >= tuning.guards
        return is_guarded, intel.tile_seen_frame[line.tile] > intel.fresh_since_frame, math.dist(line, here)

    lines = [mineral_line(board, base) for base in intel.enemy_bases or intel.enemy_starts]
    return sorted(lines, key=drawbacks)


def intruders(board: Blackboard) -> Units:
    """The enemies in sight by the player's buildings, and enemy buildings there, but not a mere scout."""
    enemy = board.frame.enemy
    if not len(enemy) or not len(buildings := board.frame.mine.buildings):
        return enemy[:0]
    at_work = ~enemy.is_moving | (enemy.ground_cooldown > 0)
    harmful = np.where(
        UNITS.is_worker[enemy.type], at_work, UNITS.can_attack[enemy.type] | UNITS.is_building[enemy.type]
    )
    enemy = enemy[harmful & enemy.is_detected & ~enemy.is_lifted]
    return enemy[distances(enemy, buildings).min(axis=1) < board.tuning.defence.territory_px]


def attack_target(board: Blackboard, army: Units) -> Point | None:
    """The nearest known enemy building that the army can get at, or a start that is still unexplored.

    A base other than the main and the natural counts as nearer than it is. The enemy's army waits behind a
    choke, and has to come into the open to save it. A building far from any depot counts as further off.
    """
    intel, here = board.intel, army.centre()
    buildings = intel.enemy[intel.located].buildings
    if not (UNITS.air_weapon[army.type] != NO_WEAPON).any():
        buildings = buildings[~buildings.is_lifted]
    flying = bool(UNITS.is_flyer[army.type].all())
    origin = intel.home.centre if intel.home else here
    costs_px = buildings.distance_to(*here) + board.tuning.search.lifted_px * buildings.is_lifted
    if (start := intel.enemy_start) and costs_px.min(initial=np.inf) > board.tuning.squads.contact_px:
        depots, outpost_px = buildings.where_type(UNITS.is_depot), board.tuning.tactics.outpost_px
        to_depot_px = distances(buildings, depots).min(axis=1, initial=np.inf)
        costs_px += board.tuning.tactics.stray_building_px * (to_depot_px > 2 * _AT_BASE_PX)
        strongholds = start, board.terrain.natural_of(start)
        for base in (base for base in intel.enemy_bases if base not in strongholds):
            is_there = buildings.distance_to(*base.centre) < _AT_BASE_PX / 2
            costs_px -= outpost_px * (is_there & (to_depot_px < _AT_BASE_PX))
    for x, y, lifted in buildings[costs_px.argsort()].values("x", "y", "is_lifted"):
        if flying or lifted or board.terrain.connected(origin, Point(x, y)):
            return Point(x, y)
    unexplored = (s.centre for s in intel.enemy_starts if not board.frame.explored[s.centre.tile])
    return next(unexplored, None)
