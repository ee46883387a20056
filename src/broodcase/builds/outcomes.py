"""Revising cases by how games went: the chance that following each game's line wins from here."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from broodcase.builds.cases import BuildCases, Game, GameState
from broodcase.builds.concepts import assumed_race
from broodcase.builds.learned import PRICES, LineAgainst, stage_of
from broodcase.game.arrays import Floats, Ints
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS
from broodcase.game.tables import UNITS

PRIOR_GAMES = 4  # what a line's wider record counts for, beside its games in a narrower situation
LIKE_SIGHTINGS = 0.2  # a game counts 1 / e if this share of the enemy's sighted worth differs
FADING = 0.1  # what each match of a line against this opponent takes from the weight of those before it
OPENING_FRAMES = 4000
LIKE_OPENINGS_COST = 500  # a match counts 1 / e for a line whose opening differs by this much
PACE_FRAMES = 9000
LAG_PER_CHANCE = 2700  # a replay whose pace is this many minerals and gas behind the best has no chance
DEFEAT_CHANCE = 0.25  # what is taken off for a replay of a player who did not win

_FORCE_PRICES = PRICES * np.array([item.supply > 0 for item in ITEMS], np.bool_)
# A count of workers tells more of how long the scout looked than of the enemy's plan.
_SIGHTING_PRICES = PRICES * np.array([i.kind == "unit" and not UNITS.is_worker[i.type] for i in ITEMS])
_USUAL_SIGHTING = 400  # keeps small differences small while little has been seen


class WinChances:
    """Estimates each game's chance to win, by three kinds of result for its line, from wide to narrow.

    1. The line's results against the enemy's race: a league's estimate, or else its wins and losses.
    2. The results of the line's league games in which much the same had been scouted by this stage.
    3. The matches `against_opponent`, in order of time. All of the above weighs as much as one of them. Each
       counts in full for the line that was played, and in part for lines that open alike.
    """

    def __init__(self, base: BuildCases, against_opponent: Sequence[Game] = ()) -> None:
        places: dict[LineAgainst, int] = {key: place for place, key in enumerate(base.learned.chances)}
        games = (*base.games, *against_opponent)
        self._of_game = np.array([places.setdefault(_line_of(game), len(places)) for game in games], np.intp)
        self._lines = list(places)
        self._priors = np.array(_priors(base, self._lines), np.float32)
        self._kept, self._added = _revisions(base, self._lines, against_opponent)
        self._shortcomings = np.pad(_shortcomings(base), (0, len(against_opponent)))
        self._results = base.learned.results
        self._by_stage: dict[tuple[int, Race], tuple[Ints, Floats, Ints, Floats, Floats]] = {}

    def question(self, situation: GameState) -> object:
        """All that `chances` depends on, so that a caller knows when to ask again."""
        if not len(self._results):
            return None
        return (
            int(stage_of(situation.own)),
            situation.enemy_race,
            (situation.enemy * _SIGHTING_PRICES).tobytes(),
        )

    def chances(self, situation: GameState) -> Floats:
        """For each of the base's games, then each match against the opponent. A poor replay's is below 0."""
        chances = (self._priors + self._surprises(situation)).clip(0, 1)
        by_game: Floats = (self._kept * chances + self._added)[self._of_game] - self._shortcomings
        return by_game

    def _surprises(self, situation: GameState) -> Floats:
        """For each line, how much better than expected its games went after like sightings."""
        key = int(stage_of(situation.own)), assumed_race(situation.enemy_race)
        if key not in self._by_stage:
            enemy_races = np.array([line.enemy_race for line in self._lines], np.int32)
            rows = self._results[self._results["stage"] == key[0]]
            rows = rows[enemy_races[rows["line"]] == key[1]]
            seen: Ints = np.flatnonzero(rows["enemy"].any(axis=0))
            sightings = rows["enemy"][:, seen] * _SIGHTING_PRICES[seen]
            self._by_stage[key] = rows["line"], rows["surprise"], seen, sightings, sightings.sum(axis=1)
        lines, surprises, seen, sightings, worths = self._by_stage[key]
        now = situation.enemy * _SIGHTING_PRICES
        both = worths + now.sum()
        differing = both - 2 * np.minimum(sightings, now[seen]).sum(axis=1)
        weights = np.exp(-differing / (both + _USUAL_SIGHTING) / LIKE_SIGHTINGS)
        count = len(self._lines)
        return np.bincount(lines, weights * surprises, count) / (
            np.bincount(lines, weights, count) + PRIOR_GAMES
        )


def _line_of(game: Game) -> LineAgainst:
    return LineAgainst(game.race, game.enemy_race, game.line)


def _priors(base: BuildCases, lines: Sequence[LineAgainst]) -> list[float]:
    """A replayed line starts from an even chance, since its record tells more of its players than of it."""
    by_line: defaultdict[tuple[Race, str], list[Game]] = defaultdict(list)
    for game in base.games:
        if not game.is_replayed:
            by_line[game.race, game.line].append(game)

    def by_record(key: LineAgainst) -> float:
        of_line = by_line[key.race, key.line]
        in_all = (sum(bool(game.won) for game in of_line) + 1) / (len(of_line) + 2)
        of_race = [bool(game.won) for game in of_line if game.enemy_race == key.enemy_race]
        return (sum(of_race) + PRIOR_GAMES * in_all) / (len(of_race) + PRIOR_GAMES)

    return [base.learned.chances[m] if m in base.learned.chances else by_record(m) for m in lines]


def _revisions(
    base: BuildCases, lines: Sequence[LineAgainst], matches: Sequence[Game]
) -> tuple[Floats, Floats]:
    """What these matches do to each line's chance: the share of it that is kept, and what is added."""
    openings = _openings(base) if matches else {}

    def likeness(key: LineAgainst, played: LineAgainst) -> float:
        if (key.race, key.line) == (played.race, played.line):
            return 1
        if key not in openings or played not in openings:
            return 0
        return math.exp(-np.abs(openings[key] - openings[played]).sum() / LIKE_OPENINGS_COST)

    played = [_line_of(match) for match in matches]
    shares = {one: np.array([likeness(key, one) for key in lines]) for one in set(played)}
    kept, wins, weight = np.ones(len(lines)), np.zeros(len(lines)), np.ones(len(lines))
    for match, one in zip(matches, played, strict=True):
        faded = 1 - FADING * shares[one]
        kept, wins, weight = (
            faded * kept,
            faded * wins + shares[one] * bool(match.won),
            faded * weight + shares[one],
        )
    return kept / weight, wins / weight


