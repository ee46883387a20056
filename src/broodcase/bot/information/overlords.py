"""Puts idle overlords to use as scouts and detectors, and keeps them away from what can shoot them."""

import math

from broodcase.bot.army import posts
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.bot.manager import ONLY_ON_NEWS, Manager
from broodcase.game import commands
from broodcase.game.geometry import distances
from broodcase.game.ids import Race, UnitType
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import UNITS, type_mask
from broodcase.game.threats import AIR, THREATS
from broodcase.game.units import Units

_HITS_AIR = THREATS.damage[:, AIR] > 0
# What walks or flies and can shoot an overlord, and the buildings that bring the first of those.
_ENDS_SCOUTING = (_HITS_AIR & UNITS.can_move) | type_mask(
    UnitType.Terran_Barracks,
    UnitType.Protoss_Cybernetics_Core,
    UnitType.Zerg_Hydralisk_Den,
    UnitType.Zerg_Spire,
)
_THERE_PX = 2 * TILE_PX


class Overlords(Manager):
    """Orders the overlords that no job has taken.

    The first scouts until the enemy could have something that shoots it. Of the others, one hovers over each
    base, the front first, and the rest stay in the main.
    """

    period_frames = 48
    phase_frames = 18
    priority = Priority.MINING
    can_wait = True

    def start(self, board: Blackboard) -> None:
        overlords = board.frame.mine.of_type(UnitType.Zerg_Overlord)
        self._scout = int(overlords.id[0]) if len(overlords) else None
        if board.frame.match.race != Race.Zerg:
            self.period_frames, self.phase_frames = ONLY_ON_NEWS, 0

    def run(self, board: Blackboard) -> None:
        overlords = board.claims.available(board.frame.mine.of_type(UnitType.Zerg_Overlord).completed, self)
        if not len(overlords) or not board.intel.bases:
            return
        goals = self._posts(board, overlords) | _escapes(board, overlords)
        for overlord, x, y, is_idle, to_x, to_y in overlords.values(
            "id", "x", "y", "is_idle", "order_x", "order_y"
        ):
            if math.dist(goals[overlord], (x, y) if is_idle else (to_x, to_y)) > _THERE_PX:
                board.commander.give(commands.move(overlord, *goals[overlord]))

    def _posts(self, board: Blackboard, overlords: Units) -> dict[int, Point]:
        bases, places = (
            board.intel.bases,
            {unit: Point(x, y) for unit, x, y in overlords.values("id", "x", "y")},
        )
        goals = dict.fromkeys(places, bases[0].centre)
        if self._scout in places and (lookout := _lookout(board)):
            goals[self._scout] = lookout
            del places[self._scout]
        else:
            self._scout = None
        front = posts.front_base(board)
        for base in sorted(bases[1:], key=lambda base: base != front)[: max(len(places) - 1, 0)]:
            nearest = min(places, key=lambda overlord: math.dist(places[overlord], base.centre))
            goals[nearest] = base.centre
            del places[nearest]
        return goals


def _lookout(board: Blackboard) -> Point | None:
    """Where the scout should be: over the nearest start that may be the enemy's. None once that is unsafe."""
    intel, tuning = board.intel, board.tuning.scouting
    last_frame = {Race.Zerg: math.inf, Race.Protoss: tuning.overlord_frames}.get(
        intel.enemy_race, tuning.overlord_frames // 2
    )
    if board.frame.number > last_frame or (intel.types_seen & _ENDS_SCOUTING).any() or not intel.enemy_starts:
        return None
    home = intel.bases[0].centre
    return min((start.centre for start in intel.enemy_starts), key=lambda start: math.dist(start, home))


def _escapes(board: Blackboard, overlords: Units) -> dict[int, Point]:
    """For each overlord near an enemy that can shoot it: the nearest cover, or else straight away."""
    threats = board.intel.threats.where_type(_HITS_AIR)
    if not len(threats):
        return {}
    margin_px, mine = board.tuning.scouting.overlord_caution_px, board.frame.mine
    is_near = distances(overlords, threats) < THREATS.range_px[threats.type, AIR] + margin_px
    cover = mine[_HITS_AIR[mine.type] & mine.is_completed & ~UNITS.is_flyer[mine.type]]
    (width, height), escapes = board.frame.match.map.size_px, {}
    for overlord, x, y in overlords[is_near.any(axis=1)].values("id", "x", "y"):
        threat = threats.nearest_to(x, y)
        if UNITS.is_flyer[threat.type[0]] and len(cover):  # there is no outrunning a flyer
            escapes[overlord] = cover.nearest_to(x, y).centre()
        else:
            away = math.atan2(y - int(threat.y[0]), x - int(threat.x[0]))
            escapes[overlord] = Point(
                min(max(x + int(margin_px * math.cos(away)), 0), width - 1),
                min(max(y + int(margin_px * math.sin(away)), 0), height - 1),
            )
    return escapes
