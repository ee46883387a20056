"""Remake the shipped matchups, by which the forecast of a fight corrects each unit's strength."""

from typing import Annotated

import numpy as np
import typer

from broodcase.cli.options import Jobs, Resume, Scheduler, Seed
from broodcase.cli.output import counting
from broodcase.lab.jobs import Pool
from broodcase.lab.tactics.fitting import BATTLES_PER_TASK, fit, training_battles
from broodcase.navigation.matchups import SHIPPED


def main(
    battles: Annotated[int, typer.Option(min=BATTLES_PER_TASK)] = 64_000,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = True,
) -> None:
    with Pool(jobs, scheduler, resume) as pool, counting("Fighting", battles // BATTLES_PER_TASK) as count:
        fit(training_battles(battles, seed, pool, count), np.random.default_rng(seed)).save(SHIPPED)
    print(f"Wrote {SHIPPED}. Remake the tactical base next, as its cases are described by these.")


if __name__ == "__main__":
    typer.run(main)
