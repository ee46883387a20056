"""Splits the army into squads, and sends each to gather, defend, attack or hunt.

Whether a squad that has met the enemy engages, holds or retreats is for the tactical case base to say.
"""

import math
from collections.abc import Iterator

import numpy as np

from broodcase.bot import posts
from broodcase.bot.blackboard import Blackboard, Squad
from broodcase.bot.inventory import MAX_SUPPLY
from broodcase.bot.manager import Manager
from broodcase.bot.routes import landmark
from broodcase.bot.strength import strengths
from broodcase.config.bot import TacticsConfig
from broodcase.game.arrays import Bools
from broodcase.game.geometry import distances
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import IS_DEFENCE, NO_WEAPON, UNITS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import TacticalCases, describe

_SQUAD_PX = 400  # from its foremost unit
_SUPPORT_PX = 480
_CONTACT_PX = 480
_LEASH_PX = 420  # how far from its post a squad at home goes after an enemy that harms nothing
_RECALL_PX = 1400  # attackers further than this from a small raid leave it to others
_FRESH_FRAMES = 300  # how long a mobile enemy is taken to stand where it was seen
_WAIT_FRAMES = 200
_LAST_STAND_PX = 190
_SEARCH_PARTIES = 6
_SEARCH_FRAMES = 900
_MAX_SQUADS = 8


