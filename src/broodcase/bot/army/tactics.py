"""Decides what the army is for: to gather, defend, attack, or hunt the last building."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from broodcase.bot.army import posts
from broodcase.bot.army.muster import SQUAD_PX, Muster
from broodcase.bot.army.strength import steering_gain, strengths
from broodcase.bot.blackboard import Blackboard, Squad
from broodcase.bot.manager import Manager
from broodcase.config.bot import TacticsConfig
from broodcase.game.arrays import Bools
from broodcase.game.map import Point
from broodcase.game.tables import MAX_SUPPLY, NO_WEAPON, UNITS
from broodcase.game.units import Units
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import TacticalCases

_ALERT_FRAMES, _CALM_FRAMES = 18, 36  # the cadence with and without an enemy near
_OUTLOOK_FRAMES = 72
_MAXED_SUPPLY = MAX_SUPPLY - 24
_CHOKE_SUPPLY = 8  # a smaller army, or up to twice this against odds, stays among the workers
_RECALL_PX = 1400  # attackers further than this from a small raid leave it to others
_HALT_FRAMES, _MARCH_FRAMES = 150, 150
_ELBOW_PX, _CLOSE_SHARE = 30, 0.75
_SEARCH_PARTIES = 6
_SEARCH_FRAMES = 900


class _Outlook(NamedTuple):
    """The part of tactics that changes slowly."""

    frame: int
    attacking: bool
    refuge: Point
    rally: Point
    target: Point | None


class Tactics(Manager):
    phase_frames = 6
    can_wait = True

    def __init__(self, config: TacticsConfig, is_steered: bool) -> None:
        self._config = config
        self._skill: Callable[[Units], float] = steering_gain if is_steered else lambda _: 1
        self._cases = TacticalCases.load()
        self._outlook: _Outlook | None = None
        self._halt_frame, self._halt = -_HALT_FRAMES - _MARCH_FRAMES, Point(0, 0)
        self._searches: dict[int, tuple[Point, int]] = {}  # by party: its goal, and when it was chosen

    def run(self, board: Blackboard) -> None:
        army = board.frame.mine.army
        army = army[army.transport < 0]
        if not len(army):
            board.squads, self._outlook, self.period_frames = (), None, _CALM_FRAMES
            return
        if self._outlook is None or board.frame.number - self._outlook.frame >= _OUTLOOK_FRAMES:
            self._outlook = self._take_stock(board, army, bool(self._outlook and self._outlook.attacking))
        outlook, muster = self._outlook, Muster(board, self._cases, self._skill)
        squads: list[Squad] = []
        if len(intruders := posts.intruders(board)):
            raid = intruders.nearest_to(*outlook.refuge).centre()
            called = _defenders(army, intruders, raid, outlook.attacking)
            squads += muster.advance(army[called], raid, outlook.refuge)
            army = army[~called]
        if len(army) and outlook.attacking:
            squads += self._attack(board, muster, army, outlook)
        elif len(army):
            squads += muster.guard(army, outlook.rally, outlook.refuge)
        board.squads = tuple(squads)
        self.period_frames = _ALERT_FRAMES if muster.in_contact else _CALM_FRAMES

    def _take_stock(self, board: Blackboard, army: Units, attacking: bool) -> _Outlook:
        config, enemy = self._config, board.intel.enemy
        odds = (
            self._skill(army)
            * strengths(army).sum()
            / (strengths(enemy[~UNITS.is_worker[enemy.type]]).sum() + 1)
        )
        supply, timing = int(UNITS.supply[army.type].sum()) // 2, board.plan.attack_supply
        if board.frame.player.supply_used >= _MAXED_SUPPLY or not len(board.frame.mine.workers):
            attacking = True  # the army will get no bigger
        elif timing is not None and config.keeps_timing:
            attacking |= supply >= timing
        elif attacking:
            attacking = odds > config.withdraw_odds
        else:
            attacking = supply >= config.min_attack_supply and odds > config.attack_odds
        refuge = posts.refuge(board)
        cowed = (
            len(board.intel.bases) < 2 and not attacking and supply < _CHOKE_SUPPLY / min(max(odds, 0.5), 1)
        )
        bold = odds > 1 and 3 * supply >= 2 * config.min_attack_supply
        rally = refuge if cowed else posts.rally_point(board, bold)
        target = posts.attack_target(board, army) if attacking else None
        return _Outlook(board.frame.number, attacking, refuge, rally, target)

    def _attack(self, board: Blackboard, muster: Muster, army: Units, outlook: _Outlook) -> list[Squad]:
        if board.intel.blockers:
            return _break_through(board, army) or muster.guard(army, outlook.rally, outlook.refuge)
        if outlook.target is None:
            return self._hunt(board, army)
        maxed = board.frame.player.supply_used >= _MAXED_SUPPLY
        van, *rest = muster.advance(army, outlook.target, outlook.rally, at_all_costs=maxed)
        return [self._close_ranks(board, army, van, outlook.target), *rest]

    def _close_ranks(self, board: Blackboard, army: Units, van: Squad, target: Point) -> Squad:
        """Now and then the vanguard halts for those behind it, as a column is beaten one unit at a time."""
        now = board.frame.number
        if van.goal != target or _HALT_FRAMES <= now - self._halt_frame < _HALT_FRAMES + _MARCH_FRAMES:
            return van
        centre = army[army.has_id(van.ids)].centre()
        behind_px = army.distance_to(*centre)
        following = np.count_nonzero(behind_px < 3 * SQUAD_PX)
        close = np.count_nonzero(behind_px < _ELBOW_PX * (2 + math.sqrt(following)))
        if close >= _CLOSE_SHARE * following or math.dist(centre, target) < SQUAD_PX:
            self._halt_frame = min(self._halt_frame, now - _HALT_FRAMES)
            return van
        if now - self._halt_frame >= _HALT_FRAMES:
            self._halt_frame, self._halt = now, centre
        return Squad(van.ids, Stance.HOLD, self._halt)

    def _hunt(self, board: Blackboard, army: Units) -> list[Squad]:
        now, squads = board.frame.number, []
        for party in range(_SEARCH_PARTIES):
            members = army[army.id % _SEARCH_PARTIES == party]
            if not len(members):
                continue
            goal, since = self._searches.get(party, (Point(0, 0), -_SEARCH_FRAMES))
            if now - since >= _SEARCH_FRAMES or board.frame.visible[goal.tile]:
                claimed = [point for point, _ in self._searches.values()]
                flying = bool(UNITS.is_flyer[members.type].all())
                goal = posts.search_point(board, members[:1].centre(), flying, claimed)
                self._searches[party] = goal, now
            squads.append(Squad(frozenset(members.id.tolist()), Stance.ENGAGE, goal))
        return squads


def _defenders(army: Units, intruders: Units, raid: Point, attacking: bool) -> Bools:
    """The nearest units that can hit the intruders, enough to be twice as strong; at home, all of them."""
    able = np.ones(len(army), np.bool_)
    if UNITS.is_flyer[intruders.type].all():
        able = UNITS.air_weapon[army.type] != NO_WEAPON
    if not attacking and len(intruders.army):
        return able
    needed = 2 * float(strengths(intruders).sum())
    own, away = strengths(army), army.distance_to(*raid)
    if attacking and needed < 0.7 * own.sum():
        able &= away < _RECALL_PX
    order = np.flatnonzero(able)[np.argsort(away[able])]
    called = np.zeros(len(army), np.bool_)
    called[order[: 1 + np.searchsorted(own[order].cumsum(), needed)]] = True
    return called


def _break_through(board: Blackboard, army: Units) -> list[Squad]:
    """Go for the neutral building that closes the way. Minerals are for the workers to clear."""
    neutrals = board.frame.match.map.neutrals
    wall, wall_type, x, y, _ = neutrals[neutrals["id"] == board.intel.blockers[0]][0].tolist()
    if UNITS.is_invincible[wall_type]:
        return []
    target = wall if wall in board.frame.neutral.id else -1
    return [Squad(frozenset(army.id.tolist()), Stance.ENGAGE, Point(x, y), target)]
