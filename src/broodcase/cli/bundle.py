"""`broodcase bundle`: the ladder zip."""

from pathlib import Path
from typing import Annotated

from typer import Option

from broodcase.cli.options import ConfigFile, Force, Json
from broodcase.cli.output import progress, report
from broodcase.errors import InputError


def bundle(
    python: Annotated[Path, Option(help="A Windows embeddable Python 3.11 or 3.12: its zip or its folder.")],
    dll: Annotated[Path, Option("--bwapi", help="BWAPI.dll, of release 4.4.0 or 4.2.0.")],
    out: Annotated[Path, Option(help="Where to put NAME/ and NAME.zip.")] = Path("dist"),
    name: Annotated[str, Option(help="The bot's name on the ladder.")] = "broodcase",
    bits: Annotated[int, Option(help="32, as ladders need, or 64.")] = 32,
    config: ConfigFile = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Make the folder and zip that BASIL, SSCAIT and AIIDE take."""
    from broodcase.config.bot import load_config
    from broodcase.ladder.bundle import make_bundle

    if bits not in (32, 64):
        raise InputError(f"--bits is 32 or 64, not {bits}")
    settings = load_config(config)
    with progress("Bundling") as update:
        made = make_bundle(out, name, settings, python, dll, bits, force, lambda stage: update(0, stage))
    megabytes = round(made.zip.stat().st_size / 1e6, 1)
    report(
        {
            **made._asdict(),
            "folder": str(made.folder),
            "zip": str(made.zip),
            "bits": bits,
            "megabytes": megabytes,
        },
        f"Made {made.folder} and {made.zip} ({megabytes} MB), "
        f"with {bits}-bit Python {made.python_version} and BWAPI {made.bwapi_version}.",
        as_json,
    )
