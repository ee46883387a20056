"""Adding the bot's own matches to the case base that it played them from."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from broodcase.builds.cases import BuildCases
from broodcase.builds.learned import LineAgainst, sightings_of

LEAGUE_GAMES = 10  # what a league's estimate of a line counts for, beside each further match


def with_matches(base: BuildCases, matches: Iterable[BuildCases]) -> BuildCases:
    """The base, with the cases of the matches that were won and the results of all that were decided.

    Each of `matches` holds one game. Where a league has rated its line, the rating moves towards the result,
    and what was scouted is kept with it. Any other line is judged by its record of games.
    """
    chances, results, parts = dict(base.learned.chances), [base.learned.results], [base]
    for match in matches:
        (game,) = match.games
        if game.won is None:
            continue
        parts.append(match if game.won else replace(match, cases=match.cases[:0]))
        if (line := LineAgainst(game.race, game.enemy_race, game.line)) in chances:
            chances[line] += (game.won - chances[line]) / (LEAGUE_GAMES + 1)
            results.append(rows := sightings_of(match.cases))
            rows["line"], rows["surprise"] = list(chances).index(line), game.won - chances[line]
    learned = replace(base.learned, chances=chances, results=np.concatenate(results))
    return replace(BuildCases.merge(parts, base.settings), learned=learned)
