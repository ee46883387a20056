"""Remake the shipped build-order case base: a league for each race, from the shipped builds alone.

Each league keeps its own folder under FOLDER, so a stopped run goes on where it was.
"""

from pathlib import Path
from typing import Annotated, Any

import typer

from broodcase.builds.cases import BuildCases
from broodcase.cli.league import league
from broodcase.cli.options import Jobs, Maps
from broodcase.config.strategy import SHIPPED_CASES
from broodcase.lab.league.running import CASES_FILE

REAL_GAMES = 11
# For each race, the options of its league. Terran and Zerg would lose nearly every match to learned micro.
LEAGUES: dict[str, dict[str, Any]] = {
    "protoss": {"rounds": 2},
    "terran": {
        "rounds": 1,
        "builds": "infantry_and_tanks,two_barracks_academy,tank_expand,two_factory_mech",
        "scale": 0.8,
        "learned_micro": False,
    },
    "zerg": {
        "rounds": 1,
        "builds": "hydralisk_timing,lurkers_and_zerglings,nine_pool_hydralisks,overpool_hydralisks,"
        "speed_zerglings,twelve_hatch_mutalisks",
        "scale": 0.8,
        "learned_micro": False,
    },
}


def main(
    folder: Annotated[Path, typer.Argument()],
    maps: Maps = "close,medium,far,blocked",
    openbw: Annotated[
        Path | None, typer.Option(help="End with a round against the real bots it lists.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    for race, options in LEAGUES.items():
        league(folder / race, race=race, maps=maps, jobs=jobs, **options)
        if openbw:
            last_round = {"rounds": options["rounds"] + 1, "plans": 0, "real_games": REAL_GAMES}
            league(folder / race, race=race, maps=maps, jobs=jobs, openbw=openbw, **options | last_round)
    bases = {race: BuildCases.load(folder / race / CASES_FILE) for race in LEAGUES}
    merged = BuildCases.merge(bases.values(), {race: dict(base.settings) for race, base in bases.items()})
    merged.save(SHIPPED_CASES)
    print(f"{SHIPPED_CASES}: {len(merged):,} cases")


if __name__ == "__main__":
    typer.run(main)
