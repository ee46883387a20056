"""The jobs of the main army and its reinforcements: to wait at a post, to attack, or to open a closed way."""

import math
from dataclasses import dataclass

import numpy as np

from broodcase.bot.army.engagement import Engagement, contact_of, middle_of
from broodcase.bot.army.overseas import can_walk
from broodcase.bot.army.routes import landmark, walks_px
from broodcase.bot.army.shelter import sheltered
from broodcase.bot.army.squad import Activity, Directive, Formation, Job, Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.game import commands
from broodcase.game.geometry import distances
from broodcase.game.map import Point
from broodcase.game.tables import UNITS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance


@dataclass(frozen=True, kw_only=True)
class ArmyJob(Job):
    """A job that takes every fighting unit that it can get."""

    name: str = "main army"
    priority: int = Priority.MAIN_ARMY
    flyers_only: bool = False  # take only the armed flyers
    island: Point | None = None  # take only the units that can walk to this place

    def recruit(self, board: Blackboard, squad: Squad, candidates: Units) -> Units:
        army = candidates.army
        if self.flyers_only:
            army = army[UNITS.is_flyer[army.type] & UNITS.can_attack[army.type]]
        if self.island:
            army = army[can_walk(board.terrain, army, self.island)]
        return army[army.transport < 0]


@dataclass(frozen=True, kw_only=True)
class Guard(ArmyJob):
    """Wait at `post`, and fight only near it. A post outside the enemy's base contains the enemy.

    With a point that it is `facing`, the squad waits in an arc.
    """

    post: Point
    fallback: Point
    facing: Point | None = None
    sallies: bool = False  # it is strong enough to follow an enemy twice as far

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        tuning = board.tuning.squads
        formation = Formation.ARC if len(units) >= tuning.arc_from_units else Formation.CLUSTER
        waiting = Directive(Activity.WAITING, Stance.HOLD, self.post, formation, self.facing)
        if (contact := contact_of(board, units)) is None:
            return waiting
        directive = contact.directive(squad, self.fallback)
        if directive.activity == Activity.CORNERED:
            return directive
        if directive.stance != Stance.ENGAGE and math.dist(contact.centre, self.post) > tuning.stray_px:
            return directive._replace(stance=Stance.RETREAT, goal=self.post)  # stragglers join the rest
        if directive.stance == Stance.RETREAT or self._must_fight(board, squad, contact):
            return sheltered(board, contact, directive)
        return waiting._replace(
            activity=Activity.FIGHTING,
            fights=not contact.has_guns,
            odds=directive.odds,
            reason="It waits for the enemy to come to its post.",
        )

    def _must_fight(self, board: Blackboard, squad: Squad, contact: Engagement) -> bool:
        """Whether the enemy has come to the post or harms it. A fight that has begun goes on further out."""
        tuning = board.tuning.squads
        leash_px = tuning.leash_px + tuning.follow_px * (squad.stance == Stance.ENGAGE)
        if self.sallies:
            leash_px *= 2
        return contact.enemy.distance_to(*self.post).min() <= leash_px or contact.is_harming(self.post)


