"""Build-order cases, the games that they come from, and their file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from broodcase.builds.learned import RESULT_ROW, Learned
from broodcase.builds.repertoire import BEHAVIORS
from broodcase.cbr.archive import Archive, reading
from broodcase.errors import InputError
from broodcase.game.arrays import Bools, Ints, Records
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS, Item
from broodcase.game.names import item_named
from broodcase.game.places import Where
from broodcase.shipped import base_path

KIND = "build-order cases"
VERSION = 2
MAX_CASES = 1_000_000
MAX_COUNT = 255
REPLAY_LINE = "replay: "  # how the lines of imported games begin

CASE_ROW = np.dtype(
    [
        ("game", "i4"),  # the place in `BuildCases.games`
        ("frame", "i4"),
        ("item", "u2"),  # the behavior: the `Item.index` of what was made
        ("where", "u1"),  # a `Where`, for a building
        ("own", "u1", len(ITEMS)),
        ("enemy", "u1", len(ITEMS)),
        ("enemy_race", "u1"),
        ("distance_px", "i4"),
        ("path_open", "?"),
    ]
)
_ITEM_COUNTS = ("own", "enemy")
_RESULTS = "results_"  # how the names of the results' arrays begin in a file
_HAS_BEHAVIOR = np.array([item in BEHAVIORS for item in ITEMS], np.bool_)
_IS_SUPPLY = np.array([item.is_supply for item in ITEMS], np.bool_)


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
    where: Where = Where.NOT_SAID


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
    learned: Learned = field(default_factory=Learned)

    def __len__(self) -> int:
        return len(self.cases)

    @classmethod
    def of_game(cls, game: Game, decisions: Sequence[BuildChoice] = ()) -> "BuildCases":
        """A case base of one game, with a case for each decision."""
        cases = np.zeros(len(decisions), CASE_ROW)
        if decisions:
            frames, situations, items, cases["where"] = zip(*decisions, strict=True)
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
        bases, games = list(bases), list[Game]()
        parts = [np.zeros(0, CASE_ROW)]
        for base in bases:
            parts.append(base.cases.copy())
            parts[-1]["game"] += len(games)
            games += base.games
        return cls(
            tuple(games), np.concatenate(parts), settings or {}, Learned.merge(b.learned for b in bases)
        )

    def only(self, numbers: Sequence[int]) -> "BuildCases":
        """Some of the games, with their cases."""
        places = np.full(len(self.games), -1, np.int32)
        places[list(numbers)] = np.arange(len(numbers))
        cases = self.cases[places[self.cases["game"]] >= 0]
        cases["game"] = places[cases["game"]]
        return replace(self, games=tuple(self.games[number] for number in numbers), cases=cases)

    def recallable(self) -> Bools:
        """For each case, whether it can be recalled. Rules make ammunition, and supply that has no place."""
        items = self.cases["item"]
        is_recallable: Bools = _HAS_BEHAVIOR[items] & (~_IS_SUPPLY[items] | (self.cases["where"] > 0))
        return is_recallable

    def cases_by_line(self) -> dict[str, int]:
        """How many cases each line of play has; 0 for one that never won."""
        counts = dict.fromkeys(sorted(game.line for game in self.games), 0)
        for game, count in zip(self.games, np.bincount(self.cases["game"]).tolist(), strict=False):
            counts[game.line] += count
        return counts

    def describe(self) -> dict[str, Any]:
        races = np.array([game.race for game in self.games], np.int32)[self.cases["game"]]
        return {
            "cases": len(self),
            "games": len(self.games),
            "games_with_cases": len(np.unique(self.cases["game"])),
            "cases_by_race": {Race(race).name: int((races == race).sum()) for race in np.unique(races)},
            "lines": sorted({game.line for game in self.games}),
            "settings": dict(self.settings),
            "learned": self.learned.header(),
        }

    def save(self, path: Path) -> None:
        if len(self) > MAX_CASES:
            raise InputError(f"{path}: a case base holds at most {MAX_CASES:,} cases, not {len(self):,}")
        arrays = _columns(self.cases) | _columns(self.learned.results, _RESULTS)
        header = {
            "items": [item.name for item in ITEMS],
            "games": [[game.race.name, game.enemy_race.name, game.won, game.line] for game in self.games],
            "made_by": dict(self.settings),
            "learned": self.learned.header(),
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
            header, arrays = archive.settings, dict(archive.arrays)
            if archive.version == 1:  # it had no places, and nothing from a league
                arrays["where"], learned = np.zeros(len(arrays["game"]), np.uint8), Learned()
            else:
                learned = Learned.of_header(header["learned"], _rows(arrays, RESULT_ROW, places, _RESULTS))
            cases = _rows(arrays, CASE_ROW, places)
            limits = {"game": len(games), "item": len(places), "enemy_race": len(Race), "where": len(Where)}
            for name, limit in limits.items():
                if ((cases[name] < 0) | (cases[name] >= limit)).any():
                    raise ValueError(f"{name} is out of range")
            cases["item"] = places[cases["item"]]
            return cls(games, cases, dict(header["made_by"]), learned)


def _columns(rows: Records, prefix: str = "") -> dict[str, Any]:
    """The arrays to store. Counts go item by item: so they change slowly, and compress far better."""
    return {prefix + name: np.ascontiguousarray(rows[name].T) for name in rows.dtype.names or ()}


def _rows(arrays: Mapping[str, Any], row: np.dtype[Any], places: Ints, prefix: str = "") -> Records:
    """The rows that `_columns` stored. `places` gives the present index of each item that the file lists."""
    names = row.names or ()
    if (count := len(arrays[prefix + names[0]])) > MAX_CASES:
        raise InputError(f"holds more than {MAX_CASES:,} cases")
    rows = np.zeros(count, row)
    for name in names:
        column = arrays[prefix + name]
        shape = (len(places), count) if name in _ITEM_COUNTS else (count,)
        if column.shape != shape or column.dtype != row[name].base:
            raise ValueError(f"{name} has the wrong shape or type")
        if name in _ITEM_COUNTS:
            rows[name][:, places] = column.T
        else:
            rows[name] = column
    return rows
