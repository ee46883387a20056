"""Build-order cases, the games that they come from, and their file."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from broodcase.builds.repertoire import BEHAVIORS
from broodcase.cbr.archive import Archive, reading
from broodcase.errors import InputError
from broodcase.game.arrays import Ints, Records
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS, Item
from broodcase.game.names import item_named
from broodcase.shipped import base_path

KIND = "build-order cases"
VERSION = 1
MAX_CASES = 1_000_000
MAX_COUNT = 255
REPLAY_LINE = "replay: "  # how the lines of imported games begin

CASE_ROW = np.dtype(
    [
        ("game", "i4"),  # the place in `BuildCases.games`
        ("frame", "i4"),
        ("item", "u2"),  # the behavior: the `Item.index` of what was made
        ("own", "u1", len(ITEMS)),
        ("enemy", "u1", len(ITEMS)),
        ("enemy_race", "u1"),
        ("distance_px", "i4"),
        ("path_open", "?"),
    ]
)
_ITEM_COUNTS = ("own", "enemy")


class GameState(NamedTuple):
    """What a case or a query says of a game. `own` and `enemy` are counts, indexed by `Item.index`."""

    own: Ints
    enemy: Ints  # what has been seen, or can be inferred
    enemy_race: Race  # Unknown until a random opponent is seen
    distance_px: int  # between the start locations, on the ground
    path_open: bool = True


class BuildChoice(NamedTuple):
    """One decision: what was ordered, when, and in what state. It becomes a case."""

    frame: int
    situation: GameState  # just before the order
    item: Item


class Game(NamedTuple):
    """One player's side of one game."""

    race: Race
    enemy_race: Race
    won: bool | None
    line: str  # the line of play, such as a scripted build's name: games of one line share their record

    @property
    def is_replayed(self) -> bool:
        return self.line.startswith(REPLAY_LINE)


@dataclass(frozen=True, eq=False)
class BuildCases:
    """A build-order case base: some games, and a row of `CASE_ROW` for each thing that was made in them.

    A game may have no cases: a lost one is kept only so that its line's wins and losses are known.

    >>> base = BuildCases.load("build-orders")  # a shipped name, or a file
    >>> len(base.only([0])) <= len(base) == base.describe()["cases"]
    True
    """

    games: tuple[Game, ...] = ()
    cases: Records = field(default_factory=lambda: np.zeros(0, CASE_ROW))
    settings: Mapping[str, Any] = field(default_factory=dict)  # how it was made

    def __len__(self) -> int:
        return len(self.cases)

    @classmethod
    def of_game(cls, game: Game, decisions: Sequence[BuildChoice] = ()) -> "BuildCases":
        """A case base of one game, with a case for each decision."""
        cases = np.zeros(len(decisions), CASE_ROW)
        if decisions:
            frames, situations, items = zip(*decisions, strict=True)
            cases["frame"], cases["item"] = frames, [item.index for item in items]
            for name, column in zip(GameState._fields, zip(*situations, strict=True), strict=True):
                cases[name] = np.minimum(column, MAX_COUNT) if name in _ITEM_COUNTS else column
        return cls((game,), cases)

    @classmethod
    def of_rows(cls, games: Iterable[Sequence[Any]], cases: Records) -> "BuildCases":
        """From games that have been through JSON, as a task's result has."""
        return cls(tuple(Game(Race(own), Race(enemy), won, line) for own, enemy, won, line in games), cases)

    @classmethod
    def merge(cls, bases: Iterable["BuildCases"], settings: Mapping[str, Any] | None = None) -> "BuildCases":
        """All the games and cases of these bases, in order."""
        games: list[Game] = []
        parts = [np.zeros(0, CASE_ROW)]
        for base in bases:
            parts.append(base.cases.copy())
            parts[-1]["game"] += len(games)
            games += base.games
        return cls(tuple(games), np.concatenate(parts), settings or {})

    def only(self, numbers: Sequence[int]) -> "BuildCases":
        """Some of the games, with their cases."""
        places = np.full(len(self.games), -1, np.int32)
        places[list(numbers)] = np.arange(len(numbers))
        cases = self.cases[places[self.cases["game"]] >= 0]
        cases["game"] = places[cases["game"]]
        return BuildCases(tuple(self.games[number] for number in numbers), cases, self.settings)

    def unusable(self) -> dict[str, int]:
        """By item, most first: the cases that are never recalled, as the bot cannot use what they make."""
        counts = Counter(ITEMS[index] for index in self.cases["item"].tolist())
        return {item.name: count for item, count in counts.most_common() if item not in BEHAVIORS}

    def cases_by_line(self) -> dict[str, int]:
        """How many cases each line of play has; 0 for one that never won."""
        counts = dict.fromkeys(sorted(game.line for game in self.games), 0)
        for game, count in zip(self.games, np.bincount(self.cases["game"]).tolist(), strict=False):
            counts[game.line] += count
        return counts

    def describe(self) -> dict[str, Any]:
        races = np.array([game.race for game in self.games], np.int32)[self.cases["game"]]
        unusable = self.unusable()
        return {
            "cases": len(self),
            "games": len(self.games),
            "games_with_cases": len(np.unique(self.cases["game"])),
            "cases_by_race": {Race(race).name: int((races == race).sum()) for race in np.unique(races)},
            "unusable_cases": sum(unusable.values()),
            "unusable_by_item": unusable,
            "lines": sorted({game.line for game in self.games}),
            "settings": dict(self.settings),
        }

    def save(self, path: Path) -> None:
        if len(self) > MAX_CASES:
            raise InputError(f"{path}: a case base holds at most {MAX_CASES:,} cases, not {len(self):,}")
        arrays = {name: self.cases[name] for name in CASE_ROW.names or ()}
        # Item by item, counts change slowly, and compress far better.
        arrays |= {name: np.ascontiguousarray(arrays[name].T) for name in _ITEM_COUNTS}
        header = {
            "items": [item.name for item in ITEMS],
            "games": [[game.race.name, game.enemy_race.name, game.won, game.line] for game in self.games],
            "made_by": dict(self.settings),
        }
        Archive(KIND, VERSION, header, arrays).save(path)

    @classmethod
    def load(cls, name_or_path: str | Path) -> "BuildCases":
        with reading(base_path(name_or_path), KIND, VERSION) as archive:
            games = tuple(
                Game(Race[race], Race[enemy_race], None if won is None else bool(won), str(line))
                for race, enemy_race, won, line in archive.settings["games"]
            )
            places = np.array([item_named(name).index for name in archive.settings["items"]], np.intp)
            cases = _rows(archive.arrays, places, len(games))
            return cls(games, cases, dict(archive.settings["made_by"]))


def _rows(arrays: Mapping[str, Any], places: Ints, games: int) -> Records:
    """`places` gives the present index of each item that the file lists."""
    if (count := len(arrays["game"])) > MAX_CASES:
        raise InputError(f"holds more than {MAX_CASES:,} cases")
    limits = {"game": games, "item": len(places), "enemy_race": len(Race)}
    cases = np.zeros(count, CASE_ROW)
    for name in CASE_ROW.names or ():
        column = arrays[name]
        shape = (len(places), count) if name in _ITEM_COUNTS else (count,)
        if column.shape != shape or column.dtype != CASE_ROW[name].base:
            raise ValueError(f"{name} has the wrong shape or type")
        if name in limits and ((column < 0) | (column >= limits[name])).any():
            raise ValueError(f"{name} is out of range")
        if name in _ITEM_COUNTS:
            cases[name][:, places] = column.T
        else:
            cases[name] = places[column] if name == "item" else column
    return cases
