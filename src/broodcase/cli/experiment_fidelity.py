"""`broodcase experiment fidelity`: the embedded engine beside OpenBW."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from broodcase.cli.options import Json
from broodcase.cli.output import progress, report


def fidelity(
    folder: Annotated[Path, Argument(help="OpenBW's measurements: battles.json, mining.json and the rest.")],
    out: Annotated[Path, Option(help="The folder for fidelity.csv and fidelity.png.")] = Path("results"),
    as_json: Json = False,
) -> None:
    """Rerun the experiments that were measured on OpenBW, and tabulate and plot ours against theirs."""
    from broodcase.experiments.fidelity.report import (
        EXPERIMENTS,
        as_markdown,
        rerun,
        summarise,
        write_results,
    )

    with progress("Rerunning", len(EXPERIMENTS)) as update:
        comparisons = rerun(folder, update)
    write_results(comparisons, out)
    measures = summarise(comparisons)
    report(measures, as_markdown(measures), as_json)
