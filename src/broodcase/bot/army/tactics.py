"""Decides which jobs the army has: to wait, attack, contain, hunt, raid, ferry, and defend each base."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np

from broodcase.bot.army import posts
from broodcase.bot.army.jobs.defend import Defend
from broodcase.bot.army.jobs.drop import Drop
from broodcase.bot.army.jobs.ferry import Ferry
from broodcase.bot.army.jobs.harass import Harass
from broodcase.bot.army.jobs.hunt import Hunt, MakeRoom
from broodcase.bot.army.jobs.main_army import Attack, BreakThrough, Guard
from broodcase.bot.army.jobs.prowl import Prowl
from broodcase.bot.army.jobs.transporting import transports
from broodcase.bot.army.offensives import Offensives
from broodcase.bot.army.overseas import (
    is_enemy_hiding,
    lacks_supply_for_flyer,
    landing_point,
    overseas_target,
)
from broodcase.bot.army.routes import area_at
from broodcase.bot.army.squad import Job
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.bot.manager import Manager
from broodcase.game.decisions import Note
from broodcase.game.ids import UnitType
from broodcase.game.map import TILE_PX, Point
from broodcase.game.tables import UNITS
from broodcase.game.units import Units

HARASSERS = (UnitType.Zerg_Mutalisk, UnitType.Terran_Wraith, UnitType.Terran_Vulture, UnitType.Protoss_Scout)
_AIR_FORCE = Priority.MAIN_ARMY + 1
_IS_MOBILE_DETECTOR = UNITS.is_detector & UNITS.can_move


class Tactics(Manager):
    """Assigns the army's jobs. To change only some of them, subclass it and override `army_jobs`."""

    phase_frames = 6
    can_wait = True

    def start(self, board: Blackboard) -> None:
        self.is_attacking, self._why = False, ""
        self._review_frame = 0
        self._refuge = Point(0, 0)
        self._holds_natural = False
        self._offensives = Offensives()
        self._army_jobs: list[Job] = []
        self._assigned: list[Job] = []

    def run(self, board: Blackboard) -> None:
        army, tuning = board.frame.mine.army, board.tuning
        defence: list[Job] = []
        if not self._is_ferrying():  # a ferry's job must last while the whole army is aboard
            army = army[army.transport < 0]
        if not len(army):
            self.is_attacking, self._army_jobs, self._review_frame = False, [], 0
        else:
            if board.frame.number >= self._review_frame:
                self._review_frame = board.frame.number + tuning.tactics.review_frames
                self._refuge = posts.refuge(board)
                self._army_jobs = self.army_jobs(board, army)
            defence = self._defence_jobs(board)
        if (jobs := defence + self._army_jobs + self._drop_jobs(board)) != self._assigned:
            self._assigned = jobs
            board.assign(self, jobs)
        self.period_frames = tuning.squads.alert_frames if defence else tuning.squads.calm_frames

    def army_jobs(self, board: Blackboard, army: Units) -> list[Job]:
        """Every job but drops and the defence of bases. There is at least one unit in `army`."""
        odds = board.overall_odds(army, board.tuning.tactics.unseen_share)
        supply = int(UNITS.supply[army.type].sum()) // 2
        self.is_attacking, self._why = self._should_attack(board, supply, odds)
        rally = self._rally_point(board, supply, odds)
        jobs = self._attack_jobs(board, army, rally) if self.is_attacking else []
        jobs = jobs or [self._containment(board, army, supply, rally) or self._guard(board, rally)]
        if not is_enemy_hiding(board):
            return jobs + self._raid_jobs(board)
        return [*jobs, MakeRoom()] if lacks_supply_for_flyer(board) else jobs

    def decisions(self, since_frame: int) -> list[Note]:
        verdict = "It attacks" if self.is_attacking else "It does not attack"
        return [Note("The army", f"{verdict}: {self._why}.")] if self._why and self._army_jobs else []

    def _should_attack(self, board: Blackboard, supply: int, odds: float) -> tuple[bool, str]:
        """The answer, and its reason."""
        config, timing = board.config.tactics, board.plan.attack_supply
        has_failed = self._offensives.has_failed(board, supply, self.is_attacking)
        if _is_full(board) or not len(board.frame.mine.workers):
            return True, "it will get no bigger"
        if timing is not None and config.keeps_timing:
            return self.is_attacking or supply >= timing, f"its build goes at {timing} army supply, for good"
        if has_failed:
            return False, "its attack has cost far more than it destroyed"
        is_sure = odds > board.tuning.tactics.sure_odds
        ready = max(_ready_supply(board), 0 if is_sure else self._offensives.least_supply)
        if not self.is_attacking and supply < ready and not is_enemy_hiding(board):
            return False, f"it has {supply} supply, and wants {ready}"
        wanted = config.withdraw_odds if self.is_attacking else config.attack_odds
        return (
            odds > wanted,
            f"its odds against the enemy's whole army are {odds:.2f}; it wants over {wanted:g}",
        )

    def _rally_point(self, board: Blackboard, supply: int, odds: float) -> Point:
        """Among the workers while the army is too small to hold a choke; at the natural once it is strong."""
        tuning = board.tuning.tactics
        holds_a_choke = supply >= tuning.choke_supply / min(max(odds, 0.5), 1)
        if not (holds_a_choke or self.is_attacking or len(board.intel.bases) > 1):
            return self._refuge
        self._holds_natural = self._can_hold_natural(board, supply, odds)
        return posts.rally_point(board, at_natural=self._holds_natural)

    def _can_hold_natural(self, board: Blackboard, supply: int, odds: float) -> bool:
        """It takes more to go down the ramp than to stay below, since each trip under fire costs units."""
        tuning = board.tuning.tactics
        if self._holds_natural:
            return odds > tuning.keep_natural_odds and not _is_driven_back(board)
        post = posts.rally_point(board, at_natural=True)
        is_contained = len(board.intel.threats.army.within(board.tuning.squads.contact_px, *post)) > 0
        wanted = max(tuning.natural_odds, board.config.tactics.attack_odds * is_contained)
        return supply >= tuning.natural_supply and odds > wanted

    def _guard(self, board: Blackboard, post: Point) -> Guard:
        facing = None if post == self._refuge else posts.approach_to(board, post)
        sallies = board.overall_odds(board.frame.mine.army) > board.config.tactics.attack_odds
        return Guard(post=post, fallback=self._fallback_from(board, post), facing=facing, sallies=sallies)

    def _fallback_from(self, board: Blackboard, place: Point) -> Point:
        """Defenders of the natural fall back to the main's choke, unless static defence stands with them."""
        home = board.intel.home
        if home is None or home not in board.intel.bases or area_at(board.terrain, place) == home.area:
            return self._refuge
        is_sheltered = area_at(board.terrain, self._refuge) != home.area
        return self._refuge if is_sheltered else posts.inside_choke(board, home) or self._refuge

    def _containment(self, board: Blackboard, army: Units, supply: int, rally: Point) -> Guard | None:
        """A post outside the enemy's base, for an army that could beat whatever came out of it."""
        if supply < board.tuning.tactics.contain_from_supply:
            return None
        mobile = board.intel.enemy.army
        if board.forecast(army, mobile).odds <= board.config.tactics.attack_odds:
            return None
        post = posts.containment_point(board)
        return post and Guard(post=post, fallback=rally, facing=posts.approach_to(board, post))

    def _attack_jobs(self, board: Blackboard, army: Units, rally: Point) -> list[Job]:
        """None while minerals close the way, since only workers can clear those."""
        if board.intel.blockers:
            neutrals = board.frame.match.map.neutrals
            wall, wall_type, x, y, _ = neutrals[neutrals["id"] == board.intel.blockers[0]][0].tolist()
            return [] if UNITS.is_invincible[wall_type] else [BreakThrough(wall=wall, place=Point(x, y))]
        if overseas := overseas_target(board):
            return self._invasion_jobs(board, overseas, rally)
        if (target := posts.attack_target(board, army)) is None:
            parties = board.tuning.search.parties
            on_foot = (Hunt(name=f"search party {n + 1}", party=n, parties=parties) for n in range(parties))
            return [Hunt(name="air force", priority=_AIR_FORCE, flyers_only=True), *on_foot]
        jobs = _assault_jobs(board, target, rally)
        if _is_mopping_up(board, army):
            jobs = _with_search_parties(board, jobs)
        return [*jobs, _air_raid(board, target, rally)] if is_enemy_hiding(board) else jobs

    def _invasion_jobs(self, board: Blackboard, target: Point, rally: Point) -> list[Job]:
        """Flyers, and the units that have landed, attack. The rest wait at home for the ferries."""
        landing = landing_point(board.terrain, rally, target)
        count = min(len(transports(board, board.frame.mine)), board.tuning.drops.ferries)
        return [
            *_assault_jobs(board, target, landing, island=target),
            _air_raid(board, target, rally),
            replace(self._guard(board, rally), name="home guard", priority=Priority.REINFORCEMENTS),
            *(Ferry(name=f"ferry {number + 1}", port=rally, landing=landing) for number in range(count)),
        ]

    def _raid_jobs(self, board: Blackboard) -> list[Job]:
        """Dark templar do not wait for the army, unless their build times an attack."""
        tuning, jobs = board.tuning.raids, list[Job]()
        if harassers := max(board.plan.harassers, tuning.harassers):
            jobs.append(Harass(types=HARASSERS, count=harassers))
        is_timed = board.plan.attack_supply is not None and board.config.tactics.keeps_timing
        if not (is_timed or self.is_attacking or _IS_MOBILE_DETECTOR[board.intel.enemy.type].any()):
            jobs.append(Prowl(count=tuning.dark_templar))
        return jobs

    def _drop_jobs(self, board: Blackboard) -> list[Job]:
        """They last while the whole army is aboard, when there are no other jobs."""
        count = min(len(transports(board, board.frame.mine)), board.tuning.drops.transports)
        if self._is_ferrying():
            return []
        return [Drop(name=f"drop {number + 1}") for number in range(count)]

    def _is_ferrying(self) -> bool:
        return any(isinstance(job, Ferry) for job in self._army_jobs)

    def _defence_jobs(self, board: Blackboard) -> list[Job]:
        """One for each base with intruders. Small raids take what they need, and the largest what is left."""
        if not (board.intel.bases or len(board.frame.mine.workers)):
            return []  # nothing is left to save, and it is a race for the last building
        intruders = self._unguarded(board, posts.intruders(board))
        centres = [base.centre for base in board.intel.bases] or [self._refuge]
        raids: dict[Point, list[int]] = defaultdict(list)
        for row, place in enumerate(intruders.values("x", "y")):
            raids[min(centres, key=lambda centre: math.dist(centre, place))].append(row)
        jobs: list[Job] = []
        for rank, centre in enumerate(sorted(raids, key=lambda centre: -len(raids[centre]))):
            raiders = Units(intruders[np.array(raids[centre], np.intp)].rows())
            jobs.append(
                Defend(
                    name=f"defence of base {centres.index(centre) + 1}",
                    priority=min(Priority.DEFENCE + rank, Priority.MILITIA - 1),
                    intruders=raiders,
                    fallback=self._fallback_from(board, raiders.nearest_to(*self._refuge).centre()),
                    takes_all=rank == 0 and not self.is_attacking and len(raiders.army) > 0,
                    spares_distant=self.is_attacking,
                )
            )
        return jobs

    def _unguarded(self, board: Blackboard, intruders: Units) -> Units:
        """Leaves out the fighters that are still before the guard's post: it meets those in formation."""
        guard = next((job for job in self._army_jobs if isinstance(job, Guard) and job.facing), None)
        if guard is None or guard.facing is None or not len(intruders):
            return intruders
        to_post_px = intruders.distance_to(*guard.post)
        is_before = (intruders.distance_to(*guard.facing) < to_post_px) & UNITS.can_move[intruders.type]
        is_met = is_before & (to_post_px < board.tuning.squads.contact_px) & ~UNITS.is_flyer[intruders.type]
        return intruders[~is_met | UNITS.is_worker[intruders.type]]


