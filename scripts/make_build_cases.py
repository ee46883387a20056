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

LEAGUES = {"protoss": (3, 1), "terran": (0, 0.5), "zerg": (0, 0.5)}  # rounds, and their scale


def main(
    folder: Annotated[Path, typer.Argument()], maps: Maps = "close,medium,far", jobs: Jobs = None
) -> None:
    for race, (rounds, scale) in LEAGUES.items():
        league(folder / race, rounds, race, maps=maps, scale=scale, jobs=jobs)
    bases = {race: BuildCases.load(folder / race / CASES_FILE) for race in LEAGUES}
    merged = BuildCases.merge(bases.values(), {race: dict(base.settings) for race, base in bases.items()})
    merged.save(SHIPPED_CASES)
    print(f"{SHIPPED_CASES}: {len(merged):,} cases")


if __name__ == "__main__":
    typer.run(main)
