"""The `broodcase` command. Each module here is one subcommand, and imports its heavy parts when it runs."""

import io
import sys

import typer

from broodcase.cli import cases, experiment
from broodcase.cli.arena import arena
from broodcase.cli.battle import battle
from broodcase.cli.bench import bench
from broodcase.cli.bundle import bundle
from broodcase.cli.connect import connect
from broodcase.cli.export import export
from broodcase.cli.inspect import inspect
from broodcase.cli.league import league
from broodcase.cli.play import play
from broodcase.cli.replay import replay
from broodcase.cli.serve import serve
from broodcase.cli.study import study
from broodcase.cli.train import train
from broodcase.cli.tuning import tuning
from broodcase.cli.view import view
from broodcase.errors import InputError
from broodcase.files import user_path

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
app.command()(play)
app.command()(connect)
app.command()(serve)
app.command()(bundle)
app.command()(tuning)
app.command()(train)
app.command()(replay)
app.command()(study)
app.command()(battle)
app.command()(arena)
app.command()(league)
app.add_typer(cases.app, name="cases")
app.add_typer(experiment.app, name="experiment")
app.command()(inspect)
app.command()(export)
app.command()(view)
app.command()(bench)


@app.callback()
def broodcase() -> None:
    """A StarCraft: Brood War bot that learns from cases."""


def _with_home(argument: str) -> str:
    """Expand `~/` where a shell does not: in quotes, and in `--out=~/x.npz`."""
    option, equals, value = argument.partition("=") if argument.startswith("--") else ("", "", argument)
    return f"{option}{equals}{user_path(value)}" if value.startswith("~") else argument


def main() -> None:
    sys.argv[1:] = map(_with_home, sys.argv[1:])
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may have no letters for a map's or player's name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="broodcase")
    except InputError as error:
        sys.exit(f"broodcase: {error}")
    except OSError as error:
        sys.exit(
            f"broodcase: {error.filename}: {error.strerror}" if error.filename else f"broodcase: {error}"
        )
