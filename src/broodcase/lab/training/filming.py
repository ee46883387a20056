"""One game of a scenario, as a trace for the viewer."""

import numpy as np

from broodcase.config.scenarios import Scenario
from broodcase.game.frame import EVENT_ROW, Frame, MatchInfo, Player
from broodcase.game.ids import EventType, Race, UnitType
from broodcase.game.tables import UNITS
from broodcase.game.units import UNIT_ROW, Units
from broodcase.lab.training.embedded import Embedded
from broodcase.lab.training.games import GameResult, Games
from broodcase.lab.training.lessons import score
from broodcase.lab.training.runner import Policy
from broodcase.navigation.cases import NavigationCases
from broodcase.replays.recorder import Recording
from broodcase.replays.trace import Trace


class _Camera:
    def __init__(self, name: str) -> None:
        self._name = name
        self._present: set[int] = set()
        self.recording: Recording | None = None

    def __call__(self, games: Games, policy: Policy, outcomes: list[GameResult]) -> None:
        self.recording = self.recording or Recording(self._name, policy, period_frames=3)
        frame = _frame(games)
        present = set(frame.units.id.tolist())
        ends = [(EventType.UnitDestroy, unit, 0) for unit in sorted(self._present - present)]
        self._present, frame.events = present, np.array(ends, EVENT_ROW)
        self.recording.observe(frame)
        if outcomes and outcomes[0].decided:
            self.recording.won = outcomes[0].won


def film(player: NavigationCases | str, scenario: Scenario, seed: int, name: str) -> Trace:
    camera = _Camera(name)
    score(player, scenario, 1, seed, watch=camera)
    assert camera.recording is not None
    return camera.recording.trace()


def _frame(games: Games) -> Frame:
    """The only game, with no fog."""
    assert isinstance(games.world, Embedded)
    shown = games.world.batch.units[0]
    rows = np.zeros(len(shown), UNIT_ROW)
    for name in set(shown.dtype.names) & set(UNIT_ROW.names or ()):
        rows[name] = shown[name]
    if games.scenario.targets:  # the last column is never a unit's, so it can show the target
        rows[["exists", "type", "player", "x", "y"]][-1] = True, UnitType.Powerup_Flag, 2, *games.goal[0]
    rows["id"], rows["is_completed"], rows["transport"] = np.arange(len(rows)), True, -1
    rows["is_attacking"] = rows["order_target"] >= 0
    races = [
        Race(min(UNITS.race[side.type[0, 0]], Race.Protoss)) for side in (games.sight.own, games.sight.enemy)
    ]
    match = MatchInfo(games.map, 0, 1, 2, races[0], races[1], "enemy", None, games.scenario.latency_frames)
    nothing, everywhere = np.zeros(0, np.bool_), np.ones(games.map.size_tiles, np.bool_)
    player = Player(0, 0, 0, 0, np.zeros(0, np.int32), nothing, nothing, nothing)
    units = Units(rows, np.flatnonzero(rows["exists"]))
    return Frame(
        match, games.sight.frame, player, units, np.zeros(0, EVENT_ROW), everywhere, everywhere, ~everywhere
    )
