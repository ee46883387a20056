"""Digs a waiting army in: tanks siege and lurkers burrow at its post, and vultures mine the way there."""

import math

from broodcase.bot.army.jobs.main_army import ArmyJob, Guard
from broodcase.bot.army.squad import Activity, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.game import commands
from broodcase.game.commands import Command
from broodcase.game.ids import CommandType, Order, Race, TechType, UnitType
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import TANKS, type_mask
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance

_DIGS_IN = type_mask(*TANKS, UnitType.Zerg_Lurker)
_TAKES_PART = _DIGS_IN | type_mask(UnitType.Terran_Vulture)
_IN_A_FIGHT = Activity.FIGHTING, Activity.CORNERED
_MINES_APART_PX = 3 * TILE_PX  # or one blast would waste the next
_LAYING_FRAMES = 240  # a vulture that has not laid its mine by then goes back to its squad
_CLEAR_OF_CHOKE_PX = 3 * TILE_PX  # a tank that sieged any nearer could shut the others in


class Entrenchment:
    """Changes micro's orders for the units of a squad that guards a post: `amend(board, orders)`.

    Abilities are chosen for the enemies in sight, so by themselves they would pack up whatever has none.
    """

    def __init__(self) -> None:
        self._held: set[int] = set()  # units that are to take no order of micro's
        self._laying: dict[int, int] = {}  # by vulture: the frame on which it was sent
        self._tried: dict[Point, int] = {}  # by a mine's place: the same
        self._next_frame = 0

    def amend(self, board: Blackboard, orders: list[Command]) -> list[Command]:
        """The orders, without those that would disturb what is dug in, and with those that dig in more."""
        if board.frame.match.race == Race.Protoss:
            return orders
        own: list[Command] = []
        if board.frame.number >= self._next_frame:
            self._next_frame = board.frame.number + board.tuning.entrenchment.period_frames
            own = self._review(board)
        return [command for command in orders if command.unit not in self._held] + own

    def _review(self, board: Blackboard) -> list[Command]:
        tuning, orders, self._held = board.tuning.entrenchment, list[Command](), set()
        if not len(able := board.frame.mine.where_type(_TAKES_PART)):
            return orders
        for squad in board.squads:
            units = able[able.has_id(squad.ids)]
            if isinstance(squad.job, Guard) and squad.activity == Activity.WAITING:
                orders += self._dig_in(board, squad, units.where_type(_DIGS_IN))
                orders += self._lay_mines(board, squad.job.post, units.of_type(UnitType.Terran_Vulture))
            elif (
                isinstance(squad.job, ArmyJob)
                and squad.activity in _IN_A_FIGHT
                and squad.stance != Stance.RETREAT
                and board.frame.number - squad.since_frame < tuning.stand_frames
            ):  # the enemy is coming, but may not be in reach yet
                is_dug_in = units.is_burrowed | (units.type == int(UnitType.Terran_Siege_Tank_Siege_Mode))
                self._held.update(units.id[is_dug_in].tolist())
        return orders

    def _dig_in(self, board: Blackboard, squad: Squad, units: Units) -> list[Command]:
        line_px = board.tuning.entrenchment.line_px * (1 + math.sqrt(len(squad.ids)) / 5)
        can_siege, orders = board.frame.player.has_researched[TechType.Tank_Siege_Mode], []
        for unit, kind, x, y, order, is_idle, is_burrowed in units.within(line_px, *squad.goal).values(
            "id", "type", "x", "y", "order", "is_idle", "is_burrowed"
        ):
            if (
                is_burrowed
                or kind == UnitType.Terran_Siege_Tank_Siege_Mode
                or order in (Order.Sieging, Order.Burrowing)
            ):
                self._held.add(unit)
            elif is_idle and kind == UnitType.Zerg_Lurker:
                self._held.add(unit)
                orders.append(commands.burrow(unit))
            elif is_idle and can_siege and not _is_in_the_way(board, Point(x, y)):
                self._held.add(unit)
                orders.append(Command(CommandType.Siege, unit))
        return orders

    def _lay_mines(self, board: Blackboard, post: Point, vultures: Units) -> list[Command]:
        """One more mine at each review, on the way by which the enemy would come to the post."""
        tuning, now = board.tuning.entrenchment, board.frame.number
        if not len(vultures) or not board.frame.player.has_researched[TechType.Spider_Mines]:
            return []
        at_work = vultures.id[vultures.order == int(Order.PlaceMine)].tolist()
        self._laying = {
            unit: f for unit, f in self._laying.items() if unit in at_work and now - f < _LAYING_FRAMES
        }
        self._tried = {place: f for place, f in self._tried.items() if now - f < 2 * _LAYING_FRAMES}
        self._held.update(self._laying)
        spare = vultures[(vultures.spider_mine_count > tuning.mines_kept) & ~vultures.has_id(self._laying)]
        if not len(spare := spare.within(tuning.minefield_px, *post)):
            return []
        mines = board.frame.mine.of_type(UnitType.Terran_Vulture_Spider_Mine)
        for place in _minefield(board, post):
            if place not in self._tried and not len(mines.within(_MINES_APART_PX / 2, *place)):
                vulture = int(spare.nearest_to(*place).id[0])
                self._laying[vulture] = self._tried[place] = now
                self._held.add(vulture)
                return [commands.cast_at(vulture, TechType.Spider_Mines, *place)]
        return []


def _minefield(board: Blackboard, post: Point) -> list[Point]:
    """Rows of three across the way to the enemy, far enough out for the blasts to spare the army."""
    if not board.intel.enemy_starts:
        return []
    terrain, tuning, enemy = board.terrain, board.tuning.entrenchment, board.intel.enemy_starts[0].centre
    if not terrain.connected(post, enemy):
        return []
    places: list[Point] = []
    for row in range(tuning.mine_rows):
        middle = terrain.waypoint(post, enemy, tuning.minefield_px + row * _MINES_APART_PX)
        onward = terrain.waypoint(middle, enemy, _MINES_APART_PX)
        across = math.atan2(onward.y - middle.y, onward.x - middle.x) + math.pi / 2
        for side_px in (0, _MINES_APART_PX, -_MINES_APART_PX):
            place = Point(
                middle.x + int(side_px * math.cos(across)), middle.y + int(side_px * math.sin(across))
            )
            if terrain.nearest_passable(place) == place:
                places.append(place)
    return places


def _is_in_the_way(board: Blackboard, place: Point) -> bool:
    """Whether a tank that sieged here could close a narrow choke."""
    return any(
        choke.width_px < 2 * _CLEAR_OF_CHOKE_PX and math.dist(choke.centre, place) < _CLEAR_OF_CHOKE_PX
        for choke in board.terrain.chokes
    )
