"""`broodcase experiment navigation`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from broodcase.cli.options import Force, Jobs, Json, Resume, Scheduler, Seed, listed
from broodcase.cli.output import counting, report


def navigation(
    studies: Annotated[
        str,
        Option(
            help="The paper's three; `default` adds the default learner and the scripts, `fights` the fights."
        ),
    ] = "target-approximation,damage-avoidance,combined",
    runs: Annotated[int, Option(min=1, max=100, help="Training seeds for each learner.")] = 5,
    games: Annotated[
        int | None, Option(min=1, max=10**6, help="For each preset to learn from.  [default: the scenario's]")
    ] = None,
    score_games: Annotated[int, Option(min=2, max=10**6, help="Fresh games for each run.")] = 200,
    out: Annotated[Path, Option(help="The learning curves: .png, .svg or .pdf.")] = Path("navigation.png"),
    seed: Seed = 0,
    force: Force = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = True,
    as_json: Json = False,
) -> None:
    """Wender and Watson's studies: threshold sweeps, baselines, and curves of score, cases and coverage."""
    from broodcase.experiments import navigation as experiment
    from broodcase.experiments.studies import run_all
    from broodcase.files import check_output
    from broodcase.lab.jobs import Pool
    from broodcase.viewer.exports import picture_format

    check_output(out, force)
    picture_format(out)
    tasks = experiment.tasks_for(listed(studies), runs, games, score_games, seed)
    with Pool(jobs, scheduler, resume) as pool, counting("Training", len(tasks)) as count:
        result = run_all(tasks, pool, count)
        result.draw(out)
    report(result.rows, f"{result.table()}\nThe learning curves are in {out}.", as_json)
