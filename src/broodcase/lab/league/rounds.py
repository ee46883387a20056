"""One round of a league: which trials to play, and what to conclude from each."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import TypeAdapter

from broodcase.config.bot import BotConfig
from broodcase.config.builds import Build
from broodcase.config.learned import with_learned
from broodcase.config.openbw import OpenBWConfig
from broodcase.game.ids import Race
from broodcase.lab.league import breeding, numbers, switching
from broodcase.lab.league.contest import Contestant
from broodcase.lab.league.entrants import PRESSING_SUPPLY, as_player
from broodcase.lab.league.evidence import Changes, OpposedPair, draw_changes, opposite
from broodcase.lab.league.plans import Planning, Survey, modelled_timeline, plannable
from broodcase.lab.league.real import RealTrial
from broodcase.lab.league.retaining import learned_numbers, retain
from broodcase.lab.league.state import LeagueGame, LeagueState, Line, Opponent
from broodcase.lab.league.table import BOT, LeagueTable
from broodcase.lab.league.trials import Ending, Trial
from broodcase.lab.planning.prospects import Rival
from broodcase.lab.planning.skills import Battle, fitted

AnyTrial = Trial | RealTrial | Survey | Planning
Result = dict[str, Any]


class Quotas(NamedTuple):
    """How many trials of each kind a round has."""

    first_games: int = 2  # in the first round: for each line, against each race
    plans: int = 9
    planning_tries: int = 30_000  # in each of those
    new_games: int = 4  # for each new line, and twice as many more if it may be the best
    line_games: int = 12
    switches: int = 1
    bot_pairs: int = 6
    real_games: int = 3  # if there are real bots to play
    games_of_the_best: int = 14  # that the best line against a race must have had

    def scaled(self, share: float) -> "Quotas":
        return Quotas(*(max(1, round(share * quota)) for quota in self))


class PlannedTrial(NamedTuple):
    """A trial, and what to do with its result."""

    trial: AnyTrial
    conclude: Callable[[Result], None]


_BATTLES = TypeAdapter(list[Battle])  # results come as JSON data
_SWITCH_FRAMES = (3600, 4800, 6000)
_RIVALS = 10  # the most that one plan is made against
_FRESH_START_SHARE = 0.4  # of the plans begin from a given line, and the rest from one of the best
_LEAST_READY_SUPPLY = 12  # an opponent with no timing attack is taken to come with no smaller army
_NUMBER_CHANCE, _FLAG_CHANCE = 0.35, 0.15  # that a pair changes each of these
_REHEARSAL_FRAMES = 26_400


class Round:
    """Plans the trials of a round, stage by stage. Concluding a trial changes the league's state.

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
        self._learned = learned_numbers(self._ledger)

    def surveys(self) -> list[PlannedTrial]:
        """For each opponent that the planner does not know yet."""
        ledger, self._table = self._ledger, LeagueTable(self._ledger)
        unknown = {
            ledger.opponents[name].source: (name, race)
            for race in self._table.races
            for name in self._table.opponents_of(race)
            if ledger.rounds and ledger.opponents[name].source not in ledger.timelines
        }
        return [self._survey(name, race) for name, race in unknown.values()]

    def plannings(self) -> list[PlannedTrial]:
        """New lines, most of them against the race that is hardest; and an exploiter."""
        if not self._ledger.rounds:
            return []
        plans = [self._new_line(race) for race in self._races(self._quotas.plans)]
        return plans + (self._exploiter(*self._races(1)) if plans and self._ledger.rounds > 1 else [])

    def main_trials(self) -> list[PlannedTrial]:
        self._table = table = LeagueTable(self._ledger)
        if not self._ledger.rounds:
            return list(self._first_games())
        quotas, races, played = self._quotas, self._races, self._played()
        self._new = [
            (name, race) for race in table.races for name in table.lines_for(race) if not played[name, race]
        ]
        plans = [plan for line, race in self._new for plan in self._games(line, race, quotas.new_games)]
        plans += [self._switch(race) for race in races(quotas.switches) if len(table.best_lines(race)) > 1]
        return plans + [self._bot_pair(race) for race in races(quotas.bot_pairs)]

    def further_games(self) -> list[PlannedTrial]:
        """For the new lines that have begun well, and for any that may be the best."""
        self._table = table = LeagueTable(self._ledger)
        if not self._ledger.rounds:
            return []
        races = self._races(self._quotas.line_games)
        games = Counter((table.promising_line(race, self._rng), race) for race in races)
        for line, race in self._new:
            games[line, race] += 2 * self._quotas.new_games * table.may_be_the_best(line, race)
        return [plan for (line, race), count in games.items() for plan in self._games(line, race, count)]

    def real_game(self) -> list[PlannedTrial]:
        """One of the kept lines meets a real bot, the hardest most often. Pairs would take too long.

        These games are dear, so each is chosen in the light of those before it.
        """
        table, setup, opponents = LeagueTable(self._ledger), self._openbw, self._ledger.opponents
        if setup is None or not self._ledger.rounds:
            return []
        if not (names := [name for name in setup.opponents if opponents[name].race in table.races]):
            return []
        opponent = table.hard_real_bot(names, self._rng)
        race, (_, seed) = opponents[opponent].race, self._map_and_seed()
        line = table.promising_line(race, self._rng, table.unbeaten_lines(race, opponent))
        map_file = str(self._rng.choice(list(map(str, setup.maps))))
        trial = RealTrial(self._following(line), setup, opponent, map_file, seed)
        return [PlannedTrial(trial, partial(self._retain, line, race, opponent))]

    def closing_trials(self) -> list[PlannedTrial]:
        """Games for the kept lines that have had too few for their cases to cover much."""
        self._table = table = LeagueTable(self._ledger)
        played, plans, quotas = self._played(), [], self._quotas
        rehearsed = {record[:2] for record in self._ledger.kept if not record.opponent}
        for race in table.races:
            for rank, line in enumerate(table.best_lines(race)):
                wanted = quotas.new_games if rank else quotas.games_of_the_best
                plans += self._games(line, race, wanted - played[line, race])
                plans += [self._rehearsal(line, race)] if (line, race) not in rehearsed else []
        return plans

    def _played(self) -> Counter[object]:
        return Counter(record[:2] for record in self._ledger.records)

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

    def _games(self, line: str, race: Race, count: int) -> list[PlannedTrial]:
        """Against opponents that the best line finds hard, and first those that this one has not met."""
        table, rng = self._table, self._rng
        met = Counter(record.opponent for record in self._ledger.records if record[:2] == (line, race))
        names, priorities = table.opponents_of(race), table.priorities(table.lines_for(race)[0], race)
        drawn = sorted(
            map(str, rng.choice(names, len(names), replace=False, p=priorities)), key=met.__getitem__
        )
        return [
            PlannedTrial(self._trial([self._following(line)], name), partial(self._retain, line, race, name))
            for name in itertools.islice(itertools.cycle(drawn), max(count, 0))
        ]

    def _survey(self, name: str, race: Race) -> PlannedTrial:
        opponent, player = self._ledger.opponents[name], self._following(self._table.lines_for(race)[0])

        def conclude(result: Result) -> None:
            self._ledger.timelines[opponent.source] = result["timeline"]

        return PlannedTrial(
            Survey(as_player(name, opponent, self._folder), player, *self._map_and_seed()), conclude
        )

    def _new_line(self, race: Race) -> PlannedTrial:
        """It is planned against opponents that the best line finds hard."""
        ledger, table, rng = self._ledger, self._table, self._rng
        given = [name for name in table.lines_for(race) if not ledger.lines[name].parent]
        starts = given if rng.random() < _FRESH_START_SHARE else table.best_lines(race)
        parent = table.promising_line(race, rng, starts)
        names, priorities = table.opponents_of(race), table.priorities(table.lines_for(race)[0], race)
        chosen = rng.choice(len(names), min(_RIVALS, len(names)), replace=False, p=priorities)
        trial = Planning(
            ledger.lines[parent].build,
            plannable(line.build for line in ledger.lines.values() if not line.parent),
            race,
            [self._rival(ledger.opponents[names[number]], priorities[number] ** 0.5) for number in chosen],
            fitted(ledger.battles),
            self._following(parent).config.tuning.forecast.steering_gain,
            self._quotas.planning_tries,
            self._map_and_seed()[1],
        )

        def conclude(result: Result) -> None:
            build, origin = Build.model_validate(result["line"]), f"planned from {parent}"
            breeding.add_line(
                ledger, Line(build=build, family=result["family"], parent=parent, origin=origin), race
            )

        return PlannedTrial(trial, conclude)

    def _rival(self, opponent: Opponent, weight: float) -> Rival:
        timing = opponent.build.attack_supply if opponent.build and opponent.kind != "steered" else None
        ready_supply = PRESSING_SUPPLY if opponent.kind == "pressing" else timing or _LEAST_READY_SUPPLY
        return Rival(np.array(self._ledger.timelines[opponent.source], np.int32), ready_supply, weight)

    def _exploiter(self, race: Race) -> list[PlannedTrial]:
        """An opponent of this race that is planned against the best line, from one of their builds."""
        ledger, best = self._ledger, self._ledger.lines[self._table.lines_for(race)[0]].build
        builds = [one.build for one in ledger.opponents.values() if one.race == race and one.build]
        if not (items := plannable(builds)):
            return []
        rival = Rival(modelled_timeline(best, race), best.ready_supply or _LEAST_READY_SUPPLY)
        start, seed = builds[self._rng.integers(len(builds))], self._map_and_seed()[1]

        def conclude(result: Result) -> None:
            breeding.add_exploiter(ledger, Build.model_validate(result["line"]), result["family"])

        trial = Planning(start, items, best.race, [rival], {}, 0, self._quotas.planning_tries, seed)
        return [PlannedTrial(trial, conclude)]

    def _rehearsal(self, line: str, race: Race) -> PlannedTrial:
        """A game against nobody, for the cases of a late game that the line's wins never reach."""
        player = self._following(line)
        nobody = Contestant("nobody", BotConfig(race=race), Build(race=race))  # type: ignore[call-arg]
        trial = Trial((player,), nobody, *self._map_and_seed(), _REHEARSAL_FRAMES, at_peace=True)
        return PlannedTrial(trial, partial(self._retain, line, race, ""))

    def _retain(self, line: str, race: Race, opponent: str, result: Result) -> None:
        ending = _endings(result)[0] if opponent else Ending(None, 0.5)
        self._ledger.battles += _BATTLES.validate_python(result["battles"])
        retain(self._state, LeagueGame(line, race, opponent, ending), result["cases"])

    def _switch(self, race: Race) -> PlannedTrial:
        """From one position, the best line goes on or switches. A switch that saves a loss is a new line."""
        best, *others = self._table.best_lines(race)
        other = str(self._rng.choice(others))
        players = self._following(best), self._following(other)
        trial = self._trial(players, self._table.hard_opponent(best, race, self._rng))
        trial = trial._replace(fork_frame=int(self._rng.choice(_SWITCH_FRAMES)))

        def conclude(result: Result) -> None:
            stayed, switched = _endings(result)
            if switched.won and stayed.won is False:
                opening, sequel = (self._ledger.lines[name].build for name in (best, other))
                build = switching.switched(opening, sequel, result["at_fork"])
                origin = f"a switch to {other} at {switching.supply_of(result['at_fork'])} supply"
                family = self._ledger.lines[best].family
                breeding.add_line(
                    self._ledger, Line(build=build, family=family, parent=best, origin=origin), race
                )

        return PlannedTrial(trial, conclude)

    def _bot_pair(self, race: Race) -> PlannedTrial:
        """The bot plays from its cases, with its numbers varied one way and the opposite way."""
        ledger, opponent = self._ledger, self._table.hard_opponent(None, race, self._rng)
        chances = {name: _FLAG_CHANCE if numbers.is_flag(name) else _NUMBER_CHANCE for name in self._tunable}
        changes = draw_changes(chances, self._rng)

        def conclude(result: Result) -> None:
            up, down = _endings(result)
            ledger.pairs.append(OpposedPair(changes, up.score, down.score))
            ledger.records += [LeagueGame(ledger.rounds, race, opponent, ending) for ending in (up, down)]

        return PlannedTrial(
            self._trial([self._bot(changes), self._bot(opposite(changes))], opponent), conclude
        )

    def _following(self, line: str) -> Contestant:
        config = with_learned(self._config, self._learned)
        return Contestant(line, config, self._ledger.lines[line].build, all_rules=True)

    def _bot(self, changes: Changes) -> Contestant:
        return Contestant(BOT, numbers.configured(self._config, numbers.moved(self._learned, changes)))

    def _trial(self, players: Sequence[Contestant], opponent: str) -> Trial:
        rival = as_player(opponent, self._ledger.opponents[opponent], self._folder)
        return Trial(tuple(players), rival, *self._map_and_seed())

    def _map_and_seed(self) -> tuple[str, int]:
        """Seeds of the arena are below 2**31, so no score comes from one of these."""
        return str(self._rng.choice(self._maps)), 2**31 + int(self._rng.integers(2**30))


def _endings(result: Result) -> list[Ending]:
    return [Ending(*ending) for ending in result["endings"]]
