"""`broodcase cases import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from broodcase.cli.options import CasesOut, Force, Jobs, Json
from broodcase.cli.output import counting, report, warn
from broodcase.errors import InputError, unknown


def import_replays(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help=".rep files, and folders of them.")],
    out: CasesOut = Path("cases.npz"),
    race: Annotated[str | None, Option(help="Only players of this race.")] = None,
    matchup: Annotated[str | None, Option(help="Only games between these races, such as PvZ.")] = None,
    player: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Only this player, in any letter case; * is any text. May be repeated."),
    ] = None,
    winners: Annotated[bool, Option("--winners/--all-players", help="Whose orders become cases.")] = True,
    force: Force = False,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Make a case base from the build orders in replays of one player against another."""
    from broodcase.files import check_output
    from broodcase.game.names import race_named
    from broodcase.lab import importing
    from broodcase.lab.jobs import Pool
    from broodcase.replays.cases import Wanted, is_named, matchup_named
    from broodcase.replays.rep import find_replays

    check_output(out, force)
    races = race_named(race) if race else None, matchup_named(matchup) if matchup else None
    wanted = Wanted(*races, winners, tuple(player or ()))
    files = find_replays(paths)
    with Pool(jobs) as pool, counting("Reading", len(files)) as count:
        base, unwanted, errors, names = importing.import_replays(files, wanted, pool, count)
    for error in errors.values():
        warn(f"skipped {error}")
    for pattern in wanted.players:
        if not any(is_named(name, pattern) for name in names):
            warn(str(unknown("player", pattern, sorted(names))))
    counts = f"{base.settings['replays']} replays used, {unwanted} left out, {len(errors)} unreadable"
    if not len(base):
        raise InputError(f"no cases, so {out} is not written: {counts}")
    check_output(out, force)  # another run may have written it since
    base.save(out)
    skipped = [
        {"file": str(file), "error": error.removeprefix(f"{file}: ")} for file, error in errors.items()
    ]
    summary = base.describe() | {
        "replays": base.settings["replays"],
        "left_out": unwanted,
        "skipped": skipped,
    }
    report(summary, f"{out}: {len(base):,} cases; {counts}", as_json)
