"""Turns a place such as "the natural" into spots on this map, and chooses one where none is said."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from broodcase.bot.army import posts
from broodcase.bot.army.routes import area_at
from broodcase.bot.blackboard import Blackboard, Request
from broodcase.bot.information.dangers import air_raiders_are_known, is_overrun
from broodcase.game.clock import LAST_FRAME
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import Item
from broodcase.game.map import TILE_PX, Point
from broodcase.game.places import Where
from broodcase.game.tables import IS_DEFENCE, UNITS
from broodcase.game.terrain import Base

_AT_BASE_PX = 12 * TILE_PX  # a building this near to a depot counts as that base's
_TOGETHER_PX = 6 * TILE_PX  # new static defence joins what stands this near to its spot
_WALL_PX = 8 * TILE_PX  # from the choke to the furthest building of its wall
_PROXY_PX = 12 * TILE_PX  # from a proxy's spot to its furthest building


class Spot(NamedTuple):
    """Where to look for a site: in one area, as near to `anchor` as may be, and within `radius_px` of it."""

    anchor: Point
    area: int
    radius_px: int
    rear: Point | None = None  # a pylon that is needed here stands towards this
    outside: Point | None = None  # on the way out: a gate to this point must stay open
    is_wall: bool = False  # the anchor is a choke, and buildings may adjoin anything
    natural: Point | None = None  # the open ground just before this natural counts as in the area too
    is_said: bool = False  # it is worth waiting for a pylon here, rather than trying the next spot
    awaits_creep: bool = False  # a hatchery here will make room, so no later spot is tried


def spots_for(board: Blackboard, request: Request) -> Iterator[Spot]:
    """The spots to try in turn: those of the place that is said, and then those that serve if it is full.

    A spot outside the main is passed over while the enemy holds it, unless static defence stands there.
    """
    home, defences = board.intel.home, board.frame.mine.where_type(posts.HOLDS_GROUND).completed
    for spot in _spots_for(board, request):
        is_home = home is None or spot.area == home.area
        is_held = is_home or len(defences.within(_AT_BASE_PX, *spot.anchor))
        if is_held or not is_overrun(board, spot.rear or spot.anchor, _AT_BASE_PX):
            yield spot


def _spots_for(board: Blackboard, request: Request) -> Iterator[Spot]:
    item, source, where = request
    if where == Where.MINERAL_LINE and source == "rule":
        # The rule asks until every line is covered, so a defence in any other place would be wasted.
        yield from _said(board, item, where)[:1]
        return
    yield from _said(board, item, where)
    if IS_DEFENCE[item.type]:
        yield from _for_defence(board, item)
    bases = list(board.intel.bases) or ([board.intel.home] if board.intel.home else [])
    if item.type == UnitType.Protoss_Pylon:  # every base gets one, so that it can have cannons
        pylons = board.frame.mine.of_type(item.type)
        bases.sort(key=lambda base: len(pylons.within(_AT_BASE_PX, *base.centre)) > 0)
    yield from (_anywhere_at(board, base) for base in bases)


def _said(board: Blackboard, item: Item, where: Where) -> list[Spot]:
    home, is_defence = board.intel.home, IS_DEFENCE[item.type]
    if home is None or not where:
        return []
    natural = board.terrain.natural_of(home)
    if where == Where.MAIN:
        spots = [_front_of(board, item, home) if is_defence else _anywhere_at(board, home)]
    elif where == Where.NATURAL and natural and natural not in board.intel.enemy_bases:
        spots = _at_natural(board, item, natural, patience_frames=LAST_FRAME)
    elif where == Where.WALL:
        spots = _at_wall(board, item, home)
    elif where == Where.MINERAL_LINE:
        spots = [_in_mineral_line(board, base) for base, _ in posts.line_defences(board, item.type)]
    elif where == Where.PROXY:
        spots = _near_the_enemy(board, item, home)
    else:
        spots = []
    return [spot._replace(is_said=True) for spot in spots]


def _for_defence(board: Blackboard, item: Item) -> Iterator[Spot]:
    """Static defence stands together at the front. Against flyers, each mineral line first gets one."""
    if (front := posts.front_base(board)) is None:
        return
    if item.type == UnitType.Terran_Missile_Turret:
        is_for_lines = air_raiders_are_known(board) or len(board.frame.mine.of_type(item.type)) > 0
    else:
        is_for_lines = item.type == UnitType.Protoss_Photon_Cannon and air_raiders_are_known(board)
    if is_for_lines:
        for base, count in posts.line_defences(board, item.type):
            if not count or item.type == UnitType.Terran_Missile_Turret:
                yield _in_mineral_line(board, base)
    if front != board.intel.home:
        yield from _at_natural(board, item, front, board.tuning.placement.creep_wait_frames)
    yield from (_front_of(board, item, base) for base in board.intel.bases)


def _anywhere_at(board: Blackboard, base: Base) -> Spot:
    anchor = base.centre if base == board.intel.home else _towards_the_enemy(board, base)
    outside = None if base == board.intel.home else _way_out(board, anchor)
    return Spot(anchor, base.area, board.tuning.placement.reach_tiles * TILE_PX, outside=outside)


def _front_of(board: Blackboard, item: Item, base: Base) -> Spot:
    """Between the depot and the way in. In the main it is by the depot, since raiders run past the rest."""
    anchor = base.centre if base == board.intel.home else _towards_the_enemy(board, base)
    if item.type == UnitType.Terran_Bunker and base == board.intel.home and not _may_meet_zerglings(board):
        anchor = posts.inside_choke(board, base) or anchor
    if IS_DEFENCE[item.type]:
        others = board.frame.mine.where_type(posts.HOLDS_GROUND).within(_TOGETHER_PX, *anchor)
        anchor = others.centre() if len(others) else anchor
    return Spot(
        anchor, base.area, board.tuning.placement.front_radius_px, base.centre, _way_out(board, anchor)
    )


def _at_natural(board: Blackboard, item: Item, natural: Base, patience_frames: int) -> list[Spot]:
    """At its front; if that is cramped, beside its choke; or else anywhere there."""
    wait_frames = _frames_to_depot(board, natural)
    is_soon = wait_frames is not None and wait_frames < patience_frames
    last_resort = Spot(natural.centre, natural.area, _AT_BASE_PX, natural.centre, awaits_creep=is_soon)
    front = _front_of(board, item, natural)._replace(natural=natural.centre)
    return [front, *_across_choke(board, natural), last_resort]


def _across_choke(board: Blackboard, base: Base) -> list[Spot]:
    if (choke := posts.way_in(board, base)) is None:
        return []
    beyond = (board.terrain.natural_of(base) if base.is_start else None) or board.intel.enemy_starts[0]
    outside = board.terrain.waypoint(choke.centre, beyond.centre, 4 * TILE_PX)
    return [Spot(choke.centre, base.area, _WALL_PX, base.centre, outside, is_wall=True)]


def _in_mineral_line(board: Blackboard, base: Base) -> Spot:
    radius_px = board.tuning.placement.line_px
    return Spot(posts.mineral_line(board, base), base.area, radius_px, base.centre)


def _at_wall(board: Blackboard, item: Item, home: Base) -> list[Spot]:
    """Terran walls the main until it has expanded; the others wall the natural. What shoots stands behind."""
    base = posts.front_base(board, plans_to_expand=item.race != Race.Terran) or home
    behind = [_front_of(board, item, base)] if base == home else _at_natural(board, item, base, LAST_FRAME)
    if item.type == UnitType.Protoss_Pylon or (IS_DEFENCE[item.type] and item.type != UnitType.Terran_Bunker):
        anchor = posts.inside_choke(board, base) or behind[0].anchor
        return [behind[0]._replace(anchor=anchor, outside=_way_out(board, anchor)), *behind]
    return _across_choke(board, base) + behind


def _near_the_enemy(board: Blackboard, item: Item, home: Base) -> list[Spot]:
    """On the way to the enemy, out of its sight; while its start is unknown, halfway to the nearest."""
    intel, terrain = board.intel, board.terrain
    if not intel.enemy_starts or not terrain.connected(home.centre, start := intel.enemy_starts[0].centre):
        return []
    short_px = int(terrain.ground_distance(start, home.centre)) // 2
    if intel.enemy_start:
        natural = terrain.natural_of(intel.enemy_start) or intel.enemy_start
        start = natural.centre
        short_px = min(board.tuning.placement.proxy_px, int(terrain.ground_distance(start, home.centre)) // 2)
        short_px = board.tuning.placement.front_px if IS_DEFENCE[item.type] else short_px
    anchors = (terrain.waypoint(start, home.centre, short_px + step * _PROXY_PX) for step in range(3))
    return [Spot(anchor, area_at(terrain, anchor), _PROXY_PX, anchor) for anchor in anchors]


def _towards_the_enemy(board: Blackboard, base: Base) -> Point:
    if not board.intel.enemy_starts:
        return base.centre
    enemy = board.intel.enemy_starts[0].centre
    ahead = board.terrain.waypoint(base.centre, enemy, board.tuning.placement.front_px)
    return ahead if math.dist(ahead, base.centre) < _AT_BASE_PX else base.centre  # or there is no way


def _way_out(board: Blackboard, anchor: Point) -> Point | None:
    """A point on the way to the enemy, at the rim of a spot at the front."""
    starts, rim_px = board.intel.enemy_starts, board.tuning.placement.front_radius_px
    point = board.terrain.waypoint(anchor, starts[0].centre, rim_px) if starts else None
    return point if point and math.dist(point, anchor) <= rim_px + 2 * TILE_PX else None


def _frames_to_depot(board: Blackboard, base: Base) -> int | None:
    """How long until this base's depot is done: 0 if it is, and None if none is ordered."""
    for site in board.construction.sites:
        if site.tile == base.tile:
            return site.item.frames
    depots = board.frame.mine.where_type(UNITS.is_depot).within(TILE_PX, *base.centre)
    return int(depots.remaining_build_frames[0]) if len(depots) else None


def _may_meet_zerglings(board: Blackboard) -> bool:
    return board.intel.enemy_race not in (Race.Terran, Race.Protoss)
