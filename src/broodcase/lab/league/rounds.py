"""One round of a league: which trials to play, and what to conclude from each."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from broodcase.builds.learned import NEIGHBORHOODS
from broodcase.config.bot import BotConfig
from broodcase.config.builds import Build
from broodcase.config.learned import with_learned
from broodcase.config.openbw import OpenBWConfig
from broodcase.game.ids import Race
from broodcase.lab.league import breeding, lines, numbers
from broodcase.lab.league.contest import Contestant
from broodcase.lab.league.entrants import as_player
from broodcase.lab.league.evidence import OpposedPair, draw_changes, opposite
from broodcase.lab.league.real import RealTrial
from broodcase.lab.league.retaining import retain
from broodcase.lab.league.state import Inquiry, LeagueGame, LeagueState, Line
from broodcase.lab.league.table import BOT, LeagueTable
from broodcase.lab.league.trials import EARLY_FRAME, Ending, Trial

Result = dict[str, Any]


class Quotas(NamedTuple):
    """How many trials of each kind a round has."""

    first_games: int = 3  # in the first round: for each line, against each race
    line_games: int = 10
    line_pairs: int = 120
    switches: int = 2
    bot_pairs: int = 24
    bot_games: int = 8
    exploiter_games: int = 2
    real_games: int = 3  # if there are real bots to play
    games_of_the_best: int = 14  # that the best line against a race must have had, and half that for the rest

    def scaled(self, share: float) -> "Quotas":
        return Quotas(*(max(1, round(share * quota)) for quota in self))


class PlannedTrial(NamedTuple):
    """A trial, and what to do with its result."""

    trial: Trial | RealTrial
    conclude: Callable[[Result], None]


_WHOLE_SHARE = 0.1  # of the pairs are played out; the rest stop at EARLY_FRAME, in a sixth of the time
_FORK_FRAMES = (2400, 3600, 4800)
_SWITCH_FRAMES = (3600, 4800, 6000)
_FORK_SHARE = 0.35
# That a pair takes each way to vary.
_LINE_CHANCES = {"timing": 0.5, "count": 0.5, "order": 0.3, "use": 0.1, "share": 0.3, "tactics": 0.7}
_NUMBER_CHANCE, _FLAG_CHANCE = 0.35, 0.15
_REHEARSAL_FRAMES = 26_400


class Round:
    """Plans the trials of a round from the league's state. Concluding a trial changes that state.

    `config` has the bot's settings, and names the case base that the last round left. `tunable` names the
    numbers to vary.
    """

    def __init__(
        self,
        state: LeagueState,
        config: BotConfig,
        maps: Sequence[str],
        folder: Path,
        quotas: Quotas,
        seed: int,
        tunable: Sequence[str],
        openbw: OpenBWConfig | None = None,
    ) -> None:
        self._state, self._ledger, self._config = state, state.ledger, config
        self._maps, self._folder, self._quotas, self._tunable = maps, folder, quotas, tunable
        self._openbw = openbw
        self._rng = np.random.default_rng([seed, state.ledger.rounds, *b"league"])

    def main_trials(self) -> list[PlannedTrial]:
        self._table = table = LeagueTable(self._ledger)
        if not self._ledger.rounds:
            return list(self._first_games())
        rng, quotas = self._rng, self._quotas
        exploiter = breeding.breed_exploiter(self._ledger, table, rng) if self._ledger.rounds > 1 else None
        races = self._races
        self._settled = {
            r: breeding.settled_ways(self._ledger, table.line_to_vary(r), r) for r in table.races
        }
        plans = [self._line_game(table.promising_line(race, rng), race) for race in races(quotas.line_games)]
        plans += [self._bot_game(table.hard_opponent(None, race, rng)) for race in races(quotas.bot_games)]
        plans += [self._bot_game(exploiter) for _ in range(quotas.exploiter_games) if exploiter]
        plans += [self._line_pair(race) for race in races(quotas.line_pairs)]
        plans += [self._switch(race) for race in races(quotas.switches) if len(table.best_lines(race)) > 1]
        plans += [self._bot_pair(race) for race in races(quotas.bot_pairs)]
        return plans + (self._real_games(self._openbw) if self._openbw else [])

    def closing_trials(self) -> list[PlannedTrial]:
        """Games for new lines, and for the best that have had too few for their cases to cover much."""
        self._table = table = LeagueTable(self._ledger)
        played = Counter(record[:2] for record in self._ledger.records)
        met = {record[:3] for record in (*self._ledger.records, *self._ledger.kept)}
        plans = []
        for race in table.races:
            lines_of = self._ledger.lines
            untried = [
                line for line in table.lines_for(race) if lines_of[line].parent and not played[line, race]
            ]
            for rank, line in enumerate(dict.fromkeys([*table.best_lines(race), *untried])):
                wanted = self._quotas.games_of_the_best // (1 + (rank > 0 and line not in untried))
                new = [name for name in table.opponents_of(race) if (line, race, name) not in met]
                chosen = self._rng.permutation(new)[: max(wanted - played[line, race], 0)]
                plans += [self._line_game(line, race, str(name)) for name in chosen]
                plans += [self._rehearsal(line, race)] if (line, race, "") not in met else []
        return plans

    def _races(self, count: int) -> list[Race]:
        return [self._table.hard_race(self._rng) for _ in range(count)]

    def _first_games(self) -> Iterator[PlannedTrial]:
        """All the lines meet the same opponents on the same seeds, which makes a fair first ranking."""
        for race in self._table.races:
            shuffled = self._rng.permutation(self._table.opponents_of(race))
            for opponent in np.resize(shuffled, self._quotas.first_games):
                alike = self._trial((), str(opponent))
                for line in self._table.lines_for(race):
                    trial = alike._replace(players=(self._following(line),))
                    yield PlannedTrial(trial, partial(self._retain, line, race, str(opponent)))

    def _line_game(self, line: str, race: Race, opponent: str | None = None) -> PlannedTrial:
        opponent = opponent or self._table.hard_opponent(line, race, self._rng)
        return PlannedTrial(
            self._trial([self._following(line)], opponent), partial(self._retain, line, race, opponent)
        )

    def _real_games(self, setup: OpenBWConfig) -> list[PlannedTrial]:
        """The kept lines meet real bots, the hardest most often. Pairs would take too long."""
        table, opponents = self._table, self._ledger.opponents
        names = [name for name in setup.opponents if opponents[name].race in table.races]
        plans = []
        for _ in range(self._quotas.real_games if names else 0):
            opponent = table.hard_real_bot(names, self._rng)
            race, (_, seed) = opponents[opponent].race, self._map_and_seed()
            line = table.promising_line(race, self._rng, table.best_lines(race))
            map_file = str(self._rng.choice(list(map(str, setup.maps))))
            trial = RealTrial(self._following(line), setup, opponent, map_file, seed)
            plans.append(PlannedTrial(trial, partial(self._retain, line, race, opponent)))
        return plans

    def _rehearsal(self, line: str, race: Race) -> PlannedTrial:
        """A game against nobody, for the cases of a late game that the line's wins never reach."""
        player = self._following(line)
        nobody = Contestant("nobody", BotConfig(race=race), Build(race=race))  # type: ignore[call-arg]
        trial = Trial((player,), nobody, *self._map_and_seed(), _REHEARSAL_FRAMES, at_peace=True)
        return PlannedTrial(trial, partial(self._retain, line, race, ""))

    def _retain(self, line: str, race: Race, opponent: str, result: Result) -> None:
        ending = _endings(result)[0] if opponent else Ending(None, None, None)
        retain(self._state, LeagueGame(line, race, opponent, ending), result["cases"])

    def _line_pair(self, race: Race) -> PlannedTrial:
        """The best line, varied one way and the opposite way.

        A third of the pairs do so only from mid-game on. The others vary the bot's settings too.
        """
        name = self._table.line_to_vary(race)
        line, donors = self._ledger.lines[name], breeding.donors(self._ledger)
        ways = [way for way in lines.ways_to_vary(line.build, donors) if way not in self._settled[race]]
        changes = draw_changes({way: _LINE_CHANCES[way.split()[0]] for way in ways}, self._rng)
        trial = self._pair(self._table.hard_opponent(name, race, self._rng))
        forks = self._rng.random() < _FORK_SHARE
        names = [] if forks else [name for name in self._acting(trial) if not name.startswith(NEIGHBORHOODS)]
        settings = draw_changes(dict.fromkeys(names, _NUMBER_CHANCE), self._rng)
        both = (
            self._following(name, of_settings)._replace(line=lines.varied(line.build, of_line, donors))
            for of_line, of_settings in ((changes, settings), (opposite(changes), opposite(settings)))
        )
        trial = trial._replace(players=tuple(both))
        if forks:
            trial = trial._replace(
                trunk=self._following(name), fork_frame=int(self._rng.choice(_FORK_FRAMES))
            )

        def conclude(result: Result) -> None:
            still_open = lines.ways_to_vary(line.build, donors, result["at_fork"])
            acted = lines.ways_that_acted(changes, result["at_end"])
            tried = {way: direction for way, direction in acted.items() if way in still_open}
            self._add_pair(line.inquiry_name(race), tried | settings, result)
            if settings:
                # The changes to the line are given too, so that their effect is not taken for the settings'.
                others = {
                    f"{way} in {line.inquiry_name(race)}": direction for way, direction in tried.items()
                }
                self._add_pair(breeding.NUMBERS, settings | others, result)

        return PlannedTrial(trial, conclude)

    def _switch(self, race: Race) -> PlannedTrial:
        """From one position, the best line goes on or switches. A switch that saves a loss is a new line."""
        best, *others = self._table.best_lines(race)
        other = str(self._rng.choice(others))
        players = self._following(best), self._following(other)
        trial = self._trial(players, self._table.hard_opponent(best, race, self._rng))
        trial = trial._replace(
            trunk=players[0], fork_frame=int(self._rng.choice(_SWITCH_FRAMES)), switches=True
        )

        def conclude(result: Result) -> None:
            stayed, switched = _endings(result)
            if switched.won and stayed.won is False:
                opening, sequel = (self._ledger.lines[name].build for name in (best, other))
                build = lines.switched(opening, sequel, result["at_fork"])
                origin = f"a switch to {other} at {lines.supply_of(result['at_fork'])} supply"
                family = f"{self._ledger.lines[best].family} into {self._ledger.lines[other].family}"
                breeding.add_line(
                    self._ledger, Line(build=build, family=family, parent=best, origin=origin), race
                )

        return PlannedTrial(trial, conclude)

    def _bot_game(self, opponent: str) -> PlannedTrial:
        return PlannedTrial(self._trial([self._bot({})], opponent), partial(self._rate_bot, opponent))

    def _bot_pair(self, race: Race) -> PlannedTrial:
        """The bot plays from its cases, with its numbers varied one way and the opposite way."""
        opponent = self._table.hard_opponent(None, race, self._rng)
        trial = self._pair(opponent)
        chances = {
            name: _FLAG_CHANCE if numbers.is_flag(name) else _NUMBER_CHANCE for name in self._acting(trial)
        }
        changes = draw_changes(chances, self._rng)
        trial = trial._replace(players=(self._bot(changes), self._bot(opposite(changes))))

        def conclude(result: Result) -> None:
            self._add_pair(breeding.NUMBERS, changes, result)
            if not trial.at_peace:
                self._rate_bot(opponent, result)

        return PlannedTrial(trial, conclude)

    def _rate_bot(self, opponent: str, result: Result) -> None:
        race = self._ledger.opponents[opponent].race
        self._ledger.records += [LeagueGame(self._ledger.rounds, race, opponent, e) for e in _endings(result)]

    def _add_pair(self, name: str, changes: dict[str, int], result: Result) -> None:
        inquiry = self._ledger.inquiries.setdefault(name, Inquiry())
        inquiry.pairs.append(OpposedPair(changes, *_endings(result)))
        inquiry.fresh += 1

    def _following(self, line: str, changes: lines.Changes | None = None) -> Contestant:
        config = with_learned(self._config, numbers.moved(self._ledger.numbers, changes or {}))
        return Contestant(line, config, self._ledger.lines[line].build, all_rules=True)

    def _bot(self, changes: lines.Changes) -> Contestant:
        return Contestant(BOT, numbers.configured(self._config, numbers.moved(self._ledger.numbers, changes)))

    def _acting(self, trial: Trial) -> list[str]:
        """The numbers that are to be varied, and can make a difference in this trial."""
        return [name for name in self._tunable if numbers.acts_at_peace(name) or not trial.at_peace]

    def _pair(self, opponent: str) -> Trial:
        """A pair that is still to be given its players."""
        trial = self._trial((), opponent)
        return (
            trial
            if self._rng.random() < _WHOLE_SHARE
            else trial._replace(last_frame=EARLY_FRAME, at_peace=True)
        )

    def _trial(self, players: Sequence[Contestant], opponent: str) -> Trial:
        rival = as_player(opponent, self._ledger.opponents[opponent], self._folder)
        return Trial(tuple(players), rival, *self._map_and_seed())

    def _map_and_seed(self) -> tuple[str, int]:
        """Seeds of the arena are below 2**31, so no score comes from one of these."""
        return str(self._rng.choice(self._maps)), 2**31 + int(self._rng.integers(2**30))


def _endings(result: Result) -> list[Ending]:
    return [Ending(*ending) for ending in result["endings"]]
