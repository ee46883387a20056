"""The league table: how good each line is against each race, and which opponents are worth playing."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from broodcase.game.arrays import Floats
from broodcase.game.ids import Race
from broodcase.game.tables import RACES
from broodcase.lab.league.ratings import ELO_PER_LOGIT, Ratings, chance_of
from broodcase.lab.league.state import LeagueGame, Ledger

LINES_KEPT = 5  # for each enemy race; the rest are pruned from the case base
_LINES_OF_A_FAMILY = 2  # so that a history has other kinds of opening to turn to
_CAUTION = 0.7  # a line is ranked this many standard deviations below its rating
_RATING_GAMES = 2  # what the ratings count for, beside a player's own games against one opponent
_REAL_GAME_WEIGHT = 3  # the other opponents all share the bot's own habits, and so its blind spots
_LEAST_PRIORITY = 0.01
BOT = "the bot"


class LeagueTable:
    """Ratings from a ledger's records. A line has one for each enemy race, and the bot one for each round."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        parents: dict[Hashable, Hashable] = {number: number - 1 for number in range(2, ledger.rounds + 1)}
        children = {(name, line.build.against[0]): line for name, line in ledger.lines.items() if line.parent}
        parents |= {(name, race): (line.parent, race) for (name, race), line in children.items()}
        # In a mirror, how a build does as an opponent also tells how it would do as a line.
        twins = {
            name: one
            for name, one in ledger.opponents.items()
            if name in ledger.lines and one.kind == "steered"
        }
        parents |= {(name, one.race): name for name, one in twins.items()}
        real = {name for name, one in ledger.opponents.items() if one.kind == "real"}
        results = [
            (rated_as(record), record.opponent, record.ending.score)
            for record in ledger.records
            for _ in range(_REAL_GAME_WEIGHT if record.opponent in real else 1)
        ]
        self.ratings = Ratings(results, parents)
        self._scores: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
        for record in ledger.records:
            player = record.player if isinstance(record.player, str) else BOT
            self._scores[player, record.opponent].append(record.ending.score)
        present = {opponent.race for opponent in ledger.opponents.values() if opponent.kind != "real"}
        self.races = [race for race in RACES if race in present and self.lines_for(race)]

    def lines_for(self, race: Race) -> list[str]:
        """The lines that are meant for this enemy race, best first."""
        names = [name for name, line in self._ledger.lines.items() if line.build.is_meant_for(race)]
        return sorted(names, key=lambda name: -self._cautious(name, race))

    def best_lines(self, race: Race) -> list[str]:
        """Those that the case base keeps."""
        by_family: defaultdict[str, list[str]] = defaultdict(list)
        best = []
        for name in self.lines_for(race):
            (kin := by_family[self._ledger.lines[name].family]).append(name)
            best += [name] * (len(kin) <= _LINES_OF_A_FAMILY)
        return best[:LINES_KEPT]

    def unbeaten_lines(self, race: Race, opponent: str) -> list[str]:
        """The best lines, without those that have mostly lost to this opponent, unless all have.

        Ratings alone would take an opponent that beats the top lines to be strong, and never try the others.
        """
        lines = self.best_lines(race)
        scores = {line: self._scores[line, opponent] for line in lines}
        return [line for line in lines if 2 * sum(scores[line]) >= len(scores[line])] or lines

    def may_be_the_best(self, line: str, race: Race) -> bool:
        """Whether its rating is within half of its doubt of the best line's."""
        ratings = self.ratings
        return ratings[line, race] + ratings.doubt((line, race)) / 2 >= ratings[self.lines_for(race)[0], race]

    def promising_line(self, race: Race, rng: np.random.Generator, among: Sequence[str] = ()) -> str:
        """A line drawn by its chance of being the best (Thompson sampling), of all or `among` some."""
        ratings = self.ratings
        return max(
            among or self.lines_for(race),
            key=lambda name: rng.normal(ratings[name, race], ratings.doubt((name, race))),
        )

    def opponents_of(self, race: Race) -> list[str]:
        """Those that play on the embedded engine."""
        opponents = self._ledger.opponents.items()
        return [name for name, opponent in opponents if opponent.race == race and opponent.kind != "real"]

    def losing_chances(self, line: str | None, race: Race) -> Floats:
        """Against each opponent of a race, for a line or else the bot. Its own results count most."""
        player = (line, race) if line else self._ledger.rounds
        chances = []
        for name in self.opponents_of(race):
            scores = self._scores[line or BOT, name][-12:]
            expected = _RATING_GAMES * self.ratings.chance(player, name)
            chances.append(1 - (expected + sum(scores)) / (_RATING_GAMES + len(scores)))
        return np.array(chances)

    def hard_opponent(self, line: str | None, race: Race, rng: np.random.Generator) -> str:
        """Drawn the more often the likelier it is to win (prioritized fictitious self-play)."""
        return str(rng.choice(self.opponents_of(race), p=self.priorities(line, race)))

    def hard_real_bot(self, names: Sequence[str], rng: np.random.Generator) -> str:
        """One of these, drawn the more often the likelier it is to beat the best line against its race."""
        races = (self._ledger.opponents[name].race for name in names)
        losing = [
            self.ratings.chance(name, (self.lines_for(race)[0], race))
            for name, race in zip(names, races, strict=True)
        ]
        return str(rng.choice(names, p=_as_priorities(np.array(losing))))

    def hard_race(self, rng: np.random.Generator) -> Race:
        """Each enemy race gets a share of the matches, and the one with the hardest opponents the largest."""
        chances = np.array([self.chance_to_win(self.lines_for(race)[0], race) for race in self.races])
        weights = (1.05 - chances) ** 3
        return self.races[rng.choice(len(self.races), p=weights / weights.sum())]

    def chance_to_win(self, line: str, race: Race) -> float:
        """A cautious estimate, against the opponents of this race that the best line finds hard."""
        opposition = np.array([self.ratings[name] for name in self.opponents_of(race)])
        priorities = self.priorities(self.lines_for(race)[0], race)
        return float(chance_of(self._cautious(line, race) - opposition) @ priorities)

    def bot_ratings(self) -> list[tuple[float, float]]:
        """For each round that the bot has played in: its Elo above its start, and the doubt of that."""
        return [
            (
                ELO_PER_LOGIT * (self.ratings[number] - self.ratings[1]),
                ELO_PER_LOGIT * self.ratings.doubt_between(number, 1),
            )
            for number in range(1, self._ledger.rounds)
        ]

    def _cautious(self, line: str, race: Race) -> float:
        return self.ratings[line, race] - _CAUTION * self.ratings.doubt((line, race))

    def priorities(self, line: str | None, race: Race) -> Floats:
        """For each opponent of a race, the chance that `hard_opponent` draws it."""
        return _as_priorities(self.losing_chances(line, race))


def _as_priorities(losing_chances: Floats) -> Floats:
    weights = losing_chances**2 + _LEAST_PRIORITY
    priorities: Floats = weights / weights.sum()
    return priorities


def rated_as(record: LeagueGame) -> Hashable:
    """The name of the record's player among the ratings."""
    return (record.player, record.enemy_race) if isinstance(record.player, str) else record.player