class Tactics(Manager):
    phase_frames = 6
    can_wait = True

    def __init__(self, config: TacticsConfig) -> None:
        self._config = config
        self._cases = TacticalCases.load()
        self._attacking = False
        self._stances: dict[int, Stance] = {}
        self._waited_frames = 0
        self._searches: dict[int, tuple[Point, int]] = {}  # by party: its goal, and when it was chosen
        self._places: tuple[int, Point, Point] | None = None

    def run(self, board: Blackboard) -> None:
        army = board.frame.mine.army
        army = army[army.transport < 0]
        if not len(army):
            board.squads, self._attacking = (), False
            return
        odds = self._judge(board, army)
        refuge, rally = self._refuge_and_rally(board, army, odds)
        squads: list[Squad] = []
        intruders = posts.intruders(board)
        if len(intruders):
            raid = intruders.nearest_to(*refuge).centre()
            called = self._defenders(army, intruders, raid)
            squads += self._send(board, army[called], raid, refuge, leash=None)
            army = army[~called]
        if len(army) and not self._attacking:
            squads += self._send(board, army, rally, refuge, leash=rally)
        elif len(army):
            squads += self._attack(board, army, rally)
        board.squads = tuple(squads)
        self._stances = {unit: squad.stance for squad in squads for unit in squad.ids}

    def _judge(self, board: Blackboard, army: Units) -> float:
        """Decide whether to be on the attack. Returns the odds against all the known enemies."""
        enemy = board.intel.enemy
        odds = float(strengths(army).sum() / (strengths(enemy[~UNITS.is_worker[enemy.type]]).sum() + 1))
        supply, timing = int(UNITS.supply[army.type].sum()) // 2, board.plan.attack_supply
        if board.frame.player.supply_used >= MAX_SUPPLY - 24:
            self._attacking = True
        elif timing is not None:
            self._attacking |= supply >= timing
        elif self._attacking:
            self._attacking = odds > self._config.withdraw_odds
        else:
            # A player with no income has nothing to wait for.
            enough = supply >= self._config.min_attack_supply or not len(board.frame.mine.workers)
            self._attacking = enough and odds > self._config.attack_odds
        return odds

    def _refuge_and_rally(self, board: Blackboard, army: Units, odds: float) -> tuple[Point, Point]:
        now = board.frame.number
        if self._places is None or now - self._places[0] > 8 * self.period_frames:
            refuge, supply = posts.refuge(board), int(UNITS.supply[army.type].sum()) // 2
            cowed = len(board.intel.bases) < 2 and not self._attacking and (odds < 1 or supply <= 4)
            bold = odds > 1 and 3 * supply >= 2 * self._config.min_attack_supply
            self._places = now, refuge, refuge if cowed else posts.rally_point(board, bold)
        return self._places[1:]

    def _defenders(self, army: Units, intruders: Units, raid: Point) -> Bools:
        """The nearest units that can hit the intruders, enough to be twice as strong."""
        needed = 2 * float(strengths(intruders).sum())
        own, away = strengths(army), army.distance_to(*raid)
        able = np.ones(len(army), np.bool_)
        if UNITS.is_flyer[intruders.type].all():
            able = UNITS.air_weapon[army.type] != NO_WEAPON
        if self._attacking and needed < 0.7 * own.sum():
            able &= away < _RECALL_PX
        elif not self._attacking and len(intruders.army):
            return able
        order = np.flatnonzero(able)[np.argsort(away[able])]
        called = np.zeros(len(army), np.bool_)
        called[order[: 1 + np.searchsorted(own[order].cumsum(), needed)]] = True
        return called

    def _attack(self, board: Blackboard, army: Units, rally: Point) -> list[Squad]:
        wall = board.frame.neutral[board.frame.neutral.has_id(board.intel.blockers[:1])]
        if len(wall) and not wall.is_invincible[0]:
            return [Squad(frozenset(army.id.tolist()), Stance.ENGAGE, wall.centre(), int(wall.id[0]))]
        if board.intel.blockers:
            return self._send(board, army, rally, rally, leash=rally)
        target = posts.attack_target(board, army)
        if target is None:
            return self._hunt(board, army, rally)
        squads = self._send(board, army, target, rally, leash=None)
        return [self._wait_for_the_rest(army, squads[0], target), *squads[1:]]

    def _wait_for_the_rest(self, army: Units, van: Squad, target: Point) -> Squad:
        """The vanguard halts, for a while at most, when most of what follows it has fallen behind."""
        centre = army[army.has_id(van.ids)].centre()
        behind, own = army.distance_to(*centre), strengths(army)
        strung_out = own[behind < _SQUAD_PX * 0.7].sum() < 0.6 * own[behind < 3 * _SQUAD_PX].sum()
        if van.goal != target or not strung_out or math.dist(centre, target) < _SQUAD_PX:
            self._waited_frames = 0
            return van
        self._waited_frames += self.period_frames
        return Squad(van.ids, Stance.HOLD, centre) if self._waited_frames < _WAIT_FRAMES else van

    def _hunt(self, board: Blackboard, army: Units, rally: Point) -> list[Squad]:
        now, squads = board.frame.number, []
        for party in range(_SEARCH_PARTIES):
            members = army[army.id % _SEARCH_PARTIES == party]
            if not len(members):
                continue
            goal, since = self._searches.get(party, (rally, -_SEARCH_FRAMES))
            if now - since >= _SEARCH_FRAMES or board.frame.visible[goal.x // TILE_PX, goal.y // TILE_PX]:
                claimed = [point for point, _ in self._searches.values()]
                goal = posts.search_point(
                    board, members[:1].centre(), bool(UNITS.is_flyer[members.type].all()), claimed
                )
                self._searches[party] = goal, now
            squads.append(Squad(frozenset(members.id.tolist()), Stance.ENGAGE, goal))
        return squads

    def _send(
        self, board: Blackboard, units: Units, goal: Point, fallback: Point, leash: Point | None
    ) -> list[Squad]:
        """Squads bound for `goal`, the foremost first. With a `leash`, they only stand there."""
        intel = board.intel
        known = intel.enemy[
            intel.located
            & ((intel.seen_frame > board.frame.number - _FRESH_FRAMES) | IS_DEFENCE[intel.enemy.type])
        ]
        known = known[
            (strengths(known) > 0)
            & (~UNITS.is_worker[known.type] | known.is_attacking | (known.ground_cooldown > 0))
        ]
        marching = Stance.HOLD if leash else Stance.ENGAGE
        squads = []
        for members in _groups(board, units, goal):
            ids = frozenset(members.id.tolist())
            near = known[distances(known, members).min(axis=1) < _CONTACT_PX] if len(known) else known
            stance, where = self._face(board, members, near, fallback) if len(near) else (marching, goal)
            if leash and stance != Stance.RETREAT and math.dist(where, leash) > _LEASH_PX:
                stance, where = marching, goal
            squads.append(Squad(ids, stance, where))
        return squads

    def _face(self, board: Blackboard, members: Units, enemy: Units, fallback: Point) -> tuple[Stance, Point]:
        mine, centre = board.frame.mine, members.centre()
        allies = mine[(strengths(mine) > 0) & ~UNITS.is_worker[mine.type] | mine.has_id(board.militia)]
        allies = allies[(allies.distance_to(*centre) < _SUPPORT_PX) | allies.has_id(members.id.tolist())]
        previous = self._stances.get(int(members.id[0]), Stance.HOLD)
        situation = describe(
            allies if len(allies) else members,
            enemy,
            board.frame.match.map.height,
            previous,
            math.dist(centre, fallback),
        )
        at_the_gates = enemy[enemy.is_detected].within(_LAST_STAND_PX, *fallback)
        if len(at_the_gates):  # there is nowhere left to go
            return Stance.ENGAGE, at_the_gates.nearest_to(*centre).centre()
        stance = self._cases.decide(situation)
        return stance, situation.goal(stance, fallback)


def _groups(board: Blackboard, units: Units, goal: Point) -> Iterator[Units]:
    """Units that stand together, by their distance to `goal`."""
    field = board.terrain.distance_field(landmark(board.terrain, goal))
    straight = units.distance_to(*goal)
    walk = field[units.x // TILE_PX, units.y // TILE_PX]
    units = units[
        np.argsort(np.where(np.isfinite(walk) & (straight > _SQUAD_PX), walk + _SQUAD_PX, straight))
    ]
    for count in range(1, _MAX_SQUADS + 1):
        if not len(units):
            return
        together = (units.distance_to(units.x[0], units.y[0]) < _SQUAD_PX) | (count == _MAX_SQUADS)
        yield units[together]
        units = units[~together]
