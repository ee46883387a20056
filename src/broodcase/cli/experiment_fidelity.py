"""`broodcase experiment fidelity`: the embedded engine beside OpenBW."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from broodcase.cli.options import Force, Json
from broodcase.cli.output import progress, report
from broodcase.files import check_output


def fidelity(
    folder: Annotated[Path, Argument(help="OpenBW's measurements: battles.json, mining.json and the rest.")],
    out: Annotated[Path, Option(help="The folder for fidelity.csv and fidelity.png.")] = Path("results"),
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Rerun the experiments that were measured on OpenBW, and tabulate and plot ours against theirs."""
    from broodcase.experiments.fidelity.report import (
        EXPERIMENTS,
        RESULT_FILES,
        as_markdown,
        rerun,
        summarise,
        write_results,
    )

    for name in RESULT_FILES:
        check_output(out / name, force)
    with progress("Rerunning", len(EXPERIMENTS)) as update:
        comparisons = rerun(folder, update)
    write_results(comparisons, out)
    measures = summarise(comparisons)
    report(measures, as_markdown(measures), as_json)
