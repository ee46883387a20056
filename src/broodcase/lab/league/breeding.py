"""Keeping what wins: new lines, new numbers, and new opponents."""

import itertools

import numpy as np

from broodcase.config.builds import Build
from broodcase.game.ids import Race
from broodcase.lab.league import numbers
from broodcase.lab.league.evidence import effects, without
from broodcase.lab.league.state import Ledger, Line, Opponent
from broodcase.lab.league.table import LeagueTable

_LEAST_GAIN = 0.02  # in score, what a change to a number must promise; no games of its own will test it
_EXPLOITERS = 3


def add_line(ledger: Ledger, line: Line, race: Race) -> None:
    """Name a new line, for use against `race`."""
    names = (f"{line.family} v {race.name[0]}{number}" for number in itertools.count(1))
    build = line.build.model_copy(update={"against": (race,)})
    ledger.lines[next(name for name in names if name not in ledger.lines)] = line.model_copy(
        update={"build": build}
    )


def tune_numbers(ledger: Ledger) -> None:
    """Make the changes that the pairs so far speak for."""
    gains = effects(ledger.pairs) if ledger.pairs else {}
    changes = {name: int(np.sign(gain)) for name, gain in gains.items() if abs(gain) >= _LEAST_GAIN}
    ledger.numbers, ledger.pairs = numbers.moved(ledger.numbers, changes), without(ledger.pairs, changes)


def add_exploiter(ledger: Ledger, build: Build, family: str) -> None:
    """It takes the place of the exploiter that the best lines lose to least."""
    table = LeagueTable(ledger)
    danger = {
        name: chance
        for race in table.races
        for name, chance in zip(
            table.opponents_of(race), table.losing_chances(table.lines_for(race)[0], race), strict=True
        )
        if ledger.opponents[name].is_exploiter
    }
    if len(danger) >= _EXPLOITERS:
        del ledger.opponents[min(danger, key=danger.__getitem__)]
    name = f"{family}, exploiter {ledger.rounds}"
    ledger.opponents[name] = Opponent(
        kind="steered", race=build.race, source=name, build=build, is_exploiter=True
    )
