"""What a league has learned besides cases: its lines' chances, what followed each sighting, and settings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from broodcase.game.arrays import Ints, Records
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS
from broodcase.game.tables import MAX_SUPPLY

# A stage of a game begins when the player first owns this much, in minerals and gas.
STAGE_WORTHS = (1400, 1900, 2600, 3600, 5000, 7000)
NEIGHBORHOODS = "neighborhoods."  # how the names of the selector's numbers begin, among the settings
MAX_NUMBER = 100_000
PRICES = np.array([0 if item.is_supply else item.minerals + item.gas for item in ITEMS], np.float32)

RESULT_ROW = np.dtype(
    [
        ("line", "i4"),  # the place in `Learned.chances`
        ("stage", "u1"),
        ("enemy", "u1", len(ITEMS)),  # what had been seen when the stage began
        ("surprise", "f4"),  # how the game ended, from 0 to 1, less what was expected of it
    ]
)


class LineAgainst(NamedTuple):
    """One line of play against one race."""

    race: Race
    enemy_race: Race
    line: str


class LineTactics(NamedTuple):
    """What a line tells its army, as the keys of the same names do in a build."""

    ready_supply: int | None = None
    harassers: int = 0


def stage_of(own: Ints) -> Ints:
    """The stage that these item counts have reached, or one for each row; 0 before the first."""
    return np.searchsorted(STAGE_WORTHS, own @ PRICES, side="right")


def sightings_of(cases: Records) -> Records:
    """From one game's cases, a `RESULT_ROW` for each stage that it reached, without line or result."""
    stages, firsts = np.unique(np.maximum.accumulate(stage_of(cases["own"])), return_index=True)
    rows = np.zeros(len(stages), RESULT_ROW)
    rows["stage"], rows["enemy"] = stages, cases["enemy"][firsts]
    return rows[stages > 0]


@dataclass(frozen=True, eq=False)
class Learned:
    """The part of a case base that only `broodcase league` makes.

    `chances` has each line's chance to win against each race. `results` has a `RESULT_ROW` for each stage of
    each of their games, including those whose cases were pruned. `settings` has, for each race, the numbers
    that the league tuned, by names such as "tactics.attack_odds". `tactics` has each line's own.
    """

    chances: Mapping[LineAgainst, float] = field(default_factory=dict)
    results: Records = field(default_factory=lambda: np.zeros(0, RESULT_ROW))
    settings: Mapping[Race, Mapping[str, float]] = field(default_factory=dict)
    tactics: Mapping[LineAgainst, LineTactics] = field(default_factory=dict)

    @classmethod
    def merge(cls, parts: Iterable["Learned"]) -> "Learned":
        """Results add up. Where two have a chance for one line, or settings for one race, the later wins."""
        chances: dict[LineAgainst, float] = {}
        settings: dict[Race, Mapping[str, float]] = {}
        tactics: dict[LineAgainst, LineTactics] = {}
        results = [np.zeros(0, RESULT_ROW)]
        for part in parts:
            chances |= part.chances
            settings |= part.settings
            tactics |= part.tactics
            if len(part.results):
                places = {key: place for place, key in enumerate(chances)}
                results.append(part.results.copy())
                results[-1]["line"] = np.take([places[m] for m in part.chances], part.results["line"])
        return cls(chances, np.concatenate(results), settings, tactics)

    def header(self) -> dict[str, Any]:
        """All but the results, as JSON data."""
        return {
            "chances": [[m.race.name, m.enemy_race.name, m.line, p] for m, p in self.chances.items()],
            "settings": {race.name: dict(numbers) for race, numbers in self.settings.items()},
            "tactics": [[m.race.name, m.enemy_race.name, m.line, *its] for m, its in self.tactics.items()],
        }

    @classmethod
    def of_header(cls, header: Mapping[str, Any], results: Records) -> "Learned":
        """Raises ValueError for what `header` and a league could not have written."""
        chances = {
            LineAgainst(Race[race], Race[enemy_race], str(line)): float(chance)
            for race, enemy_race, line, chance in header["chances"]
        }
        if not all(0 <= chance <= 1 for chance in chances.values()):
            raise ValueError("a chance is out of range")
        if not np.isin(results["line"], range(len(chances))).all():
            raise ValueError("a result has no line")
        if not (abs(results["surprise"]) <= 1).all():
            raise ValueError("a result is out of range")
        settings = {
            Race[race]: {str(name): float(value) for name, value in numbers.items()}
            for race, numbers in header["settings"].items()
        }
        if not all(0 <= number <= MAX_NUMBER for numbers in settings.values() for number in numbers.values()):
            raise ValueError("a setting is out of range")
        tactics = {
            LineAgainst(Race[race], Race[enemy_race], str(line)): LineTactics(
                ready and int(ready), int(harassers)
            )
            for race, enemy_race, line, ready, harassers in header.get("tactics", ())
        }
        if not all(0 <= (number or 0) <= MAX_SUPPLY // 2 for its in tactics.values() for number in its):
            raise ValueError("a line's tactics are out of range")
        return cls(chances, results, settings, tactics)
