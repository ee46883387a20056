"""`broodcase cases diff`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from broodcase.cli.options import GameDataFolder, Json, Seed
from broodcase.cli.output import report
from broodcase.errors import InputError, blaming

if TYPE_CHECKING:
    from broodcase.lab.comparing.tally import Answers

_GAMES = 20


def diff(
    first: Annotated[Path, Argument(help="A case base: a file or a shipped name.")],
    second: Annotated[Path, Argument(help="Another of the same kind.")],
    scenario: Annotated[
        str | None, Option(help="Where navigation bases are compared.  [default: the one that they record]")
    ] = None,
    games: Annotated[
        int | None, Option(min=1, max=10**6, help=f"For each navigation base to steer.  [default: {_GAMES}]")
    ] = None,
    game_data: GameDataFolder = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Ask two case bases about the same situations, and show where they act differently."""
    from broodcase.builds import cases as builds
    from broodcase.cbr.archive import reading
    from broodcase.lab.comparing import stored_situations, tally
    from broodcase.navigation import cases as navigation
    from broodcase.navigation import tactical
    from broodcase.shipped import base_path

    with reading(base_path(first)) as archive:
        kind, asked = archive.kind, "the situations of their own cases"
    if kind == navigation.KIND:
        answers, asked = _ask_navigation(first, second, scenario, games or _GAMES, game_data, seed)
    elif scenario or games:
        raise InputError(
            f"{first}: --scenario and --games would have no effect, as it holds no navigation cases"
        )
    elif kind == tactical.KIND:
        load = tactical.TacticalCases.load
        answers = stored_situations.ask_tactics(load(first), load(second), seed)
    else:
        ours, theirs = map(builds.BuildCases.load, (first, second))
        with blaming(f"{first} and {second}"):
            answers = stored_situations.ask_build_orders(ours, theirs, seed)
    result = {"first": str(first), "second": str(second), "kind": kind, "asked": asked} | tally.tally(answers)
    report(result, tally.as_text(result), as_json)


def _ask_navigation(
    first: Path, second: Path, scenario: str | None, games: int, game_data: Path | None, seed: int
) -> tuple["Answers", str]:
    from broodcase.lab.comparing.fights import ask_navigation
    from broodcase.lab.training.origins import bases_and_scenario

    (ours, theirs), rules = bases_and_scenario([first, second], scenario, game_data)
    with blaming(f"{first} and {second}"):
        return ask_navigation(
            ours, theirs, rules, games, seed
        ), f"games of {rules.name!r}, steered by each in turn"
