"""What these experiments share: a flat map on which every technology is researched, and ways to compare."""
# ruff: noqa: B023  (each lambda is used up before its loop moves on)

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from broodcase.engine.rules.state import ONE
from broodcase.engine.rules.status import TICK_FRAMES
from broodcase.experiments.fidelity.comparison import (
    Comparison,
    Reference,
    empty_match,
    on_average,
    run_for_run,
)
from broodcase.game.commands import Command, hold_position
from broodcase.game.ids import UnitType
from broodcase.game.items import TECH_ITEMS
from broodcase.game.names import item_named, unit_named
from broodcase.game.tables import UNITS
from broodcase.lab.maps import flat_map

X, Y = 1000, 1050  # where the unit in question stands
EAST = 64
STOOD_FRAMES = 40
TIMING_FRAMES = 2  # the tolerance of a timing that no clock or dice decide
PLACE_PX = 32  # the tolerance of a place that is not an area
LOTS_OF_HP = 100_000
SEEDS = range(1, 13)
NEVER = -1
DIRECTIONS = {
    "east": (1, 0),
    "west": (-1, 0),
    "north": (0, -1),
    "south": (0, 1),
    "south_east": (1, 1),
    "north_west": (-1, -1),
}


class Stage:
    """A match with a depot for each side in a far corner, so that it never ends. Units go by their names."""

    def __init__(self, seed: int = 1, upgrades: Iterable[str] = ()) -> None:
        self.match, self._start = empty_match(flat_map(), seed), 0
        for player in range(2):
            self.match.grant(player, [*TECH_ITEMS.values(), *map(item_named, upgrades)])
            self.match.set_money(player, 10_000, 10_000)
            self.put("supply depot", player, 2976, 64 + 1920 * player)
        self.step, self.state = self.match.step, self.match.unit_state

    def put(self, name: str, player: int, x: int = X, y: int = Y, heading: int = EAST, **details: Any) -> int:
        return self.match.spawn(unit_named(name), player, x, y, heading, **details)

    def dummy(self, name: str, x: int, y: int = Y, player: int = 1, **details: Any) -> int:
        """A unit on hold position."""
        unit = self.put(name, player, x, y, **details)
        self.order(hold_position(unit))
        return unit

    def watch(self, x: int, y: int = Y, player: int = 0) -> int:
        """An observer to the north of this place."""
        return self.put("observer", player, x, y - 230)

    def order(self, command: Command) -> None:
        self.match.command(self.state(command.unit)["owner"], [command])

    def begin(self, *commands: Command) -> None:
        """Give these orders, and call this frame 0."""
        self._start = self.match.number
        for command in commands:
            self.order(command)

    @property
    def now(self) -> int:
        return self.match.number - self._start

    def frames(self, count: int) -> Iterator[int]:
        """Play so many frames, and pause after each."""
        for _ in range(count):
            self.step()
            yield self.now

    def until(self, condition: Callable[[], Any], limit_frames: int = 400) -> int:
        """The first frame from the next on which the condition holds, or NEVER."""
        return next((frame for frame in self.frames(limit_frames) if condition()), NEVER)

    def firsts(self, limit_frames: int, **conditions: Callable[[], Any]) -> dict[str, int]:
        """The first frame on which each holds, or NEVER."""
        found: dict[str, int] = {}
        for frame in self.frames(limit_frames):
            found |= {name: frame for name, holds in conditions.items() if name not in found and holds()}
            if len(found) == len(conditions):
                break
        return dict.fromkeys(conditions, NEVER) | found

    def points(self, unit: int, name: str = "hp") -> float:
        """Hit points, shields or energy, with their fractions."""
        return float(self.state(unit)[name] / ONE)

    def life(self, unit: int) -> float:
        return self.points(unit) + self.points(unit, "shields")

    def hits(self, unit: int, frames: int) -> list[tuple[int, float]]:
        """The frames on which it loses hit points, and how many."""
        hits, before = [], self.points(unit)
        for frame in self.frames(frames):
            if (now := self.points(unit)) < before:
                hits.append((frame, before - now))
            before = now
        return hits

    def offset(self, unit: int, x: int = X, y: int = Y) -> tuple[int, int]:
        return int(self.state(unit)["x"]) - x, int(self.state(unit)["y"]) - y

    def shown(self, name: str, player: int = 0) -> Any:
        """The units of this type in the player's frame."""
        return self.match.frame(player).units.of_type(unit_named(name))

    def row(self, unit: int, player: int = 0) -> Any:
        """The unit as the player is shown it, or None."""
        units = self.match.frame(player).units
        return next(iter(units[units.id == unit].rows()), None)


