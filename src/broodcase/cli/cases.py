"""`broodcase cases`: making, merging, comparing and explaining case bases."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from broodcase.cli.cases_diff import diff
from broodcase.cli.cases_import import import_replays
from broodcase.cli.options import (
    ALL_MAPS,
    Builds,
    CasesFile,
    CasesOut,
    Force,
    GameDataFolder,
    Jobs,
    Json,
    Maps,
    PresetName,
    RaceName,
    Resume,
    Scheduler,
    Seed,
    SelectorName,
    listed,
)
from broodcase.cli.output import counting, report, warn
from broodcase.errors import InputError

app = Typer(no_args_is_help=True, rich_markup_mode=None, help="Make, merge, compare and explain case bases.")
app.command("import")(import_replays)
app.command()(diff)

_SAVED = "{path}: {cases:,} cases from {games_with_cases:,} games"


@app.command()
def generate(
    out: CasesOut = Path("cases.npz"),
    builds: Builds = "training",
    opponents: Annotated[str | None, Option(help="Whom they play.  [default: each other]")] = None,
    maps: Maps = ALL_MAPS,
    game_data: GameDataFolder = None,
    rounds: Annotated[int, Option(min=1, max=1000, help="Matches for each pair of builds.")] = 1,
    seed: Seed = 0,
    force: Force = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = True,
    as_json: Json = False,
) -> None:
    """Let scripted builds play each other, and keep what the winners made."""
    from broodcase.config.opponents import expand_pools
    from broodcase.files import check_output
    from broodcase.lab import case_generation
    from broodcase.lab.jobs import Pool
    from broodcase.lab.maps import maps_among

    check_output(out, force)
    players, others = expand_pools(listed(builds)), expand_pools(listed(opponents or builds))
    matches = case_generation.pairings(players, others, maps_among(listed(maps)), rounds, seed)
    with Pool(jobs, scheduler, resume) as pool, counting("Playing", len(matches)) as count:
        base = case_generation.generate(matches, seed, pool, count, game_data)
        if not len(base):
            raise InputError(
                f"no cases, so {out} is not written: only a winner's orders become cases,"
                f" and in {len(matches):,} matches no build won after making anything"
            )
        check_output(out, force)  # another run may have written it since
        base.save(out)
    by_line = base.cases_by_line()
    if losers := [name for name in players if not by_line.get(Path(name).stem)]:
        warn(f"no cases from {', '.join(losers)}: only a winner's orders are kept, so try other opponents")
    summary = base.describe() | {"cases_by_line": by_line}
    kept = ", ".join(f"{line} {count:,}" for line, count in by_line.items() if count)
    report(summary, f"{_SAVED.format(path=out, **summary)}\nCases of each winner: {kept}", as_json)


@app.command()
def merge(
    files: Annotated[list[Path], Argument(metavar="FILE...")],
    out: CasesOut,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Put several case bases into one: all of build orders, or all of navigation."""
    from broodcase.builds.cases import BuildCases
    from broodcase.cbr.archive import reading
    from broodcase.files import check_output
    from broodcase.navigation import cases as navigation
    from broodcase.navigation import merging
    from broodcase.shipped import base_path

    check_output(out, force)
    files = list({path.resolve(): path for path in map(base_path, files)}.values())  # each counts once
    with reading(files[0]) as first:
        of_navigation = first.kind == navigation.KIND
    if of_navigation:
        whole = merging.merge({str(path): navigation.NavigationCases.read(path) for path in files})
        whole.save(out)
        report(whole.summary(), f"{out}: {len(whole):,} cases from {whole.games:,} games", as_json)
        return
    bases = [BuildCases.load(path) for path in files]
    merged = BuildCases.merge(bases, {"merged": [dict(base.settings) for base in bases]})
    merged.save(out)
    report(summary := merged.describe(), _SAVED.format(path=out, **summary), as_json)


@app.command()
def explain(
    have: Annotated[list[str] | None, Option(help="Own things beyond the start: 'probe=12,gateway'.")] = None,
    seen: Annotated[list[str] | None, Option(help="The enemy's, in the same form: 'zergling=6'.")] = None,
    enemy_race: Annotated[str | None, Option(help="[default: that of what is seen]")] = None,
    distance: Annotated[int, Option(min=0, max=100_000, help="Pixels between the starts.")] = 4400,
    blocked: Annotated[bool, Option("--blocked", help="The way to the enemy is closed.")] = False,
    race: RaceName = None,
    selector: SelectorName = None,
    preset: PresetName = None,
    cases: CasesFile = None,
    limit: Annotated[int, Option(min=1, max=10**6, help="How many cases to show.")] = 8,
    as_json: Json = False,
) -> None:
    """Show, for a situation, the recalled cases, what was generalized, and each distance and weight."""
    from broodcase import api
    from broodcase.builds import explanation

    config = api.load_config(race=race, selector=selector, cases=cases, preset=preset)
    rows = api.retrieve(
        have or [],
        seen or [],
        config,
        enemy_race=enemy_race,
        distance_px=distance,
        path_open=not blocked,
        limit=limit,
    )
    report(rows, explanation.as_text(rows), as_json)
