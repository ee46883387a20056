"""`broodcase battle`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from broodcase.cli.options import Json, Seed
from broodcase.cli.output import progress, report
from broodcase.errors import blaming


def battle(
    file: Annotated[Path, Argument(help="A JSON file of set-ups: see docs/engine.md.")],
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Fight set-piece battles, once for each layout and seed."""
    from broodcase.lab.battles import fight, read_battles

    battles, summaries = read_battles(file), []
    with progress("Fighting", len(battles)) as update:
        for setup in battles:
            with blaming(f"{file}: {setup.name!r}"):
                summaries.append(fight(setup, seed))
            update(len(summaries), f"{len(summaries)} of {len(battles)}")
    lines = [
        f"{s['wins'][0]:>4}:{s['wins'][1]:<4}{s['score_mean']:>+7.3f}{s['end_median']:>8.0f}  {s['name']}"
        for s in summaries
    ]
    report(summaries, "\n".join([f"{'wins':^9}{'score':>7}{'frames':>8}", *lines]), as_json)
