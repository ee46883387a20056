"""`broodcase study`: compare learners, variants and baselines on a scenario."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from broodcase.cli.options import Force, GameDataFolder, Jobs, Json, Resume, Scheduler, Seed, listed
from broodcase.cli.output import counting, report
from broodcase.errors import InputError, blaming


def study(
    scenario: Annotated[str, Argument(help="A shipped scenario, a YAML file or a Use Map Settings map.")],
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="KEY=A,B", help="A variant for each value, as in learner.rate=0.01,0.05. May be repeated."
        ),
    ] = None,
    baselines: Annotated[
        str | None,
        Option(
            help="Scripts, case bases or mine.py:Policy, with commas, or `none`.  [default: the usual ones]"
        ),
    ] = None,
    runs: Annotated[int, Option(min=1, max=100, help="Seeds for each learner and baseline.")] = 5,
    games: Annotated[
        int | None, Option(min=1, max=10**7, help="For each run to learn from.  [default: the scenario's]")
    ] = None,
    score_games: Annotated[int, Option(min=2, max=10**6, help="Fresh games to score each run on.")] = 200,
    checkpoints: Annotated[
        int, Option(min=0, max=100, help="How often each learner is also scored on its way, for its curve.")
    ] = 4,
    out: Annotated[Path | None, Option(help="The folder to write.  [default: SCENARIO-study]")] = None,
    game_data: GameDataFolder = None,
    seed: Seed = 0,
    force: Force = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = True,
    as_json: Json = False,
) -> None:
    """Train on a scenario over several seeds, beside variants and baselines. Writes curves and tables."""
    from broodcase.experiments import studies
    from broodcase.experiments.study_results import FILES
    from broodcase.files import check_output
    from broodcase.lab.jobs import Pool
    from broodcase.lab.training.map_scenarios import read_scenario

    rules, folder = read_scenario(scenario, game_data), out or Path(f"{Path(scenario).stem}-study")
    variants = dict(variant for text in vary or () for variant in _variants(text))
    named = None if baselines is None else [] if baselines.strip().lower() == "none" else listed(baselines)
    for name in FILES:
        check_output(folder / name, force)
    with blaming(scenario):
        entrants = studies.entrants_of(rules, variants, named)
    tasks = studies.tasks_for(entrants, runs, games, score_games, seed, checkpoints)
    with Pool(jobs, scheduler, resume) as pool, counting("Running", len(tasks)) as count:
        with blaming(scenario):
            result = studies.run_all(tasks, pool, count)
        check_output(folder / FILES[0], force)  # another run may have written it since
        result.save(folder)
    report(
        result.rows,
        f"{result.table()}\nThe curves, the CSV files and the case bases are in {folder}.",
        as_json,
    )


def _variants(text: str) -> list[tuple[str, dict[str, Any]]]:
    """
    >>> _variants("reward.kill=0,2")
    [('reward.kill=0', {'reward': {'kill': '0'}}), ('reward.kill=2', {'reward': {'kill': '2'}})]
    """
    key, equals, values = (part.strip() for part in text.partition("="))
    if not (key and equals and values):
        raise InputError(f"--vary {text!r}: write a key and its values, as in learner.rate=0.01,0.05")
    variants = []
    for value in listed(values):
        nested: Any = value
        for name in reversed(key.split(".")):
            nested = {name: nested}
        variants.append((f"{key}={value}", nested))
    return variants
