"""What the experiments share: an empty match, and a way to set one figure beside OpenBW's."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from broodcase.engine.match import Match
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


def among(
    measure: str, case: str, ours: Sequence[float], recorded: Sequence[float], tolerance: float
) -> Comparison:
    """For frames that depend on the phase of the game's timers and on its dice.

    Each of OpenBW's is set beside the nearest of ours, and the pair that is furthest apart is kept.
    """
    pairs = [(min(ours, key=lambda frame: abs(frame - theirs)), theirs) for theirs in recorded]
    return Comparison(measure, case, *max(pairs, key=lambda pair: abs(pair[0] - pair[1])), tolerance)


def empty_match(game_map: GameMap, seed: int) -> Match:
    return Match(game_map, (Race.Terran, Race.Terran), seed, latency_frames=0, starts=(None, None))


def of_type(match: Match, unit_type: UnitType) -> Units:
    return match.frame(0).mine.of_type(unit_type)
