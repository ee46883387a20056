"""`broodcase bench`."""

from typing import Annotated

from typer import Argument

from broodcase.cli.options import Json
from broodcase.cli.output import progress, report


def bench(
    suites: Annotated[list[str] | None, Argument(metavar="[SUITE]...", help="[default: all]")] = None,
    as_json: Json = False,
) -> None:
    """Measure every speed figure, beside its peer's."""
    from dataclasses import asdict

    from broodcase.experiments.bench import run_suites

    records, lines = [], []
    with progress("Measuring") as update:
        for suite, row in run_suites(suites or ()):
            records.append({"suite": suite, **asdict(row), "ratio": row.ratio})
            lines.append(f"{suite:<13}{row}")
            update(len(records), row.work)
    report(records, "\n".join(lines), as_json)