def _is_driven_back(board: Blackboard) -> bool:
    """Whether the army has left its post for its fallback."""
    return any(isinstance(squad.job, Guard) and squad.goal == squad.job.fallback for squad in board.squads)


def _ready_supply(board: Blackboard) -> int:
    """The least army that sets out: as the settings say, or else as the line does."""
    config, of_line = board.config.tactics, board.plan.ready_supply
    is_said = "min_attack_supply" in config.model_fields_set
    return config.min_attack_supply if is_said or of_line is None else of_line


def _assault_jobs(
    board: Blackboard, target: Point, fallback: Point, island: Point | None = None
) -> list[Job]:
    """The main army's attack, and that of each squad of reinforcements behind it."""
    main = Attack(target=target, fallback=fallback, at_all_costs=_is_full(board), island=island)
    waves = board.tuning.tactics.reinforcements
    reinforcements = (
        replace(
            main,
            name=f"reinforcements {wave}",
            priority=Priority.REINFORCEMENTS + 1 + waves - wave,
            takes_all=wave == waves,
            joins=main.name,
            waits=False,
        )
        for wave in range(1, waves + 1)
    )
    return [main, *reinforcements]


def _is_mopping_up(board: Blackboard, army: Units) -> bool:
    """Whether the enemy has lost its first depot and its army."""
    intel, start = board.intel, board.intel.enemy_start
    if start is None or not board.frame.explored[start.centre.tile]:
        return False
    if len(intel.enemy.where_type(UNITS.is_depot).within(TILE_PX, *start.centre)):
        return False
    return board.overall_odds(army, unseen_share=0) > board.tuning.tactics.sure_odds


def _with_search_parties(board: Blackboard, assault: list[Job]) -> list[Job]:
    """The army hurries, and a third of it looks for new bases, or the enemy rebuilds as fast as they fall."""
    parties = board.tuning.search.parties
    searches = (
        Hunt(name=f"search party {n + 1}", priority=Priority.MAIN_ARMY + 1, party=n, parties=3 * parties)
        for n in range(parties)
    )
    return [*(replace(job, waits=False) if isinstance(job, Attack) else job for job in assault), *searches]


def _air_raid(board: Blackboard, target: Point, fallback: Point) -> Attack:
    """The flyers go by themselves, for a target to which the rest cannot follow them."""
    return Attack(
        name="air force",
        priority=_AIR_FORCE,
        flyers_only=True,
        target=target,
        fallback=fallback,
        at_all_costs=_is_full(board),
        takes_all=True,
        waits=False,
    )


def _is_full(board: Blackboard) -> bool:
    return board.frame.player.supply_used >= 2 * board.tuning.tactics.full_supply
