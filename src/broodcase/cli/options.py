"""Options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print one JSON value on standard output.")]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="The same seed repeats a run exactly.")]
Force = Annotated[bool, Option("--force", help="Overwrite the output if it exists.")]
ConfigFile = Annotated[Path | None, Option("--config", help="A YAML file of bot settings.")]