@dataclass(frozen=True, kw_only=True)
class Attack(ArmyJob):
    """Go for `target` as one body, and retreat to `fallback` from a fight that the cases would not take."""

    target: Point
    fallback: Point
    at_all_costs: bool = False  # do not retreat while most of the army is at the front
    takes_all: bool = False  # take distant units too, as the last squad of reinforcements must
    joins: str = ""  # the name of a squad to reinforce
    waits: bool = True  # halt now and then for the units behind, since a column is beaten one at a time

    def recruit(self, board: Blackboard, squad: Squad, candidates: Units) -> Units:
        """Members stay unless they fall far behind, and units that come near join."""
        army, tuning = super().recruit(board, squad, candidates), board.tuning.squads
        if self.takes_all or not len(army):
            return army
        to_go_px, is_member = walks_px(board.terrain, army, self.target), army.has_id(squad.ids)
        if not is_member.any():
            return army.within(tuning.join_px, *army[to_go_px.argmin(axis=0, keepdims=True)].centre())
        away_px = army.distance_to(*middle_of(army[is_member]))
        is_ahead = to_go_px <= to_go_px[away_px.argmin()]
        return army[(away_px < tuning.join_px) | (is_member & (is_ahead | (away_px < tuning.stray_px)))]

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        if contact := contact_of(board, units):
            if self.at_all_costs and _is_most_of_the_army(board, contact.front):
                return contact.charge()
            directive = contact.directive(squad, self.fallback)
            if directive.stance != Stance.ENGAGE:
                return directive
            if len(contact.in_sight):  # it chases nobody into the fog
                is_skirmish = (directive.odds or 0) > board.tuning.squads.skirmish_odds
                return (None if is_skirmish else self._closing_up(board, squad, units, contact)) or directive
        if self.waits and (halt := self._halt(board, squad, units)):
            return Directive(Activity.REGROUPING, Stance.HOLD, halt)
        return self._in_line(board, squad, units) or Directive(
            Activity.ADVANCING, Stance.ENGAGE, self._goal(board)
        )

    def _goal(self, board: Blackboard) -> Point:
        """Reinforcements make for the squad that they join, or they would pass it and fight alone."""
        ahead, mine = self.joins and board.squad(self.joins), board.frame.mine
        members = mine[mine.has_id(ahead.ids if ahead else ())]
        return middle_of(members) if len(members) else self.target

    def _closing_up(
        self, board: Blackboard, squad: Squad, units: Units, contact: Engagement
    ) -> Directive | None:
        """A column forms a line out of the enemy's range, unless the fight has begun or is easy."""
        tuning, seen = board.tuning.squads, contact.in_sight
        if not self.waits or len(units) < tuning.line_from_units:
            return None
        gaps_px = distances(units, seen).min(axis=1)
        is_up = gaps_px < gaps_px.min() + tuning.formed_px + tuning.depth_px * len(units)
        if is_up.mean() >= tuning.formed_share or (units.ground_cooldown > 0).mean() > tuning.firing_share:
            return None
        lasted_frames = board.frame.number - squad.since_frame
        if squad.activity == Activity.REGROUPING and lasted_frames >= tuning.halt_frames:
            return None
        if squad.activity == Activity.FIGHTING and lasted_frames < tuning.commit_frames:
            return None
        if board.overall_odds(units[is_up]) > tuning.easy_odds:
            return None
        nearest = seen.nearest_to(*units[gaps_px.argmin(axis=0, keepdims=True)].centre()).centre()
        post = board.terrain.waypoint(nearest, landmark(board.terrain, self.fallback), tuning.form_up_px)
        reason = "It forms a line before it attacks."
        return Directive(Activity.REGROUPING, Stance.RETREAT, post, Formation.LINE, nearest, reason=reason)

    def _in_line(self, board: Blackboard, squad: Squad, units: Units) -> Directive | None:
        """The army goes abreast, at the pace of its middle, so that all begin to fight at once."""
        tuning, terrain = board.tuning.squads, board.terrain
        if not self.waits or len(units) < tuning.line_from_units:
            return None
        middle = units[walks_px(terrain, units, self.target).argsort()[len(units) // 2 :][:1]].centre()
        if math.dist(middle, self.target) < tuning.join_px:
            return None
        goal = landmark(terrain, self.target)
        front = terrain.waypoint(middle, goal, tuning.stride_px + int(tuning.depth_px * len(units)))
        if front == squad.goal:  # it has stuck, perhaps at a building, and must file past
            return None
        facing = terrain.waypoint(front, goal, tuning.arc_radius_px)
        reason = "It advances in a line, to meet the enemy with all its fire."
        return Directive(Activity.ADVANCING, Stance.ENGAGE, front, Formation.LINE, facing, reason=reason)

    def _halt(self, board: Blackboard, squad: Squad, units: Units) -> Point | None:
        """Where the foremost units wait for the others, if they should."""
        tuning = board.tuning.squads
        lasted_frames = board.frame.number - squad.since_frame
        is_halted = squad.activity == Activity.REGROUPING
        if is_halted and lasted_frames >= tuning.halt_frames:
            return None
        if squad.activity == Activity.ADVANCING and lasted_frames < tuning.march_frames:
            return None
        foremost = units[walks_px(board.terrain, units, self.target).argmin(axis=0, keepdims=True)].centre()
        vanguard = units.within(tuning.join_px, *foremost).centre()
        behind_px = board.frame.mine.army.distance_to(*vanguard)
        following = np.count_nonzero(behind_px < tuning.wait_for_px)
        close = np.count_nonzero(behind_px < tuning.close_px * (2 + math.sqrt(following)))
        if close >= tuning.close_share * following or math.dist(vanguard, self.target) < tuning.join_px:
            return None
        return squad.goal if is_halted else vanguard


def _is_most_of_the_army(board: Blackboard, front: Units) -> bool:
    """Counting those that are close behind it."""
    army, tuning = board.frame.mine.army, board.tuning.squads
    return len(army.within(tuning.stray_px, *front.centre())) >= tuning.charge_share * len(army)


@dataclass(frozen=True, kw_only=True)
class BreakThrough(ArmyJob):
    """Destroy the neutral building `wall`, which stands at `place` and closes the way."""

    wall: int
    place: Point

    def direct(self, board: Blackboard, squad: Squad, units: Units) -> Directive:
        attackers = units.id.tolist() if self.wall in board.frame.neutral.id else []
        attacks = tuple(commands.attack(unit, self.wall) for unit in attackers)
        return Directive(Activity.ADVANCING, Stance.ENGAGE, self.place, commands=attacks)
