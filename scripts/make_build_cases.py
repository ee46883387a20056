"""Remake the shipped build-order case base: a league for each race, from the shipped builds alone.

Each league keeps its own folder under FOLDER, so a stopped run goes on where it was.
"""

from pathlib import Path
from typing import Annotated

import typer

from broodcase.builds.cases import BuildCases
from broodcase.cli.league import league
from broodcase.cli.options import Jobs, Maps
from broodcase.config.strategy import SHIPPED_CASES
from broodcase.lab.league.running import CASES_FILE

# For each race: the rounds, the starting lines, and whether its opponents have learned micro.
LEAGUES = {
    "protoss": (4, "training", True),
    "terran": (
        1,
        "infantry_and_tanks,bunker_expand,two_barracks_academy,tank_expand,two_factory_mech,tank_push",
        False,
    ),
    "zerg": (
        1,
        "hydralisk_timing,lurkers_and_zerglings,overpool_hydralisks,hydralisk_bust,speed_zerglings,"
        "twelve_hatch_mutalisks",
        False,
    ),
}


def main(
    folder: Annotated[Path, typer.Argument()], maps: Maps = "close,medium,far", jobs: Jobs = None
) -> None:
    for race, (rounds, builds, learned_micro) in LEAGUES.items():
        league(folder / race, rounds, race, builds, maps=maps, jobs=jobs, learned_micro=learned_micro)
    bases = {race: BuildCases.load(folder / race / CASES_FILE) for race in LEAGUES}
    merged = BuildCases.merge(bases.values(), {race: dict(base.settings) for race, base in bases.items()})
    merged.save(SHIPPED_CASES)
    print(f"{SHIPPED_CASES}: {len(merged):,} cases")


if __name__ == "__main__":
    typer.run(main)
