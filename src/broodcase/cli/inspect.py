"""`broodcase inspect`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from broodcase.cli.options import Force, Json
from broodcase.cli.output import report, warn
from broodcase.errors import InputError


def inspect(
    paths: Annotated[list[Path], Argument(metavar="FILE...", help="A folder stands for the replays in it.")],
    csv: Annotated[Path | None, Option(help="Write one file's cases or build orders as a table.")] = None,
    plot: Annotated[
        Path | None, Option(help="Draw one file's coverage and policy: .png, .svg or .pdf.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Describe replays, case bases or traces. Fails only if none of the files can be read."""
    from broodcase.files import check_output
    from broodcase.replays.rep import find_replays
    from broodcase.viewer.inspection import inspect_file

    files = find_replays(paths)
    for output in filter(None, (csv, plot)):
        check_output(output, force)
        if len(files) > 1:
            raise InputError(f"--csv and --plot take one file, not {len(files)}")
    entries, texts = [], []
    for file in files:
        try:
            contents = inspect_file(file)
        except InputError as error:
            warn(str(error))
            entries.append({"file": str(file), "error": str(error).removeprefix(f"{file}: ")})
            continue
        if warning := contents.summary.get("warning"):
            warn(f"{file}: {warning}")
        if plot:
            contents.write_plot(plot)
        if csv:
            contents.write_csv(csv)
        entries.append({"file": str(file), **contents.summary})
        texts.append(f"{file}\n{contents.as_text()}")
    report(entries, "\n".join(texts), as_json)
    if not texts:
        raise Exit(1)
