"""Options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print one JSON value on standard output.")]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="The same seed repeats a run exactly.")]
Force = Annotated[bool, Option("--force", help="Overwrite the output if it exists.")]
ConfigFile = Annotated[Path | None, Option("--config", help="A YAML file of bot settings.")]
Jobs = Annotated[int | None, Option(min=1, max=1024, help="Processes to run.  [default: one per core]")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")]
Resume = Annotated[bool, Option(help="Keep finished games, so that a stopped run goes on where it was.")]
