"""What the experiments share: an empty match, and a way to set one figure beside OpenBW's."""

from typing import Any, NamedTuple

from broodcase.engine.match import Match
from broodcase.game.ids import Race, UnitType
from broodcase.game.map import GameMap
from broodcase.game.units import Units

Reference = dict[str, Any]  # one of the JSON files, or a part of one


class Comparison(NamedTuple):
    measure: str
    case: str
    ours: float
    openbw: float
    tolerance: float

    @property
    def agrees(self) -> bool:
        return abs(self.ours - self.openbw) <= self.tolerance + 1e-9


def empty_match(game_map: GameMap, seed: int) -> Match:
    return Match(game_map, (Race.Terran, Race.Terran), seed, latency_frames=0, starts=(None, None))


def of_type(match: Match, unit_type: UnitType) -> Units:
    return match.frame(0).mine.of_type(unit_type)
