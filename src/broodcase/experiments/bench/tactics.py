"""A squad's choice of stance, from its units' rows to the answer."""

from collections.abc import Iterator
from functools import partial

from broodcase.engine.batch import Placed
from broodcase.experiments.bench.rows import Row, cpu_seconds
from broodcase.game.arrays import Ints
from broodcase.game.ids import UnitType
from broodcase.game.units import Units
from broodcase.lab.tactics.encounters import MAX_SIDE
from broodcase.lab.tactics.fights import Field
from broodcase.navigation.stance import Stance
from broodcase.navigation.tactical import TacticalCases
from broodcase.navigation.tactical_situation import describe

_TYPES = (UnitType.Protoss_Zealot, UnitType.Protoss_Dragoon)


def run() -> Iterator[Row]:
    cases, field = TacticalCases.load(), Field()
    for count in (4, MAX_SIDE):
        ranks = [(number, player) for number in range(count) for player in (0, 1)]
        field.place(
            [Placed(_TYPES[n % 2], player, 900 + 300 * player, 100 + 40 * n) for n, player in ranks], 0
        )
        seconds = cpu_seconds(partial(_choose, cases, *field.sides(), field.height))
        yield Row(f"describe and decide, {count} v {count}", 1e6 * seconds, "µs")


def _choose(cases: TacticalCases, own: Units, enemy: Units, height: Ints) -> Stance:
    return cases.decide(
        describe(own[:], enemy[:], height, Stance.HOLD, 500)
    )  # fresh, with no columns gathered
