"""Brings detection to where it is needed: it gives flying detectors their jobs, and has comsats scan."""

from broodcase.bot.army.jobs.escort import Detect, Escort, hidden_enemies
from broodcase.bot.blackboard import Blackboard
from broodcase.bot.claims import Priority
from broodcase.bot.manager import Manager
from broodcase.game.commands import Command
from broodcase.game.geometry import distances
from broodcase.game.ids import CommandType, Race, TechType, UnitType

_SCAN_ENERGY = 51  # a scan costs 50, and energy is shown rounded up
_DETECTORS = {
    Race.Protoss: UnitType.Protoss_Observer,
    Race.Terran: UnitType.Terran_Science_Vessel,
    Race.Zerg: UnitType.Zerg_Overlord,
}


class Detection(Manager):
    """The first detector goes with the army, the second guards home, and any others go with the army too.

    Overlords are supply, so only one is risked, and only once a hidden enemy has been seen.
    """

    period_frames = 24
    phase_frames = 18
    priority = Priority.ESCORT
    can_wait = True

    def start(self, board: Blackboard) -> None:
        self._next_scan_frame = self._jobs_assigned = 0
        types = (_DETECTORS[board.frame.match.race],)
        self._jobs = [
            Detect(name="army's detector", types=types, count=1, priority=Priority.ESCORT + 2),
            Detect(name="home detector", types=types, count=1, priority=Priority.ESCORT + 1, stays_home=True),
            Escort(name="spare detectors", types=types),
        ]

    def run(self, board: Blackboard) -> None:
        race = board.frame.match.race
        if race == Race.Zerg:
            wanted = min(len(hidden_enemies(board)), 1)
        else:
            wanted = len(board.frame.mine.of_type(_DETECTORS[race]))
        if wanted != self._jobs_assigned:
            self._jobs_assigned = wanted
            board.assign(self, self._jobs[:wanted])
        if race == Race.Terran and board.frame.number >= self._next_scan_frame:
            self._scan(board)

    def _scan(self, board: Blackboard) -> None:
        mine, tuning = board.frame.mine, board.tuning.detection
        comsats = mine.of_type(UnitType.Terran_Comsat_Station)
        if not len(comsats := comsats[comsats.is_completed & (comsats.energy >= _SCAN_ENERGY)]):
            return
        hidden = hidden_enemies(board)
        hidden = hidden[~hidden.is_detected & (distances(hidden, mine.army) < tuning.scan_px).any(axis=1)]
        if len(hidden):
            self._next_scan_frame = board.frame.number + tuning.scan_frames
            comsat, (x, y) = int(comsats.id[0]), hidden[:1].centre()
            board.commander.give(
                Command(CommandType.Use_Tech_Position, comsat, x=x, y=y, extra=TechType.Scanner_Sweep)
            )
