"""What the experiments share: an empty match, and a way to set one figure beside OpenBW's."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from broodcase.engine.match import Match
from broodcase.engine.rules.status import TICK_FRAMES
from broodcase.game.ids import Race, UnitType
from broodcase.game.map import GameMap
from broodcase.game.units import Units

Reference = dict[str, Any]  # one of the JSON files, or a part of one


class Comparison(NamedTuple):
    """One figure of ours beside OpenBW's. `measure` is the row of the summary that it counts in."""

    measure: str
    case: str
    ours: float
    openbw: float
    tolerance: float

    @property
    def agrees(self) -> bool:
        return abs(self.ours - self.openbw) <= self.tolerance + 1e-9


def run_for_run(
    measure: str, case: str, ours: Sequence[float], recorded: Sequence[float], tolerance: float
) -> Comparison:
    """Frames from the same seeds on both engines, in the same order. The pair furthest apart is kept.

    A seed sets the game's timers alike on both, but not its dice or its order of units. So `tolerance`
    holds only where all of OpenBW's runs give one frame. Where they differ, a pair may be a status tick
    apart; and if either engine's runs differ by more, no pair means anything, and the means are compared.
    """
    spread = max(recorded) - min(recorded)
    if spread and max(spread, max(ours) - min(ours)) > TICK_FRAMES:
        return on_average(measure, case, ours, recorded, TICK_FRAMES)
    furthest = max(zip(ours, recorded, strict=True), key=lambda pair: abs(pair[0] - pair[1]))
    return Comparison(measure, case, *furthest, TICK_FRAMES if spread else tolerance)


def on_average(
    measure: str, case: str, ours: Sequence[float], recorded: Sequence[float], tolerance: float
) -> Comparison:
    """For frames that the game's dice decide."""
    return Comparison(measure, case, round(fmean(ours), 1), round(fmean(recorded), 1), tolerance)


def empty_match(game_map: GameMap, seed: int) -> Match:
    return Match(game_map, (Race.Terran, Race.Terran), seed, latency_frames=0, starts=(None, None))


def of_type(match: Match, unit_type: UnitType) -> Units:
    return match.frame(0).mine.of_type(unit_type)
