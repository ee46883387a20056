"""`broodcase battle`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from broodcase.cli.options import Json, Seed
from broodcase.cli.output import progress, report
from broodcase.errors import blaming


def battle(
    file: Annotated[Path, Argument(help="A JSON file of set-ups: see docs/engine.md.")],
    runs: Annotated[
        int | None, Option(min=1, max=1000, help="Runs of each layout, in place of the seeds that it lists.")
    ] = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Fight set-piece battles, once for each layout and seed."""
    from broodcase.lab.battle_files import read_battles
    from broodcase.lab.battles import fight

    battles, summaries = read_battles(file), []
    with progress("Fighting", len(battles)) as update:
        for setup in battles:
            with blaming(f"{file}: {setup.name!r}"):
                summaries.append(fight(setup, seed, runs))
            update(len(summaries), f"{len(summaries)} of {len(battles)}")
    lines = [
        f"{s['wins'][0]:>4}:{s['wins'][1]:<4}{s['score_mean']:>+7.3f}{s['end_median']:>8.0f}  {s['name']}"
        for s in summaries
    ]
    report(summaries, "\n".join([f"{'wins':^9}{'score':>7}{'frames':>8}", *lines]), as_json)
