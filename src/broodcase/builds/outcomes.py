"""Revising cases by how games ended: the worse a line has fared, the further away its cases are."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from broodcase.builds.cases import Game
from broodcase.cbr.library import Distances
from broodcase.game.ids import Race

LOSING_COST = 800  # the handicap of a line that is sure to lose
PRIOR_GAMES = 4  # what a line's whole record counts for, beside its games against one race
FADING = 0.8  # how much a match against this opponent counts, beside the next one of its line


def handicaps(games: Sequence[Game], against_opponent: Sequence[Game] = ()) -> Distances:
    """A distance for each of `games` and then each of `against_opponent`, which are in order of time.

    A line's chance comes from its record against the race. That counts as one match against this opponent.
    """
    by_line: defaultdict[tuple[Race, str], list[Game]] = defaultdict(list)
    for game in games:
        by_line[game.race, game.line].append(game)

    def handicap(game: Game) -> float:
        of_line = by_line[game.race, game.line]
        in_all = (sum(bool(other.won) for other in of_line) + 1) / (len(of_line) + 2)
        of_race = [bool(other.won) for other in of_line if other.enemy_race == game.enemy_race]
        score, weight = (sum(of_race) + PRIOR_GAMES * in_all) / (len(of_race) + PRIOR_GAMES), 1.0
        for match in against_opponent:
            if (match.race, match.line) == (game.race, game.line):
                score, weight = FADING * score + bool(match.won), FADING * weight + 1
        return round(LOSING_COST * (1 - score / weight))

    keys = [game._replace(won=None) for game in (*games, *against_opponent)]
    known = {key: handicap(key) for key in set(keys)}
    return np.array([known[key] for key in keys], np.float32)
