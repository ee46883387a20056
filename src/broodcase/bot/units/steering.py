"""Steers each unit that is in a fight, by the navigation case base."""

import numpy as np

from broodcase.bot.army.formations import Formations
from broodcase.bot.army.routes import next_stop
from broodcase.bot.army.squad import Squad
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.units.micro_cases import MicroCases
from broodcase.bot.units.micro_sight import KEYS, STEERABLE, Lookout
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.map import Point
from broodcase.game.threats import CAN_FIGHT, IS_FIGHTER, THREATS, can_strike
from broodcase.game.units import Units
from broodcase.navigation.familiarity import SharedSteering, known_fights
from broodcase.navigation.fighting.learning import FightLearner
from broodcase.navigation.fighting.scripts import Script, ScriptRules
from broodcase.navigation.learning import Learner
from broodcase.navigation.stance import Stance
from broodcase.navigation.steerer import Steerer
from broodcase.navigation.steerers import steerer_for


class Steering:
    """Shows the navigator the squads' units that are near an enemy, with their stance and goal."""

    def __init__(self, board: Blackboard, player: MicroCases | ScriptRules, formations: Formations) -> None:
        rng = np.random.default_rng(board.rng.bit_generator.jumped())  # type: ignore[attr-defined]
        self._cases: MicroCases | None = None
        self._learner: Learner | FightLearner | None = None
        self.navigator: Steerer
        if isinstance(player, ScriptRules):
            self.navigator = Script(player, KEYS)
        else:
            self.navigator = own = steerer_for(player.base, KEYS, rng, learning=player.learns)
            self._cases, self._learner = player, own.learner
            if player.base is not player.shipped:
                shipped = steerer_for(player.shipped, KEYS, rng)
                self.navigator = SharedSteering(own, known_fights(player.base), shipped, KEYS)
        self.steered: frozenset[int] = frozenset()
        self._lookout, self._formations = Lookout(board.frame.match), formations
        tuning = board.tuning.micro
        reach_px = THREATS.range_px.max(axis=1) + tuning.contact_margin_px
        self._contact_px = np.maximum(reach_px, tuning.contact_px)  # by the enemy's type
        self._squads: list[Squad] = []
        self._squad_of = np.full(KEYS, -1, np.intp)  # by unit id: a place in `_squads`
        self._is_briefed = False
        self._next_frame = 0

    def orders(self, board: Blackboard, has_new_directives: bool) -> list[Command]:
        """One decision for each steered unit, no more often than the cases were learned for."""
        frame, navigator, before = board.frame, self.navigator, self.steered
        if has_new_directives:
            self._enlist(board)
        if frame.number < self._next_frame or not (before or (self._squads and len(frame.enemy))):
            return []
        fighters = self._in_contact(frame.mine, frame.enemy)
        self.steered = frozenset(fighters.id.tolist())
        if not (before or self.steered):
            return []
        self._next_frame = frame.number + navigator.period_frames
        if not self._is_briefed or self.steered - before:
            self._brief(board, fighters)
        sight = self._lookout.sight(frame, fighters, board.deaths.read(self))
        navigator.observe(sight)
        if gone := before - self.steered:
            navigator.release(np.array(list(gone), np.intp), final=False)
        orders = list(navigator.act(sight).commands())
        if self._learner and self._learner.has_batch:
            self._learner.learn()
        return orders

    def keep_learning(self) -> None:
        """Save what the match has taught, if the settings ask for that."""
        if self._cases and self._learner:
            self._learner.finish()
            self._cases.keep()

    def _enlist(self, board: Blackboard) -> None:
        self._squads = [squad for squad in board.squads if squad.directive.fights]
        self._squad_of[:], self._is_briefed = -1, False
        for index, squad in enumerate(self._squads):
            self._squad_of[list(squad.ids)] = index

    def _in_contact(self, mine: Units, enemies: Units) -> Units:
        """The squads' units that are near an enemy fighter. Attack-move deals with other enemies."""
        enemies = enemies[IS_FIGHTER[enemies.type]]
        if not len(enemies):
            return mine[:0]
        enemies = enemies[can_strike(enemies)]
        units = mine[(self._squad_of[mine.id] >= 0) & STEERABLE[mine.type]]
        is_near = distances(units, enemies) <= self._contact_px[enemies.type]
        return units[(is_near & CAN_FIGHT[units.type[:, None], enemies.type]).any(axis=1)]

    def _brief(self, board: Blackboard, fighters: Units) -> None:
        """Give each fighter its squad's stance, and a goal: the squad's, or its own place in a formation."""
        self._is_briefed, squad_of = True, self._squad_of[fighters.id]
        for index in set(squad_of.tolist()):
            squad, units = self._squads[index], fighters[squad_of == index]
            goals = [squad.goal] if squad.stance == Stance.ENGAGE else self._stops(board, squad, units)
            self._lookout.assign(units.id, squad.stance, *np.transpose(goals))

    def _stops(self, board: Blackboard, squad: Squad, units: Units) -> list[Point]:
        """Without places of their own, a formation would shrink to a knot as soon as the enemy came near."""
        places = self._formations.places_of(board, squad)
        return [
            next_stop(board.terrain, Point(x, y), squad.goal, places.get(unit))
            for unit, x, y in units.values("id", "x", "y")
        ]
