"""Keeping what wins: new lines from the changes that helped, new numbers, and new opponents."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from broodcase.config.builds import Build
from broodcase.game.ids import Race
from broodcase.lab.league import lines, numbers
from broodcase.lab.league.evidence import draw_changes, effects, without
from broodcase.lab.league.ratings import Critic
from broodcase.lab.league.state import Inquiry, Ledger, Line
from broodcase.lab.league.table import Table

NUMBERS = "numbers"  # the inquiry into the bot's settings and selector
_PAIRS_FOR_A_STEP = 28
_CHANGES_IN_A_STEP = 6
_LEAST_GAIN = 0.011  # in score, that a change must promise
_EXPLOITERS = 4
_EXPLOITER_CHANCE = 0.3  # that each way to vary is taken


def inquiry_name(line: Line, race: Race) -> str:
    """A family shares its evidence, since its lines differ in only a few steps."""
    return f"{line.family} against {race.name}"


def donors(ledger: Ledger) -> list[Build]:
    """The starting lines, which lend steps to the others."""
    return [line.build for line in ledger.lines.values() if not line.parent]


def breed_lines(ledger: Ledger, table: Table, critic: Critic) -> None:
    """Give the best line against each race a child, once enough pairs have varied it."""
    for race in table.races:
        parent = table.lines_for(race)[0]
        build, lenders = ledger.lines[parent].build, donors(ledger)

        def has_effect(
            change: lines.Changes, build: Build = build, lenders: Sequence[Build] = lenders
        ) -> bool:
            return lines.varied(build, change, lenders).steps != build.steps

        if changes := _step(
            ledger.inquiries.get(inquiry_name(ledger.lines[parent], race)), critic, has_effect
        ):
            origin = ", ".join(f"{way} {direction:+}" for way, direction in changes.items())
            add_line(ledger, parent, race, lines.varied(build, changes, lenders), origin)


def add_line(ledger: Ledger, parent: str, race: Race, build: Build, origin: str, is_kin: bool = True) -> None:
    """A line for use against `race`. One that is not kin to its parent starts a family of its own."""
    family = ledger.lines[parent].family
    names = (f"{family} v {race.name[0]}{number}" for number in itertools.count(2))
    name = next(name for name in names if name not in ledger.lines)
    build = build.model_copy(update={"against": (race,)})
    ledger.lines[name] = Line(build=build, family=family if is_kin else name, parent=parent, origin=origin)


def tune_numbers(ledger: Ledger, critic: Critic) -> None:
    now = ledger.numbers
    changes = _step(ledger.inquiries.get(NUMBERS), critic, lambda change: numbers.moved(now, change) != now)
    ledger.numbers = numbers.moved(now, changes)


def _step(
    inquiry: Inquiry | None, critic: Critic, has_effect: Callable[[lines.Changes], bool]
) -> dict[str, int]:
    """The changes that promise most. None until there are enough new pairs."""
    if inquiry is None or inquiry.fresh < _PAIRS_FOR_A_STEP:
        return {}
    gains = sorted(effects(inquiry.pairs, critic).items(), key=lambda way_and_gain: -abs(way_and_gain[1]))
    promising = ({way: int(np.sign(gain))} for way, gain in gains if abs(gain) >= _LEAST_GAIN)
    best = itertools.islice(filter(has_effect, promising), _CHANGES_IN_A_STEP)
    if changes := {way: direction for change in best for way, direction in change.items()}:
        inquiry.pairs, inquiry.fresh = without(inquiry.pairs, changes), 0
    return changes


def breed_exploiter(ledger: Ledger, table: Table, rng: np.random.Generator) -> str | None:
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
