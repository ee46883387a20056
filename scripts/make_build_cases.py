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

ROUNDS = {"protoss": 12, "terran": 4, "zerg": 4}


def main(
    folder: Annotated[Path, typer.Argument()], maps: Maps = "close,medium,far", jobs: Jobs = None
) -> None:
    for race, rounds in ROUNDS.items():
        league(folder / race, rounds, race, maps=maps, jobs=jobs)
    bases = {race: BuildCases.load(folder / race / CASES_FILE) for race in ROUNDS}
    merged = BuildCases.merge(bases.values(), {race: dict(base.settings) for race, base in bases.items()})
    merged.save(SHIPPED_CASES)
    print(f"{SHIPPED_CASES}: {len(merged):,} cases")


if __name__ == "__main__":
    typer.run(main)