def east_of(name: str, other: str, gap_px: int) -> int:
    """Where the other stands, when this gap lies between it and a unit at X."""
    return X + int(UNITS.right[unit_named(name)]) + 1 + gap_px + int(UNITS.left[unit_named(other)])


def is_type(stage: Stage, unit: int, name: str) -> bool:
    row = stage.row(unit, stage.state(unit)["owner"])
    return row is not None and UnitType(row["type"]) == unit_named(name)


def largest(holds: Callable[[int], Any], guess: int) -> int:
    """The largest number near the guess for which something holds that holds for all smaller ones."""
    steps = range(1, 25)
    if holds(guess):
        return guess - 1 + next((step for step in steps if not holds(guess + step)), steps.stop)
    return guess - next((step for step in steps if holds(guess - step)), steps.stop)


def timing(case: str, ours: float, theirs: float, tolerance: float = TIMING_FRAMES) -> Comparison:
    return Comparison("ability timing", case, ours, theirs, tolerance)


def timings(
    case: str, run: Callable[[int], Mapping[str, int]], records: list[Reference]
) -> Iterator[Comparison]:
    """`run` gives some frames by name for a seed. It is run once for each record, with that one's seed."""
    runs = [(run(record["seed"]), record) for record in records]
    for name in runs[0][0]:
        pairs = [(ours[name], record[name]) for ours, record in runs if record.get(name) is not None]
        if pairs:
            ours, recorded = zip(*pairs, strict=True)
            yield run_for_run("ability timing", f"{case}, {name}", ours, recorded, TIMING_FRAMES)


def chance_timing(case: str, ours: Sequence[float], recorded: Sequence[float]) -> Comparison:
    """One that dice or an unknown phase decide. The means must be within a status tick."""
    return on_average("ability timing", case, ours, recorded, TICK_FRAMES)


def damage(case: str, ours: float, theirs: float) -> Comparison:
    """The records keep two decimals."""
    return Comparison("ability damage and energy", case, round(ours, 2), theirs, 0.011)


def area(case: str, holds: Callable[[int], Any], theirs: int) -> Comparison:
    return Comparison("ability range and area", case, largest(holds, theirs), theirs, 0)


def areas(case: str, holds: Callable[[int, int], Any], record: Reference) -> Iterator[Comparison]:
    """`holds` takes an offset. The record has the largest in each of some directions."""
    for name in filter(record.__contains__, DIRECTIONS):
        east, south = DIRECTIONS[name]
        yield area(f"{case}, {name}", lambda px: holds(east * px, south * px), record[name])


def rule(case: str, ours: Any, theirs: Any) -> Comparison:
    """Something that is so or not, or a count."""
    return Comparison("ability rule", case, float(ours), float(theirs), 0)


def rate(case: str, ours: float, theirs: float, share: float = 0.05) -> Comparison:
    """A figure that chance has a part in."""
    return Comparison("ability rate", case, round(ours, 2), theirs, share * abs(theirs))


def place(case: str, ours: float, theirs: float) -> Comparison:
    return Comparison("ability placement, px", case, round(ours), round(theirs), PLACE_PX)
