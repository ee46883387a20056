"""Revising cases by how games ended: the worse a line has fared, the further away its cases are."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from broodcase.builds.cases import Game
from broodcase.cbr.library import Distances

LOSING_COST = 400  # the handicap of a line that is sure to lose
FADING = 0.8  # how much a match against this opponent counts, beside the next one of its line


def handicaps(games: Sequence[Game], against_opponent: Sequence[Game] = ()) -> Distances:
    """A distance for each of `games` and then each of `against_opponent`, which are in order of time.

    A line's chance starts as its win rate against the race. That counts as one match against this opponent.
    """
    played = Counter(game._replace(won=None) for game in games)
    wins = Counter(game._replace(won=None) for game in games if game.won)

    def handicap(game: Game) -> float:
        score, weight = (wins[game] + 1) / (played[game] + 2), 1.0
        for match in against_opponent:
            if (match.race, match.line) == (game.race, game.line):
                score, weight = FADING * score + bool(match.won), FADING * weight + 1
        return round(LOSING_COST * (1 - score / weight))

    keys = [game._replace(won=None) for game in (*games, *against_opponent)]
    known = {key: handicap(key) for key in set(keys)}
    return np.array([known[key] for key in keys], np.float32)
