"""Groups units into squads. A squad that has met the enemy takes its stance from the tactical case base."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from broodcase.bot.army.routes import landmark
from broodcase.bot.blackboard import Blackboard, Squad
from broodcase.game.geometry import distances
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import UNITS
from broodcase.game.threats import IS_FIGHTER, can_strike
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import TacticalCases
from broodcase.navigation.tactical_situation import describe

SQUAD_PX = 400  # from its foremost unit
_MAX_SQUADS = 5
_SUPPORT_PX = 480
_CONTACT_PX = 480
_LEASH_PX = 360  # how far from its post a squad goes after an enemy that is not fighting
_FRESH_FRAMES = 300  # how long a mobile enemy is taken to stand where it was seen
_LAST_STAND_PX = 190


class Muster:
    """One frame's view of who could fight whom."""

    def __init__(self, board: Blackboard, cases: TacticalCases, skill: Callable[[Units], float]) -> None:
        self._board, self._cases, self._skill = board, cases, skill
        intel, enemy = board.intel, board.intel.enemy
        fresh = (intel.seen_frame > board.frame.number - _FRESH_FRAMES) | ~UNITS.can_move[enemy.type]
        enemy = enemy[intel.located & fresh & (IS_FIGHTER[enemy.type] | (enemy.ground_cooldown > 0))]
        self._enemy = enemy[can_strike(enemy)] if len(enemy) else enemy
        self.in_contact = False

    def advance(self, units: Units, goal: Point, fallback: Point, at_all_costs: bool = False) -> list[Squad]:
        """Squads bound for `goal`, the foremost first."""
        squads = []
        for members in self._groups(units, goal):
            order = None if at_all_costs else self._face(members, fallback)
            squads.append(Squad(frozenset(members.id.tolist()), *(order or (Stance.ENGAGE, goal))))
        return squads

    def guard(self, units: Units, post: Point, fallback: Point) -> list[Squad]:
        """Squads that stand at `post`, fight only near it, and come to each other's aid."""
        groups = list(self._groups(units, post)) if len(self._enemy) else [units]
        orders = [self._face(members, fallback, post) for members in groups]
        support = next(
            (order for order in orders if order and order[0] == Stance.ENGAGE), (Stance.HOLD, post)
        )
        return [
            Squad(frozenset(members.id.tolist()), *(order or support))
            for members, order in zip(groups, orders, strict=True)
        ]

    @cached_property
    def _allies(self) -> Units:
        mine = self._board.frame.mine
        return mine[(IS_FIGHTER[mine.type] & mine.is_completed) | mine.has_id(self._board.militia)]

    def _face(
        self, members: Units, fallback: Point, post: Point | None = None
    ) -> tuple[Stance, Point] | None:
        """The stance and goal of a squad with enemies near."""
        if not len(self._enemy):
            return None
        enemy = self._enemy[distances(self._enemy, members).min(axis=1) < _CONTACT_PX]
        if not len(enemy):
            return None
        self.in_contact = True
        board, centre, leader = self._board, members.centre(), int(members.id[0])
        at_the_gates = enemy[enemy.is_detected & (enemy.distance_to(*fallback) < _LAST_STAND_PX)]
        if len(at_the_gates):  # there is nowhere left to go
            return Stance.ENGAGE, at_the_gates.nearest_to(*centre).centre()
        allies = self._allies.within(_SUPPORT_PX, *centre)
        previous = next((squad.stance for squad in board.squads if leader in squad.ids), Stance.HOLD)
        height = board.frame.match.map.height
        situation = describe(
            max(allies, members, key=len),
            enemy,
            height,
            previous,
            math.dist(centre, fallback),
            self._skill(members),
        )
        stance = self._cases.decide(situation)
        goal = situation.goal(stance, fallback)
        if post and stance != Stance.RETREAT and math.dist(goal, post) > _LEASH_PX:
            is_fighting = enemy[enemy.has_id(board.frame.enemy.id.tolist())].ground_cooldown.any()
            return (stance, goal) if is_fighting else (Stance.HOLD, post)
        return stance, goal

    def _groups(self, units: Units, goal: Point) -> Iterator[Units]:
        """Units that stand together, by their distance to `goal`."""
        terrain = self._board.terrain
        walk = terrain.distance_field(landmark(terrain, goal))[units.x // TILE_PX, units.y // TILE_PX]
        straight = units.distance_to(*goal)
        units = units[
            np.where(np.isfinite(walk) & (straight > SQUAD_PX), walk + SQUAD_PX, straight).argsort()
        ]
        places = units.x + 1j * units.y
        left = np.arange(len(units))
        for count in range(1, _MAX_SQUADS + 1):
            if not len(left):
                return
            together = abs(places[left] - places[left[0]]) < (SQUAD_PX if count < _MAX_SQUADS else np.inf)
            yield units[left[together]]
            left = left[~together]
