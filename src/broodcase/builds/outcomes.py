"""Revising cases by how games went: the worse a line has fared, the further away its cases are."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from broodcase.builds.cases import BuildCases, Game
from broodcase.builds.repertoire import BEHAVIORS
from broodcase.cbr.library import Distances
from broodcase.game.arrays import Floats
from broodcase.game.ids import Race
from broodcase.game.items import ITEMS

LOSING_COST = 800  # the handicap of a line that is sure to lose
PRIOR_GAMES = 4  # what a line's whole record counts for, beside its games against one race
FADING = 0.1  # what each match of a line against this opponent takes from the weight of those before it
OPENING_FRAMES = 4000
LIKE_OPENINGS_COST = 500  # a match counts 1 / e for a line whose opening differs by this much
PACE_FRAMES = 9000
LAG_WEIGHT = 0.3  # the handicap for each mineral or gas by which a replay's pace is behind the best
DEFEAT_COST = 200  # for a replay of a player who did not win
_PRICES = np.array([0 if item.is_supply else item.minerals + item.gas for item in ITEMS], np.float32)
_FORCE_PRICES = _PRICES * np.array([item in BEHAVIORS and item.supply > 0 for item in ITEMS], np.bool_)


def handicaps(base: BuildCases, against_opponent: Sequence[Game] = ()) -> Distances:
    """A distance to add to the cases of each of the base's games, and then of each match `against_opponent`.

    It grows with the chance that the game's line does not win. That starts from the line's record against
    the enemy's race, which weighs as much as one match against this opponent. Each real match, in order of
    time, then counts in full for the line that was played, and in part for lines with a similar opening.
    A replayed line starts from an even chance, since its record tells more about its players than the line.
    """
    by_line: defaultdict[tuple[Race, str], list[Game]] = defaultdict(list)
    for game in base.games:
        if not game.is_replayed:
            by_line[game.race, game.line].append(game)
    openings = _openings(base) if against_opponent else {}

    @cache
    def likeness(game: Game, match: Game) -> float:
        if (game.race, game.line) == (match.race, match.line):
            return 1
        if game not in openings or (played := match._replace(won=None)) not in openings:
            return 0
        return math.exp(-np.abs(openings[game] - openings[played]).sum() / LIKE_OPENINGS_COST)

    def handicap(game: Game) -> float:
        of_line = by_line[game.race, game.line]
        in_all = (sum(bool(other.won) for other in of_line) + 1) / (len(of_line) + 2)
        of_race = [bool(other.won) for other in of_line if other.enemy_race == game.enemy_race]
        score, weight = (sum(of_race) + PRIOR_GAMES * in_all) / (len(of_race) + PRIOR_GAMES), 1.0
        for match in against_opponent:
            kept = 1 - FADING * (share := likeness(game, match))
            score, weight = kept * score + share * bool(match.won), kept * weight + share
        return round(LOSING_COST * (1 - score / weight))

    keys = [game._replace(won=None) for game in (*base.games, *against_opponent)]
    known = {key: handicap(key) for key in set(keys)}
    distances = np.array([known[key] for key in keys], np.float32)
    distances[: len(base.games)] += _shortcomings(base)
    return distances


def _shortcomings(base: BuildCases) -> Floats:
    """How much worse than the best of its race each replayed game was played; 0 for any other game.

    Its pace is what it had spent by `PACE_FRAMES` on workers, and on fighters that the bot can use.
    """
    spent = _FORCE_PRICES[base.cases["item"]] * (base.cases["frame"] < PACE_FRAMES)
    is_replayed = np.array([game.is_replayed for game in base.games], np.bool_)
    paces = np.bincount(base.cases["game"], spent, len(base.games)) * is_replayed
    races, best = np.array([game.race for game in base.games], np.intp), np.zeros(len(Race))
    np.maximum.at(best, races, paces)
    defeats = np.array([not game.won for game in base.games], np.bool_)
    costs: Floats = (LAG_WEIGHT * (best[races] - paces) + DEFEAT_COST * defeats).round() * is_replayed
    return costs


def _openings(base: BuildCases) -> dict[Game, Floats]:
    """What each line, against each race, has spent on each item early on."""
    early = np.flatnonzero(base.cases["frame"] <= OPENING_FRAMES)
    latest = dict(zip(base.cases["game"][early].tolist(), early.tolist(), strict=True))
    spent = defaultdict(list)
    for game, case in latest.items():
        spent[base.games[game]._replace(won=None)].append(base.cases["own"][case] * _PRICES)
    return {game: np.mean(games, axis=0) for game, games in spent.items()}