def _shortcomings(base: BuildCases) -> Floats:
    """How much worse than the best of its race each replayed game was played; 0 for any other game.

    Its pace is what it had spent by `PACE_FRAMES` on workers and fighters.
    """
    spent = _FORCE_PRICES[base.cases["item"]] * (base.cases["frame"] < PACE_FRAMES)
    is_replayed = np.array([game.is_replayed for game in base.games], np.bool_)
    paces = np.bincount(base.cases["game"], spent, len(base.games)) * is_replayed
    races, best = np.array([game.race for game in base.games], np.intp), np.zeros(len(Race))
    np.maximum.at(best, races, paces)
    defeats = np.array([not game.won for game in base.games], np.bool_)
    shortcomings: Floats = ((best[races] - paces) / LAG_PER_CHANCE + DEFEAT_CHANCE * defeats) * is_replayed
    return shortcomings


def _openings(base: BuildCases) -> dict[LineAgainst, Floats]:
    """What each line, against each race, has spent on each item early on."""
    early = np.flatnonzero(base.cases["frame"] <= OPENING_FRAMES)
    latest = dict(zip(base.cases["game"][early].tolist(), early.tolist(), strict=True))
    spent = defaultdict(list)
    for game, case in latest.items():
        spent[_line_of(base.games[game])].append(base.cases["own"][case] * PRICES)
    return {key: np.mean(games, axis=0) for key, games in spent.items()}
