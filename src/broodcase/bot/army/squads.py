"""Keeps a squad for each job that is assigned, fills it with units, and has its job direct it."""

from broodcase.bot.army.reasons import explain
from broodcase.bot.army.squad import NO_DIRECTIVE, Activity, Squad
from broodcase.bot.blackboard import Assignment, Blackboard
from broodcase.bot.feed import Feed
from broodcase.bot.manager import Manager
from broodcase.config.bot import BotConfig
from broodcase.game.decisions import SquadDecision
from broodcase.game.tables import UNITS
from broodcase.navigation.tactical import TacticalCases

_CAN_SERVE = ~UNITS.is_building & (UNITS.supply + UNITS.supply_provided > 0)
_NEAR_THE_ENEMY = {Activity.FIGHTING, Activity.CORNERED, Activity.RAIDING, Activity.FLEEING, Activity.EVADING}


class Squads(Manager):
    """Squads recruit in order of priority, so what one lets go is free for those below it at once."""

    phase_frames = 6

    def configure(self, config: BotConfig) -> None:
        self._cases = TacticalCases.load(config.tactics.cases or "tactical")
        self._squads: dict[tuple[Manager, str], Squad] = {}  # by who assigned the job, and its name

    def start(self, board: Blackboard) -> None:
        board.tactical_cases = self._cases

    def follows(self, board: Blackboard) -> Feed[Assignment]:
        return board.assignments

    def run(self, board: Blackboard) -> None:
        for assignment in board.assignments.read(self):
            self._take_on(board, assignment)
        squads = sorted(self._squads.values(), key=lambda squad: -squad.priority)
        mine = board.frame.mine
        units = mine[_CAN_SERVE[mine.type] & mine.is_completed]
        for squad in squads:
            members = squad.job.recruit(board, squad, board.claims.available(units, squad))
            squad.ids = board.claims.claim(squad, members.id.tolist())
            directive = squad.job.direct(board, squad, members) if squad.ids else NO_DIRECTIVE
            squad.follow(directive, board.frame.number)
        if (manned := tuple(squad for squad in squads if squad.ids)) or board.squads:
            board.rosters.post(manned)
        tuning = board.tuning.squads
        is_alert = any(squad.activity in _NEAR_THE_ENEMY for squad in manned)
        self.period_frames = tuning.alert_frames if is_alert else tuning.calm_frames

    def decisions(self, since_frame: int) -> list[SquadDecision]:
        return [explain(squad, self._cases) for squad in self._squads.values() if squad.ids]

    def _take_on(self, board: Blackboard, assignment: Assignment) -> None:
        """Give the manager's squads their new jobs, form those that are new, and disband the rest."""
        jobs = {(assignment.manager, job.name): job for job in assignment.jobs}
        if len(jobs) < len(assignment.jobs):
            raise ValueError(f"{type(assignment.manager).__name__} assigned two jobs of one name")
        for key in [key for key in self._squads if key[0] is assignment.manager and key not in jobs]:
            board.claims.release(self._squads.pop(key))
        for key, job in jobs.items():
            self._squads.setdefault(key, Squad(job)).job = job
