"""Train the shipped tactical case base, then score it beside the baselines on fresh fights."""

from pathlib import Path
from typing import Annotated

import typer

from broodcase.cli.options import Jobs, Resume, Scheduler, Seed
from broodcase.cli.output import progress
from broodcase.lab.intervals import half_width
from broodcase.lab.jobs import Pool
from broodcase.lab.tactics.training import BASELINES, Contender, scores, train
from broodcase.navigation.tactical import TacticalCases
from broodcase.shipped import SHIPPED_BASES


def main(
    fights: Annotated[int, typer.Option(min=30)] = 15_000,
    scored_fights: Annotated[int, typer.Option(min=2)] = 1000,
    out: Path = SHIPPED_BASES["tactical"],
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = True,
) -> None:
    with Pool(jobs, scheduler, resume) as pool:
        with progress("Training", fights) as update:
            train(fights, seed, pool, lambda done: update(done, f"{done:,} fights")).save(out)
        learned = scores(Contender(TacticalCases.load(out).decide), scored_fights, seed, pool)
        print(f"{'learned':<45}{learned.mean():+.3f} ± {half_width(learned):.3f}")
        for name, contender in BASELINES.items():
            baseline = scores(contender, scored_fights, seed, pool)
            lead = learned - baseline
            print(
                f"{name:<45}{baseline.mean():+.3f} ± {half_width(baseline):.3f}"
                f"   learned is ahead by {lead.mean():+.3f} ± {half_width(lead):.3f}"
            )


if __name__ == "__main__":
    typer.run(main)
