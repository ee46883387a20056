"""Keeping what wins: new lines from the changes that helped, new numbers, and new opponents."""

import itertools
from collections.abc import Callable, Collection, Mapping
from functools import partial

import numpy as np

from broodcase.config.builds import Build
from broodcase.game.ids import Race
from broodcase.game.tables import RACES
from broodcase.lab.league import lines, numbers
from broodcase.lab.league.evidence import draw_changes, effects, without
from broodcase.lab.league.ratings import Critic
from broodcase.lab.league.state import PAIRS_FOR_A_STEP, Inquiry, Ledger, Line
from broodcase.lab.league.table import LeagueTable

NUMBERS = "numbers"  # the inquiry into the bot's settings and selector
_CHANGES_IN_A_STEP = 8
# In score, what a change must promise. A child is tested by its own games, and the numbers are not.
_LEAST_LINE_GAIN, _LEAST_NUMBER_GAIN = 0.008, 0.012
_CLEAR_GAIN = 0.018  # an estimate as large as this is no luck
_TRUST = 0.6  # the share of their promised gain that changes made together are expected to keep
_EXPLOITERS = 4
_EXPLOITER_CHANCE = 0.3  # that each way to vary is taken


def donors(ledger: Ledger) -> list[Build]:
    """The starting lines, which lend steps to the others."""
    return [line.build for line in ledger.lines.values() if not line.parent]


def breed(ledger: Ledger) -> None:
    """Make the changes that the pairs so far speak for, to the best lines and to the bot's numbers."""
    _breed_lines(ledger, LeagueTable(ledger))
    critic = _critic(ledger, RACES)
    vary = partial(numbers.moved, ledger.numbers)
    ledger.numbers = vary(_step(ledger.inquiries.get(NUMBERS), critic, vary, _LEAST_NUMBER_GAIN)[0])


def _critic(ledger: Ledger, races: Collection[Race]) -> Critic:
    """It is fitted to the lines' matches against these races, since a lead is worth more against some."""
    names = dict.fromkeys(line.inquiry_name(race) for line in ledger.lines.values() for race in races)
    pairs = [pair for name in names if name in ledger.inquiries for pair in ledger.inquiries[name].pairs]
    endings = [r.ending for r in ledger.records if isinstance(r.player, str) and r.enemy_race in races]
    return Critic([*endings, *(pair.up for pair in pairs), *(pair.down for pair in pairs)])


def _breed_lines(ledger: Ledger, table: LeagueTable) -> None:
    """Give the best line against each race a child, once enough pairs have varied it."""
    for race in table.races:
        name = table.line_to_vary(race)
        parent = ledger.lines[name]
        vary = partial(lines.varied, parent.build, donors=donors(ledger))
        changes, gain = _step(
            ledger.inquiries.get(parent.inquiry_name(race)), _critic(ledger, [race]), vary, _LEAST_LINE_GAIN
        )
        if changes:
            origin = ", ".join(f"{way} {direction:+}" for way, direction in changes.items())
            child = Line(
                build=vary(changes), family=parent.family, parent=name, origin=origin, promise=_TRUST * gain
            )
            add_line(ledger, child, race)


def settled_ways(ledger: Ledger, name: str, race: Race) -> set[str]:
    """The ways in which a line can only get worse, such as a useless unit that it does not make.

    Trying them again would teach nothing, and their large effects would blur the rest.
    """
    line = ledger.lines[name]
    if (inquiry := ledger.inquiries.get(line.inquiry_name(race))) is None:
        return set()
    vary = partial(lines.varied, line.build, donors=donors(ledger))
    clear = _directions(effects(inquiry.pairs, _critic(ledger, [race])), _CLEAR_GAIN)
    return {way for way, direction in clear.items() if not _is_possible(vary, way, direction)}


def _directions(gains: Mapping[str, float], least_gain: float) -> dict[str, int]:
    """The better direction of each way whose effect is at least this large."""
    return {way: int(np.sign(gain)) for way, gain in gains.items() if abs(gain) >= least_gain}


def _is_possible(vary: Callable[[lines.Changes], object], way: str, direction: int) -> bool:
    return vary({way: direction}) != vary({})


def add_line(ledger: Ledger, line: Line, race: Race) -> None:
    """Name a new line, for use against `race`."""
    names = (f"{line.family} v {race.name[0]}{number}" for number in itertools.count(2))
    build = line.build.model_copy(update={"against": (race,)})
    ledger.lines[next(name for name in names if name not in ledger.lines)] = line.model_copy(
        update={"build": build}
    )


def _step(
    inquiry: Inquiry | None, critic: Critic, vary: Callable[[lines.Changes], object], least_gain: float
) -> tuple[dict[str, int], float]:
    """The changes that promise most, and their gain in score. There are none until enough pairs are new."""
    if inquiry is None or inquiry.fresh < PAIRS_FOR_A_STEP:
        return {}, 0
    gains = effects(inquiry.pairs, critic)
    promising = _directions(gains, least_gain)
    possible = [way for way, direction in promising.items() if _is_possible(vary, way, direction)]
    best = sorted(possible, key=lambda way: -abs(gains[way]))[:_CHANGES_IN_A_STEP]
    if changes := {way: promising[way] for way in best}:
        inquiry.pairs, inquiry.fresh = without(inquiry.pairs, changes), 0
    return changes, sum(abs(gains[way]) for way in best)


def breed_exploiter(ledger: Ledger, table: LeagueTable, rng: np.random.Generator) -> str | None:
    """Vary the build that the bot loses to most, and retire the exploiter that it loses to least."""
    danger = {
        name: chance
        for race in table.races
        for name, chance in zip(table.opponents_of(race), table.losing_chances(None, race), strict=True)
        if ledger.opponents[name].build
    }
    if not danger:
        return None
    parent = max(danger, key=danger.__getitem__)
    opponent, exploiters = ledger.opponents[parent], [name for name in danger if name in ledger.parents]
    if len(exploiters) >= _EXPLOITERS:
        del ledger.opponents[min(exploiters, key=danger.__getitem__)]
    assert opponent.build is not None
    ways = lines.ways_to_vary(opponent.build, ())
    build = lines.varied(opponent.build, draw_changes(dict.fromkeys(ways, _EXPLOITER_CHANCE), rng))
    name = f"{opponent.source}, exploiter {ledger.rounds}"
    ledger.opponents[name], ledger.parents[name] = opponent.model_copy(update={"build": build}), parent
    return name
