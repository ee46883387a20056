"""`broodcase arena`: many matches, on the embedded engine or on a user's own OpenBW."""

from pathlib import Path
from typing import Annotated

from typer import Option

from broodcase.cli.options import ConfigFile, Jobs, Json, Resume, Scheduler, Seed
from broodcase.cli.output import progress, report
from broodcase.errors import InputError

Builds = Annotated[
    str, Option(help="Builds or YAML files, with commas; `training` and `validation` are pools.")
]
Maps = Annotated[str, Option(help="Shipped maps, YAML files or frame-0 dumps, with commas.")]
Games = Annotated[int, Option(min=1, max=100_000, help="How many matches.")]
RaceName = Annotated[str | None, Option("--race", help="Protoss (the default), Terran or Zerg.")]
SelectorName = Annotated[
    str | None, Option("--selector", help="rand, nns, cfs, gms, rms or cns (the default).")
]
PresetName = Annotated[str | None, Option("--preset", help="`paper` for cns as the paper has it.")]
CasesFile = Annotated[
    Path | None, Option("--cases", help="A build-order case base.  [default: the shipped one]")
]

VALIDATION = "validation"
ALL_MAPS = "close,medium,far,blocked"


def arena(
    opponents: Builds = VALIDATION,
    maps: Maps = ALL_MAPS,
    games: Games = 32,
    race: RaceName = None,
    selector: SelectorName = None,
    preset: PresetName = None,
    cases: CasesFile = None,
    fog: Annotated[bool, Option(help="Without it the bot, and not its opponent, sees everything.")] = True,
    openbw: Annotated[
        Path | None, Option(metavar="FILE", help="Play on OpenBW, with the launcher, maps and bots it lists.")
    ] = None,
    config: ConfigFile = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = True,
    as_json: Json = False,
) -> None:
    """Play many matches against scripted builds or real bots, and report the win rates."""
    from broodcase.config.bot import load_config
    from broodcase.lab import arena as lab
    from broodcase.lab.jobs import Pool

    bot = load_config(config, race=race, selector=selector, cases=cases, preset=preset)
    if openbw:
        from broodcase.lab.openbw import arrange

        if (opponents, maps, fog) != (VALIDATION, ALL_MAPS, True):
            raise InputError(f"{openbw}: it sets the opponents and maps, and OpenBW keeps the fog on")
        play, fixtures = arrange(openbw, bot, games, seed)
    else:
        play = lab.play
        fixtures = lab.schedule(bot, lab.build_names(listed(opponents)), listed(maps), games, seed, fog)
    with Pool(jobs, scheduler, resume) as pool, progress("Playing", games) as update:
        result = lab.tally(pool.map(play, fixtures, lambda done, _: update(done, f"{done} of {games}")))
    report(result, lab.as_text(result), as_json)


def listed(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()] or [text]
