"""`broodcase battle` and `broodcase experiment fidelity`: the embedded engine beside OpenBW."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from broodcase.cli.options import Json, Seed
from broodcase.cli.output import progress, report
from broodcase.errors import blaming


def battle(
    file: Annotated[Path, Argument(help="A JSON file of set-ups: see docs/engine.md.")],
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Fight set-piece battles, once for each layout and seed."""
    from broodcase.lab.fidelity.battles import fight, read_battles

    battles, summaries = read_battles(file), []
    with progress("Fighting", len(battles)) as update:
        for setup in battles:
            with blaming(f"{file}: {setup.name!r}"):
                summaries.append(fight(setup, seed))
            update(len(summaries), f"{len(summaries)} of {len(battles)}")
    lines = [
        f"{s['wins'][0]:>4}:{s['wins'][1]:<4}{s['score_mean']:>+7.3f}{s['end_median']:>8.0f}  {s['name']}"
        for s in summaries
    ]
    report(summaries, "\n".join([f"{'wins':^9}{'score':>7}{'frames':>8}", *lines]), as_json)


def fidelity(
    folder: Annotated[Path, Argument(help="OpenBW's measurements: battles.json, mining.json and the rest.")],
    out: Annotated[Path, Option(help="The folder for fidelity.csv and fidelity.png.")] = Path("results"),
    as_json: Json = False,
) -> None:
    """Rerun the experiments that were measured on OpenBW, and tabulate and plot ours against theirs."""
    from broodcase.lab.fidelity.report import EXPERIMENTS, as_markdown, rerun, summarise, write_results

    with progress("Rerunning", len(EXPERIMENTS)) as update:
        comparisons = rerun(folder, update)
    write_results(comparisons, out)
    measures = summarise(comparisons)
    report(measures, as_markdown(measures), as_json)
