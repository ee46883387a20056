"""`broodcase arena`: many matches, on the embedded engine or on a user's own OpenBW."""

from pathlib import Path
from typing import Annotated

from typer import Option

from broodcase.cli.options import (
    ALL_MAPS,
    Builds,
    CasesFile,
    ConfigFile,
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
from broodcase.cli.output import counting, report
from broodcase.errors import InputError

VALIDATION = "validation"


def arena(
    opponents: Builds = VALIDATION,
    maps: Maps = ALL_MAPS,
    games: Annotated[int, Option(min=1, max=100_000, help="How many matches.")] = 32,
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
    if bot.strategy.history.write or bot.micro.learn_to:  # each match builds on what the last one wrote
        jobs, scheduler, resume = 1, None, False
    with Pool(jobs, scheduler, resume) as pool, counting("Playing", games) as count:
        result = lab.tally(pool.map(play, fixtures, count))
    report(result, lab.as_text(result), as_json)
